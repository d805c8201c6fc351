package main

import (
	"context"
	"flag"
	"fmt"
	"strings"

	"github.com/sudoku/sudoku"
)

// A teacher runs hint or explain.
type teacher struct {
	findSteps func(context.Context, sudoku.Grid, ...sudoku.Option) ([]sudoku.Step, error)
	concludes bool // the steps are a whole solution, to be summed up

	strategies  *sudoku.Option
	asJSON      *bool
	color, wrap bool
}

func (t teacher) define(flags *flag.FlagSet) action {
	t.strategies = strategiesFlag(flags, "use only the techniques in this comma-separated `list`")
	t.asJSON = jsonFlag(flags)
	timeout := timeoutFlag(flags)
	return func(ctx context.Context, c *console, operands []string) error {
		t.color, t.wrap = c.color, c.stdoutIsTerminal
		return answerEach(ctx, c, operands, func(file string) worker { return withTimeout(t.worker(file), *timeout) })
	}
}

type stepsForm struct {
	answer
	Steps []stepForm `json:"steps"` // never null
}

type stepForm struct {
	sudoku.Step
	Text string `json:"text"`
}

func (t *teacher) worker(file string) worker {
	return func(ctx context.Context, r *record, out []byte) []byte {
		var steps []sudoku.Step
		if r.outcome != unreadable {
			var err error
			steps, err = t.findSteps(ctx, r.grid, *t.strategies)
			if r.settle(err); err == nil {
				r.outcome = answered
			}
		}
		if !*t.asJSON {
			return append(out, t.lesson(file, r, steps)...)
		}
		form := stepsForm{answerFor(file, r), make([]stepForm, len(steps))}
		for i, step := range steps {
			form.Steps[i] = stepForm{step, step.String()}
		}
		return appendJSON(out, form)
	}
}

// lesson tells the steps to a person. The stream reports any fault.
func (t *teacher) lesson(file string, r *record, steps []sudoku.Step) string {
	board, err := sudoku.NewBoard(r.grid)
	if err != nil || r.fault != nil && len(steps) == 0 {
		return ""
	}
	parts := []string{heading(file, r)}
	for done := 0; done < len(steps); {
		run := steps[done : done+sharingABoard(steps[done:])]
		var text strings.Builder
		for _, step := range run {
			done++
			text.WriteString(t.tell(done, step))
		}
		parts = append(parts, text.String(), drawSteps(&board, run, t.color))
		for _, step := range run {
			_ = board.Apply(step) // The library has taken these same steps.
		}
	}
	switch {
	case len(steps) == 0:
		parts = append(parts, "The grid is already solved.\n")
	case t.concludes && r.fault == nil:
		parts = append(parts, fmt.Sprintf("Solved in %s.%s\n", plural(len(steps), "step"), hardest(steps)))
	}
	return strings.Join(parts, "\n")
}

func heading(file string, r *record) string {
	text := fmt.Sprintf("Puzzle %d (%s, line %d)\n", r.index+1, file, r.line)
	if file == "-" {
		text = fmt.Sprintf("Puzzle %d (line %d)\n", r.index+1, r.line)
	}
	if r.index > 0 {
		return "\n" + text
	}
	return text
}

// hardest names the hardest step, unless an unrated one, such as a guess, may be it.
func hardest(steps []sudoku.Step) string {
	for _, step := range steps {
		if step.Rating == 0 {
			return ""
		}
	}
	g := gradeSteps(steps)
	return fmt.Sprintf(" The hardest is %s, rated %v (%s).", g.Technique, g.Rating, g.Difficulty)
}

func isSingle(step sudoku.Step) bool {
	return step.Technique == sudoku.OnlyChoice || step.Technique == sudoku.Elimination
}

// sharingABoard returns how many of the first steps go on one board: a step that
// needs pencil marks, or as many singles as the eye can find.
func sharingABoard(steps []sudoku.Step) int {
	const mostSingles = 9
	n := 1
	for n < min(len(steps), mostSingles) && isSingle(steps[0]) && isSingle(steps[n]) {
		n++
	}
	return n
}

// tell gives "12. unique-loop (type 4, 4.5): " and the step's sentence.
func (t *teacher) tell(number int, step sudoku.Step) string {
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
	if t.wrap {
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
