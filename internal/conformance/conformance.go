// Package conformance holds the tests that cut across the concepts of the root package:
// that steps are proved, worded and drawn; that ratings follow Sudoku Explainer; that no grid
// stalls the solver; that what a release stored still opens; and that a program links only
// what it calls.
//
// It exports the checks that the root package's tests use too. Only tests import it.
package conformance

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/internal/technique"
)

// MustBoard returns the board of a grid that breaks no rule.
func MustBoard(t rapid.TB, g sudoku.Grid) sudoku.Board {
	b, err := sudoku.NewBoard(g)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// CheckOutcome holds what Solve returned against the true number of solutions.
func CheckOutcome(t rapid.TB, puzzle, got sudoku.Grid, err error, solutions int) {
	t.Helper()
	want := []error{sudoku.ErrNoSolution, nil, sudoku.ErrMultipleSolutions}[min(solutions, 2)]
	if !errors.Is(err, want) {
		t.Fatalf("Solve(%v): error %v, want %v", puzzle, err, want)
	}
	if solutions == 0 {
		if got != (sudoku.Grid{}) {
			t.Fatalf("Solve(%v) = %v with %v, want the zero Grid", puzzle, got, err)
		}
	} else if err := sudoku.ValidateSolution(puzzle, got); err != nil {
		t.Fatalf("Solve(%v) = %v: %v", puzzle, got, err)
	}
}

// Replay shows visit each step with the board that it is taken on, and returns the last board.
func Replay(t rapid.TB, g sudoku.Grid, steps []sudoku.Step, visit func(*sudoku.Board, sudoku.Step)) sudoku.Grid {
	t.Helper()
	b, err := sudoku.NewBoard(g)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range steps {
		visit(&b, s)
		if err := b.Apply(s); err != nil {
			t.Fatalf("%v: %v: %v", g, s, err)
		}
	}
	return b.Grid()
}

// CheckExplanation replays steps, which must be proved, free of guesses and complete.
func CheckExplanation(t *testing.T, g sudoku.Grid, steps []sudoku.Step) (hardest sudoku.Rating) {
	t.Helper()
	end := Replay(t, g, steps, func(b *sudoku.Board, s sudoku.Step) {
		hardest = max(hardest, s.Rating)
		if len(s.Chains) > 0 {
			CheckSound(t, *b, s)
		}
		if s.Guess {
			t.Errorf("%v: %v", g, s)
		}
	})
	if err := sudoku.ValidateSolution(g, end); err != nil {
		t.Errorf("%v: %v", g, err)
	}
	return hardest
}

// ThinOut removes candidates at random, sparing those of keep.
func ThinOut(t *rapid.T, b *sudoku.Board, keep sudoku.Grid) {
	random, share := sudokutest.Rand(t), rapid.IntRange(0, 6).Draw(t, "tenths removed")
	for c := range sudoku.AllCells() {
		for d := range b.Candidates(c).All() {
			if d != keep[c.Row][c.Col] && random.IntN(10) < share {
				_ = b.Apply(sudoku.Step{Remove: []sudoku.Candidate{{Cell: c, Digit: d}}}) // refused for a last candidate
			}
		}
	}
}

// Diabolical returns the diabolical puzzle of a seed.
func Diabolical(tb testing.TB, seed int) sudoku.Grid {
	puzzle, err := sudoku.Generate(tb.Context(), uint64(seed), sudoku.GenerateOptions{Difficulty: sudoku.Diabolical})
	if err != nil {
		tb.Fatal(err)
	}
	return puzzle
}

// TableTechniques lists the table, so that tests take in a technique as soon as it has a row.
func TableTechniques() (all []sudoku.Technique) {
	for row := range technique.All() {
		all = append(all, sudoku.Technique(row.Name))
	}
	return all
}
