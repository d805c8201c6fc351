package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
)

// An outcome is how a record ended. Outcomes are compared by address.
type outcome struct {
	name   string // in a status column and in the summary
	status exitStatus
}

var (
	solved     = &outcome{"solved", exitFine}
	ambiguous  = &outcome{"ambiguous", exitBadPuzzle}
	unsolvable = &outcome{"unsolvable", exitBadPuzzle}
	invalid    = &outcome{"invalid", exitBadPuzzle}
	stuck      = &outcome{"stuck", exitBadPuzzle}
	timedOut   = &outcome{"timeout", exitBadPuzzle}
	unreadable = &outcome{"unreadable", exitFailure}
)

// outcomeOf sorts the errors of sudoku.Solve and its relatives.
func outcomeOf(err error) *outcome {
	switch {
	case err == nil:
		return solved
	case errors.Is(err, sudoku.ErrMultipleSolutions):
		return ambiguous
	case errors.Is(err, sudoku.ErrStuck):
		return stuck
	case errors.Is(err, context.DeadlineExceeded):
		return timedOut
	case errors.Is(err, sudoku.ErrNoSolution) && !errors.As(err, new(*sudoku.ConflictError)):
		return unsolvable
	}
	return invalid
}

var errTimedOut = errors.New("timed out")

// settle gives r the outcome and the fault that belong to an error of the library.
func (r *record) settle(err error) {
	if r.outcome, r.fault = outcomeOf(err), err; r.outcome == timedOut {
		r.fault = errTimedOut
	}
}

// A tally counts records by outcome.
type tally struct {
	outcomes []*outcome
	counts   []int
	total    int
}

func (t *tally) add(o *outcome) {
	i := slices.Index(t.outcomes, o)
	if i < 0 {
		i, t.outcomes, t.counts = len(t.outcomes), append(t.outcomes, o), append(t.counts, 0)
	}
	t.counts[i]++
	t.total++
}

// readable returns the number of records that held a grid.
func (t *tally) readable() int {
	if i := slices.Index(t.outcomes, unreadable); i >= 0 {
		return t.total - t.counts[i]
	}
	return t.total
}

// String gives "3 puzzles: 2 solved, 1 ambiguous", with the good outcomes first.
func (t *tally) String() string {
	var parts []string
	for status := exitFine; status <= exitFailure; status++ {
		for i, o := range t.outcomes {
			if o.status == status {
				parts = append(parts, strconv.Itoa(t.counts[i])+" "+o.name)
			}
		}
	}
	return plural(t.total, "puzzle") + ": " + strings.Join(parts, ", ")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
