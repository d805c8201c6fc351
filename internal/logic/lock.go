package logic

import "slices"

// A Lock is n base slots whose candidates all lie in n cover slots. The bases
// need n true candidates and the covers have no more than n, so whatever else is
// in the covers is false. Intersections, subsets and fish are all locks:
//
//	              bases                 covers
//	intersection  a digit in a unit     the digit in a crossing unit
//	naked subset  n cells of a unit     n digits in the unit
//	hidden subset n digits in a unit    n cells of the unit
//	fish          a digit in n lines    the digit in n crossing lines
type Lock struct {
	N           uint8
	Base, Cover [4]Slot
}

// NewLock makes a lock of base(i) for each i in bases and cover(i) for each i in covers.
func NewLock(bases, covers Mask, base, cover func(i int) Slot) Lock {
	var l Lock
	for ; bases != 0; bases, covers = bases&(bases-1), covers&(covers-1) {
		l.Base[l.N], l.Cover[l.N] = base(bases.First()), cover(covers.First())
		l.N++
	}
	return l
}

// LiesIn reports whether c is a member of any of the slots.
func (c Candidate) LiesIn(slots []Slot) bool {
	h := &homes[c].Slots
	for _, s := range slots {
		if s == h[0] || s == h[1] || s == h[2] || s == h[3] {
			return true
		}
	}
	return false
}

// Victims appends the candidates that the lock removes, in ascending order.
func (l *Lock) Victims(list []Candidate, p *Position) []Candidate {
	start := len(list)
	for _, s := range l.Cover[:l.N] {
		for i := range p.Marks[s].All() {
			if c := members[s][i]; !c.LiesIn(l.Base[:l.N]) {
				list = append(list, c)
			}
		}
	}
	slices.Sort(list[start:])
	return list
}

// Bites reports whether the lock removes anything.
func (l *Lock) Bites(p *Position) bool {
	surplus := 0
	for i := range l.N {
		surplus += p.Marks[l.Cover[i]].Len() - p.Marks[l.Base[i]].Len()
	}
	return surplus > 0
}

// Premises returns the candidates that must be false for the lock to hold.
func (l *Lock) Premises() CandidateSet {
	var set CandidateSet
	for _, s := range l.Base[:l.N] {
		for _, c := range members[s][:9] {
			if !c.LiesIn(l.Cover[:l.N]) {
				set.Add(c)
			}
		}
	}
	return set
}
