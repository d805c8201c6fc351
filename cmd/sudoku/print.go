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
		summary:  "make a sheet or a book (HTML), or a picture (SVG)",
		details: `Writes one self-contained HTML page with the puzzles, up to six to a sheet of A4
or Letter paper, each with its number and difficulty. Open it in a browser and
print it. An output name that ends in .svg gives a picture of one puzzle instead.

With -book each file is a chapter, which takes its name from the file and opens
with its rules. A book has a title page, contents, page numbers and solutions.`,
		examples: []example{
			{"sudoku print -solutions -o sheet.html many.txt", "puzzles, then their solutions"},
			{"sudoku generate -n 12 | sudoku print - > sheet.html", "new puzzles"},
			{"sudoku print -book -paper 6x9in -black *.txt > book.html", "a book for a printer"},
			{"sudoku print -per-page 4 -label name set.csv > set.html", "captions from a column"},
			{"sudoku print -candidates -o puzzle.svg puzzle.csv", "a picture with pencil marks"},
		},
		define: func(flags *flag.FlagSet) action {
			p := &printer{timeout: timeoutFlag(flags), reading: readingFlags(flags)}
			flags.StringVar(&p.path, "o", "-", "write to `path`; - is standard output")
			flags.BoolVar(&p.force, "f", false, "replace an output file that has other content")
			flags.BoolVar(&p.solutions, "solutions", false, "add pages of solutions; in an SVG, fill the solution in")
			flags.BoolVar(&p.candidates, "candidates", false, "add pencil marks")
			flags.StringVar(&p.title, "title", "", "put this `text` above each page or the picture, or on a book's title page")
			flags.BoolVar(&p.book, "book", false, "make a book, with a chapter for each file")
			flags.BoolVar(&p.black, "black", false, "use black ink only")
			flags.Func("paper", "print on this `size`: A4, A5, Letter, or one such as 6x9in or 170x240mm; a book's default is A4", func(name string) (err error) {
				p.paper, err = sheet.ParsePaper(name)
				return err
			})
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
	book, black, asPicture       bool
	paper                        sheet.Paper
	warn                         func(format string, args ...any)
	timeout                      *time.Duration
	reading                      *reading
}

func (p *printer) run(ctx context.Context, c *console.Console, operands []string) error {
	write := p.writeSheet
	switch extension := strings.ToLower(filepath.Ext(p.path)); extension {
	case ".svg":
		if p.book || p.paper != (sheet.Paper{}) {
			return console.UsageError("an SVG is one picture, and has no pages for -book or -paper; write .html")
		}
		write, p.asPicture = p.writePicture, true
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
	p.warn = c.Sayf
	for i, name := range set.Operands {
		if p.book && name != files.Standard && slices.Index(set.Operands, name) < i {
			c.Sayf("%s: named again, so its puzzles stand in the book again", name)
		}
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
	flow.Annotate = stream.NoteCaption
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
	if i < 0 || i >= max(len(fields), len(header)) {
		return
	}
	stream.NoteCaption(r, from)
	if r.Note = cmp.Or(r.Note, new(stream.Note)); i < len(fields) {
		r.Note.Label = fields[i]
	}
}

// check solves a puzzle as it will be printed, and makes its difficulty its outcome.
func (p *printer) check(ctx context.Context, r *stream.Record, out []byte) []byte {
	if r.Outcome == stream.Unreadable {
		return out
	}
	if !p.candidates {
		r.Board = nil
	}
	if r.Settle(stream.OK, r.Solve(ctx)); r.Fault != nil || r.Variant != nil && p.asPicture {
		return out
	}
	if r.Variant != nil {
		gradeInTime(ctx, r)
		return out
	}
	// A puzzle that only its marks settle has no rating.
	if difficulty, err := difficultyOf(ctx, r.Grid); !errors.Is(err, sudoku.ErrMultipleSolutions) {
		r.Settle(stream.Rated[difficulty], err)
	}
	return out
}

// gradeInTime gives a sound variant its level, or a warning if there is no time for that.
func gradeInTime(ctx context.Context, r *stream.Record) {
	if grading, err := variant.Grade(ctx, r.Variant.Puzzle); err == nil {
		r.Outcome = stream.Rated[grading.Difficulty]
	} else if errors.Is(err, context.DeadlineExceeded) {
		r.Warning = "it has no level, since grading it needs a longer -timeout"
	}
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

// label is a puzzle's fault, or else its level if it has one.
func label(r *stream.Record) string {
	switch {
	case r.Fault != nil:
		return fault(r)
	case r.Variant == nil && r.Grid == r.Solution:
		return "solved"
	case r.Outcome == stream.OK:
		return ""
	}
	return r.Outcome.Name
}

// draw returns a picture of r's puzzle.
func (p *printer) draw(r *stream.Record, title string, solved, candidates bool) (string, error) {
	var svg strings.Builder
	var err error
	if r.Variant != nil {
		puzzle, options := r.Variant.Puzzle, variant.SVGOptions{Title: title}
		if solved {
			options.Entries = r.Variant.Solution
		}
		if solved && p.book {
			puzzle = withoutSums(puzzle)
		}
		err = variant.WriteSVG(&svg, puzzle, options)
	} else {
		options := sudoku.SVGOptions{Title: title, Candidates: candidates, Board: r.Board}
		if solved {
			options.Entries = r.Solution
		}
		err = sudoku.WriteSVG(&svg, r.Grid, options)
	}
	if p.black {
		return sheet.Blacken(svg.String()), err
	}
	return svg.String(), err
}

func (p *printer) writePicture(_ context.Context, w io.Writer, puzzles []stream.Record) error {
	if len(puzzles) > 1 {
		return console.Usagef("an SVG holds one puzzle, and the input has %d; write a sheet with -o sheet.html", len(puzzles))
	}
	r, title := &puzzles[0], p.title
	if p.column != "" {
		title += " " + r.Note.Label
	} else if r.Variant != nil {
		title = cmp.Or(title, r.Variant.Puzzle.Title)
	}
	if r.Fault != nil {
		title += " (" + fault(r) + ")"
	}
	svg, err := p.draw(r, title, p.solutions, p.candidates)
	if err == nil {
		_, err = io.WriteString(w, svg)
	}
	return err
}
