package game

import (
	"context"
	"errors"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/text"
)

// A hint is given in three stages: a nudge, the reason, and the effect, which ends it.
type hint struct {
	nudge, reason string
	explained     bool
	look          []sudoku.Cell // marked with the nudge
	step          sudoku.Step   // marked with the reason
	showsMarks    bool          // the reason is about marks, so they appear where there are none
	after         position
}

// advanceHint takes the hint on show to its next stage, or starts one.
func (g *Game) advanceHint(ctx context.Context, shown *hint) {
	switch {
	case shown == nil:
		h, err := g.newHint(ctx)
		if err != nil {
			g.Say("No hint: %v.", err)
			return
		}
		g.hint = h
		g.hints++
		g.Say("%s (h: the reason)", sentence(h.nudge))
	case !shown.explained:
		g.hint, shown.explained = shown, true
		g.Say("%s (h: do it)", sentence(shown.reason))
	default:
		g.record(shown.after)
		if len(shown.step.Place) > 0 {
			g.cursor = shown.step.Place[0].Cell
		}
		g.Say("Done. Press u to take it back, or h for the next hint.")
	}
}

// newHint mends a mistake first, since any step from there could be wrong too.
func (g *Game) newHint(ctx context.Context) (*hint, error) {
	h := &hint{after: g.position()}
	switch entries, marks := g.mistakes(); {
	case len(entries) > 0:
		c := entries[0]
		h.nudge, h.reason = "an entry is wrong", "the entry in "+c.String()+" is wrong, so erase it"
		h.step.Pattern = []sudoku.Candidate{{Cell: c}}
		h.after.entries[c.Row][c.Col] = 0
		return h, nil
	case len(marks) > 0:
		c := marks[0]
		h.nudge, h.reason = "a cell's marks leave out its digit", "the marks in "+c.String()+" leave out its digit, so fill them in again"
		h.step.Pattern = []sudoku.Candidate{{Cell: c}}
		h.after.marks[c.Row][c.Col] = allDigits
		return h, nil
	}
	board, err := g.board()
	if err != nil {
		return nil, err
	}
	steps, err := board.Hint(ctx)
	if err != nil {
		return nil, err
	}
	h.step = steps[0] // the game is not over, so there is one
	h.nudge, h.reason = h.step.Nudge(), h.step.String()
	if len(steps) > 1 {
		h.nudge = "the next digit takes " + text.Plural(len(steps), "step") + ". First, " + h.nudge
	}
	for _, u := range h.step.Units {
		cells := board.Cells(u)
		h.look = append(h.look, cells[:]...)
	}
	// A single rests on no marks but those that the player has, and a naked one's evidence is its very cell.
	h.showsMarks = h.step.Technique != sudoku.OnlyChoice && h.step.Technique != sudoku.Elimination
	if h.showsMarks {
		if len(h.look) == 0 {
			h.look = evidence(&h.step)
		}
		h.after = g.withMarksFilled()
	}
	for _, c := range h.step.Remove {
		h.after.marks[c.Cell.Row][c.Cell.Col] &^= sudoku.DigitsOf(c.Digit)
	}
	for _, c := range h.step.Place {
		h.after.entries[c.Cell.Row][c.Cell.Col] = c.Digit
	}
	return h, nil
}

// board returns the position as the library takes it. A cell without marks could be anything.
func (g *Game) board() (sudoku.Board, error) {
	board, err := sudoku.NewBoard(g.digits())
	filled := g.withMarksFilled()
	for c := range sudoku.AllCells() {
		if possible := g.possible(c); possible != 0 {
			err = errors.Join(err, board.SetCandidates(c, possible&filled.marks[c.Row][c.Col]))
		}
	}
	return board, err
}

// evidence returns the cells that a step's reason rests on.
func evidence(s *sudoku.Step) (cells []sudoku.Cell) {
	for _, c := range s.Pattern {
		cells = append(cells, c.Cell)
	}
	for _, chain := range s.Chains {
		for _, link := range chain {
			cells = append(cells, link.Candidate.Cell)
			for _, c := range link.Group {
				cells = append(cells, c.Cell)
			}
		}
	}
	return cells
}

// sentence gives text a full stop and, unless it starts with a cell's name, a capital.
func sentence(text string) string {
	if len(text) > 1 && (text[1] < '0' || text[1] > '9') {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return strings.TrimSuffix(text, ".") + "."
}
