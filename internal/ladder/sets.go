package ladder

import (
	"iter"
	"math/bits"
)

// A mask is a set of digits, or of positions in a house.
type mask uint16

const fullMask mask = 1<<9 - 1

func (m mask) len() int       { return bits.OnesCount16(uint16(m)) }
func (m mask) first() int     { return bits.TrailingZeros16(uint16(m)) }
func (m mask) has(i int) bool { return m>>i&1 != 0 }
func (m mask) several() bool  { return m&(m-1) != 0 }
func (m mask) single() bool   { return m != 0 && !m.several() }

func (m mask) all() iter.Seq[int] { return ones(uint64(m)) }

// ones yields the positions of the set bits, lowest first.
func ones(word uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for word != 0 && yield(bits.TrailingZeros64(word)) {
			word &= word - 1
		}
	}
}

// onesOf is ones for a set of several words.
func onesOf(words []uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range words {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 | bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// A cellSet is a set of cells.
type cellSet struct{ low, high uint64 }

var everyCell = cellSet{1<<64 - 1, 1<<(81-64) - 1}

func only(cell int) cellSet {
	return cellSet{1 << uint(cell), 1 << uint(cell-64)} // one of the shifts gives 0
}

func (s *cellSet) add(cell int)            { *s = s.or(only(cell)) }
func (s cellSet) has(cell int) bool        { return !s.and(only(cell)).empty() }
func (s cellSet) and(t cellSet) cellSet    { return cellSet{s.low & t.low, s.high & t.high} }
func (s cellSet) or(t cellSet) cellSet     { return cellSet{s.low | t.low, s.high | t.high} }
func (s cellSet) andNot(t cellSet) cellSet { return cellSet{s.low &^ t.low, s.high &^ t.high} }
func (s cellSet) empty() bool              { return s.low|s.high == 0 }
func (s cellSet) len() int                 { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

func (s cellSet) several() bool {
	return s.low&(s.low-1)|s.high&(s.high-1)|min(s.low, s.high) != 0
}

func (s cellSet) first() int {
	if s.low != 0 {
		return bits.TrailingZeros64(s.low)
	}
	return 64 + bits.TrailingZeros64(s.high)
}

func (s cellSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for !s.empty() && yield(s.first()) {
			low, borrow := bits.Sub64(s.low, 1, 0)
			s = s.and(cellSet{low, s.high - borrow})
		}
	}
}

// seenByAll returns the cells that are peers of every cell in the set.
func (s cellSet) seenByAll() cellSet {
	seen := everyCell
	for cell := range s.all() {
		seen = seen.and(peersOf[cell])
	}
	return seen
}

// A candidateSet is a set of candidates.
type candidateSet [(numCandidates + 63) / 64]uint64

func (s *candidateSet) add(c Candidate) { s[c>>6] |= 1 << (c & 63) }

func (s *candidateSet) addAll(t *candidateSet) {
	for i := range s {
		s[i] |= t[i]
	}
}

// A chooser looks for items whose masks together have few bits, which is the
// heart of every subset and fish.
type chooser struct {
	items [9]mask
	among mask // the items that may be chosen
	bits  int  // the most bits that the union may have
}

// offer lets item i be chosen if its mask has from two bits to the most allowed.
func (c *chooser) offer(i int, m mask) {
	c.items[i] = m
	if uint(m.len()-2) <= uint(c.bits-2) {
		c.among |= 1 << i
	}
}

// choose yields each choice of n items whose union with base has exactly c.bits
// bits, and that union. Choices come in ascending order, read as binary numbers.
// It returns false as soon as yield does.
func (c *chooser) choose(n int, base mask, yield func(chosen, union mask) bool) bool {
	return c.among.len() < n || c.extend(n, c.among, 0, base, yield)
}

func (c *chooser) extend(n int, among, chosen, union mask, yield func(chosen, union mask) bool) bool {
	if n == 0 {
		return union.len() != c.bits || yield(chosen, union)
	}
	rest := among
	for range n - 1 {
		rest &= rest - 1 // leave enough items below the highest
	}
	for ; rest != 0; rest &= rest - 1 {
		highest := rest & -rest
		wider := union | c.items[rest.first()]
		if wider.len() <= c.bits && !c.extend(n-1, among&(highest-1), chosen|highest, wider, yield) {
			return false
		}
	}
	return true
}
