package variant

import (
	"context"
	"errors"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

// Possible returns, by row and column, the digits that some solution of p has in each cell,
// lowest first. Setters call these the true candidates. A puzzle with no solution gives nil
// and the error that [Solve] would, which is [sudoku.ErrNoSolution] or wraps it.
//
// If ctx ends first, Possible returns its error with the digits confirmed so far. Others may
// be possible too. Every cell has at least one, or else the result is nil.
func Possible(ctx context.Context, p Puzzle) ([][][]uint8, error) {
	m, err := newModel(ctx, p)
	if err != nil {
		return nil, err
	}
	if m.hopeless != nil {
		return nil, m.hopeless
	}
	seen, err := m.solver.Possible(ctx, m.solver.Plan(), checkOwnRules(p))
	switch {
	case seen[0] != 0:
		return listDigits(seen, m.Size()), err
	case err != nil:
		return nil, err
	}
	return nil, p.noSolution()
}

func listDigits(sets []engine.Digits, size int) [][][]uint8 {
	cells, room := make([][]uint8, len(sets)), make([]uint8, 0, len(sets)*size)
	for i, set := range sets {
		room = set.AppendTo(room)
		cells[i], room = slices.Clip(room), room[len(room):]
	}
	return slices.Collect(slices.Chunk(cells, size))
}

// Spare returns the clues, in reading order, and the indexes of the rules that p can do without:
// if any one of them goes, the same solution is still the only one. Two of them may not be
// spare together, so ask again after each that you drop. Unless p has exactly one solution, the
// error is that of [Solve].
//
// If ctx ends first, Spare returns its error with those confirmed so far. It tries the clues
// before the rules.
func Spare(ctx context.Context, p Puzzle) (clues []sudoku.Cell, rules []int, err error) {
	solution, err := Solve(ctx, p)
	if err != nil {
		return nil, nil, err
	}
	all := partsOf(p)
	for i, part := range all {
		// Dropping a rule can tighten another, so one solution may not be the same one.
		other, err := Solve(ctx, p.with(slices.Concat(all[:i], all[i+1:])))
		switch {
		case errors.Is(err, sudoku.ErrMultipleSolutions), errors.Is(err, sudoku.ErrNoSolution):
		case err != nil:
			return clues, rules, err
		case !slices.EqualFunc(other, solution, slices.Equal):
		case part.isClue():
			clues = append(clues, part.cell)
		default:
			rules = append(rules, part.rule)
		}
	}
	return clues, rules, nil
}

// A part is one of a puzzle's clues or rules.
type part struct {
	cell sudoku.Cell
	rule int // an index into Puzzle.Rules, or -1 for a clue
}

func (x part) isClue() bool { return x.rule < 0 }

// partsOf lists p's clues in reading order, and then its rules.
func partsOf(p Puzzle) (parts []part) {
	for c := range allCells(len(p.Clues)) {
		if p.Clues.at(c) != 0 {
			parts = append(parts, part{c, -1})
		}
	}
	for i := range p.Rules {
		parts = append(parts, part{rule: i})
	}
	return parts
}

// with returns p with only some of its parts.
func (p Puzzle) with(parts []part) Puzzle {
	q := p
	q.Clues, q.Rules = NewGrid(len(p.Clues)), nil
	for _, x := range parts {
		if x.isClue() {
			q.Clues[x.cell.Row][x.cell.Col] = p.Clues[x.cell.Row][x.cell.Col]
		} else {
			q.Rules = append(q.Rules, p.Rules[x.rule])
		}
	}
	return q
}
