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
	results := make([]Result, len(puzzles))
	settings := merge(opts)
	workers := min(runtime.GOMAXPROCS(0), len(puzzles))
	work := make([]Stats, workers)
	var claimed atomic.Int64
	var running sync.WaitGroup
	for w := range workers {
		running.Add(1)
		go func() {
			defer running.Done()
			var stats Stats
			own := settings
			if own.stats != nil {
				own.stats = &stats
			}
			for {
				// Long runs keep the workers off each other's cache lines, and short
				// ones near the end let them finish together.
				left := int64(len(puzzles)) - claimed.Load()
				run := min(max(left/int64(8*workers), 1), 256)
				end := claimed.Add(run)
				if end-run >= int64(len(puzzles)) {
					break
				}
				for i := end - run; i < min(end, int64(len(puzzles))); i++ {
					if results[i].Err = ctx.Err(); results[i].Err == nil {
						results[i].Err = own.solve(ctx, &puzzles[i], &results[i].Solution)
					}
				}
			}
			work[w] = stats
		}()
	}
	running.Wait()
	if total := settings.stats; total != nil {
		for _, stats := range work {
			total.Guesses += stats.Guesses
			total.Backtracks += stats.Backtracks
			for t, n := range stats.Steps {
				total.addSteps(t, n)
			}
		}
	}
	return results
}
