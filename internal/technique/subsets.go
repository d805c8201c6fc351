package technique

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
)

// Naked and hidden subsets. In this row the first two cells share 3 and 8
// between them, a naked pair, so no other cell is 3 or 8. Only the last two can
// take 1 or 2, a hidden pair, so they are nothing else.
//
//	{3,8} {3,8} {3,4,5} | {4,5,8} 6 7 | 9 {1,2,4} {1,2,5}

func findNakedSubsets(n int) func(*Search) {
	return func(s *Search) { nakedSubsets(s.pos, n, s.SkipMirrored, s.offerLock) }
}

func findHiddenSubsets(n int) func(*Search) {
	return func(s *Search) { hiddenSubsets(s.pos, n, s.SkipMirrored, s.offerLock) }
}

func findDirectSubsets(n int) func(*Search) {
	return func(s *Search) {
		hiddenSubsets(s.pos, n, false, func(l logic.Lock) bool { return singlesOutside(s, &l) })
	}
}

// nakedSubsets yields those of n cells, whether or not they remove anything.
func nakedSubsets(p *logic.Position, n int, skipMirrored bool, yield func(logic.Lock) bool) {
	for u := range logic.NumUnits {
		if others := p.Vacant(u) - n; others <= 0 || skipMirrored && others < n {
			continue
		}
		cells := cellChooser(p, u, n)
		more := cells.choose(n, 0, func(positions, digits logic.Mask) bool {
			return yield(logic.NewLock(positions, digits, u.CellSlot, u.Slot))
		})
		if !more {
			return
		}
	}
}

// cellChooser offers the cells of a unit for a naked subset of n digits.
func cellChooser(p *logic.Position, u logic.Unit, n int) chooser {
	cells := chooser{bits: n}
	for i := range 9 {
		cells.offer(i, p.Digits(u.Cell(i)))
	}
	return cells
}

// hiddenSubsets is like nakedSubsets. A naked subset of the same size counts as smaller.
func hiddenSubsets(p *logic.Position, n int, skipMirrored bool, yield func(logic.Lock) bool) {
	for u := range logic.NumUnits {
		if others := p.Vacant(u) - n; others <= 0 || skipMirrored && others <= n {
			continue
		}
		digits := chooser{bits: n}
		for digit, places := range p.Marks[u.Slot(0):][:9] {
			digits.offer(digit, places)
		}
		more := digits.choose(n, 0, func(digits, positions logic.Mask) bool {
			return yield(logic.NewLock(digits, positions, u.Slot, u.CellSlot))
		})
		if !more {
			return
		}
	}
}

// singlesOutside offers each digit that has a single place left in the unit of a
// hidden subset once it leaves the subset's cells.
func singlesOutside(s *Search, l *logic.Lock) bool {
	var inside logic.Mask
	for _, base := range l.Base[:l.N] {
		inside |= s.pos.Marks[base]
	}
	for digit := range 9 {
		at := l.Base[0].Unit().Slot(digit)
		if left := s.pos.Marks[at] &^ inside; left.Single() && left != s.pos.Marks[at] && !s.offerDirect(l, at, left) {
			return false
		}
	}
	return true
}

func isSubset(pattern []logic.Candidate) bool {
	cells := logic.CellsOf(pattern)
	return cells.Several() && cells.Len() == logic.DigitsOf(pattern).Len()
}

func sayNakedSubset(s *logic.Step) string {
	if !isSubset(s.Pattern) {
		return ""
	}
	if len(s.Units) == 0 {
		return canOnlyBe(s.Pattern)
	}
	return fmt.Sprintf("%s, which uses up %s in %s", canOnlyBe(s.Pattern), allOf(len(digits(s.Pattern)), "digits"), unitsName(s.Units))
}

func sayHiddenSubset(s *logic.Step) string {
	if !isSubset(s.Pattern) || len(s.Units) != 1 {
		return ""
	}
	return roomIn(s.Units[0], s.Pattern) + ", which fills " + allOf(len(cells(s.Pattern)), "cells")
}

// subsetName returns "Pair", "Triple" or "Quad", or "" if the pattern is none of those.
func subsetName(pattern []logic.Candidate) string {
	if n := logic.CellsOf(pattern).Len(); isSubset(pattern) && n <= 4 {
		return [...]string{"Pair", "Triple", "Quad"}[n-2]
	}
	return ""
}

func nudgeNakedSubset(s *logic.Step) string {
	if name := subsetName(s.Pattern); name != "" {
		return lookFor("a naked "+strings.ToLower(name), nil, cmp.Or(unitsName(s.Units), region(s.Pattern)))
	}
	return ""
}

func nudgeHiddenSubset(s *logic.Step) string {
	if name := subsetName(s.Pattern); name != "" && len(s.Units) == 1 {
		return lookFor("a hidden "+strings.ToLower(name), nil, unitName(s.Units[0]))
	}
	return ""
}

func noteNakedSubset(s *logic.Step) string {
	if name := subsetName(s.Pattern); name != "" {
		return titled("Naked "+name, noteSet(s.Pattern))
	}
	return ""
}

func noteHiddenSubset(s *logic.Step) string {
	if name := subsetName(s.Pattern); name != "" && len(s.Units) == 1 {
		return titled("Hidden "+name, noteSet(s.Pattern)+" in "+noteUnits(s.Units))
	}
	return ""
}
