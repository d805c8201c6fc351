package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

func TestSolveWritesBesideEachFile(t *testing.T) {
	folder{"a.csv": puzzleCSV, "b.txt": puzzleLine, "bad.csv": puzzleCSV[2:], "none": ""}.enter(t)
	pipe(t, "", "a.csv", "bad.csv", "none", "b.txt").expect(t, console.Failure, "",
		"Wrote a_solution.csv", "bad.csv: line 1, column 1: 8 cells, want 9", "none: no puzzle found", "Wrote b_solution.csv")
	folder{
		"a.csv": puzzleCSV, "b.txt": puzzleLine, "bad.csv": puzzleCSV[2:], "none": "",
		"a_solution.csv": solutionCSV, "b_solution.csv": tableHeader + solvedRow,
	}.expect(t)
}

func TestSolveKeepsAFileWithOtherContent(t *testing.T) {
	for _, old := range []string{"", "mine", solutionCSV[:50], solutionCSV + "\n", puzzleCSV} {
		before := folder{"p.csv": puzzleCSV, "p_solution.csv": old, "bad.csv": puzzleCSV[2:]}
		before.enter(t)
		pipe(t, "", "p.csv").expect(t, console.Failure, "", "p_solution.csv exists with other content; use -f")
		pipe(t, "", "bad.csv", "-f", "-o", "p_solution.csv").expect(t, console.Failure, "", "bad.csv: line 1, column 1: 8 cells")
		before.expect(t)
		pipe(t, "", "p.csv", "-f").expect(t, console.Fine, "")
		pipe(t, "", "p.csv").expect(t, console.Fine, "")
		before["p_solution.csv"] = solutionCSV
		before.expect(t)
	}
}

func TestSolveDestroysNoInputOrResult(t *testing.T) {
	before := folder{"p.csv": puzzleCSV, "p.txt": puzzleLine}
	before.enter(t)
	pipe(t, "", "p.csv", "-f", "-o", "./p.csv").expect(t, console.Failure, "", "both an input and the output")
	pipe(t, "", "-f", "p.csv", "p.txt").expect(t, console.Failure, "", "would both be written to p_solution.csv")
	broken := io.MultiReader(strings.NewReader(puzzleLine+"\n"), iotest.ErrReader(errors.New("cable cut")))
	runOn(t, &console.Console{Stdin: broken}, "p.txt", "-", "-o", "out.csv").expect(t, console.Failure, "", "standard input: cable cut")
	before.expect(t)
}

func TestSolveSeveralFilesIntoOne(t *testing.T) {
	folder{"a.csv": puzzleCSV, "b.txt": puzzleLine}.enter(t)
	pipe(t, "", "a.csv", "-o", "-", "b.txt").expect(t, console.Fine, solutionCSV+"\n"+solutionCSV)
	pipe(t, "", "b.txt", "missing.csv", "a.csv", "-o=-").expect(t, console.Failure, tableHeader+solvedRow+solvedRow, "missing.csv: "+notFound)
}

func TestSolveGrids(t *testing.T) {
	unsolvableCSV := sudoku.Format(sudoku.MustParse(unsolvableLine))
	pipe(t, puzzleCSV+"\n"+unsolvableCSV).expect(t, console.BadPuzzle, solutionCSV+"\n"+unsolvableCSV,
		"line 11: no solution", "2 puzzles: 1 solved, 1 unsolvable")
	pipe(t, puzzleCSV[18:]+"\n"+puzzleCSV, "-").expect(t, console.Failure, solutionCSV, "has 8 rows")
}

func TestSolveGivesARowForEachRecord(t *testing.T) {
	input := strings.Join([]string{"12345678", puzzleLine + ",=secret", "=secret()", conflictLine, unsolvableLine}, "\n")
	pipe(t, input).expect(t, console.Failure,
		tableHeader+",,unreadable\n"+solvedRow+",,unreadable\n"+conflictLine+",,invalid\n"+unsolvableLine+",,unsolvable\n",
		"line 4: row 1 has 3 twice", "5 puzzles: 1 solved, 1 invalid, 1 unsolvable, 2 unreadable")
}

func TestSolveAmbiguous(t *testing.T) {
	for flag, want := range map[string]result{"-": {"ambiguous", "more than one solution", console.BadPuzzle}, "-any": {"solved", "", console.Fine}} {
		got := pipe(t, emptyLine, flag)
		fields := strings.Split(strings.TrimSpace(strings.TrimPrefix(got.Stdout, tableHeader)), ",")
		if got.Status != want.Status || fields[2] != want.Stdout || !strings.Contains(got.Stderr, want.Stderr) || sudoku.Validate(sudoku.MustParse(fields[1])) != nil {
			t.Errorf("%s gives %+v", flag, got)
		}
	}
}

func TestSolveWithStrategies(t *testing.T) {
	pipe(t, puzzleCSV, "-strategies", "naked-twins").expect(t, console.BadPuzzle, puzzleCSV, "stuck")
	pipe(t, puzzleCSV, "-strategies", "X-Wing, only-choice,search", "-stats").expect(t, console.Fine, solutionCSV, "guesses ", "  only-choice: ")
	pipe(t, puzzleLine, "-strategies", "nested-4", "-timeout", "1ns").expect(t, console.BadPuzzle, tableHeader+puzzleLine+",,timeout\n", "timed out")
}

func TestSolveDrawsTheBoardAtATerminal(t *testing.T) {
	folder{"p.csv": puzzleCSV}.enter(t)
	plain := runOn(t, &console.Console{StdoutIsTerminal: true}, "p.csv").Stdout
	if !strings.Contains(plain, "│ 5  8  7 │ 1 [3] 4 │ 2  6  9 │\n") || strings.Contains(plain, "\x1b") {
		t.Errorf("without colour:\n%s", plain)
	}
	if g, err := sudoku.Parse(plain); g.String() != solutionLine {
		t.Errorf("the board reads back as %v, %v", g, err)
	}
	colored := runOn(t, &console.Console{StdoutIsTerminal: true, Color: true}, "p.csv").Stdout
	if strings.Count(colored, "\x1b[1m") != sudoku.MustParse(puzzleLine).Clues() {
		t.Errorf("the clues are not the bold cells:\n%s", colored)
	}
}

func TestSolveSaysHowToMendASinglePuzzle(t *testing.T) {
	for want, mistyped := range map[string]string{"r1c1": unsolvableLine, "r2c1": puzzleLine[:9] + "2" + puzzleLine[10:]} {
		got := pipe(t, mistyped).Stderr
		if _, cells, _ := strings.Cut(got, "if one clue is mistyped, check "); strings.Count(cells, want) != 1 {
			t.Errorf("%s is not named once in %q", want, got)
		}
	}
	lacking := sudoku.MustParse(puzzleLine)
	lacking[0][4] = 0
	var digit, row, col int
	_, advice, _ := strings.Cut(pipe(t, lacking.String()).Stderr, "one more clue would settle it, such as ")
	if _, err := fmt.Sscanf(advice, "%d in r%dc%d", &digit, &row, &col); err != nil {
		t.Fatalf("%v in %q", err, advice)
	}
	lacking[row-1][col-1] = uint8(digit)
	if _, err := sudoku.Solve(lacking); err != nil {
		t.Errorf("after %q: %v", advice, err)
	}
	if got := pipe(t, emptyLine).Stderr; !strings.Contains(got, "no change of one cell") {
		t.Errorf("for the empty grid: %s", got)
	}
	if got := pipe(t, unsolvableLine+"\n"+unsolvableLine).Stderr; strings.Contains(got, "check") {
		t.Errorf("for a list: %s", got)
	}
}

func TestSolveListWithATimeout(t *testing.T) {
	pipe(t, strings.Repeat(puzzleLine+"\n", 200), "-timeout", "1m").expect(t, console.Fine, tableHeader+strings.Repeat(solvedRow, 200))
	pipe(t, strings.Repeat(puzzleLine+"\n", 3), "-timeout", "1ns").expect(t, console.BadPuzzle, tableHeader+strings.Repeat(puzzleLine+",,timeout\n", 3),
		"line 3: timed out", "3 puzzles: 3 timeout\n")
}

func TestStrategyWords(t *testing.T) {
	got, err := parseStrategies("Ladder, search,repertoire")
	if want := slices.Concat(sudoku.Ladder(), []sudoku.Strategy{sudoku.Search}, sudoku.Repertoire()); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	pipe(t, puzzleCSV, "-strategies", "repertoire").expect(t, console.Fine, solutionCSV)
}

// A list is solved in bulk, but not with -strategies.
func TestSolveInBulkChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, write := range []func(sudoku.Grid) string{sudoku.Grid.String, sudoku.Format} {
		var input strings.Builder
		for i := range 2500 {
			line := solutionLine[:72] + emptyLine[72:]
			if i > 2400 || i%500 == 7 {
				line = []string{line, conflictLine, unsolvableLine}[random.IntN(3)]
			}
			text := write(sudoku.Shuffle(sudoku.MustParse(line), uint64(i)))
			if i%1200 == 600 {
				text = text[2:]
			}
			input.WriteString(text + "\n")
		}
		if diff := cmp.Diff(pipe(t, input.String(), "-strategies", "only-choice,search"), pipe(t, input.String())); diff != "" {
			t.Errorf("(-singly +in bulk):\n%s", diff)
		}
	}
}
