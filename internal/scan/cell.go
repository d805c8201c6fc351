package scan

import (
	"bytes"
	"strconv"
	"strings"
)

type cellKind uint8

const (
	emptyCell cellKind = iota // nothing was written: a blank, or padding
	markCell                  // a blank that was written, such as 0 or NA
	digitCell
	badCell
)

type cell struct {
	kind   cellKind
	value  uint8
	column int32
	text   string // an excerpt, for a badCell only
}

// markSymbols are the blanks of one character.
const markSymbols = "0._-xX*"

func isCellSymbol(b byte) bool { return isDigit(b) || isOneOf(b, markSymbols) }

func (l *line) cell(f field) cell {
	c := cell{column: f.from + 1}
	if c.kind, c.value = readCell(f.in(l.text)); c.kind == badCell {
		c.text = excerpt(l.source(f))
	}
	return c
}

func readCell(text []byte) (cellKind, uint8) {
	switch {
	case len(text) == 0:
		return emptyCell, 0
	case isDigit(text[0]) && (len(text) == 1 || addsNothing(text[1:])):
		if text[0] == '0' {
			return markCell, 0
		}
		return digitCell, text[0] - '0'
	case len(text) == 1 && isCellSymbol(text[0]), isMissing(text):
		return markCell, 0
	}
	return badCell, 0
}

func isCell(text []byte) bool {
	kind, _ := readCell(text)
	return kind != badCell
}

// addsNothing reports whether text is a fraction and an exponent of zero, as
// after the 3 in 3.0, 3., 3,00 and 3.000e+00.
func addsNothing(text []byte) bool {
	if text[0] == '.' || bytes.HasPrefix(text, []byte(",0")) {
		text = bytes.TrimLeft(text[1:], "0")
	}
	if len(text) == 0 {
		return true
	}
	if text[0]|0x20 != 'e' {
		return false
	}
	if text = text[1:]; len(text) > 0 && isOneOf(text[0], "+-") {
		text = text[1:]
	}
	return len(text) > 0 && consistsOf(text, "0")
}

func isMissing(text []byte) bool {
	if len(text) > len("np.nan") {
		return false
	}
	for _, word := range []string{"NA", "NaN", "<NA>", "None", "null", "nil", "np.nan", "pd.NA"} {
		if len(word) == len(text) && strings.EqualFold(string(text), word) {
			return true
		}
	}
	return false
}

// isSlip reports whether text, which is not a cell, is what a slip of the
// finger makes of one: a single character or a small number.
func isSlip(text []byte) bool {
	return len(text) == 1 || text[1] == '.' && addsNothing(text[1:]) || len(text) <= 3 && consistsOf(text, "0123456789.,-+")
}

// number returns the whole number in c, if that is what it holds.
func (c cell) number() (int, bool) {
	if c.kind != badCell {
		return int(c.value), c.kind != emptyCell
	}
	n, err := strconv.Atoi(strings.TrimSuffix(c.text, ".0"))
	return n, err == nil
}

// stem returns a label without its digits: "Row " for "Row 7".
func stem(label string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, label)
}
