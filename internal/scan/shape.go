package scan

import (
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
	// minRowCells is the number of fields from which a line with slips in it is still a row.
	minRowCells = 7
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
	ruleLine // also markup
	commentLine
	titleLine
	failureLine // what a solver wrote in place of a grid
	recordLine  // it has a whole grid, perhaps mistyped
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
	listAt    int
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
	hashIDPattern  = regexp.MustCompile(`^#\d+[,;:\t ]`)

	decoration = charsOf("-=+_*~|!:.'`\",;/\\<> \t")
	runEnds    = charsOf(" \t,;:|\"'#=/&()[]{}<>")
)

// classify decides what l could be. No later stage looks at its text to decide that again.
func classify(l *line, d dialect) *shape {
	sh := &shape{line: l, kind: blankLine, openQuote: -1}
	text := strings.TrimLeft(l.text, " \t")
	if tabs := strings.Count(l.text, "\t"); text == "" && tabs < minSize-1 && (tabs > 0 || spacedPitch(l.text) == 0) {
		return sh
	}
	run, hasRun := findGridText(l.whole())
	sh.delimiter = d.delimiter(l.text, run, hasRun)
	sh.fields, sh.openQuote = l.whole().split(sh.delimiter)
	small := sh.findGrids()
	if isComment(text) && !sh.outweighsComment(text, d) {
		sh.kind, sh.grids = commentLine, nil
		return sh
	}
	sh.listAt = findList(l.text, 0)
	inColumn := sh.listAt > 0 && d.header != 0 && (l.text[sh.listAt-1] == '"' || strings.IndexByte(l.text[:sh.listAt], d.header) >= 0)
	inTable := len(sh.grids) > 0 && (inColumn || sh.grids[0].at < sh.listAt && hasRun)
	switch {
	case sh.listAt >= 0 && !inTable:
		sh.kind = listLine
	case len(sh.grids) > 0 && !small, hasPrefix(text, "<game ") && strings.Contains(text, ">"):
		sh.kind = recordLine
	case hasPrefix(text, "<") && !hasPrefix(text, "<NA>") && markupPattern.MatchString(text):
		bare := markupPattern.ReplaceAllStringFunc(l.text, func(tag string) string { return strings.Repeat(" ", len(tag)) })
		if sh.readRow(field{0, bare}.trim(), commonDelimiter(bare)); sh.kind != rowLine || sh.row.width < minSize {
			sh.kind = ruleLine
		}
	case len(text) < minGridText && strings.HasPrefix(strings.ToLower(text), "puzzle ") && failurePattern.MatchString(text):
		sh.kind = failureLine
	default:
		within := beforeComment(l.whole())
		if len(within.text) < len(l.text) {
			sh.readRow(within, d.delimiter(within.text, run, false))
		} else {
			sh.readRow(within, sh.delimiter)
		}
	}
	if n := cellSymbols.count(text); n > 81-9 && 4*n > 3*len(text) && (sh.kind == titleLine || sh.kind == doubtfulLine && (sh.row.compact || sh.row.run < minSize)) {
		sh.kind = recordLine // a puzzle in pieces
	}
	if len(sh.grids) > 0 && sh.kind == titleLine {
		sh.kind = doubtfulLine
	}
	return sh
}

// delimiter returns the one that was announced, or else the one next to the first grid, or else the commonest.
func (d dialect) delimiter(text string, run field, hasRun bool) byte {
	for _, announced := range [...]byte{d.declared, d.header} {
		if announced != 0 && strings.IndexByte(text, announced) >= 0 {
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
	return hasPrefix(text, "#", "//", "```", "% ") && !hasPrefix(text, "#,", "#;",
		"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!")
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
	words := strings.TrimLeft(sh.text[:g.at], "#/% \t\"") != ""
	switch {
	case d.header != 0 || hashIDPattern.MatchString(text):
		return true
	case g.Fault != nil:
		return words || !cellSymbols[sh.text[g.at]] || len(text[:runEnds.find(text, 1)]) == 81 || len(sh.fields) == 81 || len(text) > 2*81
	}
	inColumn := g.at <= sh.fields[g.index].at && strings.IndexByte(",;\t", sh.delimiter) >= 0
	before := strings.TrimRight(sh.text[:g.at], `"`)
	return !g.isFull() && words && (inColumn || !runEnds[before[len(before)-1]])
}

// beforeComment returns f up to a comment that follows its cells.
func beforeComment(f field) field {
	for at := 2; at < len(f.text)-1; at++ {
		if f.text[at-1] != ' ' || !hasPrefix(f.text[at:], "#", "//") {
			continue
		}
		// After a separator it could be a bad cell, which must not turn into an empty one.
		before := strings.TrimRight(f.text[:at], " ")
		if next := f.text[at+1]; before != "" && (next == ' ' || next == '/' || !strings.ContainsAny(before[len(before)-1:], ",;\t|") && !digits[next]) {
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
	drawn := decoration.spans(text) && strings.ContainsAny(text, "-=+_*~")
	switch clean := r.words+r.slips == 0; {
	case clean && (r.good == 0 || drawn && r.good <= maxSize):
		if r.blanks == 0 {
			r.blanks = emptyBlank
		}
		return fillerLine
	case drawn:
		return ruleLine
	case r.isCounting():
		return countingLine
	case r.words == 0 && r.width < minRowCells && (r.slips > 0 || numberPattern.MatchString(text)):
		return doubtfulLine
	case r.words == 0 && r.compact && r.slips > r.width/3 && r.width > 9:
		return doubtfulLine
	case r.words == 0:
		return rowLine
	case r.compact: // Its label is a word, as in "Row1 003020600" but also "Seed 123456789".
		if r.run >= minSize {
			return doubtfulLine
		}
	case r.width >= 9 && (r.good >= sureRun && r.run >= sureRun || r.words == 1 && r.good >= 2 || r.repeatsOneWord()):
		return rowLine
	case r.delimited && r.width > minSize, r.run >= minSize, r.width >= 9 && r.width <= 10:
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
	if len(cells) < minSize || len(r.cells)-len(cells) > 1 && r.words == 0 || r.words == 0 && len(cells) < len(r.cells) && len(cells) < 9 {
		return false
	}
	return cells[0].value <= 1 && cells[1].value > 0 && counts(cells) && (len(cells) >= 9 || len(cells) >= r.width-1 && !r.compact)
}

// repeatsOneWord reports whether r looks like a row with an unknown word for its blanks.
func (r *row) repeatsOneWord() bool {
	i := slices.IndexFunc(r.cells, func(c cell) bool { return c.kind == wordCell })
	return i >= 0 && r.words >= 3 && !slices.ContainsFunc(r.cells, func(c cell) bool { return c.kind == wordCell && c.text != r.cells[i].text })
}
