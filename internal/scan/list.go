package scan

import (
	"cmp"
	"slices"
	"strings"
)

// maxLevels bounds the open brackets of all kinds.
const maxLevels = 12

var scalarEnd = charsOf(" \t,;:[{(]})")

// A level is an open bracket and what has been read inside it.
type level struct {
	closer       byte
	line, column int
	fault        *Fault
	awaited      bool // a value must come next
	calls        int  // open calls such as array(...), which stand for the list in them

	cells           []cell
	rows            [][]cell
	count, rowCount int // of those two, which hold no more than a grid can have

	isObject   bool // {"key": ...}, in which anything but a grid is passed over
	key        role // of the current value
	holdsGrids bool
	wanted     bool // a key says that it should hold a grid
	unread     int  // cells in it that made no grid
}

// A list reads nested lists and objects as JSON, Python, numpy and C write
// them. It hands out each grid as it closes, so a list of grids may be of any length.
type list struct {
	emit         func(Record)
	addRow       func([]cell)          // takes the rows that no outer list holds
	gridsIn      func(string) []Record // reads the text of a string
	wantsPuzzles bool                  // an object without a grid may be a puzzle of another kind

	levels     []level
	size       int  // bytes since the last grid
	hadGrid    bool // the last outermost object held one
	skipDepth  int  // open brackets of a list that was refused
	skipComma  bool // its last line ended in a comma
	afterBlank bool // a blank line came last, but for comments
}

func (p *list) top() *level { return &p.levels[len(p.levels)-1] }

// holder returns the list that the current value belongs to, if any.
func (p *list) holder() *level {
	if len(p.levels) == 0 || p.top().isObject {
		return nil
	}
	return p.top()
}

// continues reports whether l belongs to an open list. If it plainly starts something else, that list is given up.
func (p *list) continues(l *line) bool {
	afterBlank := p.afterBlank
	p.afterBlank = spaces.spans(l.text) || afterBlank && isComment(l.text)
	if atMargin := l.text != "" && !spaces[l.text[0]] && !closers[l.text[0]]; atMargin {
		if !p.skipComma || afterBlank {
			p.skipDepth = 0
		}
		if len(p.levels) > 0 && (p.top().isCompleteBefore(l.text[0]) || afterBlank && !p.goesOnIn(l.text)) {
			p.abandon()
		}
	}
	return len(p.levels) > 0 || p.isSkipping()
}

// isCompleteBefore reports whether v lacks only its closing bracket, given the first character of the next line.
func (v *level) isCompleteBefore(first byte) bool {
	if v.isObject {
		return first == '{' && !v.awaited
	}
	isFull := v.holdsGrids || v.rowCount >= 9 && len(v.rows[0]) <= v.rowCount
	return isFull && (cellSymbols[first] || isLetter(first) && !v.awaited)
}

// goesOnIn reports whether text, which follows a blank line and has no indent, can be more of
// the open list. Otherwise that was cut short, and text starts another record.
func (p *list) goesOnIn(text string) bool {
	text = strings.TrimRight(text, " \t")
	top, first, last := p.top(), text[0], text[len(text)-1]
	leadsOn := strings.IndexByte(",;[{(", last) >= 0 && !strings.Contains(text, ",,")
	isQuote := first == '"' || first == '\''
	switch {
	case isComment(text), isQuote && top.isObject && strings.Contains(text, ":"):
		return true
	case first == ',':
		return !top.awaited && strings.ContainsAny(text, "[{(")
	case hasObject(p.levels) && !top.holdsGrids:
		return leadsOn && (isQuote || openers[first] || top.count > 0)
	case openers[first]:
		isRow := !strings.ContainsAny(text[1:min(len(text), 2)], `[{(`) && !strings.Contains(text, `":`) && findList(text, 0) == 0
		return top.count == 0 && (top.rowCount == 0 || isRow && (first != '{' || top.closer == '}'))
	}
	return top.awaited && (leadsOn || closers[last] || isQuote && !strings.Contains(text, ",") || spell(text).isSound())
}

// abandon gives up on a list that was never closed.
func (p *list) abandon() {
	if len(p.levels) > 0 {
		p.refuse(faultf(p.top().line, p.top().column, "the list that starts here is not closed"))
	}
	p.skipDepth = 0
}

// giveWay ends a list at a puzzle of another kind. That is no fault if it had only whole puzzles so far.
func (p *list) giveWay() {
	if !slices.ContainsFunc(p.levels, func(v level) bool { return v.isObject || v.count+v.rowCount > 0 }) {
		p.levels, p.size = p.levels[:0], 0
	}
	p.abandon()
}

func (p *list) isSkipping() bool { return p.skipDepth > 0 }

// refuse reports a fault and passes over the rest of the list.
func (p *list) refuse(fault Record) {
	p.emit(fault)
	p.levels, p.size, p.skipDepth, p.skipComma = p.levels[:0], 0, len(p.levels), false
}

// read takes a line and returns how much of it. That is all, unless the line is cut.
func (p *list) read(l *line) int {
	text, at := l.text, 0
	for p.size++; at < len(text) && (!l.cut || at < len(text)-2*reach); {
		from := at
		switch b := text[at]; {
		case spaces[b]:
			at = spaces.skip(text, at)
		case p.skipDepth > 0:
			p.skipDepth += openers.count(text[at:at+1]) - closers.count(text[at:at+1])
			p.skipComma, at = b == ',', at+1
		case len(p.levels) == 0:
			at = p.seek(l, at)
		case scalarEnd[b] && b != ':':
			p.punctuate(l, at)
			at++
		case !digits[b] && isComment(text[at:]):
			at = len(text)
		default:
			if at = p.scalar(l, at); at == from {
				return at // The string ends in the rest of the line.
			}
		}
		if p.size += at - from; len(p.levels) == 0 {
			p.size = 0
		} else if p.size > maxRecord {
			p.refuse(faultf(p.levels[0].line, p.levels[0].column, "the list is longer than 1 MiB"))
		}
	}
	return at
}

// seek opens the next list in the line. What stands before it must not be another grid.
func (p *list) seek(l *line, at int) int {
	start := findList(l.text, at)
	if start < 0 || at > 0 && isComment(l.text[at:]) {
		start = len(l.text)
	}
	if beside := l.text[at:start]; cellSymbols.count(beside)+strings.Count(beside, ",") >= minGridText {
		p.emit(faultf(l.number, l.skipped+at+1, "there are cells beside the list; put them on a line of their own"))
	}
	if start == len(l.text) {
		return start
	}
	p.open(l, start)
	return start + 1
}

// punctuate takes a bracket or a comma.
func (p *list) punctuate(l *line, at int) {
	switch b, top := l.text[at], p.top(); {
	case openers[b]:
		top.awaited = false
		p.open(l, at)
	case b == ')' && top.calls > 0:
		top.calls--
	case closers[b]:
		if top.closer != b {
			top.note(faultf(l.number, l.skipped+at+1, "found %q, want %q", b, top.closer).Fault)
		}
		p.close()
	case top.calls == 0:
		if !top.isObject && top.awaited {
			top.note(faultf(l.number, l.skipped+at+1, "a value is missing before the comma").Fault)
		}
		top.key, top.awaited = noRole, !top.isObject
	}
}

func (p *list) open(l *line, at int) {
	if row := p.holder(); len(p.levels) > 1 && row != nil && row.count >= 8 { // Closing it here keeps the grids after it in step.
		row.note(faultf(row.line, row.column, "the row that starts here is not closed").Fault)
		p.close()
	}
	p.levels = append(p.levels, level{closer: closerOf(l.text[at]), line: l.number, column: l.skipped + at + 1, awaited: true})
	if n := len(p.levels); n > maxLevels || n > maxDepth && !hasObject(p.levels[n-1-maxDepth:]) {
		p.refuse(faultf(l.number, l.skipped+at+1, "the lists are nested deeper than a list of grids"))
	}
}

func (v *level) note(fault *Fault) { v.fault = cmp.Or(v.fault, fault) }

// scalar reads a string, number, word or key, and returns the index after it.
func (p *list) scalar(l *line, at int) int {
	text, top := l.text, p.top()
	end := scalarEnd.find(text, at+1)
	f, quoted := l.whole().slice(at, end), text[at] == '"' || text[at] == '\''
	if quoted {
		end = stringEnd(text, at)
		if l.cut && at > 0 && end >= len(text)-reach {
			return at
		}
		if end >= len(text) {
			p.refuse(faultf(l.number, l.skipped+at+1, "the quote is not closed"))
			return at + 1
		}
		f, end = l.whole().slice(at+1, end), end+1
	}
	top.awaited = false
	switch next := spaces.skip(text, end); {
	case top.closer == '}' && strings.HasPrefix(text[next:], ":"):
		if top.isObject, top.key, top.awaited = true, noRole, true; isGridText(f.text) { // a map from puzzles to their solutions
			p.found(l.readCompact(f))
			top.key = solutionRole
		} else {
			top.key = nameRole(plainName(f.text))
		}
		return next + 1
	case !quoted && isLetter(text[at]) && strings.HasPrefix(text[end:], "("):
		top.calls++
		return end + 1
	case top.calls > 0 && f.isWord() && len(f.text) < minGridText: // such as dtype=int
	case !p.takeGrids(l, f):
		p.takeCells(l, f, quoted)
	}
	return end
}

// stringEnd returns the index of the quote that closes the one at the given index, or one beyond the text.
func stringEnd(text string, at int) int {
	end := at + 1
	for ; end < len(text) && text[end] != text[at]; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return end
}

// takeGrids reports whether a scalar is a whole grid, or text with grids in it.
func (p *list) takeGrids(l *line, f field) (took bool) {
	expected := p.top().key == puzzleRole
	if isGridText(f.text) || isSpacedGrid(f.text) || expected && isSmallGrid(f.text) {
		p.found(l.readCompact(f))
		return true
	}
	symbols := cellSymbols.count(f.text)
	hasRows := symbols >= minSize*minSize && strings.Count(f.text, `\n`) >= minSize-1
	if mayHoldGrid := symbols >= minGridText && (expected || !p.top().isObject); !hasRows && !mayHoldGrid {
		return false
	}
	for _, r := range p.gridsIn(escapes.Replace(l.source(f))) {
		took = true
		r.Line, r.lastLine, r.OneLine, r.text, r.header, r.doubt = l.number, 0, false, nil, nil, noDoubt
		if r.Fault != nil {
			r.Fault = &Fault{l.number, l.column(f), "in the string: " + r.Fault.Cause}
		}
		p.found(r)
	}
	return took
}

var escapes = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\"`, `"`, `\/`, "/", `\\`, `\`)

// takeCells takes a scalar as a row or a cell.
func (p *list) takeCells(l *line, f field, quoted bool) {
	top, c := p.top(), l.cell(f.trim())
	if top.isObject {
		top.unread += cellSymbols.count(f.text)
		top.wanted = top.wanted || top.key == puzzleRole && (quoted || c.blank == otherBlank)
		return
	}
	if quoted && c.kind > digitCell && len(f.text) >= minSize {
		if row := cutRow(f, commonDelimiter(f.text)).fields; len(row) >= minSize && !slices.ContainsFunc(row, field.isWord) {
			p.takeRow(l.cells(row), nil)
			return
		}
	}
	if top.holdsGrids {
		p.found(l.notAGrid(f))
	} else if top.count++; len(top.cells) <= maxSize*maxSize {
		top.cells = append(top.cells, c)
	}
}

// takeRow adds a row to the innermost list. After grids, or if there are too many for one, rows are grids.
func (p *list) takeRow(cells []cell, fault *Fault) {
	top := p.top()
	top.note(fault)
	if top.rowCount++; top.rowCount <= maxSize+1 {
		top.rows = append(top.rows, cells)
	}
	if top.holdsGrids || top.rowCount == maxSize+1 && count(top.rows, isSmall) == top.rowCount {
		p.takeAsGrids(top)
	}
}

// takeAsGrids reads each row of v as a whole grid.
func (p *list) takeAsGrids(v *level) {
	rows := v.rows
	v.rows, v.rowCount = nil, 0
	for _, cells := range rows {
		p.found(fillFlat(cells))
	}
}
