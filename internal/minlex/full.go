package minlex

import (
	"math"
	"math/bits"
)

// fullStarts appends the drafts of one row that lead to a full grid's least second row.
//
// Any of 23,328 drafts makes the first row 123456789. But in any two rows of a band, at
// least two digits from each box of the lower stand in one box of the upper. So the second
// row can start with 457, or even 4567. That leaves 12 or 36 orders of the columns to try
// for each pair of rows, and the fourth cell rules out most.
func (s *source) fullStarts(drafts []draft) []draft {
	least := key(math.MaxUint64)
	for top := range s.lines {
		var place line // of each digit in the top row
		for c, digit := range s.lines[top][:9] {
			place[digit&15] = uint8(c)
		}
		for _, second := range mates[top] {
			var above line // for each cell of the second row, the column of its digit in the top row
			for c, digit := range s.lines[second][:9] {
				above[c] = place[digit&15]
			}
			for thirds := thirdColumns(&above); thirds != 0; thirds &= thirds - 1 {
				c := uint8(bits.TrailingZeros(thirds))
				for _, a := range mates[c&15] {
					order, bound := opening(&above, a, c)
					if bound > least {
						continue
					}
					for range 2 {
						order[7], order[8] = order[8], order[7]
						row := secondRow(&above, &order)
						if row > least {
							continue
						}
						if row < least {
							least, drafts = row, drafts[:0]
						}
						drafts = append(drafts, blank)
						drafts[len(drafts)-1].take(top)
						drafts[len(drafts)-1].columns = order
					}
				}
			}
		}
	}
	return drafts
}

// mates holds the other two lines of each line's band or stack.
var mates = func() (mates [18][2]uint8) {
	for i := range uint8(18) {
		mates[i] = [2]uint8{i/3*3 + (i+1)%3, i/3*3 + (i+2)%3}
	}
	return mates
}()

// third returns the column that shares a stack with a and b.
func third(a, b uint8) uint8 { return mates[a&15][0] + mates[a&15][1] - b }

// thirdColumns returns the set of columns whose two mates can start the second row with 45.
func thirdColumns(above *line) (set uint) {
	stack := &[16]uint{1, 1, 1, 2, 2, 2, 4, 4, 4}
	for c := 6; c >= 0; c -= 3 {
		x, y, z := stack[above[c]&15], stack[above[c+1]&15], stack[above[c+2]&15]
		set = set<<3 | min(y&z, 1) | min(x&z, 1)<<1 | min(x&y, 1)<<2
	}
	return set
}

// opening returns the best order that has a in the first column and c in the third, but
// for a swap of its last two, and a lower bound on the second row that it gives.
func opening(above *line, a, c uint8) (order [9]uint8, bound key) {
	b := third(a, c)
	four, five := above[a&15], above[b&15]
	six, seven := third(four, five), above[c&15]
	bound = 0x457300000
	if above[four&15] == a {
		bound = 0x457100000
	}
	if above[four&15] == b {
		bound = 0x457200000
	}
	if seven == six {
		seven, bound = above[four&15], 0x456700000
	}
	return [9]uint8{a, b, c, four, five, six, seven, mates[seven&15][0], mates[seven&15][1]}, bound
}

func secondRow(above *line, order *[9]uint8) (row key) {
	var names line
	for c, from := range order {
		names[from&15] = uint8(c + 1)
	}
	for _, from := range order {
		row = row<<4 | key(names[above[from&15]&15])
	}
	return row
}
