//go:build !neon

package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// sweepPage applies the rules to every lane so many times, at least two. It says which
// boards are still possible, which found a new single in the last sweep, and which are full.
func sweepPage() {
	asm.TEXT("sweepAVX512", 0, "func(boards, notes *[82][32]uint16, sweeps int) (possible, changed, full uint32)")
	boards, notes := page{param("boards")}, page{param("notes")}
	sweeps, inTurn := param("sweeps"), boxTurns()
	// The first three boxes have their turn before any other asks for their triads.
	inTurn(3, func(at locator) { loadBox(at(boards, 0, 0)).noteTriads(at(notes, 0, 0)) })

	asm.Label("sweep")
	inTurn(0, func(at locator) {
		found := sweepBox(boards, notes, at, func(vector) {})
		store(or(found.naked, found.hidden), at(notes, 0, 0).whole())
	})
	asm.DECQ(sweeps)
	asm.CMPQ(sweeps, operand.U8(1))
	asm.JGT(operand.LabelRef("sweep"))

	// A fault does not go away, so only the last sweep looks for one. Each of these gathers
	// a set of digits from all the boxes.
	all := load(everyLane(allDigits))
	faults, news, borrows, filled := load(everyLane(0)), load(everyLane(0)), load(everyLane(0)), emit(move, all)
	inTurn(0, func(at locator) {
		borrowed := borrows
		found := sweepBox(boards, notes, at, func(lessOne vector) { borrowed = or(borrowed, lessOne) })
		move(borrowed, borrows)
		// A new single is of one kind, naked or hidden, and by the next sweep it is of both.
		// If not, a digit is filled in twice, or a cell is the only place for two.
		before := load(at(notes, 0, 0).whole())
		asm.VPORD(without(before, and(found.naked, found.hidden)), faults, faults)
		asm.VPORD(xor(found.rows.inAny(), all), faults, faults)
		asm.VPORD(xor(found.naked, found.hidden), news, news)
		asm.VPANDD(found.naked, filled, filled)
	})
	faults = or(faults, without(borrows, all)) // only an empty cell borrows from the high bits
	returnLanes(disjoint(faults, faults), "possible")
	returnLanes(meet(news, news), "changed")
	returnLanes(test(asm.VPCMPEQW, all, filled), "full")
	leave()
}

// A box holds the cells of one box, row by row.
type box [3]triads

func loadBox(p page) (b box) {
	eachCell(func(r, c int) { b[r][c] = load(p.cell(r, c)) })
	return b
}

func (b box) noteTriads(notes page) {
	for i := range 3 {
		store(b[i].inAny(), notes.cell(ofRows, i))
		store(triads{b[0][i], b[1][i], b[2][i]}.inAny(), notes.cell(ofColumns, i))
	}
}

// findings holds the digits of a box's singles, and of its rows before those were filled.
type findings struct {
	naked, hidden vector
	rows          triads
}

// sweepBox applies the four rules to the current box, and shows inspect each cell less one.
// Its singles are those of fillSingles in another form, since wide vectors have masks where
// narrow ones have VPSIGNW.
func sweepBox(boards, notes page, at locator, inspect func(vector)) (found findings) {
	asm.Comment("Band and stack rules")
	pairableTriads := func(kind int, second, third page) triads {
		a, b := second.triads(kind), third.triads(kind)
		return triads{pairable(0, a, b), pairable(1, a, b), pairable(2, a, b)}
	}
	rows := pairableTriads(ofRows, at(notes, 0, 1), at(notes, 0, 2))
	columns := pairableTriads(ofColumns, at(notes, 1, 0), at(notes, 2, 0))
	here := at(boards, 0, 0)
	var b, singles box
	eachCell(func(r, c int) { b[r][c] = and(and(load(here.cell(r, c)), rows[r]), columns[c]) })

	asm.Comment("Hidden singles: the digits with one place")
	found.rows = triads{b[0].inAny(), b[1].inAny(), b[2].inAny()}
	repeated := or(triads{b[0].inTwo(), b[1].inTwo(), b[2].inTwo()}.inAny(), found.rows.inTwo())
	found.hidden = xor(repeated, everyLane(allDigits))

	asm.Comment("Naked singles: the cells with one candidate")
	minusOne := load(everyLane(0xffff))
	eachCell(func(r, c int) {
		lessOne := add(b[r][c], minusOne)
		singles[r][c] = only(disjoint(b[r][c], lessOne), b[r][c])
		fold(&found.naked, or, singles[r][c])
		inspect(lessOne)
	})

	asm.Comment("A hidden single loses its other digits, and any other open cell the naked singles")
	eachCell(func(r, c int) {
		lost := choose(meet(b[r][c], found.hidden), repeated, found.naked)
		b[r][c] = or(without(b[r][c], lost), singles[r][c])
		store(b[r][c], here.cell(r, c))
	})
	b.noteTriads(at(notes, 0, 0))
	return found
}

// A locator finds in a page the box that is so many down and across from the current one,
// going round at the edges.
type locator func(p page, down, across int) page

// boxTurns returns a loop over the boxes. Each sees what those before it found, which saves
// a third of the sweeps. They go by diagonals, so that a box need not wait for the last.
func boxTurns() func(first int, body func(locator)) {
	offsets := asm.GLOBL("offsets", asm.RODATA|asm.NOPTR)
	for turn := range 9 {
		eachCell(func(down, across int) {
			band, stack := (turn+down)%3, (turn+turn/3+across)%3
			asm.DATA(8*(9*turn+3*down+across), operand.U64((27*band+3*stack)*vectorSize))
		})
	}
	return func(first int, body func(locator)) {
		turn := asm.GP64()
		asm.LEAQ(offsets.Offset(8*9*first), turn)
		repeat(9-first, 0, nil, func() {
			body(func(p page, down, across int) page {
				address := asm.GP64()
				asm.MOVQ(operand.Mem{Base: turn, Disp: 8 * (3*down + across)}, address)
				asm.ADDQ(p.base, address)
				return page{address}
			})
			asm.ADDQ(operand.U8(8*9), turn)
		})
	}
}
