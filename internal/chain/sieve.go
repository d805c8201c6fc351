package chain

import "github.com/sudoku/sudoku/internal/logic"

// Most candidates start no cycle or chain that is wanted. The sieve tells which
// may, so that only those are propagated. It spreads 64 assumptions at once, a bit
// to each, and keeps no record of what follows from what.
//
// It looks only for chains from a candidate on to the same one off, as the other
// steps come with such a chain:
//
//   - A chain from x off to x on is one from a partner of x, turned by one link.
//   - A cycle's victim starts a chain at most two links longer than the cycle, and
//     turns each candidate of the cycle both on and off by going round either way.
type sieve struct {
	// Results.
	shortest [logic.NumCandidates]uint16 // the length of the chain from each candidate, or noLimit
	onCycle  [logic.NumCandidates]bool   // false if it is on no cycle that is wanted

	links   []link
	sources []source
	reached [logic.NumCandidates]struct{ on, off uint64 } // the assumptions that make it so
	slots   [logic.NumSlots]struct{ once, twice uint64 }  // those that turn on one or more members, two or more
}

// A link is a candidate with its partners, the first repeated to make up four.
type link struct {
	candidate logic.Candidate
	partners  [4]logic.Candidate
}

// A source is a candidate to assume, and its number among the sources.
type source struct {
	candidate logic.Candidate
	number    uint16
}

// sift runs the sieve for the pass.
func (s *chainSearch) sift() siftBounds {
	v := &s.sieve
	v.links, v.sources = v.links[:0], v.sources[:0]
	var count [9]uint16
	for cell := range 81 {
		for digit := range s.pos.Digits(cell).All() {
			x := logic.At(cell, digit)
			h := x.Home()
			v.shortest[x], v.onCycle[x] = noLimit, false
			if partners := s.partners(x); partners != 0 {
				v.links = append(v.links, newLink(x, partners))
			}
			if s.closure.mayRefute(x) && s.linked.Around(h)&h.Rivals&s.fromOn != 0 {
				group := 0
				if s.fromOn&logic.CellLane == 0 {
					group = digit // different digits never meet, so they can share bits
				}
				v.sources = append(v.sources, source{x, count[group]})
				count[group]++
			}
		}
	}
	bounds := siftBounds{chain: s.reach(s.chainCost, s.kind), cycle: s.reach(s.cycleCost, s.kind)}
	for batch := uint16(0); s.siftBatch(batch, &bounds); {
		batch++
	}
	return bounds
}

func newLink(x logic.Candidate, partners logic.Lanes) link {
	l := link{candidate: x}
	rest := partners
	for i := range l.partners {
		l.partners[i], _ = x.Home().First(rest)
		if rest &= rest - 1; rest == 0 {
			rest = partners
		}
	}
	return l
}

// siftBounds are the greatest lengths that can be wanted.
type siftBounds struct {
	chain, cycle int
	promising    bool // some candidate starts a chain; if none does, nothing is wanted
}

// siftBatch spreads one batch of 64 sources. It reports whether there was one.
func (s *chainSearch) siftBatch(batch uint16, bounds *siftBounds) bool {
	v := &s.sieve
	sources := v.start(make([]source, 0, 192), batch)
	if len(sources) == 0 {
		return false
	}
	var cells, refuted uint64
	if s.fromOn&logic.CellLane != 0 {
		cells = 1<<64 - 1
	}
	for length := shortestChain; length <= bounds.cycle+2 && v.spread(cells); length += 2 {
		for _, src := range sources {
			at, bit := &src.candidate.Home().Slots, uint64(1)<<(src.number%64)
			back := v.slots[at[0]].twice&cells | v.slots[at[1]].twice | v.slots[at[2]].twice | v.slots[at[3]].twice
			if back&bit == 0 || v.shortest[src.candidate] != noLimit {
				continue
			}
			v.shortest[src.candidate], bounds.promising = uint16(length), true
			refuted |= bit
			if !s.wantAll && s.chain != "" {
				bounds.chain = min(bounds.chain, length)
				bounds.cycle = min(bounds.cycle, max(length, longest(s.chainCost-s.cycleCost+bonus(length)-1)))
			}
		}
	}
	for _, l := range v.links {
		if r := &v.reached[l.candidate]; r.on&r.off&refuted != 0 {
			v.onCycle[l.candidate] = true
		}
	}
	return true
}

// start assumes the sources of a batch, and appends them to list.
func (v *sieve) start(list []source, batch uint16) []source {
	for _, src := range v.sources {
		if src.number/64 == batch {
			list = append(list, src)
		}
	}
	if len(list) == 0 {
		return nil
	}
	clear(v.slots[:])
	for _, l := range v.links {
		v.reached[l.candidate].on, v.reached[l.candidate].off = 0, 0
	}
	for _, src := range list {
		v.turnOn(src.candidate, 1<<(src.number%64))
	}
	return list
}

// turnOn notes further assumptions that turn x on.
func (v *sieve) turnOn(x logic.Candidate, by uint64) {
	v.reached[x].on |= by
	for _, at := range &x.Home().Slots {
		s := &v.slots[at]
		s.twice |= s.once & by
		s.once |= by
	}
}

// spread takes every assumption two links further, and reports whether any got
// anywhere. Cells is all ones if the digits of a cell are rivals, else 0.
func (v *sieve) spread(cells uint64) bool {
	for i := range v.links {
		x := v.links[i].candidate
		at, r := &x.Home().Slots, &v.reached[x]
		cell, box, row, column := &v.slots[at[0]], &v.slots[at[1]], &v.slots[at[2]], &v.slots[at[3]]
		once := cell.once&cells | box.once | row.once | column.once
		r.off = once&^r.on | cell.twice&cells | box.twice | row.twice | column.twice
	}
	var news uint64
	for i := range v.links {
		l, r := &v.links[i], &v.reached
		by := (r[l.partners[0]].off | r[l.partners[1]].off | r[l.partners[2]].off | r[l.partners[3]].off) &^ r[l.candidate].on
		v.turnOn(l.candidate, by)
		news |= by
	}
	return news != 0
}
