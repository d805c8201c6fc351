package fpuzzles

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
)

const (
	minSize = 4
	maxSize = 25
)

// A Puzzle is what an f-puzzles object says.
type Puzzle struct {
	Title, Author, Prose string

	Grid     [][]Square
	Rules    []Rule
	Drawings []Drawing
	Solution json.RawMessage // for [DecodeSolution], since a bad one does not spoil the puzzle
}

// A Square is a cell of the grid.
type Square struct {
	Given     uint8
	HasRegion bool  // if not, the cell is in its usual box
	Region    uint8 // from 1, or 0 for none
}

// OtherBoard is the error for a board that f-puzzles can draw and this module does not have.
type OtherBoard struct{ Err error }

func (e OtherBoard) Error() string   { return e.Err.Error() + "; such a board is not supported" }
func (e OtherBoard) Unwrap() []error { return []error{e.Err, errors.ErrUnsupported} }

// Decode reads an object whose rules have the given forms, and refuses any other key. The
// cells' marks come first among the Rules, and the rest follow in the order of the forms.
func Decode(data []byte, forms []Form) (Puzzle, error) {
	if len(data) > MaxBytes {
		return Puzzle{}, ErrTooLong
	}
	var o Object
	if err := json.Unmarshal(data, &o); err != nil {
		return Puzzle{}, fmt.Errorf("the JSON is broken: %w", err)
	}
	var p Puzzle
	o.Take("title", &p.Title)
	o.Take("author", &p.Author)
	o.Take("ruleset", &p.Prose)
	o.Take("solution", &p.Solution)
	o.Drop("disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage", "fogofwar", "foglight")
	p.takeGrid(&o)
	p.takeRules(&o, forms)
	p.Drawings = slices.DeleteFunc(takeDrawings(&o), Drawing.isNote)
	return p, o.Close("rule")
}

func (p *Puzzle) takeGrid(o *Object) {
	var rows [][]Object
	o.Need("grid", &rows)
	size := Number(len(rows))
	o.Take("size", &size)
	if size < minSize || size > maxSize {
		o.Fail(OtherBoard{fmt.Errorf("the size is %d, want %d to %d", size, minSize, maxSize)})
	} else if len(rows) != int(size) {
		o.Failf("the grid has %d rows, want %d", len(rows), size)
	}
	for i, row := range rows {
		if len(row) != int(size) {
			o.Failf("row %d has %d cells, want %d", i+1, len(row), size)
		}
	}
	if o.Err() != nil {
		return
	}
	p.Grid = make([][]Square, size)
	for row, cells := range rows {
		p.Grid[row] = make([]Square, size)
		for col := range cells {
			c := sudoku.Cell{Row: row, Col: col}
			if err := p.takeSquare(c, entry{&cells[col], len(rows)}); err != nil {
				o.Fail(&sudoku.CellError{Cell: c, Err: err})
			}
		}
	}
}

func (p *Puzzle) takeSquare(c sudoku.Cell, e entry) error {
	square := &p.Grid[c.Row][c.Col]
	var value, region Number
	// A value that is not given is a player's.
	if e.Take("given", new(bool)) && e.Take("value", &value) {
		square.Given = e.digit(value)
	}
	if slices.Contains([]string{"null", "-1", `"-1"`}, string(e.Raw("region"))) {
		e.Drop("region")
		square.HasRegion = true
	} else if e.Take("region", &region) {
		if int(region) >= e.size {
			e.Fail(OtherBoard{fmt.Errorf("the region is %d, want 0 to %d", region, e.size-1)})
		}
		square.HasRegion, square.Region = true, uint8(region+1)
	}
	if marks := e.digits(MarksKey); marks != nil {
		p.Rules = append(p.Rules, Rule{Form: Form{MarksKey, Marks}, Cell: c, Digits: marks})
	}
	e.Drop("value", "centerPencilMarks", "cornerPencilMarks", "candidates", "c", "cArray", "highlight", "highlightArray", "parity")
	return e.Close("key")
}

// Encode writes p without its Solution. A cell may have one set of marks.
func Encode(p Puzzle, forms []Form) ([]byte, error) {
	o := Object{}.Put("size", len(p.Grid))
	for _, text := range [][2]string{{"title", p.Title}, {"author", p.Author}, {"ruleset", p.Prose}} {
		if text[1] != "" {
			o = o.Put(text[0], text[1])
		}
	}
	text, err := putDrawings(p.putRules(p.putGrid(o), forms), p.Drawings).MarshalJSON()
	if err == nil && len(text) > MaxBytes {
		err = ErrTooLong
	}
	if err != nil {
		return nil, err
	}
	return text, nil
}

func (p Puzzle) putGrid(o Object) Object {
	rows := make([][]Object, len(p.Grid))
	for row, squares := range p.Grid {
		for _, square := range squares {
			var cell Object
			if square.Given != 0 {
				cell = cell.Put("value", square.Given).Put("given", true)
			}
			if square.HasRegion && square.Region == 0 {
				cell = cell.Put("region", nil)
			} else if square.HasRegion {
				cell = cell.Put("region", square.Region-1)
			}
			rows[row] = append(rows[row], cell)
		}
	}
	for _, r := range p.Rules {
		if r.Shape == Marks {
			cell := &rows[r.Cell.Row][r.Cell.Col]
			*cell = cell.Put(MarksKey, Numbers(r.Digits))
		}
	}
	return o.Put("grid", rows)
}
