package sudoku_test

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/internal/technique"
)

// These tests go through the table, so they take in a technique as soon as it has a row.

func tableTechniques() (all []sudoku.Technique) {
	for row := range technique.All() {
		all = append(all, sudoku.Technique(row.Name))
	}
	return all
}

func TestEveryRowHasAConstantAndIsDocumented(t *testing.T) {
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
	rows := append(tableTechniques(), sudoku.Search, sudoku.PlainSearch)
	if diff := cmp.Diff(slices.Sorted(slices.Values(constants)), slices.Sorted(slices.Values(rows))); diff != "" {
		t.Errorf("(-constants +rows):\n%s", diff)
	}
	page := read("docs/techniques.md")
	for _, name := range tableTechniques() {
		if !name.Valid() || !strings.Contains(page, "| `"+name.Name()+"` |") {
			t.Errorf("%s is not valid, or has no row in docs/techniques.md", name)
		}
	}
}

func effectOf(s sudoku.Step) string { return fmt.Sprint(s.Place, s.Remove) }

// checkAllSteps fails unless the steps of a technique are sound, told and distinct, and
// have the one that Find gives. It returns how many there are.
func checkAllSteps(t *testing.T, name sudoku.Technique, b *sudoku.Board, solution sudoku.Grid) int {
	t.Helper()
	ratings := map[string]sudoku.Rating{}
	for s := range sudoku.StepsOf(name, t.Context(), b) {
		checkSound(t, *b, s, solution)
		if _, twice := ratings[effectOf(s)]; twice || s.Technique != name || strings.HasPrefix(s.String(), "by ") {
			t.Fatalf("%v: %s gives %q, which is repeated, misnamed or without a reason", b.Grid(), name, s)
		}
		ratings[effectOf(s)] = s.Rating
	}
	if first, found := name.Find(t.Context(), *b); found {
		if rating, listed := ratings[effectOf(first)]; !listed || rating != first.Rating {
			t.Fatalf("%v: the steps of %s lack %q, or rate it %v and not %v", b.Grid(), name, first, rating, first.Rating)
		}
	}
	return len(ratings)
}

func TestEveryTechniqueYieldsAllItsSteps(t *testing.T) {
	most, turns := map[sudoku.Technique]int{}, 0
	slow := func(name sudoku.Technique) bool { return rungOf(name) >= rungOf(sudoku.Chain) }
	for _, line := range sampleLines(t) {
		solution := sudokutest.Oracle(gridOf(line), 1)[0]
		replay(t, gridOf(line), explanationOf(t, line), func(b *sudoku.Board, taken sudoku.Step) {
			turns++
			for _, name := range tableTechniques() {
				due := name == taken.Technique || turns%20 == 0
				if slow(name) { // Where few cells are left, they are quick.
					due = most[name] < 2 && b.Grid().Clues() > 55 && taken.Rating > 2.5
				}
				if due {
					most[name] = max(most[name], checkAllSteps(t, name, b, solution))
				}
			}
		})
	}
	for _, name := range tableTechniques() {
		if most[name] < 2 && name != sudoku.BUG && name != sudoku.Jellyfish { // These seldom have two effects.
			t.Errorf("%s never had more than %d steps", name, most[name])
		}
	}
}

func TestStepsListEverySingle(t *testing.T) {
	for _, line := range sampleLines(t) {
		b, _ := sudoku.NewBoard(gridOf(line))
		marks := marksOf(&b)
		want := map[sudoku.Technique]pencilMarks{sudoku.Elimination: {}, sudoku.OnlyChoice: {}}
		for x := range marks {
			if len(marks.ways(x, sudoku.Unit{})) == 1 {
				want[sudoku.Elimination][x] = true
			}
			for u := range b.Units() {
				if slices.Equal(marks.ways(x, u), []sudoku.Candidate{x}) {
					want[sudoku.OnlyChoice][x] = true
				}
			}
		}
		for name := range want {
			got := pencilMarks{}
			for s := range sudoku.StepsOf(name, t.Context(), &b) {
				got[s.Place[0]] = true
			}
			if diff := cmp.Diff(want[name], got); diff != "" {
				t.Errorf("%s, %s (-want +got):\n%s", line[:81], name, diff)
			}
		}
	}
}

// Row 1 has three empty cells, so a single, 3 in r1c7, mirrors the pair of 1 and 2.
func TestStepsIncludeMirroredSubsets(t *testing.T) {
	for name, g := range map[sudoku.Technique]sudoku.Grid{
		sudoku.NakedTwins: {{0, 4, 5, 0, 6, 7, 0, 8, 9}, {3}, {0, 0, 0, 3}},
		sudoku.HiddenPair: {{0, 4, 5, 0, 6, 7, 0, 8, 9}, {0, 0, 0, 0, 0, 0, 1, 2}},
	} {
		b, _ := sudoku.NewBoard(g)
		inRow := func(s sudoku.Step) bool {
			return slices.ContainsFunc(s.Remove, func(c sudoku.Candidate) bool { return c.Cell.Row == 0 })
		}
		if steps := slices.Collect(sudoku.StepsOf(name, t.Context(), &b)); !slices.ContainsFunc(steps, inRow) {
			t.Errorf("%s has no step in row 1: %v", name, steps)
		}
	}
}

func TestStepsStopWhenAsked(t *testing.T) {
	eachSampleStep(t, func(b *sudoku.Board, taken sudoku.Step) {
		if taken.Rating > 7 {
			return
		}
		for range sudoku.StepsOf(taken.Technique, t.Context(), b) {
			break // a finder that went on would panic
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		n := 0
		for range sudoku.StepsOf(taken.Technique, ctx, b) {
			cancel()
			n++
		}
		if n != 1 {
			t.Fatalf("%v: %s gives %d steps, though the context ends at the first", b.Grid(), taken.Technique, n)
		}
	})
	b, _ := sudoku.NewBoard(picturedGame)
	for _, name := range []sudoku.Technique{sudoku.Search, sudoku.PlainSearch, "unknown"} {
		for s := range sudoku.StepsOf(name, t.Context(), &b) {
			t.Errorf("%s gives %v", name, s)
		}
	}
}

// Rating and the chains use the table's rows for the three basic strategies.
func TestBasicStrategiesAgreeWithTheirRows(t *testing.T) {
	eachSampleStep(t, func(b *sudoku.Board, _ sudoku.Step) {
		for _, name := range []sudoku.Technique{sudoku.OnlyChoice, sudoku.Elimination, sudoku.NakedTwins} {
			want, _ := name.Find(t.Context(), *b)
			var got sudoku.Step
			for got = range sudoku.StepsOf(name, t.Context(), b) {
				break
			}
			if got.String() != want.String() || got.Rating != want.Rating {
				t.Fatalf("%v: %s finds %q (%v), its row %q (%v)", b.Grid(), name, want, want.Rating, got, got.Rating)
			}
		}
	})
}
