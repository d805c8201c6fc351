package technique

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// The tests of the root package try each row on whole games.

func position() *logic.Position {
	g := sudokutest.FromLine("..746381.486..13.93.1.89467549817236713692584862345791..5..86436389.417..74.369.8")
	p := new(logic.Position)
	p.Load(&g, nil)
	return p
}

func TestFirstAndBestChooseAmongTheSteps(t *testing.T) {
	t.Parallel()
	s, p := NewSearch(t.Context()), position()
	rank := func(step *logic.Step) int { return -len(step.Remove) }
	for row := range All() {
		var first, best *logic.Step
		for step := range s.Steps(row, p) {
			if first == nil {
				first = step.Clone()
			}
			if best == nil || rank(step) < rank(best) {
				best = step.Clone()
			}
		}
		if diff := cmp.Diff(first, s.First(row, p), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s, first (-want +got):\n%s", row.Name, diff)
		}
		if diff := cmp.Diff(best, s.Best(row, p, rank), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s, best (-want +got):\n%s", row.Name, diff)
		}
		if *p != *position() {
			t.Fatalf("%s changes the position", row.Name)
		}
	}
}

func BenchmarkFirst(b *testing.B) {
	s, p := NewSearch(b.Context()), position()
	for row := range All() {
		b.Run(row.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s.First(row, p)
			}
		})
	}
}
