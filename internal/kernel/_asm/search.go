//go:build !neon

package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// On amd64 a cell's candidates take a lane of 16 bits. Lane 4*band+stack belongs to the box
// in that band (three rows) and stack (three columns):
//
//	lane  0 1 2 3   4 5 6 7   8 9 10 11   12 13 14 15
//	box   0 1 2 0   3 4 5 3   6 7  8  6    0  1  2  0
//
// The spare lanes repeat others, so no test needs a mask.
const boardSize = 9 * 32

// searchFunction carries on with the pending boards of the caller's stack. Given a grid
// instead, it keeps a stack in its own frame, which unlike a Go variable need not be cleared.
func searchFunction(name string) {
	asm.TEXT(name, 0, "func(grid *[9][9]uint8, cell, banned uint16, stack *[82][9][16]uint16, pending, limit, budget int, first *[9][9]uint8) (solutions, guesses, depth int)")
	stack, grid := param("stack"), param("grid")
	asm.TESTQ(grid, grid)
	asm.JZ(operand.LabelRef("loaded"))
	asm.MOVQ(aligned(maxDepth*boardSize), stack)
	readGrid(grid, board{stack})
	ban(board{stack}, asm.Load(asm.Param("cell"), asm.GP32()), asm.Load(asm.Param("banned"), asm.GP32()), "loaded")
	asm.Label("loaded")
	search(stack, param("pending"))
}

// search works on the top board of the stack until none is left, it has found limit
// solutions, or it has used its budget of guesses.
func search(stack, depth reg.Register) {
	solutions, guesses, top := asm.GP64(), asm.GP64(), board{asm.GP64()}
	asm.XORQ(solutions, solutions)
	asm.XORQ(guesses, guesses)
	asm.IMUL3Q(operand.U32(boardSize), depth, top.base)
	asm.LEAQ(operand.Mem{Base: stack, Index: top.base, Scale: 1, Disp: -boardSize}, top.base)

	asm.Label("settle")
	current := fetch(top)
	guess(current, top, settle(current, "pop"), "solved", "pop")
	asm.ADDQ(operand.U32(boardSize), top.base)
	asm.INCQ(depth)
	asm.INCQ(guesses)
	asm.CMPQ(guesses, param("budget"))
	asm.JLT(operand.LabelRef("settle"))
	asm.JMP(operand.LabelRef("done"))

	asm.Label("solved")
	asm.INCQ(solutions)
	asm.CMPQ(solutions, operand.U8(1))
	asm.JNE(operand.LabelRef("counted"))
	writeGrid(current, param("first"))
	asm.Label("counted")
	asm.CMPQ(solutions, param("limit"))
	asm.JLT(operand.LabelRef("pop"))
	asm.DECQ(depth)
	asm.JMP(operand.LabelRef("done"))

	asm.Label("pop")
	asm.SUBQ(operand.U32(boardSize), top.base)
	asm.DECQ(depth)
	asm.JNZ(operand.LabelRef("settle"))

	asm.Label("done")
	asm.Store(solutions, asm.Return("solutions"))
	asm.Store(guesses, asm.Return("guesses"))
	asm.Store(depth, asm.Return("depth"))
	asm.VZEROUPPER()
	asm.RET()
}

// A board is the address of nine vectors.
type board struct{ base reg.Register }

// cell is the vector for row r and column c of every box.
func (b board) cell(r, c int) operand.Mem {
	return operand.Mem{Base: b.base, Disp: (3*r + c) * vectorSize}
}

// above is the same vector of the next board on the stack.
func (b board) above(r, c int) operand.Mem { return b.cell(r, c).Offset(boardSize) }

// fetch returns where to work on b: in the registers that AVX-512 adds, or else where it is.
func fetch(b board) cells {
	if !hasAVX512 {
		return func(r, c int) place { return b.cell(r, c) }
	}
	registers := [3][3]vector{{reg.Y16, reg.Y17, reg.Y18}, {reg.Y19, reg.Y20, reg.Y21}, {reg.Y22, reg.Y23, reg.Y24}}
	eachCell(func(r, c int) { move(b.cell(r, c), registers[r][c]) })
	return func(r, c int) place { return registers[r][c] }
}
