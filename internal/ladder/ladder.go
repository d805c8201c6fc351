// Package ladder has what is particular to Nicolas Juillerat's Sudoku Explainer 1.2.1:
// the order of its techniques, the ratings of their steps, and its choice among steps,
// since the path taken decides a puzzle's rating. Ratings are whole tenths.
package ladder

import (
	"context"
	"iter"
	"slices"

	"github.com/sudoku/sudoku/internal/chain"
	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/technique"
)

// A rung is a technique's place on the ladder. The first rung that has a step takes it.
type rung struct {
	name  string // of the technique
	floor int    // no step rates lower, here or on a later rung
	// surcharge is what a step adds to the floor; nil for nothing.
	surcharge func(*logic.Position, *logic.Step) int
	// rank puts the steps in order of preference, lowest first; nil for the order found.
	rank func(*logic.Step) int
}

var rungs = [...]rung{
	{name: "only-choice", floor: 10, surcharge: forOnlyChoice},
	{name: "direct-locked-candidates", floor: 17, surcharge: forClaiming},
	{name: "direct-hidden-pair", floor: 20},
	{name: "elimination", floor: 23},
	{name: "direct-hidden-triple", floor: 25},
	{name: "locked-candidates", floor: 26, surcharge: forClaiming},
	{name: "naked-twins", floor: 30},
	{name: "x-wing", floor: 32},
	{name: "hidden-pair", floor: 34},
	{name: "naked-triple", floor: 36},
	{name: "swordfish", floor: 38},
	{name: "hidden-triple", floor: 40},
	{name: "xy-wing", floor: 42},
	{name: "xyz-wing", floor: 44},
	{name: "unique-loop", floor: 45, surcharge: forLoop, rank: loopRank},
	{name: "naked-quad", floor: 50},
	{name: "jellyfish", floor: 52},
	{name: "hidden-quad", floor: 54},
	{name: "bug", floor: 56, surcharge: forBUG},
	{name: "aligned-pair", floor: 62},
	{name: "chain", floor: 65, surcharge: forChain},
	{name: "aligned-triple", floor: 75},
	{name: "nishio", floor: 75, surcharge: forChain},
	{name: "multiple-chains", floor: 80, surcharge: forChain},
	{name: "dynamic-chains", floor: 85, surcharge: forChain},
	{name: "dynamic-plus", floor: 90, surcharge: forChain},
	{name: "nested-1", floor: 95, surcharge: forChain},
	{name: "nested-2", floor: 100, surcharge: forChain},
	{name: "nested-3", floor: 105, surcharge: forChain},
	{name: "nested-4", floor: 110, surcharge: forChain},
}

// forOnlyChoice follows what a player sees first: the last gap in a unit, then a box, then a line.
func forOnlyChoice(p *logic.Position, s *logic.Step) int {
	switch u := s.Units[0]; {
	case p.Vacant(u) == 1:
		return 0
	case u < logic.Columns:
		return 2
	}
	return 5
}

func forClaiming(_ *logic.Position, s *logic.Step) int {
	if s.Detail == technique.Claiming {
		return 2
	}
	return 0
}

// forLoop charges for the length of the loop, and for the cells of any subset.
func forLoop(_ *logic.Position, s *logic.Step) int {
	subset := logic.CellsOf(s.Pattern).Len() - s.Length
	if s.Detail == technique.Type3Hidden {
		subset--
	}
	if s.Length >= 10 {
		return 5 + subset
	}
	return (s.Length-4)/2 + subset
}

// loopRank puts the lowest rating first, and then the lowest type.
func loopRank(s *logic.Step) int {
	return 10*forLoop(nil, s) + int(s.Detail[len("type ")]-'0')
}

func forBUG(_ *logic.Position, s *logic.Step) int {
	switch s.Detail {
	case technique.Type1:
		return 0
	case technique.Type3:
		return 1 + logic.CellsOf(s.Sets[0]).Len()
	}
	return 1
}

func forChain(_ *logic.Position, s *logic.Step) int { return chain.Cost(s) }

func (r *rung) rating(p *logic.Position, s *logic.Step) int {
	if r.surcharge == nil {
		return r.floor
	}
	return r.floor + r.surcharge(p, s)
}

// rungOf returns the rung of a technique, or nil.
func rungOf(name string) *rung {
	for i := range rungs {
		if rungs[i].name == name {
			return &rungs[i]
		}
	}
	return nil
}

// Order returns the names of the techniques, in the order tried.
func Order() []string {
	names := make([]string, len(rungs))
	for i := range rungs {
		names[i] = rungs[i].name
	}
	return names
}

// SetRating rates a step that was just found in p, and its inner steps. A technique
// that has no rung stays unrated.
func SetRating(p *logic.Position, s *logic.Step) {
	if r := rungOf(s.Technique); r != nil {
		s.Rating = r.rating(p, s)
	}
	for _, links := range s.Chains {
		for _, l := range links {
			if l.Because != nil && l.Because.Rating == 0 {
				SetRating(p, l.Because)
			}
		}
	}
}

// Find returns the step of t that Sudoku Explainer takes in p, rated. For a technique without
// a rung it returns the first step. It returns nil if there is none or ctx has ended.
func Find(ctx context.Context, t *technique.Technique, p *logic.Position) *logic.Step {
	step := Choose(technique.NewSearch(ctx), t, p)
	if step != nil {
		SetRating(p, step)
	}
	return step
}

// Choose is [Find] with the caller's search, and without the rating.
func Choose(search *technique.Search, t *technique.Technique, p *logic.Position) *logic.Step {
	r := rungOf(t.Name)
	if search.SkipMirrored = r != nil; r == nil {
		return search.First(t, p)
	}
	return search.Best(t, p, r.rank)
}

// Steps yields the steps of t in p, rated: for each effect, the one that Sudoku
// Explainer prefers. A step lasts until the next is sought.
func Steps(ctx context.Context, t *technique.Technique, p *logic.Position) iter.Seq[*logic.Step] {
	return func(yield func(*logic.Step) bool) {
		steps := technique.NewSearch(ctx).Steps(t, p)
		if r := rungOf(t.Name); r != nil && r.rank != nil {
			steps = ranked(steps, r.rank)
		}
		seen := map[logic.Effect]bool{}
		for step := range steps {
			if effect := step.Effect(); !seen[effect] {
				seen[effect] = true
				if SetRating(p, step); ctx.Err() != nil || !yield(step) {
					return
				}
			}
		}
	}
}

func ranked(steps iter.Seq[*logic.Step], rank func(*logic.Step) int) iter.Seq[*logic.Step] {
	var all []*logic.Step
	for step := range steps {
		all = append(all, step.Clone())
	}
	slices.SortStableFunc(all, func(x, y *logic.Step) int { return rank(x) - rank(y) })
	return slices.Values(all)
}
