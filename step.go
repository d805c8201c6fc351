package sudoku

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sudoku/sudoku/internal/ladder"
	"github.com/sudoku/sudoku/internal/narrate"
)

// A Step is one move of a [Strategy]: its effect, and the evidence for it. It
// survives a round trip through JSON, sentence included.
type Step struct {
	_         [0]func()
	Technique Technique   `json:"technique"`         // the solver sets it from the strategy's Name
	Place     []Candidate `json:"place,omitempty"`   // digits to fill in
	Remove    []Candidate `json:"remove,omitempty"`  // candidates to strike out
	Guess     bool        `json:"guess,omitempty"`   // Place holds one trial; if it fails the solver removes that candidate
	Pattern   []Candidate `json:"pattern,omitempty"` // the candidates that the reasoning rests on
	Units     []Unit      `json:"units,omitempty"`   // the units that the reasoning rests on
	Chains    [][]Link    `json:"chains,omitempty"`  // one for each assumption that the reasoning follows up
	Detail    string      `json:"detail,omitempty"`  // the particular form, such as "type 4" or "x-cycle"
	Rating    Rating      `json:"rating,omitempty"`  // 0 if unrated
}

// A Link is one statement in a chain: that a candidate is true (on) or false. The
// first link is assumed, and each of the others follows from earlier ones. To draw
// a chain, draw an arrow to each link from those in its From.
//
// If a step has one chain, its last link contradicts an earlier one or, in a
// cycle, repeats the first. If it has several, their assumptions cover every case
// and they all end in the same link.
type Link struct {
	_         [0]func()
	Candidate Candidate `json:"candidate"`
	On        bool      `json:"on"`
	From      []int     `json:"from,omitempty"`    // the links that it follows from, by index in the chain
	Unit      Unit      `json:"unit,omitzero"`     // the unit within which it follows; zero if within its cell, or by Because
	Because   *Step     `json:"because,omitempty"` // a step that rules the candidate out, once the links in From hold
}

// String gives the step as an English sentence with its reason, such as
// "r4c2 and r4c7 can only be 3 or 8, so remove 3 from r4c5". Chains are told link
// by link. The step of another strategy gets that strategy's name for a reason.
func (s Step) String() string {
	var in importer
	step := in.step(&s)
	switch {
	case in.err != nil:
		return fmt.Sprintf("by %s, a %v", s.Technique, in.err)
	case s.Guess:
		return "as a guess, " + narrate.Effect(step)
	}
	if reason := narrate.Reason(step); reason != "" {
		return reason + ", so " + narrate.Effect(step)
	}
	if s.Technique == "" {
		return narrate.Effect(step)
	}
	return fmt.Sprintf("by %s, %s", s.Technique, narrate.Effect(step))
}

// clone returns a copy of s that shares nothing with it but its inner steps.
func (s Step) clone() Step {
	s.Place, s.Remove = slices.Clone(s.Place), slices.Clone(s.Remove)
	s.Pattern, s.Units = slices.Clone(s.Pattern), slices.Clone(s.Units)
	s.Chains = mapSlice(s.Chains, func(chain []Link) []Link {
		return mapSlice(chain, func(l Link) Link {
			l.From = slices.Clone(l.From)
			return l
		})
	})
	return s
}

// A Rating is a difficulty on Sudoku Explainer's scale, in whole tenths from 1.0 up.
type Rating float64

func ratingOf(tenths int) Rating { return Rating(tenths) / 10 }

// String gives the rating with one decimal, as in "7.1".
func (r Rating) String() string { return strconv.FormatFloat(float64(r), 'f', 1, 64) }

// A Difficulty is a band of ratings, named as a newspaper would.
type Difficulty string

// The difficulties.
const (
	Easy       Difficulty = "easy"       // below 1.5: only-choice within boxes is enough
	Medium     Difficulty = "medium"     // below 2.5
	Hard       Difficulty = "hard"       // below 5.0
	Diabolical Difficulty = "diabolical" // 5.0 and up
)

// Where each difficulty starts, in tenths.
const mediumFrom, hardFrom, diabolicalFrom = 15, 25, 50

// Difficulty returns the band that r lies in.
func (r Rating) Difficulty() Difficulty {
	switch {
	case r < ratingOf(mediumFrom):
		return Easy
	case r < ratingOf(hardFrom):
		return Medium
	case r < ratingOf(diabolicalFrom):
		return Hard
	}
	return Diabolical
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
