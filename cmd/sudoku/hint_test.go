package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// pairsGameLine is a game in which no single is to be had, but several patterns are.
const pairsGameLine = ".79.18...86.594..15.16..9.831.85.29..5...981..98..1.5368.9451..1..782..992.1..48."

func boardOf(t *testing.T, line string) *sudoku.Board {
	t.Helper()
	board, err := sudoku.NewBoard(sudoku.MustParse(line))
	if err != nil {
		t.Fatal(err)
	}
	return &board
}

type told struct {
	Status, Error string
	Steps         []sudoku.Step
	Nudges        []string
}

func tell(t *testing.T, stdin string, args ...string) (answer told) {
	t.Helper()
	if got := pipe(t, stdin, append(args, "-json")...); json.Unmarshal([]byte(got.Stdout), &answer) != nil {
		t.Fatalf("no JSON in %+v", got)
	}
	return answer
}

func TestHintIsTheBoardsHint(t *testing.T) {
	for _, line := range []string{pairsGameLine, chainGameLine} {
		want, err := boardOf(t, line).Hint(t.Context())
		if diff := cmp.Diff(want, tell(t, line, "hint").Steps); diff != "" || err != nil {
			t.Fatalf("error %v; steps (-want +got):\n%s", err, diff)
		}
		pipe(t, line, "hint", "-nudge").expect(t, console.Fine, "Puzzle 1 (line 1)\n\n"+want[0].Nudge()+"\n")
		if got := tell(t, line, "hint", "-nudge"); len(got.Steps) > 0 || !slices.Equal(got.Nudges, []string{want[0].Nudge()}) {
			t.Errorf("the nudge is %+v", got)
		}
		if text := pipe(t, line, "hint").Stdout; strings.Contains(text, want[0].Notation()) != (want[0].Chains != nil) {
			t.Errorf("a chain, and only a chain, should have its notation:\n%s", text)
		}
	}
}

func TestHintListsAllSteps(t *testing.T) {
	want := slices.Collect(boardOf(t, pairsGameLine).Steps(t.Context()))
	if diff := cmp.Diff(want, tell(t, pairsGameLine, "hint", "-all").Steps); diff != "" || len(want) < 2 {
		t.Errorf("%d steps (-want +got):\n%s", len(want), diff)
	}
	text, nudges := pipe(t, pairsGameLine, "hint", "-all").Stdout, pipe(t, pairsGameLine, "hint", "-all", "-nudge").Stdout
	for _, step := range want {
		if !strings.Contains(text, step.String()) || !strings.Contains(nudges, step.Nudge()) || strings.Contains(nudges, step.String()) {
			t.Errorf("%v is missing, or given away by a nudge", step)
		}
	}
	pipe(t, pairsGameLine, "hint", "-all", "-strategies", "only-choice").expect(t, console.BadPuzzle, "", "stuck")
	pipe(t, unsolvableLine+"\n"+emptyLine, "hint", "-all").expect(t, console.BadPuzzle, "", "line 1: no solution", "line 2: more than one solution")
	pipe(t, solutionLine, "hint", "-all").expect(t, console.Fine, "Puzzle 1 (line 1)\n\nThe grid is already solved.\n")
}
