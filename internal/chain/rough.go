package chain

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Of the hundreds of assumptions that a nested level follows, a handful take part in a
// step. Finding, ranking and proving the inner chains of the others would be wasted.
//
// So Nested1 and Nested2 first make a rough trace. Where it needs inner chains, it turns
// off all that the closure says they might remove. Until then it is exact. And it ends
// with every node that the exact trace has, or else in a contradiction, since what a chain
// or a pattern removes from a position, it or a single removes from any narrower one.
// The exact trace is needed only if the rough one has a contradiction or a conclusion.

// guess turns off the candidates of a set, for no stated reason.
func (c *Search) guess(t *trace, victims *rosterSet) {
	if t.guessed == 0 {
		t.guessed = uint16(len(t.entries))
	}
	for i := range logic.OnesOf(victims[:]) {
		t.record(entry{node: off(c.closure.candidates[i]), via: byLemma})
	}
}

// refine takes a rough trace a stage nearer to the exact one.
func (c *Search) refine(t *trace) {
	switch start := t.entries[0].node; {
	case t.outdated:
		c.remake(t, start)
	case t.guessed != 0:
		c.rough = false
		c.propagate(t, start, noLimit)
	}
}

// conclusions is shared, once each case that has only guessed one of the nodes is refined.
func (c *Search) conclusions(cases []branch) []node {
	nodes := c.shared(cases)
	for _, b := range cases {
		if b.guessed != 0 && slices.ContainsFunc(nodes, func(n node) bool { return b.entryOf(n) >= b.guessed }) {
			c.refine(b.trace)
			return c.conclusions(cases)
		}
	}
	return nodes
}
