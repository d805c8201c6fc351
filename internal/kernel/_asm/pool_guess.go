package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// A cell's rank in the pool packs, from the top bits down, its number of candidates less
// two, the merit that it has lost to filled cells, and its position in its box. As in the
// search, the lowest rank is the best guess and a filled cell wraps round to a high one.
const (
	oneCandidate = 1 << 10
	oneMerit     = 1 << 4
	toMerits     = 6 // the shift from the first unit to the second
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
	minusOne := load(everyLane(0xffff))
	eachBox(func() {
		eachCell(func(r, c int) {
			chosen, cell := test(asm.VPCMPEQW, everyLane(3*r+c), countdown), load(boards.cell(r, c))
			lower := emit(move, cell)
			asm.VPADDW(minusOne, cell, chosen, lower)
			others := and(cell, lower)
			asm.VPSUBW(others, cell, chosen, cell)
			store(cell, lowest.cell(r, c))
			store(others, rest.cell(r, c))
		})
		asm.VPSUBW(everyLane(9), countdown, countdown)
	}, boards, lowest, rest)
	tags := load(boards.vector(81))
	store(tags, lowest.vector(81))
	store(tags, rest.vector(81))
	leave()
}

// countCells stores each cell's number of candidates, and the merit that the filled cells
// take from each triad and each box.
func countCells(boards, sizes, losses page) {
	asm.Comment("Count candidates and filled cells")
	two := load(everyLane(2 * oneCandidate))
	eachBox(func() {
		var rows, columns triads
		eachCell(func(r, c int) {
			size := countDigits(load(boards.cell(r, c)), oneCandidate)
			store(size, sizes.cell(r, c))
			filled := emit(asm.VPSUBUSW, size, two)
			fold(&rows[r], add, filled)
			fold(&columns[c], add, filled)
		})
		for i := range 3 {
			store(rows[i], losses.cell(ofRows, i))
			store(columns[i], losses.cell(ofColumns, i))
		}
		store(shiftRight(boxMerit(rows.sum()), toMerits), losses.whole())
	}, boards, sizes, losses)

	losses.eachLineOfBoxes(func(at func(box, i int) operand.Mem) {
		for i := range 3 {
			line := triads{load(at(0, i)), load(at(1, i)), load(at(2, i))}
			for box, own := range line {
				store(emit(asm.VPSRAW, operand.U8(toMerits), lineMerit(own, line[(box+1)%3], line[(box+2)%3])), at(box, i))
			}
		}
	})
}

// bestCell finds the cell with the lowest rank, and returns its position, counted box by box.
func bestCell(sizes, losses page) vector {
	const (
		less      = 1  // a condition of VPCMPUW
		leastLoss = 12 // how far below zero the term of a row, or of a column, can go
	)
	asm.Comment("Rank the cells")
	best, bestStart, start := load(everyLane(0xffff)), load(everyLane(0)), load(everyLane(0))
	eachBox(func() {
		columns := losses.triads(ofColumns)
		for c := range columns {
			columns[c] = add(columns[c], everyLane(-2*oneCandidate+leastLoss*oneMerit+c))
		}
		var inBox vector
		for r, row := range losses.triads(ofRows) {
			var inRow vector
			for c, column := range columns {
				fold(&inRow, least, add(column, sizes.cell(r, c)))
			}
			fold(&inBox, least, add(inRow, add(row, everyLane(leastLoss*oneMerit+3*r))))
		}
		inBox = add(inBox, losses.whole())
		asm.VMOVDQU16(start, test(asm.VPCMPUW, operand.U8(less), best, inBox), bestStart)
		asm.VPMINUW(inBox, best, best)
		asm.VPADDW(everyLane(9), start, start)
	}, sizes, losses)
	return add(bestStart, and(best, everyLane(oneMerit-1)))
}
