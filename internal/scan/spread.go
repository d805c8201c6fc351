package scan

import (
	"bytes"
	"slices"
)

// This file reads lines that spread a grid over 81 fields.

func (t *table) spreadDelimiter(l *line) byte {
	if bytes.Count(l.text, []byte("|")) >= 80 {
		return '|'
	}
	return t.split.delimiter(l.text)
}

func (t *table) locateNamedSpread(l *line, fields []field) (entry, bool) {
	h := &t.header
	_, end, _ := filled(fields)
	if len(fields) < minGridText || countCells(l.text, fields) < minGridText {
		return entry{}, false
	}
	puzzle := h.puzzles[0]
	hasRoom := len(fields) >= max(puzzle, h.solution)+81 && end <= h.width
	if len(fields) != h.width && (!hasRoom || slices.ContainsFunc(fields[:end], isEmptyField) || end < h.width-1) {
		return entry{fault: faultf(l.number, 1, "%s, but the header has %d", plural(len(fields), "field"), h.width)}, true
	}
	e := entry{puzzle: fields[puzzle : puzzle+81]}
	if h.solution >= 0 {
		e.solution = fields[h.solution : h.solution+81]
	}
	return e, true
}

// locateSpread finds the run of 81 cells in a line without a header.
func locateSpread(l *line, fields []field) (entry, bool) {
	first, end, count := filled(fields)
	isPaddedRow := end-first <= 12 && (len(fields) < 80 || len(fields) > 83)
	others := len(fields) - countCells(l.text, fields)
	isPaddedTitle := others > 0 && count <= 2*others
	if len(fields) < minGridText || isPaddedRow || isPaddedTitle || others > len(fields)/4 {
		return entry{}, false
	}
	if len(fields) == 81 {
		return entry{puzzle: fields}, true
	}
	isCellAt := func(i int) bool { return isCell(fields[i].in(l.text)) }
	var longest interval
	for run := range spans(len(fields), func(i int) bool { return isCellAt(i) && isCellAt(i-1) }) {
		if run.len() > longest.len() {
			longest = run
		}
		if run.len() >= 81 {
			break
		}
	}
	// A neighbour that looks like a mistyped cell may well be one, and then the run is shifted.
	for _, i := range []int{longest.from - 1, longest.to} {
		if i >= 0 && i < len(fields) && (fields[i].len() == 1 || longest.len() < 79 && i > 0 && i < len(fields)-1) {
			return entry{fault: digitFault(l.number, i, l.cell(fields[i]))}, true
		}
	}
	return placeSpread(l, fields[longest.from:longest.to]), true
}

// placeSpread finds one grid, or a puzzle and its solution, in a run of cells.
func placeSpread(l *line, run []field) entry {
	first, end, count := filled(run)
	if count == end-first && count >= 79 { // The blanks are written, so empty fields are padding.
		run, first, end = run[first:end], 0, count
	}
	size := 81
	if end-first > 81 && len(run) >= 162 {
		size = 162
	}
	from, to := max(end-size, 0), min(first, len(run)-size)
	column := run[0].column()
	switch {
	case len(run) > size && len(run) <= size+3 && from > to:
		return entry{fault: faultf(l.number, column, "%d cells, want %d; if one is an id or a rating, name the columns in a header", len(run), size)}
	case from > to:
		return entry{fault: lengthFault(l.number, column, len(run))}
	case from < to && count > 0:
		return entry{fault: faultf(l.number, column, "%d fields, the first and last empty: cannot tell which %d are the grid", len(run), size)}
	}
	return entry{puzzle: run[from : from+81], solution: run[from+81 : from+size]}
}
