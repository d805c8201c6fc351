package variant_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

func aKiller() variant.Puzzle {
	puzzle, err := variant.Generate(context.Background(), 7, variant.GenerateOptions{Kind: variant.Killer, Size: 6})
	if err != nil {
		log.Fatal(err)
	}
	return puzzle
}

// A game shows the nudge first, then the reason, and then takes the step.
func ExampleBoard_Hint() {
	board, err := variant.NewBoard(aKiller())
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		steps, err := board.Hint(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		for _, step := range steps {
			fmt.Printf("%s:\n  %v\n", step.Nudge(), step)
			if err := board.Apply(step); err != nil {
				log.Fatal(err)
			}
		}
	}
	// Output:
	// look at the cage at r1c3:
	//   the cage at r1c3 must add up to 3, so r1c3 is 3
	// look at the cage at r1c1:
	//   the cage of 16 at r1c1 can only be 1, 4, 5 and 6, so remove 2 from r1c1, r1c2, r2c1 and r2c2
	// look for a digit with only one place in box 1:
	//   2 has only one place in box 1: an earlier step or the pencil marks ruled out 2 in r1c1, r1c2, r2c1 and r2c2, so place 2 in r2c3
}

func ExampleBoard_Explain() {
	board, err := variant.NewBoard(aKiller())
	if err != nil {
		log.Fatal(err)
	}
	steps, err := board.Explain(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(steps[0].Technique+":", steps[0])
	fmt.Println(steps[len(steps)-1])
	// Output:
	// cage-combinations: the cage at r1c3 must add up to 3, so r1c3 is 3
	// r6c6 is the last empty cell of box 6, so it is 3
}

// A step's picture shows the board as it is before the step.
func ExampleWriteSVG_step() {
	puzzle := aKiller()
	board, err := variant.NewBoard(puzzle)
	if err != nil {
		log.Fatal(err)
	}
	steps, err := board.Hint(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	err = variant.WriteSVG(os.Stdout, puzzle, variant.SVGOptions{Title: steps[0].String(), Board: board, Step: &steps[0]})
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleGrade() {
	grading, err := variant.Grade(context.Background(), aKiller())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(grading.Difficulty, grading.Hardest)
	// Output: medium locked-candidates
}

func ExampleValidatePartial() {
	cage := variant.Cage{Sum: 9, Cells: []sudoku.Cell{{Row: 0, Col: 0}, {Row: 0, Col: 1}, {Row: 1, Col: 0}}}
	puzzle := variant.Puzzle{Clues: variant.NewGrid(9), Rules: []variant.Rule{cage}}
	attempt := variant.NewGrid(9)
	attempt[0][0], attempt[0][1] = 9, 8
	fmt.Println(variant.ValidatePartial(puzzle, attempt))
	fmt.Println(variant.Conflicts(puzzle, attempt))
	// Output:
	// cage at r1c1 r1c2: with 9 and 8 the sum cannot be 9
	// [r1c1 r1c2]
}

func ExampleMistakes() {
	attempt := variant.NewGrid(6)
	attempt[0][0], attempt[0][2] = 1, 3
	fmt.Println(variant.Mistakes(context.Background(), aKiller(), attempt))
	// Output: [r1c1] <nil>
}

// A page that shows a game draws the player's own marks, and finds the parts of the picture by their tags.
func ExampleWriteSVG_page() {
	marks := map[sudoku.Cell][]uint8{{Row: 0, Col: 0}: {1, 5}}
	var image strings.Builder
	err := variant.WriteSVG(&image, aKiller(), variant.SVGOptions{Marks: func(c sudoku.Cell) []uint8 { return marks[c] }, Tagged: true})
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(image.String()) {
		if strings.Contains(line, "data-part") {
			fmt.Print(line)
		}
	}
	// Output:
	// <rect data-part="grid" width="600" height="600" fill="none"/>
	// <g data-part="mark" data-digit="1">
	// <g data-part="mark" data-digit="5">
}
