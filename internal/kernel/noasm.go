//go:build !amd64 || !gc || purego

package kernel

import (
	"context"
	"encoding/binary"
)

// Only amd64 has the pool, and assembly for text.

func (engine) settle(context.Context, []Grid, []Outcome, func(int) *Grid) {} // there is no pool

func (e engine) countMany(ctx context.Context, board *candidates, limit int) (int, error) {
	return e.countInTurn(ctx, board, limit)
}

func readText(g *Grid, text *[81]byte) bool {
	var bad uint64
	for r := range g {
		row := (*[9]byte)(text[9*r:])
		// Eight characters at once. After the XOR a digit is its value and a dot is 0x1e.
		x := binary.LittleEndian.Uint64(row[:]) ^ '0'*eachByte
		dots := (x >> 4 & eachByte) * 0xff
		x ^= dots & (0x1e * eachByte)
		last := plainValues[row[8]]
		bad |= x&dots | (x|(x+0x76*eachByte)|uint64(last))&(0x80*eachByte)
		binary.LittleEndian.PutUint64(g[r][:], x)
		g[r][8] = last
	}
	return bad == 0
}

// plainValues maps a digit or dot to its value, and all else to 0x80. It is only read.
var plainValues = func() (values [256]uint8) {
	for b := range values {
		if values[b] = 0x80; '0' <= b && b <= '9' {
			values[b] = uint8(b - '0')
		}
	}
	values['.'] = 0
	return values
}()
