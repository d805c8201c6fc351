package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// sweepPage applies the rules to every lane so many times. It says which boards are then
// still possible, which gained a filled cell in the last sweep, and which are full.
func sweepPage() {
	asm.TEXT("sweepAVX512", 0, "func(boards *[82][32]uint16, sweeps int) (possible, changed, full uint32)")
	boards, notes, sweeps := page{param("boards")}, page{aligned(81 * vectorSize)}, param("sweeps")
	zero, all := load(everyLane(0)), load(everyLane(allDigits))
	eachBox(func() {
		var cells box
		eachCell(func(r, c int) { cells[r][c] = load(boards.cell(r, c)) })
		cells.note(notes, zero)
	}, boards, notes)

	// Each of these gathers a set of digits from all the boxes.
	faults, emptied := emit(move, zero), emit(move, zero)
	asm.Label("sweep")
	news, filledEverywhere := emit(move, zero), emit(move, all)
	eachBoxInTurn(func(at func(p page, down, across int) page) {
		asm.Comment("Band and stack rules")
		rows := pairableTriads(at(notes, 0, 1).triads(ofRows), at(notes, 0, 2).triads(ofRows))
		columns := pairableTriads(at(notes, 1, 0).triads(ofColumns), at(notes, 2, 0).triads(ofColumns))
		here, own := at(boards, 0, 0), at(notes, 0, 0)
		var cells box
		eachCell(func(r, c int) { cells[r][c] = and(and(load(here.cell(r, c)), rows[r]), columns[c]) })

		naked, hidden, present := cells.fillSingles(emptied)
		eachCell(func(r, c int) { store(cells[r][c], here.cell(r, c)) })
		knownBefore, known := load(own.whole()), or(naked, hidden)
		cells.note(own, known)

		// A single of the last sweep must now be a single of both kinds. If not, a digit
		// is filled in twice, or a cell is the only place for two.
		asm.VPORD(without(knownBefore, and(naked, hidden)), faults, faults)
		asm.VPORD(xor(present, all), faults, faults)
		asm.VPORD(xor(known, knownBefore), news, news)
		asm.VPANDD(naked, filledEverywhere, filledEverywhere)
	})
	asm.DECQ(sweeps)
	asm.JNZ(operand.LabelRef("sweep"))

	faults = or(faults, without(emptied, all))
	returnLanes(disjoint(faults, faults), "possible")
	returnLanes(meet(news, news), "changed")
	returnLanes(test(asm.VPCMPEQW, all, filledEverywhere), "full")
	leave()
}

func pairableTriads(a, b triads) triads {
	return triads{pairable(0, a, b), pairable(1, a, b), pairable(2, a, b)}
}

// A box holds the cells of one box, row by row.
type box [3]triads

// note stores the digits of the box's triads, and those of its filled cells.
func (b *box) note(notes page, known vector) {
	for i := range 3 {
		store(b[i].inAny(), notes.cell(ofRows, i))
		store(triads{b[0][i], b[1][i], b[2][i]}.inAny(), notes.cell(ofColumns, i))
	}
	store(known, notes.whole())
}

// fillSingles returns the digits of the box's naked singles and of its hidden singles, and
// all that it has. An empty cell sets the high bits of emptied. This is the search's rule
// in another form, since wide vectors have masks where narrow ones have VPSIGNW.
func (b *box) fillSingles(emptied vector) (naked, hidden, present vector) {
	asm.Comment("Naked singles: the cells with one candidate")
	var singles box
	minusOne, borrows := load(everyLane(0xffff)), emptied
	eachCell(func(r, c int) {
		lower := add(b[r][c], minusOne)
		singles[r][c] = only(disjoint(b[r][c], lower), b[r][c])
		fold(&naked, or, singles[r][c])
		fold(&borrows, or, lower)
	})
	move(borrows, emptied)

	asm.Comment("Hidden singles: the digits with one place")
	rows := triads{b[0].inAny(), b[1].inAny(), b[2].inAny()}
	present = rows.inAny()
	repeated := or(triads{b[0].inTwo(), b[1].inTwo(), b[2].inTwo()}.inAny(), rows.inTwo())
	hidden = xor(repeated, everyLane(allDigits))

	asm.Comment("A hidden single loses its other digits, and any other open cell the naked singles")
	eachCell(func(r, c int) {
		lost := choose(meet(b[r][c], hidden), repeated, naked)
		b[r][c] = or(without(b[r][c], lost), singles[r][c])
	})
	return naked, hidden, present
}

// eachBoxInTurn loops over the boxes, and gives body a way to find in any page the box
// that is so many down and across from the current one, going round at the edges. Each box
// sees what those before it found, which takes a third fewer sweeps than working from the
// last sweep's triads. The order is by diagonals, so that a box need not wait for the last.
func eachBoxInTurn(body func(at func(p page, down, across int) page)) {
	offsets := asm.GLOBL("offsets", asm.RODATA|asm.NOPTR)
	for turn := range 9 {
		eachCell(func(down, across int) {
			band, stack := (turn+down)%3, (turn+turn/3+across)%3
			asm.DATA(8*(9*turn+3*down+across), operand.U64((27*band+3*stack)*vectorSize))
		})
	}
	turn := asm.GP64()
	asm.LEAQ(offsets, turn)
	repeat(9, 0, nil, func() {
		body(func(p page, down, across int) page {
			address := asm.GP64()
			asm.MOVQ(operand.Mem{Base: turn, Disp: 8 * (3*down + across)}, address)
			asm.ADDQ(p.base, address)
			return page{address}
		})
		asm.ADDQ(operand.U8(8*9), turn)
	})
}
