package sudoku_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/sudoku/sudoku"
)

// The back end of a game: check a move, list mistakes, show pencil marks and give a hint.
func Example_game() {
	ctx := context.Background()
	puzzle := sudoku.MustParse("..3...7.....254...1..8.7..94.7...2.6.6.....5...1.6.8..6.5...1.2....8....8..1.6..7")
	game := puzzle

	// Check a move against the rules.
	game[0][0] = 7
	fmt.Println("conflicts:", sudoku.Conflicts(game))

	// This move breaks no rule, but the puzzle can no longer be finished.
	game[0][0] = 9
	fmt.Println("conflicts:", sudoku.Conflicts(game))
	wrong, err := sudoku.Mistakes(puzzle, game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("mistakes:", wrong)
	game[0][0] = 0

	board, err := sudoku.NewBoard(game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("pencil marks in r1c1:", board.Candidates(sudoku.Cell{Row: 0, Col: 0}))

	steps, err := board.Hint(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		fmt.Println("hint:", step)
	}
	// Output:
	// conflicts: [r1c1 r1c7]
	// conflicts: []
	// mistakes: [r1c1]
	// pencil marks in r1c1: {2,5,9}
	// hint: 3 has only one place in box 2, so place 3 in r3c5
}

// Give each step of a hint in three stages: a nudge, the reason, and the effect.
func ExampleBoard_Hint() {
	board, err := sudoku.ParseBoard(".79.18...86.594..15.16..9.831.85.29..5...981..98..1.5368.9451..1..782..992.1..48.")
	if err != nil {
		log.Fatal(err)
	}
	steps, err := board.Hint(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		fmt.Println(step.Nudge())
		fmt.Println(step)
		if err := board.Apply(step); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// look for an XY-wing with its pivot in box 1
	// r1c1 is 2 or 4: if it is 4 then r3c2 is 3, and if it is 2 then r1c4 is 3; hence r3c2 or r1c4 is 3, and r3c5 and r3c6 see both, so remove 3 from r3c5 and r3c6
	// look for the one place for 3 in box 2
	// 3 has only one place in box 2, so place 3 in r1c4
}

// A mark that is wrongly struck out is named, and never leads to a wrong hint.
func ExampleBoard_SetCandidates() {
	board, err := sudoku.ParseBoard("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	if err != nil {
		log.Fatal(err)
	}
	if err := board.SetCandidates(sudoku.Cell{Row: 0, Col: 0}, sudoku.DigitsOf(1, 6)); err != nil {
		log.Fatal(err)
	}
	_, err = board.Hint(context.Background())
	var fault *sudoku.CellError
	if errors.As(err, &fault) {
		fmt.Println("look again at", fault.Cell)
	}
	// Output: look again at r1c1
}

// List what one technique offers now.
func ExampleBoard_Steps() {
	board, err := sudoku.ParseBoard(".79.18...86.594..15.16..9.831.85.29..5...981..98..1.5368.9451..1..782..992.1..48.")
	if err != nil {
		log.Fatal(err)
	}
	for step := range board.Steps(context.Background(), sudoku.LockedCandidates) {
		fmt.Println(step.Notation())
	}
	// Output:
	// Pointing: (4)r45c9 in b6 => r1c9<>4
	// Pointing: (7)r79c3 in b7 => r45c3<>7
	// Pointing: (7)r3c56 in b2 => r3c8<>7
	// Pointing: (3)r9c56 in b8 => r9c3<>3
	// Pointing: (6)r9c56 in b8 => r9c9<>6
}

// A Board keeps its marks in JSON, so a game can be stored.
func ExampleBoard_MarshalText() {
	board, err := sudoku.ParseBoard("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	if err != nil {
		log.Fatal(err)
	}
	if err := board.SetCandidates(sudoku.Cell{Row: 0, Col: 0}, sudoku.DigitsOf(5, 6, 7, 8)); err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(board)
	if err != nil {
		log.Fatal(err)
	}
	var again sudoku.Board
	if err := json.Unmarshal(text, &again); err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	fmt.Println(again == board)
	// Output:
	// ":0000:x:....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81:111 911::"
	// true
}
