package sudoku_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/conformance"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestMain(m *testing.M) { sudokutest.Main(m) }

var (
	easyPuzzle      = gridOf(".3529.864.8241.7.376438..9.218739.4....8.423..43.5297.4.6571..9359.284178..9..526")
	searchPuzzle    = gridOf("...9....2..3..4.........5.4..6.538..2.16........1......94.1...6.3...24.......6.3.")
	basicStrategies = []sudoku.Strategy{sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins, sudoku.Search}
)

func gridOf(line string) sudoku.Grid { return sudokutest.FromLine(line) }

// eachSolver runs test with the fast engine and with the four strategies.
func eachSolver(t *testing.T, test func(t *testing.T, solver sudoku.Option)) {
	t.Run("engine", func(t *testing.T) { test(t, sudoku.Option{}) })
	t.Run("strategies", func(t *testing.T) { test(t, sudoku.WithStrategies(basicStrategies...)) })
}

func TestSolveAgreesWithOracle(t *testing.T) {
	t.Parallel()
	eachSolver(t, func(t *testing.T, solver sudoku.Option) {
		rapid.Check(t, func(t *rapid.T) {
			puzzle := sudokutest.Any(t)
			solutions := len(sudokutest.Oracle(puzzle, 2))
			got, err := sudoku.Solve(puzzle, solver)
			conformance.CheckOutcome(t, puzzle, got, err, solutions)
			got, err = sudoku.Solve(puzzle, solver, sudoku.AllowMultiple())
			conformance.CheckOutcome(t, puzzle, got, err, min(solutions, 1))
		})
	})
}

func TestAnyListOfStrategies(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		puzzle := sudokutest.Any(t)
		list := rapid.SliceOfN(rapid.SampledFrom(basicStrategies), 0, 5).Draw(t, "strategies")
		solutions := sudokutest.Oracle(puzzle, 2)
		got, err := sudoku.Solve(puzzle, sudoku.WithStrategies(list...))
		if !errors.Is(err, sudoku.ErrStuck) || slices.Contains(list, sudoku.Strategy(sudoku.Search)) {
			conformance.CheckOutcome(t, puzzle, got, err, len(solutions))
			return
		}
		for c := range sudoku.AllCells() {
			if clue := puzzle[c.Row][c.Col]; clue != 0 && got[c.Row][c.Col] != clue {
				t.Fatalf("stuck at %v, which lost the clue in %v", got, c)
			}
		}
		for _, solution := range solutions {
			if err := sudoku.ValidateSolution(got, solution); err != nil {
				t.Fatalf("stuck at %v, which rules out a solution: %v", got, err)
			}
		}
	})
}

func TestAnyBytesGiveAnAnswerOrAnError(t *testing.T) {
	t.Parallel()
	eachSolver(t, func(t *testing.T, solver sudoku.Option) {
		rapid.Check(t, func(t *rapid.T) {
			var g sudoku.Grid
			cells := rapid.MapOf(rapid.IntRange(0, 80), rapid.OneOf(rapid.ByteMax(10), rapid.Byte())).Draw(t, "cells")
			inRange := true
			for i, d := range cells {
				g[i/9][i%9] = d
				inRange = inRange && d <= 9
			}
			got, err := sudoku.Solve(g, solver)
			if inRange {
				conformance.CheckOutcome(t, g, got, err, len(sudokutest.Oracle(g, 2)))
			} else if !errors.Is(err, sudoku.ErrRange) || got != (sudoku.Grid{}) {
				t.Fatalf("Solve = %v, %v, want the zero Grid and ErrRange", got, err)
			}
		})
	})
}

func TestConflictsAreFoundBeforeAnySearch(t *testing.T) {
	t.Parallel()
	eachSolver(t, func(t *testing.T, solver sudoku.Option) {
		var board sudoku.Board
		for first := range sudoku.AllCells() {
			for second := range board.Peers(first) {
				var g sudoku.Grid
				digit := uint8((first.Row+second.Col)%9 + 1)
				g[first.Row][first.Col], g[second.Row][second.Col] = digit, digit
				var stats sudoku.Stats
				_, err := sudoku.Solve(g, solver, sudoku.WithStats(&stats))
				var conflict *sudoku.ConflictError
				if !errors.As(err, &conflict) || conflict.Digit != digit || stats.Guesses != 0 {
					t.Fatalf("Solve(%v): %v after %d guesses", g, err, stats.Guesses)
				}
			}
		}
	})
}

func TestKnownCounts(t *testing.T) {
	t.Parallel()
	for _, line := range append(sudokutest.Lines(t, "puzzles/counts.txt"), sudokutest.Lines(t, "puzzles/reported.txt")...) {
		fields := strings.Split(line, ":")
		puzzle := gridOf(fields[0])
		want, _ := strconv.Atoi(fields[1]) // 0 for "conflict"
		if n, err := sudoku.Count(t.Context(), puzzle, 0); n != want || err != nil {
			t.Errorf("Count(%v) = %d, %v, want %d", puzzle, n, err, want)
		}
		for _, solver := range []sudoku.Option{{}, sudoku.WithStrategies(basicStrategies...)} {
			got, err := sudoku.Solve(puzzle, solver)
			conformance.CheckOutcome(t, puzzle, got, err, want)
			if conflict := new(sudoku.ConflictError); errors.As(err, &conflict) != (fields[1] == "conflict") {
				t.Errorf("Solve(%v): %v, want %s", puzzle, err, fields[1])
			}
			if want == 1 && len(fields) > 2 && got != gridOf(fields[2]) {
				t.Errorf("Solve(%v) = %v, want %s", puzzle, got, fields[2])
			}
		}
	}
}

func TestCorpora(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for set, solutions := range map[string]int{"17-clue": 1, "magictour-1465": 1, "hardest-1106": 1, "several-solutions": 2} {
		for _, puzzle := range sudokutest.Puzzles(t, set) {
			puzzle = sudokutest.Shuffle(puzzle, random)
			got, err := sudoku.Solve(puzzle)
			conformance.CheckOutcome(t, puzzle, got, err, solutions)
		}
	}
}

func TestSolveDoesNotAllocate(t *testing.T) {
	unsolvable := searchPuzzle
	unsolvable[0][0] = 6
	if _, err := sudoku.Solve(unsolvable); !errors.Is(err, sudoku.ErrNoSolution) {
		t.Fatalf("the unsolvable grid gave %v", err)
	}
	var stats sudoku.Stats
	for _, g := range []sudoku.Grid{easyPuzzle, searchPuzzle, unsolvable, {}} {
		allocations := sudokutest.Allocations(func() {
			_, _ = sudoku.Solve(g)
			_, _ = sudoku.SolveContext(t.Context(), g, sudoku.WithStats(&stats), sudoku.AllowMultiple())
		})
		if allocations != 0 {
			t.Errorf("Solve(%v) allocates %v times", g, allocations)
		}
	}
}

func TestStatsAddUp(t *testing.T) {
	t.Parallel()
	eachSolver(t, func(t *testing.T, solver sudoku.Option) {
		var once, twice sudoku.Stats
		for _, stats := range []*sudoku.Stats{&once, &twice, &twice} {
			if _, err := sudoku.Solve(searchPuzzle, solver, sudoku.WithStats(stats)); err != nil {
				t.Fatal(err)
			}
		}
		if once.Guesses == 0 || once.Backtracks != once.Guesses {
			t.Errorf("%d guesses and %d backtracks; a proof of uniqueness takes back every guess", once.Guesses, once.Backtracks)
		}
		once.Guesses, once.Backtracks = 2*once.Guesses, 2*once.Backtracks
		for technique := range once.Steps {
			once.Steps[technique] *= 2
		}
		if diff := cmp.Diff(once, twice); diff != "" {
			t.Errorf("two solves (-want +got):\n%s", diff)
		}
	})
}

func TestEndedContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	eachSolver(t, func(t *testing.T, solver sudoku.Option) {
		for _, g := range []sudoku.Grid{easyPuzzle, searchPuzzle, {}} {
			if got, err := sudoku.SolveContext(ctx, g, solver); got != (sudoku.Grid{}) || !errors.Is(err, context.Canceled) {
				t.Errorf("SolveContext(%v) = %v, %v", g, got, err)
			}
		}
	})
}

func mustSolve(t testing.TB, puzzle sudoku.Grid) sudoku.Grid {
	t.Helper()
	solution, err := sudoku.Solve(puzzle)
	if err != nil {
		t.Fatalf("Solve(%v): %v", puzzle, err)
	}
	return solution
}
