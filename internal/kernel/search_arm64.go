//go:build gc && !purego

package kernel

const fastest = neon // every arm64 has it

// attempt searches g until it has found limit solutions or runs out of patience.
func (e engine) attempt(g *Grid, b ban, limit int, first *Grid) (r run) {
	if e == portable {
		return attemptPortable(g, b, limit, first)
	}
	r.solutions, r.guesses, r.depth = searchNEON(g, b.cell, b.digits, nil, 1, limit, patience, first)
	return r
}

// A vectorStack holds boards in the layout that _asm/neon_vector.go describes.
type vectorStack struct {
	boards [maxDepth][9][4]uint32
	engine engine
}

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

func (s *vectorStack) search(depth, limit int, first *Grid) (r run) {
	r.solutions, r.guesses, r.depth = searchNEON(nil, 0, 0, &s.boards, depth, limit, patience, first)
	return r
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
