package chain

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// These tests hold each way of saving time to the plain way.

const hardPuzzle = "..96....37...1.8.9.3...4.....5...476.4...9..82...........5...3..7..8....1....2..7"

func newSearch(t *testing.T) *Search {
	clock := busy.NewClock(t.Context())
	return NewSearch(&clock, nil)
}

// hardPosition returns the position in which singles and dynamic chains leave a grid.
func hardPosition(t *testing.T, g sudokutest.Grid) *logic.Position {
	c, p, step := newSearch(t), new(logic.Position), new(logic.Step)
	for p.Load(&g, nil); ; {
		if at := slices.IndexFunc(p.Marks[:], logic.Mask.Single); at >= 0 {
			p.Place(logic.Slot(at).Member(p.Marks[at].First()))
		} else if c.Run(p, Dynamic, AnyCost, false) > 0 {
			c.Describe(step, 0, false)
			p.Apply(step)
		} else {
			return p
		}
	}
}

func shuffled(seed uint64) sudokutest.Grid {
	return sudokutest.Shuffle(sudokutest.FromLine(hardPuzzle), rand.New(rand.NewPCG(seed, 0)))
}

func TestClosureIsWhatStaticChainsTurnOff(t *testing.T) {
	t.Parallel()
	c, plain := newSearch(t), newSearch(t)
	check := func(got *closure, p *logic.Position) {
		t.Helper()
		plain.prepare(p, Simple, AnyCost, true)
		plain.setRules(passes[2].rules, &p.Marks)
		for x := range plain.starts() {
			plain.propagate(&plain.scratch, on(x), noLimit)
			var want rosterSet
			for _, e := range plain.scratch.entries {
				if !e.node.isOn() {
					want.add(got.number[e.node.candidate()])
				}
			}
			offs := got.offs[got.number[x]]
			if offs.and(&got.live); offs != want || got.mayRefute(x) != want.has(got.number[x]) {
				t.Fatalf("%d turns off %x, and is refuted: %t; want %x", x, offs, got.mayRefute(x), want)
			}
		}
	}
	p := hardPosition(t, shuffled(1))
	c.survey(p, Nested1)
	c.prepare(p, Dynamic, AnyCost, true)
	var narrowed closure
	for start := range c.starts() {
		trace := c.follow(on(start))
		c.stall.length = 0
		c.catchUp(trace)
		c.stall.listShrunk(&c.stall.touched)
		narrowed.narrow(c.closure, &c.stall)
		check(&narrowed, &c.stall.work)
	}
	// Candidates struck at random make chains that double back, and positions with no solution.
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		struck := *p
		for range 150 {
			struck.Remove(logic.Candidate(random.IntN(logic.NumCandidates)))
		}
		c.survey(&struck, Multiple)
		check(c.closure, &struck)
	}
}

func TestCrowdedPositionHasNoClosure(t *testing.T) {
	t.Parallel()
	// The 7s of the example in simple.go, on a grid where all else is possible.
	var p logic.Position
	p.Load(new(sudokutest.Grid), nil)
	for row := range 9 {
		if row != 0 && row != 3 {
			p.Remove(logic.At(9*row, 6))
		}
		if row != 1 && row != 3 {
			p.Remove(logic.At(9*row+4, 6))
		}
	}
	c := newSearch(t)
	if n := c.Run(&p, Multiple, AnyCost, true); n == 0 || c.closure != nil {
		t.Errorf("found %d steps, with a closure: %t; want some, without", n, c.closure != nil)
	}
}

func TestIdleAssumptionsGiveNoStep(t *testing.T) {
	t.Parallel()
	for _, level := range []Level{Dynamic, Nested1, Nested3} {
		c, idle := newSearch(t), 0
		g := sudokutest.FromLine(hardPuzzle)
		if level == Nested3 {
			g[0][2] = 0 // else it refutes nearly every assumption
		}
		p := hardPosition(t, g)
		if level == Dynamic {
			p.Load(&g, nil)
		}
		c.survey(p, level)
		c.prepare(p, level, 6, false)
		for x := range c.starts() {
			if c.follow(on(x)); !c.idle(x) || level == Dynamic && c.partners(x) == 0 {
				continue
			}
			idle++
			if cases := c.cases(nil, &finding{form: formDouble, start: on(x)}); cases[1].clash || len(c.conclusions(cases)) > 0 {
				t.Errorf("level %d: %d off gives a step", level, x)
			}
		}
		if idle == 0 {
			t.Errorf("level %d: no assumption was idle", level)
		}
	}
}

func TestRoughTracesLoseNoStep(t *testing.T) {
	t.Parallel()
	const maxCost = 9
	for _, level := range []Level{Nested1, Nested2} {
		c, plain := newSearch(t), newSearch(t)
		p := hardPosition(t, shuffled(uint64(level)))
		plain.prepare(p, level, maxCost, true) // with no closure, its traces are exact
		plain.searchForcing()
		want := map[finding]bool{}
		best := plain.found[0]
		for _, f := range plain.found {
			if want[f] = true; f.rank < best.rank {
				best = f
			}
		}
		if c.Run(p, level, maxCost, false); c.best != best {
			t.Errorf("level %d: the best step is %+v, want %+v", level, c.best, best)
		}
		if n := c.Run(p, level, maxCost, true); n != len(want) {
			t.Errorf("level %d: %d steps, want %d", level, n, len(want))
		}
		for _, f := range c.found {
			if !want[f] {
				t.Errorf("level %d: the plain search does not have the step %+v", level, f)
			}
		}
	}
}

// A trace that is cut off as out of reach must have had nothing more within it.
func TestNothingWithinReachIsCutOff(t *testing.T) {
	t.Parallel()
	for _, level := range []Level{Nested1, Nested2, Nested3} {
		c, plain := newSearch(t), newSearch(t)
		p, cuts := hardPosition(t, shuffled(2)), 0
		plain.prepare(p, level, AnyCost, false)
		for x := range plain.starts() {
			if x%5 != 0 {
				continue
			}
			whole := plain.follow(on(x))
			// Each lemma must be found with no more reach than the least step that uses it would need.
			for i := len(whole.entries) - 1; i > 0; i-- {
				e := whole.entries[i]
				if e.via != byLemma || int(whole.lemmas[e.from].stall) != i {
					continue
				}
				least := plain.size(whole, uint16(i)) + plain.nestedComplexity([]branch{{whole, uint16(i)}}) + 1
				c.prepare(p, level, AnyCost, false)
				c.best.rank = newRank(0, least, kinds[formContradiction], 0)
				cut := c.follow(on(x))
				if !cut.known.has(e.node) {
					t.Fatalf("level %d: %d on does not give %d within %d", level, x, e.node, least)
				}
				if len(cut.entries) < len(whole.entries) {
					cuts++
				}
			}
		}
		if cuts == 0 {
			t.Errorf("level %d: no trace was cut off", level)
		}
	}
}

// A search that has seen the earlier positions must find what a new one does.
func TestCarriedTracesLoseNoStep(t *testing.T) {
	t.Parallel()
	const maxCost = 8
	c, carried := newSearch(t), 0
	p := hardPosition(t, shuffled(4))
	for _, level := range []Level{Dynamic, Plus, Nested1, Nested2, Dynamic, Nested1} {
		fresh := newSearch(t)
		fresh.Run(p, level, maxCost, true)
		if c.Run(p, level, maxCost, true); !slices.Equal(c.found, fresh.found) {
			t.Fatalf("level %d has the steps %+v, want %+v", level, c.found, fresh.found)
		}
		for x := range c.starts() {
			got, want := c.followed(on(x)), fresh.followed(on(x))
			if got.closed && slices.ContainsFunc(want.entries, func(e entry) bool { return !got.known.has(e.node) }) {
				t.Fatalf("level %d: the closed trace of %d on lacks a node", level, x)
			}
			if got.outdated {
				carried++
			}
		}
		if i := slices.IndexFunc(c.found, func(f finding) bool { return !f.result.isOn() }); i >= 0 {
			p.Remove(c.found[i].result.candidate())
		}
	}
	if carried == 0 {
		t.Error("no trace was carried over")
	}
}
