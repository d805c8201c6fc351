package engine

import (
	"cmp"
	"slices"
)

// A deriver adds and subtracts the given equations and those of the units, in search of
// ones that say more at a glance. The idea is from Interactive Sudoku Solver.
type deriver struct {
	*board
	weights []int32 // by cell, of the equation being made
	total   int64
	parts   []part
	found   []equation
	seen    map[uint64]bool // hashes of equations' terms
}

// A part is a given equation without its placed cells.
type part struct {
	equation
	cells  cellSet
	length int32
}

// maxShort is the most open cells in a useful equation of innies and outies.
const maxShort = 8

// deriveSums returns new equations, shortest first.
func (b *board) deriveSums() []equation {
	if len(b.sums) == 0 {
		return nil
	}
	d := deriver{board: b, weights: make([]int32, len(b.digits)), seen: map[uint64]bool{}}
	for _, e := range b.sums {
		d.isNew(e.terms)
		d.addPart(e)
	}
	for _, lines := range [][][]Cell{b.rows(), b.columns()} {
		for first := range lines {
			for last := first; last < len(lines); last++ {
				d.inniesAndOuties(lines[first : last+1]...)
			}
		}
	}
	others := b.units[2*b.size:]
	for i, unit := range others {
		d.inniesAndOuties(unit)
		for j := 0; j < i && i < b.regions; j++ {
			d.inniesAndOuties(unit, others[j])
		}
	}
	d.longSums()
	slices.SortStableFunc(d.found, func(a, b equation) int { return len(a.terms) - len(b.terms) })
	return d.found
}

func (d *deriver) addPart(e equation) {
	p := part{equation: equation{make([]term, 0, len(e.terms)), e.total}}
	for _, t := range e.terms {
		if digits := d.digits[t.cell]; digits.single() {
			p.total -= int64(t.weight) * int64(digits.Min())
		} else {
			p.terms = append(p.terms, t)
			p.cells.add(t.cell)
		}
	}
	if p.length = p.equation.length(); p.length > 0 && p.length <= maxLength {
		d.parts = append(d.parts, p)
	}
}

func (d *deriver) reset() bool {
	clear(d.weights)
	d.total = 0
	return d.spend(len(d.weights))
}

func (d *deriver) addUnit(unit []Cell, times int32) {
	for _, c := range unit {
		d.weights[c] += times
	}
	d.total += int64(times) * int64(d.size*(d.size+1)/2)
}

func (d *deriver) add(e equation, times int32) {
	for _, t := range e.terms {
		d.weights[t.cell] += times * t.weight
	}
	d.total += int64(times) * e.total
}

// inniesAndOuties takes from the sum of some units the equations that lie wholly in
// them, then those that lie mostly in them, then all that reach into them. What sticks out of one
// unit may fill most of others, as little killers side by side do, and then it trades those too.
func (d *deriver) inniesAndOuties(units ...[]Cell) {
	if !d.reset() {
		return
	}
	var reach cellSet // has every cell with a weight
	for _, unit := range units {
		d.addUnit(unit, 1)
		for _, c := range unit {
			reach.add(c)
		}
	}
	for pass := range 3 { // wholly in, mostly in, and reaching in
		changed := false
		for i := range d.parts {
			p := &d.parts[i]
			if !d.spend(len(p.terms)) || d.shared(&p.cells, &reach) == 0 {
				continue
			}
			var gain int32 // in length
			for _, t := range p.terms {
				w := d.weights[t.cell]
				gain += abs(w) - abs(w-t.weight)
			}
			if gain >= [...]int32{p.length, 1, 1 - p.length}[pass] {
				d.add(p.equation, -1)
				for w := range d.words {
					reach[w] |= p.cells[w]
				}
				changed = true
			}
		}
		if changed {
			d.record(maxShort)
		}
	}
	if len(units) == 1 && d.shorten() {
		d.record(2 * maxShort)
	}
}

// maxLength keeps heavy equations out, so that derived weights stay small.
const maxLength = 1000

// longSums joins plain sums that are all unusually high, or all unusually low, and do
// not overlap. Together they have larger blocks, whose bounds are tighter. Then it
// trades each unit that a long sum mostly covers for the rest of that unit.
func (d *deriver) longSums() {
	const maxSums = 32
	var long []equation
	for _, e := range d.sums {
		if len(long) < maxSums && len(e.terms) > 4 && e.length() <= maxLength && !d.isCage(e) {
			long = append(long, e)
		}
	}
	for i, first := range long {
		if !d.reset() {
			return
		}
		d.add(first, 1)
		d.tradeUnits()
		d.reset()
		for k := range long {
			e := long[(i+k)%len(long)]
			if d.lean(e)*d.lean(first) > 0 && !slices.ContainsFunc(e.terms, func(t term) bool { return d.weights[t.cell] != 0 }) {
				d.add(e, 1)
			}
		}
		d.record(len(d.weights))
		d.tradeUnits()
	}
}

func (d *deriver) isCage(e equation) bool { return d.growBlock(e.terms, 1) == len(e.terms) }

// lean is 1 if e's total is above what average digits would give, and -1 if it is below.
func (d *deriver) lean(e equation) int {
	var weight int64
	for _, t := range e.terms {
		weight += int64(t.weight)
	}
	return cmp.Compare(e.total, weight*int64(d.size+1)/2)
}

// tradeUnits records the equation at its shortest, however long that is.
func (d *deriver) tradeUnits() {
	d.shorten()
	d.record(len(d.weights))
}

// shorten adds and subtracts units for as long as that makes the equation shorter, and reports whether it did.
func (d *deriver) shorten() (changed bool) {
	for ; ; changed = true {
		var above, below cellSet
		for c, w := range d.weights {
			if w > 0 {
				above.add(Cell(c))
			} else if w < 0 {
				below.add(Cell(c))
			}
		}
		var best []Cell
		most, times := d.size/2, int32(0)
		for u := range d.unitSets() {
			if n := d.shared(&d.sets[u], &above); n > most {
				best, most, times = d.units[u], n, -1
			}
			if n := d.shared(&d.sets[u], &below); n > most {
				best, most, times = d.units[u], n, 1
			}
		}
		if !d.spend(len(d.weights)+len(d.units)*d.words) || best == nil {
			return changed
		}
		d.addUnit(best, times)
	}
}

// record keeps the equation being made, if it is new and has at most so many open cells.
func (d *deriver) record(most int) {
	terms, total := make([]term, 0, maxShort), d.total
	for c, w := range d.weights {
		switch digits := d.digits[c]; {
		case w == 0:
		case digits.single():
			total -= int64(w) * int64(digits.Min())
		case len(terms) == most:
			return
		default:
			terms = append(terms, term{Cell(c), w})
		}
	}
	if (len(terms) > 0 || total != 0) && d.isNew(terms) {
		d.found = append(d.found, equation{slices.Clone(terms), total})
	}
}

// isNew reports whether no equation with these cells has been seen. A clash of hashes only loses a hint.
func (d *deriver) isNew(terms []term) bool {
	var key uint64
	for _, t := range terms {
		h := (uint64(t.cell) + 1) * 0x9e3779b97f4a7c15
		key += (h ^ h>>29) * 0xbf58476d1ce4e5b9
	}
	seen := d.seen[key]
	d.seen[key] = true
	return !seen
}
