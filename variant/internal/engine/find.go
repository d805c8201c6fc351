package engine

import (
	"context"
	"math"
	"slices"
)

// An Answer says whether there is a solution.
type Answer int

// A search is Unsure when its effort is spent or its context has ended.
const (
	Unsure Answer = iota
	Found
	None
)

// A premise keeps in a cell only some digits: one, or all but one.
type premise struct {
	cell   Cell
	digits Digits
}

// A finder looks for one solution after another, each under other premises. What the two
// searches learn from one question serves the next.
type finder struct {
	search
	plan         Plan
	root         position // holds every solution
	weak, strong roster   // as the board began, and once it has been strengthened
	learner      *learner
	learnerShare float64  // its work for each step of the other search; the quicker gains
	solution     []Digits // the last one found
	exhausted    bool     // the last search saw every solution, short of its limit
}

// newFinder returns nil if it is plain at once that there is no solution, or if ctx ends.
func newFinder(ctx context.Context, p *Problem, plan Plan, accept func([]Digits) bool) (*finder, error) {
	f := &finder{plan: plan, solution: make([]Digits, len(p.allowed)), learnerShare: 1}
	f.search = search{board: newBoard(ctx, p), Tally: Tally{Limit: 1, Accept: accept, First: f.solution}}
	if !f.look() || !f.start() {
		return nil, f.err
	}
	f.root, f.weak = f.position(nil), f.roster
	f.blame.seed(f.board)
	return f, nil
}

const unlimited = math.MaxInt64

// find looks for a solution that keeps the premises, and gives up after about so much work.
// All premises but the last must already hold in from. Most questions are easy, so each starts
// with the weak propagators.
func (f *finder) find(from *position, premises []premise, effort int64) Answer {
	answer, until := Unsure, f.conflicts+f.plan.Strengthen
	if f.roster = f.weak; f.conflicts < until {
		answer = f.descend(from, premises, func() bool { return f.conflicts < until })
	}
	if answer == Unsure && f.err == nil {
		if answer = None; f.useStrong() {
			answer = f.race(from, premises, effort)
		}
	}
	if f.err != nil {
		return Unsure
	}
	return answer
}

// descend searches depth first, for as long as proceed allows.
func (f *finder) descend(from *position, premises []premise, proceed func() bool) Answer {
	f.Solutions, f.saved = 0, f.saved[:0]
	stopped := false
	if f.enter(from, premises) {
		f.explore(1, func() bool { stopped = !proceed(); return !stopped })
	}
	switch f.exhausted = !stopped && f.Solutions < f.Limit; {
	case stopped:
		return Unsure
	case f.Solutions == 0:
		return None
	}
	copy(f.solution, f.digits)
	return Found
}

// enter sets the board to from with the last of the premises, and reports whether that may have a solution.
func (f *finder) enter(from *position, premises []premise) bool {
	f.restore(*from)
	if len(premises) == 0 {
		return true
	}
	last := premises[len(premises)-1]
	return f.spend(len(f.digits)) && f.keep(last.cell, last.digits) && f.propagate()
}

// useStrong turns to the strong propagators, and reports whether there may still be a solution.
func (f *finder) useStrong() bool {
	if f.strong.watchers != nil {
		f.roster = f.strong
		return true
	}
	f.restore(f.root)
	f.strengthen()
	f.strong = f.roster
	return f.settleRoot()
}

// settleRoot propagates the board and makes it the root, or reports a contradiction.
func (f *finder) settleRoot() bool {
	if !f.propagate() {
		return false
	}
	f.root = f.position(f.root.digits[:0])
	return true
}

// race is descend with the learner taking turns, once there have been enough conflicts.
func (f *finder) race(from *position, premises []premise, effort int64) Answer {
	const leastShare, mostShare = 1.0 / 8, 32
	start, conflicts := f.work, f.conflicts
	learnt, learnerWork, asked := Unsure, int64(0), false
	proceed := func() bool {
		if !asked && f.wantsLearner(f.conflicts-conflicts) {
			asked = true
			f.learner.ask(premises)
		}
		due := min(int64(f.learnerShare*float64(f.work-start)), effort) - learnerWork
		if f.plan.LearnerOnly {
			due = effort
		}
		if asked && due > 0 {
			before := f.learner.work
			learnt = f.learner.answer(due)
			learnerWork, f.err = learnerWork+f.learner.work-before, f.learner.err
		}
		return learnt == Unsure && f.err == nil && f.work-start+learnerWork <= effort
	}
	answer := Unsure
	if !f.plan.LearnerOnly || proceed() {
		answer = f.descend(from, premises, proceed)
	}
	if learnt != Unsure {
		copy(f.solution, f.learner.digits)
		f.learnerShare = min(2*f.learnerShare, mostShare)
		return learnt
	}
	if asked && answer != Unsure {
		f.learnerShare = max(f.learnerShare/2, leastShare)
	}
	return answer
}

// wantsLearner reports whether the learner joins in after so many conflicts on one question.
// Once it is set up it joins sooner, and the more so the better it has done.
func (f *finder) wantsLearner(conflicts int) bool {
	if f.learner != nil {
		return 4*float64(conflicts)*f.learnerShare >= float64(f.plan.Learn)
	}
	if conflicts < f.plan.Learn || f.pairLiterals() > maxPairLiterals {
		return false
	}
	root := position{slices.Clone(f.root.digits), f.root.open}
	f.learner = newLearner(f.board, root, Tally{Limit: 1, Accept: f.Accept, First: f.solution, seen: f.seen})
	return true
}

// ruleOut takes for good a candidate that no solution has.
func (f *finder) ruleOut(p premise) {
	f.restore(f.root)
	f.keep(p.cell, ^p.digits)
	f.settleRoot()
	if l := f.learner; l != nil && l.root[p.cell]&p.digits != 0 {
		l.backtrack(0)
		if lit := l.literalOf(p.cell, p.digits); l.truth[lit] == 0 {
			l.assign(lit.not(), reason{})
		}
	}
}

// A question is what a finder has asked of the learner. A count asks none.
type question struct {
	assumed    []literal
	refuted    bool // no solution has them all
	steerUntil int  // the number of conflicts after which any solution will do
}

// ask drops the last question for a new one.
func (l *learner) ask(premises []premise) {
	const patience = 50
	l.backtrack(0)
	l.Solutions, l.question = 0, question{assumed: l.assumed[:0]}
	if l.seen != nil {
		l.steerUntil = l.conflicts + patience
	}
	for _, p := range premises {
		switch had := l.root[p.cell]; {
		case had&p.digits == 0:
			l.refuted = true
		case had&^p.digits == 0:
		case p.digits.single():
			l.assumed = append(l.assumed, l.literalOf(p.cell, p.digits))
		default:
			l.assumed = append(l.assumed, l.literalOf(p.cell, had&^p.digits).not())
		}
	}
}

// answer goes on with the question for at least so much work.
func (l *learner) answer(work int64) Answer {
	const turn = 20_000 // shorter ones would keep the caches cold
	over := l.err != nil || l.refuted || l.run(l.work+min(max(work, turn), unlimited-l.work))
	switch {
	case !over || l.err != nil:
		return Unsure
	case l.Solutions > 0:
		return Found
	}
	return None
}

// assume starts a level with the first assumption that is not yet true, or finds it
// false. It reports whether there was one.
func (l *learner) assume() bool {
	for _, lit := range l.assumed {
		if l.truth[lit] == 0 {
			l.decide(lit)
			return true
		}
		if l.refuted = l.truth[lit] < 0; l.refuted {
			return true
		}
	}
	return false
}

// steer returns the literal that places v, or one that puts a digit not yet seen in its cell.
func (l *learner) steer(v int32) literal {
	if own := l.candidates[v]; l.conflicts < l.steerUntil && l.seen[own.cell]&own.digit != 0 {
		for rest := l.root[own.cell] &^ l.seen[own.cell]; rest != 0; rest &= rest - 1 {
			if lit := l.literalOf(own.cell, rest.lowest()); l.truth[lit] == 0 {
				l.push(v)
				return lit
			}
		}
	}
	return literal(2 * v)
}
