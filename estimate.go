package sudoku

import (
	"context"
	"time"

	"github.com/sudoku/sudoku/internal/effort"
	"github.com/sudoku/sudoku/internal/ladder"
)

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
