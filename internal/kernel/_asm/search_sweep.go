package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// settle sweeps the board until a sweep fills no further cell, and returns the digits
// filled in each box. A sweep has no branch but the two that end the loop.
func settle(b cells, contradiction operand.LabelRef) (filled vector) {
	// Before the first sweep nothing is known to be a hidden single, and no set of
	// filled digits counts as seen.
	repeated, seen := load(everyLane(allDigits)), load(everyLane(0xffff))

	asm.Label("sweep")
	rows, filledRows, filledColumns := fillSingles(b, repeated)
	filled = filledRows.inAny()
	news := xor(filled, seen)
	move(filled, seen)
	asm.VPTEST(news, news)
	asm.JZ(operand.LabelRef("settled"))

	asm.Comment("Band rule")
	barredRows, barredColumns := filledRows.others(), filledColumns.others()
	allowed := survivors(rows, barredRows, otherStacks)
	var columns triads
	eachCell(func(r, c int) {
		cell := and(allowed[r], b(r, c))
		store(cell, b(r, c))
		fold(&columns[c], or, cell)
	})

	asm.Comment("Stack rule")
	allowed = survivors(columns, barredColumns, otherBands)
	rows = triads{}
	eachCell(func(r, c int) {
		cell := and(allowed[c], b(r, c))
		store(cell, b(r, c))
		fold(&rows[r], or, cell)
	})
	for c := range columns {
		columns[c] = and(columns[c], allowed[c])
	}

	asm.Comment("Count each digit's places in each box")
	asm.VPOR(rows.inTwo(), columns.inTwo(), repeated)
	asm.VPTEST(everyLane(allDigits), columns.inAny())
	asm.JCS(operand.LabelRef("sweep"))
	asm.JMP(contradiction)
	asm.Label("settled")
	return seen
}

// fillSingles finds the cells with one candidate (naked singles) and the cells with
// a digit that is not repeated in their box (hidden singles), and strips the latter of
// their other candidates. After the band and stack rules, a digit with one place in a
// row or column has one place in a box too.
func fillSingles(b cells, repeated vector) (rows, filledRows, filledColumns triads) {
	asm.Comment("Singles")
	eachCell(func(r, c int) {
		cell := load(b(r, c))
		unsure := where(repeated, dropLowest(cell))
		digit := without(cell, unsure)
		cell = without(cell, where(unsure, digit))
		store(cell, b(r, c))
		fold(&rows[r], or, cell)
		fold(&filledRows[r], or, digit)
		fold(&filledColumns[c], or, digit)
	})
	return rows, filledRows, filledColumns
}

// survivors returns the digits that each triad may keep. Barred digits are those filled
// in elsewhere in the box.
func survivors(candidates, barred triads, otherBoxes func(vector) (vector, vector)) (allowed triads) {
	var a, b triads
	for i := range candidates {
		a[i], b[i] = otherBoxes(without(candidates[i], barred[i]))
	}
	for i := range allowed {
		allowed[i] = without(pairable(i, a, b), barred[i])
	}
	return allowed
}
