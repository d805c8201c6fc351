// Package harness times solvers on a set of puzzles, checks their answers, and shows the
// results as a table, CSV and charts. It knows nothing of how the solvers work.
package harness

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"
)

const (
	rounds   = 5                     // timed calls for each puzzle
	longCall = 50 * time.Millisecond // a call so long that it needs no repeating

	// In a turn, every solver works on the same few puzzles. Turns are short, so that a
	// machine whose speed drifts treats the solvers alike.
	turnTime    = 50 * time.Millisecond // for all solvers together
	longestTurn = 64                    // puzzles
)

// A Grid is assignable to and from a sudoku.Grid.
type Grid = [9][9]uint8

// A Solver is one entrant of a trial.
type Solver interface {
	// Name labels the solver in an error.
	Name() string
	// Solve does nothing but solve: it is the call that is timed.
	Solve(ctx context.Context, puzzle Grid) (answer Grid, outcome error)
	// Count is Solve, but shows its steps to the audit and records its guesses there.
	Count(ctx context.Context, puzzle Grid, audit *Audit) (answer Grid, outcome error)
	// Verdict interprets what Solve or Count returned in time. It fails if the solver
	// itself failed, or if its solution breaks a rule.
	Verdict(puzzle, answer Grid, outcome error) (Verdict, error)
}

// A Trial says how to compare solvers.
type Trial struct {
	Solvers  []Solver
	Clock    Clock
	Timeout  time.Duration  // for one call; 0 means none
	Budget   time.Duration  // after which no more puzzles are taken; 0 means none
	Progress func(done int) // if set, it is called before each turn
	ErrWrong error          // the error for a wrong answer wraps this
}

// An Attempt says how one solver did on one puzzle.
type Attempt struct {
	Verdict             Verdict
	Guesses, Backtracks int
	Time                time.Duration
}

// Run measures every solver on the first of the puzzles, and on as many more as the
// budget allows. It returns their number. A wrong answer is an error.
func (t *Trial) Run(ctx context.Context, puzzles []Grid) (done int, results []Result, err error) {
	limit := &deadline{parent: ctx, timeout: t.Timeout}
	defer limit.stop()
	random := rand.New(rand.NewPCG(2, 2))
	entrants := make([]entrant, len(t.Solvers))
	for i, solver := range t.Solvers {
		entrants[i] = entrant{solver: solver, trial: t, limit: limit, random: random}
	}
	started := t.Clock.Now()
	for size := 1; done < len(puzzles); {
		if t.Progress != nil {
			t.Progress(done)
		}
		turnStarted, turn := t.Clock.Now(), newProblems(puzzles[done:min(done+size, len(puzzles))])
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
		size = nextTurnSize(size, now-turnStarted)
	}
	for _, e := range entrants {
		results = append(results, summarize(e.attempts))
	}
	return done, results, nil
}

// nextTurnSize aims at turnTime, but at most doubles the size of the last turn.
func nextTurnSize(size int, took time.Duration) int {
	fitting := turnTime * time.Duration(size) / (took + 1)
	return max(min(int(min(fitting, longestTurn)), 2*size), 1)
}

// A problem is a puzzle with up to two of its solutions.
type problem struct {
	puzzle    Grid
	solutions []Grid
}

func newProblems(puzzles []Grid) (problems []problem) {
	for _, g := range puzzles {
		problems = append(problems, problem{g, twoSolutions(g)})
	}
	return problems
}

// An entrant is a solver that is being measured.
type entrant struct {
	solver   Solver
	attempts []Attempt // one for each puzzle so far

	trial  *Trial
	limit  *deadline
	random *rand.Rand
}

// takeTurn counts the work on the puzzles as they stand, which also warms the
// caches, and then times disguises of them without counting.
func (e *entrant) takeTurn(problems []problem) (err error) {
	attempts := make([]Attempt, len(problems))
	for i := range problems {
		if attempts[i], err = e.count(&problems[i]); err != nil {
			return err
		}
	}
	samples := make([][]time.Duration, len(problems))
	for round := range rounds {
		for i, counted := range attempts {
			if round > 0 && min(counted.Time, samples[i][0]) >= longCall {
				continue
			}
			took := counted.Time
			if counted.Verdict != TimedOut {
				if took, err = e.timeDisguise(&problems[i]); err != nil {
					return err
				}
			}
			samples[i] = append(samples[i], took)
		}
	}
	for i, times := range samples {
		attempts[i].Time = percentile(times, 50)
	}
	e.attempts = append(e.attempts, attempts...)
	return nil
}

// count solves a puzzle as it stands, under an audit. The time includes the audit's.
func (e *entrant) count(p *problem) (Attempt, error) {
	audit := Audit{solutions: p.solutions}
	verdict, took, fault := e.call(p.puzzle, len(p.solutions), func(ctx context.Context, g Grid) (Grid, error) {
		return e.solver.Count(ctx, g, &audit)
	})
	if err := e.limit.parent.Err(); err != nil {
		return Attempt{}, err
	}
	if fault = cmp.Or(audit.fault, fault); fault != nil {
		return Attempt{}, e.trial.wrongAnswer(e.solver, line(&p.puzzle), fault)
	}
	return Attempt{verdict, audit.Guesses, audit.Backtracks, took}, nil
}

// timeDisguise times the solver on a new equivalent of a puzzle.
func (e *entrant) timeDisguise(p *problem) (time.Duration, error) {
	form := disguise(p.puzzle, e.random)
	_, took, fault := e.call(form, len(p.solutions), e.solver.Solve)
	if err := e.limit.parent.Err(); err != nil || fault == nil {
		return took, err
	}
	// Nobody watched the steps of the timed call, so solve again to find the one at fault.
	audit := Audit{solutions: twoSolutions(form)}
	_, _ = e.solver.Count(e.limit.next(), form, &audit)
	return 0, e.trial.wrongAnswer(e.solver, line(&p.puzzle)+" in its equivalent form "+line(&form), cmp.Or(audit.fault, fault))
}

// call times one call of solve, and then judges its answer.
func (e *entrant) call(puzzle Grid, solutions int, solve func(context.Context, Grid) (Grid, error)) (verdict Verdict, took time.Duration, fault error) {
	ctx, clock := e.limit.next(), &e.trial.Clock
	start := clock.Now()
	answer, outcome := solve(ctx, puzzle)
	took = max(clock.Now()-start-clock.Overhead, 1)

	verdict, fault = judge(e.solver, puzzle, solutions, answer, outcome)
	if timeout := e.trial.Timeout; timeout > 0 && (took > timeout || verdict == TimedOut) {
		took = timeout
	}
	return verdict, took, fault
}
