//go:build (amd64 || arm64) && gc && !purego

package kernel

// attempt searches g until it has found limit solutions or runs out of patience.
func (e engine) attempt(g *Grid, b ban, limit int, first *Grid) run {
	if e == portable {
		return attemptPortable(g, b, limit, first)
	}
	return e.searchVectors(g, b, nil, 1, limit, first)
}

func (e engine) attemptWithin(board *candidates, limit int, first *Grid) run {
	if e == portable {
		return attemptPortableWithin(board, limit, first)
	}
	s := vectorStack{engine: e}
	s.load(board)
	return s.search(1, limit, first)
}

func (e engine) newStack(board *candidates) stack {
	if e == portable {
		return newPortableStack(board)
	}
	s := &vectorStack{engine: e}
	s.load(board)
	return s
}

// A vectorStack is the stack of a vector search. Each processor loads and reads it in its own way.
type vectorStack struct {
	boards vectorBoards
	engine engine
}

func (s *vectorStack) search(depth, limit int, first *Grid) run {
	return s.engine.searchVectors(nil, ban{}, &s.boards, depth, limit, first)
}

// cellInLane returns the cell that one of a board's nine vectors holds for box 4*band+stack.
func cellInLane(vector, lane int) int {
	return 27*(lane/4%3) + 9*(vector/3) + 3*(lane%4%3) + vector%3
}
