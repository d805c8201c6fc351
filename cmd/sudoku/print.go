package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/sheet"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

func printCommand() command {
	return command{
		name:     "print",
		operands: "FILE...",
		summary:  "make a sheet to print (HTML), or a picture (SVG)",
		details: `Writes one self-contained HTML page with the puzzles, up to six to a sheet of A4
or Letter paper, each with its number and difficulty. Open it in a browser and
print it. An output name that ends in .svg gives a picture of one puzzle instead.`,
		examples: []example{
			{"sudoku print -solutions -o sheet.html many.txt", "puzzles, then their solutions"},
			{"sudoku generate -n 12 | sudoku print - > sheet.html", "new puzzles"},
			{"sudoku print -candidates -o puzzle.svg puzzle.csv", "a picture with pencil marks"},
		},
		define: func(flags *flag.FlagSet) action {
			p := new(printer)
			flags.StringVar(&p.path, "o", "-", "write to `path`; - is standard output")
			flags.BoolVar(&p.force, "f", false, "replace an output file that has other content")
			flags.BoolVar(&p.solutions, "solutions", false, "add pages of solutions; in an SVG, fill the solution in")
			flags.BoolVar(&p.candidates, "candidates", false, "add pencil marks")
			flags.StringVar(&p.title, "title", "", "put this `text` above each page or the picture")
			return p.run
		},
	}
}

type printer struct {
	path, title                  string
	force, solutions, candidates bool
}

func (p *printer) run(ctx context.Context, c *console.Console, operands []string) error {
	write := p.writeSheet
	switch extension := strings.ToLower(filepath.Ext(p.path)); extension {
	case ".svg":
		write = p.writePicture
	case ".pdf", ".png", ".jpg", ".jpeg":
		return console.Usagef("cannot write %s; write .html or .svg, and print or save that from a browser", extension)
	}
	set, err := files.Gather(ctx, c, operands, p.path)
	if err != nil {
		return err
	}
	var puzzles []stream.Record
	flow := &stream.Stream{Work: stream.Singly(0, labelPuzzle), Collect: func(r *stream.Record, _ *bufio.Writer) error {
		if r.Outcome != stream.Unreadable {
			puzzles = append(puzzles, *r)
		}
		return nil
	}}
	if err := flow.RunAll(ctx, c, set, io.Discard); err != nil || len(puzzles) == 0 {
		return err
	}
	err = set.Write(p.path, p.force, func(w io.Writer) error { return write(ctx, w, puzzles) })
	if err == nil && p.path != files.Standard {
		c.Sayf("Wrote %s", p.path)
	}
	return err
}

// labelPuzzle solves a puzzle, and makes its difficulty the outcome.
func labelPuzzle(ctx context.Context, r *stream.Record, out []byte) []byte {
	if r.Outcome == stream.Unreadable {
		return out
	}
	var difficulty sudoku.Difficulty
	var err error
	if r.Solution, err = sudoku.SolveContext(ctx, r.Grid); err == nil {
		difficulty, err = difficultyOf(ctx, r.Grid)
	}
	r.Settle(stream.Rated[difficulty], err)
	return out
}

// difficultyOf is quick on any puzzle, since it climbs only as far as UniqueLoop:
// every later rung is diabolical. So are the longest loops, whose ratings show it.
func difficultyOf(ctx context.Context, g sudoku.Grid) (sudoku.Difficulty, error) {
	rungs := sudoku.Ladder()
	rungs = rungs[:slices.Index(rungs, sudoku.Strategy(sudoku.UniqueLoop))+1]
	steps, err := sudoku.Explain(ctx, g, sudoku.WithStrategies(rungs...))
	if errors.Is(err, sudoku.ErrStuck) {
		return sudoku.Diabolical, nil
	}
	var rating sudoku.Rating
	for _, step := range steps {
		rating = max(rating, step.Rating)
	}
	return rating.Difficulty(), err
}

// label says how hard a puzzle is, or what is wrong with it.
func label(r *stream.Record) string {
	switch {
	case errors.Is(r.Fault, sudoku.ErrMultipleSolutions):
		return "more than one solution"
	case r.Outcome == stream.Invalid:
		return "clues conflict"
	case r.Fault != nil:
		return "no solution"
	case r.Grid == r.Solution:
		return "solved"
	}
	return r.Outcome.Name
}

func (p *printer) writePicture(_ context.Context, w io.Writer, puzzles []stream.Record) error {
	if len(puzzles) > 1 {
		return console.Usagef("an SVG holds one puzzle, and the input has %d; write a sheet with -o sheet.html", len(puzzles))
	}
	r := &puzzles[0]
	options := sudoku.SVGOptions{Title: p.title, Candidates: p.candidates}
	if r.Fault != nil {
		options.Title += " (" + label(r) + ")"
	}
	if p.solutions {
		options.Entries = r.Solution
	}
	return sudoku.WriteSVG(w, r.Grid, options)
}

func (p *printer) writeSheet(ctx context.Context, w io.Writer, puzzles []stream.Record) error {
	s := sheet.Sheet{Title: p.title, PerPage: p.capacity(len(puzzles))}
	for i := range puzzles {
		r := &puzzles[i]
		figure := func(label string, options sudoku.SVGOptions) sheet.Figure {
			return sheet.Figure{Number: i + 1, Label: label, Draw: func(w io.Writer) error {
				return cmp.Or(ctx.Err(), sudoku.WriteSVG(w, r.Grid, options))
			}}
		}
		s.Puzzles = append(s.Puzzles, figure(label(r), sudoku.SVGOptions{Candidates: p.candidates}))
		if p.solutions {
			f := figure(label(r), sudoku.SVGOptions{Entries: r.Solution})
			if r.Outcome == stream.Ambiguous {
				f.Label = "one of several"
			}
			s.Solutions = append(s.Solutions, f)
		}
	}
	return s.Write(w)
}

// capacity gives a few puzzles larger grids, and keeps pencil marks legible.
func (p *printer) capacity(puzzles int) int {
	switch {
	case puzzles <= 2:
		return puzzles
	case puzzles <= 4 || p.candidates:
		return 4
	}
	return 6
}
