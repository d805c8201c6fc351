package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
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

// parseStrategies reads a list such as "elimination,only-choice,search" or "ladder,search".
func parseStrategies(list string) ([]sudoku.Strategy, error) {
	var strategies []sudoku.Strategy
	for name := range strings.SplitSeq(list, ",") {
		switch word := strings.ToLower(strings.TrimSpace(name)); {
		case word == "ladder":
			strategies = append(strategies, sudoku.Ladder()...)
		case word == "repertoire":
			strategies = append(strategies, sudoku.Repertoire()...)
		case sudoku.Technique(word).Valid():
			strategies = append(strategies, sudoku.Technique(word))
		default:
			return nil, fmt.Errorf("unknown strategy %q; choose from %s, or the whole ladder or repertoire", name, strings.Join(techniqueNames(), ", "))
		}
	}
	return strategies, nil
}

func techniqueNames() (names []string) {
	for _, s := range slices.Concat(sudoku.Ladder(), sudoku.Repertoire(), []sudoku.Strategy{sudoku.Search, sudoku.PlainSearch}) {
		if !slices.Contains(names, s.Name()) {
			names = append(names, s.Name())
		}
	}
	return names
}

// strategiesFlag declares -strategies. The list is nil if it is not given.
func strategiesFlag(flags *flag.FlagSet) *[]sudoku.Strategy {
	strategies := new([]sudoku.Strategy)
	flags.Func("strategies", "use only the techniques in this comma-separated `list`, or ladder or repertoire", func(list string) (err error) {
		*strategies, err = parseStrategies(list)
		return err
	})
	return strategies
}

// withStrategies leaves the library's default in place if the list is nil.
func withStrategies(list []sudoku.Strategy) sudoku.Option {
	if list == nil {
		return sudoku.Option{}
	}
	return sudoku.WithStrategies(list...)
}

// A seed is the value of -seed.
type seed struct {
	value uint64
	given bool
}

func seedFlag(flags *flag.FlagSet, usage string) *seed {
	s := &seed{value: rand.Uint64N(1e12)} // short enough to type
	flags.Func("seed", usage+", a whole `number`; without it one is chosen and shown", func(text string) (err error) {
		if s.value, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("want a whole number from 0 to 18446744073709551615")
		}
		s.given = true
		return nil
	})
	return s
}

// announce shows a seed that was chosen, so that the run can be repeated.
func (s *seed) announce(c *console.Console) {
	if !s.given {
		c.Sayf("seed %d", s.value)
	}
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
