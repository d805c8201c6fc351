package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
)

var (
	puzzle   = sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	solution = sudoku.MustParse("587134269432769815169258734923476158875312496641895327398541672216987543754623981")
)

// A probe is a strategy that calls a function and finds nothing.
type probe func(context.Context, sudoku.Grid)

func (probe) Name() string { return "probe" }

func (p probe) Find(ctx context.Context, b sudoku.Board) (sudoku.Step, bool) {
	p(ctx, b.Grid())
	return sudoku.Step{}, false
}

// A fakeClock moves only when it is read or told to.
type fakeClock struct{ now, cost, tick time.Duration }

func (f *fakeClock) read() time.Duration {
	f.now += f.cost
	return f.now.Truncate(f.tick)
}

// gridWith returns a grid with the first n digits of the solution.
func gridWith(n int) (g sudoku.Grid) {
	for i := range n {
		g[i/9][i%9] = solution[i/9][i%9]
	}
	return g
}

// sortedSet holds grids with 1 to n clues, in that order.
func sortedSet(n int) *Set {
	set := NewSet("sorted", 0)
	for i := range n {
		set.Add(gridWith(i + 1))
	}
	return set
}

func mustRun(t *testing.T, trial Trial, set *Set) Report {
	t.Helper()
	report, err := trial.Run(t.Context(), set)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestTimesLeaveOutTheClockAndInterruptions(t *testing.T) {
	fake := &fakeClock{cost: 40, tick: 1}
	calls := map[int]int{}
	work := probe(func(_ context.Context, g sudoku.Grid) {
		fake.now += time.Duration(100 * g.Clues())
		if calls[g.Clues()]++; calls[g.Clues()] <= 3 { // the counted call and two timed ones
			fake.now += time.Millisecond
		}
	})
	row := mustRun(t, Trial{Lists: []List{{work}}, Clock: calibrate(fake.read)}, sortedSet(61)).Rows[0]
	if got, want := [3]time.Duration{row.Median, row.P99, row.Worst}, [3]time.Duration{3100, 6100, 6100}; got != want {
		t.Errorf("times are %v, want %v", got, want)
	}
}

func TestPercentile(t *testing.T) {
	var times []time.Duration
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(200) {
		times = append(times, time.Duration(i+1))
	}
	for p, want := range map[int64]time.Duration{50: 100, 99: 198, 100: 200} {
		if got := percentile(times, p); got != want {
			t.Errorf("percentile %d is %d, want %d", p, got, want)
		}
	}
}

func TestNoGridIsTimedTwice(t *testing.T) {
	set, seen := NewSet("one", 0), map[sudoku.Grid]bool{}
	set.Add(puzzle)
	watch := probe(func(_ context.Context, g sudoku.Grid) {
		seen[g] = true
		if _, err := sudoku.Solve(g); err != nil || g.Clues() != puzzle.Clues() {
			t.Errorf("%v is not the puzzle in disguise: %v", g, err)
		}
	})
	mustRun(t, Trial{Lists: []List{{watch}, {watch}}, Clock: calibrate((&fakeClock{cost: 1}).read)}, set)
	if !seen[puzzle] || len(seen) != 1+2*rounds {
		t.Errorf("two lists saw %d grids, want the puzzle and %d others", len(seen), 2*rounds)
	}
}

func TestBudgetLeavesEveryListTheSamePuzzles(t *testing.T) {
	fake := &fakeClock{cost: 1}
	var seen [2][]int
	slow := func(i int) List {
		return List{probe(func(_ context.Context, g sudoku.Grid) {
			fake.now += time.Second
			seen[i] = append(seen[i], g.Clues())
		})}
	}
	// A long call is counted once and timed once, so each puzzle takes four seconds.
	report := mustRun(t, Trial{Lists: []List{slow(0), slow(1)}, Clock: calibrate(fake.read), Budget: 39 * time.Second}, sortedSet(60))
	if want := "sorted: 10 of 60 puzzles, picked at random"; report.title() != want {
		t.Errorf("title is %q, want %q", report.title(), want)
	}
	if !slices.Equal(seen[0], seen[1]) || slices.Max(seen[0]) <= 30 {
		t.Errorf("the lists saw puzzles %v", seen)
	}
}

func TestSamplesAreFair(t *testing.T) {
	const size, most, trials = 10, 4, 5000
	var counts [most][size]int
	random := rand.New(rand.NewPCG(1, 1))
	for range trials {
		set := &Set{most: most, random: random}
		for i := range size {
			set.Add(gridWith(i))
		}
		for place, g := range set.sample {
			counts[place][g.Clues()]++
		}
	}
	for place, row := range counts {
		if slices.Min(row[:]) < 420 || slices.Max(row[:]) > 580 {
			t.Errorf("place %d holds the puzzles %v times, want about 500 each", place, row)
		}
	}
}

func TestTimeoutIsAResult(t *testing.T) {
	endless := probe(func(ctx context.Context, _ sudoku.Grid) { <-ctx.Done() })
	report := mustRun(t, Trial{Lists: []List{{endless}}, Clock: SystemClock(), Timeout: time.Millisecond}, sortedSet(3))
	if row := report.Rows[0]; row.TimedOut != 3 || row.Solved != 0 || report.duration(row.Median) != ">1ms" {
		t.Errorf("got %+v", row)
	}
}

func TestCancellationIsNotAResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	trial := Trial{Lists: []List{{probe(func(context.Context, sudoku.Grid) { cancel() })}}, Clock: SystemClock(), Timeout: time.Hour}
	if _, err := trial.Run(ctx, sortedSet(3)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// hasty places any candidate as if it were proved.
type hasty struct{ sudoku.Technique }

func (h hasty) Find(ctx context.Context, b sudoku.Board) (sudoku.Step, bool) {
	step, found := sudoku.Search.Find(ctx, b)
	step.Guess = false
	return step, found
}

func TestWrongAnswerIsAnError(t *testing.T) {
	_, err := Trial{Lists: []List{{hasty{"hasty"}}}, Clock: SystemClock()}.Run(t.Context(), sortedSet(1))
	if err == nil || !strings.Contains(err.Error(), "wrong answer from hasty for 5....") {
		t.Errorf("got %v", err)
	}
}

func TestVerify(t *testing.T) {
	unsolvable, mistyped := puzzle, solution
	unsolvable[0][0], mistyped[0][0] = 1, 1
	cases := []struct {
		name           string
		puzzle, answer sudoku.Grid
		verdict        error
		right          bool
	}{
		{"solved", puzzle, solution, nil, true},
		{"ambiguous", sudoku.Grid{}, solution, sudoku.ErrMultipleSolutions, true},
		{"unsolvable", unsolvable, sudoku.Grid{}, sudoku.ErrNoSolution, true},
		{"stuck", puzzle, puzzle, sudoku.ErrStuck, true},
		{"wrong digit", puzzle, mistyped, nil, false},
		{"missed a solution", sudoku.Grid{}, solution, nil, false},
		{"missed the solution", puzzle, sudoku.Grid{}, sudoku.ErrNoSolution, false},
		{"stuck after a mistake", puzzle, unsolvable, sudoku.ErrStuck, false},
		{"bad step", puzzle, sudoku.Grid{}, sudoku.ErrBadStep, false},
	}
	for _, c := range cases {
		if err := verify(c.puzzle, c.answer, c.verdict); (err == nil) != c.right {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestCoarseClockIsNoticed(t *testing.T) {
	report := Report{Rows: []Row{{Median: time.Second}, {Median: 400}}}
	got := map[time.Duration]bool{}
	for _, tick := range []time.Duration{1, 100, time.Millisecond} {
		got[tick] = calibrate((&fakeClock{cost: 25, tick: tick}).read).TooCoarseFor(report)
	}
	if diff := cmp.Diff(map[time.Duration]bool{1: false, 100: false, time.Millisecond: true}, got); diff != "" {
		t.Errorf("too coarse, by tick (-want +got):\n%s", diff)
	}
}
