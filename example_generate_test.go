package sudoku_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudoku/sudoku"
)

func ExampleGenerate() {
	puzzle, err := sudoku.Generate(context.Background(), 20270101, sudoku.GenerateOptions{
		Difficulty: sudoku.Medium,
		Symmetry:   sudoku.HalfTurn,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(sudoku.Format(puzzle))
	// Output:
	// 0,0,0,3,0,0,0,8,0
	// 5,0,9,0,0,8,7,0,0
	// 0,0,0,0,5,9,0,4,0
	// 9,0,0,0,1,0,0,0,3
	// 4,0,0,2,0,3,0,0,7
	// 3,0,0,0,7,0,0,0,4
	// 0,9,0,7,4,0,0,0,0
	// 0,0,2,9,0,0,6,0,5
	// 0,7,0,0,0,5,0,0,0
}

// Daily puzzles need no storage: the date is the seed. Each level needs a series of its
// own, or a day's puzzles will often share one solution.
func ExampleGenerate_daily() {
	const date = 20261225
	for _, level := range []sudoku.Difficulty{sudoku.Easy, sudoku.Medium, sudoku.Hard} {
		puzzle, err := sudoku.Generate(context.Background(), date, sudoku.GenerateOptions{
			Series:     "daily " + string(level),
			Difficulty: level,
			Symmetry:   sudoku.HalfTurn,
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(puzzle, level)
	}
	// Output:
	// 3...86...4..9..38782...7.9..68....4.2.......8.9....17..8.6...52643..5..9...49...6 easy
	// 67....3.9.9..8....41...2..8...62....2.......3....35...1..9...64....4..3.9.3....12 medium
	// ........3.1..73....7.45.16..5...2..79.13.76.23..8...1..95.36.4....28..7.7........ hard
}

// A practice puzzle cannot be finished without the technique that it teaches.
func ExampleGenerate_practice() {
	ctx := context.Background()
	puzzle, err := sudoku.Generate(ctx, 1, sudoku.GenerateOptions{Needs: sudoku.Skyscraper})
	if err != nil {
		log.Fatal(err)
	}
	steps, err := sudoku.Explain(ctx, puzzle, sudoku.WithStrategies(sudoku.Repertoire()...))
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		if step.Technique == sudoku.Skyscraper {
			fmt.Println(step.Notation())
		}
	}
	// Output:
	// Skyscraper: (2)r7c1 = (2)r5c1 - (2)r5c7 = (2)r9c7 => r7c9,r9c3<>2
}
