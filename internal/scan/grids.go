package scan

import (
	"regexp"
	"slices"
	"strings"
)

// This file is the part of the shape stage that finds whole grids in a line.

// findGrids looks in the fields, and failing that in the words. It reports
// whether all that it found is small, and so could also be a row or an id.
func (sh *shape) findGrids() (small bool) {
	l := sh.line
	if isSpacedGrid(l.text) {
		sh.grids = []found{{Record: l.readCompact(l.whole())}}
		return false
	}
	if strings.Count(l.text, ":") > 2 && hodokuPattern.MatchString(l.text) { // Its lists of candidates would pass for thirds of rows.
		for i, f := range sh.fields {
			if run, ok := findGridText(f); ok {
				sh.grids = append(sh.grids, found{l.readCompact(run), i, run.at})
			}
		}
		if len(sh.grids) > 0 {
			return false
		}
	}
	if len(l.text) >= minGridText || strings.ContainsAny(l.text, "eE") {
		sh.grids = l.gridsIn(sh.fields, true)
	}
	whole := count(sh.grids, func(g found) bool { return isShaped(g.Record) })
	if len(l.text) > 81*(whole+1) && count(sh.fields, field.isEmpty) < 9 && slices.ContainsFunc(sh.fields, field.isWord) {
		loose := l.gridsIn(l.whole().words(runEnds), false)
		if len(loose) > len(sh.grids) || whole == 0 && len(loose) > 0 && loose[0].size == 9 && !slices.ContainsFunc(sh.fields, field.isEmpty) {
			for i := range loose {
				loose[i].index = max(slices.IndexFunc(sh.fields, func(f field) bool { return f.end() > loose[i].at }), 0)
			}
			sh.grids = loose
		}
	}
	if len(sh.grids) > 0 {
		return false
	}
	if size := sideOf(len(sh.fields)); size > 0 && size <= maxSmall {
		if r := fillFlat(l.cells(sh.fields)); r.Fault == nil && r.holes() < size*size {
			sh.grids = []found{{Record: r}}
		}
	}
	for i, f := range sh.fields {
		if isSmallGrid(f.text) {
			sh.grids = append(sh.grids, found{l.readCompact(f), i, f.at})
		} else if len(f.text) > minSize*minSize && len(f.text) < 4*81 {
			if cells := l.cells(f.words(runEnds)); isSmall(cells) {
				sh.grids = append(sh.grids, found{fillFlat(cells), i, f.at})
			}
		}
	}
	return true
}

// maxSmall is the largest size whose grids have fewer cells than minGridText.
const maxSmall = 6

func isSmallGrid(text string) bool {
	size := sideOf(len(text))
	return size > 0 && size <= maxSmall && countForeign(text, size) == 0 && clueDigits.count(text) > 0
}

// gridsIn returns the grids in a series of fields. Each is in one field, or is
// spread over many: a cell in each, or a group of cells in each.
func (l *line) gridsIn(fields []field, deeper bool) (grids []found) {
	for i := 0; i < len(fields); {
		f, n := fields[i], 1
		var records []Record
		if padded := l.padded(f); isSpacedGrid(padded.text) {
			records = append(records, l.readCompact(padded))
		} else if isGridText(f.text) {
			records = append(records, l.readCompact(f))
		} else if len(f.text) >= minGridText && deeper {
			for _, inner := range l.gridsIn(f.words(runEnds), false) {
				grids = append(grids, found{inner.Record, i, inner.at})
			}
		} else if n, records = l.readGroups(fields[i:]); records == nil {
			if cells, spread := l.readSpread(fields[i:]); cells > 0 {
				n, records = cells, spread
			}
		}
		for _, r := range records {
			grids = append(grids, found{r, i, f.at})
		}
		if i += n; len(grids) > maxFields/81 {
			break
		}
	}
	return grids
}

// padded puts back the spaces around f, which may be blanks.
func (l *line) padded(f field) field {
	from, to := f.at, f.end()
	for from > 0 && l.text[from-1] == ' ' && to-from <= 81 {
		from--
	}
	for to < len(l.text) && l.text[to] == ' ' && to-from <= 81 {
		to++
	}
	return l.whole().slice(from, to)
}

// isSpacedGrid reports whether text is 81 characters with spaces for blanks,
// and not just a row that is spread out.
func isSpacedGrid(text string) bool {
	if len(text) != 81 || !spacedSymbols.spans(text) || !strings.Contains(text, " ") {
		return false
	}
	words := strings.Fields(text)
	if len(words) == 9 && !slices.ContainsFunc(words, func(w string) bool { _, marked := pencilMarks(w); return !marked }) {
		return false
	}
	return clueDigits.count(text) > max(len(words), 10) || len(words) > 0 && (len(words) < 9 || len(words) > 10) && len(words) != 16
}

// isGridText reports whether text is meant as a whole grid, though it may be
// mistyped. It must not pass over a spoilt puzzle, or the solution next to it
// would be read in its place, and it must pass over ids and hashes.
func isGridText(text string) bool {
	n := len(text)
	if n < minGridText {
		return isRounded(text)
	}
	if cellSymbols.spans(text) {
		return n == 81 || !decoration.spans(text) || sideOf(n) > 0 && text[0] == '.'
	}
	longest := 0
	for at := 0; at < n; {
		end := cellSymbols.skip(text, at)
		longest, at = max(longest, end-at), end+1
	}
	others, kinds := countOthers(text)
	switch size := sideOf(n); {
	case runEnds.find(text, 0) < n && (n != 81 || others > 1) || decoration.spans(text):
		return false
	case size > 9 && countForeign(text, size) <= n/20:
		return true
	case n >= 78 && n <= 84 && (kinds <= 3 && n-others >= 15 || others <= n/10):
		return true
	}
	hasStrangeBlanks := kinds == 1 && n-others >= 15
	hasLetters := n > 100 && countForeign(text, 16) == 0 && strings.Contains(text, ".")
	return longest >= minGridText || kinds <= 3 && others <= n/10 || hasStrangeBlanks || hasLetters
}

var exponentPattern = regexp.MustCompile(`^(\d[.,]\d+[eE]\+?|\d+[eE]\+)([4-7]\d|8[01])$`)

// isRounded recognises what a spreadsheet leaves of 81 digits: 4.30E+78, or
// fifteen digits and then only zeros.
func isRounded(text string) bool {
	if len(text) >= 60 && len(text) < 81 && text[0] != '0' {
		significant := strings.TrimRight(text, "0")
		return len(significant) <= 15 && digits.spans(significant)
	}
	return len(text) >= 5 && len(text) < minGridText && digits[text[0]] && text[len(text)-2] >= '4' &&
		strings.ContainsAny(text[len(text)-4:], "eE") && exponentPattern.MatchString(text)
}

// findGridText returns the first word of f that is meant as a whole grid.
func findGridText(f field) (field, bool) {
	for at := 0; at < len(f.text); {
		end := runEnds.find(f.text, at)
		if isGridText(f.text[at:end]) {
			return f.slice(at, end), true
		}
		at = end + 1
	}
	return field{}, false
}

// readCompact reads a grid whose cells stand side by side.
func (l *line) readCompact(f field) Record {
	r := Record{Line: l.number, size: 9}
	switch n := len(f.text); {
	case n == 81 && ReadPlain(&r.Grid, (*[81]byte)([]byte(f.text))):
		return r
	case isRounded(f.text):
		return faultf(l.number, l.column(f), "a spreadsheet rounded the puzzle to a number; save the column as text")
	case n == 729:
		return l.fillCandidates(f)
	case n > 729:
		return countFault(l.number, l.column(f), n, 81)
	}
	fields := f.characters(nil)
	if isSpacedGrid(f.text) {
		for i := range fields {
			fields[i] = fields[i].trim()
		}
	}
	return fillFlat(l.cells(fields))
}

// readGroups reads a grid that is written row by row, or in thirds of a row,
// from the first fields. It returns how many of them are alike, in any case.
func (l *line) readGroups(fields []field) (n int, records []Record) {
	length, foreign, marked := len(fields[0].text), 0, 0
	for ; n < len(fields) && len(fields[n].text) == length && length >= 3; n++ {
		c := spell(fields[n].text)
		if c.kind < slipCell || !isGroup(fields[n].text) {
			break
		}
		if foreign += countForeign(fields[n].text, max(length, 9)); c.marked {
			marked++
		}
	}
	whole := n == length && n > maxSmall || (length == 3 || length == 9) && n*length > 81-9
	if !whole || foreign > 9 || n == 9 && marked == n {
		return max(n, 1), nil
	}
	var cells []field
	for _, f := range fields[:n] {
		cells = f.characters(cells)
	}
	for part := range slices.Chunk(cells, max(81, length*length)) {
		records = append(records, fillFlat(l.cells(part)))
	}
	return n, records
}

// readSpread reads a grid, or a puzzle and its solution, with a cell in each of
// the first fields. It returns how many of them could be cells, in any case.
func (l *line) readSpread(fields []field) (n int, records []Record) {
	good := 0
	for ; n < len(fields); n++ {
		c := spell(fields[n].text)
		if c.kind != emptyCell && c.kind < slipCell || c.marked && len(fields[n].text) > 2 {
			good++
		}
		amongCells := good > 0 && n < 81 && n+1 < len(fields) && len(fields[n].text) < minGridText
		if c.kind == wordCell && (!amongCells || spell(fields[n+1].text).kind > digitCell) {
			break
		}
	}
	first, end, written := filled(fields[:n])
	isSparse := n >= 80 && n <= 83 && (written > 0 || padding.spans(l.text)) // and not a padded row
	if end-first <= maxRowCells && !isSparse || 4*good < 3*written || n < minGridText && sideOf(n) == 0 {
		return n, nil
	}
	cells := l.cells(fields[:n])
	if n == 81 || sideOf(n) > 0 && n == len(fields) && end-first != 81 {
		return n, []Record{fillFlat(cells)}
	}
	return n, placeSpread(cells)
}

// placeSpread finds one grid or two in the cells.
func placeSpread(cells []cell) (records []Record) {
	n, line, column := len(cells), cells[0].line, cells[0].column
	for _, size := range sizes {
		for _, length := range [...]int{size * size, 2 * size * size} {
			if length > n || size != 9 && n > length+3 {
				continue
			}
			switch windows := placeOne(spreadSlots(cells, size), length, func(w window) bool { return w.band == length }); {
			case len(windows) > 1:
				return []Record{faultf(line, column, "%d fields, the first and last empty: cannot tell which %d are the grid", n, length)}
			case len(windows) == 1:
				for part := range slices.Chunk(cells[windows[0].start:][:length], size*size) {
					records = append(records, fillFlat(part))
				}
				return records
			}
		}
	}
	r := fillFlat(cells)
	if r.size > 0 {
		r = countFault(line, column, n, 81)
	}
	if n > 81 && n < 85 && strings.HasSuffix(r.Fault.Cause, "want 81") {
		r.Fault.Cause += "; if one is an id or a rating, name the columns in a header"
	}
	return []Record{r}
}

// spreadSlots bars the numbers at either end that are no cells, and the empty fields there if blanks are written.
func spreadSlots(cells []cell, size int) []slot {
	isCell := func(c cell) bool { return c.kind != emptyCell && (c.fits(size) || len(c.text) == 1) }
	first, end := max(slices.IndexFunc(cells, isCell), 0), len(cells)
	for end > first && !isCell(cells[end-1]) {
		end--
	}
	written := slices.ContainsFunc(cells, func(c cell) bool { return c.kind == blankCell }) &&
		!slices.ContainsFunc(cells[first:end], func(c cell) bool { return c.kind == emptyCell })
	slots := make([]slot, len(cells))
	for i, c := range cells {
		switch {
		case i >= first && i < end:
		case c.kind == emptyCell && !written:
			slots[i] = spare
		default:
			slots[i] = barred
		}
	}
	return slots
}
