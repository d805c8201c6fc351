package busy

import "context"

// A Clock watches a context cheaply, for one goroutine.
type Clock struct {
	ctx   context.Context
	ticks int
	err   error
}

// NewClock returns a clock that has had its first look at ctx.
func NewClock(ctx context.Context) Clock { return Clock{ctx: ctx, err: Err(ctx)} }

// Err returns the context's error as of the last look.
func (c *Clock) Err() error { return c.err }

// Stopped reports whether the context had ended at the last look.
func (c *Clock) Stopped() bool { return c.err != nil }

// Check looks at the context, and reports whether it has ended.
func (c *Clock) Check() bool {
	if c.err == nil {
		c.ticks, c.err = 0, Err(c.ctx)
	}
	return c.err != nil
}

// Tick is Check for n pieces of work that take a microsecond or so each. It looks
// once in 256 of them.
func (c *Clock) Tick(n int) bool {
	if c.ticks += n; c.ticks >= 256 {
		return c.Check()
	}
	return c.err != nil
}
