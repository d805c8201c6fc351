package chain

import "github.com/sudoku/sudoku/internal/logic"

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
	Locks func(list []logic.Lock, p *logic.Position) []logic.Lock // appends those that remove something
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
	if c.level < Plus || c.clock.Check() {
		return false
	}
	s := stall{Search: c, trace: t, length: len(t.entries)}
	for _, e := range t.entries {
		if !e.node.isOn() {
			s.gone.Add(e.node.candidate())
		}
	}
	for i := range c.patterns {
		if s.useLocks(&c.patterns[i]); len(t.entries) > s.length {
			return true
		}
	}
	// All that follows from here on rests on an inner chain, the assumption and
	// what that chain turns off, and a step has another branch besides.
	if c.reach(0, 0) < shortestChain+3 {
		return false
	}
	for _, level := range c.level.nests() {
		if level == 0 {
			break
		}
		if s.useChains(level); len(t.entries) > s.length {
			return true
		}
	}
	return false
}

// A stall is a trace from which nothing more follows by the two rules.
type stall struct {
	*Search
	trace  *trace
	length int
	gone   logic.CandidateSet // what the trace has turned off
}

func (s *stall) useLocks(pattern *Pattern) {
	s.locks = pattern.Locks(s.locks[:0], &s.work)
	for _, l := range s.locks {
		s.use(&lemma{pattern: pattern, lock: l, premises: l.Premises()}, l.Victims(make([]logic.Candidate, 0, 16), &s.work))
	}
}

func (c *Search) nested() *Search {
	if c.inner == nil {
		c.inner = NewSearch(c.clock, c.patterns)
	}
	return c.inner
}

func (s *stall) useChains(level Level) {
	inner := s.nested()
	inner.search(&s.work, level, AnyCost, true)
	for i := 0; i < len(inner.found) && !s.clock.Stopped(); i++ {
		f := &inner.found[i]
		if victims := inner.victimsOf(make([]logic.Candidate, 0, 16), f); s.anyOpen(victims) {
			l := lemma{step: *f, level: level}
			inner.summarize(&l)
			s.use(&l, victims)
		}
	}
}

func (s *stall) anyOpen(list []logic.Candidate) bool {
	for _, c := range list {
		if s.open.Has(c) {
			return true
		}
	}
	return false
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
func (s *stall) use(l *lemma, victims []logic.Candidate) {
	t := s.trace
	for i := range l.premises {
		for bit := range logic.Ones(l.premises[i] & s.gone[i]) {
			t.parents = append(t.parents, t.index[off(logic.Candidate(i<<6|bit))])
		}
	}
	l.stall, l.parents.end = uint16(s.length), int32(len(t.parents))
	if len(t.lemmas) > 0 {
		l.parents.start = t.lemmas[len(t.lemmas)-1].parents.end
	}
	if l.parents.start == l.parents.end && s.level <= Nested4 {
		return
	}
	var depth uint16
	for _, p := range t.parents[l.parents.start:] {
		depth = max(depth, t.entries[p].depth)
	}
	for _, c := range victims {
		if s.open.Has(c) {
			t.record(entry{node: off(c), from: uint16(len(t.lemmas)), via: byLemma, depth: depth + 1})
			s.open.Drop(c.Home())
		}
	}
	t.lemmas = append(t.lemmas, *l)
}
