package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

func validateCommand() command {
	return command{
		name:     "validate",
		operands: "FILE...",
		summary:  "check solved grids and name each fault",
		details: `Checks that every row, column and box of each grid holds each digit once, and lists
the grids that do not. Where a line has a puzzle and a solution, it checks the
solution, and that it keeps the puzzle's clues. A variant's rules are checked too.`,
		examples: []example{
			{"sudoku validate puzzle_solution.csv", "check a finished grid"},
			{"sudoku validate -partial attempt.csv", "look for repeated digits only"},
			{"sudoku validate -all pairs.csv", "list every bad line of a data set"},
		},
		define: func(flags *flag.FlagSet) action {
			partial := flags.Bool("partial", false, "allow empty cells")
			all := flags.Bool("all", false, fmt.Sprintf("list every bad grid, not just the first %d", stream.MaxFaults))
			reading := readingFlags(flags)
			return func(ctx context.Context, c *console.Console, operands []string) error {
				set, err := reading.gather(ctx, c, operands, files.Standard)
				if err != nil {
					return err
				}
				flow := &stream.Stream{Reading: reading.Reading, Work: validator(*partial), WithSolutions: true, FaultsAreData: true, AllFaults: *all}
				return validateFiles(ctx, c, flow, set)
			}
		},
	}
}

var valid = stream.Good("valid")

func validateFiles(ctx context.Context, c *console.Console, flow *stream.Stream, set *files.Set) error {
	return set.Each(func(in *files.Input) error {
		counts, err := flow.Run(ctx, c, in, c)
		switch {
		case err != nil:
		case counts.Total > 1:
			_, err = fmt.Fprintf(c, "%s: %v\n", text.Escape(in.Name), counts)
		case counts.Count(valid) == 1:
			_, err = fmt.Fprintf(c, "%s: valid\n", text.Escape(in.Name))
		}
		return err
	})
}

func validator(partial bool) stream.Worker {
	return stream.Singly(0, func(_ context.Context, r *stream.Record, out []byte) []byte {
		if r.Outcome == stream.Unreadable {
			return out
		}
		f := faults{record: r, partial: partial}
		var err error
		if v := r.Variant; v != nil {
			if v.Solution == nil {
				v.Solution = v.Puzzle.Clues
			}
			if err = variant.Validate(v.Puzzle, v.Solution); partial && errors.Is(err, sudoku.ErrIncomplete) {
				err = variant.ValidatePartial(v.Puzzle, v.Solution)
			}
		} else {
			if r.Solution == (sudoku.Grid{}) {
				r.Solution = r.Grid
			}
			err = sudoku.ValidateSolution(r.Grid, r.Solution)
		}
		r.Outcome = valid
		if f.first = err; err != nil && (!partial || !errors.Is(err, sudoku.ErrIncomplete)) {
			r.Outcome, r.Fault = stream.Invalid, f
		}
		return out
	})
}

// faults is everything that is wrong with a record's solution. The list is only worked
// out if it is shown.
type faults struct {
	record  *stream.Record
	first   error
	partial bool
}

func (f faults) Error() string {
	clues, grid := stream.Rows(f.record.Grid), stream.Rows(f.record.Solution)
	repeats := func() error { return sudoku.ValidatePartial(stream.Classic(grid)) }
	var board variant.Puzzle // without its rules
	spell := func(digit uint8) string { return strings.TrimSpace(board.Format(variant.Grid{{digit}})) }
	if v := f.record.Variant; v != nil {
		if len(v.Solution) != len(v.Puzzle.Clues) {
			return f.first.Error()
		}
		clues, grid = v.Puzzle.Clues, variant.NewGrid(len(v.Solution))
		for i := range grid {
			copy(grid[i], v.Solution[i])
		}
		board = variant.Puzzle{Clues: grid, Regions: v.Puzzle.Regions, Symbols: v.Puzzle.Symbols}
		repeats = func() error { return variant.Validate(board, grid) }
	}
	var list []string
	var empty []sudoku.Cell
	for i, digit := range slices.Concat(grid...) {
		c := sudoku.Cell{Row: i / len(grid), Col: i % len(grid)}
		switch clue := clues[c.Row][c.Col]; {
		case clue != 0 && digit == 0:
			list = append(list, fmt.Sprintf("%v: the clue %s was removed", c, spell(clue)))
		case clue != 0 && digit != clue:
			list = append(list, fmt.Sprintf("%v: the clue %s was changed to %s", c, spell(clue), spell(digit)))
		case digit == 0 && !f.partial:
			empty = append(empty, c)
		}
	}
	// Emptying one cell of each conflict uncovers the next.
	for err, conflict := repeats(), new(sudoku.ConflictError); errors.As(err, &conflict); err = repeats() {
		list = append(list, err.Error())
		grid[conflict.Cells[1].Row][conflict.Cells[1].Col] = 0
	}
	if len(empty) == 1 {
		list = append(list, fmt.Sprintf("%v is empty", empty[0]))
	} else if len(empty) > 1 {
		list = append(list, fmt.Sprintf("%d cells are empty, the first at %v (-partial allows that)", len(empty), empty[0]))
	}
	if list == nil { // The grid is in order, and breaks a variant's rule.
		return f.first.Error()
	}
	return strings.Join(list, "; ")
}
