package kernel

import (
	"encoding/binary"
	"slices"
)

// These run beside every solve of a big batch, so they work on many cells at once.

const eachByte = 0x0101010101010101

// InRange reports whether no cell of g is above 9. The rest of the package relies on it.
func InRange(g *Grid) bool {
	var high uint64
	for r := range g {
		left, right := binary.LittleEndian.Uint64(g[r][:8]), binary.LittleEndian.Uint64(g[r][1:])
		// A byte above 9 reaches 16 when 6 is added, if it is not there already.
		high |= left | (left + 6*eachByte) | right | (right + 6*eachByte)
	}
	return high&(0xf0*eachByte) == 0
}

// ReadText reads exactly 81 digits and dots into g. If it reports false, g holds rubbish.
func ReadText(g *Grid, text *[81]byte) bool { return readText(g, text) }

// AppendText appends g as 81 characters, with '.' for an empty cell.
func AppendText(b []byte, g *Grid) []byte {
	b = slices.Grow(b, 81)[:len(b)+81]
	text := (*[81]byte)(b[len(b)-81:])
	for r := range g {
		cells := binary.LittleEndian.Uint64(g[r][:8])
		filled := (cells + 15*eachByte) >> 4 & eachByte
		binary.LittleEndian.PutUint64(text[9*r:], cells+'.'*eachByte+('0'-'.')*filled)
		text[9*r+8] = ".123456789??????"[g[r][8]&15]
	}
	return b
}
