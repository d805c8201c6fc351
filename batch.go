package sudoku

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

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
func SolveBatch(ctx context.Context, puzzles []Grid, opts ...Option) []Result {
	b := batch{settings: merge(opts), puzzles: puzzles, results: make([]Result, len(puzzles))}
	work := make([]Stats, max(min(runtime.GOMAXPROCS(0), len(puzzles)), 1))
	var others sync.WaitGroup
	for w := 1; w < len(work); w++ {
		others.Add(1)
		go func() {
			defer others.Done()
			work[w] = b.work(ctx, len(work))
		}()
	}
	work[0] = b.work(ctx, len(work))
	others.Wait()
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
	// Long runs keep the workers off each other's cache lines, and short ones near the
	// end let them finish together.
	shares, shortest, longest := 8*workers, 1, 256
	// The pool guesses in its own way, so it would not give the stats that Solve does.
	pooled := kernel.Pooled() && settings.strategies == nil && settings.stats == nil &&
		len(b.puzzles) >= workers*kernel.ShortestBatch
	if pooled {
		runs := workers * (1 + len(b.puzzles)/(512*workers)) // of up to 512, alike for every worker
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
