package engine

import (
	"cmp"
	"slices"
)

// strengthen adds propagators that follow from the others. Easy puzzles are solved in
// less time than it takes to find them.
func (b *board) strengthen() {
	for _, e := range b.deriveSums() {
		if !b.spend(0) {
			return
		}
		p := b.newSum(e)
		if l, ok := p.(*linear); ok {
			p = &hint{linear: *l, set: setOf(l.scope)}
		}
		b.propagators = append(b.propagators, p)
	}
	for _, p := range b.propagators {
		if g, ok := p.(*cage); ok && b.spend(len(b.units)*b.words) {
			g.findRests(b)
		}
	}
	if b.regions == b.size {
		b.propagators = append(b.propagators, b.newCrossing(b.rows()), b.newCrossing(b.columns()))
	}
	b.watch()
}

// A hint is an equation that follows from others, and so need not run. It learns with
// how many open cells it tends to find something, and otherwise runs only now and then.
type hint struct {
	linear
	set  cellSet
	debt [16]int16 // by open cells: runs that found nothing, less a reward for the others
}

func (h *hint) propagate(b *board) bool {
	const limit, pause, reward = 200, 30, 15
	debt := &h.debt[min(b.shared(&h.set, &b.open), len(h.debt)-1)]
	if *debt++; *debt > limit {
		if *debt < limit+pause {
			return true
		}
		*debt = limit
	}
	before := b.narrowings
	ok := h.linear.propagate(b)
	if !ok || b.narrowings != before {
		*debt = max(*debt-reward, 0)
	}
	return ok
}

// A deriver adds and subtracts the given equations and those of the units, in search of
// ones that say more at a glance. The idea is from Interactive Sudoku Solver.
type deriver struct {
	*board
	weights []int32 // by cell, of the equation being made
	total   int64
	found   []equation
	seen    map[uint64]bool // hashes of equations' terms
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
// them, then those that lie mostly in them, then all that reach into them.
func (d *deriver) inniesAndOuties(units ...[]Cell) {
	if !d.reset() {
		return
	}
	for _, unit := range units {
		d.addUnit(unit, 1)
	}
	for _, worthIt := range [...]func(gain, length int32) bool{
		func(gain, length int32) bool { return gain == length },
		func(gain, _ int32) bool { return gain > 0 },
		func(gain, length int32) bool { return gain > -length },
	} {
		changed := false
		for _, e := range d.sums {
			var gain, length int32 // in the weights of open cells
			for _, t := range e.terms {
				if w := d.weights[t.cell]; !d.digits[t.cell].single() {
					gain, length = gain+abs(w)-abs(w-t.weight), length+abs(t.weight)
				}
			}
			if d.spend(len(e.terms)) && length > 0 && length <= maxLength && worthIt(gain, length) {
				d.add(e, -1)
				changed = true
			}
		}
		if changed {
			d.record(maxShort)
		}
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

func (d *deriver) tradeUnits() {
	for {
		var best []Cell
		var most int32
		for _, unit := range d.units {
			var gain int32
			for _, c := range unit {
				gain += abs(d.weights[c]) - abs(d.weights[c]-1)
			}
			if gain > most {
				best, most = unit, gain
			}
		}
		if best == nil || !d.spend(len(d.units)*d.size) {
			d.record(len(d.weights))
			return
		}
		d.addUnit(best, -1)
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
