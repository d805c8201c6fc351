//go:build !neon

package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"
)

// A page is the address of 32 boards, one in each lane: a vector for each of the 81 cells,
// row by row, and one for the boards' tags. The rules then need no shuffle. What drives
// these functions is Go, in ../pool_amd64.go.
//
// They loop over boxes, as unrolled code would overflow the processor's cache of decoded
// instructions. Within such a loop a page points at the first cell of the box.
type page struct{ base reg.Register }

const pageVectors = 82

func (p page) vector(i int) operand.Mem { return operand.Mem{Base: p.base, Disp: i * vectorSize} }

func (p page) cell(r, c int) operand.Mem { return p.vector(9*r + c) }

func (p page) advance(vectors int) { asm.ADDQ(operand.I32(vectors*vectorSize), p.base) }

// A page also serves for notes on the boxes. Each keeps a value for its row triads in place
// of its first row of cells, for its column triads in the second, and for the whole in the third.
const (
	ofRows    = 0
	ofColumns = 1
)

func (p page) whole() operand.Mem { return p.cell(2, 0) }

func (p page) triads(kind int) triads {
	return triads{load(p.cell(kind, 0)), load(p.cell(kind, 1)), load(p.cell(kind, 2))}
}

// eachLineOfBoxes loops over the bands and then the stacks. It gives body the addresses
// of the row triads of a band's three boxes, or of the column triads of a stack's.
func (p page) eachLineOfBoxes(body func(at func(box, i int) operand.Mem)) {
	for kind, step := range []struct{ line, box int }{ofRows: {27, 3}, ofColumns: {3, 27}} {
		repeat(3, step.line, []page{p}, func() {
			body(func(box, i int) operand.Mem { return p.cell(kind, box*step.box+i) })
		})
	}
}

func eachBox(body func(), pages ...page) {
	repeat(3, 27, pages, func() { repeat(3, 3, pages, body) })
}

var loops int

// repeat runs body n times, moving the pages on by step vectors each time, and then back.
func repeat(n, step int, pages []page, body func()) {
	loops++
	label, left := fmt.Sprint("loop", loops), asm.GP32()
	asm.MOVL(operand.U32(n), left)
	asm.Label(label)
	body()
	for _, p := range pages {
		p.advance(step)
	}
	asm.DECL(left)
	asm.JNZ(operand.LabelRef(label))
	for _, p := range pages {
		p.advance(-n * step)
	}
}

// A mask is a set of lanes.
type mask = reg.OpmaskVirtual

const less = 1 // a condition of VPCMPUW

func test(instruction func(...operand.Op), operands ...operand.Op) mask {
	result := asm.K()
	instruction(append(operands, result)...)
	return result
}

func meet(a vector, b operand.Op) mask     { return test(asm.VPTESTMW, b, a) }
func disjoint(a vector, b operand.Op) mask { return test(asm.VPTESTNMW, b, a) }

// only gives a in the chosen lanes, and 0 elsewhere.
func only(chosen mask, a operand.Op) vector {
	return emit(func(ops ...operand.Op) { asm.VMOVDQU16_Z(ops[0], ops[1], ops[2]) }, a, chosen)
}

// choose gives a in the chosen lanes, and b elsewhere.
func choose(chosen mask, a, b vector) vector {
	result := asm.ZMM()
	blend := must(x86.VPBLENDMW(a, b, chosen, result))
	blend.Inputs = []operand.Op{a, b, chosen} // avo takes every masked instruction to read its result
	asm.Instruction(blend)
	return result
}

func maskOf(lanes reg.Register) mask {
	m := asm.K()
	asm.KMOVD(lanes, m)
	return m
}

func lanesParam(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP32()) }

func returnLanes(m mask, name string) {
	lanes := asm.GP32()
	asm.KMOVD(m, lanes)
	asm.Store(lanes, asm.Return(name))
}

func leave() {
	asm.VZEROUPPER()
	asm.RET()
}
