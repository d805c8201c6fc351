// Package text prepares words for people to read. It counts nouns, makes a stranger's
// text safe to show, and breaks lines.
package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plural gives "1 step" or "2 steps".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Sentence gives a clause a full stop and, unless it starts with a name such as r1c2, a capital.
func Sentence(clause string) string {
	word, _, _ := strings.Cut(clause, " ")
	if word != "" && word[0] < utf8.RuneSelf && !strings.ContainsFunc(word, unicode.IsDigit) {
		clause = strings.ToUpper(clause[:1]) + clause[1:]
	}
	return strings.TrimSuffix(clause, ".") + "."
}

// And gives "a, b and c".
func And(words []string) string { return Series(words, " and ") }

// Or gives "a, b or c".
func Or(words []string) string { return Series(words, " or ") }

// Series joins words with commas, but for the last two.
func Series(words []string, beforeLast string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + beforeLast + words[last]
}

// IsCommand reports whether a terminal or a browser would obey r rather than show it:
// whether r can move the cursor, reorder a line or start an escape sequence.
func IsCommand(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Escape writes as \n, \x1b or \u202e each character for which [IsCommand] holds, and each
// byte that is no character. It suits messages, whose reader needs to know what was there.
func Escape(s string) string {
	var escaped strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if IsCommand(r) || r == utf8.RuneError && size == 1 {
			escaped.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		} else {
			escaped.WriteString(s[:size])
		}
		s = s[size:]
	}
	return escaped.String()
}

// Printable puts U+FFFD in place of all that [Escape] would escape, and of the two
// characters that XML forbids besides. It suits names in a table.
func Printable(s string) string { return replaceCommands(s, unicode.ReplacementChar) }

// Blanked is [Printable] with a space for each such character. It suits a clause of a sentence.
func Blanked(s string) string { return replaceCommands(s, ' ') }

func replaceCommands(s string, with rune) string {
	return strings.Map(func(r rune) rune {
		if IsCommand(r) || r == 0xFFFE || r == 0xFFFF {
			return with
		}
		return r
	}, s)
}

// OneLine is [Printable] for titles and captions. It turns each run of white space into one
// space. It also drops the invisible marks of direction, which Arabic and Hebrew titles
// often hold, so that they do not show as U+FFFD.
func OneLine(s string) string {
	s = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, s)
	return Printable(strings.Join(strings.Fields(s), " "))
}
