package ordered

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"testing"
)

func TestRunKeepsOrderAndEndsWithTheErrorOfFeed(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	const total = 100_000
	broken, next, largest := errors.New("broken"), 0, 0
	err := Pool[int]{
		Feed: func(q *Queue[int]) error {
			for i := range total {
				q.Add(func(item *int) { *item = i })
			}
			return broken
		},
		Work: func(_ context.Context, items []int, out []byte) []byte {
			for _, item := range items {
				out = append(out, byte(item))
			}
			return out
		},
		Deliver: func(items []int, out []byte) error {
			largest = max(largest, len(items))
			for i, item := range items {
				if item != next || out[i] != byte(item) {
					return fmt.Errorf("item %d with text %d in place %d", item, out[i], next)
				}
				next++
			}
			return nil
		},
	}.Run(t.Context())
	if !errors.Is(err, broken) || next != total || largest < 2 {
		t.Errorf("%v after %d items, at most %d at a time", err, next, largest)
	}
}

func TestFailedDeliveryStopsAnEndlessFeed(t *testing.T) {
	full, stopped := errors.New("full"), make(chan struct{})
	err := Pool[int]{
		Feed: func(q *Queue[int]) error {
			defer close(stopped)
			for added := true; added; {
				added = q.Add(func(*int) {})
			}
			return nil
		},
		Work:    func(_ context.Context, _ []int, out []byte) []byte { return out },
		Deliver: func([]int, []byte) error { return full },
	}.Run(t.Context())
	if <-stopped; !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
