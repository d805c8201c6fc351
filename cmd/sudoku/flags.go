package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
)

// parseFlags takes flags before, between and after the operands, up to a "--".
func parseFlags(flags *flag.FlagSet, args []string) (operands []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		rest := flags.Args()
		if used := len(args) - len(rest); len(rest) == 0 || used > 0 && args[used-1] == "--" {
			return append(operands, rest...), nil
		}
		operands, args = append(operands, rest[0]), rest[1:]
	}
}

// parseStrategies reads a list such as "elimination,only-choice,search".
func parseStrategies(list string) ([]sudoku.Strategy, error) {
	var full sudoku.Grid
	for c := range sudoku.AllCells() {
		full[c.Row][c.Col] = uint8((c.Row*3+c.Row/3+c.Col)%9 + 1)
	}
	var strategies []sudoku.Strategy
	for name := range strings.SplitSeq(list, ",") {
		technique := sudoku.Technique(strings.ToLower(strings.TrimSpace(name)))
		// Nothing but an unknown technique can fail on a solved grid.
		if _, err := sudoku.Solve(full, sudoku.WithStrategies(technique)); err != nil {
			return nil, fmt.Errorf("unknown strategy %q; choose from %s", name, strategyNames(append(sudoku.Ladder(), sudoku.Search), ", "))
		}
		strategies = append(strategies, technique)
	}
	return strategies, nil
}

func strategyNames(strategies []sudoku.Strategy, separator string) string {
	names := make([]string, len(strategies))
	for i, s := range strategies {
		names[i] = s.Name()
	}
	return strings.Join(names, separator)
}

// strategiesFlag declares -strategies. The option does nothing if it is not given.
func strategiesFlag(flags *flag.FlagSet, usage string) *sudoku.Option {
	option := new(sudoku.Option)
	flags.Func("strategies", usage, func(list string) error {
		strategies, err := parseStrategies(list)
		*option = sudoku.WithStrategies(strategies...)
		return err
	})
	return option
}

// timeoutFlag declares -timeout, which withTimeout puts into effect.
func timeoutFlag(flags *flag.FlagSet) *time.Duration {
	timeout := new(time.Duration)
	flags.Func("timeout", "give up on a puzzle after this `duration`, such as 500ms or 2s", func(text string) (err error) {
		if *timeout, err = time.ParseDuration(text); err != nil || *timeout < 0 {
			return errors.New("want a duration such as 500ms or 2s")
		}
		return nil
	})
	return timeout
}

// withTimeout returns w with a time limit for each record. Zero means none.
func withTimeout(w worker, timeout time.Duration) worker {
	if timeout == 0 {
		return w
	}
	return func(ctx context.Context, r *record, out []byte) []byte {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return w(ctx, r, out)
	}
}
