//go:build !amd64 || !gc || purego

package kernel

func attempt(g *Grid, b ban, limit int, first *Grid) run { return attemptPortable(g, b, limit, first) }

func attemptWithin(board *candidates, limit int, first *Grid) run {
	return attemptPortableWithin(board, limit, first)
}

func newStack(board *candidates) stack { return newPortableStack(board) }
