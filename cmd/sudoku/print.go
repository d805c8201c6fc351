package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/sheet"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/variant"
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
			{"sudoku print -per-page 4 -label name book.csv > book.html", "captions from a column"},
			{"sudoku print -candidates -o puzzle.svg puzzle.csv", "a picture with pencil marks"},
		},
		define: func(flags *flag.FlagSet) action {
			p := &printer{timeout: timeoutFlag(flags), reading: readingFlags(flags)}
			flags.StringVar(&p.path, "o", "-", "write to `path`; - is standard output")
			flags.BoolVar(&p.force, "f", false, "replace an output file that has other content")
			flags.BoolVar(&p.solutions, "solutions", false, "add pages of solutions; in an SVG, fill the solution in")
			flags.BoolVar(&p.candidates, "candidates", false, "add pencil marks")
			flags.StringVar(&p.title, "title", "", "put this `text` above each page or the picture")
			flags.IntVar(&p.perPage, "per-page", 0, fmt.Sprintf("put this `number` of puzzles on a page, from 1 to %d", sheet.MostPerPage))
			flags.StringVar(&p.column, "label", "", "label each puzzle from this `column` of its line: a name in the header, or a number from 1")
			return p.run
		},
	}
}

type printer struct {
	path, title, column          string
	perPage                      int
	force, solutions, candidates bool
	timeout                      *time.Duration
	reading                      *reading
}

func (p *printer) run(ctx context.Context, c *console.Console, operands []string) error {
	write := p.writeSheet
	switch extension := strings.ToLower(filepath.Ext(p.path)); extension {
	case ".svg":
		write = p.writePicture
	case ".pdf", ".png", ".jpg", ".jpeg":
		return console.Usagef("cannot write %s; write .html or .svg, and print or save that from a browser", extension)
	}
	if p.perPage < 0 || p.perPage > sheet.MostPerPage {
		return console.Usagef("-per-page must be from 1 to %d", sheet.MostPerPage)
	}
	set, err := p.reading.gather(ctx, c, operands, p.path)
	if err != nil {
		return err
	}
	var puzzles []stream.Record
	flow := &stream.Stream{Reading: p.reading.Reading, Work: stream.Singly(*p.timeout, p.check), Collect: func(r *stream.Record, _ *bufio.Writer) error {
		if r.Outcome == stream.Unreadable {
			return nil
		}
		if p.column != "" && r.Note == nil {
			return console.Usagef("%s: line %d has no column %q for -label", r.Input.Name, r.Line, p.column)
		}
		puzzles = append(puzzles, *r)
		return nil
	}}
	if p.column != "" {
		flow.Annotate = p.noteLabel
	}
	if err := flow.RunAll(ctx, c, set, io.Discard); err != nil || len(puzzles) == 0 {
		return err
	}
	if p.candidates && slices.ContainsFunc(puzzles, func(r stream.Record) bool { return r.Variant != nil }) {
		return console.UsageError("-candidates is for classic 9x9 puzzles")
	}
	err = set.Write(p.path, p.force, func(w io.Writer) error { return write(ctx, w, puzzles) })
	if err == nil && p.path != files.Standard {
		c.Sayf("Wrote %s", p.path)
	}
	return err
}

// noteLabel gives r no note if it has no such column. A short row under a header has an empty label.
func (p *printer) noteLabel(r *stream.Record, from *variant.Reader) {
	header, fields := from.Header(), from.Fields()
	i := slices.Index(header, p.column)
	if i < 0 {
		i = slices.IndexFunc(header, func(name string) bool { return strings.EqualFold(name, p.column) })
	}
	if number, err := strconv.Atoi(p.column); err == nil && i < 0 {
		i = number - 1
	}
	switch {
	case i >= 0 && i < len(fields):
		r.Note = &stream.Note{Label: fields[i]}
	case i >= 0 && i < len(header):
		r.Note = new(stream.Note)
	}
}

// check solves a puzzle as it will be printed, and makes a classic one's difficulty its outcome.
func (p *printer) check(ctx context.Context, r *stream.Record, out []byte) []byte {
	if r.Outcome == stream.Unreadable {
		return out
	}
	if !p.candidates {
		r.Board = nil
	}
	if r.Settle(stream.OK, r.Solve(ctx)); r.Fault != nil || r.Variant != nil {
		return out
	}
	// A puzzle that only its marks settle has no rating.
	if difficulty, err := difficultyOf(ctx, r.Grid); !errors.Is(err, sudoku.ErrMultipleSolutions) {
		r.Settle(stream.Rated[difficulty], err)
	}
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

// fault says in a few words what is wrong with a puzzle, or gives "".
func fault(r *stream.Record) string {
	switch r.Outcome {
	case stream.Ambiguous:
		return "more than one solution"
	case stream.Invalid:
		return "clues conflict"
	case stream.Unsolvable:
		return "no solution"
	case stream.TimedOut:
		return "unchecked"
	}
	return ""
}

// withNote gives "text (note)", or whichever of the two there is.
func withNote(text, note string) string {
	if text == "" || note == "" {
		return text + note
	}
	return text + " (" + note + ")"
}

// label is a puzzle's caption: its name or else its difficulty, and any fault.
func (p *printer) label(r *stream.Record, fault string) string {
	switch {
	case r.Note != nil:
		return withNote(r.Note.Label, fault)
	case r.Variant != nil:
		return withNote(r.Variant.Puzzle.Title, fault)
	case fault != "":
		return fault
	case r.Grid == r.Solution:
		return "solved"
	case r.Outcome == stream.OK:
		return ""
	}
	return r.Outcome.Name
}

// drawPuzzle writes a picture of r's puzzle.
func drawPuzzle(w io.Writer, r *stream.Record, title string, solved, candidates bool) error {
	if r.Variant != nil {
		options := variant.SVGOptions{Title: title}
		if solved {
			options.Entries = r.Variant.Solution
		}
		return variant.WriteSVG(w, r.Variant.Puzzle, options)
	}
	options := sudoku.SVGOptions{Title: title, Candidates: candidates, Board: r.Board}
	if solved {
		options.Entries = r.Solution
	}
	return sudoku.WriteSVG(w, r.Grid, options)
}

func (p *printer) writePicture(_ context.Context, w io.Writer, puzzles []stream.Record) error {
	if len(puzzles) > 1 {
		return console.Usagef("an SVG holds one puzzle, and the input has %d; write a sheet with -o sheet.html", len(puzzles))
	}
	r, title := &puzzles[0], p.title
	if r.Note != nil {
		title += " " + r.Note.Label
	} else if r.Variant != nil {
		title = cmp.Or(title, r.Variant.Puzzle.Title)
	}
	if r.Fault != nil {
		title += " (" + fault(r) + ")"
	}
	return drawPuzzle(w, r, title, p.solutions, p.candidates)
}

func (p *printer) writeSheet(ctx context.Context, w io.Writer, puzzles []stream.Record) error {
	s := sheet.Sheet{Title: p.title}
	s.PerPage, s.SolutionsPerPage = p.capacities(puzzles)
	for i := range puzzles {
		r := &puzzles[i]
		figure := func(fault string, solved bool) sheet.Figure {
			return sheet.Figure{Number: i + 1, Label: p.label(r, fault), Draw: func(w io.Writer) error {
				return cmp.Or(ctx.Err(), drawPuzzle(w, r, "", solved, p.candidates && !solved))
			}}
		}
		s.Puzzles = append(s.Puzzles, figure(fault(r), false))
		if p.solutions && r.Outcome == stream.Ambiguous {
			s.Solutions = append(s.Solutions, figure("one of several", true))
		} else if p.solutions {
			s.Solutions = append(s.Solutions, figure(fault(r), true))
		}
	}
	return s.Write(w)
}

// capacities gives a few puzzles larger grids, and keeps pencil marks, sums and large sizes legible.
func (p *printer) capacities(puzzles []stream.Record) (perPage, solutionsPerPage int) {
	size, finePrint := 9, p.candidates
	for i := range puzzles {
		if v := puzzles[i].Variant; v != nil {
			size, finePrint = max(size, len(v.Puzzle.Clues)), finePrint || len(v.Puzzle.Rules) > 0
		}
	}
	perPage, solutionsPerPage = 6, sheet.MostPerPage
	switch {
	case size > 16:
		perPage, solutionsPerPage = 1, 4
	case size > 9:
		perPage, solutionsPerPage = 2, 6
	case finePrint:
		perPage = 4
	}
	return cmp.Or(p.perPage, min(perPage, len(puzzles))), solutionsPerPage
}
