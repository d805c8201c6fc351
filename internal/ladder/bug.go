package ladder

// The bivalue universal grave. If every empty cell had two candidates, and every
// digit two places in each house that lacks it, solutions would come in pairs.
// Say that all cells have two candidates but the last of this row:
//
//	{1,2} {2,3} {1,2,3}
//
// Without its 2, the digit with three places, the grid would be such a grave. A
// puzzle has one solution, so the cell is 2: type 1. The other types draw on the
// fact that one of several such extra candidates is true.
//
// Pattern holds the extra candidates, then the subset of a type 3 or the shared
// digit of a type 4. Houses holds the house of a type 3 or 4.

// A grave lists what stands between a board and a bivalue universal grave.
type grave struct {
	extras [81]mask
	digits mask // all the extras
	cells  cellSet
	first  int // the cell found first
}

func (s *solver) bug() bool {
	var g grave
	if !g.gather(&s.board) || !g.complete(&s.board) {
		return false
	}
	switch {
	case g.cells.len() == 1:
		s.beginBUG(&g, 0, Type1)
		return s.step.strikeAll(&s.board, g.cells, ^g.digits)
	case g.digits.single():
		s.beginBUG(&g, 1, Type2)
		return s.step.strikeAll(&s.board, g.cells.seenByAll(), g.digits) || s.bugType4(&g)
	default:
		return s.bugType4(&g) || s.bugType3(&g)
	}
}

// gather finds the extras, and reports whether there may be a grave.
func (g *grave) gather(b *Board) bool {
	for _, kind := range [3]House{Boxes, Rows, Columns} {
		for s := kind.slot(0); s < (kind + 9).slot(0); s++ {
			if n := b.marks[s].len(); n == 0 || n == 2 {
				continue
			}
			var suspect Candidate
			suspects := 0
			for i := range b.marks[s].all() {
				if c := members[s][i]; b.digits(c.Cell()).len() > 2 {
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
	return !g.cells.empty()
}

func (g *grave) add(c Candidate) {
	if g.cells.empty() {
		g.first = c.Cell()
	}
	g.cells.add(c.Cell())
	g.extras[c.Cell()] |= 1 << c.Digit()
	g.digits |= 1 << c.Digit()
}

// complete reports whether the board without the extras is a grave.
func (g *grave) complete(b *Board) bool {
	rest := b.marks
	for cell := range g.cells.all() {
		for digit := range g.extras[cell].all() {
			rest.drop(&homes[At(cell, digit)])
		}
	}
	for _, m := range &rest {
		if n := m.len(); n != 0 && n != 2 {
			return false
		}
	}
	return rest.cellsUpTo(2).len() == b.empty
}

func (s *solver) beginBUG(g *grave, surcharge int, detail string) {
	s.step.begin(BUG.floor()+surcharge, detail)
	for cell := range g.cells.all() {
		s.step.cite(cellSlot(cell), g.extras[cell])
	}
}

// bugType4 applies if two cells have the extras and must also hold one other digit.
func (s *solver) bugType4(g *grave) bool {
	b := &s.board
	shared := ^g.digits
	for cell := range g.cells.all() {
		shared &= b.digits(cell)
	}
	if g.cells.len() != 2 || !shared.single() {
		return false
	}
	for h := range sharedHouses(g.cells) {
		s.beginBUG(g, 1, Type4)
		s.citeSubset(h, g.cells, shared)
		for cell := range g.cells.all() {
			s.step.strike(b, cell, ^(shared | g.extras[cell]))
		}
		return true
	}
	return false
}

// bugType3 lets the cells with extras act as one cell of a naked subset.
func (s *solver) bugType3(g *grave) bool {
	for h := range sharedHouses(g.cells) {
		rest := houseCells[h].andNot(g.cells)
		cells := make([]int, 0, 9)
		for _, peer := range &peerList[g.first] {
			if rest.has(int(peer)) {
				cells = append(cells, int(peer))
			}
		}
		for n := 2; n <= 6; n++ {
			if s.bugSubset(g, h, cells, n) {
				return true
			}
		}
	}
	return false
}

// bugSubset looks among the cells for n-1 that hold n digits, the extras included.
func (s *solver) bugSubset(g *grave, h House, cells []int, n int) bool {
	b := &s.board
	others := chooser{bits: n}
	for i, cell := range cells {
		others.offer(i, b.digits(cell))
	}
	return !others.choose(n-1, 0, func(chosen, digits mask) bool {
		if g.digits&^digits != 0 {
			return true
		}
		var subset cellSet
		for i := range chosen.all() {
			subset.add(cells[i])
		}
		s.beginBUG(g, n, Type3)
		s.citeSubset(h, subset, digits)
		return !s.step.strikeAll(b, houseCells[h].andNot(g.cells).andNot(subset), digits)
	})
}
