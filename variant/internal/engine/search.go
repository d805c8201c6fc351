package engine

import (
	"context"
	"os"
	"strconv"
	"strings"
)

var T = func() (t [20]int) {
	t = [20]int{0: 8, 1: 16, 2: 0, 3: 10, 4: 0, 6: 5}
	for _, f := range strings.Fields(os.Getenv("T")) {
		k, v, _ := strings.Cut(f, "=")
		i, _ := strconv.Atoi(k)
		t[i], _ = strconv.Atoi(v)
	}
	return
}()
var Nodes int

// Count returns the number of solutions up to limit, which is positive, and one of
// them if there are any. If accept is not nil, only solutions that it accepts count.
// If ctx ends, Count returns the number found so far. It uses p up.
func (p *Problem) Count(ctx context.Context, limit int, accept func(solution []Digits) bool) (int, []Digits, error) {
	s := search{board: newBoard(ctx, p), tally: tally{limit: limit, accept: accept}}
	if s.look() && s.start() {
		s.run()
	}
	return s.solutions, s.first, s.err
}

// Min returns the lowest digit.
func (d Digits) Min() int { return d.min() }

// A tally counts solutions.
type tally struct {
	limit     int
	accept    func([]Digits) bool
	solutions int
	first     []Digits
}

// record counts a full board, and reports whether to go on.
func (t *tally) record(b *board) bool {
	if t.accept != nil && (!b.spend(workBetweenLooks) || !t.accept(b.digits)) {
		return b.err == nil
	}
	if t.solutions++; t.first == nil {
		t.first = append(t.first, b.digits...)
	}
	return t.solutions < t.limit
}

// A search goes depth first. It guesses in the cell with the most recent conflicts for
// each candidate, as Interactive Sudoku Solver does.
type search struct {
	*board
	tally
	saved     []Digits // the board before each guess in force
	blame     []float32
	bump      float32
	conflicts int
	patience  int // the conflicts after which to stop
}

func (s *search) run() {
	s.blame, s.bump = make([]float32, len(s.digits)), 1
	for c := range s.blame {
		s.blame[c] = 1
		if s.arcs != nil {
			s.blame[c] += float32(len(s.arcs[c]))
		}
	}
	for _, p := range s.propagators[len(s.units):] {
		for _, c := range p.cells() {
			s.blame[c] += 4 / float32(len(p.cells()))
		}
	}
	if len(s.sums) > 0 {
		if s.try(T[1]) {
			return
		}
		if s.deriveSums(); !s.propagate() {
			return
		}
	}
	s.try(1 << 30)
}

// try searches from the start, and reports whether it got to the end within patience.
func (s *search) try(patience int) bool {
	s.solutions, s.conflicts, s.patience = 0, 0, patience
	open := s.open
	s.saved = append(s.saved[:0], s.digits...)
	done := s.explore() || s.conflicts <= s.patience
	copy(s.digits, s.saved)
	s.open = open
	return done
}

// explore counts the solutions of the board, and reports whether to go on.
func (s *search) explore() bool {
	for {
		c, found := s.choose()
		if !found {
			return s.record(s.board)
		}
		Nodes++
		digit, open, mark := s.digits[c].lowest(), s.open, len(s.saved)
		s.saved = append(s.saved, s.digits...)
		if s.narrow(c, digit); s.propagate() {
			if !s.explore() {
				return false
			}
		} else if !s.conflict(c) {
			return false
		}
		copy(s.digits, s.saved[mark:])
		s.saved, s.open = s.saved[:mark], open
		if s.narrow(c, ^digit); !s.propagate() {
			return s.conflict(c)
		}
	}
}

// conflict notes that a guess in c failed at once, and reports whether to go on.
func (s *search) conflict(c Cell) bool {
	s.blame[c] += s.bump
	if T[2] > 0 {
		for _, c := range s.culprit {
			s.blame[c] += s.bump * float32(T[2]) / 10 / float32(len(s.culprit))
		}
	}
	if s.bump *= 1 + float32(T[3])/10000; s.bump > 1e20 {
		for c := range s.blame {
			s.blame[c] = max(s.blame[c]/s.bump, 1e-6)
		}
		s.bump = 1
	}
	s.conflicts++
	return s.err == nil && s.conflicts <= s.patience
}

func (s *search) choose() (best Cell, found bool) {
	var top, count float32 = 0, 1
	for w, open := range s.open[:s.words] {
		for ; open != 0; open &= open - 1 {
			c := firstCell(w, open)
			if n := float32(s.digits[c].count() - T[4]); s.blame[c]*count > top*n {
				best, top, count = c, s.blame[c], n
			}
		}
	}
	s.work += int64(len(s.digits) / 4)
	return best, top > 0
}
