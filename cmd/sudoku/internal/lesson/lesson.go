// Package lesson tells the steps for a puzzle: to a person, with boards, or as JSON.
package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/draw"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// A Teacher says how steps are told.
type Teacher struct {
	JSON        bool
	Color, Wrap bool
	Notation    bool // a chain is also given on one line, as forums write it
	Concludes   bool // the steps are a whole solution, to be summed up
}

type stepsForm[S stepForm | variant.Step] struct {
	stream.Answer
	Steps  []S      `json:"steps"` // never null
	Nudges []string `json:"nudges,omitempty"`
}

type stepForm struct {
	sudoku.Step
	Text     string `json:"text"`
	Notation string `json:"notation,omitempty"`
}

// Append appends steps that follow one another, for a record that has been settled.
func (t Teacher) Append(out []byte, r *stream.Record, steps []sudoku.Step) []byte {
	if t.JSON {
		return t.appendJSON(out, r, steps, nil)
	}
	return appendText(out, r, steps, t.sequence)
}

// AppendChoice appends steps that are all on offer at once.
func (t Teacher) AppendChoice(out []byte, r *stream.Record, steps []sudoku.Step) []byte {
	if t.JSON {
		return t.appendJSON(out, r, steps, nil)
	}
	return appendText(out, r, steps, func(board sudoku.Board, _ *stream.Record, steps []sudoku.Step) string {
		text := draw.Candidates(&board, t.Color) + "\n"
		for i, step := range steps {
			text += t.tell(i+1, step)
		}
		return text
	})
}

// AppendNudges appends where to look for each of the steps, and nothing else of them.
func (t Teacher) AppendNudges(out []byte, r *stream.Record, steps []sudoku.Step) []byte {
	var nudges []string
	for _, step := range steps {
		if nudge := step.Nudge(); !slices.Contains(nudges, nudge) {
			nudges = append(nudges, nudge)
		}
	}
	if t.JSON {
		return t.appendJSON(out, r, nil, nudges)
	}
	return appendText(out, r, steps, func(sudoku.Board, *stream.Record, []sudoku.Step) string { return strings.Join(nudges, "\n") + "\n" })
}

func (t Teacher) appendJSON(out []byte, r *stream.Record, steps []sudoku.Step, nudges []string) []byte {
	form := stepsForm[stepForm]{r.Answer(), make([]stepForm, len(steps)), nudges}
	for i, step := range steps {
		form.Steps[i] = stepForm{step, step.String(), t.notation(step)}
	}
	return stream.AppendJSON(out, form)
}

func (t Teacher) notation(step sudoku.Step) string {
	if !t.Notation || len(step.Chains) == 0 {
		return ""
	}
	return step.Notation()
}

// appendText appends a heading and the body, if there is anything to tell. The stream reports any fault.
func appendText(out []byte, r *stream.Record, steps []sudoku.Step, body func(sudoku.Board, *stream.Record, []sudoku.Step) string) []byte {
	board, err := r.Position()
	if err != nil {
		return out
	}
	return appendUnderHeading(out, r, len(steps), func() string { return body(board, r, steps) })
}

func appendUnderHeading(out []byte, r *stream.Record, steps int, body func() string) []byte {
	switch {
	case steps > 0:
		return append(out, heading(r)+"\n"+body()...)
	case r.Fault == nil:
		return append(out, heading(r)+"\nThe grid is already solved.\n"...)
	}
	return out
}

func (t Teacher) sequence(board sudoku.Board, r *stream.Record, steps []sudoku.Step) string {
	var parts []string
	for done := 0; done < len(steps); {
		run := steps[done : done+sharingABoard(steps[done:])]
		var text strings.Builder
		for _, step := range run {
			done++
			text.WriteString(t.tell(done, step))
		}
		pencil := r.Board != nil || !isSingle(run[0]) || len(run) == 1 && len(run[0].Pattern) > 0
		parts = append(parts, text.String(), draw.Steps(&board, run, pencil, t.Color))
		for _, step := range run {
			_ = board.Apply(step) // The library has taken these same steps.
		}
	}
	if t.Concludes && r.Fault == nil {
		parts = append(parts, fmt.Sprintf("Solved in %s.%s\n", text.Plural(len(steps), "step"), hardest(steps)))
	}
	return strings.Join(parts, "\n")
}

func heading(r *stream.Record) string {
	text := fmt.Sprintf("Puzzle %d (%s, line %d)\n", r.Index+1, text.Escape(r.Input.Name), r.Line)
	if r.Input.Operand == files.Standard {
		text = fmt.Sprintf("Puzzle %d (line %d)\n", r.Index+1, r.Line)
	}
	if r.Index > 0 {
		return "\n" + text
	}
	return text
}

// hardest names the hardest step. It says nothing if a step is unrated, as that one may be harder.
func hardest(steps []sudoku.Step) string {
	if slices.ContainsFunc(steps, func(step sudoku.Step) bool { return step.Rating == 0 }) {
		return ""
	}
	top := slices.MaxFunc(steps, func(a, b sudoku.Step) int { return cmp.Compare(a.Rating, b.Rating) })
	return fmt.Sprintf(" The hardest is %s, rated %v (%s).", top.Technique, top.Rating, top.Rating.Difficulty())
}

func isSingle(step sudoku.Step) bool {
	return step.Technique == sudoku.OnlyChoice || step.Technique == sudoku.Elimination
}

const mostOnABoard = 9

// sharingABoard returns how many of the first steps go on one board: a step that
// needs pencil marks, or as many singles as the eye can find.
func sharingABoard(steps []sudoku.Step) int {
	n := 1
	for n < min(len(steps), mostOnABoard) && isSingle(steps[0]) && isSingle(steps[n]) {
		n++
	}
	return n
}

// tell gives "12. unique-loop (type 4, 4.5): " and the step's sentence.
func (t Teacher) tell(number int, step sudoku.Step) string {
	var notes []string
	if step.Detail != "" {
		notes = append(notes, step.Detail)
	}
	if step.Rating != 0 {
		notes = append(notes, step.Rating.String())
	}
	text := fmt.Sprintf("%d. %s", number, step.Technique)
	if notes != nil {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	text += ": " + step.String()
	if t.Wrap {
		text = wrapLine(text)
	}
	if notation := t.notation(step); notation != "" {
		text += "\n    " + notation // unbroken, so that it can be copied
	}
	return text + "\n"
}

// wrapLine breaks a sentence to fit a terminal, and indents all lines but the first.
func wrapLine(sentence string) string {
	const width, indent = 80, "    "
	first, rest := text.Cut(sentence, width, text.RuneWidth)
	return strings.Join(append([]string{first}, text.Wrap(rest, width-len(indent))...), "\n"+indent)
}
