package variant_test

import (
	"fmt"

	"github.com/sudoku/sudoku/variant"
)

func ExampleDescribe() {
	p := variant.Puzzle{
		Clues: variant.NewGrid(6),
		Rules: []variant.Rule{variant.Diagonal{}, variant.Diagonal{Rising: true}},
	}
	for _, sentence := range variant.Describe(p) {
		fmt.Println(sentence)
	}
	// Output:
	// Fill the grid so that every row, column and 2×3 box holds the digits 1 to 6, once each.
	// No digit repeats on either of the two long diagonals, which are marked with thin lines.
}
