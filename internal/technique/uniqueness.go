package technique

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/text"
)

// What the techniques that assume one solution share. Each finds a pattern that would
// allow a second, so that one of some extra candidates must be true.

// The Details of a step that rests on uniqueness.
const (
	Type1       = "type 1"        // one cell has the extras
	Type2       = "type 2"        // they are all one digit
	Type3       = "type 3"        // they complete a naked subset
	Type3Hidden = "type 3 hidden" // their cells act as one in a hidden subset
	Type4       = "type 4"        // their two cells must hold another digit too
)

// oneOf says that one of the candidates is true.
func oneOf(extras []logic.Candidate) string {
	if len(digits(extras)) == 1 {
		return fmt.Sprintf("hence %s is %s", or(cells(extras)), digitName(extras[0]))
	}
	var cases []string
	for _, cell := range byCell(extras) {
		cases = append(cases, cellName(cell[0])+" is "+or(digits(cell)))
	}
	return "hence " + text.Series(cases, ", or ")
}

// keepsOnly says that a cell must be one of its extras. It speaks of keeping them, since
// the step only removes the rest.
func keepsOnly(extras []logic.Candidate) string {
	return fmt.Sprintf("hence %s can keep only %s", or(cells(extras)), and(digits(extras)))
}

// usesUp says that one of the extras completes a naked subset.
func usesUp(extras, subset []logic.Candidate, u logic.Unit) string {
	return fmt.Sprintf("%s; as %s, that uses up %s in %s",
		oneOf(extras), canOnlyBe(subset), and(digits(slices.Concat(extras, subset))), unitName(u))
}

// typed adds a step's type to a name, as in "BUG type 2".
func typed(name string, s *logic.Step) string { return strings.TrimSpace(name + " " + s.Detail) }

// noteExtras writes what follows the pattern to avoid, as in " + (3)r3c7 with (35)r3c3".
func noteExtras(extras, set []logic.Candidate) string {
	text := " + " + noteCandidates(extras)
	if len(set) > 0 {
		text += " with " + noteSet(set)
	}
	return text
}
