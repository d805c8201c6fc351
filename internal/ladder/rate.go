package ladder

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/chain"
	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/technique"
)

// errNoStep cannot come from a grid with one solution.
var errNoStep = errors.New("no technique applies, so the grid does not have exactly one solution")

// noCeiling is above every rating.
const noCeiling = 250

// Grade returns the highest rating among the steps that solve g, and the technique of
// the first step with that rating: 0 and "" if g is full. The grid must have exactly
// one solution.
func Grade(ctx context.Context, g *[9][9]uint8) (rating int, name string, err error) {
	return newClimber(ctx).climb(g, noCeiling, noCeiling)
}

// Within returns -1, 0 or +1 as g's rating is below, within or above the range
// from low to high. A high of 0 means no upper bound. It agrees with [Grade], but
// stops as soon as the answer is certain. The grid must have exactly one solution.
func Within(ctx context.Context, g *[9][9]uint8, low, high int) (int, error) {
	enough, ceiling := min(low, noCeiling), noCeiling
	if high != 0 && high < noCeiling {
		enough, ceiling = high+1, high
	}
	rating, _, err := newClimber(ctx).climb(g, enough, ceiling)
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

// A climber solves puzzles by the ladder.
type climber struct {
	search *technique.Search
	pos    logic.Position
	// techniques holds the technique of each rung that has been reached, as looking one up
	// by name takes longer than finding an easy step.
	techniques [len(rungs)]*technique.Technique
}

func (c *climber) technique(rung int) *technique.Technique {
	if c.techniques[rung] == nil {
		c.techniques[rung] = technique.Named(rungs[rung].name)
	}
	return c.techniques[rung]
}

func newClimber(ctx context.Context) *climber {
	c := &climber{search: technique.NewSearch(ctx)}
	c.search.SkipMirrored, c.search.SkipProofs = true, true
	return c
}

// climb is Grade with two ways to save time. Once the rating is sure to be at least enough,
// it stops and returns some number from enough up to the rating. And it does not look for
// chains that rate above the ceiling, so enough must be at most ceiling+1.
func (c *climber) climb(g *[9][9]uint8, enough, ceiling int) (rating int, name string, err error) {
	c.pos.Load(g, nil)
	for i := 0; c.pos.Unfilled() > 0 && c.search.Err() == nil; {
		if i == len(rungs) {
			return 0, "", errNoStep
		}
		// The next step is on this rung or a later one.
		r, t := &rungs[i], c.technique(i)
		if least := max(rating, r.floor); least >= enough {
			return least, "", nil
		}
		// A step above the ceiling may be passed over only if no later rung can
		// then offer one below it.
		c.search.MaxCost = chain.AnyCost
		if i++; i < len(rungs) && rungs[i].floor > ceiling {
			c.search.MaxCost = ceiling - r.floor
		}
		if step := c.search.Best(t, &c.pos, r.rank); step != nil {
			if own := r.rating(&c.pos, step); own > rating {
				rating, name = own, r.name
			}
			c.pos.Apply(step)
			i = 0
		}
	}
	if err := c.search.Err(); err != nil {
		return 0, "", err
	}
	return rating, name, nil
}

// Beyond returns the lowest rating of a puzzle that the named techniques cannot solve. They
// must include only-choice, since a technique followed by that does the work of its direct form.
func Beyond(names []string) int {
	for i := range rungs {
		if !slices.Contains(names, strings.TrimPrefix(rungs[i].name, "direct-")) {
			return rungs[i].floor
		}
	}
	return noCeiling
}

// Reach returns a bound on the ratings of the puzzles that the named techniques solve.
// Only the rungs whose patterns have a fixed size give one below [Hardest].
func Reach(names []string) (high int) {
	for _, name := range names {
		i := slices.IndexFunc(rungs[:], func(r rung) bool { return r.name == name })
		if i < 0 || technique.Named(name).AssumesUnique || rungs[i].floor >= rungOf("chain").floor {
			return Hardest
		}
		high = max(high, rungs[i+1].floor-1)
	}
	return high
}

// Hardest is the highest rating of any known puzzle.
const Hardest = 119

// Occurs reports whether a puzzle with an empty cell can have a rating from low
// to high. It assumes that no rating is above [Hardest]. A high of 0 means no upper bound.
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
