package ladder

// Naked and hidden subsets. In this row the first two cells share 3 and 8
// between them, a naked pair, so no other cell is 3 or 8. Only the last two can
// take 1 or 2, a hidden pair, so they are nothing else.
//
//	{3,8} {3,8} {3,4,5} | {4,5,8} 6 7 | 9 {1,2,4} {1,2,5}

func (b *Board) nakedSubsets(rung Rung, yield func(lock) bool) {
	n := rung.Size()
	for h := range numHouses {
		if int(b.vacant[h]) < 2*n {
			continue
		}
		cells := b.cellChooser(h, n)
		more := cells.choose(n, 0, func(positions, digits mask) bool {
			return yield(newLock(rung, positions, digits, h.cellSlot, h.slot))
		})
		if !more {
			return
		}
	}
}

// cellChooser offers the cells of a house for a naked subset of n digits.
func (b *Board) cellChooser(h House, n int) chooser {
	cells := chooser{bits: n}
	for i := range 9 {
		cells.offer(i, b.digits(h.cell(i)))
	}
	return cells
}

func (b *Board) hiddenSubsets(rung Rung, yield func(lock) bool) {
	n := rung.Size()
	crowd := 2 * n // in a house no emptier than this, a naked subset does the same
	if rung == DirectHiddenPair || rung == DirectHiddenTriple {
		crowd = n
	}
	for h := range numHouses {
		if int(b.vacant[h]) <= crowd {
			continue
		}
		digits := chooser{bits: n}
		for digit, places := range b.marks[h.slot(0):][:9] {
			digits.offer(digit, places)
		}
		more := digits.choose(n, 0, func(digits, positions mask) bool {
			return yield(newLock(rung, digits, positions, h.slot, h.cellSlot))
		})
		if !more {
			return
		}
	}
}

func (h House) cellSlot(i int) slot { return cellSlot(h.cell(i)) }

// singleOutside looks for the lowest digit that has a single place left in the
// house of a hidden subset once it leaves the subset's cells. It returns the
// digit's slot and the place, or no place.
func (b *Board) singleOutside(l *lock) (slot, mask) {
	var inside mask
	for _, s := range l.base[:l.n] {
		inside |= b.marks[s]
	}
	for digit := range 9 {
		s := l.base[0].house().slot(digit)
		if left := b.marks[s] &^ inside; left.single() && left != b.marks[s] {
			return s, left
		}
	}
	return 0, 0
}
