//go:build neon

package main

// readGrid sets the top board from 81 bytes: a clue has one candidate, an empty cell all nine.
func readGrid() {
	comment("Read the grid")
	// An empty cell gets its guard at first, as if that were a tenth digit.
	bitOfDigit := load(bytes(func(d int) int { return (d + 9) % 10 }))
	var firstBit triads
	for stack := range firstBit {
		firstBit[stack] = load(words(func(int) int { return 1 << (stack * setWidth) }))
	}
	for r := range 3 {
		var bits triads // for each column of a box, the bit to set in each field
		for band := range 3 {
			row := 9 * (3*band + r)
			start := min(row, 81-vectorSize) // never read past the grid
			rowBits := shuffle(bitOfDigit, address{grid, start, countWidth})
			for c := range bits {
				fold(&bits[c], or, shuffle(rowBits, bytes(func(lane int) int {
					if own, _ := boxOf(lane); own == band {
						return cellIndex(lane, r, c) - start
					}
					return nothing
				})))
			}
		}
		for c, by := range bits {
			sets := emit(shiftByWords, firstBit[0], by) // which heeds only the low byte of a word
			for stack := 1; stack < 3; stack++ {
				sets = or(sets, emit(shiftByWords, firstBit[stack], emit(shiftWords("VUSHR", stack*countWidth), by)))
			}
			store(or(and(sets, resident.digits), spread(sets)), onStack(0, 3*r+c))
		}
	}
}

// writeGrid stores a solved board as 81 bytes.
func writeGrid(b board) {
	comment("Write the grid")
	sizeOf := sizeCounter()
	var digits board
	for i, cell := range b {
		digits[i] = sizeOf(lessOne(cell)) // the lower digits and the guard
	}
	for band := range 3 {
		var picks triads
		for c := range picks {
			picks[c] = load(bytes(func(column int) int {
				if column < 9 && column%3 == c {
					return 4*band + column/3
				}
				return nothing
			}))
		}
		for r := range 3 {
			var row vector
			for c, pick := range picks {
				fold(&row, or, shuffle(digits[3*r+c], pick))
			}
			start := 9 * (3*band + r)
			write(goSyntax("FMOVD F{d}, %d(%s)", start, grid), row)
			write(goSyntax("VMOV V{d}.B[8], %s", scratch), row)
			scalar("MOVB %s, %d(%s)", scratch, start+8, grid)
		}
	}
}
