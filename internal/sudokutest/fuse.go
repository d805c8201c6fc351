package sudokutest

import (
	"cmp"
	"context"
)

// A Fuse is a context that ends after so many calls of Err. It is not safe for concurrent use.
type Fuse struct {
	context.Context
	Left int
	Ends error // what Err then returns; nil means context.Canceled
}

// Err counts the call.
func (f *Fuse) Err() error {
	if f.Left--; f.Left < 0 {
		return cmp.Or(f.Ends, context.Canceled)
	}
	return nil
}
