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

	// The first record that is readable or on one line fixes the stream's layout.
	// It has First set, and from there on Table says whether it was on one line.
	First, Table bool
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

func (t *Tally) add(o *Outcome) {
	i := slices.Index(t.outcomes, o)
	if i < 0 {
		i, t.outcomes, t.counts = len(t.outcomes), append(t.outcomes, o), append(t.counts, 0)
	}
	t.counts[i]++
	t.Total++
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
	return console.Plural(t.Total, "puzzle") + ": " + strings.Join(parts, ", ")
}
