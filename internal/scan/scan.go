// Package scan finds the grids in text, in the forms that docs/formats.md lists.
//
// The input is decoded (decode.go), cut into lines (lines.go) and folded to one
// byte a character (fold.go). Each line then goes to one of three readers:
//
//   - a table, where a line holds a whole puzzle (table.go);
//   - a list in brackets (list.go);
//   - a stack of rows (row.go, stack.go). Titles (doubt.go) and gaps (gaps.go)
//     divide it into blocks, and counting finds the nine rows (place.go) and
//     nine columns (columns.go) of each grid.
//
// A line that none of them wants is a title. Wherever the text can be read in
// two ways, the result is a [Fault] and not a guess.
package scan

import (
	"bytes"
	"errors"
	"io"
)

// A Grid holds digits by row and column, with 0 for an empty cell.
type Grid = [9][9]uint8

// A Record is a grid, or the reason why the text in its place is not one.
type Record struct {
	Grid    Grid
	Fault   *Fault
	Line    int
	OneLine bool

	raw []byte // the text of a OneLine record
}

// A queue holds the records that are complete but not yet handed out.
type queue struct {
	records []Record
	next    int
}

func (q *queue) add(r Record)  { q.records = append(q.records, r) }
func (q *queue) fail(f *Fault) { q.add(Record{Fault: f, Line: f.Line}) }
func (q *queue) empty() bool   { return q.next == len(q.records) }

func (q *queue) take() Record {
	r := q.records[q.next]
	if q.next++; q.empty() {
		q.records, q.next = q.records[:0], 0
	}
	return r
}

// A Scanner reads records from a stream.
type Scanner struct {
	lines   lines
	line    line
	split   splitter
	table   table
	list    list
	stack   stack
	out     queue
	current Record
	err     error // what ended the input
}

// New returns a Scanner that reads from r.
func New(r io.Reader) *Scanner {
	s := &Scanner{lines: lines{source: &decoder{source: r}}}
	s.table.out, s.table.split = &s.out, &s.split
	s.list.out, s.list.stack = &s.out, &s.stack
	s.stack.out = &s.out
	return s
}

// Next returns the next record, which is valid until the following call. The
// error is io.EOF or the source's own, and every later call repeats it.
func (s *Scanner) Next() (*Record, error) {
	if s.table.active && s.out.empty() && len(s.stack.rows) == 0 && s.nextPlainLine() {
		return &s.current, nil
	}
	for s.out.empty() {
		if s.err != nil {
			s.current = Record{Line: s.current.Line}
			return nil, s.err
		}
		s.readLine()
	}
	s.current = s.out.take()
	return &s.current, nil
}

// Last returns the record that Next returned last.
func (s *Scanner) Last() *Record { return &s.current }

// Fields returns the fields of the last record if it is OneLine.
func (s *Scanner) Fields() []string {
	if !s.current.OneLine {
		return nil
	}
	s.line.set(s.current.Line, s.current.raw)
	return s.table.strings(&s.line)
}

// Solution returns the solution column of the last record, or the zero Grid.
func (s *Scanner) Solution() (Grid, *Fault) {
	if !s.current.OneLine {
		return Grid{}, nil
	}
	s.line.set(s.current.Line, s.current.raw)
	return s.table.solution(&s.line)
}

func (s *Scanner) readLine() {
	raw, err := s.lines.read()
	if err != nil {
		s.interrupt(err)
		return
	}
	s.line.set(s.lines.number, raw)
	s.route(&s.line)
}

// interrupt deals with what came in place of a line.
func (s *Scanner) interrupt(err error) {
	var binary notText
	switch {
	case errors.Is(err, errLongLine):
		s.stack.flush()
		s.list.reset()
		s.table.release()
		s.out.add(Record{Fault: faultf(s.lines.number, 1, "the line is longer than 1 MiB"),
			Line: s.lines.number, OneLine: s.table.active})
	case errors.As(err, &binary):
		s.out.fail(faultf(1, 1, "%s", string(binary)))
		s.err = io.EOF
	case err == io.EOF: //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
		s.stack.flush()
		s.list.abandon()
		s.table.release()
		s.err = err
	default: // Rows that are still waiting may have gone on, so they make no grid.
		s.table.release()
		s.err = err
	}
}

// route hands a line to the reader that it belongs to.
func (s *Scanner) route(l *line) {
	if s.list.resume(l) {
		return
	}
	switch {
	case isBlank(l.text):
		s.stack.addGap(blankGap)
		s.table.paused = true
	case s.split.readSepLine(l.text):
	case isComment(l.text):
		s.stack.addGap(softGap)
		s.table.readCommentedHeader(l)
	default:
		s.routeContent(l)
	}
}

func (s *Scanner) routeContent(l *line) {
	if s.table.opensQuote(l) && !s.joinQuoted(l) {
		return
	}
	if at := findList(l.text, 0); at >= 0 && !s.table.claims(l, at) {
		s.table.end()
		s.list.read(l, at)
		return
	}
	if record, ok := s.table.read(l); ok {
		s.stack.flush()
		s.table.add(record)
		return
	}
	r := s.split.row(l)
	switch {
	case r.kind == ruleLine:
		s.stack.addGap(softGap)
	case r.kind == textLine && bytes.IndexByte(l.raw, 0) >= 0 && !s.table.active:
		s.stack.flush()
		s.out.fail(faultf(l.number, 1, "the line holds binary data, not text"))
	case s.table.takeStray(l, &r):
		s.stack.flush()
	case r.kind == textLine:
		s.stack.flush()
		s.stack.heading = heading{}
	default:
		s.stack.add(r)
	}
}

// joinQuoted extends l to the line on which its open quote closes. If there is
// none, it records the fault and leaves the following lines to be read again.
func (s *Scanner) joinQuoted(l *line) bool {
	raw, cause := s.lines.extendQuoted(s.table.delimiter(l))
	l.set(l.number, raw)
	if cause == "" {
		return true
	}
	if s.lines.failed() {
		return false
	}
	s.stack.flush()
	column := bytes.LastIndexByte(l.text, '"') + 1
	s.table.add(l.record(Grid{}, faultf(l.number, column, "%s", cause)))
	return false
}
