// Package engine counts the ways to fill a square board under constraints.
package engine

import (
	"math/bits"
	"slices"
)

const maxSize = 25

// A Cell is row*size + column.
type Cell uint16

// Digits is a set in which bit d stands for the digit d. Bit 0 is never set.
type Digits uint32

// DigitsWhere returns the digits up to size for which ok is true.
func DigitsWhere(size int, ok func(digit int) bool) (set Digits) {
	for d := 1; d <= size; d++ {
		if ok(d) {
			set |= 1 << d
		}
	}
	return set
}

func (d Digits) count() int   { return bits.OnesCount32(uint32(d)) }
func (d Digits) min() int     { return bits.TrailingZeros32(uint32(d)) }
func (d Digits) max() int     { return bits.Len32(uint32(d)) - 1 }
func (d Digits) single() bool { return d&(d-1) == 0 }

// A Table is a relation between the digits of two cells.
type Table struct {
	forward, backward [32]Digits // for a digit in one cell, those that the other may hold
}

// NewTable returns the table of ok for digits up to size.
func NewTable(size int, ok func(x, y int) bool) *Table {
	t := new(Table)
	for x := 1; x <= size; x++ {
		for y := 1; y <= size; y++ {
			if ok(x, y) {
				t.forward[x] |= 1 << y
				t.backward[y] |= 1 << x
			}
		}
	}
	return t
}

// A Problem is a board and its constraints. Its methods copy the cells they are
// given, and trust that those are on the board.
type Problem struct {
	size    int
	allowed []Digits
	groups  [][]Cell // of cells that differ
	pairs   []pair
	others  []constraint
}

type pair struct {
	a, b  Cell
	table *Table
}

type constraint struct {
	kind    string
	cells   []Cell
	value   int
	weights []int
	digits  []uint8
	ok      func([]int) bool
}

// Init sets up a board with rows, columns and the regions, which are numbered from 1.
func (p *Problem) Init(clues, regions [][]uint8) {
	p.size = len(clues)
	p.groups = make([][]Cell, 3*p.size)
	for row := range clues {
		for col, clue := range clues[row] {
			c := Cell(len(p.allowed))
			p.allowed = append(p.allowed, DigitsWhere(p.size, func(d int) bool { return clue == 0 || d == int(clue) }))
			p.groups[row] = append(p.groups[row], c)
			p.groups[p.size+col] = append(p.groups[p.size+col], c)
			if r := int(regions[row][col]); r != 0 {
				p.groups[2*p.size+r-1] = append(p.groups[2*p.size+r-1], c)
			}
		}
	}
}

// Allow keeps in c only the digits.
func (p *Problem) Allow(c Cell, digits Digits) { p.allowed[c] &= digits }

// Distinct makes the cells differ.
func (p *Problem) Distinct(cells []Cell) { p.groups = append(p.groups, slices.Clone(cells)) }

// Pair relates two cells.
func (p *Problem) Pair(a, b Cell, t *Table) { p.pairs = append(p.pairs, pair{a, b, t}) }

func (p *Problem) add(cells []Cell, c constraint) {
	c.cells = slices.Clone(cells)
	p.others = append(p.others, c)
}

// Sum makes the weighted digits add up to total. Without weights, each is 1.
func (p *Problem) Sum(total int, cells []Cell, weights []int) {
	p.add(cells, constraint{kind: "sum", value: total, weights: slices.Clone(weights)})
}

// Require makes ok true of the cells' digits.
func (p *Problem) Require(cells []Cell, ok func([]int) bool) {
	p.add(cells, constraint{kind: "require", ok: ok})
}

// Contain puts each of the digits in a cell of its own.
func (p *Problem) Contain(cells []Cell, digits []uint8) {
	p.add(cells, constraint{kind: "contain", digits: digits})
}

// Run fills the cells with consecutive digits in any order.
func (p *Problem) Run(cells []Cell) { p.add(cells, constraint{kind: "run"}) }

// Between puts the inner cells strictly between the first and the last.
func (p *Problem) Between(cells []Cell) { p.add(cells, constraint{kind: "between"}) }

// Sandwich gives the sum between a unit's lowest and highest digits.
func (p *Problem) Sandwich(line []Cell, sum int) {
	p.add(line, constraint{kind: "sandwich", value: sum})
}

// XSum gives the sum of as many of a unit's first cells as the first says.
func (p *Problem) XSum(line []Cell, sum int) { p.add(line, constraint{kind: "xsum", value: sum}) }

// Skyscraper gives the number of a unit's digits that are higher than all before them.
func (p *Problem) Skyscraper(line []Cell, visible int) {
	p.add(line, constraint{kind: "skyscraper", value: visible})
}
