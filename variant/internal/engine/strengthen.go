package engine

import (
	"math/bits"
	"slices"
)

// strengthen gives the board a roster for a long search, with propagators that follow from the
// others. Easy puzzles are solved in less time than it takes to find them.
func (b *board) strengthen() {
	given := len(b.sums) + len(b.others)
	first, units := slices.Clone(b.propagators[:given]), b.propagators[given:]
	var hints, last []propagator
	b.sharePeers()
	switch { // These do all that the units which they replace would.
	case b.isTangled():
		units, last = nil, []propagator{b.newPointer()}
	case b.regions == b.size:
		units, last = units[3*b.size:], []propagator{b.newCrossing(b.rows()), b.newCrossing(b.columns())}
	}
	for _, e := range b.deriveSums() {
		if !b.spend(0) {
			return
		}
		p := b.newSum(e)
		if l, ok := p.(*linear); ok {
			hints = append(hints, &hint{linear: *l, set: setOf(l.scope)})
		} else {
			first = append(first, p)
		}
	}
	for i, p := range first {
		if g, ok := p.(*cage); ok && b.spend(len(b.units)*b.words) {
			first[i] = g.withOverlaps(b)
		}
	}
	b.propagators, b.strengthened = slices.Concat(first, units, hints, last), true
	b.watch()
}

// sharePeers gives cells that must be equal, as on a palindrome, each other's peers.
func (b *board) sharePeers() {
	for again := true; again; {
		again = false
		for _, p := range b.pairs {
			if !b.spend(b.size) || !p.table.isEquality() {
				continue
			}
			for w := range b.words {
				for odd := b.peersOf(p.a)[w] ^ b.peersOf(p.b)[w]; odd != 0; odd &= odd - 1 {
					if c := firstCell(w, odd); c != p.a && c != p.b && b.spend(4*b.words) {
						b.separate([]Cell{c, p.a})
						b.separate([]Cell{c, p.b})
						again = true
					}
				}
			}
		}
	}
}

// isTangled reports whether cells have, on average, two peers or more outside their row, column and region.
func (b *board) isTangled() bool {
	strays := slices.Clone(b.peers)
	for u, cells := range b.units[:2*b.size+b.regions] {
		for _, c := range cells {
			for w, set := range b.unitSets()[u][:b.words] {
				strays[int(c)*b.words+w] &^= set
			}
		}
	}
	n := 0
	for _, set := range strays {
		n += bits.OnesCount64(set)
	}
	return n >= 2*len(b.digits)
}

// A hint is an equation that follows from others, and so need not run. It is due only when one of
// its cells is placed. It learns with how many open cells it tends to find something, and otherwise
// runs only now and then.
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
