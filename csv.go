package sudoku

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sudoku/sudoku/internal/scan"
)

// ErrSyntax means that text could not be read as a grid. It arrives inside a [*ParseError].
var ErrSyntax = errors.New("syntax error")

// A ParseError says where and why text could not be read as a grid. It quotes
// at most a short, escaped piece of the input.
type ParseError struct {
	Line, Column int   // from 1; Column counts characters
	Err          error // the cause, which wraps ErrSyntax
}

// Error gives the place and the cause, as in "line 5, column 1: 8 cells, want 9".
func (e *ParseError) Error() string {
	return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err)
}

// Unwrap returns e.Err.
func (e *ParseError) Unwrap() error { return e.Err }

// syntaxError is a cause that wraps ErrSyntax without repeating its words.
type syntaxError string

func (e syntaxError) Error() string { return string(e) }
func (e syntaxError) Unwrap() error { return ErrSyntax }

func parseError(f *scan.Fault) error {
	if f == nil {
		return nil
	}
	return &ParseError{f.Line, f.Column, syntaxError(f.Cause)}
}

// Parse reads exactly one grid. It takes
//
//   - nine rows, with commas, semicolons, tabs, spaces, drawn lines or nothing
//     between the cells;
//   - one line of 81 characters or 81 fields, alone or among other columns;
//   - a nested list as in JSON or Python;
//   - a position with pencil marks, of which it gives the placed digits: see [ParseBoard].
//
// An empty cell is 0, nothing, or one of . _ - x * ? + NA NaN None null. Titles,
// comments, headers, row labels and padding may stand around the grid. The page
// docs/formats.md lists every form and limit.
//
// Text that is mistyped or could mean two grids gives a [*ParseError]. Parse
// checks the text, not the rules: for those, see [ValidatePartial].
func Parse(s string) (Grid, error) {
	var g Grid
	if len(s) == 81 && scan.ReadPlain((*scan.Grid)(&g), (*[81]byte)([]byte(s))) {
		return g, nil
	}
	record, err := onlyRecord(s)
	return record.Grid, err
}

// onlyRecord returns the one record in s.
func onlyRecord(s string) (scan.Record, error) {
	r := NewReader(strings.NewReader(s))
	_, err := r.Read()
	if errors.Is(err, io.EOF) {
		err = &ParseError{1, 1, syntaxError("no puzzle found")}
	}
	if err != nil {
		return scan.Record{}, err
	}
	record := *r.last()
	if _, err = r.Read(); errors.Is(err, io.EOF) {
		return record, nil
	}
	if err == nil {
		err = &ParseError{r.Line(), 1, syntaxError("a second grid starts here, want only one")}
	}
	return scan.Record{}, err
}

// MustParse is [Parse] for text that is known to be right. It panics on an error.
func MustParse(s string) Grid {
	g, err := Parse(s)
	if err != nil {
		panic(fmt.Errorf("sudoku.MustParse: %w", err))
	}
	return g
}

// Format returns g as nine CSV lines, each ending in a newline, with 0 for an
// empty cell and '?' for one out of range.
func Format(g Grid) string {
	const symbols = "0123456789?"
	var text [9 * 18]byte
	for r := range g {
		for c, d := range &g[r] {
			text[18*r+2*c], text[18*r+2*c+1] = symbols[min(d, 10)], ','
		}
		text[18*r+17] = '\n'
	}
	return string(text[:])
}

// UnmarshalText sets g to the result of [Parse]. On an error g is unchanged.
func (g *Grid) UnmarshalText(b []byte) error {
	parsed, err := Parse(string(b))
	if err == nil {
		*g = parsed
	}
	return err
}

// UnmarshalJSON takes a string in any form that [Parse] does, or exactly nine
// arrays of nine numbers from 0 to 9. On an error, or for null, g is unchanged.
func (g *Grid) UnmarshalJSON(b []byte) error {
	if string(bytes.TrimSpace(b)) == "null" {
		return nil
	}
	var text string
	if json.Unmarshal(b, &text) == nil {
		return g.UnmarshalText([]byte(text))
	}
	var rows [][]*float64
	wrongShape := &ParseError{1, 1, syntaxError("want a string, or nine arrays of nine numbers")}
	if json.Unmarshal(b, &rows) != nil || len(rows) != 9 {
		return wrongShape
	}
	var parsed Grid
	for c := range AllCells() {
		if len(rows[c.Row]) != 9 || rows[c.Row][c.Col] == nil {
			return wrongShape
		}
		n := *rows[c.Row][c.Col]
		if n > 9 {
			return &ParseError{1, 1, fmt.Errorf("%w: %w", ErrSyntax, &CellError{c, ErrRange})}
		}
		if n < 0 || n != float64(uint8(n)) {
			return &ParseError{1, 1, syntaxError(fmt.Sprintf("%v: %v is not a digit", c, n))}
		}
		parsed[c.Row][c.Col] = uint8(n)
	}
	*g = parsed
	return nil
}

// A Reader reads a stream of grids in any of the forms that [Parse] takes, in
// constant memory. It is not safe for concurrent use. The zero Reader has no input.
type Reader struct {
	_       [0]func()
	scanner *scan.Scanner
}

// NewReader returns a Reader that reads from r, which needs no buffer of its own.
func NewReader(r io.Reader) *Reader {
	if r == nil {
		return new(Reader)
	}
	return &Reader{scanner: scan.New(r)}
}

func (r *Reader) source() *scan.Scanner {
	if r.scanner == nil {
		r.scanner = scan.New(strings.NewReader(""))
	}
	return r.scanner
}

func (r *Reader) last() *scan.Record { return r.source().Last() }

// Read returns the next grid. With an error the grid is zero, and the error is
//
//   - a [*ParseError] for a bad record: the next call goes on after it;
//   - [io.EOF] at the end, at once if there is no puzzle at all;
//   - or the error of the underlying reader, which every later call repeats.
//
// A puzzle on one line is returned as soon as that line ends. A grid of nine
// rows is returned once the text after it shows that it has no tenth, and one
// labelled "Puzzle:" once it shows whether a "Solution:" follows. A full grid
// after an empty column waits for a line that shows whether its puzzle is lost.
func (r *Reader) Read() (Grid, error) {
	record, err := r.source().Next()
	if err != nil {
		return Grid{}, err
	}
	return record.Grid, parseError(record.Fault)
}

// Line returns the line on which the last record began, counting from 1. Like
// the methods below, it also describes a record that gave a [*ParseError].
func (r *Reader) Line() int { return r.last().Line }

// OneLine reports whether the last record is in the layout with one puzzle a
// line. A nested list is not, even on a single line.
func (r *Reader) OneLine() bool { return r.last().OneLine }

// Fields returns the columns of the last record, without quotes and surrounding
// spaces, or nil if it is not [Reader.OneLine]. The caller may keep them.
func (r *Reader) Fields() []string { return r.last().Fields() }

// Header returns the names of [Reader.Fields], or nil if no line above gives them.
// The caller may keep them.
func (r *Reader) Header() []string { return r.last().Header() }

// Text returns the line of the last record and that of its [Reader.Header] as they
// came, without line ends. Both are empty if the record is not [Reader.OneLine].
func (r *Reader) Text() (header, record string) { return r.last().Text() }

// Solution returns the solution column of the last record: the one that the
// header names, a second grid on the line, or the grid labelled "Solution:" after
// it. It returns the zero Grid if there is none or it is empty, and a [*ParseError]
// if it is not a grid. It does not check that it is right: see [ValidateSolution].
func (r *Reader) Solution() (Grid, error) {
	solution := r.last().Solution
	if solution == nil {
		return Grid{}, nil
	}
	return solution.Grid, parseError(solution.Fault)
}
