// Package lesson tells the steps for a puzzle: to a person, with boards, or as JSON.
package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/draw"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

// A Teacher says how steps are told.
type Teacher struct {
	JSON        bool
	Color, Wrap bool
	Concludes   bool // the steps are a whole solution, to be summed up
}

type stepsForm struct {
	stream.Answer
	Steps []stepForm `json:"steps"` // never null
}

type stepForm struct {
	sudoku.Step
	Text string `json:"text"`
}

// Append appends the steps for a record that has been settled.
func (t Teacher) Append(out []byte, r *stream.Record, steps []sudoku.Step) []byte {
	if !t.JSON {
		return append(out, t.lesson(r, steps)...)
	}
	form := stepsForm{r.Answer(), make([]stepForm, len(steps))}
	for i, step := range steps {
		form.Steps[i] = stepForm{step, step.String()}
	}
	return stream.AppendJSON(out, form)
}

// lesson tells the steps to a person. The stream reports any fault.
func (t Teacher) lesson(r *stream.Record, steps []sudoku.Step) string {
	board, err := sudoku.NewBoard(r.Grid)
	if err != nil || r.Fault != nil && len(steps) == 0 {
		return ""
	}
	parts := []string{heading(r)}
	for done := 0; done < len(steps); {
		run := steps[done : done+sharingABoard(steps[done:])]
		var text strings.Builder
		for _, step := range run {
			done++
			text.WriteString(t.tell(done, step))
		}
		parts = append(parts, text.String(), draw.Steps(&board, run, t.Color))
		for _, step := range run {
			_ = board.Apply(step) // The library has taken these same steps.
		}
	}
	switch {
	case len(steps) == 0:
		parts = append(parts, "The grid is already solved.\n")
	case t.Concludes && r.Fault == nil:
		parts = append(parts, fmt.Sprintf("Solved in %s.%s\n", console.Plural(len(steps), "step"), hardest(steps)))
	}
	return strings.Join(parts, "\n")
}

func heading(r *stream.Record) string {
	text := fmt.Sprintf("Puzzle %d (%s, line %d)\n", r.Index+1, console.Escape(r.Input.Name), r.Line)
	if r.Input.Operand == files.Standard {
		text = fmt.Sprintf("Puzzle %d (line %d)\n", r.Index+1, r.Line)
	}
	if r.Index > 0 {
		return "\n" + text
	}
	return text
}

// hardest names the hardest step, unless an unrated one, such as a guess, may be it.
func hardest(steps []sudoku.Step) string {
	if slices.ContainsFunc(steps, func(step sudoku.Step) bool { return step.Rating == 0 }) {
		return ""
	}
	top := slices.MaxFunc(steps, func(a, b sudoku.Step) int { return cmp.Compare(a.Rating, b.Rating) })
	return fmt.Sprintf(" The hardest is %s, rated %v (%s).", top.Technique, top.Rating, top.Rating.Difficulty())
}

// sharingABoard returns how many of the first steps go on one board: a step that
// needs pencil marks, or as many singles as the eye can find.
func sharingABoard(steps []sudoku.Step) int {
	const mostSingles = 9
	n := 1
	for n < min(len(steps), mostSingles) && draw.IsSingle(steps[0]) && draw.IsSingle(steps[n]) {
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
	return text + "\n"
}

// wrapLine breaks ASCII text at spaces to fit a terminal, and indents what follows.
func wrapLine(text string) string {
	const width, indent = 80, "    "
	var lines []string
	for room := width; len(text) > room; room = width - len(indent) {
		cut := strings.LastIndexByte(text[:room+1], ' ')
		if cut < 0 {
			break
		}
		lines, text = append(lines, text[:cut]), text[cut+1:]
	}
	return strings.Join(append(lines, text), "\n"+indent)
}
