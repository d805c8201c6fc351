//go:build !neon

package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// A cell's rank in the pool is the merit that it has lost, to filled cells and to its own
// candidates beyond two, with its position in its box in the low bits. As in the search, the
// lowest rank is the best guess and a filled cell wraps round to a high one. Unlike there, a
// third candidate only counts as 8, which saves a twentieth of the guesses on hard puzzles.
const (
	positionBits = 4
	oneMerit     = 1 << positionBits
	oneCandidate = 8 * oneMerit
)

// guessPage splits each board at its best cell, into one with that cell's lowest
// candidate and one with the rest.
func guessPage() {
	asm.TEXT("guessAVX512", 0, "func(boards, lowest, rest *[82][32]uint16)")
	boards, lowest, rest := page{param("boards")}, page{param("lowest")}, page{param("rest")}
	sizes, losses := lowest, rest // until the split
	countCells(boards, sizes, losses)
	countdown := bestCell(sizes, losses)

	asm.Comment("Split the boards")
	eachBox(func() {
		cells := loadBox(boards)
		var chosen box // the candidates of the best cell if it is here, and nothing elsewhere
		var digits vector
		eachCell(func(r, c int) {
			chosen[r][c] = only(test(asm.VPCMPEQW, everyLane(3*r+c), countdown), cells[r][c])
			fold(&digits, or, chosen[r][c])
		})
		// A digit that is now placed leaves the other cells of the box at once. Otherwise the
		// boxes that are swept before this one would not hear of it.
		others := dropLowest(digits)
		first, second := xor(digits, others), only(disjoint(others, add(others, everyLane(0xffff))), others)
		eachCell(func(r, c int) {
			cell, own := cells[r][c], chosen[r][c]
			store(without(cell, xor(own, first)), lowest.cell(r, c))
			store(without(cell, or(and(own, first), without(second, own))), rest.cell(r, c))
		})
		asm.VPSUBW(everyLane(9), countdown, countdown)
	}, boards, lowest, rest)
	tags := load(boards.vector(81))
	store(tags, lowest.vector(81))
	store(tags, rest.vector(81))
	leave()
}

// countCells stores what each cell's candidates beyond two cost it, and the merit that the filled cells
// take from each triad and each box.
func countCells(boards, sizes, losses page) {
	asm.Comment("Count candidates and filled cells")
	two, countDigits := load(everyLane(2*oneCandidate)), digitCounter(oneCandidate)
	eachBox(func() {
		var rows, columns triads
		eachCell(func(r, c int) {
			excess := sub(countDigits(load(boards.cell(r, c))), two)
			store(excess, sizes.cell(r, c))
			filled := shiftRight(excess, 15)
			fold(&rows[r], add, filled)
			fold(&columns[c], add, filled)
		})
		for i := range 3 {
			store(rows[i], losses.cell(ofRows, i))
			store(columns[i], losses.cell(ofColumns, i))
		}
		store(shiftLeft(boxMerit(rows.sum()), positionBits), losses.whole())
	}, boards, sizes, losses)

	losses.eachLineOfBoxes(func(at func(box, i int) operand.Mem) {
		for i := range 3 {
			line := triads{load(at(0, i)), load(at(1, i)), load(at(2, i))}
			for box, own := range line {
				store(shiftLeft(lineMerit(own, line[(box+1)%3], line[(box+2)%3]), positionBits), at(box, i))
			}
		}
	})
}

// bestCell finds the cell with the lowest rank, and returns its position, counted box by box.
func bestCell(sizes, losses page) vector {
	const leastLoss = 12 // how far below zero the term of a row, or of a column, can go
	asm.Comment("Rank the cells")
	best, bestStart, start := load(everyLane(0xffff)), load(everyLane(0)), load(everyLane(0))
	eachBox(func() {
		columns := losses.triads(ofColumns)
		for c := range columns {
			columns[c] = add(columns[c], everyLane(leastLoss*oneMerit+c))
		}
		var inBox vector
		for r, row := range losses.triads(ofRows) {
			var inRow vector
			for c, column := range columns {
				fold(&inRow, least, plus(column, sizes.cell(r, c)))
			}
			fold(&inBox, least, plus(inRow, add(row, everyLane(leastLoss*oneMerit+3*r))))
		}
		inBox = plus(inBox, losses.whole())
		asm.VMOVDQU16(start, test(asm.VPCMPUW, operand.U8(less), best, inBox), bestStart)
		asm.VPMINUW(inBox, best, best)
		asm.VPADDW(everyLane(9), start, start)
	}, sizes, losses)
	return add(bestStart, and(best, everyLane(oneMerit-1)))
}
