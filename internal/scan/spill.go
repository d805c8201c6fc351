package scan

import "slices"

// This file is the part of the sheet that keeps memory flat when rows run on without a break.

// spill reads most of a block that has outgrown the look-ahead. With its end out of sight
// counting cannot show a missing row, but grids that are out of step repeat many digits.
func (s *sheet) spill() {
	s.noteBlanks()
	size := s.likelySize()
	var pieces []piece
	for trim, least := 0, -1; trim < 2*size && least != 0; trim++ {
		tried := s.arrange(s.rows[:len(s.rows)/size*size-trim], size)
		records, _ := s.read(tried[max(len(tried)-stride, 0):], size, s.caption)
		if cost := disorder(records) + maxRecord*count(tried, func(p piece) bool { return p.broken }); least < 0 || cost < least {
			pieces, least = tried, cost
		}
	}
	if len(pieces) <= stride || s.holdsSmallGrids() {
		s.flush()
		return
	}
	kept, good := pieces[len(pieces)-stride].rows[0].index, len(pieces)-stride
	for from := len(pieces) % stride; from < len(pieces); from += stride {
		if s.isOutOfStep(pieces[from:from+stride], size) {
			kept, good = len(s.rows), max(from-stride, 0)
			break
		}
	}
	records, after := s.read(pieces[:good], size, s.caption)
	if kept == len(s.rows) {
		records = append(records, faultf(pieces[good].rows[0].line, 1,
			"the rows from here to line %d do not divide into grids of %d: one is missing or spare", s.rows[kept-1].line, size))
	}
	s.rows, s.last = slices.Delete(s.rows, 0, kept), max(s.last-kept, 0)
	s.caption, s.sure, s.load = after, lookAhead, 0
	for i := range s.rows {
		s.rows[i].index = i
	}
	for _, r := range records {
		s.emit(r)
	}
}

// likelySize returns the width of the rows, unless they may be those of a 9x9 with labels or padding.
func (s *sheet) likelySize() int {
	const widestLabelled = 11
	width := usualWidth(s.rows)
	mayBeNine := width >= 9 && min(width, s.rows[len(s.rows)/2].end) <= widestLabelled
	if mayBeNine || width < minSize || width > maxSize {
		return 9
	}
	return width
}

// isOutOfStep reports whether the rows of the pieces make far better grids from another start.
func (s *sheet) isOutOfStep(pieces []piece, size int) bool {
	var rows []entry
	for _, p := range pieces {
		for i := 0; i < size && p.windows != nil; i++ {
			rows = append(rows, p.rows[p.windows[0].at(i)])
		}
	}
	from := func(start int) int {
		var records []Record
		for ; start+size <= len(rows); start += size {
			records = append(records, piece{rows: rows[start : start+size], windows: []window{{0, size, size}}}.read(size, s.caption))
		}
		return disorder(records)
	}
	asPlaced := from(0)
	for start := 1; start < size && asPlaced >= stride/4; start++ {
		if 2*from(start) < asPlaced {
			return true
		}
	}
	return false
}

// disorder counts the repeated digits in the records, and many for a fault.
func disorder(records []Record) (n int) {
	for i := range records {
		lines, boxes := records[i].repeats()
		if n += lines + boxes; records[i].Fault != nil {
			n += 9
		}
	}
	return n
}
