package main

import (
	"bytes"
	"context"
	"embed"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/bench"
)

//go:embed sets/*.txt
var builtInSets embed.FS

func benchCommand() command {
	return command{
		name:     "bench",
		operands: "[FILE...]",
		summary:  "compare lists of strategies",
		details: `Solves each file's puzzles with each list of strategies and with the fast engine,
checks the answers, and prints the share solved and the guesses, steps and time
per puzzle. With no file it uses three built-in sets: easy, typical and hard.
The default lists show what each of the four basic strategies adds.

A set that is too big for -n or -time is sampled at random, alike for all lists.
Here a list that gets stuck or times out is a result, and leaves the status at 0.`,
		examples: []example{
			{"sudoku bench", "compare the four basic strategies"},
			{"sudoku bench -svg chart.svg many.txt", "on your puzzles, with a chart"},
			{"sudoku bench -strategies search -strategies only-choice,search", "compare two lists"},
			{"sudoku bench -strategies fast -n 0 -time 0 -csv many.txt", "the engine alone, on all of a file"},
		},
		define: func(flags *flag.FlagSet) action {
			b := &bencher{timeout: timeoutFlag(flags)}
			*b.timeout = time.Second
			flags.Lookup("timeout").DefValue = b.timeout.String()
			flags.Func("strategies", "a comma-separated `list` to compare, or "+bench.Engine+" for the engine; may repeat", b.addList)
			flags.DurationVar(&b.budget, "time", 9*time.Second, "take no new puzzles after this `duration` in all; 0 sets no limit")
			flags.IntVar(&b.most, "n", 100000, "use at most this `number` of puzzles from a set; 0 sets no limit")
			flags.BoolVar(&b.csv, "csv", false, "print CSV in place of the tables")
			flags.StringVar(&b.chartPath, "svg", "", "draw a chart at `path`; - prints it in place of the tables")
			flags.BoolVar(&b.force, "f", false, "replace the chart if it exists")
			return b.run
		},
	}
}

type bencher struct {
	lists      []bench.List
	timeout    *time.Duration
	budget     time.Duration
	most       int
	chartPath  string
	csv, force bool
}

// defaultLists adds the strategies one at a time, first without Search and then with it.
func defaultLists() []bench.List {
	return []bench.List{
		{sudoku.Elimination},
		{sudoku.Elimination, sudoku.OnlyChoice},
		{sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins},
		{sudoku.Elimination, sudoku.Search},
		{sudoku.Elimination, sudoku.OnlyChoice, sudoku.Search},
		{sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins, sudoku.Search},
	}
}

func (b *bencher) addList(text string) error {
	if strings.EqualFold(strings.TrimSpace(text), bench.Engine) {
		b.include(nil)
		return nil
	}
	list, err := parseStrategies(text)
	if err != nil {
		return fmt.Errorf("%w; or %s, by itself", err, bench.Engine)
	}
	b.include(list)
	return nil
}

func (b *bencher) include(list bench.List) {
	if !slices.ContainsFunc(b.lists, func(other bench.List) bool { return slices.Equal(other, list) }) {
		b.lists = append(b.lists, list)
	}
}

func (b *bencher) run(ctx context.Context, c *console, operands []string) error {
	if err := b.check(operands); err != nil {
		return err
	}
	if b.lists == nil {
		b.lists = defaultLists()
	}
	b.include(nil)
	sets, err := b.readSets(ctx, c, operands)
	if err != nil || len(sets) == 0 {
		return err
	}
	if b.chartPath == "" {
		_, err := b.measure(ctx, c, sets)
		return err
	}
	// Measuring comes second, so that a bad path costs no wait.
	err = c.writeOutput(b.chartPath, b.force, func(w io.Writer) error {
		reports, err := b.measure(ctx, c, sets)
		if err != nil {
			return err
		}
		return bench.WriteChart(w, reports)
	})
	if err == nil && b.chartPath != "-" {
		c.sayf("Wrote %s", b.chartPath)
	}
	return err
}

func (b *bencher) check(operands []string) error {
	switch {
	case b.budget < 0:
		return usageError("-time must not be negative")
	case b.most < 0:
		return usageError("-n must not be negative")
	case b.csv && b.chartPath == "-":
		return usageError("-csv and -svg - cannot share standard output")
	case b.chartPath == "" || b.chartPath == "-":
		return nil
	}
	if err := checkNotInput(b.chartPath, operands); err != nil {
		return err
	}
	if info, err := os.Stat(b.chartPath); err == nil && info.Mode().IsRegular() && !b.force { // No two runs draw the same chart.
		return fmt.Errorf("%s exists; use -f to replace it", b.chartPath)
	}
	return nil
}

// readSets returns the sets in the named files, or else the built-in ones.
func (b *bencher) readSets(ctx context.Context, c *console, names []string) (sets []*bench.Set, err error) {
	read := func(in *input) error {
		set, err := b.readSet(ctx, c, in)
		if err == nil && set.Size() > 0 {
			sets = append(sets, set)
		}
		return err
	}
	if len(names) > 0 {
		err := c.eachInput(names, read)
		return sets, err
	}
	for _, name := range []string{"easy", "typical", "hard"} {
		text, err := builtInSets.ReadFile("sets/" + name + ".txt")
		if err == nil {
			err = read(&input{Reader: bytes.NewReader(text), name: name})
		}
		if err != nil {
			return nil, err
		}
	}
	return sets, nil
}

// readSet leaves out the records that are unreadable or break a rule. A grid
// with no solution or several is kept, since telling that is work to compare too.
func (b *bencher) readSet(ctx context.Context, c *console, in *input) (*bench.Set, error) {
	set := bench.NewSet(in.name, b.most)
	flow := &stream{
		newWorker: func() worker { return classify },
		collect: func(r *record) {
			if r.fault == nil {
				set.Add(r.grid)
			}
		},
	}
	counts, err := flow.run(ctx, c, in, io.Discard)
	if err == nil && slices.ContainsFunc(counts.outcomes, func(o *outcome) bool { return o != unique }) {
		c.sayf("%s: %v", in.name, counts)
	}
	return set, err
}

func classify(ctx context.Context, r *record, out []byte) []byte {
	if r.outcome == unreadable {
		return out
	}
	_, err := sudoku.SolveContext(ctx, r.grid)
	switch r.outcome = outcomeOf(err); r.outcome {
	case solved:
		r.outcome = unique
	case invalid:
		r.fault = err
	}
	return out
}

// measure gives each set an equal share of the time that is left, and prints the
// results: each table at once, or the CSV at the end.
func (b *bencher) measure(ctx context.Context, c *console, sets []*bench.Set) ([]bench.Report, error) {
	defer c.showProgress("")
	var reports []bench.Report
	clock, started := bench.SystemClock(), time.Now()
	for i, set := range sets {
		trial := bench.Trial{Lists: b.lists, Clock: clock, Timeout: *b.timeout}
		if b.budget > 0 {
			trial.Budget = max((b.budget-time.Since(started))/time.Duration(len(sets)-i), 1)
		}
		if c.stderrIsTerminal {
			trial.Progress = func(done int) {
				c.showProgress(fmt.Sprintf("set %d of %d: %s", i+1, len(sets), plural(done, "puzzle")))
			}
		}
		report, err := trial.Run(ctx, set)
		if err != nil {
			return nil, err
		}
		if reports = append(reports, report); !b.csv && b.chartPath != "-" {
			if err := bench.WriteTable(c.results(), report, i == 0); err != nil {
				return nil, err
			}
		}
		if clock.TooCoarseFor(report) {
			c.sayf("%s: the clock moves in steps of %v, too coarse for the shortest of these times", report.Set, clock.Tick)
		}
	}
	if b.csv {
		return reports, bench.WriteCSV(c.results(), reports)
	}
	return reports, nil
}
