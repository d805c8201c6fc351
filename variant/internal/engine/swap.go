package engine

// A swapper makes new solutions from one at hand, for a small part of the cost of a search. It
// exchanges two digits in a chain of cells that is closed: any peer of one of them that has either
// digit is in it too. All cells that had to differ still do, so only the other constraints need a look.
type swapper struct {
	*finder
	places [32]cellSet // by digit
	both   Digits      // the two being exchanged
	chain  []Cell
}

// harvest starts from the finder's solution, and tries a swap for each candidate that has not been seen.
func (s *swapper) harvest() {
	s.restore(position{digits: s.solution})
	s.roster = s.weak
	clear(s.places[:s.size+1])
	for c, digit := range s.digits {
		s.places[digit.Min()].add(Cell(c))
	}
	for c, candidates := range s.root.digits {
		for rest := candidates &^ s.seen[c]; rest != 0 && s.spend(10); rest &= rest - 1 {
			s.swap(Cell(c), rest.lowest())
		}
	}
}

// swap puts the digit in the cell if that leads to a solution, which it then marks as seen.
func (s *swapper) swap(start Cell, digit Digits) {
	s.both = digit | s.digits[start]
	ok := s.link(start) && s.holds()
	for _, c := range s.chain {
		if ok {
			s.seen[c] |= s.digits[c]
		} else {
			s.flip(c)
		}
	}
}

func (s *swapper) flip(c Cell) {
	s.digits[c] ^= s.both
	s.places[s.both.Min()&31][c/64] ^= 1 << (c % 64)
	s.places[s.both.max()&31][c/64] ^= 1 << (c % 64)
}

// link flips the start, and then each cell that would break a unit or a pair if it stayed. It
// reports false if one cannot be flipped.
func (s *swapper) link(start Cell) bool {
	var linked cellSet
	s.chain = s.chain[:0]
	join := func(c Cell) bool {
		if linked.has(c) || s.digits[c]&s.both == 0 || s.both&^s.root.digits[c] != 0 {
			return false
		}
		linked.add(c)
		s.chain = append(s.chain, c)
		s.flip(c)
		return true
	}
	join(start)
	for i := 0; i < len(s.chain); i++ { //nolint:intrange // the chain grows
		c := s.chain[i]
		s.work += 5
		if s.arcs != nil {
			for _, a := range s.arcs[c] {
				// A partner that joins looks back at c in its turn.
				if a.supports[s.digits[c].Min()&31]&s.digits[a.to] == 0 && !join(a.to) {
					return false
				}
			}
		}
		same := &s.places[s.digits[c].Min()&31]
		for w, peers := range s.peersOf(c) {
			for peers &= same[w]; peers != 0; peers &= peers - 1 {
				if !join(firstCell(w, peers)) {
					return false
				}
			}
		}
	}
	return true
}

// holds reports whether the constraints on the chain's cells are met.
func (s *swapper) holds() bool {
	var due agenda
	for _, c := range s.chain {
		due.add(&s.watchers[c])
	}
	// The units come last in a roster, and need no look.
	for bit := due.first(); bit >= 0 && bit*s.share < len(s.sums)+len(s.others); bit = due.first() {
		if due.remove(bit); !s.runDue(bit) {
			return false
		}
	}
	return s.Accept == nil || s.spend(workBetweenLooks) && s.Accept(s.digits)
}
