package main

import (
	"context"
	"flag"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

func minimizeCommand() command {
	return command{
		name:     "minimize",
		operands: "FILE...",
		summary:  "drop the spare clues",
		details: `Writes each puzzle without its spare clues: in reading order, each goes unless that
would allow a second solution. A puzzle must have one solution, and may be full.
Grids give CSV grids, and one puzzle a line gives lines.`,
		examples: []example{
			{"sudoku minimize puzzle.csv > minimal.csv", "leave no clue to spare"},
			{"sudoku minimize many.txt | sudoku rate", "see how hard that makes them"},
		},
		define: func(*flag.FlagSet) action {
			return (&stream.Stream{ClassicOnly: "minimize", Work: stream.Singly(0, minimize)}).Print
		},
	}
}

func minimize(ctx context.Context, r *stream.Record, out []byte) []byte {
	if r.Outcome == stream.Unreadable {
		return out
	}
	minimal, err := sudoku.Minimize(ctx, r.Grid)
	if r.Settle(stream.OK, err); err != nil {
		minimal = r.Grid
	}
	return r.AppendGrid(out, minimal)
}
