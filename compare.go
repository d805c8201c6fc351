package sudoku

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sudoku/sudoku/internal/harness"
)

// CompareOptions limits the work of [Compare]. Each limit is lifted if it is 0.
type CompareOptions struct {
	_    [0]func()
	Name string // of the set of puzzles, for the table, the CSV and the chart

	// Timeout is the time for one list on one puzzle. Set it for puzzles from outside:
	// the four basic strategies can take seconds on a sparse grid with no solution.
	Timeout time.Duration
	// Budget is the time after which no new puzzle is taken. At least one always is.
	Budget time.Duration
	// MaxPuzzles is the most puzzles to take.
	MaxPuzzles int

	// Progress, if set, is called now and then with the number of puzzles finished.
	Progress func(done int)
}

// A Comparison is what [Compare] measured. Every row covers the same puzzles.
type Comparison struct {
	_       [0]func()
	Name    string          `json:"name,omitempty"`
	Puzzles int             `json:"puzzles"`              // that were measured
	Total   int             `json:"total"`                // that were on offer
	Timeout time.Duration   `json:"timeout_ns,omitempty"` // a puzzle that reached it counts as this long
	Rows    []ComparisonRow `json:"rows"`                 // one for each list, in order

	// CoarseTick is 0, unless the clock moves in steps so long that the shortest
	// medians cannot be trusted. Then it is that step.
	CoarseTick time.Duration `json:"coarse_tick_ns,omitempty"`
}

// A ComparisonRow says how one list of strategies did.
type ComparisonRow struct {
	_          [0]func()
	Strategies []string `json:"strategies,omitempty"` // their names; none for the fast engine
	Solved     int      `json:"solved"`               // puzzles with a verdict: one solution, several or none
	TimedOut   int      `json:"timed_out"`            // the remaining puzzles left the list stuck
	Stats      Stats    `json:"stats"`                // the total over all puzzles

	// The time for a puzzle, solved or not.
	Median time.Duration `json:"median_ns"`
	P99    time.Duration `json:"p99_ns"`
	Worst  time.Duration `json:"worst_ns"`
}

// Compare solves the puzzles with each list of strategies, checks every answer, and
// returns the counts and times, as the command "sudoku bench" does. A list that is
// nil or empty is the fast engine. With no lists at all, it shows what each of the
// four basic strategies adds.
//
// Puzzles are taken in a seeded random order, so a set that a limit cuts short is a
// fair sample. Each is counted once as it stands, and then timed in several
// equivalent forms, on one core. The page docs/harness.md gives the method.
//
// A list that gets stuck or times out is a result. An unsound strategy is an error
// that names it and the puzzle, and wraps [ErrBadStep]. A puzzle may have any number
// of solutions, but one that fails [ValidatePartial] is an error too.
func Compare(ctx context.Context, puzzles []Grid, opts CompareOptions, lists ...[]Strategy) (Comparison, error) {
	if err := checkComparison(puzzles, opts, lists); err != nil {
		return Comparison{}, err
	}
	if len(lists) == 0 {
		lists = basicLists()
	}
	c := Comparison{Name: opts.Name, Total: len(puzzles), Timeout: opts.Timeout, Rows: make([]ComparisonRow, len(lists))}
	trial := harness.Trial{Clock: harness.SystemClock(), Timeout: opts.Timeout, Budget: opts.Budget, Progress: opts.Progress}
	for i, list := range lists {
		trial.Solvers = append(trial.Solvers, newContender(list, &c.Rows[i]))
	}
	done, results, err := trial.Run(ctx, harness.Sample(puzzles, opts.MaxPuzzles))
	if err != nil {
		return Comparison{}, err
	}
	c.Puzzles = done
	for i, r := range results {
		row := &c.Rows[i]
		row.Solved, row.TimedOut, row.Median, row.P99, row.Worst = r.Solved, r.TimedOut, r.Median, r.P99, r.Worst
	}
	if trial.Clock.TooCoarseFor(results) {
		c.CoarseTick = trial.Clock.Tick
	}
	return c, nil
}

// basicLists adds the strategies one at a time, first without Search and then with it.
func basicLists() [][]Strategy {
	return [][]Strategy{
		{Elimination},
		{Elimination, OnlyChoice},
		{Elimination, OnlyChoice, NakedTwins},
		{Elimination, Search},
		{Elimination, OnlyChoice, Search},
		{Elimination, OnlyChoice, NakedTwins, Search},
		nil,
	}
}

func checkComparison(puzzles []Grid, opts CompareOptions, lists [][]Strategy) error {
	switch {
	case len(puzzles) == 0:
		return errors.New("no puzzles to compare on")
	case opts.Timeout < 0 || opts.Budget < 0 || opts.MaxPuzzles < 0:
		return fmt.Errorf("a limit is negative: Timeout %v, Budget %v, MaxPuzzles %d", opts.Timeout, opts.Budget, opts.MaxPuzzles)
	}
	for i, list := range lists {
		if err := checkStrategies(list); err != nil {
			return fmt.Errorf("list %d of %d: %w", i+1, len(lists), err)
		}
	}
	for i, g := range puzzles {
		if err := ValidatePartial(g); err != nil {
			return fmt.Errorf("puzzle %d of %d: %w", i+1, len(puzzles), err)
		}
	}
	return nil
}

// String gives a table with a line for each list: the share solved, and the guesses,
// times and steps for a puzzle.
func (c Comparison) String() string { return c.report().Table() }

// WriteComparisonCSV writes a header and then a record for each row of each comparison.
// The page docs/harness.md lists the columns.
func WriteComparisonCSV(w io.Writer, comparisons ...Comparison) error {
	return harness.WriteCSV(w, reports(comparisons))
}

// WriteComparisonSVG draws the times of the comparisons as one chart, on a logarithmic axis.
func WriteComparisonSVG(w io.Writer, comparisons ...Comparison) error {
	return harness.WriteChart(w, reports(comparisons))
}

func reports(comparisons []Comparison) (all []harness.Report) {
	for _, c := range comparisons {
		all = append(all, c.report())
	}
	return all
}

func (c Comparison) report() harness.Report {
	report := harness.Report{Set: c.Name, Puzzles: c.Puzzles, Size: c.Total, Timeout: c.Timeout}
	for _, row := range c.Rows {
		steps := map[string]int{}
		for technique, n := range row.Stats.Steps {
			steps[technique.Name()] = n
		}
		report.Rows = append(report.Rows, harness.Row{
			Strategies: row.Strategies, Guesses: row.Stats.Guesses, Steps: steps,
			Result: harness.Result{Solved: row.Solved, TimedOut: row.TimedOut, Median: row.Median, P99: row.P99, Worst: row.Worst},
		})
	}
	return report
}
