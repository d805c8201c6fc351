package main

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sudoku/sudoku"
)

const (
	// batchTime is how long a worker should spend on a batch: long enough to hide
	// the cost of passing it on, short enough to share slow puzzles among the cores.
	batchTime = 2 * time.Millisecond
	// maxInFlight bounds the records in all batches together, and so the memory.
	maxInFlight = 1 << 15
	maxBatch    = 1 << 10
)

// A batch is a run of records and their results. Batches are used again and again.
type batch struct {
	records []record
	out     []byte
	done    chan struct{}
}

// A pipeline overlaps reading, working and writing. One goroutine fills batches
// and hands each both to the workers and, in order, to the caller of next.
type pipeline struct {
	ctx     context.Context
	cancel  context.CancelFunc
	source  *meter
	workers sync.WaitGroup

	free, jobs, ordered chan *batch
	size                atomic.Int64 // of the next batch
	filling             *batch
	err                 error // what ended the input; set before ordered is closed
}

func startPipeline(ctx context.Context, s *stream, in *input) *pipeline {
	cores := runtime.GOMAXPROCS(0)
	batches := 4*cores + 4
	p := &pipeline{free: make(chan *batch, batches), jobs: make(chan *batch, batches), ordered: make(chan *batch, batches)}
	p.ctx, p.cancel = context.WithCancel(ctx)
	// Any read may have to wait, and what has been read must not wait with it.
	p.source = &meter{input: in, beforeRead: p.send}
	p.size.Store(1)
	for range batches {
		p.free <- &batch{done: make(chan struct{}, 1)}
	}
	for range cores {
		p.workers.Add(1)
		go p.work(s.newWorker(), min(max(maxInFlight/batches, 1), maxBatch))
	}
	go p.read(s)
	return p
}

// stop ends the workers. It does not wait for the reader, which may be blocked.
func (p *pipeline) stop() {
	p.cancel()
	p.workers.Wait()
}

func (p *pipeline) read(s *stream) {
	defer close(p.ordered)
	reader := sudoku.NewReader(p.source)
	for {
		g, err := reader.Read()
		if err != nil && !errors.Is(err, sudoku.ErrSyntax) {
			p.send()
			p.err = err
			return
		}
		if p.filling == nil {
			select {
			case p.filling = <-p.free:
			case <-p.ctx.Done():
				return
			}
		}
		b := p.filling
		b.records = append(b.records, record{grid: g})
		s.describe(&b.records[len(b.records)-1], reader, err)
		if int64(len(b.records)) >= p.size.Load() {
			p.send()
		}
	}
}

// describe completes the record that the reader has just returned with err.
func (s *stream) describe(r *record, reader *sudoku.Reader, err error) {
	if !s.decided && (err == nil || reader.OneLine()) {
		s.decided, s.table, r.first = true, reader.OneLine(), true
	}
	r.line, r.index, r.table = reader.Line(), s.records, s.table
	s.records++
	if err == nil && s.withSolutions {
		r.solution, err = reader.Solution()
	}
	if err != nil {
		r.outcome, r.fault = unreadable, err
	}
}

// send never blocks: the channels have room for every batch.
func (p *pipeline) send() {
	if p.filling != nil {
		p.jobs <- p.filling
		p.ordered <- p.filling
		p.filling = nil
	}
}

func (p *pipeline) work(w worker, largest int) {
	defer p.workers.Done()
	for {
		select {
		case <-p.ctx.Done():
			return
		case b := <-p.jobs:
			started, out := time.Now(), b.out
			for i := range b.records {
				out = w(p.ctx, &b.records[i], out)
			}
			b.out = out
			fitting := int64(len(b.records)) * int64(batchTime) / int64(time.Since(started)+1)
			p.size.Store(max(min(fitting, 2*p.size.Load(), int64(largest)), 1))
			b.done <- struct{}{}
		}
	}
}

// next returns the next finished batch, or else what ended the input or the
// context. While it waits it calls tick for each tick.
func (p *pipeline) next(ticks <-chan time.Time, tick func()) (*batch, error) {
	var b *batch
	var done <-chan struct{}
	for ordered := p.ordered; ; {
		select {
		case <-ticks:
			tick()
		case <-p.ctx.Done():
			return nil, p.ctx.Err()
		case b = <-ordered:
			if b != nil {
				ordered, done = nil, b.done
			} else if p.ctx.Err() == nil {
				return nil, p.err
			}
		case <-done:
			if p.ctx.Err() == nil { // Otherwise its results may be the cancellation's.
				return b, nil
			}
		}
	}
}

func (p *pipeline) recycle(b *batch) {
	b.records, b.out = b.records[:0], b.out[:0]
	p.free <- b
}
