package ladder

// Unique rectangles and loops. These four cells lie in two rows, two columns and
// two boxes. If they held only 1 and 2, the digits could be swapped for a second
// solution. A puzzle has one, so the last cell is 5: type 1. The other types
// draw on the same fact when several cells have extra digits.
//
//	{1,2} . . | {1,2}
//	{1,2} . . | {1,2,5}
//
// Pattern holds the two digits in each cell round the loop, then the extra
// digits, then the subset of a type 3. Houses holds the house of a type 3 or 4.

// A loopSearch walks from a cell with two candidates through cells that have both.
type loopSearch struct {
	*solver
	pair   mask
	viable cellSet // the cells that have both and may be on a loop
	path   [18]uint8
	length int
	extra  cellSet   // the cells of the path with more candidates
	houses [2]uint32 // those of the path's even cells, and of its odd cells
	best   int       // the rank of the step in hand
}

const noLoop = 1 << 30

func (s *solver) uniqueLoop() bool {
	b := &s.board
	l := loopSearch{solver: s, best: noLoop}
	var cellsFor [9]cellSet
	for digit := range cellsFor {
		cellsFor[digit] = b.cellsFor(digit)
	}
	for cell := range b.cellsUpTo(2).all() {
		l.pair = b.digits(cell)
		holders := cellsFor[l.pair.first()].and(cellsFor[(l.pair & (l.pair - 1)).first()])
		if l.viable = withCompany(holders, cell); l.viable.has(cell) {
			l.visit(cell, -1, holders, 0)
		}
	}
	return l.best != noLoop && !s.clock.stopped
}

// withCompany drops the cells that are alone in a house, until none is or start
// has gone. No loop passes through those.
func withCompany(cells cellSet, start int) cellSet {
	alone := func(cell int) bool {
		in := housesOf(cell)
		return !cells.and(houseCells[in[0]]).several() ||
			!cells.and(houseCells[in[1]]).several() || !cells.and(houseCells[in[2]]).several()
	}
	for before := (cellSet{}); cells != before; {
		if alone(start) {
			return cellSet{}
		}
		before = cells
		for cell := range before.all() {
			if alone(cell) {
				cells = cells.andNot(only(cell))
			}
		}
	}
	return cells
}

// visit extends the path by a cell, reached through the given kind of house.
// Like Sudoku Explainer, it lets the extra digits of cells that it only looks
// at count against those that come after them.
func (l *loopSearch) visit(cell, reachedBy int, unused cellSet, extras mask) {
	in := housesOf(cell)
	own := uint32(1)<<in[0] | 1<<in[1] | 1<<in[2]
	parity := l.length % 2
	if l.houses[parity]&own != 0 || l.clock.tick() {
		return
	}
	outerExtra := l.extra
	if l.board.digits(cell) != l.pair {
		l.extra.add(cell)
	}
	l.houses[parity] |= own
	l.path[l.length] = uint8(cell)
	l.length++
	unused = unused.andNot(only(cell))

	for kind, h := range in {
		if kind == reachedBy {
			continue
		}
		if l.length >= 4 && l.houses[0] == l.houses[1] && houseCells[h].has(int(l.path[0])) {
			l.examine()
		}
		for next := range houseCells[h].and(unused).all() {
			more := l.board.digits(next) &^ l.pair
			extras |= more
			if l.viable.has(next) && (more == 0 || !l.extra.several() || extras.single()) {
				l.visit(next, kind, unused, extras)
			}
		}
	}

	l.length--
	l.houses[parity] &^= own
	l.extra = outerExtra
}

// examine tries the types that fit the path, which is a loop.
func (l *loopSearch) examine() {
	var extras mask
	for cell := range l.extra.all() {
		extras |= l.board.digits(cell) &^ l.pair
	}
	switch n := l.extra.len(); {
	case n == 0:
	case n == 1:
		l.offer(1, 0, Type1, l.extra, l.pair)
	case extras.single():
		l.offer(2, 0, Type2, l.extra.seenByAll(), extras)
	default:
		for n := extras.len(); n <= 4; n++ {
			for h := range sharedHouses(l.extra) {
				l.nakedType3(h, n, extras)
				l.hiddenType3(h, n, extras)
			}
		}
	}
	if l.extra.len() == 2 {
		l.type4()
	}
}

// type4 applies if one of the pair must go in the two extra cells: then the other cannot.
func (l *loopSearch) type4() {
	for digit := range l.pair.all() {
		for h := range sharedHouses(l.extra) {
			if l.board.marks[h.slot(digit)].len() == 2 {
				if l.offer(4, 0, Type4, l.extra, l.pair&^(1<<digit)) {
					l.step.citeHouse(h)
				}
				return
			}
		}
	}
}

// nakedType3 lets the two extra cells act as one cell of a naked subset of size n.
func (l *loopSearch) nakedType3(h House, n int, extras mask) {
	b := &l.board
	if int(b.vacant[h]) < 2*n {
		return
	}
	inBoth := extras
	for cell := range l.extra.all() {
		inBoth &= b.digits(cell)
	}
	others := b.cellChooser(h, n)
	others.among &^= h.positionsOf(l.extra)
	others.choose(n-1, extras, func(chosen, digits mask) bool {
		subset := h.cellsAt(chosen)
		if b.digitsIn(subset)|inBoth == digits &&
			l.offer(3, n-1, Type3, houseCells[h].andNot(l.extra).andNot(subset), digits) {
			l.citeSubset(h, subset, digits)
		}
		return true
	})
}

// hiddenType3 lets them act as one cell of a hidden subset that includes the pair.
func (l *loopSearch) hiddenType3(h House, n int, extras mask) {
	b := &l.board
	if int(b.vacant[h]) <= 2*n {
		return
	}
	further := chooser{bits: n - 1}
	var pairPlaces mask
	for digit := range 9 {
		places := b.marks[h.slot(digit)]
		if l.pair.has(digit) {
			pairPlaces |= places
		} else if places != 0 && !extras.has(digit) {
			further.items[digit] = places
			further.among |= 1 << digit
		}
	}
	further.choose(n-2, pairPlaces&^h.positionsOf(l.extra), func(digits, places mask) bool {
		if subset := h.cellsAt(places); l.offer(3, n-2, Type3Hidden, subset, ^(digits | l.pair)) {
			l.citeSubset(h, subset, digits|l.pair)
		}
		return true
	})
}

// offer takes the step that removes the digits from the cells, if it removes
// anything and ranks before the step in hand.
func (l *loopSearch) offer(kind, surcharge int, detail string, cells cellSet, digits mask) bool {
	b := &l.board
	rating := UniqueLoop.floor() + surcharge + (l.length-4)/2
	if l.length >= 10 {
		rating = 50 + surcharge
	}
	rank := 10*rating + kind
	if rank >= l.best || b.digitsIn(cells)&digits == 0 {
		return false
	}
	l.best = rank
	l.step.begin(rating, detail)
	for _, cell := range l.path[:l.length] {
		l.step.cite(cellSlot(int(cell)), l.pair)
	}
	for cell := range l.extra.all() {
		l.step.cite(cellSlot(cell), b.digits(cell)&^l.pair)
	}
	return l.step.strikeAll(b, cells, digits)
}

func (s *solver) citeSubset(h House, cells cellSet, digits mask) {
	s.step.citeHouse(h)
	for cell := range cells.all() {
		s.step.cite(cellSlot(cell), s.board.digits(cell)&digits)
	}
}
