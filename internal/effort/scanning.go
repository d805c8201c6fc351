package effort

import (
	"math/bits"
	"math/rand/v2"
)

// games is enough to hold the estimate's own noise under 2%.
const games = 40

// scanning measures how much looking a puzzle takes. An imagined player fills it a cell at
// a time, each a random hidden single or, if there is none, a cell with the fewest
// candidates. A turn costs the number of empty cells, divided by one more than the number
// of ways to find a hidden single. The result is the mean cost of a game.
//
// That the number of steps on offer tells how hard a puzzle feels is Radek Pelánek's idea.
func scanning(puzzle, solution *[9][9]uint8) fixed {
	start := newGame(puzzle, solution)
	random := rand.NewPCG(0, 0)
	var cost fixed
	for range games {
		g := start
		for empty := g.empty.len(); empty > 0; empty-- {
			cost += fixed(uint32(empty) << fraction / uint32(1+g.ways))
			g.fill(g.choices().draw(random))
		}
	}
	return cost / games
}

// A game is a puzzle being solved. It knows the solution, so a digit is a hidden single in
// a unit as soon as its wrong places there are gone.
type game struct {
	*answer
	wrong   [81]uint16   // for a cell, its wrong candidates
	places  [9]cells     // for a digit, the cells in which it is one of those
	rivals  [9][27]uint8 // for a digit and a unit, how many of those cells are in the unit
	empty   cells
	singles cells     // the empty cells whose digit is a hidden single
	waysTo  [81]uint8 // for each of those, in how many units
	ways    int       // the sum of that
}

// An answer is a solution, with digits counted from 0.
type answer struct {
	digits [81]uint8
	homes  [9][27]uint8 // for a digit and a unit, its cell
}

func newGame(puzzle, solution *[9][9]uint8) game {
	g := game{answer: new(answer)}
	for cell := range 81 {
		digit := solution[cell/9][cell%9] - 1
		g.digits[cell], g.wrong[cell] = digit, 0x1ff&^(1<<digit)
		g.empty.flip(cell)
		for other := range g.places {
			if other != int(digit) {
				g.places[other].flip(cell)
			}
		}
		for _, unit := range &unitsOf[cell] {
			g.homes[digit][unit], g.rivals[digit][unit] = uint8(cell), 8
		}
	}
	for cell := range 81 {
		if puzzle[cell/9][cell%9] != 0 {
			g.fill(cell)
		}
	}
	return g
}

func (g *game) fill(cell int) {
	g.empty.flip(cell)
	if g.waysTo[cell] > 0 {
		g.singles.flip(cell)
		g.ways -= int(g.waysTo[cell])
	}
	for g.wrong[cell] != 0 {
		g.strike(cell, bits.TrailingZeros16(g.wrong[cell]))
	}
	digit := int(g.digits[cell])
	for i, peers := range peersOf[cell] {
		for rest := peers & g.places[digit][i]; rest != 0; rest &= rest - 1 {
			g.strike(64*i+bits.TrailingZeros64(rest), digit)
		}
	}
}

// strike removes a wrong candidate.
func (g *game) strike(cell, digit int) {
	g.wrong[cell] &^= 1 << digit
	g.places[digit].flip(cell)
	for _, unit := range &unitsOf[cell] {
		if g.rivals[digit][unit]--; g.rivals[digit][unit] > 0 {
			continue
		}
		if home := int(g.homes[digit][unit]); g.empty.has(home) {
			if g.waysTo[home] == 0 {
				g.singles.flip(home)
			}
			g.waysTo[home]++
			g.ways++
		}
	}
}

// choices returns the cells that the player might fill next.
func (g *game) choices() cells {
	if g.ways > 0 {
		return g.singles
	}
	var byCandidates [9]cells
	fewest := 8
	for cell, wrong := range &g.wrong {
		if n := bits.OnesCount16(wrong); g.empty.has(cell) {
			byCandidates[n].flip(cell)
			fewest = min(fewest, n)
		}
	}
	return byCandidates[fewest]
}

// cells is a set of cells, by index.
type cells [2]uint64

func (s *cells) flip(cell int)     { s[cell>>6&1] ^= 1 << (cell & 63) }
func (s *cells) has(cell int) bool { return s[cell>>6&1]>>(cell&63)&1 != 0 }
func (s *cells) len() int          { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

// draw returns a random cell of a set that is not empty.
func (s cells) draw(random *rand.PCG) int {
	n, first, rest := int(random.Uint64()>>32*uint64(s.len())>>32), 0, s[0]
	if low := bits.OnesCount64(rest); n >= low {
		n, first, rest = n-low, 64, s[1]
	}
	for range n {
		rest &= rest - 1
	}
	return first + bits.TrailingZeros64(rest)
}

var unitsOf, peersOf = func() (units [81][3]uint8, peers [81]cells) {
	for cell := range uint8(81) {
		units[cell] = [3]uint8{cell / 9, 9 + cell%9, 18 + cell/27*3 + cell%9/3}
	}
	for cell, a := range units {
		for peer, b := range units {
			if peer != cell && (a[0] == b[0] || a[1] == b[1] || a[2] == b[2]) {
				peers[cell].flip(peer)
			}
		}
	}
	return units, peers
}()
