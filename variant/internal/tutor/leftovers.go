package tutor

import (
	"slices"

	"github.com/sudoku/sudoku/internal/text"
)

// maxLeftovers is the most cells on each side in the law of leftovers.
const maxLeftovers = 6

// leftoverSites pairs each run of lines with as many regions, those that lie most in it. Both hold
// each digit equally often. So what is left over of the lines holds the same digits as what is
// left over of the regions.
func leftoverSites(p *Puzzle) (sites []site) {
	for n := 2; n < len(p.regions); n++ {
		p.eachRunOfLines(n, func(lines []*group) {
			inLines := cellsIn(lines)
			var overlap [maxSize]int // by the region's index
			for _, g := range p.regions {
				overlap[g.unit.Index] = inLines.count(g.cells)
			}
			regions, left := slices.Clone(p.regions), n*p.size
			slices.SortStableFunc(regions, func(a, b *group) int { return overlap[b.unit.Index] - overlap[a.unit.Index] })
			regions = regions[:n]
			for _, g := range regions {
				left -= overlap[g.unit.Index]
			}
			if left == 0 || left > maxLeftovers {
				return
			}
			slices.SortFunc(regions, func(a, b *group) int { return a.unit.Index - b.unit.Index })
			inRegions := cellsIn(regions)
			_, ofLines := inRegions.split(slices.Collect(inLines.all()))
			_, ofRegions := inLines.split(slices.Collect(inRegions.all()))
			l := &leftovers{[2][]*group{lines, regions}, [2][]Cell{ofLines, ofRegions}}
			sites = append(sites, site{reads: slices.Concat(ofLines, ofRegions), find: l.find})
		})
	}
	slices.SortStableFunc(sites, func(a, b site) int { return len(a.reads) - len(b.reads) })
	return sites
}

// leftovers are two sets of cells that hold the same digits.
type leftovers struct {
	units [2][]*group // lines, and regions
	sides [2][]Cell
}

func (l *leftovers) find(w *walk) bool {
	state := func(t *telling) string {
		lines, regions := t.groupsName(l.units[0]), t.groupsName(l.units[1])
		t.cite(slices.Concat(l.sides[:]...)...)
		t.Nudge = "compare " + lines + " with the regions that nearly fill them"
		return lines + " are " + regions + " with " + text.And(t.names(l.sides[0])) + " in place of " + text.And(t.names(l.sides[1])) +
			"; these two sets must hold the same digits"
	}
	for side, cells := range l.sides {
		var possible, placed Digits
		for _, c := range cells {
			possible, placed = possible|w.marks[c], placed|Only(w.digit(c))
		}
		others := l.sides[1-side]
		for _, c := range others {
			placed &^= Only(w.digit(c))
		}
		for d := range (placed & w.all).All() {
			if places := w.placesOf(d, others, nil); len(places) == 1 && w.offerDigit(places[0], d, func(t *telling) {
				t.why = state(t) + ", and the " + t.symbols[d] + " of the " + ordinal(side+1) + " has one place in the other"
			}) {
				return true
			}
		}
		for _, c := range others {
			w.strike(c, ^possible)
		}
		if w.offer(func(t *telling) {
			t.why = state(t) + ", and the " + ordinal(side+1) + " cannot have " + text.Or(t.spell(t.openDigits(others)&^possible))
		}) {
			return true
		}
		if w.offerNeeded(others, placed.has, func(t *telling) string { return state(t) + ", which puts " }) {
			return true
		}
	}
	return false
}
