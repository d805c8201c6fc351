package sudoku_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudoku/sudoku"
)

// A game gives a hint in three stages, and stops as soon as the player has seen enough.
func ExampleStep_Nudge() {
	game := sudoku.MustParse(".79.18...86.594..15.16..9.831.85.29..5...981..98..1.5368.9451..1..782..992.1..48.")
	board, err := sudoku.NewBoard(game)
	if err != nil {
		log.Fatal(err)
	}
	steps, err := board.Hint(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		fmt.Println(step.Nudge()) // with step.Units highlighted
		fmt.Println("  ", step)
		if err := board.Apply(step); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// look for an XY-wing with its pivot in box 1
	//    r1c1 is 2 or 4: if it is 4 then r3c2 is 3, and if it is 2 then r1c4 is 3; hence r3c2 or r1c4 is 3, and r3c5 and r3c6 see both, so remove 3 from r3c5 and r3c6
	// look for the one place for 3 in box 2
	//    3 has only one place in box 2, so place 3 in r1c4
}

func ExampleStep_Notation() {
	game := sudoku.MustParse("..746381.486..13.93.1.89467549817236713692584862345791..5..86436389.417..74.369.8")
	steps, err := sudoku.Hint(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		fmt.Println(step)
		fmt.Println(step.Notation())
	}
	// Output:
	// if r1c9 is not 5, then r2c8 is 5 (box 3); r2c5 is not 5, so r8c5 is (column 5); r8c9 is not 5, so r1c9 is (column 9), a contradiction, so place 5 in r1c9
	// X-Chain: (5)r1c9 = (5)r2c8 - (5)r2c5 = (5)r8c5 - (5)r8c9 = (5)r1c9 => r1c9=5
}

// A strategy can give its reason in its own words. This one completes a row.
func ExampleStep_reason() {
	step := sudoku.Step{
		Technique: "row-sum",
		Place:     []sudoku.Candidate{{Cell: sudoku.Cell{Row: 0, Col: 8}, Digit: 7}},
		Units:     []sudoku.Unit{{Kind: sudoku.Row, Index: 0}},
		Reason:    "a row adds up to 45 and row 1 has 38",
	}
	fmt.Println(step.Nudge())
	fmt.Println(step)
	fmt.Println(step.Notation())
	// Output:
	// look in row 1 for a digit to place by row-sum
	// a row adds up to 45 and row 1 has 38, so place 7 in r1c9
	// row-sum => r1c9=7
}
