package sudoku_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// repairsByTrial tries every value in every cell.
func repairsByTrial(g sudoku.Grid) (repairs []sudoku.Candidate) {
	if _, err := sudoku.Solve(g); err == nil {
		return nil
	}
	for c := range sudoku.AllCells() {
		for digit := range uint8(10) {
			changed := g
			changed[c.Row][c.Col] = digit
			if _, err := sudoku.Solve(changed); err == nil {
				repairs = append(repairs, sudoku.Candidate{Cell: c, Digit: digit})
			}
		}
	}
	return repairs
}

// mistype puts a random digit, or none, in a random cell, and returns the correction.
func mistype(g *sudoku.Grid, random *rand.Rand) sudoku.Candidate {
	c := sudoku.Cell{Row: random.IntN(9), Col: random.IntN(9)}
	correction := sudoku.Candidate{Cell: c, Digit: g[c.Row][c.Col]}
	g[c.Row][c.Col] = uint8(max(0, random.IntN(14)-4))
	return correction
}

func TestRepairsAreAllTheChangesThatWork(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sudokutest.Rand(t)
		proper := generated(t, &sudoku.GenerateOptions{MinClues: rapid.IntRange(0, 81).Draw(t, "clues")})
		g := proper
		for slips := range 4 {
			got, err := sudoku.Repairs(t.Context(), g)
			if want := repairsByTrial(g); !slices.Equal(got, want) || err != nil {
				t.Fatalf("after %d slips Repairs(%v) = %v, %v, want %v", slips, g, got, err, want)
			}
			mistype(&g, random)
		}
	})
}

func TestRepairsIncludeTheCorrection(t *testing.T) {
	for fault, slips := range slipsByFault(t, 60) {
		for _, slip := range slips {
			got, err := sudoku.Repairs(t.Context(), slip.typed)
			if !slices.Contains(got, slip.correction) || !slices.Equal(got, repairsByTrial(slip.typed)) {
				t.Errorf("%s: Repairs(%v) = %v, %v, want all that work, with %v", fault, slip.typed, got, err, slip.correction)
			}
		}
	}
}

func TestGridsBeyondRepair(t *testing.T) {
	for _, g := range []sudoku.Grid{{}, {{1, 1}}, {{1, 1, 1, 1, 1, 1, 1, 1, 1}}, {regular[0], regular[1], regular[2]}} {
		if got, err := sudoku.Repairs(t.Context(), g); got != nil || err != nil {
			t.Errorf("Repairs(%v) = %v, %v, want none", g, got, err)
		}
	}
	if got, err := sudoku.Repairs(t.Context(), improper[sudoku.ErrRange]); got != nil || !errors.Is(err, sudoku.ErrRange) {
		t.Errorf("Repairs = %v, %v, want ErrRange", got, err)
	}
}

func TestRepairsStopsWithItsContext(t *testing.T) {
	for _, slips := range slipsByFault(t, 1) {
		checkStopsAnywhere(t, sudoku.Repairs, slips[0].typed)
	}
}

type slip struct {
	typed      sudoku.Grid
	correction sudoku.Candidate
}

var faults = []string{"conflict", "unsolvable", "ambiguous"}

// slipsByFault returns for each fault n minimal puzzles with one cell mistyped.
func slipsByFault(tb testing.TB, n int) map[string][]slip {
	tb.Helper()
	random, slips := rand.New(rand.NewPCG(1, 1)), map[string][]slip{}
	for i, puzzle := range generatedGrids(tb, n, sudoku.GenerateOptions{}) {
		for _, fault := range faults {
			for len(slips[fault]) == i {
				g := puzzle
				correction := mistype(&g, random)
				_, err := sudoku.Solve(g)
				conflict := sudoku.ValidatePartial(g) != nil
				if map[string]bool{
					"conflict":   conflict,
					"unsolvable": !conflict && errors.Is(err, sudoku.ErrNoSolution),
					"ambiguous":  errors.Is(err, sudoku.ErrMultipleSolutions),
				}[fault] {
					slips[fault] = append(slips[fault], slip{g, correction})
				}
			}
		}
	}
	return slips
}

func BenchmarkRepairs(b *testing.B) {
	slips := slipsByFault(b, 500)
	for _, fault := range faults {
		var grids []sudoku.Grid
		for _, slip := range slips[fault] {
			grids = append(grids, slip.typed)
		}
		benchmarkOn(b, fault, grids, func(g sudoku.Grid) ([]sudoku.Candidate, error) { return sudoku.Repairs(b.Context(), g) })
	}
}
