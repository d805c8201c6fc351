// Package kernel is the fast engine: a depth-first search over bit masks.
package kernel

import "context"

// A Grid holds a digit from 1 to 9 in each cell, or 0.
type Grid = [9][9]uint8

// A Result counts what a search found and the work it took.
type Result struct {
	Solutions, Guesses, Backtracks int
}

// slice is the number of guesses between two looks at the context.
const slice = 2048

// Solve looks for up to limit solutions of g, and writes the first to solution.
func Solve(ctx context.Context, g *Grid, limit int, solution *Grid) (Result, error) {
	var s portable
	var r Result
	s.start(g)
	for s.depth > 0 && r.Solutions < limit {
		if err := ctx.Err(); err != nil {
			return r, err
		}
		s.run(&r, limit, r.Guesses+slice, solution)
	}
	return r, nil
}

// Count counts the solutions of g, up to limit.
func Count(ctx context.Context, g *Grid, limit int) (int, error) {
	var first Grid
	r, err := Solve(ctx, g, limit, &first)
	return r.Solutions, err
}

// Each passes every solution of g to yield, until that returns false.
func Each(ctx context.Context, g *Grid, yield func(*Grid) bool) error {
	var s portable
	var solution Grid
	for s.start(g); s.depth > 0; {
		if err := ctx.Err(); err != nil {
			return err
		}
		var r Result
		if s.run(&r, 1, slice, &solution); r.Solutions > 0 && !yield(&solution) {
			break
		}
	}
	return nil
}
