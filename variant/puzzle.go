package variant

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

const (
	minSize = 4
	maxSize = 25
)

// A Grid is a square of digits, indexed [row][column]. An empty cell is 0.
type Grid [][]uint8

// NewGrid returns an empty grid, or nil unless size is from 4 to 25.
func NewGrid(size int) Grid {
	if size < minSize || size > maxSize {
		return nil
	}
	g, digits := make(Grid, size), make([]uint8, size*size)
	for row := range g {
		g[row], digits = digits[:size:size], digits[size:]
	}
	return g
}

// Boxes returns the usual regions of a grid, numbered row by row from 1, or nil
// unless size is from 4 to 25. A box is as near to a square as size allows, and no
// taller than wide: 2 rows by 3 columns at size 6. At a prime size it is a row.
func Boxes(size int) Grid {
	height := 1
	for h := 2; h*h <= min(size, maxSize); h++ {
		if size%h == 0 {
			height = h
		}
	}
	return BoxesOf(height, size/height)
}

// BoxesOf returns regions that are boxes of so many rows and columns, numbered row by
// row from 1. The grid's size is rows times cols, and the result is nil unless that is
// from 4 to 25.
func BoxesOf(rows, cols int) Grid {
	if min(rows, cols) < 1 || max(rows, cols) > maxSize {
		return nil
	}
	g := NewGrid(rows * cols)
	for c := range allCells(len(g)) {
		g[c.Row][c.Col] = uint8(c.Row/rows*rows + c.Col/cols + 1)
	}
	return g
}

// at returns the digit in c, or 0 if there is no such cell.
func (g Grid) at(c sudoku.Cell) int {
	if uint(c.Row) >= uint(len(g)) || uint(c.Col) >= uint(len(g[c.Row])) {
		return 0
	}
	return int(g[c.Row][c.Col])
}

// clone returns a copy of a grid whose shape has been checked, or nil for nil.
func (g Grid) clone() Grid {
	clone := NewGrid(len(g))
	for row := range clone {
		copy(clone[row], g[row])
	}
	return clone
}

func (g Grid) isFull() bool { return !slices.Contains(slices.Concat(g...), 0) }

func (g Grid) sum(cells []sudoku.Cell) (total int) {
	for _, c := range cells {
		total += g.at(c)
	}
	return total
}

// checkShape returns an error unless g is a square of the size with no value above it.
func (g Grid) checkShape(name string, size int) error {
	if len(g) != size {
		return fmt.Errorf("%s: %d rows, want %d", name, len(g), size)
	}
	for row, digits := range g {
		if len(digits) != size {
			return fmt.Errorf("%s: row %d has %d cells, want %d", name, row+1, len(digits), size)
		}
	}
	for c := range allCells(size) {
		if g.at(c) > size {
			return &sudoku.CellError{Cell: c, Err: fpuzzles.RangeError(size)}
		}
	}
	return nil
}

// A Puzzle asks for a grid in which no digit stands twice in a row, a column or a
// region, and which keeps the clues and the rules.
type Puzzle struct {
	_ [0]func()

	// Clues has the puzzle's size, from 4 to 25. Digits run from 1 to the size.
	Clues Grid
	Rules []Rule

	// Regions gives each cell the number of its region, from 1 to the size, or 0
	// if it is in none. A region has as many cells as a row. Nil means the usual
	// [Boxes], and an empty grid from [NewGrid] means a Latin square.
	Regions Grid

	// Symbols is how the puzzle's file wrote the digits, lowest first, such as
	// "0123456789ABCDEF". It is "" for the numbers from 1. Commas stand between the
	// symbols if one is longer than a character, as in "0,1,2,...,15". Errors, pictures
	// and [Puzzle.Format] use them. A Grid always holds 1 to the size, and JSON has no
	// place for them.
	Symbols string

	Title  string
	Author string

	// Prose is the setter's statement of the rules, and Drawings the lines, shapes
	// and labels that belong to none of Rules, as an f-puzzles JSON object. The
	// solver reads neither. So if a puzzle with either turns out to have no solution
	// or several, some of its rules may be only there.
	Prose    string
	Drawings json.RawMessage
}

// Validate returns nil if p is well formed, and otherwise an error that names the
// place: a ragged grid, a clue out of range ([*sudoku.CellError]), a region of the
// wrong size, symbols that are not one for each digit, or a rule that does not fit the
// board ([*RuleError]). It does not ask whether p can be solved. Every function that
// takes a Puzzle makes these checks.
func (p Puzzle) Validate() error {
	_, err := newModel(context.Background(), p)
	return err
}

// regions returns p.Regions, or the boxes that nil stands for.
func (p Puzzle) regions() Grid {
	if p.Regions == nil {
		return Boxes(len(p.Clues))
	}
	return p.Regions
}

func (p Puzzle) hasBoxes() bool {
	return p.Regions == nil || slices.EqualFunc(p.Regions, Boxes(len(p.Clues)), slices.Equal)
}

// regionKind is the word for one of p's regions.
func (p Puzzle) regionKind() sudoku.UnitKind {
	if p.hasBoxes() {
		return sudoku.Box
	}
	return "region"
}

// checkBoard is the part of Validate that leaves out the rules.
func (p Puzzle) checkBoard() error {
	size := len(p.Clues)
	if size < minSize || size > maxSize {
		return fmt.Errorf("clues: %d rows, want %d to %d", size, minSize, maxSize)
	}
	if err := cmp.Or(p.Clues.checkShape("clues", size), splitSymbols(p.Symbols).check(size)); err != nil || p.Regions == nil {
		return err
	}
	var area [maxSize + 1]int
	for c := range allCells(size) {
		region := p.Regions.at(c)
		if region > size {
			return fmt.Errorf("regions: %v is in region %d, want at most %d", c, region, size)
		}
		area[region]++
	}
	if err := p.Regions.checkShape("regions", size); err != nil {
		return err
	}
	for c := range allCells(size) {
		if region := p.Regions.at(c); region != 0 && area[region] != size {
			return fmt.Errorf("region %d, at %v, has %d cells, want %d", region, c, area[region], size)
		}
	}
	return nil
}

// regionCells lists the cells of each region in reading order. A number that is not
// in use has none.
func regionCells(regions Grid) [][]sudoku.Cell {
	cells := make([][]sudoku.Cell, len(regions))
	for c := range allCells(len(regions)) {
		if i := regions.at(c) - 1; i >= 0 && i < len(cells) {
			cells[i] = append(cells[i], c)
		}
	}
	return cells
}

// allCells yields the cells of a board, row by row.
func allCells(size int) iter.Seq[sudoku.Cell] {
	return func(yield func(sudoku.Cell) bool) {
		for row := range size {
			for col := range size {
				if !yield(sudoku.Cell{Row: row, Col: col}) {
					return
				}
			}
		}
	}
}

func onBoard(c sudoku.Cell, size int) bool {
	return uint(c.Row) < uint(size) && uint(c.Col) < uint(size)
}

// A move is a step across the board.
type move struct{ down, right int }

func (v move) from(c sudoku.Cell) sudoku.Cell {
	return sudoku.Cell{Row: c.Row + v.down, Col: c.Col + v.right}
}

// ray returns the cells that repeating v from c passes, until it leaves the board.
func (v move) ray(c sudoku.Cell, size int) []sudoku.Cell {
	cells := make([]sudoku.Cell, 0, size)
	for c = v.from(c); onBoard(c, size) && v != (move{}); c = v.from(c) {
		cells = append(cells, c)
	}
	return cells
}

// pairsApart yields the pairs of cells that one of the moves joins.
func pairsApart(size int, moves ...move) iter.Seq2[sudoku.Cell, sudoku.Cell] {
	return func(yield func(a, b sudoku.Cell) bool) {
		for a := range allCells(size) {
			for _, v := range moves {
				if b := v.from(a); onBoard(b, size) && !yield(a, b) {
					return
				}
			}
		}
	}
}
