package web

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/inspection"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// A view is all that the page shows of a game, but for its clock.
type view struct {
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	Author      string   `json:"author"`
	Prose       string   `json:"prose"`
	Rules       []string `json:"rules"`
	Places      []string `json:"places"` // where each rule lies, for those who cannot see the picture
	Symbols     []string `json:"symbols"`
	TrueColours bool     `json:"trueColours"`

	Cells     []cellView `json:"cells"`     // row by row
	Remaining []int      `json:"remaining"` // of each digit; below 0 if there are too many
	Cages     []cageView `json:"cages"`
	CanUndo   bool       `json:"canUndo"`
	CanRedo   bool       `json:"canRedo"`
	Note      *note      `json:"note"`
	Hints     int        `json:"hints"`
	Solved    bool       `json:"solved"`
	Elsewhere bool       `json:"elsewhere"` // it was solved by another run, whose time and hints are not known
	Unsaved   string     `json:"unsaved"`

	Version string `json:"version"` // a hash of the above
	Picture string `json:"picture"`
	Cursor  int    `json:"cursor"` // the cell of the last move
}

type cellView struct {
	Label  string `json:"label"` // for a screen reader
	Digit  uint8  `json:"digit,omitempty"`
	Clue   bool   `json:"clue,omitempty"`
	Clash  bool   `json:"clash,omitempty"`
	Wrong  bool   `json:"wrong,omitempty"`
	Hinted bool   `json:"hinted,omitempty"`
}

// reply draws the picture only for a tab that has not seen this view. The caller holds t.mu.
func (t *table) reply(seen string) (reply, error) {
	s := t.run.State()
	if t.note.position != positionOf(s.Game) {
		t.note = note{}
	}
	v := t.view(s)
	data, err := json.Marshal(v)
	if v.Version = fmt.Sprintf("%.12x", sha256.Sum256(data)); err != nil || v.Version == seen {
		return reply{Seconds: s.Played.Seconds()}, err
	}
	var drawn game.Hint
	if t.note.Pictured {
		drawn = t.note.hint
	}
	v.Picture, err = picture(s.Game, drawn)
	v.Cursor = s.Cursor.Row*len(v.Symbols) + s.Cursor.Col
	return reply{s.Played.Seconds(), v}, err
}

func (t *table) view(s saves.State) *view {
	g, p := s.Game, s.Game.Puzzle()
	undo, redo := g.History()
	v := &view{
		ID: s.ID, Title: cmp.Or(s.Title, untitled), Author: text.OneLine(p.Author), Rules: variant.Describe(p),
		Cages: cageViews(g, p), CanUndo: undo > 0, CanRedo: redo > 0, Hints: s.Hints, Solved: g.Solved(), Elsewhere: s.Elsewhere,
	}
	for line := range strings.Lines(strings.TrimSpace(p.Prose)) {
		v.Prose += text.OneLine(line) + "\n"
	}
	v.TrueColours = needsTrueColours(p, v.Rules)
	if n := t.note; n.Text != "" {
		v.Note = &n
	}
	if t.unsaved != nil {
		v.Unsaved = "The game is not saved: " + text.Escape(t.unsaved.Error())
	}
	for digit := range uint8(len(p.Clues)) {
		v.Symbols, v.Remaining = append(v.Symbols, spell(p, digit+1)), append(v.Remaining, len(p.Clues))
	}
	conflicts := g.Conflicts()
	for row, digits := range g.Grid() {
		for col, digit := range digits {
			c := sudoku.Cell{Row: row, Col: col}
			cell := cellView{
				Digit: digit, Clue: p.Clues[row][col] != 0, Clash: slices.Contains(conflicts, c),
				Wrong: t.wrong[c] == contents(g, c, digit), Hinted: slices.Contains(t.note.cells, c),
			}
			if digit != 0 {
				v.Remaining[digit-1]--
			}
			cell.Label = cell.label(p, c, g.Marks(c))
			v.Cells = append(v.Cells, cell)
		}
	}
	v.placeRules(p)
	return v
}

// placeRules lists where the rules lie, and adds to each cell's label those that it is part of.
func (v *view) placeRules(p variant.Puzzle) {
	v.Places = []string{}
	for i, rule := range p.Rules {
		d := inspection.Describe(p, i)
		name := d.Name
		if cage, ok := rule.(variant.Cage); ok && cage.Sum != 0 {
			name = fmt.Sprintf("cage of %d at %v", cage.Sum, cage.Cells[0])
		}
		for j, c := range d.Cells {
			if slices.Index(d.Cells, c) == j { // A line may pass a cell twice.
				v.Cells[c.Row*len(p.Clues)+c.Col].Label += ", " + name
			}
		}
		if d.Text != d.Name {
			v.Places = append(v.Places, text.Sentence(d.Text))
		}
	}
}

func (v cellView) label(p variant.Puzzle, c sudoku.Cell, marks []uint8) string {
	label := fmt.Sprintf("Row %d, column %d, ", c.Row+1, c.Col+1)
	switch {
	case v.Clue:
		label += "clue " + spell(p, v.Digit)
	case v.Digit != 0:
		label += spell(p, v.Digit)
	case len(marks) > 0:
		label += "marks " + spell(p, marks...)
	default:
		label += "empty"
	}
	if p.Regions != nil && p.Regions[c.Row][c.Col] != 0 {
		label += fmt.Sprint(", region ", p.Regions[c.Row][c.Col])
	}
	if v.Clash {
		label += ", clashes"
	}
	if v.Wrong {
		label += ", wrong"
	}
	if v.Hinted {
		label += ", in the hint"
	}
	return label
}
