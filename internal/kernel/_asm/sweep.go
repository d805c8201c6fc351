package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const allDigits = 0x1ff

// A triad is the three cells that a box shares with a row or a column. A value of
// this type holds a set of digits for the three row triads of each box, or for its
// three column triads.
type triads [3]vector

// settle sweeps the board until a sweep fills no further cell, and returns the digits
// filled in each box. A sweep has no branch but the two that end the loop.
func settle(b board, contradiction operand.LabelRef) (filled vector) {
	// Before the first sweep nothing is known to be a hidden single, and no set of
	// filled digits counts as seen.
	repeated, seen := load(everyLane(allDigits)), load(everyLane(0xffff))

	asm.Label("sweep")
	rows, filledRows, filledColumns := fillSingles(b, repeated)
	filled = or(or(filledRows[0], filledRows[1]), filledRows[2])
	news := xor(filled, seen)
	asm.VMOVDQA(filled, seen)
	asm.VPTEST(news, news)
	asm.JZ(operand.LabelRef("settled"))

	asm.Comment("Band rule")
	barredRows, barredColumns := filledRows.others(), filledColumns.others()
	allowed := survivors(rows, barredRows, otherStacks)
	var columns triads
	eachCell(func(r, c int) {
		cell := and(allowed[r], b.cell(r, c))
		store(cell, b.cell(r, c))
		fold(&columns[c], or, cell)
	})

	asm.Comment("Stack rule")
	allowed = survivors(columns, barredColumns, otherBands)
	rows = triads{}
	eachCell(func(r, c int) {
		cell := and(allowed[c], b.cell(r, c))
		store(cell, b.cell(r, c))
		fold(&rows[r], or, cell)
	})
	for c := range columns {
		columns[c] = and(columns[c], allowed[c])
	}

	asm.Comment("Count each digit's places in each box")
	present, inTwoColumns := columns.tally()
	_, inTwoRows := rows.tally()
	asm.VPOR(inTwoRows, inTwoColumns, repeated)
	asm.VPTEST(everyLane(allDigits), present)
	asm.JCS(operand.LabelRef("sweep"))
	asm.JMP(contradiction)
	asm.Label("settled")
	return seen
}

// fillSingles finds the cells with one candidate (naked singles) and the cells with
// a digit that is not repeated in their box (hidden singles), and strips the latter of
// their other candidates. After the band and stack rules, a digit with one place in a
// row or column has one place in a box too.
func fillSingles(b board, repeated vector) (rows, filledRows, filledColumns triads) {
	asm.Comment("Singles")
	eachCell(func(r, c int) {
		cell := load(b.cell(r, c))
		unsure := where(repeated, dropLowest(cell))
		digit := without(cell, unsure)
		cell = without(cell, where(unsure, digit))
		store(cell, b.cell(r, c))
		fold(&rows[r], or, cell)
		fold(&filledRows[r], or, digit)
		fold(&filledColumns[c], or, digit)
	})
	return rows, filledRows, filledColumns
}

// survivors returns the digits that each triad may keep. A digit pairs the three rows
// of a band one-to-one with its three boxes, so it can stay in a triad only if the other
// two rows can take the other two boxes, one way round or the other. The same goes for
// the columns of a stack. Barred digits are those filled in elsewhere in the box.
func survivors(candidates, barred triads, otherBoxes func(vector) (vector, vector)) (allowed triads) {
	var a, b triads
	for i := range candidates {
		a[i], b[i] = otherBoxes(without(candidates[i], barred[i]))
	}
	for i := range allowed {
		j, k := (i+1)%3, (i+2)%3
		allowed[i] = without(or(and(a[j], b[k]), and(b[j], a[k])), barred[i])
	}
	return allowed
}

// others gives each triad the digits of the two parallel to it in its box.
func (t triads) others() triads {
	return triads{or(t[1], t[2]), or(t[0], t[2]), or(t[0], t[1])}
}

// tally returns the digits that are in at least one of the triads, and in at least two.
func (t triads) tally() (once, twice vector) {
	either := or(t[0], t[1])
	return or(either, t[2]), or(and(t[0], t[1]), and(either, t[2]))
}
