package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/sudoku/sudoku"
)

// firstEmpty is the textbook way to guess: the lowest candidate of the first empty cell.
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

// This program compares a strategy of its own with the built-in ones. It needs
// nothing but this package, so it runs as it stands in any module.
func Example_compareStrategies() {
	puzzles := []sudoku.Grid{
		sudoku.MustParse(".7.13..8.3...6...........97.......565...93..........3...5..8.....962...42.4..1..8"),
		sudoku.MustParse("..5.7...8....4.....36....7...1..5.29.729.....5....2.6..1.8....5......4.6.....7.91"),
		sudoku.MustParse("......2.6.8..7..1.2.7.....3.4......8.....6...921....5...2.....789.5...62.7..3.9.."),
		sudoku.MustParse("......2...4.1...363.......9..5.1..9..94..68.3...7.....4.29......6......4.....3.1."),
	}
	for _, contender := range []struct {
		name string
		last sudoku.Strategy
	}{
		{"no guessing", sudoku.NakedTwins},
		{"my guesses", firstEmpty{}},
		{"built-in search", sudoku.Search},
	} {
		strategies := sudoku.WithStrategies(sudoku.Elimination, sudoku.OnlyChoice, contender.last)
		var stats sudoku.Stats
		solved := 0
		for _, puzzle := range puzzles {
			solution, err := sudoku.Solve(puzzle, strategies, sudoku.WithStats(&stats))
			if errors.Is(err, sudoku.ErrStuck) {
				continue
			}
			if err := errors.Join(err, sudoku.ValidateSolution(puzzle, solution)); err != nil {
				log.Fatal(err)
			}
			solved++
		}
		fmt.Printf("%s: %d of %d solved, %d guesses\n", contender.name, solved, len(puzzles), stats.Guesses)
	}
	// Output:
	// no guessing: 1 of 4 solved, 0 guesses
	// my guesses: 4 of 4 solved, 56 guesses
	// built-in search: 4 of 4 solved, 32 guesses
}
