package draw

import (
	"fmt"
	"strings"

	"github.com/sudoku/sudoku"
)

// A markedCell is a cell of the board, with its part in some steps.
type markedCell struct {
	digit, placed       uint8
	candidates, removed sudoku.Digits // candidates only if they are to be shown
	cited               bool          // the reasoning rests on it
	blocker, blocked    bool          // it holds a digit behind a single; such a digit rules it out
}

type markedBoard [9][9]markedCell

// Steps draws b for a terminal, with the cells of the steps marked and a key
// below, and with pencil marks on request. Characters carry every mark, and colour only repeats them.
// Several steps show only their effects, since one's evidence could not be told from another's.
func Steps(b *sudoku.Board, steps []sudoku.Step, pencil, color bool) string {
	m := newMarkedBoard(b, pencil)
	for _, step := range steps {
		m.markEffect(step)
	}
	if len(steps) == 1 {
		m.markEvidence(b, steps[0])
	}
	return m.draw(color) + m.key()
}

// Candidates draws b with its pencil marks.
func Candidates(b *sudoku.Board, color bool) string {
	return newMarkedBoard(b, true).draw(color)
}

func newMarkedBoard(b *sudoku.Board, pencil bool) *markedBoard {
	m, g := new(markedBoard), b.Grid()
	for c := range sudoku.AllCells() {
		if m.at(c).digit = g[c.Row][c.Col]; pencil {
			m.at(c).candidates = b.Candidates(c)
		}
	}
	return m
}

func (m *markedBoard) at(c sudoku.Cell) *markedCell { return &m[c.Row][c.Col] }

func (m *markedBoard) markEvidence(b *sudoku.Board, step sudoku.Step) {
	for _, c := range step.Pattern {
		m.at(c.Cell).cited = true
	}
	for _, chain := range step.Chains {
		for _, link := range chain {
			m.at(link.Candidate.Cell).cited = true
		}
	}
	for _, c := range step.Blockers {
		m.at(c.Cell).blocker = true
	}
	if len(step.Blockers) == 0 {
		return
	}
	for _, unit := range step.Units { // The other places that the digit might seem to have.
		for _, c := range b.Cells(unit) {
			cell := m.at(c)
			cell.blocked = cell.digit == 0 && cell.placed == 0 && !cell.cited
		}
	}
}

func (m *markedBoard) markEffect(step sudoku.Step) {
	for _, c := range step.Remove {
		m.at(c.Cell).removed |= sudoku.DigitsOf(c.Digit)
	}
	for _, c := range step.Place {
		m.at(c.Cell).placed = c.Digit
	}
}

// text gives "5" for a filled cell, "138" or "(1)" for candidates, "*138" if they
// are cited, "18-3" if one is removed, and ">3<" for a digit placed. A single
// has "#3" for a blocker, and "x" before a cell that it blocks.
func (cell *markedCell) text(color bool) string {
	paint := func(code, s string) string {
		if !color {
			return s
		}
		return "\x1b[" + code + "m" + s + "\x1b[0m"
	}
	const bold, red, green, yellow, cyan = "1", "1;31", "1;32", "1;33", "36"
	kept := digitList(cell.candidates &^ cell.removed)
	switch {
	case cell.blocker:
		return paint(yellow, fmt.Sprint("#", cell.digit))
	case cell.digit != 0:
		return " " + paint(bold, fmt.Sprint(cell.digit))
	case cell.placed != 0:
		return paint(green, fmt.Sprint(">", cell.placed, "<"))
	case cell.candidates == 0 && cell.blocked:
		return " " + paint(yellow, "x")
	case cell.candidates == 0:
		kept = "."
	case cell.candidates.Len() == 1:
		kept = "(" + kept + ")"
	}
	text := " " + paint(cyan, kept)
	if cell.cited {
		text = paint(yellow, "*"+kept)
	}
	if cell.blocked {
		text = paint(yellow, "x") + paint(cyan, kept)
	}
	if cell.removed != 0 {
		text += paint(red, "-"+digitList(cell.removed))
	}
	return text
}

func digitList(digits sudoku.Digits) string {
	var list []byte
	for d := range digits.All() {
		list = append(list, '0'+d)
	}
	return string(list)
}

// draw makes each column as wide as it needs, and numbers rows and columns.
func (m *markedBoard) draw(color bool) string {
	widths := [9]int{3, 3, 3, 3, 3, 3, 3, 3, 3}
	for c := range sudoku.AllCells() {
		if cell := m.at(c); cell.candidates != 0 {
			widths[c.Col] = max(widths[c.Col], len(cell.text(false))+1)
		}
	}
	var text strings.Builder
	line := func(label, left, middle, right string, column func(c int) string) {
		row := label + left
		for c := range 9 {
			if c == 3 || c == 6 {
				row += middle
			}
			row += column(c)
		}
		text.WriteString(strings.TrimRight(row+right, " ") + "\n")
	}
	dashes := func(c int) string { return strings.Repeat("─", widths[c]) }
	line("   ", " ", " ", "", func(c int) string { return fmt.Sprintf("c%-*d", widths[c]-1, c+1) })
	line("   ", "┌", "┬", "┐", dashes)
	for r := range m {
		if r == 3 || r == 6 {
			line("   ", "├", "┼", "┤", dashes)
		}
		line(fmt.Sprintf("r%d ", r+1), "│", "│", "│", func(c int) string {
			return m[r][c].text(color) + strings.Repeat(" ", widths[c]-len(m[r][c].text(false)))
		})
	}
	line("   ", "└", "┴", "┘", dashes)
	return text.String()
}

// key explains the marks that the board uses.
func (m *markedBoard) key() string {
	var cited, blocker, blocked, removed, placed, lone bool
	for c := range sudoku.AllCells() {
		cell := m.at(c)
		cited, lone = cited || cell.cited && cell.placed == 0, lone || cell.candidates.Len() == 1 && cell.placed == 0
		blocker, blocked = blocker || cell.blocker, blocked || cell.blocked
		removed, placed = removed || cell.removed != 0, placed || cell.placed != 0
	}
	return signs{cited, blocker, blocked, removed, placed, lone}.key()
}

// signs says which marks a board uses.
type signs struct{ cited, blocker, blocked, removed, placed, lone bool }

func (s signs) key() string {
	var key string
	for _, entry := range []struct {
		used    bool
		meaning string
	}{
		{s.cited, "* look here"}, {s.blocker, "#n blocker"}, {s.blocked, "x blocked"},
		{s.removed, "-n remove n"}, {s.placed, ">n< place n"}, {s.lone, "(n) last candidate"},
	} {
		if entry.used {
			key += "   " + entry.meaning
		}
	}
	return key + "\n"
}
