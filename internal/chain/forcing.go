package chain

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Nishio, multiple and dynamic chains. The first cell of this row is 1, 2 or 3.
// If it is 1 the second is 4, if it is 2 the third is 4, and if it is 3 the
// fourth is 4. Each way, x is not 4.
//
//	{1,2,3} {1,4} {2,4} | {3,4} x
//
// That is a cell step. A unit step goes through the places for a digit in a
// unit, a double step through one candidate on and off, and a contradiction
// refutes one assumption.

// kinds break ties between the forms of step.
var kinds = [...]int{formDouble: 1, formCell: 5, formUnit: 6, formContradiction: 7}

// A branch is an entry of a trace: the end of one chain of a step.
type branch struct {
	*trace
	end uint16
}

func (c *Search) searchForcing() {
	for cell := 0; cell < 81 && !c.clock.Stopped(); cell++ {
		digits := c.pos.Digits(cell)
		// Like Sudoku Explainer, this misses the unit steps of static chains
		// whose first place is in a cell with two candidates.
		if !digits.Several() || c.level == Multiple && digits.Len() == 2 {
			continue
		}
		for digit := range digits.All() {
			c.forceFrom(logic.At(cell, digit), digits.Len())
		}
		if c.level != Nishio {
			c.converge(finding{form: formCell, slot: logic.CellSlot(cell)})
		}
	}
}

// forceFrom tries the steps that are due at x, one of a cell's n candidates.
func (c *Search) forceFrom(x logic.Candidate, n int) {
	if c.rules.dynamic {
		c.refute(on(x))
	}
	// Without a partner or a lemma, nothing follows from x off.
	if c.rules.dynamic && (c.level >= Plus || c.partners(x) != 0) {
		c.refute(off(x))
		if c.level != Nishio && n > 2 {
			c.converge(finding{form: formDouble, start: on(x)})
		}
	}
	if c.level == Nishio {
		return
	}
	for _, s := range x.Home().Slots[1:] {
		if places := c.pos.Marks[s]; places.Several() && s.Member(places.First()) == x {
			c.converge(finding{form: formUnit, slot: s})
		}
	}
}

// follow returns what follows from an assumption, working it out only once.
func (c *Search) follow(start node) *trace {
	if at := c.traceOf[start]; at != 0 {
		return c.traces[at-1]
	}
	if c.used == len(c.traces) {
		c.traces = append(c.traces, &trace{entries: make([]entry, 0, 64)})
	}
	t := c.traces[c.used]
	c.used++
	c.traceOf[start] = uint16(c.used)
	limit := noLimit
	if c.level < Plus { // a lemma may come late and yet be shallow
		limit = c.reach(0, 0) - 1
	}
	c.propagate(t, start, &c.pos.Marks, limit)
	return t
}

// refute offers the contradiction that start leads to, if any.
func (c *Search) refute(start node) {
	switch t := c.follow(start); {
	case t.clash:
		ends := t.opposed()
		c.offer(&finding{form: formContradiction, start: start, result: start.opposite()}, ends[:], c.nextTurn())
	case c.level == Nishio: // nothing else looks at the trace, so the next can have its memory
		c.used, c.traceOf[start] = c.used-1, 0
	}
}

// opposed returns the two nodes of a contradiction, the one that is on first.
func (t *trace) opposed() [2]branch {
	last := uint16(len(t.entries) - 1)
	n := t.entries[last].node
	if n.isOn() {
		return [2]branch{{t, last}, {t, t.index[n.opposite()]}}
	}
	return [2]branch{{t, t.index[n.opposite()]}, {t, last}}
}

// cases appends a branch for each assumption of a double, cell or unit step.
func (c *Search) cases(list []branch, f *finding) []branch {
	if f.form == formDouble {
		return append(list, branch{trace: c.follow(f.start)}, branch{trace: c.follow(f.start.opposite())})
	}
	for i := range c.pos.Marks[f.slot].All() {
		list = append(list, branch{trace: c.follow(on(f.slot.Member(i)))})
	}
	return list
}

// converge offers each node that follows in every one of f's cases.
func (c *Search) converge(f finding) {
	cases := c.cases(c.ends[:0], &f)
	common := cases[0].known
	for _, b := range cases[1:] {
		for i := range common {
			common[i] &= b.known[i]
		}
	}
	turn := c.nextTurn()
	for n := range logic.OnesOf(common[:]) {
		f.result = node(n)
		for i := range cases {
			cases[i].end = cases[i].index[n]
		}
		order := turn + uint32(cases[0].end)
		if !f.result.isOn() {
			order += 1 << 11
		}
		c.offer(&f, cases, order)
	}
}

// offer keeps f if it is wanted, trying the cheap bounds on its complexity first.
func (c *Search) offer(f *finding, branches []branch, order uint32) {
	kind, toBeat := kinds[f.form], c.toBeat(f.result)
	complexity := 0
	for _, b := range branches {
		complexity += int(b.entries[b.end].depth)
	}
	for _, b := range branches {
		if newRank(0, complexity, kind, order) >= toBeat {
			return
		}
		complexity += c.size(b.trace, b.end) - int(b.entries[b.end].depth)
	}
	if c.level > Plus && newRank(0, complexity, kind, order) < toBeat {
		complexity += c.nestedComplexity(branches)
	}
	if f.rank = newRank(0, complexity, kind, order); f.rank < toBeat {
		c.keep(*f)
	}
}

// nestedComplexity adds up the inner steps that the branches use, each once.
func (c *Search) nestedComplexity(branches []branch) int {
	total := 0
	c.proofs = c.proofs[:0]
	for _, b := range branches {
		for _, i := range c.ancestry(b.trace, b.end) {
			if e := &b.entries[i]; e.via == byLemma {
				if l := &b.lemmas[e.from]; !slices.Contains(c.proofs, l.proof) {
					c.proofs = append(c.proofs, l.proof)
					total += l.step.rank.complexity()
				}
			}
		}
	}
	return total
}

// branches appends the ends of the chains that prove f.
func (c *Search) branches(list []branch, f *finding) []branch {
	switch f.form {
	case formCycle, formChain:
		return append(list, c.retrace(f))
	case formContradiction:
		if t := c.follow(f.start); t.clash {
			ends := t.opposed()
			return append(list, ends[:]...)
		}
		return list // the clock has stopped
	}
	list = c.cases(list, f)
	for i := range list {
		if list[i].known.has(f.result) {
			list[i].end = list[i].index[f.result]
		}
	}
	return list
}
