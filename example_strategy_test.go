package sudoku_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/sudoku/sudoku"
)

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

// firstEmpty is the simplest way to guess: the lowest candidate of the first empty cell.
type firstEmpty struct{}

func (firstEmpty) Name() string { return "first-empty" }

func (firstEmpty) Find(_ context.Context, b sudoku.Board) (sudoku.Step, bool) {
	for cell := range sudoku.AllCells() {
		if digits := b.Candidates(cell); digits != 0 {
			return sudoku.Step{Guess: true, Place: []sudoku.Candidate{{Cell: cell, Digit: digits.Min()}}}, true
		}
	}
	return sudoku.Step{}, false
}

// This program sets a strategy of its own against the built-in ones. It runs as it
// stands in any module.
func ExampleCompare() {
	puzzles := []sudoku.Grid{
		sudoku.MustParse(".7.13..8.3...6...........97.......565...93..........3...5..8.....962...42.4..1..8"),
		sudoku.MustParse("..5.7...8....4.....36....7...1..5.29.729.....5....2.6..1.8....5......4.6.....7.91"),
		sudoku.MustParse("......2.6.8..7..1.2.7.....3.4......8.....6...921....5...2.....789.5...62.7..3.9.."),
		sudoku.MustParse("......2...4.1...363.......9..5.1..9..94..68.3...7.....4.29......6......4.....3.1."),
	}
	comparison, err := sudoku.Compare(context.Background(), puzzles, sudoku.CompareOptions{Timeout: time.Minute},
		[]sudoku.Strategy{sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins},
		[]sudoku.Strategy{sudoku.Elimination, sudoku.OnlyChoice, firstEmpty{}},
		[]sudoku.Strategy{sudoku.Elimination, sudoku.OnlyChoice, sudoku.Search},
	)
	if err != nil {
		log.Fatal(err) // An unsound strategy is named here, with the puzzle.
	}
	// fmt.Print(comparison) gives a table of these counts, and of the times.
	for _, row := range comparison.Rows {
		fmt.Printf("%v: %d of %d solved, %d guesses\n", row.Strategies, row.Solved, comparison.Puzzles, row.Stats.Guesses)
	}
	// Output:
	// [elimination only-choice naked-twins]: 1 of 4 solved, 0 guesses
	// [elimination only-choice first-empty]: 4 of 4 solved, 56 guesses
	// [elimination only-choice search]: 4 of 4 solved, 32 guesses
}

// The times differ from run to run, so this example shows no output.
func ExampleWriteComparisonSVG() {
	ctx := context.Background()
	var puzzles []sudoku.Grid
	for seed := range uint64(100) {
		puzzle, err := sudoku.Generate(ctx, seed, sudoku.GenerateOptions{Difficulty: sudoku.Hard})
		if err != nil {
			log.Fatal(err)
		}
		puzzles = append(puzzles, puzzle)
	}
	mine := []sudoku.Strategy{sudoku.Elimination, firstEmpty{}}
	comparison, err := sudoku.Compare(ctx, puzzles, sudoku.CompareOptions{Name: "hard", Timeout: time.Second}, mine, sudoku.Ladder(), nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := sudoku.WriteComparisonSVG(os.Stdout, comparison); err != nil {
		log.Fatal(err)
	}
}

// Each puzzle's figures are in a row's Attempts, in the order of the comparison's Sample.
func ExampleAttempt() {
	puzzles := []sudoku.Grid{
		sudoku.MustParse(".7.13..8.3...6...........97.......565...93..........3...5..8.....962...42.4..1..8"),
		sudoku.MustParse("......2...4.1...363.......9..5.1..9..94..68.3...7.....4.29......6......4.....3.1."),
	}
	comparison, err := sudoku.Compare(context.Background(), puzzles, sudoku.CompareOptions{},
		[]sudoku.Strategy{sudoku.Elimination, sudoku.PlainSearch},
		[]sudoku.Strategy{sudoku.Elimination, sudoku.OnlyChoice, sudoku.PlainSearch},
	)
	if err != nil {
		log.Fatal(err)
	}
	for i, puzzle := range comparison.Sample {
		without, with := comparison.Rows[0].Attempts[i], comparison.Rows[1].Attempts[i]
		fmt.Printf("%d clues, %s: only-choice cuts %d guesses to %d\n", puzzle.Clues(), with.Verdict, without.Guesses, with.Guesses)
	}
	// Output:
	// 23 clues, unique: only-choice cuts 960 guesses to 37
	// 24 clues, unique: only-choice cuts 48 guesses to 0
}
