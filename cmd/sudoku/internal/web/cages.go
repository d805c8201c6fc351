package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/draw"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// mostCombinations is more than anyone reads. A cage of a 9x9 has at most 12, and one of a 25x25 over 100,000.
const mostCombinations = 60

type cageView struct {
	Heading      string        `json:"heading"`
	Cells        []int         `json:"cells"`
	Combinations []combination `json:"combinations"`
}

type combination struct {
	Digits   string `json:"digits"`
	RuledOut bool   `json:"ruledOut"` // by the digits that stand in the cage, or that its cells see
}

// cageViews describes each cage that has a sum.
func cageViews(g *game.Game, p variant.Puzzle) []cageView {
	views, grid := []cageView{}, g.Grid()
	for _, rule := range p.Rules {
		cage, ok := rule.(variant.Cage)
		if !ok || cage.Sum == 0 {
			continue
		}
		v := cageView{
			Heading: fmt.Sprintf("Cage of %d in %s", cage.Sum, text.Plural(len(cage.Cells), "cell")), Combinations: []combination{},
		}
		var options [][]uint8
		for _, c := range cage.Cells {
			v.Cells = append(v.Cells, c.Row*len(grid)+c.Col)
			options = append(options, append(g.Candidates(c), grid[c.Row][c.Col])) // No combination has the 0 of an empty cell.
		}
		all := combinations(nil, nil, len(cage.Cells), cage.Sum, len(grid))
		if len(all) > mostCombinations {
			v.Heading, all = v.Heading+": too many combinations to list", nil
		}
		for _, digits := range all {
			v.Combinations = append(v.Combinations, combination{spell(p, digits...), !canShare(digits, options)})
		}
		views = append(views, v)
	}
	return views
}

// combinations adds to found each way to extend the rising digits by count more, which add up
// to sum. It stops at one more than mostCombinations.
func combinations(found [][]uint8, digits []uint8, count, sum, size int) [][]uint8 {
	lowest := 1
	if len(digits) > 0 {
		lowest += int(digits[len(digits)-1])
	}
	spread := count * (count - 1) / 2
	switch {
	case sum < count*lowest+spread || sum > count*size-spread:
		return found
	case count == 0:
		return append(found, slices.Clone(digits))
	}
	for d := lowest; d <= size && len(found) <= mostCombinations; d++ {
		found = combinations(found, append(digits, uint8(d)), count-1, sum-d, size)
	}
	return found
}

// canShare reports whether each digit can have a cell of its own, among those that have it as an option.
func canShare(digits []uint8, options [][]uint8) bool {
	holds := make([]uint8, len(options))
	// seat finds d a cell, if need be by moving on the digit that is there.
	var seat func(d uint8, tried []bool) bool
	seat = func(d uint8, tried []bool) bool {
		for cell := range options {
			if tried[cell] || !slices.Contains(options[cell], d) {
				continue
			}
			if tried[cell] = true; holds[cell] == 0 || seat(holds[cell], tried) {
				holds[cell] = d
				return true
			}
		}
		return false
	}
	return !slices.ContainsFunc(digits, func(d uint8) bool { return !seat(d, make([]bool, len(options))) })
}

// spell writes digits in p's symbols, with spaces between them.
func spell(p variant.Puzzle, digits ...uint8) string {
	return strings.Join(draw.Spell(p, digits...), " ")
}
