package sudoku

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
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
// [WithStats] receives the total. Strategies are called from several goroutines at once.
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
	settings, puzzles, results := b.settings, b.puzzles, b.results
	if settings.stats != nil {
		settings.stats = &stats
	}
	for total := int64(len(puzzles)); ; {
		// Long runs keep the workers off each other's cache lines, and short ones near
		// the end let them finish together.
		run := min(max((total-b.claimed.Load())/int64(8*workers), 1), 256)
		end := b.claimed.Add(run)
		if end-run >= total {
			return stats
		}
		for i := end - run; i < min(end, total); i++ {
			if results[i].Err = ctx.Err(); results[i].Err == nil {
				results[i].Err = settings.solve(ctx, &puzzles[i], &results[i].Solution)
			}
		}
	}
}
