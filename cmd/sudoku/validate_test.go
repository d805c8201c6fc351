package main

import (
	"strings"
	"testing"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

func TestValidate(t *testing.T) {
	pipe(t, solutionCSV, "validate").expect(t, console.Fine, "standard input: valid\n")
	pipe(t, puzzleCSV, "validate", "-partial").expect(t, console.Fine, "standard input: valid\n")
	pipe(t, puzzleCSV, "validate").expect(t, console.BadPuzzle,
		"standard input: line 1: 57 cells are empty, the first at r1c1 (-partial allows that)\n")
	pipe(t, "85"+solutionLine[2:80]+".", "validate").expect(t, console.BadPuzzle,
		"standard input: line 1: column 1 has 8 twice, at r1c1 and r5c1; column 2 has 5 twice, at r1c2 and r9c2; r9c9 is empty\n")
	pipe(t, conflictLine, "validate", "-partial").expect(t, console.BadPuzzle, "standard input: line 1: row 1 has 3 twice, at r1c1 and r1c2\n")
}

func TestValidatePairs(t *testing.T) {
	input := "quizzes,solutions\n" + puzzleLine + "," + solutionLine + "\n" +
		unsolvableLine + "," + solutionLine + "\n" + puzzleLine + "," + solutionLine[1:] + "\n"
	pipe(t, input, "validate").expect(t, console.Failure,
		"standard input: line 3: r1c1: the clue 1 was changed to 5\nstandard input: 3 puzzles: 1 valid, 1 invalid, 1 unreadable\n",
		"line 4, column 83: in the solution: 80 cells, want 81")
	pipe(t, pipe(t, puzzleLine).Stdout, "validate").expect(t, console.Fine, "standard input: valid\n")
}

func TestValidateListsEveryFaultOnRequest(t *testing.T) {
	input := strings.Repeat(conflictLine+"\n", 30)
	for flag, want := range map[string]int{"-": stream.MaxFaults, "-all": 30} {
		if got := strings.Count(pipe(t, input, "validate", flag).Stdout, "twice"); got != want {
			t.Errorf("%s lists %d faults, want %d", flag, got, want)
		}
	}
}
