package sudoku

import (
	"errors"
	"fmt"

	"github.com/sudoku/sudoku/internal/kernel"
)

// The faults of a single cell. Each arrives inside a [*CellError].
var (
	ErrRange       = errors.New("value is above 9")
	ErrIncomplete  = errors.New("cell is empty")
	ErrClueChanged = errors.New("clue was changed")
)

// A CellError names the cell at fault.
type CellError struct {
	Cell Cell
	Err  error // such as ErrRange, ErrIncomplete or ErrClueChanged
}

// Error gives the cell and the cause, as in "r4c2: cell is empty".
func (e *CellError) Error() string { return fmt.Sprintf("%v: %v", e.Cell, e.Err) }

// Unwrap returns e.Err.
func (e *CellError) Unwrap() error { return e.Err }

// A ConflictError says that a digit stands twice in a unit.
type ConflictError struct {
	Unit  Unit
	Digit uint8
	Cells [2]Cell
}

// Error gives the unit, digit and cells, as in "row 1 has 5 twice, at r1c1 and r1c7".
func (e *ConflictError) Error() string {
	return fmt.Sprintf("%v has %d twice, at %v and %v", e.Unit, e.Digit, e.Cells[0], e.Cells[1])
}

// Unwrap returns [ErrNoSolution], since no solution can keep both cells.
func (e *ConflictError) Unwrap() error { return ErrNoSolution }

// Validate returns nil when g is solved: every row, column and box holds 1 to 9.
// Otherwise it returns the first fault it finds, looking for a cell out of range
// ([*CellError]), then a repeated digit ([*ConflictError]), then an empty cell
// ([*CellError]). It does not allocate for a valid grid.
func Validate(g Grid) error {
	if err := ValidatePartial(g); err != nil {
		return err
	}
	for c := range AllCells() {
		if g.at(c) == 0 {
			return &CellError{c, ErrIncomplete}
		}
	}
	return nil
}

// ValidatePartial is [Validate] with empty cells allowed. A nil error means that
// g breaks no rule yet, not that it can be solved.
func ValidatePartial(g Grid) error {
	if err := g.checkRange(); err != nil {
		return err
	}
	var rows, columns, boxes [9]Digits
	for c := range AllCells() {
		d := digitBit(g.at(c))
		box := c.box()
		switch {
		case rows[c.Row]&d != 0:
			return g.conflict(Unit{Row, c.Row}, c)
		case columns[c.Col]&d != 0:
			return g.conflict(Unit{Column, c.Col}, c)
		case boxes[box]&d != 0:
			return g.conflict(Unit{Box, box}, c)
		}
		rows[c.Row] |= d
		columns[c.Col] |= d
		boxes[box] |= d
	}
	return nil
}

// ValidateSolution returns nil when solution passes [Validate] and keeps every
// clue of puzzle. A lost clue is reported first, as [ErrClueChanged] in a
// [*CellError]. It does not check that the solution is the only one.
func ValidateSolution(puzzle, solution Grid) error {
	if err := puzzle.checkRange(); err != nil {
		return err
	}
	if err := solution.checkRange(); err != nil {
		return err
	}
	for c := range AllCells() {
		if clue := puzzle.at(c); clue != 0 && clue != solution.at(c) {
			return &CellError{c, ErrClueChanged}
		}
	}
	return Validate(solution)
}

// Conflicts returns every cell whose digit stands twice in a row, column or box,
// row by row: the cells that a game would mark in red. It passes over cells out
// of range.
func Conflicts(g Grid) []Cell {
	var cells []Cell
	for c := range AllCells() {
		if digitBit(g.at(c)) == 0 {
			continue
		}
		for _, peer := range &peerIndexes[c.index()] {
			if g.at(cellAt(int(peer))) == g.at(c) {
				cells = append(cells, c)
				break
			}
		}
	}
	return cells
}

func (g *Grid) checkRange() error {
	if kernel.InRange(g.array()) {
		return nil
	}
	for c := range AllCells() {
		if g.at(c) > 9 {
			return &CellError{c, ErrRange}
		}
	}
	return nil
}

// conflict describes the clash between second and the first cell of u with the same digit.
func (g *Grid) conflict(u Unit, second Cell) error {
	err := &ConflictError{Unit: u, Digit: g.at(second), Cells: [2]Cell{1: second}}
	for _, c := range u.cells() {
		if g.at(c) == err.Digit {
			err.Cells[0] = c
			break
		}
	}
	return err
}
