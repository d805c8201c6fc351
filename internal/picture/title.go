package picture

import (
	"html"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

const (
	titleFont    = 72
	titleLeading = 96
	titlePadding = 32
	titleLines   = 5
	// A title that is too long keeps from leastEndLines to mostEndLines of its end.
	leastEndLines, mostEndLines = 3, 15
	// titleWidth is in hundredths of the font size, with room for a wider font than expected.
	titleWidth = gridSize * 98 / titleFont
)

func textWidth(s string) (width int) {
	for _, r := range s {
		width += text.FontWidth(r)
	}
	return width
}

// wrapTitle breaks a printable line into lines. If there are too many, an ellipsis stands
// for the middle, since a step's sentence ends in its conclusion. A long conclusion takes
// lines from the start, and after that makes the title taller.
func wrapTitle(title string) (lines []string) {
	conclusion, conclusionLines := "", 0
	if at := strings.LastIndex(title, ", so "); at >= 0 {
		conclusion = title[at+len(", "):]
	}
	for line, rest := "", title; rest != ""; {
		line, rest = text.Cut(rest, titleWidth, text.FontWidth)
		if lines = append(lines, line); len(rest) < len(conclusion) {
			conclusionLines++
		}
	}
	endLines := min(max(conclusionLines, leastEndLines), mostEndLines)
	startLines := max(titleLines-endLines, 1)
	if len(lines) <= startLines+endLines {
		return lines
	}
	start, end := lines[:startLines], lines[len(lines)-endLines:]
	beforeGap, _ := text.Cut(start[startLines-1], titleWidth-text.FontWidth('…'), text.FontWidth)
	start[startLines-1] = beforeGap + "…"
	// The tail of one clause could be read as going on from the head of another.
	if _, clause, found := strings.Cut(end[0], "; "); found && conclusionLines < endLines {
		end[0] = clause
	}
	return slices.Concat(start, end)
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
