package main

import "github.com/sudoku/sudoku"

func explainCommand() command {
	return command{
		name:     "explain",
		operands: "FILE...",
		summary:  "show every step of the solution",
		details: `Solves each puzzle as a person would, without a guess, and shows every step with
its reason and the board with its cells marked. Singles in a row share a board.
If -timeout cuts a puzzle short, the steps found by then are shown.`,
		examples: []example{
			{"sudoku explain puzzle.csv | less", "read the whole solution"},
			{"sudoku explain -strategies only-choice p.csv", "see how far one technique gets"},
			{"sudoku explain -json puzzle.csv", "the steps as data"},
		},
		define: teacher{findSteps: sudoku.Explain, concludes: true}.define,
	}
}
