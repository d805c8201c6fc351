package scan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

const (
	maxDepth  = 3   // of lists in lists: that of a list of grids
	maxLevels = 12  // of brackets of all kinds
	reach     = 256 // how far past a bracket the text must show that it starts a list
)

var (
	openers   = charsOf("[{(")
	closers   = charsOf("]})")
	scalarEnd = charsOf(" \t,;:[{(]})")
	itemEnds  = charsOf(" \t,;")
)

func closerOf(opener byte) byte { return "]})"[strings.IndexByte("[{(", opener)] }

// findList returns where the first list starts at or after the given index, or
// -1. Brackets that hold no cells, as in "[Puzzle]" or "int[9][9]", are not one.
func findList(text string, at int) int {
	for at = openers.find(text, at); at < len(text); at = openers.find(text, at+1) {
		if startsList(text, at, 1) {
			return at
		}
	}
	return -1
}

func startsList(text string, at, depth int) bool {
	opener, next := text[at], spaces.skip(text, at+1)
	rest := text[next:min(next+reach, len(text))]
	switch {
	case depth > maxDepth:
		return true
	case rest == "" || isComment(rest) && !digits[rest[min(1, len(rest)-1)]]:
		return opener != '(' || at == 0 || strings.IndexByte(" ([", text[at-1]) >= 0
	case opener == '(' && rest[0] != '(' && openers[rest[0]]:
		return false // a call, as in array([[
	case openers[rest[0]]:
		return startsList(text, next, depth+1)
	case hasPrefix(rest, `"`, "'"):
		first, _, _ := strings.Cut(rest[1:], rest[:1])
		if len(first) >= minSize && isGroup(first) && spell(first).kind > digitCell || cellSymbols.count(first) >= 9 ||
			opener == '{' && hasPrefix(strings.TrimLeft(rest[min(len(first)+2, len(rest)):], " \t"), ":") {
			return true
		}
	}
	// It takes fewer cells if the list is nested or goes on in the next line.
	inside, _, closed := strings.Cut(rest, string(rune(closerOf(opener))))
	good, bad := 0, 0
	for _, item := range (field{text: inside}).words(itemEnds) {
		if spell(strings.Trim(item.text[strings.LastIndexByte(item.text, '(')+1:], `"')`)).kind < slipCell && good < 9 {
			good++
		} else if bad++; bad == 3 || good == 9 {
			break
		}
	}
	digit := digits.count(inside) > 0 || strings.ContainsAny(inside, `"'.`)
	return good > bad && good >= minRowCells || depth > 1 && good > 0 && good+bad > 1 ||
		opener == '[' && good == minSize && bad == 0 && digit && at == 0 || !closed && good > 0 && bad == 0 && opener != '('
}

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
	emit   func(Record)
	addRow func([]cell) // takes the rows that no outer list holds

	levels    []level
	size      int  // bytes since the last grid
	hadGrid   bool // the last outermost object held one
	skipDepth int  // open brackets of a list that was refused
	skipComma bool // its last line ended in a comma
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
	first := (l.text[:min(len(l.text), 1)] + "\n")[0]
	switch {
	case l.skipped > 0:
		return true
	case p.skipDepth > 0 && !p.skipComma && !spaces[first] && !closers[first]:
		p.skipDepth = 0
	case len(p.levels) > 0:
		top := p.top()
		complete := !top.isObject && (top.rowCount >= 9 && len(top.rows[0]) <= top.rowCount || top.holdsGrids)
		if complete && cellSymbols[first] || !top.awaited && (complete && isLetter(first) || top.isObject && first == '{') {
			p.abandon()
		}
	}
	return len(p.levels) > 0 || p.skipDepth > 0
}

// abandon gives up on a list that was never closed.
func (p *list) abandon() {
	if len(p.levels) > 0 {
		p.refuse(faultf(p.top().line, p.top().column, "the list that starts here is not closed"))
	}
	p.skipDepth = 0
}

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
	if n := len(p.levels); n > maxLevels || n > maxDepth && !slices.ContainsFunc(p.levels[n-1-maxDepth:], func(v level) bool { return v.isObject }) {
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
		for end = at + 1; end < len(text) && text[end] != text[at]; end++ {
			if text[end] == '\\' {
				end++
			}
		}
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

// takeGrids reports whether a scalar is a whole grid, or text with grids in it.
func (p *list) takeGrids(l *line, f field) (took bool) {
	expected := p.top().key == puzzleRole
	if isGridText(f.text) || isSpacedGrid(f.text) || expected && isSmallGrid(f.text) {
		p.found(l.readCompact(f))
		return true
	}
	symbols := cellSymbols.count(f.text)
	hasRows := symbols >= minSize*minSize && strings.Count(f.text, `\n`) >= minSize-1
	if !hasRows && (symbols < minGridText || !expected && p.top().isObject) {
		return false
	}
	inner := NewAnySize(strings.NewReader(escapes.Replace(l.source(f))))
	for r, err := inner.Next(); err == nil; r, err = inner.Next() {
		if r.Line, r.OneLine, r.text, r.header, took = l.number, false, nil, nil, true; r.Fault != nil {
			r.Fault = &Fault{l.number, l.column(f), "in the string: " + r.Fault.Cause}
		}
		p.found(*r)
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

// close ends the innermost level, and hands on the row or grid that it holds.
func (p *list) close() {
	v := *p.top()
	p.levels = p.levels[:len(p.levels)-1]
	holder, outermost := p.holder(), len(p.levels) == 0
	inObject := holder == nil && !outermost
	isCell := func(c cell) bool { return c.kind < slipCell }
	switch good := count(v.cells, isCell); {
	case v.holdsGrids || v.isObject && v.fault != nil:
		if p.hadGrid = p.hadGrid || outermost && v.isObject; v.fault != nil {
			p.found(Record{Line: v.line, Fault: v.fault})
		}
	case v.isObject || v.closer == '}' && v.count+v.rowCount == 0:
		sibling := outermost && p.hadGrid || holder != nil && holder.holdsGrids
		if sibling || v.wanted && (!inObject || v.unread == 0) || outermost && v.unread >= minGridText {
			p.found(faultf(v.line, v.column, "no puzzle in the object that starts here"))
		}
	case v.rowCount > 0 && count(v.rows, isSmall) == v.rowCount && v.fault == nil && v.count == 0:
		p.takeAsGrids(&v)
	case v.rowCount > 0:
		if !inObject || slices.ContainsFunc(v.rows, func(cells []cell) bool { return count(cells, isCell) >= minSize }) {
			p.found(v.finish(v.gridOfRows()))
		}
	case v.count > len(v.cells) && 2*good > len(v.cells):
		p.found(countFault(v.line, v.column, v.count, 81))
	case v.count >= minGridText && 2*good > v.count, inObject && p.top().key == puzzleRole && isSmall(v.cells):
		p.found(v.finish(fillFlat(v.cells)))
	case holder != nil && v.count == 0:
		p.takeRow([]cell{{line: v.line, column: v.column}}, cmp.Or(v.fault, countFault(v.line, v.column, 0, 9).Fault))
	case holder != nil:
		p.takeRow(v.cells, v.fault)
	case inObject:
		v.unread += good
		p.top().wanted = p.top().wanted || p.top().key == puzzleRole && v.count > 2
	case v.fault != nil:
		p.emit(v.finish(Record{}))
	case v.count > 0:
		p.addRow(v.cells)
	}
	if !outermost {
		p.top().unread += v.unread
	}
}

func isSmall(cells []cell) bool {
	size := sideOf(len(cells))
	return size > 0 && size <= maxSmall && !slices.ContainsFunc(cells, func(c cell) bool { return !c.fits(size) })
}

func (v *level) gridOfRows() Record {
	size := v.rowCount
	if size < minSize || size > maxSize || 2*count(v.rows, func(cells []cell) bool { return len(cells) == size }) <= size {
		size = 9
	}
	switch odd := slices.IndexFunc(v.rows, func(cells []cell) bool { return len(cells) != size }); {
	case v.count > 0:
		return faultf(v.line, v.column, "the list has both cells and rows")
	case v.rowCount != size:
		return faultf(v.line, v.column, "the grid that starts here has %s, want 9", text.Plural(v.rowCount, "row"))
	case odd >= 0:
		return countFault(v.rows[odd][0].line, v.rows[odd][0].column, len(v.rows[odd]), size)
	}
	return fill(slices.Concat(v.rows...), size, size)
}

// finish lets a fault in the brackets come before one in the cells.
func (v *level) finish(r Record) Record {
	r.Line, r.Fault = v.line, cmp.Or(v.fault, r.Fault)
	return r
}

// found hands out a grid, unless it is the solution in an object.
func (p *list) found(r Record) {
	p.size = 0
	if i := slices.IndexFunc(p.levels, func(v level) bool { return v.key == solutionRole }); i >= 0 {
		p.levels[i].wanted = p.levels[i].wanted || r.size > 0
		p.levels[i].unread++
		return
	}
	for i := range p.levels {
		v := &p.levels[i]
		if !v.isObject && v.rowCount+v.count > 0 {
			p.emit(faultf(v.line, v.column, "the list has other things among its grids, or lacks a bracket"))
			v.cells, v.rows, v.count, v.rowCount = nil, nil, 0, 0
		}
		v.holdsGrids = true
	}
	p.emit(r)
}
