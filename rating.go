package sudoku

import (
	"context"
	"strconv"

	"github.com/sudoku/sudoku/internal/ladder"
)

// Rate returns the rating of the hardest step that [Explain] takes, which is the
// rating that Sudoku Explainer 1.2.1 gives: from 1.0 to about 11.9, or 0 for a full
// grid. It is faster than Explain, and has the same errors.
func Rate(ctx context.Context, g Grid) (Rating, error) {
	if _, err := SolveContext(ctx, g); err != nil {
		return 0, err
	}
	tenths, err := ladder.Rate(ctx, g.array())
	return ratingOf(tenths), err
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
