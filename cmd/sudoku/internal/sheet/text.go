package sheet

import (
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

// A style has the measures of a class of text. The template makes its CSS from them.
type style struct {
	Class          string
	Font           float64 // in points
	Leading, Space float64 // the height of a line, and what a block takes besides its lines
	Indent         float64 // the width that its lines cannot use
}

var (
	titleStyle       = style{Class: "title", Font: 34, Leading: 14, Space: 12}
	longTitleStyle   = style{Class: "title-long", Font: 16, Leading: 7, Space: 12}
	subtitleStyle    = style{Class: "subtitle", Font: 12, Leading: 6}
	entryStyle       = style{Class: "entry", Font: 12, Leading: 5.5, Indent: 18}
	rangeStyle       = style{Class: "range", Font: 8.5, Leading: 4, Space: 3.5}
	kickerStyle      = style{Class: "kicker", Font: 9, Leading: 4}
	headingStyle     = style{Class: "heading", Font: 22, Leading: 9.5, Space: 5}
	longHeadingStyle = style{Class: "heading-long", Font: 12, Leading: 5.5, Space: 5}
	ruleStyle        = style{Class: "rule", Font: 9.5, Leading: 4.3, Space: 1.5}
	headerStyle      = style{Class: "header", Font: 15, Leading: 7}
	longHeaderStyle  = style{Class: "header-long", Font: 10, Leading: 4.5}
	captionStyle     = style{Class: "caption", Font: 9, Leading: 5}
	creditStyle      = style{Class: "credit", Font: 8.5, Leading: 3.8, Space: 0.7}
	proseStyle       = style{Class: "prose", Font: 8.5, Leading: 3.8, Space: 0.7}

	styles = []style{titleStyle, longTitleStyle, subtitleStyle, entryStyle, rangeStyle, kickerStyle, headingStyle,
		longHeadingStyle, ruleStyle, headerStyle, longHeaderStyle, captionStyle, creditStyle, proseStyle}
)

// A block is a paragraph.
type block struct {
	Style style
	Text  string // printable, and on one line
	Page  *int   // that an entry of the contents leads to
}

// paragraphs returns a block for each line of any text that is not blank.
func paragraphs(s style, source string) (blocks []block) {
	for line := range strings.Lines(source) {
		if line = text.OneLine(line); line != "" {
			blocks = append(blocks, block{Style: s, Text: line})
		}
	}
	return blocks
}

// cutLine returns what follows the first line. The font is the browser's choice, so this allows for
// a wide one. The browser breaks the lines anew, and then needs no more of them than were counted.
func (s style) cutLine(source string, width float64) (rest string) {
	const units, allowance = 100, 1.1
	room := (width - s.Indent) / (s.Font * point * allowance) * units
	_, rest = text.Cut(source, int(room), text.FontWidth)
	return rest
}

func (b block) lines(width float64) (n int) {
	for rest := b.Text; rest != ""; n++ {
		rest = b.Style.cutLine(rest, width)
	}
	return n
}

func (b block) height(width float64) float64 {
	if b.Text == "" {
		return 0
	}
	return float64(b.lines(width))*b.Style.Leading + b.Style.Space
}

// split returns at most so many lines of b, and the rest.
func (b block) split(width float64, lines int) (start, rest block) {
	start, rest = b, b
	for ; lines > 0 && rest.Text != ""; lines-- {
		rest.Text = b.Style.cutLine(rest.Text, width)
	}
	start.Text = strings.TrimSpace(strings.TrimSuffix(b.Text, rest.Text))
	return start, rest
}

func heightOf(blocks []block, width float64) (height float64) {
	for _, b := range blocks {
		height += b.height(width)
	}
	return height
}
