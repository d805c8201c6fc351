package sudoku_test

import (
	"context"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// sampleLines returns puzzles that between them need nearly every technique, each
// followed by Sudoku Explainer's steps.
func sampleLines(tb testing.TB) []string {
	tb.Helper()
	data, err := os.ReadFile("testdata/steps.tsv")
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

var explanations sync.Map // of the samples, as several tests read them

func explanationOf(t *testing.T, line string) []sudoku.Step {
	t.Helper()
	if steps, ok := explanations.Load(line); ok {
		return steps.([]sudoku.Step)
	}
	steps, err := sudoku.Explain(t.Context(), gridOf(line))
	if err != nil {
		t.Fatalf("Explain(%s): %v", line[:81], err)
	}
	explanations.Store(line, steps)
	return steps
}

// replay shows visit each step with the board that it is taken on, and returns the last board.
func replay(t rapid.TB, g sudoku.Grid, steps []sudoku.Step, visit func(*sudoku.Board, sudoku.Step)) sudoku.Grid {
	t.Helper()
	b, err := sudoku.NewBoard(g)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range steps {
		visit(&b, s)
		if err := b.Apply(s); err != nil {
			t.Fatalf("%v: %v: %v", g, s, err)
		}
	}
	return b.Grid()
}

func eachSampleStep(t *testing.T, visit func(*sudoku.Board, sudoku.Step)) {
	t.Helper()
	for _, line := range sampleLines(t) {
		replay(t, gridOf(line), explanationOf(t, line), visit)
	}
}

// checkExplanation replays steps, which must be proved, free of guesses and complete.
func checkExplanation(t *testing.T, g sudoku.Grid, steps []sudoku.Step) (hardest sudoku.Rating) {
	t.Helper()
	end := replay(t, g, steps, func(b *sudoku.Board, s sudoku.Step) {
		hardest = max(hardest, s.Rating)
		if len(s.Chains) > 0 {
			checkSound(t, *b, s)
		}
		if s.Guess {
			t.Errorf("%v: %v", g, s)
		}
	})
	if err := sudoku.ValidateSolution(g, end); err != nil {
		t.Errorf("%v: %v", g, err)
	}
	return hardest
}

func TestExplainAndRateFollowSudokuExplainer(t *testing.T) {
	for _, line := range sampleLines(t) {
		g, steps := gridOf(line), explanationOf(t, line)
		var got, want []string
		for _, s := range steps {
			got = append(got, s.Rating.String())
		}
		for _, step := range strings.Split(line, "\t")[1:] {
			want = append(want, strings.Split(step, "|")[0])
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v: ratings of the steps (-want +got):\n%s", g, diff)
		}
		hardest := checkExplanation(t, g, steps)
		if r, err := sudoku.Rate(t.Context(), g); r != hardest || err != nil {
			t.Errorf("Rate(%v) = %v, %v; want %v", g, r, err, hardest)
		}
	}
}

func TestRatedCorpus(t *testing.T) {
	for i, line := range sudokutest.Lines(t, "ratings/rated.tsv")[1:] {
		g, want := gridOf(line), strings.Split(line, "\t")[1:4]
		if r, err := sudoku.Rate(t.Context(), g); r.String() != want[0] || err != nil {
			t.Errorf("Rate(%v) = %v, %v; want %s", g, r, err, want[0])
		}
		if i%32 != 0 {
			continue
		}
		steps, err := sudoku.Explain(t.Context(), g)
		if err != nil {
			t.Fatalf("Explain(%v): %v", g, err)
		}
		var toFirstDigit sudoku.Rating
		for _, s := range steps[:1+slices.IndexFunc(steps, func(s sudoku.Step) bool { return len(s.Place) > 0 })] {
			toFirstDigit = max(toFirstDigit, s.Rating)
		}
		got := []string{checkExplanation(t, g, steps).String(), toFirstDigit.String(), steps[0].Rating.String()}
		if !slices.Equal(got, want) {
			t.Errorf("Explain(%v): ER, EP and ED are %v, want %v", g, got, want)
		}
	}
}

var howManyHardest = flag.Int("hardest", 0, "how many of the hardest known puzzles TestHardestPuzzles explains, at seconds each")

func TestHardestPuzzles(t *testing.T) {
	if *howManyHardest == 0 {
		t.Skip("-hardest is not set")
	}
	puzzles := sudokutest.Puzzles(t, "hardest-11plus")
	for i := range min(*howManyHardest, len(puzzles)) {
		g := sudoku.Grid(puzzles[i*max(len(puzzles) / *howManyHardest, 1)])
		steps, err := sudoku.Explain(t.Context(), g)
		if err != nil {
			t.Fatalf("Explain(%v): %v", g, err)
		}
		t.Log(g, checkExplanation(t, g, steps))
	}
}

func TestPuzzlesWithoutOneSolutionGiveSolvesErrors(t *testing.T) {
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

func TestHintOffersASingleWheneverThereIsOne(t *testing.T) {
	ahead, longer := 0, 0
	eachSampleStep(t, func(b *sudoku.Board, taken sudoku.Step) {
		if taken.Technique == sudoku.OnlyChoice || taken.Rating > 4.5 {
			return
		}
		game := b.Grid()
		fresh, _ := sudoku.NewBoard(game)
		_, naked := sudoku.Elimination.Find(t.Context(), fresh)
		_, hidden := sudoku.OnlyChoice.Find(t.Context(), fresh)
		if !naked && !hidden && game.Clues() < 35 {
			return // may take long
		}
		steps, err := sudoku.Hint(t.Context(), game)
		if err != nil {
			t.Fatalf("Hint(%v): %v", game, err)
		}
		if after := replay(t, game, steps, func(*sudoku.Board, sudoku.Step) {}); after.Clues() != game.Clues()+1 || steps[len(steps)-1].Place == nil {
			t.Errorf("Hint(%v) = %v, which does not end with its one placement", game, steps)
		}
		if single := steps[0].Technique == sudoku.OnlyChoice || steps[0].Technique == sudoku.Elimination; single != (naked || hidden) {
			t.Errorf("Hint(%v) starts with %s", game, steps[0].Technique)
		}
		if naked && taken.Technique == sudoku.DirectHiddenPair {
			ahead++
		}
		longer += len(steps) - 1
	})
	if ahead == 0 || longer == 0 {
		t.Errorf("%d singles came ahead of a direct pattern and %d steps ahead of a placement; want some of each", ahead, longer)
	}
}

// A scripted strategy offers whatever its function does.
type scripted func(b *sudoku.Board) (sudoku.Step, bool)

func (scripted) Name() string                                                 { return "scripted" }
func (s scripted) Find(_ context.Context, b sudoku.Board) (sudoku.Step, bool) { return s(&b) }

func TestExplainRefusesBadSteps(t *testing.T) {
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
	checkExplanation(t, easyPuzzle, steps)
}

func TestExplainReturnsItsProgressWhenStuck(t *testing.T) {
	singles := sudoku.WithStrategies(sudoku.OnlyChoice, sudoku.Elimination)
	want, _ := sudoku.Solve(searchPuzzle, singles)
	steps, err := sudoku.Explain(t.Context(), searchPuzzle, singles)
	got := replay(t, searchPuzzle, steps, func(*sudoku.Board, sudoku.Step) {})
	if !errors.Is(err, sudoku.ErrStuck) || got != want || len(steps) == 0 {
		t.Errorf("got %v, %v; want %v, ErrStuck", got, err, want)
	}
}

func TestExplainWithGuesses(t *testing.T) {
	var got sudoku.Stats
	steps, err := sudoku.Explain(t.Context(), searchPuzzle, sudoku.WithStrategies(basicStrategies...), sudoku.WithStats(&got))
	if err != nil {
		t.Fatal(err)
	}
	want := sudoku.Stats{Steps: map[sudoku.Technique]int{}}
	end := replay(t, searchPuzzle, steps, func(_ *sudoku.Board, s sudoku.Step) {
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

// BenchmarkRate rates the puzzles of the rated corpus that qqwing made.
func BenchmarkRate(b *testing.B) {
	var puzzles []sudoku.Grid
	var want []string
	for _, line := range sudokutest.Lines(b, "ratings/rated.tsv") {
		if strings.HasSuffix(line, "\tqqwing") {
			puzzles, want = append(puzzles, gridOf(line)), append(want, strings.Split(line, "\t")[1])
		}
	}
	for b.Loop() {
		for i, g := range puzzles {
			if r, err := sudoku.Rate(b.Context(), g); err != nil || r.String() != want[i] {
				b.Fatalf("Rate(%v) = %v, %v; want %s", g, r, err, want[i])
			}
		}
	}
	b.ReportMetric(float64(b.N*len(puzzles))/b.Elapsed().Seconds(), "puzzles/s")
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
