//go:build !neon

package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// moveLanes copies the offered lanes of one page to the free lanes of another, lowest
// first, until either runs out. It returns the lanes that it filled, and those that it took.
// VPEXPANDW and VPCOMPRESSW would need a later processor.
func moveLanes() {
	asm.TEXT("moveAVX512", 0, "func(to, from *[82][32]uint16, free, offered uint32) (filled, taken uint32)")
	to, from, free, offered := page{param("to")}, page{param("from")}, lanesParam("free"), lanesParam("offered")
	// carry takes a bit for each lane of a to the lane of b with the same rank.
	carry := func(bits, a, b reg.Register) reg.Register {
		result := asm.GP32()
		asm.PEXTL(a, bits, result)
		asm.PDEPL(b, result, result)
		return result
	}
	filled := carry(offered, offered, free)
	asm.Store(filled, asm.Return("filled"))
	asm.Store(carry(free, free, offered), asm.Return("taken"))

	asm.Comment("Work out each lane's source, one binary digit at a time")
	var source vector
	for digit, lanesWithDigit := range []uint32{0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000} {
		bits := asm.GP32()
		asm.MOVL(operand.U32(lanesWithDigit), bits)
		fold(&source, or, only(maskOf(carry(bits, offered, free)), everyLane(1<<digit)))
	}
	targets := maskOf(filled)
	repeat(2, pageVectors/2, []page{to, from}, func() {
		for i := range pageVectors / 2 {
			v := load(to.vector(i))
			asm.VPERMW(from.vector(i), source, targets, v)
			store(v, to.vector(i))
		}
	})
	leave()
}

// Grids go in and out sixteen cells at a time. Six such blocks, which overlap, cover the 81.
const (
	blocks    = 6
	blockStep = 13
)

// eachBlock gives body the address of a block in each of 32 grids, and moves the page along.
func eachBlock(grids reg.Register, p page, body func(block func(grid int) operand.Mem)) {
	repeat(blocks, blockStep, []page{p}, func() {
		body(func(grid int) operand.Mem { return operand.Mem{Base: grids, Disp: 81 * grid} })
		asm.ADDQ(operand.U8(blockStep), grids)
	})
}

// readPage sets the cells of a page from 32 grids. A cell above 9 gets no candidate. It
// returns the lanes that have at least so many clues. Meanwhile it has the cache fetch the
// next 32 grids, and the memory from soon on, where the solutions will go.
func readPage() {
	asm.TEXT("readAVX512", 0, "func(boards *[82][32]uint16, grids *[32][9][9]uint8, clues uint32, soon *[9][9]uint8) (enough uint32)")
	const tooHigh = 10
	boards, ceiling := page{param("boards")}, load(everyLane(0x0101*tooHigh))
	candidates := load(lanes(func(d int) int { return candidatesOf(d) & allDigits }))
	next, soon := param("grids"), param("soon")
	eachBlock(param("grids"), boards, func(block func(int) operand.Mem) {
		var rows [8]vector
		for i := range rows {
			asm.PREFETCHT1(operand.Mem{Base: next, Disp: 32*81 + 64*i})
			asm.PREFETCHT1(operand.Mem{Base: soon, Disp: 64 * i})
			rows[i] = emit(asm.VBROADCASTI32X4, block(i))
			for quarter := 1; quarter < 4; quarter++ {
				asm.VINSERTI32X4(operand.U8(quarter), block(8*quarter+i), rows[i], rows[i])
			}
			rows[i] = emit(asm.VPMINUB, ceiling, rows[i])
		}
		for i, twoCells := range transpose(rows) { // VPERMW ignores the high byte of an index
			store(emit(asm.VPERMW, candidates, twoCells), boards.vector(2*i))
			store(emit(asm.VPERMW, candidates, shiftRight(twoCells, 8)), boards.vector(2*i+1))
		}
		asm.ADDQ(operand.U32(64*len(rows)), next)
		asm.ADDQ(operand.U32(64*len(rows)), soon)
	})

	wanted, one, open := emit(asm.VPBROADCASTW, lanesParam("clues")), load(everyLane(1)), load(everyLane(allDigits))
	eachBox(func() {
		eachCell(func(r, c int) { asm.VPADDW(one, wanted, test(asm.VPCMPEQW, boards.cell(r, c), open), wanted) })
	}, boards)
	returnLanes(test(asm.VPCMPUW, operand.U8(less), everyLane(82), wanted), "enough") // the open cells leave room for them
	leave()
}

// writePage stores a page of solved boards as 32 grids.
func writePage() {
	asm.TEXT("writeAVX512", 0, "func(grids *[32][9][9]uint8, boards *[82][32]uint16)")
	boards := page{param("boards")}
	eachBlock(param("grids"), boards, func(block func(int) operand.Mem) {
		var columns [8]vector
		for i := range columns {
			low := and(digitOf(load(boards.vector(2*i))), everyLane(0xff))
			columns[i] = or(low, shiftLeft(digitOf(load(boards.vector(2*i+1))), 8))
		}
		for i, row := range transpose(columns) {
			for quarter := range 4 {
				asm.VEXTRACTI32X4(operand.U8(quarter), row, block(8*quarter+i))
			}
		}
	})
	leave()
}

// transpose turns round the eight by eight lanes in each quarter of the vectors.
func transpose(v [8]vector) [8]vector {
	for range 3 {
		var next [8]vector
		for i := range 4 {
			next[2*i], next[2*i+1] = emit(asm.VPUNPCKLWD, v[i+4], v[i]), emit(asm.VPUNPCKHWD, v[i+4], v[i])
		}
		v = next
	}
	return v
}
