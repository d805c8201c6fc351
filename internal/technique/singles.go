package technique

import (
	"fmt"

	"github.com/sudoku/sudoku/internal/logic"
)

// Singles. In this row only the second cell can take a 7, a hidden single, and
// the third can take nothing but 4, a naked single:
//
//	{2,5} {2,5,7} {4} | 1 3 6 | 8 9 {2,4,5}
//
// Units holds the unit of a hidden single.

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

func sayOnlyChoice(s *logic.Step) string {
	if len(s.Place) != 1 || len(s.Units) != 1 {
		return ""
	}
	return fmt.Sprintf("%s has only one place in %s", digitName(s.Place[0]), unitName(s.Units[0]))
}

func sayElimination(s *logic.Step) string {
	if len(s.Place) != 1 {
		return ""
	}
	return fmt.Sprintf("%s can only be %s", cellName(s.Place[0]), digitName(s.Place[0]))
}

func nudgeOnlyChoice(s *logic.Step) string {
	if sayOnlyChoice(s) == "" {
		return ""
	}
	return lookFor("the one place for "+digitName(s.Place[0]), nil, unitName(s.Units[0]))
}

func nudgeElimination(s *logic.Step) string {
	return lookFor("a cell that can take only one digit", nil, region(s.Place))
}

func noteOnlyChoice(s *logic.Step) string {
	if sayOnlyChoice(s) == "" {
		return ""
	}
	return titled("Hidden Single", "("+noteDigits(s.Place)+")"+noteUnits(s.Units))
}

func noteElimination(*logic.Step) string { return "Naked Single" }
