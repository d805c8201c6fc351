package maker

import (
	"iter"

	"github.com/sudoku/sudoku"
)

// A Symmetry gives, by cell, the cell that it moves to.
type Symmetry []int

// newSymmetry takes an unknown name for none.
func newSymmetry(name sudoku.Symmetry, size int) Symmetry {
	s, last := make(Symmetry, size*size), size-1
	for cell := range s {
		row, col := cell/size, cell%size
		switch name {
		case sudoku.HalfTurn:
			row, col = last-row, last-col
		case sudoku.QuarterTurn:
			row, col = col, last-row
		case sudoku.Mirror:
			col = last - col
		case sudoku.Diagonal:
			row, col = col, row
		}
		s[cell] = row*size + col
	}
	return s
}

// images yields a pair of cells, and then each other pair that it moves to.
func (s Symmetry) images(a, b int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for x, y := a, b; yield(x, y); {
			if x, y = s[x], s[y]; x == a && y == b {
				return
			}
		}
	}
}

// groups lists the sets of cells that move onto each other, in the order of their first cells.
func (s Symmetry) groups() (groups [][]int) {
	listed := make([]bool, len(s))
	for first := range s {
		var group []int
		for cell := first; !listed[cell]; cell = s[cell] {
			group, listed[cell] = append(group, cell), true
		}
		if group != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

// keeps reports whether the borders between regions move onto each other.
func (s Symmetry) keeps(regions []int, walls [][2]int) bool {
	for _, w := range walls {
		if (regions[w[0]] == regions[w[1]]) != (regions[s[w[0]]] == regions[s[w[1]]]) {
			return false
		}
	}
	return true
}
