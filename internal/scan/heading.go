package scan

import "bytes"

// A heading says which columns a header gives to the grid.
type heading struct {
	start, width int    // the grid's first column, and the header's number of fields
	named        uint64 // the columns that have a name, as bits
	delimited    bool
}

// headingOf returns the heading of a line that names or counts nine columns.
func headingOf(text []byte, c cut, r *row) heading {
	start := -1
	blankCorner := r.good == 10 && r.cells[0].kind == markCell
	switch {
	case r.good == 9 || blankCorner:
		start = countingStart(r)
	case r.good == 0 && r.bad >= 9:
		if from, length := findSeries(text, c.fields, 9); length == 9 {
			start = from
		}
	}
	if start < 0 {
		return heading{}
	}
	h := heading{start: start, width: len(c.fields), delimited: c.delimited}
	for i, f := range c.fields {
		if f.len() > 0 && (i != r.first || !blankCorner) {
			h.named |= 1 << i
		}
	}
	return h
}

// countingStart returns the column where r's nine cells count from 0 or 1, or -1.
func countingStart(r *row) int {
	start := r.end - 9
	base := r.at(start)
	if base.value > 1 || base.kind == markCell && r.blanks&otherBit == 0 {
		return -1
	}
	for i := range 9 {
		if c := r.at(start + i); c.kind == badCell || c.kind == emptyCell || c.value != base.value+uint8(i) {
			return -1
		}
	}
	return start
}

// findSeries returns the first run of at least the given length in which the
// names are alike but not equal, as "A, B, C" or "r1c1, r1c2, r1c3" are.
func findSeries(text []byte, fields []field, atLeast int) (start, length int) {
	for end := 1; end <= len(fields); end++ {
		if end < len(fields) && areAlike(fields[end-1].in(text), fields[end].in(text)) {
			continue
		}
		if end-start >= atLeast {
			return start, end - start
		}
		start = end
	}
	return 0, 0
}

func areAlike(a, b []byte) bool {
	if len(a) == 0 || len(b) == 0 || bytes.Equal(a, b) || hasPrefix(a, "Unnamed: ") { // pandas' name for an old index
		return false
	}
	const digits = "0123456789"
	if bytes.ContainsAny(a, digits) && bytes.ContainsAny(b, digits) {
		return isDigit(a[0]) == isDigit(b[0])
	}
	last := len(a) - 1
	return len(a) == len(b) && isLetter(a[last]) && b[last] > a[last] && bytes.Equal(a[:last], b[:last])
}
