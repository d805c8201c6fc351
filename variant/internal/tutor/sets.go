package tutor

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/sudoku/sudoku/variant/internal/engine"
)

const maxSize = 25

// A Cell is row*size + column.
type Cell = engine.Cell

// Digits is a set in which bit d stands for the digit d. The searches for subsets and
// fish also keep the places in a group in one.
type Digits uint32

// Only returns the set of one digit, which must be from 0 to 31.
func Only(digit int) Digits { return 1 << (digit & 31) }

// between returns the digits from low to high, which may be any numbers.
func between(low, high int64) Digits {
	low, high = max(low, 1), min(high, maxSize)
	if low > high {
		return 0
	}
	return Only(int(high)+1) - Only(int(low))
}

func (s Digits) count() int     { return bits.OnesCount32(uint32(s)) }
func (s Digits) min() int       { return bits.TrailingZeros32(uint32(s)) }
func (s Digits) max() int       { return bits.Len32(uint32(s)) - 1 }
func (s Digits) has(d int) bool { return s&Only(d) != 0 }

// All yields the digits, rising.
func (s Digits) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.min()); {
			rest &= rest - 1
		}
	}
}

// A cellSet has a bit for each cell.
type cellSet [(maxSize*maxSize + 63) / 64]uint64

func setOf(cells []Cell) (s cellSet) {
	for _, c := range cells {
		s.add(c)
	}
	return s
}

func (s *cellSet) add(c Cell)      { s[c/64] |= 1 << (c % 64) }
func (s *cellSet) remove(c Cell)   { s[c/64] &^= 1 << (c % 64) }
func (s *cellSet) has(c Cell) bool { return s[c/64]>>(c%64)&1 != 0 }

func (s *cellSet) join(other *cellSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *cellSet) intersect(other *cellSet) {
	for i := range s {
		s[i] &= other[i]
	}
}

func (s *cellSet) len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// count returns how many of the cells are in s.
func (s *cellSet) count(cells []Cell) (n int) {
	for _, c := range cells {
		if s.has(c) {
			n++
		}
	}
	return n
}

func (s *cellSet) hasAll(cells []Cell) bool { return s.count(cells) == len(cells) }

// split returns those of the cells that are in s, and the others.
func (s *cellSet) split(cells []Cell) (in, out []Cell) { return s.partition(slices.Clone(cells)) }

// partition is split in place. Each part keeps its order.
func (s *cellSet) partition(cells []Cell) (in, out []Cell) {
	n := 0
	for i, c := range cells {
		if s.has(c) {
			copy(cells[n+1:i+1], cells[n:i])
			cells[n], n = c, n+1
		}
	}
	return cells[:n:n], cells[n:]
}

// all yields the cells, row by row.
func (s *cellSet) all() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
