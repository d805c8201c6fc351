package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func ExampleGrade() {
	puzzle := sudoku.MustParse(".79..8......594..1...6....831....29..5.....1..98....536....5...1..782......1..48.")
	rating, technique, err := sudoku.Grade(context.Background(), puzzle)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(rating, rating.Difficulty(), technique)
	// Output: 4.2 hard xy-wing
}

func checkGrade(t *testing.T, line string) {
	t.Helper()
	steps, err := sudoku.Explain(t.Context(), gridOf(line))
	if err != nil {
		t.Fatal(err)
	}
	var want sudoku.Step
	for _, s := range steps {
		if s.Rating > want.Rating {
			want = s
		}
	}
	if rating, technique, err := sudoku.Grade(t.Context(), gridOf(line)); rating != want.Rating || technique != want.Technique || err != nil {
		t.Errorf("%s: Grade = %v, %q, %v; want %v, %q", line[:81], rating, technique, err, want.Rating, want.Technique)
	}
}

func TestGradeNamesTheFirstHardestStep(t *testing.T) {
	t.Run("samples", func(t *testing.T) {
		for _, line := range append(sampleLines(t),
			"135297864982416753764385192218739645597864231643152978426571389359628417871943526",
			// Two techniques each can give these ratings: 5.0, 5.0, 5.2 and 6.2.
			".9.8.67354..27...8.......6....7..6..7..4...........4.92..6..8...4.9.71..876...5.3",
			"7...2......46.7....83..1.6..4...8.12..8.1..9..5.73........468...3....12....193..6",
			"..1.2.3....69..74..93.......1.....7.43..7.........2..5..423..9...7....521..54....",
			"2.5.......6.9....4.....1..71.6.9..7.7..5.6......7.4.8.52.8.....9.........784.2.9.",
		) {
			checkGrade(t, line)
		}
	})
	t.Run("corpus", func(t *testing.T) {
		seen := map[string]bool{}
		for _, line := range sudokutest.Lines(t, "ratings/rated.tsv")[1:] {
			fields := strings.Split(line, "\t")
			if rating, kind := fields[1], fields[1]+fields[4]; !seen[kind] && len(rating) == 3 && rating < "9.0" {
				seen[kind] = true
				checkGrade(t, line)
			}
		}
	})
}

func TestGradeGivesNothingWithAnError(t *testing.T) {
	const goldenNugget = ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7....."
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if rating, technique, err := sudoku.Grade(ctx, gridOf(goldenNugget)); rating != 0 || technique != "" || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("under a deadline: %v, %q, %v", rating, technique, err)
	}
	if rating, technique, err := sudoku.Grade(t.Context(), sudoku.Grid{}); rating != 0 || technique != "" || !errors.Is(err, sudoku.ErrMultipleSolutions) {
		t.Errorf("on an empty grid: %v, %q, %v", rating, technique, err)
	}
}

func TestEquivalentPuzzlesCanRateDifferently(t *testing.T) {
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
