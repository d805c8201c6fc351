package scan

import (
	"bytes"
	"strings"
)

// A table reads the layout with one puzzle a line.
type table struct {
	out    *queue
	split  *splitter
	header header

	active bool     // the last thing read was one of its lines
	paused bool     // a blank line or title came after that
	titled bool     // there was a title above a line
	held   []Record // bad lines under what may yet turn out to be a title

	// What the lines so far were like.
	paired         bool // the last had a solution
	solutionColumn int  // where no header gives it, or 0
	width          int
	blanks         uint8 // as blankBits
}

// An entry locates the grids in a line of a table. Each is one field or 81.
type entry struct {
	puzzle, solution []field
	fault            *Fault
	column           int // of the solution, if no header gave it
}

func (l *line) gridOf(fields []field) (Grid, *Fault) {
	if len(fields) == 81 {
		return l.gridOfFields(fields)
	}
	return l.grid(fields[0])
}

// read returns the record in l, if l has something that is meant as a whole grid.
func (t *table) read(l *line) (Record, bool) {
	e, ok := t.locate(l)
	if !ok || t.isPadding(l) {
		return Record{}, false
	}
	t.width = len(t.split.fields)
	if e.fault != nil {
		return l.record(Grid{}, e.fault), true
	}
	t.solutionColumn, t.paired = e.column, len(e.solution) > 0
	for _, f := range e.puzzle {
		t.blanks |= fillerBits(f.in(l.text))
	}
	return l.record(l.gridOf(e.puzzle)), true
}

// isPadding tells a line of commas or dashes from an empty grid. It is a grid
// only at the very start, or among others that write their blanks in that way.
func (t *table) isPadding(l *line) bool {
	content := bytes.TrimLeft(l.text, ",;|\t \"")
	return l.number > 1 && consistsOf(content, "-_*,;|\t \"") && fillerBits(content)&t.blanks == 0
}

// fillerBits returns the blankBits in text, other than for marks that never fill a line.
func fillerBits(text []byte) uint8 {
	if len(text) == 0 {
		return emptyBit
	}
	if at := bytes.IndexAny(text, "-_*"); at >= 0 {
		return blankBit(text[at : at+1])
	}
	return 0
}

func (t *table) add(r Record) {
	t.release()
	t.out.add(r)
	t.active, t.paused = true, false
}

// release hands out the lines that were held back.
func (t *table) release() {
	for _, r := range t.held {
		t.out.add(r)
	}
	t.held = nil
}

// end notes that a grid in another layout has begun. A header that has had
// lines under it is kept, in case they go on.
func (t *table) end() {
	if t.width == 0 {
		t.header = header{}
	}
	t.active, t.titled, t.held = false, false, nil
}

// governs reports whether the header applies to l.
func (t *table) governs(l *line) bool {
	h := &t.header
	if !h.decides {
		return false
	}
	if h.delimiter == ' ' && !h.spread { // Spaces inside a field would shift the columns.
		extra := len(t.split.split(l.text, l.whole(), ' ')) - h.width
		return extra == 0 || extra == 1
	}
	return bytes.IndexByte(l.text, h.delimiter) >= 0 || t.active && !t.paused
}

// delimiter returns the header's delimiter, or else the one next to the first grid.
func (t *table) delimiter(l *line) byte {
	if t.governs(l) {
		return t.header.delimiter
	}
	run, ok := findGridText(l.text, 0)
	if !ok {
		return t.spreadDelimiter(l)
	}
	after := bytes.TrimLeft(l.text[run.to:], ` "'`)
	before := bytes.TrimRight(l.text[:run.from], ` "'=`)
	delimiters := ",;\t|:" + string(rune(t.split.declared))
	switch {
	case len(after) > 0 && isOneOf(after[0], delimiters):
		return after[0]
	case len(before) > 0 && isOneOf(before[len(before)-1], delimiters):
		return before[len(before)-1]
	}
	return ' '
}

func (t *table) fields(l *line) []field {
	return t.split.split(l.text, l.whole(), t.delimiter(l))
}

func (t *table) strings(l *line) []string {
	fields := t.fields(l)
	texts := make([]string, len(fields))
	for i, f := range fields {
		texts[i] = string(l.source(f))
		if bytes.HasSuffix(bytes.TrimRight(l.text[:f.from], " "), []byte(`"`)) {
			texts[i] = strings.ReplaceAll(texts[i], `""`, `"`)
		}
	}
	return texts
}

func (t *table) solution(l *line) (Grid, *Fault) {
	e, _ := t.locate(l)
	if len(e.solution) == 0 || len(e.solution) == 1 && (e.solution[0].len() == 0 || isMissing(e.solution[0].in(l.text))) {
		return Grid{}, nil
	}
	g, fault := l.gridOf(e.solution)
	if fault != nil {
		fault.Cause = "in the solution: " + fault.Cause
	}
	return g, fault
}

// opensQuote reports whether l is a line of a table that ends inside a quoted field.
func (t *table) opensQuote(l *line) bool {
	if bytes.Count(l.text, []byte(`"`))%2 == 0 {
		return false
	}
	if _, ok := findGridText(l.text, 0); !ok && !t.governs(l) {
		return false
	}
	delimiter := t.delimiter(l)
	t.split.split(l.text, l.whole(), delimiter)
	return t.split.unclosed && (delimiter != ' ' || t.header.decides)
}

// claims reports whether l is a line of a table although a list starts at the given index.
func (t *table) claims(l *line, at int) bool {
	if _, ok := findGridText(l.text[:at], 0); ok {
		return true
	}
	if !t.governs(l) || at == 0 {
		return false
	}
	_, ok := t.locate(l)
	return ok
}
