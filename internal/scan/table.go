package scan

import (
	"regexp"
	"slices"
	"strings"
)

// A table reads the layout with one puzzle a line.
type table struct {
	header *header // the names in force
	above  *line   // the line of words just above, which may be a header of unknown names

	active bool // the last record was one of its lines
	paused bool // a blank line or a title came after that
	titled bool // a title stands above its lines, so more may stand between them
	proven bool // the header has had a line under it

	// What the last line was like.
	column int  // of the puzzle
	paired bool // it had a solution
	blanks bool // its blanks were dashes or empty fields, so a line of those alone is an empty grid
	plain  plainLayout
}

// end notes that a grid in another layout has come. A header that has had lines under it is kept, in case they go on.
func (t *table) end() {
	if !t.proven {
		t.header = nil
	}
	t.active, t.titled, t.above = false, false, nil
}

// governs reports whether the header says which columns of the line hold what.
func (t *table) governs(sh *shape) bool {
	h := t.header
	if !h.decides() || h.delimiter != sh.delimiter {
		return false
	}
	extra := len(sh.fields) - len(h.names)
	return h.delimiter != ' ' || h.isSpread() || extra == 0 || extra == 1 // Spaces inside a field would shift the columns.
}

// accepts reports whether h names the columns of the lines to come. It is
// stricter inside a table, where "not,a,puzzle" is a bad line.
func (t *table) accepts(h *header) bool {
	repeated := t.header != nil && slices.Equal(h.names, t.header.names)
	return repeated || (h.decides() || h.namesAny() && len(h.names) == 1) && (!t.active || t.paused || h.namesBoth())
}

func (t *table) setHeader(h *header) {
	t.header, t.above, t.proven, t.paired = h, nil, false, false
}

// isPadding tells a line of commas or dashes from an empty grid. It is a grid
// only at the very start, or among others that write their blanks in that way.
func (t *table) isPadding(sh *shape) bool {
	return padding.spans(sh.text) && (len(sh.grids) != 1 || sh.number > 1 && !t.blanks)
}

var padding = charsOf("-_*,;|\t \"")

// read returns the record of a line with a whole grid.
func (t *table) read(sh *shape) Record {
	if t.above != nil && !t.header.decides() { // A line of as many words is a header, whatever they are.
		if fields, _ := t.above.whole().split(sh.delimiter); len(fields) == len(sh.fields) && len(fields) > 1 && sh.delimiter != ' ' {
			t.header = newHeader(t.above, fields, sh.delimiter)
		}
	}
	var r Record
	if t.governs(sh) {
		r = t.readNamed(sh)
	} else {
		r = t.choose(sh, sh.grids, -1, -1)
	}
	t.above, t.proven = nil, true
	if r.Fault == nil {
		t.paired = r.Solution != nil
		t.blanks = r.holes() > 0 && strings.Count(sh.text, "0")+strings.Count(sh.text, ".") < r.holes()
	}
	t.plain = plainLayoutOf(sh, &r, t.header)
	return t.describe(r, sh)
}

func (t *table) describe(r Record, sh *shape) Record {
	r.Line, r.OneLine, r.text, r.delimiter = sh.number, true, []byte(sh.raw), sh.delimiter
	if h := t.header; h != nil && (h.delimiter == sh.delimiter || len(h.names) == 1 && len(sh.fields) == 1) {
		r.header = h
	}
	return r
}

// readNamed goes by the header.
func (t *table) readNamed(sh *shape) Record {
	h := t.header
	extra := len(sh.fields) - len(h.names)
	if h.isSpread() {
		return h.readSpread(sh)
	}
	if len(h.puzzles) > 0 && h.solution < 0 && extra == 80 { // one name for 81 fields
		return fillFlat(sh.cells(sh.fields[h.puzzles[0]:][:81]))
	}
	gridAt := func(column int) int {
		return slices.IndexFunc(sh.grids, func(g found) bool { return g.index == column })
	}
	// R leaves the name of its first column out, and a comma in a name shifts what follows.
	for _, shift := range [...]int{0, max(extra, 0)} {
		for _, column := range h.puzzles {
			i := gridAt(column + shift)
			if shifted := extra > 0 && h.solution >= 0 && gridAt(h.solution) < 0 && gridAt(h.solution+extra) >= 0; i < 0 || shift == 0 && shifted && gridAt(column+extra) >= 0 {
				continue
			}
			if h.solution < 0 {
				return t.choose(sh, sh.grids, i, -1)
			}
			return t.choose(sh, sh.grids, i, h.solution+shift)
		}
	}
	// No column has the puzzle's name, or that one holds an id. The first line settles where the puzzle is.
	i := slices.IndexFunc(sh.grids, func(g found) bool { return g.index != h.solution })
	switch {
	case i >= 0 && t.proven && sh.grids[i].index == t.column,
		i >= 0 && (len(h.puzzles) == 0 || !t.proven && !sh.grids[i].isFull() && isID(sh.fields, h.puzzles[0])):
		return t.choose(sh, sh.grids, i, h.solution)
	case len(h.puzzles) == 0 && len(sh.grids) > 0 && !t.paired: // a table of solutions alone
		return t.choose(sh, sh.grids, 0, -1)
	}
	r := t.badLine(sh)
	if i := gridAt(h.solution); i >= 0 {
		r.Solution = &sh.grids[i].Record
	}
	return r
}

func isID(fields []field, column int) bool {
	return column < len(fields) && !fields[column].isEmpty() && !isMissing(fields[column].text)
}

// readSpread takes the cells from the columns that have their names.
func (h *header) readSpread(sh *shape) Record {
	fields, width := sh.fields, len(h.names)
	if len(fields) == width+1 && !fields[width].isEmpty() && (h.delimiter == ' ' || fields[0].at > 0) {
		fields = fields[1:] // R's row name
	}
	// A separator too many or too few may stand anywhere among empty fields.
	_, end, written := filled(fields)
	if len(fields) != width && (written < end || end > width || end < width-1 || len(fields) <= slices.Max(slices.Concat(h.cells, h.solutionCells))) {
		return faultf(sh.number, 1, "%s, but the header has %d", plural(len(fields), "field"), width)
	}
	read := func(columns []int) *Record {
		cells := make([]cell, len(columns))
		for i, c := range columns {
			cells[i] = sh.cell(fields[c])
		}
		r := fillFlat(cells)
		return &r
	}
	r := read(h.cells)
	if h.solutionCells != nil {
		if r.Solution = read(h.solutionCells); r.isFull() && !r.Solution.isFull() && r.Solution.holes() < len(h.cells) {
			r, r.Solution.Solution, r.Solution = r.Solution, r, nil
		}
	}
	return *r
}

// choose makes a record of the grids in a line. The puzzle is the one with the given index, or
// else the first that is not full. Every other must be its solution, or on the way there.
func (t *table) choose(sh *shape, grids []found, puzzle, solutionColumn int) Record {
	named := puzzle >= 0
	if len(grids) == 0 {
		return t.badLine(sh)
	}
	if !named {
		if puzzle = 0; len(grids) > 1 && grids[0].size > 0 && grids[0].isFull() && grids[0].holes() < grids[1].holes() && grids[0].Fault == nil && !grids[1].isFull() {
			puzzle = 1
		}
	}
	g := &grids[puzzle]
	r := g.Record
	t.column = g.index
	for i := range grids {
		other := &grids[i]
		switch {
		case i == puzzle || r.Fault != nil || named && other.index != solutionColumn && other.isMask():
		case other.index == solutionColumn && r.Solution == nil && (other.size > 0 || len(sh.fields[other.index].text) < 2*81-2):
			r.Solution = &other.Record
		case other.size == 0 && len(grids) == 2 && isSpoiltSolution(sh, other) && r.Solution == nil,
			other.follows(&r) && (named || r.holes() > 0 && (other.holes() < r.holes() || other.isFull())):
			if r.Solution == nil && solutionColumn < 0 && (!named || other.isFull()) {
				r.Solution = &other.Record
			}
		default:
			return faultf(sh.number, other.at+1, "a second puzzle starts here, want one a line")
		}
	}
	if solutionColumn >= 0 && solutionColumn < len(sh.fields) && r.Solution == nil && isID(sh.fields, solutionColumn) {
		bad := sh.notAGrid(sh.fields[solutionColumn])
		r.Solution = &bad
	}
	before := sh.text[:g.at]
	if label := strings.TrimRight(before, " \t\"'"); strings.HasSuffix(label, ":") || strings.HasSuffix(label, "=") {
		r.role = roleOf(label)
	}
	if !named && r.Fault == nil && len(grids) == 1 && r.holes() == 0 && r.role == noRole &&
		(t.active && t.paired && len(sh.fields) > 1 && g.index > 0 || cellSymbols.count(before) > 81-9) {
		return faultf(sh.number, 1, "the line has a solution but no puzzle")
	}
	if hodokuPattern.MatchString(before) && r.size == 9 {
		if rest := sh.whole().from(g.at).text; strings.Count(rest, ":") >= 2 {
			fields, _ := sh.whole().from(g.at).split(':')
			r.strikeOut(sh.line, fields[1])
		} else {
			r.Fault = faultf(sh.number, len(sh.text)+1, "the line ends before its list of removed candidates does").Fault
		}
	}
	return r
}

// isSpoiltSolution tells a solution with a few digits too many or too few, or one that a spreadsheet rounded, from a spoilt puzzle.
func isSpoiltSolution(sh *shape, g *found) bool {
	text := sh.text[g.at:runEnds.find(sh.text, g.at)]
	return isRounded(text) || len(text) >= minGridText && len(text) < 81+9 && clueDigits.count(text) > len(text)-9
}

var (
	hodokuPattern = regexp.MustCompile(`^\s*"?:[^:]*:[^:]*:`)

	// "Difficulty: Easy", "Hard ones:", "The solution is unique." and "Grid 02".
	remarkPattern = regexp.MustCompile(`(?i)^(\d+\. )?[a-z][\w /()]*:( .*)?$|^\w+ [\w .]*[a-z]\.$|^[a-z]+\.? ?#?\d+$`)
	titlePattern  = regexp.MustCompile(`(?i)^[-=*\[ ]*[a-z\x{FFFD}][\w\x{FFFD} ()#.:'-]*[-=*\] ]*$`)
	// What programs write where they have no grid to give.
	lackPattern = regexp.MustCompile(`(?i)^(no|not|none|n/a|error|invalid|missing|failed|unsolvable|timeout|timed out)\b(\.?$|[^.])`)
)

// expects reports whether a line without a whole grid stands in place of a record.
// Dropping it would put the results out of step with the input.
func (t *table) expects(sh *shape) bool {
	text := strings.TrimRight(strings.TrimSpace(sh.text), ",;")
	switch {
	case sh.kind == fillerLine || !t.active && (t.header == nil || !t.header.decides() && len(t.header.puzzles) == 0):
		return false
	case sh.kind == rowLine && sh.row.words+sh.row.slips == 0 && sh.row.width >= minSize:
		return t.active && !t.paused
	case t.governs(sh) && sh.delimiter != ' ' || len(text) > 200 || lackPattern.MatchString(text):
		return true
	}
	isTitle := (t.titled || t.paused) && titlePattern.MatchString(text)
	return !isTitle && !remarkPattern.MatchString(text)
}

// badLine says why a line of the table has no puzzle.
func (t *table) badLine(sh *shape) Record {
	f := sh.whole().trim()
	if h := t.header; t.governs(sh) && !h.isSpread() {
		column := t.column
		if len(h.puzzles) > 0 && !t.proven {
			column = h.puzzles[0]
		}
		if f = sh.whole().from(len(sh.text)); column < len(sh.fields) && column != h.solution {
			f = sh.fields[column]
		}
	}
	return t.describe(sh.notAGrid(f), sh)
}

func (l *line) notAGrid(f field) Record {
	switch {
	case f.isEmpty():
		return faultf(l.number, l.column(f), "the puzzle is missing")
	case cellSymbols.spans(f.text):
		return countFault(l.number, l.column(f), len(f.text), 81)
	case isGroup(f.text) && len(f.text) > maxSize:
		return l.readCompact(f)
	}
	return faultf(l.number, l.column(f), "%q is not a grid of 81 cells", excerpt(l.source(f)))
}

// Fields returns the columns of a OneLine record as they came, without quotes and surrounding spaces.
func (r *Record) Fields() []string {
	if !r.OneLine {
		return nil
	}
	l := newLine(r.Line, string(r.text))
	fields, _ := l.whole().split(r.delimiter)
	return l.texts(fields)
}

// Header returns the names of the Fields, or nil if they have none.
func (r *Record) Header() []string {
	if r.header == nil {
		return nil
	}
	if fields := r.Fields(); len(fields) == len(r.header.names)+1 && fields[len(fields)-1] != "" && digits.spans(fields[0]) {
		return append([]string{""}, r.header.names...) // R's row names
	}
	return slices.Clone(r.header.names)
}

// Text returns the line of a OneLine record, and that of its header, as they came.
func (r *Record) Text() (header, record string) {
	if r.header != nil {
		header = r.header.raw
	}
	return header, string(r.text)
}
