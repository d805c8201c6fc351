package main

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/ordered"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/variant"
)

func generateCommand() command {
	return command{
		name:    "generate",
		summary: "make new puzzles",
		details: `Writes puzzles that have exactly one solution. The same seed and flags always give
the same puzzles; each after the first uses the next seed. For puzzles to publish,
give a -difficulty and -symmetry half-turn, which suit every kind. One seed often gives
classic puzzles the same solution at different levels, so give each its own -series.`,
		examples: []example{
			{"sudoku generate > puzzle.csv", "one puzzle of any difficulty"},
			{"sudoku generate -n 12 -difficulty hard -symmetry half-turn -max-clues 30", "classic puzzles to print"},
			{"sudoku generate -kind killer -difficulty medium -symmetry half-turn", "a variant, as f-puzzles JSON"},
			{"sudoku generate -size 6 -difficulty easy -symmetry half-turn -min-clues 18", "one for children"},
			{"sudoku generate -needs skyscraper", "practice for one technique"},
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
	other   variant.GenerateOptions // for all but the plain 9x9
	flags   *flag.FlagSet
}

func (g *generation) define(flags *flag.FlagSet) {
	g.flags = flags
	flags.IntVar(&g.count, "n", 1, "make this `number` of puzzles")
	g.seed = seedFlag(flags, "the first puzzle's seed")
	flags.StringVar(&g.options.Series, "series", "", "a `name` under which the same seeds give unrelated puzzles")
	flags.StringVar((*string)(&g.options.Difficulty), "difficulty", "", "the `level`: easy, medium, hard or diabolical")
	flags.Float64Var((*float64)(&g.options.MinRating), "min-rating", 0, "the lowest `rating`, on Sudoku Explainer's scale")
	flags.Float64Var((*float64)(&g.options.MaxRating), "max-rating", 0, "the highest `rating`")
	flags.StringVar((*string)(&g.options.Symmetry), "symmetry", "", "the `kind`: half-turn, quarter-turn, mirror or diagonal")
	flags.StringVar((*string)(&g.options.Needs), "needs", "", "make puzzles that need this `technique`, such as x-wing, and none harder")
	flags.IntVar(&g.options.MinClues, "min-clues", 0, "leave at least this `number` of clues")
	flags.IntVar(&g.options.MaxClues, "max-clues", 0, "leave at most this `number` of clues in a classic puzzle")
	flags.IntVar(&g.other.Size, "size", 9, "the `number` of rows: 4, 6, 8, 9, 10, 12, 14, 15 or 16")
	flags.StringVar((*string)(&g.other.Kind), "kind", "plain", "the `rules`: plain, or up to 9x9 diagonal, windoku, jigsaw or killer")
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
	g.options.Needs = sudoku.Technique(strings.ToLower(string(g.options.Needs)))
	g.other.Kind = variant.Kind(strings.ToLower(string(g.other.Kind)))
	err := g.options.Validate()
	if !g.classic() {
		err = g.checkOther()
	}
	if err != nil {
		return console.UsageError(err.Error())
	}
	return nil
}

func (g *generation) plain() bool { return g.other.Kind == variant.Plain || g.other.Kind == "" }

func (g *generation) classic() bool { return g.plain() && (g.other.Size == 9 || g.other.Size == 0) }

// checkOther refuses what package variant cannot do, rather than ignore it.
func (g *generation) checkOther() (err error) {
	// Stored seeds rest on what -difficulty easy means by itself.
	g.other.Easy = g.options.Difficulty == sudoku.Easy
	g.flags.Visit(func(f *flag.Flag) {
		switch f.Name {
		case "symmetry", "min-clues", "series":
			g.other.Easy = false
		case "min-rating", "max-rating", "needs", "max-clues":
			err = fmt.Errorf("-%s is for classic 9x9 puzzles", f.Name)
		case "format":
			if g.format == "csv" && !g.plain() {
				err = fmt.Errorf("CSV cannot hold the rules of a %s puzzle, which is written as a line of JSON", g.other.Kind)
			}
		}
	})
	if o := g.options; !g.other.Easy {
		g.other.Difficulty, g.other.Symmetry, g.other.MinClues, g.other.Series = o.Difficulty, o.Symmetry, o.MinClues, o.Series
	}
	return cmp.Or(g.other.Validate(), err)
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
				if !q.Add(func(item *int) { *item = index }) {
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
	// With valid options only the context can stop a generator, and then the pool drops the text.
	for _, index := range indexes {
		seed := g.seed.value + uint64(index)
		layout := stream.Record{First: index == 0, Table: g.format == "line"}
		if g.classic() {
			puzzle, _ := sudoku.Generate(ctx, seed, g.options)
			out = layout.AppendGrid(out, puzzle)
			continue
		}
		switch p, _ := variant.Generate(ctx, seed, g.other); {
		case !g.plain():
			text, _ := json.Marshal(p) // Its rules are built in.
			out = append(append(out, text...), '\n')
		case layout.Table:
			out = append(stream.AppendLine(out, p.Clues), '\n')
		default:
			out = layout.AppendBlock(out, variant.Format(p.Clues))
		}
	}
	return out
}
