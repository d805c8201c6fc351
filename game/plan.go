package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// A plan is the way from a position without mistakes to its next digit.
type plan struct {
	digits      []uint8
	first, last []digitSet // the candidates before and after all its removals
	hints       []Hint
}

// fits reports whether a position differs from the plan's start by nothing but the plan's own removals.
func (pl *plan) fits(digits []uint8, candidates []digitSet) bool {
	if pl == nil || !slices.Equal(digits, pl.digits) {
		return false
	}
	for i, set := range candidates {
		if set&^pl.first[i] != 0 || pl.last[i]&^set != 0 {
			return false
		}
	}
	return true
}

// assumed returns the candidates that the player's marks leave.
func (p position) assumed() []digitSet {
	sets := slices.Clone(p.free)
	for i := range sets {
		sets[i] &= cmp.Or(p.shown(i), sets[i])
	}
	return sets
}

// stepsLeft returns the hints of the plan that still have something to do, and makes a plan if
// none fits. The position must have no mistake.
func (p position) stepsLeft(ctx context.Context) (left []Hint, err error) {
	digits, candidates := p.digits(), p.assumed()
	pl := p.plan.Load()
	if !pl.fits(digits, candidates) {
		made, err := p.newPlan(ctx, candidates)
		if err != nil {
			return nil, err
		}
		// Another call may have answered for this position meanwhile, and its answer stands.
		p.plan.CompareAndSwap(pl, made)
		if pl = p.plan.Load(); !pl.fits(digits, candidates) {
			pl = made
			p.plan.Store(pl)
		}
	}
	gone := func(c sudoku.Candidate) bool { return candidates[p.index(c.Cell)]&only(c.Digit) == 0 }
	for _, h := range pl.hints {
		if h.Remove = slices.DeleteFunc(slices.Clone(h.Remove), gone); len(h.Remove)+len(h.Place) > 0 {
			left = append(left, h)
		}
	}
	return left, nil
}

func (p position) newPlan(ctx context.Context, candidates []digitSet) (*plan, error) {
	find := p.variantHints
	if IsClassic(p.puzzle) {
		find = p.classicHints
	}
	hints, err := find(ctx, candidates)
	switch {
	case err == nil:
	case errors.Is(ctx.Err(), context.Canceled):
		return nil, ctx.Err()
	case ctx.Err() != nil:
		hints = []Hint{p.givenDigit("no step was found in time", candidates)}
	default: // The techniques are stuck, or an edited save has several solutions.
		hints = []Hint{p.givenDigit("no step was found", candidates)}
	}
	pl := &plan{p.digits(), candidates, slices.Clone(candidates), hints}
	for i := range hints {
		h := &hints[i]
		h.Look, h.Cells = p.inOrder(h.Look), p.inOrder(slices.Concat(h.Cells, cellsOf(h.Remove), cellsOf(h.Place)))
		h.Candidates = make([][][]uint8, p.size)
		for cell, set := range pl.last {
			h.Candidates[cell/p.size] = append(h.Candidates[cell/p.size], set.list())
		}
		for _, c := range h.Remove {
			pl.last[p.index(c.Cell)] &^= only(c.Digit)
		}
	}
	return pl, nil
}

// givenDigit fills the first of the cells with the fewest candidates.
func (p position) givenDigit(why string, candidates []digitSet) Hint {
	count := func(c sudoku.Cell) int { return bits.OnesCount32(uint32(candidates[p.index(c)])) }
	empty := p.cellsWhere(func(i int) bool { return p.digit(i) == 0 })
	c := slices.MinFunc(empty, func(a, b sudoku.Cell) int { return count(a) - count(b) })
	digit := p.solution[p.index(c)]
	return Hint{
		Nudge:  why + ", so this hint gives a digit",
		Reason: fmt.Sprintf("%s, but the solution has %s in %v", why, strings.TrimSpace(p.puzzle.Format(variant.Grid{{digit}})), c),
		Place:  []sudoku.Candidate{{Cell: c, Digit: digit}},
	}
}

func (p position) classicHints(ctx context.Context, candidates []digitSet) (hints []Hint, err error) {
	var grid sudoku.Grid
	for c := range sudoku.AllCells() {
		grid[c.Row][c.Col] = p.digit(p.index(c))
	}
	board, err := sudoku.NewBoard(grid)
	for i, set := range candidates {
		if set != 0 {
			err = cmp.Or(err, board.SetCandidates(p.cell(i), sudoku.DigitsOf(set.list()...)))
		}
	}
	if err != nil {
		return nil, err
	}
	steps, err := board.Hint(ctx)
	for _, s := range steps {
		evidence := cellsOf(s.Pattern)
		for _, link := range slices.Concat(s.Chains...) {
			evidence = append(append(evidence, link.Candidate.Cell), cellsOf(link.Group)...)
		}
		h := Hint{Nudge: s.Nudge(), Reason: s.String(), Remove: s.Remove, Place: s.Place, Step: &s, FillMarks: !isSingle(s.Technique)}
		hints = append(hints, p.highlighted(h, s.Units, slices.Concat(evidence, cellsOf(s.Blockers)), isSingle(s.Technique)))
	}
	return hints, err
}

func (p position) variantHints(ctx context.Context, candidates []digitSet) (hints []Hint, err error) {
	board := p.board.Clone()
	for i, s := range p.squares {
		if s.Entry != 0 {
			err = cmp.Or(err, board.Apply(variant.Step{Place: []sudoku.Candidate{{Cell: p.cell(i), Digit: s.Entry}}}))
		} else if candidates[i] != 0 {
			err = cmp.Or(err, board.SetCandidates(p.cell(i), candidates[i].list()...))
		}
	}
	if err != nil {
		return nil, err
	}
	steps, err := board.Hint(ctx)
	for _, s := range steps {
		h := Hint{Nudge: s.Nudge(), Reason: s.String(), Remove: s.Remove, Place: s.Place, VariantStep: &s, FillMarks: len(s.Remove) > 0}
		hints = append(hints, p.highlighted(h, s.Units, slices.Concat(s.Cells, cellsOf(s.Blockers)), isSingle(sudoku.Technique(s.Technique))))
	}
	return hints, err
}

func isSingle(t sudoku.Technique) bool { return t == sudoku.OnlyChoice || t == sudoku.Elimination }

// highlighted gives h its cells. The nudge shows the step's units or else its evidence, but
// the evidence of a single would be its very cell.
func (p position) highlighted(h Hint, units []sudoku.Unit, evidence []sudoku.Cell, single bool) Hint {
	regions := p.puzzle.Regions
	if regions == nil {
		regions = variant.Boxes(p.size)
	}
	h.Cells, h.Look = evidence, p.cellsWhere(func(i int) bool {
		return slices.ContainsFunc(units, func(u sudoku.Unit) bool {
			switch c := p.cell(i); u.Kind {
			case sudoku.Row:
				return u.Index == c.Row
			case sudoku.Column:
				return u.Index == c.Col
			default:
				return u.Index+1 == int(regions[c.Row][c.Col])
			}
		})
	})
	if len(units) == 0 && !single {
		h.Look = evidence
	}
	return h
}

// inOrder returns the cells row by row, each once.
func (p position) inOrder(cells []sudoku.Cell) []sudoku.Cell {
	return p.cellsWhere(func(i int) bool { return slices.Contains(cells, p.cell(i)) })
}

func cellsOf(candidates []sudoku.Candidate) (cells []sudoku.Cell) {
	for _, c := range candidates {
		cells = append(cells, c.Cell)
	}
	return cells
}
