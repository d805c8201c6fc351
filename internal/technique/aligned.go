package technique

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/text"
)

// Aligned exclusion. Both cells of the top row see both cells of the bottom row.
// If the first were 1, the second would be 2 or 3, and either leaves a cell below
// with nothing. So the first is not 1.
//
//	{1,4} {2,3}
//	{1,2} {1,3}
//
// Pattern holds the candidates of the two or three aligned cells, and those of
// the excluders: the cells that see them all and could be left with nothing.

// An alignment is a search for n cells with two or more excluders in common.
type alignment struct {
	*Search
	small    logic.CellSet // the cells that can be excluders
	eligible logic.CellSet
	takers   [logic.FullMask + 1]logic.CellSet // the cells that can take any of some digits
}

func findAligned(n int) func(*Search) {
	return func(s *Search) { align(s, n) }
}

func align(s *Search, n int) {
	p := s.pos
	a := alignment{Search: s, small: p.CellsUpTo(n)}
	for digit := range 9 {
		cells := p.CellsFor(digit)
		for lower := range 1 << digit {
			a.takers[1<<digit|lower] = a.takers[lower].Or(cells)
		}
	}
	cells := make([]int, 0, 81)
	for cell := range 81 {
		if p.Digits(cell).Several() && logic.Peers(cell).And(a.small).Len() >= 2 {
			cells = append(cells, cell)
			a.eligible.Add(cell)
		}
	}
	for i, second := range cells {
		if !s.tick(i) {
			return
		}
		excluders := a.small.And(logic.Peers(second))
		for _, first := range cells[:i] {
			common := excluders.And(logic.Peers(first))
			if !common.Several() {
				continue
			}
			if n == 2 && !a.exclude([]int{first, second}, common) || n == 3 && !a.extend(first, second, common) {
				return
			}
		}
	}
}

// extend tries as a third cell each excluder of the first two.
func (a *alignment) extend(first, second int, common logic.CellSet) bool {
	// The third must see two of the common excluders.
	var once, twice logic.CellSet
	for cell := range common.All() {
		twice = twice.Or(once.And(logic.Peers(cell)))
		once = once.Or(logic.Peers(cell))
	}
	untried := twice.And(a.small).And(a.eligible).AndNot(logic.Only(first)).AndNot(logic.Only(second))
	for _, cell := range [2]int{first, second} {
		for _, peer := range logic.PeerList(cell) {
			if third := int(peer); untried.Has(third) {
				untried = untried.AndNot(logic.Only(third))
				if !a.exclude([]int{first, second, third}, common.And(logic.Peers(third))) {
					return false
				}
			}
		}
	}
	return true
}

// exclude offers to remove the candidates of the cells that no way of filling them uses.
func (a *alignment) exclude(cells []int, excluders logic.CellSet) bool {
	p := a.pos
	var all logic.Mask
	for _, cell := range cells {
		all |= p.Digits(cell)
	}
	// With fewer than two excluders at risk, a naked subset or a wing does the same.
	atRisk := excluders.AndNot(a.takers[logic.FullMask&^all])
	if !atRisk.Several() {
		return true
	}
	needs := make([]logic.Mask, 0, 20)
	for cell := range atRisk.All() {
		needs = append(needs, p.Digits(cell))
	}
	used := fillings(&p.Marks, cells, needs)
	a.begin("")
	for i, cell := range cells {
		if p.Digits(cell) != used[i] {
			a.strike(logic.Only(cell), ^used[i])
		}
	}
	if len(a.step.Remove) == 0 {
		return true
	}
	for _, cell := range cells {
		a.citeCell(cell)
	}
	a.cite(atRisk, logic.FullMask)
	return a.offer()
}

// fillings returns the digits that each of two or three cells takes in some way
// of filling them that repeats no digit among peers and uses up none of needs.
func fillings(m *logic.Marks, cells []int, needs []logic.Mask) (used [3]logic.Mask) {
	clash := func(i, j int) logic.Mask {
		if j < len(cells) && logic.Peers(cells[i]).Has(cells[j]) {
			return logic.FullMask
		}
		return 0
	}
	clash01, clash02, clash12 := clash(0, 1), clash(0, 2), clash(1, 2)
	third := logic.FullMask + 1 // a digit that nothing needs stands in for a third cell
	if len(cells) == 3 {
		third = m.Digits(cells[2])
	}
	for xs := m.Digits(cells[0]); xs != 0; xs &= xs - 1 {
		x := xs & -xs
		for ys := m.Digits(cells[1]) &^ (x & clash01); ys != 0; ys &= ys - 1 {
			y := ys & -ys
			zs := third &^ (x&clash02 | y&clash12)
			for _, need := range needs {
				if left := need &^ (x | y); left == 0 {
					zs = 0
				} else if !left.Several() {
					zs &^= left
				}
			}
			if zs != 0 {
				used[0], used[1], used[2] = used[0]|x, used[1]|y, used[2]|zs
			}
		}
	}
	return used
}

func sayAligned(n int) func(*logic.Step) string {
	return func(s *logic.Step) string {
		cast := alignedCells(s, n)
		if cast.Empty() {
			return ""
		}
		aligned, excluders := split(s.Pattern, within(cast))
		var trials []string
		for _, c := range s.Remove {
			_, others := split(aligned, within(logic.Only(c.Cell())))
			trials = append(trials, fmt.Sprintf("if %s is %s, then %s", cellName(c), digitName(c), sayFillings(c, byCell(others), byCell(excluders))))
		}
		return fmt.Sprintf("%s see %s, which must each keep a candidate; %s", and(cells(aligned)), and(cells(excluders)), strings.Join(trials, "; "))
	}
}

// sayFillings goes through the ways to fill the other aligned cells once c is true, and
// names an excluder that each leaves with nothing.
func sayFillings(c logic.Candidate, others, excluders [][]logic.Candidate) string {
	ways := [][]logic.Candidate{{c}}
	for _, cell := range others {
		var longer [][]logic.Candidate
		for _, way := range ways {
			for _, next := range distinct(cell, func(x logic.Candidate) logic.Candidate { return x }) {
				if !slices.ContainsFunc(way, rivalOf(next)) {
					longer = append(longer, append(slices.Clip(way), next))
				}
			}
		}
		ways = longer
	}
	var cases []string
	emptied := func(way []logic.Candidate) int {
		return slices.IndexFunc(excluders, func(cell []logic.Candidate) bool { return logic.DigitsOf(cell)&^logic.DigitsOf(way) == 0 })
	}
	for _, alike := range groupBy(ways, emptied) {
		fillings := distinct(alike, func(way []logic.Candidate) string {
			var names []string
			for _, x := range way[1:] {
				names = append(names, digitName(x))
			}
			return strings.Join(names, " with ")
		})
		cases = append(cases, fmt.Sprintf("%s (which empties %s)", or(fillings), cellName(excluders[emptied(alike[0])][0])))
	}
	names := and(cells(slices.Concat(others...)))
	if cases == nil {
		return names + " cannot be filled without repeating a digit"
	}
	return names + " can only be " + text.Series(cases, ", or ")
}

// alignedCells returns n cells of the pattern for which the others, as excluders,
// bear out the step's removals. It returns none if there are no such cells.
func alignedCells(s *logic.Step, n int) logic.CellSet {
	var marks logic.Marks
	for _, c := range s.Pattern {
		marks.Add(c.Home())
	}
	bearsOut := func(cast logic.CellSet) bool {
		excluders := logic.CellsOf(s.Pattern).AndNot(cast)
		if excluders.Empty() || !excluders.AndNot(cast.SeenByAll()).Empty() {
			return false
		}
		var needs []logic.Mask
		for cell := range excluders.All() {
			needs = append(needs, marks.Digits(cell))
		}
		list := slices.Collect(cast.All())
		used := fillings(&marks, list, needs)
		return !slices.ContainsFunc(s.Remove, func(c logic.Candidate) bool { return used[slices.Index(list, c.Cell())].Has(c.Digit()) })
	}
	struck := logic.CellsOf(s.Remove)
	if struck.Empty() || slices.ContainsFunc(s.Remove, func(c logic.Candidate) bool { return !slices.Contains(s.Pattern, c) }) {
		return logic.CellSet{}
	}
	return complete(struck, n-struck.Len(), cellList(s.Pattern), bearsOut)
}

func nudgeAligned(n int) func(*logic.Step) string {
	return func(s *logic.Step) string {
		aligned, _ := split(s.Pattern, within(alignedCells(s, n)))
		if len(aligned) == 0 {
			return ""
		}
		return lookFor("an aligned "+map[int]string{2: "pair", 3: "triple"}[n], nil, region(aligned)) + ", and try each way to fill it"
	}
}

func noteAligned(n int) func(*logic.Step) string {
	return func(s *logic.Step) string {
		aligned, excluders := split(s.Pattern, within(alignedCells(s, n)))
		if len(aligned) == 0 {
			return ""
		}
		return titled(map[int]string{2: "APE", 3: "ATE"}[n], noteCandidates(aligned)+" against "+noteCandidates(excluders))
	}
}
