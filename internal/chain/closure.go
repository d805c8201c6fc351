package chain

import (
	"math/bits"

	"github.com/sudoku/sudoku/internal/logic"
)

// A closure says which candidates each candidate turns off by static chains, of any
// length. It keeps no record of how, so it is quick to make, and tells a search where
// to look. It is symmetric, as a chain can be read from either end.
//
// A lemma's position differs from the outer one by a few candidates. So its closure
// is the outer one, with a link for each slot that is newly down to two.
type closure struct {
	*roster
	live    rosterSet // the candidates of the position
	refuted rosterSet // those that turn themselves off
	offs    [rosterSize]rosterSet
}

// reset makes the closure that of the position which r lists.
func (c *closure) reset(r *roster) {
	c.roster, c.live, c.refuted = r, r.all, rosterSet{}
	copy(c.offs[:], r.rivals[:len(r.candidates)])
	for _, s := range r.slots {
		if members := r.membersOf(s); len(members) == 2 {
			c.link(members[0], members[1])
		}
	}
}

// narrow makes the closure that of a stall in outer's position.
//
// Outer's chains through the candidates that are gone stay in, and do no harm: all that
// such a chain leads to is gone too.
func (c *closure) narrow(outer *closure, s *stall) {
	c.roster, c.live, c.refuted = outer.roster, outer.live, outer.refuted
	copy(c.offs[:], outer.offs[:len(c.candidates)])
	for x := range logic.OnesOf(s.gone[:]) {
		c.live.drop(c.number[x])
		c.offs[c.number[x]] = c.all // so that it takes nothing from what its slots have in common
	}
	for _, pair := range s.shrunk.Pairs {
		places := s.work.Marks[pair]
		c.link(c.number[pair.Member(places.First())], c.number[pair.Member((places&(places-1)).First())])
	}
	c.refuted.and(&c.live)
}

// link notes that a or b is true: what turns off the one, turns off all that the other does.
func (c *closure) link(a, b uint16) {
	byA, byB := c.offs[a], c.offs[b]
	byA.and(&c.live)
	byB.and(&c.live)
	// If one of them turns itself off, a chain can come back through the link.
	if c.refuted.has(a) {
		byA.or(&byB)
	}
	if c.refuted.has(b) {
		byB.or(&byA)
	}
	for i := range byA {
		c.refuted[i] |= byA[i] & byB[i]
		for rest := byA[i]; rest != 0; rest &= rest - 1 {
			c.offs[i<<6|bits.TrailingZeros64(rest)].or(&byB)
		}
		for rest := byB[i]; rest != 0; rest &= rest - 1 {
			c.offs[i<<6|bits.TrailingZeros64(rest)].or(&byA)
		}
	}
}

// common returns the candidates that every member of a slot turns off.
func (c *closure) common(s logic.Slot) rosterSet {
	set := c.live
	for _, x := range c.membersOf(s) {
		set.and(&c.offs[x])
	}
	return set
}

// mayRefute reports whether a step of Simple may remove x. With a nil closure any may.
func (c *closure) mayRefute(x logic.Candidate) bool { return c == nil || c.refuted.has(c.number[x]) }

// mayConverge is mayRefute for the steps of Multiple that go through a slot.
func (c *closure) mayConverge(s logic.Slot) bool {
	if c == nil {
		return true
	}
	common := c.common(s)
	return !common.empty()
}

// victims returns all that the steps of Simple or Multiple can remove as lemmas, and perhaps more.
func (c *closure) victims(level Level) (set rosterSet) {
	if level == Simple {
		return c.refuted
	}
	for _, s := range c.slots {
		common := c.common(s)
		set.or(&common)
	}
	return set
}
