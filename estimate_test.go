package sudoku_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
)

func estimates(t *testing.T, grids []sudoku.Grid) (times []time.Duration) {
	t.Helper()
	for _, g := range grids {
		estimate, err := sudoku.EstimateTime(t.Context(), g)
		if err != nil || estimate <= 0 || estimate%time.Second != 0 {
			t.Fatalf("EstimateTime(%v) = %v, %v", g, estimate, err)
		}
		times = append(times, estimate)
	}
	return times
}

// The sum changes with the model, but must be the same on every platform.
func TestEstimatesOfTheFirstSeeds(t *testing.T) {
	var sum time.Duration
	for _, estimate := range estimates(t, generatedGrids(t, 100, sudoku.GenerateOptions{})) {
		sum += estimate
	}
	if want := 80092 * time.Second; sum != want {
		t.Errorf("the estimates add up to %.0f s, want %.0f s", sum.Seconds(), want.Seconds())
	}
}

func TestEstimatesGrowWithDifficultyAndEmptyCells(t *testing.T) {
	var last time.Duration
	for _, opts := range []sudoku.GenerateOptions{
		{MinClues: 80}, {MinClues: 60}, {Difficulty: sudoku.Easy, MinClues: 45},
		{Difficulty: sudoku.Easy}, {Difficulty: sudoku.Medium}, {Difficulty: sudoku.Hard}, {Difficulty: sudoku.Diabolical},
	} {
		times := estimates(t, generatedGrids(t, 21, opts))
		slices.Sort(times)
		if times[10] <= last {
			t.Errorf("the median for %+v is %v, and for easier puzzles %v", opts, times[10], last)
		}
		last = times[10]
	}
}

func TestEquivalentsHaveCloseEstimates(t *testing.T) {
	for seed, g := range generatedGrids(t, 50, sudoku.GenerateOptions{MaxRating: 1.5}) {
		times := estimates(t, []sudoku.Grid{g, sudoku.Shuffle(g, uint64(seed))})
		if (times[0] - times[1]).Abs() > times[0]/7 {
			t.Errorf("%v and its equivalent take %v", g, times)
		}
	}
}

func TestEstimateTimeWithNothingToSolve(t *testing.T) {
	if got, err := sudoku.EstimateTime(t.Context(), regular); got != 0 || err != nil {
		t.Errorf("EstimateTime of a full grid = %v, %v", got, err)
	}
	for want, g := range improper {
		if got, err := sudoku.EstimateTime(t.Context(), g); got != 0 || !errors.Is(err, want) {
			t.Errorf("EstimateTime(%v) = %v, %v, want %v", g, got, err, want)
		}
	}
}

func TestEstimateTimeStopsWithItsContext(t *testing.T) {
	checkStopsAnywhere(t, sudoku.EstimateTime, generatedGrids(t, 1, sudoku.GenerateOptions{Difficulty: sudoku.Diabolical})[0])
}

func BenchmarkEstimateTime(b *testing.B) {
	benchmarkOn(b, "singles", generatedGrids(b, 500, sudoku.GenerateOptions{MaxRating: 1.5}),
		func(g sudoku.Grid) (time.Duration, error) { return sudoku.EstimateTime(b.Context(), g) })
}
