package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// RuneWidth returns the columns that r takes in a terminal: 0 for an accent or an invisible
// character, 2 for a wide one as in Chinese or Japanese, and otherwise 1.
func RuneWidth(r rune) int {
	const softHyphen = '\u00ad' // Unicode calls it invisible, but terminals show it.
	if r != softHyphen && unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Width returns the columns that one printable line takes in a terminal.
func Width(line string) (columns int) {
	for _, r := range line {
		columns += RuneWidth(r)
	}
	return columns
}

// FontWidth estimates how wide r is, on the high side, in hundredths of the font size. The
// font is the viewer's choice, so there is nothing to measure.
func FontWidth(r rune) int {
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
	case RuneWidth(r) == 0:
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

// Wrap breaks one printable line as [Cut] does, into lines of at most so many columns.
// An empty text has no lines.
func Wrap(s string, columns int) (lines []string) {
	for s != "" {
		var line string
		line, s = Cut(s, columns, RuneWidth)
		lines = append(lines, line)
	}
	return lines
}

// Cut returns the start of s that fits the room, and the rest. It cuts between words,
// where it drops a space, and within a word only if that word is too long for a line.
// The line has at least one character, even if that does not fit.
func Cut(s string, room int, widthOf func(rune) int) (line, rest string) {
	var previous rune
	for i, r := range s {
		switch {
		case i == 0:
		case r == ' ':
			line, rest = s[:i], s[i+1:]
		case previous != ' ' && canBreakBetween(previous, r):
			line, rest = s[:i], s[i:]
		}
		if room -= widthOf(r); room < 0 && i > 0 && widthOf(r) > 0 {
			if line == "" {
				return s[:i], s[i:]
			}
			return line, rest
		}
		previous = r
	}
	return s, ""
}

// canBreakBetween reports whether a line may end between two characters with no space. Chinese
// and Japanese have no spaces, and allow that anywhere but between a word and its punctuation.
func canBreakBetween(before, after rune) bool {
	opens := func(r rune) bool { return unicode.In(r, unicode.Ps, unicode.Pi) }
	trails := unicode.IsPunct(after) && !opens(after) || unicode.Is(unicode.Lm, after) // such as 。 and ー
	joined := RuneWidth(before) == 0 || RuneWidth(after) == 0
	return (isUnspaced(before) || isUnspaced(after)) && !opens(before) && !trails && !joined
}

// isUnspaced reports whether r belongs to a script that is written without spaces.
func isUnspaced(r rune) bool {
	switch width.LookupRune(r).Kind() {
	case width.EastAsianWide, width.EastAsianHalfwidth:
		return true
	case width.EastAsianFullwidth:
		return unicode.IsPunct(r) // The others are Latin letters and digits, as in ｒ６ｃ４.
	}
	return false
}
