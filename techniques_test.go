package sudoku_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/conformance"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestLadderNames(t *testing.T) {
	t.Parallel()
	want := strings.Fields(`only-choice direct-locked-candidates direct-hidden-pair elimination direct-hidden-triple
		locked-candidates naked-twins x-wing hidden-pair naked-triple swordfish hidden-triple xy-wing xyz-wing unique-loop
		naked-quad jellyfish hidden-quad bug aligned-pair chain aligned-triple nishio multiple-chains dynamic-chains
		dynamic-plus nested-1 nested-2 nested-3 nested-4`)
	sudoku.Ladder()[0] = nil // must not reach the next caller
	var got []string
	for _, s := range sudoku.Ladder() {
		got = append(got, s.Name())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("Ladder (-want +got):\n%s", diff)
	}
	page, err := os.ReadFile("docs/techniques.md")
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range want {
		if row := fmt.Sprintf("| %d | `%s` |", i+1, name); !strings.Contains(string(page), row) {
			t.Errorf("docs/techniques.md has no row %q", row)
		}
	}
}

// Seeds made with GenerateOptions.Needs depend on this order.
func TestRepertoireNames(t *testing.T) {
	t.Parallel()
	want := strings.Fields(`only-choice elimination locked-candidates
		naked-twins hidden-pair naked-triple hidden-triple x-wing naked-quad hidden-quad
		remote-pair skyscraper two-string-kite turbot-fish xy-wing xyz-wing w-wing swordfish empty-rectangle
		unique-rectangle bug hidden-rectangle unique-loop
		finned-x-wing simple-coloring jellyfish finned-swordfish finned-jellyfish
		x-chain xy-chain sue-de-coq aligned-pair als-xz als-xy-wing aic
		chain aligned-triple nishio multiple-chains dynamic-chains dynamic-plus nested-1 nested-2 nested-3 nested-4`)
	sudoku.Repertoire()[0] = nil // the slice is the caller's own
	if !slices.EqualFunc(sudoku.Repertoire(), want, func(s sudoku.Strategy, name string) bool { return s.Name() == name }) {
		t.Errorf("Repertoire() = %v, want %v", sudoku.Repertoire(), want)
	}
}

func TestEveryRowHasAConstantAndIsDocumented(t *testing.T) {
	t.Parallel()
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	var constants []sudoku.Technique
	for _, match := range regexp.MustCompile(`(?m)^(?:\t|const )[A-Z]\w* Technique = "(.*)"`).FindAllStringSubmatch(read("propagate.go")+read("techniques.go"), -1) {
		constants = append(constants, sudoku.Technique(match[1]))
	}
	rows := append(conformance.TableTechniques(), sudoku.Search, sudoku.PlainSearch)
	if diff := cmp.Diff(slices.Sorted(slices.Values(constants)), slices.Sorted(slices.Values(rows))); diff != "" {
		t.Errorf("(-constants +rows):\n%s", diff)
	}
	page := read("docs/techniques.md")
	for _, name := range conformance.TableTechniques() {
		if !name.Valid() || !strings.Contains(page, "| `"+name.Name()+"` |") {
			t.Errorf("%s is not valid, or has no row in docs/techniques.md", name)
		}
	}
}

// Row 1 has three empty cells, so a single, 3 in r1c7, mirrors the pair of 1 and 2.
func TestStepsIncludeMirroredSubsets(t *testing.T) {
	t.Parallel()
	for name, g := range map[sudoku.Technique]sudoku.Grid{
		sudoku.NakedTwins: {{0, 4, 5, 0, 6, 7, 0, 8, 9}, {3}, {0, 0, 0, 3}},
		sudoku.HiddenPair: {{0, 4, 5, 0, 6, 7, 0, 8, 9}, {0, 0, 0, 0, 0, 0, 1, 2}},
	} {
		b, _ := sudoku.NewBoard(g)
		inRow := func(s sudoku.Step) bool {
			return slices.ContainsFunc(s.Remove, func(c sudoku.Candidate) bool { return c.Cell.Row == 0 })
		}
		if steps := slices.Collect(b.Steps(t.Context(), name)); !slices.ContainsFunc(steps, inRow) {
			t.Errorf("%s has no step in row 1: %v", name, steps)
		}
	}
}

func TestLadderWithSearchGivesTheRightVerdict(t *testing.T) {
	t.Parallel()
	strategies := slices.Insert(sudoku.Ladder(), 1+slices.Index(sudoku.Ladder(), sudoku.Strategy(sudoku.AlignedPair)), sudoku.Strategy(sudoku.Search))
	rapid.Check(t, func(t *rapid.T) {
		g := sudokutest.Any(t)
		got, err := sudoku.Solve(g, sudoku.WithStrategies(strategies...))
		conformance.CheckOutcome(t, g, got, err, len(sudokutest.Oracle(g, 2)))
	})
}

func TestOnlyUniquenessTechniquesAssumeIt(t *testing.T) {
	t.Parallel()
	got := slices.DeleteFunc(sudoku.Ladder(), func(s sudoku.Strategy) bool { return !s.(sudoku.Technique).AssumesUnique() })
	if want := []sudoku.Strategy{sudoku.UniqueLoop, sudoku.BUG}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// explainByName reports whether the Repertoire solves a puzzle with the techniques before AIC.
func explainByName(tb testing.TB, puzzle sudoku.Grid) bool {
	tb.Helper()
	b, _ := sudoku.NewBoard(puzzle)
	steps, err := b.Explain(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	list := sudoku.Repertoire()
	late := list[slices.Index(list, sudoku.Strategy(sudoku.AIC)):]
	return !slices.ContainsFunc(steps, func(s sudoku.Step) bool { return slices.Contains(late, sudoku.Strategy(s.Technique)) })
}

func TestMostDiabolicalPuzzlesNeedNoGenericChain(t *testing.T) {
	t.Parallel()
	const puzzles = 40
	named := 0
	for seed := range puzzles {
		if explainByName(t, conformance.Diabolical(t, seed)) {
			named++
		}
	}
	if named < puzzles*3/4 {
		t.Errorf("named patterns solve only %d of %d", named, puzzles)
	}
}

// One operation is one generated diabolical puzzle.
func BenchmarkBoardExplain(b *testing.B) {
	named := 0
	for seed := 0; b.Loop(); seed++ {
		b.StopTimer()
		puzzle := conformance.Diabolical(b, seed)
		b.StartTimer()
		if explainByName(b, puzzle) {
			named++
		}
	}
	b.ReportMetric(100*float64(named)/float64(b.N), "%-before-aic")
}
