package fpuzzles

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Record is the JSON of one puzzle, or the reason why a link or object has none.
type Record struct {
	JSON         []byte
	Err          error
	Start        int // the line on which it begins
	Line, Column int // where to point an error
}

// A Splitter divides UTF-8 text into records, which are links and f-puzzles objects,
// and the stretches of other text between them. Read gives such a stretch, and then
// io.EOF until Next has taken the record that ends it.
type Splitter struct {
	source     io.Reader
	err        error  // what ended the source
	ahead      []byte // read from the source, and not yet passed
	keys       []string
	record     *Record
	text       int  // so much of ahead is known to be other text
	skipping   bool // the rest of a broken object
	strays     []Record
	line, col  int // passed so far
	afterCR    bool
	passedText bool // last, and not a record
}

// NewSplitter returns a Splitter for which a JSON object is a record if its grid is made
// of objects, or if it has one of the keys. Any other may hold plain grids.
func NewSplitter(source io.Reader, keys []string) *Splitter {
	return &Splitter{source: source, keys: keys}
}

func (s *Splitter) isPuzzle(object []byte) bool {
	return gridOfObjects.Match(object) || slices.ContainsFunc(anyKey.FindAllSubmatch(object, -1), func(key [][]byte) bool {
		return slices.Contains(s.keys, string(key[1]))
	})
}

var (
	gridOfObjects = regexp.MustCompile(`"grid"\s*:\s*\[\s*\[\s*\{`)
	anyKey        = regexp.MustCompile(`"([a-z+-]+)"\s*:`)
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
	s.passedText = true
	return n, nil
}

// Strays returns the links and objects in the last stretch that are not records. Whether
// they are faults depends on the rest of it: they may be titles, or hold plain grids.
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

func (s *Splitter) addStray(why error) {
	if len(s.strays) == maxStrays {
		why = fmt.Errorf("%w; any more like it before the next puzzle are not listed", why)
	}
	if len(s.strays) <= maxStrays {
		s.strays = append(s.strays, *s.here(why))
	}
}

// classify finds what the text ahead begins with: a record, or other text.
func (s *Splitter) classify() {
	if s.afterCR && s.ahead[0] == '\n' {
		if s.passedText {
			s.text = 1
		} else {
			s.pass(1) // The rest of a record's line end is no line of the next stretch.
		}
		return
	}
	if indent := s.findBrace(); indent >= 0 && (!s.skipping || s.col+indent == 0) {
		s.takeObject(indent)
		return
	}
	line := s.peekLine()
	if s.failed() && !bytes.ContainsAny(line, "\r\n") {
		s.ahead = nil // The line may have gone on.
		return
	}
	has := func(part string) bool { return bytes.Contains(line, []byte(part)) } // quicker than a regexp
	switch {
	case (has("N4") || has("load=")) && packedStart.Match(line) && !comment.Match(line):
		s.record, s.skipping = s.here(nil), false
		s.record.JSON, s.record.Err = unpack(line)
	case s.skipping && (s.col > 0 || len(bytes.TrimSpace(line)) > 0):
	case has("{") && gridOfObjects.Match(line) && !comment.Match(line):
		s.record, s.skipping = s.here(errors.New("other text stands before the puzzle's JSON")), false
	default:
		if has("/") && bareLink.Match(line) {
			s.addStray(refuseLink(line))
		}
		s.text, s.skipping = len(line), false
		return
	}
	s.pass(len(line))
}

// findBrace returns how far ahead an object opens, alone or in a list, or -1.
func (s *Splitter) findBrace() int {
	const farthest = 256
	between := " \t,[\uFEFF"
	for i := 0; i < farthest && (i < len(s.ahead) || s.fill()); i++ {
		switch b := s.ahead[i]; {
		case b == '{':
			return i
		case b == '[':
			between = " \t\r\n"
		case strings.IndexByte(between, b) < 0:
			return -1
		}
	}
	return -1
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
	case s.failed():
		s.ahead = nil
		return
	default:
		err = errors.New("the JSON that starts here is cut short")
	}
	if text := s.ahead[indent : indent+length]; !s.isPuzzle(text) {
		if bytes.ContainsRune(text, '"') {
			s.addStray(cmp.Or(err, errors.New(`the JSON object has no "grid" of cells`)))
		}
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
	return &Record{Err: err, Start: s.line + 1, Line: s.line + 1, Column: s.col + 1}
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

func (s *Splitter) failed() bool {
	return s.err != nil && s.err != io.EOF //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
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
	s.ahead, s.passedText = s.ahead[n:], false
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
