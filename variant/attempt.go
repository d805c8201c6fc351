package variant

import (
	"context"
	"errors"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// ValidatePartial is [Validate] with empty cells allowed. It returns the first fault that the filled
// cells already show, such as a 9 and an 8 in a cage of 9. A nil error means that the attempt
// breaks no rule yet, not that it can be finished. The attempt may hold the clues or leave them out.
//
// It judges each rule by itself, and by what the rule's Constrain says. The Check of a rule of your
// own is asked once the grid is full.
func ValidatePartial(p Puzzle, attempt Grid) error {
	stated, err := p.forTutor()
	if err != nil {
		return err
	}
	if err := attempt.checkShape("attempt", len(p.Clues)); err != nil {
		return err
	}
	g := p.withClues(attempt)
	if g.isFull() {
		return Validate(p, g)
	}
	if err := p.changedClue(g); err != nil {
		return err
	}
	return p.firstFault(stated, g)
}

// withClues returns a copy of an attempt with the clues in its empty cells. It passes over
// whatever is off the board or out of range.
func (p Puzzle) withClues(attempt Grid) Grid {
	g := p.Clues.clone()
	for c := range allCells(len(g)) {
		if d := attempt.at(c); d != 0 && d <= len(g) {
			g[c.Row][c.Col] = uint8(d)
		}
	}
	return g
}

// firstFault returns the first repeat in a unit of g, or else the first rule that it breaks.
func (p Puzzle) firstFault(stated *tutor.Puzzle, g Grid) error {
	if err := p.conflict(g); err != nil {
		return err
	}
	for f := range tutor.Faults(stated, g) {
		return &RuleError{Rule: p.Rules[f.Rule], Cells: f.Cells, Err: errors.New(f.Cause)}
	}
	return nil
}

// Conflicts returns every filled cell that has a part in a repeat or in a broken rule, row by row:
// the cells that a game would mark in red. It judges as [ValidatePartial] does, but passes over
// cells that are out of range. A malformed puzzle has no conflicts.
func Conflicts(p Puzzle, attempt Grid) []sudoku.Cell {
	stated, err := p.forTutor()
	if err != nil {
		return nil
	}
	g, atFault := p.withClues(attempt), map[sudoku.Cell]bool{}
	add := func(cells []sudoku.Cell) {
		for _, c := range cells {
			atFault[c] = true
		}
	}
	for f := range tutor.Faults(stated, g) {
		add(f.Cells)
	}
	if g.isFull() {
		for _, r := range p.Rules {
			if rowOf(r) != nil { // It has said all that it means.
				continue
			}
			if err := r.Check(p, g); err != nil {
				add(blame(r, err).Cells)
			}
		}
	}
	return cellsWhere(len(g), func(c sudoku.Cell) bool { return atFault[c] })
}

// Mistakes returns the cells of attempt that are filled and differ from the puzzle's solution, row
// by row. Unlike [Conflicts], it finds entries that break no rule yet. The attempt may hold the
// clues or leave them out. The puzzle must have one solution; otherwise the error is [Solve]'s.
func Mistakes(ctx context.Context, p Puzzle, attempt Grid) ([]sudoku.Cell, error) {
	if err := p.checkBoard(); err != nil {
		return nil, err
	}
	if err := attempt.checkShape("attempt", len(p.Clues)); err != nil {
		return nil, err
	}
	solution, err := Solve(ctx, p)
	if err != nil {
		return nil, err
	}
	return cellsWhere(len(solution), func(c sudoku.Cell) bool { return attempt.at(c) != 0 && attempt.at(c) != solution.at(c) }), nil
}

func cellsWhere(size int, ok func(sudoku.Cell) bool) (cells []sudoku.Cell) {
	for c := range allCells(size) {
		if ok(c) {
			cells = append(cells, c)
		}
	}
	return cells
}
