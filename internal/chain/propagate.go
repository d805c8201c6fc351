package chain

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Every chain level rests on one mechanism: assume that a candidate is on (true)
// or off, and note what follows, breadth first, by two rules.
//
//	A candidate that is on turns off the others in its four slots.
//	A candidate that is off turns on the other one in a slot that has two.
//
// The levels differ in which slots count, in whether candidates turned off leave
// their slots, and in what they try when nothing more follows.

// A node is a candidate that is on or off.
type node uint16

const numNodes = 2 * logic.NumCandidates

func off(c logic.Candidate) node          { return node(c) << 1 }
func on(c logic.Candidate) node           { return node(c)<<1 | 1 }
func (n node) isOn() bool                 { return n&1 != 0 }
func (n node) opposite() node             { return n ^ 1 }
func (n node) candidate() logic.Candidate { return logic.Candidate(n >> 1) }

type nodeSet [(numNodes + 63) / 64]uint64

func (s *nodeSet) has(n node) bool { return s[n>>6]>>(n&63)&1 != 0 }

// rules say how to propagate.
type rules struct {
	fromOn, fromOff logic.Lanes // the slots that each rule looks at
	dynamic         bool        // candidates turned off leave their slots
	tolerant        bool        // go on past a contradiction
}

// An entry is a node and how it first came about. With a fifth field the compiler
// would no longer keep one in registers.
type entry struct {
	node  node
	from  uint16     // the entry that gave it or, by lemma, the lemma
	via   logic.Slot // the slot in which it follows, or one of the two below
	depth uint16     // the length of one path to it, so at most its size
}

const (
	byAssumption = logic.NumSlots + iota
	byLemma
)

// A trace is all that follows from one assumption.
type trace struct {
	entries []entry // in order of discovery
	known   nodeSet
	index   [numNodes]uint16 // the entry of each known node

	// clash means that the last entry contradicts a known node. It is not known itself.
	clash bool

	sizes   []uint16 // by entry; 0 until needed
	lemmas  []lemma
	parents []uint16 // of the lemmas
}

func (t *trace) record(e entry) {
	t.known[e.node>>6] |= 1 << (e.node & 63)
	t.index[e.node] = uint16(len(t.entries))
	t.entries = append(t.entries, e)
}

func (t *trace) endWith(e entry) {
	t.entries = append(t.entries, e)
	t.clash = true
}

const noLimit = 1 << 15

// propagate fills t with what follows from start. It may leave out nodes deeper
// than limit, and turns off only the candidates in open, and start's own.
func (c *Search) propagate(t *trace, start node, open *logic.Marks, limit int) {
	t.entries, t.sizes, t.lemmas, t.parents = t.entries[:0], t.sizes[:0], t.lemmas[:0], t.parents[:0]
	t.known, t.clash = nodeSet{}, false
	t.record(entry{node: start, via: byAssumption, depth: 1})
	if c.clock.Tick(1) {
		return
	}
	c.open = *open
	work := &c.pos.Marks
	if c.rules.dynamic {
		c.work.Marks = c.pos.Marks
		work = &c.work.Marks
	}
	if h := start.candidate().Home(); start.isOn() {
		c.open.Add(h)
		c.followOn(t, 0)
	} else {
		c.open.Drop(h)
	}
	for next := 0; !t.clash && (next < len(t.entries) || c.consult(t)); next++ {
		e := &t.entries[next]
		if e.node.isOn() {
			continue // followed as soon as it was found
		}
		if int(e.depth) >= limit {
			return
		}
		h := e.node.candidate().Home()
		partners := (work.Around(h) &^ h.Self & c.rules.fromOff).Lone()
		if c.rules.dynamic {
			work.Drop(h)
		}
		if partners != 0 {
			c.followOff(t, next, partners)
		}
	}
}

// followOff turns on the partners of entry i, and then follows each of them.
func (c *Search) followOff(t *trace, i int, partners logic.Lanes) {
	h, depth := t.entries[i].node.candidate().Home(), t.entries[i].depth+1
	first := len(t.entries)
	for ; partners != 0; partners &= partners - 1 {
		partner, via := h.First(partners)
		if t.known.has(on(partner)) {
			continue
		}
		e := entry{node: on(partner), from: uint16(i), via: via, depth: depth}
		if !c.rules.tolerant && t.known.has(off(partner)) {
			t.endWith(e)
			return
		}
		t.record(e)
	}
	for i, end := first, len(t.entries); i < end && !t.clash; i++ {
		c.followOn(t, i)
	}
}

// followOn turns off the rivals of entry i.
func (c *Search) followOn(t *trace, i int) {
	h, depth := t.entries[i].node.candidate().Home(), t.entries[i].depth+1
	for rivals := c.open.Around(h) & h.Rivals & c.rules.fromOn; rivals != 0; rivals &= rivals - 1 {
		rival, via := h.First(rivals)
		e := entry{node: off(rival), from: uint16(i), via: via, depth: depth}
		if !c.rules.tolerant && t.known.has(on(rival)) {
			t.endWith(e)
			return
		}
		t.record(e)
		c.open.Drop(rival.Home())
	}
}

// parentsOf appends the entries that entry i follows from.
func (c *Search) parentsOf(list []uint16, t *trace, i uint16) []uint16 {
	e := &t.entries[i]
	switch e.via {
	case byAssumption:
		return list
	case byLemma:
		l := &t.lemmas[e.from]
		return append(list, t.parents[l.parents.start:l.parents.end]...)
	}
	list = append(list, e.from)
	if places := c.pos.Marks[e.via]; e.node.isOn() && places.Len() > 2 {
		trigger := t.entries[e.from].node.candidate()
		for k := range places.All() {
			if other := e.via.Member(k); other != e.node.candidate() && other != trigger {
				list = append(list, t.index[off(other)])
			}
		}
	}
	return list
}

// ancestry lists entry end and all that it rests on, each once. The list is
// valid until the next call.
func (c *Search) ancestry(t *trace, end uint16) []uint16 {
	var seen [(numNodes + 2 + 63) / 64]uint64
	c.lineage = append(c.lineage[:0], end)
	list := c.lineage
	for next := 0; next < len(list); next++ {
		kept := len(list)
		list = c.parentsOf(list, t, list[next])
		for _, p := range list[kept:] {
			if seen[p>>6]>>(p&63)&1 == 0 {
				seen[p>>6] |= 1 << (p & 63)
				list[kept] = p
				kept++
			}
		}
		list = list[:kept]
	}
	c.lineage = list
	return list
}

// size returns the number of nodes that it takes to derive entry i.
func (c *Search) size(t *trace, i uint16) int {
	if !c.rules.dynamic {
		return int(t.entries[i].depth)
	}
	if len(t.sizes) == 0 {
		t.sizes = slices.Grow(t.sizes, len(t.entries))[:len(t.entries)]
		clear(t.sizes)
	}
	if t.sizes[i] == 0 {
		t.sizes[i] = uint16(len(c.ancestry(t, i)))
	}
	return int(t.sizes[i])
}
