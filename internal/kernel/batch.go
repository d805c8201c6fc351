package kernel

import "context"

// A Job is a puzzle of a batch, and what [Solve] gives for it.
type Job struct {
	Puzzle, Solution *Grid
	Err              error // a job that comes with one is left as it is
	Solutions        int

	guesses int32 // made for it in the pool
	pooled  bool  // the pool is working on it, or has settled it
}

const (
	// FewestJobs is the size of batch from which the pool is faster than a loop.
	FewestJobs = 48
	// MostJobs is the largest batch that SolveAll takes. It is enough that the start and
	// the end, when the pool has idle lanes, hardly count.
	MostJobs = 2048
)

// Pooled reports whether this processor runs the pool. If not, [SolveAll] is only a loop.
func Pooled() bool { return fastest == avx512 }

// SolveAll does the jobs, whose solutions must be zero. If ctx ends, the unfinished ones get its error.
func SolveAll(ctx context.Context, jobs []Job, limit int) { fastest.solveAll(ctx, jobs, limit) }

func (e engine) solveEach(ctx context.Context, jobs []Job, limit int) {
	for i := range jobs {
		e.do(ctx, &jobs[i], limit)
	}
}

// do solves a job by itself, and returns the number of guesses that it took.
func (e engine) do(ctx context.Context, j *Job, limit int) int {
	var r Result
	if j.Err == nil {
		r, j.Err = e.solve(ctx, j.Puzzle, ban{}, limit, j.Solution)
	}
	j.Solutions, j.pooled = r.Solutions, false
	return r.Guesses
}
