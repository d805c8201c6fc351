package sudoku_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/conformance"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestCountAndSolutions(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		g, limit := sudokutest.Any(t), rapid.IntRange(1, 40).Draw(t, "limit")
		want := len(sudokutest.Oracle(g, limit))
		for _, equivalent := range []sudoku.Grid{g, sudokutest.Shuffle(g, sudokutest.Rand(t))} {
			if n, err := sudoku.Count(t.Context(), equivalent, limit); n != want || err != nil {
				t.Fatalf("Count(%v, %d) = %d, %v, want %d", equivalent, limit, n, err, want)
			}
		}
		seen := map[sudoku.Grid]bool{}
		for solution, err := range sudoku.Solutions(t.Context(), g) {
			if err := errors.Join(err, sudoku.ValidateSolution(g, solution)); err != nil || seen[solution] {
				t.Fatalf("Solutions gave %v, %v; again: %t", solution, err, seen[solution])
			}
			if seen[solution] = true; len(seen) == limit {
				break
			}
		}
		if len(seen) != want {
			t.Fatalf("Solutions gave %d, want %d", len(seen), want)
		}
	})
}

// Counts this large span many calls to the engine. Each solution has one digit in
// an empty cell, so the counts by that digit must add up.
func TestLargeCountsAddUp(t *testing.T) {
	t.Parallel()
	g := searchPuzzle
	g[0][3], g[0][8], g[1][2] = 0, 0, 0
	all, err := sudoku.Count(t.Context(), g, -1)
	if all < 10000 || err != nil {
		t.Fatalf("Count = %d, %v", all, err)
	}
	listed, sum := 0, 0
	for range sudoku.Solutions(t.Context(), g) { //nolint:errcheck // an error would spoil the count
		listed++
	}
	for d := range uint8(9) {
		g[0][0] = d + 1
		n, _ := sudoku.Count(t.Context(), g, 0)
		sum += n
	}
	if listed != all || sum != all {
		t.Errorf("Count gives %d, Solutions %d and the parts %d", all, listed, sum)
	}
}

// The empty grid has some 10^21 solutions, so the deadline always comes first.
func TestContextStopsEndlessWork(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	if _, err := sudoku.Count(ctx, sudoku.Grid{}, 0); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("Count: %v", err)
	}
	ctx, cancel = context.WithCancel(t.Context())
	var errs []error
	for _, err := range sudoku.Solutions(ctx, sudoku.Grid{}) {
		errs = append(errs, err)
		cancel()
	}
	if !slices.Equal(errs, []error{nil, context.Canceled}) {
		t.Errorf("Solutions gave the errors %v", errs)
	}
	cancel()
}

func TestCountingRefusesCellsOutOfRange(t *testing.T) {
	t.Parallel()
	if _, err := sudoku.Count(t.Context(), sudoku.Grid{{10}}, 0); !errors.Is(err, sudoku.ErrRange) {
		t.Errorf("Count: %v", err)
	}
	var errs []error
	for _, err := range sudoku.Solutions(t.Context(), sudoku.Grid{{10}}) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || !errors.Is(errs[0], sudoku.ErrRange) {
		t.Errorf("Solutions gave the errors %v", errs)
	}
}

// A funcStrategy is a user's strategy.
type funcStrategy func(b *sudoku.Board) (sudoku.Step, bool)

func (funcStrategy) Name() string { return "mine" }

func (f funcStrategy) Find(_ context.Context, b sudoku.Board) (sudoku.Step, bool) { return f(&b) }

func always(step sudoku.Step) funcStrategy {
	return func(*sudoku.Board) (sudoku.Step, bool) { return step, true }
}

func TestBadStrategies(t *testing.T) {
	t.Parallel()
	for want, strategy := range map[string]sudoku.Strategy{
		`strategy "mine": bad step: it neither places nor removes anything`: always(sudoku.Step{}),
		`strategy "mine": bad step: 9 is not a candidate of r1c1`:           always(sudoku.Step{Remove: marks(119)}),
		`unknown strategy "magic"`:                                          sudoku.Technique("magic"),
		"strategy 1 of 2 is nil":                                            nil,
		"1 of 2 is nil":                                                     (*lastCell)(nil),
	} {
		got, err := sudoku.Solve(searchPuzzle, sudoku.WithStrategies(strategy, sudoku.Search))
		if !errors.Is(err, sudoku.ErrBadStep) || !strings.HasSuffix(err.Error(), want) || got != (sudoku.Grid{}) {
			t.Errorf("Solve = %v, %v, want %s", got, err, want)
		}
	}
}

func TestUnsoundStrategiesNeverGiveABadSolution(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		puzzle, random := sudokutest.Any(t), sudokutest.Rand(t)
		reckless := funcStrategy(func(b *sudoku.Board) (step sudoku.Step, found bool) {
			for range 1 + random.IntN(3) {
				cell := sudoku.Cell{Row: random.IntN(9), Col: random.IntN(9)}
				if d := b.Candidates(cell).Min(); d != 0 && random.IntN(8) == 0 {
					effect := []*[]sudoku.Candidate{&step.Place, &step.Remove}[random.IntN(2)]
					*effect, found = append(*effect, sudoku.Candidate{Cell: cell, Digit: d}), true
				}
			}
			*b = sudoku.Board{} // its own copy
			return step, found
		})
		got, err := sudoku.Solve(puzzle, sudoku.WithStrategies(reckless, sudoku.OnlyChoice, sudoku.Search), sudoku.AllowMultiple())
		if !errors.Is(err, sudoku.ErrNoSolution) {
			conformance.CheckOutcome(t, puzzle, got, err, 1)
		}
	})
}

func TestOwnBranchingRule(t *testing.T) {
	t.Parallel()
	trial := make([]sudoku.Candidate, 1) // reused, as a thrifty strategy might
	firstCell := funcStrategy(func(b *sudoku.Board) (sudoku.Step, bool) {
		for c := range sudoku.AllCells() {
			if trial[0] = (sudoku.Candidate{Cell: c, Digit: b.Candidates(c).Min()}); trial[0].Digit != 0 {
				break
			}
		}
		return sudoku.Step{Place: trial, Guess: true}, true
	})
	var stats sudoku.Stats
	got, err := sudoku.Solve(searchPuzzle, sudoku.WithStrategies(sudoku.Elimination, firstCell), sudoku.WithStats(&stats))
	conformance.CheckOutcome(t, searchPuzzle, got, err, 1)
	if stats.Guesses == 0 || stats.Steps["mine"] != stats.Guesses {
		t.Errorf("%d guesses, and the steps %v", stats.Guesses, stats.Steps)
	}
}

func TestStuckKeepsNoGuess(t *testing.T) {
	t.Parallel()
	guessOnce := funcStrategy(func(b *sudoku.Board) (sudoku.Step, bool) {
		return sudoku.Step{Place: marks(111), Guess: true}, b.Candidates(sudoku.Cell{}).Has(1)
	})
	for _, list := range [][]sudoku.Strategy{{guessOnce}, {}, nil} {
		if got, err := sudoku.Solve(searchPuzzle, sudoku.WithStrategies(list...)); got != searchPuzzle || !errors.Is(err, sudoku.ErrStuck) {
			t.Errorf("Solve = %v, %v", got, err)
		}
	}
}

func TestGivingUpIsNotBeingStuck(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	quitter := funcStrategy(func(*sudoku.Board) (sudoku.Step, bool) {
		cancel()
		return sudoku.Step{}, false
	})
	if got, err := sudoku.SolveContext(ctx, easyPuzzle, sudoku.WithStrategies(quitter)); got != (sudoku.Grid{}) || !errors.Is(err, context.Canceled) {
		t.Errorf("SolveContext = %v, %v", got, err)
	}
}

type uniqueOnly struct{ funcStrategy }

func (uniqueOnly) AssumesUnique() bool { return true }

func TestAssumesUnique(t *testing.T) {
	t.Parallel()
	for puzzle, want := range map[sudoku.Grid]bool{easyPuzzle: true, {{1}}: false} {
		asked := false
		spy := uniqueOnly{func(*sudoku.Board) (sudoku.Step, bool) {
			asked = true
			return sudoku.Step{}, false
		}}
		if _, err := sudoku.Solve(puzzle, sudoku.WithStrategies(spy, sudoku.Search), sudoku.AllowMultiple()); err != nil || asked != want {
			t.Errorf("Solve(%v): %v; asked: %t, want %t", puzzle, err, asked, want)
		}
	}
}

var searches = []sudoku.Technique{sudoku.Search, sudoku.PlainSearch}

func TestAChoiceWithOneWayIsNoGuess(t *testing.T) {
	t.Parallel()
	solution, err := sudoku.Solve(easyPuzzle)
	if err != nil {
		t.Fatal(err)
	}
	oneEmpty := solution
	oneEmpty[3][4] = 0
	for _, search := range searches {
		for puzzle, empty := range map[sudoku.Grid]int{oneEmpty: 1, easyPuzzle: strings.Count(easyPuzzle.String(), ".")} {
			var solved, explained sudoku.Stats
			got, err := sudoku.Solve(puzzle, sudoku.WithStrategies(search), sudoku.WithStats(&solved))
			conformance.CheckOutcome(t, puzzle, got, err, 1)
			if _, err := sudoku.Explain(t.Context(), puzzle, sudoku.WithStrategies(search), sudoku.WithStats(&explained)); err != nil {
				t.Fatal(err)
			}
			for _, stats := range []sudoku.Stats{solved, explained} {
				if stats.Guesses != 0 || stats.Backtracks != 0 || stats.Steps[search] != empty {
					t.Errorf("%s on %d empty cells: %+v", search, empty, stats)
				}
			}
		}
	}
}

func TestAForcedMoveReadsAsASingle(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		search, single sudoku.Technique
		puzzle         sudoku.Grid
	}{
		{sudoku.Search, sudoku.Elimination, sudoku.Grid{{1, 2, 3}, {4, 5, 6}, {7, 8}}},
		{sudoku.PlainSearch, sudoku.Elimination, sudoku.Grid{{1, 2, 3}, {4, 5, 6}, {7, 8}}},
		{sudoku.Search, sudoku.OnlyChoice, sudoku.Grid{1: {3: 1}, 2: {6: 1}, 3: {1: 1}, 6: {2: 1}}},
	} {
		b := conformance.MustBoard(t, c.puzzle)
		got, _ := c.search.Find(t.Context(), b)
		want, found := c.single.Find(t.Context(), b)
		if !found || got.String() != want.String() || got.Nudge() != want.Nudge() || got.Notation() != want.Notation() {
			t.Errorf("%s says %q, %q and %q; %s says %q", c.search, got, got.Nudge(), got.Notation(), c.single, want)
		}
	}
}

func TestPlainSearchTakesTheFirstCellWithFewestCandidates(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		b, err := sudoku.NewBoard(sudokutest.Any(t))
		if err != nil {
			return
		}
		var want []sudoku.Candidate
		fewest := 10
		for c := range sudoku.AllCells() {
			if digits := b.Candidates(c); digits != 0 && digits.Len() < fewest {
				want, fewest = []sudoku.Candidate{{Cell: c, Digit: digits.Min()}}, digits.Len()
			}
		}
		step, found := sudoku.PlainSearch.Find(t.Context(), b)
		if !slices.Equal(step.Place, want) || found != (want != nil) || step.Guess != (found && fewest > 1) {
			t.Fatalf("got %v, want %v, which is one of %d candidates", step, want, fewest)
		}
	})
}

func TestEitherSearchIsEnoughAlone(t *testing.T) {
	t.Parallel()
	for _, search := range searches {
		alone := sudoku.WithStrategies(search)
		for _, puzzle := range []sudoku.Grid{searchPuzzle, {}, {{1, 2, 3, 4, 5, 6, 7, 8}, {8: 9}}} {
			got, err := sudoku.Solve(puzzle, alone)
			conformance.CheckOutcome(t, puzzle, got, err, len(sudokutest.Oracle(puzzle, 2)))
		}
		b := conformance.MustBoard(t, searchPuzzle)
		if steps := slices.Collect(b.Steps(t.Context(), search)); len(steps) != 1 || steps[0].Technique != search {
			t.Errorf("%s offers %v", search, steps)
		}
		for b.Grid() != mustSolve(t, searchPuzzle) {
			hint, err := b.Hint(t.Context(), alone)
			if err != nil || len(hint) == 0 {
				t.Fatalf("%s hints %v, %v", search, hint, err)
			}
			for _, step := range hint {
				if err := b.Apply(step); err != nil {
					t.Fatalf("%s hints %v: %v", search, step, err)
				}
			}
		}
	}
}

func TestStuckKeepsTheForcedMovesOfASearch(t *testing.T) {
	t.Parallel()
	puzzle := searchPuzzle
	want, _ := sudoku.Solve(puzzle, sudoku.WithStrategies(sudoku.Elimination, sudoku.OnlyChoice))
	guessed := false
	guessOnce := funcStrategy(func(b *sudoku.Board) (sudoku.Step, bool) {
		step, found := sudoku.Search.Find(t.Context(), *b)
		found, guessed = found && !guessed, guessed || step.Guess
		return step, found
	})
	if got, err := sudoku.Solve(puzzle, sudoku.WithStrategies(guessOnce)); got != want || got == puzzle || !errors.Is(err, sudoku.ErrStuck) {
		t.Errorf("Solve = %v, %v, want %v", got, err, want)
	}
}

func TestAStrategysPanicReachesTheCaller(t *testing.T) {
	t.Parallel()
	value, b := new(int), conformance.MustBoard(t, easyPuzzle)
	broken := funcStrategy(func(*sudoku.Board) (sudoku.Step, bool) { panic(value) })
	option := sudoku.WithStrategies(broken)
	for name, call := range map[string]func(){
		"Solve":       func() { _, _ = sudoku.Solve(easyPuzzle, option) },
		"Explain":     func() { _, _ = sudoku.Explain(t.Context(), easyPuzzle, option) },
		"Board.Hint":  func() { _, _ = b.Hint(t.Context(), option) },
		"Board.Steps": func() { _ = slices.Collect(b.Steps(t.Context(), broken)) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := recover(); got != value {
					t.Errorf("recovered %v, want %v", got, value)
				}
			}()
			call()
		})
	}
}
