package engine

import (
	"context"
	"math"
	"slices"
)

// A Plan says how soon Count turns to its costlier methods, in conflicts of the
// depth-first search. Every plan gives the same count.
type Plan struct {
	Strengthen  int  // start again, with propagators that take time to set up
	Learn       int  // let the learner join in
	LearnerOnly bool // and then leave the search to it
}

// Plan returns the plan that suits p.
func (p *Problem) Plan() Plan {
	switch {
	case !p.clausal():
		return Plan{Strengthen: 24, Learn: 2000}
	case p.size <= 9:
		return Plan{Strengthen: 24, Learn: 300}
	}
	return Plan{Strengthen: 8, Learn: 8}
}

// clausal reports whether the learner can give exact reasons for all that it deduces.
func (p *Problem) clausal() bool { return len(p.sums)+len(p.others) == 0 }

// A Tally counts solutions.
type Tally struct {
	Limit  int                          // stop at so many; positive
	Accept func(solution []Digits) bool // if not nil, says which solutions count

	Solutions int
	First     []Digits // by cell

	seen []Digits // if not nil, by cell: the digits of all the solutions
}

// record counts a full board, and reports whether to go on.
func (t *Tally) record(b *board) bool {
	if t.Accept != nil && (!b.spend(workBetweenLooks) || !t.Accept(b.digits)) {
		return b.err == nil
	}
	if t.Solutions++; t.First == nil {
		t.First = slices.Clone(b.digits)
	}
	for c := range t.seen {
		t.seen[c] |= b.digits[c]
	}
	return t.Solutions < t.Limit
}

// Count returns t filled in: if ctx ends, with the solutions found so far. It uses p up.
func (p *Problem) Count(ctx context.Context, plan Plan, t Tally) (Tally, error) {
	r := race{plan: plan, search: search{board: newBoard(ctx, p), Tally: t}}
	if r.look() && r.start() {
		r.run()
	}
	if r.learner != nil && r.learner.Solutions > r.Solutions {
		r.Tally = r.learner.Tally
	}
	if r.learner != nil && r.learner.err != nil {
		r.err = r.learner.err
	}
	return r.Tally, r.err
}

// A race lets the two searches take turns. Each counts all the solutions for itself, and
// the first to finish ends both.
type race struct {
	search
	plan    Plan
	root    position // where both start
	learner *learner
}

func (r *race) run() {
	r.root = r.position(nil)
	r.seedBlame()
	patient := func() bool { return r.conflicts < r.plan.Strengthen }
	if patient() && (r.explore(patient) || patient()) {
		return
	}
	found := r.Solutions
	r.restore(r.root)
	r.Solutions, r.conflicts, r.saved = 0, 0, r.saved[:0]
	if r.strengthen(); r.propagate() {
		r.root = r.position(r.root.digits[:0])
		if r.giveLearnerItsTurn() {
			r.explore(r.giveLearnerItsTurn)
		}
	}
	r.Solutions = max(r.Solutions, found)
}

// The learner keeps a clause for each solution, and for each digit in each cell of a
// pair. It sits out if those would take too much memory.
const (
	maxLearnerSolutions = 50_000
	maxPairLiterals     = 4_000_000
)

// giveLearnerItsTurn reports whether the race goes on.
func (r *race) giveLearnerItsTurn() bool {
	if r.learner == nil {
		if r.conflicts < r.plan.Learn+r.Solutions || r.pairLiterals() > maxPairLiterals {
			return true
		}
		r.learner = newLearner(r.board, r.root, Tally{Limit: r.Limit, Accept: r.Accept})
	}
	switch l := r.learner; {
	case l.err != nil:
		return false
	case r.plan.LearnerOnly:
		return !l.run(math.MaxInt64)
	case l.Solutions > maxLearnerSolutions:
		return true
	default:
		const turn = 200_000 // shorter ones would keep the caches cold
		due := int64(r.learnerShare() * float64(r.work))
		return due <= l.work || !l.run(due+turn)
	}
}

// learnerShare returns how much work the learner gets for each step of the other search.
func (r *race) learnerShare() float64 {
	switch l := r.learner; {
	case r.Solutions > 1 && float64(r.Solutions)*float64(l.work) > float64(l.Solutions)*float64(r.work):
		return 1.0 / 8 // solutions are plentiful
	case r.clausal():
		return 32
	case r.size > 9:
		return 2
	}
	return 1.0 / 8
}
