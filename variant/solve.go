package variant

import (
	"cmp"
	"context"
	"iter"
	"math"
	"reflect"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

// Solve returns the solution of p, and proves that it is the only one. With
// [sudoku.ErrMultipleSolutions] it returns one valid solution; which one is
// unspecified. With any other error it returns nil:
//
//   - [sudoku.ErrNoSolution], inside a [*sudoku.ConflictError] if clues repeat in a
//     row, column or region, and inside a [*RuleError] if a cage's sum is impossible;
//   - the error of [Puzzle.Validate] for a malformed puzzle;
//   - the context's error. A puzzle can be made to take any time, so give one from a
//     stranger a deadline.
func Solve(ctx context.Context, p Puzzle) (Grid, error) {
	if classic, ok := p.classic(); ok {
		solution, err := sudoku.SolveContext(ctx, classic)
		return fromClassic(solution), p.spelt(err)
	}
	m, err := newModel(ctx, p)
	if err != nil {
		return nil, err
	}
	if m.hopeless != nil {
		return nil, m.hopeless
	}
	t, err := m.solver.Count(ctx, m.solver.Plan(), engine.Tally{Limit: 2, Accept: checkOwnRules(p)})
	switch {
	case err != nil:
		return nil, err
	case t.Solutions == 0:
		return nil, p.noSolution()
	case t.Solutions > 1:
		err = sudoku.ErrMultipleSolutions
	}
	return NewGrid(m.Size()).fill(t.First), err
}

// noSolution returns the error for a puzzle that has none, with its repeated clues if it has any.
func (p Puzzle) noSolution() error { return cmp.Or(p.conflict(p.Clues), sudoku.ErrNoSolution) }

// Count returns the number of solutions of p, but stops at limit; a limit of 0 or less
// means all. Conflicting clues or rules give 0 and no error. If ctx ends first, Count
// returns the number found so far and the context's error.
func Count(ctx context.Context, p Puzzle, limit int) (int, error) {
	if classic, ok := p.classic(); ok {
		return sudoku.Count(ctx, classic, limit)
	}
	m, err := newModel(ctx, p)
	if err != nil || m.hopeless != nil {
		return 0, err
	}
	if limit <= 0 {
		limit = math.MaxInt
	}
	t, err := m.solver.Count(ctx, m.solver.Plan(), engine.Tally{Limit: limit, Accept: checkOwnRules(p)})
	return t.Solutions, err
}

// Solutions yields each solution of p once, in no particular order, and looks for the next
// only when asked. The grids are the caller's to keep. A puzzle with no solution yields nothing.
// The error of [Puzzle.Validate] or of the context comes last, with a nil Grid.
func Solutions(ctx context.Context, p Puzzle) iter.Seq2[Grid, error] {
	return func(yield func(Grid, error) bool) {
		if classic, ok := p.classic(); ok {
			for solution, err := range sudoku.Solutions(ctx, classic) {
				if !yield(fromClassic(solution), err) {
					return
				}
			}
			return
		}
		m, err := newModel(ctx, p)
		if err == nil && m.hopeless == nil {
			err = m.solver.Each(ctx, m.solver.Plan(), checkOwnRules(p), func(solution []engine.Digits) bool {
				return yield(NewGrid(m.Size()).fill(solution), nil)
			})
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// checkOwnRules returns a test of the rules that are not built in, whose Constrain may
// have said less than their Check, or nil if there are none.
func checkOwnRules(p Puzzle) func([]engine.Digits) bool { return checkOwnRulesIn(p, p.Rules) }

// checkOwnRulesIn is checkOwnRules for some of p's rules.
func checkOwnRulesIn(p Puzzle, rules []Rule) func([]engine.Digits) bool {
	var own []Rule
	var builtIn reflect.Type // the last, since rules of a kind mostly come together
	for _, r := range rules {
		switch t := reflect.TypeOf(r); {
		case t == builtIn:
		case rowOf(r) != nil:
			builtIn = t
		default:
			own = append(own, r)
		}
	}
	if own == nil {
		return nil
	}
	g := NewGrid(len(p.Clues))
	return func(solution []engine.Digits) bool {
		g.fill(solution)
		return !slices.ContainsFunc(own, func(r Rule) bool { return r.Check(p, g) != nil })
	}
}

func (g Grid) fill(solution []engine.Digits) Grid {
	for c := range allCells(len(g)) {
		g[c.Row][c.Col] = uint8(solution[c.Row*len(g)+c.Col].Min())
	}
	return g
}

// classic returns p for the root package's engine, if it is a well-formed plain 9x9.
func (p Puzzle) classic() (g sudoku.Grid, ok bool) {
	if len(p.Clues) != len(g) || len(p.Rules) > 0 || !p.hasBoxes() || p.checkBoard() != nil {
		return g, false
	}
	for row := range g {
		copy(g[row][:], p.Clues[row])
	}
	return g, true
}

// fromClassic converts a solution of the root package, whose zero Grid stands for none.
func fromClassic(solution sudoku.Grid) Grid {
	if solution == (sudoku.Grid{}) {
		return nil
	}
	g := NewGrid(len(solution))
	for row := range g {
		copy(g[row], solution[row][:])
	}
	return g
}
