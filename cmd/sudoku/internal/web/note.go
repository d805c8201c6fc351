package web

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/text"
)

// A note stands beside the board until the position changes: a stage of a hint, or the result of a check.
type note struct {
	Heading  string `json:"heading"`
	Text     string `json:"text"`
	Stage    int    `json:"stage"`    // of a hint, from 1 to 3
	Pictured bool   `json:"pictured"` // the picture shows the hint's step

	position string
	hint     game.Hint
	cells    []sudoku.Cell // to highlight
}

// positionOf returns a text that changes with any digit or mark.
func positionOf(g *game.Game) string {
	var position strings.Builder
	for row, digits := range g.Grid() {
		for col, digit := range digits {
			position.WriteString(contents(g, sudoku.Cell{Row: row, Col: col}, digit))
		}
	}
	return position.String()
}

func contents(g *game.Game, c sudoku.Cell, digit uint8) string {
	return fmt.Sprintf("%d%d", digit, g.Marks(c))
}

func (t *table) say(heading, words string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.note = note{Heading: heading, Text: words, position: positionOf(t.run.State().Game)}
}

// check marks the mistakes, each until its cell changes.
func (t *table) check(g *game.Game) {
	entries, marks, grid := g.Mistakes(), g.WrongMarks(), g.Grid()
	t.wrong = map[sudoku.Cell]string{}
	for _, c := range slices.Concat(entries, marks) {
		t.wrong[c] = contents(g, c, grid[c.Row][c.Col])
	}
	t.note = note{Heading: "All correct so far", Text: "Every entry agrees with the solution.", position: positionOf(g)}
	var faults []string
	if len(entries) > 0 {
		faults = append(faults, "The wrong digit stands in "+list(entries)+".")
	}
	if len(marks) > 0 {
		faults = append(faults, "The marks leave out the right digit in "+list(marks)+".")
	}
	if len(faults) > 0 {
		t.note.Heading, t.note.Text = text.Plural(len(t.wrong), "mistake"), strings.Join(faults, " ")
	}
}

// A hintAt is a hint, and the position that it was found for.
type hintAt struct {
	game.Hint
	position string
}

func findHint(ctx context.Context, g *game.Game, patience time.Duration) (hintAt, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	position := positionOf(g)
	h, err := g.Hint(ctx)
	return hintAt{h, position}, err
}

// hint shows the next stage: the nudge, the reason, or the effect.
func (t *table) hint(s *saves.State, h hintAt) error {
	if h.position != positionOf(s.Game) { // Another tab moved during the search.
		return nil
	}
	n := note{Stage: 1, position: h.position, hint: h.Hint}
	if t.note.Stage < 3 && t.note.hint.Key == h.Key {
		n.Stage += t.note.Stage
	}
	switch n.Stage {
	case 1:
		n.Heading, n.Text, n.cells = "Hint 1 of 3: where to look", text.Sentence(h.Nudge), h.Look
		if h.Left > 1 {
			n.Text += fmt.Sprintf(" It takes %d steps to reach the next digit.", h.Left)
		}
		if t.counted != h.Key {
			s.Hints, t.counted = s.Hints+1, h.Key
		}
	case 2:
		n.Heading, n.Text, n.cells = "Hint 2 of 3: why", text.Sentence(h.Reason), h.Cells
		n.Pictured = h.Step != nil || h.VariantStep != nil
	case 3:
		if err := s.Game.Follow(h.Hint); err != nil {
			return err
		}
		n.Heading, n.position = "Hint 3 of 3: done", positionOf(s.Game)
		n.Text, n.cells = effect(s.Game, h.Hint)
	}
	t.note = n
	return nil
}

// effect says what following h has done, and where.
func effect(g *game.Game, h game.Hint) (string, []sudoku.Cell) {
	p, cells := g.Puzzle(), slices.Concat(h.Erase, h.Refill)
	var done []string
	if len(h.Erase) > 0 {
		done = append(done, "erased "+list(h.Erase))
	}
	if len(h.Refill) > 0 {
		done = append(done, "filled in the marks of "+list(h.Refill))
	}
	removed := map[sudoku.Cell][]string{}
	var from []sudoku.Cell
	for _, c := range h.Remove {
		if removed[c.Cell] = append(removed[c.Cell], spell(p, c.Digit)); len(removed[c.Cell]) == 1 {
			from = append(from, c.Cell)
		}
	}
	cells = append(cells, from...)
	for len(from) > 0 { // Cells that lose the same digits share a clause.
		digits := removed[from[0]]
		alike := slices.DeleteFunc(slices.Clone(from), func(c sudoku.Cell) bool { return !slices.Equal(removed[c], digits) })
		from = slices.DeleteFunc(from, func(c sudoku.Cell) bool { return slices.Contains(alike, c) })
		done = append(done, "removed "+text.And(digits)+" from "+list(alike))
	}
	for _, c := range h.Place {
		done, cells = append(done, fmt.Sprintf("placed %s in %v", spell(p, c.Digit), c.Cell)), append(cells, c.Cell)
	}
	return text.Sentence(strings.Join(done, "; ")), cells
}

func list(cells []sudoku.Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.String()
	}
	return text.And(names)
}
