package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// usualLimit is the number of solutions at which counting stops.
const usualLimit = 10000

func countCommand() command {
	return command{
		name:     "count",
		operands: "FILE...",
		summary:  "count the solutions of each puzzle",
		details: `Prints a line for each puzzle with its number of solutions. A + after the number
means that counting stopped at the limit. After a timeout, the number found so far
is told on standard error.`,
		examples: []example{
			{"sudoku count puzzle.csv", "1 means a proper puzzle"},
			{"sudoku count -limit 2 many.txt", "just tell none, one and several apart"},
			{"sudoku count -limit 0 -timeout 1m sparse.csv", "count them all, for up to a minute"},
		},
		define: func(flags *flag.FlagSet) action {
			limit := flags.Int("limit", usualLimit, "stop at this `number` of solutions; 0 counts them all")
			timeout, reading := timeoutFlag(flags), readingFlags(flags)
			return func(ctx context.Context, c *console.Console, operands []string) error {
				if *limit < 0 {
					return console.UsageError("-limit must not be negative")
				}
				flow := &stream.Stream{Work: counter(*limit, *timeout)}
				return reading.print(ctx, c, flow, operands)
			}
		},
	}
}

var (
	unique   = stream.Good("unique")
	solvable = stream.Good("solvable") // all that a limit of 1 can tell
)

func counter(limit int, timeout time.Duration) stream.Worker {
	return stream.Singly(timeout, func(ctx context.Context, r *stream.Record, out []byte) []byte {
		count, err := 0, r.Fault
		if err == nil {
			count, err = countSolutions(ctx, r, limit)
			if r.Settle(unique, err); r.Outcome == stream.TimedOut {
				r.Fault = fmt.Errorf("%w, with %s found so far", r.Fault, text.Plural(count, "solution"))
			}
		}
		switch {
		case err != nil:
			return append(append(out, r.Outcome.Name...), '\n')
		case count == 0:
			settleQuietly(r, sudoku.ErrNoSolution)
			if conflict := conflictIn(r); conflict != nil {
				r.Settle(nil, conflict)
			}
		case count > 1:
			settleQuietly(r, sudoku.ErrMultipleSolutions)
		case limit == 1:
			r.Outcome = solvable
		}
		out = strconv.AppendInt(out, int64(count), 10)
		if count > 0 && count == limit {
			out = append(out, '+')
		}
		return append(out, '\n')
	})
}

// settleQuietly leaves it to the count to tell the fault, unless that may lie in how the grid was read.
func settleQuietly(r *stream.Record, fault error) {
	if r.Settle(nil, fault); r.Variant == nil || r.Variant.Assumed == "" {
		r.Fault = nil
	}
}

func countSolutions(ctx context.Context, r *stream.Record, limit int) (int, error) {
	switch {
	case r.Variant != nil:
		return variant.Count(ctx, r.Variant.Puzzle, limit)
	case r.Board != nil:
		return r.Board.Count(ctx, limit)
	}
	return sudoku.Count(ctx, r.Grid, limit)
}

// conflictIn returns the error for clues that repeat a digit, or nil.
func conflictIn(r *stream.Record) error {
	if r.Variant == nil {
		return sudoku.ValidatePartial(r.Grid)
	}
	if err := variant.Validate(r.Variant.Puzzle, r.Variant.Puzzle.Clues); errors.As(err, new(*sudoku.ConflictError)) {
		return err
	}
	return nil
}
