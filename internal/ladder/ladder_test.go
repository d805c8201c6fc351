package ladder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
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
func notation(s *Step) string {
	var effects []string
	write := func(list []Candidate, sign string) {
		for _, c := range slices.Sorted(slices.Values(list)) {
			effects = append(effects, fmt.Sprintf("%d%d%s%d", c.Cell()/9+1, c.Cell()%9+1, sign, c.Digit()+1))
		}
	}
	write(s.Place, "=")
	write(s.Remove, "-")
	text := fmt.Sprintf("%d.%d|%s", s.Rating/10, s.Rating%10, strings.Join(effects, ","))
	if s.Complexity != 0 {
		text += "|" + strconv.Itoa(s.Complexity)
	}
	return text
}

func withoutName(step string) string {
	return strings.Join(slices.Delete(strings.Split(step, "|"), 1, 2), "|")
}

// walk solves a puzzle, and shows visit each step before it is taken.
func walk(t *testing.T, puzzle string, visit func(b *Board, s *Step)) {
	t.Helper()
	g := sudokutest.FromLine(puzzle)
	s := newSolver(t.Context())
	s.board.Load(&g, nil)
	for rung := OnlyChoice; s.board.empty > 0; rung++ {
		if rung > Nested4 {
			t.Fatalf("%s: no rung has a step", puzzle[:81])
		}
		if s.find(rung, noCeiling) {
			visit(&s.board, &s.step.Step)
			s.board.apply(&s.step.Step)
			rung = 0
		}
	}
}

func checkSteps(t *testing.T, lines []string) {
	t.Helper()
	for _, line := range lines {
		var got, want []string
		walk(t, line, func(_ *Board, s *Step) { got = append(got, notation(s)) })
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
	t.Run("samples", func(t *testing.T) { checkSteps(t, samples(t)) })
	t.Run("corpus", func(t *testing.T) { checkSteps(t, sudokutest.Lines(t, "ratings/steps.tsv")) })
}

// Each line has a puzzle, a nested rung, and all the steps that Sudoku Explainer
// finds with it where the puzzle first needs dynamic chains. They show more of how
// lemmas are chosen and counted than the best step does.
func TestNestedRungsFindSudokuExplainersSteps(t *testing.T) {
	for _, line := range testdata(t, "nested.tsv") {
		fields := strings.Split(line, "\t")
		rung, err := strconv.Atoi(fields[1])
		if err != nil {
			t.Fatal(err)
		}
		c := chainer{clock: &clock{ctx: t.Context()}}
		c.search(positionFor(t, fields[0], DynamicChains), Rung(rung), noCeiling, true)
		var got []string
		for i := range c.found {
			var d draft
			c.describe(&d, &c.found[i])
			got = append(got, notation(&d.Step))
		}
		if diff := cmp.Diff(fields[2:], got); diff != "" {
			t.Errorf("%s, rung %d (-want +got):\n%s", fields[0], rung, diff)
		}
	}
}

func TestBonus(t *testing.T) {
	thresholds := []int{4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024}
	for complexity := range 1026 {
		want, _ := slices.BinarySearch(thresholds, complexity-2)
		if got := bonus(complexity); got != want {
			t.Errorf("bonus(%d) = %d, want %d", complexity, got, want)
		}
	}
	for i, threshold := range thresholds {
		if got := longest(i); got != threshold+2 {
			t.Errorf("longest(%d) = %d, want %d", i, got, threshold+2)
		}
	}
}

// Within stops at the first rung whose floor is too high.
func TestFloorsNeverFall(t *testing.T) {
	for rung := OnlyChoice; rung < Nested4; rung++ {
		if rung.floor() > (rung + 1).floor() {
			t.Errorf("rung %d has floor %d, above the next rung's %d", rung, rung.floor(), (rung + 1).floor())
		}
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

func TestWithinAgreesWithRate(t *testing.T) {
	for _, line := range samples(t) {
		g := sudokutest.FromLine(line)
		r, err := Rate(t.Context(), &g)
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
		r, err := Rate(context.Background(), &g)
		if err != nil {
			t.Fatal(err)
		}
		for low := 0; low < 90; low += 7 {
			checkWithin(t, &g, r, low, 0)
			checkWithin(t, &g, r, low, low+rapid.IntRange(0, 30).Draw(t, "width"))
		}
	})
}

// A watchedContext counts the looks at it, and has ended after a number of them.
type watchedContext struct {
	context.Context
	looks, lasts int
}

func (c *watchedContext) Err() error {
	if c.looks++; c.looks > c.lasts {
		return context.Canceled
	}
	return nil
}

func TestWithinSparesTheChains(t *testing.T) {
	g := sudokutest.FromLine(hardPuzzle)
	for _, test := range []struct{ low, high, want int }{{50, 0, 0}, {65, 0, 0}, {10, 62, +1}} {
		// Chain searches look at the context often, so they would see this one end.
		got, err := Within(&watchedContext{Context: t.Context(), lasts: 10}, &g, test.low, test.high)
		if got != test.want || err != nil {
			t.Errorf("Within(%d, %d) = %d, %v; want %d", test.low, test.high, got, err, test.want)
		}
	}
}

func TestOccurs(t *testing.T) {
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

// positionFor returns the first board on which a puzzle needs the rung.
func positionFor(t *testing.T, puzzle string, rung Rung) *Board {
	t.Helper()
	var first *Board
	walk(t, puzzle, func(b *Board, s *Step) {
		if s.Rung == rung && first == nil {
			board := *b
			first = &board
		}
	})
	if first == nil {
		t.Fatalf("%s does not need rung %d", puzzle, rung)
	}
	return first
}

const hardPuzzle = "..96....37...1.8.9.3...4.....5...476.4...9..82...........5...3..7..8....1....2..7"

// Wherever the context ends, in the search or in the proof, no half-made step
// comes out, and the next search is none the worse.
func TestContextEndsAnywhere(t *testing.T) {
	b := positionFor(t, hardPuzzle, DynamicPlus)
	whole := &watchedContext{Context: t.Context(), lasts: 1 << 30}
	want, _ := Find(whole, b, Nested1)
	for _, lasts := range []int{0, 1, 2, 30, whole.looks / 2, whole.looks - 3, whole.looks - 2, whole.looks - 1} {
		ctx := &watchedContext{Context: t.Context(), lasts: lasts}
		if s, found := Find(ctx, b, Nested1); found || ctx.looks != lasts+1 {
			t.Errorf("context ended after %d looks: found %t (%s) after %d", lasts, found, notation(&s), ctx.looks)
		}
	}
	if got, _ := Find(t.Context(), b, Nested1); notation(&got) != notation(&want) {
		t.Errorf("afterwards the step is %s, want %s", notation(&got), notation(&want))
	}
	g := sudokutest.FromLine(hardPuzzle)
	for lasts := 0; lasts < 100; lasts += 1 + lasts/2 {
		if r, err := Rate(&watchedContext{Context: t.Context(), lasts: lasts}, &g); !errors.Is(err, context.Canceled) {
			t.Errorf("context ended after %d looks: Rate = %d, %v", lasts, r, err)
		}
	}
}

// No known puzzle gets past the last rung, so the level beyond it is tried on
// its own: where dynamic chains stall, it must go on soundly to the solution.
func TestDeeperNestingIsSound(t *testing.T) {
	g := sudokutest.FromLine(hardPuzzle)
	solution := sudokutest.Oracle(g, 1)[0]
	isTrue := func(x Candidate) bool { return int(solution[x.Cell()/9][x.Cell()%9]) == x.Digit()+1 }
	b := positionFor(t, hardPuzzle, DynamicPlus)
	c := chainer{clock: &clock{ctx: t.Context()}}
	c.prepare(b, Nested4+1, noCeiling, true)
	for x := range Candidate(numCandidates) {
		if !b.has(x) || isTrue(x) {
			continue
		}
		trace := c.follow(off(x))
		for _, e := range trace.entries {
			if e.node.isOn() != isTrue(e.node.candidate()) {
				t.Fatalf("candidate %d off gives the false node %d", x, e.node)
			}
		}
		if left := c.work.cellsUpTo(9); !left.empty() {
			t.Fatalf("candidate %d off leaves %d cells open", x, left.len())
		}
		if slices.ContainsFunc(trace.lemmas, func(l lemma) bool { return l.rung == Nested3 }) {
			return
		}
	}
	t.Error("the deeper level was never needed")
}

func TestLastRungEndsWhereNothingFollows(t *testing.T) {
	// The four empty cells can be filled in two ways.
	g := sudokutest.FromLine("135297864982416753764385192218739645597864231643152978426571389359628417871943526")
	for _, cell := range []int{0, 4, 9, 13} {
		g[cell/9][cell%9] = 0
	}
	if n := len(sudokutest.Oracle(g, 3)); n != 2 {
		t.Fatalf("the grid has %d solutions, want 2", n)
	}
	if r, err := Rate(t.Context(), &g); !errors.Is(err, errNoStep) {
		t.Errorf("Rate = %d, %v; want %v", r, err, errNoStep)
	}
}

func TestRatingDoesNotAllocate(t *testing.T) {
	s := newSolver(t.Context()) // held here, as the pool may drop what it is given
	for _, line := range samples(t)[:5] {
		g := sudokutest.FromLine(line)
		allocations := testing.AllocsPerRun(1, func() {
			if _, err := s.climb(&g, noCeiling, noCeiling); err != nil {
				t.Fatal(err)
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations", line[:81], allocations)
		}
	}
}
