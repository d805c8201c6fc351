// Hinting draws a hint for the puzzle on its standard input.
package main

import (
	"context"
	"io"
	"log"
	"os"

	"github.com/sudoku/sudoku"
)

func main() {
	text, err := io.ReadAll(os.Stdin)
	check(err)
	board, err := sudoku.ParseBoard(string(text))
	check(err)
	steps, err := board.Hint(context.Background())
	check(err)
	for _, step := range steps {
		check(sudoku.WriteSVG(os.Stdout, board.Grid(), sudoku.SVGOptions{Title: step.String(), Step: &step}))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
