// Package scan finds the grids in text, in the forms that docs/formats.md lists.
//
// Its rule is that text with enough cells to be a row or a puzzle is read or
// reported, and that text which can be read in two ways is a [Fault], not a guess.
//
// It works in stages. Each uses only the stages above it, and a test holds it to that.
// The three layouts do not know of each other.
//
//	text     bytes to lines                         text.go
//	cells    a line to fields, a field to a cell    fields.go, cut.go, cell.go
//	records  cells to a grid, and names to columns  record.go, alphabet.go, marks.go, header.go, place.go, guest.go
//	shape    what a line could be, decided once     shape.go, grids.go, brackets.go
//	layouts  a row a line                           sheet.go, rows.go, columns.go, spill.go
//	         a puzzle a line                        table.go, choose.go, plain.go
//	         nested lists                           list.go, level.go
//	sequence what a record's neighbours make of it  doubts.go, parts.go
//	scanner  passes each line down the stages       scan.go, route.go
package scan

import (
	"errors"
	"io"
	"strings"
)

// A Scanner reads records from a stream.
type Scanner struct {
	lines    lines
	skipped  int  // characters read of a line that is cut; -1 if it is refused
	declared byte // by a sep= line
	anySize  bool
	guest    Guest
	shown    []byte // a copy of the line, for the guest
	respelt  map[rune]byte

	sheet  sheet
	table  table
	list   list
	doubts doubts
	parts  parts

	queue []Record
	taken int
	err   error // what ended the input

	current, solution Record
}

// New returns a Scanner of 9x9 grids. For one of another size it has a Fault that names the size.
func New(r io.Reader) *Scanner {
	s := &Scanner{lines: lines{source: decode(r)}}
	s.sheet.emit, s.list.emit, s.list.addRow = s.emit, s.emitInOrder, s.sheet.addListRow
	s.list.gridsIn = recordsIn
	s.doubts.emit, s.parts.emit = s.parts.add, s.enqueue
	return s
}

// NewAnySize returns a Scanner of grids from 4x4 to 25x25, and of the puzzles that the
// guest claims, if there is one.
func NewAnySize(r io.Reader, guest Guest) *Scanner {
	s := New(r)
	s.anySize, s.sheet.anySize = true, true
	if guest != nil {
		s.guest, s.list.wantsPuzzles = guest, true
	}
	return s
}

// Respell makes the Scanner take each of the runes for the given character, where they stand as cells.
func (s *Scanner) Respell(symbols map[rune]byte) { s.respelt = symbols }

// recordsIn returns the records of a text that stands in a string.
func recordsIn(text string) (records []Record) {
	inner := NewAnySize(strings.NewReader(text), nil)
	for r, err := inner.Next(); err == nil; r, err = inner.Next() {
		records = append(records, *r)
	}
	return records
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
	// Most lines are as long as the one before, which saves the search for their end.
	p := &s.table.plain
	rest, n := s.lines.unread(), len(s.current.text)
	if p.known && n < len(rest) && (rest[n] == '\n' || rest[n] == '\r') && s.readPlain(rest[:n]) {
		s.lines.take(n, false)
		s.current.Line = s.lines.number
		return true
	}
	if s.guest != nil && !s.lines.cut {
		if claim := s.guest.Ahead(Ahead{&s.lines}); claim != nil {
			s.addClaimed(claim)
			return false
		}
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
	l := s.newLine(s.lines.number, string(raw))
	l.cut = s.lines.cut
	s.take(l)
	return false
}

// readPlain makes the current record of a line in the table's plain layout.
func (s *Scanner) readPlain(text []byte) bool {
	p, r := &s.table.plain, &s.current
	if !p.read(text, r, &s.solution, s.guest) {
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

func (s *Scanner) newLine(number int, raw string) *line {
	l := newLine(number, raw)
	l.respell(s.respelt)
	return l
}

// finish deals with what came in place of a line.
func (s *Scanner) finish(err error) {
	if errors.Is(err, errBinary) {
		s.emitInOrder(faultf(s.lines.number+1, 1, "%v", err))
		err = io.EOF
	}
	// After a failure, rows that are still waiting may have gone on, so they make no grid.
	if s.err = err; err == io.EOF { //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
		s.list.abandon()
		s.sheet.flush()
	}
	s.doubts.release()
	s.parts.release()
}

// take deals with a line, or with a part of one that is too long for any layout but a list.
func (s *Scanner) take(l *line) {
	if l.number == 1 && s.skipped == 0 && notText(l.raw) != "" {
		s.emit(faultf(1, 1, "%s", notText(l.raw)))
		s.err = io.EOF
		return
	}
	l.skipped, s.skipped = s.skipped, 0
	switch {
	case l.cut:
		s.takeCut(l)
	case l.skipped > 0:
		s.list.read(l)
	case l.skipped == 0:
		s.route(l)
	}
}

// takeCut gives the list what it can use of a line that is too long, and refuses any other such line.
func (s *Scanner) takeCut(l *line) {
	if l.skipped < 0 {
		s.skipped = -1
		return
	}
	used := 0
	startsList := !isComment(l.text) && findList(l.text[:min(len(l.text), reach)], 0) >= 0
	if l.skipped > 0 || s.list.continues(l) || startsList {
		used = s.list.read(l)
	}
	if used > 0 && (used < len(l.text) || s.list.isSkipping()) {
		s.skipped = l.skipped + used
		s.lines.putBack(len(l.source(l.whole().from(used))))
		return
	}
	s.list.abandon()
	r := faultf(l.number, 1, "the line is longer than 1 MiB")
	r.OneLine, r.delimiter = s.table.active, ','
	s.emitInOrder(r)
	s.skipped = -1
}

// emitInOrder is emit for a record that comes after any rows that are still waiting.
func (s *Scanner) emitInOrder(r Record) {
	s.sheet.flush()
	s.emit(r)
}

// emit tells the layouts of a record, and hands it to the last stages.
func (s *Scanner) emit(r Record) {
	s.table.recordAt = r.end()
	switch {
	case r.doubt != noDoubt && r.doubt != maybeSolution:
	case r.OneLine:
		s.table.resume(r.Line)
		s.sheet.forgetBlanks()
	case r.size > 0:
		s.table.end(r.end())
	}
	s.doubts.add(r)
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
