package engine

import (
	"hash/maphash"
	"slices"
)

var _ maphash.Seed

// A deriver finds short equations that follow from the given ones and the units: what
// killer solvers call innies and outies.
type deriver struct {
	*board
	weights []int32 // by cell, of the equation being made
	found   []equation
	seen    map[uint64]bool
}

// deriveSums adds the equations that follow for each unit, each stretch of rows or
// columns, and each two regions.
func (b *board) deriveSums() {
	d := deriver{board: b, weights: make([]int32, len(b.digits)), seen: map[uint64]bool{}}
	for _, e := range b.sums {
		d.isNew(e)
	}
	n := b.size
	for _, lines := range [][][]Cell{b.units[:n], b.units[n : 2*n]} {
		for first := range lines {
			for last := first; last < n && b.err == nil; last++ {
				d.derive(lines[first : last+1]...)
			}
		}
	}
	regions := b.units[2*n:][:b.regions]
	for i, unit := range b.units[2*n:] {
		d.derive(unit)
		for j := range min(i, len(regions)) {
			if i < len(regions) {
				d.derive(unit, regions[j])
				if T[5] > 0 {
					for k := range j {
						d.derive(unit, regions[j], regions[k])
					}
				}
			}
		}
	}
	slices.SortStableFunc(d.found, func(a, b equation) int { return len(a.terms) - len(b.terms) })
	b.addSums(d.found)
	b.watch()
}

// derive starts from the sum of units that do not overlap, and takes away given equations.
func (d *deriver) derive(units ...[]Cell) {
	for mode := range 3 {
		if !d.spend(len(d.weights)) || mode > 0 && T[6] == 0 {
			return
		}
		clear(d.weights)
		for _, unit := range units {
			for _, c := range unit {
				d.weights[c] = 1
			}
		}
		total, used := int64(len(units)*d.size*(d.size+1)/2), false
		for _, e := range d.sums {
			var gain, length int32
			for _, t := range e.terms {
				if w := d.weights[t.cell]; !d.digits[t.cell].single() {
					gain += max(w, -w) - max(w-t.weight, t.weight-w)
					length += max(t.weight, -t.weight)
				}
			}
			d.work += int64(len(e.terms))
			if mode == 0 && gain > 0 || mode == 1 && gain == length && gain > 0 || mode == 2 && gain > -length {
				for _, t := range e.terms {
					d.weights[t.cell] -= t.weight
				}
				total, used = total-e.total, true
			}
		}
		if used {
			d.record(total, mode)
		}
	}
}

func (d *deriver) record(total int64, mode int) {
	terms := make([]term, 0, 32)
	for c, w := range d.weights {
		switch digits := d.digits[c]; {
		case w == 0:
		case digits.single():
			total -= int64(w) * int64(digits.min())
		case len(terms) == T[0] || mode > 0 && len(terms) == T[6]:
			return
		default:
			terms = append(terms, term{Cell(c), w})
		}
	}
	if e := (equation{terms, total}); d.isNew(e) {
		d.found = append(d.found, equation{slices.Clone(terms), total})
	}
}

// isNew reports whether no equation with e's cells has been seen. A rare wrong no only loses a hint.
func (d *deriver) isNew(e equation) bool {
	var key uint64
	for _, t := range e.terms {
		h := (uint64(t.cell) + 1) * 0x9e3779b97f4a7c15
		key += (h ^ h>>29) * 0xbf58476d1ce4e5b9
	}
	seen := d.seen[key]
	d.seen[key] = true
	return !seen
}
