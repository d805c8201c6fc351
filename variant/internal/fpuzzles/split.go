package fpuzzles

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"unicode/utf8"
)

// A Record is the JSON of one puzzle, or the reason why a link or object has none.
type Record struct {
	JSON         []byte
	Err          error
	Line, Column int
}

// A Splitter divides UTF-8 text into records, which are links and f-puzzles objects,
// and the stretches of other text between them. Read gives such a stretch, and then
// io.EOF until Next has taken the record that ends it.
type Splitter struct {
	source    io.Reader
	err       error  // what ended the source
	ahead     []byte // read from the source, and not yet passed
	isPuzzle  func(object []byte) bool
	record    *Record
	text      int  // so much of ahead is known to be other text
	skipping  bool // the rest of a broken object
	strays    []Record
	line, col int // passed so far
	afterCR   bool
}

// NewSplitter returns a Splitter for which a JSON object is a record if its grid is made
// of objects, or if it has one of the keys. Any other may hold plain grids.
func NewSplitter(source io.Reader, keys []string) *Splitter {
	return &Splitter{source: source, isPuzzle: func(object []byte) bool {
		return gridOfObjects.Match(object) || slices.ContainsFunc(keys, func(key string) bool {
			return bytes.Contains(object, []byte(`"`+key+`":`))
		})
	}}
}

var (
	gridOfObjects = regexp.MustCompile(`"grid"\s*:\s*\[\s*\[\s*\{`)
	comment       = regexp.MustCompile(`^\s*(?:#|//|% )`)
)

// maxStrays bounds the memory that Strays takes.
const maxStrays = 1000

// Line returns the number of whole lines passed.
func (s *Splitter) Line() int { return s.line }

func (s *Splitter) Read(p []byte) (int, error) {
	for s.text == 0 {
		switch {
		case s.record != nil:
			return 0, io.EOF
		case len(s.ahead) == 0 && !s.fill():
			return 0, s.err
		}
		s.classify()
	}
	n := copy(p, s.ahead[:s.text])
	s.text -= n
	s.pass(n)
	return n, nil
}

// Strays returns the links in the last stretch that hold no puzzle. Whether they are
// faults or only titles depends on the rest of it.
func (s *Splitter) Strays() []Record {
	strays := s.strays
	s.strays = nil
	return strays
}

// Next returns the record at which Read stopped, or false if that was the end.
func (s *Splitter) Next() (Record, bool) {
	record := s.record
	if s.record = nil; record == nil {
		return Record{}, false
	}
	return *record, true
}

// classify finds what the line ahead begins with: a record, or text.
func (s *Splitter) classify() {
	if s.afterCR && s.ahead[0] == '\n' {
		s.text = 1
		return
	}
	if indent := len(s.ahead) - len(bytes.TrimLeft(s.ahead, " \t[,")); s.col > 0 && indent < len(s.ahead) && s.ahead[indent] == '{' && !s.skipping {
		s.takeObject(indent) // Without waiting for the line's end, as a list of objects may be long.
		return
	}
	line := s.peekLine()
	content := bytes.TrimLeft(line, " \t[,")
	start, end := -1, -1
	if (bytes.Contains(line, []byte("N4")) || bytes.Contains(line, []byte("load="))) && !comment.Match(line) {
		start, end = findPacked(line)
	}
	s.skipping = s.skipping && start < 0 && len(bytes.TrimSpace(line)) > 0 && (line[0] != '{' || s.col > 0)
	switch {
	case s.skipping:
		s.pass(len(line))
	case len(content) > 0 && content[0] == '{':
		s.takeObject(len(line) - len(content))
	case start >= 0:
		s.record = s.here(nil)
		s.record.JSON, s.record.Err = unpack(string(line[start:end]))
		if next, _ := findPacked(line[end:]); next < 0 {
			end = len(line)
		}
		s.pass(end)
	default:
		if bytes.IndexByte(line, '/') >= 0 && len(s.strays) < maxStrays && bareLink.Match(line) {
			s.strays = append(s.strays, *s.here(refuseLink(line)))
		}
		s.text = len(line)
	}
}

// takeObject deals with the brace that follows an indent: as a record, or as text.
func (s *Splitter) takeObject(indent int) {
	var object json.RawMessage
	window := &lookahead{s, indent}
	err := json.NewDecoder(io.LimitReader(window, MaxBytes)).Decode(&object)
	length, syntax := window.at-indent, new(json.SyntaxError)
	switch {
	case err == nil:
		length = len(object)
	case errors.As(err, &syntax):
		length = int(syntax.Offset) - 1
		err = fmt.Errorf("the JSON is broken: %w", err)
	case length == MaxBytes:
		err = ErrTooLong
	case s.err != io.EOF: //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
		s.ahead = nil
		return
	default:
		err = errors.New("the JSON that starts here is cut short")
	}
	if !s.isPuzzle(s.ahead[indent : indent+length]) {
		s.text = indent + max(length, 1)
		return
	}
	s.pass(indent)
	s.record = s.here(err)
	s.record.JSON, s.skipping = object, err != nil
	s.pass(length)
	// A brace at the start of a line is more likely the next puzzle than the fault.
	if syntax.Offset > 0 && s.col > 0 {
		s.record.Line, s.record.Column = s.line+1, s.col+1
	}
}

func (s *Splitter) here(err error) *Record {
	return &Record{Err: err, Line: s.line + 1, Column: s.col + 1}
}

// peekLine returns the line ahead with its end, or the first part of one that is too long.
func (s *Splitter) peekLine() []byte {
	for from := 0; ; {
		if i := bytes.IndexAny(s.ahead[from:], "\r\n"); i >= 0 {
			return s.ahead[:from+i+1]
		}
		if from = len(s.ahead); from > MaxBytes || !s.fill() {
			return s.ahead
		}
	}
}

// fill reads more into ahead, and reports whether there was any.
func (s *Splitter) fill() bool {
	if s.err != nil {
		return false
	}
	s.ahead = slices.Grow(s.ahead, 4096)
	var n int
	n, s.err = io.ReadAtLeast(s.source, s.ahead[len(s.ahead):cap(s.ahead)], 1)
	s.ahead = s.ahead[:len(s.ahead)+n]
	return n > 0
}

// pass moves past n bytes.
func (s *Splitter) pass(n int) {
	for _, b := range s.ahead[:n] {
		switch {
		case b == '\n' && s.afterCR:
		case b == '\n' || b == '\r':
			s.line, s.col = s.line+1, 0
		case utf8.RuneStart(b):
			s.col++
		}
		s.afterCR = b == '\r'
	}
	s.ahead = s.ahead[n:]
}

// A lookahead reads a Splitter's text without passing it.
type lookahead struct {
	s  *Splitter
	at int
}

func (l *lookahead) Read(p []byte) (int, error) {
	if l.at == len(l.s.ahead) && !l.s.fill() {
		return 0, l.s.err
	}
	n := copy(p, l.s.ahead[l.at:])
	l.at += n
	return n, nil
}
