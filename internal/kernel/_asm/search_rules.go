package main

// The searches work on one board at a time. A board is nine vectors. Vector [r][c] holds, for
// every box at once, the candidates of the cell in row r and column c of that box. So work within
// a box is plain logic between vectors, and only otherStacks and otherBands reach across boxes.
// Every search is built from this file, which is why they all make the same guesses.

// cells gives the place of each of a board's vectors.
type cells func(r, c int) place

const (
	maxDepth = 82   // each board on the stack has one more cell filled than the one below
	nothing  = 0x80 // the index that makes a shuffle give 0
)

// boxOf returns the band and stack of one of sixteen lanes. Each fourth repeats the first.
func boxOf(lane int) (band, stack int) { return lane / 4 % 3, lane % 4 % 3 }

func cellIndex(lane, r, c int) int {
	band, stack := boxOf(lane)
	return 9*(3*band+r) + 3*stack + c
}

// settle sweeps the board until a sweep fills no further cell, and returns the digits
// filled in each box. A sweep has no branch but the two that end the loop.
func settle(b cells, contradiction label) (filled vector) {
	// Before the first sweep nothing is known to be a hidden single, and no set of
	// filled digits counts as seen.
	repeated, seen := load(everyLane(allDigits)), load(everyLane(0xffff))

	mark("sweep")
	rows, filledRows, filledColumns := fillSingles(b, repeated)
	filled = filledRows.inAny()
	news := xor(filled, seen)
	move(filled, seen)
	jumpIfZero(news, "settled")

	comment("Band rule")
	barredRows, barredColumns := filledRows.others(), filledColumns.others()
	allowed := survivors(rows, barredRows, otherStacks)
	var columns triads
	eachCell(func(r, c int) {
		cell := and(allowed[r], b(r, c))
		store(cell, b(r, c))
		fold(&columns[c], or, cell)
	})

	comment("Stack rule")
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

	comment("Count each digit's places in each box")
	orInto(rows.inTwo(), columns.inTwo(), repeated)
	jumpIfFull(columns.inAny(), "sweep")
	jump(contradiction)
	mark("settled")
	return seen
}

// fillSingles finds the cells with one candidate (naked singles) and the cells with
// a digit that is not repeated in their box (hidden singles), and strips the latter of
// their other candidates. After the band and stack rules, a digit with one place in a
// row or column has one place in a box too.
func fillSingles(b cells, repeated vector) (rows, filledRows, filledColumns triads) {
	comment("Singles")
	eachCell(func(r, c int) {
		cell := load(b(r, c))
		unsure := where(repeated, dropLowest(cell))
		digit := without(cell, unsure)
		cell = narrow(cell, digit, unsure)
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

// The best guess is in the cell with the fewest candidates, then the highest merit, then the
// lowest index. The portable engine explains merit; here it is counted from -24 to topMerit.
const topMerit = 4

// weigh shows note each cell's number of candidates, and returns the terms of merit: that of
// an open cell is rows[r] plus columns[c].
func weigh(b cells, filledDigits vector, contradiction label, note func(r, c int, size vector)) (rows, columns triads) {
	comment("Count candidates and filled cells")
	two, sizeOf := load(everyCount(2)), sizeCounter()
	eachCell(func(r, c int) {
		size := sizeOf(load(b(r, c)))
		note(r, c, size)
		filled := greater(two, size) // -1 if so
		fold(&rows[r], add, filled)
		fold(&columns[c], add, filled)
	})
	box := rows.sum()

	// A box has as many filled cells as filled digits, unless a cell has lost its last
	// candidate or is the only place for two digits. That is too rare to test every sweep.
	jumpUnlessZero(add(box, sizeOf(filledDigits)), contradiction)

	comment("Rank the cells")
	box = boxMerit(box)
	for i := range 3 {
		left, right := otherStacks(rows[i])
		rows[i] = add(lineMerit(rows[i], left, right), box)
		up, down := otherBands(columns[i])
		columns[i] = lineMerit(columns[i], up, down)
	}
	return rows, columns
}
