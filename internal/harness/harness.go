// Package harness times solvers on a set of puzzles, and shows the results as a
// table, CSV and a chart. It knows nothing of how a puzzle is solved or checked.
package harness

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	rounds   = 5                     // timed calls for each puzzle
	longCall = 50 * time.Millisecond // a call so long that it needs no repeating

	// The solvers take turns of about this length together, so that a machine whose
	// speed drifts treats them alike.
	turnTime    = 50 * time.Millisecond
	longestTurn = 64 // puzzles
)

// A Grid is assignable to and from a sudoku.Grid.
type Grid = [9][9]uint8

// A Solver is one entrant of a trial.
type Solver interface {
	// Count solves a puzzle as it stands, and keeps count of the work.
	Count(ctx context.Context, puzzle Grid) (answer Grid, verdict error)
	// Solve does nothing but solve: it is the call that is timed.
	Solve(ctx context.Context, puzzle Grid) (answer Grid, verdict error)
	// Check judges what either returned for form, which is puzzle or a disguise of it.
	Check(ctx context.Context, puzzle, form, answer Grid, verdict error) (stuck bool, err error)
}

// A Trial says how to compare solvers.
type Trial struct {
	Solvers  []Solver
	Clock    Clock
	Timeout  time.Duration  // for one call; 0 means none
	Budget   time.Duration  // after which no more puzzles are taken; 0 means none
	Progress func(done int) // if set, it is called before each turn
}

// A Result says how one solver did.
type Result struct {
	Solved, TimedOut   int // the other puzzles left it stuck
	Median, P99, Worst time.Duration
}

// Run measures every solver on the first of the puzzles, and on as many more as the
// budget allows. It returns their number. A wrong answer is an error.
func (t Trial) Run(ctx context.Context, puzzles []Grid) (done int, results []Result, err error) {
	limit := &deadline{parent: ctx, timeout: t.Timeout}
	defer limit.stop()
	random := rand.New(rand.NewPCG(2, 2))
	entrants := make([]entrant, len(t.Solvers))
	for i, solver := range t.Solvers {
		entrants[i] = entrant{solver: solver, clock: t.Clock, limit: limit, random: random}
	}
	started := t.Clock.Now()
	for size := 1; done < len(puzzles); {
		if t.Progress != nil {
			t.Progress(done)
		}
		turn, turnStarted := puzzles[done:min(done+size, len(puzzles))], t.Clock.Now()
		for i := range entrants {
			if err := entrants[i].takeTurn(turn); err != nil {
				return 0, nil, err
			}
		}
		done += len(turn)
		now := t.Clock.Now()
		if t.Budget > 0 && now-started >= t.Budget {
			break
		}
		size = max(int(min(turnTime*time.Duration(size)/(now-turnStarted+1), longestTurn, 2*time.Duration(size))), 1)
	}
	for _, e := range entrants {
		e.Median, e.P99, e.Worst = percentile(e.times, 50), percentile(e.times, 99), percentile(e.times, 100)
		results = append(results, e.Result)
	}
	return done, results, nil
}

// percentile sorts times, and returns the least that p percent of them do not exceed.
func percentile(times []time.Duration, p int64) time.Duration {
	slices.Sort(times)
	return times[(int64(len(times))*p+99)/100-1]
}

// An entrant is a solver that is being measured.
type entrant struct {
	Result
	solver Solver
	times  []time.Duration // one for each puzzle

	clock  Clock
	limit  *deadline
	random *rand.Rand
}

// takeTurn counts the work on the puzzles as they stand, which also warms the
// caches, and then times disguises of them without counting.
func (e *entrant) takeTurn(puzzles []Grid) error {
	counted := make([]call, len(puzzles))
	for i, g := range puzzles {
		var err error
		if counted[i], err = e.call(e.solver.Count, g, g); err != nil {
			return err
		}
		if counted[i].timedOut {
			e.TimedOut++
		} else if !counted[i].stuck {
			e.Solved++
		}
	}
	samples := make([][]time.Duration, len(puzzles))
	for round := range rounds {
		for i, g := range puzzles {
			timed := counted[i]
			if round > 0 && min(timed.took, samples[i][0]) >= longCall {
				continue
			}
			if !timed.timedOut {
				var err error
				if timed, err = e.call(e.solver.Solve, g, disguise(g, e.random)); err != nil {
					return err
				}
			}
			samples[i] = append(samples[i], timed.took)
		}
	}
	for _, times := range samples {
		e.times = append(e.times, percentile(times, 50))
	}
	return nil
}

// A call is how one attempt at a puzzle went.
type call struct {
	took            time.Duration
	stuck, timedOut bool
}

func (e *entrant) call(solve func(context.Context, Grid) (Grid, error), puzzle, form Grid) (call, error) {
	ctx := e.limit.next()
	start := e.clock.Now()
	answer, verdict := solve(ctx, form)
	took := max(e.clock.Now()-start-e.clock.Overhead, 1)

	if err := e.limit.parent.Err(); err != nil {
		return call{}, err
	}
	if errors.Is(verdict, context.DeadlineExceeded) {
		return call{took: e.limit.timeout, timedOut: true}, nil
	}
	if e.limit.timeout > 0 {
		took = min(took, e.limit.timeout)
	}
	stuck, err := e.solver.Check(e.limit.next(), puzzle, form, answer, verdict)
	return call{took: took, stuck: stuck}, err
}
