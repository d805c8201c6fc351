package scan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// The thresholds by which a line gets its shape.
const (
	// minGridText is the number of cells from which text is taken for a whole
	// grid. A puzzle that a stray character cuts in two leaves one half this long.
	minGridText = 40
	// maxRowCells is the widest that a row can be, with its labels and spacers.
	maxRowCells = 32
	// sureRun is the number of cells in succession that make a row of a line, whatever words are beside them.
	sureRun = 5
)

type lineKind uint8

const (
	rowLine      lineKind = iota // a row of a grid, perhaps mistyped
	fillerLine                   // ",,,,,,,," or "---------": a row of blanks, or else padding or a rule
	countingLine                 // 1 to 9, or the like: a row, or else a header
	doubtfulLine                 // a title or header, or else a mistyped row
	headerLine                   // a countingLine that is surely no row

	blankLine
	ruleLine // also markup, and the text of a solver's step
	commentLine
	titleLine
	failureLine // what a solver wrote in place of a grid
	recordLine  // it has a whole grid, perhaps mistyped
	gamesLine   // XML with several games, or a saved one
	listLine
)

// A shape is a line and what it could be.
type shape struct {
	*line
	kind      lineKind
	delimiter byte
	fields    []field
	openQuote int     // as from split
	grids     []found // on any but a recordLine they are small, and could also be a row
	row       row
}

// A found is a whole grid in a line.
type found struct {
	Record
	index int // of its first field
	at    int
}

// A dialect is what earlier lines have said about the delimiter.
type dialect struct {
	declared byte // by a sep= line
	header   byte // by a header of several columns
}

var (
	failurePattern = regexp.MustCompile(`(?i)^puzzle (has no solution|is not possible)\W*$`)
	markupPattern  = regexp.MustCompile(`<[?!/]?[A-Za-z-][^<>]*>`)
	numberPattern  = regexp.MustCompile(`^(\d{1,6}(\.\d)?|[349]\W?[xX\W]\W?[349]|16\W16|25\W25)$`) // "12", "4.5", "9 9"
	stepPattern    = regexp.MustCompile(`^\w.*=>.*\br\d+c\d+(<>|=)\d`)                             // "X-Wing: ... => r1c1<>7"
	hashIDPattern  = regexp.MustCompile(`^#\d+[,;:\t ]`)

	padding    = charsOf("-_*,;|\t \"")
	decoration = charsOf("-=+_*~|!:.'`\",;/\\<> \t")
)

// classify decides what l could be. No later stage decides that again.
func classify(l *line, d dialect) *shape {
	sh := &shape{line: l, kind: blankLine, openQuote: -1}
	if isBlankLine(l.text) {
		return sh
	}
	text := strings.TrimLeft(l.text, " \t")
	run, hasRun := findGridText(l.whole())
	sh.delimiter = d.delimiter(l.text, run, hasRun)
	sh.fields, sh.openQuote = l.whole().split(sh.delimiter)
	small := sh.findGrids()
	switch {
	case isComment(text) && !sh.outweighsComment(text, d):
		sh.kind, sh.grids = commentLine, nil
	case sh.findGames():
		sh.kind = gamesLine
	case !hasRun && strings.Contains(text, "=>") && stepPattern.MatchString(text):
		sh.kind, sh.grids = ruleLine, nil
	case sh.startsList(d, hasRun):
		sh.kind = listLine
	case !small, hasPrefix(text, "<game ") && strings.Contains(text, ">"):
		sh.kind = recordLine
	case hasPrefix(text, "<") && !hasPrefix(text, "<NA>") && markupPattern.MatchString(text):
		sh.readMarkup()
	case hasPrefix(text, "p", "P") && failurePattern.MatchString(text): // Rows are spared the pattern.
		sh.kind = failureLine
	default:
		within, delimiter := beforeComment(l.whole()), sh.delimiter
		if len(within.text) < len(l.text) {
			delimiter = d.delimiter(within.text, run, false)
		}
		sh.readRow(within, delimiter)
	}
	if sh.isPuzzleInPieces(text) {
		sh.kind = recordLine
	} else if len(sh.grids) > 0 && sh.kind == titleLine {
		sh.kind = doubtfulLine
	}
	return sh
}

// isBlankLine reports whether text is white space that cannot be a row of blanks.
func isBlankLine(text string) bool {
	if !spaces.spans(text) {
		return false
	}
	if tabs := strings.Count(text, "\t"); tabs > 0 {
		return tabs < minSize-1
	}
	return spacedPitch(text) == 0
}

// startsList reports whether the line has a list, other than in a column of a table.
func (sh *shape) startsList(d dialect, hasRun bool) bool {
	at := findList(sh.text, 0)
	if at < 0 || len(sh.grids) == 0 {
		return at >= 0
	}
	before := sh.text[:at]
	inColumn := d.header != 0 && (strings.HasSuffix(before, `"`) || strings.IndexByte(before, d.header) >= 0)
	followsGrid := hasRun && sh.grids[0].at < at
	return !inColumn && !followsGrid
}

// readMarkup takes a line of XML or HTML for the row between its tags, or else for a rule.
func (sh *shape) readMarkup() {
	bare := markupPattern.ReplaceAllStringFunc(sh.text, func(tag string) string { return strings.Repeat(" ", len(tag)) })
	if sh.readRow(field{0, bare}.trim(), commonDelimiter(bare)); sh.kind != rowLine || sh.row.width < minSize {
		sh.kind = ruleLine
	}
}

// isPuzzleInPieces reports whether a line that makes no row has most of a puzzle's cells, and little else.
func (sh *shape) isPuzzleInPieces(text string) bool {
	isNoRow := sh.kind == titleLine || sh.kind == doubtfulLine && (sh.row.compact || sh.row.run < minSize)
	cells := cellSymbols.count(text)
	return isNoRow && cells > 81-9 && 4*cells > 3*len(text)
}

// holdsCells reports whether the line has a grid, or enough of one that it must be read.
func (sh *shape) holdsCells() bool {
	return len(sh.grids) > 0 || sh.kind == listLine || sh.kind == rowLine && sh.row.run >= sureRun && sh.row.good >= minSize
}

// wideRow returns the cells of a line that can be a row of a grid beyond the largest size, or nil.
func (sh *shape) wideRow() []cell {
	if sh.kind == listLine || len(sh.grids) > 0 && sh.grids[0].Fault == nil {
		return nil
	}
	if cells := sh.wideCells(); isWideRow(cells) {
		return cells
	}
	return nil
}

// wideCells returns the cells of a line that has more than a row can, and none that is longer than a number.
func (sh *shape) wideCells() []cell {
	if len(sh.text) <= maxSize || len(sh.fields) > 1 && max(len(sh.fields), sh.row.width) <= maxSize {
		return nil
	}
	fields := cutRow(sh.whole(), sh.delimiter).fields
	if len(fields) == 1 && len(fields[0].text) <= maxSize*maxSize {
		fields = fields[0].characters(nil)
	}
	if count(fields, func(f field) bool { return len(f.text) > 3 }) > 1 {
		return nil
	}
	return sh.cells(fields)
}

// delimiter returns the one that was announced, or else the one next to the first grid, or else the commonest.
func (d dialect) delimiter(text string, run field, hasRun bool) byte {
	for _, announced := range [...]byte{d.declared, d.header} {
		if strings.IndexByte(text, announced) >= 0 {
			return announced
		}
	}
	if !hasRun {
		if strings.Count(text, "|") >= 80 {
			return '|'
		}
		return commonDelimiter(text)
	}
	after, before := strings.TrimLeft(text[run.end():], ` "'`), strings.TrimRight(text[:run.at], ` "'=`)
	for _, neighbour := range [...]string{after[:min(len(after), 1)], before[max(len(before)-1, 0):]} {
		if strings.ContainsAny(neighbour, ",;\t|:") {
			return neighbour[0]
		}
	}
	return ' '
}

func isComment(text string) bool {
	return hasPrefix(text, "#", "//", "```", "% ") && !hasPrefix(text, "#,", "#;") && !isSpreadsheetError(text)
}

func isSpreadsheetError(text string) bool {
	return hasPrefix(text, "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!")
}

// outweighsComment reports whether a line that starts as a comment holds data: under a
// header, in a column of its own, after a number such as #12, or spoilt by the mark itself.
func (sh *shape) outweighsComment(text string, d dialect) bool {
	if len(sh.grids) == 0 {
		if !hashIDPattern.MatchString(text) {
			return false
		}
		sh.readRow(sh.whole(), sh.delimiter)
		return sh.row.run >= 9
	}
	g := &sh.grids[0]
	followsWords := strings.TrimLeft(sh.text[:g.at], "#/% \t\"") != ""
	switch {
	case d.header != 0 || hashIDPattern.MatchString(text):
		return true
	case g.Fault != nil:
		markIsACell := !cellSymbols[sh.text[g.at]] || wordEnds.find(text, 1) == 81 || len(sh.fields) == 81
		return followsWords || markIsACell || len(text) > 2*81
	}
	inColumn := g.at <= sh.fields[g.index].at && strings.IndexByte(",;\t", sh.delimiter) >= 0
	before := strings.TrimRight(sh.text[:g.at], `"`)
	lostItsLineEnd := before != "" && !wordEnds[before[len(before)-1]]
	return !g.isFull() && followsWords && (inColumn || lostItsLineEnd)
}

// beforeComment returns f up to a comment that follows its cells.
func beforeComment(f field) field {
	for at := 2; at < len(f.text)-1; at++ {
		if f.text[at-1] != ' ' || !hasPrefix(f.text[at:], "#", "//") {
			continue
		}
		before, next := strings.TrimRight(f.text[:at], " "), f.text[at+1]
		// After a separator it could be a bad cell, which must not turn into an empty one.
		mayBeCell := digits[next] || next == '-' || strings.TrimRight(before, ",;\t|") != before
		if before != "" && (next == ' ' || next == '/' || !mayBeCell) {
			return f.slice(0, len(before))
		}
	}
	return f
}

// A row is a line that may be part of a grid.
type row struct {
	kind               lineKind
	line               int
	width              int    // its number of fields
	first, end         int    // the bounds of those that are not empty
	cells              []cell // from first, no more than a row can have
	good, slips, words int    // how many are written cells of any size, slips and words
	run                int    // the most fields in succession that are no words
	blanks             blanks
	length             int // of its text
	delimited, compact bool
	pitch              int
}

func (r *row) at(column int) cell {
	if i := column - r.first; i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return cell{}
}

func (l *line) newRow(c cut) row {
	r := row{line: l.number, width: len(c.fields), delimited: c.delimited, compact: c.compact, pitch: c.pitch}
	r.first, r.end, _ = filled(c.fields)
	r.cells = make([]cell, 0, min(r.end-r.first, maxRowCells))
	run := 0
	for _, f := range c.fields[r.first:r.end] {
		cell := l.cell(f)
		switch run++; cell.kind {
		case emptyCell:
		case wordCell:
			r.words, run = r.words+1, 0
		case slipCell, letterCell:
			r.slips++
		default:
			r.good++
		}
		if r.blanks, r.run = r.blanks|cell.blank, max(r.run, run); len(r.cells) < maxRowCells {
			r.cells = append(r.cells, cell)
		}
	}
	if c.spaced {
		r.blanks |= spaceBlank
	}
	return r
}

// readRow cuts a stretch of the line as a row, and decides what kind it is.
func (sh *shape) readRow(within field, delimiter byte) {
	sh.row = sh.newRow(cutRow(within, delimiter))
	sh.row.length = len(within.text)
	sh.row.kind = sh.row.classify(within.trim().text)
	sh.kind = sh.row.kind
}

func (r *row) classify(text string) lineKind {
	isClean := r.words+r.slips == 0
	isDrawn := decoration.spans(text) && strings.ContainsAny(text, "-=+_*~")
	isRowWithPluses := isClean && r.blanks == plusBlank
	switch {
	case isClean && (r.good == 0 || r.isAllBlank(text, isDrawn)):
		r.blanks = cmp.Or(r.blanks, emptyBlank)
		return fillerLine
	case isDrawn && !isRowWithPluses:
		return ruleLine
	case r.isCounting():
		return countingLine
	case r.words == 0:
		return r.kindOfCells(text)
	}
	return r.kindAmongWords()
}

// isAllBlank reports whether the cells are blanks of a kind that also draws lines.
func (r *row) isAllBlank(text string, isDrawn bool) bool {
	if r.blanks&(questionBlank|plusBlank) != 0 {
		isDrawn = (r.blanks == questionBlank || r.blanks == plusBlank) && digits.count(text) == 0 && r.good == r.width
	}
	return isDrawn && r.good <= maxSize
}

// kindOfCells decides on a row without words.
func (r *row) kindOfCells(text string) lineKind {
	isShort := r.width < minRowCells
	mayBeNumber := isShort && (r.slips > 0 || numberPattern.MatchString(text))
	mayBeWord := r.compact && r.width > 9 && r.slips > r.width/3
	// A wrong encoding turns the letters of a title into question marks.
	mayBeGarbled := r.blanks&(questionBlank|plusBlank) != 0 && (isShort || r.compact && r.width != 9)
	if mayBeNumber || mayBeWord || mayBeGarbled {
		return doubtfulLine
	}
	return rowLine
}

// kindAmongWords decides on a row with words, which may be labels, slips, or all that it has.
func (r *row) kindAmongWords() lineKind {
	hasCells := r.good >= sureRun && r.run >= sureRun || r.words == 1 && r.good >= 2
	mayBeHeader := r.delimited && r.width > minSize || r.width == 9 || r.width == 10
	switch {
	case r.compact && r.run < minSize:
		return titleLine
	case r.compact: // Its label is a word, as in "Row1 003020600" but also "Seed 123456789".
		return doubtfulLine
	case r.width >= 9 && (hasCells || r.repeatsOneWord()):
		return rowLine
	case mayBeHeader || r.run >= minSize:
		return doubtfulLine
	}
	return titleLine
}

// isCounting reports whether r counts up from 0, 1 or A, perhaps after a corner that is a blank or names.
func (r *row) isCounting() bool {
	cells := r.cells
	for len(cells) > 0 && (cells[0].kind == wordCell || cells[0].kind == blankCell && cells[0].blank != zeroBlank) {
		cells = cells[1:]
	}
	corner := len(r.cells) - len(cells)
	startsWithBlankCells := r.words == 0 && (corner > 1 || corner == 1 && len(cells) < 9)
	if len(cells) < minSize || startsWithBlankCells {
		return false
	}
	isWholeRow := len(cells) >= 9 || len(cells) >= r.width-1 && !r.compact
	return isWholeRow && cells[0].value <= 1 && cells[1].value > 0 && counts(cells)
}

// repeatsOneWord reports whether r looks like a row with an unknown word for its blanks.
func (r *row) repeatsOneWord() bool {
	i := slices.IndexFunc(r.cells, func(c cell) bool { return c.kind == wordCell })
	isAnother := func(c cell) bool { return c.kind == wordCell && c.text != r.cells[i].text }
	return i >= 0 && r.words >= 3 && !slices.ContainsFunc(r.cells, isAnother)
}

// isCode reports whether the line or one of its columns is a word that no title is: long, and with digits all through it.
func (sh *shape) isCode() bool {
	isCode := func(f field) bool {
		numbers := strings.FieldsFunc(f.text, func(r rune) bool { return r < '0' || r > '9' })
		return len(f.text) >= minGridText && len(numbers) >= 8 && spaces.count(f.text) == 0
	}
	return (sh.delimiter != ' ' || len(sh.fields) == 1) && slices.ContainsFunc(sh.fields, isCode)
}
