package scan

import (
	"bytes"
	"regexp"
	"strconv"
)

// minGridText is the length from which a run of cells is taken for a whole
// grid. A puzzle that a stray character cuts in two leaves one half this long.
const minGridText = 40

// isGridText reports whether text is meant as a whole grid, though it may be
// mistyped. It must not pass over a spoilt puzzle, or the solution next to it
// would be read in its place, and it must pass over ids and hashes.
func isGridText(text []byte) bool {
	if len(text) < minGridText {
		return isRounded(text)
	}
	var seen [256]bool
	cells, kinds := 0, 0
	for _, b := range text {
		if isCellSymbol(b) {
			cells++
		} else if !seen[b] {
			seen[b] = true
			kinds++
		}
	}
	switch n := len(text); {
	case n != 81 && isDecoration(text):
		return false
	case n >= 78 && n <= 84:
		return kinds <= 3 && cells >= 15 || cells >= n*9/10
	case n == 256 || n == 625:
		return cells >= n/3 && !seen[' ']
	default:
		return kinds <= 3 && cells >= n*9/10
	}
}

var exponentPattern = regexp.MustCompile(`^(\d[.,]\d+[eE]\+?|\d+[eE]\+)([4-7]\d|8[01])$`)

// isRounded recognises what a spreadsheet leaves of 81 digits: 4.30E+78, or
// fifteen digits and then only zeros.
func isRounded(text []byte) bool {
	if len(text) >= 60 && len(text) < 81 && text[0] != '0' {
		significant := bytes.TrimRight(text, "0")
		return len(significant) <= 15 && consistsOf(significant, "0123456789")
	}
	return len(text) >= 5 && len(text) < minGridText && isDigit(text[0]) &&
		bytes.ContainsAny(text[len(text)-4:], "eE") && exponentPattern.Match(text)
}

// runEnds are the characters that may border on a grid of 81 characters.
const runEnds = " \t,;:|\"'#=/&()[]{}<>"

var endsRun = func() (table [256]bool) {
	for _, b := range []byte(runEnds) {
		table[b] = true
	}
	return table
}()

// findGridText returns the first grid text at or after the given index.
func findGridText(text []byte, at int) (field, bool) {
	for ; at < len(text); at++ {
		from := at
		for at < len(text) && !endsRun[text[at]] {
			at++
		}
		if at-from >= 5 && isGridText(text[from:at]) {
			return span(from, at), true
		}
	}
	return field{}, false
}

// gridPart returns the part of a field that holds its grid, if it is meant to
// have one. Excel's marks for text are left out, and spaces that are blanks put back.
func gridPart(text []byte, f field) (field, bool) {
	padded := f
	for padded.from > 0 && text[padded.from-1] == ' ' {
		padded.from--
	}
	for int(padded.to) < len(text) && text[padded.to] == ' ' {
		padded.to++
	}
	if f.len() > 0 && isSpacedGrid(padded.in(text)) {
		return padded, true
	}
	if f.len() > 81 {
		f.to = f.from + beforeComment(f.in(text)).to
		f = f.without(text, `='"`)
	}
	_, grouped := groupsOf(text, f)
	return f, grouped || isGridText(f.in(text))
}

// isSpacedGrid reports whether text is 81 characters with spaces for blanks,
// and not just a row that is spread out.
func isSpacedGrid(text []byte) bool {
	if len(text) != 81 || !consistsOf(text, spacedSymbols) {
		return false
	}
	digits := 81 - bytes.Count(text, []byte(" "))
	return digits > 10 || digits > 0 && (digits < 9 || len(bytes.Fields(text)) < digits)
}

// groupsOf returns the 81 cells of a grid that is written as 9 rows, 27 thirds
// of a row or 81 cells with punctuation between them.
func groupsOf(text []byte, f field) ([]field, bool) {
	if f.len() < 81+8 || f.len() > 81*30 {
		return nil, false
	}
	groups := words(nil, text, f, " \t,;|/[]'\"")
	if len(groups) != 9 && len(groups) != 27 && len(groups) != 81 {
		return nil, false
	}
	cells := make([]field, 0, 81)
	for _, g := range groups {
		switch {
		case len(groups) == 81:
			cells = append(cells, g)
		case g.len()*len(groups) != 81:
			return nil, false
		default:
			for i := range g.len() {
				cells = append(cells, g.character(i))
			}
		}
	}
	return cells, countCells(text, cells) >= 75
}

func countCells(text []byte, fields []field) int {
	n := 0
	for _, f := range fields {
		if isCell(f.in(text)) {
			n++
		}
	}
	return n
}

// grid reads a stretch of the line as a whole grid.
func (l *line) grid(f field) (g Grid, _ *Fault) {
	text := f.in(l.text)
	if len(text) == 81 && ReadPlain(&g, (*[81]byte)(text)) {
		return g, nil
	}
	if cells, ok := groupsOf(l.text, f); ok {
		return l.gridOfFields(cells)
	}
	switch {
	case len(text) == 81:
		var cells [81]field
		spaced := isSpacedGrid(text)
		for i := range cells {
			if cells[i] = f.character(i); spaced {
				cells[i] = cells[i].trim(l.text)
			}
		}
		return l.gridOfFields(cells[:])
	case isRounded(text):
		return Grid{}, faultf(l.number, f.column(), "a spreadsheet rounded the puzzle to a number; save the column as text")
	case len(text) == 0:
		return Grid{}, faultf(l.number, f.column(), "the puzzle is missing")
	case isGridText(text) || consistsOf(text, "123456789"+markSymbols):
		return Grid{}, lengthFault(l.number, f.column(), len(text))
	}
	return Grid{}, faultf(l.number, f.column(), "%s is not a grid of 81 cells", strconv.Quote(excerpt(l.source(f))))
}

// gridOfFields reads 81 fields of one cell each.
func (l *line) gridOfFields(fields []field) (g Grid, _ *Fault) {
	for i, f := range fields {
		kind, value := readCell(f.in(l.text))
		if kind == badCell {
			return Grid{}, digitFault(l.number, i, l.cell(f))
		}
		g[i/9][i%9] = value
	}
	return g, nil
}
