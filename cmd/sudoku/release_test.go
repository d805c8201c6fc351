package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

// Users keep this output, and their scripts read it. A failure here is a broken promise, never
// a file to update. Standard error is left out, as the wording of messages may change.
func TestReleasedCommandsWriteTheSame(t *testing.T) {
	runs := sudokutest.ReleasedRuns(t)
	t.Chdir("../../testdata/released")
	for _, released := range runs {
		t.Run(released.Args, func(t *testing.T) {
			got := pipe(t, "", strings.Fields(released.Args)...)
			if int(got.Status) != released.Status {
				t.Errorf("exit status %d, want %d; messages %q", got.Status, released.Status, got.Stderr)
			}
			if strings.Contains(released.Args, "-json") { // one object a line
				asArray := func(lines string) string { return "[" + strings.ReplaceAll(lines, "}\n{", "},{") + "]" }
				sudokutest.CheckKeepsJSON(t, asArray(released.Output), asArray(got.Stdout))
			} else if diff := cmp.Diff(released.Output, got.Stdout); diff != "" {
				t.Errorf("(-released +now):\n%s", diff)
			}
		})
	}
}
