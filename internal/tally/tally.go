// Package tally counts candidates quickly, so that the strategies need not. A set of
// digits is a uint16 whose bit d-1 stands for digit d; higher bits are ignored.
package tally

import "math/bits"

const allDigits = 1<<9 - 1

// Size returns the number of digits in a set.
func Size(set uint16) uint8 { return sizes[set&allDigits] }

// Places holds a count for each digit, four bits apiece, so that one addition counts all nine.
type Places uint64

const ones Places = 0x111111111

// Both tables are filled once and only read. A lookup is quicker than bits.OnesCount,
// which must ask whether the processor can.
var sizes, spread = func() (sizes [allDigits + 1]uint8, spread [allDigits + 1]Places) {
	for set := range sizes {
		sizes[set] = uint8(bits.OnesCount(uint(set)))
		for d := range 9 {
			spread[set] |= Places(set>>d&1) << (4 * d)
		}
	}
	return sizes, spread
}()

// Units counts the places of each digit in the nine boxes, then the columns, then the rows.
func Units(cells *[81]uint16, units *[27]Places) {
	boxes, columns, rows := units[:9], units[9:18], units[18:]
	for band := range 3 {
		c := (*[27]uint16)(cells[27*band:])
		var top, middle, bottom Places
		for stack := range 3 {
			var box Places
			for column := 3 * stack; column < 3*stack+3; column++ {
				x, y, z := spread[c[column]&allDigits], spread[c[9+column]&allDigits], spread[c[18+column]&allDigits]
				top, middle, bottom = top+x, middle+y, bottom+z
				box += x + y + z
				columns[column] += x + y + z
			}
			boxes[3*band+stack] = box
		}
		rows[3*band], rows[3*band+1], rows[3*band+2] = top, middle, bottom
	}
}

// Exactly returns the set of the digits that have n places, for n from 0 to 9.
func (p Places) Exactly(n int) uint16 {
	p ^= ones * Places(n)
	p |= p >> 2
	p = ^(p | p>>1) & ones
	if p == 0 {
		return 0
	}
	p = (p | p>>3) & 0x103030303
	p = (p | p>>6) & 0x1000f000f
	return uint16(p|p>>12|p>>24) & allDigits
}
