package ladder

import (
	"context"
	"errors"
	"slices"
)

// errNoStep cannot come from a grid with one solution.
var errNoStep = errors.New("no technique applies, so the grid does not have exactly one solution")

// Rate returns the highest rating among the steps that solve g, or 0 if it is
// full. The grid must have exactly one solution.
func Rate(ctx context.Context, g *[9][9]uint8) (int, error) {
	s := newSolver(ctx)
	return s.climb(g, noCeiling, noCeiling)
}

// Grade is Rate, with the rung of the first step that has the rating, or 0.
func Grade(ctx context.Context, g *[9][9]uint8) (int, Rung, error) {
	s := newSolver(ctx)
	rating, err := s.climb(g, noCeiling, noCeiling)
	return rating, s.hardest, err
}

// Within returns -1, 0 or +1 as g's rating is below, within or above the range
// from low to high. A high of 0 means no upper bound. It agrees with [Rate], but
// stops as soon as the answer is certain. The grid must have exactly one solution.
func Within(ctx context.Context, g *[9][9]uint8, low, high int) (int, error) {
	enough, ceiling := min(low, noCeiling), noCeiling
	if high != 0 && high < noCeiling {
		enough, ceiling = high+1, high
	}
	s := newSolver(ctx)
	rating, err := s.climb(g, enough, ceiling)
	switch {
	case err != nil:
		return 0, err
	case rating > ceiling:
		return +1, nil
	case rating < low:
		return -1, nil
	}
	return 0, nil
}

// climb returns g's rating or, as soon as that is sure to be enough or more, some
// number from enough up to the rating. Enough is at most ceiling+1.
func (s *solver) climb(g *[9][9]uint8, enough, ceiling int) (int, error) {
	s.board.Load(g, nil)
	s.clock.check()
	rating, top := 0, 0
	for rung := OnlyChoice; s.board.empty > 0 && !s.clock.stopped; {
		// The next step is on this rung or a later one.
		if rating = max(rating, rung.floor()); rating >= enough {
			break
		}
		// A step above the ceiling may be passed over only if no later rung can
		// then offer one below it.
		limit := noCeiling
		if rung < Nested4 && (rung+1).floor() > ceiling {
			limit = ceiling
		}
		switch {
		case s.find(rung, limit):
			if s.step.Rating > top {
				top, s.hardest = s.step.Rating, rung
			}
			rating = max(rating, top)
			s.board.apply(&s.step.Step)
			rung = OnlyChoice
		case rung < Nested4:
			rung++
		case !s.clock.stopped:
			return 0, errNoStep
		}
	}
	if s.clock.stopped {
		return 0, s.clock.ctx.Err()
	}
	return rating, nil
}

// Hardest is the highest rating of any known puzzle.
const Hardest = 119

// Occurs reports whether a puzzle with an empty cell can have a rating from low
// to high, taking none to be above [Hardest]. A high of 0 means no upper bound.
func Occurs(low, high int) bool {
	if high == 0 {
		high = Hardest
	}
	// Direct claiming, at 1.9, is missing: an easier step always comes first.
	sparse := []int{10, 12, 15, 17, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42}
	for r := max(low, 0); r <= min(high, Hardest); r++ {
		if slices.Contains(sparse, r) || r >= 44 && r != 55 && r != 63 && r != 64 {
			return true
		}
	}
	return false
}
