package ladder

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/internal/technique"
)

func TestMain(m *testing.M) { sudokutest.Main(m) }

// samples returns puzzles, each followed by the steps that Sudoku Explainer 1.2.1
// takes, as rating|name|effect and, for chains, |complexity.
func samples(t *testing.T) []string { return testdata(t, "steps.tsv") }

func testdata(t *testing.T, name string) []string {
	t.Helper()
	data, err := os.ReadFile("../../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

// notation writes a step as the samples do, but without its name.
func notation(s *logic.Step) string {
	var effects []string
	write := func(list []logic.Candidate, sign string) {
		for _, c := range slices.Sorted(slices.Values(list)) {
			effects = append(effects, fmt.Sprintf("%d%d%s%d", c.Cell()/9+1, c.Cell()%9+1, sign, c.Digit()+1))
		}
	}
	write(s.Place, "=")
	write(s.Remove, "-")
	text := fmt.Sprintf("%d.%d|%s", s.Rating/10, s.Rating%10, strings.Join(effects, ","))
	if s.Length != 0 && s.Technique != "unique-loop" {
		text += "|" + strconv.Itoa(s.Length)
	}
	return text
}

func withoutName(step string) string {
	return strings.Join(slices.Delete(strings.Split(step, "|"), 1, 2), "|")
}

// walk solves a puzzle, and shows visit each step before it is taken.
func walk(t *testing.T, puzzle string, visit func(b *logic.Position, s *logic.Step)) {
	t.Helper()
	g := sudokutest.FromLine(puzzle)
	var p logic.Position
	p.Load(&g, nil)
	for i := 0; p.Unfilled() > 0; i++ {
		if i == len(rungs) {
			t.Fatalf("%s: no rung has a step", puzzle[:81])
		}
		if step := Find(t.Context(), technique.Named(rungs[i].name), &p); step != nil {
			visit(&p, step)
			p.Apply(step)
			i = -1
		}
	}
}

func checkSteps(t *testing.T, lines []string) {
	t.Helper()
	for _, line := range lines {
		var got, want []string
		walk(t, line, func(_ *logic.Position, s *logic.Step) { got = append(got, notation(s)) })
		for _, step := range strings.Split(line, "\t")[1:] {
			want = append(want, withoutName(step))
		}
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				t.Errorf("%s: step %d is %s, want %s", line[:81], i+1, got[i], want[i])
				break
			}
		}
		if len(got) != len(want) {
			t.Errorf("%s: %d steps, want %d", line[:81], len(got), len(want))
		}
	}
}

func TestStepsAreSudokuExplainers(t *testing.T) {
	t.Parallel()
	t.Run("samples", func(t *testing.T) { checkSteps(t, samples(t)) })
	t.Run("corpus", func(t *testing.T) { checkSteps(t, sudokutest.Lines(t, "ratings/steps.tsv")) })
}

// Each line has a puzzle, a nested rung, and all the steps that Sudoku Explainer
// finds with it where the puzzle first needs dynamic chains. They show more of how
// lemmas are chosen and counted than the best step does.
func TestNestedRungsFindSudokuExplainersSteps(t *testing.T) {
	t.Parallel()
	for _, line := range testdata(t, "nested.tsv") {
		fields := strings.Split(line, "\t")
		rung, err := strconv.Atoi(fields[1])
		if err != nil {
			t.Fatal(err)
		}
		p, search := positionFor(t, fields[0], "dynamic-chains"), technique.NewSearch(t.Context())
		search.SkipProofs = true
		var got []string
		for step := range search.Steps(technique.Named(rungs[rung-1].name), p) {
			SetRating(p, step)
			got = append(got, notation(step))
		}
		if diff := cmp.Diff(fields[2:], got); diff != "" {
			t.Errorf("%s, rung %d (-want +got):\n%s", fields[0], rung, diff)
		}
	}
}

// Within stops at the first rung whose floor is too high.
func TestFloorsNeverFall(t *testing.T) {
	t.Parallel()
	if !slices.IsSortedFunc(rungs[:], func(x, y rung) int { return x.floor - y.floor }) {
		t.Error("a rung has a floor above the next one's")
	}
}

func checkWithin(t rapid.TB, g *[9][9]uint8, rating, low, high int) {
	t.Helper()
	want := 0
	if high != 0 && rating > high {
		want = +1
	} else if rating < low {
		want = -1
	}
	if got, err := Within(context.Background(), g, low, high); got != want || err != nil {
		t.Fatalf("Within(%s, %d, %d) = %d, %v; want %d for the rating %d", sudokutest.Line(*g), low, high, got, err, want, rating)
	}
}

func TestWithinAgreesWithGrade(t *testing.T) {
	t.Parallel()
	for _, line := range samples(t) {
		g := sudokutest.FromLine(line)
		r, _, err := Grade(t.Context(), &g)
		if err != nil {
			t.Fatal(err)
		}
		if !Occurs(r, r) {
			t.Errorf("Occurs(%d, %d) = false, but %s has that rating", r, r, line[:81])
		}
		for _, bounds := range [][2]int{{r, r}, {r, 0}, {r + 1, 0}, {0, r - 1}, {r + 1, r + 5}} {
			checkWithin(t, &g, r, bounds[0], bounds[1])
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		g, _ := sudokutest.Proper(t)
		r, _, err := Grade(context.Background(), &g)
		if err != nil {
			t.Fatal(err)
		}
		for low := 0; low < 90; low += 7 {
			checkWithin(t, &g, r, low, 0)
			checkWithin(t, &g, r, low, low+rapid.IntRange(0, 30).Draw(t, "width"))
		}
	})
}

func TestWithinSparesTheChains(t *testing.T) {
	t.Parallel()
	g := sudokutest.FromLine(hardPuzzle)
	for _, test := range []struct{ low, high, want int }{{50, 0, 0}, {65, 0, 0}, {10, 62, +1}} {
		// Chain searches look at the context often, so they would see this one end.
		got, err := Within(&sudokutest.Fuse{Context: t.Context(), Left: 10}, &g, test.low, test.high)
		if got != test.want || err != nil {
			t.Errorf("Within(%d, %d) = %d, %v; want %d", test.low, test.high, got, err, test.want)
		}
	}
}

func TestOccurs(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		low, high int
		want      bool
	}{
		{0, 0, true}, {0, 9, false}, {10, 10, true}, {13, 14, false}, {18, 19, false}, {43, 43, false}, {51, 51, true},
		{55, 55, false}, {63, 64, false}, {63, 65, true}, {119, 0, true}, {120, 0, false}, {40, 30, false}, {-5, 1 << 30, true},
	} {
		if got := Occurs(test.low, test.high); got != test.want {
			t.Errorf("Occurs(%d, %d) = %t, want %t", test.low, test.high, got, test.want)
		}
	}
}

// positionFor returns the first position in which a puzzle needs a technique.
func positionFor(t *testing.T, puzzle string, name string) *logic.Position {
	t.Helper()
	var first *logic.Position
	walk(t, puzzle, func(b *logic.Position, s *logic.Step) {
		if s.Technique == name && first == nil {
			board := *b
			first = &board
		}
	})
	if first == nil {
		t.Fatalf("%s does not need %s", puzzle, name)
	}
	return first
}

const hardPuzzle = "..96....37...1.8.9.3...4.....5...476.4...9..82...........5...3..7..8....1....2..7"

// Grade has one search for all its steps, which carries results from each to the next.
func TestOneSearchTakesTheStepsOfMany(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 2 {
		puzzle := sudokutest.Line(sudokutest.Shuffle(sudokutest.FromLine(hardPuzzle), random))
		search := technique.NewSearch(t.Context())
		steps := func(search *technique.Search, p *logic.Position) (all []string) {
			search.SkipProofs = true
			for step := range search.Steps(technique.Named("dynamic-plus"), p) {
				all = append(all, notation(step))
			}
			return all
		}
		walk(t, puzzle, func(p *logic.Position, taken *logic.Step) {
			if taken.Rating < 88 {
				return
			}
			if diff := cmp.Diff(steps(technique.NewSearch(t.Context()), p), steps(search, p)); diff != "" {
				t.Fatalf("%s, before %s (-want +got):\n%s", puzzle, notation(taken), diff)
			}
		})
	}
}

// Wherever the context ends, in the search or in the proof, no half-made step
// comes out, and the next search is none the worse.
func TestContextEndsAnywhere(t *testing.T) {
	t.Parallel()
	b := positionFor(t, hardPuzzle, "dynamic-plus")
	nested := technique.Named("nested-1")
	const plenty = 1 << 30
	whole := &sudokutest.Fuse{Context: t.Context(), Left: plenty}
	want := Find(whole, nested, b)
	looks := plenty - whole.Left
	for _, lasts := range []int{0, 1, 2, 30, looks / 2, looks - 3, looks - 2, looks - 1} {
		ctx := &sudokutest.Fuse{Context: t.Context(), Left: lasts}
		if s := Find(ctx, nested, b); s != nil || ctx.Left != -1 {
			t.Errorf("context ended after %d looks: found %v after %d", lasts, s, lasts-ctx.Left)
		}
	}
	if got := Find(t.Context(), nested, b); notation(got) != notation(want) {
		t.Errorf("afterwards the step is %s, want %s", notation(got), notation(want))
	}
	g := sudokutest.FromLine(hardPuzzle)
	for lasts := 0; lasts < 100; lasts += 1 + lasts/2 {
		if r, _, err := Grade(&sudokutest.Fuse{Context: t.Context(), Left: lasts}, &g); !errors.Is(err, context.Canceled) {
			t.Errorf("context ended after %d looks: Grade = %d, %v", lasts, r, err)
		}
	}
}

func TestLastRungEndsWhereNothingFollows(t *testing.T) {
	t.Parallel()
	// The four empty cells can be filled in two ways.
	g := sudokutest.FromLine("135297864982416753764385192218739645597864231643152978426571389359628417871943526")
	for _, cell := range []int{0, 4, 9, 13} {
		g[cell/9][cell%9] = 0
	}
	if n := len(sudokutest.Oracle(g, 3)); n != 2 {
		t.Fatalf("the grid has %d solutions, want 2", n)
	}
	if r, _, err := Grade(t.Context(), &g); !errors.Is(err, errNoStep) {
		t.Errorf("Grade = %d, %v; want %v", r, err, errNoStep)
	}
}

func TestRatingDoesNotAllocate(t *testing.T) {
	c := newClimber(t.Context())
	for _, line := range samples(t)[:5] {
		g := sudokutest.FromLine(line)
		allocations := sudokutest.Allocations(func() {
			if _, _, err := c.climb(&g, noCeiling, noCeiling); err != nil {
				t.Fatal(err)
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations", line[:81], allocations)
		}
	}
}

func TestStepsHaveDistinctEffects(t *testing.T) {
	t.Parallel()
	repeats := 0
	for _, line := range samples(t)[:10] {
		walk(t, line, func(p *logic.Position, taken *logic.Step) {
			if taken.Rating > 70 {
				return
			}
			row := technique.Named(taken.Technique)
			found, yielded := map[logic.Effect]int{}, map[logic.Effect]int{}
			for step := range technique.NewSearch(t.Context()).Steps(row, p) {
				repeats += found[step.Effect()]
				found[step.Effect()] = 1
			}
			for step := range Steps(t.Context(), row, p) {
				yielded[step.Effect()]++
			}
			if !maps.Equal(found, yielded) {
				t.Fatalf("%s: %s does not yield each of its %d effects once", line[:81], row.Name, len(found))
			}
		})
	}
	if repeats == 0 {
		t.Error("no finder repeated an effect, so nothing was tested")
	}
}
