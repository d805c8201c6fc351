package chain

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// The forms of step, as their Detail names them.
const (
	XCycle       = "x-cycle"
	YCycle       = "y-cycle"
	Cycle        = "cycle"
	XChain       = "x-chain"
	ForcingChain = "forcing chain"

	Contradiction = "contradiction"
	DoubleForcing = "double"
	CellForcing   = "cell"
	UnitForcing   = "unit"
)

var formDetails = [...]string{
	formDouble: DoubleForcing, formCell: CellForcing, formUnit: UnitForcing, formContradiction: Contradiction,
}

// describe turns a finding into a step without evidence.
func (c *Search) describe(step *logic.Step, f *finding) {
	switch f.form {
	case formCycle:
		step.Reset(passes[f.pass].cycle)
	case formChain:
		step.Reset(passes[f.pass].chain)
	default:
		step.Reset(formDetails[f.form])
	}
	step.Technique, step.Length = c.level.Technique(), f.rank.complexity()
	if f.form != formCycle && f.result.isOn() {
		step.Place = append(step.Place, f.result.candidate())
	} else {
		step.Remove = c.victimsOf(step.Remove, f)
	}
}

// prove adds the evidence for f to its step.
func (c *Search) prove(step *logic.Step, f *finding) {
	if f.form == formCell || f.form == formUnit {
		step.Cite(f.slot, c.pos.Marks[f.slot])
	} else {
		step.Pattern = append(step.Pattern, f.start.candidate())
	}
	if f.form == formUnit {
		step.Units = append(step.Units, f.slot.Unit())
	}
	branches := c.branches(nil, f)
	if f.form == formContradiction && len(branches) > 0 {
		step.Chains = append(step.Chains, c.links(branches...))
		return
	}
	for _, b := range branches {
		step.Chains = append(step.Chains, c.links(b))
	}
}

// links lays out as one chain what the given entries of one trace rest on. It
// finishes each line of reasoning before it starts the next, and ends with the
// entry found last.
func (c *Search) links(ends ...branch) []logic.Link {
	t := ends[0].trace
	var links []logic.Link
	placeOf := make([]int, len(t.entries)) // 1 + the place in links
	lemmas := make([]*logic.Step, len(t.lemmas))
	var lay func(i uint16) int
	lay = func(i uint16) int {
		if placeOf[i] != 0 {
			return placeOf[i] - 1
		}
		e := t.entries[i]
		link := logic.Link{Candidate: e.node.candidate(), On: e.node.isOn()}
		for _, p := range c.parentsOf(t, i) {
			link.From = append(link.From, lay(p))
		}
		slices.Sort(link.From)
		if e.via == byLemma {
			if lemmas[e.from] == nil {
				lemmas[e.from] = c.lemmaStep(t, &t.lemmas[e.from])
			}
			link.Because = lemmas[e.from]
		} else if !e.via.IsCell() {
			link.InUnit, link.Unit = true, e.via.Unit()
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

// lemmaStep derives a lemma again, with its evidence, in the position as it then stood.
func (c *Search) lemmaStep(t *trace, l *lemma) *logic.Step {
	p := c.pos
	for _, e := range t.entries[:l.stall] {
		if !e.node.isOn() {
			p.Drop(e.node.candidate().Home())
		}
	}
	if l.pattern != nil {
		return l.pattern.Step(l.lock, &p)
	}
	inner := c.nested()
	inner.survey(&p, l.level)
	if l.level == Simple {
		inner.search(&p, l.level, AnyCost, true) // for its paths and victims
	} else {
		inner.prepare(&p, l.level, AnyCost, true)
	}
	if c.clock.Check() {
		return nil
	}
	step := new(logic.Step)
	inner.describe(step, &l.step)
	inner.prove(step, &l.step)
	return step
}
