package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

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
	if _, err := sudoku.Hint(ctx, game); errors.Is(err, sudoku.ErrNoSolution) {
		wrong, err := sudoku.Mistakes(puzzle, game)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("mistakes:", wrong)
		for _, c := range wrong {
			game[c.Row][c.Col] = 0
		}
	}

	board, err := sudoku.NewBoard(game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("pencil marks in r1c1:", board.Candidates(sudoku.Cell{Row: 0, Col: 0}))

	steps, err := sudoku.Hint(ctx, game)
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

func ExampleExplain() {
	puzzle := sudoku.MustParse(".79..8......594..1...6....831....29..5.....1..98....536....5...1..782......1..48.")
	steps, err := sudoku.Explain(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		if step.Rating >= 3 {
			fmt.Printf("%v %s: %v\n", step.Rating, step.Technique, step)
		}
	}
	// Output:
	// 4.2 xy-wing: r1c1 is 2 or 4: if it is 4 then r3c2 is 3, and if it is 2 then r1c4 is 3, so remove 3 from r3c5 and r3c6
}

func ExampleHint() {
	game := sudoku.MustParse("..3...7.....254...1..8.7..94.7...2.6.6.....5...1.6.8..6.5...1.2....8....8..1.6..7")
	steps, err := sudoku.Hint(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	move := steps[len(steps)-1]
	fmt.Println("a nudge: look at", move.Units[0])
	fmt.Println("the answer:", move)
	// Output:
	// a nudge: look at box 2
	// the answer: 3 has only one place in box 2, so place 3 in r3c5
}

func ExampleRate() {
	puzzle := sudoku.MustParse("6.......281.5.4.69..5...3....8...9...9..1..5....3.2....7.....9.1.6.5.2.4...7.6...")
	rating, err := sudoku.Rate(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rating, rating.Difficulty())
	// Output: 7.1 diabolical
}

// Part of the ladder tells whether a player who knows only those techniques can finish.
func ExampleLadder() {
	puzzle := sudoku.MustParse(".....57.2.3..72.5.......43..1....8...4.8..3..2...1..9..8...9.......5.2..7..3..54.")
	ladder := sudoku.Ladder()
	n := slices.Index(ladder, sudoku.Strategy(sudoku.XWing))

	_, err := sudoku.Solve(puzzle, sudoku.WithStrategies(ladder[:n]...))
	fmt.Println("without the X-wing:", err)
	_, err = sudoku.Solve(puzzle, sudoku.WithStrategies(ladder[:n+1]...))
	fmt.Println("with it:", err)
	// Output:
	// without the X-wing: stuck: no strategy finds a step
	// with it: <nil>
}

// The links of a chain are what a program needs to draw it.
func ExampleLink() {
	puzzle := sudoku.MustParse("..2...........4..5.13.......573..81..41...23..8.......7..1..42....6.8.7..2.....8.")
	steps, err := sudoku.Explain(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	step := steps[slices.IndexFunc(steps, func(s sudoku.Step) bool { return s.Technique == sudoku.Chain })]
	for i, link := range step.Chains[0] {
		fmt.Printf("%d: %d in %v is %t, from %v\n", i, link.Candidate.Digit, link.Candidate.Cell, link.On, link.From)
	}
	// Output:
	// 0: 6 in r5c1 is false, from []
	// 1: 6 in r6c3 is true, from [0]
	// 2: 6 in r6c7 is false, from [1]
	// 3: 6 in r9c7 is true, from [2]
	// 4: 6 in r9c1 is false, from [3]
	// 5: 6 in r5c1 is true, from [4]
}
