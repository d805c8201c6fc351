package scan

import (
	"bytes"
	"slices"
)

type rowKind uint8

const (
	textLine rowKind = iota // a title
	ruleLine                // a horizontal line

	cellRow     // a row of a grid, perhaps mistyped
	fillerRow   // ",,,,,,,," or "---------": a row of blanks, or else padding
	countingRow // 0 to 8 or 1 to 9: a row, or else a header
	doubtfulRow // words in the shape of a row: a title, or else a mistyped row
	numberRow   // a short number: a title, or else what is left of a row
	namesRow    // a header such as "c1,c2,..."
)

// maxCells bounds what is kept of a row. A wider one is a fault in any case.
const maxCells = 32

// A row is a line that may be part of a grid.
type row struct {
	kind       rowKind
	line       int
	gap        gap // above it
	width      int // its number of fields
	first, end int // the bounds of the fields that are not empty
	cells      []cell
	good, bad  int   // how many of those fields are cells, and how many are not
	blanks     uint8 // the blankBits that it uses
	names      heading

	delimited, compact, spaces bool // as in cut
	pitch                      int
}

// The ways of writing a blank that can also draw a line or pad a sheet.
const (
	emptyBit = 1 << iota
	spaceBit
	dashBit
	underscoreBit
	starBit
	otherBit
)

func blankBit(text []byte) uint8 {
	switch string(text) {
	case "-":
		return dashBit
	case "_":
		return underscoreBit
	case "*":
		return starBit
	}
	return otherBit
}

func (r *row) at(column int) cell {
	if i := column - r.first; i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return cell{}
}

// isBlank is false for white space that could be a row of blanks.
func isBlank(text []byte) bool {
	if skipSpaces(text, 0) < len(text) {
		return false
	}
	tabs := bytes.Count(text, []byte("\t"))
	return tabs < 8 && (tabs > 0 || pitchOf(len(text)) == 0)
}

func isComment(text []byte) bool {
	text = text[skipSpaces(text, 0):]
	if len(text) > 0 && text[0] == '#' {
		isColumnName := len(text) > 1 && isOneOf(text[1], ",;")
		return !isColumnName && !isSheetError(text)
	}
	return hasPrefix(text, "//", "```", "% ")
}

func isSheetError(text []byte) bool {
	return hasPrefix(text, "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!")
}

func hasPrefix(text []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(text, []byte(p)) })
}

// beforeComment returns the line up to a comment that follows its cells.
func beforeComment(text []byte) field {
	for at := 2; at < len(text)-1; at++ {
		if text[at] != '#' && (text[at] != '/' || text[at+1] != '/') || text[at-1] != ' ' {
			continue
		}
		// After a separator it could be a bad cell, which must not turn into an empty one.
		before := bytes.TrimRight(text[:at], " ")
		if len(before) > 0 && (!isOneOf(before[len(before)-1], ",;\t") || isOneOf(text[at+1], " /")) {
			return span(0, len(before))
		}
	}
	return span(0, len(text))
}

func isDecoration(text []byte) bool {
	return consistsOf(text, "-=+_*~|!:.'`\",;/\\<> \t") && bytes.ContainsAny(text, "-=+_*~")
}

// row reads a line that is neither blank nor a comment, and decides its kind.
func (sp *splitter) row(l *line) row {
	within := beforeComment(l.text)
	c := sp.cut(l.text, within)
	r := newRow(l, c)
	// A spreadsheet that does not know the separator keeps a whole row in one cell.
	if r.bad == 1 && r.good == 0 {
		if lone := c.fields[r.first]; lone.len() >= 8 && lone.len() < within.len() {
			if inner := newRow(l, sp.cut(l.text, lone)); inner.kind > ruleLine && inner.width >= 8 {
				r = inner
			}
		}
	}
	if isDecoration(l.text) && (r.bad > 0 || r.good > 9 || r.good < 9 && (!r.delimited || r.width < 9)) {
		r.kind = ruleLine
	}
	if r.kind == cellRow && r.width < 9 && isNumber(within.trim(l.text).in(l.text)) {
		r.kind = numberRow
	}
	return r
}

// isNumber accepts what numbers a puzzle, rates it or gives its size: "12", "4.5", "9 9".
func isNumber(text []byte) bool {
	if len(text) == 3 && text[0] == text[2] && isOneOf(text[0], "39") && isOneOf(text[1], " \t,;xX*") {
		return true
	}
	whole, fraction, _ := bytes.Cut(text, []byte("."))
	return len(text) <= 6 && len(whole) > 0 && len(fraction) <= 1 &&
		consistsOf(whole, "0123456789") && consistsOf(fraction, "0123456789")
}

func newRow(l *line, c cut) row {
	r := row{line: l.number, width: len(c.fields), delimited: c.delimited, compact: c.compact, spaces: c.spaces, pitch: c.pitch}
	r.first, r.end, _ = filled(c.fields)
	r.cells = make([]cell, 0, min(r.end-r.first, maxCells))
	words, digits := 0, 0
	for _, f := range c.fields[r.first:r.end] {
		text := f.in(l.text)
		switch kind, _ := readCell(text); kind {
		case markCell:
			r.blanks |= blankBit(text)
			r.good++
		case digitCell:
			digits++
			r.good++
		case badCell:
			if r.bad++; !isSlip(text) {
				words++
			}
		}
		if len(r.cells) < maxCells {
			r.cells = append(r.cells, l.cell(f))
		}
	}
	if r.spaces {
		r.blanks |= spaceBit
	}
	if r.names = headingOf(l.text, c, &r); r.names.width > 0 {
		r.kind = namesRow
		if r.good >= 9 {
			r.kind = countingRow
		}
	} else {
		r.kind = r.classify(digits, words)
	}
	return r
}

func (r *row) classify(digits, words int) rowKind {
	switch {
	case r.bad == 0 && digits == 0 && r.blanks < otherBit && r.blanks&(r.blanks-1) == 0 && (r.good == 0 || r.good == 9):
		if r.blanks == 0 {
			r.blanks = emptyBit
		}
		return fillerRow
	case r.bad == 0:
		return cellRow
	case r.width < 7:
		return textLine
	case words == 0:
		return cellRow
	case r.compact: // Its label is a word, as in "Row1 003020600" but also "Seed 123456789".
		return doubtfulRow
	case r.width >= 9 && (r.good > r.bad || r.repeatsOneWord() || r.good == r.bad && r.first > 0 && r.cells[0].kind != badCell):
		return cellRow
	case r.width >= 9 && (r.delimited || r.width <= 10):
		return doubtfulRow
	}
	return textLine
}

// repeatsOneWord reports whether r looks like a row with an unknown word for its blanks.
func (r *row) repeatsOneWord() bool {
	word := ""
	for _, c := range r.cells {
		if c.kind == badCell {
			if word != "" && c.text != word {
				return false
			}
			word = c.text
		}
	}
	return r.bad >= 3
}
