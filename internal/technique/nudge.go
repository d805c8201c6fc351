package technique

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Nudge says where and what to look for. It leaves out a step's Reason, which may
// well hold the answer.
func Nudge(s *logic.Step) string {
	changed := slices.Concat(s.Place, s.Remove)
	switch {
	case len(changed) == 0:
		return "there is nothing to look for"
	case s.Guess:
		return "try a guess in " + region(changed)
	case isWrongGuess(s):
		return "look again at the guess in " + region(changed)
	}
	if t := wordsFor(s); t != nil {
		if text := t.nudge(s); text != "" {
			return text
		}
	}
	what, where := "a candidate to remove", unitsName(s.Units)
	if len(s.Place) > 0 {
		what = "a digit to place"
	}
	if s.Technique != "" {
		what += " by " + s.Technique
	}
	if where == "" {
		where = region(changed)
	}
	return "look in " + where + " for " + what
}

// lookFor words a nudge, as in "look for an X-wing on 4 in rows 1 and 5". The
// candidates whose digits it names, and the place, may be missing.
func lookFor(what string, on []logic.Candidate, where string) string {
	text := "look for " + what
	if len(on) > 0 {
		text += " on " + and(digits(on))
	}
	if where != "" {
		text += " in " + where
	}
	return text
}

// region says roughly where candidates lie: in the unit that holds them all, or else
// in their boxes. It is "" for none.
func region(list []logic.Candidate) string {
	if len(list) == 0 {
		return ""
	}
	for u := range logic.SharedUnits(logic.CellsOf(list)) {
		return unitName(u)
	}
	return unitsName(distinct(list, func(c logic.Candidate) logic.Unit { return logic.UnitsOf(c.Cell())[0] }))
}
