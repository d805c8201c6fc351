package sudoku_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestMinimizeDropsCluesInReadingOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := generated(t, &sudoku.GenerateOptions{MinClues: min(81, rapid.IntRange(0, 100).Draw(t, "clues"))})
		want := g
		for c := range sudoku.AllCells() {
			fewer := want
			fewer[c.Row][c.Col] = 0
			if _, err := sudoku.Solve(fewer); err == nil {
				want = fewer
			}
		}
		got, err := sudoku.Minimize(t.Context(), g)
		if got != want || err != nil || len(sudokutest.Oracle(got, 2)) != 1 {
			t.Fatalf("Minimize(%v) = %v, %v, want %v", g, got, err, want)
		}
		if again, err := sudoku.Minimize(t.Context(), got); again != got {
			t.Fatalf("Minimize(%v) = %v, %v, want no change", got, again, err)
		}
	})
}

// improper holds a grid for each error of Solve.
var improper = map[error]sudoku.Grid{
	sudoku.ErrMultipleSolutions: {},
	sudoku.ErrNoSolution:        {{1, 2, 3, 4, 5, 6, 7, 8}, {8: 9}},
	sudoku.ErrRange:             {{10}},
}

func TestMinimizeNeedsOneSolution(t *testing.T) {
	for want, g := range improper {
		if got, err := sudoku.Minimize(t.Context(), g); !errors.Is(err, want) || got != (sudoku.Grid{}) {
			t.Errorf("Minimize(%v) = %v, %v, want %v", g, got, err, want)
		}
	}
}

// A fuse is a context that ends after it has been asked a number of times.
type fuse struct {
	context.Context
	checks int
}

func (f *fuse) Err() error {
	if f.checks--; f.checks < 0 {
		return context.Canceled
	}
	return nil
}

// checkStopsAnywhere ends the context at each point where the call looks at it, and wants
// the context's error with a zero result.
func checkStopsAnywhere[T any](t *testing.T, call func(context.Context, sudoku.Grid) (T, error), g sudoku.Grid) {
	t.Helper()
	for checks := 0; ; checks++ {
		ctx := &fuse{t.Context(), checks}
		got, err := call(ctx, g)
		if ctx.checks >= 0 && checks > 1 && err == nil {
			return
		}
		if !errors.Is(err, context.Canceled) || !reflect.ValueOf(got).IsZero() {
			t.Fatalf("for %v, with the context ended after %d checks, got %v, %v", g, checks, got, err)
		}
	}
}

func TestMinimizeStopsWithItsContext(t *testing.T) {
	checkStopsAnywhere(t, sudoku.Minimize, regular)
}

func BenchmarkMinimize(b *testing.B) {
	benchmarkOn(b, "full", generatedGrids(b, 1000, sudoku.GenerateOptions{MinClues: 81}),
		func(g sudoku.Grid) (sudoku.Grid, error) { return sudoku.Minimize(b.Context(), g) })
}
