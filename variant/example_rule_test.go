package variant_test

import (
	"context"
	"fmt"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// Product is a rule of our own: the digits in the cells multiply to Value.
type Product struct {
	Value int
	Cells []sudoku.Cell
}

// Check defines the rule.
func (r Product) Check(_ variant.Puzzle, solution variant.Grid) error {
	product := 1
	for _, c := range r.Cells {
		product *= int(solution[c.Row][c.Col])
	}
	if product != r.Value {
		return &variant.RuleError{Cells: r.Cells, Err: fmt.Errorf("got %d, want %d", product, r.Value)}
	}
	return nil
}

// Constrain lets the solver use the rule before the grid is full.
func (r Product) Constrain(m *variant.Model) error {
	for _, c := range r.Cells {
		m.Allow(c, func(digit int) bool { return r.Value%digit == 0 })
	}
	m.Require(r.Cells, func(digits []int) bool {
		product := 1
		for _, d := range digits {
			product *= d
		}
		return product == r.Value
	})
	return nil
}

func ExampleRule() {
	puzzle := variant.Puzzle{Clues: variant.Grid{
		{0, 0, 0, 4},
		{0, 0, 1, 0},
		{0, 1, 0, 0},
		{2, 0, 0, 0},
	}}
	corner := []sudoku.Cell{{Row: 0, Col: 0}, {Row: 0, Col: 1}, {Row: 1, Col: 1}}
	puzzle.Rules = []variant.Rule{Product{Value: 6, Cells: corner}}
	solution, err := variant.Solve(context.Background(), puzzle)
	fmt.Print(variant.Format(solution))
	fmt.Println(err)

	puzzle.Rules = []variant.Rule{Product{Value: 8, Cells: corner}}
	fmt.Println(variant.Validate(puzzle, solution))
	// Output:
	// 1,3,2,4
	// 4,2,1,3
	// 3,1,4,2
	// 2,4,3,1
	// <nil>
	// product at r1c1 r1c2 r2c2: got 6, want 8
}
