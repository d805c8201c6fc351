package crew

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

func TestWorkersRunConcurrentlyAndToTheirEnd(t *testing.T) {
	t.Parallel()
	for _, n := range []int{1, 5} {
		var started sync.WaitGroup
		started.Add(n)
		finished := make([]bool, n)
		Run(t.Context(), n, func(ctx context.Context, worker int) {
			started.Done()
			started.Wait()
			for range 100 * worker { // The caller's share ends first, which must not stop the others.
				runtime.Gosched()
			}
			finished[worker] = ctx.Err() == nil
		})
		if slices.Contains(finished, false) {
			t.Errorf("finished: %v", finished)
		}
	}
}

func TestAnyConcurrentFailureStopsTheOthersAndReachesTheCaller(t *testing.T) {
	t.Parallel()
	const workers = 3
	for failing := range workers {
		for want, fail := range map[string]func(){"broken": func() { panic("broken") }, "": runtime.Goexit} {
			var stopped atomic.Int64
			done := make(chan struct{})
			go func() {
				defer close(done)
				defer func() {
					if got, _ := recover().(string); got != want || stopped.Load() != workers-1 {
						t.Errorf("worker %d: recovered %q with %d others stopped, want %q", failing, got, stopped.Load(), want)
					}
				}()
				Run(t.Context(), workers, func(ctx context.Context, worker int) {
					if worker == failing {
						fail()
					}
					<-ctx.Done()
					stopped.Add(1)
				})
				t.Errorf("Run returned after worker %d failed", failing)
			}()
			<-done
		}
	}
}
