package technique

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
)

// Two ways to give cells two colors in turn.
//
// Simple coloring follows the units that have just two places for a digit: here the
// top row, the fourth column and the bottom row. Either every A has the digit or every B,
// so x, which sees one of each, does not: a trap. If two of one color saw each other,
// that whole color would be false: a wrap.
//
//	A . . | B . .          {1,2} . . | {1,2} . .
//	. x . | . . .            .   x . |   .   . .
//	------+------          ----------+----------
//	. B . | A . .            . {1,2} | {1,2} . .
//
// A remote pair, on the right, follows cells that have the same two candidates, each
// seeing the next. They take the two digits in turn, so x, which sees both ends, is neither.
//
// Sets holds the two colors, each in the order met, and Pattern both. For simple coloring,
// Units holds the units followed.

// The Details of simple coloring.
const (
	Trap = "trap"
	Wrap = "wrap"
)

// A coloring is a tree of cells, grown breadth first from its root.
type coloring struct {
	order  []int
	parent [81]uint8
	via    [81]logic.Unit // the unit that a cell shares with its parent
	colors [2]logic.CellSet
}

// grow colors the cells among those given that can be reached from root through the units that pass.
func (c *coloring) grow(root int, among logic.CellSet, passes func(logic.Unit) bool) {
	c.order, c.colors = append(c.order[:0], root), [2]logic.CellSet{logic.Only(root)}
	for next := 0; next < len(c.order); next++ {
		cell := c.order[next]
		for _, u := range logic.UnitsOf(cell) {
			if !passes(u) {
				continue
			}
			for child := range u.Cells().And(among).AndNot(c.cells()).All() {
				c.order, c.parent[child], c.via[child] = append(c.order, child), uint8(cell), u
				c.colors[1-c.colorOf(cell)].Add(child)
			}
		}
	}
}

func (c *coloring) cells() logic.CellSet { return c.colors[0].Or(c.colors[1]) }

func (c *coloring) colorOf(cell int) int {
	if c.colors[0].Has(cell) {
		return 0
	}
	return 1
}

// trapped returns the other cells that see both colors among the kept ones.
func (c *coloring) trapped(kept logic.CellSet) logic.CellSet {
	return c.colors[0].And(kept).SeenByAny().And(c.colors[1].And(kept).SeenByAny()).AndNot(c.cells())
}

// cite gives the step the two colors of the kept cells.
func (c *coloring) cite(s *Search, kept logic.CellSet, digits logic.Mask) {
	for _, color := range c.colors {
		start := len(s.step.Pattern)
		for _, cell := range c.order {
			if color.And(kept).Has(cell) {
				s.cite(logic.Only(cell), digits)
			}
		}
		s.step.Sets = append(s.step.Sets, slices.Clip(s.step.Pattern[start:]))
	}
}

func findColorings(s *Search) {
	c := coloring{order: make([]int, 0, 81)}
	for digit := range 9 {
		places := s.pos.CellsFor(digit)
		for left := places; !left.Empty(); left = left.AndNot(c.cells()) {
			c.grow(left.First(), places, func(u logic.Unit) bool { return s.pos.Marks[u.Slot(digit)].Len() == 2 })
			if len(c.order) > 2 && !c.offerColors(s, places, digit) {
				return
			}
		}
	}
}

func (c *coloring) offerColors(s *Search, places logic.CellSet, digit int) bool {
	offer := func(detail string, kept, victims logic.CellSet) bool {
		s.begin(detail)
		s.strike(victims, 1<<digit)
		c.cite(s, kept, 1<<digit)
		for _, cell := range c.order[1:] {
			if kept.Has(cell) && kept.Has(int(c.parent[cell])) {
				s.citeUnit(c.via[cell])
			}
		}
		return s.offer()
	}
	for _, color := range c.colors {
		if color.Meets(color.SeenByAny()) && !offer(Wrap, c.cells(), color) {
			return false
		}
	}
	victims := c.trapped(c.cells()).And(places)
	return victims.Empty() || offer(Trap, c.pruned(victims), victims)
}

// pruned returns the cells of the tree without the twigs that the victims do not need.
func (c *coloring) pruned(victims logic.CellSet) logic.CellSet {
	kept := c.cells()
	for before := (logic.CellSet{}); kept != before; {
		before = kept
		var neighbours [81]uint8
		for _, cell := range c.order[1:] {
			if kept.Has(cell) && kept.Has(int(c.parent[cell])) {
				neighbours[cell]++
				neighbours[c.parent[cell]]++
			}
		}
		for _, cell := range c.order {
			if rest := kept.AndNot(logic.Only(cell)); neighbours[cell] == 1 && victims.Within(c.trapped(rest)) {
				kept = rest
			}
		}
	}
	return kept
}

func findRemotePairs(s *Search) {
	p := s.pos
	var byPair [9][9]logic.CellSet
	for cell := range p.CellsUpTo(2).All() {
		digits := p.Digits(cell)
		byPair[digits.First()][(digits & (digits - 1)).First()].Add(cell)
	}
	type ends struct {
		first, last int
		among       logic.CellSet
	}
	c := coloring{order: make([]int, 0, 81)}
	everyUnit := func(logic.Unit) bool { return true }
	found := newShortlist[ends](s)
	for x := range byPair {
		for y, among := range &byPair[x] {
			if among.Len() < 4 {
				continue
			}
			for first := range among.All() {
				c.grow(first, among, everyUnit)
				for last := range c.colors[1].AndNot(logic.Peers(first)).All() {
					path := c.pathTo(last)
					seen := c.colors[0].And(path).SeenByAny().And(c.colors[1].And(path).SeenByAny()).AndNot(path)
					var victims layers
					victims[x], victims[y] = seen.And(p.CellsFor(x)), seen.And(p.CellsFor(y))
					if victims[x].Or(victims[y]).Meets(logic.Peers(first).And(logic.Peers(last))) {
						if proof := found.admit(&victims, path.Len()); proof != nil {
							*proof = ends{first, last, among}
						}
					}
				}
			}
		}
	}
	found.offer(func(e ends) {
		s.begin("")
		c.grow(e.first, e.among, everyUnit)
		c.cite(s, c.pathTo(e.last), logic.FullMask)
	})
}

// pathTo returns the cells from the root to the one given.
func (c *coloring) pathTo(cell int) logic.CellSet {
	path := logic.Only(cell)
	for cell != c.order[0] {
		cell = int(c.parent[cell])
		path.Add(cell)
	}
	return path
}

func hasColors(s *logic.Step, digits int) bool {
	return hasSets(s, 2) && logic.DigitsOf(slices.Concat(s.Sets...)).Len() == digits
}

func sayColoring(s *logic.Step) string {
	if !hasColors(s, 1) || len(s.Units) == 0 {
		return ""
	}
	digit := digitName(s.Sets[0][0])
	text := fmt.Sprintf("following the units with just two places for %s, it goes either in all of A (%s) or in all of B (%s); ",
		digit, strings.Join(cells(s.Sets[0]), ", "), strings.Join(cells(s.Sets[1]), ", "))
	if s.Detail != Wrap {
		return text + "no cell that sees one of each can be " + digit
	}
	color := "A"
	if slices.Contains(s.Sets[1], s.Remove[0]) {
		color = "B"
	}
	for i, x := range s.Remove {
		for _, y := range s.Remove[:i] {
			if u, ok := sharedUnit(logic.CellsOf([]logic.Candidate{x, y})); ok {
				return text + fmt.Sprintf("%s cannot have it in both %s and %s, which rules out %s", unitName(u), cellName(y), cellName(x), color)
			}
		}
	}
	return ""
}

func nudgeColoring(s *logic.Step) string {
	if sayColoring(s) == "" {
		return ""
	}
	return "color the places for " + digitName(s.Sets[0][0]) + " in turn, along units that have just two, starting in " + unitName(s.Units[0])
}

func noteColoring(s *logic.Step) string {
	if !hasColors(s, 1) {
		return ""
	}
	return titled(detailed("Simple Coloring", s), noteSet(s.Sets[0])+" = "+noteSet(s.Sets[1]))
}

// remotePath returns a candidate from each cell of a remote pair, in order, or nil.
func remotePath(s *logic.Step) (path []logic.Candidate) {
	if !hasColors(s, 2) {
		return nil
	}
	odd, even := byCell(s.Sets[0]), byCell(s.Sets[1])
	for i := 0; i < len(odd) && len(odd) == len(even); i++ {
		path = append(path, odd[i][0], even[i][0])
	}
	return path
}

func sayRemotePair(s *logic.Step) string {
	path := remotePath(s)
	if path == nil {
		return ""
	}
	return fmt.Sprintf("%s can only be %s, and each sees the next; hence %s are one digit and %s the other, and a cell that sees one of each is neither",
		and(cells(path)), or(digits(s.Sets[0])), and(cells(s.Sets[0])), and(cells(s.Sets[1])))
}

func nudgeRemotePair(s *logic.Step) string {
	path := remotePath(s)
	if path == nil {
		return ""
	}
	return lookFor("a remote pair", s.Sets[0], region(path))
}

func noteRemotePair(s *logic.Step) string {
	var nodes []string
	for i, c := range remotePath(s) {
		pair := digits(slices.Concat(s.Sets...))
		nodes = append(nodes, "("+pair[i%2]+"="+pair[1-i%2]+")"+cellName(c))
	}
	if nodes == nil {
		return ""
	}
	return titled("Remote Pair", strings.Join(nodes, " - "))
}
