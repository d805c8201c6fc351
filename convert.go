package sudoku

import (
	"fmt"
	"math"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/planner"
	"github.com/sudoku/sudoku/internal/technique"
	"github.com/sudoku/sudoku/internal/text"
)

// Public types are declared in this package, so that their methods show in its
// documentation. This file converts between them and those of the internal packages.

// position returns b as the finders see it.
func (b *Board) position() *logic.Position {
	var candidates [81]uint16
	for c := range AllCells() {
		candidates[c.index()] = uint16(b.Candidates(c))
	}
	g, p := b.Grid(), new(logic.Position)
	p.Load(g.array(), &candidates)
	return p
}

// plannerMarks returns the candidates of b as the planner takes them.
func (b *Board) plannerMarks() *planner.Marks {
	var marks planner.Marks
	for c := range AllCells() {
		marks[c.index()] = logic.Mask(b.Candidates(c))
	}
	return &marks
}

// withPlannerMarks returns a copy of b whose empty cells have the given candidates.
func (b Board) withPlannerMarks(marks *planner.Marks) *Board {
	for c := range AllCells() {
		if b.digit(c) == 0 {
			b.set(c.index(), uint16(marks[c.index()]))
		}
	}
	return &b
}

// game returns b as a player sees it. The marks follow b, but a digit placed later needs Fill.
func (b *Board) game() *technique.Game {
	game := &technique.Game{Marks: func(cell int) logic.Mask { return logic.Mask(b.Candidates(allCells[cell])) }}
	for i, c := range &allCells {
		if d := b.digit(c); d != 0 {
			game.Fill(logic.At(i, int(d)-1))
		}
	}
	return game
}

// justify adds to a single the evidence that only a person needs.
func (s *Step) justify(game *technique.Game) {
	if len(s.Place) != 1 || len(s.Chains) > 0 {
		return // not worth converting
	}
	var in importer
	if step := in.step(s); in.err == nil && technique.Justify(step, game) {
		s.Blockers, s.Pattern = exportCandidates(step.Blockers), exportCandidates(step.Pattern)
		s.Units, s.Detail = exportUnits(step.Units), step.Detail
	}
}

// importStep hands the planner a step that has been checked, and keeps the original.
func (p *plannerSource) importStep(s *Step, strategy int) planner.Step {
	p.offered = append(p.offered, *s)
	return planner.Step{Step: *new(importer).step(s), Strategy: strategy, ID: len(p.offered) - 1}
}

// exportStep returns the original of a planned step, with the removals that the plan kept.
func (p *plannerSource) exportStep(planned planner.Step) Step {
	step := p.offered[planned.ID]
	step.Remove = exportCandidates(planned.Remove)
	return step
}

// exportStep gives a step its public form, which outlasts the search that found it.
func exportStep(s *logic.Step) *Step {
	if s == nil {
		return nil
	}
	return &Step{
		Technique: Technique(s.Technique),
		Place:     exportCandidates(s.Place),
		Remove:    exportCandidates(s.Remove),
		Pattern:   exportCandidates(s.Pattern),
		Fins:      exportCandidates(s.Fins),
		Sets:      mapSlice(s.Sets, exportCandidates),
		Units:     exportUnits(s.Units),
		Chains:    mapSlice(s.Chains, func(chain []logic.Link) []Link { return mapSlice(chain, exportLink) }),
		Detail:    s.Detail,
		Rating:    ratingOf(s.Rating),
	}
}

func exportCandidate(c logic.Candidate) Candidate {
	return Candidate{cellAt(c.Cell()), uint8(c.Digit() + 1)}
}

func exportCandidates(list []logic.Candidate) []Candidate { return mapSlice(list, exportCandidate) }

func exportUnits(list []logic.Unit) []Unit {
	return mapSlice(list, func(u logic.Unit) Unit { return units[u] })
}

func exportLink(l logic.Link) Link {
	link := Link{Candidate: exportCandidate(l.Candidate), Group: exportCandidates(l.Group), On: l.On, From: l.From, Because: exportStep(l.Because)}
	if l.InUnit {
		link.Unit = units[l.Unit]
	}
	return link
}

// checkEvidence reports the first thing in the evidence for s that is out of range.
func (s *Step) checkEvidence() error {
	var in importer
	for _, c := range s.Pattern {
		in.candidate(c)
	}
	for _, c := range s.Fins {
		in.candidate(c)
	}
	for _, c := range s.Blockers {
		in.candidate(c)
	}
	for _, set := range s.Sets {
		in.candidates(set)
	}
	for _, u := range s.Units {
		in.unit(u)
	}
	for _, chain := range s.Chains {
		in.chain(chain)
	}
	return in.err
}

// An importer is the reverse of exportStep. A step may come from anywhere, so it
// notes the first thing that is out of range.
type importer struct {
	err   error
	inner map[*Step]*logic.Step // the inner steps met so far; nil for one that is not finished
}

func (in *importer) fail(format string, args ...any) {
	if in.err == nil {
		in.err = fmt.Errorf("%w: %s", ErrBadStep, fmt.Sprintf(format, args...))
	}
}

func (in *importer) step(s *Step) *logic.Step {
	if s == nil || in.err != nil {
		return nil
	}
	return &logic.Step{
		Technique: text.Blanked(string(s.Technique)),
		Detail:    text.Blanked(s.Detail),
		Reason:    strings.TrimSpace(text.Blanked(s.Reason)),
		Guess:     s.Guess,
		Place:     in.candidates(s.Place),
		Remove:    in.candidates(s.Remove),
		Pattern:   in.candidates(s.Pattern),
		Fins:      in.candidates(s.Fins),
		Sets:      mapSlice(s.Sets, in.candidates),
		Units:     mapSlice(s.Units, in.unit),
		Chains:    mapSlice(s.Chains, in.chain),
		Blockers:  in.candidates(s.Blockers),
		Rating:    int(math.Round(10 * float64(s.Rating))),
	}
}

// innerStep converts a step only once, however many links rest on it.
func (in *importer) innerStep(s *Step) *logic.Step {
	if s == nil {
		return nil
	}
	if step, met := in.inner[s]; met {
		if step == nil {
			in.fail("it rests on itself")
		}
		return step
	}
	if in.inner == nil {
		in.inner = map[*Step]*logic.Step{}
	}
	in.inner[s] = nil
	step := in.step(s)
	in.inner[s] = step
	return step
}

func (in *importer) candidates(list []Candidate) []logic.Candidate {
	return mapSlice(list, in.candidate)
}

func (in *importer) candidate(c Candidate) logic.Candidate {
	if !c.Cell.valid() || digitBit(c.Digit) == 0 {
		in.fail("%d in %v is out of range", c.Digit, c.Cell)
	}
	return logic.At(c.Cell.index(), int(c.Digit)-1)
}

func (in *importer) unit(u Unit) logic.Unit {
	number := u.number()
	if number < 0 {
		in.fail("there is no unit %q", u.String())
	}
	return logic.Unit(number)
}

func (in *importer) chain(chain []Link) []logic.Link {
	links := make([]logic.Link, len(chain))
	for i, l := range chain {
		links[i] = logic.Link{Candidate: in.candidate(l.Candidate), Group: in.candidates(l.Group), On: l.On, From: l.From, Because: in.innerStep(l.Because)}
		if l.Unit != (Unit{}) {
			links[i].InUnit, links[i].Unit = true, in.unit(l.Unit)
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
