package technique

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Unique rectangles and loops. These four cells lie in two rows, two columns and
// two boxes. If they held only 1 and 2, the digits could be swapped for a second
// solution. A puzzle has one, so the last cell is 5: type 1. The other types
// draw on the same fact when several cells have extra digits.
//
//	{1,2} . . | {1,2}
//	{1,2} . . | {1,2,5}
//
// Pattern holds the two digits in each cell round the loop, the extra digits, and
// the subset of a type 3. Units holds the unit of a type 3 or 4.

// A loopSearch walks from a cell with two candidates through cells that have both.
type loopSearch struct {
	*Search
	pair   logic.Mask
	viable logic.CellSet // the cells that have both and may be on a loop
	path   [18]uint8
	length int
	extra  logic.CellSet // the cells of the path with more candidates
	units  [2]uint32     // those of the path's even cells, and of its odd cells
}

// findLoops meets a loop from each of its cells with two candidates, both ways round.
func findLoops(s *Search) {
	p := s.pos
	l := loopSearch{Search: s}
	var cellsFor [9]logic.CellSet
	for digit := range cellsFor {
		cellsFor[digit] = p.CellsFor(digit)
	}
	for cell := range p.CellsUpTo(2).All() {
		l.pair = p.Digits(cell)
		holders := cellsFor[l.pair.First()].And(cellsFor[(l.pair & (l.pair - 1)).First()])
		if l.viable = withCompany(holders, cell); l.viable.Has(cell) {
			l.visit(cell, -1, holders, 0)
		}
	}
}

// withCompany drops the cells that are alone in a unit, until none is or start
// has gone. No loop passes through those.
func withCompany(cells logic.CellSet, start int) logic.CellSet {
	alone := func(cell int) bool {
		in := logic.UnitsOf(cell)
		return !cells.And(in[0].Cells()).Several() ||
			!cells.And(in[1].Cells()).Several() || !cells.And(in[2].Cells()).Several()
	}
	for before := (logic.CellSet{}); cells != before; {
		if alone(start) {
			return logic.CellSet{}
		}
		before = cells
		for cell := range before.All() {
			if alone(cell) {
				cells = cells.AndNot(logic.Only(cell))
			}
		}
	}
	return cells
}

// visit extends the path by a cell, reached through the given kind of unit.
// Like Sudoku Explainer, it lets the extra digits of cells that it only looks
// at count against those that come after them.
func (l *loopSearch) visit(cell, reachedBy int, unused logic.CellSet, extras logic.Mask) {
	in := logic.UnitsOf(cell)
	own := uint32(1)<<in[0] | 1<<in[1] | 1<<in[2]
	parity := l.length % 2
	if l.units[parity]&own != 0 || !l.tick(1) {
		return
	}
	outerExtra := l.extra
	if l.pos.Digits(cell) != l.pair {
		l.extra.Add(cell)
	}
	l.units[parity] |= own
	l.path[l.length] = uint8(cell)
	l.length++
	unused = unused.AndNot(logic.Only(cell))

	for kind, u := range in {
		if kind == reachedBy {
			continue
		}
		if l.length >= 4 && l.units[0] == l.units[1] && u.Cells().Has(int(l.path[0])) {
			l.examine()
		}
		for next := range u.Cells().And(unused).All() {
			more := l.pos.Digits(next) &^ l.pair
			extras |= more
			if l.viable.Has(next) && (more == 0 || !l.extra.Several() || extras.Single()) {
				l.visit(next, kind, unused, extras)
			}
		}
	}

	l.length--
	l.units[parity] &^= own
	l.extra = outerExtra
}

// examine tries the types that fit the path, which is a loop.
func (l *loopSearch) examine() {
	var extras logic.Mask
	for cell := range l.extra.All() {
		extras |= l.pos.Digits(cell) &^ l.pair
	}
	switch n := l.extra.Len(); {
	case n == 0:
	case n == 1:
		l.draft(Type1, l.extra, l.pair)
		l.offer()
	case extras.Single():
		l.draft(Type2, l.extra.SeenByAll(), extras)
		l.offer()
	default:
		for n := extras.Len(); n <= 4; n++ {
			for u := range logic.SharedUnits(l.extra) {
				l.nakedType3(u, n, extras)
				l.hiddenType3(u, n, extras)
			}
		}
	}
	if l.extra.Len() == 2 {
		l.type4()
	}
}

// type4 applies if one of the pair must go in the two extra cells: then the other cannot.
func (l *loopSearch) type4() {
	for digit := range l.pair.All() {
		for u := range logic.SharedUnits(l.extra) {
			if l.pos.Marks[u.Slot(digit)].Len() == 2 {
				l.draft(Type4, l.extra, l.pair&^(1<<digit))
				l.citeUnit(u)
				l.offer()
				return
			}
		}
	}
}

// nakedType3 lets the two extra cells act as one cell of a naked subset of size n.
func (l *loopSearch) nakedType3(u logic.Unit, n int, extras logic.Mask) {
	p := l.pos
	if p.Vacant(u) < 2*n {
		return
	}
	inBoth := extras
	for cell := range l.extra.All() {
		inBoth &= p.Digits(cell)
	}
	others := cellChooser(p, u, n)
	others.among &^= u.PositionsOf(l.extra)
	others.choose(n-1, extras, func(chosen, digits logic.Mask) bool {
		subset := u.CellsAt(chosen)
		if p.DigitsIn(subset)|inBoth != digits {
			return true
		}
		l.draft(Type3, u.Cells().AndNot(l.extra).AndNot(subset), digits)
		l.citeUnit(u)
		l.cite(subset, digits)
		return l.offer()
	})
}

// hiddenType3 lets them act as one cell of a hidden subset that includes the pair.
func (l *loopSearch) hiddenType3(u logic.Unit, n int, extras logic.Mask) {
	p := l.pos
	if p.Vacant(u) <= 2*n {
		return
	}
	further := chooser{bits: n - 1}
	var pairPlaces logic.Mask
	for digit := range 9 {
		places := p.Marks[u.Slot(digit)]
		if l.pair.Has(digit) {
			pairPlaces |= places
		} else if places != 0 && !extras.Has(digit) {
			further.items[digit] = places
			further.among |= 1 << digit
		}
	}
	further.choose(n-2, pairPlaces&^u.PositionsOf(l.extra), func(digits, places logic.Mask) bool {
		subset := u.CellsAt(places)
		l.draft(Type3Hidden, subset, ^(digits | l.pair))
		l.citeUnit(u)
		l.cite(subset, digits|l.pair)
		return l.offer()
	})
}

// draft begins the step that removes the digits from the cells, on the strength of the loop.
func (l *loopSearch) draft(detail string, cells logic.CellSet, digits logic.Mask) {
	l.begin(detail)
	if l.pos.DigitsIn(cells)&digits == 0 {
		return
	}
	l.strike(cells, digits)
	l.step.Length = l.length
	for _, cell := range l.path[:l.length] {
		l.cite(logic.Only(int(cell)), l.pair)
	}
	l.cite(l.extra, ^l.pair)
}

// loopOf returns the cells of a step's loop, and the two digits that they all have.
// They are all the cells of its pattern, unless it has a subset. Then they are those
// outside the subset's unit, and two inside that have extras and close the loop.
func loopOf(s *logic.Step) (loop logic.CellSet, pair logic.Mask) {
	var unit logic.CellSet
	if (s.Detail == Type3 || s.Detail == Type3Hidden) && len(s.Units) == 1 {
		unit = s.Units[0].Cells()
	}
	inside, outside := split(s.Pattern, within(unit))
	pair = logic.FullMask
	for _, cell := range byCell(outside) {
		pair &= logic.DigitsOf(cell)
	}
	if unit.Empty() {
		return logic.CellsOf(outside), pair
	}
	var closers []int
	for _, cell := range byCell(inside) {
		if digits := logic.DigitsOf(cell); digits&pair == pair && digits != pair && !logic.CellsOf(s.Remove).Has(cell[0].Cell()) {
			closers = append(closers, cell[0].Cell())
		}
	}
	return complete(logic.CellsOf(outside), 2, closers, isLoop), pair
}

// isLoop reports whether each unit has two of the cells, or none.
func isLoop(cells logic.CellSet) bool {
	for u := range logic.NumUnits {
		if n := cells.And(u.Cells()).Len(); n != 0 && n != 2 {
			return false
		}
	}
	return true
}

// loopRoles divides a step's pattern. There is no loop if the pattern has none.
func loopRoles(s *logic.Step) (loop, extras, subset []logic.Candidate) {
	loopCells, pair := loopOf(s)
	onLoop, subset := split(s.Pattern, within(loopCells))
	loop, extras = split(onLoop, func(c logic.Candidate) bool { return pair.Has(c.Digit()) })
	if pair.Len() != 2 || loopCells.Len() < 4 || len(extras) == 0 {
		return nil, nil, nil
	}
	return loop, extras, subset
}

func sayLoop(s *logic.Step) string {
	loop, extras, subset := loopRoles(s)
	if loop == nil {
		return ""
	}
	pair := digits(loop)
	text := fmt.Sprintf("if %s held only %s, these could be swapped for a second solution; ", and(cells(loop)), and(pair))
	switch {
	case s.Detail == Type1:
		return text + keepsOnly(extras)
	case s.Detail == Type2:
		return text + oneOf(extras) + ", and " + seenFrom(s, extras)
	case len(s.Units) != 1 || len(s.Remove) == 0:
		return ""
	case s.Detail == Type3 && len(subset) > 0:
		return text + usesUp(extras, subset, s.Units[0])
	case s.Detail == Type3Hidden && len(subset) > 0:
		needed := digits(slices.Concat(loop, subset))
		return text + fmt.Sprintf("hence at most one of %s is %s, and the only other room for %s in %s is %s, which they must fill",
			and(cells(extras)), or(pair), and(needed), unitName(s.Units[0]), and(cells(subset)))
	case s.Detail == Type4:
		kept := slices.DeleteFunc(pair, func(d string) bool { return d == digitName(s.Remove[0]) })
		return text + fmt.Sprintf("%s must have its %s in %s, and %s in the other would complete that pattern",
			unitName(s.Units[0]), or(kept), or(cells(extras)), digitName(s.Remove[0]))
	}
	return ""
}

func nudgeLoop(s *logic.Step) string {
	switch loop, _, _ := loopRoles(s); logic.CellsOf(loop).Len() {
	case 0:
		return ""
	case 4:
		return lookFor("a unique rectangle", loop, region(loop))
	default:
		return lookFor("a unique loop", loop, region(loop))
	}
}

func noteLoop(s *logic.Step) string {
	loop, extras, subset := loopRoles(s)
	if loop == nil {
		return ""
	}
	name := "Unique Loop"
	if logic.CellsOf(loop).Len() == 4 {
		name = "Unique Rectangle"
	}
	if s.Detail == Type4 && len(s.Remove) > 0 {
		shared, _ := split(loop, within(logic.CellsOf(extras)))
		_, subset = split(shared, sameDigit(s.Remove[0]))
	}
	return titled(typed(name, s), noteSet(loop)+noteExtras(extras, subset))
}
