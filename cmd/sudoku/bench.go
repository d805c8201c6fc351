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
			flags.Func("strategies", "a comma-separated `list` to compare, or fast for the engine; may repeat", b.addList)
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
	lists      [][]sudoku.Strategy
	timeout    *time.Duration
	budget     time.Duration
	most       int
	chartPath  string
	csv, force bool
}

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
	case b.csv && b.chartPath == files.Standard:
		return console.UsageError("-csv and -svg - cannot share standard output")
	case b.lists != nil: // Compare's default lists have the engine too.
		b.include(nil)
	}
	each := eachBuiltInSet
	if len(operands) > 0 {
		inputs, err := files.Gather(ctx, c, operands, files.Standard, b.chartPath)
		if err != nil {
			return err
		}
		each = inputs.Each
	}
	if info, err := os.Stat(b.chartPath); err == nil && info.Mode().IsRegular() && !b.force && b.chartPath != files.Standard {
		return fmt.Errorf("%s exists; use -f to replace it", b.chartPath) // No two runs draw the same chart.
	}
	samples, err := b.readSamples(ctx, c, each)
	if err != nil || len(samples) == 0 {
		return err
	}
	if b.chartPath == "" {
		_, err := b.compare(ctx, c, samples)
		return err
	}
	// Measuring comes second, so that a bad path costs no wait.
	err = files.Write(c, b.chartPath, b.force, func(w io.Writer) error {
		comparisons, err := b.compare(ctx, c, samples)
		if err != nil {
			return err
		}
		return sudoku.WriteComparisonSVG(w, comparisons...)
	})
	if err == nil && b.chartPath != files.Standard {
		c.Sayf("Wrote %s", b.chartPath)
	}
	return err
}

func eachBuiltInSet(use func(*files.Input) error) error {
	for _, name := range []string{"easy", "typical", "hard"} {
		text, err := builtInSets.ReadFile("sets/" + name + ".txt")
		if err == nil {
			err = use(&files.Input{Reader: bytes.NewReader(text), Name: name})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A sample is a fair choice among the puzzles of an input, made as they stream past.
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
// with no solution or several is kept, since telling that is work to compare too.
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
		if all = append(all, comparison); !b.csv && b.chartPath != files.Standard {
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
