package sheet

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/sudoku/sudoku/internal/text"
)

// A Figure is a grid with its caption. Its words may be any text.
type Figure struct {
	Number               int
	Label                string // its level, or its fault
	Title, Author, Prose string
	Rules                []string // for its chapter to state; the first is the basic rule

	Size      int
	Classic   bool
	FinePrint bool // it has pencil marks, or the marks of rules

	// Draw returns an SVG image that is safe to stand in the page.
	Draw func() (string, error)
}

const (
	leastSumFont = 6 // points
	columnGap    = 6
	rowGap       = 4
)

// A shape is a figure with the measures of its picture, each as a share of the picture's width.
type shape struct {
	*Figure
	solution          bool
	height, cell, sum float64 // sum is the font of the cages' sums, or 0
}

var (
	viewBoxPattern = regexp.MustCompile(`viewBox="\S+ \S+ (\d+) (\d+)"`)
	scalePattern   = regexp.MustCompile(`transform="scale\(([\d.]+)\)`)
	sumPattern     = regexp.MustCompile(`font-size="(\d+)"[^>]* class="sum"`)
)

// measure reads the picture itself, since a key makes it taller, and clues outside the grid make its cells smaller.
func measure(f *Figure, solution bool) (shape, error) {
	svg, err := f.Draw()
	number := func(pattern *regexp.Regexp, group int) (n float64) {
		if match := pattern.FindStringSubmatch(svg); match != nil {
			n, _ = strconv.ParseFloat(match[group], 64) // The pattern has checked the digits.
		}
		return n
	}
	width := number(viewBoxPattern, 1)
	s := shape{Figure: f, solution: solution, height: number(viewBoxPattern, 2) / width, cell: 0.98 / float64(f.Size)}
	if !f.Classic {
		const cellSide = 100 // in a variant's picture, before it is scaled
		scale := number(scalePattern, 1) / width
		s.cell, s.sum = cellSide*scale, number(sumPattern, 1)*scale
	}
	return s, err
}

// widthForSums returns the least width at which the sums are large enough, however a browser rounds.
func (s shape) widthForSums() float64 {
	if s.sum == 0 {
		return 0
	}
	return (leastSumFont + 0.01) * point / s.sum
}

// comfort returns how many such grids a page should hold at most, and the least side of a cell on a page of n.
func (s shape) comfort(n int) (most int, cell float64) {
	switch {
	case s.solution && s.FinePrint:
		return MostPerPage, 5.4
	case s.solution:
		return MostPerPage, 3.8
	case s.Size > 9:
		return 2, 6.2
	case s.Classic && s.Prose == "" && n <= 2: // Two share even a small page, or a chapter's first.
		return 2, 4.5
	case s.FinePrint:
		return 4, 7.5
	}
	return 6, 6.5
}

// A grid divides the free part of a page into slots of one size.
type grid struct {
	Columns       int
	Width, Height float64 // of a slot
}

// gridOf returns the grid of n slots that gives a square picture the most room.
func gridOf(n int, width, height float64) (best grid) {
	for columns := 1; columns <= n; columns++ {
		across, down := float64(columns), float64((n+columns-1)/columns)
		g := grid{columns, (width - (across-1)*columnGap) / across, height/down - rowGap}
		if columns == 1 || g.side() > best.side() {
			best = g
		}
	}
	return best
}

func (g grid) side() float64 { return min(g.Width, g.Height-captionStyle.Leading) }

// A slot is a figure as it stands on its page.
type slot struct {
	*Figure
	Width   float64 // of the picture
	Caption string
	Notes   []block // below the picture
}

// SVG is for the template.
func (s slot) SVG() (template.HTML, error) {
	svg, err := s.Draw()
	return template.HTML(svg), err
}

// in gives the picture all the room that its words leave in a slot of g.
func (s shape) in(g grid) slot {
	with := func(caption string, notes []block) slot {
		if s.solution { // Its puzzle has them.
			notes = nil
		}
		height := g.Height - captionStyle.Leading - heightOf(notes, g.Width)
		return slot{s.Figure, min(g.Width, height/s.height), caption, notes}
	}
	title, notes := text.OneLine(s.Title), paragraphs(proseStyle, s.Prose)
	if author := text.OneLine(s.Author); author != "" {
		notes = slices.Insert(notes, 0, block{Style: creditStyle, Text: "by " + author})
	}
	caption := cmp.Or(title, s.Label)
	if title != "" && s.Label != "" {
		caption = title + " (" + s.Label + ")"
	}
	fits := func(t slot) bool {
		return captionStyle.cutLine(fmt.Sprintf("No. %d   %s", s.Number, t.Caption), t.Width) == ""
	}
	if whole := with(caption, notes); fits(whole) {
		return whole
	}
	// What the caption has no room for goes below the picture.
	if short := with(s.Label, slices.Concat(paragraphs(creditStyle, title), notes)); fits(short) || s.solution {
		return short
	}
	return with("", slices.Concat(paragraphs(creditStyle, caption), notes))
}

// widest returns the width of a picture that has a whole page.
func (l *layout) widest(s shape) float64 {
	return min(l.Width, (l.room-rowGap-captionStyle.Leading)/s.height)
}

// leastWidth returns what a picture needs to be one of n on a page. It is infinite if n is too many.
func (l *layout) leastWidth(s shape, n int) float64 {
	most, cell := s.comfort(n)
	width := cell / s.cell
	if l.PerPage > 0 && !s.solution {
		// The user has chosen the size, and text may take only a part of that.
		most, width = l.PerPage, gridOf(n, l.Width, l.room).side()*0.6/s.height
	}
	if n > most {
		return math.Inf(1)
	}
	return min(max(width, s.widthForSums()), l.widest(s))
}

// place sets figures on the rest of the last page, and on new ones.
func (l *layout) place(figures []Figure, solutions bool) error {
	shapes := make([]shape, len(figures))
	for i := range figures {
		s, err := measure(&figures[i], solutions)
		if err != nil {
			return err
		}
		if shapes[i] = s; !solutions && s.widthForSums() > l.widest(s) {
			fault := fmt.Errorf("puzzle %d needs a width of %.0f mm for sums of %d pt, and the page gives it %.0f",
				s.Number, math.Ceil(s.widthForSums()), leastSumFont, math.Floor(l.widest(s)))
			if l.Paper != (Paper{}) {
				return fmt.Errorf("%w; choose a larger -paper", fault)
			}
			l.Warn("%v, so they are smaller; choose a larger -paper", fault)
		}
	}
	for i := 0; i < len(shapes); {
		if len(l.page().Slots) > 0 {
			l.turnPage()
		}
		p := l.page()
		// The end of a run stays at the run's size. Otherwise a few puzzles grow to fill their page.
		keepsSize := solutions || l.PerPage > 0 || i > 0 && shapes[i-1].Size == shapes[i].Size && shapes[i].Prose == ""
		p.Grid, p.Slots = l.fill(shapes[i:], keepsSize)
		if len(p.Slots) == 0 && l.left < l.room {
			l.turnPage()
			continue
		}
		if len(p.Slots) == 0 {
			l.runOn(shapes[i])
		}
		if i += len(p.Slots); !solutions && i < len(shapes) && len(p.Slots) < l.PerPage {
			l.firstShortPage = cmp.Or(l.firstShortPage, p.Number)
		}
	}
	return nil
}

// fill returns the grid in which the rest of the page takes the most of the next figures.
func (l *layout) fill(next []shape, keepsSize bool) (best grid, most []slot) {
	for n := MostPerPage; n >= max(len(most), 1); n-- {
		g := gridOf(n, l.Width, l.left)
		var slots []slot
		for _, s := range next[:min(n, len(next))] {
			slot := s.in(g)
			if slot.Width < l.leastWidth(s, n) {
				break
			}
			slots = append(slots, slot)
		}
		if len(slots) > len(most) || len(slots) == len(most) && !keepsSize {
			best, most = g, slots
		}
	}
	return best, most
}

// runOn gives a new page to a figure whose words are too long for it, and lets them run on.
func (l *layout) runOn(s shape) {
	p := l.page()
	p.Grid = gridOf(1, l.Width, l.room)
	slot := s.in(p.Grid)
	notes := slot.Notes
	slot.Width, slot.Notes = max(l.leastWidth(s, 1), l.widest(s)*2/3), nil
	p.Grid.Height = captionStyle.Leading + slot.Width*s.height
	p.Slots, l.left = append(p.Slots, slot), l.room-p.Grid.Height-rowGap
	l.write(notes...)
}
