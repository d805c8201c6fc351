package engine

import (
	"context"
	"slices"
)

// The methods here use p up. Each takes accept, which if not nil says which solutions count.

// Solvable looks for a solution for about so many steps, each of some nanoseconds. The answer
// means nothing if there is an error.
func (p *Problem) Solvable(ctx context.Context, plan Plan, accept func([]Digits) bool, effort int64) (Answer, error) {
	f, err := newFinder(ctx, p, plan, accept)
	if f == nil {
		return None, err
	}
	return f.find(&f.root, nil, effort), f.err
}

// Each passes every solution to yield, which must not keep it, until that returns false.
//
// It finds a solution in some part of the search, and then cuts the rest of that part into
// smaller ones: those that agree with the solution in its first so many guesses, and not in
// the next. The parts never overlap, so it does not matter which search finds what.
func (p *Problem) Each(ctx context.Context, plan Plan, accept func([]Digits) bool, yield func([]Digits) bool) error {
	f, err := newFinder(ctx, p, plan, accept)
	if f == nil {
		return err
	}
	type part struct {
		from     position
		premises int // how many of the path lead to from
		last     premise
	}
	var path []premise
	parts := []part{{from: f.position(nil), last: premise{digits: f.all}}}
	for len(parts) > 0 && f.err == nil {
		top := parts[len(parts)-1]
		parts, path = parts[:len(parts)-1], append(path[:top.premises], top.last)
		if f.find(&top.from, path, unlimited) != Found {
			continue
		}
		if !yield(f.solution) {
			return nil
		}
		for ok := f.look() && f.enter(&top.from, path); ok; ok = f.propagate() {
			g, _ := f.blame.inCell(f.board)
			if g.ways == 0 {
				break
			}
			c := g.cell
			parts = slices.Grow(parts, 1)[:len(parts)+1]
			next := &parts[len(parts)-1] // with the room that an earlier part had
			*next = part{f.position(next.from.digits[:0]), len(path), premise{c, f.all &^ f.solution[c]}}
			path = append(path, premise{c, f.solution[c]})
			f.narrow(c, f.solution[c])
		}
	}
	return f.err
}

// Possible returns for each cell the digits that some solution has there: if ctx ends, those
// found so far.
//
// Unless there are only a few solutions, it asks for one with a candidate that none has had yet,
// and guesses other such candidates first. If there is none, the candidate goes for good. One that
// takes long is put off, since the answers for the others may settle it.
func (p *Problem) Possible(ctx context.Context, plan Plan, accept func([]Digits) bool) ([]Digits, error) {
	seen := make([]Digits, len(p.allowed))
	f, err := newFinder(ctx, p, plan, accept)
	if f == nil {
		return seen, err
	}
	const few = 32 // solutions, which are quicker to list than to ask for
	f.seen, f.Limit = seen, few
	if f.find(&f.root, nil, unlimited) != Found || f.exhausted {
		return seen, f.err
	}
	f.Limit = 1
	s := swapper{finder: f}
	s.harvest()
	putOff := make([]Digits, len(seen))
	for effort, again := int64(firstEffort), true; again; effort *= 4 {
		again = false
		clear(putOff)
		for target, ok := f.target(putOff); ok && f.err == nil; target, ok = f.target(putOff) {
			switch f.find(&f.root, []premise{target}, effort) {
			case Found:
				s.harvest()
			case None:
				f.ruleOut(target)
			case Unsure:
				again, putOff[target.cell] = true, putOff[target.cell]|target.digits
			}
		}
	}
	return seen, f.err
}

// firstEffort is the work after which a candidate is first put off: some tens of milliseconds.
const firstEffort = 4_000_000

// target returns the next candidate to ask about, which is neither seen nor put off. Of the
// cells that have one, it takes that in which a search would guess.
func (f *finder) target(putOff []Digits) (best premise, found bool) {
	var blame, cost float32 = 0, 1
	for c, digits := range f.root.digits {
		if fresh, n := digits&^(f.seen[c]|putOff[c]), digits.count(); fresh != 0 && f.blame.ofCell[c]*cost > blame*float32(n*n) {
			best, blame, cost = premise{Cell(c), fresh}, f.blame.ofCell[c], float32(n*n)
		}
	}
	return premise{best.cell, f.anyOf(best.digits)}, blame > 0
}
