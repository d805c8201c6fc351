package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/conformance"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestPuzzlesWithoutOneSolutionGiveSolvesErrors(t *testing.T) {
	t.Parallel()
	check := func(ctx context.Context, t rapid.TB, g sudoku.Grid) {
		_, want := sudoku.SolveContext(ctx, g)
		_, explain := sudoku.Explain(ctx, g, sudoku.AllowMultiple())
		_, hint := sudoku.Hint(ctx, g)
		_, rate := sudoku.Rate(ctx, g)
		errs := []error{explain, hint, rate}
		if ctx.Err() == nil {
			_, mistakes := sudoku.Mistakes(g, g)
			errs = append(errs, mistakes)
		}
		for i, err := range errs {
			if (err == nil) != (want == nil) || err != nil && err.Error() != want.Error() {
				t.Fatalf("%v: call %d gives %v, want %v", g, i, err, want)
			}
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	check(ended, t, searchPuzzle)
	check(t.Context(), t, sudoku.Grid{{10}})
	rapid.Check(t, func(t *rapid.T) { check(context.Background(), t, sudokutest.Any(t)) })
}

func TestFullGridNeedsNothing(t *testing.T) {
	t.Parallel()
	full, err := sudoku.Solve(easyPuzzle)
	if err != nil {
		t.Fatal(err)
	}
	steps, err1 := sudoku.Explain(t.Context(), full)
	hint, err2 := sudoku.Hint(t.Context(), full)
	rating, err3 := sudoku.Rate(t.Context(), full)
	if err := errors.Join(err1, err2, err3); len(steps)+len(hint) != 0 || rating != 0 || err != nil {
		t.Errorf("got %v, %v, %v, %v", steps, hint, rating, err)
	}
}

// A scripted strategy offers whatever its function does.
type scripted func(b *sudoku.Board) (sudoku.Step, bool)

func (scripted) Name() string                                                 { return "scripted" }
func (s scripted) Find(_ context.Context, b sudoku.Board) (sudoku.Step, bool) { return s(&b) }

func TestExplainRefusesBadSteps(t *testing.T) {
	t.Parallel()
	solution, _ := sudoku.Solve(searchPuzzle)
	b, _ := sudoku.NewBoard(searchPuzzle)
	right := []sudoku.Candidate{{Digit: solution[0][0]}}
	wrong := []sudoku.Candidate{{Digit: (b.Candidates(sudoku.Cell{}) &^ sudoku.DigitsOf(solution[0][0])).Min()}}
	for cause, step := range map[string]sudoku.Step{
		"it places":          {Place: wrong},
		"it removes":         {Remove: right},
		"neither places":     {},
		"cannot follow from": {Place: right, Chains: [][]sudoku.Link{{{Candidate: right[0], From: []int{0}}}}},
		"out of range":       {Place: right, Chains: [][]sudoku.Link{{{}}}},
	} {
		option := sudoku.WithStrategies(scripted(func(*sudoku.Board) (sudoku.Step, bool) { return step, true }))
		_, explain := sudoku.Explain(t.Context(), searchPuzzle, option)
		_, hint := sudoku.Hint(t.Context(), searchPuzzle, option)
		for _, err := range []error{explain, hint} {
			if !errors.Is(err, sudoku.ErrBadStep) || !strings.Contains(err.Error(), `"scripted"`) || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want ErrBadStep with the strategy's name and %q", err, cause)
			}
		}
	}
	for _, bad := range []sudoku.Strategy{nil, sudoku.Technique("telepathy")} {
		if _, err := sudoku.Explain(t.Context(), easyPuzzle, sudoku.WithStrategies(bad)); !errors.Is(err, sudoku.ErrBadStep) {
			t.Errorf("strategy %v: got %v, want ErrBadStep", bad, err)
		}
	}
}

func TestExplainKeepsStepsOfAStrategyThatReusesItsSlices(t *testing.T) {
	t.Parallel()
	place := make([]sudoku.Candidate, 1)
	thrifty := scripted(func(b *sudoku.Board) (sudoku.Step, bool) {
		s, ok := sudoku.Elimination.Find(t.Context(), *b)
		copy(place, s.Place)
		return sudoku.Step{Place: place}, ok
	})
	steps, err := sudoku.Explain(t.Context(), easyPuzzle, sudoku.WithStrategies(thrifty))
	if err != nil {
		t.Fatal(err)
	}
	conformance.CheckExplanation(t, easyPuzzle, steps)
}

func TestExplainReturnsItsProgressWhenStuck(t *testing.T) {
	t.Parallel()
	singles := sudoku.WithStrategies(sudoku.OnlyChoice, sudoku.Elimination)
	want, _ := sudoku.Solve(searchPuzzle, singles)
	steps, err := sudoku.Explain(t.Context(), searchPuzzle, singles)
	got := conformance.Replay(t, searchPuzzle, steps, func(*sudoku.Board, sudoku.Step) {})
	if !errors.Is(err, sudoku.ErrStuck) || got != want || len(steps) == 0 {
		t.Errorf("got %v, %v; want %v, ErrStuck", got, err, want)
	}
}

func TestExplainWithGuesses(t *testing.T) {
	t.Parallel()
	var got sudoku.Stats
	steps, err := sudoku.Explain(t.Context(), searchPuzzle, sudoku.WithStrategies(basicStrategies...), sudoku.WithStats(&got))
	if err != nil {
		t.Fatal(err)
	}
	want := sudoku.Stats{Steps: map[sudoku.Technique]int{}}
	end := conformance.Replay(t, searchPuzzle, steps, func(_ *sudoku.Board, s sudoku.Step) {
		want.Steps[s.Technique]++
		if s.Technique != sudoku.Search {
			return
		}
		want.Guesses++
		if !s.Guess {
			want.Backtracks++
			if s.Detail != "wrong guess" || !strings.Contains(s.String(), "leads to no solution, so remove") {
				t.Errorf("a wrong guess reads %q, with the detail %q", s, s.Detail)
			}
		}
	})
	if err := sudoku.ValidateSolution(searchPuzzle, end); err != nil {
		t.Error(err)
	}
	if diff := cmp.Diff(want, got); diff != "" || want.Backtracks == 0 || want.Backtracks == want.Guesses {
		t.Errorf("want right and wrong guesses, all counted; got %+v (-want +got):\n%s", got, diff)
	}
}

func TestMistakes(t *testing.T) {
	t.Parallel()
	puzzle, solution := searchPuzzle, sudokutest.Oracle(searchPuzzle, 1)[0]
	rapid.Check(t, func(t *rapid.T) {
		random := sudokutest.Rand(t)
		var attempt sudoku.Grid
		var want []sudoku.Cell
		for c := range sudoku.AllCells() {
			switch d := solution[c.Row][c.Col]; random.IntN(12) {
			case 0:
				attempt[c.Row][c.Col] = (d+uint8(random.IntN(8)))%9 + 1
				want = append(want, c)
			case 1, 2, 3, 4, 5:
				attempt[c.Row][c.Col] = d
			}
		}
		if got, err := sudoku.Mistakes(puzzle, attempt); !slices.Equal(got, want) || err != nil {
			t.Fatalf("Mistakes(%v, %v) = %v, %v; want %v", puzzle, attempt, got, err, want)
		}
	})
	if _, err := sudoku.Mistakes(easyPuzzle, sudoku.Grid{{10}}); !errors.Is(err, sudoku.ErrRange) {
		t.Errorf("got %v for an entry of 10, want ErrRange", err)
	}
}

// BenchmarkExplainStops reports the longest that Explain ran past a deadline, on
// puzzles that need nested chains.
func BenchmarkExplainStops(b *testing.B) {
	puzzles := sudokutest.Puzzles(b, "hardest-11plus")
	var worst time.Duration
	for i := 0; b.Loop(); i++ {
		deadline := time.Now().Add(time.Duration(1+i*37%400) * time.Millisecond)
		ctx, cancel := context.WithDeadline(b.Context(), deadline)
		if _, err := sudoku.Explain(ctx, puzzles[i%len(puzzles)]); err != nil && !errors.Is(err, context.DeadlineExceeded) {
			b.Fatal(err)
		}
		worst = max(worst, time.Since(deadline))
		cancel()
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
}

// playByHints finishes a puzzle, and shows each hint with the board that it was for.
func playByHints(tb testing.TB, puzzle sudoku.Grid, show func(sudoku.Board, []sudoku.Step), opts ...sudoku.Option) {
	b, _ := sudoku.NewBoard(puzzle)
	for b.Grid().Clues() < 81 {
		hint, err := b.Hint(tb.Context(), opts...)
		if err != nil || len(hint) == 0 {
			tb.Fatalf("%v: Hint = %v, %v", puzzle, hint, err)
		}
		show(b, hint)
		for i, step := range hint {
			if err := b.Apply(step); err != nil || (len(step.Place) > 0) != (i == len(hint)-1) {
				tb.Fatalf("%v: step %d of %d: %v: %v", puzzle, i+1, len(hint), step, err)
			}
		}
	}
	if hint, err := b.Hint(tb.Context(), opts...); sudoku.Validate(b.Grid()) != nil || hint != nil || err != nil {
		tb.Fatalf("%v ends in %v, with the hint %v, %v", puzzle, b.Grid(), hint, err)
	}
}

// onOffer reports whether the steps can be taken from b, each as its technique offers it by then.
func onOffer(t *testing.T, b sudoku.Board, steps []sudoku.Step) bool {
	for _, want := range steps {
		found := false
		for step := range b.Steps(t.Context(), want.Technique) {
			missing := func(c sudoku.Candidate) bool { return !slices.Contains(step.Remove, c) }
			if found = slices.Equal(step.Place, want.Place) && !slices.ContainsFunc(want.Remove, missing); found {
				break
			}
		}
		if !found || b.Apply(want) != nil {
			return false
		}
	}
	return true
}

// checkNoShortcut fails if one step of a technique that the hint uses would free a single.
func checkNoShortcut(t *testing.T, b sudoku.Board, hint []sudoku.Step) {
	for _, used := range hint {
		for step := range b.Steps(t.Context(), used.Technique) {
			after := b
			if err := after.Apply(step); err != nil {
				t.Fatal(err)
			}
			for single := range after.Steps(t.Context(), sudoku.OnlyChoice, sudoku.Elimination) {
				t.Fatalf("%v: the hint has %d steps, but two would do: %v; %v", b.Grid(), len(hint), step, single)
			}
		}
	}
}

func TestHintsOnDiabolicalGamesAreShortAndTrue(t *testing.T) {
	t.Parallel()
	var lengths []int
	for seed := range 25 {
		puzzle := conformance.Diabolical(t, seed)
		solution, _ := sudoku.Solve(puzzle)
		playByHints(t, puzzle, func(b sudoku.Board, hint []sudoku.Step) {
			if len(hint) > 1 {
				lengths = append(lengths, len(hint))
			}
			if len(hint) > 2 {
				checkNoShortcut(t, b, hint)
			}
			if !slices.ContainsFunc(hint, func(s sudoku.Step) bool { return len(s.Chains) > 0 }) {
				if !onOffer(t, b, hint) {
					t.Errorf("%v: not on offer: %v", b.Grid(), hint)
				}
				for i := range len(hint) - 1 {
					if onOffer(t, b, slices.Delete(slices.Clone(hint), i, i+1)) {
						t.Errorf("%v: step %d is spare in %v", b.Grid(), i+1, hint)
					}
				}
			}
			for _, step := range hint {
				conformance.CheckSound(t, b, step, solution)
				_ = b.Apply(step) // playByHints checks it
			}
		})
	}
	if slices.Sort(lengths); lengths[len(lengths)/2] > 3 {
		t.Errorf("the hints of several steps have %v", lengths)
	}
}

func TestHintLeavesOutWhatThePlacementDoesNotNeed(t *testing.T) {
	t.Parallel()
	g := gridOf(".79.18...86.594..15.16..9.831.85.29..5...981..98..1.5368.9451..1..782..992.1..48.")
	b := conformance.MustBoard(t, g)
	var stats sudoku.Stats
	hint, err := b.Hint(t.Context(), sudoku.WithStats(&stats))
	if len(hint) != 2 || err != nil || !onOffer(t, b, hint) {
		t.Fatalf("Hint = %v, %v, want two steps", hint, err)
	}
	if len(stats.Steps) != 2 || stats.Steps[hint[0].Technique] != 1 || stats.Steps[hint[1].Technique] != 1 {
		t.Errorf("the statistics count %v", stats.Steps)
	}
}

func TestHintWithOtherStrategies(t *testing.T) {
	t.Parallel()
	solution, _ := sudoku.Solve(searchPuzzle)
	// oracle gives no evidence, so only asking it again shows what a placement needs.
	oracle := funcStrategy(func(b *sudoku.Board) (sudoku.Step, bool) {
		for c := range sudoku.AllCells() {
			if wrong := b.Candidates(c) &^ sudoku.DigitsOf(solution[c.Row][c.Col]); wrong != 0 {
				return sudoku.Step{Remove: []sudoku.Candidate{{Cell: c, Digit: wrong.Min()}}}, true
			}
		}
		return sudoku.Step{}, false
	})
	for _, list := range [][]sudoku.Strategy{{sudoku.Elimination, oracle}, {sudoku.Search}, basicStrategies, sudoku.Ladder()} {
		playByHints(t, searchPuzzle, func(sudoku.Board, []sudoku.Step) {}, sudoku.WithStrategies(list...))
	}

	b := conformance.MustBoard(t, searchPuzzle)
	for want, strategy := range map[error]sudoku.Strategy{
		sudoku.ErrStuck:   sudoku.NakedQuad,
		sudoku.ErrBadStep: always(sudoku.Step{Remove: []sudoku.Candidate{{Digit: solution[0][0]}}}),
	} {
		if _, err := b.Hint(t.Context(), sudoku.WithStrategies(strategy)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", strategy.Name(), err, want)
		}
	}
}

// One operation is one diabolical game, played by hints alone.
func BenchmarkBoardHint(b *testing.B) {
	var times []time.Duration
	var lengths []int
	for seed := 0; b.Loop(); seed++ {
		puzzle := conformance.Diabolical(b, seed)
		start := time.Now()
		playByHints(b, puzzle, func(_ sudoku.Board, hint []sudoku.Step) {
			if times = append(times, time.Since(start)); len(hint) > 1 {
				lengths = append(lengths, len(hint))
			}
			start = time.Now()
		})
	}
	slices.Sort(times)
	slices.Sort(lengths)
	b.ReportMetric(times[len(times)*999/1000].Seconds()*1000, "p99.9-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "slowest-ms")
	b.ReportMetric(float64(lengths[len(lengths)/2]), "median-steps")
	b.ReportMetric(float64(lengths[len(lengths)-1]), "most-steps")
}

// Uniqueness techniques would take the marks' word that no second solution exists.
func TestStepsAreSoundWhenMarksMakeTheSolutionUnique(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		b, solutions := fewSolutions(t)
		for _, other := range solutions[1:] {
			for c := range sudoku.AllCells() {
				if d := other[c.Row][c.Col]; d != solutions[0][c.Row][c.Col] && withinMarks(&b, other) {
					strike(t, &b, c, d)
				}
			}
		}
		steps, err := b.Explain(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range steps {
			for offered := range b.Steps(t.Context(), sudoku.UniqueLoop, sudoku.BUG) {
				conformance.CheckSound(t, b, offered, solutions[0])
			}
			if err := b.Apply(step); err != nil {
				t.Fatal(err)
			}
		}
		if b.Grid() != solutions[0] {
			t.Fatalf("the steps lead to %v", b.Grid())
		}
	})
}

func TestStepsYieldsEachEffectOnce(t *testing.T) {
	t.Parallel()
	b := conformance.MustBoard(t, easyPuzzle)
	seen := map[string]bool{}
	for step := range b.Steps(t.Context()) {
		effect := fmt.Sprint(step.Place, step.Remove)
		if seen[effect] {
			t.Errorf("again: %v", step)
		}
		seen[effect] = true
	}
	for c := range b.CellsWith(1) {
		if single := []sudoku.Candidate{{Cell: c, Digit: b.Candidates(c).Min()}}; !seen[fmt.Sprint(single, []sudoku.Candidate{})] {
			t.Errorf("no step places %v", single)
		}
	}
}

func TestStepsOfOtherStrategies(t *testing.T) {
	t.Parallel()
	b := conformance.MustBoard(t, easyPuzzle)
	steps := b.Steps(t.Context(), nil, sudoku.Technique("magic"), always(sudoku.Step{Remove: marks(119)}))
	b = sudoku.Board{} // the steps are those of the board as it was
	for range 2 {
		if got := slices.Collect(steps); len(got) != 1 || got[0].String() != "by mine, remove 9 from r1c1" {
			t.Errorf("got %v", got)
		}
	}
}
