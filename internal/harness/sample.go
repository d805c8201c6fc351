package harness

import "math/rand/v2"

// Sample returns n of the puzzles, or all if n is 0. They are in random order, so stopping
// early still leaves a fair sample. The same puzzles always give the same sample.
func Sample[G ~Grid](puzzles []G, n int) []Grid {
	if n == 0 || n > len(puzzles) {
		n = len(puzzles)
	}
	sample := make([]Grid, n)
	for i, pick := range rand.New(rand.NewPCG(1, 1)).Perm(len(puzzles))[:n] {
		sample[i] = puzzles[pick]
	}
	return sample
}

// disguise returns the same puzzle in a form that the processor has not seen.
func disguise(g Grid, random *rand.Rand) (other Grid) {
	rows, columns, digits, transposed := lineOrder(random), lineOrder(random), random.Perm(9), random.IntN(2) == 0
	for i := range 81 {
		if r, c, digit := i/9, i%9, g[i/9][i%9]; digit != 0 {
			if transposed {
				r, c = c, r
			}
			other[rows[r]][columns[c]] = uint8(digits[digit-1] + 1)
		}
	}
	return other
}

// lineOrder permutes nine lines, and keeps each three together.
func lineOrder(random *rand.Rand) (order [9]int) {
	for i, third := range random.Perm(3) {
		for j, line := range random.Perm(3) {
			order[3*i+j] = 3*third + line
		}
	}
	return order
}
