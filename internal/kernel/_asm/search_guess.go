//go:build !neon

package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// A cell's rank in the search packs, from the top bits down, its number of candidates less two, its
// merit turned round, and its index. So the lowest rank is the best guess, no two ranks
// are equal, and a filled cell wraps round to a negative number.
const (
	sizeShift  = 12
	meritShift = 7
)

// guess replaces the top board, whose cells are b, by two: above, one with the best cell
// set to its lowest candidate, and below, one without that candidate.
// It jumps to solved if no cell is open.
func guess(b cells, top board, filledDigits vector, solved, contradiction label) {
	ranks := asm.AllocLocal(boardSize)
	rankOf := func(r, c int) operand.Mem { return ranks.Offset((3*r + c) * vectorSize) }

	rows, columns := weigh(b, filledDigits, contradiction, func(r, c int, size vector) {
		store(add(shiftLeft(size, sizeShift), lanes(func(lane int) int {
			return -2<<sizeShift + topMerit<<meritShift + cellIndex(lane, r, c)
		})), rankOf(r, c))
	})
	for i := range 3 {
		rows[i], columns[i] = shiftLeft(rows[i], meritShift), shiftLeft(columns[i], meritShift)
	}
	var lowest triads
	eachCell(func(r, c int) {
		rank := sub(sub(load(rankOf(r, c)), rows[r]), columns[c])
		store(rank, rankOf(r, c))
		fold(&lowest[r], least, rank)
	})
	best := lowestLane(least(least(lowest[0], lowest[1]), lowest[2]), solved)

	asm.Comment("Split the board")
	eachCell(func(r, c int) {
		cell, chosen := load(b(r, c)), equal(best, rankOf(r, c))
		rest := and(cell, add(cell, chosen)) // chosen is -1, so this drops the lowest digit
		store(rest, top.cell(r, c))
		store(xor(cell, and(rest, chosen)), top.above(r, c))
	})
}

// lowestLane copies the lowest lane to all, or jumps to negative if all are.
func lowestLane(v vector, negative label) vector {
	half, signs := asm.XMM(), asm.GP32()
	asm.VEXTRACTI128(operand.U8(1), v, half)
	asm.VPMINUW(v.AsX(), half, half)
	asm.VPHMINPOSUW(half, half)
	asm.VMOVD(half, signs)
	asm.TESTW(signs.As16(), signs.As16())
	asm.JS(negative)
	return emit(asm.VPBROADCASTW, half)
}
