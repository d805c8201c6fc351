package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/variant"
)

// linked runs link on one puzzle, and returns what its link holds and the messages.
func linked(t *testing.T, stdin string, flags ...string) (variant.Puzzle, string) {
	t.Helper()
	r := pipe(t, stdin, append([]string{"link"}, flags...)...)
	p, err := variant.Parse(r.Stdout)
	if err != nil || r.Status != console.Fine || !strings.HasPrefix(r.Stdout, "https://sudokupad.app/") {
		t.Fatalf("%+v: %v", r, err)
	}
	return p, r.Stderr
}

func TestLinksStayInStepWithTheRecords(t *testing.T) {
	t.Parallel()
	r := pipe(t, puzzleLine+"\noops\n"+conflictLine+"\n", "link")
	if lines := strings.Fields(r.Stdout); len(lines) != 3 || lines[1] != "unreadable" || r.Status != console.Failure {
		t.Fatalf("%+v", r)
	}
	pipe(t, strings.Fields(r.Stdout)[0]).expect(t, console.Fine, solutionCSV)
	pipe(t, strings.Fields(r.Stdout)[2], "count").expect(t, console.BadPuzzle, "0\n", "row 1 has 3 twice")
}

func TestALinkKeepsWhatTheFileSays(t *testing.T) {
	t.Parallel()
	classic, _ := linked(t, puzzleCSV)
	classic.Title, classic.Author, classic.Prose = "Dawn", "Anon", "Normal rules."
	if p, _ := linked(t, jsonOf(t, classic)); p.Title != "Dawn" || p.Author != "Anon" || p.Prose != "Normal rules." {
		t.Errorf("got %+v", p)
	}
	marked := pipe(t, marksOf(settledByMarks(t)), "link")
	pipe(t, marked.Stdout, "count").expect(t, console.Fine, "1\n")
	if p, _ := linked(t, variant.Format(variant.NewGrid(6)), "-regions", "3x2"); !slices.EqualFunc(p.Regions, variant.BoxesOf(3, 2), slices.Equal) {
		t.Errorf("the regions are %v", p.Regions)
	}
}

func TestLinkTellsWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	if p, messages := linked(t, "R..W............", "-symbols", "WORD"); p.Clues[0][0] != 3 || !strings.Contains(messages, "numbers from 1 for WORD") {
		t.Errorf("%v, with %q", p.Clues, messages)
	}
	twoOnes := strings.Repeat("1........", 2) + strings.Repeat("12345678.", 79)
	if _, messages := linked(t, twoOnes); !strings.Contains(messages, "pencil marks are left out") {
		t.Errorf("the messages are %q", messages)
	}
}
