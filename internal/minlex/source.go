package minlex

import "encoding/binary"

// A line is a row or a column of the grid. It has room for any four-bit index, as have a
// draft's names, which spares the bounds checks.
type line [16]uint8

// A lineSet has a bit for each of the rows, and then for each of the columns.
type lineSet uint32

const rows, columns lineSet = 0x1ff, 0x1ff << 9

func bandOf(line int) lineSet { return 7 << (uint(line) / 3 * 3 & 31) }

func sideOf(line int) lineSet {
	if line < 9 {
		return rows
	}
	return columns
}

// A source is the grid to be arranged. Its columns are the rows of its transpose.
type source struct {
	lines [18]line
	clues [18]uint16 // a bit for each cell of a line that is not empty
	// twins holds for each line the earlier ones that would serve as well: for an empty
	// line those of its band, and for the first line of an empty band those of another.
	twins [18]lineSet
}

func (s *source) load(g *[9][9]uint8) {
	for i := range 9 {
		*(*[9]uint8)(s.lines[i][:]) = g[i]
		l := &s.lines[9+i]
		l[0], l[1], l[2], l[3], l[4], l[5], l[6], l[7], l[8] = g[0][i], g[1][i], g[2][i], g[3][i], g[4][i], g[5][i], g[6][i], g[7][i], g[8][i]
	}
	var empty, emptyBands lineSet
	for i := range s.lines {
		if s.clues[i] = s.lines[i].clues(); s.clues[i] != 0 {
			continue
		}
		s.twins[i] = empty & bandOf(i)
		if empty |= 1 << i; empty&bandOf(i) == bandOf(i) {
			s.twins[i-2] = emptyBands & sideOf(i)
			emptyBands |= bandOf(i)
		}
	}
}

func (l *line) clues() uint16 {
	// Adding 15 carries into a byte's fifth bit unless it is 0; the product gathers those bits.
	const eachByte = 0x0101010101010101
	filled := (binary.LittleEndian.Uint64(l[:]) + 15*eachByte) >> 4 & eachByte
	return uint16(filled*0x0102040810204080>>56) | uint16(l[8]+15)>>4<<8
}

func (s *source) full() bool {
	all := uint16(0x1ff)
	for _, clues := range s.clues[:9] {
		all &= clues
	}
	return all == 0x1ff
}

// conflicts reports whether a unit has a digit twice. With a bit for each digit, a unit's
// union is less than its sum just then.
func conflicts(g *[9][9]uint8) bool {
	bit := &[16]uint32{0, 1, 2, 4, 8, 16, 32, 64, 128, 256}
	var sum, unions uint32
	var columns, thirds [9]uint32 // the thirds of the columns that lie in one band
	for top := 0; top < 9; top += 3 {
		var upper, middle, lower uint32
		for c := range 9 {
			x, y, z := bit[g[top][c]&15], bit[g[top+1][c]&15], bit[g[top+2][c]&15]
			sum += x + y + z
			upper, middle, lower = upper|x, middle|y, lower|z
			thirds[c] = x | y | z
			columns[c] |= x | y | z
		}
		boxes := (thirds[0] | thirds[1] | thirds[2]) + (thirds[3] | thirds[4] | thirds[5]) + (thirds[6] | thirds[7] | thirds[8])
		unions += upper + middle + lower + boxes
	}
	for _, column := range &columns {
		unions += column
	}
	return unions != 3*sum
}
