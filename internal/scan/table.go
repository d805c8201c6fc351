package scan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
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
		r = t.choose(sh, -1, -1)
	}
	t.above, t.proven = nil, true
	if r.Fault == nil {
		t.paired = r.Solution != nil
		t.blanks = r.holes() > 0 && strings.Count(sh.text, "0")+strings.Count(sh.text, ".") < r.holes()
	}
	r = t.describe(r, sh)
	t.plain = plainLayoutOf(sh, &r)
	return r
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
	shift := 0
	if extra > 0 && gridAt(h.first) < 0 && gridAt(h.first+extra) >= 0 {
		shift = extra
	}
	solution := h.solution
	if solution >= 0 {
		solution += shift
	}
	for _, column := range h.puzzles {
		if i := gridAt(column + shift); i >= 0 {
			return t.choose(sh, i, solution)
		}
	}
	// No column has the puzzle's name, or that one holds an id. The first line settles where the puzzle is.
	i := slices.IndexFunc(sh.grids, func(g found) bool { return g.index != h.solution })
	switch {
	case i >= 0 && t.proven && sh.grids[i].index == t.column,
		i >= 0 && (len(h.puzzles) == 0 || !t.proven && !sh.grids[i].isFull() && isID(sh.fields, h.puzzles[0])):
		return t.choose(sh, i, h.solution)
	case len(h.puzzles) == 0 && len(sh.grids) > 0 && !t.paired: // a table of solutions alone
		return t.choose(sh, 0, -1)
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
		return faultf(sh.number, 1, "%s, but the header has %d", text.Plural(len(fields), "field"), width)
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
func (t *table) choose(sh *shape, puzzle, solutionColumn int) Record {
	grids, named := sh.grids, puzzle >= 0
	if len(grids) == 0 {
		return t.badLine(sh)
	}
	// Whatever a header says, a full grid is the solution of an open one. That may be the header of a file that this one was joined to.
	if puzzle = max(puzzle, 0); puzzle < 2 && len(grids) > 1 {
		own, other := &grids[puzzle], &grids[1-puzzle]
		if own.Fault == nil && own.isFull() && !other.isFull() && other.holes() < other.size*other.size {
			puzzle, solutionColumn = 1-puzzle, own.index
		}
	}
	r := grids[puzzle].Record
	t.column = grids[puzzle].index
	for i := range grids {
		other := &grids[i]
		inColumn := other.index == solutionColumn && (other.follows(&r) || !runsOn(sh, other, t.header))
		isLater := other.follows(&r) && (named || other.holes() < r.holes() || other.isFull() && r.holes() > 0)
		switch {
		case i == puzzle || r.Fault != nil || named && !inColumn && other.isMask():
		case !inColumn && !isLater && (len(grids) > 2 || other.size > 0 || !isSpoiltSolution(sh, other)):
			return faultf(sh.number, other.at+1, "a second puzzle starts here, want one a line")
		case r.Solution == nil && (inColumn || solutionColumn < 0 && (!named || other.isFull())):
			r.Solution = &other.Record
		}
	}
	if r.Solution == nil && solutionColumn >= 0 && isID(sh.fields, solutionColumn) {
		bad := sh.notAGrid(sh.fields[solutionColumn])
		r.Solution = &bad
	}
	return t.inContext(r, sh, &grids[puzzle], named)
}

// runsOn reports whether the line has more fields than its header, or g twice its cells, as when a line end is lost.
func runsOn(sh *shape, g *found, h *header) bool {
	return h != nil && len(sh.fields) > len(h.names) || g.size == 0 && len(sh.fields[g.index].text) >= 2*81-2
}

// inContext applies what the rest of the line says about the grid g: a label, HoDoKu's list, or that its puzzle is lost.
func (t *table) inContext(r Record, sh *shape, g *found, named bool) Record {
	before := sh.text[:g.at]
	if label := strings.TrimRight(before, " \t\"'"); strings.HasSuffix(label, ":") || strings.HasSuffix(label, "=") {
		r.role = roleOf(label)
	}
	lacksPuzzle := t.active && t.paired && g.index > 0 || cellSymbols.count(before) > 81-9
	switch {
	case r.Fault != nil:
	case lacksPuzzle && !named && len(sh.grids) == 1 && r.holes() == 0 && r.role == noRole:
		return faultf(sh.number, 1, "the line has a solution but no puzzle")
	case r.size == 9 && strings.Contains(before, ":") && hodokuPattern.MatchString(before):
		fields, _ := sh.whole().from(g.at).split(':')
		if len(fields) < 3 {
			return faultf(sh.number, len(sh.text)+1, "the line ends before its list of removed candidates does")
		}
		r.strikeOut(sh.line, fields[1])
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
	case cellSymbols.spans(f.text), isGroup(f.text) && len(f.text) > maxSize:
		if r := l.readCompact(f); r.Fault != nil {
			return Record{Line: r.Line, Fault: r.Fault}
		}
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
