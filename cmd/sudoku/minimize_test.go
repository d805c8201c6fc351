package main

import (
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

func TestMinimize(t *testing.T) {
	minimal, err := sudoku.Minimize(t.Context(), sudoku.MustParse(solutionLine))
	if err != nil {
		t.Fatal(err)
	}
	pipe(t, solutionCSV+"\n"+solutionCSV, "minimize").expect(t, console.Fine, sudoku.Format(minimal)+"\n"+sudoku.Format(minimal))
	pipe(t, solutionLine+"\n"+puzzleLine[1:]+"\n"+unsolvableLine, "minimize").expect(t, console.Failure, minimal.String()+"\n"+unsolvableLine+"\n",
		"line 2, column 1: 80 cells", "line 3: no solution")
}
