package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

func TestRate(t *testing.T) {
	input := strings.Join([]string{singlesLine, dynamicLine, solutionLine, emptyLine, unsolvableLine, conflictLine, puzzleLine[1:]}, "\n")
	pipe(t, input, "rate").expect(t, console.Failure, "puzzle,rating,difficulty,technique,status\n"+
		singlesLine+",1.5,medium,only-choice,ok\n"+
		dynamicLine+",9.1,diabolical,dynamic-chains,ok\n"+
		solutionLine+",0.0,easy,,ok\n"+
		emptyLine+",,,,ambiguous\n"+
		unsolvableLine+",,,,unsolvable\n"+
		conflictLine+",,,,invalid\n"+
		",,,,unreadable\n",
		"7 puzzles: ", "1 medium", "1 diabolical")
}

func TestRateJSONForm(t *testing.T) {
	folder{"a.txt": singlesLine, "b.txt": "\n" + solutionLine + "\n" + unsolvableLine}.enter(t)
	pipe(t, "", "rate", "-json", "a.txt", "missing.txt", "b.txt").expect(t, console.Failure,
		`{"file":"a.txt","line":1,"puzzle":"`+singlesLine+`","status":"ok","rating":1.5,"difficulty":"medium","technique":"only-choice"}`+"\n"+
			`{"file":"b.txt","line":2,"puzzle":"`+solutionLine+`","status":"ok","rating":0,"difficulty":"easy"}`+"\n"+
			`{"file":"b.txt","line":3,"puzzle":"`+unsolvableLine+`","status":"unsolvable","error":"no solution"}`+"\n",
		"missing.txt: "+notFound)
	pipe(t, dynamicLine, "rate", "-json", "-timeout", "1ns").expect(t, console.BadPuzzle,
		`{"file":"-","line":1,"puzzle":"`+dynamicLine+`","status":"timeout","error":"timed out"}`+"\n")
	if got := pipe(t, puzzleLine[1:], "rate", "-json").Stdout; !strings.HasPrefix(got, `{"file":"-","line":1,"status":"unreadable","error":"line 1, column 1: 80 cells`) {
		t.Errorf("an unreadable puzzle gives %s", got)
	}
}

func TestRatedListsCanBeReadAgain(t *testing.T) {
	folder{"a.txt": singlesLine, "b.csv": puzzleCSV}.enter(t)
	rated := pipe(t, "", "rate", "a.txt", "b.csv").Stdout
	pipe(t, rated, "rate").expect(t, console.Fine, rated, "2 puzzles")
}

func TestRateMinutes(t *testing.T) {
	estimate, err := sudoku.EstimateTime(t.Context(), sudoku.MustParse(singlesLine))
	if err != nil {
		t.Fatal(err)
	}
	minutes := fmt.Sprintf("%.1f", estimate.Minutes())
	pipe(t, singlesLine+"\n"+emptyLine, "rate", "-minutes").expect(t, console.BadPuzzle,
		"puzzle,rating,difficulty,technique,status,minutes\n"+singlesLine+",1.5,medium,only-choice,ok,"+minutes+"\n"+emptyLine+",,,,ambiguous,\n")
	if got := pipe(t, singlesLine, "rate", "-minutes", "-json").Stdout; !strings.HasSuffix(got, `"only-choice","minutes":`+minutes+"}\n") {
		t.Errorf("the JSON is %s", got)
	}
}
