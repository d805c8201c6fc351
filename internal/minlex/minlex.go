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

	"github.com/sudoku/sudoku/internal/kernel"
)

// Form returns the least equivalent of g. It fails if g breaks a rule or has a cell above 9.
func Form(g *[9][9]uint8) (form [9][9]uint8, ok bool) {
	if !kernel.InRange(g) || conflicts(g) {
		return form, false
	}
	var (
		s      source
		memory [2][24]draft
		named  key // digits so far
	)
	s.load(g)
	drafts, spare, open := memory[0][:0], memory[1][:0], allTied
	var row key
	if s.full() {
		drafts, row, open = s.fullStarts(drafts), 0xfffffffff, ties{}
	} else {
		drafts, row = s.starts(drafts)
	}
	for r := 0; ; r++ {
		if open.columns != [3]int{} {
			for i := range drafts {
				open.sort(&drafts[i], &s.lines[drafts[i].last])
			}
			drafts = open.branch(drafts, row)
			open.narrow(row)
		}
		for fresh := row.unnamed(); fresh != 0; {
			shift := (bits.Len64(uint64(fresh)) - 1) & 63
			named++
			fresh, row = fresh^1<<shift, row^(unnamed^named)<<shift
			for i := range drafts {
				d := &drafts[i]
				d.names[s.lines[d.last][d.columns[8-shift/4]&15]&15] = uint8(named)
			}
		}
		form[r] = [9]uint8{row.at(0), row.at(1), row.at(2), row.at(3), row.at(4), row.at(5), row.at(6), row.at(7), row.at(8)}
		if r == 8 {
			return form, true
		}
		drafts, spare = spare[:0], drafts
		drafts, row = s.extend(drafts, spare, r+1, &open)
	}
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

// unnamed returns a 1 in each cell that is unnamed, the only value with both high bits set.
func (k key) unnamed() key { return k >> 3 & (k >> 2) & 0x111111111 }

// starts appends a draft for each line that gives the least first row, and returns that row.
func (s *source) starts(drafts []draft) ([]draft, key) {
	least := key(math.MaxUint64)
	for _, clues := range &s.clues {
		least = min(least, firstRows[clues&0x1ff])
	}
	for line, clues := range &s.clues {
		if firstRows[clues&0x1ff] == least && s.twins[line] == 0 {
			drafts = append(drafts, blank)
			drafts[len(drafts)-1].take(line)
		}
	}
	return drafts, least
}

// firstRows holds the least first row that a line can give, which depends only on where
// its clues are.
var firstRows = func() (rows [512]key) {
	for clues := range rows {
		var l line
		for c := range 9 {
			l[c] = uint8(clues >> c & 1)
		}
		rows[clues] = allTied.least(&blank, &l)
	}
	return rows
}()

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
