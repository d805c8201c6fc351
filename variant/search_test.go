package variant

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

// tiling cuts the board into cages that the setter's grid keeps.
func (s setter) tiling() (rules []Rule) {
	taken := map[sudoku.Cell]bool{}
	for range 4 * len(s.g) {
		var cells []sudoku.Cell
		for _, c := range s.patch(4, 6) {
			if !taken[c] && !slices.ContainsFunc(cells, func(other sudoku.Cell) bool { return s.g.at(other) == s.g.at(c) }) {
				cells = append(cells, c)
			}
		}
		if len(cells) > 2 {
			rules = append(rules, Cage{Sum: s.g.sum(cells), Cells: cells})
			for _, c := range cells {
				taken[c] = true
			}
		}
	}
	return rules
}

// band returns little killers on the long diagonal and those beside it.
func (s setter) band() (rules []Rule) {
	for _, at := range cellsAt(0, 0, 0, 1, 1, 0, 0, 2, 2, 0) {
		rules = append(rules, LittleKiller{Sum: s.g.sum(DownRight.move().ray(at, len(s.g))), At: at, Direction: DownRight})
	}
	return rules
}

// some returns rules of a kind that the setter's grid keeps.
func (s setter) some(p Puzzle, name string, n int) (rules []Rule) {
	for len(rules) < n {
		if r := s.rule(p, name); r.Check(p, s.g) == nil {
			rules = append(rules, r)
		}
	}
	return rules
}

// The other comparisons with brute force have too few conflicts for a search to start again, and
// too few rules of a kind for much to follow from them.
func TestLongSearchesAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	random, p := rand.New(rand.NewPCG(13, 14)), Puzzle{Clues: NewGrid(6)}
	copy(p.Clues[2], []uint8{4, 1, 5, 2, 6, 3})
	p.Clues[4][0] = 2
	grids := bruteForce(p, 1e7)
	for round := range 12 * *rounds {
		s := setter{random, grids[random.IntN(len(grids))]}
		switch round % 6 {
		case 0:
			p.Rules = s.tiling()
		case 1:
			p.Rules = append(s.band(), s.some(p, "Cage", 2)...)
		case 2:
			p.Rules = slices.Concat(s.some(p, "Palindrome", 8), s.some(p, "Renban", 4))
		case 3:
			p.Rules = slices.Concat(s.some(p, "Sandwich", 2), s.some(p, "Skyscraper", 2))
		case 4: // so many peers that they are worth pointing at
			p.Rules = nil
			for a, b := range pairsApart(6, move{1, -2}, move{1, 2}, move{2, -1}, move{2, 1}) {
				if s.g.at(a) != s.g.at(b) {
					p.Rules = append(p.Rules, ExtraRegion{Cells: []sudoku.Cell{a, b}})
				}
			}
		case 5: // tests on three cells, asked often enough to be remembered
			p.Rules = nil
			for len(p.Rules) < 4 {
				if r := (product{s.patch(3, 3), s.IntN(5)}); r.Check(p, s.g) == nil {
					p.Rules = append(p.Rules, r)
				}
			}
		}
		want := agreeWithBruteForce(t, p, grids)
		m, _ := newModel(t.Context(), p)
		got, err := m.solver.Count(t.Context(), engine.Plan{Restart: 1, Learn: 1e9}, engine.Tally{Limit: 1e9})
		if got.Solutions != want || err != nil {
			t.Fatalf("with restarts: %d, %v, want %d: %#v", got.Solutions, err, want, p.Rules)
		}
	}
}
