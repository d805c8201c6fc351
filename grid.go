package sudoku

import (
	"iter"
	"math/bits"
	"strconv"

	"github.com/sudoku/sudoku/internal/kernel"
	"github.com/sudoku/sudoku/internal/tally"
)

// A Grid is a puzzle, a solution or anything between, indexed [row][column].
// An empty cell is 0. Grids are plain values: assign them, compare them with ==
// and use them as map keys.
//
// A cell above 9 is out of range, and every call that returns an error refuses
// it with [ErrRange].
type Grid [9][9]uint8

// Clues returns the number of cells that are not empty.
func (g Grid) Clues() int {
	n := 0
	for _, row := range &g {
		for _, d := range row {
			if d != 0 {
				n++
			}
		}
	}
	return n
}

// String returns the grid as 81 characters, row by row, with '.' for an empty
// cell and '?' for one out of range.
func (g Grid) String() string {
	const symbols = ".123456789?"
	var text [81]byte
	for c := range AllCells() {
		text[c.index()] = symbols[min(g.at(c), 10)]
	}
	return string(text[:])
}

// AppendText appends the form of [Grid.String] to b.
// It refuses a cell out of range, which could not be read back.
func (g Grid) AppendText(b []byte) ([]byte, error) {
	if err := g.checkRange(); err != nil {
		return b, err
	}
	return kernel.AppendText(b, g.array()), nil
}

// MarshalText is [Grid.AppendText] to a new slice, so a Grid is a string in JSON.
func (g Grid) MarshalText() ([]byte, error) {
	return g.AppendText(nil)
}

// array returns g as the internal packages take it.
func (g *Grid) array() *[9][9]uint8 { return (*[9][9]uint8)(g) }

func (g *Grid) at(c Cell) uint8 { return g[c.Row][c.Col] }

// A Cell is a place in the grid. Row and Col count from 0.
type Cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// String names the cell as players do, counting from 1: the top left is "r1c1".
func (c Cell) String() string {
	return "r" + strconv.Itoa(c.Row+1) + "c" + strconv.Itoa(c.Col+1)
}

func (c Cell) valid() bool  { return uint(c.Row) < 9 && uint(c.Col) < 9 }
func (c Cell) index() int   { return 9*c.Row + c.Col }
func (c Cell) box() int     { return c.Row/3*3 + c.Col/3 }
func cellAt(index int) Cell { return Cell{index / 9, index % 9} }

func (c Cell) units() [3]Unit { return [3]Unit{{Box, c.box()}, {Column, c.Col}, {Row, c.Row}} }

// AllCells yields the 81 cells, row by row.
func AllCells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := range 9 {
			for col := range 9 {
				if !yield(Cell{row, col}) {
					return
				}
			}
		}
	}
}

// A Candidate is a digit in a cell: one that might go there, or is put there.
type Candidate struct {
	Cell  Cell  `json:"cell"`
	Digit uint8 `json:"digit"`
}

// A Unit is a row, column or box: nine cells that must hold each digit once.
// Index counts from 0. Boxes are numbered row by row:
//
//	0 1 2
//	3 4 5
//	6 7 8
type Unit struct {
	Kind  UnitKind `json:"kind"`
	Index int      `json:"index"`
}

// String names the unit as players do, counting from 1: "box 1".
func (u Unit) String() string {
	return string(u.Kind) + " " + strconv.Itoa(u.Index+1)
}

func (u Unit) holds(c Cell) bool {
	return u == Unit{Box, c.box()} || u == Unit{Column, c.Col} || u == Unit{Row, c.Row}
}

// A UnitKind says whether a [Unit] is a row, a column or a box.
type UnitKind string

// The kinds of unit.
const (
	Row    UnitKind = "row"
	Column UnitKind = "column"
	Box    UnitKind = "box"
)

// Digits is a set of the digits 1 to 9. Bit d-1 stands for digit d, so the
// operators &, | and &^ give intersection, union and difference. The methods
// ignore higher bits.
type Digits uint16

const allDigits Digits = 1<<9 - 1

// DigitsOf returns the set of the given digits, leaving out any but 1 to 9.
func DigitsOf(ds ...uint8) Digits {
	var s Digits
	for _, d := range ds {
		s |= digitBit(d)
	}
	return s
}

func digitBit(d uint8) Digits { return 1 << (d - 1) & allDigits }

// Has reports whether d is in the set.
func (s Digits) Has(d uint8) bool { return s&digitBit(d) != 0 }

// Len returns the number of digits in the set.
func (s Digits) Len() int { return int(tally.Size(uint16(s))) }

// Min returns the lowest digit in the set, or 0 if it is empty.
func (s Digits) Min() uint8 {
	if s&allDigits == 0 {
		return 0
	}
	return uint8(bits.TrailingZeros16(uint16(s))) + 1
}

func (s Digits) max() uint8 { return uint8(bits.Len16(uint16(s & allDigits))) }

// All yields the digits in ascending order.
func (s Digits) All() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for rest := s & allDigits; rest != 0; rest &= rest - 1 {
			if !yield(rest.Min()) {
				return
			}
		}
	}
}

// String writes the set as in "{1,4,9}".
func (s Digits) String() string {
	text := []byte{'{'}
	for d := range s.All() {
		if len(text) > 1 {
			text = append(text, ',')
		}
		text = append(text, '0'+d)
	}
	return string(append(text, '}'))
}
