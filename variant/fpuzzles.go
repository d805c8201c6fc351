package variant

import (
	"bytes"
	"encoding/json"
	"errors"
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
	if err = p.Validate(); err == nil {
		p.Drawings, err = fpuzzles.EncodeDrawings(fpuzzles.WithoutCopies(file.Drawings, p.ruleCopies()))
	}
	if err != nil {
		return Puzzle{}, nil, err
	}
	return p, file.Solution, nil
}

func decodeSolution(data json.RawMessage, size int) (Grid, error) {
	return fpuzzles.DecodeSolution(data, size)
}

func ruleForms() (forms []fpuzzles.Form) {
	for _, row := range ruleTable {
		forms = append(forms, row.forms...)
	}
	return forms
}

// ruleKeys returns every key that stands for rules.
func ruleKeys() []string { return fpuzzles.Keys(ruleForms()) }

func numbers(digits []uint8) []int { return fpuzzles.Numbers(digits) }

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
	return fpuzzles.Encode(fpuzzles.Puzzle{
		Title: p.Title, Author: p.Author, Prose: p.Prose,
		Grid: p.squares(), Rules: entries, Drawings: append(drawings, p.ruleCopies()...),
	}, ruleForms())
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

func (p Puzzle) ruleCopies() (copies []fpuzzles.Drawing) {
	for _, rule := range p.shownRules() {
		if r, ok := rule.(copied); ok && rowOf(rule) != nil {
			copies = append(copies, r.copies(p)...)
		}
	}
	return copies
}
