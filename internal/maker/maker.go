// Package maker makes puzzles from a seed, and new puzzles from old ones.
//
// Users store seeds in place of puzzles, so every choice made here is fixed for good:
// docs/generating.md specifies them. Nothing depends on which of several solutions the
// engine finds first, so no faster engine can change a result.
package maker

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/sudoku/sudoku/internal/kernel"
	"github.com/sudoku/sudoku/internal/ladder"
	"github.com/sudoku/sudoku/internal/logic"
)

// An Order describes the puzzle to make.
type Order struct {
	// Image gives the cell onto which the symmetry maps a cell.
	Image func(row, column int) (int, int)
	// Low and High bound the rating, in tenths; 0 means no bound.
	Low, High int
	// MinClues and MaxClues are inclusive, and both always count.
	MinClues, MaxClues int
	Series             string
	Lesson             Lesson // nil for none
}

// Make returns the first puzzle in the seed's sequence that meets the order.
func Make(ctx context.Context, seed uint64, order Order) (kernel.Grid, error) {
	random := newRandom(seed, order.Series)
	groups := groupsOf(order.Image)
	for {
		var d draft
		d.fill(&random)
		shuffle(&random, groups)
		removed, err := d.dig(ctx, groups)
		if err != nil {
			return kernel.Grid{}, err
		}
		if done, err := d.ease(ctx, removed, &order); err != nil {
			return kernel.Grid{}, err
		} else if done {
			return d.puzzle, nil
		}
	}
}

// Minimize removes the spare clues, in reading order, from a puzzle with just this solution.
func Minimize(ctx context.Context, puzzle, solution *kernel.Grid) (kernel.Grid, error) {
	cells := groupsOf(func(r, c int) (int, int) { return r, c })
	clues := slices.DeleteFunc(cells, func(g group) bool { return puzzle[g[0]/9][g[0]%9] == 0 })
	d := draft{*puzzle, *solution, len(clues)}
	if _, err := d.dig(ctx, clues); err != nil {
		return kernel.Grid{}, err
	}
	return d.puzzle, nil
}

// A group lists the cells, by index, that the symmetry makes all clues or all empty.
type group []uint8

func groupsOf(image func(row, column int) (int, int)) []group {
	groups, cells := make([]group, 0, 81), make([]uint8, 0, 81)
	var grouped [81]bool
	for first := range 81 {
		start := len(cells)
		for r, c := first/9, first%9; !grouped[9*r+c]; r, c = image(r, c) {
			grouped[9*r+c] = true
			cells = append(cells, uint8(9*r+c))
		}
		if len(cells) > start {
			groups = append(groups, cells[start:])
		}
	}
	return groups
}

// A draft is a puzzle in the making. It always has just the one solution.
type draft struct {
	puzzle, solution kernel.Grid
	clues            int
}

// fill makes a random solved grid: it gives each cell in turn a random digit that
// breaks no rule, and from a dead end goes back a cell to try another.
func (d *draft) fill(random *random) {
	var rows, columns, boxes [9]uint16
	var from func(cell int) bool
	from = func(cell int) bool {
		if cell == 81 {
			return true
		}
		r, c := cell/9, cell%9
		row, column, box := &rows[r], &columns[c], &boxes[r/3*3+c/3]
		for untried := 0x1ff &^ (*row | *column | *box); untried != 0; {
			rest := untried
			for range random.below(bits.OnesCount16(untried)) {
				rest &= rest - 1
			}
			digit := rest & -rest
			*row, *column, *box = *row^digit, *column^digit, *box^digit
			if from(cell + 1) {
				d.solution[r][c] = uint8(bits.Len16(digit))
				return true
			}
			*row, *column, *box, untried = *row^digit, *column^digit, *box^digit, untried^digit
		}
		return false
	}
	from(0)
	d.puzzle, d.clues = d.solution, 81
}

func (d *draft) hide(g group) {
	for _, cell := range g {
		d.puzzle[cell/9][cell%9] = 0
	}
	d.clues -= len(g)
}

func (d *draft) show(g group) {
	for _, cell := range g {
		d.puzzle[cell/9][cell%9] = d.solution[cell/9][cell%9]
	}
	d.clues += len(g)
}

// dig removes each group in turn unless that allows a second solution, and returns
// those removed. One pass leaves a minimal puzzle: fewer clues never allow fewer solutions.
func (d *draft) dig(ctx context.Context, groups []group) ([]group, error) {
	removed := make([]group, 0, len(groups))
	for _, g := range groups {
		d.hide(g)
		switch ambiguous, err := d.ambiguousWithout(ctx, g); {
		case err != nil:
			return nil, err
		case ambiguous:
			d.show(g)
		default:
			removed = append(removed, g)
		}
	}
	return removed, nil
}

func (d *draft) ambiguousWithout(ctx context.Context, g group) (bool, error) {
	if cell := int(g[0]); len(g) == 1 {
		// A second solution must differ in this cell, which spares finding the first again.
		return kernel.SolvableWithout(ctx, &d.puzzle, cell, d.solution[cell/9][cell%9])
	}
	solutions, err := kernel.Count(ctx, &d.puzzle, 2)
	return solutions > 1, err
}

// ease puts groups back, the last removed first, until the puzzle has enough clues and
// is not too hard. It passes over a group that would make it too easy.
func (d *draft) ease(ctx context.Context, removed []group, order *Order) (done bool, err error) {
	if d.clues > order.MaxClues {
		return false, nil
	}
	side, left, err := d.compare(ctx, order)
	if side < 0 || err != nil {
		return false, err
	}
	for _, g := range slices.Backward(removed) {
		if side == 0 && d.clues >= order.MinClues || d.clues > order.MaxClues {
			break
		}
		d.show(g)
		if !left.Empty() && !slices.ContainsFunc(g, func(cell uint8) bool { return left.Has(int(cell)) }) {
			continue // The lesson had found these digits itself, so they are no help.
		}
		switch next, nextLeft, err := d.compare(ctx, order); {
		case err != nil:
			return false, err
		case next < 0:
			d.hide(g)
		default:
			side, left = next, nextLeft
		}
	}
	return side == 0 && order.MinClues <= d.clues && d.clues <= order.MaxClues, nil
}

// compare returns -1 if the puzzle is too easy for the order's rating or its lesson, or
// else +1 if it is too hard for either, or else 0. It also returns the cells that the
// lesson leaves empty.
func (d *draft) compare(ctx context.Context, order *Order) (side int, left logic.CellSet, err error) {
	if order.Lesson != nil {
		if side, left, err = order.Lesson.compare(ctx, &d.puzzle); side < 0 || err != nil {
			return side, left, err
		}
	}
	if order.Low == 0 && order.High == 0 {
		return side, left, nil
	}
	rated, err := ladder.Within(ctx, &d.puzzle, order.Low, order.High)
	return cmp.Or(rated, side), left, err
}

// MostClues returns the most clues that a puzzle rated low or more can be asked to have.
func MostClues(low int) int {
	switch {
	case low == 0:
		return 81
	case low <= 10:
		return 80
	case low <= 12:
		return 77 // of three empty cells, one is the last in a unit
	}
	return 70 // observed, not proved: see docs/generating.md
}
