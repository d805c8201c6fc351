package inspection

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/draw"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/text"
)

const columns = 80

// A page is a report being written.
type page struct {
	*Report
	strings.Builder
	color bool
}

// AppendText appends the report on a record that has been settled.
func (r *Report) AppendText(out []byte, record *stream.Record, color bool) []byte {
	w := page{Report: r, color: color}
	if record.Index > 0 {
		w.WriteString("\n")
	}
	fmt.Fprintf(&w, "%s: line %d: %s\n", text.Escape(record.Input.Name), record.Line, r.heading())
	switch {
	case r.wasCut(counting) && r.solutions == 0:
		w.say("The time ran out before a solution was found or ruled out.")
	case r.wasCut(counting) && r.solutions == 1:
		w.say("At least 1 solution. The time ran out before a second was found or ruled out.")
		w.WriteString("\n" + draw.Solution(r.puzzle, r.first, color))
	case r.solutions > 1:
		w.draft()
	case r.spare != nil:
		w.finished()
	case r.clash != nil:
		w.broken()
	case r.wasCut(findClash):
		w.say("Broken: no solution. The time ran out before the cause was found.")
	}
	return append(out, w.String()...)
}

// heading gives "Title by Author (9x9, 12 clues, 3 rules)".
func (r *Report) heading() string {
	p := r.puzzle
	if p.Clues == nil {
		return stream.Unreadable.Name
	}
	facts := fmt.Sprintf("%dx%[1]d, %s", len(p.Clues), text.Plural(len(cluesOf(p)), "clue"))
	if len(p.Rules) > 0 {
		facts += ", " + text.Plural(len(p.Rules), "rule")
	}
	name := p.Title
	if p.Author != "" {
		name += " by " + p.Author
	}
	if name = text.OneLine(name); name == "" {
		return facts
	}
	return name + " (" + facts + ")"
}

func (w *page) say(format string, args ...any) {
	for _, line := range text.Wrap(fmt.Sprintf(format, args...), columns) {
		w.WriteString(line + "\n")
	}
}

func (w *page) draft() {
	switch {
	case w.wasCut(counting):
		w.say("A draft: at least %d solutions, counted until the time ran out.", w.solutions)
	case w.atLeast:
		w.say("A draft: at least %d solutions.", w.solutions)
	default:
		w.say("A draft: %d solutions.", w.solutions)
	}
	if w.possible == nil {
		w.say("The time ran out before the possible digits were found.")
		return
	}
	w.WriteString("\n")
	if w.wasCut(findPossible) {
		w.say("The time ran out. These digits are possible, and others may be too:")
	} else {
		cells, clues := slices.Concat(w.possible...), len(cluesOf(w.puzzle))
		empty := len(cells) - clues
		open := len(slices.DeleteFunc(cells, func(digits []uint8) bool { return len(digits) == 1 }))
		w.say("The digits that are still possible, with %d of the %d empty cells settled:", empty-open, empty)
	}
	w.WriteString(draw.Possible(w.puzzle, w.possible, w.color))
}

func (w *page) finished() {
	w.say("Finished: exactly one solution.")
	w.WriteString("\n" + draw.Solution(w.puzzle, w.first, w.color) + "\n")
	switch n := len(w.spare.clues) + len(w.spare.rules); {
	case n == 0 && w.wasCut(findSpare):
		w.say("The time ran out before anything was found to be spare.")
		return
	case n == 0:
		w.say("Nothing is spare: every clue and rule is needed.")
	case n == 1:
		w.say("Spare, so it can go:")
	default:
		w.say("Spare, so any one of them can go (then inspect again):")
	}
	if w.list(w.spare); w.wasCut(findSpare) {
		w.say("The time ran out, so others may be spare too.")
	}
}

func (w *page) broken() {
	w.say("Broken: no solution.")
	w.WriteString("\n")
	switch n := len(w.clash.clues) + len(w.clash.rules); {
	case n == 0:
		w.say("The regions cannot be filled, even with no clue and no rule.")
		return
	case w.wasCut(findClash):
		w.say("These cannot all hold. The time ran out, so some may have no part in that:")
	case n == 1:
		w.say("This cannot hold, even alone:")
	default:
		w.say("These cannot all hold:")
	}
	w.list(w.clash)
	var covered []sudoku.Cell
	for _, rule := range w.formOf(w.clash).Rules {
		covered = append(covered, rule.Cells...)
	}
	if len(w.clash.clues)+len(covered) > 0 {
		w.WriteString("\n" + draw.Places(w.puzzle, w.clash.clues, covered, w.color))
	}
}

// list writes the clues in rows, and a line for each rule.
func (w *page) list(x *parts) {
	const cluesInARow = 5
	var clues []string
	for _, c := range x.clues {
		clues = append(clues, fmt.Sprintf("%s in %v", draw.Spell(w.puzzle, w.puzzle.Clues[c.Row][c.Col])[0], c))
	}
	var rows []string
	for row := range slices.Chunk(clues, cluesInARow) {
		rows = append(rows, strings.Join(row, ", "))
	}
	if label := "  " + text.Plural(len(clues), "clue") + ": "; rows != nil {
		w.WriteString(label + strings.Join(rows, ",\n"+strings.Repeat(" ", len(label))) + "\n")
	}
	for _, i := range x.rules {
		w.WriteString("  " + strings.Join(text.Wrap(Describe(w.puzzle, i).Text, columns-4), "\n    ") + "\n")
	}
}
