package terminal

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/text"
)

// The screen that a game needs. The last column stays empty, so no terminal scrolls.
const (
	Width        = 79
	Height       = 24
	cellWidth    = 5
	boardLines   = 20
	messageLines = Height - boardLines
)

// A style is a terminal's code for a look. Styles only repeat what the characters say, so
// the game works without colour.
type style string

const (
	bold        style = "1"
	faint       style = "2"
	inverse     style = "7"
	red         style = "1;31"
	yellow      style = "1;33"
	green       style = "1;32"
	entryColour style = "1;36"
)

// Screen returns the lines to show on a terminal of the given size.
func (t *Terminal) Screen(width, height int, colour bool) []string {
	if width <= Width || height < Height {
		lines := text.Wrap(fmt.Sprintf("The game needs %dx%d. Enlarge the window, or press q to save and quit.", Width+1, Height), max(width-1, 1))
		return lines[:min(len(lines), max(height, 1))]
	}
	if t.helping {
		return strings.Split(help, "\n")
	}
	v := view{Terminal: t, colour: colour, digits: stream.Classic(t.game().Grid())}
	v.conflicts = sudoku.Conflicts(v.digits) // Only a repeat is a clash, and not a digit outside the puzzle's own marks.
	if t.hint != nil && t.explained {
		v.reason = *t.hint
	}
	if v.reason.Step != nil {
		v.step = *v.reason.Step
	}
	v.stars = v.starred()
	lines := v.board()
	for i, line := range t.panel() {
		lines[i] += " " + line
	}
	if len(t.message) > messageLines {
		return slices.Concat(lines, t.message[:messageLines-1], []string{"(h: more)"})
	}
	return append(lines, t.message...)
}

func (t *Terminal) panel() []string {
	mode := "Pen"
	if t.pencil {
		mode = "PENCIL"
	}
	s := t.run.State()
	title := text.Wrap(s.Title, 16)
	return append(title[:min(len(title), 3)],
		"Time "+clock(s.Played),
		mode+" at "+t.cursor.String(),
		"",
		"arrows  move",
		"1-9     write",
		"0       erase",
		"p  pen or pencil",
		"f  fill in marks",
		"x  clear marks",
		"u  undo",
		"r  redo",
		"c  check",
		"h  hint",
		"?  help",
		"q  save and quit",
	)
}

func clock(played time.Duration) string {
	seconds := int(played / time.Second)
	if seconds < 3600 {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

// A view draws one screen.
type view struct {
	*Terminal
	colour    bool
	digits    sudoku.Grid
	conflicts []sudoku.Cell
	reason    game.Hint   // zero unless a hint's reason is on show
	step      sudoku.Step // that hint's, if it has one
	stars     []sudoku.Cell
}

// board draws each cell on two lines of five characters. The rules between the bands name the columns.
func (v *view) board() (lines []string) {
	const rule = "  ───c1────c2────c3──┼───c4────c5────c6──┼───c7────c8────c9──┤"
	for row := range 9 {
		if row == 3 || row == 6 {
			lines = append(lines, v.paint(faint, rule))
		}
		pair := [2]string{v.paint(faint, fmt.Sprint("r", row+1)), "  "}
		for col := range 9 {
			c := sudoku.Cell{Row: row, Col: col}
			for i, text := range v.cell(c) {
				pair[i] += v.gap(c == v.cursor, col%3 > 0 && v.cursor == sudoku.Cell{Row: row, Col: col - 1}) + text
				if col%3 == 2 {
					pair[i] += v.gap(false, c == v.cursor) + v.paint(faint, "│")
				}
			}
		}
		lines = append(lines, pair[:]...)
	}
	return lines
}

// gap is the space between two cells. Beside the cursor's cell it holds an arrow.
func (v *view) gap(beforeCursor, afterCursor bool) string {
	switch {
	case beforeCursor:
		return v.paint(inverse, ">")
	case afterCursor:
		return v.paint(inverse, "<")
	}
	return " "
}

func (v *view) cell(c sudoku.Cell) [2]string {
	chars, note := v.flag(c), []string(nil)
	switch digit := v.digits[c.Row][c.Col]; {
	case v.isClue(c):
		chars = append(chars, v.chars(bold, fmt.Sprintf("[%d]", digit))...)
	case digit != 0:
		chars = append(chars, v.chars(entryColour, fmt.Sprintf("(%d)", digit))...)
	default:
		chars = append(chars, v.pencilMarks(c)...)
	}
	switch {
	case len(chars) > cellWidth:
		chars, note = chars[:cellWidth], chars[cellWidth:min(len(chars), 2*cellWidth)]
	case slices.Contains(v.wrong, c) && v.digits[c.Row][c.Col] != 0:
		note = v.chars(red, "wrong")
	case slices.Contains(v.conflicts, c):
		note = v.chars(red, "clash")
	}
	return [2]string{centre(chars), centre(note)}
}

func centre(chars []string) string {
	spare := cellWidth - len(chars)
	return strings.Repeat(" ", spare/2) + strings.Join(chars, "") + strings.Repeat(" ", spare-spare/2)
}

// pencilMarks writes 18-3 for a cell where the hint removes 3 and leaves 1 and 8.
func (v *view) pencilMarks(c sudoku.Cell) []string {
	marks := v.game().Marks(c)
	if len(marks) == 0 && v.reason.FillMarks {
		marks = v.game().Candidates(c)
	}
	if len(marks) == 0 {
		return []string{"·"}
	}
	var kept []string
	struck := v.chars(red, "-")
	for _, d := range marks {
		switch mark, text := (sudoku.Candidate{Cell: c, Digit: d}), fmt.Sprint(d); {
		case slices.Contains(v.reason.Remove, mark):
			struck = append(struck, v.paint(red, text))
		case slices.Contains(v.step.Pattern, mark):
			kept = append(kept, v.paint(yellow, text))
		default:
			kept = append(kept, text)
		}
	}
	if len(struck) == 1 {
		return kept
	}
	return append(kept, struck...)
}

// flag is the character, if any, with which a check or a hint points a cell out.
func (v *view) flag(c sudoku.Cell) []string {
	isHere := func(candidate sudoku.Candidate) bool { return candidate.Cell == c }
	switch {
	case slices.Contains(v.wrong, c):
		return v.chars(red, "!")
	case slices.ContainsFunc(v.reason.Place, isHere):
		return v.chars(green, "+")
	case slices.ContainsFunc(v.step.Blockers, isHere):
		return v.chars(yellow, "#")
	case slices.Contains(v.stars, c):
		return v.chars(yellow, "*")
	}
	return nil
}

// starred returns the cells that a hint's reason rests on, or else those of its nudge.
func (v *view) starred() []sudoku.Cell {
	cells := slices.Concat(v.reason.Erase, v.reason.Refill)
	candidates := slices.Clone(v.step.Pattern)
	for _, link := range slices.Concat(v.step.Chains...) {
		candidates = append(append(candidates, link.Candidate), link.Group...)
	}
	for _, c := range candidates {
		cells = append(cells, c.Cell)
	}
	if len(cells) == 0 && v.hint != nil {
		return v.hint.Look
	}
	return cells
}

// chars paints each character of text by itself, so that the caller can still count columns.
func (v *view) chars(s style, text string) (chars []string) {
	for _, char := range text {
		chars = append(chars, v.paint(s, string(char)))
	}
	return chars
}

func (v *view) paint(s style, text string) string {
	if !v.colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[m"
}

const help = `Fill the grid so that every row, column and box holds 1 to 9.

  arrows   Move the cursor, which is >here<
  1 to 9   Write a digit; with the pencil, turn its mark on or off
  0        Erase the entry, or else the marks. Space and Delete do the same
  p        Change between pen and pencil
  f, x     Fill in the marks of the cells that have none; clear all marks
  u, r     Undo; redo
  c        Check the entries and marks against the solution
  h        A hint. Press once for a nudge, again for the reason, again to do it
  q        Save and quit. "sudoku play" takes the game up again

  [5]      A clue                 clash   The digit stands twice in a unit
  (5)      Your entry             !       The check found a mistake here
  138      Pencil marks           *       Look here, says the hint
  18-3     The hint removes 3     +       The hint fills this cell
                                  #       This digit blocks the alternatives

r4c2 is the cell in row 4 and column 2. Boxes are numbered row by row.
A hint takes the marks of a cell for all that it can be. A digit hides that
mark in the cells that see it, until it is erased.

Press any key to go back.`
