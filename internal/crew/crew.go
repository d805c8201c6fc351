// Package crew runs a function on several goroutines as if they were the caller's own.
package crew

import (
	"context"
	"runtime"
	"sync"
)

// Run calls work once for each of n workers, at the same time, and returns when all are done.
//
// If a worker panics or calls runtime.Goexit, the contexts of the others end. Run waits for
// them, and then does as that worker did, on the caller's goroutine. If several fail, one of
// them counts.
func Run(ctx context.Context, n int, work func(ctx context.Context, worker int)) {
	if n == 1 {
		work(ctx, 0)
		return
	}
	// Each worker has its own context, as asking a shared one can mean taking its lock.
	c := crew{contexts: make([]context.Context, n), cancels: make([]context.CancelFunc, n)}
	for w := range n {
		c.contexts[w], c.cancels[w] = context.WithCancel(ctx)
	}
	c.others.Add(n - 1)
	for w := 1; w < n; w++ {
		go c.watch(w, work)
	}
	c.lead(work)
	if c.repeat != nil {
		c.repeat()
	}
}

type crew struct {
	contexts []context.Context
	cancels  []context.CancelFunc
	others   sync.WaitGroup // all workers but the caller
	failed   sync.Once
	repeat   func() // fails as the first of the others did; nil if none has
}

// lead is worker 0. It runs on the caller's goroutine, so its own failure just passes through.
func (c *crew) lead(work func(context.Context, int)) {
	defer c.others.Wait()
	defer c.stop()
	work(c.contexts[0], 0)
	c.others.Wait()
}

// watch is any other worker. It notes how the work ended.
func (c *crew) watch(worker int, work func(context.Context, int)) {
	defer c.others.Done()
	repeat := runtime.Goexit // the only way past the assignment below
	defer func() {
		if repeat != nil {
			c.failed.Do(func() { c.repeat = repeat })
			c.stop()
		}
	}()
	repeat = catch(func() { work(c.contexts[worker], worker) })
}

func (c *crew) stop() {
	for _, cancel := range c.cancels {
		cancel()
	}
}

// catch returns nil if f returns, and if f panics a function that panics with the same value.
func catch(f func()) (repeat func()) {
	var value any
	repeat = func() { panic(value) }
	defer func() { value = recover() }()
	f()
	return nil
}
