package variant

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

// UnmarshalJSON reads an f-puzzles object, with the errors of [Parse]. On an error, or
// for null, p is unchanged.
func (p *Puzzle) UnmarshalJSON(data []byte) error {
	if string(bytes.TrimSpace(data)) == "null" {
		return nil
	}
	parsed, _, err := decodePuzzle(data)
	if err != nil {
		return parseError(1, 1, err)
	}
	*p = parsed
	return nil
}

// decodePuzzle returns the puzzle in an f-puzzles object, and the solution that it claims.
func decodePuzzle(data []byte) (p Puzzle, solution json.RawMessage, err error) {
	if len(data) > fpuzzles.MaxBytes {
		return Puzzle{}, nil, fpuzzles.ErrTooLong
	}
	var o fpuzzles.Object
	if err := json.Unmarshal(data, &o); err != nil {
		return Puzzle{}, nil, fmt.Errorf("the JSON is broken: %w", err)
	}
	o.Take("title", &p.Title)
	o.Take("author", &p.Author)
	o.Take("ruleset", &p.Prose)
	o.Take("solution", &solution)
	o.Drop("disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage", "fogofwar", "foglight")
	p.decodeGrid(&o)
	p.decodeRules(&o)
	p.decodeDrawings(&o)
	if err = o.Close("rule"); err == nil {
		err = p.Validate()
	}
	if err != nil {
		return Puzzle{}, nil, err
	}
	return p, solution, nil
}

func (p *Puzzle) decodeGrid(o *fpuzzles.Object) {
	var rows [][]fpuzzles.Object
	o.Need("grid", &rows)
	size := fpuzzles.Number(len(rows))
	o.Take("size", &size)
	p.Clues, p.Regions = NewGrid(int(size)), Boxes(int(size))
	if p.Clues == nil {
		o.Failf("the size is %d, want %d to %d", size, minSize, maxSize)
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
	for c := range allCells(int(size)) {
		if err := p.decodeCell(c, &rows[c.Row][c.Col]); err != nil {
			o.Fail(&sudoku.CellError{Cell: c, Err: err})
		}
	}
	if slices.EqualFunc(p.Regions, Boxes(int(size)), slices.Equal) {
		p.Regions = nil
	}
}

func (p *Puzzle) decodeCell(c sudoku.Cell, o *fpuzzles.Object) error {
	size := len(p.Clues)
	var given bool
	var value, region fpuzzles.Number
	// A value that is not given is a player's.
	if o.Take("given", &given) && o.Take("value", &value) {
		p.Clues[c.Row][c.Col] = takenDigit(o, value, size)
	}
	if string(o.Raw("region")) == "null" {
		p.Regions[c.Row][c.Col] = 0
	} else if o.Take("region", &region) {
		if int(region) >= size {
			o.Failf("the region is %d, want 0 to %d", region, size-1)
		}
		p.Regions[c.Row][c.Col] = uint8(region + 1)
	}
	if marks := takeDigits(o, "givenPencilMarks", size); marks != nil {
		p.Rules = append(p.Rules, PencilMarks{Cell: c, Digits: marks})
	}
	o.Drop("value", "centerPencilMarks", "cornerPencilMarks", "candidates", "c", "cArray", "highlight", "parity")
	return o.Close("key")
}

func takenDigit(o *fpuzzles.Object, n fpuzzles.Number, size int) uint8 {
	if int(n) > size {
		o.Fail(rangeError(size))
	}
	return uint8(n)
}

func takeDigits(o *fpuzzles.Object, key string, size int) (digits []uint8) {
	var numbers []fpuzzles.Number
	o.Take(key, &numbers)
	for _, n := range numbers {
		digits = append(digits, takenDigit(o, n, size))
	}
	return digits
}

// numbers keeps digits from being written as bytes, in base64.
func numbers(digits []uint8) []int {
	list := make([]int, len(digits))
	for i, d := range digits {
		list[i] = int(d)
	}
	return list
}

// decodeSolution reads a flat list of digits, or at sizes up to 9 a string of them.
func decodeSolution(data json.RawMessage, size int) (Grid, error) {
	var cells []json.RawMessage
	var text string
	if json.Unmarshal(data, &text) == nil {
		for _, r := range text {
			cells = append(cells, json.RawMessage(string(r)))
		}
	} else if json.Unmarshal(data, &cells) != nil {
		return nil, errors.New("the solution is not a list of digits")
	}
	if len(cells) != size*size {
		return nil, fmt.Errorf("the solution has %d cells, want %d", len(cells), size*size)
	}
	g := NewGrid(size)
	for i, cell := range cells {
		var n fpuzzles.Number
		blank := slices.Contains([]string{"", ".", "null"}, string(bytes.Trim(cell, `"`)))
		if !blank && (n.UnmarshalJSON(cell) != nil || int(n) > size) {
			return nil, fmt.Errorf("the solution has no digit from 1 to %d at %v", size, sudoku.Cell{Row: i / size, Col: i % size})
		}
		g[i/size][i%size] = uint8(n)
	}
	return g, nil
}

// MarshalJSON writes p as an f-puzzles object, or the zero Puzzle as null. It refuses a
// malformed puzzle, and a rule of your own with a [*RuleError]. When the object is read
// back, its rules may come in another order.
func (p Puzzle) MarshalJSON() ([]byte, error) {
	if p.Clues == nil && p.Rules == nil && p.Regions == nil && p.Title+p.Author+p.Prose+string(p.Drawings) == "" {
		return []byte("null"), nil
	}
	if err := p.Validate(); err != nil {
		return nil, err
	}
	o := fpuzzles.Object{}.Put("size", len(p.Clues))
	for _, text := range [][2]string{{"title", p.Title}, {"author", p.Author}, {"ruleset", p.Prose}} {
		if text[1] != "" {
			o = o.Put(text[0], text[1])
		}
	}
	o = p.encodeDrawings(p.encodeRules(p.encodeGrid(o)))
	text, err := o.MarshalJSON()
	if err == nil && len(text) > fpuzzles.MaxBytes {
		err = fpuzzles.ErrTooLong
	}
	if err != nil {
		return nil, err
	}
	return text, nil
}

func (p Puzzle) encodeGrid(o fpuzzles.Object) fpuzzles.Object {
	size := len(p.Clues)
	rows, regions, boxes := make([][]fpuzzles.Object, size), p.regions(), Boxes(size)
	marks := p.pencilMarks()
	for c := range allCells(size) {
		var cell fpuzzles.Object
		if d := p.Clues.at(c); d != 0 {
			cell = cell.Put("value", d).Put("given", true)
		}
		if region := regions.at(c); region == 0 {
			cell = cell.Put("region", nil)
		} else if region != boxes.at(c) {
			cell = cell.Put("region", region-1)
		}
		if digits, marked := marks[c]; marked {
			if len(digits) == 0 {
				o.Fail(fault(PencilMarks{Cell: c}, []sudoku.Cell{c}, "the cell's sets of marks have no digit in common"))
			}
			cell = cell.Put("givenPencilMarks", numbers(digits))
		}
		rows[c.Row] = append(rows[c.Row], cell)
	}
	return o.Put("grid", rows)
}

// pencilMarks returns, for each cell that has any, the digits that all its marks allow.
func (p Puzzle) pencilMarks() map[sudoku.Cell][]uint8 {
	marks := map[sudoku.Cell][]uint8{}
	for r := range rulesOf[PencilMarks](p.Rules) {
		digits, marked := marks[r.Cell]
		if !marked {
			digits = slices.Compact(slices.Sorted(slices.Values(r.Digits)))
		}
		marks[r.Cell] = slices.DeleteFunc(digits, func(d uint8) bool { return !slices.Contains(r.Digits, d) })
	}
	return marks
}
