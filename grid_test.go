package sudoku_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestGridText(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var g sudoku.Grid
		for c := range sudoku.AllCells() {
			g[c.Row][c.Col] = rapid.ByteMax(9).Draw(t, "cell")
		}
		want := sudokutest.Line(g)
		if text, err := g.AppendText([]byte("a ")); string(text) != "a "+want || err != nil || g.String() != want {
			t.Fatalf("AppendText = %q, %v and String = %q, want %q", text, err, g, want)
		}
	})
}

func TestGridOutOfRange(t *testing.T) {
	t.Parallel()
	g := sudoku.Grid{{1, 10, 0, 255}}
	if got := g.String()[:5]; got != "1?.?." || g.Clues() != 3 {
		t.Errorf("String starts %q and Clues = %d", got, g.Clues())
	}
	if _, err := g.MarshalText(); !errors.Is(err, sudoku.ErrRange) {
		t.Errorf("MarshalText: %v", err)
	}
}

func TestDigits(t *testing.T) {
	t.Parallel()
	s := sudoku.DigitsOf(9, 4, 0, 1, 10, 4, 200)
	if diff := cmp.Diff([]uint8{1, 4, 9}, slices.Collect(s.All())); diff != "" {
		t.Errorf("All (-want +got):\n%s", diff)
	}
	for _, s := range []sudoku.Digits{s, s | 0xfe00} {
		if s.Len() != 3 || s.Min() != 1 || s.String() != "{1,4,9}" || !s.Has(4) || s.Has(2) || s.Has(0) || s.Has(10) {
			t.Errorf("%b has Len %d, Min %d and String %v", uint16(s), s.Len(), s.Min(), s)
		}
	}
	if none := sudoku.Digits(0xfe00); none.Min() != 0 || none.String() != "{}" {
		t.Errorf("the empty set has Min %d and String %v", none.Min(), none)
	}
}
