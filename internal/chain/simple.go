package chain

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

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

// A pass is one of the three searches of the level.
type pass struct {
	rules
	cycleCost, chainCost int // before the bonus
	kind                 int
	cycle, chain         string // their Details; "" if not sought
}

var passes = [3]pass{
	{rules{fromOn: logic.UnitLanes, fromOff: logic.UnitLanes, tolerant: true}, 0, 1, 2, XCycle, XChain},
	{rules{fromOn: logic.AllLanes, fromOff: logic.CellLane, tolerant: true}, 0, 0, 3, YCycle, ""},
	{rules{fromOn: logic.AllLanes, fromOff: logic.AllLanes, tolerant: true}, 5, 5, 4, Cycle, ForcingChain},
}

// shortestChain is the complexity of the smallest cycle or chain.
const shortestChain = 4

// A chainSearch is one pass in progress.
type chainSearch struct {
	*Search
	*pass
	number   uint8
	closers  logic.Marks // the partners of the candidate that cycles start from
	cellsFor [9]logic.CellSet
	turn     uint32 // counts the steps offered, to break ties
}

func (c *Search) searchChains() {
	s := chainSearch{Search: c}
	for digit := range s.cellsFor {
		s.cellsFor[digit] = c.pos.CellsFor(digit)
	}
	for i := range passes {
		s.pass, s.number, c.rules = &passes[i], uint8(i), passes[i].rules
		if c.reach(s.cycleCost, s.kind) >= shortestChain {
			s.run()
		}
	}
}

func (s *chainSearch) run() {
	p := &s.pos
	s.linked = logic.Marks{}
	for at, places := range &p.Marks {
		lane := logic.UnitLanes
		if logic.Slot(at).IsCell() {
			lane = logic.CellLane
		}
		if places.Len() == 2 && s.fromOff&lane != 0 {
			for i := range places.All() {
				s.linked.Add(logic.Slot(at).Member(i).Home())
			}
		}
	}
	wanted := s.sift()
	if !wanted.promising {
		return
	}
	// A chain may end at a candidate that leads nowhere.
	for _, src := range s.sieve.sources {
		if s.sieve.shortest[src.candidate] != noLimit {
			s.linked.Add(src.candidate.Home())
		}
	}
	s.setRules(s.pass.rules, &s.linked)
	for cell := range 81 {
		if digits := p.Digits(cell); digits.Several() {
			for digit := range digits.All() {
				s.startFrom(logic.At(cell, digit), wanted)
			}
		}
	}
}

// startFrom offers the cycles through start and the chains from it.
func (s *chainSearch) startFrom(start logic.Candidate, wanted siftBounds) {
	t, partners := &s.scratch, s.partners(start)
	chained := func(x logic.Candidate) bool {
		length := int(s.sieve.shortest[x])
		return length != noLimit && length <= wanted.chain && length <= s.reach(s.chainCost, s.kind)
	}
	if s.sieve.onCycle[start] {
		s.goal = noNode
		s.propagate(t, on(start), min(wanted.cycle, s.reach(s.cycleCost, s.kind))-1)
		s.closeCycles(t, partners)
	}
	if s.chain == "" {
		return
	}
	if chained(start) {
		s.tryChain(on(start), int(s.sieve.shortest[start])-1)
	}
	for ; partners != 0; partners &= partners - 1 {
		if partner, _ := start.Home().First(partners); chained(partner) {
			s.tryChain(off(start), wanted.chain)
			return
		}
	}
}

func (s *chainSearch) nextTurn() uint32 {
	s.turn++
	return s.turn
}

// tryChain offers the chain from start to its opposite, if there is one within limit.
func (s *chainSearch) tryChain(start node, limit int) {
	t, result := &s.scratch, start.opposite()
	s.goal = result
	s.propagate(t, start, limit)
	if !t.known.has(result) {
		return
	}
	end := len(t.entries) - 1
	for t.entries[end].node != result {
		end--
	}
	r := newRank(s.chainCost, int(t.entries[end].depth), s.kind, s.nextTurn())
	if r < s.toBeat(result) {
		s.keep(finding{rank: r, form: formChain, pass: s.number, start: start, result: result, path: s.keepPath(t, uint16(end))})
	}
}

// closeCycles offers each path of t that can turn off a partner of its
// assumption, and so lead back to it.
func (s *chainSearch) closeCycles(t *trace, partners logic.Lanes) {
	origin := t.entries[0].node.candidate().Home()
	for rest := partners; rest != 0; rest &= rest - 1 {
		partner, _ := origin.First(rest)
		s.closers.Add(partner.Home())
	}
	for i := 1; i < len(t.entries); i++ {
		if n := t.entries[i].node; n.isOn() {
			h := n.candidate().Home()
			for rest := s.closers.Around(h) & h.Rivals & s.fromOn; rest != 0; rest &= rest - 1 {
				last, _ := h.First(rest)
				s.offerCycle(t, uint16(i), off(last))
			}
		}
	}
	for rest := partners; rest != 0; rest &= rest - 1 {
		partner, _ := origin.First(rest)
		s.closers.Drop(partner.Home())
	}
}

// offerCycle offers the cycle that runs to entry end and returns through last.
func (s *chainSearch) offerCycle(t *trace, end uint16, last node) {
	r := newRank(s.cycleCost, int(t.entries[end].depth)+1, s.kind, s.nextTurn())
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
		f := finding{rank: r, form: formCycle, pass: s.number, start: t.entries[0].node, path: s.keepPath(t, end)}
		h := t.entries[end].node.candidate().Home()
		s.extend(&f.path, last, s.pos.Around(h)&h.Rivals)
		s.extend(&f.path, f.start, s.partners(last.candidate()))
		f.struck = span{int32(start), int32(len(s.victims))}
		s.keep(f)
	}
}

// strikeAround adds to the victims each candidate outside a cycle's cells that
// sees its digit both on and off in the cycle.
func (s *chainSearch) strikeAround(t *trace, end uint16, last node) {
	var seen [2][9]logic.CellSet
	var cells logic.CellSet
	var digits logic.Mask
	note := func(n node) {
		cell, digit := n.candidate().Cell(), n.candidate().Digit()
		seen[n&1][digit] = seen[n&1][digit].Or(logic.Peers(cell))
		cells.Add(cell)
		digits |= 1 << digit
	}
	note(last)
	note(t.entries[0].node)
	for i := end; i != 0; i = t.entries[i].from {
		note(t.entries[i].node)
	}
	start := len(s.victims)
	for digit := range digits.All() {
		for cell := range seen[0][digit].And(seen[1][digit]).And(s.cellsFor[digit]).AndNot(cells).All() {
			s.victims = append(s.victims, logic.At(cell, digit))
		}
	}
	slices.Sort(s.victims[start:])
}

// keepPath adds to the paths the one that leads to entry end.
func (c *Search) keepPath(t *trace, end uint16) span {
	start, length := len(c.paths), int(t.entries[end].depth)
	c.paths = slices.Grow(c.paths, length)[:start+length]
	for i := length - 1; i >= 0; i-- {
		e := t.entries[end]
		end, e.from = e.from, uint16(max(i-1, 0))
		c.paths[start+i] = e
	}
	return span{int32(start), int32(len(c.paths))}
}

// extend adds n to the path that was kept last. It follows from that path's end
// through the first of the given lanes that holds it.
func (c *Search) extend(path *span, n node, among logic.Lanes) {
	h := c.paths[path.end-1].node.candidate().Home()
	for ; among != 0; among &= among - 1 {
		if x, via := h.First(among); x == n.candidate() {
			c.paths = append(c.paths, entry{node: n, from: uint16(path.end - path.start - 1), via: via})
			path.end++
			return
		}
	}
}

// retrace returns the end of a cycle or a chain, in a trace that has nothing else.
func (c *Search) retrace(f *finding) branch {
	t := &c.scratch
	t.entries, t.indexed = append(t.entries[:0], c.paths[f.path.start:f.path.end]...), 0
	return branch{t, uint16(len(t.entries) - 1)}
}
