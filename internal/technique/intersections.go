package technique

import (
	"fmt"

	"github.com/sudoku/sudoku/internal/logic"
)

// Pointing and claiming. The 5 of the left box is in the top row, so it is not
// at any x. That is pointing; claiming swaps the parts of box and line.
//
//	5 . 5 | x x x | x x x
//	. . . |
//	. . . |

// The Details of an intersection.
const (
	Pointing = "pointing"
	Claiming = "claiming"
)

func findIntersections(s *Search) { intersections(s.pos, s.offerLock) }

func findDirectIntersections(s *Search) {
	intersections(s.pos, func(l logic.Lock) bool { return singlesBeside(s, &l) })
}

// A unit's positions fall into thirds in two ways: runs (012, 345, 678) and
// strides (036, 147, 258). A box meets a row in a run and a column in a stride,
// and a line meets a box in a run.
const (
	runs = iota
	strides
)

var thirds = [2][3]logic.Mask{runs: {0o007, 0o070, 0o700}, strides: {0o111, 0o222, 0o444}}

// confined gives 1<<(9*k) for two or more positions that all lie in third k, else 0. It is
// written out, as code that filled it at the start would be linked into every program.
var confined = [2][logic.FullMask + 1]uint32{
	runs: {
		0o003: 1, 0o005: 1, 0o006: 1, 0o007: 1,
		0o030: 1 << 9, 0o050: 1 << 9, 0o060: 1 << 9, 0o070: 1 << 9,
		0o300: 1 << 18, 0o500: 1 << 18, 0o600: 1 << 18, 0o700: 1 << 18,
	},
	strides: {
		0o011: 1, 0o101: 1, 0o110: 1, 0o111: 1,
		0o022: 1 << 9, 0o202: 1 << 9, 0o220: 1 << 9, 0o222: 1 << 9,
		0o044: 1 << 18, 0o404: 1 << 18, 0o440: 1 << 18, 0o444: 1 << 18,
	},
}

// crossings are the four ways for a unit that confines a digit (the base) to meet the unit
// that loses it (the cover): the kind of base, how the covers divide it, and which of a
// candidate's four slots is the cover.
var crossings = [4]struct {
	bases     logic.Unit
	way, lane int
}{{logic.Boxes, strides, 3}, {logic.Boxes, runs, 2}, {logic.Columns, runs, 1}, {logic.Rows, runs, 1}}

// intersections yields the locked candidates that remove something.
func intersections(p *logic.Position, yield func(logic.Lock) bool) {
	for _, pass := range &crossings {
		table := &confined[pass.way]
		for base := pass.bases; base < pass.bases+9; base++ {
			var hits uint32 // by cover, then digit
			for digit, places := range p.Marks[base.Slot(0):][:9] {
				hits |= table[places&logic.FullMask] << digit
			}
			for hit := range logic.Ones(uint64(hits)) {
				l := logic.Lock{N: 1}
				l.Base[0] = base.Slot(hit % 9)
				l.Cover[0] = l.Base[0].Member(p.Marks[l.Base[0]].First()).Home().Slots[pass.lane]
				if l.Bites(p) && !yield(l) {
					return
				}
			}
		}
	}
}

// singlesBeside looks at the other units of the base's kind that cross the cover,
// and offers the digit where it has a single place outside the cover.
func singlesBeside(s *Search, l *logic.Lock) bool {
	p := s.pos
	base, cover := l.Base[0], l.Cover[0]
	way, lane := runs, 1
	switch {
	case base.Unit() >= logic.Rows:
		lane = 2
	case base.Unit() >= logic.Columns:
		way, lane = strides, 3
	}
	for _, third := range thirds[way] {
		beside := cover.Member(third.First()).Home().Slots[lane]
		if beside == base || !p.Marks[beside].Several() {
			continue
		}
		var left logic.Mask
		for i := range p.Marks[beside].All() {
			if !beside.Member(i).LiesIn(l.Cover[:1]) {
				left |= 1 << i
			}
		}
		if left.Single() && !s.offerDirect(l, beside, left) {
			return false
		}
	}
	return true
}

func sayIntersection(s *logic.Step) string {
	if len(s.Units) < 2 || len(digits(s.Pattern)) != 1 {
		return ""
	}
	return fmt.Sprintf("%s, which uses up the %s of %s", roomIn(s.Units[0], s.Pattern), digitName(s.Pattern[0]), unitName(s.Units[1]))
}

func nudgeIntersection(s *logic.Step) string {
	if sayIntersection(s) == "" {
		return ""
	}
	return lookFor("locked candidates", s.Pattern, unitName(s.Units[0]))
}

func noteIntersection(s *logic.Step) string {
	if sayIntersection(s) == "" {
		return ""
	}
	name := "Claiming"
	if s.Units[0] < logic.Columns {
		name = "Pointing"
	}
	return titled(name, noteSet(s.Pattern)+" in "+noteUnits(s.Units[:1]))
}
