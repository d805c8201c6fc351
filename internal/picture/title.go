package picture

import (
	"html"
	"strings"
	"unicode"
)

const (
	titleFont    = 72
	titleLeading = 96
	titlePadding = 32
	titleLines   = 5
	// titleWidth is in hundredths of the font size, with room for a wider font than expected.
	titleWidth = gridSize * 98 / titleFont
)

// cleanText returns s as one line that XML can hold. Runs of white space become a
// space, and other control characters and invalid bytes become U+FFFD.
func cleanText(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, strings.Join(strings.Fields(s), " "))
}

// runeWidth estimates, on the high side, in hundredths of the font size. The font is
// the viewer's choice, so there is nothing to measure.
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
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 5 // Not 0, so that a line holds only so many.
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

// wrapTitle breaks a clean text into lines, and ends the last with an ellipsis if
// there is more.
func wrapTitle(text string) (lines []string) {
	for text != "" {
		line, rest := cutLine(text, titleWidth)
		if len(lines) == titleLines-1 && rest != "" {
			line, _ = cutLine(text, titleWidth-runeWidth('…'))
			return append(lines, line+"…")
		}
		lines, text = append(lines, line), rest
	}
	return lines
}

// cutLine cuts at the last space that fits, or else within the word.
func cutLine(text string, room int) (line, rest string) {
	space := 0
	for i, r := range text {
		if r == ' ' {
			space = i
		}
		if room -= runeWidth(r); room >= 0 {
			continue
		}
		if space > 0 {
			return text[:space], text[space+1:]
		}
		return text[:i], text[i:]
	}
	return text, ""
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
