package scan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/kernel"
)

// This file is the part of the shape stage that finds whole grids in a line.

// findGrids looks in the fields, and failing that in the words. It reports
// whether all that it found is small, and so could also be a row or an id.
func (sh *shape) findGrids() (small bool) {
	if isSpacedGrid(sh.text) {
		sh.grids = []found{{Record: sh.readCompact(sh.whole())}}
		return false
	}
	if sh.delimiter == ':' && removalsPattern.MatchString(sh.text) { // Its lists of candidates would pass for thirds of rows.
		for i, f := range sh.fields {
			if run, ok := findGridText(f); ok {
				sh.grids = append(sh.grids, found{sh.readCompact(run), i, run.at})
			}
		}
	}
	if len(sh.grids) > 0 {
		return false
	}
	if mayBeRounded := strings.ContainsAny(sh.text, "eE"); mayBeRounded || len(sh.text) >= minGridText {
		sh.grids = sh.gridsIn(sh.fields, true)
		sh.findLooseGrids()
	}
	if len(sh.grids) > 0 {
		return false
	}
	sh.findSmallGrids()
	return true
}

// findLooseGrids goes by words, if those show more than the fields do. Prose around a grid can have any delimiter in it.
func (sh *shape) findLooseGrids() {
	whole, empty := count(sh.grids, func(g found) bool { return isShaped(g.Record) }), count(sh.fields, field.isEmpty)
	if hasRoom := len(sh.text) > 81*(whole+1); !hasRoom || empty >= 9 || !slices.ContainsFunc(sh.fields, field.isWord) {
		return
	}
	loose := sh.gridsIn(sh.whole().words(wordEnds), false)
	mendsFault := whole == 0 && empty == 0 && len(loose) > 0 && loose[0].size == 9
	if len(loose) > len(sh.grids) || mendsFault {
		for i := range loose {
			loose[i].index = max(slices.IndexFunc(sh.fields, func(f field) bool { return f.end() > loose[i].at }), 0)
		}
		sh.grids = loose
	}
}

// findSmallGrids finds a grid of up to maxSmall that is all the fields, or that stands in one.
func (sh *shape) findSmallGrids() {
	if fillsSmallGrid(len(sh.fields)) {
		if r := fillFlat(sh.cells(sh.fields)); r.Fault == nil && r.holes() < len(sh.fields) {
			sh.grids = []found{{Record: r}}
		}
	}
	for i, f := range sh.fields {
		if isSmallGrid(f.text) {
			sh.grids = append(sh.grids, found{sh.readCompact(f), i, f.at})
		} else if len(f.text) > minSize*minSize { // Shorter fields are most, and need no closer look.
			if cells := sh.cells(f.words(wordEnds)); isSmall(cells) {
				sh.grids = append(sh.grids, found{fillFlat(cells), i, f.at})
			}
		}
	}
}

var (
	// removalsPattern is a line with a list of removed candidates: HoDoKu's, or one that follows the cells.
	removalsPattern = regexp.MustCompile(`^\s*"?:[^:]*:[^:]*:|:\s*\d{3}( +\d{3})+`)
	gameDataPattern = regexp.MustCompile(`\bdata="(version: *\d+(?:&#\w+;|\s)*|)([^"]*)("?)`)
)

// findGames reports whether the line is OpenSudoku's XML with a saved game, or with
// several games, since XML need not have line ends. It makes them the line's grids.
func (sh *shape) findGames() bool {
	if !strings.Contains(sh.text, `data="`) {
		return false
	}
	var games []found
	isSaved, open := false, -1
	for _, at := range gameDataPattern.FindAllStringSubmatchIndex(sh.text, maxFields) {
		version, data, closed := sh.whole().slice(at[2], at[3]), sh.whole().slice(at[4], at[5]), at[6] < at[7]
		var r Record
		switch {
		case !version.isEmpty() || strings.Count(data.text, "|") > 2*81:
			r, isSaved = sh.readSavedGame(data), true
		case isGridText(data.text):
			r = sh.readCompact(data)
		default:
			r = sh.notAGrid(data)
		}
		if games = append(games, found{Record: r}); !closed {
			open = version.at - 1
		}
	}
	if !isSaved && (len(games) < 2 || len(games) != strings.Count(sh.text, "<game ")) {
		return false
	}
	sh.grids, sh.openQuote = games, open
	return true
}

func isSmallGrid(text string) bool {
	return fillsSmallGrid(len(text)) && countForeign(text, sideOf(len(text))) == 0 && clueDigits.count(text) > 0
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
			for _, inner := range l.gridsIn(f.words(wordEnds), false) {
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
	for from > 0 && l.text[from-1] == ' ' {
		from--
	}
	for to < len(l.text) && l.text[to] == ' ' {
		to++
	}
	return l.whole().slice(from, to)
}

// isSpacedGrid reports whether text is 81 characters with spaces for blanks,
// and not just a row that is spread out.
func isSpacedGrid(text string) bool {
	if len(text) != 81 || !spacedSymbols.spans(text) {
		return false
	}
	words := strings.Fields(text)
	if len(words) == 9 && !slices.ContainsFunc(words, func(w string) bool { _, marked := pencilMarks(w); return !marked }) {
		return false
	}
	hasTouchingClues := clueDigits.count(text) > max(len(words), 10)
	mayBeRow := slices.Contains([]int{0, 9, 10, 16}, len(words))
	return hasTouchingClues || !mayBeRow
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
		// A drawn line has corners, while an empty grid has one way to write a blank.
		isEmptyGrid := strings.Count(text, text[:1]) == n && (n == 81 || sideOf(n) > 0 && text[0] == '.')
		return isEmptyGrid || !decoration.spans(text)
	}
	longest := 0
	for at := 0; at < n; {
		end := cellSymbols.skip(text, at)
		longest, at = max(longest, end-at), end+1
	}
	others, kinds := countOthers(text)
	isSeveralWords := wordEnds.find(text, 0) < n && (n != 81 || others > 1)
	if isSeveralWords || decoration.spans(text) {
		return false
	}
	size, hasClues, isNearly81 := sideOf(n), n-others >= 15, n >= 78 && n <= 84
	isLarger := size > 9 && countForeign(text, size) <= n/20
	hasFewSlips := others <= n/10 && (kinds <= 3 || isNearly81)
	hasStrangeBlanks := hasClues && (kinds == 1 || kinds <= 3 && isNearly81)
	hasLetters := n > 100 && countForeign(text, 16) == 0 && strings.Contains(text, ".")
	return longest >= minGridText || isLarger || hasFewSlips || hasStrangeBlanks || hasLetters
}

var exponentPattern = regexp.MustCompile(`^(\d[.,]\d+[eE]\+?|\d+[eE]\+)([4-7]\d|8[01])$`)

// isRounded recognises what a spreadsheet leaves of 81 digits: 4.30E+78, or
// fifteen digits and then only zeros.
func isRounded(text string) bool {
	if len(text) >= 60 && len(text) < 81 && text[0] != '0' {
		significant := strings.TrimRight(text, "0")
		return len(significant) <= 15 && digits.spans(significant)
	}
	return len(text) < minGridText && strings.ContainsAny(text, "eE") && exponentPattern.MatchString(text)
}

// findGridText returns the first word of f that is meant as a whole grid.
func findGridText(f field) (field, bool) {
	for at := 0; at < len(f.text); {
		end := wordEnds.find(f.text, at)
		if isGridText(f.text[at:end]) {
			return f.slice(at, end), true
		}
		at = end + 1
	}
	return field{}, false
}

// ReadPlain reads exactly 81 digits and dots into g. If it reports false, g holds rubbish.
func ReadPlain(g *Grid, text *[81]byte) bool { return kernel.ReadText(g, text) }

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
	isSquare := n == length && n > maxSmall
	isMostOfNine := (length == 3 || length == 9) && n*length > 81-9
	if isRowOfMarks := n == 9 && marked == n; !isSquare && !isMostOfNine || foreign > 9 || isRowOfMarks {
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
		if isMarks := c.marked && len(fields[n].text) > 2; isMarks || c.isSound() && c.kind != emptyCell {
			good++
		}
		amongCells := good > 0 && n < 81 && n+1 < len(fields) && len(fields[n].text) < minGridText
		if c.kind == wordCell && (!amongCells || spell(fields[n+1].text).kind > digitCell) {
			break
		}
	}
	first, end, written := filled(fields[:n])
	isSparse := n >= 80 && n <= 83 && (written > 0 || padding.spans(l.text)) // and not a padded row
	isRow, isProse := end-first <= maxRowCells && !isSparse, 4*good < 3*written
	if isTooFew := n < minGridText && sideOf(n) == 0; isRow || isProse || isTooFew {
		return n, nil
	}
	cells := l.cells(fields[:n])
	if isWholeLine := n == len(fields) && end-first != 81; n == 81 || isWholeLine && sideOf(n) > 0 {
		return n, []Record{fillFlat(cells)}
	}
	return n, placeSpread(cells)
}

// placeSpread finds one grid or two in the cells.
func placeSpread(cells []cell) (records []Record) {
	n, line, column := len(cells), cells[0].line, cells[0].column
	for _, size := range sizes {
		for _, length := range [...]int{size * size, 2 * size * size} {
			if size != 9 && (n < length || n > length+3) {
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

func (l *line) notAGrid(f field) Record {
	switch {
	case f.isEmpty():
		return faultf(l.number, l.column(f), "the puzzle is missing")
	case cellSymbols.spans(f.text), isGroup(f.text) && len(f.text) > maxSize:
		if r := l.readCompact(f); r.Fault != nil {
			return Record{Line: r.Line, Fault: r.Fault}
		}
	}
	return faultf(l.number, l.column(f), "%q is not a grid of 81 cells", excerpt(l.source(f)))
}
