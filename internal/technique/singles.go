package technique

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/text"
)

// Singles. In this row only the second cell can take a 7, a hidden single, and
// the third can take nothing but 4, a naked single:
//
//	{2,5} {2,5,7} {4} | 1 3 6 | 8 9 {2,4,5}
//
// Units holds the unit of a hidden single. [Justify] adds the rest of the evidence: Blockers
// holds the placed digits that rule out the alternatives. Where they leave one open, its mark
// must have been removed, and Pattern holds the marks that its cell still has.

// findOnlyChoice offers first what fills the last empty cell of a unit.
func findOnlyChoice(s *Search) {
	p := s.pos
	for u := range p.NearlyFull() {
		for digit, places := range p.Marks[u.Slot(0):][:9] {
			if places != 0 && !offerSingle(s, u.Slot(digit)) {
				return
			}
		}
	}
	for at := range p.Singles(0, logic.CellSlot(0)) {
		if p.Vacant(at.Unit()) > 1 && !offerSingle(s, at) {
			return
		}
	}
}

func findElimination(s *Search) {
	for at := range s.pos.Singles(logic.CellSlot(0), logic.NumSlots) {
		if !offerSingle(s, at) {
			return
		}
	}
}

// offerSingle places the one candidate of a slot.
func offerSingle(s *Search, at logic.Slot) bool {
	s.begin("")
	s.step.Place = append(s.step.Place, at.Member(s.pos.Marks[at].First()))
	if !at.IsCell() {
		s.citeUnit(at.Unit())
	}
	return s.offer()
}

// byMarks is what rules out an alternative that no placed digit does. A board does not
// record which of the two it was.
const byMarks = "an earlier step or the pencil marks ruled out "

func isHiddenSingle(s *logic.Step) bool { return len(s.Place) == 1 && len(s.Units) == 1 }

func isLastCell(s *logic.Step) bool {
	return s.Detail == LastCell && isHiddenSingle(s) && s.Units[0].Cells().Has(s.Place[0].Cell())
}

func sayLastCell(s *logic.Step) string {
	return fmt.Sprintf("%s is the last empty cell in %s, which lacks only %s", cellName(s.Place[0]), unitName(s.Units[0]), aDigit(s.Place[0]))
}

// sayOnlyChoice gives the bare fact for a step that has no evidence, or evidence that does not fit.
func sayOnlyChoice(s *logic.Step) string {
	switch {
	case !isHiddenSingle(s):
		return ""
	case isLastCell(s):
		return sayLastCell(s)
	}
	digit, unit := digitName(s.Place[0]), unitName(s.Units[0])
	if causes := whyOnlyPlace(s); causes != nil {
		return fmt.Sprintf("%s, which leaves only one place for %s in %s", text.Series(causes, ", and "), digit, unit)
	}
	return fmt.Sprintf("%s has only one place in %s", digit, unit)
}

// whyOnlyPlace says what keeps a hidden single's digit from the other cells, or returns nil.
func whyOnlyPlace(s *logic.Step) (causes []string) {
	place, digit := s.Place[0], digitName(s.Place[0])
	others := s.Units[0].Cells().AndNot(logic.Only(place.Cell()))
	var blocked []logic.Unit
	for _, c := range s.Blockers {
		units := logic.UnitsOf(c.Cell()) // The box comes first, and takes in any cell that a line through it would.
		i := slices.IndexFunc(units[:], func(u logic.Unit) bool { return u.Cells().Meets(others) })
		if i < 0 || c.Digit() != place.Digit() || c == place || logic.Peers(c.Cell()).Has(place.Cell()) {
			return nil
		}
		blocked = append(blocked, units[i])
	}
	switch where := cells(s.Blockers); {
	case len(where) == 1:
		causes = append(causes, fmt.Sprintf("the %s in %s blocks %s", digit, where[0], unitsName(blocked)))
	case len(where) > 1:
		causes = append(causes, fmt.Sprintf("the %ss in %s block %s", digit, and(where), unitsName(blocked)))
	}
	if len(s.Pattern) == 0 {
		return causes
	}
	if !logic.CellsOf(s.Pattern).Within(others) || logic.DigitsOf(s.Pattern).Has(place.Digit()) {
		return nil
	}
	return append(causes, byMarks+digit+" in "+and(cells(s.Pattern)))
}

// sayElimination falls back on the bare fact as sayOnlyChoice does.
func sayElimination(s *logic.Step) string {
	switch {
	case len(s.Place) != 1:
		return ""
	case isLastCell(s):
		return sayLastCell(s)
	}
	fact := canOnlyBe(s.Place)
	if causes := whyOnlyDigit(s); causes != nil {
		return text.Series(causes, ", and ") + "; hence " + fact
	}
	return fact
}

// whyOnlyDigit says what keeps the other digits from a naked single's cell, or returns nil.
func whyOnlyDigit(s *logic.Step) (causes []string) {
	place := s.Place[0]
	if !logic.CellsOf(s.Blockers).Within(logic.Peers(place.Cell())) || logic.DigitsOf(s.Blockers).Has(place.Digit()) {
		return nil
	}
	for _, held := range inFewestUnits(place.Cell(), s.Blockers) {
		causes = append(causes, unitName(held.unit)+" has "+and(digits(held.digits)))
	}
	switch rest := logic.FullMask &^ logic.DigitsOf(s.Blockers) &^ logic.DigitsOf(s.Place); {
	case rest == 0:
		return causes
	case slices.Equal(s.Pattern, s.Place):
		return append(causes, byMarks+and(maskNames(rest))+" in "+cellName(place))
	}
	return nil
}

func nudgeOnlyChoice(s *logic.Step) string {
	switch {
	case !isHiddenSingle(s):
		return ""
	case isLastCell(s):
		return nudgeLastCell(s)
	}
	return lookFor("the one place for "+digitName(s.Place[0]), nil, unitName(s.Units[0]))
}

func nudgeElimination(s *logic.Step) string {
	if isLastCell(s) {
		return nudgeLastCell(s)
	}
	return lookFor("a cell that can take only one digit", nil, region(s.Place))
}

func nudgeLastCell(s *logic.Step) string {
	return lookFor("the last empty cell", nil, unitName(s.Units[0]))
}

func noteOnlyChoice(s *logic.Step) string {
	if !isHiddenSingle(s) {
		return ""
	}
	return titled("Hidden Single", "("+noteDigits(s.Place)+")"+noteUnits(s.Units))
}

func noteElimination(*logic.Step) string { return "Naked Single" }
