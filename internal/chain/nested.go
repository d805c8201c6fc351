package chain

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Dynamic (+) and nested chains. When nothing more follows from an assumption,
// these levels look for a step on the position as the assumption leaves it. Say that
// the assumption has turned off the 9 in this row:
//
//	{3,8} {3,8,9} {3,5}
//
// Then the first two cells are a naked pair, so the 3 of the third is off, and
// propagation goes on. Such an inner step is a lemma. The nested levels take
// whole chain steps as lemmas.

// A lemma is a step that holds once some nodes of a trace are off.
type lemma struct {
	pattern *Pattern   // a pattern and
	lock    logic.Lock // its lock, or
	level   Level      // an inner level and
	step    finding    // its step

	stall    uint16             // the number of entries when it was found
	premises logic.CandidateSet // those of them that are off then are its parents
	parents  span
	proof    uint64 // tells its chains from those of other lemmas; 0 for a pattern
}

// A Pattern is a technique without chains whose steps can be lemmas.
type Pattern struct {
	// Locks fills an empty list with those that remove something and have a base among the shrunk slots.
	Locks func(list []logic.Lock, p *logic.Position, shrunk *Shrunk) []logic.Lock
	Step  func(l logic.Lock, p *logic.Position) *logic.Step
}

// nests returns the inner levels of l, in the order tried; 0 stands for none.
func (l Level) nests() [2]Level {
	switch {
	case l == Nested1:
		return [2]Level{Simple}
	case l == Nested2:
		return [2]Level{Simple, Multiple}
	case l == Nested3:
		return [2]Level{Dynamic}
	case l == Nested4:
		return [2]Level{Dynamic, Nested1}
	case l == Nested4+1:
		return [2]Level{Dynamic, Nested3}
	case l > Nested4:
		return [2]Level{Dynamic, l - 1}
	}
	return [2]Level{}
}

// consult extends a trace that has stalled, by all the steps of the first kind
// that has any. It reports whether it did.
func (c *Search) consult(t *trace) bool {
	if c.level < Plus {
		t.closed = true
		return false
	}
	if c.clock.Check() {
		return false
	}
	c.catchUp(t)
	c.stall.listShrunk(&c.stall.touched)
	for i := range c.patterns {
		if c.useLocks(t, &c.patterns[i]) {
			return true
		}
	}
	if c.level == Plus {
		t.closed = true
		return false
	}
	if c.outOfReach(t) {
		return false
	}
	if c.closure != nil {
		c.nested().useClosure().narrow(c.closure, &c.stall)
	}
	for _, level := range c.level.nests() {
		if c.useChains(t, level) {
			return true
		}
	}
	t.closed = c.closes(t)
	return false
}

// useLocks uses all the locks of a pattern, and reports whether that turned anything off.
func (c *Search) useLocks(t *trace, pattern *Pattern) bool {
	s := &c.stall
	s.locks = pattern.Locks(s.locks[:0], &s.work, &s.shrunk)
	for _, l := range s.locks {
		c.use(t, &lemma{pattern: pattern, lock: l, premises: l.Premises()}, l.Victims(make([]logic.Candidate, 0, 16), &s.work))
	}
	return len(t.entries) > s.length
}

func (c *Search) nested() *Search {
	if c.inner == nil {
		c.inner = NewSearch(c.clock, c.patterns)
	}
	return c.inner
}

// useChains is useLocks for the steps of an inner level.
func (c *Search) useChains(t *trace, level Level) bool {
	s, inner := &c.stall, c.nested()
	switch {
	case level == 0:
		return false
	case c.closure == nil:
		inner.survey(&s.work, level)
	default:
		victims := inner.closure.victims(level)
		if victims.empty() {
			return false
		}
		if c.rough {
			c.guess(t, &victims)
			return true
		}
	}
	inner.search(&s.work, level, AnyCost, true)
	isNew := func(x logic.Candidate) bool { return !t.known.has(off(x)) }
	for i := 0; i < len(inner.found) && !c.clock.Stopped(); i++ {
		f := &inner.found[i]
		if victims := inner.victimsOf(make([]logic.Candidate, 0, 16), f); slices.ContainsFunc(victims, isNew) {
			l := lemma{step: *f, level: level}
			inner.summarize(&l)
			c.use(t, &l, victims)
		}
	}
	if len(t.entries) == s.length {
		return false
	}
	if c.level == Nested1 || c.level == Nested3 || level == Multiple { // no other inner level is left to try
		t.wave = span{int32(s.length), int32(len(t.entries))}
	}
	return true
}

// victimsOf appends what f removes as a lemma, where to turn a candidate on is
// to remove the others of its cell.
func (c *Search) victimsOf(list []logic.Candidate, f *finding) []logic.Candidate {
	x := f.result.candidate()
	switch {
	case f.form == formCycle:
		return append(list, c.victims[f.struck.start:f.struck.end]...)
	case !f.result.isOn():
		return append(list, x)
	}
	for digit := range (c.pos.Digits(x.Cell()) &^ (1 << x.Digit())).All() {
		list = append(list, logic.At(x.Cell(), digit))
	}
	return list
}

// summarize sets the premises and the proof of a lemma that c has found.
func (c *Search) summarize(l *lemma) {
	f := &l.step
	exhaust := func(s logic.Slot) {
		for _, x := range s.Members() {
			l.premises.Add(x)
		}
	}
	if f.form == formCell || f.form == formUnit {
		exhaust(f.slot)
	}
	for _, b := range c.branches(c.ends[:0], f) {
		for _, i := range c.ancestry(b.trace, b.end) {
			e := &b.entries[i]
			l.proof = hash(l.proof, e.node)
			if e.via == byLemma {
				l.premises.AddAll(&b.lemmas[e.from].premises)
			} else if e.via != byAssumption && (e.node.isOn() || f.form == formCycle) {
				exhaust(e.via) // Sudoku Explainer reads a cycle both ways, so all its links count
			}
		}
	}
}

// hash extends the hash of a list of nodes by one more.
func hash(h uint64, n node) uint64 {
	h = (h + uint64(n) + 1) * 0x9e37_79b9_7f4a_7c15
	return h ^ h>>29
}

// use turns off the victims of a lemma. Sudoku Explainer's levels pass over a
// lemma that owes nothing to the assumption.
func (c *Search) use(t *trace, l *lemma, victims []logic.Candidate) {
	s := &c.stall
	for i := range l.premises {
		for bit := range logic.Ones(l.premises[i] & s.gone[i]) {
			t.parents = append(t.parents, s.goneAt[i<<6|bit])
		}
	}
	l.stall, l.parents.end = uint16(s.length), int32(len(t.parents))
	if len(t.lemmas) > 0 {
		l.parents.start = t.lemmas[len(t.lemmas)-1].parents.end
	}
	if l.parents.start == l.parents.end && c.level <= Nested4 {
		t.passedOver = t.passedOver || l.pattern == nil
		return
	}
	var depth uint16
	for _, p := range t.parents[l.parents.start:] {
		depth = max(depth, t.entries[p].depth)
	}
	for _, x := range victims {
		if !t.known.has(off(x)) {
			t.record(entry{node: off(x), from: uint16(len(t.lemmas)), via: byLemma, depth: depth + 1})
		}
	}
	t.lemmas = append(t.lemmas, *l)
}
