// Package busy lets a busy loop see that its context has ended.
package busy

import (
	"context"
	"runtime"
)

// Err is ctx.Err for a loop that never blocks. WebAssembly has one thread and no
// preemption, so there a deadline's timer fires only if the loop gives way.
func Err(ctx context.Context) error {
	if runtime.GOARCH == "wasm" && ctx.Done() != nil {
		runtime.Gosched()
	}
	return ctx.Err()
}
