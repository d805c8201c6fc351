// Package inspection makes a setter's report on a puzzle, as text or JSON.
package inspection

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// A Report is what has been found out about a puzzle.
type Report struct {
	puzzle    variant.Puzzle
	solutions int          // or more, if atLeast
	atLeast   bool         // counting stopped at the limit, or ran out of time
	first     variant.Grid // a solution, if one was found
	possible  [][][]uint8  // of a draft
	spare     *parts       // of a finished puzzle
	clash     *parts       // of a broken one
	cutShort  []search
}

// parts are some of a puzzle's clues and rules.
type parts struct {
	clues []sudoku.Cell
	rules []int
}

// A search is a step of the work, by its name in JSON.
type search string

const (
	counting     search = "solutions"
	findPossible search = "possible"
	findSpare    search = "spare"
	findClash    search = "clash"
)

// Of inspects p, and counts its solutions up to the limit. The error is the context's if any
// search was cut short, and otherwise that of [variant.Solve].
func Of(ctx context.Context, p variant.Puzzle, limit int) (Report, error) {
	r := Report{puzzle: p}
	for solution, err := range variant.Solutions(ctx, p) {
		if err != nil {
			r.atLeast = true
			return r, r.note(counting, err)
		}
		if r.solutions++; r.solutions > 1 {
			break
		}
		r.first = solution
	}
	var err error
	switch r.solutions {
	case 0:
		err = r.inspectBroken(ctx)
	case 1:
		r.spare = new(parts)
		r.spare.clues, r.spare.rules, err = variant.Spare(ctx, p)
		err = r.note(findSpare, err)
	default:
		err = r.inspectDraft(ctx, limit)
	}
	return r, err
}

// note passes on a search's error, and records whether it was for lack of time.
func (r *Report) note(s search, err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		r.cutShort = append(r.cutShort, s)
	}
	return err
}

func (r *Report) wasCut(s search) bool { return slices.Contains(r.cutShort, s) }

func (r *Report) inspectDraft(ctx context.Context, limit int) error {
	most := ctx
	if deadline, ok := ctx.Deadline(); ok { // The digits matter more than the count, but must leave it some time.
		var cancel context.CancelFunc
		most, cancel = context.WithTimeout(ctx, time.Until(deadline)/10*9)
		defer cancel()
	}
	var possibleErr error
	r.possible, possibleErr = variant.Possible(most, r.puzzle)
	count, countErr := variant.Count(ctx, r.puzzle, limit)
	r.solutions, r.atLeast = max(r.solutions, count), countErr != nil || count == limit
	return cmp.Or(r.note(counting, countErr), r.note(findPossible, possibleErr), sudoku.ErrMultipleSolutions)
}

func (r *Report) inspectBroken(ctx context.Context) error {
	p := r.puzzle
	clash, err := variant.Clash(ctx, p)
	if clash.Clues != nil {
		r.clash = &parts{clues: cluesOf(clash)}
		for i, rule := range p.Rules { // Those of the clash are in the same order.
			if n := len(r.clash.rules); n < len(clash.Rules) && reflect.DeepEqual(rule, clash.Rules[n]) {
				r.clash.rules = append(r.clash.rules, i)
			}
		}
	}
	if err != nil {
		return r.note(findClash, err)
	}
	if err := variant.Validate(p, p.Clues); errors.As(err, new(*sudoku.ConflictError)) {
		return err
	}
	return sudoku.ErrNoSolution
}

func cluesOf(p variant.Puzzle) (cells []sudoku.Cell) {
	for row, digits := range p.Clues {
		for col, digit := range digits {
			if digit != 0 {
				cells = append(cells, sudoku.Cell{Row: row, Col: col})
			}
		}
	}
	return cells
}
