//go:build !amd64 || !gc || purego

package kernel

import "context"

const fastest = portable

func (engine) attempt(g *Grid, b ban, limit int, first *Grid) run {
	return attemptPortable(g, b, limit, first)
}

func (engine) attemptWithin(board *candidates, limit int, first *Grid) run {
	return attemptPortableWithin(board, limit, first)
}

func (engine) newStack(board *candidates) stack { return newPortableStack(board) }

func (engine) settle(context.Context, []Grid, []Outcome, func(int) *Grid) {} // there is no pool

func (e engine) countMany(ctx context.Context, board *candidates, limit int) (int, error) {
	return e.countInTurn(ctx, board, limit)
}
