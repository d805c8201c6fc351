package kernel

import (
	"context"
	"unsafe"
)

// An Outcome is what [Settle] found out about a puzzle.
type Outcome uint8

// The outcomes.
const (
	Unsettled  Outcome = iota // it is left for [Solve]
	Unsolvable                // it has no solution, or a cell above 9
	Unique                    // it has one solution, which has been written
)

const (
	// ShortestBatch is the number of puzzles from which Settle is faster than a loop.
	ShortestBatch = 48
	// LongestBatch is the most that Settle takes. It is enough that the start and the
	// end, when the pool has idle lanes, hardly count.
	LongestBatch = 2048
)

// Pooled reports whether this processor runs the pool. If not, [Settle] settles nothing.
func Pooled() bool { return fastest == avx512 }

// Settle takes the puzzles through the pool, and settles those for which every search
// gives the same answer: the ones with one solution or none. It leaves the others, any that
// stall it, and all that are unfinished when ctx ends. The outcomes must start as Unsettled.
// It calls solution to ask where to write one, also for puzzles that end up unsettled.
func Settle[G ~Grid](ctx context.Context, puzzles []G, outcomes []Outcome, solution func(i int) *Grid) {
	fastest.settle(ctx, unsafe.Slice((*Grid)(unsafe.Pointer(unsafe.SliceData(puzzles))), len(puzzles)), outcomes, solution)
}
