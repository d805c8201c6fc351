package sudoku_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
)

// checkNeeds holds a puzzle to the definition of Needs, through the public solver.
func checkNeeds(t rapid.TB, puzzle sudoku.Grid, needed sudoku.Technique) {
	t.Helper()
	list := sudoku.Repertoire()
	n := slices.Index(list, sudoku.Strategy(needed))
	_, without := sudoku.Solve(puzzle, sudoku.WithStrategies(list[:n]...))
	_, with := sudoku.Solve(puzzle, sudoku.WithStrategies(list[:n+1]...))
	if !errors.Is(without, sudoku.ErrStuck) || with != nil {
		t.Fatalf("%v: without %s %v, and with it %v", puzzle, needed, without, with)
	}
}

// Users store seeds. A changed puzzle here is a broken promise, never a value to update.
// The seeds are ones that succeed early, so that the rare techniques can be among them.
func TestSeedsKeepTheirPracticePuzzles(t *testing.T) {
	text, err := os.ReadFile("testdata/needs.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var opts sudoku.GenerateOptions
		var seed uint64
		var want string
		if _, err := fmt.Sscan(line, &opts.Needs, &seed, &want); err != nil {
			t.Fatal(err)
		}
		got, err := sudoku.Generate(t.Context(), seed, opts)
		if got.String() != want {
			t.Fatalf("got %v, %v for %s", got, err, line)
		}
		checkNeeds(t, got, opts.Needs)

		// The puzzle shows that an order for its own rating is possible.
		opts.MinRating, _ = sudoku.Rate(t.Context(), got)
		if opts.MaxRating = opts.MinRating; opts.Validate() != nil {
			t.Errorf("%v is rated %v, but: %v", got, opts.MinRating, opts.Validate())
		}
	}
}

func TestPracticePuzzlesMeetTheWholeOrder(t *testing.T) {
	common := []sudoku.Technique{sudoku.OnlyChoice, sudoku.Elimination, sudoku.LockedCandidates, sudoku.NakedTwins, sudoku.Skyscraper, sudoku.XYWing}
	rapid.Check(t, func(t *rapid.T) {
		opts := sudoku.GenerateOptions{
			Needs:    rapid.SampledFrom(common).Draw(t, "needs"),
			Symmetry: rapid.SampledFrom(symmetries).Draw(t, "symmetry"),
			MinClues: rapid.IntRange(0, 36).Draw(t, "clues"),
		}
		if opts.Needs == sudoku.LockedCandidates {
			opts.Difficulty = rapid.SampledFrom([]sudoku.Difficulty{sudoku.Medium, sudoku.Hard}).Draw(t, "difficulty")
		}
		puzzle, err := sudoku.Generate(t.Context(), rapid.Uint64().Draw(t, "seed"), opts)
		rating, _ := sudoku.Rate(t.Context(), puzzle)
		if err != nil || puzzle.Clues() < opts.MinClues || opts.Difficulty != "" && rating.Difficulty() != opts.Difficulty {
			t.Fatalf("got %v, rated %v, %v", puzzle, rating, err)
		}
		checkNeeds(t, puzzle, opts.Needs)
	})
}

func TestImpossiblePracticeOrders(t *testing.T) {
	for cause, opts := range map[string]*sudoku.GenerateOptions{
		`"magic", which is not`:                      {Needs: "magic"},
		`"search", which is not`:                     {Needs: sudoku.Search},
		`"direct-hidden-pair", which is not`:         {Needs: sudoku.DirectHiddenPair},
		"aic comes first":                            {Needs: sudoku.Chain},
		"x-wing is rated from 3.2 to 4.1":            {Needs: sudoku.XWing, Difficulty: sudoku.Easy},
		"naked-twins is rated from 2.0 to 3.1":       {Needs: sudoku.NakedTwins, Difficulty: sudoku.Diabolical},
		"aic is rated from 6.5":                      {Needs: sudoku.AIC, MaxRating: 5},
		"rated 3.8 or more can be made with at most": {Needs: sudoku.Skyscraper, MinClues: 75},
	} {
		if err := opts.Validate(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
	for _, s := range sudoku.Repertoire() {
		if err := (sudoku.GenerateOptions{Needs: sudoku.Technique(s.Name())}).Validate(); err != nil && s != sudoku.Chain {
			t.Error(err)
		}
	}
}

// One operation is one puzzle. The rare techniques are left out.
func BenchmarkGenerateNeeds(b *testing.B) {
	for _, needed := range []sudoku.Technique{sudoku.LockedCandidates, sudoku.XWing, sudoku.Skyscraper, sudoku.XYWing, sudoku.UniqueRectangle, sudoku.ALSXZ} {
		b.Run(needed.Name(), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				if _, err := sudoku.Generate(b.Context(), seed, sudoku.GenerateOptions{Needs: needed}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
