package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sudoku/sudoku"
)

func generateCommand() command {
	return command{
		name:    "generate",
		summary: "make new puzzles",
		details: `Writes puzzles that have exactly one solution. The same seed and flags always give
the same puzzles; each after the first uses the next seed.`,
		examples: []example{
			{"sudoku generate > puzzle.csv", "one puzzle of any difficulty"},
			{"sudoku generate -n 12 -difficulty hard | sudoku print - > sheet.html", "a sheet to print"},
			{"sudoku generate -seed 20270101 -symmetry half-turn -format line", "the puzzle of a day"},
		},
		define: func(flags *flag.FlagSet) action {
			g := &generation{seed: rand.Uint64N(1e12)} // short enough to type
			g.define(flags)
			return g.run
		},
	}
}

type generation struct {
	count   int
	seed    uint64
	seeded  bool
	format  string
	options sudoku.GenerateOptions
}

func (g *generation) define(flags *flag.FlagSet) {
	flags.IntVar(&g.count, "n", 1, "make this `number` of puzzles")
	flags.Func("seed", "the first puzzle's seed, a whole `number`; without it one is chosen and shown", func(text string) (err error) {
		if g.seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("want a whole number from 0 to 18446744073709551615")
		}
		g.seeded = true
		return nil
	})
	flags.StringVar((*string)(&g.options.Difficulty), "difficulty", "", "the `level`: easy, medium, hard or diabolical")
	flags.Float64Var((*float64)(&g.options.MinRating), "min-rating", 0, "the lowest `rating`, on Sudoku Explainer's scale")
	flags.Float64Var((*float64)(&g.options.MaxRating), "max-rating", 0, "the highest `rating`")
	flags.StringVar((*string)(&g.options.Symmetry), "symmetry", "", "the `kind`: half-turn, quarter-turn, mirror or diagonal")
	flags.IntVar(&g.options.MinClues, "min-clues", 0, "leave at least this `number` of clues")
	flags.StringVar(&g.format, "format", "csv", "the `form`: csv for nine lines a puzzle, or line for one")
}

func (g *generation) check(ctx context.Context, operands []string) error {
	g.options.Difficulty = sudoku.Difficulty(strings.ToLower(string(g.options.Difficulty)))
	if g.options.Symmetry = sudoku.Symmetry(strings.ToLower(string(g.options.Symmetry))); g.options.Symmetry == "none" {
		g.options.Symmetry = sudoku.NoSymmetry
	}
	switch {
	case len(operands) > 0:
		return usageError(fmt.Sprintf("generate takes only flags, not %q; it writes to standard output", operands[0]))
	case g.count < 0:
		return usageError("-n must not be negative")
	case g.format != "csv" && g.format != "line":
		return usageError(fmt.Sprintf("unknown format %q; choose csv or line", g.format))
	}
	// Generate checks its options before it looks at the context.
	ended, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := sudoku.Generate(ended, 0, g.options); !errors.Is(err, ended.Err()) {
		return usageError(err.Error())
	}
	return nil
}

func (g *generation) run(ctx context.Context, c *console, operands []string) error {
	if err := g.check(ctx, operands); err != nil {
		return err
	}
	if !g.seeded {
		c.sayf("seed %d", g.seed)
	}
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	// Puzzle i comes from lane i modulo their number, so the order never varies.
	lanes := make([]chan sudoku.Grid, min(runtime.GOMAXPROCS(0), g.count))
	for lane := range lanes {
		lanes[lane] = make(chan sudoku.Grid, 256)
		workers.Add(1)
		go func() {
			defer workers.Done()
			g.supply(ctx, lanes[lane], uint64(lane), uint64(len(lanes)))
		}()
	}
	return g.write(ctx, c, lanes)
}

// supply makes every stride-th puzzle. With checked options only the context can stop it.
func (g *generation) supply(ctx context.Context, lane chan<- sudoku.Grid, first, stride uint64) {
	for i := first; i < uint64(g.count); i += stride {
		puzzle, err := sudoku.Generate(ctx, g.seed+i, g.options)
		if err != nil {
			return
		}
		select {
		case lane <- puzzle:
		case <-ctx.Done():
			return
		}
	}
}

func (g *generation) write(ctx context.Context, c *console, lanes []chan sudoku.Grid) error {
	defer c.showProgress("")
	out := bufio.NewWriterSize(c.results(), 1<<16)
	ticker, started := time.NewTicker(progressInterval), time.Now()
	defer ticker.Stop()
	for done := 0; done < g.count; {
		select {
		case puzzle := <-lanes[done%len(lanes)]:
			if _, err := out.WriteString(g.text(puzzle, done)); err != nil {
				return err
			}
			done++
		case <-ticker.C:
			if err := out.Flush(); err != nil {
				return err
			}
			if c.stderrIsTerminal {
				c.showProgress(g.progress(done, time.Since(started)))
			}
		case <-ctx.Done():
			return errors.Join(out.Flush(), ctx.Err()) // so that the last puzzle is whole
		}
	}
	return out.Flush()
}

func (g *generation) text(puzzle sudoku.Grid, index int) string {
	switch {
	case g.format == "line":
		return puzzle.String() + "\n"
	case index > 0:
		return "\n" + sudoku.Format(puzzle)
	}
	return sudoku.Format(puzzle)
}

func (g *generation) progress(done int, elapsed time.Duration) string {
	if done == 0 && elapsed >= progressDelay {
		return fmt.Sprintf("no such puzzle yet after %v; they are rare", elapsed.Round(time.Second))
	}
	return progressText(done, float64(done)/float64(g.count), elapsed)
}
