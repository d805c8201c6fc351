// Package sheet lays out pictures of puzzles as an HTML page to print.
package sheet

import (
	"bufio"
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

//go:embed sheet.html
var layout string

// MostPerPage is the most grids that a page holds.
const MostPerPage = 12

// capacity returns the smallest of the template's layouts with room for so many grids.
func capacity(grids int) int {
	layouts := []int{1, 2, 4, 6, 9, MostPerPage}
	i, _ := slices.BinarySearch(layouts, grids)
	return layouts[i]
}

// A Sheet is puzzles, and then any solutions on pages of their own.
type Sheet struct {
	Title                     string
	PerPage, SolutionsPerPage int // from 1 to MostPerPage
	Puzzles, Solutions        []Figure
}

// A Figure is a grid with its caption.
type Figure struct {
	Number int
	Label  string
	// Draw writes an SVG image that is safe to stand in the page.
	Draw func(io.Writer) error
}

// Caption is for the template.
func (f Figure) Caption() string { return text.OneLine(f.Label) }

// SVG is for the template.
func (f Figure) SVG() (template.HTML, error) {
	var image strings.Builder
	err := f.Draw(&image)
	return template.HTML(image.String()), err
}

// A page is one side of paper.
type page struct {
	Solutions bool
	Capacity  int // the template has a layout for each
	Number    int
	Figures   []Figure
}

// Write writes s as one page that needs no other file.
func (s Sheet) Write(w io.Writer) error {
	var pages []page
	for figures := range slices.Chunk(s.Puzzles, s.PerPage) {
		pages = append(pages, page{false, capacity(s.PerPage), len(pages) + 1, figures})
	}
	for figures := range slices.Chunk(s.Solutions, s.SolutionsPerPage) {
		pages = append(pages, page{true, capacity(s.SolutionsPerPage), len(pages) + 1, figures})
	}
	parsed, err := template.New("sheet").Parse(layout)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	err = parsed.Execute(out, struct {
		Title string
		Pages []page
	}{cmp.Or(text.OneLine(s.Title), "Sudoku"), pages})
	return cmp.Or(err, out.Flush())
}
