package ladder

// Wings. Whether the pivot at the top left is 1 or 2, one of its two pincers is
// 3, so x, which sees both, is not. That is an XY-wing. In an XYZ-wing the pivot
// can be 3 as well, and x must see all three.
//
//	{1,2} . . | {1,3}
//	  .   . . |   .
//	{2,3} . . |   x
//
// Pattern holds the candidates of the pivot and then those of each pincer.

func (s *solver) wing(rung Rung) bool {
	b := &s.board
	for pivot := range 81 {
		digits := b.digits(pivot)
		if digits.len() != rung.Size() {
			continue
		}
		pincers := make([]int, 0, 20)
		for _, peer := range &peerList[pivot] {
			if m := b.digits(int(peer)); m.len() == 2 && (m|digits).len() == 3 {
				pincers = append(pincers, int(peer))
			}
		}
		for i, first := range pincers {
			for _, second := range pincers[i+1:] {
				if s.tryWing(rung, pivot, first, second) {
					return true
				}
			}
		}
	}
	return false
}

func (s *solver) tryWing(rung Rung, pivot, first, second int) bool {
	b := &s.board
	p, x, y := b.digits(pivot), b.digits(first), b.digits(second)
	z := x & y
	if !z.single() || x^y != p&^z {
		return false
	}
	targets := peersOf[first].and(peersOf[second])
	if p&z != 0 {
		targets = targets.and(peersOf[pivot])
	}
	s.step.begin(rung.floor(), "")
	for _, cell := range [3]int{pivot, first, second} {
		s.step.citeCell(b, cell)
	}
	return s.step.strikeAll(b, targets, z)
}
