package logic

import (
	"cmp"
	"iter"
	"math/bits"
)

// A Mask is a set of digits, or of places in a unit.
type Mask uint16

// FullMask has all nine.
const FullMask Mask = 1<<9 - 1

// Len returns the number of members.
func (m Mask) Len() int { return bits.OnesCount16(uint16(m)) }

// First returns the lowest member.
func (m Mask) First() int { return bits.TrailingZeros16(uint16(m)) }

// Has reports whether i is a member.
func (m Mask) Has(i int) bool { return m>>i&1 != 0 }

// Several reports whether there are two or more members.
func (m Mask) Several() bool { return m&(m-1) != 0 }

// Single reports whether there is exactly one member.
func (m Mask) Single() bool { return m != 0 && !m.Several() }

// All yields the members, lowest first.
func (m Mask) All() iter.Seq[int] { return Ones(uint64(m)) }

// Ones yields the positions of the set bits, lowest first.
func Ones(word uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for word != 0 && yield(bits.TrailingZeros64(word)) {
			word &= word - 1
		}
	}
}

// OnesOf is ones for a set of several words.
func OnesOf(words []uint64) iter.Seq[int] {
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

// A CellSet is a set of cells.
type CellSet struct{ low, high uint64 }

var everyCell = CellSet{1<<64 - 1, 1<<(81-64) - 1}

// Only returns the set of one cell.
func Only(cell int) CellSet {
	return CellSet{1 << uint(cell), 1 << uint(cell-64)} // one of the shifts gives 0
}

// Add puts a cell in the set.
func (s *CellSet) Add(cell int) { *s = s.Or(Only(cell)) }

// Has reports whether the cell is in the set.
func (s CellSet) Has(cell int) bool { return !s.And(Only(cell)).Empty() }

// And returns the cells in both sets.
func (s CellSet) And(t CellSet) CellSet { return CellSet{s.low & t.low, s.high & t.high} }

// Or returns the cells in either set.
func (s CellSet) Or(t CellSet) CellSet { return CellSet{s.low | t.low, s.high | t.high} }

// AndNot returns the cells that are not in t.
func (s CellSet) AndNot(t CellSet) CellSet { return CellSet{s.low &^ t.low, s.high &^ t.high} }

// Within reports whether all the cells are in t.
func (s CellSet) Within(t CellSet) bool { return s.AndNot(t).Empty() }

// Meets reports whether any of the cells is in t.
func (s CellSet) Meets(t CellSet) bool { return !s.And(t).Empty() }

// Empty reports whether there are no cells.
func (s CellSet) Empty() bool { return s.low|s.high == 0 }

// Compare puts sets in a fixed order.
func (s CellSet) Compare(t CellSet) int {
	return cmp.Or(cmp.Compare(s.high, t.high), cmp.Compare(s.low, t.low))
}

// Len returns the number of cells.
func (s CellSet) Len() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// Several reports whether there are two or more cells.
func (s CellSet) Several() bool {
	return s.low&(s.low-1)|s.high&(s.high-1)|min(s.low, s.high) != 0
}

// First returns the first cell in reading order.
func (s CellSet) First() int {
	if s.low != 0 {
		return bits.TrailingZeros64(s.low)
	}
	return 64 + bits.TrailingZeros64(s.high)
}

// All yields the cells in reading order.
func (s CellSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for !s.Empty() && yield(s.First()) {
			low, borrow := bits.Sub64(s.low, 1, 0)
			s = s.And(CellSet{low, s.high - borrow})
		}
	}
}

// SeenByAll returns the cells that are peers of every cell in the set.
func (s CellSet) SeenByAll() CellSet {
	seen := everyCell
	for cell := range s.All() {
		seen = seen.And(peersOf[cell])
	}
	return seen
}

// SeenByAny returns the cells that are peers of some cell in the set.
func (s CellSet) SeenByAny() (seen CellSet) {
	for cell := range s.All() {
		seen = seen.Or(peersOf[cell])
	}
	return seen
}

// CellsOf returns the cells of some candidates.
func CellsOf(list []Candidate) (cells CellSet) {
	for _, c := range list {
		cells.Add(c.Cell())
	}
	return cells
}

// DigitsOf returns the digits of some candidates.
func DigitsOf(list []Candidate) (digits Mask) {
	for _, c := range list {
		digits |= 1 << c.Digit()
	}
	return digits
}

// A CandidateSet is a set of candidates.
type CandidateSet [(NumCandidates + 63) / 64]uint64

// Add puts c in the set.
func (s *CandidateSet) Add(c Candidate) { s[c>>6] |= 1 << (c & 63) }

// AddAll puts the members of t in the set.
func (s *CandidateSet) AddAll(t *CandidateSet) {
	for i := range s {
		s[i] |= t[i]
	}
}
