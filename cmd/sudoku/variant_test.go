package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

// made returns a generated puzzle and its solution.
func made(t *testing.T, size int, kind variant.Kind) (variant.Puzzle, variant.Grid) {
	t.Helper()
	p, err := variant.Generate(t.Context(), 1, variant.GenerateOptions{Size: size, Kind: kind, Easy: true})
	if err != nil {
		t.Fatal(err)
	}
	solution, err := variant.Solve(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return p, solution
}

func jsonOf(t *testing.T, p variant.Puzzle) string {
	t.Helper()
	text, err := json.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	return string(text) + "\n"
}

func TestKinds(t *testing.T) {
	for _, kind := range []variant.Kind{variant.Diagonals, variant.Windoku, variant.Jigsaw, variant.Killer} {
		p, solution := made(t, 9, kind)
		text := jsonOf(t, p)
		pipe(t, "", "generate", "-seed", "1", "-difficulty", "easy", "-kind", string(kind)).expect(t, console.Fine, text)
		pipe(t, text).expect(t, console.Fine, variant.Format(solution))
		pipe(t, "", "count", text).expect(t, console.Fine, "1\n")
		pipe(t, text, "validate", "-partial").expect(t, console.Fine, "standard input: valid\n")
		var picture strings.Builder
		if err := variant.WriteSVG(&picture, p, variant.SVGOptions{Entries: solution}); err != nil || !strings.Contains(pipe(t, text, "print", "-solutions").Stdout, picture.String()) {
			t.Errorf("the sheet lacks the solved %s; error %v", kind, err)
		}
	}
}

func TestValidateChecksAVariantsRules(t *testing.T) {
	p := variant.Puzzle{Clues: stream.Rows(sudoku.MustParse(solutionLine)), Rules: []variant.Rule{variant.Cage{Sum: 12, Cells: []sudoku.Cell{{}, {Col: 1}}}}}
	pipe(t, jsonOf(t, p), "validate").expect(t, console.BadPuzzle, "standard input: line 1: cage at r1c1 r1c2: the sum is 13, want 12\n")
	p.Clues[0][0], p.Clues[8][8] = 8, 0
	pipe(t, jsonOf(t, p), "validate").expect(t, console.BadPuzzle, "standard input: line 1: row 1 has 8 twice, at r1c1 and r1c2; column 1 has 8 twice, at r1c1 and r5c1; r9c9 is empty\n")
	pipe(t, jsonOf(t, p), "count").expect(t, console.BadPuzzle, "0\n", "has 8 twice")
}

func TestRulesMayBeOnlyInTheText(t *testing.T) {
	const note = "some of its rules may be only in its text"
	for line, want := range map[string]bool{puzzleLine: false, emptyLine: true, unsolvableLine: true} {
		for _, name := range []string{"solve", "count", "hint", "print"} {
			p := variant.Puzzle{Clues: stream.Rows(sudoku.MustParse(line))}
			plain := pipe(t, jsonOf(t, p), name).Stderr
			p.Prose = "Digits on the line are prime."
			if got := pipe(t, jsonOf(t, p), name).Stderr; strings.Contains(got, note) != want || strings.Contains(plain, note) {
				t.Errorf("%s of %s says %q, and without prose %q", name, line, got, plain)
			}
		}
	}
}

func TestSomeCommandsAreForClassicPuzzles(t *testing.T) {
	p, _ := made(t, 6, variant.Killer)
	for _, args := range []string{"canonical", "shuffle", "minimize", "bench -", "-strategies search"} {
		words := strings.Fields(args)
		if got := pipe(t, jsonOf(t, p), words...); got.Status != console.Failure || !strings.Contains(got.Stderr, words[0]+" is for classic 9x9 puzzles, and this is a 6x6 variant") {
			t.Errorf("%s gives %+v", args, got)
		}
	}
	for _, args := range []string{"hint -all", "hint -strategies ladder", "explain -strategies ladder"} {
		pipe(t, jsonOf(t, p), strings.Fields(args)...).expect(t, console.Failure, "", strings.Fields(args)[1]+" is for classic 9x9 puzzles")
	}
	pipe(t, jsonOf(t, p), "print", "-candidates").expect(t, console.Failure, "", "-candidates is for classic")
	for args, message := range map[string]string{
		"-size 5":                   "not 5",
		"-kind magic":               `"magic"`,
		"-size 6 -needs x-wing":     "-needs is for classic",
		"-size 6 -max-clues 20":     "-max-clues is for classic",
		"-size 4 -difficulty hard":  "no room for a hard step",
		"-kind killer -min-clues 3": "cages in place of clues",
		"-kind killer -format csv":  "CSV cannot hold the rules",
	} {
		pipe(t, "", strings.Fields("generate "+args)...).expect(t, console.Failure, "", message)
	}
}

func TestMixedInputLosesNothing(t *testing.T) {
	p, _ := made(t, 6, variant.Jigsaw)
	classic := jsonOf(t, variant.Puzzle{Clues: stream.Rows(sudoku.MustParse(puzzleLine))})
	parts := []string{puzzleLine + "\n", puzzleCSV, jsonOf(t, p), classic, puzzleLine[1:] + "\n"}
	for i := range len(parts) * len(parts) * len(parts) {
		var input, want string
		for _, pick := range []int{i % len(parts), i / len(parts) % len(parts), i / len(parts) / len(parts)} {
			input += parts[pick] + "\n"
			want += map[bool]string{false: "1\n", true: "unreadable\n"}[pick == len(parts)-1]
		}
		if got := pipe(t, input, "count"); got.Stdout != want {
			t.Errorf("%s\ngives %+v, want %q", input, got, want)
		}
	}
}

func TestArgumentsThatArePuzzles(t *testing.T) {
	folder{singlesLine: puzzleCSV}.enter(t)
	pipe(t, "", puzzleLine).expect(t, console.Fine, tableHeader+solvedRow)
	pipe(t, "", "-o", "-", singlesLine).expect(t, console.Fine, solutionCSV) // A file comes first.
	pipe(t, "", "count", puzzleLine, puzzleLine[1:], "https://sudokupad.app/abc123", "2027-01-01_10-30").expect(t, console.Failure, "1\nunreadable\nunreadable\n",
		"argument 2: line 1, column 1: 80 cells", "argument 3: line 1, column 1: the link does not hold a puzzle", "2027-01-01_10-30: no such file")
	folder{singlesLine: puzzleCSV}.expect(t)
}

func TestSettersLinks(t *testing.T) {
	for _, line := range sudokutest.Lines(t, "variants/rules/setters.jsonl")[:3] {
		var record struct{ URL, Solution string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		pipe(t, "", record.URL).expect(t, console.Fine, sudoku.Format(sudoku.MustParse(record.Solution)))
	}
}

func TestOtherSizes(t *testing.T) {
	for _, size := range []int{4, 6, 16} {
		p, solution := made(t, size, variant.Plain)
		order := strings.Fields(fmt.Sprintf("generate -seed 1 -difficulty easy -size %d", size))
		pipe(t, "", order...).expect(t, console.Fine, variant.Format(p.Clues))

		want := folder{"big.csv": variant.Format(p.Clues)}
		want.enter(t)
		drawn := runOn(t, &console.Console{StdoutIsTerminal: true}, "big.csv").Stdout
		want["big_solution.csv"] = variant.Format(solution)
		want.expect(t)
		if got, want := regexp.MustCompile(`\d+`).FindAllString(drawn, -1), regexp.MustCompile(`\d+`).FindAllString(want["big_solution.csv"], -1); !slices.Equal(got, want) {
			t.Errorf("the terminal shows\n%s", drawn)
		}
		pipe(t, "", "validate", "big_solution.csv").expect(t, console.Fine, "big_solution.csv: valid\n")

		for _, format := range []string{"csv", "line"} {
			three := pipe(t, "", append(order, "-n", "3", "-format", format)...).Stdout
			pipe(t, three, "count").expect(t, console.Fine, "1\n1\n1\n")
			pipe(t, pipe(t, three).Stdout, "validate").expect(t, console.Fine, "standard input: 3 puzzles: 3 valid\n")
			if got := pipe(t, three, "print"); got.Status != console.Fine || strings.Count(got.Stdout, "<svg") != 3 {
				t.Errorf("size %d as %s: print says %q", size, format, got.Stderr)
			}
		}
	}
	empty := variant.Format(variant.NewGrid(4))
	pipe(t, empty, "count").expect(t, console.BadPuzzle, "288\n")
	pipe(t, pipe(t, empty, "-any").Stdout, "validate").expect(t, console.Fine, "standard input: valid\n")
	pipe(t, empty, "rate").expect(t, console.BadPuzzle, "puzzle,rating,difficulty,technique,status\n................,,,,ambiguous\n", "more than one solution")
}

func TestEveryKindIsTaughtAndRated(t *testing.T) {
	for _, kind := range []variant.Kind{variant.Plain, variant.Jigsaw, variant.Killer} {
		p, solution := made(t, 6, kind)
		input := jsonOf(t, p)
		board, _ := variant.NewBoard(p)
		hint, _ := board.Hint(t.Context())
		var told struct {
			Steps  []variant.Step
			Nudges []string
		}
		if err := json.Unmarshal([]byte(pipe(t, input, "explain", "-json").Stdout), &told); err != nil {
			t.Fatal(err)
		}
		for _, step := range told.Steps {
			if err := board.Apply(step); err != nil {
				t.Fatal(err)
			}
		}
		if got := variant.Format(board.Grid()); got != variant.Format(solution) {
			t.Errorf("%s: the steps lead to\n%s", kind, got)
		}
		explained, last := pipe(t, input, "explain").Stdout, hint[len(hint)-1]
		if !strings.HasSuffix(explained, fmt.Sprintf("Solved in %d steps.\n", len(told.Steps))) || strings.Contains(explained, "The regions:") != (kind == variant.Jigsaw) {
			t.Errorf("%s: explain says\n%s", kind, explained)
		}
		if got := pipe(t, input, "hint").Stdout; !strings.Contains(got, last.String()) || !strings.Contains(got, fmt.Sprint(">", last.Place[0].Digit, "<")) {
			t.Errorf("%s: hint says\n%s", kind, got)
		}
		pipe(t, input, "hint", "-nudge").expect(t, console.Fine, "Puzzle 1 (line 1)\n\n"+hint[0].Nudge()+"\n")
		if err := json.Unmarshal([]byte(pipe(t, input, "hint", "-nudge", "-json").Stdout), &told); err != nil || len(told.Steps) > 0 || told.Nudges[0] != hint[0].Nudge() {
			t.Errorf("%s: the nudge as JSON is %+v, %v", kind, told, err)
		}
		g, _ := variant.Grade(t.Context(), p)
		if got := pipe(t, input, "rate", "-minutes").Stdout; !strings.HasSuffix(got, fmt.Sprintf(",,%s,%s,ok,\n", g.Difficulty, g.Hardest)) {
			t.Errorf("%s: rate says %s", kind, got)
		}
		if got := pipe(t, input, "rate", "-json").Stdout; strings.Contains(got, "rating") || !strings.Contains(got, fmt.Sprintf(`"effort":%d.`, int(g.Effort))) {
			t.Errorf("%s: rate -json says %s", kind, got)
		}
	}
}

func TestADrawingLeavesAClassicPuzzleItsRating(t *testing.T) {
	drawn := variant.Puzzle{Clues: stream.Rows(sudoku.MustParse(puzzleLine)), Drawings: []byte(`{"text":[{"cells":["R1C1"],"value":"!"}]}`)}
	for _, command := range []string{"rate", "hint", "explain"} {
		pipe(t, jsonOf(t, drawn), command).expect(t, console.Fine, pipe(t, puzzleLine, command).Stdout)
	}
}

func TestHintsFollowTheReadingFlags(t *testing.T) {
	const tall = "W,X,Y,.\nY,Z,W,X\nX,W,Z,Y\nZ,Y,X,W\n"
	if got := pipe(t, tall, "hint", "-symbols", "WXYZ", "-regions", "1x4"); !strings.Contains(got.Stdout, "so it is Z") {
		t.Errorf("hint gives %+v", got)
	}
}

func TestAStringThatIsNotReadIsNoFileName(t *testing.T) {
	pipe(t, "", "count", "3x3#52961").expect(t, console.Failure, "unreadable\n", "a random seed of Solo")
	pipe(t, "", "count", "3x3:a1b2c3d4e5f6a7b8").expect(t, console.Failure, "unreadable\n", "in the Solo game ID")
}

func TestAPartialGridIsHeldToTheRules(t *testing.T) {
	p := variant.Puzzle{Clues: variant.NewGrid(9), Rules: []variant.Rule{variant.Cage{Sum: 9, Cells: []sudoku.Cell{{}, {Col: 1}, {Col: 2}}}}}
	p.Clues[0][0] = 6
	pipe(t, jsonOf(t, p), "validate", "-partial").expect(t, console.Fine, "standard input: valid\n")
	p.Clues[0][0] = 7
	pipe(t, jsonOf(t, p), "validate", "-partial").expect(t, console.BadPuzzle, "standard input: line 1: cage at r1c1: with 7 the sum cannot be 9\n")
}
