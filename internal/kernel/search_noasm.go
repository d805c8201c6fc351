//go:build !(amd64 || arm64) || !gc || purego

package kernel

const fastest = portable

func (engine) attempt(g *Grid, b ban, limit int, first *Grid) run {
	return attemptPortable(g, b, limit, first)
}

func (engine) attemptWithin(board *candidates, limit int, first *Grid) run {
	return attemptPortableWithin(board, limit, first)
}

func (engine) newStack(board *candidates) stack { return newPortableStack(board) }
