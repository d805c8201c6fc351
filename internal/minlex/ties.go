package minlex

import "math/bits"

// The ties are the stacks and columns that are empty in the rows so far, whose order is
// still open. Empty sorts first, so they are the leftmost. All drafts have the same.
type ties struct {
	stacks  int
	columns [3]int // in each stack
}

var allTied = ties{3, [3]int{3, 3, 3}}

// least returns the least row that the line can give the draft.
func (t *ties) least(d *draft, l *line) key {
	a0, a1, a2 := sorted(t.columns[0], d.name(l, 0), d.name(l, 1), d.name(l, 2))
	b0, b1, b2 := sorted(t.columns[1], d.name(l, 3), d.name(l, 4), d.name(l, 5))
	c0, c1, c2 := sorted(t.columns[2], d.name(l, 6), d.name(l, 7), d.name(l, 8))
	a, b, c := sorted(t.stacks, a0<<8|a1<<4|a2, b0<<8|b1<<4|b2, c0<<8|c1<<4|c2)
	return key(a)<<24 | key(b)<<12 | key(c)
}

// sorted sorts the first n of three numbers.
func sorted(n int, a, b, c uint32) (_, _, _ uint32) {
	if n >= 2 {
		a, b = min(a, b), max(a, b)
		if n == 3 {
			return min(a, c), max(a, min(b, c)), max(b, c)
		}
	}
	return a, b, c
}

// sort puts the draft's columns in an order that gives the line its least row.
func (t *ties) sort(d *draft, l *line) {
	// Each number to be sorted carries where it came from in its low bits.
	var stacks [3]uint32
	var cells [4][3]uint8
	for i := range 3 {
		from := (*[3]uint8)(d.columns[3*i:])
		a, b, c := sorted(t.columns[i],
			d.name(l, 3*i)<<8|uint32(from[0]), d.name(l, 3*i+1)<<8|uint32(from[1]), d.name(l, 3*i+2)<<8|uint32(from[2]))
		cells[i] = [3]uint8{uint8(a), uint8(b), uint8(c)}
		stacks[i] = a>>8<<10 | b>>8<<6 | c>>8<<2 | uint32(i)
	}
	a, b, c := sorted(t.stacks, stacks[0], stacks[1], stacks[2])
	*(*[3]uint8)(d.columns[0:]) = cells[a&3]
	*(*[3]uint8)(d.columns[3:]) = cells[b&3]
	*(*[3]uint8)(d.columns[6:]) = cells[c&3]
}

// branch adds the other orders that give the same row. Tied columns or stacks with new
// digits in the same places look alike now, but their order decides the digits' names.
func (t *ties) branch(drafts []draft, row key) []draft {
	fresh := row.unnamed()
	for stack, tied := range &t.columns {
		// Being sorted, the new digits are the last of the tied columns.
		switch end := 3*stack + tied; bits.OnesCount32(fresh.stack(stack) >> ((12 - 4*tied) & 15)) {
		case 2:
			drafts = withSwaps(drafts, end-1, 1, 1)
		case 3:
			drafts = withSwaps(withSwaps(drafts, end-2, 1, 1), end-1, 2, 1)
		}
	}
	for stack, n := 1, 0; stack < t.stacks; stack++ {
		if row.stack(stack) != 0 && row.stack(stack) == row.stack(stack-1) {
			n++
			drafts = withSwaps(drafts, 3*stack, n, 3)
		}
	}
	return drafts
}

// withSwaps adds copies of the drafts in which the block of columns that starts at c has
// changed places with each of the n blocks before it.
func withSwaps(drafts []draft, c, n, width int) []draft {
	for i := range drafts {
		for other := c - n*width; other < c; other += width {
			drafts = append(drafts, drafts[i])
			columns := &drafts[len(drafts)-1].columns
			for j := range width {
				columns[c+j], columns[other+j] = columns[other+j], columns[c+j]
			}
		}
	}
	return drafts
}

// narrow drops the ties that a new row breaks.
func (t *ties) narrow(row key) {
	for stack, tied := range &t.columns {
		t.columns[stack] = min(tied, (12-bits.Len32(row.stack(stack)))>>2)
	}
	t.stacks = min(t.stacks, (36-bits.Len64(uint64(row)))/12)
}
