package main

import "github.com/sudoku/sudoku"

func hintCommand() command {
	return command{
		name:     "hint",
		operands: "FILE...",
		summary:  "show how to fill the next cell",
		details: `Shows the steps up to the next one that fills a cell, each with its reason and
the board with its cells marked. The grid may be a game in progress, clues and
entries together. If a single is to be had, that is the hint.`,
		examples: []example{
			{"sudoku hint game.csv", "get unstuck"},
			{"sudoku hint -json game.csv", "the steps as data"},
		},
		define: teacher{findSteps: sudoku.Hint}.define,
	}
}
