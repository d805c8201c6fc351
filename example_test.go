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
	// the 3 in r1c3 blocks row 1, which leaves only one place for 3 in box 2, so place 3 in r3c5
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
	// Output: <title>the 3 in r1c3 blocks row 1, which leaves only one place for 3 in box 2, so place 3 in r3c5</title>
}

func ExampleGrade() {
	puzzle := sudoku.MustParse(".79..8......594..1...6....831....29..5.....1..98....536....5...1..782......1..48.")
	rating, technique, err := sudoku.Grade(context.Background(), puzzle)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(rating, rating.Difficulty(), technique)
	// Output: 4.2 hard xy-wing
}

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
	// hint: the 3 in r1c3 blocks row 1, which leaves only one place for 3 in box 2, so place 3 in r3c5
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
	// an earlier step or the pencil marks ruled out 3 in r3c5 and r3c6, which leaves only one place for 3 in box 2, so place 3 in r1c4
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

func ExampleReader_Game() {
	// The player has entered a 5 and an 8.
	r := sudoku.NewReader(strings.NewReader(":0000:x:+5+8..3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81:::"))
	if _, err := r.Read(); err != nil {
		fmt.Println(err)
		return
	}
	clues, played := r.Game()
	fmt.Println(clues.Clues(), "clues and", played.Clues()-clues.Clues(), "entries")
	// Output: 24 clues and 2 entries
}

func ExampleParseBoard() {
	// A HoDoKu line: the cells, then the candidates removed. 512 is the 5 of r1c2.
	b, err := sudoku.ParseBoard(":0000:x:....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81:512 612::")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(b)
	// Output:
	// +----------------------+----------------------+----------------------+
	// | 156789  18     5679  | 12567  3       24679 | 12456789  1256  4569 |
	// | 4       13568  2     | 1567   1567    679   | 156789    156   569  |
	// | 15679   156    5679  | 12567  124567  8     | 1245679   3     4569 |
	// +----------------------+----------------------+----------------------+
	// | 3569    2      3569  | 4      167     67    | 1356      156   8    |
	// | 568     7      456   | 3      1268    26    | 12456     9     456  |
	// | 368     3468   1     | 268    9       5     | 2346      26    7    |
	// +----------------------+----------------------+----------------------+
	// | 356     9      8     | 56     456     1     | 356       7     2    |
	// | 123567  1356   3567  | 9      25678   2367  | 356       4     356  |
	// | 23567   3456   34567 | 2567   24567   23467 | 3569      8     1    |
	// +----------------------+----------------------+----------------------+
}

// A game gives a hint in three stages, and stops as soon as the player has seen enough.
func ExampleStep_Nudge() {
	game := sudoku.MustParse(".79.18...86.594..15.16..9.831.85.29..5...981..98..1.5368.9451..1..782..992.1..48.")
	board, err := sudoku.NewBoard(game)
	if err != nil {
		log.Fatal(err)
	}
	steps, err := board.Hint(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		fmt.Println(step.Nudge()) // with step.Units highlighted
		fmt.Println("  ", step)
		if err := board.Apply(step); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// look for an XY-wing with its pivot in box 1
	//    r1c1 is 2 or 4: if it is 4 then r3c2 is 3, and if it is 2 then r1c4 is 3; hence r3c2 or r1c4 is 3, and r3c5 and r3c6 see both, so remove 3 from r3c5 and r3c6
	// look for the one place for 3 in box 2
	//    an earlier step or the pencil marks ruled out 3 in r3c5 and r3c6, which leaves only one place for 3 in box 2, so place 3 in r1c4
}

func ExampleStep_Notation() {
	game := sudoku.MustParse("..746381.486..13.93.1.89467549817236713692584862345791..5..86436389.417..74.369.8")
	steps, err := sudoku.Hint(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		fmt.Println(step)
		fmt.Println(step.Notation())
	}
	// Output:
	// if r1c9 is not 5, then r2c8 is 5 (box 3); r2c5 is not 5, so r8c5 is (column 5); r8c9 is not 5, so r1c9 is (column 9), a contradiction, so place 5 in r1c9
	// X-Chain: (5)r1c9 = (5)r2c8 - (5)r2c5 = (5)r8c5 - (5)r8c9 = (5)r1c9 => r1c9=5
}

// A strategy can give its reason in its own words. This one completes a row.
func ExampleStep_reason() {
	step := sudoku.Step{
		Technique: "row-sum",
		Place:     []sudoku.Candidate{{Cell: sudoku.Cell{Row: 0, Col: 8}, Digit: 7}},
		Units:     []sudoku.Unit{{Kind: sudoku.Row, Index: 0}},
		Reason:    "a row adds up to 45 and row 1 has 38",
	}
	fmt.Println(step.Nudge())
	fmt.Println(step)
	fmt.Println(step.Notation())
	// Output:
	// look in row 1 for a digit to place by row-sum
	// a row adds up to 45 and row 1 has 38, so place 7 in r1c9
	// row-sum => r1c9=7
}

func ExampleGenerate() {
	puzzle, err := sudoku.Generate(context.Background(), 20270101, sudoku.GenerateOptions{
		Difficulty: sudoku.Medium,
		Symmetry:   sudoku.HalfTurn,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(sudoku.Format(puzzle))
	// Output:
	// 0,0,0,3,0,0,0,8,0
	// 5,0,9,0,0,8,7,0,0
	// 0,0,0,0,5,9,0,4,0
	// 9,0,0,0,1,0,0,0,3
	// 4,0,0,2,0,3,0,0,7
	// 3,0,0,0,7,0,0,0,4
	// 0,9,0,7,4,0,0,0,0
	// 0,0,2,9,0,0,6,0,5
	// 0,7,0,0,0,5,0,0,0
}

// Daily puzzles need no storage: the date is the seed. Each level needs a series of its
// own, or a day's puzzles will often share one solution.
func ExampleGenerate_daily() {
	const date = 20261225
	for _, level := range []sudoku.Difficulty{sudoku.Easy, sudoku.Medium, sudoku.Hard} {
		puzzle, err := sudoku.Generate(context.Background(), date, sudoku.GenerateOptions{
			Series:     "daily " + string(level),
			Difficulty: level,
			Symmetry:   sudoku.HalfTurn,
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(puzzle, level)
	}
	// Output:
	// 3...86...4..9..38782...7.9..68....4.2.......8.9....17..8.6...52643..5..9...49...6 easy
	// 67....3.9.9..8....41...2..8...62....2.......3....35...1..9...64....4..3.9.3....12 medium
	// ........3.1..73....7.45.16..5...2..79.13.76.23..8...1..95.36.4....28..7.7........ hard
}

// A practice puzzle cannot be finished without the technique that it teaches.
func ExampleGenerate_practice() {
	ctx := context.Background()
	puzzle, err := sudoku.Generate(ctx, 1, sudoku.GenerateOptions{Needs: sudoku.Skyscraper})
	if err != nil {
		log.Fatal(err)
	}
	steps, err := sudoku.Explain(ctx, puzzle, sudoku.WithStrategies(sudoku.Repertoire()...))
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		if step.Technique == sudoku.Skyscraper {
			fmt.Println(step.Notation())
		}
	}
	// Output:
	// Skyscraper: (2)r7c1 = (2)r5c1 - (2)r5c7 = (2)r9c7 => r7c9,r9c3<>2
}

// Find the repeats in a collection, however they are disguised.
func ExampleCanonical() {
	collection := []sudoku.Grid{
		sudoku.MustParse(".7...1.245..2.......9.46..1..29....8.5..........6.43...........23....17..8..354.."),
		sudoku.MustParse("...3...8.5.9..87......59.4.9...1...34..2.3..73...7...4.9.74......29..6.5.7...5..."),
		sudoku.MustParse("..453..8..71....32...........34.6..........5.8....92..1..64.9.......2..542.1...7."),
	}
	first := map[sudoku.Grid]int{}
	for i, puzzle := range collection {
		form, err := sudoku.Canonical(puzzle)
		if err != nil {
			log.Fatal(err)
		}
		if earlier, seen := first[form]; seen {
			fmt.Printf("puzzle %d repeats puzzle %d\n", i+1, earlier+1)
			continue
		}
		first[form] = i
	}
	// Output: puzzle 3 repeats puzzle 1
}

// One seed moves a puzzle and its solution alike.
func ExampleShuffle() {
	puzzle := sudoku.MustParse(".7...1.245..2.......9.46..1..29....8.5..........6.43...........23....17..8..354..")
	solution, err := sudoku.Solve(puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sudoku.Shuffle(puzzle, 7))
	fmt.Println(sudoku.Shuffle(solution, 7))
	// Output:
	// ..951....7.....5.1...6....82.4....8...1.3.4.5....9.1.....8...3.8.....2...3.97...6
	// 489513672763289541125647398274156983691738425358492167916825734847361259532974816
}

func ExampleMinimize() {
	puzzle := sudoku.MustParse("..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..")
	minimal, err := sudoku.Minimize(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle, puzzle.Clues())
	fmt.Println(minimal, minimal.Clues())
	// Output:
	// ..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.. 32
	// ......6..9....5.....18..4.......29..7.......8..67..2....2..95..8..2.3..9..5.1.3.. 23
}

// A puzzle copied from a newspaper has no solution. Which cells are worth a second look?
func ExampleRepairs() {
	typed := sudoku.MustParse("..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.8..")
	repairs, err := sudoku.Repairs(context.Background(), typed)
	if err != nil {
		log.Fatal(err)
	}
	for _, repair := range repairs {
		if repair.Digit == 0 {
			fmt.Println(repair.Cell, "could be empty")
		} else {
			fmt.Println(repair.Cell, "could be", repair.Digit)
		}
	}
	// Output:
	// r6c7 could be empty
	// r6c7 could be 3
	// r9c7 could be empty
	// r9c7 could be 3
}

// Puzzles with one rating can take very different times.
func ExampleEstimateTime() {
	for _, clues := range []int{50, 40, 30} {
		puzzle, err := sudoku.Generate(context.Background(), 1, sudoku.GenerateOptions{MinRating: 1.2, MaxRating: 1.2, MinClues: clues})
		if err != nil {
			log.Fatal(err)
		}
		estimate, err := sudoku.EstimateTime(context.Background(), puzzle)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(puzzle.Clues(), "clues:", estimate)
	}
	// Output:
	// 50 clues: 1m26s
	// 40 clues: 2m20s
	// 32 clues: 4m22s
}
