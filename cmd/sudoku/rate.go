package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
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
			return func(ctx context.Context, c *console.Console, operands []string) error {
				flow := &stream.Stream{Work: rater(*asJSON, *timeout)}
				return flow.Print(ctx, c, operands)
			}
		},
	}
}

type ratingForm struct {
	stream.Answer
	*grade // nil unless the status is ok
}

type grade struct {
	Rating     sudoku.Rating     `json:"rating"`
	Difficulty sudoku.Difficulty `json:"difficulty"`
	Technique  sudoku.Technique  `json:"technique,omitempty"`
}

func rater(asJSON bool, timeout time.Duration) stream.Worker {
	return stream.Singly(timeout, func(ctx context.Context, r *stream.Record, out []byte) []byte {
		var found *grade
		if r.Outcome != stream.Unreadable {
			rating, technique, err := sudoku.Grade(ctx, r.Grid)
			if r.Settle(stream.Rated[rating.Difficulty()], err); err == nil {
				found = &grade{rating, rating.Difficulty(), technique}
			}
		}
		form := ratingForm{r.Answer(), found}
		if asJSON {
			return stream.AppendJSON(out, form)
		}
		if r.Index == 0 {
			out = append(out, "puzzle,rating,difficulty,technique,status\n"...)
		}
		if found == nil {
			return fmt.Appendf(out, "%s,,,,%s\n", form.Puzzle, form.Status)
		}
		return fmt.Appendf(out, "%s,%v,%s,%s,%s\n", form.Puzzle, form.Rating, form.Difficulty, form.Technique, form.Status)
	})
}
