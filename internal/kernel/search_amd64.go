//go:build gc && !purego

package kernel

import "golang.org/x/sys/cpu"

var fastest = func() engine {
	switch x := &cpu.X86; {
	case x.HasAVX2 && x.HasBMI2 && x.HasAVX512F && x.HasAVX512BW && x.HasAVX512VL:
		return avx512
	case x.HasAVX2:
		return avx2
	}
	return portable
}()

// searchVectors starts from g if there is one, and otherwise goes on with the top depth boards.
func (e engine) searchVectors(g *Grid, b ban, boards *vectorBoards, depth, limit int, first *Grid) (r run) {
	if e == avx512 {
		r.solutions, r.guesses, r.depth = searchAVX512(g, b.cell, b.digits, boards, depth, limit, patience, first)
	} else {
		r.solutions, r.guesses, r.depth = searchAVX2(g, b.cell, b.digits, boards, depth, limit, patience, first)
	}
	return r
}

// vectorBoards have the layout that _asm/search.go describes.
type vectorBoards = [maxDepth][9][16]uint16

func (s *vectorStack) load(board *candidates) {
	for vector := range 9 {
		for lane := range 16 {
			s.boards[0][vector][lane] = board[cellInLane(vector, lane)] & allDigits
		}
	}
}

func (s *vectorStack) candidates(level int) (board candidates) {
	for vector := range 9 {
		for lane, digits := range &s.boards[level][vector] {
			board[cellInLane(vector, lane)] = digits
		}
	}
	return board
}

//go:noescape
func searchAVX2(grid *[9][9]uint8, cell, banned uint16, stack *[82][9][16]uint16, pending, limit, budget int, first *[9][9]uint8) (solutions, guesses, depth int)

//go:noescape
func searchAVX512(grid *[9][9]uint8, cell, banned uint16, stack *[82][9][16]uint16, pending, limit, budget int, first *[9][9]uint8) (solutions, guesses, depth int)
