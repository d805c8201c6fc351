package sudoku

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"github.com/sudoku/sudoku/internal/crew"
	"github.com/sudoku/sudoku/internal/kernel"
)

// A Result is what [Solve] returns for one puzzle of a batch.
type Result struct {
	_        [0]func()
	Solution Grid
	Err      error
}

// SolveBatch solves the puzzles on all cores and returns their results in the same
// order. If ctx ends, the unfinished ones get its error. No goroutine outlives the call.
//
// Each result is exactly what Solve gives. On a processor with AVX-512 each core works
// on many puzzles at once, which is about twice as fast as Solve in a loop; that
// takes batches of a thousand or so, and neither [WithStats] nor [WithStrategies].
//
// WithStats receives the total. Strategies are called from several goroutines at once.
// If one panics, SolveBatch ends the context of the others, waits for them, and panics with
// the same value on the caller's goroutine. It passes on [runtime.Goexit] in the same way.
func SolveBatch(ctx context.Context, puzzles []Grid, opts ...Option) []Result {
	b := batch{settings: merge(opts), puzzles: puzzles, results: make([]Result, len(puzzles))}
	work := make([]Stats, max(min(runtime.GOMAXPROCS(0), len(puzzles)), 1))
	crew.Run(ctx, len(work), func(untilAPanic context.Context, w int) {
		if b.settings.strategies == nil { // Only a strategy can panic.
			work[w] = b.work(ctx, len(work))
		} else {
			work[w] = b.work(untilAPanic, len(work))
		}
	})
	if total := b.settings.stats; total != nil {
		for _, stats := range work {
			total.Guesses += stats.Guesses
			total.Backtracks += stats.Backtracks
			for t, n := range stats.Steps {
				total.addSteps(t, n)
			}
		}
	}
	return b.results
}

// A batch is the work that the workers share.
type batch struct {
	settings Option
	puzzles  []Grid
	results  []Result
	claimed  atomic.Int64 // the puzzles before this index have a worker
}

// work solves puzzles, as one of so many workers, until none is left.
func (b *batch) work(ctx context.Context, workers int) (stats Stats) {
	settings := b.settings
	if settings.stats != nil {
		settings.stats = &stats
	}
	// A worker claims a run of puzzles at a time: one share of those left, within bounds.
	// Long runs keep the workers off each other's cache lines, and short ones near the
	// end let them finish together.
	shares, shortest, longest := 8*workers, 1, 256
	// The kernel's pool works on many puzzles at once. It guesses in its own way, so it
	// would not give the stats that Solve does.
	pooled := kernel.Pooled() && settings.strategies == nil && settings.stats == nil &&
		len(b.puzzles) >= workers*kernel.ShortestBatch
	if pooled {
		runs := workers * (1 + len(b.puzzles)/(512*workers)) // each of up to 512 puzzles, and as many for every worker
		shares, shortest, longest = 2*workers-1, (len(b.puzzles)+runs-1)/runs, kernel.LongestBatch
	}
	for total := int64(len(b.puzzles)); ; {
		run := min(max((total-b.claimed.Load())/int64(shares), int64(shortest)), int64(longest))
		end := b.claimed.Add(run)
		if end-run >= total {
			return stats
		}
		puzzles, results := b.puzzles[end-run:min(end, total)], b.results[end-run:]
		if pooled && len(puzzles) >= kernel.ShortestBatch {
			settings.solveTogether(ctx, puzzles, results)
			continue
		}
		for i := range puzzles {
			settings.solveAlone(ctx, &puzzles[i], &results[i])
		}
	}
}

// solveAlone writes to result, which must be zero, what Solve returns for g.
func (o *Option) solveAlone(ctx context.Context, g *Grid, result *Result) {
	if result.Err = ctx.Err(); result.Err == nil {
		result.Err = o.solve(ctx, g, &result.Solution)
	}
}

// solveTogether lets the kernel settle what it can of the puzzles, and solves the rest alone.
func (o *Option) solveTogether(ctx context.Context, puzzles []Grid, results []Result) {
	var outcomes [kernel.LongestBatch]kernel.Outcome
	kernel.Settle(ctx, puzzles, outcomes[:], func(i int) *kernel.Grid { return results[i].Solution.array() })
	for i, outcome := range outcomes[:len(puzzles)] {
		switch outcome {
		case kernel.Unsettled:
			results[i].Solution = Grid{}
			o.solveAlone(ctx, &puzzles[i], &results[i])
		case kernel.Unsolvable:
			results[i].Err = cmp.Or(ValidatePartial(puzzles[i]), ErrNoSolution)
		}
	}
}
