package sudoku

import (
	"context"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/technique"
	"github.com/sudoku/sudoku/internal/text"
)

// A Step is one move of a [Strategy]: its effect, and the evidence for it. It
// survives a round trip through JSON, sentence included.
//
// A single from [Explain], [Hint] or a method of [Board] says why it holds. For a hidden
// single, Blockers are the fewest placed digits that rule out the other empty cells of its unit.
// For a naked single they are one of each digit that its cell sees, from the fewest units.
// If an earlier step or the player removed an alternative that no placed digit rules out,
// Pattern has the candidates left in that cell. A single that fills the last empty cell of
// a unit has the Detail "last cell", and that unit in Units. [Technique.Find] serves the
// solver, and leaves all this out.
type Step struct {
	_         [0]func()
	Technique Technique     `json:"technique"`          // the solver sets it from the strategy's Name
	Place     []Candidate   `json:"place,omitempty"`    // digits to fill in
	Remove    []Candidate   `json:"remove,omitempty"`   // candidates to strike out
	Guess     bool          `json:"guess,omitempty"`    // Place holds one trial; if it fails the solver removes that candidate
	Pattern   []Candidate   `json:"pattern,omitempty"`  // the candidates that the reasoning rests on
	Fins      []Candidate   `json:"fins,omitempty"`     // those of Pattern that lie outside a fish's crossing lines
	Sets      [][]Candidate `json:"sets,omitempty"`     // those of Pattern that act together, such as a subset within it
	Units     []Unit        `json:"units,omitempty"`    // the units that the reasoning rests on
	Chains    [][]Link      `json:"chains,omitempty"`   // one for each assumption that the reasoning follows up
	Blockers  []Candidate   `json:"blockers,omitempty"` // for a single, placed digits that rule out the alternatives
	Detail    string        `json:"detail,omitempty"`   // the particular form, such as "type 4" or "x-cycle"
	Reason    string        `json:"reason,omitempty"`   // a strategy's own words for why the step holds, which String uses
	Rating    Rating        `json:"rating,omitempty"`   // 0 if unrated
}

// A Link is one statement in a chain: that a candidate is true (on) or false. The
// first link is assumed, and each of the others follows from earlier ones. To draw
// a chain, draw an arrow to each link from those in its From.
//
// In the [Ladder], if a step has one chain, its last link contradicts an earlier one or,
// in a cycle, repeats the first. If it has several, their assumptions cover every case
// and they all end in the same link.
//
// In the patterns that only the [Repertoire] has, a chain runs from a link that is off to
// one that is on. So one of its two ends is true, and the step removes what conflicts with
// both. A dual pattern has two such chains, and a loop repeats its first link.
type Link struct {
	_         [0]func()
	Candidate Candidate   `json:"candidate"`
	Group     []Candidate `json:"group,omitempty"` // further places for the digit; on means that one of them all is true, off that none is
	On        bool        `json:"on"`
	From      []int       `json:"from,omitempty"`    // the links that it follows from, by index in the chain
	Unit      Unit        `json:"unit,omitzero"`     // the unit within which it follows; zero if within its cell, or by Because
	Because   *Step       `json:"because,omitempty"` // a step that rules the candidate out, once the links in From hold
}

// wrongGuess is the Detail of a step that takes back a guess.
const wrongGuess = technique.WrongGuess

// String gives the step as an English sentence with its reason, such as
// "r4c2 and r4c7 can only be 3 or 8, so remove 3 from r4c5". Chains are told link
// by link. The step of another strategy has its Reason before the "so", which is best a
// clause with no full stop; failing that it has its chains, or the strategy's name.
//
// Like Nudge and Notation it is one line of plain text, whose wording may change:
// each control character in a Reason or a name becomes a space.
func (s Step) String() string { return s.words(technique.Sentence) }

// Nudge says where and what to look for, such as "look for a naked pair in row 4". It
// never gives both the cell and the digit of a placement or a removal. A game can
// show it first, with the step's Units highlighted, and the sentence only on demand.
func (s Step) Nudge() string { return s.words(technique.Nudge) }

// Notation gives the step as forums write it, such as
// "Naked Pair: (38)r4c27 => r4c5<>3". Chains are in Eureka notation.
func (s Step) Notation() string { return s.words(technique.Notation) }

// words puts s into words, or says what in it is out of range.
func (s *Step) words(put func(*logic.Step) string) string {
	var in importer
	step := in.step(s)
	if in.err != nil {
		return text.Blanked(fmt.Sprintf("by %s, a %v", s.Technique, in.err))
	}
	return put(step)
}

// clone returns a copy of s that shares nothing with it but its inner steps.
func (s Step) clone() Step {
	s.Place, s.Remove = slices.Clone(s.Place), slices.Clone(s.Remove)
	s.Pattern, s.Units = slices.Clone(s.Pattern), slices.Clone(s.Units)
	s.Blockers = slices.Clone(s.Blockers)
	s.Fins, s.Sets = slices.Clone(s.Fins), mapSlice(s.Sets, slices.Clone)
	s.Chains = mapSlice(s.Chains, func(chain []Link) []Link {
		return mapSlice(chain, func(l Link) Link {
			l.Group, l.From = slices.Clone(l.Group), slices.Clone(l.From)
			return l
		})
	})
	return s
}

// Strategies may come from anywhere, so every step is checked before it is taken.

// nextStep sets step to the first that any of the strategies finds, and checks it against b.
func nextStep(ctx context.Context, strategies []Strategy, b *Board, step *Step) (found bool, err error) {
	for _, strategy := range strategies {
		// A call through the interface copies the board and the step a second time, unless
		// the strategy is a pointer. A Technique is spared that, and the check of its evidence.
		if t, ok := strategy.(Technique); ok {
			if *step, found = t.Find(ctx, *b); !found {
				continue
			}
			err = b.checkEffect(step)
		} else {
			if *step, found = strategy.Find(ctx, *b); !found {
				continue
			}
			step.Technique = Technique(strategy.Name())
			err = b.check(step)
		}
		if err != nil {
			return false, step.blame(err)
		}
		return true, nil
	}
	return false, ctx.Err() // a strategy may have given up, not run out
}

// blame adds the name of the step's strategy to an error, if there is one.
func (s *Step) blame(err error) error {
	if err != nil {
		return fmt.Errorf("strategy %q: %w", s.Technique, err)
	}
	return nil
}

// check reports why s cannot be taken on b, or nil.
func (b *Board) check(s *Step) error {
	if err := b.checkEffect(s); err != nil {
		return err
	}
	return s.checkEvidence()
}

// checkEffect is check for what s places and removes.
func (b *Board) checkEffect(s *Step) error {
	if len(s.Place)+len(s.Remove) == 0 {
		return fmt.Errorf("%w: it neither places nor removes anything", ErrBadStep)
	}
	if s.Guess && (len(s.Place) != 1 || len(s.Remove) != 0) {
		return fmt.Errorf("%w: a guess must place one digit and remove none", ErrBadStep)
	}
	for _, c := range s.Place {
		if !b.has(c) {
			return notACandidate(c)
		}
	}
	for _, c := range s.Remove {
		if !b.has(c) {
			return notACandidate(c)
		}
	}
	return nil
}

func notACandidate(c Candidate) error {
	return fmt.Errorf("%w: %d is not a candidate of %v", ErrBadStep, c.Digit, c.Cell)
}

// checkAgainst reports the first effect of s that contradicts the solution.
func (s *Step) checkAgainst(solution *Grid) error {
	for _, c := range s.Place {
		if want := solution.at(c.Cell); c.Digit != want {
			return fmt.Errorf("%w: it places %d in %v, where the solution has %d", ErrBadStep, c.Digit, c.Cell, want)
		}
	}
	for _, c := range s.Remove {
		if c.Digit == solution.at(c.Cell) {
			return fmt.Errorf("%w: it removes %d from %v, where the solution has it", ErrBadStep, c.Digit, c.Cell)
		}
	}
	return nil
}

// An effect is what a step does, in a form that can be compared: some digits for each cell.
type effect struct{ place, remove [81]Digits }

func (s *Step) effect() effect { return effect{digitsByCell(s.Place), digitsByCell(s.Remove)} }

func digitsByCell(candidates []Candidate) (digits [81]Digits) {
	for _, c := range candidates {
		if c.Cell.valid() {
			digits[c.Cell.index()] |= digitBit(c.Digit)
		}
	}
	return digits
}
