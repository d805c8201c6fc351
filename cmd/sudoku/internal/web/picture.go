package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/variant"
)

// picture draws the position, with the step of a hint if there is one.
func picture(g *game.Game, h game.Hint) (string, error) {
	p, grid := g.Puzzle(), g.Grid()
	marks := g.Marks
	if h.FillMarks { // The reason is about marks, which the player may not have written.
		marks = func(c sudoku.Cell) []uint8 { return h.Candidates[c.Row][c.Col] }
	}
	var svg strings.Builder
	if h.Step == nil {
		err := variant.WriteSVG(&svg, p, variant.SVGOptions{Entries: grid, Marks: marks, Step: h.VariantStep, Tagged: true})
		return svg.String(), err
	}

	// Only the root package draws a classic step's chains.
	board, err := sudoku.NewBoard(stream.Classic(grid)) // A position with a step has no clash.
	for c := range sudoku.AllCells() {
		if grid[c.Row][c.Col] == 0 {
			err = cmp.Or(err, board.SetCandidates(c, sudoku.DigitsOf(marks(c)...)))
		}
	}
	err = cmp.Or(err, sudoku.WriteSVG(&svg, stream.Classic(p.Clues), sudoku.SVGOptions{Board: &board, Candidates: true, Step: h.Step, Tagged: true}))
	return svg.String(), err
}

var shades = regexp.MustCompile(`(?i)\b(black|white|dark|light|pale)\b`)

// needsTrueColours reports whether the rules go by black and white, which a dark theme must then not swap.
func needsTrueColours(p variant.Puzzle, rules []string) bool {
	return len(p.Drawings) > 0 || shades.MatchString(p.Prose) || slices.ContainsFunc(rules, shades.MatchString)
}
