package chain

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// A node is a candidate that is on or off.
type node uint16

const numNodes = 2 * logic.NumCandidates

func off(c logic.Candidate) node          { return node(c) << 1 }
func on(c logic.Candidate) node           { return node(c)<<1 | 1 }
func (n node) isOn() bool                 { return n&1 != 0 }
func (n node) opposite() node             { return n ^ 1 }
func (n node) candidate() logic.Candidate { return logic.Candidate(n >> 1) }

// noNode is in no trace.
const noNode node = numNodes

type nodeSet [noNode/64 + 1]uint64

func (s *nodeSet) has(n node) bool { return s[n>>6]>>(n&63)&1 != 0 }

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

	// clash means that the last entry contradicts a known node. It is not known itself.
	clash bool
	// closed means that all that follows from any of the known nodes is known too.
	closed bool
	// guessed is the first entry that may not be in the exact trace, or 0. See rough.go.
	guessed uint16
	// outdated means that it was carried over, so the exact trace may be much shorter.
	outdated bool

	search  int    // the number of the last search to use it
	checked moment // when it was made, or last found to offer no lemma
	level   Level  // of the search that did so

	lemmas     []lemma
	parents    []uint16 // of the lemmas
	wave       span     // the entries that the last of the inner levels gave most recently
	passedOver bool     // an inner step was left unused for want of parents

	// Few traces are ever asked for these, so they are filled on demand.
	sizes   []uint16          // by entry; 0 until needed
	index   *[numNodes]uint16 // the entry of each known node
	indexed int               // how many entries it covers
}

// begin empties the trace but for its assumption, and keeps its memory.
func (t *trace) begin(start node) {
	t.entries, t.lemmas, t.parents, t.sizes = t.entries[:0], t.lemmas[:0], t.parents[:0], t.sizes[:0]
	t.known, t.clash, t.closed, t.guessed = nodeSet{}, false, false, 0
	t.wave, t.passedOver, t.indexed, t.outdated = span{}, false, 0, false
	t.record(entry{node: start, via: byAssumption, depth: 1})
}

func (t *trace) record(e entry) {
	t.known[e.node>>6] |= 1 << (e.node & 63)
	t.entries = append(t.entries, e)
}

// forget takes a node, if it is known, out of a trace that is all guessed.
func (t *trace) forget(n node) {
	if !t.known.has(n) {
		return
	}
	t.known[n>>6] &^= 1 << (n & 63)
	t.entries, t.indexed = slices.DeleteFunc(t.entries, func(e entry) bool { return e.node == n }), 0
}

// entryOf returns the entry of a known node.
func (t *trace) entryOf(n node) uint16 {
	if t.indexed < len(t.entries) {
		t.fillIndex()
	}
	return t.index[n]
}

func (t *trace) fillIndex() {
	if t.index == nil {
		t.index = new([numNodes]uint16)
	}
	for i := t.indexed; i < len(t.entries); i++ {
		t.index[t.entries[i].node] = uint16(i)
	}
	t.indexed = len(t.entries)
}

func (t *trace) endWith(e entry) {
	t.entries = append(t.entries, e)
	t.clash = true
}

// A lineage is a list of entries of one trace, each once.
type lineage struct {
	entries [numNodes + 2]uint16
	length  int
	seen    [(numNodes + 2 + 63) / 64]uint64
}

func (l *lineage) reset() { l.length, l.seen = 0, [len(l.seen)]uint64{} }

func (l *lineage) add(i uint16) {
	word := l.seen[i>>6]
	l.entries[l.length], l.seen[i>>6] = i, word|1<<(i&63)
	l.length += int(^word >> (i & 63) & 1)
}

// addParents adds to the lineage the entries that entry i follows from.
func (c *Search) addParents(t *trace, i uint16) {
	switch e := &t.entries[i]; e.via {
	case byAssumption:
	case byLemma:
		at := t.lemmas[e.from].parents
		for _, p := range t.parents[at.start:at.end] {
			c.lineage.add(p)
		}
	default:
		if c.lineage.add(e.from); c.hasOneParent(e) {
			return
		}
		for places := c.pos.Marks[e.via]; places != 0; places &= places - 1 {
			if other := e.via.Member(places.First()); other != e.node.candidate() {
				c.lineage.add(t.entryOf(off(other)))
			}
		}
	}
}

// hasOneParent reports whether an entry that follows within a slot needs no other
// member of it to be off.
func (c *Search) hasOneParent(e *entry) bool {
	places := c.pos.Marks[e.via]
	return !e.node.isOn() || !(places & (places - 1)).Several()
}

// parentsOf returns the entries that entry i follows from, in ascending order.
func (c *Search) parentsOf(t *trace, i uint16) []uint16 {
	c.lineage.reset()
	c.addParents(t, i)
	return slices.Sorted(slices.Values(c.lineage.entries[:c.lineage.length]))
}

// ancestry lists entry end and all that it rests on, each once. The list is
// valid until the lineage is next used.
func (c *Search) ancestry(t *trace, end uint16) []uint16 {
	l := &c.lineage
	l.reset()
	l.add(end)
	for next := 0; next != l.length; next++ { // it grows on the way
		c.addParents(t, l.entries[next])
	}
	return l.entries[:l.length]
}

// size returns the number of nodes that it takes to derive entry i.
func (c *Search) size(t *trace, i uint16) int {
	if !c.rules.dynamic {
		return int(t.entries[i].depth)
	}
	if more := len(t.entries) - len(t.sizes); more > 0 {
		t.sizes = append(t.sizes, make([]uint16, more)...)
	}
	if t.sizes[i] == 0 {
		if e := &t.entries[i]; e.via < byAssumption && c.hasOneParent(e) {
			t.sizes[i] = uint16(c.size(t, e.from) + 1)
		} else {
			t.sizes[i] = uint16(len(c.ancestry(t, i)))
		}
	}
	return int(t.sizes[i])
}
