package scan

import (
	"fmt"
	"slices"
)

// This file is the part of the sheet that finds the columns of a grid, and chooses among its readings.

// read returns the one grid that the piece can be, or a fault.
func (p piece) read(size int, above caption) Record {
	w, last := p.windows[0], p.windows[len(p.windows)-1]
	rows := make([]entry, size)
	for i := range rows {
		rows[i] = p.rows[w.at(i)]
	}
	var r Record
	switch {
	case startsWithHeader(rows):
		r = rowsFault(rows[1].line, size-1, size)
	case w == last:
		r = readRows(rows, above.after(p.rows[:w.start]))
	case rows[0].kind == fillerLine:
		r = faultf(rows[0].line, 1, "%d rows, the first and last empty: cannot tell which %s are the grid; write 0 in its empty rows",
			last.end()-w.start, spelt(size))
	default:
		r = faultf(rows[0].line, 1, "cannot tell whether this line is a header or the first row; remove the empty rows around the grid")
	}
	r.Line, r.lastLine, r.role = rows[0].line, rows[size-1].line, above.after(p.rows[:last.start]).role
	if title := slices.IndexFunc(rows, entry.isWords); title >= 0 && r.Fault != nil {
		r.size = 0
		r.Fault.Cause += fmt.Sprintf("; if line %d is a title, the grid has only %d rows", rows[title].line, size-1)
	}
	return r
}

// startsWithHeader reports whether the rows are square only with a header that counts from 0.
// With its header and index, a grid is one size larger.
func startsWithHeader(rows []entry) bool {
	size, top := len(rows), rows[0]
	if top.kind != countingLine || top.at(0).value != 0 || top.width != size {
		return false
	}
	var index []cell
	for _, e := range rows[1:] {
		index = append(index, e.at(e.first))
	}
	return size > 9 || size > minSize && counts(index)
}

// readRows finds the columns of the grid in its rows.
func readRows(rows []entry, above caption) Record {
	if above.served && above.heading != nil { // The heading of an earlier grid counts only where the rows cannot do without it.
		if r := readRows(rows, caption{role: above.role}); disorder([]Record{r}) == 0 {
			return r
		}
	}
	size, width := len(rows), usualWidth(rows)
	slots, counting := columnSlots(rows, width)
	if h := above.heading; h != nil && len(h.cells) == size && len(h.names) == width && h.explains(slots) {
		return unlessShifted(readColumns(rows, h.cells, width, above.role), rows, h.cells, nil)
	}
	within := func(w window) bool { return w.end() <= max(width, size) }
	windows := placeOne(slots, size, within)
	if len(windows) > 1 { // A column that counts is a label if it repeats a digit of some row.
		for _, c := range counting {
			if slices.ContainsFunc(rows, func(e entry) bool { return e.repeats(e.at(c).value) }) {
				slots[c] = barred
			}
		}
		windows = placeOne(slots, size, within)
	}
	switch len(windows) {
	case 0:
		return widthFault(rows, slots)
	case 1:
		columns := make([]int, size)
		for i := range columns {
			columns[i] = windows[0].at(i)
		}
		return unlessShifted(readColumns(rows, columns, width, above.role), rows, columns, counting)
	}
	return faultf(rows[0].line, 1, "%d columns, some of them empty: cannot tell which %s are the grid; write 0 in its empty cells", width, spelt(size))
}

func (r *row) repeats(digit uint8) bool {
	return digit != 0 && count(r.cells, func(c cell) bool { return c.value == digit }) > 1
}

// usualWidth returns the width that most of the rows have, if there is one.
func usualWidth(rows []entry) int {
	width, lead := rows[0].width, 0
	for _, e := range rows {
		switch {
		case e.kind == fillerLine:
		case lead == 0:
			width, lead = e.width, 1
		case e.width == width:
			lead++
		default:
			lead--
		}
	}
	return width
}

// columnSlots says what each column is, and which of them count the rows.
func columnSlots(rows []entry, width int) (slots []slot, counting []int) {
	size, end := len(rows), 0
	for _, e := range rows {
		end = max(end, e.end)
	}
	slots = make([]slot, max(end, min(width, end+size)))
	column := make([]cell, size)
	var empty []int
	var used blanks
	full := 0
	for c := range slots {
		for i, e := range rows {
			column[i] = e.at(c)
		}
		cells, labels := countLabels(column)
		isBeyondKept := func(e entry) bool { return c >= e.first+maxRowCells && c < e.end }
		switch {
		case slices.ContainsFunc(rows, isBeyondKept):
		case cells == 0:
			slots[c], empty = spare, append(empty, c)
		case width > size && counts(column):
			slots[c], counting = spare, append(counting, c)
			if labels > 0 {
				slots[c] = barred
			}
		case width > size && labels == size:
			slots[c] = barred
		default:
			for _, one := range column {
				if used |= one.blank; one.kind == emptyCell {
					used |= emptyBlank
				}
			}
			full++
		}
	}
	// An empty column is no part of a grid that writes its blanks, nor one that counts from 0 of a grid that writes them otherwise.
	writesBlanks := used&emptyBlank == 0 && (used != 0 || full >= size)
	for _, c := range empty {
		if writesBlanks && width > size {
			slots[c] = barred
		}
	}
	for _, c := range counting {
		if used&zeroBlank == 0 && (rows[0].at(c).blank|rows[size-1].at(c).blank)&zeroBlank != 0 {
			slots[c] = barred
		}
	}
	return slots, counting
}

// countLabels returns how many cells of a column are written, and how many of those can only be labels.
func countLabels(column []cell) (written, labels int) {
	for i, c := range column {
		if c.kind == emptyCell {
			continue
		}
		isMarks := c.marked && digits[c.text[0]]
		isStrangeBlank := c.kind != wordCell && i > 0 && c.text == column[i-1].text
		if written++; !c.fits(len(column)) && !isMarks && !isStrangeBlank {
			labels++
		}
	}
	return written, labels
}

// readColumns takes the cells out of the rows, and checks each row against the others.
func readColumns(rows []entry, columns []int, width int, label role) Record {
	size, aligned := len(rows), true
	cells := make([]cell, 0, size*size)
	var fault *Fault
	for _, e := range rows {
		written := 0
		for _, c := range columns {
			one := e.at(c)
			if cells = append(cells, one); one.kind != emptyCell {
				written++
			}
		}
		aligned = aligned && e.length == rows[0].length
		isDrawnOtherwise := func(other entry) bool { return other.pitch != e.pitch || other.blanks&writtenBlanks != 0 }
		drawnAlike := e.blanks&spaceBlank == 0 || written == 0 || !slices.ContainsFunc(rows, isDrawnOtherwise)
		switch {
		case fault != nil:
		case e.width != width && written < size && e.kind != fillerLine: // The separator too many or too few may stand anywhere.
			fault = countFault(e.line, 1, max(e.width-width+size, 0), size).Fault
		case width < size && e.kind != fillerLine:
			fault = countFault(e.line, 1, width, size).Fault
		case !drawnAlike:
			fault = countFault(e.line, 1, written, size).Fault
		}
	}
	var r Record
	if size == 9 && (label == marksRole || isMarked(cells, aligned)) {
		r = fillMarks(cells, size)
	} else {
		r = fill(cells, size, size)
	}
	if fault != nil && (r.Fault == nil || r.Fault.Line > fault.Line) {
		r.Fault = fault
	}
	return r
}

// unlessShifted refuses a grid in which a header, an index or padding has taken the place of a lost
// row or column. That shows as digits that repeat, though those of the other rows and columns do not.
func unlessShifted(r Record, rows []entry, columns, counting []int) Record {
	size := r.size
	if r.Fault != nil {
		return r
	}
	if edgesAreSure := rows[0].isRow() && rows[size-1].isRow() && len(counting) == 0; edgesAreSure {
		return r
	}
	inner := r
	inner.cells = slices.Clone(r.cells)
	suspect := rows[0].kind == fillerLine || rows[size-1].kind == fillerLine
	for i := range size * size {
		if rows[i/size].kind == countingLine || slices.Contains(counting, columns[i%size]) {
			suspect = true
			inner.set(i, 0)
		}
	}
	lines, boxes := r.repeats()
	if innerLines, _ := inner.repeats(); suspect && lines+boxes >= 2 && innerLines == 0 && r.holes() > size {
		return faultf(rows[0].line, 1, "the grid that starts here seems to lack a row or column, and to have a header or padding in its place")
	}
	return r
}

// widthFault blames the first row that has too few cells, too many, or a bad one.
func widthFault(rows []entry, slots []slot) Record {
	size, width := len(rows), usualWidth(rows)
	start := max(slices.IndexFunc(slots, func(s slot) bool { return s != barred }), 0)
	if first := slices.Index(slots, needed); first >= 0 && rows[0].end-first >= size {
		start = first
	}
	for _, e := range rows {
		n := max(e.end, min(e.width, start+size)) - start
		if e.width != width && width >= size {
			n = e.width - width + size
		} else if e.blanks&writtenBlanks != 0 {
			n = e.end - start
		}
		if n != size && e.kind != fillerLine {
			return countFault(e.line, max(e.at(start+size).column, 1), max(n, 0), size)
		}
		for i := range size {
			if c := e.at(start + i); !c.fits(size) && !c.marked {
				return Record{Fault: c.fault(i, size)}
			}
		}
	}
	return countFault(rows[0].line, 1, count(slots, func(s slot) bool { return s == needed }), size)
}

func spelt(size int) string {
	if size == 9 {
		return "nine"
	}
	return fmt.Sprint(size)
}
