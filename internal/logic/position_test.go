package logic

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestMain(m *testing.M) { sudokutest.Main(m) }

func TestAChangedPositionIsAsIfLoaded(t *testing.T) {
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
		thin := slices.DeleteFunc(slices.Collect(p.Thin()), func(s int) bool { return p.Marks[s] == 0 })
		if want := slices.Collect(loaded.Thin()); !slices.Equal(thin, want) {
			t.Fatalf("the thin slots are %v, want %v", thin, want)
		}
		if p.thin = loaded.thin; p != loaded {
			t.Fatalf("got %v, want %v", p, loaded)
		}
	})
}
