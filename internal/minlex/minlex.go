// Package minlex finds the least of a grid's equivalents.
//
// It writes the answer a row at a time, and keeps every draft, a partial arrangement of
// the grid, that gives the least rows so far. Columns that are still empty in those rows
// are alike, so a draft leaves their order open until a row tells them apart. That keeps
// the drafts few: a handful for a puzzle, and some thousands at worst.
//
// A band is the three rows, and a stack the three columns, that pass through a box.
package minlex

import (
	"math"
	"math/bits"
)

// Form returns the least equivalent of g, which must break no rule.
func Form(g *[9][9]uint8) (form [9][9]uint8) {
	var (
		s      source
		memory [2][32]draft
		open   ties
		r      int
		named  uint8 // digits so far
	)
	s.load(g)
	drafts, spare := memory[0][:0], memory[1][:0]
	if s.full {
		drafts = s.fullStarts(drafts)
		form[0], r, named = [9]uint8{1, 2, 3, 4, 5, 6, 7, 8, 9}, 1, 9
	} else {
		drafts, open = append(drafts, blank), ties{stacks: 3, columns: [3]int{3, 3, 3}}
	}
	for ; r < 9; r++ {
		longer, least := s.extend(spare[:0], drafts, r, &open)
		if open.columns != [3]int{} {
			for i := range longer {
				open.sort(&longer[i], &s.lines[longer[i].last])
			}
			longer = open.branch(longer, least)
			open.narrow(least)
		}
		for c := range 9 {
			name := least.at(c)
			if name == unnamed {
				named++
				name = named
				for i := range longer {
					d := &longer[i]
					d.names[s.lines[d.last][d.columns[c]&15]&15] = name
				}
			}
			form[r][c] = name
		}
		drafts, spare = longer, drafts
	}
	return form
}

// A line is a row or a column of the grid. It has room for any four-bit index, as have a
// draft's names, which spares the bounds checks.
type line [16]uint8

// A lineSet has a bit for each of the rows, and then for each of the columns.
type lineSet uint32

const rows, columns lineSet = 0x1ff, 0x1ff << 9

// A source is the grid to be arranged. Its columns are the rows of its transpose.
type source struct {
	lines [18]line
	// twins holds for each line the earlier ones that would serve as well: for an empty
	// line those of its band, and for a line of an empty band those of another.
	twins [18]lineSet
	full  bool
}

func (s *source) load(g *[9][9]uint8) {
	for r := range g {
		for c, digit := range &g[r] {
			s.lines[r][c], s.lines[9+c][r] = digit, digit
		}
	}
	s.full = true
	for r := 0; r < 9 && s.full; r++ {
		for _, digit := range &g[r] {
			s.full = s.full && digit != 0
		}
	}
	var empty, emptyBands lineSet
	for i := range s.lines {
		if s.lines[i] != (line{}) {
			continue
		}
		s.twins[i] = empty & bandOf(i)
		if empty |= 1 << i; empty&bandOf(i) == bandOf(i) {
			s.twins[i-2] = emptyBands & sideOf(i)
			emptyBands |= bandOf(i)
		}
	}
}

func bandOf(line int) lineSet { return 7 << (uint(line) / 3 * 3) }

func sideOf(line int) lineSet {
	if line < 9 {
		return rows
	}
	return columns
}

// A draft is an arrangement of the grid that has its first few rows chosen.
type draft struct {
	names   [16]uint8 // what each digit is called in the answer
	unused  lineSet
	columns [9]uint8 // which cell of a line goes in each column
	last    uint8    // the line in the last row chosen
}

// unnamed stands for a digit that no earlier row holds. Such digits take the next names
// from left to right, so rows compare as they will once named.
const unnamed = 15

var blank = draft{
	names:   [16]uint8{0, unnamed, unnamed, unnamed, unnamed, unnamed, unnamed, unnamed, unnamed, unnamed},
	unused:  rows | columns,
	columns: [9]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8},
}

// take makes a line the draft's next row.
func (d *draft) take(line int) {
	d.last, d.unused = uint8(line), d.unused&sideOf(line)&^(1<<line)
}

// name returns what the line would put in column c.
func (d *draft) name(l *line, c int) uint32 { return uint32(d.names[l[d.columns[c]&15]&15]) }

// A key is a row of the answer with four bits for each cell, so that keys compare as rows do.
type key uint64

func (k key) at(column int) uint8 { return uint8(k >> (32 - 4*uint(column)) & 15) }

func (k key) stack(i int) uint32 { return uint32(k >> (24 - 12*uint(i)) & 0xfff) }

// extend appends to longer each way to give a draft the least row r, and returns that row.
func (s *source) extend(longer, drafts []draft, r int, open *ties) ([]draft, key) {
	least := key(math.MaxUint64)
	for i := range drafts {
		d := &drafts[i]
		choices := d.unused
		if r%3 != 0 {
			choices &= bandOf(int(d.last))
		}
		for ; choices != 0; choices &= choices - 1 {
			line := bits.TrailingZeros32(uint32(choices))
			if s.twins[line]&d.unused != 0 {
				continue
			}
			row := open.least(d, &s.lines[line])
			if row > least {
				continue
			}
			if row < least {
				least, longer = row, longer[:0]
			}
			longer = append(longer, *d)
			longer[len(longer)-1].take(line)
		}
	}
	return longer, least
}
