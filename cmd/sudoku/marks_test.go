package main

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// marksOf writes a board as 729 characters.
func marksOf(b *sudoku.Board) string {
	var text []byte
	g := b.Grid()
	for c := range sudoku.AllCells() {
		for digit := uint8(1); digit <= 9; digit++ {
			if b.Candidates(c).Has(digit) || g[c.Row][c.Col] == digit {
				text = append(text, '0'+digit)
			} else {
				text = append(text, '.')
			}
		}
	}
	return string(text) + "\n"
}

// settledByMarks returns a puzzle that is ambiguous but for its pencil marks.
func settledByMarks(t *testing.T) *sudoku.Board {
	t.Helper()
	board := boardOf(t, puzzleLine[:4]+"."+puzzleLine[5:])
	for digit := range board.Candidates(sudoku.Cell{Col: 4}).All() {
		trial := *board
		if err := trial.SetCandidates(sudoku.Cell{Col: 4}, sudoku.DigitsOf(3, digit)); err != nil {
			t.Fatal(err)
		}
		if n, _ := trial.Count(t.Context(), 2); n == 1 && digit != 3 {
			return &trial
		}
	}
	t.Fatal("no two marks settle the puzzle")
	return nil
}

func TestMarksAreHonoured(t *testing.T) {
	board := settledByMarks(t)
	pipe(t, board.Grid().String(), "count", "-limit", "2").expect(t, console.BadPuzzle, "2+\n")
	for _, text := range []string{marksOf(board), board.String()} {
		pipe(t, text, "count").expect(t, console.Fine, "1\n")
		for _, args := range []string{"solve", "solve -strategies ladder"} {
			if got := pipe(t, text, strings.Fields(args)...); got.Status != console.Fine || !strings.Contains(got.Stdout, solutionLine) && got.Stdout != solutionCSV {
				t.Errorf("%s gives %+v", args, got)
			}
		}
		for _, name := range []string{"hint", "explain"} {
			position, err := sudoku.ParseBoard(text)
			answer := tell(t, text, name)
			for _, step := range answer.Steps {
				err = errors.Join(err, position.Apply(step))
			}
			if err != nil || answer.Status != "ok" || name == "explain" && position.Grid().String() != solutionLine {
				t.Errorf("%s gives %+v, %v", name, answer, err)
			}
		}
	}
	for flag, want := range map[string]string{"-candidates": "1 ", "-": "1 more than one solution"} {
		if got := captions(pipe(t, marksOf(board), "print", flag).Stdout)[0][0]; got != want {
			t.Errorf("print %s has the caption %q, want %q", flag, got, want)
		}
	}
	// The marks count after other records too, and past the point where the readers part.
	pipe(t, strings.Repeat(puzzleLine+"\n", 1500)+marksOf(board), "count").expect(t, console.Fine, strings.Repeat("1\n", 1501))
}

func TestWrongMarkOrEntryIsNamed(t *testing.T) {
	struck := ":0000:x:" + puzzleLine + ":511::\n" // takes 5 from r1c1
	for _, args := range []string{"solve", "hint", "hint -all", "hint -nudge", "explain"} {
		if got := pipe(t, struck, strings.Fields(args)...); got.Status != console.BadPuzzle || !strings.Contains(got.Stderr, "r1c1: no solution: the marks leave out") {
			t.Errorf("%s gives %+v", args, got)
		}
	}
	pipe(t, struck, "count").expect(t, console.BadPuzzle, "0\n")

	rows := func(line string) string { return regexp.MustCompile(".{9}").ReplaceAllString(line, "$0\n") }
	for _, game := range []string{
		":0000:x:+1+8" + puzzleLine[2:] + ":::\n",
		"[Puzzle]\n" + rows(puzzleLine) + "[State]\n" + rows("18"+puzzleLine[2:]),
	} {
		got := pipe(t, game, "hint")
		if got.expect(t, console.BadPuzzle, "", "no solution; the entry 1 in r1c1 is wrong\n"); strings.Contains(got.Stderr, "r1c2") {
			t.Errorf("a right entry is blamed: %s", got.Stderr)
		}
	}
	pipe(t, ":0000:x:+3"+puzzleLine[1:]+":::\n", "hint").expect(t, console.BadPuzzle, "", "row 1 has 3 twice", "the entry 3 in r1c1 is wrong")
}
