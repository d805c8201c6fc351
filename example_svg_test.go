package sudoku_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/sudoku/sudoku"
)

// Draw a hint, with its sentence for a title.
func ExampleWriteSVG() {
	puzzle := sudoku.MustParse("..3...7.....254...1..8.7..94.7...2.6.6.....5...1.6.8..6.5...1.2....8....8..1.6..7")
	steps, err := sudoku.Hint(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}

	var image strings.Builder // or a file, or an http.ResponseWriter
	err = sudoku.WriteSVG(&image, puzzle, sudoku.SVGOptions{
		Title:      steps[0].String(),
		Candidates: true,
		Step:       &steps[0],
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Split(image.String(), "\n")[1])
	// Output: <title>3 has only one place in box 2, so place 3 in r3c5</title>
}
