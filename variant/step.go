package variant

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// A Technique names a way of reasoning, such as "cage-combinations". Where the idea is the same it
// has the name that the root package uses. The page docs/variant-hints.md lists them all, and
// later releases may add more.
type Technique string

// WhatIf assumes a candidate, and follows it to a contradiction. It is the last resort.
const WhatIf Technique = "what-if"

// A Step is one move of [Board.Explain] or [Board.Hint]: its effect, and the evidence for it. It
// survives a round trip through JSON, sentence included.
type Step struct {
	_         [0]func()
	Technique Technique          `json:"technique"`
	Place     []sudoku.Candidate `json:"place,omitempty"`  // digits to fill in
	Remove    []sudoku.Candidate `json:"remove,omitempty"` // candidates to strike out

	// What the reasoning rests on:
	Cells    []sudoku.Cell      `json:"cells,omitempty"`
	Rules    []int              `json:"rules,omitempty"`    // indexes into Puzzle.Rules
	Units    []sudoku.Unit      `json:"units,omitempty"`    // of the Kind "region" where those are not the usual boxes
	Pattern  []sudoku.Candidate `json:"pattern,omitempty"`  // the candidates of a subset, a fish or the like
	Blockers []sudoku.Candidate `json:"blockers,omitempty"` // for a single, placed digits that rule out the alternatives

	// Chain has the links of a [WhatIf]. The first places the assumed candidate, and each of the
	// others follows once those before it are taken. The last has no effect, and says what is impossible.
	Chain []Step `json:"chain,omitempty"`

	// Text and Look are the words of String and Nudge, in the puzzle's Symbols.
	Text string `json:"text,omitempty"`
	Look string `json:"nudge,omitempty"`
}

// String gives the step as an English sentence with its reason, such as "r4c2 is third on its
// thermometer, so it is at least 3". A step without a Text gives only its effect.
//
// Like Nudge it is one line of plain text, whose wording may change.
func (s Step) String() string {
	if s.Text == "" {
		return tutor.Effect(s.Place, s.Remove, strconv.Itoa)
	}
	return text.Blanked(s.Text)
}

// Nudge says where and what to look for, such as "look at the cage at r1c1". It never gives
// both the cell and the digit of a placement or a removal.
func (s Step) Nudge() string {
	if s.Look == "" {
		return "look for a candidate to place or remove"
	}
	return text.Blanked(s.Look)
}

func exportSteps(steps []tutor.Step) []Step {
	if len(steps) == 0 {
		return nil
	}
	exported := make([]Step, len(steps))
	for i, s := range steps {
		exported[i] = Step{
			Technique: Technique(s.Technique), Place: s.Place, Remove: s.Remove,
			Cells: s.Cells, Rules: s.Rules, Units: s.Units, Pattern: s.Pattern, Blockers: s.Blockers,
			Chain: exportSteps(s.Chain), Text: s.Text, Look: s.Nudge,
		}
	}
	return exported
}

// A worded rule has words of its own for steps. Any other goes by its type's name, in general sentences.
type worded interface {
	words(p Puzzle) tutor.Rule
}

// wordsOf needs a rule that is well formed.
func wordsOf(p Puzzle, rule Rule) tutor.Rule {
	builtIn, _ := asBuiltIn(rule)
	if r, ok := builtIn.(worded); ok {
		return r.words(p)
	}
	return tutor.Rule{Name: ruleName(rule)}
}

// saying returns words for as many cells as the format has verbs, and none for any other number.
func saying(format string) func([]sudoku.Cell) string {
	return func(cells []sudoku.Cell) string {
		if len(cells) != strings.Count(format, "%") {
			return ""
		}
		args := make([]any, len(cells))
		for i, c := range cells {
			args[i] = c
		}
		return fmt.Sprintf(format, args...)
	}
}

func namesOf(cells []sudoku.Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.String()
	}
	return text.And(names)
}
