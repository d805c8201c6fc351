package ladder

// Aligned exclusion. Both cells of the top row see both cells of the bottom row.
// If the first were 1, the second would be 2 or 3, and either leaves a cell below
// with nothing. So the first is not 1.
//
//	{1,4} {2,3}
//	{1,2} {1,3}
//
// Pattern holds the candidates of the two or three aligned cells, then those of
// the excluders: the cells that see them all and could be left with nothing.

// An alignment is a search for n cells with two or more excluders in common.
type alignment struct {
	*solver
	rung     Rung
	small    cellSet // the cells that can be excluders
	eligible cellSet
	takers   [fullMask + 1]cellSet // the cells that can take any of some digits
}

func (s *solver) aligned(rung Rung) bool {
	b := &s.board
	a := alignment{solver: s, rung: rung, small: b.cellsUpTo(rung.Size())}
	for digit := range 9 {
		cells := b.cellsFor(digit)
		for lower := range 1 << digit {
			a.takers[1<<digit|lower] = a.takers[lower].or(cells)
		}
	}
	cells := make([]int, 0, 81)
	for cell := range 81 {
		if b.digits(cell).several() && peersOf[cell].and(a.small).len() >= 2 {
			cells = append(cells, cell)
			a.eligible.add(cell)
		}
	}
	for i, second := range cells {
		if s.clock.tickBy(i) {
			return false
		}
		excluders := a.small.and(peersOf[second])
		for _, first := range cells[:i] {
			common := excluders.and(peersOf[first])
			if !common.several() {
				continue
			}
			if rung == AlignedPair && a.exclude([]int{first, second}, common) ||
				rung == AlignedTriple && a.extend(first, second, common) {
				return true
			}
		}
	}
	return false
}

// extend tries as a third cell each excluder of the first two.
func (a *alignment) extend(first, second int, common cellSet) bool {
	// The third must see two of the common excluders.
	var once, twice cellSet
	for cell := range common.all() {
		twice = twice.or(once.and(peersOf[cell]))
		once = once.or(peersOf[cell])
	}
	untried := twice.and(a.small).and(a.eligible).andNot(only(first)).andNot(only(second))
	for _, cell := range [2]int{first, second} {
		for _, peer := range &peerList[cell] {
			if third := int(peer); untried.has(third) {
				untried = untried.andNot(only(third))
				if a.exclude([]int{first, second, third}, common.and(peersOf[third])) {
					return true
				}
			}
		}
	}
	return false
}

// exclude removes the candidates of the cells that no way of filling them uses.
func (a *alignment) exclude(cells []int, excluders cellSet) bool {
	b := &a.board
	var all mask
	for _, cell := range cells {
		all |= b.digits(cell)
	}
	// With fewer than two excluders at risk, a naked subset or a wing does the same.
	atRisk := excluders.andNot(a.takers[fullMask&^all])
	if !atRisk.several() {
		return false
	}
	needs := make([]mask, 0, 20)
	for cell := range atRisk.all() {
		needs = append(needs, b.digits(cell))
	}
	used := b.fillings(cells, needs)
	a.step.begin(a.rung.floor(), "")
	for i, cell := range cells {
		a.step.strike(b, cell, ^used[i])
	}
	if len(a.step.Remove) == 0 {
		return false
	}
	for _, cell := range cells {
		a.step.citeCell(b, cell)
	}
	for cell := range atRisk.all() {
		a.step.citeCell(b, cell)
	}
	return true
}

// fillings returns the digits that each of two or three cells takes in some way
// of filling them that repeats no digit among peers and uses up none of needs.
func (b *Board) fillings(cells []int, needs []mask) (used [3]mask) {
	clash := func(i, j int) mask {
		if j < len(cells) && peersOf[cells[i]].has(cells[j]) {
			return fullMask
		}
		return 0
	}
	clash01, clash02, clash12 := clash(0, 1), clash(0, 2), clash(1, 2)
	third := fullMask + 1 // a digit that nothing needs stands in for a third cell
	if len(cells) == 3 {
		third = b.digits(cells[2])
	}
	for xs := b.digits(cells[0]); xs != 0; xs &= xs - 1 {
		x := xs & -xs
		for ys := b.digits(cells[1]) &^ (x & clash01); ys != 0; ys &= ys - 1 {
			y := ys & -ys
			zs := third &^ (x&clash02 | y&clash12)
			for _, need := range needs {
				if left := need &^ (x | y); left == 0 {
					zs = 0
				} else if !left.several() {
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
