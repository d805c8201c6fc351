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
