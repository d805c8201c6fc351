package chain

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// A hard puzzle is searched again and again, at one level after another, and most of its
// steps remove a single candidate. So most closed traces are still closed in the next search,
// and it is quicker to check that than to make them again. A closed trace holds all that
// follows from its assumption, whichever search made it, so it can serve as a rough one.

// A history is the candidates removed from one search to the next.
type history struct {
	pos     logic.Position // of the last search
	removed []logic.Candidate
	era     int // counts the times that the position has changed in any other way
}

// A moment is a point in the history. The zero moment is before any era.
type moment struct{ era, removed int }

func (h *history) now() moment { return moment{h.era, len(h.removed)} }

// note adds the change from the last position to p.
func (h *history) note(p *logic.Position) {
	for cell := range 81 {
		for digit := range (h.pos.Digits(cell) &^ p.Digits(cell)).All() {
			x := logic.At(cell, digit)
			h.pos.Remove(x)
			h.removed = append(h.removed, x)
		}
	}
	if h.pos != *p {
		h.pos, h.removed = *p, h.removed[:0]
		h.era++
	}
}

// carry reports whether a trace of an earlier search is closed in this one too, and if so
// makes it fit for use.
func (c *Search) carry(t *trace) bool {
	if !t.closed || t.checked.era != c.history.era || t.level < Plus && c.level >= Plus || c.clock.Tick(1) {
		return false
	}
	removed := c.history.removed[t.checked.removed:]
	if slices.ContainsFunc(removed, func(x logic.Candidate) bool { return c.leavesSingle(t, x) }) {
		return false
	}
	if len(removed) > 0 || c.level < t.level {
		t.guessed, t.outdated = 1, true // all but the assumption
	}
	if c.level < Plus {
		return true // but not checked: a later search may ask what the removals do for lemmas
	}
	var near slotSet
	for _, x := range removed {
		near.addAround(x)
		t.forget(off(x))
	}
	if c.offersLemma(t, &near) {
		return false
	}
	t.checked, t.level = c.history.now(), c.level
	return true
}

// leavesSingle reports whether, with x removed, t leaves one of its slots fewer than two members.
func (c *Search) leavesSingle(t *trace, x logic.Candidate) bool {
	if t.known.has(off(x)) {
		return false // t has already gone without it
	}
	for _, s := range &x.Home().Slots {
		left := 0
		for i := range c.pos.Marks[s].All() {
			if !t.known.has(off(s.Member(i))) {
				left++
			}
		}
		if left < 2 {
			return true
		}
	}
	return false
}

// offersLemma reports whether a lemma may hold at the end of t. It had no pattern when it
// was last checked, so a new one has a base among the slots that have changed since.
func (c *Search) offersLemma(t *trace, changed *slotSet) bool {
	s := &c.stall
	s.length = 0
	c.catchUp(t)
	s.listShrunk(changed)
	for i := range c.patterns {
		if s.locks = c.patterns[i].Locks(s.locks[:0], &s.work, &s.shrunk); len(s.locks) > 0 {
			return true
		}
	}
	if c.level == Plus {
		return false
	}
	s.listShrunk(&s.touched)
	inner := c.nested().useClosure()
	inner.narrow(c.closure, s)
	victims := inner.victims(Simple)
	if victims.empty() && c.level == Nested2 {
		victims = inner.victims(Multiple)
	}
	return !victims.empty()
}
