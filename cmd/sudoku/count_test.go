package main

import (
	"strings"
	"testing"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

func TestCount(t *testing.T) {
	pipe(t, puzzleCSV, "count").expect(t, console.Fine, "1\n")
	pipe(t, puzzleCSV, "count", "-limit", "1").expect(t, console.Fine, "1+\n")
	pipe(t, emptyLine, "count").expect(t, console.BadPuzzle, "10000+\n")
	pipe(t, emptyLine, "count", "-limit", "0", "-timeout", "5ms").expect(t, console.BadPuzzle, "timeout\n", "timed out, with ", " found so far")
	input := strings.Join([]string{puzzleLine, emptyLine, "oops", unsolvableLine, conflictLine}, "\n")
	pipe(t, input, "count", "-limit", "7").expect(t, console.Failure, "1\n7+\nunreadable\n0\n0\n",
		"line 5: row 1 has 3 twice", "5 puzzles: 1 unique, 1 ambiguous, 1 unsolvable, 1 invalid, 1 unreadable")
}
