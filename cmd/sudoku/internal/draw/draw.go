// Package draw draws boards for a terminal.
package draw

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku/variant"
)

// Solution draws a solution of p, and sets off the clues: in bold among coloured
// digits, or without colour in brackets. Only the usual boxes get lines.
func Solution(p variant.Puzzle, solution variant.Grid, color bool) string {
	size := len(solution)
	boxWidth, digits := size, len(strconv.Itoa(size))
	if i := slices.Index(variant.Boxes(size)[0], 2); i > 0 && p.Regions == nil {
		boxWidth = i
	}
	boxHeight := size / boxWidth
	if boxWidth == size {
		boxHeight = size
	}
	var text strings.Builder
	rule := func(left, middle, right string) {
		side := strings.Repeat("─", boxWidth*(digits+2))
		text.WriteString(left + strings.Repeat(side+middle, size/boxWidth-1) + side + right + "\n")
	}
	rule("┌", "┬", "┐")
	for r, row := range solution {
		if r > 0 && r%boxHeight == 0 {
			rule("├", "┼", "┤")
		}
		for c, digit := range row {
			if c%boxWidth == 0 {
				text.WriteString("│")
			}
			symbol := strconv.Itoa(int(digit))
			text.WriteString(strings.Repeat(" ", digits-len(symbol)) + setOff(symbol, p.Clues[r][c] != 0, color))
		}
		text.WriteString("│\n")
	}
	rule("└", "┴", "┘")
	return text.String()
}

func setOff(symbol string, isClue, color bool) string {
	const bold, cyan, plain = "\x1b[1m", "\x1b[36m", "\x1b[0m"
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
