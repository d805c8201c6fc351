package ladder

import "slices"

// A lock is n base slots whose candidates all lie in n cover slots. The bases
// need n true candidates and the covers have no more than n, so whatever else is
// in the covers is false. Intersections, subsets and fish are all locks:
//
//	              bases                 covers
//	intersection  a digit in a house    the digit in a crossing house
//	naked subset  n cells of a house    n digits in the house
//	hidden subset n digits in a house   n cells of the house
//	fish          a digit in n lines    the digit in n crossing lines
//
// Pattern holds the candidates of the bases. Houses holds the houses of the
// bases and then those of the covers, each once.
type lock struct {
	rung        Rung
	n           uint8
	base, cover [4]slot
}

// newLock makes a lock of base(i) for each i in bases and cover(i) for each i in covers.
func newLock(rung Rung, bases, covers mask, base, cover func(i int) slot) lock {
	l := lock{rung: rung}
	for ; bases != 0; bases, covers = bases&(bases-1), covers&(covers-1) {
		l.base[l.n], l.cover[l.n] = base(bases.first()), cover(covers.first())
		l.n++
	}
	return l
}

func liesIn(c Candidate, slots []slot) bool {
	h := &homes[c].slots
	for _, s := range slots {
		if s == h[0] || s == h[1] || s == h[2] || s == h[3] {
			return true
		}
	}
	return false
}

// victims appends the candidates that the lock removes, in ascending order.
func (l *lock) victims(list []Candidate, b *Board) []Candidate {
	start := len(list)
	for _, s := range l.cover[:l.n] {
		for i := range b.marks[s].all() {
			if c := members[s][i]; !liesIn(c, l.base[:l.n]) {
				list = append(list, c)
			}
		}
	}
	slices.Sort(list[start:])
	return list
}

// bites reports whether the lock removes anything.
func (l *lock) bites(b *Board) bool {
	surplus := 0
	for i := range l.n {
		surplus += b.marks[l.cover[i]].len() - b.marks[l.base[i]].len()
	}
	return surplus > 0
}

// premises returns the candidates that must be false for the lock to hold.
func (l *lock) premises() candidateSet {
	var set candidateSet
	for _, s := range l.base[:l.n] {
		for _, c := range members[s][:9] {
			if !liesIn(c, l.cover[:l.n]) {
				set.add(c)
			}
		}
	}
	return set
}

// describe starts a step with the lock's rating and evidence.
func (l *lock) describe(d *draft, b *Board) {
	switch {
	case l.n > 1:
		d.begin(l.rung.floor(), "")
	case l.base[0].house() < Columns:
		d.begin(l.rung.floor(), Pointing)
	default:
		d.begin(l.rung.floor()+2, Claiming)
	}
	if !d.evidence {
		return
	}
	for _, s := range l.base[:l.n] {
		d.cite(s, b.marks[s])
	}
	slices.Sort(d.Pattern)
	for _, s := range slices.Concat(l.base[:l.n], l.cover[:l.n]) {
		if !s.isCell() && !slices.Contains(d.Houses, s.house()) {
			d.citeHouse(s.house())
		}
	}
}

// locks yields the locks of a rung in scan order, whether or not they remove
// anything, until yield returns false.
func (b *Board) locks(rung Rung, yield func(lock) bool) {
	switch rung {
	case DirectLockedCandidates, LockedCandidates:
		b.intersections(rung, yield)
	case NakedTwins, NakedTriple, NakedQuad:
		b.nakedSubsets(rung, yield)
	case DirectHiddenPair, DirectHiddenTriple, HiddenPair, HiddenTriple, HiddenQuad:
		b.hiddenSubsets(rung, yield)
	case XWing, Swordfish, Jellyfish:
		b.fish(rung, yield)
	}
}

// firstLock takes the first lock of a rung that removes something.
func (s *solver) firstLock(rung Rung) (found bool) {
	b := &s.board
	b.locks(rung, func(l lock) bool {
		if found = l.bites(b); found {
			l.describe(&s.step, b)
			s.step.Remove = l.victims(s.step.Remove, b)
		}
		return !found
	})
	return found
}

// firstDirect takes the first lock of a rung whose removals would leave a hidden
// single where Sudoku Explainer looks for one, and places that single instead.
// The single's house comes last in Houses.
func (s *solver) firstDirect(rung Rung) (found bool) {
	b := &s.board
	b.locks(rung, func(l lock) bool {
		var at slot
		var left mask
		if l.n == 1 {
			at, left = b.singleBeside(&l)
		} else {
			at, left = b.singleOutside(&l)
		}
		if found = left != 0; found {
			l.describe(&s.step, b)
			s.step.Place = append(s.step.Place, members[at][left.first()])
			if l.n == 1 {
				s.step.citeHouse(at.house())
			}
		}
		return !found
	})
	return found
}
