package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/sudoku/sudoku"
)

func rateCommand() command {
	return command{
		name:     "rate",
		operands: "FILE...",
		summary:  "rate puzzles on Sudoku Explainer's scale",
		details: `Prints a CSV line for each puzzle with its rating from 1.0 to about 11.9, its
difficulty (easy, medium, hard or diabolical) and the technique of its hardest
step. The very hardest puzzles take far longer than the rest; -timeout bounds each.`,
		examples: []example{
			{"sudoku rate puzzle.csv", "rate one puzzle"},
			{"sudoku rate -timeout 2s many.txt > rated.csv", "rate a list on all cores"},
			{"sudoku rate -json many.txt", "the same for a program"},
		},
		define: func(flags *flag.FlagSet) action {
			asJSON, timeout := jsonFlag(flags), timeoutFlag(flags)
			return func(ctx context.Context, c *console, operands []string) error {
				return answerEach(ctx, c, operands, func(file string) worker { return withTimeout(rater(file, *asJSON), *timeout) })
			}
		},
	}
}

type ratingForm struct {
	answer
	*grade // nil unless the status is ok
}

func rater(file string, asJSON bool) worker {
	return func(ctx context.Context, r *record, out []byte) []byte {
		var found *grade
		if r.outcome != unreadable {
			g, err := gradePuzzle(ctx, r.grid)
			if r.settle(err); err == nil {
				found, r.outcome = &g, difficulties[g.Difficulty]
			}
		}
		form := ratingForm{answerFor(file, r), found}
		if asJSON {
			return appendJSON(out, form)
		}
		if r.index == 0 {
			out = append(out, "puzzle,rating,difficulty,technique,status\n"...)
		}
		if found == nil {
			return fmt.Appendf(out, "%s,,,,%s\n", form.Puzzle, form.Status)
		}
		return fmt.Appendf(out, "%s,%v,%s,%s,%s\n", form.Puzzle, form.Rating, form.Difficulty, form.Technique, form.Status)
	}
}

// difficulties are outcomes, so that a summary counts the puzzles of each.
var difficulties = map[sudoku.Difficulty]*outcome{
	sudoku.Easy:       {string(sudoku.Easy), exitFine},
	sudoku.Medium:     {string(sudoku.Medium), exitFine},
	sudoku.Hard:       {string(sudoku.Hard), exitFine},
	sudoku.Diabolical: {string(sudoku.Diabolical), exitFine},
}
