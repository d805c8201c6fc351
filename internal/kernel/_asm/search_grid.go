//go:build !neon

package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// readGrid sets the board from 81 bytes: a clue has one candidate, an empty cell all nine.
func readGrid(grid reg.Register, b board) {
	asm.Comment("Read the grid")
	for r := range 3 {
		// Each half of a vector holds two bands, and takes one from each of these.
		even, odd := readRows(grid, r, 6+r), readRows(grid, 3+r, r)
		for c := range 3 {
			pick := func(side int) operand.Mem {
				return bytes(func(i int) int {
					if _, stack := boxOf(i / 2); i/8%2 == side {
						return 3*stack + c
					}
					return nothing
				})
			}
			digits := or(shuffle(even, pick(0)), shuffle(odd, pick(1))) // in both bytes of a lane
			low := lookUp(digits, candidatesOf)
			high := lookUp(digits, func(d int) int { return candidatesOf(d) >> 8 })
			store(or(shiftRight(low, 8), shiftLeft(high, 8)), b.cell(r, c))
		}
	}
}

// readRows puts a row of the grid at the start of each half of a vector.
func readRows(grid reg.Register, low, high int) vector {
	v, upper := asm.YMM(), asm.XMM()
	asm.VMOVDQU(operand.Mem{Base: grid, Disp: 9 * low}, v.AsX())
	start := min(9*high, 81-16) // never read past the grid
	asm.VMOVDQU(operand.Mem{Base: grid, Disp: start}, upper)
	if start < 9*high {
		asm.VPSRLDQ(operand.U8(9*high-start), upper, upper)
	}
	return emit(func(ops ...operand.Op) { asm.VINSERTI128(operand.U8(1), upper, v, ops[0]) })
}

// ban takes the given digits, if any, from the cell with the given index.
func ban(b board, index, digits reg.Register, done operand.LabelRef) {
	asm.TESTL(digits, digits)
	asm.JZ(done)
	broadcast := func(word reg.Register) vector {
		x := asm.XMM()
		asm.VMOVD(word, x)
		return emit(asm.VPBROADCASTW, x)
	}
	target, banned := broadcast(index), broadcast(digits)
	eachCell(func(r, c int) {
		here := equal(target, lanes(func(lane int) int { return cellIndex(lane, r, c) }))
		store(without(b.cell(r, c), and(here, banned)), b.cell(r, c))
	})
}

// writeGrid stores a solved board as 81 bytes.
func writeGrid(b cells, grid reg.Register) {
	asm.Comment("Write the grid")
	for r := range 3 {
		var digits triads
		for c := range digits {
			digits[c] = digitOf(load(b(r, c)))
		}
		for band := range 3 {
			var row vector
			for c := range digits {
				fold(&row, or, shuffle(digits[c], bytes(func(i int) int {
					if column := i % 16; column < 9 && column%3 == c {
						return band%2*8 + column/3*2
					}
					return nothing
				})))
			}
			if band == 2 {
				asm.VEXTRACTI128(operand.U8(1), row, row.AsX())
			}
			start := operand.Mem{Base: grid, Disp: 9 * (3*band + r)}
			asm.VMOVQ(row.AsX(), start)
			asm.VPEXTRB(operand.U8(8), row.AsX(), start.Offset(8))
		}
	}
}
