//go:build !neon

package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// readText turns 81 digits and dots into a grid. It needs only SSE2, which every amd64 has.
func readText() {
	asm.TEXT("readTextSSE2", asm.NOSPLIT, "func(grid *[9][9]uint8, text *[81]byte) (ok bool)")
	asm.Pragma("noescape")
	grid, text := param("grid"), param("text")
	everyByte := func(b uint64) reg.VecVirtual {
		word, v := asm.GP64(), asm.XMM()
		asm.MOVQ(operand.U64(b*0x0101010101010101), word)
		asm.MOVQ(word, v)
		asm.PUNPCKLQDQ(v, v)
		return v
	}
	dots, zeros, nines, highest := everyByte('.'), everyByte('0'), everyByte(9), asm.XMM()
	asm.MOVO(nines, highest)
	for _, at := range []int{0, 1, 17, 33, 49, 65} {
		digits, cells := asm.XMM(), asm.XMM()
		asm.MOVOU(operand.Mem{Base: text, Disp: at}, digits)
		asm.MOVO(digits, cells)
		asm.PCMPEQB(dots, cells)
		asm.PSUBB(zeros, digits)
		asm.PANDN(digits, cells) // a dot becomes 0, and anything but a digit is above 9
		asm.PMAXUB(cells, highest)
		asm.MOVOU(cells, operand.Mem{Base: grid, Disp: at})
	}
	mask, ok := asm.GP32(), asm.GP8()
	asm.PCMPEQB(nines, highest)
	asm.PMOVMSKB(highest, mask)
	asm.CMPL(mask, operand.U32(0xffff))
	asm.SETEQ(ok)
	asm.Store(ok, asm.Return("ok"))
	asm.RET()
}
