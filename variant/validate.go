package variant

import (
	"github.com/sudoku/sudoku"
)

// Validate returns nil when solution solves p. It goes by each rule's plain
// definition and shares no reasoning with [Solve]. Otherwise it returns the first
// fault it finds, looking for these in turn:
//
//   - a malformed puzzle, as [Puzzle.Validate] does, or a solution of another size;
//   - a cell out of range or a changed clue ([*sudoku.CellError]);
//   - a digit twice in a row, column or region ([*sudoku.ConflictError]);
//   - an empty cell ([*sudoku.CellError]);
//   - a broken rule ([*RuleError]).
func Validate(p Puzzle, solution Grid) error {
	if err := p.Validate(); err != nil {
		return err
	}
	size := len(p.Clues)
	if err := solution.checkShape("solution", size); err != nil {
		return err
	}
	if err := p.changedClue(solution); err != nil {
		return err
	}
	if err := p.conflict(solution); err != nil {
		return err
	}
	for c := range allCells(size) {
		if solution.at(c) == 0 {
			return &sudoku.CellError{Cell: c, Err: sudoku.ErrIncomplete}
		}
	}
	for _, r := range p.Rules {
		if err := r.Check(p, solution); err != nil {
			return blame(r, err)
		}
	}
	return nil
}

// changedClue returns the error for the first clue that g does not have.
func (p Puzzle) changedClue(g Grid) error {
	for c := range allCells(len(g)) {
		if clue := p.Clues.at(c); clue != 0 && clue != g.at(c) {
			return &sudoku.CellError{Cell: c, Err: sudoku.ErrClueChanged}
		}
	}
	return nil
}

// conflict returns the first repeat in a row, column or region of g, in reading order.
func (p Puzzle) conflict(g Grid) error {
	size, regions, regionKind := len(g), p.regions(), p.regionKind()
	type unitDigit struct {
		unit  sudoku.Unit
		digit int
	}
	seen := map[unitDigit]sudoku.Cell{}
	for c := range allCells(size) {
		for _, u := range []sudoku.Unit{
			{Kind: sudoku.Row, Index: c.Row},
			{Kind: sudoku.Column, Index: c.Col},
			{Kind: regionKind, Index: regions.at(c) - 1},
		} {
			key := unitDigit{u, g.at(c)}
			if first, ok := seen[key]; ok && key.digit != 0 && u.Index >= 0 {
				return p.spelt(&sudoku.ConflictError{Unit: u, Digit: uint8(key.digit), Cells: [2]sudoku.Cell{first, c}})
			}
			seen[key] = c
		}
	}
	return nil
}

// checkDistinct returns r's error if a digit stands twice in the cells.
func (p Puzzle) checkDistinct(r Rule, g Grid, cells ...sudoku.Cell) error {
	for i, b := range cells {
		for _, a := range cells[:i] {
			if g.at(a) == g.at(b) {
				return fault(r, []sudoku.Cell{a, b}, "%s stands twice", p.spell(g.at(a)))
			}
		}
	}
	return nil
}

// checkSum returns r's error unless the cells add up to want.
func checkSum(r Rule, g Grid, cells []sudoku.Cell, want int) error {
	if sum := g.sum(cells); sum != want {
		return fault(r, cells, "the sum is %d, want %d", sum, want)
	}
	return nil
}

// pairFault returns r's error for two cells, in words that follow "3 and 4".
func (p Puzzle) pairFault(r Rule, g Grid, a, b sudoku.Cell, format string, args ...any) error {
	return fault(r, []sudoku.Cell{a, b}, "%s and %s "+format, append([]any{p.spell(g.at(a)), p.spell(g.at(b))}, args...)...)
}

func distance(x, y int) int { return max(x-y, y-x) }
