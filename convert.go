package sudoku

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/ladder"
)

// wrongGuess is the Detail of a step that takes back a guess.
const wrongGuess = ladder.WrongGuess

// checkEvidence reports the first thing in the evidence for s that is out of range.
func (s *Step) checkEvidence() error {
	var in importer
	for _, c := range s.Pattern {
		in.candidate(c)
	}
	for _, u := range s.Units {
		in.unit(u)
	}
	for _, chain := range s.Chains {
		in.chain(chain)
	}
	return in.err
}

// exportStep gives a step of internal/ladder its public form.
func exportStep(s *ladder.Step) *Step {
	if s == nil {
		return nil
	}
	return &Step{
		Technique: rungs[s.Rung-1],
		Place:     mapSlice(s.Place, exportCandidate),
		Remove:    mapSlice(s.Remove, exportCandidate),
		Pattern:   mapSlice(s.Pattern, exportCandidate),
		Units:     mapSlice(s.Houses, func(h ladder.House) Unit { return units[h] }),
		Chains:    mapSlice(s.Chains, func(chain []ladder.Link) []Link { return mapSlice(chain, exportLink) }),
		Detail:    s.Detail,
		Rating:    ratingOf(s.Rating),
	}
}

func exportCandidate(c ladder.Candidate) Candidate {
	return Candidate{cellAt(c.Cell()), uint8(c.Digit() + 1)}
}

func exportLink(l ladder.Link) Link {
	link := Link{Candidate: exportCandidate(l.Candidate), On: l.On, From: l.From, Because: exportStep(l.Because)}
	if l.InHouse {
		link.Unit = units[l.House]
	}
	return link
}

// An importer is the reverse of exportStep. A step may come from anywhere, so it
// notes the first thing that is out of range.
type importer struct {
	err       error
	enclosing []*Step
}

func (in *importer) fail(format string, args ...any) {
	if in.err == nil {
		in.err = fmt.Errorf("%w: %s", ErrBadStep, fmt.Sprintf(format, args...))
	}
}

func (in *importer) step(s *Step) *ladder.Step {
	if slices.Contains(in.enclosing, s) {
		in.fail("it rests on itself")
	}
	if s == nil || in.err != nil {
		return nil
	}
	in.enclosing = append(in.enclosing, s)
	defer func() { in.enclosing = in.enclosing[:len(in.enclosing)-1] }()
	return &ladder.Step{
		Rung:    s.Technique.rung(),
		Detail:  s.Detail,
		Place:   mapSlice(s.Place, in.candidate),
		Remove:  mapSlice(s.Remove, in.candidate),
		Pattern: mapSlice(s.Pattern, in.candidate),
		Houses:  mapSlice(s.Units, in.unit),
		Chains:  mapSlice(s.Chains, in.chain),
	}
}

func (in *importer) candidate(c Candidate) ladder.Candidate {
	if !c.Cell.valid() || digitBit(c.Digit) == 0 {
		in.fail("%d in %v is out of range", c.Digit, c.Cell)
	}
	return ladder.At(c.Cell.index(), int(c.Digit)-1)
}

func (in *importer) unit(u Unit) ladder.House {
	if u.number() < 0 {
		in.fail("there is no unit %q", u.String())
	}
	return ladder.House(u.number())
}

func (in *importer) chain(chain []Link) []ladder.Link {
	links := make([]ladder.Link, len(chain))
	for i, l := range chain {
		links[i] = ladder.Link{Candidate: in.candidate(l.Candidate), On: l.On, From: l.From, Because: in.step(l.Because)}
		if l.Unit != (Unit{}) {
			links[i].InHouse, links[i].House = true, in.unit(l.Unit)
		}
		for _, from := range l.From {
			if from < 0 || from >= i {
				in.fail("link %d cannot follow from link %d", i, from)
			}
		}
	}
	return links
}

// mapSlice returns f of each element, or nil if there are none.
func mapSlice[From, To any](list []From, f func(From) To) []To {
	if len(list) == 0 {
		return nil
	}
	mapped := make([]To, len(list))
	for i, x := range list {
		mapped[i] = f(x)
	}
	return mapped
}
