package main

import (
	"context"
	"flag"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/ordered"
)

func generateCommand() command {
	return command{
		name:    "generate",
		summary: "make new puzzles",
		details: `Writes puzzles that have exactly one solution. The same seed and flags always give
the same puzzles; each after the first uses the next seed. One seed often gives the
same solution at different difficulties, so give each level its own -series.`,
		examples: []example{
			{"sudoku generate > puzzle.csv", "one puzzle of any difficulty"},
			{"sudoku generate -n 12 -difficulty hard | sudoku print - > sheet.html", "a sheet to print"},
			{"sudoku generate -seed 20270101 -series daily-easy -difficulty easy", "the puzzle of a day"},
		},
		define: func(flags *flag.FlagSet) action {
			g := new(generation)
			g.define(flags)
			return g.run
		},
	}
}

type generation struct {
	count   int
	seed    *seed
	format  string
	options sudoku.GenerateOptions
}

func (g *generation) define(flags *flag.FlagSet) {
	flags.IntVar(&g.count, "n", 1, "make this `number` of puzzles")
	g.seed = seedFlag(flags, "the first puzzle's seed")
	flags.StringVar(&g.options.Series, "series", "", "a `name` under which the same seeds give unrelated puzzles")
	flags.StringVar((*string)(&g.options.Difficulty), "difficulty", "", "the `level`: easy, medium, hard or diabolical")
	flags.Float64Var((*float64)(&g.options.MinRating), "min-rating", 0, "the lowest `rating`, on Sudoku Explainer's scale")
	flags.Float64Var((*float64)(&g.options.MaxRating), "max-rating", 0, "the highest `rating`")
	flags.StringVar((*string)(&g.options.Symmetry), "symmetry", "", "the `kind`: half-turn, quarter-turn, mirror or diagonal")
	flags.IntVar(&g.options.MinClues, "min-clues", 0, "leave at least this `number` of clues")
	flags.StringVar(&g.format, "format", "csv", "the `form`: csv for nine lines a puzzle, or line for one")
}

func (g *generation) check(operands []string) error {
	g.options.Difficulty = sudoku.Difficulty(strings.ToLower(string(g.options.Difficulty)))
	if g.options.Symmetry = sudoku.Symmetry(strings.ToLower(string(g.options.Symmetry))); g.options.Symmetry == "none" {
		g.options.Symmetry = sudoku.NoSymmetry
	}
	switch {
	case len(operands) > 0:
		return console.Usagef("generate takes only flags, not %q; it writes to standard output", operands[0])
	case g.count < 0:
		return console.UsageError("-n must not be negative")
	case g.format != "csv" && g.format != "line":
		return console.Usagef("unknown format %q; choose csv or line", g.format)
	}
	if err := g.options.Validate(); err != nil {
		return console.UsageError(err.Error())
	}
	return nil
}

func (g *generation) run(ctx context.Context, c *console.Console, operands []string) error {
	if err := g.check(operands); err != nil {
		return err
	}
	g.seed.announce(c)
	defer c.ShowProgress("")
	done, started := 0, time.Now()
	return ordered.Pool[int]{
		Feed: func(q *ordered.Queue[int]) error {
			for index := range g.count {
				if !q.Add(index) {
					break
				}
			}
			return nil
		},
		Work: g.generate,
		Deliver: func(indexes []int, text []byte) error {
			done += len(indexes)
			_, err := c.Write(text)
			return err
		},
		Tick: func() { c.ShowProgress(console.Progress(done, float64(done)/float64(g.count), time.Since(started))) },
	}.Run(ctx)
}

func (g *generation) generate(ctx context.Context, indexes []int, out []byte) []byte {
	for _, index := range indexes {
		puzzle, err := sudoku.Generate(ctx, g.seed.value+uint64(index), g.options)
		if err != nil { // With valid options only the context can stop it, and that ends the pool.
			break
		}
		out = append(out, g.text(puzzle, index)...)
	}
	return out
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
