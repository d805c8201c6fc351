package technique

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// What intersections, subsets and fish share, as each is a [logic.Lock]. Pattern holds
// the candidates of the bases. Units holds the units of the bases and then those of
// the covers, each once.
//
// A direct step makes none of its lock's removals. It places a digit that they would
// leave with one place in a unit, which is the last in Units.

// offerLock offers the lock's removals.
func (s *Search) offerLock(l logic.Lock) bool {
	if !l.Bites(s.pos) {
		return true
	}
	describeLock(s.step, &l, s.pos)
	s.step.Remove = l.Victims(s.step.Remove, s.pos)
	return s.offer()
}

// offerDirect offers the one place that the lock leaves in a unit's slot.
func (s *Search) offerDirect(l *logic.Lock, at logic.Slot, place logic.Mask) bool {
	describeLock(s.step, l, s.pos)
	s.step.Place = append(s.step.Place, at.Member(place.First()))
	citeUnitOf(s.step, at)
	return s.offer()
}

// describeLock starts a step with the lock's evidence.
func describeLock(step *logic.Step, l *logic.Lock, p *logic.Position) {
	switch {
	case l.N > 1:
		step.Reset("")
	case l.Base[0].Unit() < logic.Columns:
		step.Reset(Pointing)
	default:
		step.Reset(Claiming)
	}
	for _, base := range l.Base[:l.N] {
		step.Cite(base, p.Marks[base])
		citeUnitOf(step, base)
	}
	for _, cover := range l.Cover[:l.N] {
		citeUnitOf(step, cover)
	}
	slices.Sort(step.Pattern)
}

func citeUnitOf(step *logic.Step, at logic.Slot) {
	if !at.IsCell() && !slices.Contains(step.Units, at.Unit()) {
		step.Units = append(step.Units, at.Unit())
	}
}

// sayDirect goes on from the sentence of a lock to the removal that the step relies on.
func sayDirect(sayLock func(*logic.Step) string) func(*logic.Step) string {
	return func(s *logic.Step) string {
		lock := sayLock(s)
		if lock == "" || len(s.Place) != 1 {
			return ""
		}
		last := s.Units[len(s.Units)-1]
		cleared := logic.CellsOf(s.Pattern) // by a hidden subset
		if len(s.Units) > 1 {
			cleared = s.Units[1].Cells().And(last.Cells())
		}
		var gone []logic.Candidate
		for cell := range cleared.All() {
			gone = append(gone, logic.At(cell, s.Place[0].Digit()))
		}
		if gone == nil {
			return ""
		}
		return fmt.Sprintf("%s; that removes any %s, and leaves one place for %s in %s", lock, gather(gone, "from"), digitName(s.Place[0]), unitName(last))
	}
}

// nudgeDirect goes on from the nudge of a lock.
func nudgeDirect(nudgeLock func(*logic.Step) string) func(*logic.Step) string {
	return func(s *logic.Step) string {
		lock := nudgeLock(s)
		if lock == "" || len(s.Place) != 1 {
			return ""
		}
		return lock + ", and then for a digit with one place left in " + unitName(s.Units[len(s.Units)-1])
	}
}

// noteDirect goes on from the notation of a lock.
func noteDirect(noteLock func(*logic.Step) string) func(*logic.Step) string {
	return func(s *logic.Step) string {
		lock := noteLock(s)
		if lock == "" || len(s.Place) != 1 {
			return ""
		}
		return lock + "; " + titled("Hidden Single", "("+noteDigits(s.Place)+")"+noteUnits(s.Units[len(s.Units)-1:]))
	}
}
