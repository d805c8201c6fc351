package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/sudoku/sudoku"
)

// Solve a puzzle given as CSV.
func Example() {
	puzzle, err := sudoku.Parse(`
0,3,5,2,9,0,8,6,4
0,8,2,4,1,0,7,0,3
7,6,4,3,8,0,0,9,0
2,1,8,7,3,9,0,4,0
0,0,0,8,0,4,2,3,0
0,4,3,0,5,2,9,7,0
4,0,6,5,7,1,0,0,9
3,5,9,0,2,8,4,1,7
8,0,0,9,0,0,5,2,6`)
	if err != nil {
		log.Fatal(err)
	}
	solution, err := sudoku.Solve(puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(sudoku.Format(solution))
	// Output:
	// 1,3,5,2,9,7,8,6,4
	// 9,8,2,4,1,6,7,5,3
	// 7,6,4,3,8,5,1,9,2
	// 2,1,8,7,3,9,6,4,5
	// 5,9,7,8,6,4,2,3,1
	// 6,4,3,1,5,2,9,7,8
	// 4,2,6,5,7,1,3,8,9
	// 3,5,9,6,2,8,4,1,7
	// 8,7,1,9,4,3,5,2,6
}

// Handle each outcome.
func ExampleSolve() {
	for _, puzzle := range []sudoku.Grid{
		sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81"),
		{{1, 2, 3}},
		{{5, 0, 0, 0, 0, 0, 5}},
		{{1, 2, 3, 4, 5, 6, 7, 8}, 4: {8: 9}},
		{{10}},
	} {
		solution, err := sudoku.Solve(puzzle)
		var conflict *sudoku.ConflictError
		switch {
		case err == nil:
			fmt.Println("solved; the first row is", solution[0])
		case errors.Is(err, sudoku.ErrMultipleSolutions):
			fmt.Println("not a proper puzzle; this solution is valid:", sudoku.Validate(solution) == nil)
		case errors.As(err, &conflict): // a kind of ErrNoSolution, so it comes first
			fmt.Println("these clues clash:", conflict.Cells)
		case errors.Is(err, sudoku.ErrNoSolution):
			fmt.Println("no rule is broken, but there is no solution")
		default:
			fmt.Println(err)
		}
	}
	// Output:
	// solved; the first row is [5 8 7 1 3 4 2 6 9]
	// not a proper puzzle; this solution is valid: true
	// these clues clash: [r1c1 r1c7]
	// no rule is broken, but there is no solution
	// r1c1: value is above 9
}

// Choose strategies, and see how far each list gets.
func ExampleWithStrategies() {
	puzzle := sudoku.MustParse("...9....2..3..4.........5.4..6.538..2.16........1......94.1...6.3...24.......6.3.")
	for _, list := range [][]sudoku.Strategy{
		{sudoku.Elimination},
		{sudoku.Elimination, sudoku.OnlyChoice},
		{sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins, sudoku.Search},
	} {
		grid, err := sudoku.Solve(puzzle, sudoku.WithStrategies(list...))
		fmt.Printf("%v: %d cells, stuck: %t\n", list, grid.Clues(), errors.Is(err, sudoku.ErrStuck))
	}
	// Output:
	// [elimination]: 23 cells, stuck: true
	// [elimination only-choice]: 29 cells, stuck: true
	// [elimination only-choice naked-twins search]: 81 cells, stuck: false
}

// lastCell fills the only empty cell of a unit.
type lastCell struct{}

func (lastCell) Name() string { return "last-cell" }

func (lastCell) Find(_ context.Context, b sudoku.Board) (sudoku.Step, bool) {
	for unit := range b.Units() {
		var empty []sudoku.Candidate
		for _, cell := range b.Cells(unit) {
			if digits := b.Candidates(cell); digits != 0 {
				empty = append(empty, sudoku.Candidate{Cell: cell, Digit: digits.Min()})
			}
		}
		if len(empty) == 1 {
			return sudoku.Step{Place: empty, Units: []sudoku.Unit{unit}}, true
		}
	}
	return sudoku.Step{}, false
}

// Write your own strategy, and count the steps that it takes.
func ExampleStrategy() {
	puzzle := sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	var stats sudoku.Stats
	_, err := sudoku.Solve(puzzle,
		sudoku.WithStrategies(lastCell{}, sudoku.Elimination, sudoku.OnlyChoice, sudoku.Search),
		sudoku.WithStats(&stats))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stats.Steps["last-cell"], "steps were ours")
	// Output:
	// 21 steps were ours
}

func ExampleValidate() {
	grid := sudoku.MustParse("587134269432769815169258734923476158875312496641895327398541672216987543754623981")
	fmt.Println(sudoku.Validate(grid))
	grid[0][6] = 5
	fmt.Println(sudoku.Validate(grid))
	grid[0][6] = 0
	fmt.Println(sudoku.Validate(grid))
	fmt.Println(sudoku.ValidatePartial(grid))
	// Output:
	// <nil>
	// row 1 has 5 twice, at r1c1 and r1c7
	// r1c7: cell is empty
	// <nil>
}

func ExampleCount() {
	puzzle := sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	puzzle[0][4] = 0
	fmt.Println(sudoku.Count(context.Background(), puzzle, 0))
	fmt.Println(sudoku.Count(context.Background(), sudoku.Grid{}, 1000))
	// Output:
	// 25 <nil>
	// 1000 <nil>
}

// Find out which digits a cell can take in a grid with several solutions.
func ExampleSolutions() {
	grid := sudoku.MustParse(".........4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	var digits sudoku.Digits
	for solution, err := range sudoku.Solutions(context.Background(), grid) {
		if err != nil {
			log.Fatal(err)
		}
		digits |= sudoku.DigitsOf(solution[0][4])
	}
	fmt.Println(digits)
	// Output:
	// {2,3,5,6,7}
}

func ExampleSolveBatch() {
	puzzles := []sudoku.Grid{
		sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81"),
		{{7, 7}},
	}
	for _, result := range sudoku.SolveBatch(context.Background(), puzzles) {
		fmt.Println(result.Solution[0], result.Err)
	}
	// Output:
	// [5 8 7 1 3 4 2 6 9] <nil>
	// [0 0 0 0 0 0 0 0 0] row 1 has 7 twice, at r1c1 and r1c2
}

// A daily puzzle needs no storage: the date is the seed.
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
