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
	Name string // of the set of puzzles, for the table, the CSV and the charts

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
	Puzzles int             `json:"puzzles"`              // how many were measured
	Total   int             `json:"total"`                // how many the set has
	Timeout time.Duration   `json:"timeout_ns,omitempty"` // a puzzle that reached it counts as this long
	Rows    []ComparisonRow `json:"rows"`                 // one for each list, in order

	// CoarseTick is 0, unless the clock moves in steps so long that the shortest
	// medians cannot be trusted. Then it is that step.
	CoarseTick time.Duration `json:"coarse_tick_ns,omitempty"`

	Sample  []Grid  `json:"sample,omitempty"` // the puzzles that were measured, in the order taken
	Machine Machine `json:"machine,omitzero"`
}

// A ComparisonRow says how one list of strategies did.
type ComparisonRow struct {
	_          [0]func()
	Strategies []string `json:"strategies,omitempty"` // their names; none for the fast engine
	Solved     int      `json:"solved"`               // puzzles found to have one solution, several or none
	TimedOut   int      `json:"timed_out"`            // the remaining puzzles left the list stuck
	Stats      Stats    `json:"stats"`                // the total over all puzzles

	// The time for a puzzle, solved or not.
	Median time.Duration `json:"median_ns"`
	P99    time.Duration `json:"p99_ns"`
	Worst  time.Duration `json:"worst_ns"`
	Mean   time.Duration `json:"mean_ns,omitempty"`

	// MeanLow and MeanHigh bound a 95% confidence interval for the mean time on puzzles
	// like these. It allows for the skew of the times. Both are 0 for under ten puzzles.
	MeanLow  time.Duration `json:"mean_low_ns,omitempty"`
	MeanHigh time.Duration `json:"mean_high_ns,omitempty"`

	// Attempts has an entry for each puzzle of the comparison's Sample, in the same order.
	Attempts []Attempt `json:"attempts,omitempty"`
}

// An Attempt says how one list of strategies did on one puzzle in [Compare].
type Attempt struct {
	_          [0]func()
	Verdict    Verdict       `json:"verdict"`
	Guesses    int           `json:"guesses"`
	Backtracks int           `json:"backtracks"`
	Time       time.Duration `json:"time_ns"` // the median over equivalent forms of the puzzle
}

// A Verdict is how an [Attempt] ended.
type Verdict string

// The first three verdicts count as solved.
const (
	VerdictUnique     Verdict = "unique"     // the puzzle has one solution
	VerdictAmbiguous  Verdict = "ambiguous"  // it has several
	VerdictUnsolvable Verdict = "unsolvable" // it has none
	VerdictStuck      Verdict = "stuck"      // the strategies ran out of steps
	VerdictTimeout    Verdict = "timeout"    // they ran out of time
)

// A Machine says where a [Comparison] was measured. A field that could not be found out
// holds "unknown".
type Machine struct {
	_         [0]func()
	Processor string `json:"processor"`
	Platform  string `json:"platform"`   // such as "linux/amd64"
	GoVersion string `json:"go_version"` // such as "go1.24.0"

	// Commit is that of the running program, with "+dirty" if it had uncommitted changes,
	// or else its module's version. "go build" records these, but "go run" does not.
	Commit string `json:"commit"`
}

// Compare solves the puzzles with each list of strategies, checks every answer, and
// returns the counts and times, as the command "sudoku bench" does. A list that is
// nil or empty is the fast engine. With no lists at all, it shows what each basic
// strategy adds: without a search, with [Search], and with [PlainSearch].
//
// Puzzles are taken in a seeded random order, so a set that a limit cuts short is a
// fair sample. Each is solved once as it stands, for the counts, and then timed in
// several equivalent forms, on one core. The page docs/harness.md gives the method.
//
// A list that gets stuck or times out is a result. An unsound strategy is an error
// that names it and the puzzle, and wraps [ErrBadStep]. A puzzle may have any number
// of solutions, but one that fails [ValidatePartial] is an error too. Strategies run
// on the caller's goroutine, so a panic in one reaches the caller.
func Compare(ctx context.Context, puzzles []Grid, opts CompareOptions, lists ...[]Strategy) (Comparison, error) {
	if err := checkComparison(puzzles, opts, lists); err != nil {
		return Comparison{}, err
	}
	if len(lists) == 0 {
		lists = basicLists()
	}
	here := harness.ThisMachine()
	c := Comparison{
		Name: opts.Name, Total: len(puzzles), Timeout: opts.Timeout, Rows: make([]ComparisonRow, len(lists)),
		Machine: Machine{Processor: here.Processor, Platform: here.Platform, GoVersion: here.GoVersion, Commit: here.Commit},
	}
	trial := harness.Trial{Clock: harness.SystemClock(), Timeout: opts.Timeout, Budget: opts.Budget, Progress: opts.Progress, ErrWrong: ErrBadStep}
	for i, list := range lists {
		trial.Solvers = append(trial.Solvers, newContender(list, &c.Rows[i]))
	}
	sample := harness.Sample(puzzles, opts.MaxPuzzles)
	done, results, err := trial.Run(ctx, sample)
	if err != nil {
		return Comparison{}, err
	}
	c.Puzzles, c.Sample = done, mapSlice(sample[:done], func(g harness.Grid) Grid { return g })
	for i, result := range results {
		c.Rows[i].setResult(result)
	}
	if trial.Clock.TooCoarseFor(results) {
		c.CoarseTick = trial.Clock.Tick
	}
	return c, nil
}

// basicLists adds the strategies one at a time, first without a search and then with each.
func basicLists() [][]Strategy {
	return [][]Strategy{
		{Elimination},
		{Elimination, OnlyChoice},
		{Elimination, OnlyChoice, NakedTwins},
		{Elimination, Search},
		{Elimination, OnlyChoice, Search},
		{Elimination, OnlyChoice, NakedTwins, Search},
		{Elimination, PlainSearch},
		{Elimination, OnlyChoice, PlainSearch},
		{Elimination, OnlyChoice, NakedTwins, PlainSearch},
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
// times, backtracks and steps for a puzzle. A last line names the machine.
func (c Comparison) String() string { return c.report().Table() }

// WriteComparisonCSV writes a header and then a record for each row of each comparison.
// The page docs/harness.md lists the columns.
func WriteComparisonCSV(w io.Writer, comparisons ...Comparison) error {
	return harness.WriteCSV(w, mapSlice(comparisons, Comparison.report))
}

// WriteAttemptsCSV writes a header and then a record for each [Attempt] of each comparison.
// The columns are set, strategies, puzzle, verdict, guesses, backtracks and time_ns.
func WriteAttemptsCSV(w io.Writer, comparisons ...Comparison) error {
	return harness.WriteAttempts(w, mapSlice(comparisons, Comparison.report))
}

// WriteComparisonSVG draws the times of the comparisons as one chart, on a logarithmic axis.
func WriteComparisonSVG(w io.Writer, comparisons ...Comparison) error {
	return harness.WriteChart(w, mapSlice(comparisons, Comparison.report))
}

// WriteCactusSVG draws a cactus plot for each comparison, all in one image. Each list has
// a curve that shows how many of the puzzles it solves within a given time for each.
func WriteCactusSVG(w io.Writer, comparisons ...Comparison) error {
	return harness.WriteCactus(w, mapSlice(comparisons, Comparison.report))
}

// The rest of this file connects the public types to internal/harness, which does the
// timing, checking and drawing.

func (row *ComparisonRow) setResult(r harness.Result) {
	row.Solved, row.TimedOut = r.Solved, r.TimedOut
	row.Median, row.P99, row.Worst = r.Median, r.P99, r.Worst
	row.Mean, row.MeanLow, row.MeanHigh = r.Mean, r.MeanLow, r.MeanHigh
	row.Attempts = mapSlice(r.Attempts, func(a harness.Attempt) Attempt {
		return Attempt{Verdict: Verdict(a.Verdict), Guesses: a.Guesses, Backtracks: a.Backtracks, Time: a.Time}
	})
}

func (row ComparisonRow) report() harness.Row {
	r := harness.Row{Strategies: row.Strategies, Guesses: row.Stats.Guesses, Backtracks: row.Stats.Backtracks, Steps: map[string]int{}}
	for technique, n := range row.Stats.Steps {
		r.Steps[technique.Name()] = n
	}
	r.Solved, r.TimedOut = row.Solved, row.TimedOut
	r.Median, r.P99, r.Worst = row.Median, row.P99, row.Worst
	r.Mean, r.MeanLow, r.MeanHigh = row.Mean, row.MeanLow, row.MeanHigh
	r.Attempts = mapSlice(row.Attempts, func(a Attempt) harness.Attempt {
		return harness.Attempt{Verdict: harness.Verdict(a.Verdict), Guesses: a.Guesses, Backtracks: a.Backtracks, Time: a.Time}
	})
	return r
}

func (c Comparison) report() harness.Report {
	m := c.Machine
	return harness.Report{
		Set: c.Name, Puzzles: c.Puzzles, Size: c.Total, Timeout: c.Timeout,
		Rows:    mapSlice(c.Rows, ComparisonRow.report),
		Sample:  mapSlice(c.Sample, func(g Grid) harness.Grid { return g }),
		Machine: harness.Machine{Processor: m.Processor, Platform: m.Platform, GoVersion: m.GoVersion, Commit: m.Commit},
	}
}

// A contender is a list of strategies as a [harness.Solver].
type contender struct {
	list   []Strategy
	option Option
	row    *ComparisonRow // receives the total counts
}

func newContender(list []Strategy, row *ComparisonRow) *contender {
	row.Strategies = mapSlice(list, Strategy.Name)
	return &contender{list, strategiesOrEngine(list), row}
}

func strategiesOrEngine(list []Strategy) Option {
	if len(list) == 0 {
		return Option{}
	}
	return WithStrategies(list...)
}

func (c *contender) Name() string { return harness.Label(c.row.Strategies) }

func (c *contender) Solve(ctx context.Context, g harness.Grid) (harness.Grid, error) {
	return SolveContext(ctx, g, c.option)
}

func (c *contender) Count(ctx context.Context, g harness.Grid, audit *harness.Audit) (harness.Grid, error) {
	watched := mapSlice(c.list, func(s Strategy) Strategy { return audited{s, audit} })
	total, before := &c.row.Stats, c.row.Stats
	answer, err := SolveContext(ctx, g, strategiesOrEngine(watched), WithStats(total))
	audit.Guesses, audit.Backtracks = total.Guesses-before.Guesses, total.Backtracks-before.Backtracks
	return answer, err
}

func (*contender) Verdict(puzzle, answer harness.Grid, err error) (harness.Verdict, error) {
	switch {
	case err == nil:
		return harness.Unique, ValidateSolution(puzzle, answer)
	case errors.Is(err, ErrMultipleSolutions):
		return harness.Ambiguous, ValidateSolution(puzzle, answer)
	case errors.Is(err, ErrNoSolution):
		return harness.Unsolvable, nil
	case errors.Is(err, ErrStuck):
		return harness.Stuck, nil
	}
	return "", err
}

// audited is a strategy that shows each of its deductions to an audit.
type audited struct {
	Strategy
	audit *harness.Audit
}

func (a audited) AssumesUnique() bool { return assumesUnique(a.Strategy) }

func (a audited) Find(ctx context.Context, b Board) (Step, bool) {
	step, found := a.Strategy.Find(ctx, b)
	var in importer
	place, remove := in.candidates(step.Place), in.candidates(step.Remove)
	// The solver refuses a step that is out of range, so the audit need not see one.
	if found && !step.Guess && in.err == nil && !a.audit.Passes(a.Name(), place, remove, b.leadsTo) {
		return Step{}, true // A step without effect ends the solving.
	}
	return step, found
}

// leadsTo reports whether b can still be filled in to give solution.
func (b *Board) leadsTo(solution *harness.Grid) bool {
	placed := b.Grid()
	for c := range AllCells() {
		if digit := solution[c.Row][c.Col]; placed.at(c) != digit && !b.Candidates(c).Has(digit) {
			return false
		}
	}
	return true
}
