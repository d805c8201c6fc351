package ladder

import "slices"

// Cycles and forcing chains. Say that columns 1 and 5 have just these places for
// a 7. If x were 7, then a would not be, so b would, so c would not, so d would,
// and d sees x. So x is not 7.
//
//	a . . | . . x
//	. . . | . d .
//	------+------
//	b . . | . c .
//
// A cycle leads back to its assumption instead of contradicting it. Then either
// all its links hold or none does, so a candidate that sees one that is on and
// one that is off is false either way.

// A pass is one of the three searches of the rung.
type pass struct {
	rules
	cycleBase, chainBase int // the ratings before the bonus; 0 if not sought
	kind                 int
	cycle, chain         string
}

var passes = [3]pass{
	{rules{fromOn: houseLanes, fromOff: houseLanes, tolerant: true}, 65, 66, 2, XCycle, XChain},
	{rules{fromOn: allLanes, fromOff: cellLane, tolerant: true}, 65, 0, 3, YCycle, ""},
	{rules{fromOn: allLanes, fromOff: allLanes, tolerant: true}, 70, 70, 4, Cycle, ForcingChain},
}

// shortestChain is the complexity of the smallest cycle or chain.
const shortestChain = 4

// A chainSearch is one pass in progress.
type chainSearch struct {
	*chainer
	*pass
	number   uint8
	linked   marks // the candidates that have a partner; no others lead anywhere when off
	closers  marks // the partners of the candidate that cycles start from
	cellsFor [9]cellSet
}

func (c *chainer) searchChains() {
	s := chainSearch{chainer: c}
	for digit := range s.cellsFor {
		s.cellsFor[digit] = c.board.cellsFor(digit)
	}
	for i := range passes {
		s.pass, s.number, c.rules = &passes[i], uint8(i), passes[i].rules
		if c.reach(s.cycleBase, s.kind) >= shortestChain {
			s.run()
		}
	}
}

func (s *chainSearch) run() {
	b := &s.board
	s.linked = marks{}
	for at, places := range &b.marks {
		lane := houseLanes
		if slot(at).isCell() {
			lane = cellLane
		}
		if places.len() == 2 && s.fromOff&lane != 0 {
			for i := range places.all() {
				s.linked.add(&homes[members[at][i]])
			}
		}
	}
	wanted := s.sift()
	if !wanted.promising {
		return
	}
	for cell := range 81 {
		if digits := b.digits(cell); digits.several() {
			for digit := range digits.all() {
				s.startFrom(At(cell, digit), wanted)
			}
		}
	}
}

// startFrom offers the cycles through start and the chains from it.
func (s *chainSearch) startFrom(start Candidate, wanted siftBounds) {
	t, partners := &s.scratch, s.partners(start)
	chained := func(x Candidate) bool {
		length := int(s.sieve.shortest[x])
		return length != noLimit && length <= wanted.chain && length <= s.reach(s.chainBase, s.kind)
	}
	if s.sieve.onCycle[start] {
		s.propagate(t, on(start), &s.linked, min(wanted.cycle, s.reach(s.cycleBase, s.kind))-1)
		s.closeCycles(t, partners)
	}
	if s.chainBase == 0 {
		return
	}
	if chained(start) {
		s.tryChain(on(start), int(s.sieve.shortest[start])-1)
	}
	for ; partners != 0; partners &= partners - 1 {
		if partner, _ := homes[start].first(partners); chained(partner) {
			s.tryChain(off(start), wanted.chain)
			return
		}
	}
}

// partners returns the candidates that are on when x is off, in x's lanes.
func (c *chainer) partners(x Candidate) lanes {
	h := &homes[x]
	return (c.board.around(h) &^ h.self & c.rules.fromOff).lone()
}

// tryChain offers the chain from start to its opposite, if there is one within limit.
func (s *chainSearch) tryChain(start node, limit int) {
	t, result := &s.scratch, start.opposite()
	s.propagate(t, start, &s.linked, limit)
	if !t.known.has(result) {
		return
	}
	r := newRank(s.chainBase, int(t.entries[t.index[result]].depth), s.kind, s.nextTurn())
	if r < s.toBeat(result) {
		s.keep(finding{rank: r, form: formChain, pass: s.number, start: start, result: result})
	}
}

// closeCycles offers each path of t that can turn off a partner of its
// assumption, and so lead back to it.
func (s *chainSearch) closeCycles(t *trace, partners lanes) {
	origin := &homes[t.entries[0].node.candidate()]
	for rest := partners; rest != 0; rest &= rest - 1 {
		partner, _ := origin.first(rest)
		s.closers.add(&homes[partner])
	}
	for i := 1; i < len(t.entries); i++ {
		if n := t.entries[i].node; n.isOn() {
			h := &homes[n.candidate()]
			for rest := s.closers.around(h) & h.rivals & s.fromOn; rest != 0; rest &= rest - 1 {
				last, _ := h.first(rest)
				s.offerCycle(t, uint16(i), off(last))
			}
		}
	}
	for rest := partners; rest != 0; rest &= rest - 1 {
		partner, _ := origin.first(rest)
		s.closers.drop(&homes[partner])
	}
}

// offerCycle offers the cycle that runs to entry end and returns through last.
func (s *chainSearch) offerCycle(t *trace, end uint16, last node) {
	r := newRank(s.cycleBase, int(t.entries[end].depth)+1, s.kind, s.nextTurn())
	if r >= s.best.rank {
		return
	}
	for i := end; i != 0; i = t.entries[i].from {
		if t.entries[i].node == last {
			return // the path left by the same door
		}
	}
	start := len(s.victims)
	s.strikeAround(t, end, last)
	if len(s.victims) > start {
		s.keep(finding{
			rank: r, form: formCycle, pass: s.number, start: t.entries[0].node,
			result: t.entries[end].node, last: last, struck: span{int32(start), int32(len(s.victims))},
		})
	}
}

// strikeAround adds to the victims each candidate outside a cycle's cells that
// sees its digit both on and off in the cycle.
func (s *chainSearch) strikeAround(t *trace, end uint16, last node) {
	var seen [2][9]cellSet
	var cells cellSet
	var digits mask
	note := func(n node) {
		cell, digit := n.candidate().Cell(), n.candidate().Digit()
		seen[n&1][digit] = seen[n&1][digit].or(peersOf[cell])
		cells.add(cell)
		digits |= 1 << digit
	}
	note(last)
	note(t.entries[0].node)
	for i := end; i != 0; i = t.entries[i].from {
		note(t.entries[i].node)
	}
	start := len(s.victims)
	for digit := range digits.all() {
		for cell := range seen[0][digit].and(seen[1][digit]).and(s.cellsFor[digit]).andNot(cells).all() {
			s.victims = append(s.victims, At(cell, digit))
		}
	}
	slices.Sort(s.victims[start:])
}

// retrace derives a cycle or a chain again, and returns its last entry.
func (c *chainer) retrace(f *finding) branch {
	t := &c.scratch
	c.rules = passes[f.pass].rules
	c.propagate(t, f.start, &c.board.marks, f.rank.complexity())
	if !t.known.has(f.result) {
		return branch{t, 0} // the clock has stopped
	}
	end := t.index[f.result]
	if f.form == formCycle {
		h := &homes[f.result.candidate()]
		end = t.extend(end, f.last, c.board.around(h)&h.rivals)
		end = t.extend(end, f.start, c.partners(f.last.candidate()))
	}
	return branch{t, end}
}

// extend adds an entry for n, known or not, that follows from entry i through
// the first of the given lanes that holds it.
func (t *trace) extend(i uint16, n node, among lanes) uint16 {
	h := &homes[t.entries[i].node.candidate()]
	for ; among != 0; among &= among - 1 {
		if c, via := h.first(among); c == n.candidate() {
			t.entries = append(t.entries, entry{node: n, from: i, via: via})
			break
		}
	}
	return uint16(len(t.entries) - 1)
}
