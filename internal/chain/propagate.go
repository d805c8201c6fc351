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

// rules say how to propagate.
type rules struct {
	fromOn, fromOff logic.Lanes // the slots that each rule looks at
	dynamic         bool        // candidates turned off leave their slots
	tolerant        bool        // go on past a contradiction
}

// setRules starts propagation afresh in c.pos. It will turn off only the candidates in open.
func (c *Search) setRules(r rules, open *logic.Marks) {
	c.rules = r
	c.implications.reset(open)
	if r.dynamic {
		c.full.count(&c.pos.Marks, r.fromOff&logic.CellLane != 0)
	}
}

const noLimit = 1 << 15

// propagate fills t with what follows from start. It may leave out nodes deeper than limit.
func (c *Search) propagate(t *trace, start node, limit int) {
	t.begin(start)
	if c.clock.Tick(1) {
		return
	}
	if start.isOn() {
		c.followOn(t, 0)
	}
	if c.rules.dynamic {
		c.propagateDynamic(t, limit)
	} else {
		c.propagateStatic(t, limit)
	}
}

// propagateStatic stops early once it has reached c.goal.
func (c *Search) propagateStatic(t *trace, limit int) {
	for next := 0; !t.clash && next < len(t.entries) && int(t.entries[next].depth) < limit; next++ {
		n, first := t.entries[next].node, len(t.entries)
		if n.isOn() {
			continue // followed as soon as it was found
		}
		for _, partner := range c.implied(n) {
			c.turnOn(t, next, partner)
		}
		if c.followFrom(t, first); t.known.has(c.goal) {
			return
		}
	}
}

// propagateDynamic ignores the slots of a candidate that is on, as they have nothing more to give.
func (c *Search) propagateDynamic(t *trace, limit int) {
	c.left, c.stall.length = c.full, 0
	if start := t.entries[0].node; start.isOn() {
		c.left.add(start.candidate(), ignored)
	}
	for next := 0; !t.clash; next++ {
		if next == len(t.entries) && !c.consult(t) || int(t.entries[next].depth) >= limit {
			return
		}
		// Only a node that is off leaves its slots. A product is quicker here than a branch.
		n, first := t.entries[next].node, len(t.entries)
		x := n.candidate()
		if c.left.add(x, (oneMember+tally(x))*(tally(n&1)-1)) >= 0 {
			continue
		}
		for _, s := range &x.Home().Slots {
			if partner, ok := c.left[s].last(); ok {
				c.turnOn(t, next, implication{on(partner), s})
				c.left.add(partner, ignored)
			}
		}
		c.followFrom(t, first)
	}
}

// turnOn records a node that entry i implies, if it is new.
func (c *Search) turnOn(t *trace, i int, partner implication) {
	if t.clash || t.known.has(partner.node) {
		return
	}
	e := entry{node: partner.node, from: uint16(i), via: partner.via, depth: t.entries[i].depth + 1}
	if !c.rules.tolerant && t.known.has(e.node.opposite()) {
		t.endWith(e)
	} else {
		t.record(e)
	}
}

// followFrom follows the entries from the first given, which are all on.
func (c *Search) followFrom(t *trace, first int) {
	for i, end := first, len(t.entries); i < end && !t.clash; i++ {
		c.followOn(t, i)
	}
}

// followOn turns off the rivals of entry i. Whether one is new cannot be predicted, so it
// writes an entry for each, and moves past it only if it is.
func (c *Search) followOn(t *trace, i int) {
	rivals, end := c.implied(t.entries[i].node), len(t.entries)
	entries := slices.Grow(t.entries, len(rivals))[:end+len(rivals)]
	e := entry{from: uint16(i), depth: entries[i].depth + 1}
	var clashing uint64
	if !c.rules.tolerant {
		clashing = 2 // the bit of a candidate on is next above its bit off
	}
	for _, rival := range rivals {
		e.node, e.via = rival.node, rival.via
		entries[end] = e
		word := &t.known[e.node>>6]
		state := *word >> (e.node & 63)
		if state&clashing != 0 {
			t.entries, t.clash = entries[:end+1], true
			return
		}
		*word |= 1 << (e.node & 63)
		end += int(^state & 1)
	}
	t.entries = entries[:end]
}
