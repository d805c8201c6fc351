package sudoku_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestGradeGivesNothingWithAnError(t *testing.T) {
	t.Parallel()
	const goldenNugget = ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7....."
	ctx := &sudokutest.Fuse{Context: t.Context(), Left: 1000} // It ends among the chains, after the first steps are rated.
	if rating, technique, err := sudoku.Grade(ctx, gridOf(goldenNugget)); rating != 0 || technique != "" || !errors.Is(err, context.Canceled) {
		t.Errorf("cut short: %v, %q, %v", rating, technique, err)
	}
	if rating, technique, err := sudoku.Grade(t.Context(), sudoku.Grid{}); rating != 0 || technique != "" || !errors.Is(err, sudoku.ErrMultipleSolutions) {
		t.Errorf("on an empty grid: %v, %q, %v", rating, technique, err)
	}
}

func TestEquivalentPuzzlesCanRateDifferently(t *testing.T) {
	t.Parallel()
	puzzle, err := sudoku.Generate(t.Context(), 2178, sudoku.GenerateOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var transposed sudoku.Grid
	for c := range sudoku.AllCells() {
		transposed[c.Col][c.Row] = puzzle[c.Row][c.Col]
	}
	for want, g := range map[sudoku.Rating]sudoku.Grid{4.6: puzzle, 6.6: transposed} {
		if got, err := sudoku.Rate(t.Context(), g); got != want || err != nil {
			t.Errorf("Rate = %v, %v; want %v", got, err, want)
		}
	}
}

func TestDifficultyBands(t *testing.T) {
	t.Parallel()
	for rating, want := range map[sudoku.Rating]sudoku.Difficulty{
		0: sudoku.Easy, 1.2: sudoku.Easy, 1.5: sudoku.Medium, 2.3: sudoku.Medium,
		2.5: sudoku.Hard, 4.9: sudoku.Hard, 5.0: sudoku.Diabolical, 11.9: sudoku.Diabolical,
	} {
		if got := rating.Difficulty(); got != want {
			t.Errorf("%v is %s, want %s", rating, got, want)
		}
	}
}

// BenchmarkRate rates the puzzles of the rated corpus that qqwing made.
func BenchmarkRate(b *testing.B) {
	var puzzles []sudoku.Grid
	var want []string
	for _, line := range sudokutest.Lines(b, "ratings/rated.tsv") {
		if strings.HasSuffix(line, "\tqqwing") {
			puzzles, want = append(puzzles, gridOf(line)), append(want, strings.Split(line, "\t")[1])
		}
	}
	for b.Loop() {
		for i, g := range puzzles {
			if r, err := sudoku.Rate(b.Context(), g); err != nil || r.String() != want[i] {
				b.Fatalf("Rate(%v) = %v, %v; want %s", g, r, err, want[i])
			}
		}
	}
	b.ReportMetric(float64(b.N*len(puzzles))/b.Elapsed().Seconds(), "puzzles/s")
}

// BenchmarkRateHardest rates some twenty puzzles, spread evenly over each list of the hardest known.
func BenchmarkRateHardest(b *testing.B) {
	for _, set := range []string{"hardest-1106", "hardest-11plus"} {
		b.Run(set, func(b *testing.B) {
			puzzles, rated := sudokutest.Puzzles(b, set), 0
			for b.Loop() {
				for i := 0; i < len(puzzles); i += len(puzzles) / 20 {
					if r, err := sudoku.Rate(b.Context(), puzzles[i]); err != nil || r < 9 {
						b.Fatalf("Rate(%v) = %v, %v", puzzles[i], r, err)
					}
					rated++
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(rated), "ms/puzzle")
		})
	}
}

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
	t.Parallel()
	var sum time.Duration
	for _, estimate := range estimates(t, generatedGrids(t, 100, sudoku.GenerateOptions{})) {
		sum += estimate
	}
	if want := 80092 * time.Second; sum != want {
		t.Errorf("the estimates add up to %.0f s, want %.0f s", sum.Seconds(), want.Seconds())
	}
}

func TestEstimatesGrowWithDifficultyAndEmptyCells(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	for seed, g := range generatedGrids(t, 50, sudoku.GenerateOptions{MaxRating: 1.5}) {
		times := estimates(t, []sudoku.Grid{g, sudoku.Shuffle(g, uint64(seed))})
		if (times[0] - times[1]).Abs() > times[0]/7 {
			t.Errorf("%v and its equivalent take %v", g, times)
		}
	}
}

func TestEstimateTimeWithNothingToSolve(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	checkStopsAnywhere(t, sudoku.EstimateTime, generatedGrids(t, 1, sudoku.GenerateOptions{Difficulty: sudoku.Diabolical})[0])
}

func BenchmarkEstimateTime(b *testing.B) {
	benchmarkOn(b, "singles", generatedGrids(b, 500, sudoku.GenerateOptions{MaxRating: 1.5}),
		func(g sudoku.Grid) (time.Duration, error) { return sudoku.EstimateTime(b.Context(), g) })
}
