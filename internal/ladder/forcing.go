package ladder

import "slices"

// Nishio, multiple and dynamic chains. The first cell of this row is 1, 2 or 3.
// If it is 1 the second is 4, if it is 2 the third is 4, and if it is 3 the
// fourth is 4. Each way, x is not 4.
//
//	{1,2,3} {1,4} {2,4} | {3,4} x
//
// That is a cell step. A unit step goes through the places for a digit in a
// house, a double step through one candidate on and off, and a contradiction
// refutes one assumption. Pattern holds the candidates assumed, and Houses the
// house of a unit step.

// kinds break ties between the forms of step.
var kinds = [...]int{formDouble: 1, formCell: 5, formUnit: 6, formContradiction: 7}

// A branch is an entry of a trace: the end of one chain of a step.
type branch struct {
	*trace
	end uint16
}

func (c *chainer) searchForcing() {
	for cell := 0; cell < 81 && !c.clock.stopped; cell++ {
		digits := c.board.digits(cell)
		// Like Sudoku Explainer, this misses the unit steps of static chains
		// whose first place is in a cell with two candidates.
		if !digits.several() || c.rung == MultipleChains && digits.len() == 2 {
			continue
		}
		for digit := range digits.all() {
			c.forceFrom(At(cell, digit), digits.len())
		}
		if c.rung != Nishio {
			c.converge(finding{form: formCell, slot: cellSlot(cell)})
		}
	}
}

// forceFrom tries the steps that are due at x, one of a cell's n candidates.
func (c *chainer) forceFrom(x Candidate, n int) {
	if c.rules.dynamic {
		c.refute(on(x))
	}
	// Without a partner or a lemma, nothing follows from x off.
	if c.rules.dynamic && (c.rung >= DynamicPlus || c.partners(x) != 0) {
		c.refute(off(x))
		if c.rung != Nishio && n > 2 {
			c.converge(finding{form: formDouble, start: on(x)})
		}
	}
	if c.rung == Nishio {
		return
	}
	for _, s := range homes[x].slots[1:] {
		if places := c.board.marks[s]; places.several() && members[s][places.first()] == x {
			c.converge(finding{form: formUnit, slot: s})
		}
	}
}

// follow returns what follows from an assumption, working it out only once.
func (c *chainer) follow(start node) *trace {
	if at := c.traceOf[start]; at != 0 {
		return c.traces[at-1]
	}
	if c.used == len(c.traces) {
		c.traces = append(c.traces, new(trace))
	}
	t := c.traces[c.used]
	c.used++
	c.traceOf[start] = uint16(c.used)
	limit := noLimit
	if c.rung < DynamicPlus { // a lemma may come late and yet be shallow
		limit = c.reach(c.rung.floor(), 0) - 1
	}
	c.propagate(t, start, &c.board.marks, limit)
	return t
}

// refute offers the contradiction that start leads to, if any.
func (c *chainer) refute(start node) {
	if t := c.follow(start); t.clash {
		ends := t.opposed()
		c.offer(&finding{form: formContradiction, start: start, result: start.opposite()}, ends[:], c.nextTurn())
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
func (c *chainer) cases(list []branch, f *finding) []branch {
	if f.form == formDouble {
		return append(list, branch{trace: c.follow(f.start)}, branch{trace: c.follow(f.start.opposite())})
	}
	for i := range c.board.marks[f.slot].all() {
		list = append(list, branch{trace: c.follow(on(members[f.slot][i]))})
	}
	return list
}

// converge offers each node that follows in every one of f's cases.
func (c *chainer) converge(f finding) {
	cases := c.cases(c.ends[:0], &f)
	common := cases[0].known
	for _, b := range cases[1:] {
		for i := range common {
			common[i] &= b.known[i]
		}
	}
	turn := c.nextTurn()
	for n := range onesOf(common[:]) {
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
func (c *chainer) offer(f *finding, branches []branch, order uint32) {
	base, kind, toBeat := c.rung.floor(), kinds[f.form], c.toBeat(f.result)
	complexity := 0
	for _, b := range branches {
		complexity += int(b.entries[b.end].depth)
	}
	for _, b := range branches {
		if newRank(base, complexity, kind, order) >= toBeat {
			return
		}
		complexity += c.size(b.trace, b.end) - int(b.entries[b.end].depth)
	}
	if c.rung > DynamicPlus && newRank(base, complexity, kind, order) < toBeat {
		complexity += c.nestedComplexity(branches)
	}
	if f.rank = newRank(base, complexity, kind, order); f.rank < toBeat {
		c.keep(*f)
	}
}

// nestedComplexity adds up the inner steps that the branches use, each once.
func (c *chainer) nestedComplexity(branches []branch) int {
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
func (c *chainer) branches(list []branch, f *finding) []branch {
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
