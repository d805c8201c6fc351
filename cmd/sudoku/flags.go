package main

import (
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
	var strategies []sudoku.Strategy
	for name := range strings.SplitSeq(list, ",") {
		technique := sudoku.Technique(strings.ToLower(strings.TrimSpace(name)))
		if !technique.Valid() {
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

// timeoutFlag declares -timeout. It is 0 if there is no limit.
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

func jsonFlag(flags *flag.FlagSet) *bool {
	return flags.Bool("json", false, "write a line of JSON for each puzzle")
}
