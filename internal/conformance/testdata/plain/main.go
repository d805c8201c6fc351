// Plain parses, solves, validates and formats the puzzle on its standard input, and does no more.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/sudoku/sudoku"
)

func main() {
	text, err := io.ReadAll(os.Stdin)
	check(err)
	puzzle, err := sudoku.Parse(string(text))
	check(err)
	var stats sudoku.Stats
	solution, err := sudoku.Solve(puzzle, sudoku.WithStats(&stats))
	check(err)
	check(sudoku.Validate(solution))
	fmt.Println(puzzle, stats)
	fmt.Print(sudoku.Format(solution))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
