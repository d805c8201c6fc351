package chain

import (
	"iter"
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

// searchForcing tries the contradictions from candidates on first, as they give most of the
// steps, and so bounds for the rest. A step's rank holds its turn in Sudoku Explainer's order.
func (c *Search) searchForcing() {
	if c.rules.dynamic {
		for x := range c.starts() {
			c.refute(on(x), turnAt(x, turnRefuteOn))
		}
	}
	for x := range c.starts() {
		c.forceFrom(x)
	}
}

// starts yields the candidates that steps are sought from, until the clock stops.
func (c *Search) starts() iter.Seq[logic.Candidate] {
	return func(yield func(logic.Candidate) bool) {
		for cell := range 81 {
			digits := c.pos.Digits(cell)
			// Like Sudoku Explainer, this misses the unit steps of static chains
			// whose first place is in a cell with two candidates.
			if !digits.Several() || c.level == Multiple && digits.Len() == 2 {
				continue
			}
			for ; digits != 0; digits &= digits - 1 {
				if c.clock.Stopped() || !yield(logic.At(cell, digits.First())) {
					return
				}
			}
		}
	}
}

// The searches from one candidate, in Sudoku Explainer's order.
const (
	turnRefuteOn = iota
	turnRefuteOff
	turnDouble
	turnUnits
	turnCell = turnUnits + 3
)

// turnAt returns the order of one of the searches from x. Those of its steps add a
// number below 1<<12 to it.
func turnAt(x logic.Candidate, search int) uint32 { return (uint32(x)<<3 | uint32(search)) << 12 }

// forceFrom tries the other steps that are due at x.
func (c *Search) forceFrom(x logic.Candidate) {
	digits := c.pos.Digits(x.Cell())
	if c.rules.dynamic && !c.idle(x) {
		c.refute(off(x), turnAt(x, turnRefuteOff))
		if c.level != Nishio && digits.Len() > 2 {
			c.converge(finding{form: formDouble, start: on(x)}, turnAt(x, turnDouble))
		}
	}
	if c.level == Nishio {
		return
	}
	for i, s := range x.Home().Slots[1:] {
		if places := c.pos.Marks[s]; places.Several() && s.Member(places.First()) == x {
			c.converge(finding{form: formUnit, slot: s}, turnAt(x, turnUnits+i))
		}
	}
	if digits>>x.Digit() == 1 { // the last of its cell
		c.converge(finding{form: formCell, slot: logic.CellSlot(x.Cell())}, turnAt(x, turnCell))
	}
}

// follow returns what follows from an assumption, working it out only once. The trace
// may be rough, unless it ends in a contradiction.
func (c *Search) follow(start node) *trace {
	if t := c.followed(start); t != nil {
		return t
	}
	t := c.traces[start]
	if t == nil {
		t = &trace{entries: make([]entry, 0, 64)}
		c.traces[start] = t
	}
	if t.search = c.searches; !c.carries || !start.isOn() || !c.carry(t) {
		c.remake(t, start)
	}
	return t
}

// remake fills t afresh, for follow.
func (c *Search) remake(t *trace, start node) {
	limit := noLimit
	if c.level < Plus { // a lemma may come late and yet be shallow
		limit = c.reach(0, 0) - 1
	}
	t.level, t.checked = c.level, moment{}
	if c.carries {
		t.checked = c.history.now()
	}
	c.rough = c.closure != nil
	if c.propagate(t, start, limit); t.clash {
		c.refine(t)
	}
}

// followed returns the trace of an assumption, or nil if there is none yet.
func (c *Search) followed(start node) *trace {
	if t := c.traces[start]; t != nil && t.search == c.searches {
		return t
	}
	return nil
}

// refute offers the contradiction that start leads to, if any.
func (c *Search) refute(start node, turn uint32) {
	t := &c.scratch
	if c.level == Nishio { // no other step looks at the trace
		c.remake(t, start)
	} else {
		t = c.follow(start)
	}
	if t.clash {
		ends := t.opposed()
		c.offer(&finding{form: formContradiction, start: start, result: start.opposite()}, ends[:], turn)
	}
}

// opposed returns the two nodes of a contradiction, the one that is on first.
func (t *trace) opposed() [2]branch {
	last := uint16(len(t.entries) - 1)
	n := t.entries[last].node
	if n.isOn() {
		return [2]branch{{t, last}, {t, t.entryOf(n.opposite())}}
	}
	return [2]branch{{t, t.entryOf(n.opposite())}, {t, last}}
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

// shared lists the nodes that two or more cases all know. The list is valid until the next call.
func (c *Search) shared(cases []branch) []node {
	c.nodes = c.nodes[:0]
	first, second, last := &cases[0].known, &cases[1].known, &cases[len(cases)-1].known
	for i := range first {
		word := first[i] & second[i] & last[i]
		if word == 0 {
			continue
		}
		for _, b := range cases[2:] {
			word &= b.known[i]
		}
		for bit := range logic.Ones(word) {
			c.nodes = append(c.nodes, node(i<<6|bit))
		}
	}
	return c.nodes
}

// converge offers each node that follows in every one of f's cases.
func (c *Search) converge(f finding, turn uint32) {
	if c.level == Multiple && !c.closure.mayConverge(f.slot) {
		return
	}
	cases := c.cases(c.ends[:0], &f)
	nodes := c.conclusions(cases)
	if c.clock.Tick(len(nodes)) {
		return
	}
	for _, n := range nodes {
		f.result = n
		for i := range cases {
			cases[i].end = cases[i].entryOf(n)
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
	if slices.Contains(c.conclusions(list), f.result) { // else the clock has stopped
		for i := range list {
			list[i].end = list[i].entryOf(f.result)
		}
	}
	return list
}
