package scan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// readLines returns all that a Scanner gives for each record, and how many of them took the plain path.
func readLines(text string, mayBePlain bool) (records []string, plain int) {
	scanner := New(strings.NewReader(text))
	for r, err := scanner.Next(); err == nil; r, err = scanner.Next() {
		record := fmt.Sprint(r.Line, r.Grid, r.Fault, r.Marks, r.Fields(), r.Header())
		if r.Solution != nil {
			record += fmt.Sprint(r.Solution.Grid, r.Solution.Fault)
		}
		if records = append(records, record); scanner.table.plain.used {
			plain++
		}
		scanner.table.plain.known = scanner.table.plain.known && mayBePlain
	}
	return records, plain
}

// In these, P is a puzzle and S a solution.
var (
	plainLines = []string{"P", "P,S", "S,P", "7,P", "7;P;S;2.5", "P 1.2/3.4", "P:1:S", "P:easy", "P,2", "a long name with many letters in it but few other things,P", "P\tS", "S"}
	otherLines = []string{
		"P,", ",P", ",S", "P,P", "S,S", "P,S,S", "P,S,P", "P,easy", "P1,S", "P,S1", "P;S", "#P", "# 7,P", " P", "P:511", `"P",S`, `7,P,"a`, "7,P,[1,2,3,4,5,6,7,8,9]",
		"P," + strings.Repeat("x", 81), "P," + strings.Repeat("1,", 81), "Solution: S", "Puzzle: P", "Solution:S", "7", "7,8,P", "7;P", "P,7,S", "<p>P", "R,P", "7,R",
	}
)

func expand(line, puzzle string) string {
	return strings.NewReplacer("Puzzle", "Puzzle", "Solution", "Solution", "P", puzzle, "S", s, "R", a[1:]).Replace(line) + "\n"
}

func TestLinesAlikeTakeThePlainPath(t *testing.T) {
	t.Parallel()
	for _, line := range plainLines {
		for _, end := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(strings.Repeat(expand(line, a)+expand(line, b), 2), "\n", end)
			if _, plain := readLines(text, true); plain != 3 {
				t.Errorf("%q: %d lines of 4 were plain", line, plain)
			}
		}
	}
}

func TestThePlainPathChangesNothing(t *testing.T) {
	t.Parallel()
	lines := slices.Concat(plainLines, otherLines)
	for _, header := range []string{"", "puzzle,solution\n", "id,puzzle\n"} {
		for _, first := range lines {
			var text strings.Builder
			for _, second := range lines {
				text.WriteString(header + expand(first, a) + expand(second, b) + "\n")
			}
			got, _ := readLines(text.String(), true)
			want, _ := readLines(text.String(), false)
			for i := range max(len(got), len(want)) {
				if i >= min(len(got), len(want)) || got[i] != want[i] {
					t.Errorf("under %q, after %q: record %d differs: %.5s", header, first, i, want[min(i, len(want)-1)])
					break
				}
			}
		}
	}
}
