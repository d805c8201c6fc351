package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

func validateCommand() command {
	return command{
		name:     "validate",
		operands: "FILE...",
		summary:  "check solved grids and name each fault",
		details: `Checks that every row, column and box of each grid holds 1 to 9, and lists the
grids that do not. Where a line has a puzzle and a solution, it checks the
solution, and that it keeps the puzzle's clues.`,
		examples: []example{
			{"sudoku validate puzzle_solution.csv", "check a finished grid"},
			{"sudoku validate -partial attempt.csv", "look for repeated digits only"},
			{"sudoku validate -all pairs.csv", "list every bad line of a data set"},
		},
		define: func(flags *flag.FlagSet) action {
			partial := flags.Bool("partial", false, "allow empty cells")
			all := flags.Bool("all", false, fmt.Sprintf("list every bad grid, not just the first %d", stream.MaxFaults))
			return func(ctx context.Context, c *console.Console, operands []string) error {
				flow := &stream.Stream{Work: validator(*partial), WithSolutions: true, FaultsAreData: true, AllFaults: *all}
				return validateFiles(ctx, c, flow, operands)
			}
		},
	}
}

var valid = stream.Good("valid")

func validateFiles(ctx context.Context, c *console.Console, flow *stream.Stream, operands []string) error {
	set, err := files.Gather(ctx, c, operands, files.Standard)
	if err != nil {
		return err
	}
	return set.Each(func(in *files.Input) error {
		counts, err := flow.Run(ctx, c, in, c)
		switch {
		case err != nil:
		case counts.Total > 1:
			_, err = fmt.Fprintf(c, "%s: %v\n", console.Escape(in.Name), counts)
		case counts.Count(valid) == 1:
			_, err = fmt.Fprintf(c, "%s: valid\n", console.Escape(in.Name))
		}
		return err
	})
}

func validator(partial bool) stream.Worker {
	return stream.Singly(0, func(_ context.Context, r *stream.Record, out []byte) []byte {
		if r.Outcome == stream.Unreadable {
			return out
		}
		f := &faults{clues: r.Grid, grid: r.Solution, partial: partial}
		if f.grid == (sudoku.Grid{}) {
			f.grid = f.clues
		}
		r.Outcome = valid
		if err := sudoku.ValidateSolution(f.clues, f.grid); err != nil && (!partial || !errors.Is(err, sudoku.ErrIncomplete)) {
			r.Outcome, r.Fault = stream.Invalid, f
		}
		return out
	})
}

// faults is everything that is wrong with a grid. The list is only worked out if it is shown.
type faults struct {
	clues, grid sudoku.Grid
	partial     bool
}

func (f *faults) Error() string {
	var list []string
	var empty []sudoku.Cell
	for c := range sudoku.AllCells() {
		switch clue, digit := f.clues[c.Row][c.Col], f.grid[c.Row][c.Col]; {
		case clue != 0 && digit == 0:
			list = append(list, fmt.Sprintf("%v: the clue %d was removed", c, clue))
		case clue != 0 && digit != clue:
			list = append(list, fmt.Sprintf("%v: the clue %d was changed to %d", c, clue, digit))
		case digit == 0 && !f.partial:
			empty = append(empty, c)
		}
	}
	// Emptying one cell of each conflict uncovers the next.
	var conflict *sudoku.ConflictError
	for g := f.grid; errors.As(sudoku.ValidatePartial(g), &conflict); {
		list = append(list, conflict.Error())
		g[conflict.Cells[1].Row][conflict.Cells[1].Col] = 0
	}
	if len(empty) == 1 {
		list = append(list, fmt.Sprintf("%v is empty", empty[0]))
	} else if len(empty) > 1 {
		list = append(list, fmt.Sprintf("%d cells are empty, the first at %v (-partial allows that)", len(empty), empty[0]))
	}
	return strings.Join(list, "; ")
}
