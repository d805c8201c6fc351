package scan

import "slices"

// maxLevels bounds the open brackets of all kinds.
const maxLevels = 12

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
	items        row   // its cells
	rows         []row // its lists of cells, the first nine
	rowCount     int
	holdsGrids   bool
	ignore       bool // the current value is a solution, or a later argument
	afterComma   bool
	fault        *Fault
}

// A list reads nested lists as JSON, Python, numpy and C write them. It hands
// out each grid as it closes, so a list of grids may be of any length.
type list struct {
	out   *queue
	stack *stack // takes the rows that no outer list holds

	levels []level
	size   int // bytes since the last grid

	skipDepth int  // open brackets of a list that was refused
	skipComma bool // its last line ended in a comma
}

func (p *list) reset() { p.levels, p.size, p.skipDepth = p.levels[:0], 0, 0 }

func (p *list) top() *level { return &p.levels[len(p.levels)-1] }

// resume reports whether l continues an open list, and reads it if so.
func (p *list) resume(l *line) bool {
	switch {
	case p.skipDepth > 0:
		if !p.skipComma && (len(l.text) == 0 || !isOneOf(l.text[0], " \t"+closers)) {
			p.reset()
			return false
		}
	case len(p.levels) == 0:
		return false
	case p.isInterruptedBy(l.text):
		p.abandon()
		return false
	}
	if p.size += len(l.raw) + 1; p.size > maxRecord && len(p.levels) > 0 {
		p.refuse(faultf(p.levels[0].line, p.levels[0].column, "the list is longer than 1 MiB"))
	}
	p.read(l, 0)
	return true
}

// isInterruptedBy reports whether a line starts with something else where a list should come.
func (p *list) isInterruptedBy(text []byte) bool {
	top := p.top()
	if top.kind != listLevel || top.rowCount < 9 && !top.holdsGrids || len(text) == 0 {
		return false
	}
	return isLetter(text[0]) && !top.afterComma || isCellSymbol(text[0])
}

// abandon gives up on a list that was never closed.
func (p *list) abandon() {
	if len(p.levels) > 0 {
		open := &p.levels[0]
		if open.holdsGrids || len(p.levels) > 1 && open.kind != listLevel {
			open = p.top()
		}
		p.fail(faultf(open.line, open.column, "the list that starts here is not closed"))
	}
	p.reset()
}

// refuse reports f and passes over the rest of the list.
func (p *list) refuse(f *Fault) {
	p.fail(f)
	depth := len(p.levels)
	p.reset()
	p.skipDepth = depth
}

func (p *list) fail(f *Fault) {
	p.stack.flush()
	p.out.fail(f)
}

// read takes the line from the given index on.
func (p *list) read(l *line, at int) {
	text := l.text
	for at = skipSpaces(text, at); at < len(text); at = skipSpaces(text, at) {
		switch b := text[at]; {
		case p.skipDepth > 0:
			p.skip(b)
			at++
		case b == '#' && !isSheetError(text[at:]) || hasPrefix(text[at:], "//"):
			return
		case len(p.levels) == 0 && !isOneOf(b, openers) || len(p.levels) == 0 && !startsList(text, at, 1):
			at++
		case isOneOf(b, openers):
			p.open(l, at, listLevel)
			at++
		case isOneOf(b, closers):
			p.close(l, at)
			at++
		case b == ',' || b == ';':
			p.comma(l, at)
			at++
		default:
			at = p.scalar(l, at)
		}
	}
}

func (p *list) skip(b byte) {
	if isOneOf(b, openers) {
		p.skipDepth++
	} else if isOneOf(b, closers) {
		p.skipDepth--
	}
	p.skipComma = b == ','
}

func (p *list) open(l *line, at int, kind levelKind) {
	if n := len(p.levels); n > 1 && kind == listLevel && p.top().kind == listLevel && p.top().items.width >= 8 {
		// The row before was not closed. Closing it here keeps the grids after it in step.
		row := p.top()
		row.note(faultf(row.line, row.column, "the row that starts here is not closed"))
		p.pop()
	}
	depth := 1
	for i := len(p.levels) - 1; i >= 0 && p.levels[i].kind != objectLevel; i-- {
		if p.levels[i].kind == listLevel {
			depth++
		}
	}
	if len(p.levels) > 0 {
		p.top().afterComma = false
	}
	closer := closers[slices.Index([]byte(openers), l.text[at])]
	p.levels = append(p.levels, level{kind: kind, closer: closer, line: l.number, column: at + 1, afterComma: true})
	if depth > maxDepth && kind == listLevel || len(p.levels) > maxLevels {
		p.refuse(faultf(l.number, at+1, "the lists are nested deeper than a list of grids"))
	}
}

func (v *level) note(f *Fault) {
	if v.fault == nil {
		v.fault = f
	}
}

func (p *list) close(l *line, at int) {
	if top := p.top(); top.closer != l.text[at] {
		top.note(faultf(l.number, at+1, "found %q, want %q", l.text[at], top.closer))
	}
	p.pop()
}

func (p *list) comma(l *line, at int) {
	top := p.top()
	if top.kind == listLevel && top.afterComma {
		top.note(faultf(l.number, at+1, "a value is missing before the comma"))
	}
	top.afterComma, top.ignore = true, top.kind == callLevel
}

// scalar reads a string, number, word or key, and returns the index after it.
func (p *list) scalar(l *line, at int) int {
	text := l.text
	f, end, quoted := scalarAt(text, at)
	next := skipSpaces(text, end)
	top := p.top()
	top.afterComma = false
	switch {
	case next < len(text) && text[next] == ':' && top.closer == '}':
		top.kind, top.ignore = objectLevel, isSolutionName(plainName(f.in(text)))
		return next + 1
	case !quoted && end < len(text) && text[end] == '(' && isLetter(text[at]):
		p.open(l, end, callLevel)
		return end + 1
	case quoted && (isGridText(f.in(text)) || isSpacedGrid(f.in(text))):
		g, fault := l.grid(f)
		p.emit(Record{Grid: g, Fault: fault, Line: l.number})
	case quoted && isRowText(f.in(text)):
		r := row{line: l.number}
		for i := range f.len() {
			r.push(l.cell(f.character(i)))
		}
		p.addRow(r, nil)
	default:
		if holder := p.holder(); holder != nil {
			holder.items.push(l.cell(f.trim(text)))
		}
	}
	return end
}

func scalarAt(text []byte, at int) (f field, end int, quoted bool) {
	if quote := text[at]; quote == '"' || quote == '\'' {
		for end = at + 1; end < len(text); end++ {
			if text[end] == quote {
				return span(at+1, end), end + 1, true
			}
			if text[end] == '\\' {
				end++
			}
		}
		return span(at, len(text)), len(text), false
	}
	for end = at + 1; end < len(text) && !isOneOf(text[end], " \t,;:"+openers+closers); {
		end++
	}
	return span(at, end), end, false
}
