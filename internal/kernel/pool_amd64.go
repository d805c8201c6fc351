//go:build gc && !purego

package kernel

import (
	"context"
	"math/bits"
	"unsafe"

	"github.com/sudoku/sudoku/internal/busy"
)

const (
	width    = 32 // lanes in a vector
	allLanes = 1<<width - 1
	tags     = 81 // the vector that says which puzzle each board belongs to
	// roundsPerCheck spaces the looks at the context some tens of microseconds apart.
	roundsPerCheck = 32
)

// vectors holds a board in each lane: a vector for each cell, and one of tags.
type vectors = [82][width]uint16

// A page holds up to 32 boards.
type page struct {
	vectors
	used uint32 // the lanes that hold one
	// A size of 6 KiB keeps pages aligned, and their addresses 0 or 2 KiB apart in the low
	// twelve bits. At some other distances Intel's processors confuse a load with a recent store.
	_ [6<<10 - unsafe.Sizeof(vectors{}) - 4]byte
}

// lowest returns the lowest of some lanes.
func lowest(lanes uint32) int { return bits.TrailingZeros32(lanes) % width }

// tag returns the tag in the lowest of some lanes.
func (p *page) tag(lanes uint32) uint16 { return p.vectors[tags][lowest(lanes)] }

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
// The boards wait on a stack of pages. A round sweeps the top page, and then fills its free
// lanes from below. A board that has stopped changing waits in stuck until there is a
// pageful to guess in, and then its two halves go on the stack.
type pool struct {
	stack []page // never empty; its capacity is the room there is
	stuck *page
	notes *page // for a sweep to work in
}

// newPool works in the given pages, which must be zero.
func newPool(pages []page) pool {
	return pool{stuck: &pages[0], notes: &pages[1], stack: pages[2:3]}
}

func (p *pool) top() *page { return &p.stack[len(p.stack)-1] }

// push adds a page to the stack, whatever it holds. Fill leaves room for a round's pushes.
func (p *pool) push() *page {
	p.stack = p.stack[:len(p.stack)+1]
	return p.top()
}

// fill gathers boards in the top page, and reports whether there were enough to fill it.
func (p *pool) fill() bool {
	for len(p.stack) > 1 && p.top().used != allLanes {
		top, below := p.top(), &p.stack[len(p.stack)-2]
		if bits.OnesCount32(top.used)+bits.OnesCount32(below.used) > width {
			top.take(below, below.used)
			break
		}
		if top.used != 0 {
			below.take(top, top.used)
		}
		p.stack = p.stack[:len(p.stack)-1]
	}
	if depth := len(p.stack); depth+2 > cap(p.stack) {
		larger := aligned(make([]page, 2*depth+3))
		copy(larger, p.stack)
		p.stack = larger[:depth]
	}
	return p.top().used == allLanes
}

// sweep applies the rules to the top page, drops the boards that fail, and returns the
// lanes of those that are solved and of those that are stuck.
func (p *pool) sweep(times int) (top *page, solved, stuck uint32) {
	top = p.top()
	possible, changed, full := sweepAVX512(&top.vectors, &p.notes.vectors, times)
	top.used &= possible
	return top, top.used & full, top.used &^ (full | changed)
}

// guess splits the stuck boards, and pushes two pages.
func (p *pool) guess() {
	rest, lowest := p.push(), p.push()
	guessAVX512(&p.stuck.vectors, &lowest.vectors, &rest.vectors)
	rest.used, lowest.used, p.stuck.used = p.stuck.used, p.stuck.used, 0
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
		p.top().vectors[cell][0] = digits & allDigits
	}
	p.top().used = 1
	for round, fruitless := 0, 0; total < limit; round++ {
		if round%roundsPerCheck == 0 {
			if err := busy.Err(ctx); err != nil {
				return total, false, err
			}
		}
		if !p.fill() && p.stuck.used != 0 {
			p.guess()
			p.fill()
		}
		if p.top().used == 0 {
			break
		}
		top, solved, stuck := p.sweep(2)
		if fruitless++; solved != 0 {
			total, fruitless = total+min(bits.OnesCount32(solved), limit-total), 0
		} else if fruitless > patience {
			return total, true, nil
		}
		top.used &^= solved
		for ; stuck != 0; stuck &= top.used {
			if p.stuck.take(top, stuck); p.stuck.used == allLanes {
				p.guess()
			}
		}
	}
	return total, false, nil
}

//go:noescape
func readAVX512(boards *[82][32]uint16, grids *[32][9][9]uint8, clues uint32, soon *[9][9]uint8) (enough uint32)

//go:noescape
func moveAVX512(to, from *[82][32]uint16, free, offered uint32) (filled, taken uint32)

//go:noescape
func sweepAVX512(boards, notes *[82][32]uint16, sweeps int) (possible, changed, full uint32)

//go:noescape
func guessAVX512(boards, lowest, rest *[82][32]uint16)

//go:noescape
func writeAVX512(grids *[32][9][9]uint8, boards *[82][32]uint16)
