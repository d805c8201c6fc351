package scan

import "slices"

// readBlock adds a record for each grid in b, or one fault if b does not divide into grids.
func (s *stack) readBlock(b block) {
	rows := b.rows
	if b.broken {
		s.out.fail(blockFault(rows))
		return
	}
	if len(rows) == 9 && (rows[0].kind != fillerRow || rows[0].width >= 9) {
		s.out.add(readGrid(rows, s.heading))
		return
	}
	rows = withoutSpacers(rows)
	spots, ok := place(rows, false)
	if head := slices.IndexFunc(rows, func(r row) bool { return r.kind != fillerRow }); head >= 0 && rows[head].kind == countingRow {
		body := withoutSpacers(rows[head+1:])
		if headed, fits := place(body, true); fits {
			switch {
			case !ok || len(headed) < len(spots) || len(headed) == len(spots) && isLikelyHeader(rows[head:]):
				s.heading, rows, spots, ok = rows[head].names, body, headed, true
			case len(headed) == len(spots):
				s.out.fail(faultf(rows[head].line, 1, "cannot tell whether this line is a header or the first row; remove the empty rows around the grid"))
				return
			}
		}
	}
	if !ok {
		s.out.fail(blockFault(rows))
		return
	}
	for _, spot := range spots {
		if spot.len() == 9 {
			s.out.add(readGrid(spot.of(rows), s.heading))
		} else {
			s.out.fail(faultf(rows[spot.from].line, 1,
				"%d rows, the first and last empty: cannot tell which nine are the grid; write 0 in its empty rows", spot.len()))
		}
	}
}

func blockFault(rows []row) *Fault {
	first := &rows[0]
	switch count := first.end - first.first; {
	case len(rows) == 9:
		return faultf(first.line, 1, "the grid that starts here has a gap that is not after row 3 or 6")
	case len(rows) < 9 && count > 11:
		return lengthFault(first.line, 1, count)
	}
	return rowsFault(first.line, len(rows))
}

// withoutSpacers returns the nine rows of a single grid that has a filler after
// every row or every third, and any other rows as they are.
func withoutSpacers(rows []row) []row {
	inner := rows
	for len(inner) > 0 && inner[0].kind == fillerRow {
		inner = inner[1:]
	}
	for len(inner) > 0 && inner[len(inner)-1].kind == fillerRow {
		inner = inner[:len(inner)-1]
	}
	if len(inner) != 11 && len(inner) != 17 {
		return rows
	}
	period := 4
	if len(inner) == 17 {
		period = 2
	}
	var kept []row
	for i, r := range inner {
		if (i+1)%period != 0 {
			kept = append(kept, r)
		} else if r.kind != fillerRow {
			return rows
		}
	}
	return kept
}

// isLikelyHeader settles a tie in counting: the first of the rows is a header if
// it brings a 0 among empty cells, or clashes with the digits below it.
func isLikelyHeader(rows []row) bool {
	start := rows[0].names.start
	return rows[0].at(start).value == 0 && rows[1].blanks&otherBit == 0 ||
		repeats(rows[:9], start) > repeats(rows[1:10], start)
}

// repeats counts the digits that stand twice in a column or box, taking the
// rows nine at a time and the columns from start.
func repeats(rows []row, start int) int {
	count := 0
	for grid := range slices.Chunk(rows, 9) {
		var columns, boxes [9]uint16
		for r := range grid {
			for c := range 9 {
				bit := uint16(1) << grid[r].at(start+c).value &^ 1
				if (columns[c]|boxes[r/3*3+c/3])&bit != 0 {
					count++
				}
				columns[c] |= bit
				boxes[r/3*3+c/3] |= bit
			}
		}
	}
	return count
}

// A placer lays grids of nine rows over a block so that only spare rows are left out.
type placer struct {
	spare []bool
	whole []bool // whole[i]: rows i-1 and i are in a run of exactly nine
}

// place returns where the grids lie in rows, using as few as it can. A spot of
// more than nine rows means that its grid could lie in several places. Fillers
// are spare, and so are counting rows if headers is set.
func place(rows []row, headers bool) (spots []interval, ok bool) {
	p := newPlacer(rows, headers)
	n := len(rows)
	above, below := p.fewestGrids()
	if above[n] > n {
		return nil, false
	}
	for i := 0; i < n; i++ {
		if p.spare[i] {
			continue
		}
		spot := interval{from: n}
		for start := max(i-8, 0); start <= i; start++ {
			if p.fits(start) && above[start]+1+below[start+9] == above[n] {
				spot = interval{min(spot.from, start), start + 9}
			}
		}
		spots, i = append(spots, spot), spot.to-1
	}
	return spots, true
}

func newPlacer(rows []row, headers bool) placer {
	p := placer{spare: make([]bool, len(rows)), whole: make([]bool, len(rows)+1)}
	for i := range rows {
		p.spare[i] = rows[i].kind == fillerRow || headers && rows[i].kind == countingRow
	}
	// Where some rows are padding, nine rows between fillers are surely one grid.
	for run := range spans(len(rows), func(i int) bool { return p.spare[i] == p.spare[i-1] }) {
		if run.len() == 9 && !p.spare[run.from] && len(rows)%9 != 0 {
			for i := run.from + 1; i < run.to; i++ {
				p.whole[i] = true
			}
		}
	}
	return p
}

// fewestGrids returns how many grids it takes to cover the rows above and below
// each index. A number above that of the rows means that it cannot be done.
func (p placer) fewestGrids() (above, below []int) {
	n := len(p.spare)
	above, below = make([]int, n+1), make([]int, n+1)
	for i := 1; i <= n; i++ {
		j := n - i
		above[i], below[j] = n+1, n+1
		if p.spare[i-1] {
			above[i] = above[i-1]
		}
		if p.fits(i - 9) {
			above[i] = min(above[i], above[i-9]+1)
		}
		if p.spare[j] {
			below[j] = below[j+1]
		}
		if p.fits(j) {
			below[j] = min(below[j], below[j+9]+1)
		}
	}
	return above, below
}

// fits reports whether a grid may start at the given row. One that is mostly
// spare rows must be marked out by its first and last, or it is just stray rows and padding.
func (p placer) fits(start int) bool {
	end := start + 9
	if start < 0 || end > len(p.spare) || p.whole[start] || p.whole[end] {
		return false
	}
	count := 0
	for _, spare := range p.spare[start:end] {
		if !spare {
			count++
		}
	}
	return count >= 5 || !p.spare[start] && !p.spare[end-1]
}
