package sudoku

import (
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
