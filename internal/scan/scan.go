// Package scan finds the grids in text, in the forms that docs/formats.md lists.
//
// Its rule is that text with enough cells to be a row or a puzzle is read or
// reported, and that text which can be read in two ways is a [Fault], not a guess.
// It works in stages, each of which takes the value of the one before:
//
//	text    bytes to lines                          text.go
//	fields  a line to fields, a field to a cell     fields.go, cell.go
//	shape   what a line could be, decided once      shape.go, grids.go
//	sheet   rows to records                         sheet.go, columns.go, place.go
//	table   a puzzle a line to records              table.go, header.go, plain.go
//	list    brackets to records                     list.go
//	marks   pencil marks and the parts of a game    marks.go
package scan

import (
	"errors"
	"io"
	"strings"
)

// A Scanner reads records from a stream.
type Scanner struct {
	lines    lines
	again    []*line // read in search of a closing quote, and still to be classified
	skipped  int     // characters read of a line that is cut; -1 if it is refused
	heading  *header // the last line of numbered names
	declared byte    // by a sep= line

	sheet sheet
	table table
	list  list

	anySize bool
	held    *Record // a puzzle whose labelled parts may follow
	paired  bool    // a puzzle has had such a solution
	queue   []Record
	taken   int
	err     error // what ended the input

	current, solution Record
}

// New returns a Scanner of 9x9 grids. For one of another size it has a Fault that names the size.
func New(r io.Reader) *Scanner {
	s := &Scanner{lines: lines{source: Decode(r)}}
	s.sheet.emit = s.emit
	s.list.emit = func(r Record) { s.sheet.flush(); s.emit(r) }
	s.list.addRow = s.addListRow
	return s
}

// NewAnySize returns a Scanner of grids from 4x4 to 25x25.
func NewAnySize(r io.Reader) *Scanner {
	s := New(r)
	s.anySize, s.sheet.anySize = true, true
	return s
}

// Next returns the next record, which is valid until the following call. The
// error is io.EOF or the source's own, and every later call repeats it.
func (s *Scanner) Next() (*Record, error) {
	for s.taken == len(s.queue) {
		s.queue, s.taken = s.queue[:0], 0
		if s.err != nil {
			s.current = Record{Line: s.current.Line}
			return nil, s.err
		}
		if s.step() {
			return &s.current, nil
		}
	}
	s.current = s.queue[s.taken]
	s.taken++
	return &s.current, nil
}

// Last returns the record that Next returned last.
func (s *Scanner) Last() *Record { return &s.current }

// step reads a line. It reports whether that was a plain one, which is now the current record.
func (s *Scanner) step() bool {
	if len(s.again) > 0 {
		l := s.again[0]
		s.again = s.again[1:]
		s.take(l)
		return false
	}
	// Most lines are as long as the one before, which saves the search for their end.
	p := &s.table.plain
	if rest, n := s.lines.unread(), len(s.current.text); p.known && n < len(rest) && (rest[n] == '\n' || rest[n] == '\r') && s.readPlain(rest[:n]) {
		s.lines.take(n, false)
		s.current.Line = s.lines.number
		return true
	}
	raw, err := s.lines.read()
	if err != nil {
		s.finish(err)
		return false
	}
	if p.known && !s.lines.cut && s.readPlain(raw) {
		s.current.Line = s.lines.number
		return true
	}
	p.known = false
	s.take(s.newLine(raw))
	return false
}

// readPlain makes the current record of a line in the table's plain layout.
func (s *Scanner) readPlain(text []byte) bool {
	p, r := &s.table.plain, &s.current
	if !p.read(text, r, &s.solution) {
		return false
	}
	if r.text = text; !p.used { // The rest stays the same from line to line.
		p.used = true
		*r = Record{Grid: r.Grid, OneLine: true, size: 9, text: text, delimiter: p.delimiter, header: p.header}
		if p.solution >= 0 {
			r.Solution, s.solution.size = &s.solution, 9
		}
	}
	return true
}

func (s *Scanner) newLine(raw []byte) *line {
	l := newLine(s.lines.number, string(raw))
	l.cut = s.lines.cut
	return l
}

// finish deals with what came in place of a line.
func (s *Scanner) finish(err error) {
	if errors.Is(err, errBinary) {
		s.list.emit(faultf(s.lines.number+1, 1, "%v", err))
		err = io.EOF
	}
	// After a failure, rows that are still waiting may have gone on, so they make no grid.
	if s.err = err; err == io.EOF { //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
		s.list.abandon()
		s.sheet.flush()
	}
	s.release()
}

// take deals with a line, or with a part of one that is too long for any but a list.
func (s *Scanner) take(l *line) {
	if l.number == 1 && s.skipped == 0 && notText(l.raw) != "" {
		s.emit(faultf(1, 1, "%s", notText(l.raw)))
		s.err = io.EOF
		return
	}
	l.skipped, s.skipped = s.skipped, 0
	used := 0
	switch {
	case l.skipped < 0:
	case s.list.continues(l), l.cut && !isComment(l.text) && findList(l.text[:min(len(l.text), reach)], 0) >= 0:
		used = s.list.read(l)
	case !l.cut:
		s.route(l)
	}
	switch {
	case !l.cut:
	case used > 0 && used < len(l.text) || s.list.skipDepth > 0 && used > 0:
		s.skipped = l.skipped + used
		s.lines.next -= len(l.source(l.whole().from(used)))
	case l.skipped >= 0:
		s.list.abandon()
		r := faultf(l.number, 1, "the line is longer than 1 MiB")
		r.OneLine, r.delimiter = s.table.active, ','
		s.list.emit(r)
		fallthrough
	default:
		s.skipped = -1
	}
}

// route hands a line to the stage that its shape calls for.
func (s *Scanner) route(l *line) {
	if sep := strings.TrimLeft(l.text, ` "`); len(sep) > 4 && strings.EqualFold(sep[:4], "sep=") && strings.Trim(sep[5:], "\" \t,;") == "" {
		if !cellSymbols[sep[4]] && sep[4] != '"' {
			s.declared = sep[4]
		}
		return
	}
	t, d := &s.table, dialect{declared: s.declared}
	if t.header.decides() && t.header.delimiter != ' ' {
		d.header = t.header.delimiter
	}
	sh := classify(l, d)
	if inTable := sh.kind == recordLine || t.governs(sh) && sh.kind != commentLine || t.header != nil && sh.openQuote == 0; inTable && sh.openQuote >= 0 && (sh.delimiter != ' ' || t.header != nil) {
		joined := s.joinQuoted(l)
		if joined != nil {
			sh = classify(joined, d)
		}
		if joined == nil || sh.openQuote >= 0 {
			s.list.emit(t.describe(faultf(l.number, sh.openQuote+1, "the quote is not closed"), sh))
			return
		}
	}
	switch {
	case sh.kind == blankLine:
		s.sheet.addGap(blankGap)
		t.paused, t.above = true, nil
	case sh.kind == commentLine:
		s.sheet.addGap(softGap)
		names := sh.whole().from(len(sh.text) - len(strings.TrimLeft(sh.text, "#/% \t")))
		fields, _ := names.split(sh.delimiter)
		if h := newHeader(sh.line, fields, sh.delimiter); h.namesBoth() && !t.header.decides() { // as numpy writes it
			t.setHeader(h)
		}
	case sh.kind == ruleLine, sh.kind == recordLine && t.isPadding(sh):
		s.sheet.addGap(softGap)
	case sh.kind == listLine:
		s.list.read(sh.line)
	case sh.kind == failureLine:
		r := faultf(sh.number, 1, "not a puzzle: a solver wrote %q in its place", strings.Trim(sh.text, " \t,"))
		if s.sheet.flush(); t.active {
			r = t.describe(r, sh)
		}
		s.emit(r)
	case sh.kind == recordLine, t.governs(sh) && (len(sh.grids) > 0 || sh.kind == rowLine && t.header.isSpread() && sh.row.width > maxRowCells):
		s.addRecord(sh)
	default:
		s.addOther(sh)
	}
}

// joinQuoted joins l, which ends inside a quoted field, with the lines up to the closing quote.
// It fails if there is none, or if a grid comes first; those lines are then read again.
func (s *Scanner) joinQuoted(l *line) *line {
	raw := []byte(l.raw)
	for i := 0; len(raw) <= maxRecord; i++ {
		if i == len(s.again) {
			if s.lines.cut {
				break
			}
			more, err := s.lines.read()
			if err != nil {
				break
			}
			s.again = append(s.again, s.newLine(more))
		}
		next := s.again[i]
		quoted, _, _ := strings.Cut(next.text, `"`)
		if _, swallows := findGridText(field{0, quoted}); swallows || next.cut {
			break
		}
		if raw = append(append(raw, '\n'), next.raw...); strings.Count(next.text, `"`)%2 == 1 {
			s.again = s.again[i+1:]
			return newLine(l.number, string(raw))
		}
	}
	return nil
}

func (s *Scanner) addRecord(sh *shape) {
	s.sheet.flush()
	label := s.sheet.caption.role
	s.sheet.caption = caption{}
	if len(sh.grids) > 1 && len(sh.grids) == strings.Count(sh.text, "<game ") { // XML need not have line ends.
		for i := range sh.grids {
			s.emit(sh.grids[i].Record)
		}
		return
	}
	r := s.table.read(sh)
	if r.role == noRole && (label != puzzleRole || r.header == nil) { // Under a header, a line is not kept waiting.
		r.role = label
	}
	s.emit(r)
	s.table.plain.known = s.table.plain.known && s.held == nil && len(s.again) == 0
}

// addOther takes a line that has no whole grid. Whether it is a bad line of
// the table, a title or a row is known only once the sheet has been read.
func (s *Scanner) addOther(sh *shape) {
	kept := sh.row // without the rest of the shape
	t, e := &s.table, entry{row: &kept, kind: sh.kind, load: len(sh.raw)}
	if sh.kind == titleLine && s.sheet.sure > 0 {
		s.sheet.flush()
	}
	if sh.kind >= countingLine {
		h := newHeader(sh.line, sh.fields, sh.delimiter)
		if sh.row.delimited && h.cells != nil {
			e.caption.heading, s.heading = h, h
		}
		e.caption.role = roleOf(sh.text)
		if len(sh.grids) == 0 && !strings.HasSuffix(sh.text, ":") && !strings.HasSuffix(sh.text, "]") && t.accepts(h) {
			if sh.kind == titleLine || h.isSpread() {
				s.sheet.flush()
				s.sheet.caption = caption{role: e.caption.role}
			} else {
				s.sheet.add(e)
			}
			t.setHeader(h)
			return
		}
	}
	switch h := s.heading; {
	case sh.kind == rowLine && h != nil && sideOf(len(h.cells)) > 0 && len(sh.fields) == len(h.names):
		if r := h.readSpread(sh); r.Fault == nil {
			r = t.describe(r, sh)
			e.instead = &r
		}
	case len(sh.grids) > 0:
		r := t.read(sh)
		e.instead, t.plain.known = &r, false
	case sh.row.compact && sh.row.run > maxSize+2: // too long for a row
		s.list.emit(t.badLine(sh))
		return
	case t.expects(sh) && e.caption.role == noRole:
		r := t.badLine(sh)
		if e.instead = &r; t.active && len(s.sheet.rows) == 0 && (sh.kind == titleLine || sh.row.width < minSize) {
			s.emit(r)
			return
		}
	case sh.kind >= doubtfulLine:
		t.paused, t.titled, t.above = true, t.titled || !t.active, sh.line
	}
	if sh.kind == titleLine && e.instead == nil {
		s.sheet.flush()
		if s.sheet.caption.heading = nil; e.caption.role != noRole {
			s.sheet.caption.role = e.caption.role
		}
		if e.caption.role == puzzleRole {
			s.release()
		}
		return
	}
	if sh.kind == titleLine {
		e.kind, e.row = doubtfulLine, &row{kind: doubtfulLine, line: sh.number, words: 1}
	}
	s.sheet.add(e)
}

// addListRow takes a list that stands alone, which is a row or a small grid.
func (s *Scanner) addListRow(cells []cell) {
	n := len(cells)
	e := entry{row: &row{line: cells[0].line, width: n, end: n, good: n, cells: cells[:min(n, maxRowCells)]}}
	if isSmall(cells) {
		grid := fillFlat(cells)
		e.instead = &grid
	}
	s.sheet.add(e)
}

// emit queues a record, or makes it a part of the one before.
func (s *Scanner) emit(r Record) {
	if r.OneLine {
		s.table.active, s.table.paused, s.sheet.unused = true, false, ^blanks(0)
	} else if r.size > 0 {
		s.table.end()
	}
	if s.held != nil {
		if part := r; s.held.absorb(&part) {
			if s.paired = s.paired || part.role == solutionRole; part.OneLine {
				s.release()
			}
			return
		}
		s.release()
	}
	if r.role == solutionRole && s.paired && r.Fault == nil {
		r.Fault = &Fault{r.Line, 1, "a solution without its puzzle"}
	}
	if r.role == puzzleRole {
		held := r
		s.held = &held
	} else {
		s.enqueue(r)
	}
}

func (s *Scanner) release() {
	if s.held != nil {
		s.enqueue(*s.held)
		s.held = nil
	}
}

func (s *Scanner) enqueue(r Record) {
	if !s.anySize {
		r.refuseSize()
	}
	if r.Fault != nil {
		r.Grid, r.Marks, r.Clues, r.Played = Grid{}, nil, nil, nil
	}
	if r.Solution != nil {
		if !s.anySize {
			r.Solution.refuseSize()
		}
		if f := r.Solution.Fault; f != nil {
			r.Solution = &Record{Line: r.Solution.Line, Fault: &Fault{f.Line, f.Column, "in the solution: " + f.Cause}}
		}
	}
	s.queue = append(s.queue, r)
}
