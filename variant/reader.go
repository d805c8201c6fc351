package variant

import (
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/scan"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

// Parse reads exactly one puzzle. It takes
//
//   - a grid of any size from 4 to 25, in the layouts of [sudoku.Parse], with numbers
//     or letters for the digits above 9;
//   - f-puzzles JSON, of at most 1 MiB;
//   - an f-puzzles or SudokuPad link that holds such JSON. It never uses the network,
//     so a short link is an error.
//
// Every error is a [*sudoku.ParseError]. A rule that this package does not know is
// refused by name, with an error that also wraps [errors.ErrUnsupported]. The puzzle
// passes [Puzzle.Validate]. The page docs/variant-files.md lists every form and limit.
func Parse(s string) (Puzzle, error) {
	r := NewReader(strings.NewReader(s))
	p, err := r.Read()
	if errors.Is(err, io.EOF) {
		err = parseError(1, 1, errors.New("no puzzle found"))
	}
	if err != nil {
		return Puzzle{}, err
	}
	if _, err = r.Read(); errors.Is(err, io.EOF) {
		return p, nil
	}
	if err == nil {
		err = parseError(r.Line(), 1, errors.New("a second puzzle starts here, want only one"))
	}
	return Puzzle{}, err
}

// Format returns g as CSV: a line for each row, with numbers for the digits and 0 for
// an empty cell.
func Format(g Grid) string {
	var text []byte
	for _, row := range g {
		for col, d := range row {
			if col > 0 {
				text = append(text, ',')
			}
			text = strconv.AppendUint(text, uint64(d), 10)
		}
		text = append(text, '\n')
	}
	return string(text)
}

// MarshalJSON writes g as a list of rows of numbers.
func (g Grid) MarshalJSON() ([]byte, error) {
	var rows [][]int
	for _, row := range g {
		rows = append(rows, numbers(row))
	}
	return json.Marshal(rows)
}

// A syntaxError is a cause that also wraps [sudoku.ErrSyntax], without repeating its words.
type syntaxError struct{ error }

func (e syntaxError) Unwrap() []error { return []error{sudoku.ErrSyntax, e.error} }

func parseError(line, column int, cause error) error {
	return &sudoku.ParseError{Line: line, Column: column, Err: syntaxError{cause}}
}

// A Reader reads a stream of puzzles in constant memory. The sizes, and the forms that
// [Parse] takes, may be mixed. It is not safe for concurrent use. The zero Reader has
// no input.
type Reader struct {
	_ [0]func()

	source *fpuzzles.Splitter

	// The text up to the next link or f-puzzles object.
	grids     *scan.Scanner // nil once it has all been read
	gridsFrom int           // lines before it
	hadGrid   bool
	strays    []fpuzzles.Record

	// The last record.
	line     int
	grid     *scan.Record // nil for JSON, which has the rest
	size     int
	solution json.RawMessage
}

// NewReader returns a Reader that reads from r, which needs no buffer of its own.
func NewReader(r io.Reader) *Reader {
	if r == nil {
		return new(Reader)
	}
	reader := &Reader{source: fpuzzles.NewSplitter(scan.Decode(r), ruleKeys())}
	reader.startGrids()
	return reader
}

func (r *Reader) startGrids() {
	r.grids, r.gridsFrom, r.hadGrid = scan.NewAnySize(r.source), r.source.Line(), false
}

// Read returns the next puzzle. With an error the puzzle is zero, and the error is
//
//   - a [*sudoku.ParseError] for a bad record: the next call goes on after it;
//   - [io.EOF] at the end, at once if there is no puzzle at all;
//   - or the error of the underlying reader, which every later call repeats.
func (r *Reader) Read() (Puzzle, error) {
	r.grid, r.solution = nil, nil
	if r.source == nil {
		return Puzzle{}, io.EOF
	}
	if r.grids != nil {
		record, err := r.grids.Next()
		if err == nil {
			return r.gridPuzzle(record)
		}
		if err != io.EOF { //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
			return Puzzle{}, err
		}
		// Beside a grid, a link without a puzzle is only a title.
		if r.grids, r.strays = nil, r.source.Strays(); r.hadGrid {
			r.strays = nil
		}
	}
	if len(r.strays) > 0 {
		stray := r.strays[0]
		r.strays = r.strays[1:]
		return r.jsonPuzzle(stray)
	}
	record, ok := r.source.Next()
	if !ok {
		return Puzzle{}, io.EOF
	}
	r.startGrids()
	return r.jsonPuzzle(record)
}

func (r *Reader) gridPuzzle(record *scan.Record) (Puzzle, error) {
	r.line, r.grid, r.hadGrid = r.gridsFrom+record.Line, record, true
	clues, err := r.rows(record)
	return Puzzle{Clues: clues}, err
}

func (r *Reader) rows(record *scan.Record) (Grid, error) {
	if f := record.Fault; f != nil {
		return nil, parseError(r.gridsFrom+f.Line, f.Column, errors.New(f.Cause))
	}
	return record.Rows(), nil
}

func (r *Reader) jsonPuzzle(record fpuzzles.Record) (p Puzzle, err error) {
	if r.line, err = record.Start, record.Err; err == nil {
		p, r.solution, err = decodePuzzle(record.JSON)
	}
	if err != nil {
		return Puzzle{}, parseError(record.Line, record.Column, err)
	}
	r.size = len(p.Clues)
	return p, nil
}

// Line returns the line on which the last record began, counting from 1. Like the
// methods below, it also describes a record that gave a [*sudoku.ParseError].
func (r *Reader) Line() int { return r.line }

// IsGrid reports whether the last record is a grid as text, and not f-puzzles JSON or a link.
func (r *Reader) IsGrid() bool { return r.grid != nil }

// OneLine reports whether the last record is a grid in the layout with one puzzle a
// line. A nested list, f-puzzles JSON and a link are not.
func (r *Reader) OneLine() bool { return r.grid != nil && r.grid.OneLine }

// Fields returns the columns of the last record, without quotes and surrounding
// spaces, or nil if it is not [Reader.OneLine]. The caller may keep them.
func (r *Reader) Fields() []string {
	if r.grid == nil {
		return nil
	}
	return r.grid.Fields()
}

// Header returns the names of the [Reader.Fields], or nil if they have none. The caller
// may keep them.
func (r *Reader) Header() []string {
	if r.grid == nil {
		return nil
	}
	return r.grid.Header()
}

// Solution returns the solution that came with the last record: its solution column,
// or the "solution" of its JSON. It returns nil if there is none, and a
// [*sudoku.ParseError] if it is not a grid. It does not check that the solution is
// right: see [Validate].
func (r *Reader) Solution() (Grid, error) {
	switch {
	case r.grid != nil && r.grid.Solution != nil:
		return r.rows(r.grid.Solution)
	case r.solution != nil:
		g, err := decodeSolution(r.solution, r.size)
		if err != nil {
			return nil, parseError(r.line, 1, err)
		}
		return g, nil
	}
	return nil, nil
}
