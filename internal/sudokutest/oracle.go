package sudokutest

import "math/bits"

// Oracle returns up to limit solutions of g. It shares no code with the library: it
// treats a sudoku as 324 needs (a digit for each cell, and a place for each digit in
// each unit) and tries every way to meet the need that has the fewest.
func Oracle(g Grid, limit int) []Grid {
	return (&oracle{limit: limit}).solve(g)
}

type oracle struct {
	grid      Grid
	met       [4][9]uint16
	limit     int
	solutions []Grid
}

type move struct{ row, col, digit int } // the digit counts from 0

// needs returns, for each of the four kinds of need, the one that m meets.
func (m move) needs() [4][2]int {
	return [4][2]int{{m.row, m.col}, {m.row, m.digit}, {m.col, m.digit}, {m.row/3*3 + m.col/3, m.digit}}
}

func (o *oracle) legal(row, col int) uint16 {
	if o.grid[row][col] != 0 {
		return 0
	}
	return 0x1ff &^ (o.met[1][row] | o.met[2][col] | o.met[3][row/3*3+col/3])
}

// toggle makes m, or takes it back.
func (o *oracle) toggle(m move) {
	o.grid[m.row][m.col] ^= uint8(m.digit + 1)
	for kind, need := range m.needs() {
		o.met[kind][need[0]] ^= 1 << need[1]
	}
}

func (o *oracle) solve(g Grid) []Grid {
	for i := range 81 {
		if clue := int(g[i/9][i%9]); clue != 0 {
			if o.legal(i/9, i%9)>>(clue-1)&1 == 0 {
				return nil
			}
			o.toggle(move{i / 9, i % 9, clue - 1})
		}
	}
	o.search()
	return o.solutions
}

func (o *oracle) search() {
	kind, need, found := o.tightestNeed()
	if !found {
		o.solutions = append(o.solutions, o.grid)
		return
	}
	for way := range 9 {
		m := moveFor(kind, need, way)
		if o.legal(m.row, m.col)>>m.digit&1 != 0 && len(o.solutions) < o.limit {
			o.toggle(m)
			o.search()
			o.toggle(m)
		}
	}
}

// moveFor returns one of the nine moves that would meet a need.
func moveFor(kind int, need [2]int, way int) move {
	i, j := need[0], need[1]
	return [4]move{{i, j, way}, {i, way, j}, {way, i, j}, {i/3*3 + way/3, i%3*3 + way%3, j}}[kind]
}

// tightestNeed returns an unmet need that has the fewest ways, or just one. It reports false if all are met.
func (o *oracle) tightestNeed() (kind int, need [2]int, found bool) {
	for row := range 9 { // Most often a cell has one way left, and there is no need to count the rest.
		for col := range 9 {
			if o.grid[row][col] == 0 && bits.OnesCount16(o.legal(row, col)) <= 1 {
				return 0, [2]int{row, col}, true
			}
		}
	}
	var ways [4][9][9]uint8
	for row := range 9 {
		for col := range 9 {
			for digits := o.legal(row, col); digits != 0; digits &= digits - 1 {
				digit := bits.TrailingZeros16(digits)
				ways[0][row][col]++
				ways[1][row][digit]++
				ways[2][col][digit]++
				ways[3][row/3*3+col/3][digit]++
			}
		}
	}
	fewest := uint8(10)
	for k := range ways {
		for i := range 9 {
			for j, n := range &ways[k][i] {
				if n < fewest && o.met[k][i]>>j&1 == 0 {
					fewest, kind, need, found = n, k, [2]int{i, j}, true
				}
			}
		}
	}
	return kind, need, found
}
