package kernel

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

// settleAndCheck holds what Settle says of each puzzle against the portable search.
func settleAndCheck(ctx context.Context, t rapid.TB, puzzles []Grid) (outcomes []Outcome) {
	t.Helper()
	outcomes, solutions := make([]Outcome, len(puzzles)), make([]Grid, len(puzzles))
	Settle(ctx, puzzles, outcomes, func(i int) *Grid { return &solutions[i] })
	for i, outcome := range outcomes {
		if outcome == Unsettled {
			continue
		}
		var r Result
		var want Grid
		if InRange(&puzzles[i]) {
			r, _ = portable.solve(context.Background(), &puzzles[i], ban{}, 2, &want)
		}
		if outcome != Unsolvable+Outcome(r.Solutions) || solutions[i] != want {
			t.Fatalf("puzzle %d, %s: outcome %d, %s; want %d solutions, %s", i, sudokutest.Line(puzzles[i]),
				outcome, sudokutest.Line(solutions[i]), r.Solutions, sudokutest.Line(want))
		}
	}
	return outcomes
}

func settled(outcomes []Outcome) int {
	return len(slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool { return o == Unsettled }))
}

func needPool(t *testing.T) {
	if !Pooled() {
		t.Skip("this processor or build cannot run the AVX-512 pool")
	}
}

// hardPuzzles returns n proper puzzles that need guesses.
func hardPuzzles(n int, random *rand.Rand) (puzzles []Grid) {
	lines := []string{
		".1.4..........1...78....3......7...6...9...41.3..8.9..37....2.........8.92..6....",
		"...319....4.....6.....8...3.74....3.6.58....9.....1......2.....7..9..52...6..3.4.",
		".4..1.5...385.4.9.......67.892.....6..3.....54...23........94.......8.....5......",
		".9.5..3....2..9....7..6..8..2..9....6...1.8..9......54.....1..2...836.....4......",
	}
	for i := range n {
		puzzles = append(puzzles, sudokutest.Shuffle(sudokutest.FromLine(lines[i%len(lines)]), random))
	}
	return puzzles
}

func TestPoolAgreesWithOracle(t *testing.T) {
	t.Parallel()
	needPool(t)
	rapid.Check(t, func(t *rapid.T) {
		g, random := sudokutest.Any(t), sudokutest.Rand(t)
		want, puzzles := len(sudokutest.Oracle(g, 2)), hardPuzzles(8, random)
		for range 1 + random.IntN(40) {
			puzzles = append(puzzles, sudokutest.Shuffle(g, random))
		}
		for _, outcome := range settleAndCheck(context.Background(), t, puzzles)[8:] {
			if outcome != Unsettled && outcome != Unsolvable+Outcome(want) {
				t.Fatalf("%s has the outcome %d; want %d solutions", sudokutest.Line(g), outcome, want)
			}
		}
	})
}

func TestPoolSettlesPublicSets(t *testing.T) {
	t.Parallel()
	needPool(t)
	for _, set := range []string{"17-clue", "magictour-1465", "hardest-1106"} {
		if n := settled(settleAndCheck(t.Context(), t, sudokutest.Puzzles(t, set)[:370])); n < 360 {
			t.Errorf("%s: %d of 370 are settled", set, n)
		}
	}
}

func TestPoolRefusesEveryBadCell(t *testing.T) {
	t.Parallel()
	needPool(t)
	puzzles := hardPuzzles(8+3*246, rand.New(rand.NewPCG(1, 1)))
	for i := range puzzles[8:] {
		puzzles[8+i][i/9%9][i%9] = uint8(10 + i%246)
	}
	if n := settled(settleAndCheck(t.Context(), t, puzzles)); n != len(puzzles) {
		t.Errorf("%d of %d are settled", n, len(puzzles))
	}
}

// The pool must go on through a few grids that it cannot settle, and stop at many.
func TestPoolTakesWhatItCanSettle(t *testing.T) {
	t.Parallel()
	needPool(t)
	random := rand.New(rand.NewPCG(1, 1))
	var stalling, ambiguous []Grid
	for _, line := range sudokutest.SlowGrids(t) {
		stalling = append(stalling, sudokutest.FromLine(line))
	}
	for _, g := range hardPuzzles(500, random) {
		var solved, sparse Grid
		fastest.attempt(&g, ban{}, 1, &solved)
		for _, i := range random.Perm(81)[:20] {
			sparse[i/9][i%9] = solved[i/9][i%9]
		}
		ambiguous = append(ambiguous, sparse)
	}
	proper := hardPuzzles(400, random)
	if n := settled(settleAndCheck(t.Context(), t, slices.Concat(proper, stalling, ambiguous[:5], proper))); n < 790 {
		t.Errorf("around a bad patch, %d of 800 proper puzzles are settled", n)
	}
	if n := settled(settleAndCheck(t.Context(), t, slices.Concat(ambiguous[:1], proper, proper, proper))); n < 100 {
		t.Errorf("after a failed trial, %d proper puzzles are settled", n)
	}
	if n := settled(settleAndCheck(t.Context(), t, slices.Concat(proper[:8], ambiguous, proper))); n > 8 {
		t.Errorf("the pool went on through 500 ambiguous grids, to settle %d", n)
	}
}

func TestPoolStopsWithItsContext(t *testing.T) {
	t.Parallel()
	needPool(t)
	puzzles := hardPuzzles(1000, rand.New(rand.NewPCG(1, 1)))
	for looks := range 8 {
		if n := settled(settleAndCheck(&sudokutest.Fuse{Context: t.Context(), Left: looks}, t, puzzles)); n == len(puzzles) || looks > 0 && n == 0 {
			t.Errorf("after %d looks at the context, %d are settled", looks, n)
		}
	}
}

func TestPoolNeedsNoMoreMemoryForEmptyGrids(t *testing.T) {
	puzzles := slices.Concat(hardPuzzles(8, rand.New(rand.NewPCG(1, 1))), make([]Grid, 1000))
	outcomes, solution, ctx := make([]Outcome, len(puzzles)), new(Grid), t.Context()
	if n := sudokutest.Allocations(func() { Settle(ctx, puzzles, outcomes, func(int) *Grid { return solution }) }); n != 0 {
		t.Errorf("Settle allocates %v times", n)
	}
}
