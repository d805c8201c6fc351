//go:build (amd64 || arm64) && gc && !purego

package kernel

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

// cellInLane returns the cell that one of a board's nine vectors holds for box 4*band+stack.
func cellInLane(vector, lane int) int {
	return 27*(lane/4%3) + 9*(vector/3) + 3*(lane%4%3) + vector%3
}
