package ladder

// Dynamic (+) and nested chains. When nothing more follows from an assumption,
// these rungs look for a step on the board as the assumption leaves it. Say that
// the assumption has turned off the 9 in this row:
//
//	{3,8} {3,8,9} {3,5}
//
// Then the first two cells are a naked pair, so the 3 of the third is off, and
// propagation goes on. Such an inner step is a lemma. The nested rungs take
// whole chain steps as lemmas.

// A lemma is a step that holds once some nodes of a trace are off.
type lemma struct {
	lock lock    // a pattern, or
	step finding // a step of
	rung Rung    // an inner chain rung

	stall    uint16       // the number of entries when it was found
	premises candidateSet // those of them that are off then are its parents
	parents  span
	proof    uint64 // tells its chains from those of other lemmas; 0 for a pattern
}

var lemmaLocks = [...]Rung{LockedCandidates, HiddenPair, NakedTwins, XWing}

// nests returns the inner rungs of r, in the order tried; 0 stands for none.
func (r Rung) nests() [2]Rung {
	switch {
	case r == Nested1:
		return [2]Rung{Chain}
	case r == Nested2:
		return [2]Rung{Chain, MultipleChains}
	case r == Nested3:
		return [2]Rung{DynamicChains}
	case r == Nested4:
		return [2]Rung{DynamicChains, Nested1}
	case r == Nested4+1:
		return [2]Rung{DynamicChains, Nested3}
	case r > Nested4:
		return [2]Rung{DynamicChains, r - 1}
	}
	return [2]Rung{}
}

// lastResort is the last rung. Where Sudoku Explainer would give up, it nests
// dynamic chains ever deeper. Each level settles one more cell by trial, so it
// refutes any false candidate in the end, provided that no single is waiting:
// propagation does not see those.
func (s *solver) lastResort() bool {
	if s.chainStep(Nested4, noCeiling) {
		return true
	}
	if s.hiddenSingle() || s.nakedSingle() {
		return false
	}
	for deeper := 1; deeper <= s.board.empty && !s.clock.stopped; deeper++ {
		if s.chainStep(Nested4+Rung(deeper), noCeiling) {
			return true
		}
	}
	return false
}

// consult extends a trace that has stalled, by all the steps of the first kind
// that has any. It reports whether it did.
func (c *chainer) consult(t *trace) bool {
	if c.rung < DynamicPlus || c.clock.check() {
		return false
	}
	s := stall{chainer: c, trace: t, length: len(t.entries)}
	for _, e := range t.entries {
		if !e.node.isOn() {
			s.gone.add(e.node.candidate())
		}
	}
	for _, rung := range lemmaLocks {
		if s.useLocks(rung); len(t.entries) > s.length {
			return true
		}
	}
	// All that follows from here on rests on an inner chain, the assumption and
	// what that chain turns off, and a step has another branch besides.
	if c.reach(c.rung.floor(), 0) < shortestChain+3 {
		return false
	}
	for _, rung := range c.rung.nests() {
		if rung == 0 {
			break
		}
		if s.useChains(rung); len(t.entries) > s.length {
			return true
		}
	}
	return false
}

// A stall is a trace from which nothing more follows by the two rules.
type stall struct {
	*chainer
	trace  *trace
	length int
	gone   candidateSet // what the trace has turned off
}

func (s *stall) useLocks(rung Rung) {
	s.work.locks(rung, func(l lock) bool {
		if l.bites(&s.work) {
			s.use(&lemma{lock: l, premises: l.premises()}, l.victims(make([]Candidate, 0, 16), &s.work))
		}
		return true
	})
}

func (c *chainer) nested() *chainer {
	if c.inner == nil {
		c.inner = new(chainer)
	}
	c.inner.clock = c.clock
	return c.inner
}

func (s *stall) useChains(rung Rung) {
	inner := s.nested()
	inner.search(&s.work, rung, noCeiling, true)
	for i := 0; i < len(inner.found) && !s.clock.stopped; i++ {
		f := &inner.found[i]
		if victims := inner.victimsOf(make([]Candidate, 0, 16), f); s.anyOpen(victims) {
			l := lemma{step: *f, rung: rung}
			inner.summarize(&l)
			s.use(&l, victims)
		}
	}
}

func (s *stall) anyOpen(list []Candidate) bool {
	for _, c := range list {
		if s.open.has(c) {
			return true
		}
	}
	return false
}

// victimsOf appends what f removes as a lemma, where to turn a candidate on is
// to remove the others of its cell.
func (c *chainer) victimsOf(list []Candidate, f *finding) []Candidate {
	x := f.result.candidate()
	switch {
	case f.form == formCycle:
		return append(list, c.victims[f.struck.start:f.struck.end]...)
	case !f.result.isOn():
		return append(list, x)
	}
	for digit := range (c.board.digits(x.Cell()) &^ (1 << x.Digit())).all() {
		list = append(list, At(x.Cell(), digit))
	}
	return list
}

// summarize sets the premises and the proof of a lemma that c has found.
func (c *chainer) summarize(l *lemma) {
	f := &l.step
	exhaust := func(s slot) {
		for _, x := range members[s][:9] {
			l.premises.add(x)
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
				l.premises.addAll(&b.lemmas[e.from].premises)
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

// use turns off the victims of a lemma. Sudoku Explainer's rungs pass over a
// lemma that owes nothing to the assumption.
func (s *stall) use(l *lemma, victims []Candidate) {
	t := s.trace
	for i := range l.premises {
		for bit := range ones(l.premises[i] & s.gone[i]) {
			t.parents = append(t.parents, t.index[off(Candidate(i<<6|bit))])
		}
	}
	l.stall, l.parents.end = uint16(s.length), int32(len(t.parents))
	if len(t.lemmas) > 0 {
		l.parents.start = t.lemmas[len(t.lemmas)-1].parents.end
	}
	if l.parents.start == l.parents.end && s.rung <= Nested4 {
		return
	}
	var depth uint16
	for _, p := range t.parents[l.parents.start:] {
		depth = max(depth, t.entries[p].depth)
	}
	for _, c := range victims {
		if s.open.has(c) {
			t.record(entry{node: off(c), from: uint16(len(t.lemmas)), via: byLemma, depth: depth + 1})
			s.open.drop(&homes[c])
		}
	}
	t.lemmas = append(t.lemmas, *l)
}
