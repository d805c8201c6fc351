package main

import (
	"context"
	"flag"
	"strconv"

	"github.com/sudoku/sudoku"
)

func countCommand() command {
	return command{
		name:     "count",
		operands: "FILE...",
		summary:  "count the solutions of each puzzle",
		details: `Prints a line for each puzzle with its number of solutions. A + after the number
means that counting stopped at the limit.`,
		examples: []example{
			{"sudoku count puzzle.csv", "1 means a proper puzzle"},
			{"sudoku count -limit 2 many.txt", "just tell none, one and several apart"},
			{"sudoku count -limit 0 -timeout 1m sparse.csv", "count them all, for up to a minute"},
		},
		define: func(flags *flag.FlagSet) action {
			limit := flags.Int("limit", 10000, "stop at this `number` of solutions; 0 counts them all")
			timeout := timeoutFlag(flags)
			return func(ctx context.Context, c *console, operands []string) error {
				if *limit < 0 {
					return usageError("-limit must not be negative")
				}
				flow := &stream{newWorker: func() worker { return withTimeout(counter(*limit), *timeout) }}
				return flow.summarize(ctx, c, operands)
			}
		},
	}
}

var (
	unique   = &outcome{"unique", exitFine}
	solvable = &outcome{"solvable", exitFine} // all that a limit of 1 can tell
)

func counter(limit int) worker {
	return func(ctx context.Context, r *record, out []byte) []byte {
		count, err := 0, r.fault
		if err == nil {
			count, err = sudoku.Count(ctx, r.grid, limit)
			r.settle(err)
		}
		switch {
		case err != nil:
			return append(append(out, r.outcome.name...), '\n')
		case count == 0:
			r.outcome = unsolvable
			if conflict := sudoku.ValidatePartial(r.grid); conflict != nil {
				r.settle(conflict)
			}
		case count > 1:
			r.outcome = ambiguous
		case limit == 1:
			r.outcome = solvable
		default:
			r.outcome = unique
		}
		out = strconv.AppendInt(out, int64(count), 10)
		if count > 0 && count == limit {
			out = append(out, '+')
		}
		return append(out, '\n')
	}
}
