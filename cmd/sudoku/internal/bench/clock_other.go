//go:build !windows

package bench

import "time"

func fineClock() func() time.Duration { return monotonicClock() }
