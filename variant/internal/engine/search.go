package engine

import (
	"cmp"
	"math/rand/v2"
)

// A search goes depth first. It guesses in a cell with few candidates and many recent
// conflicts, an idea from Interactive Sudoku Solver.
type search struct {
	*board
	Tally
	saved     []Digits  // the board's digits before each guess in force
	blame     []float32 // by cell
	step      float32   // the blame for one conflict, which grows so that older ones fade
	conflicts int
	random    rand.PCG
}

// seedBlame starts the search where the constraints are thickest.
func (s *search) seedBlame() {
	s.blame, s.step = make([]float32, len(s.digits)), 1
	for c := range s.blame {
		s.blame[c] = 1
	}
	for _, p := range s.pairs {
		s.blame[p.a]++
		s.blame[p.b]++
	}
	for _, p := range s.propagators {
		cells := p.cells()
		for _, c := range cells {
			s.blame[c] += 4 / float32(len(cells))
		}
	}
}

// explore counts the solutions of the board, and reports whether to go on. After each
// conflict it asks proceed.
func (s *search) explore(proceed func() bool) bool {
	for {
		c, found := s.choose()
		if !found {
			return s.record(s.board)
		}
		digit, open, mark := s.digits[c].lowest(), s.open, len(s.saved)
		if s.seen != nil { // Look for something new.
			digit = s.anyOf(cmp.Or(s.digits[c]&^s.seen[c], s.digits[c]))
		}
		s.saved = append(s.saved, s.digits...)
		if s.narrow(c, digit); s.propagate() {
			if !s.explore(proceed) {
				return false
			}
		} else if !s.noteConflict(c) || !proceed() {
			return false
		}
		s.restore(position{s.saved[mark:], open})
		s.saved = s.saved[:mark]
		if s.narrow(c, ^digit); !s.propagate() {
			return s.noteConflict(c) && proceed()
		}
	}
}

// anyOf picks one of the digits at random, so that one solution is unlike the last.
func (s *search) anyOf(d Digits) Digits {
	for range s.random.Uint64() >> 32 * uint64(d.count()) >> 32 {
		d &= d - 1
	}
	return d.lowest()
}

// noteConflict blames a guess in c and the constraint that it broke. It reports false
// if the cause was the end of the context.
func (s *search) noteConflict(c Cell) bool {
	const fade, tooLarge = 1.001, 1e20
	s.conflicts++
	s.blame[c] += s.step
	for _, c := range s.culprit {
		s.blame[c] += 2 * s.step / float32(len(s.culprit))
	}
	if s.step *= fade; s.step > tooLarge {
		for c := range s.blame {
			s.blame[c] = max(s.blame[c]/s.step, 1/tooLarge)
		}
		s.step = 1
	}
	return s.err == nil
}

// choose returns the open cell with the most blame over the square of its candidates.
func (s *search) choose() (best Cell, found bool) {
	var blame, cost float32 = 0, 1
	for w, open := range s.open[:s.words] {
		for ; open != 0; open &= open - 1 {
			c := firstCell(w, open)
			if n := s.digits[c].count(); s.blame[c]*cost > blame*float32(n*n) {
				best, blame, cost = c, s.blame[c], float32(n*n)
			}
		}
	}
	s.work += int64(len(s.digits) / 4)
	return best, blame > 0
}
