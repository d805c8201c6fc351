package main

import (
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

func TestCanonical(t *testing.T) {
	g := sudoku.MustParse(puzzleLine)
	form, err := sudoku.Canonical(g)
	if err != nil {
		t.Fatal(err)
	}
	input := strings.Join([]string{puzzleLine, conflictLine, puzzleLine[1:], sudoku.Shuffle(g, 1).String(), emptyLine}, "\n")
	pipe(t, input, "canonical").expect(t, console.Failure, form.String()+"\ninvalid\nunreadable\n"+form.String()+"\n"+emptyLine+"\n",
		"line 2: row 1 has 3 twice", "line 3, column 1: 80 cells")
}

func TestCanonicalUniqueKeepsTheFirstOfEachKind(t *testing.T) {
	var lines []string
	for seed := range uint64(300) {
		lines = append(lines, sudoku.Shuffle(sudoku.MustParse([]string{puzzleLine, singlesLine, dynamicLine}[seed%3]), seed).String()+"\n")
	}
	folder{"a.txt": strings.Join(lines[:2], ""), "b.txt": strings.Join(lines[2:], "") + conflictLine}.enter(t)
	pipe(t, "", "canonical", "-unique", "a.txt", "b.txt").expect(t, console.BadPuzzle, strings.Join(lines[:3], ""), "b.txt: 299 puzzles: 1 distinct, 297 repeated, 1 invalid")

	grids := []string{sudoku.Format(sudoku.MustParse(conflictLine)), puzzleCSV, sudoku.Format(sudoku.MustParse(lines[0])), solutionCSV}
	pipe(t, strings.Join(grids, "\n"), "canonical", "-unique").expect(t, console.BadPuzzle, puzzleCSV+"\n"+solutionCSV)
}

func TestCanonicalUniqueWritesLinesAsTheyCame(t *testing.T) {
	zeros := strings.ReplaceAll(puzzleLine, ".", "0")
	first, other := "id;puzzle;by\n1;"+zeros+";\"Ann; \x1b[2J\"\n", "puzzle,rating\n"+singlesLine+",1.5\n"
	folder{"a.csv": first + "2;" + puzzleLine + ";Bo\n", "b.csv": "puzzle,rating\n" + puzzleLine + ",2\n" + singlesLine + ",1.5\n", "c.csv": solutionCSV, "d.txt": dynamicLine}.enter(t)
	got := pipe(t, "", "canonical", "-unique", "a.csv", "b.csv", "c.csv", "d.txt")
	got.expect(t, console.Fine, first+"\n"+other+"\n"+solutionCSV+"\n"+dynamicLine+"\n")
	pipe(t, got.Stdout, "count").expect(t, console.Fine, "1\n1\n1\n1\n")
	if shown := runOn(t, &console.Console{StdoutIsTerminal: true}, "canonical", "-unique", "a.csv").Stdout; strings.Contains(shown, "\x1b") {
		t.Errorf("a terminal gets %q", shown)
	}
}
