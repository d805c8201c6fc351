package bench

import (
	"math/rand/v2"

	"github.com/sudoku/sudoku"
)

// A Set is a sample, in random order, of the puzzles added to it. So any leading
// part of it is a fair sample too, however the puzzles were sorted.
type Set struct {
	name       string
	sample     []sudoku.Grid
	size, most int
	random     *rand.Rand
}

// NewSet returns a set that keeps at most the given number of puzzles, or all for 0.
// The same puzzles always give the same sample.
func NewSet(name string, most int) *Set {
	return &Set{name: name, most: most, random: rand.New(rand.NewPCG(1, 1))}
}

// Size returns the number of puzzles added.
func (s *Set) Size() int { return s.size }

// Add offers a puzzle whose clues break no rule.
func (s *Set) Add(g sudoku.Grid) {
	s.size++
	place := s.random.IntN(s.size)
	if s.most == 0 || len(s.sample) < s.most {
		s.sample = append(s.sample, g)
		s.sample[s.size-1] = s.sample[place]
	}
	if place < len(s.sample) {
		s.sample[place] = g
	}
}

// disguise returns the same puzzle in a form that the processor has not seen.
func disguise(g sudoku.Grid, random *rand.Rand) (other sudoku.Grid) {
	rows, columns, digits, transposed := lineOrder(random), lineOrder(random), random.Perm(9), random.IntN(2) == 0
	for c := range sudoku.AllCells() {
		if digit := g[c.Row][c.Col]; digit != 0 {
			if transposed {
				c.Row, c.Col = c.Col, c.Row
			}
			other[rows[c.Row]][columns[c.Col]] = uint8(digits[digit-1] + 1)
		}
	}
	return other
}

// lineOrder permutes nine lines, and keeps each three together.
func lineOrder(random *rand.Rand) (order [9]int) {
	for i, third := range random.Perm(3) {
		for j, line := range random.Perm(3) {
			order[3*i+j] = 3*third + line
		}
	}
	return order
}
