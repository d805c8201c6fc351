package scan

import "slices"

// lookAhead is the number of rows that may wait for the end of their block.
const lookAhead = 9 * 1000

// A gap is the blank lines, rules and comments between two rows.
type gap struct {
	size  int
	blank bool
}

var (
	softGap  = gap{size: 1}
	blankGap = gap{size: 2, blank: true}
)

func (g gap) plus(h gap) gap { return gap{min(g.size+h.size, 1<<20), g.blank || h.blank} }

// A stack collects rows until it is clear which of them form grids.
type stack struct {
	out     *queue
	rows    []row
	gap     gap // below the last row
	heading heading
	unused  uint8 // the blankBits that the latest grids do not use

	widest int  // the largest gap between the rows
	solid  int  // rows since the last gap that are surely rows
	unsure bool // some of the rows may be titles or headers
}

func (s *stack) add(r row) {
	r.gap, s.gap = s.gap, gap{}
	if len(s.rows) == 0 {
		r.gap = gap{}
	}
	if r.gap.size > 0 || r.kind > countingRow {
		s.solid = 0
	}
	if r.kind == cellRow || r.kind == countingRow {
		s.solid++
	}
	s.widest, s.unsure = max(s.widest, r.gap.size), s.unsure || r.kind >= countingRow
	if s.rows = append(s.rows, r); len(s.rows) >= lookAhead+18 {
		cut := safestCut(s.rows)
		s.divide(s.rows[:cut])
		s.rows = slices.Delete(s.rows, 0, cut)
		s.rows[0].gap = gap{}
	}
}

// addGap flushes as soon as no later row can change the result, so that a slow
// source gets its answers promptly.
func (s *stack) addGap(g gap) {
	s.gap = s.gap.plus(g)
	if s.solid >= 9 || s.solid > 0 && len(s.rows)%9 == 0 && s.gap.size > s.widest && !s.unsure {
		s.flush()
	}
}

func (s *stack) flush() {
	if len(s.rows) > 0 {
		s.divide(s.rows)
		*s = stack{out: s.out, rows: s.rows[:0], heading: s.heading, unused: s.unused}
	}
}

// divide turns rows into records.
func (s *stack) divide(rows []row) {
	before, size, line := len(s.out.records), squareSize(rows), rows[0].line
	promoteDoubtful(rows)
	for len(rows) > 0 {
		n := 0
		for n < len(rows) && rows[n].kind <= countingRow {
			n++
		}
		for _, b := range blocks(s.withoutPadding(rows[:n])) {
			s.readBlock(b)
		}
		if n < len(rows) {
			s.heading = rows[n].names
			n++
		}
		rows = rows[n:]
	}
	if size > 0 && !slices.ContainsFunc(s.out.records[before:], func(r Record) bool { return r.Fault == nil }) {
		s.out.records = s.out.records[:before]
		s.out.fail(sizeFault(line, size))
	}
}

// squareSize returns n if the rows look like grids of n by n and not 9 by 9.
func squareSize(rows []row) int {
	for len(rows) > 1 && rows[0].kind > countingRow && rows[0].good == 0 {
		rows = rows[1:]
	}
	size, widest := rows[0].width, 0
	for i := range rows {
		if rows[i].width != size || rows[i].good == 0 && rows[i].bad > 0 && rows[i].kind != cellRow {
			return 0
		}
		widest = max(widest, rows[i].end-rows[i].first)
	}
	isCommon := size == 4 || size == 6 || size == 16 || size == 25
	if widest == 0 || size < 4 || size >= 9 && widest <= 11 || len(rows) != size && (!isCommon || len(rows)%size != 0) {
		return 0
	}
	return size
}
