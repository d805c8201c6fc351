package main

import (
	"bufio"
	"bytes"
	"context"
	"embed"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/text"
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
The default lists show what each basic strategy adds. Judge that by the rows with
plain-search, the textbook guess, since search does only-choice's work itself.

A set that is too big for -n or -time is sampled at random, alike for all lists.
Here a list that gets stuck or times out is a result, and leaves the status at 0.`,
		examples: []example{
			{"sudoku bench", "compare the four basic strategies"},
			{"sudoku bench -svg chart.svg many.txt", "on your puzzles, with a chart"},
			{"sudoku bench -each times.csv -cactus cactus.svg many.txt", "keep and draw each puzzle's time"},
			{"sudoku bench -strategies search -strategies naked-twins,search", "compare two lists"},
			{"sudoku bench -strategies fast -n 0 -time 0 -csv many.txt", "the engine alone, on all of a file"},
		},
		define: func(flags *flag.FlagSet) action {
			b := &bencher{timeout: timeoutFlag(flags)}
			*b.timeout = time.Second
			flags.Lookup("timeout").DefValue = b.timeout.String()
			flags.Func("strategies", "a comma-separated `list` to compare, or fast for the engine; may repeat", b.addList)
			flags.DurationVar(&b.budget, "time", 9*time.Second, "take no new puzzles after this `duration` in all; 0 sets no limit")
			flags.IntVar(&b.most, "n", 100000, "use at most this `number` of puzzles from a set; 0 sets no limit")
			flags.BoolVar(&b.csv, "csv", false, "print CSV in place of the tables")
			for _, o := range []*benchOutput{
				{flag: "svg", usage: "draw a chart", write: sudoku.WriteComparisonSVG},
				{flag: "each", usage: "write a CSV row for each puzzle and list", write: sudoku.WriteAttemptsCSV},
				{flag: "cactus", usage: "draw the puzzles solved against time", write: sudoku.WriteCactusSVG},
			} {
				flags.StringVar(&o.path, o.flag, "", o.usage+" at `path`; - prints it in place of the tables")
				b.outputs = append(b.outputs, o)
			}
			flags.BoolVar(&b.force, "f", false, "replace output files that exist")
			return b.run
		},
	}
}

type bencher struct {
	lists      [][]sudoku.Strategy
	timeout    *time.Duration
	budget     time.Duration
	most       int
	outputs    []*benchOutput
	csv, force bool
}

// A benchOutput is a file that a flag can ask for.
type benchOutput struct {
	flag, usage string
	path        string // empty unless the flag was given
	write       func(io.Writer, ...sudoku.Comparison) error
}

func (o *benchOutput) isStdout() bool { return o.path == files.Standard }

func (b *bencher) addList(text string) error {
	if strings.EqualFold(strings.TrimSpace(text), "fast") {
		b.include(nil)
		return nil
	}
	list, err := parseStrategies(text)
	if err != nil {
		return fmt.Errorf("%w; or fast, by itself", err)
	}
	b.include(list)
	return nil
}

func (b *bencher) include(list []sudoku.Strategy) {
	if !slices.ContainsFunc(b.lists, func(other []sudoku.Strategy) bool { return slices.Equal(other, list) }) {
		b.lists = append(b.lists, list)
	}
}

func (b *bencher) run(ctx context.Context, c *console.Console, operands []string) error {
	switch {
	case b.budget < 0:
		return console.UsageError("-time must not be negative")
	case b.most < 0:
		return console.UsageError("-n must not be negative")
	case b.lists != nil: // Compare's default lists have the engine too.
		b.include(nil)
	}
	b.outputs = slices.DeleteFunc(b.outputs, func(o *benchOutput) bool { return o.path == "" })
	each := eachBuiltInSet
	if len(operands) > 0 {
		paths := []string{files.Standard}
		for _, o := range b.outputs {
			paths = append(paths, o.path)
		}
		inputs, err := files.Gather(ctx, c, operands, paths...)
		if err != nil {
			return err
		}
		each = inputs.Each
	}
	if err := b.checkOutputs(); err != nil {
		return err
	}
	samples, err := b.readSamples(ctx, c, each)
	if err != nil || len(samples) == 0 {
		return err
	}
	_, err = b.writeAll(c, b.outputs, func() ([]sudoku.Comparison, error) { return b.compare(ctx, c, samples) })
	return err
}

// checkOutputs fails if an output would replace another, or a file that must stay.
func (b *bencher) checkOutputs() error {
	for i, o := range b.outputs {
		if o.isStdout() && b.csv {
			return console.Usagef("-csv and -%s - cannot share standard output", o.flag)
		}
		for _, earlier := range b.outputs[:i] {
			if o.isStdout() && earlier.isStdout() {
				return console.Usagef("-%s - and -%s - cannot share standard output", earlier.flag, o.flag)
			}
			if sameDestination(o.path, earlier.path) {
				return console.Usagef("-%s and -%s would both be written to %s", earlier.flag, o.flag, o.path)
			}
		}
		// No two runs measure the same times, so a file that exists is sure to differ.
		if info, err := os.Stat(o.path); err == nil && info.Mode().IsRegular() && !b.force && !o.isStdout() {
			return fmt.Errorf("%s exists; use -f to replace it", o.path)
		}
	}
	return nil
}

// sameDestination reports whether two paths lead to one regular file, which need not exist yet.
func sameDestination(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	infoA, errA = os.Stat(filepath.Dir(a))
	infoB, errB = os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(infoA, infoB) && filepath.Base(a) == filepath.Base(b)
}

// writeAll writes the results of measure to the outputs. It opens them all before it
// measures, so that a bad path costs no wait.
func (b *bencher) writeAll(c *console.Console, outputs []*benchOutput, measure func() ([]sudoku.Comparison, error)) (all []sudoku.Comparison, err error) {
	if len(outputs) == 0 {
		return measure()
	}
	others, last := outputs[:len(outputs)-1], outputs[len(outputs)-1]
	err = files.Write(c, last.path, b.force, func(w io.Writer) (err error) {
		if all, err = b.writeAll(c, others, measure); err != nil {
			return err
		}
		return last.write(w, all...)
	})
	if err == nil && !last.isStdout() {
		c.Sayf("Wrote %s", last.path)
	}
	return all, err
}

func eachBuiltInSet(use func(*files.Input) error) error {
	for _, name := range []string{"easy", "typical", "hard"} {
		lines, err := builtInSets.ReadFile("sets/" + name + ".txt")
		if err == nil {
			err = use(&files.Input{Reader: bytes.NewReader(lines), Name: name})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A sample is a random choice among the puzzles of an input. It is made while they are
// read, so that a file of any size fits in memory.
type sample struct {
	name        string
	puzzles     []sudoku.Grid
	total, most int
	random      *rand.Rand
}

func (s *sample) offer(g sudoku.Grid) {
	s.total++
	place := s.random.IntN(s.total)
	if s.most == 0 || len(s.puzzles) < s.most {
		s.puzzles = append(s.puzzles, g)
		s.puzzles[s.total-1] = s.puzzles[place]
	}
	if place < len(s.puzzles) {
		s.puzzles[place] = g
	}
}

// readSamples leaves out the records that are unreadable or break a rule. A grid
// with no solution or several is kept, since finding that out is also work worth comparing.
func (b *bencher) readSamples(ctx context.Context, c *console.Console, each func(func(*files.Input) error) error) (samples []*sample, err error) {
	err = each(func(in *files.Input) error {
		s := &sample{name: text.Escape(in.Name), most: b.most, random: rand.New(rand.NewPCG(1, 1))}
		flow := &stream.Stream{ClassicOnly: "bench", Work: stream.Singly(0, classify), Collect: func(r *stream.Record, _ *bufio.Writer) error {
			if r.Fault == nil {
				s.offer(r.Grid)
			}
			return nil
		}}
		counts, err := flow.Run(ctx, c, in, io.Discard)
		if err == nil && counts.Count(unique) < counts.Total {
			c.Sayf("%s: %v", in.Name, counts)
		}
		if err == nil && s.total > 0 {
			samples = append(samples, s)
		}
		return err
	})
	return samples, err
}

func classify(ctx context.Context, r *stream.Record, out []byte) []byte {
	if r.Outcome != stream.Unreadable {
		_, err := sudoku.SolveContext(ctx, r.Grid)
		if r.Settle(unique, err); r.Outcome != stream.Invalid {
			r.Fault = nil
		}
	}
	return out
}

// compare gives each sample an equal share of the time that is left, and prints the
// results: each table at once, or the CSV at the end.
func (b *bencher) compare(ctx context.Context, c *console.Console, samples []*sample) (all []sudoku.Comparison, err error) {
	defer c.ShowProgress("")
	started := time.Now()
	for i, s := range samples {
		options := sudoku.CompareOptions{Name: s.name, Timeout: *b.timeout, Progress: func(done int) {
			c.ShowProgress(fmt.Sprintf("set %d of %d: %s", i+1, len(samples), text.Plural(done, "puzzle")))
		}}
		if b.budget > 0 {
			options.Budget = max((b.budget-time.Since(started))/time.Duration(len(samples)-i), 1)
		}
		comparison, err := sudoku.Compare(ctx, s.puzzles, options, b.lists...)
		if err != nil {
			return nil, err
		}
		comparison.Total = s.total
		if all = append(all, comparison); !b.csv && !slices.ContainsFunc(b.outputs, (*benchOutput).isStdout) {
			if _, err := fmt.Fprint(c, strings.Repeat("\n", min(i, 1)), comparison); err != nil {
				return nil, err
			}
		}
		if comparison.CoarseTick > 0 {
			c.Sayf("%s: the clock moves in steps of %v, too coarse for the shortest of these times", s.name, comparison.CoarseTick)
		}
	}
	if b.csv {
		err = sudoku.WriteComparisonCSV(c, all...)
	}
	return all, err
}
