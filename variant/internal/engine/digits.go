package engine

import "math/bits"

// Digits is a set in which bit d stands for the digit d. Bit 0 is never set.
type Digits uint32

// DigitsWhere returns the digits up to size for which ok is true.
func DigitsWhere(size int, ok func(digit int) bool) (set Digits) {
	for d := 1; d <= size; d++ {
		if ok(d) {
			set |= only(d)
		}
	}
	return set
}

// only returns the set of one digit, which must be from 0 to 31.
func only(digit int) Digits { return 1 << (digit & 31) }

// upTo returns the digits that are at most limit, which may be any number.
func upTo(limit int) Digits { return (only(min(max(limit, 0), 30)+1) - 1) &^ 1 }

// between returns the digits from low to high.
func between(low, high int) Digits { return upTo(high) &^ upTo(low-1) }

// Min returns the lowest digit.
func (d Digits) Min() int { return bits.TrailingZeros32(uint32(d)) }

// AppendTo appends the digits, lowest first.
func (d Digits) AppendTo(list []uint8) []uint8 {
	for ; d != 0; d &= d - 1 {
		list = append(list, uint8(d.Min()))
	}
	return list
}

func (d Digits) count() int     { return bits.OnesCount32(uint32(d)) }
func (d Digits) max() int       { return bits.Len32(uint32(d)) - 1 }
func (d Digits) lowest() Digits { return d & -d }

// above returns all that is higher than one of d, with no upper limit.
func (d Digits) above() Digits { return d ^ -d }

// below returns the digits that are lower than one of d.
func (d Digits) below() Digits { return (1<<(bits.Len32(uint32(d>>1))&31) - 1) &^ 1 }

// single reports whether d has fewer than two digits.
func (d Digits) single() bool { return d&(d-1) == 0 }

// ifSingle returns d if it is single, and otherwise nothing. It does not branch.
func (d Digits) ifSingle() Digits { return d & Digits(int32(d&(d-1)-1)>>31) }

// value returns the digit of a single set, or 0 if it is empty.
func (d Digits) value() int { return bits.Len32(uint32(d >> 1)) }

// missing is 1 if d is empty, and otherwise 0. It does not branch.
func (d Digits) missing() int { return int((d - 1) >> 31) }

// from returns the digits that are sum less one of d.
func (d Digits) from(sum int) Digits {
	if uint(sum) > 62 {
		return 0
	}
	return Digits(uint64(bits.Reverse32(uint32(d)))<<31>>(62-sum)) &^ 1
}

// plus returns the digits that are n more than one of d.
func (d Digits) plus(n int) Digits {
	if n < 0 {
		return d >> -n &^ 1
	}
	return d << n
}

// A Table is a relation between the digits of two cells.
type Table struct {
	forward, backward supports
}

// supports gives, for a digit in one cell, those that another may hold.
type supports [32]Digits

// Implies reports whether all the pairs of digits that t allows are allowed by u.
func (t *Table) Implies(u *Table) bool {
	for x, partners := range t.forward {
		if partners&^u.forward[x] != 0 {
			return false
		}
	}
	return true
}

// isEquality reports whether t allows no two digits that differ.
func (t *Table) isEquality() bool {
	for x, partners := range &t.forward {
		if partners&^only(x) != 0 {
			return false
		}
	}
	return true
}

// NewTable returns the table of ok for digits up to size.
func NewTable(size int, ok func(x, y int) bool) *Table {
	t := new(Table)
	for x := 1; x <= size; x++ {
		for y := 1; y <= size; y++ {
			if ok(x, y) {
				t.forward[x] |= only(y)
				t.backward[y] |= only(x)
			}
		}
	}
	return t
}

// Partners returns the digits that go with one in the first cell, which is side 0, or in the second.
func (t *Table) Partners(side, digit int) Digits {
	if side == 0 {
		return t.forward[digit]
	}
	return t.backward[digit]
}
