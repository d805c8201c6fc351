package technique

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
)

// Unique and hidden rectangles. These four empty cells lie in two rows, two columns and
// two boxes. If the solution had only 1 and 2 in them, the digits could be swapped for a
// second one. That holds even if a corner has lost its mark for 1 or 2.
//
//	{1,2}   . . | {1,2}
//	{1,2,5} . . | {1,2,6}
//
// So one of the extra digits is true. Those corners that have any are the roof:
//
//	type 1  The roof is one corner, which is neither 1 nor 2.
//	type 2  It is a side, with one extra digit. What sees both corners is not that digit.
//	type 3  It is a side, whose extras make a naked subset with other cells of its unit.
//	type 4  It is a side, and its unit has no other place for 1. Neither corner is 2.
//	type 5  As type 2, but it is a diagonal or three corners.
//	type 6  It is a diagonal, and two parallel sides have no other place for 1. Neither corner is 1.
//	hidden  The row and column of the corner opposite a {1,2} have no other place for 1. It is not 2.
//
// Sets holds the two digits in the corners, and then the subset of a type 3. Pattern adds
// the extras of types 2, 3 and 5. Units holds the units that a type speaks of.

// The further Details of a unique rectangle.
const (
	Type5 = "type 5"
	Type6 = "type 6"
)

type rectangle struct {
	corners, roof logic.CellSet
	pair, extras  logic.Mask
}

// rectangles lists those that have a corner with just the two digits.
func rectangles(p *logic.Position) []rectangle {
	list := make([]rectangle, 0, 32)
	places, pairs := layersOf(p), p.CellsUpTo(2)
	for cell := range pairs.All() {
		pair, in := p.Digits(cell), logic.UnitsOf(cell)
		holders := places[pair.First()].Or(places[(pair & (pair - 1)).First()]).AndNot(logic.Only(cell))
		box := in[0].Cells()
		for beside := range holders.And(in[1].Cells()).All() {
			for below := range holders.And(in[2].Cells()).All() {
				opposite := below - cell + beside
				if box.Has(beside) == box.Has(below) || !holders.Has(opposite) || p.Allowed(opposite)&pair != pair {
					continue // the rest of the corners' units are those of cell and opposite
				}
				r := rectangle{pair: pair}
				for _, corner := range [4]int{cell, beside, below, opposite} {
					r.corners.Add(corner)
					if extras := p.Digits(corner) &^ pair; extras != 0 {
						r.roof.Add(corner)
						r.extras |= extras
					}
				}
				if !r.roof.Empty() && r.corners.AndNot(r.roof).And(pairs).First() == cell {
					list = append(list, r)
				}
			}
		}
	}
	return list
}

func findUniqueRectangles(s *Search) {
	list := rectangles(s.pos)
	for _, offerType := range [...]func(*rectangle, *Search) bool{
		(*rectangle).type1, (*rectangle).type2, (*rectangle).type4, (*rectangle).type5, (*rectangle).type6, (*rectangle).type3,
	} {
		for i := range list {
			if !offerType(&list[i], s) {
				return
			}
		}
	}
}

func findHiddenRectangles(s *Search) {
	for _, r := range rectangles(s.pos) {
		for corner := range r.corners.All() {
			in := logic.UnitsOf(corner)
			if !r.roof.Within(in[1].Cells().Or(in[2].Cells())) {
				continue // the opposite corner has extras
			}
			for digit := range r.pair.All() {
				if r.confines(s, in[1], digit) && r.confines(s, in[2], digit) &&
					!r.offer(s, "", logic.Only(corner), r.pair&^(1<<digit), in[1], in[2]) {
					return
				}
			}
		}
	}
}

// confines reports whether the unit has room for the digit only in the rectangle.
func (r *rectangle) confines(s *Search, u logic.Unit, digit int) bool {
	places := s.pos.Marks[u.Slot(digit)]
	return places.Len() <= 2 && places != 0 && u.CellsAt(places).Within(r.corners)
}

// draft begins the step that removes the digits from the cells, and reports whether it removes any.
func (r *rectangle) draft(s *Search, detail string, cells logic.CellSet, digits logic.Mask, units ...logic.Unit) bool {
	if s.begin(detail); !s.strike(cells, digits) {
		return false
	}
	s.citeSet(r.corners, r.pair)
	if detail == Type2 || detail == Type3 || detail == Type5 {
		s.cite(r.roof, r.extras)
	}
	s.step.Units = append(s.step.Units, units...)
	return true
}

func (r *rectangle) offer(s *Search, detail string, cells logic.CellSet, digits logic.Mask, units ...logic.Unit) bool {
	return !r.draft(s, detail, cells, digits, units...) || s.offer()
}

func (r *rectangle) roofIsSide() bool { return r.roof.Len() == 2 && inLine(r.roof) }

func (r *rectangle) type1(s *Search) bool {
	return r.roof.Several() || r.offer(s, Type1, r.roof, r.pair)
}

func (r *rectangle) type2(s *Search) bool {
	return !r.extras.Single() || !r.roofIsSide() || r.offer(s, Type2, r.roof.SeenByAll(), r.extras)
}

func (r *rectangle) type3(s *Search) bool {
	if r.extras.Single() || !r.roofIsSide() {
		return true
	}
	for u := range logic.SharedUnits(r.roof) {
		for n := r.extras.Len(); n < s.pos.Vacant(u)-1; n++ {
			others := cellChooser(s.pos, u, n)
			others.among &^= u.PositionsOf(r.roof)
			more := others.choose(n-1, r.extras, func(chosen, digits logic.Mask) bool {
				subset := u.CellsAt(chosen)
				if !r.draft(s, Type3, subset.Or(r.roof).SeenByAll(), digits, slices.Collect(logic.SharedUnits(subset.Or(r.roof)))...) {
					return true
				}
				s.citeSet(subset, digits)
				return s.offer()
			})
			if !more {
				return false
			}
		}
	}
	return true
}

func (r *rectangle) type4(s *Search) bool {
	if !r.roofIsSide() {
		return true
	}
	for u := range logic.SharedUnits(r.roof) {
		for digit := range r.pair.All() {
			if r.confines(s, u, digit) && !r.offer(s, Type4, r.roof, r.pair&^(1<<digit), u) {
				return false
			}
		}
	}
	return true
}

func (r *rectangle) type5(s *Search) bool {
	return !r.extras.Single() || !r.roof.Several() || r.roofIsSide() || r.offer(s, Type5, r.roof.SeenByAll(), r.extras)
}

func (r *rectangle) type6(s *Search) bool {
	if r.roof.Len() != 2 || r.roofIsSide() {
		return true
	}
	one, other := logic.UnitsOf(r.roof.First()), logic.UnitsOf(r.roof.AndNot(logic.Only(r.roof.First())).First())
	for way := 1; way <= 2; way++ {
		for digit := range r.pair.All() {
			if r.confines(s, one[way], digit) && r.confines(s, other[way], digit) &&
				!r.offer(s, Type6, r.roof, 1<<digit, one[way], other[way]) {
				return false
			}
		}
	}
	return true
}

// A deadlyPattern is a step's rectangle, as its evidence gives it.
type deadlyPattern struct {
	corners, extras, subset []logic.Candidate
	pair                    logic.Mask
}

func deadlyPatternOf(s *logic.Step) (d deadlyPattern, ok bool) {
	if len(s.Sets) == 0 || len(s.Remove) == 0 {
		return d, false
	}
	d.corners, d.pair = s.Sets[0], logic.DigitsOf(s.Sets[0])
	onCorners, subset := split(s.Pattern, within(logic.CellsOf(d.corners)))
	_, d.extras = split(onCorners, func(c logic.Candidate) bool { return d.pair.Has(c.Digit()) })
	d.subset = subset
	return d, d.pair.Len() == 2 && logic.CellsOf(d.corners).Len() == 4
}

// otherDigit names the digit of the pair that c does not have.
func (d *deadlyPattern) otherDigit(c logic.Candidate) string {
	return maskNames(d.pair &^ (1 << c.Digit()))[0]
}

func sayRectangle(s *logic.Step) string {
	d, ok := deadlyPatternOf(s)
	if !ok {
		return ""
	}
	pair, struck := digits(d.corners), s.Remove[0]
	text := fmt.Sprintf("if %s held only %s, these could be swapped for a second solution; ", and(cells(d.corners)), and(pair))
	switch {
	case s.Detail == Type1:
		return text + fmt.Sprintf("three of them can only be %s; hence %s is neither", or(pair), cellName(struck))
	case (s.Detail == Type2 || s.Detail == Type5) && len(d.extras) > 0:
		return text + oneOf(d.extras) + ", and " + seenFrom(s, d.extras)
	case len(s.Units) == 0:
		return ""
	case s.Detail == Type3 && len(d.extras) > 0 && len(d.subset) > 0:
		return text + fmt.Sprintf("%s; as %s, that uses up %s in %s", oneOf(d.extras), canOnlyBe(d.subset),
			and(digits(slices.Concat(d.extras, d.subset))), unitsName(s.Units))
	case s.Detail == Type4:
		roof, floor := split(d.corners, within(s.Units[0].Cells()))
		return text + fmt.Sprintf("%s can only be %s, and %s needs its %s in %s; %s in the other would complete that pattern",
			and(cells(floor)), or(pair), unitName(s.Units[0]), d.otherDigit(struck), or(cells(roof)), digitName(struck))
	case len(s.Units) != 2:
		return ""
	}
	sides, opposite := split(d.corners, within(logic.Peers(struck.Cell())))
	_, opposite = split(opposite, within(logic.Only(struck.Cell())))
	if s.Detail == Type6 {
		return text + fmt.Sprintf("%s have room for %s only in these corners, so if %s or %s is %[2]s, both are; then %[5]s can only be %[6]s, completing that pattern",
			unitsName(s.Units), digitName(struck), cellName(struck), and(cells(opposite)), and(cells(sides)), d.otherDigit(struck))
	}
	return text + fmt.Sprintf("if %s is %s, %s need their %s in %s; then %s can only be %[2]s, completing that pattern",
		cellName(struck), digitName(struck), unitName(s.Units[0])+" and "+unitName(s.Units[1]), d.otherDigit(struck), and(cells(sides)), and(cells(opposite)))
}

// nudgeRectangle takes the rectangle's name with its article.
func nudgeRectangle(name string) func(*logic.Step) string {
	return func(s *logic.Step) string {
		d, ok := deadlyPatternOf(s)
		if !ok {
			return ""
		}
		return lookFor(name, d.corners, region(d.corners))
	}
}

func noteRectangle(title string) func(*logic.Step) string {
	return func(s *logic.Step) string {
		d, ok := deadlyPatternOf(s)
		if !ok {
			return ""
		}
		text := noteSet(d.corners)
		if len(d.extras) > 0 {
			text += noteExtras(d.extras, d.subset)
		} else if len(s.Units) > 0 {
			locked := d.otherDigit(s.Remove[0])
			if s.Detail == Type6 {
				locked = digitName(s.Remove[0])
			}
			text += " with " + strings.Join(distinct(s.Units, func(u logic.Unit) string { return "(" + locked + ")" + noteUnits([]logic.Unit{u}) }), ", ")
		}
		return titled(typed(title, s), text)
	}
}
