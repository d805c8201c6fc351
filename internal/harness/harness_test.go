package harness

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// A probe is a solver that calls a function and is then stuck.
type probe func(context.Context, Grid)

func (p probe) Count(ctx context.Context, g Grid) (Grid, error) { return p.Solve(ctx, g) }

func (p probe) Solve(ctx context.Context, g Grid) (Grid, error) {
	p(ctx, g)
	return g, ctx.Err()
}

func (probe) Check(context.Context, Grid, Grid, Grid, error) (bool, error) { return true, nil }

// A fakeClock moves only when it is read or told to.
type fakeClock struct{ now, cost, tick time.Duration }

func (f *fakeClock) read() time.Duration {
	f.now += f.cost
	return f.now.Truncate(f.tick)
}

// sortedSet holds grids with 1 to n clues, in that order.
func sortedSet(n int) (set []Grid) {
	var g Grid
	for i := range n {
		g[i/9][i%9] = uint8(i%9 + 1)
		set = append(set, g)
	}
	return set
}

func clues(g Grid) (n int) {
	for i := range 81 {
		n += int(min(g[i/9][i%9], 1))
	}
	return n
}

func mustRun(t *testing.T, trial Trial, set []Grid) (int, []Result) {
	t.Helper()
	done, results, err := trial.Run(t.Context(), set)
	if err != nil {
		t.Fatal(err)
	}
	return done, results
}

func TestTimesLeaveOutTheClockAndInterruptions(t *testing.T) {
	fake := &fakeClock{cost: 40, tick: 1}
	calls := map[int]int{}
	work := probe(func(_ context.Context, g Grid) {
		fake.now += time.Duration(100 * clues(g))
		if calls[clues(g)]++; calls[clues(g)] <= 3 { // the counted call and two timed ones
			fake.now += time.Millisecond
		}
	})
	_, results := mustRun(t, Trial{Solvers: []Solver{work}, Clock: calibrate(fake.read)}, sortedSet(61))
	if want := (Result{Median: 3100, P99: 6100, Worst: 6100}); results[0] != want {
		t.Errorf("got %v, want %v", results[0], want)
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

func TestBudgetLeavesEverySolverTheSamePuzzles(t *testing.T) {
	fake := &fakeClock{cost: 1}
	var seen [2][]int
	slow := func(i int) Solver {
		return probe(func(_ context.Context, g Grid) {
			fake.now += time.Second
			seen[i] = append(seen[i], clues(g))
		})
	}
	// A long call is counted once and timed once, so each puzzle takes four seconds.
	done, _ := mustRun(t, Trial{Solvers: []Solver{slow(0), slow(1)}, Clock: calibrate(fake.read), Budget: 39 * time.Second}, sortedSet(60))
	if done != 10 || !slices.Equal(seen[0], seen[1]) {
		t.Errorf("%d puzzles are done, want 10; the solvers saw %v", done, seen)
	}
}

func TestSample(t *testing.T) {
	set := sortedSet(80)
	all, few := Sample(set, 0), Sample(set, 10)
	byClues := func(a, b Grid) int { return clues(a) - clues(b) }
	if !slices.Equal(few, all[:10]) || clues(slices.MinFunc(few, byClues)) > 30 || clues(slices.MaxFunc(few, byClues)) < 50 {
		t.Errorf("the sample is not spread over the set: %v", few)
	}
	if slices.SortFunc(all, byClues); !slices.Equal(all, set) || len(Sample(set, 99)) != 80 {
		t.Error("a whole sample is not the set")
	}
}

func TestTimeoutIsAResult(t *testing.T) {
	endless := probe(func(ctx context.Context, _ Grid) { <-ctx.Done() })
	_, results := mustRun(t, Trial{Solvers: []Solver{endless}, Clock: SystemClock(), Timeout: time.Millisecond}, sortedSet(3))
	if want := (Result{TimedOut: 3, Median: time.Millisecond, P99: time.Millisecond, Worst: time.Millisecond}); results[0] != want {
		t.Errorf("got %+v", results[0])
	}
}

func TestCancellationIsNotAResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	trial := Trial{Solvers: []Solver{probe(func(context.Context, Grid) { cancel() })}, Clock: SystemClock(), Timeout: time.Hour}
	if _, _, err := trial.Run(ctx, sortedSet(3)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCoarseClockIsNoticed(t *testing.T) {
	results := []Result{{Median: time.Second}, {Median: 400}}
	got := map[time.Duration]bool{}
	for _, tick := range []time.Duration{1, 100, time.Millisecond} {
		got[tick] = calibrate((&fakeClock{cost: 25, tick: tick}).read).TooCoarseFor(results)
	}
	if diff := cmp.Diff(map[time.Duration]bool{1: false, 100: false, time.Millisecond: true}, got); diff != "" {
		t.Errorf("too coarse, by tick (-want +got):\n%s", diff)
	}
}
