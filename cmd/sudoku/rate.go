package main

import (
	"context"
	"encoding/json"
	"flag"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/variant"
)

func rateCommand() command {
	return command{
		name:     "rate",
		operands: "FILE...",
		summary:  "say how hard each puzzle is",
		details: `Prints a CSV line for each puzzle with its rating on Sudoku Explainer's scale, from
1.0 to about 11.9, its difficulty (easy, medium, hard or diabolical) and the technique
of its hardest step. Other sizes and kinds have a difficulty and a technique, but no
rating or minutes. The very hardest puzzles take far longer than the rest; -timeout
bounds each.`,
		examples: []example{
			{"sudoku rate puzzle.csv", "rate one puzzle"},
			{"sudoku rate -timeout 2s many.txt > rated.csv", "rate a list on all cores"},
			{"sudoku rate -minutes many.txt", "tell the easier puzzles apart by time"},
			{"sudoku rate -json many.txt", "the same for a program"},
		},
		define: func(flags *flag.FlagSet) action {
			asJSON, timeout, reading := jsonFlag(flags), timeoutFlag(flags), readingFlags(flags)
			minutes := flags.Bool("minutes", false, "add the time that a typical player would take")
			return func(ctx context.Context, c *console.Console, operands []string) error {
				return reading.print(ctx, c, &stream.Stream{ClassicFirst: true, Work: rater(*asJSON, *minutes, *timeout)}, operands)
			}
		},
	}
}

type ratingForm struct {
	stream.Answer
	*grade // nil unless the status is ok
}

type grade struct {
	Rating     *sudoku.Rating    `json:"rating,omitempty"` // nil for a variant
	Difficulty sudoku.Difficulty `json:"difficulty"`
	Technique  sudoku.Technique  `json:"technique,omitempty"`
	Minutes    json.Number       `json:"minutes,omitempty"`
	Effort     json.Number       `json:"effort,omitempty"` // of a variant
}

func gradeOfVariant(ctx context.Context, p variant.Puzzle) (*grade, error) {
	g, err := variant.Grade(ctx, p)
	if err != nil {
		return nil, err
	}
	const decimals = 1e4 // Cutting keeps the whole part, which is the level.
	effort := json.Number(strconv.FormatFloat(math.Floor(g.Effort*decimals)/decimals, 'f', -1, 64))
	return &grade{Difficulty: g.Difficulty, Technique: sudoku.Technique(g.Hardest), Effort: effort}, nil
}

func gradeOf(ctx context.Context, r *stream.Record, withMinutes bool) (*grade, error) {
	if r.Variant != nil {
		return gradeOfVariant(ctx, r.Variant.Puzzle)
	}
	rating, technique, err := sudoku.Grade(ctx, r.Grid)
	if err != nil {
		return nil, err
	}
	g := &grade{Rating: &rating, Difficulty: rating.Difficulty(), Technique: technique}
	if withMinutes {
		estimate, err := sudoku.EstimateTime(ctx, r.Grid)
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
			if found, err = gradeOf(ctx, r, withMinutes); err == nil {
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
			row[2], row[3], row[5] = string(found.Difficulty), found.Technique.Name(), found.Minutes.String()
			if found.Rating != nil {
				row[1] = found.Rating.String()
			}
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
