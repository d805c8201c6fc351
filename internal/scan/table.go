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

	wordsAt, blankAt, recordAt int // the last line of each kind

	active     bool // the last record was one of its lines
	paused     bool // a blank line or a title came after that
	afterBlank bool // a blank line did, so what follows may be another file
	titled     bool // a title stands above its lines, so more may stand between them
	proven     bool // the header has had a line under it

	// What the last line was like.
	width, column int    // its number of fields, and that of the puzzle
	paired        bool   // it had a solution
	reversed      bool   // the solution stood before the puzzle
	blanks        bool   // its blanks were dashes or empty fields, so a line of those alone is an empty grid
	link          *shape // the rest of it, if it had a link in a column
	plain         plainLayout

	// What the lines since the last blank one were like.
	numbered bool // a colon and a number followed a puzzle, so no such number is a removed candidate
	lone     int  // how many may be solutions whose puzzles are lost; mostLone once one is not
}

// mostLone is the number of full grids after which a table is taken to hold nothing else.
const mostLone = 20

// resume notes that one of its lines was a record.
func (t *table) resume(line int) {
	t.afterBlank = line < t.blankAt // A small grid is known for one only some lines later.
	t.active, t.paused, t.link = true, t.afterBlank, nil
}

// end notes that a puzzle in another layout ended on the given line. A header that has
// had lines under it is kept until a blank line, in case they go on.
func (t *table) end(line int) {
	if t.wordsAt <= line { // Later words are for what comes next.
		if !t.proven || t.afterBlank {
			t.header = nil
		}
		t.titled, t.above = false, nil
	}
	t.active, t.link = false, nil
}

func (t *table) addBlank(line int) {
	t.titled = t.titled && t.recordAt <= t.blankAt // A title that has had a record beside it is spent.
	t.blankAt = line
	t.paused, t.afterBlank, t.above, t.link, t.numbered, t.lone = true, true, nil, nil, false, 0
}

// addWords takes a title, or a header of unknown names.
func (t *table) addWords(sh *shape) {
	t.titled = t.titled || !t.active || t.afterBlank
	t.paused, t.above, t.wordsAt = true, sh.line, sh.number
}

// addComment takes the header that numpy writes as a comment.
func (t *table) addComment(sh *shape) {
	names := sh.whole().from(len(sh.text) - len(strings.TrimLeft(sh.text, "#/% \t")))
	fields, _ := names.split(sh.delimiter)
	if h := newHeader(sh.line, fields, sh.delimiter); h.namesBoth() && (!t.header.decides() || t.afterBlank) {
		t.setHeader(h, sh.number)
	}
}

// addLink takes the rest of a line in which the Guest found a puzzle.
func (t *table) addLink(rest *shape) {
	if t.governs(rest) {
		t.proven, t.afterBlank, t.above, t.width = true, false, nil, len(rest.fields)
		t.column = max(slices.IndexFunc(rest.fields, field.isEmpty), 0)
	} else {
		t.end(rest.number)
	}
	if rest.delimiter != ' ' && slices.ContainsFunc(rest.fields, field.isEmpty) {
		t.link = rest
	}
}

// lacksLink reports whether the line is a row like the last, but for that one's link.
func (t *table) lacksLink(sh *shape) bool {
	isGridRow := sh.kind <= countingLine && sh.row.words == 0 && sh.row.width >= minSize
	isAlike := t.link != nil && sh.delimiter == t.link.delimiter && len(sh.fields) == len(t.link.fields)
	return isAlike && !isGridRow && sh.kind != fillerLine
}

// hasPlaceFor reports whether a record is surely due on the line.
func (t *table) hasPlaceFor(sh *shape) bool {
	return t.lacksLink(sh) || t.expects(sh) && (t.governs(sh) || !t.afterBlank && (t.active || t.header.decides()))
}

// delimiter returns the one that the header announces, or 0.
func (t *table) delimiter() byte {
	if !t.header.decides() || t.header.delimiter == ' ' {
		return 0
	}
	return t.header.delimiter
}

// holds reports whether the line stands under the header. After a blank line it does only
// if it is laid out like those before, since it may belong to another file.
func (t *table) holds(sh *shape) bool {
	h := t.header
	if h == nil || !t.afterBlank || !t.proven {
		return h != nil
	}
	sameWidth := len(sh.fields) == t.width || len(sh.fields) == len(h.names)
	switch {
	case sh.delimiter != h.delimiter && len(h.names) > 1:
		return false
	case len(sh.grids) == 0 || h.isSpread():
		return sameWidth
	case sh.grids[0].index == t.column:
		if t.column > 0 && sh.grids[0].isFull() {
			return sameWidth && !isVoid(sh.fields[t.column-1])
		}
		return sameWidth || t.column > 0
	}
	// A solution whose puzzle is lost is the table's, but not a full grid beside a number.
	g := &sh.grids[0]
	return sameWidth && g.index == h.solution && g.isFull() && !numberPattern.MatchString(sh.fields[min(t.column, len(sh.fields)-1)].text)
}

// governs reports whether the header says which columns of the line hold what.
func (t *table) governs(sh *shape) bool {
	h := t.header
	if !h.decides() || h.delimiter != sh.delimiter || !t.holds(sh) {
		return false
	}
	extra := len(sh.fields) - len(h.names)
	return h.delimiter != ' ' || h.isSpread() || extra == 0 || extra == 1 // Spaces inside a field would shift the columns.
}

// namesPuzzleIn reports whether the header makes a puzzle of cells that could also be a row.
func (t *table) namesPuzzleIn(sh *shape) bool {
	return t.governs(sh) && (len(sh.grids) > 0 || sh.kind == rowLine && t.header.isSpread() && sh.row.width > maxRowCells)
}

// awaitsQuote reports whether the line is a record that ends inside a quoted field.
func (t *table) awaitsQuote(sh *shape) bool {
	switch {
	case sh.openQuote < 0:
		return false
	case sh.kind == recordLine:
		return sh.delimiter != ' ' || t.holds(sh)
	}
	return sh.kind == gamesLine || t.governs(sh) && sh.kind != commentLine || t.holds(sh) && sh.openQuote == 0
}

// accepts reports whether h, made of the line, names the columns of the lines to come. It is
// stricter inside a table, where "not,a,puzzle" is a bad line.
func (t *table) accepts(sh *shape, h *header) bool {
	if isLabel := strings.HasSuffix(sh.text, ":") || strings.HasSuffix(sh.text, "]"); isLabel || len(sh.grids) > 0 {
		return false
	}
	isRepeated := t.header != nil && slices.Equal(h.names, t.header.names)
	namesColumns := h.decides() || h.namesAny() && len(h.names) == 1
	return isRepeated || namesColumns && (!t.active || t.paused || h.namesBoth())
}

func (t *table) setHeader(h *header, line int) {
	t.titled = t.titled && !t.active
	t.header, t.wordsAt, t.above, t.proven, t.paired = h, line, nil, false, false
	t.active, t.afterBlank = t.active && !t.afterBlank, false
}

// hasBrokenOff reports whether the table has had lines, and a blank one since.
func (t *table) hasBrokenOff() bool { return t.afterBlank && (t.proven || t.active) }

// mayStartAnew reports whether a line that the table expects could as well be the title or header of another file.
func (t *table) mayStartAnew(sh *shape) bool {
	isName := func(f field) bool { return spell(f.text).kind >= letterCell && !cellSymbols[f.text[0]] }
	return t.hasBrokenOff() && (!t.governs(sh) || count(sh.fields, isName) == len(sh.fields))
}

// isPadding tells a line of commas or dashes from an empty grid. It is a grid
// only at the very start, or among others that write their blanks in that way.
func (t *table) isPadding(sh *shape) bool {
	return padding.spans(sh.text) && (len(sh.grids) != 1 || sh.number > 1 && !t.blanks)
}

// read returns the record of a line with a whole grid.
func (t *table) read(sh *shape) Record {
	if !t.holds(sh) {
		t.header = nil
	}
	if t.above != nil && (!t.header.decides() || t.afterBlank) { // A line of as many words is a header, whatever they are.
		if fields, _ := t.above.whole().split(sh.delimiter); len(fields) == len(sh.fields) && len(fields) > 1 && sh.delimiter != ' ' {
			t.header, t.proven = newHeader(t.above, fields, sh.delimiter), false
		}
	}
	var r Record
	if t.governs(sh) {
		r = t.readNamed(sh)
	} else {
		r = t.choose(sh, -1, -1)
	}
	t.above, t.proven, t.width = nil, true, len(sh.fields)
	if t.lone++; r.doubt != maybeSolution {
		t.lone = mostLone
	}
	if r.Fault == nil {
		t.paired, t.reversed = r.Solution != nil, len(sh.grids) > 1 && t.column != sh.grids[0].index
		t.blanks = strings.Count(sh.text, "0")+strings.Count(sh.text, ".") < r.holes()
	}
	r = t.describe(r, sh)
	t.plain = t.plainLayoutOf(sh, &r)
	return r
}

func (t *table) describe(r Record, sh *shape) Record {
	r.Line, r.OneLine, r.text, r.delimiter = sh.number, true, []byte(sh.raw), sh.delimiter
	if h := t.header; h != nil && (h.delimiter == sh.delimiter || len(h.names) == 1 && len(sh.fields) == 1) {
		r.header = h
	}
	return r
}

var (
	// "Difficulty: Easy", "Hard ones:", "The solution is unique." and "Grid 02".
	remarkPattern = regexp.MustCompile(`(?i)^(\d+\. )?[a-z][\w /()]*:( .*)?$|^\w+ [\w .]*[a-z]\.$|^[a-z]+\.? ?#?\d+$`)
	titlePattern  = regexp.MustCompile(`(?i)^[-=*\[ ]*[a-z\x{FFFD}][\w\x{FFFD} ()#.:'-]*[-=*\] ]*$`)
	// What programs write where they have no grid to give.
	lackPattern = regexp.MustCompile(`(?i)^(no|not|none|n/a|error|invalid|missing|failed|unsolvable|timeout|timed out)\b(\.?$|[^.])`)
)

const longestTitle = 200

// expects reports whether a line without a whole grid stands in place of a record.
// Dropping it would put the results out of step with the input.
func (t *table) expects(sh *shape) bool {
	text := strings.TrimRight(strings.TrimSpace(sh.text), ",;")
	isAnnounced := t.header.decides() || t.header != nil && len(t.header.puzzles) > 0
	isSureRow := sh.kind == rowLine && sh.row.words+sh.row.slips == 0 && sh.row.width >= minSize
	switch {
	case sh.kind == fillerLine, !t.active && !isAnnounced:
		return false
	case sh.kind == rowLine && t.hasBrokenOff() && !t.governs(sh):
		return false
	case isSureRow:
		return t.active && !t.paused
	case t.governs(sh) && sh.delimiter != ' ', len(text) > longestTitle, lackPattern.MatchString(text):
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
