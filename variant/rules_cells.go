package variant

import (
	"slices"

	"github.com/sudoku/sudoku"
)

// Odd asks for an odd digit in a cell.
type Odd struct {
	_    [0]func()
	Cell sudoku.Cell
}

// Check implements [Rule].
func (r Odd) Check(p Puzzle, g Grid) error {
	if d := g.at(r.Cell); d%2 == 0 {
		return fault(r, []sudoku.Cell{r.Cell}, "%s is even", p.spell(d))
	}
	return nil
}

// Constrain implements [Rule].
func (r Odd) Constrain(m *Model) error {
	m.Allow(r.Cell, func(d int) bool { return d%2 == 1 })
	return nil
}

// Even asks for an even digit in a cell.
type Even struct {
	_    [0]func()
	Cell sudoku.Cell
}

// Check implements [Rule].
func (r Even) Check(p Puzzle, g Grid) error {
	if d := g.at(r.Cell); d%2 == 1 {
		return fault(r, []sudoku.Cell{r.Cell}, "%s is odd", p.spell(d))
	}
	return nil
}

// Constrain implements [Rule].
func (r Even) Constrain(m *Model) error {
	m.Allow(r.Cell, func(d int) bool { return d%2 == 0 })
	return nil
}

// PencilMarks are marks that the setter gives: the cell holds one of Digits.
type PencilMarks struct {
	_      [0]func()
	Cell   sudoku.Cell
	Digits []uint8
}

// Check implements [Rule].
func (r PencilMarks) Check(p Puzzle, g Grid) error {
	if d := g.at(r.Cell); !slices.Contains(r.Digits, uint8(d)) {
		return fault(r, []sudoku.Cell{r.Cell}, "%s is not among them", p.spell(d))
	}
	return nil
}

// Constrain implements [Rule].
func (r PencilMarks) Constrain(m *Model) error {
	if len(r.Digits) == 0 {
		return fault(r, []sudoku.Cell{r.Cell}, "there are no digits")
	}
	m.checkDigits(r.Digits, r.Cell)
	m.Allow(r.Cell, func(d int) bool { return slices.Contains(r.Digits, uint8(d)) })
	return nil
}

// Minimum makes a cell less than each cell that shares a side with it, except
// those that are a Minimum too.
type Minimum struct {
	_    [0]func()
	Cell sudoku.Cell
}

func (r Minimum) cell() sudoku.Cell { return r.Cell }

// Check implements [Rule].
func (r Minimum) Check(p Puzzle, g Grid) error {
	for _, c := range unlikeNeighbours(p, r) {
		if g.at(r.Cell) >= g.at(c) {
			return fault(r, []sudoku.Cell{r.Cell, c}, "%s is not less than %s", p.spell(g.at(r.Cell)), p.spell(g.at(c)))
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Minimum) Constrain(m *Model) error {
	m.list(r.Cell)
	for _, c := range unlikeNeighbours(m.puzzle, r) {
		m.less(r.Cell, c)
	}
	return nil
}

// Maximum makes a cell greater than each cell that shares a side with it, except
// those that are a Maximum too.
type Maximum struct {
	_    [0]func()
	Cell sudoku.Cell
}

func (r Maximum) cell() sudoku.Cell { return r.Cell }

// Check implements [Rule].
func (r Maximum) Check(p Puzzle, g Grid) error {
	for _, c := range unlikeNeighbours(p, r) {
		if g.at(r.Cell) <= g.at(c) {
			return fault(r, []sudoku.Cell{r.Cell, c}, "%s is not greater than %s", p.spell(g.at(r.Cell)), p.spell(g.at(c)))
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Maximum) Constrain(m *Model) error {
	m.list(r.Cell)
	for _, c := range unlikeNeighbours(m.puzzle, r) {
		m.less(c, r.Cell)
	}
	return nil
}

// An extreme is a Minimum or a Maximum.
type extreme interface {
	Rule
	cell() sudoku.Cell
}

// unlikeNeighbours returns the cells that share a side with r's and have no rule of its type.
func unlikeNeighbours[R extreme](p Puzzle, r R) []sudoku.Cell {
	cells := make([]sudoku.Cell, 0, 4)
	for _, v := range []move{{-1, 0}, {0, -1}, {0, 1}, {1, 0}} {
		if c := v.from(r.cell()); onBoard(c, len(p.Clues)) {
			cells = append(cells, c)
		}
	}
	for other := range rulesOf[R](p.Rules) {
		if i := slices.Index(cells, other.cell()); i >= 0 {
			cells = slices.Delete(cells, i, i+1)
		}
	}
	return cells
}
