package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
)

func TestSolveBatchMatchesSolve(t *testing.T) {
	eachSolver(t, func(t *testing.T, solver sudoku.Option) {
		for _, size := range []int{0, 1, 3, 500} {
			puzzles := make([]sudoku.Grid, size)
			for i := range puzzles {
				puzzles[i] = []sudoku.Grid{easyPuzzle, searchPuzzle}[i%2]
				puzzles[i][i/9%9][i%9] = uint8(i % 11)
			}
			var got, want sudoku.Stats
			results := sudoku.SolveBatch(t.Context(), puzzles, solver, sudoku.WithStats(&got))
			if len(results) != size {
				t.Fatalf("%d results for %d puzzles", len(results), size)
			}
			for i, puzzle := range puzzles {
				solution, err := sudoku.Solve(puzzle, solver, sudoku.WithStats(&want))
				if r := results[i]; r.Solution != solution || fmt.Sprint(r.Err) != fmt.Sprint(err) {
					t.Fatalf("result %d is %v, %v, want %v, %v", i, r.Solution, r.Err, solution, err)
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("stats (-want +got):\n%s", diff)
			}
		}
	})
}

func TestSolveBatchCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var steps, busy atomic.Int64
	saboteur := funcStrategy(func(*sudoku.Board) (sudoku.Step, bool) {
		busy.Add(1)
		defer busy.Add(-1)
		if steps.Add(1) == 20000 {
			cancel()
		}
		return sudoku.Step{}, false
	})
	puzzles := slices.Repeat([]sudoku.Grid{easyPuzzle}, 5000)
	finished := 0
	for i, r := range sudoku.SolveBatch(ctx, puzzles, sudoku.WithStrategies(saboteur, sudoku.Elimination)) {
		if !errors.Is(r.Err, context.Canceled) {
			checkOutcome(t, puzzles[i], r.Solution, r.Err, 1)
			finished++
		} else if r.Solution != (sudoku.Grid{}) {
			t.Fatalf("cancelled result %d has the grid %v", i, r.Solution)
		}
	}
	if finished == 0 || finished == len(puzzles) || busy.Load() != 0 {
		t.Errorf("%d of %d finished, and %d are still at work", finished, len(puzzles), busy.Load())
	}
}
