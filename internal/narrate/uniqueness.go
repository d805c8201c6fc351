package narrate

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/ladder"
)

func uniqueLoop(s *ladder.Step) string {
	if len(s.Pattern) < 2 {
		return ""
	}
	pair := digits(s.Pattern[:2])
	loop, rest := leading(s.Pattern, func(c ladder.Candidate) bool { return slices.Contains(pair, digitName(c)) })
	extras, subset := leading(rest, func(c ladder.Candidate) bool { return slices.Contains(cells(loop), cellName(c)) })
	if len(loop) < 8 || len(extras) == 0 {
		return ""
	}
	text := fmt.Sprintf("if %s held only %s, these could be swapped for a second solution; ", and(cells(loop)), and(pair))
	switch {
	case s.Detail == ladder.Type1 || s.Detail == ladder.Type2:
		return text + oneOf(extras)
	case len(s.Houses) != 1 || len(s.Remove) == 0:
		return ""
	case s.Detail == ladder.Type3 && len(subset) > 0:
		return text + usesUp(extras, subset, s.Houses[0])
	case s.Detail == ladder.Type3Hidden && len(subset) > 0:
		needed := digits(slices.Concat(loop, subset))
		return text + fmt.Sprintf("hence at most one of %s is %s, and the only other room for %s in %s is %s",
			and(cells(extras)), or(pair), and(needed), houseName(s.Houses[0]), and(cells(subset)))
	case s.Detail == ladder.Type4:
		kept := slices.DeleteFunc(pair, func(d string) bool { return d == digitName(s.Remove[0]) })
		return text + fmt.Sprintf("%s must have its %s in %s, and %s in the other would complete that pattern",
			houseName(s.Houses[0]), or(kept), or(cells(extras)), digitName(s.Remove[0]))
	}
	return ""
}

func bug(s *ladder.Step) string {
	runs, further := byCell(s.Pattern), 0
	switch s.Detail {
	case ladder.Type1, ladder.Type2:
	case ladder.Type3:
		further = len(digits(s.Pattern)) - 1
	case ladder.Type4:
		further = 2
	default:
		return ""
	}
	if len(runs) <= max(further, 0) || further > 0 && len(s.Houses) != 1 {
		return ""
	}
	extras, rest := slices.Concat(runs[:len(runs)-further]...), slices.Concat(runs[len(runs)-further:]...)
	text := fmt.Sprintf("without %s, every empty cell would have two candidates and every candidate two places in each of its units, "+
		"which cannot give exactly one solution; ", gather(extras, "in"))
	switch {
	case further == 0:
		return text + oneOf(extras)
	case s.Detail == ladder.Type3:
		return text + usesUp(extras, rest, s.Houses[0])
	}
	return text + fmt.Sprintf("%s, and %s needs the other cell for its %s", oneOf(extras), houseName(s.Houses[0]), or(digits(rest)))
}

// oneOf says that one of the candidates is true.
func oneOf(extras []ladder.Candidate) string {
	if len(digits(extras)) == 1 {
		return fmt.Sprintf("hence %s is %s", or(cells(extras)), digitName(extras[0]))
	}
	var cases []string
	for _, run := range byCell(extras) {
		cases = append(cases, cellName(run[0])+" is "+or(digits(run)))
	}
	return "hence " + series(cases, ", or ")
}

// usesUp says that one of the extras completes a naked subset.
func usesUp(extras, subset []ladder.Candidate, h ladder.House) string {
	return fmt.Sprintf("%s, which together with %s uses up %s in %s",
		oneOf(extras), and(cells(subset)), and(digits(slices.Concat(extras, subset))), houseName(h))
}

// leading splits a list before the first candidate that does not match.
func leading(list []ladder.Candidate, match func(ladder.Candidate) bool) (head, tail []ladder.Candidate) {
	n := 0
	for n < len(list) && match(list[n]) {
		n++
	}
	return list[:n], list[n:]
}
