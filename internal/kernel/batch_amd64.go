//go:build gc && !purego

package kernel

import (
	"context"

	"github.com/sudoku/sudoku/internal/busy"
)

// The pool settles the puzzles with one solution or none, for which every search gives the
// same answer. It hands back the others to be solved alone: those with a second solution,
// since which comes first depends on the search, and those that use up a budget of guesses.
const (
	budget = patience / 2
	// No sudoku with fewer clues has just one solution (McGuire, Tugemann and Civario,
	// 2012), so the pool is not tried on those.
	fewestClues = 17
)

// Work on a puzzle that is handed back is lost. So that no mix of puzzles is much slower than
// a loop, the pool takes new ones only while it has savings. Work is counted in guesses.
const (
	workOfPuzzle = 4  // without its guesses
	gain         = 16 // saved for each unit of work in the pool, which is about three times as fast
	loss         = 8  // lost instead if the puzzle is handed back
	trickle      = 1  // earned for each unit of work done alone, so that the pool gets another try
)

// A batch takes jobs through a pool. A board's tag is the index of its job.
type batch struct {
	pool
	solved  *page // boards to be written out
	jobs    []Job
	limit   int
	next    int // the first job not yet started
	savings int
	grids   [width]Grid // on their way in or out
}

func (e engine) solveAll(ctx context.Context, jobs []Job, limit int) {
	if e == avx512 {
		solveInPool(ctx, jobs, limit)
	} else {
		e.solveEach(ctx, jobs, limit)
	}
}

func solveInPool(ctx context.Context, jobs []Job, limit int) {
	var room [12]page // enough for most batches; the stack moves to the heap if it needs more
	pages := aligned(room[:])
	b := batch{pool: newPool(pages[1:]), solved: &pages[0], jobs: jobs, limit: limit}
	for round := 0; ; round++ {
		if round%roundsPerCheck == 0 && busy.Err(ctx) != nil {
			b.abandon(ctx)
			return
		}
		if !b.refill() {
			switch {
			case b.next < len(jobs) && b.savings > 0:
				b.admit(ctx)
			case !b.empty():
				b.split(ctx)
			case b.next < len(jobs):
				b.solveNextAlone(ctx)
				continue
			default:
				b.deliver(ctx)
				return
			}
			b.refill()
		}
		solved, stuck := b.sweep()
		for ; solved != 0; solved &= b.active.used {
			if b.solved.take(b.active, solved); b.solved.used == allLanes {
				b.deliver(ctx)
			}
		}
		for stuck &= b.active.used; stuck != 0; stuck &= b.active.used {
			if b.stuck.take(b.active, stuck); b.stuck.used == allLanes {
				b.split(ctx)
			}
		}
	}
}

// admit pushes a page of new puzzles.
func (b *batch) admit(ctx context.Context) {
	top, n := &b.push(1)[0], 0
	for ; n < width && b.next < len(b.jobs); b.next++ {
		j := &b.jobs[b.next]
		if j.pooled = j.Err == nil && clues(j.Puzzle) >= fewestClues; j.pooled {
			b.grids[n], top.vectors[tags][n] = *j.Puzzle, uint16(b.next)
			n++
		} else {
			avx512.do(ctx, j, b.limit)
		}
	}
	readAVX512(&top.vectors, &b.grids)
	top.used = allLanes >> (width - n)
	b.savings += gain * workOfPuzzle * n
}

// solveNextAlone does a job without the pool. It is also the trial that the pool must pass
// when its debts are paid: it opens only after a puzzle that it could have settled.
func (b *batch) solveNextAlone(ctx context.Context) {
	b.deliver(ctx)
	j := &b.jobs[b.next]
	b.next++
	work := workOfPuzzle + avx512.do(ctx, j, b.limit)
	if b.savings += trickle * work; b.savings <= 0 {
		return
	}
	solutions := j.Solutions
	if solutions == 1 && b.limit == 1 {
		solutions = avx512.attempt(j.Puzzle, ban{}, 2, new(Grid)).solutions
	}
	if solutions > 1 || work > budget {
		b.savings = -8 * loss * work // as if a quarter of a page had been handed back
	}
}

// split charges each stuck board's guess to its job, and makes it.
func (b *batch) split(ctx context.Context) {
	for lanes := b.stuck.used; lanes != 0; lanes &= lanes - 1 {
		tag := b.stuck.vectors[tags][lowest(lanes)]
		b.savings += gain
		if b.jobs[tag].guesses++; b.jobs[tag].guesses == budget {
			b.handBack(ctx, tag)
		}
	}
	b.guess()
}

// deliver gives the solved boards to their jobs.
func (b *batch) deliver(ctx context.Context) {
	lanes := b.solved.used
	if lanes == 0 {
		return
	}
	writeAVX512(&b.grids, &b.solved.vectors)
	for b.solved.used = 0; lanes != 0; lanes &= lanes - 1 {
		tag := b.solved.vectors[tags][lowest(lanes)]
		if j := &b.jobs[tag]; j.pooled && j.Solutions == 0 {
			j.Solutions, *j.Solution = 1, b.grids[lowest(lanes)]
		} else {
			b.handBack(ctx, tag)
		}
	}
}

// handBack takes a job out of the pool, if it is still there, and solves it alone.
func (b *batch) handBack(ctx context.Context, tag uint16) {
	j := &b.jobs[tag]
	if !j.pooled {
		return
	}
	b.eachPage(func(p *page) { p.used &^= p.tagged(tag) })
	b.savings -= (gain + loss) * (workOfPuzzle + int(j.guesses))
	avx512.do(ctx, j, b.limit)
}

// abandon gives the error of ctx, which has ended, to every job that is not finished.
func (b *batch) abandon(ctx context.Context) {
	b.deliver(ctx)
	b.eachPage(func(p *page) {
		for lanes := p.used; lanes != 0; lanes &= lanes - 1 {
			b.jobs[p.vectors[tags][lowest(lanes)]].Err = ctx.Err()
		}
	})
	for i := b.next; i < len(b.jobs); i++ {
		b.jobs[i].Err = ctx.Err()
	}
}
