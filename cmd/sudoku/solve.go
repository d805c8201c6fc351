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
	"sync"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/draw"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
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

	statsLock sync.Mutex
	stats     sudoku.Stats // of the input at hand
}

var solved = stream.Good("solved")

func (s *solver) run(ctx context.Context, c *console.Console, operands []string) error {
	set, err := files.Gather(ctx, c, operands)
	if err != nil {
		return err
	}
	if s.path != "" {
		if err := set.CheckOutput(s.path); err != nil {
			return err
		}
		return s.solveInto(ctx, c, set, s.path, set.Each)
	}
	if err := set.CheckBeside(solutionPath, s.force); err != nil {
		return err
	}
	return set.Each(func(in *files.Input) error {
		only := func(use func(*files.Input) error) error { return use(in) }
		if !in.Regular {
			return s.solveInto(ctx, c, set, files.Standard, only)
		}
		err := s.solveInto(ctx, c, set, solutionPath(in.Name), only)
		if err != nil && ctx.Err() == nil {
			return files.Spoilt{Err: err} // The other inputs have files of their own.
		}
		return err
	})
}

func solutionPath(name string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + "_solution.csv"
}

// errNothingRead keeps an input without a readable puzzle from leaving a file.
var errNothingRead = errors.New("nothing to write")

// solveInto solves the inputs that each offers, and writes all results to path.
func (s *solver) solveInto(ctx context.Context, c *console.Console, set *files.Set, path string, each func(use func(*files.Input) error) error) error {
	var first stream.Record
	flow := &stream.Stream{Work: s.solve, Collect: func(r *stream.Record) {
		if r.First {
			first = *r
		}
	}}
	total, readable := 0, 0
	err := set.Write(path, s.force, func(out io.Writer) error {
		err := each(func(in *files.Input) error {
			s.stats = sudoku.Stats{Steps: map[sudoku.Technique]int{}}
			started := time.Now()
			counts, err := flow.Run(ctx, c, in, out)
			total, readable = total+counts.Total, readable+counts.Total-counts.Count(stream.Unreadable)
			if spoilt := (files.Spoilt{}); errors.As(err, &spoilt) && counts.Total > 0 && s.path != "" {
				return spoilt.Err // The shared output cannot be whole any more.
			}
			if err == nil {
				s.summarize(c, in.Name, counts, time.Since(started))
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
	case err != nil || path == files.Standard:
		return err
	case total > 1:
		c.Sayf("Wrote %s", path)
		return nil
	}
	return announce(c, path, &first)
}

// announce shows what has become of a single puzzle.
func announce(c *console.Console, path string, r *stream.Record) (err error) {
	switch {
	case !hasSolution(r):
		c.Sayf("Wrote the unsolved puzzle to %s", path)
		return nil
	case c.StdoutIsTerminal:
		_, err = io.WriteString(c, draw.Solution(r.Solution, r.Grid, c.Color))
	}
	c.Sayf("Wrote %s", path)
	return err
}

func hasSolution(r *stream.Record) bool { return r.Outcome == solved || r.Outcome == stream.Ambiguous }

var errAmbiguous = fmt.Errorf("%w; one of them is given (-any accepts that)", sudoku.ErrMultipleSolutions)

func (s *solver) solve(ctx context.Context, records []stream.Record, out []byte) []byte {
	options := []sudoku.Option{*s.strategies}
	if s.anySolution {
		options = append(options, sudoku.AllowMultiple())
	}
	if s.wantsStats {
		stats := new(sudoku.Stats)
		options = append(options, sudoku.WithStats(stats))
		defer s.addStats(stats)
	}
	return stream.Singly(*s.timeout, func(ctx context.Context, r *stream.Record, out []byte) []byte {
		if r.Outcome != stream.Unreadable {
			var err error
			r.Solution, err = sudoku.SolveContext(ctx, r.Grid, options...)
			if r.Settle(solved, err); r.Outcome == stream.Ambiguous {
				r.Fault = errAmbiguous
			}
		}
		if r.Table {
			return appendSolutionRow(out, r)
		}
		return appendSolutionGrid(out, r)
	})(ctx, records, out)
}

func appendSolutionRow(out []byte, r *stream.Record) []byte {
	if r.First { // Any records before it were unreadable.
		out = append(out, "puzzle,solution,status\n"+strings.Repeat(",,unreadable\n", r.Index)...)
	}
	if r.Outcome != stream.Unreadable {
		out, _ = r.Grid.AppendText(out) // A grid that was read is in range.
	}
	out = append(out, ',')
	if hasSolution(r) {
		out, _ = r.Solution.AppendText(out)
	}
	return append(append(append(out, ','), r.Outcome.Name...), '\n')
}

func appendSolutionGrid(out []byte, r *stream.Record) []byte {
	if r.Outcome == stream.Unreadable {
		return out
	}
	if !r.First {
		out = append(out, '\n')
	}
	if hasSolution(r) {
		return append(out, sudoku.Format(r.Solution)...)
	}
	return append(out, sudoku.Format(r.Grid)...)
}

func (s *solver) addStats(more *sudoku.Stats) {
	s.statsLock.Lock()
	defer s.statsLock.Unlock()
	s.stats.Guesses += more.Guesses
	s.stats.Backtracks += more.Backtracks
	for technique, n := range more.Steps {
		s.stats.Steps[technique] += n
	}
}

// summarize closes an input.
func (s *solver) summarize(c *console.Console, name string, counts *stream.Tally, elapsed time.Duration) {
	if counts.Total > 1 {
		c.Sayf("%s: %v", name, counts)
	}
	if s.wantsStats {
		c.Sayf("%s: time %v, guesses %d, backtracks %d", name, elapsed.Round(time.Microsecond), s.stats.Guesses, s.stats.Backtracks)
		for _, technique := range slices.Sorted(maps.Keys(s.stats.Steps)) {
			c.Sayf("  %s: %s", technique, console.Plural(s.stats.Steps[technique], "step"))
		}
	}
}
