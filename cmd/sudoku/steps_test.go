package main

import (
	"encoding/json"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/internal/text"
)

const (
	singlesLine = "..3...7.....254...1..8.7..94.7...2.6.6.....5...1.6.8..6.5...1.2....8....8..1.6..7"
	dynamicLine = "...9....2..3..4.........5.4..6.538..2.16........1......94.1...6.3...24.......6.3."
	// This game has run out of singles.
	chainGameLine = "731..56984968132572856..1343427.19..518962473967.3..21174...3..6593...128231.6.49"
)

func TestHintShowsASingle(t *testing.T) {
	pipe(t, singlesLine, "hint").expect(t, console.Fine, `Puzzle 1 (line 1)

1. only-choice (1.2): the 3 in r1c3 blocks row 1, which leaves only one place for 3 in box 2, so place 3 in r3c5

    c1 c2 c3  c4 c5 c6  c7 c8 c9
   ┌─────────┬─────────┬─────────┐
r1 │ .  . #3 │ x  x  x │ 7  .  . │
r2 │ .  .  . │ 2  5  4 │ .  .  . │
r3 │ 1  .  . │ 8 >3< 7 │ .  .  9 │
   ├─────────┼─────────┼─────────┤
r4 │ 4  .  7 │ .  .  . │ 2  .  6 │
r5 │ .  6  . │ .  .  . │ .  5  . │
r6 │ .  .  1 │ .  6  . │ 8  .  . │
   ├─────────┼─────────┼─────────┤
r7 │ 6  .  5 │ .  .  . │ 1  .  2 │
r8 │ .  .  . │ .  8  . │ .  .  . │
r9 │ 8  .  . │ 1  .  6 │ .  .  7 │
   └─────────┴─────────┴─────────┘
   #n blocker   x blocked   >n< place n
`)
}

func TestHintShowsWhatEachSingleRestsOn(t *testing.T) {
	const afterAWing = ".79.18...86.594..15.16..9.831.85.29..5...981..98..1.5368.9451..1..782..992.1..48."
	for want, got := range map[string]string{
		"r3 │ 5 34 1 │ 6 *27 *7 │": pipe(t, afterAWing, "hint").Stdout,
		"#n blocker >n< place n":   pipe(t, singlesLine, "hint", "-strategies", "elimination").Stdout,
	} {
		if !strings.Contains(strings.NewReplacer("(", "", ")", "").Replace(strings.Join(strings.Fields(got), " ")), want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
}

func TestPencilMarksAreShownForAChain(t *testing.T) {
	got := strings.Join(strings.Fields(pipe(t, chainGameLine, "explain").Stdout), " ")
	for _, want := range []string{
		"1. chain (x-chain, 6.6): ", "r4 │ 3 4 2 │ 7 *8-5 1 │ 9 68 56 │", "r6 │ 9 6 7 │*45 3 48 │*58 2 1 │",
		"* look here -n remove n 2. ", ">n< place n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %s", want, got)
		}
	}
}

func TestColourOnlyRepeatsTheMarks(t *testing.T) {
	plain := pipe(t, dynamicLine, "explain").Stdout
	coloured := runOn(t, &console.Console{Stdin: strings.NewReader(dynamicLine), Color: true}, "explain").Stdout
	if coloured == plain || regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("the output differs by more or less than colour:\n%s", coloured)
	}
}

func TestExplainTellsEveryStepInOrder(t *testing.T) {
	steps, err := sudoku.Explain(t.Context(), sudoku.MustParse(dynamicLine))
	if err != nil {
		t.Fatal(err)
	}
	rest := pipe(t, dynamicLine, "explain").Stdout
	if got, want := len(regexp.MustCompile(`>\d<`).FindAllString(rest, -1)), strings.Count(dynamicLine, "."); got != want {
		t.Errorf("%d placements are marked, want %d", got, want)
	}
	for _, step := range steps {
		var found bool
		if _, rest, found = strings.Cut(rest, "): "+step.String()+"\n"); !found {
			t.Fatalf("missing: %v", step)
		}
	}
	if want := "Solved in " + text.Plural(len(steps), "step") + ". The hardest is dynamic-chains, rated 9.1 (diabolical).\n"; !strings.HasSuffix(rest, want) {
		t.Errorf("it ends with %q, want %q", rest, want)
	}
}

func TestSentencesAreWrappedAtATerminal(t *testing.T) {
	wrapped := runOn(t, &console.Console{Stdin: strings.NewReader(chainGameLine), StdoutIsTerminal: true}, "explain").Stdout
	if long := regexp.MustCompile(`.{81}`).FindString(wrapped); long != "" {
		t.Errorf("too long: %s", long)
	}
	if diff := cmp.Diff(strings.Fields(pipe(t, chainGameLine, "explain").Stdout), strings.Fields(wrapped)); diff != "" {
		t.Errorf("(-piped +terminal):\n%s", diff)
	}
}

func TestStepsForPeopleOnOtherGrids(t *testing.T) {
	folder{"a.txt": solutionLine, "b.txt": unsolvableLine + "\n" + emptyLine + "\n" + conflictLine + "\n" + solutionLine}.enter(t)
	for _, name := range []string{"hint", "explain"} {
		pipe(t, "", name, "a.txt", "b.txt").expect(t, console.BadPuzzle,
			"Puzzle 1 (a.txt, line 1)\n\nThe grid is already solved.\n\nPuzzle 5 (b.txt, line 4)\n\nThe grid is already solved.\n",
			"line 1: no solution", "line 2: more than one solution", "line 3: row 1 has 3 twice")
		pipe(t, dynamicLine, name, "-timeout", "1ns").expect(t, console.BadPuzzle, "", "timed out")
	}
}

func TestExplainWithOtherStrategies(t *testing.T) {
	got := pipe(t, dynamicLine, "explain", "-strategies", "only-choice")
	if got.Status != console.BadPuzzle || !strings.Contains(got.Stderr, "stuck") || !strings.Contains(got.Stdout, "1. only-choice") || strings.Contains(got.Stdout, "Solved") {
		t.Errorf("when stuck: %+v", got)
	}
	got = pipe(t, dynamicLine, "explain", "-strategies", "only-choice,search")
	if got.Status != console.Fine || !strings.HasSuffix(got.Stdout, " steps.\n") {
		t.Errorf("guesses have no rating, but: %+v", got)
	}
}

func TestStepsJSONForm(t *testing.T) {
	pipe(t, singlesLine+"\n"+emptyLine+"\n"+solutionLine, "hint", "-json").expect(t, console.BadPuzzle,
		`{"file":"-","line":1,"puzzle":"`+singlesLine+`","status":"ok","steps":[{"technique":"only-choice",`+
			`"place":[{"cell":{"row":2,"col":4},"digit":3}],"units":[{"kind":"box","index":1}],`+
			`"blockers":[{"cell":{"row":0,"col":2},"digit":3}],"rating":1.2,`+
			`"text":"the 3 in r1c3 blocks row 1, which leaves only one place for 3 in box 2, so place 3 in r3c5"}]}`+"\n"+
			`{"file":"-","line":2,"puzzle":"`+emptyLine+`","status":"ambiguous","error":"more than one solution","steps":[]}`+"\n"+
			`{"file":"-","line":3,"puzzle":"`+solutionLine+`","status":"ok","steps":[]}`+"\n")
}

func TestExplainJSONGivesBackTheLibrarysSteps(t *testing.T) {
	var got struct {
		Puzzle sudoku.Grid
		Steps  []sudoku.Step
	}
	if err := json.Unmarshal([]byte(pipe(t, dynamicLine, "explain", "-json").Stdout), &got); err != nil {
		t.Fatal(err)
	}
	want, err := sudoku.Explain(t.Context(), got.Puzzle)
	if diff := cmp.Diff(want, got.Steps); diff != "" || err != nil {
		t.Errorf("error %v; steps (-want +got):\n%s", err, diff)
	}
}

func TestAnswersReportAFailedWrite(t *testing.T) {
	for _, name := range []string{"hint", "explain", "rate", "print"} {
		c := &console.Console{Stdin: strings.NewReader(puzzleLine), Stdout: failingWriter{io.ErrShortWrite}}
		runOn(t, c, name).expect(t, console.Failure, "", "standard output: short write")
	}
}
