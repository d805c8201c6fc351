package ladder

// Singles. In this row only the second cell can take a 7, a hidden single, and
// the third can take nothing but 4, a naked single:
//
//	{2,5} {2,5,7} {4} | 1 3 6 | 8 9 {2,4,5}
//
// Houses holds the house of a hidden single.

func (s *solver) hiddenSingle() bool {
	b := &s.board
	first := numSlots
	for i := range onesOf(b.thin[:]) {
		at := slot(i)
		if at.isCell() {
			break
		}
		if b.marks[at] == 0 {
			continue
		}
		if b.vacant[at.house()] == 1 {
			return s.single(at, 10)
		}
		first = min(first, at)
	}
	if first < Columns.slot(0) {
		return s.single(first, 12)
	}
	return first < numSlots && s.single(first, 15)
}

func (s *solver) nakedSingle() bool {
	for i := range onesOf(s.board.thin[:]) {
		if at := slot(i); at.isCell() && s.board.marks[at] != 0 {
			return s.single(at, Elimination.floor())
		}
	}
	return false
}

// single places the one candidate of a slot.
func (s *solver) single(at slot, rating int) bool {
	s.step.begin(rating, "")
	s.step.Place = append(s.step.Place, members[at][s.board.marks[at].first()])
	if !at.isCell() {
		s.step.citeHouse(at.house())
	}
	return true
}
