package sudoku_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudoku/sudoku"
)

// Find the repeats in a collection, however they are disguised.
func ExampleCanonical() {
	collection := []sudoku.Grid{
		sudoku.MustParse(".7...1.245..2.......9.46..1..29....8.5..........6.43...........23....17..8..354.."),
		sudoku.MustParse("...3...8.5.9..87......59.4.9...1...34..2.3..73...7...4.9.74......29..6.5.7...5..."),
		sudoku.MustParse("..453..8..71....32...........34.6..........5.8....92..1..64.9.......2..542.1...7."),
	}
	first := map[sudoku.Grid]int{}
	for i, puzzle := range collection {
		form, err := sudoku.Canonical(puzzle)
		if err != nil {
			log.Fatal(err)
		}
		if earlier, seen := first[form]; seen {
			fmt.Printf("puzzle %d repeats puzzle %d\n", i+1, earlier+1)
			continue
		}
		first[form] = i
	}
	// Output: puzzle 3 repeats puzzle 1
}

// One seed moves a puzzle and its solution alike.
func ExampleShuffle() {
	puzzle := sudoku.MustParse(".7...1.245..2.......9.46..1..29....8.5..........6.43...........23....17..8..354..")
	solution, err := sudoku.Solve(puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sudoku.Shuffle(puzzle, 7))
	fmt.Println(sudoku.Shuffle(solution, 7))
	// Output:
	// ..951....7.....5.1...6....82.4....8...1.3.4.5....9.1.....8...3.8.....2...3.97...6
	// 489513672763289541125647398274156983691738425358492167916825734847361259532974816
}

func ExampleMinimize() {
	puzzle := sudoku.MustParse("..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..")
	minimal, err := sudoku.Minimize(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle, puzzle.Clues())
	fmt.Println(minimal, minimal.Clues())
	// Output:
	// ..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.. 32
	// ......6..9....5.....18..4.......29..7.......8..67..2....2..95..8..2.3..9..5.1.3.. 23
}

// A puzzle copied from a newspaper has no solution. Which cells are worth a second look?
func ExampleRepairs() {
	typed := sudoku.MustParse("..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.8..")
	repairs, err := sudoku.Repairs(context.Background(), typed)
	if err != nil {
		log.Fatal(err)
	}
	for _, repair := range repairs {
		if repair.Digit == 0 {
			fmt.Println(repair.Cell, "could be empty")
		} else {
			fmt.Println(repair.Cell, "could be", repair.Digit)
		}
	}
	// Output:
	// r6c7 could be empty
	// r6c7 could be 3
	// r9c7 could be empty
	// r9c7 could be 3
}

// Puzzles with one rating can take very different times.
func ExampleEstimateTime() {
	for _, clues := range []int{50, 40, 30} {
		puzzle, err := sudoku.Generate(context.Background(), 1, sudoku.GenerateOptions{MinRating: 1.2, MaxRating: 1.2, MinClues: clues})
		if err != nil {
			log.Fatal(err)
		}
		estimate, err := sudoku.EstimateTime(context.Background(), puzzle)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(puzzle.Clues(), "clues:", estimate)
	}
	// Output:
	// 50 clues: 1m26s
	// 40 clues: 2m20s
	// 32 clues: 4m22s
}
