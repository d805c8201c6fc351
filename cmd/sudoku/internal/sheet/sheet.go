// Package sheet lays out pictures of puzzles as an HTML page to print: a sheet, or a book.
//
// It breaks the pages itself, and leaves the browser only to fill them, so that page numbers
// hold whatever the fonts. All lengths are in millimetres.
package sheet

import (
	"bufio"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/sudoku/sudoku/internal/text"
)

//go:embed sheet.html
var markup string

// MostPerPage is the most grids that a page holds.
const MostPerPage = 12

// A Sheet is puzzles, and then any solutions on pages of their own.
type Sheet struct {
	Title     string
	Book      bool // with a title page, contents, and an opening for each chapter
	Paper     Paper
	PerPage   int // of puzzles, up to MostPerPage; 0 for as many as are easy to read
	Chapters  []Chapter
	Solutions []Figure

	// Warn is told where the pages fall short of what was asked.
	Warn func(format string, args ...any)
}

// A Chapter is puzzles that start on a new page. Only a book shows its name.
type Chapter struct {
	Name    string
	Puzzles []Figure
}

// Write writes s as one page that needs no other file.
func (s Sheet) Write(w io.Writer) error {
	s.Title = cmp.Or(text.OneLine(s.Title), "Sudoku")
	l := &layout{Sheet: s}
	l.Width, l.Height = s.Paper.area()
	layOut := l.sheet
	if s.Book {
		layOut = l.book
	}
	if err := layOut(); err != nil {
		return err
	}
	if l.firstShortPage > 0 {
		s.Warn("some pages hold fewer than %d puzzles, to keep cages' sums at %d pt and leave room for text; the first is page %d",
			s.PerPage, leastSumFont, l.firstShortPage)
	}
	parsed, err := template.New("sheet").Funcs(template.FuncMap{
		"mm":          func(length float64) string { return fmt.Sprintf("%.2fmm", length) },
		"styles":      func() []style { return styles },
		"margin":      func() float64 { return margin },
		"innerMargin": func() float64 { return innerMargin },
		"columnGap":   func() float64 { return columnGap },
		"rowGap":      func() float64 { return rowGap },
	}).Parse(markup)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	return cmp.Or(parsed.Execute(out, l), out.Flush())
}

// sheet lays out pages that each have the title above them.
func (l *layout) sheet() error {
	const mostLines, pageNumberWidth, ruleHeight = 4, 30, 4
	width := l.Width - pageNumberWidth
	l.Header = block{Style: headerStyle, Text: l.Title}
	if l.Header.lines(width) > 1 {
		l.Header.Style = longHeaderStyle
	}
	if start, rest := l.Header.split(width, mostLines); rest.Text != "" {
		l.Header.Text = start.Text + "…"
		l.Warn("the title is cut after %d characters, to fit above a page", len([]rune(start.Text)))
	}
	l.HeaderHeight = max(l.Header.height(width), headerStyle.Leading) + ruleHeight
	l.room = l.Height - l.HeaderHeight
	for _, c := range l.Chapters {
		l.turnPage()
		if err := l.place(c.Puzzles, false); err != nil {
			return err
		}
	}
	if len(l.Solutions) == 0 {
		return nil
	}
	l.part = "Solutions"
	l.turnPage()
	return l.place(l.Solutions, true)
}

// A layout is the pages of a Sheet in the making. The template reads its exported fields.
type layout struct {
	Sheet
	Width, Height float64 // within the margins
	Header        block   // of a plain sheet
	HeaderHeight  float64
	Pages         []*page

	part           string  // what new pages belong to
	room, left     float64 // the height free on a new page, and on the last one
	firstShortPage int     // that has fewer puzzles than PerPage, though more follow
}

// A page is one side of paper. Its text stands above its grids.
type page struct {
	Number int
	Part   string
	Blocks []block
	Grid   grid
	Slots  []slot
	Rest   []block // what the only figure's slot had no room for
}

func (l *layout) page() *page { return l.Pages[len(l.Pages)-1] }

func (l *layout) turnPage() {
	l.Pages, l.left = append(l.Pages, &page{Number: len(l.Pages) + 1, Part: l.part}), l.room
}

// write adds text, and goes on to new pages as it needs. It keeps a short block whole.
func (l *layout) write(blocks ...block) {
	for _, b := range blocks {
		if height := b.height(l.Width); height > l.left && height < l.room/4 {
			l.turnPage()
		}
		for {
			start, rest := b.split(l.Width, int((l.left-b.Style.Space)/b.Style.Leading))
			if p := l.page(); start.Text != "" && len(p.Slots) > 0 {
				p.Rest = append(p.Rest, start)
			} else if start.Text != "" {
				p.Blocks = append(p.Blocks, start)
			}
			l.left -= start.height(l.Width)
			if b = rest; b.Text == "" {
				break
			}
			l.turnPage()
		}
	}
}
