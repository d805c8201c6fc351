// Package kernel is the fast engine: a depth-first search that deduces what it can
// between guesses. It comes in assembly and in portable Go, and both hand the rare grid
// that stalls them to a slower search that learns from its dead ends. With AVX-512,
// batches and large counts go to a pool that searches 32 boards at once.
//
// No cell of a grid passed to this package may be above 9; see [InRange].
package kernel

import (
	"context"

	"github.com/sudoku/sudoku/internal/busy"
)

//go:generate go run -C _asm . -engine search -out ../search_amd64.s -pkg kernel
//go:generate go run -C _asm . -engine pool -out ../pool_amd64.s -pkg kernel
//go:generate go run -C _asm . -engine text -out ../text_amd64.s -pkg kernel
//go:generate go run -C _asm -tags neon . -out ../search_arm64.s

// A Grid holds a digit from 1 to 9 in each cell, or 0.
type Grid = [9][9]uint8

// An engine is a form of the search. All but the portable one make the same guesses.
type engine int

const (
	portable engine = iota
	avx2
	avx512 // the AVX2 search with three-input logic, and the pool
	neon
)

// A Result counts what a search found and the work it took.
type Result struct {
	Solutions, Guesses, Backtracks int
}

const (
	// patience is the number of guesses that an engine makes before it returns to
	// its caller: a fraction of a millisecond, and twice what the hardest puzzles need.
	patience = 1024
	// maxDepth bounds a stack of boards, since each has one more cell filled than
	// the one below.
	maxDepth  = 82
	allDigits = 0x1ff
)

// Solve looks for limit solutions of g, 1 or 2, and writes the first to solution.
// Conflicting clues give no solution without a guess.
func Solve(ctx context.Context, g *Grid, limit int, solution *Grid) (Result, error) {
	return fastest.solve(ctx, g, ban{}, limit, solution)
}

// SolvableWithout reports whether g has a solution that does not put digit in the
// cell with the given index.
func SolvableWithout(ctx context.Context, g *Grid, cell int, digit uint8) (bool, error) {
	var solution Grid
	r, err := fastest.solve(ctx, g, ban{uint16(cell), 1 << (digit - 1)}, 1, &solution)
	return r.Solutions > 0, err
}

// A ban keeps a set of digits out of one cell.
type ban struct{ cell, digits uint16 }

func (e engine) solve(ctx context.Context, g *Grid, b ban, limit int, solution *Grid) (Result, error) {
	if err := busy.Err(ctx); err != nil {
		return Result{}, err
	}
	run := e.attempt(g, b, limit, solution)
	if run.finished(limit) {
		return run.result(), nil
	}
	board := candidatesOf(g)
	board[b.cell] &^= b.digits
	return run.rescue(ctx, &board, limit, solution)
}

// SolveWithin is [Solve] from pencil marks: a set of digits for each cell, row by row,
// in which bit d-1 is digit d. A placed digit is a set of one, and an empty set leaves
// no solution. Higher bits are ignored.
func SolveWithin(ctx context.Context, marks *[81]uint16, limit int, solution *Grid) (Result, error) {
	if err := busy.Err(ctx); err != nil {
		return Result{}, err
	}
	board := (*candidates)(marks)
	run := fastest.attemptWithin(board, limit, solution)
	if run.finished(limit) {
		return run.result(), nil
	}
	return run.rescue(ctx, board, limit, solution)
}

// Count counts the solutions of g up to limit, which must be positive.
func Count(ctx context.Context, g *Grid, limit int) (int, error) {
	var first Grid
	if limit <= 2 {
		r, err := Solve(ctx, g, limit, &first)
		return r.Solutions, err
	}
	run := fastest.attempt(g, ban{}, limit, &first)
	if run.finished(limit) {
		return run.solutions, busy.Err(ctx)
	}
	board := candidatesOf(g)
	return fastest.count(ctx, &board, limit, run)
}

// CountWithin is [Count] from pencil marks, as [SolveWithin] takes them.
func CountWithin(ctx context.Context, marks *[81]uint16, limit int) (int, error) {
	var first Grid
	if limit <= 2 {
		r, err := SolveWithin(ctx, marks, limit, &first)
		return r.Solutions, err
	}
	board := (*candidates)(marks)
	run := fastest.attemptWithin(board, limit, &first)
	if run.finished(limit) {
		return run.solutions, busy.Err(ctx)
	}
	return fastest.count(ctx, board, limit, run)
}

// count starts again on a board that has outlasted an engine's patience in the given run.
func (e engine) count(ctx context.Context, board *candidates, limit int, first run) (int, error) {
	if first.solutions > 0 && limit > 8*patience { // a wide search is slow to reach its first solutions
		return e.countMany(ctx, board, limit)
	}
	return e.countInTurn(ctx, board, limit)
}

// countInTurn goes through the solutions one by one, and cannot stall.
func (e engine) countInTurn(ctx context.Context, board *candidates, limit int) (int, error) {
	total := 0
	for s := e.enumerate(board); s.depth > 0 && total < limit; {
		found, err := s.advance(ctx, limit-total)
		if total += found; err != nil {
			return total, err
		}
	}
	return total, nil
}

// Each passes every solution of g to yield, until that returns false.
func Each(ctx context.Context, g *Grid, yield func(*Grid) bool) error {
	board := candidatesOf(g)
	for e := fastest.enumerate(&board); e.depth > 0; {
		found, err := e.advance(ctx, 1)
		if err != nil || found > 0 && !yield(&e.solution) {
			return err
		}
	}
	return nil
}

// A run is the outcome of one call to an engine. Depth boards are left to search.
type run struct{ solutions, guesses, depth int }

func (r run) finished(limit int) bool { return r.depth == 0 || r.solutions == limit }

func (r run) result() Result { return Result{r.solutions, r.guesses, r.guesses - r.depth} }

// rescue starts again with the learner on the board that stalled r, and adds up the work.
func (r run) rescue(ctx context.Context, board *candidates, limit int, solution *Grid) (Result, error) {
	learned, err := learn(ctx, board, limit, solution)
	return Result{learned.Solutions, r.guesses + learned.Guesses, r.guesses + learned.Backtracks}, err
}

// candidates holds a set of digits for each cell; bit d-1 is digit d.
type candidates [81]uint16

func candidatesOf(g *Grid) (board candidates) {
	for i := range board {
		board[i] = allDigits
		if d := g[i/9][i%9]; d != 0 {
			board[i] = 1 << (d - 1)
		}
	}
	return board
}

// A stack holds an engine's pending boards. No two share a solution, so a search can
// stop and go on at will.
type stack interface {
	// search works on the top depth boards until none is left, it has found limit
	// solutions, or it runs out of patience. It writes the first solution to first.
	search(depth, limit int, first *Grid) run
	candidates(level int) candidates
}

// An enumeration goes through the solutions of a grid.
type enumeration struct {
	stack    stack
	depth    int
	solution Grid
}

func (e engine) enumerate(board *candidates) *enumeration {
	return &enumeration{stack: e.newStack(board), depth: 1}
}

// advance does a short spell of work, and returns how many solutions it found.
func (e *enumeration) advance(ctx context.Context, limit int) (int, error) {
	if err := busy.Err(ctx); err != nil {
		return 0, err
	}
	run := e.stack.search(e.depth, limit, &e.solution)
	// After a fruitless spell, drop the boards that have no solution, which the
	// engine might take very long to find out.
	for e.depth = run.depth; run.solutions == 0 && e.depth > 0; e.depth-- {
		board := e.stack.candidates(e.depth - 1)
		if r, err := learn(ctx, &board, 1, &e.solution); r.Solutions > 0 || err != nil {
			return 0, err
		}
	}
	return run.solutions, nil
}
