package sudoku

import (
	"context"

	"github.com/sudoku/sudoku/internal/maker"
)

// Minimize returns g without its spare clues. It goes through them in reading order, and
// drops each unless that would allow a second solution. No clue of the result can go,
// though another order might have left fewer.
//
// The grid must have one solution, and may be full. Otherwise Minimize returns the zero
// Grid and the error of [Solve].
func Minimize(ctx context.Context, g Grid) (Grid, error) {
	solution, err := SolveContext(ctx, g)
	if err != nil {
		return Grid{}, err
	}
	return maker.Minimize(ctx, g.array(), solution.array())
}
