package effort

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sudoku/sudoku/internal/kernel"
	"github.com/sudoku/sudoku/internal/maker"
)

func TestLog2(t *testing.T) {
	t.Parallel()
	for x := fixed(1); x < 1<<40; x += 1 + x/100 {
		want := math.Log2(float64(x)/float64(one)) * float64(one)
		if got := log2(x); math.Abs(float64(got)-want) > 1.01 {
			t.Fatalf("log2(%d) = %d, want %.1f", x, got, want)
		}
	}
}

// recount works out from the grid alone what a game keeps track of.
func recount(g *kernel.Grid) (ways int, choices cells) {
	var holds [27][10]bool
	for cell, units := range unitsOf {
		for _, unit := range units {
			holds[unit][g[cell/9][cell%9]] = true
		}
	}
	var homes [27][10][]int
	var byCandidates [10]cells
	for cell, units := range unitsOf {
		candidates := 0
		for digit := 1; digit <= 9 && g[cell/9][cell%9] == 0; digit++ {
			if !holds[units[0]][digit] && !holds[units[1]][digit] && !holds[units[2]][digit] {
				candidates++
				for _, unit := range units {
					homes[unit][digit] = append(homes[unit][digit], cell)
				}
			}
		}
		byCandidates[candidates].flip(cell)
	}
	for unit := range homes {
		for _, places := range homes[unit] {
			if len(places) == 1 {
				if ways++; !choices.has(places[0]) {
					choices.flip(places[0])
				}
			}
		}
	}
	for n := 1; choices.len() == 0; n++ {
		choices = byCandidates[n]
	}
	return ways, choices
}

func TestGamesKeepCountOfTheSingles(t *testing.T) {
	t.Parallel()
	random, stalls := rand.NewPCG(1, 1), 0
	for seed := range uint64(40) {
		puzzle, _ := maker.Make(t.Context(), seed, maker.Order{Image: func(r, c int) (int, int) { return r, c }, MaxClues: 81})
		var solution kernel.Grid
		if _, err := kernel.Solve(t.Context(), &puzzle, 1, &solution); err != nil {
			t.Fatal(err)
		}
		for g := newGame(&puzzle, &solution); puzzle != solution; {
			ways, choices := recount(&puzzle)
			cell := g.choices().draw(random)
			if g.ways != ways || g.choices() != choices || !choices.has(cell) {
				t.Fatalf("%v: %d ways, and cell %d of %x; want %d ways and one of %x", puzzle, g.ways, cell, g.choices(), ways, choices)
			}
			if ways == 0 {
				stalls++
			}
			g.fill(cell)
			puzzle[cell/9][cell%9] = solution[cell/9][cell%9]
		}
	}
	if stalls == 0 {
		t.Error("no game ran out of hidden singles")
	}
}
