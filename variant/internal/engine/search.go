package engine

import (
	"cmp"
	"math/rand/v2"
)

// A search goes depth first. It tries a digit in a cell, and then the rest without that candidate.
type search struct {
	*board
	Tally
	saved     []Digits // the board's digits before each guess in force
	blame     blame
	conflicts int
	done      float64 // the part of the whole that is behind it, if all ways are taken to be alike
	random    rand.PCG
}

// explore counts the solutions of the board, which is that part of the whole search, and reports
// whether to go on. After each conflict it asks proceed.
func (s *search) explore(part float64, proceed func() bool) bool {
	for {
		g := s.blame.choose(s.board)
		if g.ways == 0 {
			return s.record(s.board)
		}
		if s.seen != nil { // Look for something new.
			g.digit = s.anyOf(cmp.Or(s.digits[g.cell]&^s.seen[g.cell], s.digits[g.cell]))
		}
		open, mark, done, first := s.open, len(s.saved), s.done, part/float64(g.ways)
		s.saved = append(s.saved, s.digits...)
		if s.narrow(g.cell, g.digit); s.propagate() {
			if !s.explore(first, proceed) {
				return false
			}
		} else if !s.noteConflict() || !proceed() {
			return false
		}
		s.restore(position{s.saved[mark:], open})
		s.saved, s.done, part = s.saved[:mark], done+first, part-first
		if s.narrow(g.cell, ^g.digit); !s.propagate() {
			return s.noteConflict() && proceed()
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

// noteConflict counts the board's conflict and lays the blame for it. It reports false if the
// cause was the end of the context.
func (s *search) noteConflict() bool {
	s.conflicts++
	s.blame.add(s.board)
	return s.err == nil
}
