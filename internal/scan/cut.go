package scan

import (
	"bytes"
	"regexp"
	"slices"
)

// A cut is a line divided into the cells of a row.
type cut struct {
	fields    []field
	delimited bool // an empty field was written as one
	compact   bool // the cells stand side by side
	pitch     int  // how wide the row is drawn, to compare with its neighbours
	spaces    bool // some blanks are only spaces, found by their position
}

// cut divides a stretch of text into cells by the separator that it uses.
func (sp *splitter) cut(text []byte, within field) cut {
	delimiter, bars := sp.delimiter(within.in(text)), barsOf(within.in(text))
	var c cut
	switch {
	case delimiter != ' ' && delimiter != '|':
		c = sp.cutDelimited(text, within, delimiter, bars)
	case bars != "":
		c = sp.cutDrawn(text, within, bars)
	default:
		c = sp.cutSpaced(text, within)
	}
	if !c.spaces {
		sp.expand(text, &c)
	}
	return c
}

func (sp *splitter) cutDelimited(text []byte, within field, delimiter byte, bars string) cut {
	if bars == "|" || bytes.Count(within.in(text), []byte{delimiter}) == 2 { // Something else divides the boxes.
		if sp.fields = words(sp.fields[:0], text, within, " \t,;|"); len(sp.fields) == 9 {
			return cut{fields: sp.fields}
		}
	}
	for delimiter == ',' && within.len() > 0 && text[within.to-1] == ';' { // padding from another locale
		within.to--
	}
	fields := sp.split(text, within, delimiter)
	if bars != "" {
		fields = slices.DeleteFunc(fields, func(f field) bool { return string(f.in(text)) == "|" })
	}
	return cut{fields: fields, delimited: true}
}

// cutSpaced reads a row of digits and spaces that is exactly as wide as nine
// cells by position, and any other by its words.
func (sp *splitter) cutSpaced(text []byte, within field) cut {
	c := cut{pitch: within.len()}
	if consistsOf(within.in(text), spacedSymbols) {
		if pitch := pitchOf(within.len()); pitch > 0 {
			var ok bool
			if sp.fields, ok = byPosition(sp.fields[:0], text, within, 9, pitch, 0); ok {
				_, _, count := filled(sp.fields)
				c.fields, c.spaces = sp.fields, count < 9
				return c
			}
		}
	}
	c.fields = sp.split(text, within, ' ')
	return c
}

const spacedSymbols = " 123456789"

// pitchOf returns the distance between the cells in a row of the given length
// that has spaces for blanks, or 0 if there is no such row.
func pitchOf(length int) int {
	switch length {
	case 9:
		return 1
	case 17, 18:
		return 2
	}
	return 0
}

// byPosition appends count cells that stand pitch apart, starting at offset.
// It fails if anything stands between them.
func byPosition(dst []field, text []byte, within field, count, pitch, offset int) ([]field, bool) {
	for i, b := range within.in(text) {
		if b != ' ' && (i < offset || (i-offset)%pitch != 0 || (i-offset)/pitch >= count) {
			return dst, false
		}
	}
	for i := range count {
		if at := offset + i*pitch; at < within.len() {
			dst = append(dst, within.character(at).trim(text))
		} else {
			dst = append(dst, field{within.to, within.to})
		}
	}
	return dst, true
}

// expand splits "003020600" and "003 020 600", perhaps after a label, into characters.
func (sp *splitter) expand(text []byte, c *cut) {
	first, end, count := filled(c.fields)
	if count == 0 || count > 4 || count != end-first || len(c.fields) >= 9 {
		return
	}
	groups, total := c.fields[first:end], 0
	for _, f := range groups[1:] {
		total += f.len()
	}
	sp.spare = sp.spare[:0]
	if total == 9 && count%2 == 0 {
		sp.spare, groups = append(sp.spare, groups[0]), groups[1:]
	}
	for _, f := range groups {
		if !isGroup(f.in(text), len(groups) == 1) {
			return
		}
		for i := range f.len() {
			sp.spare = append(sp.spare, f.character(i))
		}
	}
	c.fields, c.compact, c.delimited = sp.spare, true, false
}

// isGroup reports whether text is several cells side by side, perhaps mistyped.
func isGroup(text []byte, alone bool) bool {
	if len(text) < 2 || len(text) > minGridText || isDate(text) || bytes.IndexByte(text, ' ') >= 0 {
		return false
	}
	others := 0
	for _, b := range text {
		if !isCellSymbol(b) {
			others++
		}
	}
	if alone && (len(text) == 9 || len(text) == 16 || len(text) == 25) && others <= len(text)*2/3 {
		return !startsWithWord(text) || len(text) > 9 && bytes.Equal(text, bytes.ToUpper(text))
	}
	return others <= len(text)/3 && !startsWithWord(text)
}

func startsWithWord(text []byte) bool {
	return len(text) > 1 && isLetter(text[0]) && isLetter(text[1]) && !isCellSymbol(text[0]) && !isCellSymbol(text[1])
}

var datePattern = regexp.MustCompile(`^((19|20)\d\d[-./]\d\d?[-./]\d\d?(T\S*)?|\d\d?[-./]\d\d?[-./](19|20)\d\d|\d\d[-./]\d\d[-./]\d\d)$`)

// isDate tells "2019-05-01" from a row with dashes for blanks. Nine characters
// without a zero could be either, and count as a row.
func isDate(text []byte) bool {
	if !isDigit(text[0]) || !bytes.ContainsAny(text, "-./") || len(text) == 9 && bytes.IndexByte(text, '0') < 0 {
		return false
	}
	return datePattern.Match(text)
}
