package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/sudoku/sudoku"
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

func (p *printer) run(ctx context.Context, c *console, operands []string) error {
	write := p.writeSheet
	switch extension := strings.ToLower(filepath.Ext(p.path)); extension {
	case ".svg":
		write = p.writePicture
	case ".pdf", ".png", ".jpg", ".jpeg":
		return usageError(fmt.Sprintf("cannot write %s; write .html or .svg, and print or save that from a browser", extension))
	}
	names, err := c.inputNames(ctx, operands)
	if err != nil {
		return err
	}
	if err := checkNotInput(p.path, names); err != nil {
		return err
	}
	var puzzles []record
	flow := &stream{newWorker: func() worker { return labelPuzzle }, collect: func(r *record) {
		if r.outcome != unreadable {
			puzzles = append(puzzles, *r)
		}
	}}
	if err := flow.summarize(ctx, c, names); err != nil || len(puzzles) == 0 {
		return err
	}
	err = c.writeOutput(p.path, p.force, func(w io.Writer) error { return write(ctx, w, puzzles) })
	if err == nil && p.path != "-" {
		c.sayf("Wrote %s", p.path)
	}
	return err
}

// labelPuzzle solves a puzzle, and makes its difficulty the outcome.
func labelPuzzle(ctx context.Context, r *record, out []byte) []byte {
	if r.outcome == unreadable {
		return out
	}
	var difficulty sudoku.Difficulty
	var err error
	if r.solution, err = sudoku.SolveContext(ctx, r.grid); err == nil {
		difficulty, err = difficultyOf(ctx, r.grid)
	}
	if r.settle(err); err == nil {
		r.outcome = difficulties[difficulty]
	}
	return out
}

// label says how hard a puzzle is, or what is wrong with it.
func label(r *record) string {
	switch {
	case errors.Is(r.fault, sudoku.ErrMultipleSolutions):
		return "more than one solution"
	case r.outcome == invalid:
		return "clues conflict"
	case r.fault != nil:
		return "no solution"
	case r.grid == r.solution:
		return "solved"
	}
	return r.outcome.name
}

func (p *printer) writePicture(_ context.Context, w io.Writer, puzzles []record) error {
	if len(puzzles) > 1 {
		return usageError(fmt.Sprintf("an SVG holds one puzzle, and the input has %d; write a sheet with -o sheet.html", len(puzzles)))
	}
	r := &puzzles[0]
	options := sudoku.SVGOptions{Title: p.title, Candidates: p.candidates}
	if r.fault != nil {
		options.Title += " (" + label(r) + ")"
	}
	if p.solutions {
		options.Entries = r.solution
	}
	return sudoku.WriteSVG(w, r.grid, options)
}
