package sudoku_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/sudoku/sudoku"
)

func ExampleParse() {
	puzzle, err := sudoku.Parse(`Tuesday's puzzle
		. . . | . 3 . | . . .
		4 . 2 | . . . | . . .
		. . . | . . 8 | . 3 .
		------+-------+------
		. 2 . | 4 . . | . . 8
		. 7 . | 3 . . | . 9 .
		. . 1 | . 9 5 | . . 7
		------+-------+------
		. 9 8 | . . 1 | . 7 2
		. . . | 9 . . | . 4 .
		. . . | . . . | . 8 1`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle)
	// Output:
	// ....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81
}

func ExampleParse_mistyped() {
	_, err := sudoku.Parse("....3....4.2...........8.3..2.4....8.7.3...9...l.95..7.98..1.72...9...4........81")
	fmt.Println(errors.Is(err, sudoku.ErrSyntax))
	fmt.Println(err)
	// Output:
	// true
	// line 1, column 48: cell 48: "l" is not a digit from 1 to 9 or a blank
}

func ExampleFormat() {
	puzzle := sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	fmt.Print(sudoku.Format(puzzle))
	// Output:
	// 0,0,0,0,3,0,0,0,0
	// 4,0,2,0,0,0,0,0,0
	// 0,0,0,0,0,8,0,3,0
	// 0,2,0,4,0,0,0,0,8
	// 0,7,0,3,0,0,0,9,0
	// 0,0,1,0,9,5,0,0,7
	// 0,9,8,0,0,1,0,7,2
	// 0,0,0,9,0,0,0,4,0
	// 0,0,0,0,0,0,0,8,1
}

// A Reader goes on after a bad record, so one typing error does not cost the file.
func ExampleReader() {
	r := sudoku.NewReader(strings.NewReader(`id,level,sudoku
1,easy,....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81
2,easy,....2...5.3..1...4....63.7......185.31.......6...741.2.......67.....2..1.5.7..4.
3,hard,2..659......1.....5..3...173...........2.4.6....5.72..49..2.35..2..9..717.3......
`))
	for {
		puzzle, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return
		case errors.Is(err, sudoku.ErrSyntax):
			fmt.Println(err)
		case err != nil:
			log.Fatal(err)
		default:
			fmt.Printf("line %d: %s, %d clues\n", r.Line(), r.Fields()[1], puzzle.Clues())
		}
	}
	// Output:
	// line 2: easy, 24 clues
	// line 3, column 8: 80 cells, want 81
	// line 4: hard, 27 clues
}

func ExampleReader_Solution() {
	r := sudoku.NewReader(strings.NewReader("quizzes,solutions\n" +
		"000030000402000000000008030020400008070300090001095007098001072000900040000000081," +
		"587134269432769815169258734923476158875312496641895327398541672216987543754623981\n"))
	puzzle, err := r.Read()
	if err != nil {
		log.Fatal(err)
	}
	solution, err := r.Solution()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sudoku.ValidateSolution(puzzle, solution))
	// Output: <nil>
}

func ExampleGrid_UnmarshalJSON() {
	var game struct{ Puzzle sudoku.Grid }
	err := json.Unmarshal([]byte(`{"puzzle": [
		[0,0,0,0,3,0,0,0,0], [4,0,2,0,0,0,0,0,0], [0,0,0,0,0,8,0,3,0],
		[0,2,0,4,0,0,0,0,8], [0,7,0,3,0,0,0,9,0], [0,0,1,0,9,5,0,0,7],
		[0,9,8,0,0,1,0,7,2], [0,0,0,9,0,0,0,4,0], [0,0,0,0,0,0,0,8,1]]}`), &game)
	if err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output:
	// {"Puzzle":"....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81"}
}
