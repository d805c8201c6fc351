//go:build gc && !purego

package kernel

import (
	"context"
	"math/bits"

	"github.com/sudoku/sudoku/internal/busy"
)

const (
	// No sudoku with fewer clues has just one solution (McGuire, Tugemann and Civario,
	// 2012), so the pool does not try those.
	fewestClues = 17
	// The pool opens only if the plain search can settle this many puzzles in a row.
	trials = 6
	// After a trial fails, this many puzzles are left before the next.
	pause = 1024
)

// Work on a puzzle that ends up unsettled is lost. So that no mix of puzzles is much slower
// than a loop, the pool takes new ones only while it has saved more than it lost. It is at
// least twice as fast, so each unit of work saves one. Work is counted in guesses.
const (
	workOfPuzzle = 4 // without its guesses
	// Wide vectors lower some processors' clock for a while, which slows the plain search
	// on the puzzles that are left to it.
	costOfLeaving = 4 * workOfPuzzle
)

// A batch takes puzzles through a pool. A board's tag is the index of its puzzle.
type batch struct {
	pool
	solved   *page // boards to be written out
	puzzles  []Grid
	outcomes []Outcome // for a puzzle in the pool, what it will be if no more is found
	next     int       // the first puzzle not yet started
	savings  int
	guessed  int // in all
	guesses  [LongestBatch]uint16
	grids    [width]Grid // on their way in or out
}

func (e engine) settle(ctx context.Context, puzzles []Grid, outcomes []Outcome, solution func(int) *Grid) {
	if e != avx512 {
		return
	}
	for next := 0; len(puzzles)-next > trials && ctx.Err() == nil; next += pause {
		passed := 0
		for ; passed < trials; passed, next = passed+1, next+1 {
			if outcomes[next] = e.trial(&puzzles[next], solution(next)); outcomes[next] == Unsettled {
				break
			}
		}
		if passed == trials {
			settleInPool(ctx, puzzles[next:], outcomes[next:], func(i int) *Grid { return solution(next + i) })
			return
		}
	}
}

// trial settles a puzzle without the pool, if the pool could.
func (e engine) trial(g, solution *Grid) Outcome {
	if !InRange(g) {
		return Unsolvable
	}
	r := e.attempt(g, ban{}, 2, solution)
	if r.depth > 0 || r.solutions == 2 {
		return Unsettled
	}
	return Unsolvable + Outcome(r.solutions)
}

func settleInPool(ctx context.Context, puzzles []Grid, outcomes []Outcome, solution func(int) *Grid) {
	var room [12]page // enough for most batches; the stack moves to the heap if it needs more
	pages := aligned(room[:])
	b := batch{pool: newPool(pages[1:]), solved: &pages[0], puzzles: puzzles, outcomes: outcomes}
	for round := 1; round%roundsPerCheck != 0 || busy.Err(ctx) == nil; round++ {
		if !b.fill() && !b.replenish(solution) {
			break
		}
		// A third sweep saves moving boards about, and pays while they take many: at the start
		// of a puzzle, more than after a guess.
		sweeps := 2
		if b.guessed < workOfPuzzle*b.next {
			sweeps = 3
		}
		top, solved, stuck := b.sweep(sweeps)
		for ; solved != 0; solved &= top.used {
			if b.solved.take(top, solved); b.solved.used == allLanes {
				b.deliver(solution)
			}
		}
		for stuck &= top.used; stuck != 0; stuck &= top.used {
			if b.stuck.take(top, stuck); b.stuck.used == allLanes {
				b.split()
			}
		}
	}
	b.deliver(solution)
	b.eachPage(func(p *page) { // these have boards only if ctx has ended
		for lanes := p.used; lanes != 0; lanes &= lanes - 1 {
			outcomes[p.tag(lanes)] = Unsettled
		}
	})
}

// replenish adds new puzzles or, failing that, makes the guesses that wait. It reports
// whether any board is left.
func (b *batch) replenish(solution func(int) *Grid) bool {
	for b.next < len(b.puzzles) && b.savings >= 0 {
		if b.admit(solution(b.next)); b.fill() {
			return true
		}
	}
	if b.stuck.used != 0 {
		b.split()
		b.fill()
	}
	return b.top().used != 0
}

// admit pushes a page of new puzzles.
func (b *batch) admit(firstSolution *Grid) {
	grids, n := &b.grids, min(len(b.puzzles)-b.next, width)
	if n == width {
		grids = (*[width]Grid)(b.puzzles[b.next:])
	} else {
		copy(grids[:], b.puzzles[b.next:])
	}
	top := b.push()
	top.used = readAVX512(&top.vectors, grids, fewestClues, firstSolution) & (allLanes >> (width - n))
	for lane := range n {
		top.vectors[tags][lane] = uint16(b.next + lane)
		if top.used>>lane&1 != 0 {
			b.outcomes[b.next+lane] = Unsolvable
		}
	}
	taken := bits.OnesCount32(top.used)
	b.next += n
	b.savings += taken*workOfPuzzle - (n-taken)*costOfLeaving
}

// split guesses in the stuck boards. One of their puzzles pays for all the guesses, which
// over time is fair enough to find a puzzle that takes far more than its neighbours.
func (b *batch) split() {
	tag, n := b.stuck.tag(b.stuck.used), bits.OnesCount32(b.stuck.used)
	b.guess()
	b.guessed += n
	b.savings += n
	b.guesses[tag] += uint16(n)
	if budget := min(4*width+4*b.guessed/b.next, patience); int(b.guesses[tag]) > budget {
		b.leave(tag)
	}
}

// deliver writes out the solved boards.
func (b *batch) deliver(solution func(int) *Grid) {
	solved := b.solved
	writeAVX512(&b.grids, &solved.vectors)
	for ; solved.used != 0; solved.used &= solved.used - 1 {
		switch tag := solved.tag(solved.used); b.outcomes[tag] {
		case Unsolvable:
			b.outcomes[tag], *solution(int(tag)) = Unique, b.grids[lowest(solved.used)]
		case Unique:
			b.leave(tag)
		}
	}
}

func (b *batch) eachPage(f func(*page)) {
	f(b.stuck)
	for i := range b.stack {
		f(&b.stack[i])
	}
}

// leave takes a puzzle out of the pool, unsettled.
func (b *batch) leave(tag uint16) {
	b.outcomes[tag] = Unsettled
	b.eachPage(func(p *page) { p.used &^= p.tagged(tag) })
	b.savings -= 2*(workOfPuzzle+int(b.guesses[tag])) + costOfLeaving
}
