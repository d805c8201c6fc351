package console

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"sync"
	"time"
)

// grace is how long a command gets to return after a signal. Waiting for a pipe
// cannot be cancelled, so it may never do so.
const grace = 2 * time.Second

// Main runs a command on the system's console, and does not return. A signal to stop
// cancels the context. The process then cleans up and dies of that signal, so that
// its parent sees why it ended, and a shell leaves its loop.
func Main(run func(context.Context, *Console) Status) {
	c, signals := system(), make(chan os.Signal, 2)
	for _, s := range stopSignals() {
		if !signal.Ignored(s) { // as under nohup, or in the background of a script
			signal.Notify(signals, s)
		}
	}
	surviveClosedPipes()
	ctx, cancel := context.WithCancel(context.Background())
	finished := make(chan Status, 1)
	go func() { finished <- run(ctx, c) }()
	var received os.Signal
	select {
	case status := <-finished:
		signal.Stop(signals) // A signal that is on its way arrives by now.
		if len(signals) == 0 {
			os.Exit(int(status))
		}
		received = <-signals
	case received = <-signals:
		cancel()
		select {
		case <-finished:
		case <-signals:
		case <-time.After(grace):
		}
	}
	cancel()
	c.cleanups.runAll()
	dieOf(received)
}

// Cleanup returns a function that calls f once, and is meant to be deferred. If a
// signal ends the process before that, f is called then, from another goroutine.
func (c *Console) Cleanup(f func()) func() {
	once := sync.OnceFunc(f)
	c.cleanups.Lock()
	defer c.cleanups.Unlock()
	c.cleanups.pending = append(c.cleanups.pending, &once)
	return func() {
		c.cleanups.Lock()
		defer c.cleanups.Unlock()
		c.cleanups.pending = slices.DeleteFunc(c.cleanups.pending, func(other *func()) bool { return other == &once })
		once()
	}
}

type cleanups struct {
	sync.Mutex
	pending []*func()
}

// runAll keeps the lock, so that a command that is still running gets no further.
func (c *cleanups) runAll() {
	c.Lock()
	for _, f := range slices.Backward(c.pending) {
		(*f)()
	}
}
