// Package engine counts the ways to fill a square board under constraints.
//
// A [Problem] holds the constraints. A board (board.go) holds each cell's candidates
// and narrows them with the propagators. Two searches drive a board: a depth-first one
// (search.go), which is the quicker at each step, and one that learns from conflicts
// (learn.go), which joins in when the first stalls. blame.go says where the first guesses,
// strengthen.go what a long search adds to the board, and count.go who runs when in a
// count. A finder (find.go) puts many questions to the same two searches, and survey.go
// lists solutions and possible digits with it.
package engine

import (
	"math/bits"
	"slices"
)

const (
	maxSize  = 25
	maxWords = (maxSize*maxSize + 63) / 64
)

// A Cell is row*size + column.
type Cell uint16

// A cellSet has a bit for each cell.
type cellSet [maxWords]uint64

func (s *cellSet) add(c Cell)      { s[c/64] |= 1 << (c % 64) }
func (s *cellSet) remove(c Cell)   { s[c/64] &^= 1 << (c % 64) }
func (s *cellSet) has(c Cell) bool { return s[c/64]>>(c%64)&1 != 0 }

func setOf(cells []Cell) (s cellSet) {
	for _, c := range cells {
		s.add(c)
	}
	return s
}

// firstCell returns the lowest cell in the given word of a set.
func firstCell(word int, set uint64) Cell { return Cell(64*word + bits.TrailingZeros64(set)) }

// A Problem is a board and its constraints. Its methods copy the cells they are
// given, and trust that those are on the board.
type Problem struct {
	size    int
	all     Digits
	allowed []Digits
	words   int       // in use in a cellSet
	peers   []uint64  // for each cell, those words of the cells that must differ from it
	units   [][]Cell  // hold every digit once: rows, columns, regions, then any others
	regions int       // how many of the units are regions
	sets    []cellSet // the units again, made when first needed
	pairs   []pair
	sums    []equation
	others  []propagator
	store   []Cell // room for lists of cells
}

type pair struct {
	a, b  Cell
	table *Table
}

// Init sets up a board with rows, columns and the regions, which are numbered from 1.
func (p *Problem) Init(clues, regions [][]uint8) {
	size := len(clues)
	area := size * size
	*p = Problem{size: size, all: upTo(size), words: (area + 63) / 64}
	p.allowed = make([]Digits, area)
	p.peers = make([]uint64, area*p.words)
	p.units = make([][]Cell, 0, 3*size+2)
	cells := make([]Cell, 4*area)
	p.store = cells[3*area:]
	var filled [maxSize + 1]int
	for row := range size {
		for col, clue := range clues[row] {
			c := Cell(row*size + col)
			p.allowed[c] = p.all
			if clue != 0 {
				p.allowed[c] = only(int(clue))
			}
			cells[c], cells[area+col*size+row] = c, c
			if r := int(regions[row][col]); r != 0 {
				cells[2*area+(r-1)*size+filled[r]] = c
				filled[r]++
			}
		}
	}
	for u := range 3 * size {
		if unit := cells[u*size:][:size]; u < 2*size || filled[u-2*size+1] > 0 {
			p.units = append(p.units, unit)
			p.separate(unit)
		}
	}
	p.regions = len(p.units) - 2*size
}

// reserve returns room for n cells.
func (p *Problem) reserve(n int) (cells []Cell) {
	if len(p.store) < n {
		p.store = make([]Cell, n+2*len(p.allowed))
	}
	cells, p.store = p.store[:n:n], p.store[n:]
	return cells
}

// lasting returns a copy of cells.
func (p *Problem) lasting(cells []Cell) []Cell { return append(p.reserve(len(cells))[:0], cells...) }

func (p *Problem) rows() [][]Cell    { return p.units[:p.size] }
func (p *Problem) columns() [][]Cell { return p.units[p.size : 2*p.size] }

func (p *Problem) peersOf(c Cell) []uint64 { return p.peers[int(c)*p.words:][:p.words] }

func (p *Problem) arePeers(a, b Cell) bool { return p.peers[int(a)*p.words+int(b/64)]>>(b%64)&1 != 0 }

func (p *Problem) unitSets() []cellSet {
	if p.sets == nil {
		p.sets = make([]cellSet, len(p.units))
		for u, cells := range p.units {
			p.sets[u] = setOf(cells)
		}
	}
	return p.sets
}

// shared returns the number of cells in both sets.
func (p *Problem) shared(a, b *cellSet) (n int) {
	for w, set := range a[:p.words] {
		n += bits.OnesCount64(set & b[w])
	}
	return n
}

// separate makes the cells peers.
func (p *Problem) separate(cells []Cell) {
	set := setOf(cells)
	for _, c := range cells {
		peers := p.peersOf(c)
		for w := range peers {
			peers[w] |= set[w]
		}
		peers[c/64] &^= 1 << (c % 64)
	}
}

// Allow keeps in c only the digits.
func (p *Problem) Allow(c Cell, digits Digits) { p.allowed[c] &= digits }

// Distinct makes the cells differ. None may come twice, and there are at most size.
func (p *Problem) Distinct(cells []Cell) {
	p.separate(cells)
	if len(cells) == p.size {
		p.units = append(p.units, p.lasting(cells))
	}
}

// Pair relates two cells, which may be the same.
func (p *Problem) Pair(a, b Cell, t *Table) {
	if a == b {
		p.Allow(a, DigitsWhere(p.size, func(d int) bool { return t.forward[d]&only(d) != 0 }))
		return
	}
	p.pairs = append(p.pairs, pair{a, b, t})
}

// Sum makes the weighted digits add up to total. Without weights, each is 1.
func (p *Problem) Sum(total int, cells []Cell, weights []int) {
	const unreachable = 1 << 40 // and too small to overflow
	e := equation{total: min(max(int64(total), -unreachable), unreachable), terms: make([]term, 0, min(len(cells), len(p.allowed)))}
	var places [maxSize * maxSize]uint16 // in e.terms, from 1
	for i, c := range cells {
		if places[c] == 0 {
			e.terms = append(e.terms, term{cell: c})
			places[c] = uint16(len(e.terms))
		}
		weight := 1
		if len(weights) > 0 {
			weight = weights[i]
		}
		e.terms[places[c]-1].weight += int32(weight)
	}
	e.terms = slices.DeleteFunc(e.terms, func(t term) bool { return t.weight == 0 })
	p.sums = append(p.sums, e)
}

// Require makes ok true of the digits in the cells, of which none may come twice.
func (p *Problem) Require(cells []Cell, ok func([]int) bool) {
	p.others = append(p.others, &predicate{scope: p.lasting(cells), ok: ok, trial: make([]int, len(cells))})
}

// Contain puts each of the digits in one of the cells, a different one for each.
func (p *Problem) Contain(cells []Cell, digits []uint8) {
	c := &contain{scope: p.lasting(cells)}
	for _, d := range digits {
		c.digits |= only(int(d))
		c.times[d]++
	}
	p.others = append(p.others, c)
}

// Run is Distinct for cells that hold consecutive digits, in any order.
func (p *Problem) Run(cells []Cell) {
	p.Distinct(cells)
	p.others = append(p.others, p.newRun(cells))
}

// Between puts the inner cells, at least one, strictly between the first and the last.
func (p *Problem) Between(cells []Cell) { p.others = append(p.others, &betweenEnds{p.lasting(cells)}) }

// Sandwich gives the sum between a row's or column's lowest and highest digits.
func (p *Problem) Sandwich(line []Cell, sum int) {
	p.others = append(p.others, &sandwich{p.lasting(line), sum})
}

// XSum gives the sum of as many of a row's or column's first cells as the first says.
func (p *Problem) XSum(line []Cell, sum int) {
	p.others = append(p.others, &xSum{p.lasting(line), sum})
}

// Skyscraper gives the number, from 1 to size, of a row's or column's digits that are
// higher than all before them.
func (p *Problem) Skyscraper(line []Cell, visible int) {
	p.others = append(p.others, &skyscraper{p.lasting(line), visible, make([]Digits, len(line)*(visible+1))})
}
