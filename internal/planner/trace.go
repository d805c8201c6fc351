package planner

import (
	"cmp"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// trace returns a short plan that ends in m.
func (p *planner) trace(m *move) []*move {
	if m.plan != nil {
		return m.plan
	}
	const lastResort = 1000 // more work than any plan
	var plan []*move
	needs := p.premises(m)
	for len(needs) > 0 {
		// Of the moves that meet the first need, take the one that leaves least to do.
		var best []*move
		var rest []logic.Candidate
		least := 0
		for _, earlier := range p.removedBy[needs[0]] {
			longer := slices.Concat(plan, p.trace(earlier))
			slices.SortFunc(longer, func(x, y *move) int { return x.order - y.order })
			longer = slices.Compact(longer)
			left := slices.DeleteFunc(slices.Clone(needs), func(c logic.Candidate) bool {
				return slices.ContainsFunc(longer, func(m *move) bool { return slices.Contains(m.Remove, c) })
			})
			work := len(longer) + len(left)
			if earlier.spoiltByOthers && len(plan)+len(left) > 0 {
				work += lastResort
			}
			if best == nil || cmp.Or(work-least, comparePlans(longer, best)) < 0 {
				best, rest, least = longer, left, work
			}
		}
		plan, needs = best, rest
	}
	m.plan = slices.Concat(plan, []*move{m})
	return m.plan
}

// comparePlans prefers the plan whose hardest step is easier. Then it prefers fewer steps,
// then easier steps overall, then less evidence to read.
func comparePlans(x, y []*move) int {
	measure := func(plan []*move) []int {
		var hardest, difficulty, evidence int
		for _, m := range plan {
			hardest = max(hardest, m.Strategy)
			difficulty += m.Strategy
			evidence += len(m.Pattern)
			for _, chain := range m.Chains {
				evidence += len(chain)
			}
		}
		return []int{hardest, len(plan), difficulty, evidence}
	}
	return slices.Compare(measure(x), measure(y))
}

// premises returns the removals that m seems to rest on: the candidates that it takes to be
// absent, but that the player still has.
func (p *planner) premises(m *move) (needs []logic.Candidate) {
	var claimed Marks
	claimed.addClaims(&m.Step.Step, m.marks)
	for cell := range claimed {
		for digit := range (claimed[cell] & p.start[cell] &^ m.marks[cell]).All() {
			needs = append(needs, logic.At(cell, digit))
		}
	}
	return needs
}

// addClaims adds all that s says "only" about, where s was found on the given marks. For
// "r1c1 can only be 3 or 8" that is every digit of the cell, and for "row 1 has room for 5
// only in r1c2" it is every 5 of the row.
func (m *Marks) addClaims(s *logic.Step, marks *Marks) {
	var shown Marks // the candidates of the evidence, less those that only a link names
	switch {
	case len(s.Chains) > 0: // the links say it all
	case len(s.Pattern) > 0:
		shown.add(s.Pattern...)
	default:
		shown.add(s.Place...)
	}
	for _, chain := range s.Chains {
		for _, link := range chain {
			switch {
			case link.Because != nil:
				// An inner step holds under assumptions, so the marks do not show what it rests on.
				m.addClaims(link.Because, &Marks{})
			case !link.On: // it follows from a conflict, whatever else is marked
			case len(link.From) == 0 && len(s.Chains) > 1:
				shown.add(link.Candidate) // one of several cases
			case len(link.From) > 0 && !link.InUnit:
				m[link.Candidate.Cell()] = logic.FullMask
			case len(link.From) > 0:
				m.addToUnit(link.Unit, 1<<link.Candidate.Digit())
			}
		}
	}
	// BUG says that every cell has just two candidates. Only-choice says nothing about its cell's other digits.
	aboutEveryCell := s.Technique == "bug"
	aboutUnitOnly := len(s.Pattern)+len(s.Chains) == 0 && len(s.Units) > 0
	for cell := range shown {
		if aboutEveryCell || !aboutUnitOnly && shown[cell] != 0 && marks[cell]&^shown[cell] == 0 {
			m[cell] = logic.FullMask
		}
	}
	for _, u := range s.Units {
		var inside, outside logic.Mask
		for cell := range u.Cells().All() {
			inside |= shown[cell]
			outside |= marks[cell] &^ shown[cell]
		}
		m.addToUnit(u, inside&^outside)
	}
}

func (m *Marks) addToUnit(u logic.Unit, digits logic.Mask) {
	for cell := range u.Cells().All() {
		m[cell] |= digits
	}
}
