package harness

import (
	"context"
	"time"
)

// A deadline gives each call its timeout, and at most a tenth more. Setting a timer would
// disturb a short call, so all the calls that start within that tenth share one context.
type deadline struct {
	parent  context.Context
	timeout time.Duration // 0 means none

	current context.Context
	cancel  context.CancelFunc
	renewal time.Time
}

func (d *deadline) next() context.Context {
	if d.timeout == 0 {
		return d.parent
	}
	if now := time.Now(); now.After(d.renewal) {
		d.stop()
		d.renewal = now.Add(d.timeout / 10)
		d.current, d.cancel = context.WithDeadline(d.parent, d.renewal.Add(d.timeout))
	}
	return d.current
}

func (d *deadline) stop() {
	if d.cancel != nil {
		d.cancel()
	}
}
