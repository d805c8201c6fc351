package sudokutest

import (
	"math/rand/v2"

	"pgregory.net/rapid"
)

// Shuffle returns a random equivalent of g: it renames the digits, reorders the
// bands, stacks and the lines within them, and transposes half the time.
func Shuffle(g Grid, random *rand.Rand) (shuffled Grid) {
	lines := func() (order []int) {
		for _, band := range random.Perm(3) {
			for _, line := range random.Perm(3) {
				order = append(order, 3*band+line)
			}
		}
		return order
	}
	rows, columns, digits, transpose := lines(), lines(), random.Perm(9), random.IntN(2) == 0
	for i := range 81 {
		r, c := rows[i/9], columns[i%9]
		if transpose {
			r, c = c, r
		}
		if d := g[r][c]; d != 0 {
			shuffled[i/9][i%9] = uint8(digits[d-1] + 1)
		}
	}
	return shuffled
}

// Rand draws a source of random numbers.
func Rand(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}

// Solved draws a solved grid.
func Solved(t *rapid.T) Grid {
	random := Rand(t)
	var g Grid
	for box := range 3 { // the boxes on the diagonal can be filled freely
		for i, d := range random.Perm(9) {
			g[3*box+i/3][3*box+i%3] = uint8(d + 1)
		}
	}
	return Shuffle(Oracle(g, 1)[0], random)
}

// Proper draws a puzzle with one solution, most often a minimal one, and that solution.
func Proper(t *rapid.T) (puzzle, solution Grid) {
	solution = Solved(t)
	puzzle = solution
	spare := rapid.IntRange(0, 81).Draw(t, "cells left alone")
	for _, i := range Rand(t).Perm(81)[spare*spare/81:] {
		puzzle[i/9][i%9] = 0
		if len(Oracle(puzzle, 2)) > 1 {
			puzzle[i/9][i%9] = solution[i/9][i%9]
		}
	}
	return puzzle, solution
}

// Any draws a grid that is proper, mistyped, sparse or contradictory. No cell is above 9.
func Any(t *rapid.T) (g Grid) {
	random := Rand(t)
	switch rapid.SampledFrom([]string{"proper", "mistyped", "sparse", "contradictory", "scattered"}).Draw(t, "kind") {
	case "proper":
		g, _ = Proper(t)
	case "mistyped":
		g, _ = Proper(t)
		g[random.IntN(9)][random.IntN(9)] = uint8(random.IntN(10))
	case "sparse":
		solution := Solved(t)
		for _, i := range random.Perm(81)[:random.IntN(40)] {
			g[i/9][i%9] = solution[i/9][i%9]
		}
	case "contradictory": // breaks no rule, yet seldom has a solution
		var o oracle
		for _, i := range random.Perm(81)[:24+random.IntN(10)] {
			for _, d := range random.Perm(9) {
				if o.legal(i/9, i%9)>>d&1 != 0 {
					o.toggle(move{i / 9, i % 9, d})
				}
			}
		}
		g = o.grid
	default:
		for range random.IntN(30) {
			g[random.IntN(9)][random.IntN(9)] = uint8(random.IntN(10))
		}
	}
	return g
}

// RandomClue returns one of the filled cells of g, or nil if it has none.
func RandomClue(g *Grid, random *rand.Rand) *uint8 {
	for _, i := range random.Perm(81) {
		if g[i/9][i%9] != 0 {
			return &g[i/9][i%9]
		}
	}
	return nil
}
