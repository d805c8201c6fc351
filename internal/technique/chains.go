package technique

import (
	"slices"

	"github.com/sudoku/sudoku/internal/chain"
	"github.com/sudoku/sudoku/internal/logic"
)

// Chains, which package chain searches for. If r1c1 is 7, then r3c1 is not, so r3c5 is,
// and so on, until the assumption meets its opposite, or every case has led to one
// conclusion. Pattern holds the candidates assumed. If those are the places for a digit in
// a unit, Units holds that unit.

func findChains(level chain.Level) func(*Search) {
	return func(s *Search) { offerChains(s, level) }
}

// offerChains reports whether the level has any step.
func offerChains(s *Search, level chain.Level) bool {
	if s.chains == nil {
		s.chains = chain.NewSearch(&s.clock, lemmaPatterns())
	}
	n := s.chains.Run(s.pos, level, s.MaxCost, s.wantsAll())
	for i := 0; i < n && !s.clock.Stopped(); i++ {
		if s.chains.Describe(s.step, i, !s.SkipProofs); s.clock.Stopped() || !s.offer() {
			break
		}
	}
	return n > 0
}

// findDeepestChains nests dynamic chains ever deeper where Sudoku Explainer would give
// up. Each level settles one more cell by trial, so it refutes any false candidate in
// the end, provided that no single is waiting: propagation does not see those.
func findDeepestChains(s *Search) {
	if offerChains(s, chain.Nested4) || slices.ContainsFunc(s.pos.Marks[:], logic.Mask.Single) {
		return
	}
	for deeper := 1; deeper <= s.pos.Unfilled() && !s.clock.Stopped(); deeper++ {
		if offerChains(s, chain.Nested4+chain.Level(deeper)) {
			return
		}
	}
}

// lemmaPatterns returns the patterns that a link may rest on, in the order that Sudoku Explainer tries.
func lemmaPatterns() []chain.Pattern {
	return []chain.Pattern{
		lemma("locked-candidates", func(list []logic.Lock, p *logic.Position) []logic.Lock {
			intersections(p, collect(&list, p))
			return list
		}),
		lemma("hidden-pair", func(list []logic.Lock, p *logic.Position) []logic.Lock {
			hiddenSubsets(p, 2, true, collect(&list, p))
			return list
		}),
		lemma("naked-twins", func(list []logic.Lock, p *logic.Position) []logic.Lock {
			nakedSubsets(p, 2, true, collect(&list, p))
			return list
		}),
		lemma("x-wing", func(list []logic.Lock, p *logic.Position) []logic.Lock {
			fish(p, 2, true, collect(&list, p))
			return list
		}),
	}
}

func lemma(name string, locks func([]logic.Lock, *logic.Position) []logic.Lock) chain.Pattern {
	return chain.Pattern{Locks: locks, Step: func(l logic.Lock, p *logic.Position) *logic.Step {
		step := &logic.Step{Technique: name}
		describeLock(step, &l, p)
		step.Remove = l.Victims(nil, p)
		return step
	}}
}

// collect returns a function that adds a lock to the list if it removes something.
func collect(list *[]logic.Lock, p *logic.Position) func(logic.Lock) bool {
	return func(l logic.Lock) bool {
		if l.Bites(p) {
			*list = append(*list, l)
		}
		return true
	}
}
