package scan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

const (
	// lookAhead is the number of rows that may wait for the end of their block.
	lookAhead = 9 * 1000
	// stride is the number of grids that it takes to show that rows are out of step.
	stride = 20
	// maxGap keeps the size of a gap from overflowing.
	maxGap = 1 << 20
)

// A gap is the blank lines, rules and comments above a row.
type gap struct {
	size  int
	blank bool
}

var (
	softGap  = gap{size: 1}
	blankGap = gap{size: 2, blank: true}
)

func (g gap) plus(h gap) gap { return gap{min(g.size+h.size, maxGap), g.blank || h.blank} }

// An entry is a row in a sheet.
type entry struct {
	*row
	kind    lineKind // as its neighbours show it to be
	gap     gap
	index   int
	load    int     // the length of its line, which a heading or a record keeps alive
	caption caption // what it says if it is left out of the grid
	instead *Record // what it is if there is no grid: a bad line of a table, or a small grid of its own
}

// A caption is what the lines above a grid say about it.
type caption struct {
	role    role
	heading *header
	served  bool // the heading has had a grid under it, so the next may be none of its own
}

// A sheet collects rows until it is clear which of them form grids.
type sheet struct {
	emit    func(Record)
	anySize bool

	rows    []entry
	last    int // the index of the first row after the last blank line
	gap     gap // below the last row
	widest  int // the largest gap between the rows
	run     int // rows since the last gap
	load    int // of the rows that keep their lines alive
	sure    int // rows that are surely rows
	caption caption
	unused  blanks  // the ways to write a blank that the latest grids do not use
	heading *header // the last line of numbered names
}

func newEntry(sh *shape) entry {
	kept := sh.row // without the rest of the shape
	return entry{row: &kept, kind: sh.kind, load: len(sh.raw)}
}

// readCaption notes in e what its line of words would say about a grid below it.
func (s *sheet) readCaption(e *entry, sh *shape, names *header) {
	e.caption.role = roleOf(sh.text)
	if sh.row.delimited && names.cells != nil {
		e.caption.heading, s.heading = names, names
	}
}

// smallHeading returns the names that make a whole 4x4 or 5x5 grid of a row, or nil.
func (s *sheet) smallHeading(sh *shape) *header {
	if h := s.heading; sh.kind == rowLine && h != nil && sideOf(len(h.cells)) > 0 && len(sh.fields) == len(h.names) {
		return h
	}
	return nil
}

// addHeader takes a line that the table takes for its header. It may be a grid's too.
func (s *sheet) addHeader(e entry, names *header) {
	if e.kind == titleLine || names.isSpread() {
		s.flush()
		s.caption = caption{role: e.caption.role}
	} else {
		s.add(e)
	}
}

func (s *sheet) addTitle(label role) {
	s.flush()
	s.caption = caption{role: cmp.Or(label, s.caption.role)}
}

// takeLabel ends the rows, and returns the role that the lines above give to a record in another layout.
func (s *sheet) takeLabel() role {
	s.flush()
	label := s.caption.role
	s.caption = caption{}
	return label
}

// isInGrid reports whether the next line comes straight after a row.
func (s *sheet) isInGrid() bool { return s.sure > 0 && !s.gap.blank }

// forgetBlanks makes padding of all lines of blanks, as they are below a table.
func (s *sheet) forgetBlanks() { s.unused = ^blanks(0) }

// addListRow takes a list that stands alone, which is a row or a small grid.
func (s *sheet) addListRow(cells []cell) {
	n := len(cells)
	e := entry{row: &row{line: cells[0].line, width: n, end: n, good: n, cells: cells[:min(n, maxRowCells)]}}
	if isSmall(cells) {
		grid := fillFlat(cells)
		e.instead = &grid
	}
	s.add(e)
}

func (s *sheet) add(e entry) {
	if e.kind == titleLine { // It is here for what it is instead.
		e.kind, e.row = doubtfulLine, &row{kind: doubtfulLine, line: e.line, words: 1}
	}
	if e.instead != nil || e.caption.heading != nil {
		if s.load += e.load; s.load > 2*maxRecord {
			s.flush()
		}
	}
	if len(s.rows) > 0 && s.gap.blank && s.endsBefore(e) {
		s.flush()
	}
	if n := len(s.rows); n > 0 {
		e.gap = s.gap
		e.promote(&s.rows[n-1])
		if n >= maxGroups && e.isNumber() && count(s.rows[n-maxGroups:], entry.isNumber) == maxGroups {
			e.kind = rowLine // So many are no titles, but a cell a line.
		}
	}
	s.gap = gap{}
	s.push(e)
	if len(s.rows) >= lookAhead+(stride+2)*maxSize {
		s.spill()
	}
}

// push appends a row and keeps the counts.
func (s *sheet) push(e entry) {
	if e.gap.size > 0 {
		s.run = 0
	}
	if e.gap.blank {
		s.last = len(s.rows)
	}
	if e.kind == rowLine {
		s.sure++
	}
	if e.kind != doubtfulLine {
		s.run++
	}
	s.widest, e.index = max(s.widest, e.gap.size), len(s.rows)
	s.rows = append(s.rows, e)
}

// endsBefore reports whether e, which follows a blank line, is of another size or layout than the rows above.
func (s *sheet) endsBefore(e entry) bool {
	above := s.rows[len(s.rows)-1]
	if differsMuch := max(e.width-above.width, above.width-e.width) > 2; differsMuch && e.isRow() && above.isRow() {
		return true
	}
	isAlike := e.kind == rowLine && e.width == above.width && e.delimited == above.delimited && e.compact == above.compact
	return !isAlike && s.isOneGrid(s.rows)
}

// isOneGrid reports whether the rows make a grid by themselves, and so are no band of a larger one.
func (s *sheet) isOneGrid(rows []entry) bool {
	if len(rows) < minSize || len(rows) > 2*maxSize {
		return false
	}
	alone := sheet{anySize: s.anySize, caption: s.caption, unused: s.unused}
	for _, e := range rows {
		alone.push(e)
	}
	records, _ := alone.records()
	// In a band that has empty fields for blanks, a few filled columns could pass for a small grid.
	couldBeBand := usualWidth(rows) > len(rows)+2 && alone.unused&emptyBlank == 0
	return len(records) == 1 && records[0].size > 0 && !couldBeBand
}

// endParagraph deals with the rows since the last blank line, now that another or the end has
// come. It reads those above them first, if the two cannot be parts of one grid.
func (s *sheet) endParagraph() {
	if s.last == 0 {
		return
	}
	above, paragraph := s.rows[:s.last], slices.Clone(s.rows[s.last:])
	band := above[max(len(above)-maxGroups, 0):]
	// The bands of a grid are equally high, and not all the rows of a 16x16 can pass for small grids.
	mayBeBands := len(paragraph) == 1 || len(paragraph) == len(above)
	followsSmall := !mayBeBands && count(band, entry.isSmall) == len(band) && count(paragraph, entry.isSmall) == 0
	if !followsSmall && !differInWidth(band, paragraph) && !s.isOneGrid(paragraph) {
		return
	}
	below := s.gap
	s.rows, s.sure = above, s.sure-count(paragraph, entry.isRow)
	s.emitAll()
	s.gap, paragraph[0].gap = below, gap{}
	for _, e := range paragraph {
		s.push(e)
	}
}

// differInWidth reports whether two or more rows on each side agree on a width that the other side does not have.
func differInWidth(above, below []entry) bool {
	widths := func(rows []entry) (least, most int) {
		least = maxFields
		for _, e := range rows {
			if e.isRow() {
				least, most = min(least, e.end), max(most, e.width)
			}
		}
		return least, most
	}
	aboveLeast, aboveMost := widths(above)
	belowLeast, belowMost := widths(below)
	return min(count(above, entry.isRow), count(below, entry.isRow)) >= 2 && (aboveMost < belowLeast || belowMost < aboveLeast)
}

// promote makes rows of lines that could be titles, where their neighbours show that they are not.
func (e *entry) promote(last *entry) {
	if e.kind == countingLine && last.row.kind == countingLine && e.gap.size == 0 {
		e.kind = rowLine
	}
	hasCells := func(r *row) bool { return r.good+r.slips >= minSize && (r.slips == 0 || r.width >= minRowCells) }
	bothHaveCells := hasCells(e.row) && hasCells(last.row) && e.words == last.words
	if e.width == last.width && (bothHaveCells || e.isLabelledLike(last.row)) {
		for _, one := range [...]*entry{e, last} {
			if one.kind == doubtfulLine {
				one.kind = rowLine
			}
		}
	}
}

// isLabelledLike reports whether two rows start with labels that differ only in their numbers.
func (r *row) isLabelledLike(other *row) bool {
	if r.words != 1 || other.words != 1 || r.width <= minSize {
		return false
	}
	label, otherLabel := r.at(r.first).text, other.at(other.first).text
	return label != otherLabel && stem(label) == stem(otherLabel) && stem(label) != ""
}

// stem returns a name without its digits: "Row " for "Row 7".
func stem(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, name)
}

// addGap flushes as soon as no later row can change the result, so that a slow
// source gets its answers promptly.
func (s *sheet) addGap(g gap) {
	endsParagraph := g.blank && !s.gap.blank
	if s.gap = s.gap.plus(g); endsParagraph {
		s.endParagraph()
	}
	isNine := s.run >= 9 || s.sure == 9 && s.gap.size > s.widest
	if isNine || endsParagraph && s.last == 0 && s.isOneGrid(s.rows) {
		s.flush()
	}
}

// flush hands on what the rows are.
func (s *sheet) flush() {
	s.endParagraph()
	if len(s.rows) > 0 {
		s.emitAll()
	}
}

func (s *sheet) emitAll() {
	records, after := s.records()
	clear(s.rows)
	*s = sheet{emit: s.emit, anySize: s.anySize, rows: s.rows[:0], caption: after, unused: s.unused, heading: s.heading}
	for _, r := range records {
		s.emit(r)
	}
}

// records returns what the rows are, and the caption that holds after them.
func (s *sheet) records() ([]Record, caption) {
	if n := len(s.rows); n > 1 && s.rows[n-2].isRow() {
		if last := &s.rows[n-1]; last.isNumber() && last.gap.size == 0 {
			last.kind = rowLine // what is left of a row, where a file breaks off
		}
	}
	s.noteBlanks()
	records, after := s.read(s.arrange(s.rows, 9), 9, s.caption)
	if s.holdsSmallGrids() {
		return s.eachAlone(), after
	}
	width := usualWidth(s.rows)
	for _, size := range sizes[1:] {
		if slices.ContainsFunc(records, isShaped) {
			break
		}
		// With empty fields for blanks, a small grid in a wide sheet cannot be told from a part of a 9x9.
		if mayBePartOfNine := size < 9 && width >= 9 && s.unused&emptyBlank == 0; width < size || mayBePartOfNine {
			continue
		}
		// A fault is best told in the size that the rows have, unless they look like a 9x9 with a slip or labels.
		isLikeliest := s.anySize && size == width && size != 10 && s.sure != 9
		if other, otherAfter := s.read(s.arrange(s.rows, size), size, s.caption); isLikeliest || slices.ContainsFunc(other, isShaped) {
			records, after = other, otherAfter
		}
	}
	isOnlyARow := func(e entry) bool { return e.isRow() && e.instead == nil }
	if !slices.ContainsFunc(records, isShaped) && !slices.ContainsFunc(s.rows, isOnlyARow) {
		return s.eachAlone(), after
	}
	return records, after
}

// eachAlone returns what the rows are if they form no grid together.
func (s *sheet) eachAlone() (records []Record) {
	for _, e := range s.rows {
		if e.instead != nil {
			records = append(records, *e.instead)
		} else if e.isRow() {
			records = append(records, faultf(e.line, 1, "%s, unlike the grids around it", text.Plural(e.width, "cell")))
		}
	}
	return records
}

// holdsSmallGrids tells 4x4 grids, one a line, from the rows of a 16x16, which have larger digits.
func (s *sheet) holdsSmallGrids() bool {
	small, others, wide := 0, 0, false
	for _, e := range s.rows {
		if e.isSmall() {
			small, wide = small+1, wide || e.end-e.first > 11 || len(s.rows) < 9
		} else if e.kind == rowLine {
			others++
		}
	}
	return wide && small >= 3*others
}

// noteBlanks finds out how the rows write their blanks, if any does.
func (s *sheet) noteBlanks() {
	var used blanks
	low, high, fewest := maxFields, 0, maxFields
	for _, e := range s.rows {
		if e.kind == rowLine {
			written := e.good + e.slips + e.words
			low, high, fewest, used = min(low, e.first), max(high, e.end), min(fewest, written), used|e.blanks
			// In a row that writes its blanks, a few empty fields are spacers between the boxes.
			if empty := e.end - e.first - written; empty >= maxGroups || empty > 0 && e.blanks == 0 {
				used |= emptyBlank
			}
		}
	}
	if used&writtenBlanks == 0 && fewest < high-low {
		used |= emptyBlank
	}
	if high > 0 {
		if s.unused = ^used; used == 0 && s.sure%9 != 0 { // The fillers are the only blanks there are.
			s.unused = 0
		}
	}
}

func (e entry) isRow() bool    { return e.kind == rowLine }
func (e entry) isSmall() bool  { return e.instead != nil && e.instead.size > 0 }
func (e entry) isNumber() bool { return e.row.kind == doubtfulLine && e.words+e.slips == 0 }
func (e entry) isWords() bool  { return e.kind == doubtfulLine && e.good+e.slips == 0 }
