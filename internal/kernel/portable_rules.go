package kernel

import "math/bits"

// settle applies the rules until they find nothing more, and reports false on a contradiction.
func (n *node) settle() bool {
	for {
		before := n.open
		if !n.narrowDigits() || !n.fillNakedSingles() {
			return false
		}
		if n.changed|(n.open[0]^before[0])|(n.open[1]^before[1])|(n.open[2]^before[2]) == 0 {
			return true
		}
	}
}

// narrowDigits applies the band and stack rules to each digit whose places have changed,
// and gives it the cells that are then alone in their row: its hidden singles.
func (n *node) narrowDigits() bool {
	for d := range n.digits {
		digit := &n.digits[d]
		x0 := digit.places[0] & (n.open[0] | digit.taken[0])
		x1 := digit.places[1] & (n.open[1] | digit.taken[1])
		x2 := digit.places[2] & (n.open[2] | digit.taken[2])
		if (x0^digit.places[0])|(x1^digit.places[1])|(x2^digit.places[2])|n.changed>>d&1 == 0 {
			continue
		}
		for {
			y0, y1, y2 := bandRule(x0), bandRule(x1), bandRule(x2)
			c0, c1, c2 := columnTurns[columns(y0)], columnTurns[columns(y1)], columnTurns[columns(y2)]
			x0, x1, x2 = y0&stackRule(c1, c2), y1&stackRule(c2, c0), y2&stackRule(c0, c1)
			if (x0^y0)|(x1^y1)|(x2^y2) == 0 {
				break
			}
		}
		if x0 == 0 { // an empty band empties the others through the stack rule
			return false
		}
		t0, t1, t2 := rowSingles(x0), rowSingles(x1), rowSingles(x2)
		digit.places[0], digit.places[1], digit.places[2] = x0, x1, x2
		digit.taken[0], digit.taken[1], digit.taken[2] = t0, t1, t2
		n.open[0] &^= t0
		n.open[1] &^= t1
		n.open[2] &^= t2
	}
	n.changed = 0
	return true
}

// fillNakedSingles counts each open cell's candidates, notes those with two and fills those with one.
func (n *node) fillNakedSingles() bool {
	for b := range n.open {
		if n.pairs[b] = 0; n.open[b] == 0 {
			continue
		}
		var once, twice, thrice uint32
		for d := 0; d < 9; d += 3 {
			x, y, z := n.digits[d].places[b], n.digits[d+1].places[b], n.digits[d+2].places[b]
			one, two, three := x|y|z, x&y|(x|y)&z, x&y&z
			once, twice, thrice = once|one, twice|two|once&one, thrice|three|once&two|twice&one
		}
		n.pairs[b] = n.open[b] &^ thrice
		for lone := n.open[b] &^ twice; lone != 0; lone &= lone - 1 {
			d := n.firstDigit(b, lone&-lone)
			if d == len(n.digits) {
				return false
			}
			n.place(d, b, lone&-lone)
		}
	}
	return true
}

// firstDigit returns the lowest candidate of an open cell, from 0, or 9 if it has none.
func (n *node) firstDigit(b int, cell uint32) (d int) {
	for d < len(n.digits) && n.digits[d].places[b]&cell == 0 {
		d++
	}
	return d
}

func (n *node) place(d, b int, cell uint32) {
	digit := &n.digits[d]
	digit.places[b] = digit.places[b]&^wholeRows(cell) | cell
	digit.taken[b] |= cell
	n.open[b] &^= cell
	n.changed |= 1 << d
}

// wholeRows returns all the cells of the rows in which x has any.
func wholeRows(x uint32) uint32 {
	carries := (x + wholeBand) & guards
	return carries - carries>>9
}

// rowSingles returns the cells that are alone in their row. No row may be empty.
func rowSingles(x uint32) uint32 { return x &^ wholeRows(x&(x-firstColumn)) }

// bandRule keeps the cells of x that fit some way of pairing the band's three rows
// one-to-one with its three boxes.
func bandRule(x uint32) uint32 {
	return x & pairings[(boxesOfRow[x&0x1ff]|boxesOfRow[x>>10&0x1ff]<<3|boxesOfRow[x>>20&0x1ff]<<6)&0x1ff]
}

func columns(x uint32) uint32 { return (x | x>>10 | x>>20) & 0x1ff }

// stackRule returns the columns that a band may keep: those for which the other two bands,
// given by their columnTurns, can take the other two columns of the stack either way round.
func stackRule(a, b uint64) uint32 {
	ways := a & bits.RotateLeft64(b, 32)
	return uint32(ways | ways>>32)
}

// Each table takes a set of nine bits. They are filled once and only read.
var (
	// boxesOfRow gives the boxes in which a row has a cell.
	boxesOfRow = table(func(cells uint32) uint16 {
		return uint16(min(cells&0o7, 1) | min(cells&0o70, 2) | min(cells&0o700, 4))
	})
	// pairings takes the boxes of three rows, and gives the cells of every full pairing.
	pairings = table(func(boxes uint32) (cells uint32) {
		for _, p := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			if need := uint32(1<<p[0] | 8<<p[1] | 64<<p[2]); boxes&need == need {
				cells |= 7<<(3*p[0]) | 7<<(10+3*p[1]) | 7<<(20+3*p[2])
			}
		}
		return cells
	})
	// columnTurns moves each column to the other two of its stack, one in each half.
	columnTurns = table(func(columns uint32) uint64 {
		left, right := columns>>1&0o333|columns<<2&0o444, columns>>2&0o111|columns<<1&0o666
		return uint64(left*firstColumn)<<32 | uint64(right*firstColumn)
	})
)

func table[T uint16 | uint32 | uint64](entry func(uint32) T) (t [512]T) {
	for i := range t {
		t[i] = entry(uint32(i))
	}
	return t
}
