package scan

import (
	"math"
	"slices"
)

// A frame is the columns that a grid may use: from the first after any labels
// up to the width that most rows have.
type frame struct{ floor, ceiling int }

// A layout places a grid's nine columns.
type layout struct {
	start   int
	spacers bool // an empty column stands between the boxes
}

func (l layout) column(c int) int {
	if l.spacers {
		c += c / 3
	}
	return l.start + c
}

// readGrid finds the nine columns of the grid in nine rows.
func readGrid(rows []row, h heading) Record {
	record := Record{Line: rows[0].line}
	width := usualWidth(rows)
	frames := framesOf(rows, width)
	layouts := layoutsOf(rows, width, frames, h)
	switch len(layouts) {
	case 0:
		likeliest := everything
		for _, f := range frames {
			if low, high := extent(rows, f); high-low >= 8 {
				likeliest = f
			}
		}
		record.Fault = widthFault(rows, likeliest)
	case 1:
		record.Grid, record.Fault = fill(rows, layouts[0], width)
	default:
		record.Fault = faultf(record.Line, 1,
			"%d columns, some of them empty: cannot tell which nine are the grid; write 0 in its empty cells", width)
	}
	return record
}

func usualWidth(rows []row) int {
	width, best := rows[0].width, 0
	for i := range rows {
		count := 0
		for j := range rows {
			if rows[j].width == rows[i].width && rows[j].kind != fillerRow {
				count++
			}
		}
		if count > best {
			width, best = rows[i].width, count
		}
		if 2*count > len(rows) {
			break
		}
	}
	return width
}

// extent returns the bounds of the columns within f that are not empty in some row.
func extent(rows []row, f frame) (low, high int) {
	low = math.MaxInt
	for i := range rows {
		r := &rows[i]
		from, to := max(r.first, f.floor), min(r.end, f.ceiling)
		for from < to && from < r.first+maxCells && r.at(from).kind == emptyCell {
			from++
		}
		for from < to && to <= r.first+maxCells && r.at(to-1).kind == emptyCell {
			to--
		}
		if from < to {
			low, high = min(low, from), max(high, to)
		}
	}
	return low, high
}

var everything = frame{0, math.MaxInt}

// writesBlanks reports whether the rows write out their blanks, which shows
// that an empty field is not a cell.
func writesBlanks(rows []row) bool {
	low, high := extent(rows, everything)
	marks := false
	for i := range rows {
		r := &rows[i]
		if r.kind != fillerRow && r.good+r.bad < min(high, r.width)-low {
			return false
		}
		marks = marks || r.blanks >= dashBit
	}
	return high > low && (marks && high-low > 1 || high-low >= 8)
}

// framesOf takes the label columns off the rows. A column that counts the rows
// could also be part of the grid, and then there are two frames.
func framesOf(rows []row, width int) []frame {
	f := everything
	if width <= 9 {
		return []frame{f}
	}
	low, high := extent(rows, f)
	for ; low < high && isLabels(rows, low); low++ {
		f.floor = low + 1
	}
	if low < high && isLabels(rows, high-1) || high-low == 11 && isIndex(rows, low) && isIndex(rows, high-1) {
		f.ceiling = high - 1
	}
	if !isIndex(rows, low) {
		return []frame{f}
	}
	indexed := frame{low + 1, f.ceiling}
	if isForeign(rows, low) {
		return []frame{indexed}
	}
	return []frame{f, indexed}
}

// isForeign reports whether a column does not suit the cells to its right, which
// write no blanks: it has a 0, or repeats one of their digits.
func isForeign(rows []row, column int) bool {
	zero, repeat := false, false
	for i := range rows {
		own := rows[i].at(column)
		zero = zero || own.kind == markCell
		for c := column + 1; c <= column+9; c++ {
			other := rows[i].at(c)
			if other.kind == markCell {
				return false
			}
			repeat = repeat || other.kind == digitCell && other.value == own.value
		}
	}
	return zero || repeat
}

// isLabels reports whether the column holds a name for each row, or the same word.
func isLabels(rows []row, column int) bool {
	for i := range rows {
		c := rows[i].at(column)
		if c.kind != badCell || i > 0 && c.text == rows[i-1].at(column).text && isSlip([]byte(c.text)) {
			return false
		}
	}
	return true
}

// isIndex reports whether the column counts up or down by ones.
func isIndex(rows []row, column int) bool {
	first, _ := rows[0].at(column).number()
	second, _ := rows[1].at(column).number()
	step := second - first
	for i := range rows {
		if n, ok := rows[i].at(column).number(); !ok || n != first+i*step {
			return false
		}
	}
	return step == 1 || step == -1
}

// layoutsOf returns every way to place the grid that leaves out only labels and empty columns.
func layoutsOf(rows []row, width int, frames []frame, h heading) []layout {
	if h.delimited && h.width == width && h.explains(rows) {
		return []layout{{start: h.start}}
	}
	var exact, loose, spaced []layout
	written := writesBlanks(rows)
	for _, f := range frames {
		low, high := extent(rows, f)
		room := min(f.ceiling, width)
		if high == 0 { // An empty grid is the same wherever it lies.
			low = f.floor
		}
		for start := max(f.floor, high-9); start <= min(low, room-9); start++ {
			if high-low == 9 && written {
				exact = append(exact, layout{start: start})
			} else if !written || room-f.floor == 9 && high-low == 8 {
				loose = append(loose, layout{start: start})
			}
		}
		if high-low == 11 && isEmpty(rows, low+3) && isEmpty(rows, low+7) {
			spaced = append(spaced, layout{low, true})
		}
	}
	for _, layouts := range [][]layout{exact, loose} {
		if len(layouts) > 0 {
			return layouts
		}
	}
	return spaced
}

func isEmpty(rows []row, column int) bool {
	return !slices.ContainsFunc(rows, func(r row) bool { return r.at(column).kind != emptyCell })
}

// explains reports whether every column in use is part of the grid, named or a label.
func (h heading) explains(rows []row) bool {
	low, high := extent(rows, everything)
	if high-low > maxCells {
		return false
	}
	for column := low; column < high; column++ {
		isLabel := column < h.start && (isLabels(rows, column) || isIndex(rows, column))
		if h.named>>column&1 == 0 && !isLabel && !isEmpty(rows, column) {
			return false
		}
	}
	return true
}

// fill copies the cells into a grid, and checks each row against the others.
func fill(rows []row, l layout, width int) (g Grid, _ *Fault) {
	for i := range rows {
		r := &rows[i]
		written := 0
		for c := range 9 {
			cell := r.at(l.column(c))
			if cell.kind == badCell {
				return Grid{}, r.digitFault(c, cell)
			}
			if cell.kind != emptyCell {
				written++
			}
			g[i][c] = cell.value
		}
		// A separator too many or too few may stand anywhere among empty cells.
		if r.width != width && written < 9 && (r.kind != fillerRow || r.width < 9) {
			return Grid{}, countFault(r.line, 1, max(r.width-width+9, 0), 9)
		}
		if r.spaces && written > 0 && !isDrawnAlike(rows, r.pitch) {
			return Grid{}, countFault(r.line, 1, written, 9)
		}
	}
	return g, nil
}

func (r *row) digitFault(index int, c cell) *Fault {
	f := digitFault(r.line, index, c)
	if r.good == 0 && !isSlip([]byte(c.text)) {
		f.Cause += "; if this line is a title, the grid has only 8 rows"
	}
	return f
}

// isDrawnAlike reports whether all the rows could have spaces for blanks at the same positions.
func isDrawnAlike(rows []row, pitch int) bool {
	return !slices.ContainsFunc(rows, func(r row) bool { return r.pitch != pitch || r.blanks >= dashBit })
}

// widthFault blames the first row that has not nine cells, or has a bad one.
func widthFault(rows []row, f frame) *Fault {
	start := f.floor
	if low, high := extent(rows, f); high-low >= 9 {
		start = low
	}
	for i := range rows {
		r := &rows[i]
		count := min(max(r.end, min(r.width, start+9)), f.ceiling) - start
		if count != 9 {
			return countFault(r.line, max(int(r.at(start+9).column), 1), max(count, 0), 9)
		}
		for c := range 9 {
			if cell := r.at(start + c); cell.kind == badCell {
				return r.digitFault(c, cell)
			}
		}
	}
	return countFault(rows[0].line, 1, max(rows[0].end-max(rows[0].first, f.floor), 0), 9)
}
