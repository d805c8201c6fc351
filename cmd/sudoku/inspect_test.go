package main

import (
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/variant"
)

// thermoWith returns a 4x4 with a thermometer along the top, and the digit in r4c3. It is a
// draft with 0, finished with 2, and broken with 3.
func thermoWith(t *testing.T, digit uint8) string {
	t.Helper()
	return jsonOf(t, variant.Puzzle{
		Title: "Warm\x1b",
		Clues: variant.Grid{{0, 0, 0, 0}, {4, 0, 0, 0}, {0, 0, 4, 0}, {0, 0, digit, 0}},
		Rules: []variant.Rule{
			variant.Odd{},
			variant.Thermometer{Cells: []sudoku.Cell{{Col: 0}, {Col: 1}, {Col: 2}, {Col: 3}}},
		},
	})
}

func TestInspect(t *testing.T) {
	t.Parallel()
	pipe(t, thermoWith(t, 0), "inspect").expect(t, console.BadPuzzle, `standard input: line 1: Warm� (4x4, 2 clues, 2 rules)
A draft: 3 solutions.

The digits that are still possible, with 7 of the 14 empty cells settled:
    c1  c2   c3  c4
  ┌────────┬─────────┐
r1│ 1   2  │ 3   4   │
r2│ [4] 3  │ 12  12  │
  ├────────┼─────────┤
r3│ 23  1  │ [4] 23  │
r4│ 23  4  │ 12  123 │
  └────────┴─────────┘
`)
	pipe(t, thermoWith(t, 2), "inspect").expect(t, console.Fine, `standard input: line 1: Warm� (4x4, 3 clues, 2 rules)
Finished: exactly one solution.

┌──────┬──────┐
│ 1  2 │ 3  4 │
│[4] 3 │ 1  2 │
├──────┼──────┤
│ 2  1 │[4] 3 │
│ 3  4 │[2] 1 │
└──────┴──────┘

Spare, so any one of them can go (then inspect again):
  1 clue: 4 in r3c3
  odd at r1c1
`)
	pipe(t, thermoWith(t, 3), "inspect").expect(t, console.BadPuzzle, `standard input: line 1: Warm� (4x4, 3 clues, 2 rules)
Broken: no solution.

These cannot all hold:
  1 clue: 3 in r4c3
  thermometer at r1c1 r1c2 r1c3 r1c4

    c1  c2    c3  c4
  ┌─────────┬─────────┐
r1│  *   *  │  *   *  │
r2│  .   .  │  .   .  │
  ├─────────┼─────────┤
r3│  .   .  │  .   .  │
r4│  .   .  │ [3]  .  │
  └─────────┴─────────┘
`)
}

func TestInspectAsJSON(t *testing.T) {
	t.Parallel()
	input := thermoWith(t, 0) + thermoWith(t, 2) + thermoWith(t, 3)
	pipe(t, input, "inspect", "-json").expect(t, console.BadPuzzle, `{"file":"-","line":1,"puzzle":"....4.....4.....","size":4,"status":"ambiguous","error":"more than one solution","solutions":3,"possible":[[[1],[2],[3],[4]],[[4],[3],[1,2],[1,2]],[[2,3],[1],[4],[2,3]],[[2,3],[4],[1,2],[1,2,3]]]}
{"file":"-","line":2,"puzzle":"....4.....4...2.","size":4,"status":"ok","solutions":1,"solution":[[1,2,3,4],[4,3,1,2],[2,1,4,3],[3,4,2,1]],"spare":{"clues":[{"cell":{"row":2,"col":2},"digit":4}],"rules":[{"index":0,"name":"odd","cells":[{"row":0,"col":0}],"text":"odd at r1c1"}]}}
{"file":"-","line":3,"puzzle":"....4.....4...3.","size":4,"status":"unsolvable","error":"no solution","solutions":0,"clash":{"clues":[{"cell":{"row":3,"col":2},"digit":3}],"rules":[{"index":1,"name":"thermometer","cells":[{"row":0,"col":0},{"row":0,"col":1},{"row":0,"col":2},{"row":0,"col":3}],"text":"thermometer at r1c1 r1c2 r1c3 r1c4"}]}}
`, "3 puzzles: 1 unique, 1 ambiguous, 1 unsolvable")
}

func TestInspectTakesEveryKindOfRecord(t *testing.T) {
	t.Parallel()
	board := settledByMarks(t)
	noMarkLeft := *board
	if err := noMarkLeft.SetCandidates(sudoku.Cell{}, 0); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		stdin  string
		flags  []string
		status console.Status
		want   string
	}{
		{solutionLine, nil, console.Fine, "81 clues: 5 in r1c1, 8 in r1c2"},
		{conflictLine, nil, console.BadPuzzle, "2 clues: 3 in r1c1, 3 in r1c2"},
		{emptyLine, nil, console.BadPuzzle, "at least 10000 solutions"},
		{marksOf(board), nil, console.Fine, "exactly one solution"},
		{noMarkLeft.String(), nil, console.BadPuzzle, "pencil marks at r1c1"},
		{puzzleLine + "\noops\n", nil, console.Failure, "\n\nstandard input: line 2: unreadable\n"},
		{"W...............", []string{"-symbols", "WORD"}, console.BadPuzzle, "r1│ [W]"},
		{"1......1" + emptyLine[:28], []string{"-regions", "3x2"}, console.BadPuzzle, "1 in r1c1, 1 in r2c2"},
		{emptyLine, []string{"-timeout", "1ns"}, console.BadPuzzle, "The time ran out before a solution"},
		{emptyLine, []string{"-timeout", "1ns", "-json"}, console.BadPuzzle, `"status":"timeout","error":"timed out","solutions":0,"at_least":true,"unfinished":["solutions"]`},
		{"W...............", []string{"-symbols", "WORD", "-json"}, console.BadPuzzle, `"puzzle":"W...............","size":4,"symbols":"WORD"`},
	} {
		if r := pipe(t, c.stdin, append([]string{"inspect"}, c.flags...)...); r.Status != c.status || !strings.Contains(r.Stdout, c.want) {
			t.Errorf("want status %d and %q; got %d, %q and\n%s", c.status, c.want, r.Status, r.Stderr, r.Stdout)
		}
	}
}
