package picture

import (
	"html"
	"strings"
	"unicode"

	"github.com/sudoku/sudoku/internal/text"
)

const (
	titleFont    = 72
	titleLeading = 96
	titlePadding = 32
	titleLines   = 5
	// titleWidth is in hundredths of the font size, with room for a wider font than expected.
	titleWidth = gridSize * 98 / titleFont
)

// runeWidth estimates how wide r is, on the high side, in hundredths of the font size. The
// font is the viewer's choice, so there is nothing to measure.
func runeWidth(r rune) int {
	switch {
	case strings.ContainsRune(" !',./:;Ifijlt|r-", r):
		return 34
	case strings.ContainsRune("()[]", r):
		return 41
	case '0' <= r && r <= '9':
		return 66
	case strings.ContainsRune("#+<=>^~", r):
		return 84
	case strings.ContainsRune("%@MWmw", r):
		return 102
	case text.RuneWidth(r) == 0:
		return 5 // Not 0, or a line could hold any number of them.
	case r < 0x80 && !unicode.IsUpper(r) && r != '&':
		return 58
	case r < 0x80 || r < 0x800 && !unicode.IsUpper(r):
		return 80
	case r < 0x10000:
		return 105
	}
	return 130
}

func textWidth(s string) (width int) {
	for _, r := range s {
		width += runeWidth(r)
	}
	return width
}

// wrapTitle breaks a printable line into lines, and ends the last with an ellipsis if
// there is more.
func wrapTitle(title string) (lines []string) {
	for title != "" {
		line, rest := text.Cut(title, titleWidth, runeWidth)
		if len(lines) == titleLines-1 && rest != "" {
			line, _ = text.Cut(title, titleWidth-runeWidth('…'), runeWidth)
			return append(lines, line+"…")
		}
		lines, title = append(lines, line), rest
	}
	return lines
}

func titleHeight(lines []string) int {
	if len(lines) == 0 {
		return 0
	}
	return len(lines)*titleLeading + titlePadding
}

// title draws in a viewport of its own, which keeps any glyph off the grid.
func (c *canvas) title(lines []string, top int) {
	if len(lines) == 0 {
		return
	}
	c.linef(`<svg y="%d" width="%d" height="%d" font-size="%d" fill="%s">`, top, gridSize, titleHeight(lines), titleFont, ink)
	for i, line := range lines {
		c.text(point{gridSize / 2, titlePadding + i*titleLeading + titleLeading/2 - 6}, titleFont, html.EscapeString(line))
	}
	c.linef(`</svg>`)
}
