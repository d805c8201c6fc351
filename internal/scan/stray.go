package scan

import (
	"bytes"
	"regexp"
	"slices"
)

// maxHeld bounds the bad lines that wait to see whether a table follows.
const maxHeld = 16

// takeStray offers the table a line that has no whole grid, and reports whether
// it took it: as its header, as padding, or as one of its lines gone wrong.
// Dropping such a line would put the results out of step with the input.
func (t *table) takeStray(l *line, r *row) bool {
	if r.bad > 0 && (r.kind != cellRow || r.width >= 81) && t.takeHeader(l, l.whole()) {
		return true
	}
	if !t.active && !t.expectsLines() {
		if r.kind == cellRow && r.width > 25 && r.good == r.width {
			t.add(l.record(Grid{}, lengthFault(l.number, 1, r.width)))
			return true
		}
		t.header = header{}
		t.titled = t.titled || r.kind == textLine || r.kind == doubtfulRow
		return false
	}
	switch {
	case r.kind == fillerRow && (r.width < 9 || r.width >= minGridText || t.active && r.width == t.width):
		return true
	case r.kind == fillerRow:
		return false
	case t.isGridRow(r):
		t.end()
		return false
	case r.bad > 0 && t.isRemark(l):
		t.paused = true
		return false
	}
	record := t.badLine(l)
	if t.active || len(t.held) == maxHeld {
		t.add(record)
	} else {
		record.raw = slices.Clone(record.raw)
		t.held = append(t.held, record)
	}
	return true
}

// expectsLines reports whether the header is surely not a title such as "Sudoku".
func (t *table) expectsLines() bool {
	return t.header.decides || t.header.text != "" && t.header.text[0] >= 'a'
}

// takeHeader is stricter inside a table, where "not,a,puzzle" is a bad line.
func (t *table) takeHeader(l *line, within field) bool {
	h, ok := t.split.readHeader(l, within)
	if !ok || t.active && !t.paused && h.text != t.header.text && !h.namesBoth() {
		return false
	}
	t.header, t.held, t.paired = h, nil, false
	t.titled = t.titled || !h.decides
	return true
}

// readCommentedHeader takes a header that stands in a comment, as numpy writes it.
func (t *table) readCommentedHeader(l *line) {
	within := l.whole().without(l.text, "#/% \t")
	if h, ok := t.split.readHeader(l, within); ok && h.namesBoth() && !t.header.decides {
		t.header = h
	}
}

// isGridRow reports whether r starts a grid of nine rows, which ends the table.
func (t *table) isGridRow(r *row) bool {
	if r.kind == namesRow || r.kind == countingRow {
		return true
	}
	if r.kind == doubtfulRow { // It may have a word for a label.
		return !t.active && r.bad == 1 && r.width > 9
	}
	if r.kind != cellRow || r.width < 8 || r.end-r.first > 12 {
		return false
	}
	if !t.active {
		return r.width != t.header.width || r.bad <= 1
	}
	// Side by side, anything but nine cells is more likely what is left of 81.
	return r.width >= 9 && r.width != t.width && (r.bad == 0 || r.width == 10 && r.good == 9) && (r.width == 9 || r.pitch != r.width)
}

var (
	// "Difficulty: Easy", "Hard ones:", "The solution is unique." and "Grid 02".
	remarkPattern = regexp.MustCompile(`^(\d+\. )?[A-Z][\w /()]*:( .*)?$|^[A-Z0-9]\w* [\w .]*[a-z]\.$|^[A-Z][a-z]+\.? ?#?\d+$`)
	titlePattern  = regexp.MustCompile(`^[-=*\[ ]*[A-Z\x{FFFD}][\w\x{FFFD} ()#.:'-]*[-=*\] ]*$`)
)

// isRemark reports whether a line of text in a table is about the puzzles and
// does not stand in place of one.
func (t *table) isRemark(l *line) bool {
	text := bytes.Trim(l.text, " \t")
	if t.header.decides && t.header.delimiter != ' ' && bytes.IndexByte(text, t.header.delimiter) >= 0 {
		return false
	}
	text = bytes.TrimRight(text, ",;")
	return len(text) < 200 && (remarkPattern.Match(text) || (t.titled || t.paused) && titlePattern.Match(text))
}

func (t *table) badLine(l *line) Record {
	e, _ := t.locate(l)
	if e.fault == nil {
		if e.puzzle == nil {
			e.puzzle = []field{l.whole().trim(l.text)}
		}
		if _, e.fault = l.gridOf(e.puzzle); e.fault == nil {
			e.fault = faultf(l.number, 1, "the line is not like the others of its table")
		}
	}
	return l.record(Grid{}, e.fault)
}
