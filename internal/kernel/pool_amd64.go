//go:build gc && !purego

package kernel

import (
	"context"
	"math/bits"
	"unsafe"

	"github.com/sudoku/sudoku/internal/busy"
)

//go:generate go run -C _asm . -engine pool -out ../pool_amd64.s -pkg kernel

const (
	width    = 32 // lanes in a vector
	allLanes = 1<<width - 1
	tags     = 81 // the vector that says which puzzle each board belongs to
	// sweeps is the number in a round. Two waste less on boards that are done, but lose that
	// again in moving boards about more often.
	sweeps = 3
	// roundsPerCheck spaces the looks at the context some tens of microseconds apart.
	roundsPerCheck = 32
)

// vectors holds a board in each lane: a vector for each cell, and one of tags.
type vectors = [82][width]uint16

// A page holds up to 32 boards.
type page struct {
	vectors
	used uint32   // the lanes that hold one
	_    [60]byte // keeps the next page aligned
}

// lowest returns the lowest of some lanes.
func lowest(lanes uint32) int { return bits.TrailingZeros32(lanes) % width }

// take moves as many as it can of the offered lanes of from to free lanes of p.
func (p *page) take(from *page, offered uint32) {
	filled, taken := moveAVX512(&p.vectors, &from.vectors, ^p.used, offered)
	p.used |= filled
	from.used &^= taken
}

// tagged returns the lanes that hold a board of the given puzzle.
func (p *page) tagged(tag uint16) (lanes uint32) {
	for lane, t := range &p.vectors[tags] {
		if t == tag {
			lanes |= 1 << lane
		}
	}
	return lanes & p.used
}

// aligned returns all but one of the pages, moved to start on a cache line. A vector
// that lies across two lines takes twice as long to load or store.
func aligned(pages []page) []page {
	start := unsafe.Pointer(&pages[0])
	return unsafe.Slice((*page)(unsafe.Add(start, -uintptr(start)%64)), len(pages)-1)
}

// A pool searches 32 boards at once. To count solutions, or to prove that there is only
// one, is to visit a whole tree, so its boards can be taken in any order and mixed with
// those of other puzzles.
//
// A board goes from the stack to a lane of active, where it is swept until it fails, is
// solved, or stops changing. Then it waits in stuck until there is a pageful to guess in,
// and its two halves go on the stack.
type pool struct {
	active, stuck *page
	stack         []page // its capacity is the room there is
}

// newPool works in the given pages, which must be zero.
func newPool(pages []page) pool {
	return pool{active: &pages[0], stuck: &pages[1], stack: pages[2:2]}
}

func (p *pool) empty() bool { return p.active.used|p.stuck.used == 0 && len(p.stack) == 0 }

func (p *pool) eachPage(f func(*page)) {
	f(p.active)
	f(p.stuck)
	for i := range p.stack {
		f(&p.stack[i])
	}
}

// push adds pages to the stack, whatever they hold, and returns them.
func (p *pool) push(n int) []page {
	depth := len(p.stack)
	if depth+n > cap(p.stack) {
		larger := aligned(make([]page, 2*(depth+n)))
		copy(larger, p.stack)
		p.stack = larger
	}
	p.stack = p.stack[:depth+n]
	return p.stack[depth:]
}

// refill fills the free lanes from the stack, and reports whether there were enough boards.
func (p *pool) refill() bool {
	for p.active.used != allLanes {
		if len(p.stack) == 0 {
			return false
		}
		top := &p.stack[len(p.stack)-1]
		if top.used != 0 {
			p.active.take(top, top.used)
		}
		if top.used == 0 {
			p.stack = p.stack[:len(p.stack)-1]
		}
	}
	return true
}

// sweep applies the rules to the active boards, drops those that fail, and returns the
// lanes of those that are solved and of those that are stuck.
func (p *pool) sweep() (solved, stuck uint32) {
	possible, changed, full := sweepAVX512(&p.active.vectors, sweeps)
	p.active.used &= possible
	return p.active.used & full, p.active.used &^ (full | changed)
}

// guess splits the stuck boards.
func (p *pool) guess() {
	if lanes := p.stuck.used; lanes != 0 {
		halves := p.push(2)
		guessAVX512(&p.stuck.vectors, &halves[1].vectors, &halves[0].vectors)
		halves[0].used, halves[1].used, p.stuck.used = lanes, lanes, 0
	}
}

// countMany counts the solutions of a board that seems to have many.
func (e engine) countMany(ctx context.Context, board *candidates, limit int) (int, error) {
	if e != avx512 {
		return e.countInTurn(ctx, board, limit)
	}
	pooled, stalled, err := countInPool(ctx, board, limit)
	if !stalled {
		return pooled, err
	}
	total, err := e.countInTurn(ctx, board, limit)
	return max(total, pooled), err // total is less if ctx ended early
}

// countInPool counts the solutions of a board up to limit. The pool cannot learn from dead
// ends, so if it goes on for long without a solution it gives up, and says so.
func countInPool(ctx context.Context, board *candidates, limit int) (total int, stalled bool, err error) {
	p := newPool(aligned(make([]page, 32)))
	for cell, digits := range board {
		p.active.vectors[cell][0] = digits & allDigits
	}
	p.active.used = 1
	for round, fruitless := 0, 0; !p.empty() && total < limit; round++ {
		if round%roundsPerCheck == 0 {
			if err := busy.Err(ctx); err != nil {
				return total, false, err
			}
		}
		if !p.refill() {
			p.guess()
			p.refill()
		}
		solved, stuck := p.sweep()
		if fruitless++; solved != 0 {
			total, fruitless = total+min(bits.OnesCount32(solved), limit-total), 0
		} else if fruitless > patience {
			return total, true, nil
		}
		p.active.used &^= solved
		for ; stuck != 0; stuck &= p.active.used {
			if p.stuck.take(p.active, stuck); p.stuck.used == allLanes {
				p.guess()
			}
		}
	}
	return total, false, nil
}

//go:noescape
func readAVX512(boards *[82][32]uint16, grids *[32][9][9]uint8)

//go:noescape
func moveAVX512(to, from *[82][32]uint16, free, offered uint32) (filled, taken uint32)

//go:noescape
func sweepAVX512(boards *[82][32]uint16, sweeps int) (possible, changed, full uint32)

//go:noescape
func guessAVX512(boards, lowest, rest *[82][32]uint16)

//go:noescape
func writeAVX512(grids *[32][9][9]uint8, boards *[82][32]uint16)
