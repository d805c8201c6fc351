//go:build gc && !purego

package kernel

const fastest = neon // every arm64 has it

// searchVectors starts from g if there is one, and otherwise goes on with the top depth boards.
func (engine) searchVectors(g *Grid, b ban, boards *vectorBoards, depth, limit int, first *Grid) (r run) {
	r.solutions, r.guesses, r.depth = searchNEON(g, b.cell, b.digits, boards, depth, limit, patience, first)
	return r
}

// vectorBoards have the layout that _asm/neon_vector.go describes.
type vectorBoards = [maxDepth][9][4]uint32

func (s *vectorStack) load(board *candidates) {
	for vector := range 9 {
		for word := range 4 {
			var sets uint32
			for stack := range 3 {
				sets |= uint32(board[cellInLane(vector, 4*word+stack)]&allDigits) << (10 * stack)
			}
			s.boards[0][vector][word] = sets
		}
	}
}

func (s *vectorStack) candidates(level int) (board candidates) {
	for vector := range 9 {
		for band, sets := range s.boards[level][vector][:3] {
			for stack := range 3 {
				board[cellInLane(vector, 4*band+stack)] = uint16(sets >> (10 * stack) & allDigits)
			}
		}
	}
	return board
}

//go:noescape
func searchNEON(grid *[9][9]uint8, cell, banned uint16, stack *[82][9][4]uint32, pending, limit, budget int, first *[9][9]uint8) (solutions, guesses, depth int)
