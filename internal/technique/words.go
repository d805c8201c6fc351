package technique

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
)

// WrongGuess is the Detail of a step that takes back a guess. It has no technique.
const WrongGuess = "wrong guess"

// Effect says what a step does, as in "remove 3 from r4c5".
func Effect(s *logic.Step) string {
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

// Reason says why a step holds, as in "r4c2 and r4c7 can only be 3 or 8". It returns
// "" if the evidence does not show that. Everything in the step must be in range, and
// links may follow only from earlier ones.
func Reason(s *logic.Step) string {
	if s.Detail == WrongGuess && len(s.Remove) == 1 {
		return fmt.Sprintf("guessing %s leads to no solution", gather(s.Remove, "in"))
	}
	if t := Named(s.Technique); t != nil {
		if reason := t.say(s); reason != "" {
			return reason
		}
	}
	return sayChains(s)
}

func cellName(c logic.Candidate) string {
	return "r" + strconv.Itoa(c.Cell()/9+1) + "c" + strconv.Itoa(c.Cell()%9+1)
}

func digitName(c logic.Candidate) string { return strconv.Itoa(c.Digit() + 1) }

func unitKind(u logic.Unit) string   { return [...]string{"box", "column", "row"}[u/9] }
func unitNumber(u logic.Unit) string { return strconv.Itoa(int(u%9) + 1) }
func unitName(u logic.Unit) string   { return unitKind(u) + " " + unitNumber(u) }

// linesName names parallel lines, as in "rows 1 and 4".
func linesName(lines []logic.Unit) string {
	return unitKind(lines[0]) + "s " + and(distinct(lines, unitNumber))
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

func and(words []string) string { return series(words, " and ") }
func or(words []string) string  { return series(words, " or ") }

func series(words []string, beforeLast string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + beforeLast + words[last]
}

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
	return series(places, ", and ")
}

func roomIn(u logic.Unit, pattern []logic.Candidate) string {
	return fmt.Sprintf("%s has room for %s only in %s", unitName(u), and(digits(pattern)), and(cells(pattern)))
}
