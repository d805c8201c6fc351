package sudoku_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/conformance"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestDeductionsKeepTheTrueDigit(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		puzzle, solution := sudokutest.Proper(t)
		b, random := conformance.MustBoard(t, puzzle), sudokutest.Rand(t)
		for progress := true; progress; {
			progress = false
			for _, i := range random.Perm(3) {
				step, found := basicStrategies[i].Find(t.Context(), b)
				if !found {
					continue
				}
				if err := b.Apply(step); err != nil {
					t.Fatalf("%v: %v", step, err)
				}
				progress = true
				placed := b.Grid()
				for c := range sudoku.AllCells() {
					if d := solution[c.Row][c.Col]; placed[c.Row][c.Col] != d && !b.Candidates(c).Has(d) {
						t.Fatalf("%v lost %d in %v", step, d, c)
					}
				}
			}
		}
	})
}

// The share is the published one for singles on Gordon Royle's list.
func TestSinglesOnSeventeenClues(t *testing.T) {
	t.Parallel()
	var puzzles []sudoku.Grid
	for _, g := range sudokutest.Puzzles(t, "17-clue") {
		puzzles = append(puzzles, g)
	}
	for want, list := range map[string][]sudoku.Strategy{"0.0%": basicStrategies[:1], "44.6%": basicStrategies[:2]} {
		solved := 0
		for _, result := range sudoku.SolveBatch(t.Context(), puzzles, sudoku.WithStrategies(list...)) {
			if result.Err == nil {
				solved++
			} else if !errors.Is(result.Err, sudoku.ErrStuck) {
				t.Fatal(result.Err)
			}
		}
		if got := fmt.Sprintf("%.1f%%", 100*float64(solved)/float64(len(puzzles))); got != want || want == "0.0%" && solved > 0 {
			t.Errorf("%v solves %d, or %s; want %s", list, solved, got, want)
		}
	}
}

func TestNakedTwinsAmongThreeEmptyCells(t *testing.T) {
	t.Parallel()
	b := conformance.MustBoard(t, sudoku.Grid{{1, 2, 0, 4, 5, 0, 7, 8, 0}, 3: {2: 9}, 6: {5: 9}})
	got, _ := sudoku.NakedTwins.Find(t.Context(), b)
	want := sudoku.Step{
		Technique: sudoku.NakedTwins, Remove: marks(193, 196), Pattern: marks(133, 136, 163, 166),
		Units: []sudoku.Unit{{Kind: sudoku.Row}}, Rating: 3.0,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSearchTakesTheTightestChoice(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		b, err := sudoku.NewBoard(sudokutest.Any(t))
		step, found := sudoku.Search.Find(t.Context(), b)
		if err != nil || !found {
			return
		}
		// ways is the size of the smallest choice that c belongs to.
		ways := func(c sudoku.Candidate) int {
			fewest := b.Candidates(c.Cell).Len()
			for u := range b.Units() {
				places, inside := 0, false
				for _, cell := range b.Cells(u) {
					if b.Candidates(cell).Has(c.Digit) {
						places, inside = places+1, inside || cell == c.Cell
					}
				}
				if inside {
					fewest = min(fewest, places)
				}
			}
			return fewest
		}
		chosen := ways(step.Place[0])
		for cell := range sudoku.AllCells() {
			for d := range b.Candidates(cell).All() {
				if n := ways(sudoku.Candidate{Cell: cell, Digit: d}); n < chosen || step.Guess != (chosen > 1) {
					t.Fatalf("%v is one of %d ways, but %d in %v is one of %d", step, chosen, d, cell, n)
				}
			}
		}
	})
}
