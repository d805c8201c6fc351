package logic

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestMain(m *testing.M) { sudokutest.Main(m) }

func TestAChangedPositionIsAsIfLoaded(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var g sudokutest.Grid
		random := sudokutest.Rand(t)
		var p, loaded Position
		p.Load(&g, nil)
		for range 600 {
			c := Candidate(random.IntN(NumCandidates))
			switch digit := &g[c.Cell()/9][c.Cell()%9]; {
			case *digit != 0 || !p.Allowed(c.Cell()).Has(c.Digit()):
			case !p.Has(c):
				p.Restore(c)
			case random.IntN(8) == 0:
				p.Place(c)
				*digit = uint8(c.Digit() + 1)
			default:
				p.Remove(c)
			}
		}
		var candidates [81]uint16
		for cell := range candidates {
			candidates[cell] = uint16(p.Digits(cell))
		}
		loaded.Load(&g, &candidates)
		first, end := Slot(random.IntN(100)), NumSlots-Slot(random.IntN(100))
		var want []Slot
		for s := first; s < end; s++ {
			if p.Marks[s].Len() == 1 {
				want = append(want, s)
			}
		}
		if got := slices.Collect(p.Singles(first, end)); !slices.Equal(got, want) {
			t.Fatalf("the singles are %v, want %v", got, want)
		}
		if p != loaded {
			t.Fatalf("got %v, want %v", p, loaded)
		}
	})
}
