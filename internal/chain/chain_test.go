package chain

import (
	"slices"
	"testing"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// The tests of package ladder compare whole steps with Sudoku Explainer's.

func TestBonus(t *testing.T) {
	t.Parallel()
	thresholds := []int{4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024}
	for complexity := range 1026 {
		want, _ := slices.BinarySearch(thresholds, complexity-2)
		if got := bonus(complexity); got != want {
			t.Errorf("bonus(%d) = %d, want %d", complexity, got, want)
		}
	}
	for i, threshold := range thresholds {
		if got := longest(i); got != threshold+2 {
			t.Errorf("longest(%d) = %d, want %d", i, got, threshold+2)
		}
	}
}

// No known puzzle gets past Nested4, so the level beyond it is tried on
// its own: where dynamic chains stall, it must go on soundly to the solution.
func TestDeeperNestingIsSound(t *testing.T) {
	t.Parallel()
	g := sudokutest.FromLine(hardPuzzle)
	solution := sudokutest.Oracle(g, 1)[0]
	isTrue := func(x logic.Candidate) bool { return int(solution[x.Cell()/9][x.Cell()%9]) == x.Digit()+1 }
	c := newSearch(t)
	p := hardPosition(t, g)
	c.prepare(p, Nested4+1, AnyCost, true)
	for x := range logic.Candidate(logic.NumCandidates) {
		if !p.Has(x) || isTrue(x) {
			continue
		}
		trace := c.follow(off(x))
		for _, e := range trace.entries {
			if e.node.isOn() != isTrue(e.node.candidate()) {
				t.Fatalf("candidate %d off gives the false node %d", x, e.node)
			}
		}
		if left := c.stall.work.CellsUpTo(9); !left.Empty() {
			t.Fatalf("candidate %d off leaves %d cells open", x, left.Len())
		}
		if slices.ContainsFunc(trace.lemmas, func(l lemma) bool { return l.level == Nested3 }) {
			return
		}
	}
	t.Error("the deeper level was never needed")
}
