package technique

import (
	"fmt"

	"github.com/sudoku/sudoku/internal/logic"
)

// Wings. Whether the pivot at the top left is 1 or 2, one of its two pincers is
// 3, so x, which sees both, is not. That is an XY-wing. In an XYZ-wing the pivot
// can be 3 as well, and x must see all three.
//
//	{1,2} . . | {1,3}
//	  .   . . |   .
//	{2,3} . . |   x
//
// Pattern holds the candidates of the three cells.

// findWings looks at the pivots that have n candidates.
func findWings(n int) func(*Search) {
	return func(s *Search) {
		for pivot := range 81 {
			if s.pos.Digits(pivot).Len() == n && !wingsAt(s, pivot) {
				return
			}
		}
	}
}

func wingsAt(s *Search, pivot int) bool {
	pincers := make([]int, 0, 20)
	for _, peer := range logic.PeerList(pivot) {
		if digits := s.pos.Digits(int(peer)); digits.Len() == 2 && (digits|s.pos.Digits(pivot)).Len() == 3 {
			pincers = append(pincers, int(peer))
		}
	}
	for i, first := range pincers {
		for _, second := range pincers[i+1:] {
			if !offerWing(s, pivot, first, second) {
				return false
			}
		}
	}
	return true
}

func offerWing(s *Search, pivot, first, second int) bool {
	digits, x, y := s.pos.Digits(pivot), s.pos.Digits(first), s.pos.Digits(second)
	z := x & y
	if !z.Single() || x^y != digits&^z {
		return true
	}
	targets := logic.Peers(first).And(logic.Peers(second))
	if digits&z != 0 {
		targets = targets.And(logic.Peers(pivot))
	}
	s.begin("")
	if s.strike(targets, z) {
		s.citeCell(pivot)
		s.citeCell(first)
		s.citeCell(second)
	}
	return s.offer()
}

// wingOf returns a wing's pivot, and what its pincers are if not the digit removed. It
// knows a pincer by its two candidates, of which one is that digit.
func wingOf(s *logic.Step) (pivot, others []logic.Candidate, ok bool) {
	if len(s.Remove) == 0 {
		return nil, nil, false
	}
	for _, cell := range byCell(s.Pattern) {
		if zs, rest := split(cell, sameDigit(s.Remove[0])); len(zs) == 1 && len(rest) == 1 {
			others = append(others, rest[0])
		} else {
			pivot = append(pivot, cell...)
		}
	}
	return pivot, others, len(others) == 2 && logic.CellsOf(pivot).Len() == 1
}

func sayWing(s *logic.Step) string {
	pivot, others, ok := wingOf(s)
	if !ok {
		return ""
	}
	z := digitName(s.Remove[0])
	then := func(other logic.Candidate) string {
		return fmt.Sprintf("if it is %s then %s is %s", digitName(other), cellName(other), z)
	}
	text := fmt.Sprintf("%s is %s: %s, and %s", cellName(pivot[0]), or(digits(pivot)), then(others[0]), then(others[1]))
	zs, _ := split(s.Pattern, sameDigit(s.Remove[0]))
	return text + "; " + oneOf(zs) + ", and " + seenFrom(s, zs)
}

func nudgeWing(s *logic.Step) string {
	pivot, _, ok := wingOf(s)
	if !ok {
		return ""
	}
	return lookFor("an "+wingLetters(pivot)+"-wing with its pivot", nil, region(pivot))
}

func noteWing(s *logic.Step) string {
	pivot, others, ok := wingOf(s)
	if !ok {
		return ""
	}
	pincers, _ := split(s.Pattern, within(logic.CellsOf(others)))
	return titled(wingLetters(pivot)+"-Wing", noteSet(pivot)+", "+noteCandidates(pincers))
}

func wingLetters(pivot []logic.Candidate) string {
	if len(pivot) > 2 {
		return "XYZ"
	}
	return "XY"
}
