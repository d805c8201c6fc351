package sudoku_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
)

func diabolical(tb testing.TB, seed int) sudoku.Grid {
	puzzle, err := sudoku.Generate(tb.Context(), uint64(seed), sudoku.GenerateOptions{Difficulty: sudoku.Diabolical})
	if err != nil {
		tb.Fatal(err)
	}
	return puzzle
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
	var lengths []int
	for seed := range 25 {
		puzzle := diabolical(t, seed)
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
				checkSound(t, b, step, solution)
				_ = b.Apply(step) // playByHints checks it
			}
		})
	}
	if slices.Sort(lengths); lengths[len(lengths)/2] > 3 {
		t.Errorf("the hints of several steps have %v", lengths)
	}
}

func TestHintLeavesOutWhatThePlacementDoesNotNeed(t *testing.T) {
	g := gridOf(".79.18...86.594..15.16..9.831.85.29..5...981..98..1.5368.9451..1..782..992.1..48.")
	b := mustBoard(t, g)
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

	b := mustBoard(t, searchPuzzle)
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
		puzzle := diabolical(b, seed)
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
