package variant

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/scan"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/links"
)

// Parse reads exactly one puzzle. It takes
//
//   - a grid of any size from 4 to 25, in the layouts of [sudoku.Parse], with numbers
//     or letters for the digits above 9;
//   - the JSON of f-puzzles or SudokuMaker, of at most 1 MiB;
//   - an f-puzzles, SudokuPad or SudokuMaker link that holds such JSON. It never uses
//     the network, so a short link is an error;
//   - a killer string of JSudoku, or a game ID of Solo.
//
// Every error is a [*sudoku.ParseError]. A rule, board or format that this package does
// not know is refused by name, with an error that also wraps [errors.ErrUnsupported]. The
// puzzle passes [Puzzle.Validate]. The pages docs/variant-files.md and docs/links.md list
// every form and limit.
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

// MarshalJSON writes g as a list of rows of numbers.
func (g Grid) MarshalJSON() ([]byte, error) {
	var rows [][]int
	for _, row := range g {
		rows = append(rows, fpuzzles.Numbers(row))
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
// [Parse] takes, may be mixed: records that blank lines set apart each give what they give
// alone. It is not safe for concurrent use. The zero Reader has no input.
type Reader struct {
	_ [0]func()

	scanner *scan.Scanner
	listed  alphabet // by SetSymbols
	respelt bool     // the scanner turns those symbols into the digits that they stand for

	// The last record.
	record   *scan.Record
	err      error
	puzzle   Puzzle          // if it is no grid
	solution json.RawMessage // likewise
}

// NewReader returns a Reader that reads from r, which needs no buffer of its own.
func NewReader(r io.Reader) *Reader {
	if r == nil {
		return new(Reader)
	}
	return &Reader{scanner: scan.NewAnySize(r, links.NewFinder(ruleKeys()))}
}

// SetSymbols names the symbols of the input's grids, for those that cannot be told from
// the text: the nine letters of a word, say, or "123456789ABCDEF0". They are written as
// for [Puzzle].Symbols. Each puzzle of that size then has these Symbols, even one that
// the text writes in numbers. It fails once reading has begun, since a Reader looks ahead.
func (r *Reader) SetSymbols(symbols string) error {
	if r.record != nil || r.err != nil {
		return errors.New("symbols: they must be set before the first record is read")
	}
	listed := splitSymbols(symbols)
	if len(listed) < minSize || len(listed) > maxSize {
		return fmt.Errorf("symbols: %d of them, want %d to %d", len(listed), minSize, maxSize)
	}
	if err := listed.check(len(listed)); err != nil {
		return err
	}
	respelling := listed.respelling()
	if r.listed, r.respelt = listed, respelling != nil; r.scanner != nil {
		r.scanner.Respell(respelling)
	}
	return nil
}

// Read returns the next puzzle. Of a position with pencil marks it gives the placed
// digits: see [Reader.Board]. With an error the puzzle is zero, and the error is
//
//   - a [*sudoku.ParseError] for a bad record: the next call goes on after it;
//   - [io.EOF] at the end, at once if there is no puzzle at all;
//   - or the error of the underlying reader, which every later call repeats.
func (r *Reader) Read() (Puzzle, error) {
	err := r.Next()
	return r.Puzzle(), err
}

// Next is [Reader.Read] without the puzzle, which [Reader.Puzzle] or [Reader.Classic] then
// gives. With Classic, a long list of plain 9x9 lines is read without allocating.
func (r *Reader) Next() error {
	if r.scanner == nil {
		return io.EOF
	}
	if r.record != nil && r.record.Claim != nil {
		r.puzzle, r.solution = Puzzle{}, nil
	}
	r.record, r.err = r.scanner.Next()
	switch {
	case r.err != nil:
	case r.record.Claim != nil:
		r.err = r.decode(r.record.Claim)
	case r.record.Fault != nil:
		r.err = r.faultOf(r.record)
	}
	return r.err
}

func (r *Reader) decode(claim *scan.Claim) error {
	var p Puzzle
	err := claim.Err
	if err == nil {
		p, r.solution, err = decodePuzzle(claim.Puzzle)
	}
	for i := 0; err == nil && i < len(claim.Beside); i++ {
		err = checkBeside(p, claim.Name, &claim.Beside[i])
	}
	if err != nil {
		r.solution = nil
		return parseError(claim.Line, claim.Column, err)
	}
	r.puzzle = p
	return nil
}

// checkBeside returns an error unless a grid in the row of p's link, or whatever its name is, has its clues, or could be its solution.
func checkBeside(p Puzzle, name string, beside *scan.Record) error {
	g := Grid(beside.Rows())
	switch {
	case beside.Fault != nil:
		return fmt.Errorf("in the grid beside the %s: %s", name, beside.Fault.Cause)
	case len(g) != len(p.Clues):
		return fmt.Errorf("the %s holds a puzzle of size %d, and the grid beside it has size %d", name, len(p.Clues), len(g))
	}
	isFull := g.isFull()
	for c := range allCells(len(g)) {
		if clue := p.Clues.at(c); clue != g.at(c) && (clue != 0 || !isFull) {
			return fmt.Errorf("the %s and the grid beside it are different puzzles: they disagree at %v", name, c)
		}
	}
	return nil
}

// faultOf returns the error of a bad grid. It names any size but the usual, since that was inferred.
func (r *Reader) faultOf(record *scan.Record) error {
	f, size := record.Fault, record.Size()
	cause := f.Cause
	if size != 0 && size != 9 {
		cause += fmt.Sprintf("; read as %dx%[1]d", size)
	}
	if r.respelt && size == len(r.listed) {
		cause += "; the digits stand for " + r.listed.String()
	}
	return parseError(f.Line, f.Column, errors.New(cause))
}

// Puzzle returns the puzzle of the last record, or the zero Puzzle after an error.
func (r *Reader) Puzzle() Puzzle {
	if r.record == nil || r.err != nil {
		return Puzzle{}
	}
	p := r.puzzle
	if r.record.Claim == nil {
		symbols := r.symbols()
		p = Puzzle{Clues: r.rows(r.record, symbols), Symbols: symbols.String()}
	}
	if len(p.Clues) == len(r.listed) {
		p.Symbols = r.listed.String()
	}
	return p
}

// symbols returns those of the last grid. A puzzle may lack the one symbol that tells
// 0-F from 1-G, and then its solution does.
func (r *Reader) symbols() alphabet {
	if len(r.listed) == r.record.Size() {
		return r.listed
	}
	own, solution := alphabet(r.record.Symbols()), r.record.Solution
	if own == nil || solution == nil || solution.Size() != r.record.Size() {
		return own
	}
	if solved := solution.Symbols(); solved != nil {
		if _, ok := Grid(r.record.Rows()).respelt(own, solved); ok {
			return solved
		}
	}
	return own
}

// rows returns the grid of a record, with the digits that its cells have among the given symbols.
func (r *Reader) rows(record *scan.Record, symbols alphabet) Grid {
	g := Grid(record.Rows())
	if r.respelt || len(symbols) != len(g) {
		return g
	}
	g, _ = g.respelt(record.Symbols(), symbols)
	return g
}

// Classic returns the last record as the root package has it, if it is a 9x9 with
// the usual boxes, no rules and no Symbols.
func (r *Reader) Classic() (g sudoku.Grid, ok bool) {
	switch {
	case r.record == nil || r.err != nil || len(r.listed) == len(g):
		return g, false
	case r.record.Claim != nil:
		return r.puzzle.classic()
	}
	return r.record.Grid, r.record.Size() == len(g)
}

// ClassicSolution is [Reader.Solution] for a record that is [Reader.Classic], and allocates
// nothing for a solution column. It returns the zero grid if there is no solution, and a
// [*sudoku.ParseError] for one that is not 9x9.
func (r *Reader) ClassicSolution() (g sudoku.Grid, err error) {
	if s := r.last().Solution; s != nil && s.Fault == nil && s.Size() == len(g) && len(r.listed) == 0 {
		return s.Grid, nil
	}
	solution, err := r.Solution()
	if size := len(solution); size != 0 && size != len(g) {
		return g, parseError(r.Line(), 1, fmt.Errorf("in the solution: a %dx%[1]d grid, want 9x9", size))
	}
	for i, row := range solution {
		copy(g[i][:], row)
	}
	return g, err
}

// HasMarks reports whether the last record has pencil marks, which only a 9x9 grid can.
func (r *Reader) HasMarks() bool { return r.record != nil && r.record.Marks != nil }

// Board returns the last record with its pencil marks, as [sudoku.Reader.Board] does. After
// a bad record it repeats the error. For one that is not [Reader.Classic], the error wraps
// [errors.ErrUnsupported].
func (r *Reader) Board() (sudoku.Board, error) {
	g, ok := r.Classic()
	if !ok {
		return sudoku.Board{}, cmp.Or(r.err, errNotClassic)
	}
	b, err := sudoku.NewBoard(g)
	for c := range sudoku.AllCells() {
		if err == nil && r.HasMarks() && g[c.Row][c.Col] == 0 {
			err = b.SetCandidates(c, sudoku.Digits(r.record.Marks[9*c.Row+c.Col]))
		}
	}
	return b, err
}

var errNotClassic = fmt.Errorf("only a classic 9x9 puzzle has a Board: %w", errors.ErrUnsupported)

// Game returns a [Reader.Classic] record without and with the player's entries, as
// [sudoku.Reader.Game] does. For any other, both grids are zero.
func (r *Reader) Game() (clues, played sudoku.Grid) {
	g, ok := r.Classic()
	if !ok {
		return clues, played
	}
	own := (*scan.Grid)(&g)
	return *cmp.Or(r.record.Clues, own), *cmp.Or(r.record.Played, own)
}

// last returns the last record, or an empty one at the start and the end.
func (r *Reader) last() *scan.Record {
	if r.scanner == nil {
		return new(scan.Record)
	}
	return r.scanner.Last()
}

// Line returns the line on which the last record began, counting from 1. Like the
// methods below, it also describes a record that gave a [*sudoku.ParseError].
func (r *Reader) Line() int { return r.last().Line }

// IsGrid reports whether the last record is a grid as text, and not JSON with rules, a link,
// a killer string or a game ID.
func (r *Reader) IsGrid() bool { return r.record != nil && r.record.Claim == nil }

// OneLine reports whether the last record is in the layout with one puzzle a line.
// A nested list is not, and nor is a puzzle that is not [Reader.IsGrid].
func (r *Reader) OneLine() bool { return r.last().OneLine }

// Fields returns the columns of the last record, without quotes and surrounding
// spaces, or nil if it is not [Reader.OneLine]. The caller may keep them.
func (r *Reader) Fields() []string { return r.last().Fields() }

// Header returns the names of the [Reader.Fields], or nil if they have none. The caller
// may keep them.
func (r *Reader) Header() []string { return r.last().Header() }

// Text returns the line of the last record and that of its [Reader.Header] as they
// came, without line ends. Both are empty if the record is not [Reader.OneLine].
func (r *Reader) Text() (header, record string) { return r.last().Text() }

// Solution returns the solution that came with the last record: its solution column,
// the one that its JSON or link stores, or a full grid beside its link or string. It returns
// nil if there is none, and a [*sudoku.ParseError] if it is not a grid. It does not check
// that the solution is right: see [Validate].
func (r *Reader) Solution() (Grid, error) {
	switch record := r.last(); {
	case record.Solution != nil && record.Solution.Fault != nil:
		return nil, r.faultOf(record.Solution)
	case record.Solution != nil:
		return r.rows(record.Solution, r.symbols()), nil
	case r.solution != nil:
		g, err := fpuzzles.DecodeSolution(r.solution, len(r.puzzle.Clues))
		if err != nil {
			return nil, parseError(record.Line, 1, err)
		}
		return g, nil
	case record.Claim != nil && r.err == nil:
		for _, beside := range record.Claim.Beside {
			if g := Grid(beside.Rows()); g.isFull() {
				return g, nil
			}
		}
	}
	return nil, nil
}
