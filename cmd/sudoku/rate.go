package main

import (
	"context"
	"encoding/json"
	"flag"
	"strconv"
	"strings"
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
			{"sudoku rate -minutes many.txt", "tell the easier puzzles apart by time"},
			{"sudoku rate -json many.txt", "the same for a program"},
		},
		define: func(flags *flag.FlagSet) action {
			asJSON, timeout := jsonFlag(flags), timeoutFlag(flags)
			minutes := flags.Bool("minutes", false, "add the time that a typical player would take")
			return func(ctx context.Context, c *console.Console, operands []string) error {
				flow := &stream.Stream{ClassicOnly: "rate", Work: rater(*asJSON, *minutes, *timeout)}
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
	Minutes    json.Number       `json:"minutes,omitempty"`
}

func gradeOf(ctx context.Context, puzzle sudoku.Grid, withMinutes bool) (*grade, error) {
	rating, technique, err := sudoku.Grade(ctx, puzzle)
	if err != nil {
		return nil, err
	}
	g := &grade{Rating: rating, Difficulty: rating.Difficulty(), Technique: technique}
	if withMinutes {
		estimate, err := sudoku.EstimateTime(ctx, puzzle)
		if err != nil {
			return nil, err
		}
		g.Minutes = json.Number(strconv.FormatFloat(estimate.Minutes(), 'f', 1, 64))
	}
	return g, nil
}

func rater(asJSON, withMinutes bool, timeout time.Duration) stream.Worker {
	return stream.Singly(timeout, func(ctx context.Context, r *stream.Record, out []byte) []byte {
		var found *grade
		if r.Outcome != stream.Unreadable {
			var err error
			if found, err = gradeOf(ctx, r.Grid, withMinutes); err == nil {
				r.Outcome = stream.Rated[found.Difficulty]
			} else {
				r.Settle(nil, err)
			}
		}
		form := ratingForm{r.Answer(), found}
		if asJSON {
			return stream.AppendJSON(out, form)
		}
		header := []string{"puzzle", "rating", "difficulty", "technique", "status", "minutes"}
		row := []string{form.Puzzle, "", "", "", form.Status, ""}
		if found != nil {
			row[1], row[2], row[3], row[5] = found.Rating.String(), string(found.Difficulty), found.Technique.Name(), found.Minutes.String()
		}
		if !withMinutes {
			header, row = header[:5], row[:5]
		}
		if r.Index == 0 {
			out = append(out, strings.Join(header, ",")+"\n"...)
		}
		return append(out, strings.Join(row, ",")+"\n"...)
	})
}
