package technique

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudoku/sudoku/internal/chain"
	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestLemmasAreTheTechniquesLocks(t *testing.T) {
	t.Parallel()
	scans := []func(*logic.Position, func(logic.Lock) bool){
		intersections,
		func(p *logic.Position, yield func(logic.Lock) bool) { hiddenSubsets(p, 2, true, yield) },
		func(p *logic.Position, yield func(logic.Lock) bool) { nakedSubsets(p, 2, true, yield) },
		func(p *logic.Position, yield func(logic.Lock) bool) { fish(p, 2, true, yield) },
	}
	random, several := rand.New(rand.NewPCG(1, 2)), make([]int, len(scans))
	solved := sudokutest.Oracle(sudokutest.Grid{}, 1)[0]
	for range 1000 {
		g := sudokutest.Shuffle(solved, random)
		for _, cell := range random.Perm(81)[:40+random.IntN(30)] {
			g[cell/9][cell%9] = 0
		}
		var before logic.Position
		before.Load(&g, nil)
		p := before
		for range random.IntN(400) {
			p.Remove(logic.Candidate(random.IntN(logic.NumCandidates)))
		}
		var shrunk chain.Shrunk
		hasShrunk := func(s logic.Slot) bool { return p.Marks[s] != before.Marks[s] }
		for s := range logic.NumSlots {
			if n := p.Marks[s].Len(); hasShrunk(s) && n == 2 {
				shrunk.Pairs = append(shrunk.Pairs, s)
			} else if hasShrunk(s) && n == 3 {
				shrunk.Triples = append(shrunk.Triples, s)
			}
		}
		for i, pattern := range lemmaPatterns() {
			var want []logic.Lock
			scans[i](&p, func(l logic.Lock) bool {
				if l.Bites(&p) && slices.ContainsFunc(l.Base[:l.N], hasShrunk) {
					want = append(want, l)
				}
				return true
			})
			if got := pattern.Locks(nil, &p, &shrunk); !slices.Equal(got, want) {
				t.Fatalf("%s: pattern %d has the locks %v, want %v", sudokutest.Line(g), i, got, want)
			}
			if len(want) > 1 {
				several[i]++
			}
		}
	}
	if slices.Contains(several, 0) {
		t.Errorf("the patterns had several locks %v times, so the order of one went untested", several)
	}
}
