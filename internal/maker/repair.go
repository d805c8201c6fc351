package maker

import (
	"context"

	"github.com/sudoku/sudoku/internal/kernel"
)

// A Change puts a digit, or 0, in the cell with an index.
type Change struct {
	Cell  int
	Digit uint8
}

// Repairs returns, in order, the changes that leave g with one solution, unless it has one.
func Repairs(ctx context.Context, g *kernel.Grid) ([]Change, error) {
	solutions, err := kernel.Count(ctx, g, 2)
	if solutions == 1 || err != nil {
		return nil, err
	}
	var known sample
	if solutions > 1 {
		if err := known.take(ctx, g); err != nil {
			return nil, err
		}
	}
	var changes []Change
	for cell := range 81 {
		var digits uint16
		switch {
		case g[cell/9][cell%9] != 0:
			digits, err = replacements(ctx, *g, cell, solutions > 0)
		case solutions > 0:
			digits, err = known.additions(ctx, g, cell)
		}
		if err != nil {
			return nil, err
		}
		for digit := range uint8(10) {
			if digits>>digit&1 != 0 {
				changes = append(changes, Change{cell, digit})
			}
		}
	}
	return changes, nil
}

// From here on, bit d of a set stands for digit d, and bit 0 for an empty cell.

// replacements returns what can take the place of a clue to leave one solution.
func replacements(ctx context.Context, g kernel.Grid, cell int, solvable bool) (uint16, error) {
	untried := unseen(&g, cell)
	if !solvable {
		// Most clues are innocent, which one search without the clue shows for all digits.
		g[cell/9][cell%9] = 0
		var solution kernel.Grid
		switch r, err := kernel.Solve(ctx, &g, 2, &solution); {
		case r.Solutions == 0 || err != nil:
			return 0, err
		case r.Solutions == 1:
			return 1 | 1<<solution[cell/9][cell%9], nil
		}
	}
	return settling(ctx, g, cell, untried)
}

// unseen returns the digits that stand neither in the cell nor in a peer.
func unseen(g *kernel.Grid, cell int) uint16 {
	r, c := cell/9, cell%9
	digits := uint16(0x3fe)
	for i := range 9 {
		digits &^= 1<<g[r][i] | 1<<g[i][c] | 1<<g[r/3*3+i/3][c/3*3+i%3]
	}
	return digits
}

// settling returns those of the digits that leave one solution when put in the cell.
func settling(ctx context.Context, g kernel.Grid, cell int, digits uint16) (uint16, error) {
	for digit := range uint8(10) {
		if digits>>digit&1 == 0 {
			continue
		}
		g[cell/9][cell%9] = digit
		if solutions, err := kernel.Count(ctx, &g, 2); err != nil {
			return 0, err
		} else if solutions != 1 {
			digits &^= 1 << digit
		}
	}
	return digits, nil
}

// A sample holds the digits that each cell has in some solutions of a grid.
type sample struct {
	once, twice [81]uint16 // in at least one solution, and in at least two
	size        int
}

// fullSample is the size at which one more solution spares less searching than it costs.
const fullSample = 200

func (s *sample) take(ctx context.Context, g *kernel.Grid) error {
	return kernel.Each(ctx, g, func(solution *kernel.Grid) bool {
		for r := range solution {
			for c, digit := range &solution[r] {
				s.twice[9*r+c] |= s.once[9*r+c] & (1 << (digit & 15))
				s.once[9*r+c] |= 1 << (digit & 15)
			}
		}
		s.size++
		return s.size < fullSample
	})
}

// additions returns the digits that an empty cell has in just one of all g's solutions.
func (s *sample) additions(ctx context.Context, g *kernel.Grid, cell int) (uint16, error) {
	if s.size < fullSample { // there are no others
		return s.once[cell] &^ s.twice[cell], nil
	}
	return settling(ctx, *g, cell, unseen(g, cell)&^s.twice[cell])
}
