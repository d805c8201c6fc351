package main

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"html/template"
	"io"
	"strings"
	"unicode"

	"github.com/sudoku/sudoku"
)

//go:embed sheet.html
var sheetTemplate string

// A page is one side of paper.
type page struct {
	Solutions bool
	Capacity  int // the template has a layout for each
	Number    int
	Figures   []figure
}

// A figure is a grid with its caption.
type figure struct {
	Number  int
	Label   string
	grid    sudoku.Grid
	options sudoku.SVGOptions
}

// SVG is safe in a page, since WriteSVG escapes its text and is given none here.
func (f figure) SVG() (template.HTML, error) {
	var image strings.Builder
	err := sudoku.WriteSVG(&image, f.grid, f.options)
	return template.HTML(image.String()), err
}

func (p *printer) writeSheet(ctx context.Context, w io.Writer, puzzles []record) error {
	layout, err := template.New("sheet").Parse(sheetTemplate)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(writerFunc(func(b []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return w.Write(b)
	}))
	err = layout.Execute(out, struct {
		Title string
		Pages []page
	}{cmp.Or(printable(p.title), "Sudoku"), p.pages(puzzles)})
	return cmp.Or(err, out.Flush())
}

func (p *printer) pages(puzzles []record) (pages []page) {
	add := func(solutions bool, capacity int, f figure) {
		if n := len(pages); n == 0 || pages[n-1].Solutions != solutions || len(pages[n-1].Figures) == capacity {
			pages = append(pages, page{Solutions: solutions, Capacity: capacity, Number: n + 1})
		}
		last := &pages[len(pages)-1]
		last.Figures = append(last.Figures, f)
	}
	for i := range puzzles {
		r := &puzzles[i]
		add(false, p.capacity(len(puzzles)), figure{i + 1, label(r), r.grid, sudoku.SVGOptions{Candidates: p.candidates}})
	}
	for i := 0; i < len(puzzles) && p.solutions; i++ {
		const solutionsAPage = 12
		r := &puzzles[i]
		f := figure{i + 1, label(r), r.grid, sudoku.SVGOptions{Entries: r.solution}}
		if r.outcome == ambiguous {
			f.Label = "one of several"
		}
		add(true, solutionsAPage, f)
	}
	return pages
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

// printable puts a title on one line, with U+FFFD for control characters and invalid bytes.
func printable(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.Join(strings.Fields(title), " "))
}
