package sudoku

import (
	"context"

	"github.com/sudoku/sudoku/internal/maker"
	"github.com/sudoku/sudoku/internal/minlex"
)

// Canonical returns the one grid that stands for g and all its equivalents, so two grids
// are the same puzzle in disguise exactly when their canonical forms are equal.
//
// Grids are equivalent if these moves turn one into the other: renaming the digits,
// reordering the three bands of rows or the rows within a band, doing the same to the
// columns, and transposing. The canonical form is the equivalent that is least when read
// as 81 digits with 0 for an empty cell, which collectors call minlex.
//
// The grid may have any number of clues and of solutions. The only errors are those of
// [ValidatePartial].
func Canonical(g Grid) (Grid, error) {
	if form, ok := minlex.Form(g.array()); ok {
		return form, nil
	}
	return Grid{}, ValidatePartial(g)
}

// Shuffle returns an equivalent of g, in the sense of [Canonical]: the same puzzle with
// a new look. Every move is equally likely, and the seed alone picks it, so one seed
// moves a puzzle and its solution alike. It picks the same move on every platform and in
// every later release.
//
// A cell out of range moves with the rest and keeps its value.
func Shuffle(g Grid, seed uint64) Grid {
	return maker.Shuffle(g.array(), seed)
}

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
