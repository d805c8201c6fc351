package sudoku_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func mustBoard(t rapid.TB, g sudoku.Grid) sudoku.Board {
	b, err := sudoku.NewBoard(g)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// marks reads 123 as the digit 3 in r1c2.
func marks(codes ...int) (list []sudoku.Candidate) {
	for _, code := range codes {
		list = append(list, sudoku.Candidate{Cell: sudoku.Cell{Row: code/100 - 1, Col: code/10%10 - 1}, Digit: uint8(code % 10)})
	}
	return list
}

func TestBoardOnlyEnforcesTheRules(t *testing.T) {
	g := sudoku.Grid{{1, 2, 3, 4, 5, 6, 7}}
	b := mustBoard(t, g)
	before := b
	if err := b.Apply(sudoku.Step{Place: marks(188, 188), Remove: marks(551, 551)}); err != nil {
		t.Fatal(err)
	}
	if g[0][7] = 8; b.Grid() != g {
		t.Errorf("Grid = %v, want %v", b.Grid(), g)
	}
	for cell, want := range map[sudoku.Cell]string{
		{Row: 0, Col: 7}: "{}", {Row: 0, Col: 8}: "{9}", {Row: 1, Col: 6}: "{1,2,3,4,5,6,9}",
		{Row: 4, Col: 4}: "{2,3,4,6,7,8,9}", {Row: 0, Col: 9}: "{}", {Row: -1, Col: 17}: "{}",
	} {
		if got := b.Candidates(cell).String(); got != want {
			t.Errorf("Candidates(%v) = %s, want %s", cell, got, want)
		}
	}
	if before.Candidates(sudoku.Cell{Col: 7}) != sudoku.DigitsOf(8, 9) {
		t.Error("Apply changed a copy of the board")
	}
}

func TestApplyIsAllOrNothing(t *testing.T) {
	for name, test := range map[string]struct {
		step sudoku.Step
		want error
	}{
		"no effect":          {sudoku.Step{}, sudoku.ErrBadStep},
		"filled cell":        {sudoku.Step{Place: marks(555, 111)}, sudoku.ErrBadStep},
		"not a candidate":    {sudoku.Step{Remove: marks(555, 181)}, sudoku.ErrBadStep},
		"digit 0":            {sudoku.Step{Place: marks(550)}, sudoku.ErrBadStep},
		"off the board":      {sudoku.Step{Place: marks(505)}, sudoku.ErrBadStep},
		"pattern off":        {sudoku.Step{Place: marks(555), Pattern: marks(1011)}, sudoku.ErrBadStep},
		"no such unit":       {sudoku.Step{Place: marks(555), Units: []sudoku.Unit{{Kind: sudoku.Box, Index: 9}}}, sudoku.ErrBadStep},
		"link off":           {sudoku.Step{Place: marks(555), Chains: [][]sudoku.Link{{{}}}}, sudoku.ErrBadStep},
		"two trials":         {sudoku.Step{Place: marks(555, 666), Guess: true}, sudoku.ErrBadStep},
		"a guess of nothing": {sudoku.Step{Remove: marks(555), Guess: true}, sudoku.ErrBadStep},
		"empties a cell":     {sudoku.Step{Remove: marks(188, 189)}, sudoku.ErrNoSolution},
		"empties a peer":     {sudoku.Step{Place: marks(278, 289)}, sudoku.ErrNoSolution},
		"twice in a row":     {sudoku.Step{Place: marks(515, 595)}, sudoku.ErrNoSolution},
		"two in a cell":      {sudoku.Step{Place: marks(551, 552)}, sudoku.ErrNoSolution},
	} {
		b := mustBoard(t, sudoku.Grid{{1, 2, 3, 5, 4, 6, 7}})
		before := b
		if err := b.Apply(test.step); !errors.Is(err, test.want) || b != before {
			t.Errorf("%s: error %v, want %v; unchanged: %t", name, err, test.want, b == before)
		}
	}
}

func TestBoardGeometry(t *testing.T) {
	var b sudoku.Board
	units := slices.Collect(b.Units())
	for got, want := range map[string]string{
		fmt.Sprint(len(units), units[0], units[9], units[26]):           "27 box 1 column 1 row 9",
		fmt.Sprint(b.Cells(sudoku.Unit{Kind: sudoku.Box, Index: 5})):    "[r4c7 r4c8 r4c9 r5c7 r5c8 r5c9 r6c7 r6c8 r6c9]",
		fmt.Sprint(b.Cells(sudoku.Unit{Kind: sudoku.Column, Index: 1})): "[r1c2 r2c2 r3c2 r4c2 r5c2 r6c2 r7c2 r8c2 r9c2]",
		fmt.Sprint(b.Cells(sudoku.Unit{}) == [9]sudoku.Cell{}):          "true",
		fmt.Sprint(slices.Collect(b.Peers(sudoku.Cell{Row: 9}))):        "[]",
		fmt.Sprint(slices.Collect(b.Peers(sudoku.Cell{Col: 3}))): "[r1c5 r1c6 r2c4 r2c5 r2c6 r3c4 r3c5 r3c6 " +
			"r1c1 r1c2 r1c3 r1c7 r1c8 r1c9 r4c4 r5c4 r6c4 r7c4 r8c4 r9c4]",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCellsWithAndDigitsWithAgreeWithCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, err := sudoku.NewBoard(sudokutest.Any(t))
		if err != nil {
			return
		}
		thinOut(t, &b, sudoku.Grid{})
		if step, found := sudoku.Search.Find(t.Context(), b); found {
			_ = b.Apply(step) // refused if it leads to a dead end
		}
		for n := -1; n <= 17; n++ {
			var cells []sudoku.Cell
			digits := map[sudoku.Unit]sudoku.Digits{}
			for c := range sudoku.AllCells() {
				if n > 0 && b.Candidates(c).Len() == n {
					cells = append(cells, c)
				}
			}
			for u := range b.Units() {
				for d := uint8(1); d <= 9; d++ {
					all := b.Cells(u)
					places := slices.DeleteFunc(all[:], func(c sudoku.Cell) bool { return !b.Candidates(c).Has(d) })
					if n > 0 && len(places) == n {
						digits[u] |= sudoku.DigitsOf(d)
					}
				}
			}
			if got := slices.Collect(b.CellsWith(n)); !slices.Equal(got, cells) {
				t.Fatalf("CellsWith(%d) = %v, want %v", n, got, cells)
			}
			if got := maps.Collect(b.DigitsWith(n)); !maps.Equal(got, digits) {
				t.Fatalf("DigitsWith(%d) = %v, want %v", n, got, digits)
			}
		}
	})
}

func TestSetCandidates(t *testing.T) {
	start := mustBoard(t, sudoku.Grid{{1, 2, 3}})
	b, cell := start, sudoku.Cell{Col: 5}
	for _, test := range []struct{ give, want sudoku.Digits }{
		{sudoku.DigitsOf(2, 4, 9), sudoku.DigitsOf(4, 9)}, {0, 0}, {0xffff, start.Candidates(cell)},
	} {
		if err := b.SetCandidates(cell, test.give); err != nil || b.Candidates(cell) != test.want {
			t.Errorf("SetCandidates(%v) gives %v, %v, want %v", test.give, b.Candidates(cell), err, test.want)
		}
	}
	for cell, want := range map[sudoku.Cell]string{{}: "r1c1: cell is filled", {Row: 9}: "r10c1: there is no such cell"} {
		var fault *sudoku.CellError
		if err := b.SetCandidates(cell, 1); !errors.As(err, &fault) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if b != start {
		t.Error("the board differs from the one with the same marks")
	}
}
