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
	Restart     int  // if not 0, start again if little is done by then, and so at each doubling
	Learn       int  // let the learner join in
	LearnerOnly bool // and then leave the search to it
}

// Plan returns the plan that suits p.
func (p *Problem) Plan() Plan {
	switch {
	case len(p.sums) > 0: // Deriving more of them is the costly part of strengthening.
		return Plan{Strengthen: 48, Restart: 100, Learn: 2000}
	case !p.clausal():
		return Plan{Strengthen: 24, Restart: 100, Learn: 2000}
	case p.size <= 9:
		return Plan{Strengthen: 24, Restart: 100, Learn: 1000}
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
	r.Solutions = max(r.Solutions, r.found)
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
	found   int      // the most solutions that the search had when it started again
	learner *learner
}

func (r *race) run() {
	if r.open == (cellSet{}) { // as many an easy puzzle is by now
		r.record(r.board)
		return
	}
	r.root = r.position(nil)
	r.saved = make([]Digits, 0, 4*len(r.digits))
	r.blame.seed(r.board)
	patient := func() bool { return r.conflicts < r.plan.Strengthen }
	if patient() && (r.explore(1, patient) || patient()) {
		return
	}
	r.restart()
	r.conflicts = 0
	if r.strengthen(); !r.propagate() {
		return
	}
	r.root = r.position(r.root.digits[:0])
	for again := r.giveLearnerItsTurn(); again; r.restart() {
		again = false
		r.explore(1, func() bool {
			again = r.wantsRestart()
			return !again && r.giveLearnerItsTurn()
		})
	}
}

// restart takes back all the guesses of the depth-first search, which keeps its blame.
func (r *race) restart() {
	r.restore(r.root)
	r.found, r.Solutions, r.done, r.saved = max(r.found, r.Solutions), 0, 0, r.saved[:0]
}

// wantsRestart reports whether the search should make its first guesses again. They matter most,
// and were made when it knew least. While only a little of the whole is done, little is lost.
func (r *race) wantsRestart() bool {
	const little = 1.0 / 40
	if r.conflicts != r.plan.Restart {
		return false
	}
	r.plan.Restart *= 2
	return r.done < little && r.Solutions < 2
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
		// Its share can change as it goes. Turns grow, since short ones keep the caches cold.
		const shortest, longest = 20_000, 200_000
		for float64(l.work) < r.learnerShare()*float64(r.work) {
			if l.run(l.work + min(max(l.work/2, shortest), longest)) {
				return false
			}
		}
		return true
	}
}

// learnerShare returns how much work the learner gets for each step of the other search.
func (r *race) learnerShare() float64 {
	const lowGlue = 5.5
	switch l := r.learner; {
	case r.Solutions > 1 && float64(r.Solutions)*float64(l.work) > float64(l.Solutions)*float64(r.work):
		return 1.0 / 8 // solutions are plentiful
	case r.size > 9 && r.clausal():
		return 32
	case r.size > 9:
		return 2
	case r.clausal() && l.meanGlue() < lowGlue:
		return 8 // its clauses rest on so few guesses that they serve again and again
	case r.clausal():
		return 1.0 / 16
	}
	return 1.0 / 32
}
