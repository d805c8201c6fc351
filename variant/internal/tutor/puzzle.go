// Package tutor solves a sudoku of any size and rules as a person would, and says why
// each step holds.
//
// A [Puzzle] listens to what the rules say, and keeps it as groups and facts. A group is
// cells that differ. A fact is anything else that a rule says of some cells. A [Position]
// holds the candidates. table.go lists the techniques, and each family of them has a file
// with its reasoning and its words. walk.go takes the easiest step again and again, and
// whatif.go goes on where no technique applies.
package tutor

import (
	"slices"
	"sync"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

// A Rule is how steps speak of one of a puzzle's rules, as in "the cage of 17 at r1c1".
type Rule struct {
	Name  string // "cage"
	Clue  string // "17"; it may be empty
	Place string // "beside row 3"; if it is empty, a step names one of the rule's cells

	// Says states what the rule demands of the cells of one call of Allow, Pair, Sum or Require,
	// as in "the white dot makes r1c1 and r1c2 consecutive". Without it a step has a general sentence.
	Says func(cells []sudoku.Cell) string

	// Rising is a line whose digits rise, so that one step can reason along all of it.
	Rising []sudoku.Cell
}

// A Puzzle is a board and its rules. Once they are all stated it never changes, and is
// safe for concurrent use.
type Puzzle struct {
	size    int
	all     Digits
	cells   []Cell
	symbols []string // by digit
	rules   []Rule

	groups  []*group // regions, rows, columns, then those of rules
	units   []*group // the groups that hold every digit
	regions []*group
	rows    []*group
	columns []*group
	peers   []cellSet // by cell
	facts   []fact
	factsAt [][]fact // by cell

	// These are made when a step is first looked for.
	syllabus   func() *syllabus
	knownAreas func() []*area
}

// A scope is the cells that a group or a fact is about, and the rule that it comes from.
type scope struct {
	cells []Cell
	rule  int // noRule for a row, column or region
}

const noRule = -1

func (s *scope) about() *scope { return s }

// A group is cells that all differ.
type group struct {
	scope
	set  cellSet
	unit sudoku.Unit // if it has no rule
}

// A fact is something that a rule says of some cells, other than that they differ.
type fact interface {
	about() *scope
	// narrow offers what follows for the fact's own cells.
	narrow(w *walk) bool
}

// NewPuzzle returns a board without rules. Its regions are numbered from 1, and its symbols
// are those of the digits from 1.
func NewPuzzle(regions [][]uint8, regionKind sudoku.UnitKind, symbols []string) *Puzzle {
	size := len(regions)
	p := &Puzzle{size: size, all: between(1, int64(size)), symbols: append([]string{""}, symbols...)}
	p.peers, p.factsAt = make([]cellSet, size*size), make([][]fact, size*size)
	p.syllabus, p.knownAreas = sync.OnceValue(p.newSyllabus), sync.OnceValue(p.areas)
	rows, columns, areas := make([][]Cell, size), make([][]Cell, size), make([][]Cell, size+1)
	for c := range Cell(size * size) {
		at := p.place(c)
		region := regions[at.Row][at.Col]
		p.cells = append(p.cells, c)
		rows[at.Row], columns[at.Col], areas[region] = append(rows[at.Row], c), append(columns[at.Col], c), append(areas[region], c)
	}
	for i, cells := range areas[1:] {
		// At a prime size the usual boxes are the rows.
		if len(cells) > 0 && !slices.Equal(cells, rows[p.place(cells[0]).Row]) {
			p.regions = append(p.regions, p.addGroup(cells, noRule, sudoku.Unit{Kind: regionKind, Index: i}))
		}
	}
	for i, cells := range rows {
		p.rows = append(p.rows, p.addGroup(cells, noRule, sudoku.Unit{Kind: sudoku.Row, Index: i}))
	}
	for i, cells := range columns {
		p.columns = append(p.columns, p.addGroup(cells, noRule, sudoku.Unit{Kind: sudoku.Column, Index: i}))
	}
	return p
}

func (p *Puzzle) place(c Cell) sudoku.Cell {
	return sudoku.Cell{Row: int(c) / p.size, Col: int(c) % p.size}
}

func (p *Puzzle) cellAt(at sudoku.Cell) Cell { return Cell(at.Row*p.size + at.Col) }

// ArePeers reports whether two cells must differ.
func (p *Puzzle) ArePeers(a, b sudoku.Cell) bool { return p.sees(p.cellAt(a), p.cellAt(b)) }

func (p *Puzzle) sees(a, b Cell) bool { return p.peers[a].has(b) }

func (p *Puzzle) addGroup(cells []Cell, rule int, unit sudoku.Unit) *group {
	g := &group{scope{cells, rule}, setOf(cells), unit}
	for _, c := range cells {
		p.peers[c].join(&g.set)
		p.peers[c].remove(c)
	}
	if p.groups = append(p.groups, g); len(cells) == p.size {
		p.units = append(p.units, g)
	}
	return g
}

func (p *Puzzle) addFact(f fact) {
	p.facts = append(p.facts, f)
	for _, c := range f.about().cells {
		p.factsAt[c] = append(p.factsAt[c], f)
	}
}

// groupWith returns the first group that has all the cells, or nil.
func (p *Puzzle) groupWith(cells ...Cell) *group {
	for _, g := range p.groups {
		if g.set.has(cells[0]) && g.set.hasAll(cells) {
			return g
		}
	}
	return nil
}

// Begin starts the next rule. The methods below state it, as they would to the solver.
func (p *Puzzle) Begin(r Rule) {
	p.rules = append(p.rules, r)
	if len(r.Rising) > 1 {
		line := &rising{p.scopeOf(nil)}
		for _, at := range r.Rising {
			line.cells = append(line.cells, p.cellAt(at))
		}
		p.addFact(line)
	}
}

func (p *Puzzle) scopeOf(cells []Cell) scope { return scope{slices.Clone(cells), len(p.rules) - 1} }

// Allow keeps in c only the digits.
func (p *Puzzle) Allow(c Cell, digits engine.Digits) {
	p.addFact(&limit{p.scopeOf([]Cell{c}), Digits(digits)})
}

// Distinct makes the cells differ.
func (p *Puzzle) Distinct(cells []Cell) {
	p.addGroup(slices.Clone(cells), len(p.rules)-1, sudoku.Unit{})
}

// Pair relates two cells, which may be the same.
func (p *Puzzle) Pair(a, b Cell, t *engine.Table) {
	if a == b {
		allowed := engine.DigitsWhere(p.size, func(d int) bool { return Digits(t.Partners(0, d)).has(d) })
		p.addFact(&limit{p.scopeOf([]Cell{a, b}), Digits(allowed)})
		return
	}
	p.addFact(&pair{p.scopeOf([]Cell{a, b}), t})
}

// Sum makes the weighted digits add up to total. Without weights, each is 1.
func (p *Puzzle) Sum(total int, cells []Cell, weights []int) {
	const unreachable = 1 << 40 // and too small to overflow
	f := &sum{scope: p.scopeOf(nil), equation: equation{total: min(max(int64(total), -unreachable), unreachable)}}
	var weightOf [maxSize * maxSize]int32
	for i, c := range cells {
		if len(weights) == 0 {
			weightOf[c]++
		} else {
			weightOf[c] += int32(weights[i])
		}
	}
	for _, c := range cells {
		if weightOf[c] != 0 {
			f.cells, f.terms = append(f.cells, c), append(f.terms, term{cell: c, weight: int64(weightOf[c])})
			weightOf[c] = 0
		}
	}
	if len(f.cells) == 0 {
		return // The solver finds out if that is impossible.
	}
	f.turnPositive()
	p.markBlocks(f.terms)
	if last := p.groups[len(p.groups)-1]; last.rule == f.rule && f.isPlain() && slices.Equal(last.cells, f.cells) {
		f.isCage = true
		slices.Sort(f.cells) // A cage is known by the cell that shows its sum.
		last.cells = f.cells
	}
	p.addFact(f)
}

// Require makes ok true of the digits in the cells.
func (p *Puzzle) Require(cells []Cell, ok func([]int) bool) {
	p.addFact(&test{p.scopeOf(cells), ok, 3})
}

// Contain puts each of the digits in one of the cells, a different one for each.
func (p *Puzzle) Contain(cells []Cell, digits []uint8) {
	digits = slices.Clone(digits)
	p.addFact(&test{p.scopeOf(cells), func(held []int) bool {
		var spare [maxSize + 1]int8
		for _, d := range held {
			spare[d]++
		}
		return !slices.ContainsFunc(digits, func(d uint8) bool { spare[d]--; return spare[d] < 0 })
	}, len(cells)})
}

// Run is Distinct for cells that hold consecutive digits, in any order.
func (p *Puzzle) Run(cells []Cell) {
	p.Distinct(cells)
	p.addFact(&run{p.scopeOf(cells)})
}

// Between puts the inner cells strictly between the first and the last.
func (p *Puzzle) Between(cells []Cell) {
	first, last := cells[0], cells[len(cells)-1]
	for _, c := range cells[1 : len(cells)-1] {
		if first == last || c == first || c == last {
			p.Allow(c, 0) // Nothing lies strictly between itself and another, or between equal ends.
		} else {
			p.Require([]Cell{first, c, last}, func(d []int) bool { return min(d[0], d[2]) < d[1] && d[1] < max(d[0], d[2]) })
		}
	}
}

// Sandwich gives the sum between a row's or column's lowest and highest digits.
func (p *Puzzle) Sandwich(line []Cell, sum int) {
	p.addFact(&stretch{p.scopeOf(line), sum, true})
}

// XSum gives the sum of as many of a row's or column's first cells as the first says.
func (p *Puzzle) XSum(line []Cell, sum int) {
	p.addFact(&stretch{p.scopeOf(line), sum, false})
}

// Skyscraper gives the number of a row's or column's digits that are higher than all before them.
func (p *Puzzle) Skyscraper(line []Cell, visible int) {
	for i, c := range line[:visible-1] { // A higher digit would hide too many.
		p.Allow(c, engine.Digits(between(1, int64(p.size-visible+1+i))))
	}
	if visible == 1 {
		p.Allow(line[0], engine.Digits(Only(p.size)))
	}
	p.Require(line, func(digits []int) bool {
		seen, highest := 0, 0
		for _, d := range digits {
			if d > highest {
				seen, highest = seen+1, d
			}
		}
		return seen == visible
	})
}
