package variant

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

var errNoClash = errors.New("nothing clashes: the puzzle has a solution")

// Clash says why p has no solution. It returns p with only some clues and rules, in their
// order, that have no solution together and of which none can go. It favours a small clash,
// but there may be a smaller one, and others besides. If no clue or rule is left, the regions
// themselves cannot be filled. A puzzle that has a solution is an error.
//
// A rule never says more in the result than it does in p. So while [NonConsecutive],
// [NegativeRatio] or [NegativeXV] stays, so do the dots and XVs that exempt pairs from it, and
// a [Minimum] or [Maximum] stays with those beside it. If the Check of your own rule reads the
// puzzle's other rules or its clues, the clash holds whether it is shown p or the result.
//
// If ctx ends first, Clash returns its error with a true clash from which more may be able to
// go, or with the zero Puzzle if it had yet to find that p has no solution.
func Clash(ctx context.Context, p Puzzle) (Puzzle, error) {
	switch n, err := Count(ctx, p, 1); {
	case err != nil:
		return Puzzle{}, err
	case n > 0:
		return Puzzle{}, errNoClash
	}
	c := clash{ctx: ctx, whole: p, parts: partsOf(p), random: rand.New(rand.NewPCG(1, 1))}
	c.said = c.statedPairs(c.parts)
	c.shrink()
	return p.with(c.parts), c.err
}

// A clash is some parts of a puzzle that have no solution together.
type clash struct {
	ctx    context.Context
	err    error
	whole  Puzzle
	said   map[statedPair][]*engine.Table // by the rules of whole
	parts  []part
	random *rand.Rand
	effort int64 // for each search
	unsure bool  // a search has needed more
}

// shrink drops parts until none can go. Short searches come first, since a puzzle that has lost
// some parts can be far harder than the whole, and since a clash that is quick to prove is also
// easy to see.
func (c *clash) shrink() {
	if repeat := new(sudoku.ConflictError); errors.As(c.whole.conflict(c.whole.Clues), &repeat) {
		c.parts = []part{{repeat.Cells[0], -1}, {repeat.Cells[1], -1}}
	}
	for c.effort, c.unsure = 10_000, true; c.unsure && c.err == nil; c.effort *= 16 {
		c.dropMany()
		c.dropEach()
	}
}

// dropMany drops a random half of the parts for as long as that leaves a clash, then a quarter,
// and so on. The smaller a clash is, the likelier it is to come through whole.
func (c *clash) dropMany() {
	for oneIn, tries := 2, 32; 2*oneIn <= len(c.parts); oneIn, tries = 2*oneIn, 8 {
		for failed := 0; failed < min(tries, 2*len(c.parts)); failed++ {
			keepRules := failed%4 == 3 // a negative rule would hardly ever come through with all its dots
			rest := slices.DeleteFunc(slices.Clone(c.parts), func(x part) bool {
				return c.random.IntN(oneIn) == 0 && (x.isClue() || !keepRules)
			})
			if len(rest) < len(c.parts) && c.try(rest) {
				failed = -1
			}
		}
	}
}

// dropEach goes round the parts until each has had to stay since the last that went.
func (c *clash) dropEach() {
	c.unsure = false
	for i, stayed := 0, 0; stayed < len(c.parts) && c.err == nil; {
		if i %= len(c.parts); c.try(slices.Concat(c.parts[:i], c.parts[i+1:])) {
			stayed, c.unsure = 0, false
		} else {
			i, stayed = i+1, stayed+1
		}
	}
}

// try makes the parts the clash if they have no solution, and reports whether it did.
func (c *clash) try(parts []part) bool {
	if parts = c.withoutTightened(parts); c.err != nil {
		return false
	}
	q := c.whole.with(parts)
	m, err := newModel(c.ctx, q)
	answer := engine.None
	if err == nil && m.hopeless == nil {
		answer, err = m.solver.Solvable(c.ctx, m.solver.Plan(), c.checkOwnRules(q), c.effort)
	}
	if c.err = err; err != nil || answer != engine.None {
		c.unsure = c.unsure || answer == engine.Unsure
		return false
	}
	c.parts = parts
	return true
}

// checkOwnRules lets a grid solve q if it keeps q's own rules as they are in q, or as they
// are in the whole puzzle. Nothing else can tell what their Check makes of the other parts.
func (c *clash) checkOwnRules(q Puzzle) func([]engine.Digits) bool {
	inPart, inWhole := checkOwnRules(q), checkOwnRulesIn(c.whole, q.Rules)
	if inPart == nil {
		return nil
	}
	return func(solution []engine.Digits) bool { return inPart(solution) || inWhole(solution) }
}

// withoutTightened drops the rules that say more among these parts than in the whole puzzle.
// Those that depend on others do so only in the pairs of cells that they relate.
func (c *clash) withoutTightened(parts []part) []part {
	for c.err == nil {
		tightened := map[int]bool{}
		for pair, tables := range c.statedPairs(parts) {
			for _, table := range tables {
				if !slices.ContainsFunc(c.said[pair], func(was *engine.Table) bool { return was.Implies(table) }) {
					tightened[pair.rule] = true
				}
			}
		}
		if len(tightened) == 0 {
			break
		}
		parts = slices.DeleteFunc(parts, func(x part) bool { return tightened[x.rule] })
	}
	return parts
}

// A statedPair is two cells that a rule relates.
type statedPair struct {
	rule int
	a, b engine.Cell
}

// A pairRecorder is a listener that keeps the pairs for itself.
type pairRecorder struct {
	listener
	rule   int
	tables map[statedPair][]*engine.Table
}

func (r *pairRecorder) Pair(a, b engine.Cell, t *engine.Table) {
	pair := statedPair{r.rule, a, b}
	r.tables[pair] = append(r.tables[pair], t)
}

// statedPairs returns how the rules among the parts relate pairs of cells, without the other parts.
func (c *clash) statedPairs(parts []part) map[statedPair][]*engine.Table {
	m := &Model{puzzle: c.whole.with(parts)}
	m.puzzle.Regions = m.puzzle.regions()
	m.solver.Init(m.puzzle.Clues, m.puzzle.Regions)
	recorder := &pairRecorder{listener: &m.solver, tables: map[statedPair][]*engine.Table{}}
	m.problem = recorder
	for _, x := range parts {
		if x.isClue() {
			continue
		}
		if c.err = busy.Err(c.ctx); c.err != nil {
			break
		}
		recorder.rule = x.rule
		_ = c.whole.Rules[x.rule].Constrain(m) // newModel reports any fault.
	}
	return recorder.tables
}
