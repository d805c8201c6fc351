package chain

import "github.com/sudoku/sudoku/internal/logic"

// Reasons not to follow an assumption, or to follow it no further.

// idle reports whether x off is sure to give neither a contradiction nor a double step.
//
// Each rival of x turns it off. So a rival's closed trace holds all that follows from x off,
// and shows that to be free of contradiction. A double step's conclusion is in all of those
// traces, and in that of x on.
func (c *Search) idle(x logic.Candidate) bool {
	if c.level < Plus && c.partners(x) == 0 {
		return true // without a partner or a lemma, nothing follows
	}
	if c.level == Nishio {
		return false // it keeps no traces
	}
	cases := append(make([]branch, 0, 32), branch{trace: c.follow(on(x))})
	for _, rival := range c.implied(on(x)) {
		if t := c.followed(rival.node.opposite()); t != nil && t.closed {
			cases = append(cases, branch{trace: t})
		}
	}
	return len(cases) > 1 && len(c.shared(cases)) == 0
}

// thorough reports whether the inner levels have been used for all that they can remove.
// They start no chain in a cell with one candidate, so a waiting single may hide a step.
func (c *Search) thorough(t *trace) bool { return !t.passedOver && !c.singles }

// closes reports whether a trace is closed if its inner levels find nothing. Multiple
// misses some of its steps, which a rough trace does not.
func (c *Search) closes(t *trace) bool { return c.rough || c.level == Nested3 && c.thorough(t) }

// outOfReach reports whether all that inner chains can still add to a stalled trace makes
// too complex a step to be wanted.
//
// The trace's latest wave is all that the inner levels could remove at the time. So each later
// lemma rests on an entry of the wave, or it would have been found along with them. A step
// that uses it takes in that entry's whole proof, the lemma's victim, and another branch.
func (c *Search) outOfReach(t *trace) bool {
	reach := c.reach(0, 0)
	if reach < shortestChain+3 { // an inner chain, the assumption, the victim and the other branch
		return true
	}
	if t.wave.end == 0 || !c.thorough(t) || reach >= noLimit {
		return false
	}
	for i := uint16(t.wave.start); i < uint16(t.wave.end); i++ {
		if c.size(t, i)+c.nestedComplexity([]branch{{t, i}})+2 <= reach {
			return false
		}
	}
	return true
}
