package sudoku

import (
	"context"
	"strconv"
	"time"

	"github.com/sudoku/sudoku/internal/effort"
	"github.com/sudoku/sudoku/internal/ladder"
)

// Rate returns the rating of the hardest step that [Explain] takes: from 1.0 to about
// 11.9, or 0 for a full grid. It is faster than Explain, and has the same errors.
//
// This is the rating that Sudoku Explainer 1.2.1 gives, with two known differences.
// From 9.0 up the two can be a tenth apart, as its choice among steps there depends
// on the order of a Java hash table. And where it would give up with 20.0, Rate
// nests chains deeper and rates the step from 11.0.
//
// A rating belongs to the grid as written. The first step found decides which come
// later, so a puzzle that is transposed, or has its digits renamed, now and then
// rates differently, in Sudoku Explainer too.
func Rate(ctx context.Context, g Grid) (Rating, error) {
	rating, _, err := Grade(ctx, g)
	return rating, err
}

// Grade is [Rate], together with the technique of the first step that has that
// rating. It takes no longer. A full grid has no technique, and an error comes with
// neither a rating nor a technique.
func Grade(ctx context.Context, g Grid) (Rating, Technique, error) {
	if _, err := SolveContext(ctx, g); err != nil {
		return 0, "", err
	}
	tenths, name, err := ladder.Grade(ctx, g.array())
	return ratingOf(tenths), Technique(name), err
}

// EstimateTime predicts how long a typical player takes to solve g, in whole seconds, or
// 0 for a full grid. It tells apart the easier puzzles, most of which share a few ratings,
// by how many digits there are to be found at each turn.
//
// The model is fitted to people's times, nearly all for easy and medium puzzles. It is
// little tested on harder ones, and likely to be too low there; docs/setting.md gives its
// accuracy. The result is the same on every run and platform, but a later release may
// improve it.
//
// EstimateTime has the errors of [Rate], and on a hard puzzle takes about as long.
func EstimateTime(ctx context.Context, g Grid) (time.Duration, error) {
	solution, err := SolveContext(ctx, g)
	if err != nil || solution == g {
		return 0, err
	}
	tenths, _, err := ladder.Grade(ctx, g.array())
	if err != nil {
		return 0, err
	}
	return effort.Time(g.array(), solution.array(), tenths), nil
}

// A Rating is a difficulty on Sudoku Explainer's scale, in whole tenths from 1.0 up.
type Rating float64

func ratingOf(tenths int) Rating { return Rating(tenths) / 10 }

// String gives the rating with one decimal, as in "7.1".
func (r Rating) String() string { return strconv.FormatFloat(float64(r), 'f', 1, 64) }

// A Difficulty is a band of ratings, named as a newspaper would.
type Difficulty string

// The difficulties.
const (
	Easy       Difficulty = "easy"       // below 1.5: only-choice within boxes is enough
	Medium     Difficulty = "medium"     // below 2.5
	Hard       Difficulty = "hard"       // below 5.0
	Diabolical Difficulty = "diabolical" // 5.0 and up
)

// Where each difficulty starts, in tenths.
const mediumFrom, hardFrom, diabolicalFrom = 15, 25, 50

// Difficulty returns the band that r lies in.
func (r Rating) Difficulty() Difficulty {
	switch {
	case r < ratingOf(mediumFrom):
		return Easy
	case r < ratingOf(hardFrom):
		return Medium
	case r < ratingOf(diabolicalFrom):
		return Hard
	}
	return Diabolical
}
