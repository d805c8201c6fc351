package sudoku_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
)

// Solve a puzzle given as CSV.
func Example() {
	puzzle, err := sudoku.Parse(`
0,3,5,2,9,0,8,6,4
0,8,2,4,1,0,7,0,3
7,6,4,3,8,0,0,9,0
2,1,8,7,3,9,0,4,0
0,0,0,8,0,4,2,3,0
0,4,3,0,5,2,9,7,0
4,0,6,5,7,1,0,0,9
3,5,9,0,2,8,4,1,7
8,0,0,9,0,0,5,2,6`)
	if err != nil {
		log.Fatal(err)
	}
	solution, err := sudoku.Solve(puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(sudoku.Format(solution))
	// Output:
	// 1,3,5,2,9,7,8,6,4
	// 9,8,2,4,1,6,7,5,3
	// 7,6,4,3,8,5,1,9,2
	// 2,1,8,7,3,9,6,4,5
	// 5,9,7,8,6,4,2,3,1
	// 6,4,3,1,5,2,9,7,8
	// 4,2,6,5,7,1,3,8,9
	// 3,5,9,6,2,8,4,1,7
	// 8,7,1,9,4,3,5,2,6
}

// Handle each outcome.
func ExampleSolve() {
	for _, puzzle := range []sudoku.Grid{
		sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81"),
		{{1, 2, 3}},
		{{5, 0, 0, 0, 0, 0, 5}},
		{{1, 2, 3, 4, 5, 6, 7, 8}, 4: {8: 9}},
		{{10}},
	} {
		solution, err := sudoku.Solve(puzzle)
		var conflict *sudoku.ConflictError
		switch {
		case err == nil:
			fmt.Println("solved; the first row is", solution[0])
		case errors.Is(err, sudoku.ErrMultipleSolutions):
			fmt.Println("not a proper puzzle; this solution is valid:", sudoku.Validate(solution) == nil)
		case errors.As(err, &conflict): // a kind of ErrNoSolution, so it comes first
			fmt.Println("these clues clash:", conflict.Cells)
		case errors.Is(err, sudoku.ErrNoSolution):
			fmt.Println("no rule is broken, but there is no solution")
		default:
			fmt.Println(err)
		}
	}
	// Output:
	// solved; the first row is [5 8 7 1 3 4 2 6 9]
	// not a proper puzzle; this solution is valid: true
	// these clues clash: [r1c1 r1c7]
	// no rule is broken, but there is no solution
	// r1c1: value is above 9
}

// Choose strategies, and see how far each list gets.
func ExampleWithStrategies() {
	puzzle := sudoku.MustParse("...9....2..3..4.........5.4..6.538..2.16........1......94.1...6.3...24.......6.3.")
	for _, list := range [][]sudoku.Strategy{
		{sudoku.Elimination},
		{sudoku.Elimination, sudoku.OnlyChoice},
		{sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins, sudoku.Search},
	} {
		grid, err := sudoku.Solve(puzzle, sudoku.WithStrategies(list...))
		fmt.Printf("%v: %d cells, stuck: %t\n", list, grid.Clues(), errors.Is(err, sudoku.ErrStuck))
	}
	// Output:
	// [elimination]: 23 cells, stuck: true
	// [elimination only-choice]: 29 cells, stuck: true
	// [elimination only-choice naked-twins search]: 81 cells, stuck: false
}

func ExampleValidate() {
	grid := sudoku.MustParse("587134269432769815169258734923476158875312496641895327398541672216987543754623981")
	fmt.Println(sudoku.Validate(grid))
	grid[0][6] = 5
	fmt.Println(sudoku.Validate(grid))
	grid[0][6] = 0
	fmt.Println(sudoku.Validate(grid))
	fmt.Println(sudoku.ValidatePartial(grid))
	// Output:
	// <nil>
	// row 1 has 5 twice, at r1c1 and r1c7
	// r1c7: cell is empty
	// <nil>
}

func ExampleCount() {
	puzzle := sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	puzzle[0][4] = 0
	fmt.Println(sudoku.Count(context.Background(), puzzle, 0))
	fmt.Println(sudoku.Count(context.Background(), sudoku.Grid{}, 1000))
	// Output:
	// 25 <nil>
	// 1000 <nil>
}

// Find out which digits a cell can take in a grid with several solutions.
func ExampleSolutions() {
	grid := sudoku.MustParse(".........4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	var digits sudoku.Digits
	for solution, err := range sudoku.Solutions(context.Background(), grid) {
		if err != nil {
			log.Fatal(err)
		}
		digits |= sudoku.DigitsOf(solution[0][4])
	}
	fmt.Println(digits)
	// Output:
	// {2,3,5,6,7}
}

func ExampleSolveBatch() {
	puzzles := []sudoku.Grid{
		sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81"),
		{{7, 7}},
	}
	for _, result := range sudoku.SolveBatch(context.Background(), puzzles) {
		fmt.Println(result.Solution[0], result.Err)
	}
	// Output:
	// [5 8 7 1 3 4 2 6 9] <nil>
	// [0 0 0 0 0 0 0 0 0] row 1 has 7 twice, at r1c1 and r1c2
}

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
	// 4.2 xy-wing: r1c1 is 2 or 4: if it is 4 then r3c2 is 3, and if it is 2 then r1c4 is 3; hence r3c2 or r1c4 is 3, and r3c5 and r3c6 see both, so remove 3 from r3c5 and r3c6
}

func ExampleHint() {
	game := sudoku.MustParse("..3...7.....254...1..8.7..94.7...2.6.6.....5...1.6.8..6.5...1.2....8....8..1.6..7")
	steps, err := sudoku.Hint(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		fmt.Println(step)
	}
	// Output:
	// 3 has only one place in box 2, so place 3 in r3c5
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
