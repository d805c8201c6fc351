package ladder

import "slices"

var formDetails = [...]string{
	formDouble: DoubleForcing, formCell: CellForcing, formUnit: UnitForcing, formContradiction: Contradiction,
}

// describe turns a finding into a step.
func (c *chainer) describe(d *draft, f *finding) {
	switch f.form {
	case formCycle:
		d.begin(f.rank.rating(), passes[f.pass].cycle)
	case formChain:
		d.begin(f.rank.rating(), passes[f.pass].chain)
	default:
		d.begin(f.rank.rating(), formDetails[f.form])
	}
	d.Complexity = f.rank.complexity()
	if f.form != formCycle && f.result.isOn() {
		d.Place = append(d.Place, f.result.candidate())
	} else {
		d.Remove = c.victimsOf(d.Remove, f)
	}
	if d.evidence {
		c.prove(d, f)
	}
}

// prove adds the evidence for f to its step.
func (c *chainer) prove(d *draft, f *finding) {
	if f.form == formCell || f.form == formUnit {
		d.cite(f.slot, c.board.marks[f.slot])
	} else {
		d.Pattern = append(d.Pattern, f.start.candidate())
	}
	if f.form == formUnit {
		d.citeHouse(f.slot.house())
	}
	branches := c.branches(nil, f)
	if f.form == formContradiction && len(branches) > 0 {
		d.Chains = [][]Link{c.links(branches...)}
		return
	}
	for _, b := range branches {
		d.Chains = append(d.Chains, c.links(b))
	}
}

// links lays out as one chain what the given entries of one trace rest on. It
// finishes each line of reasoning before it starts the next, and ends with the
// entry found last.
func (c *chainer) links(ends ...branch) []Link {
	t := ends[0].trace
	var links []Link
	placeOf := make([]int, len(t.entries)) // 1 + the place in links
	lemmas := make([]*Step, len(t.lemmas))
	var lay func(i uint16) int
	lay = func(i uint16) int {
		if placeOf[i] != 0 {
			return placeOf[i] - 1
		}
		e := t.entries[i]
		link := Link{Candidate: e.node.candidate(), On: e.node.isOn()}
		for _, p := range slices.Sorted(slices.Values(c.parentsOf(nil, t, i))) {
			link.From = append(link.From, lay(p))
		}
		slices.Sort(link.From)
		if e.via == byLemma {
			if lemmas[e.from] == nil {
				lemmas[e.from] = c.lemmaStep(t, &t.lemmas[e.from])
			}
			link.Because = lemmas[e.from]
		} else if !e.via.isCell() {
			link.InHouse, link.House = true, e.via.house()
		}
		links = append(links, link)
		placeOf[i] = len(links)
		return len(links) - 1
	}
	lay(0)
	first, last := ends[0].end, ends[len(ends)-1].end
	lay(min(first, last))
	lay(max(first, last))
	return links
}

// lemmaStep derives a lemma again, with its evidence, on the board as it then stood.
func (c *chainer) lemmaStep(t *trace, l *lemma) *Step {
	b := c.board
	for _, e := range t.entries[:l.stall] {
		if !e.node.isOn() {
			b.drop(&homes[e.node.candidate()])
		}
	}
	d := draft{evidence: true}
	if l.rung == 0 {
		l.lock.describe(&d, &b)
		d.Rung, d.Remove = l.lock.rung, l.lock.victims(nil, &b)
		return &d.Step
	}
	inner := c.nested()
	if l.rung == Chain {
		inner.search(&b, l.rung, noCeiling, true) // for the victims of its cycles
	} else {
		inner.prepare(&b, l.rung, noCeiling, true)
	}
	if c.clock.check() {
		return nil
	}
	inner.describe(&d, &l.step)
	d.Rung = min(l.rung, Nested4)
	return &d.Step
}
