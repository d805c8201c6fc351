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
	moves := make([]move, 0, 729)
	var ways [4][9][9]int
	for i := range 81 {
		for digits := o.legal(i/9, i%9); digits != 0; digits &= digits - 1 {
			m := move{i / 9, i % 9, bits.TrailingZeros16(digits)}
			moves = append(moves, m)
			for kind, need := range m.needs() {
				ways[kind][need[0]][need[1]]++
			}
		}
	}
	fewest, kind, need := 10, 0, [2]int{}
	for n := range 324 {
		k, i, j := n/81, n/9%9, n%9
		if o.met[k][i]>>j&1 == 0 && ways[k][i][j] < fewest {
			fewest, kind, need = ways[k][i][j], k, [2]int{i, j}
		}
	}
	if fewest == 10 {
		o.solutions = append(o.solutions, o.grid)
		return
	}
	for _, m := range moves {
		if m.needs()[kind] == need && len(o.solutions) < o.limit {
			o.toggle(m)
			o.search()
			o.toggle(m)
		}
	}
}
