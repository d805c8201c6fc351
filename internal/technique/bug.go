package technique

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// The bivalue universal grave. If every empty cell had two candidates, and every
// digit two places in each unit that lacks it, solutions would come in pairs.
// Say that all cells have two candidates but the last of this row:
//
//	{1,2} {2,3} {1,2,3}
//
// Without its 2, the digit with three places, the grid would be such a grave. A
// puzzle has one solution, so the cell is 2: type 1. The other types draw on the
// fact that one of several such extra candidates is true.
//
// Pattern holds the extra candidates. A type 3 adds its subset and a type 4 its
// shared digit, which Sets holds too, and Units holds their unit.

// A grave lists what stands between a position and a bivalue universal grave.
type grave struct {
	extras [81]logic.Mask
	digits logic.Mask // all the extras
	cells  logic.CellSet
	first  int // the cell found first
}

func findGrave(s *Search) {
	var g grave
	if !g.gather(s.pos) || !g.complete(s.pos) {
		return
	}
	switch {
	case g.cells.Len() == 1:
		g.begin(s, Type1)
		s.strike(g.cells, ^g.digits)
		s.offer()
	case g.digits.Single():
		g.begin(s, Type2)
		s.strike(g.cells.SeenByAll(), g.digits)
		if s.offer() {
			g.type4(s)
		}
	case g.type4(s):
		g.type3(s)
	}
}

// gather finds the extras, and reports whether there may be a grave.
func (g *grave) gather(p *logic.Position) bool {
	for _, kind := range [3]logic.Unit{logic.Boxes, logic.Rows, logic.Columns} {
		for s := kind.Slot(0); s < (kind + 9).Slot(0); s++ {
			if n := p.Marks[s].Len(); n == 0 || n == 2 {
				continue
			}
			var suspect logic.Candidate
			suspects := 0
			for i := range p.Marks[s].All() {
				if c := s.Member(i); p.Digits(c.Cell()).Len() > 2 {
					suspect = c
					suspects++
				}
			}
			switch suspects {
			case 0:
				return false
			case 1:
				g.add(suspect)
			}
		}
	}
	return !g.cells.Empty()
}

func (g *grave) add(c logic.Candidate) {
	if g.cells.Empty() {
		g.first = c.Cell()
	}
	g.cells.Add(c.Cell())
	g.extras[c.Cell()] |= 1 << c.Digit()
	g.digits |= 1 << c.Digit()
}

// complete reports whether the position without the extras is a grave.
func (g *grave) complete(p *logic.Position) bool {
	rest := p.Marks
	for cell := range g.cells.All() {
		for digit := range g.extras[cell].All() {
			rest.Drop(logic.At(cell, digit).Home())
		}
	}
	for _, m := range &rest {
		if n := m.Len(); n != 0 && n != 2 {
			return false
		}
	}
	return rest.CellsUpTo(2).Len() == p.Unfilled()
}

func (g *grave) begin(s *Search, detail string) {
	s.begin(detail)
	for cell := range g.cells.All() {
		s.cite(logic.Only(cell), g.extras[cell])
	}
}

// type4 applies if two cells have the extras and must also hold one other digit.
func (g *grave) type4(s *Search) bool {
	shared := ^g.digits
	for cell := range g.cells.All() {
		shared &= s.pos.Digits(cell)
	}
	if g.cells.Len() != 2 || !shared.Single() {
		return true
	}
	for u := range logic.SharedUnits(g.cells) {
		g.begin(s, Type4)
		s.citeUnit(u)
		s.citeSet(g.cells, shared)
		for cell := range g.cells.All() {
			s.strike(logic.Only(cell), ^(shared | g.extras[cell]))
		}
		return s.offer()
	}
	return true
}

// type3 lets the cells with extras act as one cell of a naked subset.
func (g *grave) type3(s *Search) {
	for u := range logic.SharedUnits(g.cells) {
		rest := u.Cells().AndNot(g.cells)
		cells := make([]int, 0, 9)
		for _, peer := range logic.PeerList(g.first) {
			if rest.Has(int(peer)) {
				cells = append(cells, int(peer))
			}
		}
		for n := 2; n <= 6; n++ {
			if !g.subsets(s, u, cells, n) {
				return
			}
		}
	}
}

// subsets looks among the cells for n-1 that hold n digits, the extras included.
func (g *grave) subsets(s *Search, u logic.Unit, cells []int, n int) bool {
	others := chooser{bits: n}
	for i, cell := range cells {
		others.offer(i, s.pos.Digits(cell))
	}
	return others.choose(n-1, 0, func(chosen, digits logic.Mask) bool {
		if g.digits&^digits != 0 {
			return true
		}
		var subset logic.CellSet
		for i := range chosen.All() {
			subset.Add(cells[i])
		}
		g.begin(s, Type3)
		s.citeUnit(u)
		s.citeSet(subset, digits)
		s.strike(u.Cells().AndNot(g.cells).AndNot(subset), digits)
		return s.offer()
	})
}

func graveRoles(s *logic.Step) (set, extras []logic.Candidate) {
	members := graveSet(s)
	return split(s.Pattern, func(c logic.Candidate) bool { return slices.Contains(members, c) })
}

func sayGrave(s *logic.Step) string {
	set, extras := graveRoles(s)
	if len(extras) == 0 {
		return ""
	}
	text := fmt.Sprintf("without %s, every empty cell would have two candidates and every digit two places in each unit that lacks it, "+
		"which cannot give exactly one solution; ", gather(extras, "in"))
	switch {
	case s.Detail == Type1:
		return text + keepsOnly(extras)
	case s.Detail == Type2:
		return text + oneOf(extras) + ", and " + seenFrom(s, extras)
	case len(set) == 0 || len(s.Units) != 1:
		return ""
	case s.Detail == Type3:
		return text + usesUp(extras, set, s.Units[0])
	case s.Detail == Type4:
		return text + fmt.Sprintf("%s, and %s needs the other cell for its %s, which fills both", oneOf(extras), unitName(s.Units[0]), or(digits(set)))
	}
	return ""
}

// graveSet returns the set of a type 3 or 4. A stored step may have no Sets, and then
// the set is at the end of Pattern: nothing else tells it from the extras.
func graveSet(s *logic.Step) []logic.Candidate {
	switch {
	case len(s.Sets) > 0:
		return s.Sets[0]
	case s.Detail == Type3 && len(s.Pattern) > 0:
		cells, size := byCell(s.Pattern), logic.DigitsOf(s.Pattern).Len()-1
		return slices.Concat(cells[max(0, len(cells)-size):]...)
	case s.Detail == Type4:
		return s.Pattern[max(0, len(s.Pattern)-2):]
	}
	return nil
}

func nudgeGrave(s *logic.Step) string {
	_, extras := graveRoles(s)
	if len(extras) == 0 {
		return ""
	}
	return "look for a BUG: every empty cell has just two candidates, except in " + region(extras)
}

func noteGrave(s *logic.Step) string {
	set, extras := graveRoles(s)
	if len(extras) == 0 {
		return ""
	}
	return titled(typed("BUG", s), "grave"+noteExtras(extras, set))
}
