// Package ordered works through a series of items on all cores, and gives the results
// in the order of the items, in bounded memory.
package ordered

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// batchTime is how long a worker should spend on a batch: long enough to hide
	// the cost of passing it on, short enough to share slow items among the cores.
	batchTime = 2 * time.Millisecond
	// maxInFlight bounds the items in all batches together, and so the memory.
	maxInFlight = 1 << 15
	maxBatch    = 1 << 10

	tickInterval = 200 * time.Millisecond
)

// A Pool overlaps three jobs. Quick items go through them many at a time, and slow
// ones singly.
type Pool[Item any] struct {
	// Feed adds the items, on a goroutine of its own. Run does not wait for it after a
	// failure, since it may be blocked in a read.
	Feed func(*Queue[Item]) error
	// Work may change its items, and appends their text to out. It runs on all cores at once.
	Work func(ctx context.Context, items []Item, out []byte) []byte
	// Deliver gets the finished items and their text, in order, and must not keep them.
	Deliver func(items []Item, out []byte) error
	// Tick, if set, is called several times a second, from the start. It shares the
	// caller's goroutine with Deliver.
	Tick func()
}

// A batch is a run of items and their text. Batches are used again and again.
type batch[Item any] struct {
	items []Item
	out   []byte
	done  chan struct{}
}

// A Queue gathers items into batches, and hands each both to the workers and, in
// order, to Run.
type Queue[Item any] struct {
	stopped             <-chan struct{}
	free, jobs, ordered chan *batch[Item]
	size                atomic.Int64 // of the next batch
	filling             *batch[Item]
}

// Add waits until there is room for an item, and lets fill write it in place. It reports
// false if the pool has stopped.
func (q *Queue[Item]) Add(fill func(*Item)) bool {
	if q.filling == nil {
		select {
		case q.filling = <-q.free:
		case <-q.stopped:
			return false
		}
	}
	b := q.filling
	b.items = append(b.items, make([]Item, 1)...)
	if fill(&b.items[len(b.items)-1]); int64(len(b.items)) >= q.size.Load() {
		q.Flush()
	}
	return true
}

// Flush starts the work on the items added so far. Call it before waiting for more.
func (q *Queue[Item]) Flush() {
	if q.filling != nil { // The channels have room for every batch.
		q.jobs <- q.filling
		q.ordered <- q.filling
		q.filling = nil
	}
}

// Run returns the error of the context or of Deliver as soon as there is one, or else
// that of Feed once all its items are delivered.
func (p Pool[Item]) Run(ctx context.Context) error {
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	cores := runtime.GOMAXPROCS(0)
	batches := 4*cores + 4
	channel := func() chan *batch[Item] { return make(chan *batch[Item], batches) }
	q := &Queue[Item]{stopped: ctx.Done(), free: channel(), jobs: channel(), ordered: channel()}
	q.size.Store(1)
	for range batches {
		q.free <- &batch[Item]{done: make(chan struct{}, 1)}
	}
	for range cores {
		workers.Add(1)
		go func() {
			defer workers.Done()
			p.work(ctx, q, min(max(maxInFlight/batches, 1), maxBatch))
		}()
	}
	fed := make(chan error, 1)
	go func() {
		fed <- p.Feed(q)
		q.Flush()
		close(q.ordered)
	}()
	if err := p.deliver(ctx, q); err != nil {
		return err
	}
	return <-fed
}

func (p Pool[Item]) work(ctx context.Context, q *Queue[Item], largest int) {
	for {
		select {
		case <-ctx.Done():
			return
		case b := <-q.jobs:
			started := time.Now()
			b.out = p.Work(ctx, b.items, b.out)
			fitting := int64(len(b.items)) * int64(batchTime) / int64(time.Since(started)+1)
			q.size.Store(max(min(fitting, 2*q.size.Load(), int64(largest)), 1))
			b.done <- struct{}{}
		}
	}
}

// deliver waits in turn for the next batch to be named and for it to be done.
func (p Pool[Item]) deliver(ctx context.Context, q *Queue[Item]) error {
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	var b *batch[Item]
	var done <-chan struct{}
	for next := q.ordered; ; {
		select {
		case <-ticker.C:
			if p.Tick != nil {
				p.Tick()
			}
		case <-ctx.Done():
			return ctx.Err()
		case b = <-next:
			if b == nil {
				return ctx.Err()
			}
			next, done = nil, b.done
		case <-done:
			if ctx.Err() != nil { // The results may be the cancellation's.
				return ctx.Err()
			}
			if err := p.Deliver(b.items, b.out); err != nil {
				return err
			}
			b.items, b.out = b.items[:0], b.out[:0]
			q.free <- b
			next, done = q.ordered, nil
		}
	}
}
