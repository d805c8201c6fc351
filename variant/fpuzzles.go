package variant

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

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
	file, err := fpuzzles.Decode(data, ruleForms())
	if err != nil {
		return Puzzle{}, nil, err
	}
	size := len(file.Grid)
	p = Puzzle{Clues: NewGrid(size), Regions: Boxes(size), Title: file.Title, Author: file.Author, Prose: file.Prose}
	for c := range allCells(size) {
		square := file.Grid[c.Row][c.Col]
		if p.Clues[c.Row][c.Col] = square.Given; square.HasRegion {
			p.Regions[c.Row][c.Col] = square.Region
		}
	}
	if p.hasBoxes() {
		p.Regions = nil
	}
	for _, e := range file.Rules {
		i := slices.IndexFunc(ruleTable, func(row ruleRow) bool { return slices.Contains(row.forms, e.Form) })
		p.Rules = append(p.Rules, ruleTable[i].read(e))
	}
	if err = p.validateRead(); err == nil && len(file.Drawings) > 0 {
		p.Drawings, err = fpuzzles.EncodeDrawings(fpuzzles.WithoutCopies(file.Drawings, p.ruleCopies()))
	}
	if err != nil {
		return Puzzle{}, nil, err
	}
	return p, file.Solution, nil
}

// validateRead is Validate for a puzzle from a file. Setters draw other boards with regions
// of other sizes, and with rules that reach into the ring of cells round the grid.
func (p Puzzle) validateRead() error {
	if err := p.checkBoard(); err != nil {
		return fpuzzles.OtherBoard{Err: err}
	}
	err := p.Validate()
	if off := (offBoardError{}); errors.As(err, &off) && onBoard(move{1, 1}.from(off.cell), off.size+2) {
		return fpuzzles.OtherBoard{Err: err}
	}
	return err
}

func ruleForms() (forms []fpuzzles.Form) {
	for _, row := range ruleTable {
		forms = append(forms, row.forms...)
	}
	return forms
}

// ruleKeys returns every key that stands for rules.
func ruleKeys() []string { return fpuzzles.Keys(ruleForms()) }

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
	entries, err := p.entries()
	if err != nil {
		return nil, err
	}
	drawings, err := fpuzzles.DecodeDrawings(p.Drawings)
	if err != nil {
		return nil, err
	}
	file, copies := fpuzzles.Puzzle{Title: p.Title, Author: p.Author, Prose: p.Prose, Grid: p.squares(), Rules: entries}, p.ruleCopies()
	file.Drawings = slices.Concat(drawings, copies)
	text, err := fpuzzles.Encode(file, ruleForms())
	if errors.Is(err, fpuzzles.ErrTooLong) {
		// The aids only repeat the rules, so they give way to the puzzle itself.
		file.Drawings = slices.Concat(drawings, slices.DeleteFunc(copies, func(d fpuzzles.Drawing) bool { return d.CopyOf == fpuzzles.Aid }))
		return fpuzzles.Encode(file, ruleForms())
	}
	return text, err
}

func (p Puzzle) squares() [][]fpuzzles.Square {
	size := len(p.Clues)
	rows, regions, boxes := make([][]fpuzzles.Square, size), p.regions(), Boxes(size)
	for c := range allCells(size) {
		rows[c.Row] = append(rows[c.Row], fpuzzles.Square{
			Given: p.Clues[c.Row][c.Col], HasRegion: regions.at(c) != boxes.at(c), Region: regions[c.Row][c.Col],
		})
	}
	return rows
}

func (p Puzzle) entries() (entries []entry, err error) {
	for _, rule := range p.shownRules() {
		r, ok := asBuiltIn(rule)
		if !ok {
			return nil, fault(rule, nil, "f-puzzles JSON has no form for it: %w", errors.ErrUnsupported)
		}
		if marks, ok := r.(PencilMarks); ok && len(marks.Digits) == 0 {
			return nil, fault(r, []sudoku.Cell{marks.Cell}, "the cell's sets of marks have no digit in common")
		}
		entries = append(entries, rowOf(r).write(r))
	}
	return entries, nil
}

// A copied rule is one that f-puzzles or SudokuPad would not show, and so is written as drawings too.
type copied interface {
	copies(p Puzzle) []fpuzzles.Drawing
}

// A captioned rule has no mark in the grid, and is stated in words beside it.
type captioned interface {
	caption(p Puzzle) string
}

func (p Puzzle) ruleCopies() (copies []fpuzzles.Drawing) {
	var captions []string
	for _, rule := range p.shownRules() {
		r, _ := asBuiltIn(rule)
		switch r := r.(type) {
		case copied:
			copies = append(copies, r.copies(p)...)
		case captioned:
			captions = append(captions, r.caption(p))
		}
	}
	if captions != nil {
		size, row := len(p.Clues), p.captionRow()
		text := strings.Join(slices.Compact(slices.Sorted(slices.Values(captions))), ", ")
		copies = append(copies, fpuzzles.TextAid(text, 0.6, size, sudoku.Cell{Row: row}, sudoku.Cell{Row: row, Col: size - 1}))
	}
	return copies
}

// captionRow returns the row below or above the grid that has no outside clue, or else one further down.
func (p Puzzle) captionRow() int {
	taken := map[int]bool{}
	for _, rule := range p.Rules {
		if r, ok := asBuiltIn(rule); ok {
			taken[rowOf(r).write(r).Cell.Row] = true
		}
	}
	for _, row := range []int{len(p.Clues), -1} {
		if !taken[row] {
			return row
		}
	}
	return len(p.Clues) + 1
}
