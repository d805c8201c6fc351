package stream

import (
	"encoding/binary"
	"slices"
	"strconv"
	"unsafe"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// AppendGrid appends g in the layout of the stream: as a line, or as a CSV grid with a
// blank line before all but the first.
func (r *Record) AppendGrid(out []byte, g sudoku.Grid) []byte {
	if r.Table {
		return append(AppendCells(out, &g), '\n')
	}
	return r.AppendBlock(out, sudoku.Format(g))
}

// AppendCells is Grid.AppendText for a grid that is known to be in range, eight cells
// at a time. Copying and checking each grid would slow the solving of a list by a sixth.
func AppendCells(out []byte, g *sudoku.Grid) []byte {
	const eachByte = 0x0101010101010101
	out = slices.Grow(out, 81)[:len(out)+81]
	cells, text := (*[81]byte)(unsafe.Pointer(g)), (*[81]byte)(out[len(out)-81:])
	for i := 0; i <= 72; i += 8 {
		eight := binary.LittleEndian.Uint64(cells[i:])
		filled := (eight + 15*eachByte) >> 4 & eachByte
		binary.LittleEndian.PutUint64(text[i:], eight+'.'*eachByte+('0'-'.')*filled)
	}
	text[80] = ".123456789"[cells[80]]
	return out
}

// AppendBlock appends some lines, after a blank one unless r is the first record.
func (r *Record) AppendBlock(out []byte, lines string) []byte {
	if !r.First {
		out = append(out, '\n')
	}
	return append(out, lines...)
}

// AppendLine appends a grid of any size as one column: up to 9x9 a character for each
// cell, and above that numbers with spaces between them.
func AppendLine(out []byte, g variant.Grid) []byte {
	for i, digit := range slices.Concat(g...) {
		if len(g) <= 9 {
			out = append(out, ".123456789"[digit])
			continue
		}
		if i > 0 {
			out = append(out, ' ')
		}
		out = strconv.AppendUint(out, uint64(digit), 10)
	}
	return out
}
