package harness

import (
	"math"
	"slices"
	"time"
)

// A Clock times single calls, some of them well under a microsecond long.
type Clock struct {
	Now      func() time.Duration
	Overhead time.Duration // what an empty call appears to take
	Tick     time.Duration // the smallest step between two readings
}

// SystemClock returns the finest clock that the system has.
func SystemClock() Clock { return calibrate(fineClock()) }

func calibrate(now func() time.Duration) Clock {
	const tries, readings = 20, 200
	c := Clock{Now: now, Overhead: math.MaxInt64, Tick: math.MaxInt64}
	for range tries { // The least of several tries is one that nothing interrupted.
		start := now()
		for range readings - 1 {
			now()
		}
		c.Overhead = min(c.Overhead, (now()-start)/readings)

		var step time.Duration
		for start = now(); step <= 0; {
			step = now() - start
		}
		c.Tick = min(c.Tick, step)
	}
	return c
}

// TooCoarseFor reports whether a median spans too few ticks to be trusted.
// A clock that moves at every reading may be slow to read, but it is not coarse.
func (c Clock) TooCoarseFor(results []Result) bool {
	return c.Tick > 2*c.Overhead && slices.ContainsFunc(results, func(r Result) bool { return r.Median < 3*c.Tick })
}

func monotonicClock() func() time.Duration {
	start := time.Now()
	return func() time.Duration { return time.Since(start) }
}
