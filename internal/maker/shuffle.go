package maker

import "github.com/sudoku/sudoku/internal/kernel"

// Shuffle returns the equivalent of g that the seed picks. A value above 9 moves, but is
// not renamed.
func Shuffle(g *kernel.Grid, seed uint64) (shuffled kernel.Grid) {
	// A series of its own, since a puzzle may well be shuffled by the seed that made it.
	random := newRandom(seed, "shuffle")
	digits := [10]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
	shuffle(&random, digits[1:])
	rows := shuffledLines(&random)
	columns := shuffledLines(&random)
	transpose := random.below(2) == 1
	for r, row := range rows {
		for c, column := range columns {
			digit := g[row][column]
			if transpose {
				digit = g[column][row]
			}
			if digit <= 9 {
				digit = digits[digit]
			}
			shuffled[r][c] = digit
		}
	}
	return shuffled
}

// shuffledLines returns an order of the rows, or the columns, that keeps each three together.
func shuffledLines(random *random) (lines [9]int) {
	bands := [3][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}}
	shuffle(random, bands[:])
	for i, band := range bands {
		shuffle(random, band[:])
		copy(lines[3*i:], band[:])
	}
	return lines
}
