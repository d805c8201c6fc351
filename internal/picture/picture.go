// Package picture draws a grid, and a step on it, as SVG.
//
// It styles by attributes alone and defines nothing to refer to, so that pictures
// in one page cannot affect each other. Shape carries every meaning, and colour only
// repeats it. All arithmetic is in integers, so every platform gives the same bytes.
package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"html"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/text"
)

// A Picture is what to draw. Everything in it must be in range.
type Picture struct {
	Title  string
	Cells  [81]Cell
	Step   *logic.Step // may be nil
	Tagged bool        // see [Tagger]
}

// A Cell holds a digit or pencil marks.
type Cell struct {
	Digit      uint8 // 0 if empty
	Clue       bool
	Candidates uint16 // bit d-1 is digit d
}

// Lengths are in quarters of a pixel. The grid's top left corner is the origin.
const (
	perPixel  = 4
	cellSize  = 256
	gridSize  = 9 * cellSize
	markPitch = 78 // from one pencil mark to the next
	edge      = 24 // round a bare grid
	labelEdge = 112

	digitFont = 160
	markFont  = 56
	labelFont = 52
)

const (
	paper     = "#fff"
	ink       = "#1b1f24"
	pencilInk = "#454c54"
	ruleInk   = "#8b929b"
	entryInk  = "#2563c9"
)

type point struct{ x, y int }

func cellCorner(cell int) point { return point{cell % 9 * cellSize, cell / 9 * cellSize} }

func cellCentre(cell int) point { return cellCorner(cell).plus(point{cellSize / 2, cellSize / 2}) }

func markCentre(c logic.Candidate) point {
	return cellCentre(c.Cell()).plus(point{(c.Digit()%3 - 1) * markPitch, (c.Digit()/3 - 1) * markPitch})
}

// A canvas collects the elements of an image, from the back to the front.
type canvas struct {
	bytes.Buffer
	tags Tagger
}

func (c *canvas) linef(format string, args ...any) {
	fmt.Fprintf(c, format, args...)
	c.WriteByte('\n')
}

// group draws elements that share attributes.
func (c *canvas) group(attributes string, draw func()) {
	c.linef(`<g %s>`, attributes)
	draw()
	c.linef(`</g>`)
}

// text centres a word on a point. It places the baseline itself, since not every
// renderer knows dominant-baseline.
func (c *canvas) text(at point, size int, word string) {
	c.linef(`<text x="%d" y="%d">%s</text>`, at.x, at.y+size*36/100, word)
}

func (c *canvas) digit(at point, size, digit int) { c.text(at, size, string(rune('0'+digit))) }

// SVG returns the image.
func (p *Picture) SVG() []byte {
	h := newHighlight(p)
	title := text.OneLine(p.Title)
	lines := wrapTitle(title)
	left, right, above, below := edge, edge, edge, edge
	if p.Step != nil {
		left, right, above, below = labelEdge+edge, 2*edge, labelEdge, keyHeight
	}
	top := above + titleHeight(lines)
	width, height := left+gridSize+right, top+gridSize+below

	c := canvas{tags: Tagger(p.Tagged)}
	c.linef(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="%d %d %d %d" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" text-anchor="middle">`, width/perPixel, height/perPixel, -left, -top, width, height)
	c.linef(`<title>%s</title>`, html.EscapeString(cmp.Or(title, "Sudoku")))
	c.linef(`<rect x="%d" y="%d" width="%d" height="%d" rx="%d" fill="%s"/>`, -left, -top, width, height, edge, paper)
	c.title(lines, -top)
	h.drawBlockedLines(&c)
	h.drawTints(&c)
	c.rules()
	c.tags.Grid(&c, gridSize)
	h.drawGroups(&c)
	h.drawBlockers(&c)
	h.drawFrames(&c)
	drawArrows(&c, h)
	c.digits(p)
	c.pencilMarks(h)
	h.drawMarks(&c)
	h.drawTags(&c)
	if p.Step != nil {
		c.tags.Labels(&c, c.labels)
		h.drawKey(&c)
	}
	c.linef(`</svg>`)
	return c.Bytes()
}

func (c *canvas) rules() {
	var thin, thick string
	for i := 1; i < 9; i++ {
		cross := fmt.Sprintf("M%d 0v%dM0 %[1]dh%[2]d", i*cellSize, gridSize)
		if i%3 == 0 {
			thick += cross
		} else {
			thin += cross
		}
	}
	c.linef(`<path d="%s" fill="none" stroke="%s" stroke-width="4"/>`, thin, ruleInk)
	c.linef(`<path d="%sM0 0h%dv%[2]dH0z" fill="none" stroke="%s" stroke-width="16"/>`, thick, gridSize, ink)
}

// digits draws the clues upright and bold, and the entries slanted and light.
func (c *canvas) digits(p *Picture) {
	draw := func(clues bool, style string) {
		c.group(fmt.Sprintf(`font-size="%d" %s`, digitFont, style), func() {
			for i, cell := range p.Cells {
				if cell.Digit != 0 && cell.Clue == clues {
					c.digit(cellCentre(i), digitFont, int(cell.Digit))
				}
			}
		})
	}
	draw(true, `font-weight="bold" fill="`+ink+`"`)
	draw(false, `font-style="italic" fill="`+entryInk+`"`)
}

func (c *canvas) pencilMarks(h *highlight) {
	c.group(fmt.Sprintf(`font-size="%d" fill="%s"`, markFont, pencilInk), func() {
		for candidate := range logic.Candidate(len(h.roles)) {
			if h.isPencilled(candidate) {
				digit := candidate.Digit() + 1
				c.tags.Mark(c, digit, func() { c.digit(markCentre(candidate), markFont, digit) })
			}
		}
	})
}

// labels names the rows and columns as a step's sentence does.
func (c *canvas) labels() {
	c.group(fmt.Sprintf(`font-size="%d" fill="%s"`, labelFont, pencilInk), func() {
		for i := range 9 {
			along := i*cellSize + cellSize/2
			c.text(point{-labelEdge/2 - 8, along}, labelFont, fmt.Sprint("r", i+1))
			c.text(point{along, -labelEdge / 2}, labelFont, fmt.Sprint("c", i+1))
		}
	})
}
