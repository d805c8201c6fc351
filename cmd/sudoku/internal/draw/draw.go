// Package draw draws boards for a terminal.
package draw

import (
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// Solution draws a solution of p in its symbols, and sets off the clues: in bold among
// coloured digits, or without colour in brackets. Only regions that are boxes get lines.
func Solution(p variant.Puzzle, solution variant.Grid, color bool) string {
	size, cellWidth := len(solution), 0
	boxHeight, boxWidth := boxShape(p)
	symbols := strings.FieldsFunc(p.Format(solution), func(r rune) bool { return r == ',' || r == '\n' })
	for _, symbol := range symbols {
		cellWidth = max(cellWidth, text.Width(symbol))
	}
	var out strings.Builder
	rule := func(left, middle, right string) {
		side := strings.Repeat("─", boxWidth*(cellWidth+2))
		out.WriteString(left + strings.Repeat(side+middle, size/boxWidth-1) + side + right + "\n")
	}
	rule("┌", "┬", "┐")
	for r := range size {
		if r > 0 && r%boxHeight == 0 {
			rule("├", "┼", "┤")
		}
		for c, symbol := range symbols[r*size:][:size] {
			if c%boxWidth == 0 {
				out.WriteString("│")
			}
			out.WriteString(strings.Repeat(" ", cellWidth-text.Width(symbol)) + setOff(symbol, p.Clues[r][c] != 0, color))
		}
		out.WriteString("│\n")
	}
	rule("└", "┴", "┘")
	return out.String()
}

// boxShape returns the rows and columns of p's boxes, or of its whole grid if it has none.
func boxShape(p variant.Puzzle) (rows, cols int) {
	size, regions := len(p.Clues), p.Regions
	if regions == nil {
		regions = variant.Boxes(size)
	}
	if cols = slices.Index(regions[0], 2); cols > 1 && slices.EqualFunc(regions, variant.BoxesOf(size/cols, cols), slices.Equal) {
		return size / cols, cols
	}
	return size, size
}

const bold, cyan, plain = "\x1b[1m", "\x1b[36m", "\x1b[0m"

func setOff(symbol string, isClue, color bool) string {
	switch {
	case color && isClue:
		return " " + bold + symbol + plain + " "
	case color:
		return " " + cyan + symbol + plain + " "
	case isClue:
		return "[" + symbol + "]"
	}
	return " " + symbol + " "
}
