// Package narrate puts steps into English.
//
// Everything in a step must be in range, and links may follow only from earlier
// ones, but the evidence need not have the shape that its technique gives it: a
// step can come from JSON, or from a user's strategy with a built-in's name.
package narrate

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/ladder"
)

// Effect says what a step does, as in "remove 3 from r4c5".
func Effect(s *ladder.Step) string {
	var effects []string
	if len(s.Place) > 0 {
		effects = append(effects, "place "+gather(s.Place, "in"))
	}
	if len(s.Remove) > 0 {
		effects = append(effects, "remove "+gather(s.Remove, "from"))
	}
	if effects == nil {
		return "do nothing"
	}
	return and(effects)
}

// Reason says why a step holds, as in "r4c2 and r4c7 can only be 3 or 8".
// It returns "" if the evidence does not show that.
func Reason(s *ladder.Step) string {
	switch {
	case s.Detail == ladder.WrongGuess && len(s.Remove) == 1:
		return fmt.Sprintf("guessing %s leads to no solution", gather(s.Remove, "in"))
	case len(s.Chains) > 0:
		return chains(s)
	}
	switch s.Rung {
	case ladder.OnlyChoice, ladder.Elimination:
		return single(s)
	case ladder.DirectLockedCandidates:
		return direct(s, intersection(s))
	case ladder.DirectHiddenPair, ladder.DirectHiddenTriple:
		return direct(s, hiddenSubset(s))
	case ladder.LockedCandidates:
		return intersection(s)
	case ladder.NakedTwins, ladder.NakedTriple, ladder.NakedQuad:
		return nakedSubset(s)
	case ladder.HiddenPair, ladder.HiddenTriple, ladder.HiddenQuad:
		return hiddenSubset(s)
	case ladder.XWing, ladder.Swordfish, ladder.Jellyfish:
		return fish(s)
	case ladder.XYWing, ladder.XYZWing:
		return wing(s)
	case ladder.UniqueLoop:
		return uniqueLoop(s)
	case ladder.BUG:
		return bug(s)
	case ladder.AlignedPair, ladder.AlignedTriple:
		return aligned(s)
	}
	return ""
}

func single(s *ladder.Step) string {
	switch {
	case len(s.Place) != 1:
		return ""
	case s.Rung == ladder.Elimination:
		return fmt.Sprintf("%s can only be %s", cellName(s.Place[0]), digitName(s.Place[0]))
	case len(s.Houses) != 1:
		return ""
	}
	return fmt.Sprintf("%s has only one place in %s", digitName(s.Place[0]), houseName(s.Houses[0]))
}

func direct(s *ladder.Step, pattern string) string {
	if pattern == "" || len(s.Place) != 1 {
		return ""
	}
	return fmt.Sprintf("%s, which leaves one place for %s in %s",
		pattern, digitName(s.Place[0]), houseName(s.Houses[len(s.Houses)-1]))
}

func roomIn(h ladder.House, pattern []ladder.Candidate) string {
	return fmt.Sprintf("%s has room for %s only in %s", houseName(h), and(digits(pattern)), and(cells(pattern)))
}

func intersection(s *ladder.Step) string {
	if len(s.Houses) < 2 || len(digits(s.Pattern)) != 1 {
		return ""
	}
	return fmt.Sprintf("%s, within %s", roomIn(s.Houses[0], s.Pattern), houseName(s.Houses[1]))
}

func isSubset(s *ladder.Step) bool {
	return len(cells(s.Pattern)) == s.Rung.Size() && len(digits(s.Pattern)) == s.Rung.Size()
}

func nakedSubset(s *ladder.Step) string {
	if !isSubset(s) {
		return ""
	}
	return fmt.Sprintf("%s can only be %s", and(cells(s.Pattern)), or(digits(s.Pattern)))
}

func hiddenSubset(s *ladder.Step) string {
	if !isSubset(s) || len(s.Houses) != 1 {
		return ""
	}
	return roomIn(s.Houses[0], s.Pattern)
}

func fish(s *ladder.Step) string {
	n := s.Rung.Size()
	if len(s.Houses) != 2*n || len(digits(s.Pattern)) != 1 ||
		len(names(s.Houses[:n], houseKind)) != 1 || len(names(s.Houses[n:], houseKind)) != 1 {
		return ""
	}
	return fmt.Sprintf("%s have room for %s only in %s", linesName(s.Houses[:n]), digitName(s.Pattern[0]), linesName(s.Houses[n:]))
}

func wing(s *ladder.Step) string {
	runs := byCell(s.Pattern)
	if len(runs) != 3 || len(runs[0]) != s.Rung.Size() || len(runs[1]) != 2 || len(runs[2]) != 2 || len(s.Remove) == 0 {
		return ""
	}
	z := s.Remove[0]
	text := fmt.Sprintf("%s is %s", cellName(runs[0][0]), or(digits(runs[0])))
	for i, pincer := range runs[1:] {
		other := pincer[0]
		if other.Digit() == z.Digit() {
			other = pincer[1]
		}
		text += fmt.Sprintf("%s if it is %s then %s is %s", [...]string{":", ", and"}[i], digitName(other), cellName(other), digitName(z))
	}
	if s.Rung == ladder.XYZWing {
		text += "; one of the three is " + digitName(z)
	}
	return text
}

func aligned(s *ladder.Step) string {
	runs, n := byCell(s.Pattern), s.Rung.Size()
	if len(runs) <= n || len(s.Remove) == 0 {
		return ""
	}
	var trials []string
	for _, run := range byCell(s.Remove) {
		trials = append(trials, or(digits(run))+" in "+cellName(run[0]))
	}
	return fmt.Sprintf("every legal way to fill %s that puts %s leaves %s without a candidate",
		and(cells(slices.Concat(runs[:n]...))), or(trials), or(cells(slices.Concat(runs[n:]...))))
}
