package variant_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

func ExampleParse() {
	puzzle, err := variant.Parse(`
		1 . . .
		. . 2 .
		. 3 . .
		. . . 4`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(variant.Format(puzzle.Clues))
	// Output:
	// 1,0,0,0
	// 0,0,2,0
	// 0,3,0,0
	// 0,0,0,4
}

// A long f-puzzles or SudokuPad link holds its whole puzzle, so nothing is fetched.
func ExampleParse_link() {
	puzzle, err := variant.Parse("https://f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT2AF9ljSTiBdZQiu86285qms9kANwEMAbAVzjwAjKjQROMAHYIALhkF1K1ELIAWMDAFsA9lpizN+ULwhSYYfHhAAlYQGFhIVHfsAmZ7YcBmTzbf2vspElERAA==")
	if err != nil {
		log.Fatal(err)
	}
	thermometer := puzzle.Rules[0].(variant.Thermometer)
	fmt.Println(len(puzzle.Clues), thermometer.Cells)
	// Output: 4 [r1c1 r1c2 r1c3 r2c3]
}

// A puzzle remembers the symbols that its text used, and can answer in them.
func ExamplePuzzle_Format() {
	r := variant.NewReader(strings.NewReader("G . . .\n. . A .\n. M . .\n. . . E\n"))
	if err := r.SetSymbols("GAME"); err != nil { // 0-F, 1-G and A-P need no such help.
		log.Fatal(err)
	}
	puzzle, err := r.Read()
	if err != nil {
		log.Fatal(err)
	}
	solution, err := variant.Solve(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(puzzle.Format(solution))
	// Output:
	// G,A,E,M
	// M,E,A,G
	// E,M,G,A
	// A,G,M,E
}

func ExampleBoxesOf() {
	fmt.Print(variant.Format(variant.BoxesOf(3, 2))) // for Puzzle.Regions
	// Output:
	// 1,1,2,2,3,3
	// 1,1,2,2,3,3
	// 1,1,2,2,3,3
	// 4,4,5,5,6,6
	// 4,4,5,5,6,6
	// 4,4,5,5,6,6
}

func ExampleReader() {
	r := variant.NewReader(strings.NewReader(`# three puzzles
1.....2..3.....4
{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"sequence":[{"lines":[["R1C1","R2C2"]]}]}
{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"antiknight":true}
`))
	for {
		puzzle, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return
		case errors.Is(err, sudoku.ErrSyntax):
			fmt.Println(err) // and go on with the next
		case err != nil:
			log.Fatal(err)
		default:
			fmt.Printf("line %d: size %d, rules: %d\n", r.Line(), len(puzzle.Clues), len(puzzle.Rules))
		}
	}
	// Output:
	// line 2: size 4, rules: 0
	// line 3, column 1: unknown rule "sequence"
	// line 4: size 4, rules: 1
}

func ExamplePuzzle_MarshalJSON() {
	puzzle := variant.Puzzle{Clues: variant.NewGrid(4), Rules: []variant.Rule{
		variant.Cage{Sum: 3, Cells: []sudoku.Cell{{Row: 0, Col: 0}, {Row: 0, Col: 1}}},
	}}
	text, err := json.Marshal(puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output: {"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"killercage":[{"cells":["R1C1","R1C2"],"value":"3"}]}
}

func ExampleGenerate() {
	killer, err := variant.Generate(context.Background(), 1, variant.GenerateOptions{
		Kind: variant.Killer, Difficulty: sudoku.Hard, Symmetry: sudoku.HalfTurn,
	})
	if err != nil {
		log.Fatal(err)
	}
	grading, err := variant.Grade(context.Background(), killer)
	fmt.Println(len(killer.Rules), "cages,", grading.Difficulty, err)
	// Output: 25 cages, hard <nil>
}

// More clues make a gentler puzzle.
func ExampleGenerate_children() {
	puzzle, err := variant.Generate(context.Background(), 1, variant.GenerateOptions{
		Size: 6, Difficulty: sudoku.Easy, Symmetry: sudoku.HalfTurn, MinClues: 18,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(variant.Format(puzzle.Clues))
	// Output:
	// 0,2,3,0,0,6
	// 0,0,0,1,2,0
	// 0,0,1,5,6,4
	// 5,4,6,3,0,0
	// 0,6,5,0,0,0
	// 4,0,0,6,3,0
}

func ExampleWriteSVG() {
	killer, err := variant.Generate(context.Background(), 1, variant.GenerateOptions{Kind: variant.Killer})
	if err != nil {
		log.Fatal(err)
	}
	var image strings.Builder // or a file
	if err := variant.WriteSVG(&image, killer, variant.SVGOptions{Title: "Monday's killer"}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Split(image.String(), "\n")[1])
	// Output: <title>Monday&#39;s killer</title>
}
