package variant_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

func Example() {
	puzzle := variant.Puzzle{Clues: variant.Grid{
		{0, 0, 0, 4},
		{0, 0, 1, 0},
		{0, 1, 0, 0},
		{2, 0, 0, 0},
	}, Rules: []variant.Rule{
		variant.Odd{Cell: sudoku.Cell{Row: 0, Col: 1}},
	}}
	solution, err := variant.Solve(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(variant.Format(solution))
	// Output:
	// 1,3,2,4
	// 4,2,1,3
	// 3,1,4,2
	// 2,4,3,1
}

// A puzzle with no clues at all, which its rules settle.
func ExampleSolve() {
	at := func(row, col int) sudoku.Cell { return sudoku.Cell{Row: row, Col: col} }
	puzzle := variant.Puzzle{Clues: variant.NewGrid(4), Rules: []variant.Rule{
		variant.Thermometer{Cells: []sudoku.Cell{at(0, 0), at(1, 1), at(0, 1)}},
		variant.Cage{Sum: 6, Cells: []sudoku.Cell{at(0, 2), at(0, 3)}},
		variant.Cage{Sum: 4, Cells: []sudoku.Cell{at(3, 2), at(3, 3)}},
		variant.Arrow{Bulb: []sudoku.Cell{at(2, 0)}, Shaft: []sudoku.Cell{at(3, 0), at(2, 1)}},
		variant.Ratio{Value: 4, Cells: [2]sudoku.Cell{at(1, 2), at(2, 2)}},
	}}
	solution, err := variant.Solve(context.Background(), puzzle)
	fmt.Print(variant.Format(solution))
	fmt.Println(err)

	puzzle.Rules = puzzle.Rules[:2]
	_, err = variant.Solve(context.Background(), puzzle)
	fmt.Println(errors.Is(err, sudoku.ErrMultipleSolutions))
	// Output:
	// 1,3,2,4
	// 4,2,1,3
	// 3,1,4,2
	// 2,4,3,1
	// <nil>
	// true
}

func ExampleCount() {
	ctx, empty := context.Background(), variant.NewGrid(4)
	fmt.Println(variant.Count(ctx, variant.Puzzle{Clues: empty}, 0))

	diagonals := []variant.Rule{variant.Diagonal{}, variant.Diagonal{Rising: true}}
	fmt.Println(variant.Count(ctx, variant.Puzzle{Clues: empty, Rules: diagonals}, 0))

	latinSquare := variant.Puzzle{Clues: empty, Regions: variant.NewGrid(4)}
	fmt.Println(variant.Count(ctx, latinSquare, 0))
	// Output:
	// 288 <nil>
	// 48 <nil>
	// 576 <nil>
}

func ExampleValidate() {
	puzzle := variant.Puzzle{Clues: variant.NewGrid(4), Rules: []variant.Rule{
		variant.Cage{Sum: 3, Cells: []sudoku.Cell{{Row: 0, Col: 0}, {Row: 0, Col: 1}}},
	}}
	fmt.Println(variant.Validate(puzzle, variant.Grid{
		{1, 3, 2, 4},
		{4, 2, 1, 3},
		{3, 1, 4, 2},
		{2, 4, 3, 1},
	}))
	// Output:
	// cage at r1c1 r1c2: the sum is 4, want 3
}

func ExamplePuzzle_jigsaw() {
	puzzle := variant.Puzzle{
		Clues: variant.Grid{
			{1, 2, 3, 0},
			{0, 0, 0, 0},
			{0, 0, 0, 0},
			{0, 0, 0, 0},
		},
		Regions: variant.Grid{
			{1, 1, 1, 2},
			{1, 3, 2, 2},
			{3, 3, 2, 4},
			{3, 4, 4, 4},
		},
	}
	solution, err := variant.Solve(context.Background(), puzzle)
	fmt.Print(variant.Format(solution))
	fmt.Println(err)
	// Output:
	// 1,2,3,4
	// 4,1,2,3
	// 3,4,1,2
	// 2,3,4,1
	// <nil>
}

func ExamplePuzzle_Validate() {
	puzzle := variant.Puzzle{Clues: variant.NewGrid(6), Rules: []variant.Rule{
		variant.Thermometer{Cells: []sudoku.Cell{{Row: 5, Col: 0}, {Row: 6, Col: 0}}},
	}}
	fmt.Println(puzzle.Validate())
	// Output:
	// thermometer at r7c1: the cell is off the 6x6 board
}
