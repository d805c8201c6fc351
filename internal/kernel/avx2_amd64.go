//go:build gc && !purego

package kernel

import "golang.org/x/sys/cpu"

//go:generate go run -C _asm . -out ../avx2_amd64.s -pkg kernel

// attempt searches g until it has found limit solutions or runs out of patience.
func attempt(g *Grid, b ban, limit int, first *Grid) (r run) {
	if !cpu.X86.HasAVX2 {
		return attemptPortable(g, b, limit, first)
	}
	r.solutions, r.guesses, r.depth = solveAVX2(g, b.cell, b.digits, limit, patience, first)
	return r
}

func attemptWithin(board *candidates, limit int, first *Grid) run {
	if !cpu.X86.HasAVX2 {
		return attemptPortableWithin(board, limit, first)
	}
	var s avx2Stack
	s.load(board)
	return s.search(1, limit, first)
}

func newStack(board *candidates) stack {
	if !cpu.X86.HasAVX2 {
		return newPortableStack(board)
	}
	s := new(avx2Stack)
	s.load(board)
	return s
}

// An avx2Stack holds boards in the layout that _asm/main.go describes.
type avx2Stack [maxDepth][9][16]uint16

func cellInLane(vector, lane int) int {
	return 27*(lane/4%3) + 9*(vector/3) + 3*(lane%4%3) + vector%3
}

func (s *avx2Stack) load(board *candidates) {
	for vector := range 9 {
		for lane := range 16 {
			s[0][vector][lane] = board[cellInLane(vector, lane)] & allDigits
		}
	}
}

func (s *avx2Stack) search(depth, limit int, first *Grid) (r run) {
	r.solutions, r.guesses, r.depth = resumeAVX2((*[maxDepth][9][16]uint16)(s), depth, limit, patience, first)
	return r
}

func (s *avx2Stack) candidates(level int) (board candidates) {
	for vector := range 9 {
		for lane, digits := range &s[level][vector] {
			board[cellInLane(vector, lane)] = digits
		}
	}
	return board
}

//go:noescape
func solveAVX2(grid *[9][9]uint8, cell, banned uint16, limit, budget int, first *[9][9]uint8) (solutions, guesses, depth int)

//go:noescape
func resumeAVX2(stack *[82][9][16]uint16, pending, limit, budget int, first *[9][9]uint8) (solutions, guesses, depth int)
