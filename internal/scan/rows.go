package scan

import "slices"

// This file is the part of the sheet that finds the rows of each grid.

// A piece is a stretch of rows that ends with a grid, or is none.
type piece struct {
	rows    []entry
	windows []window // where the grid could lie
	broken  bool     // the rows do not divide into grids
}

// arrange finds the rows of each grid. A run of rows that is long enough for a
// grid stands alone. Shorter ones are chained, as the bands of a grid are.
func (s *sheet) arrange(rows []entry, size int) (pieces []piece) {
	rows = s.withoutPadding(rows, size)
	start, last := 0, 0
	for from := 0; from < len(rows); {
		to := from + 1
		for to < len(rows) && rows[to].gap.size == 0 {
			to++
		}
		longer := max(to-from, last)
		if isOverTwoBands := 3*longer > 2*size+2; longer >= size || rows[from].gap.blank && isOverTwoBands {
			pieces, start = divide(pieces, rows[start:from], size), from
		}
		from, last = to, to-from
	}
	return divide(pieces, rows[start:], size)
}

// withoutPadding turns fillers into gaps, unless they are written as the grids write their blanks.
func (s *sheet) withoutPadding(rows []entry, size int) []entry {
	if !slices.ContainsFunc(rows, func(e entry) bool { return e.kind == fillerLine || e.kind == countingLine }) {
		return rows
	}
	kept := make([]entry, 0, len(rows))
	var pending gap
	for _, e := range rows {
		switch pending = pending.plus(e.gap); {
		case e.kind != fillerLine || s.mayBeEmptyRow(e, size, len(rows)):
			if e.kind == fillerLine && e.good > 0 && !e.compact {
				e.kind = rowLine // Nobody draws a line as "-,-,-" among blanks like these.
			}
			if e.kind == countingLine && (e.blanks&s.unused != 0 || !e.at(e.end-1).fits(size)) {
				e.kind = headerLine // It has letters, or the only 0.
			}
			e.gap, pending = pending, gap{}
			kept = append(kept, e)
		case e.good == 0:
			pending = pending.plus(blankGap)
		default:
			pending = pending.plus(softGap)
		}
	}
	return kept
}

// mayBeEmptyRow reports whether a filler among so many rows can be a row of a grid of the given size.
func (s *sheet) mayBeEmptyRow(e entry, size, rows int) bool {
	hasTheWidth := e.good == size || e.good == 0 && e.width >= size
	completesGrid := rows == size && e.good == 0 && s.sure > 0
	return hasTheWidth && (e.blanks&s.unused == 0 || completesGrid)
}

// divide appends the pieces of a block. If it does not divide into grids, its
// widest gaps may show which part is at fault.
func divide(pieces []piece, rows []entry, size int) []piece {
	grids, ok := placeRows(rows, size, barred)
	if !ok && slices.ContainsFunc(rows, func(e entry) bool { return e.kind == countingLine || e.isWords() }) {
		grids, ok = placeRows(rows, size, spare)
	}
	if ok {
		from := 0
		for _, windows := range grids {
			from = min(from, windows[0].start)
			for i := range windows {
				windows[i].start -= from
			}
			to := from + windows[len(windows)-1].end()
			pieces, from = append(pieces, piece{rows: rows[from:to], windows: windows}), to
		}
		if from < len(rows) {
			pieces = append(pieces, piece{rows: rows[from:]})
		}
		return pieces
	}
	return divideAtGaps(pieces, rows, size)
}

// divideAtGaps cuts a block at its titles or its widest gaps, and tries the parts. Without either it is broken as a whole.
func divideAtGaps(pieces []piece, rows []entry, size int) []piece {
	const titleWeight = maxGap + 1
	weight := func(i int) int {
		if rows[i].isWords() {
			return titleWeight
		}
		return rows[i].gap.size
	}
	narrowest, widest := titleWeight, 0
	for i := 1; i < len(rows); i++ {
		if w := weight(i); w > 0 {
			narrowest, widest = min(narrowest, w), max(widest, w)
		}
	}
	if gapsAreAlike := widest <= narrowest && widest < titleWeight; gapsAreAlike || len(rows) <= size {
		return append(pieces, piece{rows: rows, broken: true})
	}
	from := 0
	for i := 1; i <= len(rows); i++ {
		if i == len(rows) || weight(i) >= min(widest, max(2*narrowest, 8)) {
			pieces, from = divide(pieces, rows[from:i], size), i
		}
	}
	return pieces
}

// placeRows applies the rule to rows. Those that look more like labels than rows get the given slot.
func placeRows(rows []entry, size int, labels slot) ([][]window, bool) {
	slots := make([]slot, len(rows))
	for i, e := range rows {
		switch {
		case e.kind == headerLine:
			slots[i] = barred
		case e.isWords(), e.kind == countingLine && len(rows) != size && clashesBelow(rows[i:min(i+size, len(rows))]):
			slots[i] = labels
		case e.kind == doubtfulLine, e.kind != rowLine && len(rows) != size:
			slots[i] = spare
		}
	}
	grids, ok := place(slots, size, func(w window) bool { return isPlausible(rows, slots, w) })
	// A grid that is mostly spare rows must be marked out by its first and last, or it is just stray rows and padding.
	isBorder := func(i int) bool {
		return i == 0 || i == len(rows) || rows[i].gap.size > 0 || slots[i] == barred || slots[i-1] == barred
	}
	isSolid := func(w window) bool {
		isMostlyNeeded := 2*count(slots[w.start:w.end()], func(s slot) bool { return s == needed }) > size
		endsAreNeeded := slots[w.start] == needed && slots[w.end()-1] == needed
		return isMostlyNeeded || endsAreNeeded || isBorder(w.start) && isBorder(w.end())
	}
	return grids, ok && !slices.ContainsFunc(grids, func(windows []window) bool { return !slices.ContainsFunc(windows, isSolid) })
}

// clashesBelow reports whether a digit of the first row stands again in its column or box.
func clashesBelow(rows []entry) bool {
	top := rows[0]
	for i, e := range rows[1:] {
		for c := 1; c <= min(e.width, top.width, maxRowCells); c++ { // from the right, since a header may lack its corner
			d, own := e.at(e.width-c), top.at(top.width-c)
			// A top row of 1 to 9 has the three digits of each box side by side.
			inBox := i < 2 && top.good == 9 && top.blanks == 0 && (d.value-1)/3 == (own.value-1)/3
			if own.value != 0 && (d.value == own.value || inBox) {
				return true
			}
		}
	}
	return false
}

// isPlausible rules out a window that has blank lines in odd places,
// or cuts through a run of rows that is a grid by itself.
func isPlausible(rows []entry, slots []slot, w window) bool {
	gaps, odd := 0, false
	for i := range w.size {
		if i > 0 && rows[w.at(i)].gap.blank {
			gaps, odd = gaps+1, odd || !isBandEnd(i, w.size)
		}
	}
	if odd && gaps < w.size-1 {
		return false
	}
	for _, edge := range [...]int{w.start, w.end()} {
		from, to := edge, edge
		for from > 0 && slots[from-1] == needed && edge-from <= w.size {
			from--
		}
		for to < len(slots) && slots[to] == needed && to-edge <= w.size {
			to++
		}
		if cutsWholeGrid := from < edge && edge < to && to-from == w.size; cutsWholeGrid && len(rows)%w.size != 0 {
			return false
		}
	}
	return true
}

// isBandEnd reports whether boxes can end after so many rows.
func isBandEnd(rows, size int) bool {
	height := 1
	for h := 2; h*h <= size; h++ {
		if size%h == 0 {
			height = h
		}
	}
	return height > 1 && (rows%height == 0 || rows%(size/height) == 0)
}

// read returns a record for each piece that is or should be a grid, and the caption that holds after them.
func (s *sheet) read(pieces []piece, size int, above caption) (records []Record, _ caption) {
	for _, p := range pieces {
		switch {
		case p.broken:
			r := p.fault(size)
			r.role, above.role = above.after(p.rows[:1]).role, noRole
			records = append(records, r)
		case p.windows != nil:
			records = append(records, p.read(size, above))
			above = caption{heading: above.after(p.rows[:p.windows[len(p.windows)-1].start]).heading, served: true}
		default:
			above = above.after(p.rows)
		}
	}
	return records, above
}

func (c caption) after(rows []entry) caption {
	for _, e := range rows {
		if e.caption.role != noRole {
			c.role = e.caption.role
		}
		if e.kind != fillerLine {
			c.heading, c.served = e.caption.heading, false
		}
	}
	return c
}

func (p piece) fault(size int) Record {
	rows := p.rows
	for len(rows) > 1 && (rows[0].kind == headerLine || rows[0].kind == doubtfulLine && rows[0].words > 0) {
		rows = rows[1:]
	}
	switch first := rows[0]; {
	case len(rows) == size:
		return faultf(first.line, 1, "the grid that starts here has a gap that is not between its boxes")
	case len(rows) < size && first.end-first.first > size+2:
		return countFault(first.line, 1, first.end-first.first, size*size)
	}
	return rowsFault(rows[0].line, len(rows), size)
}
