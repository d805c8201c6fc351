// Package draw draws boards for a terminal.
package draw

import (
	"strings"

	"github.com/sudoku/sudoku"
)

// Solution draws g for a terminal, and sets off the cells that are filled in
// clues: in bold among coloured digits, or without colour in brackets.
func Solution(g, clues sudoku.Grid, color bool) string {
	const side = "─────────"
	var text strings.Builder
	rule := func(left, middle, right string) {
		text.WriteString(left + side + middle + side + middle + side + right + "\n")
	}
	rule("┌", "┬", "┐")
	for r, row := range g {
		if r == 3 || r == 6 {
			rule("├", "┼", "┤")
		}
		for c, digit := range row {
			if c%3 == 0 {
				text.WriteString("│")
			}
			text.WriteString(drawCell(digit, clues[r][c] != 0, color))
		}
		text.WriteString("│\n")
	}
	rule("└", "┴", "┘")
	return text.String()
}

func drawCell(digit uint8, isClue, color bool) string {
	const bold, cyan, plain = "\x1b[1m", "\x1b[36m", "\x1b[0m"
	symbol := string(rune('0' + digit))
	switch {
	case digit == 0:
		return " . "
	case color && isClue:
		return " " + bold + symbol + plain + " "
	case color:
		return " " + cyan + symbol + plain + " "
	case isClue:
		return "[" + symbol + "]"
	}
	return " " + symbol + " "
}
