// Package bench measures lists of strategies on sets of puzzles, and shows the
// results as tables, CSV and a chart.
package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
)

const (
	rounds   = 5                     // timed calls for each puzzle
	longCall = 50 * time.Millisecond // a call so long that it needs no repeating

	// The lists take turns of about this length together, so that a machine whose
	// speed drifts treats them alike.
	turnTime    = 50 * time.Millisecond
	longestTurn = 64 // puzzles
)

// Engine is the name of the empty List.
const Engine = "fast"

// A List holds strategies in the order in which they are tried. The empty list
// stands for the fast engine.
type List []sudoku.Strategy

func (l List) String() string {
	if len(l) == 0 {
		return Engine
	}
	var names []string
	for _, s := range l {
		names = append(names, s.Name())
	}
	return strings.Join(names, ",")
}

// techniques returns the names in l, each once.
func (l List) techniques() (names []sudoku.Technique) {
	for _, s := range l {
		if name := sudoku.Technique(s.Name()); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// A Trial says how to compare lists.
type Trial struct {
	Lists    []List
	Clock    Clock
	Timeout  time.Duration  // for one call; 0 means none
	Budget   time.Duration  // after which no more puzzles are taken; 0 means none
	Progress func(done int) // if set, it is called after each turn
}

// A Report holds the results for one set. Every row covers the same puzzles.
type Report struct {
	Set           string
	Puzzles, Size int           // measured, and in the set
	Timeout       time.Duration // unless it is 0, longer times are cut down to it
	Rows          []Row
}

// A Row holds the results of one list. The counts are totals.
type Row struct {
	List               List
	Solved, TimedOut   int // the other puzzles left it stuck
	Stats              sudoku.Stats
	Median, P99, Worst time.Duration
}

// Run measures at least one puzzle of set, which must not be empty. A wrong
// answer is an error.
func (t Trial) Run(ctx context.Context, set *Set) (Report, error) {
	limit := &deadline{parent: ctx, timeout: t.Timeout}
	defer limit.stop()
	random := rand.New(rand.NewPCG(2, 2))
	entrants := make([]entrant, len(t.Lists))
	for i, list := range t.Lists {
		entrants[i] = entrant{Row: Row{List: list}, clock: t.Clock, limit: limit, random: random}
		if len(list) > 0 {
			entrants[i].option = sudoku.WithStrategies(list...)
		}
	}
	report := Report{Set: set.name, Size: set.size, Timeout: t.Timeout}
	started := t.Clock.Now()
	for left, size := set.sample, 1; len(left) > 0; {
		turn, turnStarted := left[:min(size, len(left))], t.Clock.Now()
		for i := range entrants {
			if err := entrants[i].takeTurn(turn); err != nil {
				return Report{}, err
			}
		}
		left, report.Puzzles = left[len(turn):], report.Puzzles+len(turn)
		now := t.Clock.Now()
		if t.Budget > 0 && now-started >= t.Budget {
			break
		}
		size = max(int(min(turnTime*time.Duration(size)/(now-turnStarted+1), longestTurn, 2*time.Duration(size))), 1)
		if t.Progress != nil {
			t.Progress(report.Puzzles)
		}
	}
	for _, e := range entrants {
		e.Median, e.P99, e.Worst = percentile(e.times, 50), percentile(e.times, 99), percentile(e.times, 100)
		report.Rows = append(report.Rows, e.Row)
	}
	return report, nil
}

// percentile sorts times, and returns the least that p percent of them do not exceed.
func percentile(times []time.Duration, p int64) time.Duration {
	slices.Sort(times)
	return times[(int64(len(times))*p+99)/100-1]
}

// An entrant is a list that is being measured.
type entrant struct {
	Row
	option sudoku.Option
	times  []time.Duration // one for each puzzle

	clock  Clock
	limit  *deadline
	random *rand.Rand
}

// takeTurn counts the work on the puzzles as they stand, which also warms the
// caches, and then times disguises of them without counting.
func (e *entrant) takeTurn(puzzles []sudoku.Grid) error {
	counted := make([]call, len(puzzles))
	for i, g := range puzzles {
		var err error
		if counted[i], err = e.solve(g, e.option, sudoku.WithStats(&e.Stats)); err != nil {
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
				if timed, err = e.solve(disguise(g, e.random), e.option); err != nil {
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

func (e *entrant) solve(g sudoku.Grid, options ...sudoku.Option) (call, error) {
	ctx := e.limit.next()
	start := e.clock.Now()
	answer, verdict := sudoku.SolveContext(ctx, g, options...)
	took := max(e.clock.Now()-start-e.clock.Overhead, 1)

	if err := e.limit.parent.Err(); err != nil {
		return call{}, err
	}
	if errors.Is(verdict, context.DeadlineExceeded) {
		return call{took: e.limit.timeout, timedOut: true}, nil
	}
	if err := verify(g, answer, verdict); err != nil {
		return call{}, fmt.Errorf("wrong answer from %v for %v: %w", e.List, g, err)
	}
	if e.limit.timeout > 0 {
		took = min(took, e.limit.timeout)
	}
	return call{took: took, stuck: errors.Is(verdict, sudoku.ErrStuck)}, nil
}
