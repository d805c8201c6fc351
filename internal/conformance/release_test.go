package conformance

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
)

// Version 1 of each stored format wrote the files in this folder. A failure here is a
// broken promise, never a file to update, unless the file holds a wrong result.
const released = "../../testdata/released"

func releasedText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(released, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func mustUnmarshal[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return value
}

// checkKeepsJSON fails unless got has all that want has. Fields may be added, and
// sentences reworded.
func checkKeepsJSON(t *testing.T, want, got string) {
	t.Helper()
	var trim func(want, got any)
	trim = func(want, got any) {
		switch got := got.(type) {
		case map[string]any:
			want, _ := want.(map[string]any)
			for key := range got {
				if _, known := want[key]; !known {
					delete(got, key)
				} else if key == "text" || key == "error" {
					got[key] = want[key]
				}
				trim(want[key], got[key])
			}
		case []any:
			want, _ := want.([]any)
			for i := range min(len(want), len(got)) {
				trim(want[i], got[i])
			}
		}
	}
	old, current := mustUnmarshal[any](t, want), mustUnmarshal[any](t, got)
	trim(old, current)
	if diff := cmp.Diff(old, current); diff != "" {
		t.Errorf("(-released +now):\n%s", diff)
	}
}

func TestReleasedSeedsGiveTheirPuzzles(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(releasedText(t, "seeds.jsonl")) {
		stored := mustUnmarshal[struct {
			Seed    uint64
			Options sudoku.GenerateOptions
			Puzzle  sudoku.Grid
		}](t, line)
		if got, err := sudoku.Generate(t.Context(), stored.Seed, stored.Options); got != stored.Puzzle {
			t.Errorf("got %v, %v for %s", got, err, line)
		}
	}
}

func TestReleasedStepsOpenWholeAndAreStillTaken(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(releasedText(t, "steps.jsonl")) {
		stored := mustUnmarshal[struct {
			Puzzle sudoku.Grid
			Index  int // in the explanation
			Step   json.RawMessage
		}](t, line)
		steps, err := sudoku.Explain(t.Context(), stored.Puzzle)
		if err != nil || len(steps) <= stored.Index {
			t.Fatalf("Explain(%v): %d steps, %v", stored.Puzzle, len(steps), err)
		}
		opened, taken := mustUnmarshal[sudoku.Step](t, string(stored.Step)), steps[stored.Index]
		for _, step := range []sudoku.Step{opened, taken} {
			text, err := json.Marshal(step)
			if err != nil {
				t.Fatal(err)
			}
			checkKeepsJSON(t, string(stored.Step), string(text))
		}
		if opened.String() != taken.String() {
			t.Errorf("the stored step says %q, want %q", opened, taken)
		}
		if err := sudoku.WriteSVG(io.Discard, stored.Puzzle, sudoku.SVGOptions{Step: &opened}); err != nil {
			t.Errorf("%v: %v", opened, err)
		}
	}
}

// A releasedRun is a command line, with what it wrote to standard output.
type releasedRun struct {
	args, output string
	status       int
}

func releasedRuns(t *testing.T) (runs []releasedRun) {
	t.Helper()
	for _, block := range strings.Split(releasedText(t, "commands.txt"), "$ sudoku ")[1:] {
		args, rest, _ := strings.Cut(block, "\n")
		output, status, _ := strings.Cut(rest, "exit ")
		runs = append(runs, releasedRun{args, output, mustUnmarshal[int](t, status)})
	}
	return runs
}

func TestReleasedCommandsWriteTheSame(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "sudoku.exe")
	if output, err := exec.Command("go", "build", "-o", program, "../../cmd/sudoku").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, run := range releasedRuns(t) {
		t.Run(run.args, func(t *testing.T) {
			command := exec.Command(program, strings.Fields(run.args)...)
			command.Dir = released
			output, err := command.Output()
			if command.ProcessState.ExitCode() != run.status {
				t.Errorf("%v, want exit status %d", err, run.status)
			}
			if strings.Contains(run.args, "-json") {
				asArray := func(lines string) string { return "[" + strings.ReplaceAll(lines, "}\n{", "},{") + "]" }
				checkKeepsJSON(t, asArray(run.output), asArray(string(output)))
			} else if diff := cmp.Diff(run.output, string(output)); diff != "" {
				t.Errorf("(-released +now):\n%s", diff)
			}
		})
	}
}

// Each record is written again from what was read, and must stand in the output.
func TestReleasedOutputReadsBack(t *testing.T) {
	t.Parallel()
	records := map[string]int{"solve -o - grids.csv": 2, "solve -o - lines.txt": 4, "rate lines.txt": 4}
	for _, run := range releasedRuns(t) {
		want, stored := records[run.args]
		if !stored {
			continue
		}
		delete(records, run.args)
		r := sudoku.NewReader(strings.NewReader(run.output))
		for i := range want {
			g, err := r.Read()
			solution, _ := r.Solution()
			text := sudoku.Format(g)
			if r.OneLine() {
				text = g.String() + ","
			}
			if solution != (sudoku.Grid{}) {
				text += solution.String()
			}
			if err != nil || !strings.Contains(run.output, text) {
				t.Errorf("%s: record %d is %q, %v", run.args, i+1, text, err)
			}
		}
	}
	if len(records) > 0 {
		t.Errorf("no stored output for %v", records)
	}
}
