package stream

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// A Record is one puzzle on its way through a stream.
type Record struct {
	Input *files.Input
	Line  int
	Index int // among all that the stream has read, from 0

	// The worker sets these, but an unreadable record comes with them.
	Outcome *Outcome
	Fault   error // shown to the user

	Grid     sudoku.Grid
	Solution sudoku.Grid // the input's, if the stream asks for it; a worker may change it

	Bulk        *Bulk         // in place of Grid, if the stream asks for it
	Note        *Note         // nil unless the stream's Annotate sets it
	Board       *sudoku.Board // Grid with its pencil marks, if it came with any
	Variant     *Variant      // in place of the two grids, if the puzzle is not a classic one
	UnreadRules bool          // it came with prose or drawings, which may hold rules
	Warning     string        // shown to the user, whatever the outcome

	// The first record that is readable or on one line fixes the stream's layout.
	// It has First set, and from there on Table says whether it was on one line.
	First, Table bool
}

// A Note is what else a command needs to know of a record's text.
type Note struct {
	Header, Line string // as they came
	Label        string
	Clues        sudoku.Grid // of a game in progress

	Title, Author, Prose string // of a classic puzzle that came as JSON or a link
}

// NoteCaption is the Annotate of a command that uses [Record.Puzzle].
func NoteCaption(r *Record, from *variant.Reader) {
	switch {
	case r.Variant != nil:
	case !from.IsGrid():
		p := from.Puzzle()
		r.Note = &Note{Title: p.Title, Author: p.Author, Prose: p.Prose}
	case from.HasMarks() && r.Board == nil:
		r.Warning = "its pencil marks are left out, since its clues conflict"
	}
}

// A Variant is a puzzle of another size or with other rules.
type Variant struct {
	Puzzle   variant.Puzzle
	Solution variant.Grid // as in a Record; nil if there is none
	Assumed  string       // what a bare grid was read as, to be told with its faults

	answer variant.Puzzle // has only the symbols of the output
}

// Format returns g as CSV, in the symbols that the answer should have.
func (v *Variant) Format(g variant.Grid) string { return v.answer.Format(g) }

// AppendLine is the function [AppendLine] in those symbols.
func (v *Variant) AppendLine(out []byte, g variant.Grid) []byte {
	if v.answer.Symbols == "" {
		return AppendLine(out, g)
	}
	separator := ""
	if strings.Contains(v.answer.Symbols, ",") {
		separator = " "
	}
	return append(out, strings.NewReplacer(",", separator, "\n", separator).Replace(strings.TrimSpace(v.Format(g)))...)
}

// Rows returns a copy of g as package variant has it.
func Rows(g sudoku.Grid) (rows variant.Grid) {
	for i := range g {
		rows = append(rows, g[i][:])
	}
	return rows
}

// Classic converts a grid of size 9, or nil.
func Classic(rows variant.Grid) (g sudoku.Grid) {
	for i, row := range rows[:min(len(rows), len(g))] {
		copy(g[i][:], row)
	}
	return g
}

// An Outcome is how a record ended. Outcomes are compared by address.
type Outcome struct {
	Name   string // in a status column and in the summary
	Status console.Status
}

// Good returns a new outcome for a record with which nothing is wrong.
func Good(name string) *Outcome { return &Outcome{name, console.Fine} }

// The outcomes that commands share.
var (
	OK         = Good("ok")
	Ambiguous  = &Outcome{"ambiguous", console.BadPuzzle}
	Unsolvable = &Outcome{"unsolvable", console.BadPuzzle}
	Invalid    = &Outcome{"invalid", console.BadPuzzle}
	Stuck      = &Outcome{"stuck", console.BadPuzzle}
	TimedOut   = &Outcome{"timeout", console.BadPuzzle}
	Unreadable = &Outcome{"unreadable", console.Failure}

	// Rated lets a summary count the puzzles of each difficulty.
	Rated = map[sudoku.Difficulty]*Outcome{
		sudoku.Easy:       Good(string(sudoku.Easy)),
		sudoku.Medium:     Good(string(sudoku.Medium)),
		sudoku.Hard:       Good(string(sudoku.Hard)),
		sudoku.Diabolical: Good(string(sudoku.Diabolical)),
	}
)

// Position returns the board of a classic puzzle, with its own pencil marks or else all.
func (r *Record) Position() (sudoku.Board, error) {
	if r.Board != nil {
		return *r.Board, nil
	}
	return sudoku.NewBoard(r.Grid)
}

// Puzzle returns r's puzzle, whatever its kind, as package variant has it. Pencil marks become
// rules, in the cells where they say more than the clues do.
func (r *Record) Puzzle() variant.Puzzle {
	if r.Variant != nil {
		return r.Variant.Puzzle
	}
	p := variant.Puzzle{Clues: Rows(r.Grid)}
	if r.Note != nil {
		p.Title, p.Author, p.Prose = r.Note.Title, r.Note.Author, r.Note.Prose
	}
	if r.Board != nil {
		p.Rules = MarksAsRules(r.Grid, r.Board)
	}
	return p
}

// MarksAsRules returns a rule for each cell where a board's marks say more than its clues do.
func MarksAsRules(clues sudoku.Grid, board *sudoku.Board) (rules []variant.Rule) {
	unmarked, _ := sudoku.NewBoard(clues) // The clues of a Board do not conflict.
	for c := range sudoku.AllCells() {
		marks, open := board.Candidates(c), unmarked.Candidates(c)
		if marks == open {
			continue
		}
		if marks == 0 { // The file's are all among those that the clues rule out, and a rule needs some.
			marks = ^open
		}
		rules = append(rules, variant.PencilMarks{Cell: c, Digits: slices.Collect(marks.All())})
	}
	return rules
}

// Solve sets the solution of r's puzzle, whatever its kind, and returns the error of
// [sudoku.Solve]. The options do not apply to a variant.
func (r *Record) Solve(ctx context.Context, options ...sudoku.Option) (err error) {
	switch {
	case r.Variant != nil:
		r.Variant.Solution, err = variant.Solve(ctx, r.Variant.Puzzle)
	case r.Board != nil:
		r.Solution, err = r.Board.Solve(ctx, options...)
	default:
		r.Solution, err = sudoku.SolveContext(ctx, r.Grid, options...)
	}
	return err
}

var errTimedOut = errors.New("timed out")

// Settle gives r the outcome and the fault that belong to an error of the library, or
// the good outcome if that is nil.
func (r *Record) Settle(good *Outcome, err error) {
	r.Fault = err
	switch {
	case err == nil:
		r.Outcome = good
	case errors.Is(err, sudoku.ErrMultipleSolutions):
		r.Outcome = Ambiguous
	case errors.Is(err, sudoku.ErrStuck):
		r.Outcome = Stuck
	case errors.Is(err, context.DeadlineExceeded):
		r.Outcome, r.Fault = TimedOut, errTimedOut
	case errors.Is(err, sudoku.ErrNoSolution) && !errors.As(err, new(*sudoku.ConflictError)):
		r.Outcome = Unsolvable
	default:
		r.Outcome = Invalid
	}
}

// A Tally counts records by outcome.
type Tally struct {
	Total    int
	outcomes []*Outcome
	counts   []int
}

func (t *Tally) add(o *Outcome, n int) {
	if n == 0 {
		return
	}
	i := slices.Index(t.outcomes, o)
	if i < 0 {
		i, t.outcomes, t.counts = len(t.outcomes), append(t.outcomes, o), append(t.counts, 0)
	}
	t.counts[i] += n
	t.Total += n
}

// Count returns the number of records with the outcome.
func (t *Tally) Count(o *Outcome) int {
	if i := slices.Index(t.outcomes, o); i >= 0 {
		return t.counts[i]
	}
	return 0
}

// String gives "3 puzzles: 2 solved, 1 ambiguous", with the good outcomes first.
func (t *Tally) String() string {
	var parts []string
	for status := console.Fine; status <= console.Failure; status++ {
		for i, o := range t.outcomes {
			if o.Status == status {
				parts = append(parts, strconv.Itoa(t.counts[i])+" "+o.Name)
			}
		}
	}
	return text.Plural(t.Total, "puzzle") + ": " + strings.Join(parts, ", ")
}
