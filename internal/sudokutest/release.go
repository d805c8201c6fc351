package sudokutest

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A Run is a command line, with what a release wrote to standard output and its exit status.
type Run struct {
	Args, Output string
	Status       int
}

// ReleasedRuns returns the runs in testdata/released/commands.txt. Their inputs lie beside it.
func ReleasedRuns(tb testing.TB) (runs []Run) {
	tb.Helper()
	for _, block := range strings.Split(Data(tb, "released/commands.txt"), "$ sudoku ")[1:] {
		args, rest, _ := strings.Cut(block, "\n")
		output, exit, _ := strings.Cut(rest, "exit ")
		status, err := strconv.Atoi(strings.TrimSpace(exit))
		if err != nil {
			tb.Fatalf("%s: %v", args, err)
		}
		runs = append(runs, Run{args, output, status})
	}
	return runs
}

// CheckKeepsJSON fails unless got has all that want has. Fields may be added, and
// sentences reworded.
func CheckKeepsJSON(tb testing.TB, want, got string) {
	tb.Helper()
	var released, current any
	if err := errors.Join(json.Unmarshal([]byte(want), &released), json.Unmarshal([]byte(got), &current)); err != nil {
		tb.Fatalf("%v, comparing\n%s\nwith\n%s", err, want, got)
	}
	undoAllowedChanges(released, current)
	if diff := cmp.Diff(released, current); diff != "" {
		tb.Errorf("(-released +now):\n%s", diff)
	}
}

// undoAllowedChanges deletes the new fields of current, and puts back the released sentences.
func undoAllowedChanges(released, current any) {
	switch current := current.(type) {
	case map[string]any:
		released, _ := released.(map[string]any)
		for key := range current {
			if _, known := released[key]; !known {
				delete(current, key)
			} else if key == "text" || key == "error" {
				current[key] = released[key]
			}
			undoAllowedChanges(released[key], current[key])
		}
	case []any:
		released, _ := released.([]any)
		for i := range min(len(released), len(current)) {
			undoAllowedChanges(released[i], current[i])
		}
	}
}
