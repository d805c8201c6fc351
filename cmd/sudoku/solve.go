package main

import (
	"bufio"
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
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

func solveCommand() command {
	return command{
		name:     "solve",
		operands: "FILE...",
		summary:  "solve puzzles and write NAME_solution.csv",
		details: `Solves the puzzles in each file, proves that each has only one solution, and
writes NAME_solution.csv beside the file. Grids give CSV grids, and one puzzle a
line gives lines of puzzle,solution,status. The file "-" or a pipe is standard
input, and its results go to standard output. So do those of an argument that is
itself a puzzle or a link. Sizes from 4x4 to 25x25 are solved too, and variants
in f-puzzles JSON.`,
		examples: []example{
			{"sudoku puzzle.csv", "write puzzle_solution.csv"},
			{"sudoku puzzle.csv -o -", "print the solution instead"},
			{"sudoku 'https://f-puzzles.com/?load=...'", "print a variant's solution"},
			{"sudoku -regions 3x2 tall.csv", "a 6x6 with boxes 3 rows high"},
			{"cat many.txt | sudoku > solved.csv", "solve a list on all cores"},
			{"sudoku -strategies elimination,only-choice p.csv", "solve without guessing"},
		},
		define: func(flags *flag.FlagSet) action {
			s := &solver{
				strategies: strategiesFlag(flags),
				timeout:    timeoutFlag(flags),
				reading:    readingFlags(flags),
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
	strategies                     *[]sudoku.Strategy
	timeout                        *time.Duration
	reading                        *reading

	statsLock sync.Mutex
	// Of the input at hand:
	stats      sudoku.Stats
	sawVariant bool
}

var solved = stream.Good("solved")

func (s *solver) run(ctx context.Context, c *console.Console, operands []string) error {
	set, err := s.reading.gather(ctx, c, operands)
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
		justThis := func(use func(*files.Input) error) error { return use(in) }
		if !in.Regular {
			return s.solveInto(ctx, c, set, files.Standard, justThis)
		}
		err := s.solveInto(ctx, c, set, solutionPath(in.Name), justThis)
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
	var only stream.Record // of the last input, if it has just one
	total, readable := 0, 0
	flow := &stream.Stream{Reading: s.reading.Reading, Work: s.solve, Collect: func(r *stream.Record, _ *bufio.Writer) error {
		if r.Index == total {
			only = *r
		}
		s.sawVariant = s.sawVariant || r.Variant != nil
		return nil
	}}
	if flow.InBulk = *s.strategies == nil; !flow.InBulk {
		flow.ClassicOnly = "-strategies"
	}
	err := set.Write(path, s.force, func(out io.Writer) error {
		err := each(func(in *files.Input) error {
			s.stats, s.sawVariant = sudoku.Stats{Steps: map[sudoku.Technique]int{}}, false
			started := time.Now()
			counts, err := flow.Run(ctx, c, in, out)
			total, readable = total+counts.Total, readable+counts.Total-counts.Count(stream.Unreadable)
			if spoilt := (files.Spoilt{}); errors.As(err, &spoilt) && counts.Total > 0 && s.path != "" {
				return spoilt.Err // The shared output cannot be whole any more.
			}
			if err != nil {
				return err
			}
			if s.summarize(c, in.Name, counts, time.Since(started)); counts.Total == 1 {
				s.advise(ctx, c, &only)
			}
			return nil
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
	return announce(c, path, &only)
}

// announce shows what has become of a single puzzle.
func announce(c *console.Console, path string, r *stream.Record) (err error) {
	switch {
	case !hasSolution(r):
		c.Sayf("Wrote the unsolved puzzle to %s", path)
		return nil
	case c.StdoutIsTerminal && r.Variant != nil:
		_, err = io.WriteString(c, draw.Solution(r.Variant.Puzzle, r.Variant.Solution, c.Color))
	case c.StdoutIsTerminal:
		_, err = io.WriteString(c, draw.Solution(variant.Puzzle{Clues: stream.Rows(r.Grid)}, stream.Rows(r.Solution), c.Color))
	}
	c.Sayf("Wrote %s", path)
	return err
}

func hasSolution(r *stream.Record) bool { return r.Outcome == solved || r.Outcome == stream.Ambiguous }

// solve is the stream's worker.
func (s *solver) solve(ctx context.Context, records []stream.Record, out []byte) []byte {
	options := []sudoku.Option{withStrategies(*s.strategies)}
	if s.anySolution {
		options = append(options, sudoku.AllowMultiple())
	}
	if s.wantsStats {
		stats := new(sudoku.Stats)
		options = append(options, sudoku.WithStats(stats))
		defer s.addStats(stats)
	}
	for i := range records {
		r := &records[i]
		if r.Bulk != nil {
			out = s.solveBulk(ctx, r, options, out)
			continue
		}
		if r.Outcome != stream.Unreadable {
			s.solveAlone(ctx, r, options)
		}
		out = appendSolution(out, r)
	}
	return out
}

// solveBulk gives the fast engine many grids at once. They share one timeout, so those
// that it cuts short get a whole one each.
func (s *solver) solveBulk(ctx context.Context, r *stream.Record, options []sudoku.Option, out []byte) []byte {
	shared, cancel := stream.WithTimeout(ctx, *s.timeout)
	defer cancel()
	results := sudoku.SolveBatch(shared, r.Bulk.Grids, options...)
	r.Outcome = solved
	for i := range results {
		switch result := &results[i]; {
		case result.Err == nil && r.Table:
			out = append(stream.AppendCells(out, &r.Bulk.Grids[i]), ',')
			out = append(stream.AppendCells(out, &result.Solution), ",solved\n"...)
		case result.Err == nil:
			out = r.AppendGrid(out, result.Solution)
		default:
			apart := r.SetApart(i)
			apart.Solution = result.Solution
			if s.settle(apart, result.Err); apart.Outcome == stream.TimedOut {
				s.solveAlone(ctx, apart, options)
			}
			out = appendSolution(out, apart)
		}
	}
	return out
}

func (s *solver) solveAlone(ctx context.Context, r *stream.Record, options []sudoku.Option) {
	ctx, cancel := stream.WithTimeout(ctx, *s.timeout)
	defer cancel()
	s.settle(r, r.Solve(ctx, options...))
}

var errAmbiguous = fmt.Errorf("%w; one of them is given (-any accepts that)", sudoku.ErrMultipleSolutions)

func (s *solver) settle(r *stream.Record, err error) {
	if errors.Is(err, sudoku.ErrMultipleSolutions) {
		if err = errAmbiguous; s.anySolution {
			err = nil
		}
	}
	r.Settle(solved, err)
}

func appendSolution(out []byte, r *stream.Record) []byte {
	if r.Table {
		return appendSolutionRow(out, r)
	}
	return appendSolutionGrid(out, r)
}

func appendSolutionRow(out []byte, r *stream.Record) []byte {
	if r.First { // Any records before it were unreadable.
		out = append(out, "puzzle,solution,status\n"+strings.Repeat(",,unreadable\n", r.Index)...)
	}
	switch {
	case r.Variant != nil:
		out = append(r.Variant.AppendLine(out, r.Variant.Puzzle.Clues), ',')
		if hasSolution(r) {
			out = r.Variant.AppendLine(out, r.Variant.Solution)
		}
	case r.Outcome == stream.Unreadable:
		out = append(out, ',')
	default:
		if out = append(stream.AppendCells(out, &r.Grid), ','); hasSolution(r) {
			out = stream.AppendCells(out, &r.Solution)
		}
	}
	return append(append(append(out, ','), r.Outcome.Name...), '\n')
}

func appendSolutionGrid(out []byte, r *stream.Record) []byte {
	switch {
	case r.Outcome == stream.Unreadable:
		return out
	case r.Variant != nil && hasSolution(r):
		return r.AppendBlock(out, r.Variant.Format(r.Variant.Solution))
	case r.Variant != nil:
		return r.AppendBlock(out, r.Variant.Format(r.Variant.Puzzle.Clues))
	case hasSolution(r):
		return r.AppendGrid(out, r.Solution)
	}
	return r.AppendGrid(out, r.Grid)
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
	switch {
	case s.wantsStats && s.sawVariant: // Package variant counts no guesses.
		c.Sayf("%s: time %v", name, elapsed.Round(time.Microsecond))
	case s.wantsStats:
		c.Sayf("%s: time %v, guesses %d, backtracks %d", name, elapsed.Round(time.Microsecond), s.stats.Guesses, s.stats.Backtracks)
		for _, technique := range slices.Sorted(maps.Keys(s.stats.Steps)) {
			c.Sayf("  %s: %s", technique, text.Plural(s.stats.Steps[technique], "step"))
		}
	}
}

// advise says how one change could mend a faulty puzzle, which was likely typed in.
func (s *solver) advise(ctx context.Context, c *console.Console, r *stream.Record) {
	faulty := r.Outcome == stream.Ambiguous || r.Outcome == stream.Unsolvable || r.Outcome == stream.Invalid
	if !faulty || r.Variant != nil || r.Board != nil || r.UnreadRules {
		return
	}
	ctx, cancel := stream.WithTimeout(ctx, *s.timeout)
	defer cancel()
	repairs, err := sudoku.Repairs(ctx, r.Grid)
	if err != nil {
		return // The fault itself has been reported.
	}
	var cells []string
	for _, repair := range repairs {
		if r.Grid[repair.Cell.Row][repair.Cell.Col] == 0 {
			c.Sayf("%s: one more clue would settle it, such as %d in %v", r.Input.Name, repair.Digit, repair.Cell)
			return
		}
		cells = append(cells, repair.Cell.String())
	}
	if cells == nil {
		c.Sayf("%s: no change of one cell gives it exactly one solution", r.Input.Name)
	} else {
		c.Sayf("%s: if one clue is mistyped, check %s", r.Input.Name, strings.Join(slices.Compact(cells), ", "))
	}
}
