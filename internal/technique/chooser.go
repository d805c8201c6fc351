package technique

import "github.com/sudoku/sudoku/internal/logic"

// A chooser looks for items whose masks together have few bits, which is the
// heart of every subset and fish.
type chooser struct {
	items [9]logic.Mask
	among logic.Mask // the items that may be chosen
	bits  int        // the most bits that the union may have
}

// offer lets item i be chosen if its mask has from two bits to the most allowed.
func (c *chooser) offer(i int, m logic.Mask) {
	c.items[i] = m
	if uint(m.Len()-2) <= uint(c.bits-2) {
		c.among |= 1 << i
	}
}

// choose yields each choice of n items whose union with base has exactly c.bits
// bits, and that union. Choices come in ascending order, read as binary numbers.
// It returns false as soon as yield does.
func (c *chooser) choose(n int, base logic.Mask, yield func(chosen, union logic.Mask) bool) bool {
	return c.among.Len() < n || c.extend(n, c.among, 0, base, yield)
}

func (c *chooser) extend(n int, among, chosen, union logic.Mask, yield func(chosen, union logic.Mask) bool) bool {
	if n == 0 {
		return union.Len() != c.bits || yield(chosen, union)
	}
	rest := among
	for range n - 1 {
		rest &= rest - 1 // leave enough items below the highest
	}
	for ; rest != 0; rest &= rest - 1 {
		highest := rest & -rest
		wider := union | c.items[rest.First()]
		if wider.Len() <= c.bits && !c.extend(n-1, among&(highest-1), chosen|highest, wider, yield) {
			return false
		}
	}
	return true
}
