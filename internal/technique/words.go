package technique

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/text"
)

// WrongGuess is the Detail of a step that takes back a guess. It has no technique.
const WrongGuess = "wrong guess"

// Sentence gives a step's reason and effect. It asks the same of the step as [Nudge] and
// [Notation] do: everything is in range, its text is printable, and each link follows
// only from earlier ones.
func Sentence(s *logic.Step) string {
	switch why := reason(s); {
	case s.Guess && s.Reason != "":
		return s.Reason + ", so as a guess, " + effect(s)
	case s.Guess:
		return "as a guess, " + effect(s)
	case why != "":
		return why + ", so " + effect(s)
	case s.Technique != "":
		return "by " + s.Technique + ", " + effect(s)
	}
	return effect(s)
}

// effect says what a step does, as in "remove 3 from r4c5".
func effect(s *logic.Step) string {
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

// reason says why a step holds, as in "r4c2 and r4c7 can only be 3 or 8". It returns
// "" if the evidence does not show that.
func reason(s *logic.Step) string {
	if isWrongGuess(s) {
		return fmt.Sprintf("guessing %s leads to no solution", gather(s.Remove, "in"))
	}
	if s.Reason != "" {
		return s.Reason
	}
	if t := wordsFor(s); t != nil {
		if why := t.say(s); why != "" {
			return why
		}
	}
	return sayChains(s)
}

// wordsFor returns the technique whose words fit s, or nil. A search that finds a choice
// with one way to go has found a single, and says so.
func wordsFor(s *logic.Step) *Technique {
	switch isSearch := s.Technique == "search" || s.Technique == "plain-search"; {
	case !isSearch || len(s.Place) != 1:
		return Named(s.Technique)
	case len(s.Units) > 0:
		return Named("only-choice")
	}
	return Named("elimination")
}

func isWrongGuess(s *logic.Step) bool { return s.Detail == WrongGuess && len(s.Remove) == 1 }

func cellName(c logic.Candidate) string {
	return "r" + strconv.Itoa(c.Cell()/9+1) + "c" + strconv.Itoa(c.Cell()%9+1)
}

func digitName(c logic.Candidate) string { return strconv.Itoa(c.Digit() + 1) }

// aDigit names a digit with its article, as in "an 8".
func aDigit(c logic.Candidate) string {
	if digitName(c) == "8" {
		return "an 8"
	}
	return "a " + digitName(c)
}

func unitKind(u logic.Unit) string   { return [...]string{"box", "column", "row"}[u/9] }
func unitNumber(u logic.Unit) string { return strconv.Itoa(int(u%9) + 1) }
func unitName(u logic.Unit) string   { return unitKind(u) + " " + unitNumber(u) }

// linesName names parallel lines, as in "rows 1 and 4".
func linesName(lines []logic.Unit) string {
	return unitKind(lines[0]) + "s " + and(distinct(lines, unitNumber))
}

// unitsName names any units, as in "rows 1 and 4 and box 2".
func unitsName(units []logic.Unit) string {
	var names []string
	for _, kind := range groupBy(units, unitKind) {
		switch numbers := distinct(kind, unitNumber); {
		case len(numbers) == 1:
			names = append(names, unitName(kind[0]))
		case kind[0] < logic.Columns:
			names = append(names, "boxes "+and(slices.Sorted(slices.Values(numbers))))
		default:
			names = append(names, unitKind(kind[0])+"s "+and(slices.Sorted(slices.Values(numbers))))
		}
	}
	return and(names)
}

// groupBy gathers the items that share a key, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	at := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, met := at[k]; !met {
			at[k], groups = len(groups), append(groups, nil)
		}
		groups[at[k]] = append(groups[at[k]], item)
	}
	return groups
}

// distinct returns the keys of the items, each once, in order of first appearance.
func distinct[T any, K comparable](items []T, key func(T) K) []K {
	var keys []K
	for _, item := range items {
		if k := key(item); !slices.Contains(keys, k) {
			keys = append(keys, k)
		}
	}
	return keys
}

func cells(list []logic.Candidate) []string { return distinct(list, cellName) }

func digits(list []logic.Candidate) []string {
	all := distinct(list, digitName)
	slices.Sort(all)
	return all
}

func and(words []string) string { return text.And(words) }
func or(words []string) string  { return text.Or(words) }

// gather names candidates briefly, as in "3 and 8 from r4c5, and 5 from r4c6 and r4c7".
func gather(list []logic.Candidate, preposition string) string {
	var places []string
	digitsAt := map[string][]string{}
	for _, digit := range digits(list) {
		where := and(cells(slices.DeleteFunc(slices.Clone(list), func(c logic.Candidate) bool { return digitName(c) != digit })))
		if digitsAt[where] == nil {
			places = append(places, where)
		}
		digitsAt[where] = append(digitsAt[where], digit)
	}
	for i, where := range places {
		places[i] = and(digitsAt[where]) + " " + preposition + " " + where
	}
	return text.Series(places, ", and ")
}

func roomIn(u logic.Unit, pattern []logic.Candidate) string {
	return fmt.Sprintf("%s has room for %s only in %s", unitName(u), and(digits(pattern)), and(cells(pattern)))
}

func canOnlyBe(list []logic.Candidate) string {
	return and(cells(list)) + " can only be " + or(digits(list))
}

// allOf speaks of n things just named, as in "both cells" or "all three cells".
func allOf(n int, things string) string {
	return cmp.Or(map[int]string{2: "both", 3: "all three", 4: "all four"}[n], "all those") + " " + things
}

// seenFrom leads from places for a digit, of which one is true, to a step's removals, as in
// "r4c1 and r6c2 see both".
func seenFrom(s *logic.Step, places []logic.Candidate) string {
	them := "them all"
	if len(cells(places)) == 2 {
		them = "both"
	}
	switch targets := cells(s.Remove); len(targets) {
	case 1:
		return targets[0] + " sees " + them
	case 2:
		return and(targets) + " see " + them
	}
	return "no cell that sees " + them + " can be " + or(digits(places))
}
