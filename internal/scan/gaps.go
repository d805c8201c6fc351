package scan

import (
	"iter"
	"slices"
)

type interval struct{ from, to int }

func (v interval) len() int            { return v.to - v.from }
func (v interval) of(rows []row) []row { return rows[v.from:v.to] }

// spans divides the indices below n into intervals. Index i stays with the one
// before it if joined(i).
func spans(n int, joined func(i int) bool) iter.Seq[interval] {
	return func(yield func(interval) bool) {
		from := 0
		for i := 1; i <= n; i++ {
			if i < n && joined(i) {
				continue
			}
			if !yield(interval{from, i}) {
				return
			}
			from = i
		}
	}
}

// A block is a set of rows that belong together, and should be one grid or several.
type block struct {
	rows   []row
	broken bool // a gap stands in a wrong place
}

// A chain is a series of blocks that are neighbours in one slice of rows.
type chain []block

func (c chain) rowCount() int {
	n := 0
	for _, b := range c {
		n += len(b.rows)
	}
	return n
}

func (c chain) joined() block { return block{rows: c[0].rows[:c.rowCount()]} }

func (c chain) gapAbove(i int) gap { return c[i].rows[0].gap }

func runsOf(rows []row) chain {
	var runs chain
	for run := range spans(len(rows), func(i int) bool { return rows[i].gap.size == 0 }) {
		runs = append(runs, block{rows: run.of(rows)})
	}
	return runs
}

// regroup replaces each longest series of linked blocks by what join makes of it.
func (c chain) regroup(linked func(i int) bool, join func(chain) chain) chain {
	var result chain
	for v := range spans(len(c), linked) {
		if v.len() == 1 {
			result = append(result, c[v.from])
		} else {
			result = append(result, join(c[v.from:v.to])...)
		}
	}
	return result
}

// regroupSizes is regroup for series of blocks with low to high rows each.
func (c chain) regroupSizes(low, high int, join func(chain) chain) chain {
	fits := func(b block) bool { return len(b.rows) >= low && len(b.rows) <= high && !b.broken }
	return c.regroup(func(i int) bool { return fits(c[i-1]) && fits(c[i]) }, join)
}

// blocks divides rows at the gaps, except for those that may stand inside a
// grid: rules and comments, and blank lines after every row or every third.
func blocks(rows []row) chain {
	runs := runsOf(rows)
	if len(runs) < 2 {
		return runs
	}
	runs = runs.regroup(func(i int) bool { return !runs.gapAbove(i).blank }, joinIfNine)
	if len(runs[0].rows) == 2 && rows[0].kind == countingRow { // a header with no gap below it
		runs = slices.Replace(runs, 0, 1, block{rows: rows[:1]}, block{rows: rows[1:2]})
	}
	runs = runs.regroupSizes(1, 1, joinSingleRows)
	runs = runs.regroupSizes(2, 4, joinBands)
	return runs.regroupSizes(3, 6, joinIfThreeAndSix)
}

func joinIfNine(c chain) chain {
	if c.rowCount() == 9 {
		return chain{c.joined()}
	}
	return c
}

func joinIfThreeAndSix(c chain) chain {
	if len(c) == 2 && len(c[0].rows)%3 == 0 {
		return joinIfNine(c)
	}
	return c
}

func joinSingleRows(c chain) chain {
	if len(c) == 9 || len(c) == 10 && c[0].rows[0].kind == countingRow {
		return chain{c.joined()}
	}
	var result chain
	for _, part := range splitAtWideGaps(c) {
		result = append(result, part.joined())
	}
	return result
}

// joinBands makes a block of each three bands. If their number does not divide
// by three, there is no telling where the grids begin.
func joinBands(c chain) chain {
	parts := []chain{c}
	if len(c) > 3 {
		parts = splitAtWideGaps(c)
	}
	var result chain
	for _, part := range parts {
		if len(part)%3 == 0 {
			result = append(result, joinTriples(part)...)
		} else {
			result = append(result, part.regroupSizes(3, 3, joinTriples)...)
		}
	}
	return result
}

func joinTriples(c chain) chain {
	if len(c)%3 != 0 {
		return chain{{rows: c.joined().rows, broken: true}}
	}
	var result chain
	for bands := range slices.Chunk(c, 3) {
		b := bands.joined()
		first, last := bands[0].rows, bands[2].rows
		b.broken = !isBand(first, &first[0]) || len(bands[1].rows) != 3 || !isBand(last, &last[len(last)-1])
		result = append(result, b)
	}
	return result
}

// isBand reports whether there are three rows, besides an outer one that counts the columns.
func isBand(rows []row, outer *row) bool {
	return len(rows) == 3 || len(rows) == 4 && outer.kind == countingRow
}

// splitAtWideGaps divides c where the gap is wider than most are.
func splitAtWideGaps(c chain) []chain {
	if len(c) < 2 {
		return []chain{c}
	}
	var sizes []int
	for i := 1; i < len(c); i++ {
		sizes = append(sizes, c.gapAbove(i).size)
	}
	slices.Sort(sizes)
	usual := sizes[(len(sizes)-1)/2]
	var parts []chain
	for v := range spans(len(c), func(i int) bool { return c.gapAbove(i).size <= usual }) {
		parts = append(parts, c[v.from:v.to])
	}
	return parts
}
