package variant_test

import (
	"context"
	"fmt"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// thermoDraft returns a 4x4 with two clues, and a thermometer along the top row.
func thermoDraft() variant.Puzzle {
	top := []sudoku.Cell{{Row: 0, Col: 0}, {Row: 0, Col: 1}, {Row: 0, Col: 2}, {Row: 0, Col: 3}}
	return variant.Puzzle{
		Clues: variant.Grid{
			{0, 0, 0, 0},
			{4, 0, 0, 0},
			{0, 0, 4, 0},
			{0, 0, 0, 0},
		},
		Rules: []variant.Rule{variant.Thermometer{Cells: top}},
	}
}

func ExampleSolutions() {
	for solution, err := range variant.Solutions(context.Background(), thermoDraft()) {
		fmt.Println(solution, err)
	}
	// Unordered output:
	// [[1 2 3 4] [4 3 1 2] [2 1 4 3] [3 4 2 1]] <nil>
	// [[1 2 3 4] [4 3 2 1] [2 1 4 3] [3 4 1 2]] <nil>
	// [[1 2 3 4] [4 3 2 1] [3 1 4 2] [2 4 1 3]] <nil>
}

func ExamplePossible() {
	digits, err := variant.Possible(context.Background(), thermoDraft())
	for _, row := range digits {
		fmt.Println(row)
	}
	fmt.Println(err)
	// Output:
	// [[1] [2] [3] [4]]
	// [[4] [3] [1 2] [1 2]]
	// [[2 3] [1] [4] [2 3]]
	// [[2 3] [4] [1 2] [1 2 3]]
	// <nil>
}

func ExampleSpare() {
	puzzle := thermoDraft()
	puzzle.Clues[3][2] = 2
	puzzle.Rules = append(puzzle.Rules, variant.Odd{Cell: sudoku.Cell{Row: 0, Col: 0}})
	fmt.Println(variant.Spare(context.Background(), puzzle))
	// Output:
	// [r3c3] [1] <nil>
}

func ExampleClash() {
	puzzle := thermoDraft()
	puzzle.Clues[3][0] = 1 // but the thermometer needs that in r1c1
	clash, err := variant.Clash(context.Background(), puzzle)
	fmt.Print(variant.Format(clash.Clues))
	fmt.Println(len(clash.Rules), "rule;", err)
	// Output:
	// 0,0,0,0
	// 0,0,0,0
	// 0,0,0,0
	// 1,0,0,0
	// 1 rule; <nil>
}
