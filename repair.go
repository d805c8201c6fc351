package sudoku

import (
	"context"

	"github.com/sudoku/sudoku/internal/maker"
)

// Repairs returns every change of one cell that leaves g with exactly one solution: a clue
// added, a clue replaced or, where Digit is 0, a clue removed. They come in reading
// order, and by digit within a cell. If g is a proper puzzle with one cell mistyped, the
// correction is among them.
//
// The list is empty if g has one solution already, and also if no one change is enough;
// [Solve] tells which. Clues may conflict. The only errors are [ErrRange] and the context's.
func Repairs(ctx context.Context, g Grid) ([]Candidate, error) {
	if err := g.checkRange(); err != nil {
		return nil, err
	}
	changes, err := maker.Repairs(ctx, g.array())
	var repairs []Candidate
	for _, change := range changes {
		repairs = append(repairs, Candidate{cellAt(change.Cell), change.Digit})
	}
	return repairs, err
}
