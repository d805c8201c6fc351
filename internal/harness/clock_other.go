//go:build !windows

package harness

import "time"

func fineClock() func() time.Duration { return monotonicClock() }
