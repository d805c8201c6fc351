package scan

import (
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

const (
	// lookAhead is the number of rows that may wait for the end of their block.
	lookAhead = 9 * 1000
	// stride is the number of grids that it takes to show that rows are out of step.
	stride = 20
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

func (g gap) plus(h gap) gap { return gap{min(g.size+h.size, 1<<20), g.blank || h.blank} }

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
}

// A sheet collects rows until it is clear which of them form grids.
type sheet struct {
	emit    func(Record)
	anySize bool

	rows    []entry
	gap     gap // below the last row
	widest  int // the largest gap between the rows
	run     int // rows since the last gap
	load    int // of the rows that keep their lines alive
	sure    int // rows that are surely rows
	caption caption
	unused  blanks // the ways to write a blank that the latest grids do not use
}

func (s *sheet) add(e entry) {
	if e.instead != nil || e.caption.heading != nil {
		if s.load += e.load; s.load > 2*maxRecord {
			s.flush()
		}
	}
	if n := len(s.rows); n > 0 {
		last := &s.rows[n-1]
		if e.kind == rowLine && last.kind == rowLine && s.gap.blank && max(e.width-last.width, last.width-e.width) > 2 {
			s.flush() // It is of another size or layout.
		} else {
			e.gap = s.gap
			e.promote(last)
			if n >= maxGroups && e.isNumber() && !slices.ContainsFunc(s.rows[n-maxGroups:], func(above entry) bool { return !above.isNumber() }) {
				e.kind = rowLine // So many are no titles, but a cell a line.
			}
		}
	}
	if e.gap.size > 0 {
		s.run = 0
	}
	if e.kind == rowLine {
		s.sure++
	}
	if e.kind != doubtfulLine {
		s.run++
	}
	s.gap, s.widest, e.index = gap{}, max(s.widest, e.gap.size), len(s.rows)
	if s.rows = append(s.rows, e); len(s.rows) >= lookAhead+(stride+2)*maxSize {
		s.spill()
	}
}

// promote makes rows of lines that could be titles, where their neighbours show that they are not.
func (e *entry) promote(last *entry) {
	if e.kind == countingLine && last.row.kind == countingLine && e.gap.size == 0 {
		e.kind = rowLine
	}
	if e.width != last.width || e.kind != doubtfulLine && last.kind != doubtfulLine {
		return
	}
	hasCells := func(r *row) bool { return r.good+r.slips >= minSize && (r.slips == 0 || r.width >= minRowCells) }
	label, lastLabel := e.at(e.first).text, last.at(e.first).text
	labelled := e.words == 1 && last.words == 1 && e.width > minSize && label != lastLabel && stem(label) == stem(lastLabel) && stem(label) != ""
	if labelled || hasCells(e.row) && hasCells(last.row) && e.words == last.words {
		for _, one := range [...]*entry{e, last} {
			if one.kind == doubtfulLine {
				one.kind = rowLine
			}
		}
	}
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
	s.gap = s.gap.plus(g)
	if s.run >= 9 || s.sure == 9 && s.gap.size > s.widest {
		s.flush()
	}
}

// flush reads the rows as grids of the first size that gives one.
func (s *sheet) flush() {
	rows := s.rows
	if len(rows) == 0 {
		return
	}
	if last := &rows[len(rows)-1]; len(rows) > 1 && last.isNumber() && last.gap.size == 0 && rows[len(rows)-2].kind == rowLine {
		last.kind = rowLine // what is left of a row, where a file breaks off
	}
	s.noteBlanks()
	records, after := s.read(s.arrange(rows, 9), 9, s.caption)
	small := s.holdsSmallGrids()
	for _, size := range sizes[1:] {
		if small || slices.ContainsFunc(records, isShaped) {
			break
		}
		// With empty fields for blanks, a small grid in a wide sheet cannot be told from a part of a 9x9.
		if width := usualWidth(rows); width < size || size < 9 && width >= 9 && s.unused&emptyBlank == 0 {
			continue
		}
		other, otherAfter := s.read(s.arrange(rows, size), size, s.caption)
		if slices.ContainsFunc(other, isShaped) || s.anySize && size == usualWidth(rows) && size != 10 && s.sure != 9 {
			records, after = other, otherAfter
		}
	}
	if small || !slices.ContainsFunc(records, isShaped) && !slices.ContainsFunc(rows, func(e entry) bool { return e.kind == rowLine && e.instead == nil }) {
		records = records[:0]
		for _, e := range rows {
			if e.instead != nil {
				records = append(records, *e.instead)
			} else if e.kind == rowLine {
				records = append(records, faultf(e.line, 1, "%s, unlike the grids around it", text.Plural(e.width, "cell")))
			}
		}
	}
	clear(rows)
	*s = sheet{emit: s.emit, anySize: s.anySize, rows: rows[:0], caption: after, unused: s.unused}
	for _, r := range records {
		s.emit(r)
	}
}

func isShaped(r Record) bool { return r.size > 0 }

// holdsSmallGrids tells 4x4 grids, one a line, from the rows of a 16x16, which have larger digits.
func (s *sheet) holdsSmallGrids() bool {
	small, others, wide := 0, 0, false
	for _, e := range s.rows {
		if e.instead != nil && e.instead.size > 0 {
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
			used |= e.blanks
			low, high, fewest = min(low, e.first), max(high, e.end), min(fewest, e.good+e.slips+e.words)
			if e.good+e.slips+e.words < e.end-e.first-maxGroups+1 || e.blanks == 0 && e.good+e.slips+e.words < e.end-e.first {
				used |= emptyBlank
			}
		}
	}
	if high > 0 && used&writtenBlanks == 0 && fewest < high-low {
		used |= emptyBlank
	}
	if high > 0 {
		if s.unused = ^used; used == 0 && s.sure%9 != 0 { // The fillers are the only blanks there are.
			s.unused = 0
		}
	}
}

// A piece is a stretch of rows that ends with a grid, or is none.
type piece struct {
	rows    []entry
	windows []window // where the grid could lie
	broken  bool     // the rows do not divide into grids
}

// arrange finds the rows of each grid. A run of rows that is long enough for a
// grid stands alone. Shorter ones are chained, as the bands of a grid are.
func (s *sheet) arrange(rows []entry, size int) (pieces []piece) {
	rows = s.withoutPadding(rows, size)
	start, last := 0, 0
	for from := 0; from < len(rows); {
		to := from + 1
		for to < len(rows) && rows[to].gap.size == 0 {
			to++
		}
		if longer := max(to-from, last); from > 0 && (longer >= size || rows[from].gap.blank && 3*longer > 2*size+2) {
			pieces, start = divide(pieces, rows[start:from], size), from
		}
		from, last = to, to-from
	}
	return divide(pieces, rows[start:], size)
}

// withoutPadding turns fillers into gaps, unless they are written as the grids write their blanks.
func (s *sheet) withoutPadding(rows []entry, size int) []entry {
	if !slices.ContainsFunc(rows, func(e entry) bool { return e.kind == fillerLine || e.kind == countingLine }) {
		return rows
	}
	kept := make([]entry, 0, len(rows))
	var pending gap
	for _, e := range rows {
		switch pending = pending.plus(e.gap); {
		case e.kind != fillerLine || (e.blanks&s.unused == 0 || len(rows) == size && e.good == 0 && s.sure > 0) && (e.good == size || e.good == 0 && e.width >= size):
			if e.kind == fillerLine && e.good > 0 && !e.compact {
				e.kind = rowLine // Nobody draws a line as "-,-,-" among blanks like these.
			}
			if e.kind == countingLine && (e.blanks&s.unused != 0 || !e.at(e.end-1).fits(size)) {
				e.kind = headerLine // It has letters, or the only 0.
			}
			e.gap, pending = pending, gap{}
			kept = append(kept, e)
		case e.good == 0:
			pending = pending.plus(blankGap)
		default:
			pending = pending.plus(softGap)
		}
	}
	return kept
}

// divide appends the pieces of a block. If it does not divide into grids, its
// widest gaps may show which part is at fault.
func divide(pieces []piece, rows []entry, size int) []piece {
	grids, ok := placeRows(rows, size, barred)
	if !ok && slices.ContainsFunc(rows, func(e entry) bool { return e.kind == countingLine || e.isWords() }) {
		grids, ok = placeRows(rows, size, spare)
	}
	if ok {
		from := 0
		for _, windows := range grids {
			from = min(from, windows[0].start)
			for i := range windows {
				windows[i].start -= from
			}
			to := from + windows[len(windows)-1].end()
			pieces, from = append(pieces, piece{rows: rows[from:to], windows: windows}), to
		}
		if from < len(rows) {
			pieces = append(pieces, piece{rows: rows[from:]})
		}
		return pieces
	}
	weight := func(i int) int {
		if rows[i].isWords() {
			return maxRecord + 1
		}
		return rows[i].gap.size
	}
	narrowest, widest := maxRecord+1, 0
	for i := 1; i < len(rows); i++ {
		if w := weight(i); w > 0 {
			narrowest, widest = min(narrowest, w), max(widest, w)
		}
	}
	if widest <= narrowest && widest <= maxRecord || len(rows) <= size {
		return append(pieces, piece{rows: rows, broken: true})
	}
	from := 0
	for i := 1; i <= len(rows); i++ {
		if i == len(rows) || weight(i) >= min(widest, max(2*narrowest, 8)) {
			pieces, from = divide(pieces, rows[from:i], size), i
		}
	}
	return pieces
}

func (e entry) isNumber() bool { return e.row.kind == doubtfulLine && e.words+e.slips == 0 }
func (e entry) isWords() bool  { return e.kind == doubtfulLine && e.good+e.slips == 0 }

// placeRows applies the rule to rows. Those that look more like labels than rows get the given slot.
func placeRows(rows []entry, size int, labels slot) ([][]window, bool) {
	slots := make([]slot, len(rows))
	for i, e := range rows {
		switch {
		case e.kind == headerLine:
			slots[i] = barred
		case e.isWords(), e.kind == countingLine && len(rows) != size && clashesBelow(rows[i:min(i+size, len(rows))]):
			slots[i] = labels
		case e.kind == doubtfulLine, e.kind != rowLine && len(rows) != size:
			slots[i] = spare
		}
	}
	grids, ok := place(slots, size, func(w window) bool { return isPlausible(rows, slots, w) })
	// A grid that is mostly spare rows must be marked out by its first and last, or it is just stray rows and padding.
	isBorder := func(i int) bool {
		return i == 0 || i == len(rows) || rows[i].gap.size > 0 || slots[i] == barred || slots[i-1] == barred
	}
	isSolid := func(w window) bool {
		return 2*count(slots[w.start:w.end()], func(s slot) bool { return s == needed }) > size ||
			slots[w.start] == needed && slots[w.end()-1] == needed || isBorder(w.start) && isBorder(w.end())
	}
	return grids, ok && !slices.ContainsFunc(grids, func(windows []window) bool { return !slices.ContainsFunc(windows, isSolid) })
}

// clashesBelow reports whether a digit of the first row stands again in its column or box.
func clashesBelow(rows []entry) bool {
	top := rows[0]
	for i, e := range rows[1:] {
		for c := 1; c <= min(e.width, top.width, maxRowCells); c++ { // from the right, since a header may lack its corner
			d, own := e.at(e.width-c), top.at(top.width-c)
			if d.value != 0 && own.value != 0 && (d.value == own.value || i < 2 && top.good == 9 && (d.value-1)/3 == (own.value-1)/3 && top.blanks == 0) {
				return true
			}
		}
	}
	return false
}

// isPlausible rules out a window that has blank lines in odd places,
// or cuts through a run of rows that is a grid by itself.
func isPlausible(rows []entry, slots []slot, w window) bool {
	gaps, odd := 0, false
	for i := range w.size {
		if i > 0 && rows[w.at(i)].gap.blank {
			gaps, odd = gaps+1, odd || !isBandEnd(i, w.size)
		}
	}
	if odd && gaps < w.size-1 {
		return false
	}
	for _, edge := range [...]int{w.start, w.end()} {
		from, to := edge, edge
		for from > 0 && slots[from-1] == needed && edge-from <= w.size {
			from--
		}
		for to < len(slots) && slots[to] == needed && to-edge <= w.size {
			to++
		}
		if from < edge && edge < to && to-from == w.size && len(rows)%w.size != 0 {
			return false
		}
	}
	return true
}

// isBandEnd reports whether boxes can end after so many rows.
func isBandEnd(rows, size int) bool {
	height := 1
	for h := 2; h*h <= size; h++ {
		if size%h == 0 {
			height = h
		}
	}
	return height > 1 && (rows%height == 0 || rows%(size/height) == 0)
}

// read returns a record for each piece that is or should be a grid, and the caption that holds after them.
func (s *sheet) read(pieces []piece, size int, above caption) (records []Record, _ caption) {
	for _, p := range pieces {
		switch {
		case p.broken:
			r := p.fault(size)
			r.role, above.role = above.after(p.rows[:1]).role, noRole
			records = append(records, r)
		case p.windows != nil:
			records = append(records, p.read(size, above))
			above = caption{heading: above.after(p.rows[:p.windows[len(p.windows)-1].start]).heading}
		default:
			above = above.after(p.rows)
		}
	}
	return records, above
}

func (c caption) after(rows []entry) caption {
	for _, e := range rows {
		if e.caption.role != noRole {
			c.role = e.caption.role
		}
		if e.kind != fillerLine {
			c.heading = e.caption.heading
		}
	}
	return c
}

func (p piece) fault(size int) Record {
	rows := p.rows
	for len(rows) > 1 && (rows[0].kind == headerLine || rows[0].kind == doubtfulLine && rows[0].words > 0) {
		rows = rows[1:]
	}
	switch first := rows[0]; {
	case len(rows) == size:
		return faultf(first.line, 1, "the grid that starts here has a gap that is not between its boxes")
	case len(rows) < size && first.end-first.first > size+2:
		return countFault(first.line, 1, first.end-first.first, size*size)
	}
	return rowsFault(rows[0].line, len(rows), size)
}

// spill reads most of a block that has outgrown the look-ahead. With its end out of sight
// counting cannot show a missing row, but grids that are out of step repeat many digits.
func (s *sheet) spill() {
	s.noteBlanks()
	size := usualWidth(s.rows)
	if size < minSize || size > maxSize || size >= 9 && size <= 11 || s.rows[len(s.rows)/2].end <= 11 && size > 9 {
		size = 9
	}
	var pieces []piece
	for trim, least := 0, -1; trim < 2*size && least != 0; trim++ {
		tried := s.arrange(s.rows[:len(s.rows)/size*size-trim], size)
		records, _ := s.read(tried[max(len(tried)-stride, 0):], size, s.caption)
		if cost := disorder(records) + maxRecord*count(tried, func(p piece) bool { return p.broken }); least < 0 || cost < least {
			pieces, least = tried, cost
		}
	}
	if len(pieces) <= stride || s.holdsSmallGrids() {
		s.flush()
		return
	}
	kept, good := pieces[len(pieces)-stride].rows[0].index, len(pieces)-stride
	for from := len(pieces) % stride; from < len(pieces); from += stride {
		if s.isOutOfStep(pieces[from:from+stride], size) {
			kept, good = len(s.rows), max(from-stride, 0)
			break
		}
	}
	records, after := s.read(pieces[:good], size, s.caption)
	if kept == len(s.rows) {
		records = append(records, faultf(pieces[good].rows[0].line, 1,
			"the rows from here to line %d do not divide into grids of %d: one is missing or spare", s.rows[kept-1].line, size))
	}
	s.rows, s.caption, s.sure, s.load = slices.Delete(s.rows, 0, kept), after, lookAhead, 0
	for i := range s.rows {
		s.rows[i].index = i
	}
	for _, r := range records {
		s.emit(r)
	}
}

// isOutOfStep reports whether the rows of the pieces make far better grids from another start.
func (s *sheet) isOutOfStep(pieces []piece, size int) bool {
	var rows []entry
	for _, p := range pieces {
		for i := 0; i < size && p.windows != nil; i++ {
			rows = append(rows, p.rows[p.windows[0].at(i)])
		}
	}
	from := func(start int) int {
		var records []Record
		for ; start+size <= len(rows); start += size {
			records = append(records, piece{rows: rows[start : start+size], windows: []window{{0, size, size}}}.read(size, s.caption))
		}
		return disorder(records)
	}
	asPlaced := from(0)
	for start := 1; start < size && asPlaced >= stride/4; start++ {
		if 2*from(start) < asPlaced {
			return true
		}
	}
	return false
}

// disorder counts the repeated digits in the records, and many for a fault.
func disorder(records []Record) (n int) {
	for i := range records {
		lines, boxes := records[i].repeats()
		if n += lines + boxes; records[i].Fault != nil {
			n += 9
		}
	}
	return n
}

func count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}
