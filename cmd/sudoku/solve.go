package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
)

func solveCommand() command {
	return command{
		name:     "solve",
		operands: "FILE...",
		summary:  "solve puzzles and write NAME_solution.csv",
		details: `Solves the puzzles in each file, proves that each has only one solution, and
writes NAME_solution.csv beside the file. Grids give CSV grids, and one puzzle a
line gives lines of puzzle,solution,status. The file "-" or a pipe is standard
input, and its results go to standard output.`,
		examples: []example{
			{"sudoku puzzle.csv", "write puzzle_solution.csv"},
			{"sudoku puzzle.csv -o -", "print the solution instead"},
			{"cat many.txt | sudoku > solved.csv", "solve a list on all cores"},
			{"sudoku -strategies elimination,only-choice p.csv", "solve without guessing"},
		},
		define: func(flags *flag.FlagSet) action {
			s := &solver{
				strategies: strategiesFlag(flags, "use only the strategies in this comma-separated `list`"),
				timeout:    timeoutFlag(flags),
			}
			flags.StringVar(&s.path, "o", "", "write all results to `path`; - is standard output")
			flags.BoolVar(&s.force, "f", false, "replace an output file that has other content")
			flags.BoolVar(&s.anySolution, "any", false, "accept a puzzle with several solutions")
			flags.BoolVar(&s.wantsStats, "stats", false, "report the time, guesses and steps")
			return s.run
		},
	}
}

type solver struct {
	path                           string
	force, anySolution, wantsStats bool
	strategies                     *sudoku.Option
	timeout                        *time.Duration

	stats []*sudoku.Stats // one for each worker
}

// errNothingRead keeps an input without a readable puzzle from leaving a file.
var errNothingRead = errors.New("nothing to write")

func (s *solver) run(ctx context.Context, c *console, operands []string) error {
	names, err := c.inputNames(ctx, operands)
	if err != nil {
		return err
	}
	if err := s.checkPaths(names); err != nil {
		return err
	}
	if s.path != "" {
		return s.solveInto(ctx, c, s.path, func(use func(*input) error) error { return c.eachInput(names, use) })
	}
	return c.eachInput(names, func(in *input) error {
		path := "-"
		if !in.piped {
			path = solutionPath(in.name)
		}
		return s.solveInto(ctx, c, path, func(use func(*input) error) error { return use(in) })
	})
}

func solutionPath(name string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + "_solution.csv"
}

// checkPaths keeps -f from destroying an input, or the results of another.
func (s *solver) checkPaths(names []string) error {
	if s.path != "" {
		return checkNotInput(s.path, names)
	}
	sources := map[string]string{}
	for _, name := range names {
		path := solutionPath(filepath.Clean(name))
		if other, ok := sources[path]; ok && s.force && other != name {
			return usageError(fmt.Sprintf("%s and %s would both be written to %s", other, name, path))
		}
		sources[path] = name
	}
	return nil
}

// solveInto solves the inputs that each offers, and writes all results to path.
func (s *solver) solveInto(ctx context.Context, c *console, path string, each func(use func(*input) error) error) error {
	var first record
	flow := &stream{newWorker: s.newWorker, collect: func(r *record) {
		if r.first {
			first = *r
		}
	}}
	total, readable := 0, 0
	err := c.writeOutput(path, s.force, func(out io.Writer) error {
		err := each(func(in *input) error {
			started := time.Now()
			counts, err := flow.run(ctx, c, in, out)
			total, readable = total+counts.total, readable+counts.readable()
			if spoilt := (inputError{}); errors.As(err, &spoilt) && counts.total > 0 && s.path != "" {
				return spoilt.error // The shared output cannot be whole any more.
			}
			if err == nil {
				s.summarize(c, in.name, counts, time.Since(started))
			}
			return err
		})
		if err == nil && readable == 0 {
			return errNothingRead
		}
		return err
	})
	switch {
	case errors.Is(err, errNothingRead):
		return nil
	case err != nil || path == "-":
		return err
	case total > 1:
		c.sayf("Wrote %s", path)
		return nil
	}
	return announce(c, path, &first)
}

// announce shows what has become of a single puzzle.
func announce(c *console, path string, r *record) (err error) {
	switch {
	case !r.hasSolution():
		c.sayf("Wrote the unsolved puzzle to %s", path)
		return nil
	case c.stdoutIsTerminal:
		_, err = io.WriteString(c.results(), drawBoard(r.solution, r.grid, c.color))
	}
	c.sayf("Wrote %s", path)
	return err
}

func (r *record) hasSolution() bool { return r.outcome == solved || r.outcome == ambiguous }

var errAmbiguous = fmt.Errorf("%w; one of them is given (-any accepts that)", sudoku.ErrMultipleSolutions)

func (s *solver) newWorker() worker {
	options := []sudoku.Option{*s.strategies}
	if s.anySolution {
		options = append(options, sudoku.AllowMultiple())
	}
	if s.wantsStats {
		stats := new(sudoku.Stats)
		s.stats, options = append(s.stats, stats), append(options, sudoku.WithStats(stats))
	}
	return withTimeout(func(ctx context.Context, r *record, out []byte) []byte {
		if r.outcome != unreadable {
			var err error
			r.solution, err = sudoku.SolveContext(ctx, r.grid, options...)
			if r.settle(err); r.outcome == ambiguous {
				r.fault = errAmbiguous
			}
		}
		if r.table {
			return appendSolutionRow(out, r)
		}
		return appendSolutionGrid(out, r)
	}, *s.timeout)
}

func appendSolutionRow(out []byte, r *record) []byte {
	if r.first { // Any records before it were unreadable.
		out = append(out, "puzzle,solution,status\n"+strings.Repeat(",,unreadable\n", r.index)...)
	}
	if r.outcome != unreadable {
		out, _ = r.grid.AppendText(out) // A grid that was read is in range.
	}
	out = append(out, ',')
	if r.hasSolution() {
		out, _ = r.solution.AppendText(out)
	}
	return append(append(append(out, ','), r.outcome.name...), '\n')
}

func appendSolutionGrid(out []byte, r *record) []byte {
	if r.outcome == unreadable {
		return out
	}
	if !r.first {
		out = append(out, '\n')
	}
	if r.hasSolution() {
		return append(out, sudoku.Format(r.solution)...)
	}
	return append(out, sudoku.Format(r.grid)...)
}

// summarize closes an input, and starts the statistics afresh.
func (s *solver) summarize(c *console, name string, counts *tally, elapsed time.Duration) {
	if counts.total > 1 {
		c.sayf("%s: %v", name, counts)
	}
	if !s.wantsStats {
		return
	}
	guesses, backtracks, steps := 0, 0, map[sudoku.Technique]int{}
	for _, stats := range s.stats {
		guesses, backtracks = guesses+stats.Guesses, backtracks+stats.Backtracks
		for technique, n := range stats.Steps {
			steps[technique] += n
		}
	}
	s.stats = nil
	c.sayf("%s: time %v, guesses %d, backtracks %d", name, elapsed.Round(time.Microsecond), guesses, backtracks)
	for _, technique := range slices.Sorted(maps.Keys(steps)) {
		c.sayf("  %s: %s", technique, plural(steps[technique], "step"))
	}
}
