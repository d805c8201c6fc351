package conformance

import (
	"encoding/json"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

// A release wrote the files in testdata/released. A failure here is a broken promise, never
// a file to update, unless the file holds a wrong result.

func releasedText(t *testing.T, name string) string {
	t.Helper()
	return sudokutest.Data(t, "released/"+name)
}

func mustMarshal[T any](t *testing.T, value T) string {
	t.Helper()
	text, err := json.Marshal(value)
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
			sudokutest.CheckKeepsJSON(t, string(stored.Step), mustMarshal(t, step))
		}
		if taken.Technique == sudoku.OnlyChoice || taken.Technique == sudoku.Elimination {
			taken.Blockers, taken.Pattern, taken.Detail = nil, nil, "" // A single stored without these states the bare fact.
		}
		if opened.String() != taken.String() {
			t.Errorf("the stored step says %q, want %q", opened, taken)
		}
		if err := sudoku.WriteSVG(io.Discard, stored.Puzzle, sudoku.SVGOptions{Step: &opened}); err != nil {
			t.Errorf("%v: %v", opened, err)
		}
	}
}

func TestReleasedGridsKeepTheirFormsAndShuffleSeeds(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(releasedText(t, "grids.jsonl")) {
		stored := mustUnmarshal[struct {
			Cells    [9][9]uint8
			JSON     json.RawMessage
			CSV      string
			Seed     uint64
			Shuffled string
		}](t, line)
		g := sudoku.Grid(stored.Cells)
		got := []string{mustMarshal(t, g), sudoku.Format(g), sudoku.Shuffle(g, stored.Seed).String()}
		if diff := cmp.Diff([]string{string(stored.JSON), stored.CSV, stored.Shuffled}, got); diff != "" {
			t.Errorf("(-released +now):\n%s", diff)
		}
		if read, err := sudoku.Parse(stored.CSV); read != g || mustUnmarshal[sudoku.Grid](t, string(stored.JSON)) != g {
			t.Errorf("%v does not read back from JSON or CSV: %v", g, err)
		}
	}
}

func TestReleasedBoardsKeepTheirText(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(releasedText(t, "boards.jsonl")) {
		stored := mustUnmarshal[struct {
			Cells [9][9]uint8
			Marks [81]sudoku.Digits
			Text  string
		}](t, line)
		b := MustBoard(t, stored.Cells)
		for c := range sudoku.AllCells() {
			_ = b.SetCandidates(c, stored.Marks[9*c.Row+c.Col]) // A filled cell stays as it is.
		}
		if text, err := b.MarshalText(); string(text) != stored.Text {
			t.Errorf("written as %s, %v; want %s", text, err, stored.Text)
		}
		if read, err := sudoku.ParseBoard(stored.Text); read != b {
			t.Errorf("%s is read as\n%v\n%v", stored.Text, read, err)
		}
	}
}

// These steps have the fields that the Ladder's lack: fins, sets, groups, a guess and a reason.
func TestReleasedStepsOfABoardOpenWhole(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(releasedText(t, "board-steps.jsonl")) {
		stored := mustUnmarshal[struct {
			Board sudoku.Board
			Step  json.RawMessage
		}](t, line)
		step := mustUnmarshal[sudoku.Step](t, string(stored.Step))
		sudokutest.CheckKeepsJSON(t, string(stored.Step), mustMarshal(t, step))
		if CheckSound(t, stored.Board, step); strings.HasPrefix(step.String(), "by ") {
			t.Errorf("the stored step has lost its reason: %v", step)
		}
	}
}

func TestReleasedVariantSeedsGiveTheirPuzzles(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(releasedText(t, "variant-seeds.jsonl")) {
		stored := mustUnmarshal[struct {
			Seed    uint64
			Options variant.GenerateOptions
			Puzzle  json.RawMessage
		}](t, line)
		made, err := variant.Generate(t.Context(), stored.Seed, stored.Options)
		if err != nil {
			t.Fatalf("%+v: %v", stored.Options, err)
		}
		for _, p := range []variant.Puzzle{made, mustUnmarshal[variant.Puzzle](t, string(stored.Puzzle))} {
			if diff := cmp.Diff(string(stored.Puzzle), mustMarshal(t, p)); diff != "" {
				t.Errorf("%+v (-released +now):\n%s", stored.Options, diff)
			}
		}
	}
}

// The file holds a puzzle with every rule, and beside it each rule's type and fields.
func TestReleasedVariantRulesOpenWhole(t *testing.T) {
	t.Parallel()
	stored := mustUnmarshal[struct{ Puzzle, Rules json.RawMessage }](t, releasedText(t, "variant-rules.json"))
	p := mustUnmarshal[variant.Puzzle](t, string(stored.Puzzle))
	if p.Drawings != nil {
		t.Errorf("the copies of the rules became the drawings %s", p.Drawings)
	}
	// The drawn copies of the rules come last, and may be improved.
	released, _, _ := strings.Cut(string(stored.Puzzle), `,"line":`)
	now, _, _ := strings.Cut(mustMarshal(t, p), `,"line":`)
	if diff := cmp.Diff(released, now); diff != "" {
		t.Errorf("(-released +now):\n%s", diff)
	}
	var rules []map[string]variant.Rule
	for _, rule := range p.Rules {
		rules = append(rules, map[string]variant.Rule{reflect.TypeOf(rule).Name(): rule})
	}
	sudokutest.CheckKeepsJSON(t, string(stored.Rules), mustMarshal(t, rules))
}

// Each record is written again from what was read, and must stand in the output.
func TestReleasedOutputReadsBack(t *testing.T) {
	t.Parallel()
	records := map[string]int{"solve -o - grids.csv": 2, "solve -o - lines.txt": 4, "rate lines.txt": 4}
	for _, run := range sudokutest.ReleasedRuns(t) {
		want, stored := records[run.Args]
		if !stored {
			continue
		}
		delete(records, run.Args)
		r := sudoku.NewReader(strings.NewReader(run.Output))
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
			if err != nil || !strings.Contains(run.Output, text) {
				t.Errorf("%s: record %d is %q, %v", run.Args, i+1, text, err)
			}
		}
	}
	if len(records) > 0 {
		t.Errorf("no stored output for %v", records)
	}
}

func TestReleasedComparisonOpensWholeAndKeepsItsColumns(t *testing.T) {
	t.Parallel()
	stored := mustUnmarshal[struct {
		Comparison json.RawMessage
		CSV        string
	}](t, releasedText(t, "comparison.json"))
	comparison := mustUnmarshal[sudoku.Comparison](t, string(stored.Comparison))
	sudokutest.CheckKeepsJSON(t, string(stored.Comparison), mustMarshal(t, comparison))
	var csv strings.Builder
	if err := sudoku.WriteComparisonCSV(&csv, comparison); err != nil {
		t.Fatal(err)
	}
	withMoreColumns := func(now, released string) bool { return strings.HasPrefix(now+",", released+",") }
	if !slices.EqualFunc(strings.Split(csv.String(), "\n"), strings.Split(stored.CSV, "\n"), withMoreColumns) {
		t.Errorf("got\n%s\nwant each line to start as in\n%s", &csv, stored.CSV)
	}
}
