package scan

import (
	"slices"
	"strings"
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

type levelKind uint8

const (
	listLevel   levelKind = iota
	callLevel             // array(...), which stands for its first argument
	objectLevel           // {"key": ...}, in which anything but a grid is passed over
)

// A level is an open bracket and what has been read inside it.
type level struct {
	kind         levelKind
	closer       byte
	line, column int
	fault        *Fault
	awaited      bool // a value must come next

	cells           []cell
	rows            [][]cell
	count, rowCount int // of those two, which hold no more than a grid can have

	key        role // of the current value; that of a solution also for a call's later arguments
	holdsGrids bool
	reported   bool
	wanted     bool // a key or a sibling says that it should hold a grid
	unread     int  // cells in it that made no grid
}

// A list reads nested lists and objects as JSON, Python, numpy and C write
// them. It hands out each grid as it closes, so a list of grids may be of any length.
type list struct {
	emit   func(Record)
	addRow func(*row) // takes the rows that no outer list holds

	levels    []level
	size      int  // bytes since the last grid
	hadGrid   bool // the last outermost object held one
	skipDepth int  // open brackets of a list that was refused
	skipComma bool // its last line ended in a comma
}

func (p *list) top() *level { return &p.levels[len(p.levels)-1] }

// continues reports whether l belongs to an open list. If it plainly starts something else, that list is given up.
func (p *list) continues(l *line) bool {
	first := (l.text + "\n")[0]
	switch {
	case l.skipped > 0:
		return true
	case p.skipDepth > 0 && !p.skipComma && !spaces[first] && !closers[first]:
		p.skipDepth = 0
	case len(p.levels) > 0:
		top := p.top()
		complete := top.kind == listLevel && (top.rowCount >= 9 && len(top.rows[0]) <= top.rowCount || top.holdsGrids)
		if complete && (isLetter(first) && !top.awaited || cellSymbols[first]) || top.kind == objectLevel && first == '{' && !top.awaited {
			p.abandon()
		}
	}
	return len(p.levels) > 0 || p.skipDepth > 0
}

// abandon gives up on a list that was never closed.
func (p *list) abandon() {
	if len(p.levels) > 1 || len(p.levels) == 1 && !p.top().reported {
		open := &p.levels[0]
		if open.holdsGrids || open.kind != listLevel {
			open = p.top()
		}
		p.refuse(faultf(open.line, open.column, "the list that starts here is not closed"))
	}
	p.levels, p.skipDepth = p.levels[:0], 0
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
		case isComment(text[at:]):
			at = len(text)
		case openers[b]:
			p.open(l, at, listLevel)
			at++
		case closers[b]:
			if top := p.top(); top.closer != b {
				top.note(faultf(l.number, l.skipped+at+1, "found %q, want %q", b, top.closer))
			}
			p.pop()
			at++
		case b == ',' || b == ';':
			top := p.top()
			if top.kind == listLevel && top.awaited {
				top.note(faultf(l.number, l.skipped+at+1, "a value is missing before the comma"))
			}
			if top.key, top.awaited, at = noRole, top.kind != objectLevel, at+1; top.kind == callLevel {
				top.key = solutionRole
			}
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
	if start < len(l.text) {
		p.open(l, start, listLevel)
		start++
	}
	return start
}

func (p *list) open(l *line, at int, kind levelKind) {
	if len(p.levels) > 1 && kind == listLevel && p.top().kind == listLevel && p.top().count >= 8 {
		// The row before was not closed. Closing it here keeps the grids after it in step.
		p.top().note(faultf(p.top().line, p.top().column, "the row that starts here is not closed"))
		p.pop()
	}
	depth := 1
	for i := len(p.levels) - 1; i >= 0 && p.levels[i].kind != objectLevel; i-- {
		if p.levels[i].kind == listLevel {
			depth++
		}
	}
	if len(p.levels) > 0 {
		p.top().awaited = false
	}
	v := level{kind: kind, closer: closerOf(l.text[at]), line: l.number, column: l.skipped + at + 1, awaited: true}
	// An object at the fourth level is a cell, with more to say than a digit.
	if p.levels = append(p.levels, v); depth > maxDepth && kind == listLevel || len(p.levels) > maxLevels {
		p.refuse(faultf(v.line, v.column, "the lists are nested deeper than a list of grids"))
	}
}

func (v *level) note(fault Record) {
	if v.fault == nil {
		v.fault = fault.Fault
	}
}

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
	case hasPrefix(text[next:], ":") && top.closer == '}':
		top.kind, top.key, top.awaited = objectLevel, noRole, true
		if name := plainName(f.text); isGridText(f.text) {
			p.found(l.readCompact(f))
			p.top().key = solutionRole
		} else if isSolutionName(name) {
			top.key = solutionRole
		} else if puzzleRank(name) > 0 {
			top.key = puzzleRole
		}
		return next + 1
	case !quoted && hasPrefix(text[end:], "(") && isLetter(text[at]):
		p.open(l, end, callLevel)
		return end + 1
	}
	p.value(l, f, quoted)
	return end
}

// value takes a scalar as a grid, a row or a cell.
func (p *list) value(l *line, f field, quoted bool) {
	top, holder := p.top(), p.holder()
	if isGridText(f.text) || isSpacedGrid(f.text) || isSmallGrid(f.text) && top.key == puzzleRole {
		p.found(l.readCompact(f))
		return
	}
	symbols, lines := cellSymbols.count(f.text), strings.Count(f.text, `\n`) >= minSize-1
	if quoted && (symbols >= minGridText || lines && symbols >= 16) && (lines || holder != nil || top.key == puzzleRole) {
		inner := NewAnySize(strings.NewReader(escapes.Replace(l.source(f))))
		for r, err := inner.Next(); err == nil; r, err = inner.Next() {
			if r.Line, r.OneLine, r.text, r.header, symbols = l.number, false, nil, nil, 0; r.Fault != nil {
				r.Fault = &Fault{l.number, l.column(f), "in the string: " + r.Fault.Cause}
			}
			p.found(*r)
		}
		if symbols == 0 {
			return
		}
	}
	c := l.cell(f.trim())
	if holder == nil {
		top.unread += symbols
		top.wanted = top.wanted || top.key == puzzleRole && (quoted || c.blank == otherBlank)
		return
	}
	if quoted && c.kind > digitCell && len(f.text) >= minSize {
		if r := l.newRow(cutRow(f, commonDelimiter(f.text))); r.words == 0 && r.width >= minSize && r.width <= maxRowCells {
			cells := make([]cell, r.width)
			for i := range cells {
				cells[i] = r.at(i)
			}
			cells[0].line = l.number
			p.closeRow(holder, cells, nil)
			return
		}
	}
	if holder.holdsGrids {
		p.found(l.notAGrid(f))
	} else if holder.count++; len(holder.cells) <= maxSize*maxSize {
		holder.cells = append(holder.cells, c)
	}
}

var escapes = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\"`, `"`, `\/`, "/", `\\`, `\`)

// holder returns the list that the current value belongs to, if any.
func (p *list) holder() *level {
	for i := len(p.levels) - 1; i >= 0; i-- {
		switch v := &p.levels[i]; {
		case v.kind == listLevel:
			return v
		case v.kind == objectLevel || v.key == solutionRole:
			return nil
		}
	}
	return nil
}

// pop closes the innermost level, and hands on the row or grid that it holds.
func (p *list) pop() {
	v := *p.top()
	p.levels = p.levels[:len(p.levels)-1]
	holder, outermost := p.holder(), len(p.levels) == 0
	good := count(v.cells, func(c cell) bool { return c.kind < slipCell })
	isRow := func(cells []cell) bool {
		return count(cells, func(c cell) bool { return c.kind < letterCell }) >= minSize
	}
	switch {
	case v.kind != listLevel || v.closer == '}' && v.count+v.rowCount == 0 && !v.holdsGrids:
		sibling := v.kind != callLevel && (outermost && p.hadGrid || holder != nil && holder.holdsGrids)
		if v.fault != nil && v.kind == objectLevel {
			p.found(Record{Line: v.line, Fault: v.fault})
		} else if !v.holdsGrids && (sibling || v.wanted && (outermost || holder != nil || v.unread == 0) || outermost && v.unread >= minGridText) {
			p.found(faultf(v.line, v.column, "no puzzle in the object that starts here"))
		}
		p.hadGrid = p.hadGrid || outermost && v.holdsGrids
	case v.rowCount > 0 && (outermost || holder != nil || slices.ContainsFunc(v.rows, isRow)):
		p.closeGrid(&v)
	case v.holdsGrids:
		if v.fault != nil {
			p.found(Record{Line: v.line, Fault: v.fault})
		}
	case v.count >= minGridText && 2*good > len(v.cells) || holder == nil && isSmall(v.cells) && (outermost || p.top().key == puzzleRole) && v.closer == ']' && !outermost:
		r := fillFlat(v.cells)
		if v.count > len(v.cells) {
			r = countFault(v.line, v.column, v.count, 81)
		}
		p.found(v.finish(r))
	case holder != nil && holder.holdsGrids && (v.count == 0 || !isSmall(v.cells)):
		p.found(countFault(v.line, v.column, v.count, 81))
	case holder != nil:
		p.closeRow(holder, append(v.cells, cell{line: v.line, column: v.column})[:len(v.cells)], v.fault)
	case !outermost:
		v.unread += good
		p.top().wanted = p.top().wanted || p.top().key == puzzleRole && v.count > 2
	case v.fault != nil:
		p.emit(Record{Line: v.line, Fault: v.fault})
	case v.count > 0:
		p.addRow(rowOf(v.line, v.cells))
	}
	if len(p.levels) > 0 {
		p.top().unread += v.unread
	}
}

func isSmall(cells []cell) bool {
	size := sideOf(len(cells))
	return size > 0 && size <= maxSmall && !slices.ContainsFunc(cells, func(c cell) bool { return !c.fits(size) })
}

func rowOf(line int, cells []cell) *row {
	r := &row{line: line, width: len(cells), end: len(cells), cells: cells[:min(len(cells), maxRowCells)], good: len(cells)}
	for _, c := range cells {
		r.blanks |= c.blank
	}
	return r
}

func (p *list) closeRow(holder *level, cells []cell, fault *Fault) {
	holder.note(Record{Fault: fault})
	if holder.holdsGrids && isSmall(cells) {
		p.found(fillFlat(cells))
	} else if holder.rowCount++; holder.rowCount <= maxSize {
		holder.rows = append(holder.rows, cells)
	} else if rows := append(slices.Clip(holder.rows), cells); holder.rowCount == maxSize+1 && count(rows, isSmall) == len(rows) {
		holder.rows, holder.rowCount = nil, 0
		for _, cells := range rows {
			p.found(fillFlat(cells))
		}
	}
}

// closeGrid reads a list of rows, or of grids so small that each could be a row.
func (p *list) closeGrid(v *level) {
	size := v.rowCount
	if count(v.rows, isSmall) == size && v.fault == nil && v.count == 0 {
		for _, cells := range v.rows {
			p.found(fillFlat(cells))
		}
		return
	}
	if 2*count(v.rows, func(cells []cell) bool { return len(cells) == size }) <= size || size < minSize {
		size = 9
	}
	odd := slices.IndexFunc(v.rows, func(cells []cell) bool { return len(cells) != size })
	switch {
	case v.count > 0:
		p.found(v.finish(faultf(v.line, v.column, "the list has both cells and rows")))
	case v.rowCount != size:
		p.found(v.finish(faultf(v.line, v.column, "the grid that starts here has %s, want 9", plural(v.rowCount, "row"))))
	case odd >= 0:
		first := v.rows[odd][:1][0]
		p.found(v.finish(countFault(first.line, max(first.column, 1), len(v.rows[odd]), size)))
	default:
		p.found(v.finish(fill(slices.Concat(v.rows...), size, size)))
	}
}

// finish lets a fault in the brackets come before one in the cells.
func (v *level) finish(r Record) Record {
	if r.Line = v.line; v.fault != nil {
		r.Fault = v.fault
	}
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
		if v.kind == listLevel && v.rowCount+v.count > 0 {
			p.emit(faultf(v.line, v.column, "the list has other things among its grids, or lacks a bracket"))
			v.cells, v.rows, v.count, v.rowCount, v.reported = nil, nil, 0, 0, true
		}
		v.holdsGrids = true
	}
	p.emit(r)
}
