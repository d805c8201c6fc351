package harness

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// A probe is a solver that calls a function and is then stuck.
type probe func(context.Context, Grid)

func (probe) Name() string { return "probe" }

func (p probe) Count(ctx context.Context, g Grid, _ *Audit) (Grid, error) { return p.Solve(ctx, g) }

func (p probe) Solve(ctx context.Context, g Grid) (Grid, error) {
	p(ctx, g)
	return g, ctx.Err()
}

func (probe) Verdict(Grid, Grid, error) (Verdict, error) { return Stuck, nil }

// A liar gives the same verdict and answer for every puzzle.
type liar struct {
	verdict Verdict
	answer  Grid
	fault   error
}

func (liar) Name() string                                        { return "liar" }
func (l liar) Count(context.Context, Grid, *Audit) (Grid, error) { return l.answer, nil }
func (l liar) Solve(context.Context, Grid) (Grid, error)         { return l.answer, nil }
func (l liar) Verdict(Grid, Grid, error) (Verdict, error)        { return l.verdict, l.fault }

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

// steadyClock returns a clock on which every call takes a nanosecond.
func steadyClock() Clock { return calibrate((&fakeClock{cost: 1, tick: 1}).read) }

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
	t.Parallel()
	fake := &fakeClock{cost: 40, tick: 1}
	calls := map[int]int{}
	work := probe(func(_ context.Context, g Grid) {
		fake.now += time.Duration(100 * clues(g))
		if calls[clues(g)]++; calls[clues(g)] <= 3 { // the counted call and two timed ones
			fake.now += time.Millisecond
		}
	})
	_, results := mustRun(t, Trial{Solvers: []Solver{work}, Clock: calibrate(fake.read)}, sortedSet(61))
	if r := results[0]; r.Median != 3100 || r.P99 != 6100 || r.Worst != 6100 || r.Mean != 3100 || len(r.Attempts) != 61 {
		t.Errorf("got %+v", r)
	}
	for i, got := range results[0].Attempts {
		if want := (Attempt{Verdict: Stuck, Time: time.Duration(100 * (i + 1))}); got != want {
			t.Errorf("puzzle %d: got %v, want %v", i, got, want)
		}
	}
}

func TestWrongAnswersEndTheTrial(t *testing.T) {
	t.Parallel()
	errWrong := errors.New("wrong")
	for want, solver := range map[string]liar{
		`its verdict is "unique", not "ambiguous"`:     {verdict: Unique},
		`its verdict is "unsolvable", not "ambiguous"`: {verdict: Unsolvable},
		"its progress loses a solution":                {verdict: Stuck, answer: Grid{{1, 1}}},
		"a rule is broken":                             {verdict: Ambiguous, fault: errors.New("a rule is broken")},
	} {
		trial := Trial{Solvers: []Solver{solver}, Clock: steadyClock(), ErrWrong: errWrong}
		_, _, err := trial.Run(t.Context(), sortedSet(1))
		if want = "wrong answer from liar for 1" + strings.Repeat(".", 80) + ": wrong: " + want; !errors.Is(err, errWrong) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMeanWithInterval(t *testing.T) {
	t.Parallel()
	type figures [3]time.Duration
	for _, c := range []struct {
		times []time.Duration
		want  figures
	}{
		{[]time.Duration{1, 2, 3, 4, 5, 6, 7, 8, 54}, figures{10, 0, 0}},
		{slices.Repeat([]time.Duration{7}, 10), figures{7, 7, 7}},
		// Without skew it is Student's interval: here 2.262 standard errors of 100 each way.
		{slices.Repeat([]time.Duration{700, 1300}, 5), figures{1000, 774, 1226}},
	} {
		if mean, low, high := meanWithInterval(c.times); (figures{mean, low, high}) != c.want {
			t.Errorf("%v gives %v (%v to %v), want %v", c.times, mean, low, high, c.want)
		}
	}
}

// Log-normal times have a long tail, as solving times do, and their true mean is known.
func TestIntervalHoldsTheMeanOfSkewedTimes(t *testing.T) {
	t.Parallel()
	const samples, scale = 4000, 1e6
	truth := time.Duration(scale * math.Exp(0.5))
	random := rand.New(rand.NewPCG(1, 1))
	times := make([]time.Duration, 100)
	var endsTooLow, startsTooHigh int
	for range samples {
		for i := range times {
			times[i] = time.Duration(scale * math.Exp(random.NormFloat64()))
		}
		if _, low, high := meanWithInterval(times); high < truth {
			endsTooLow++
		} else if low > truth {
			startsTooHigh++
		}
	}
	// Each should be 2.5%. An interval that ignores the skew has about 7% and 0.6%.
	for _, misses := range []int{endsTooLow, startsTooHigh} {
		if misses < samples*15/1000 || misses > samples*50/1000 {
			t.Errorf("of %d intervals, %d end too low and %d start too high", samples, endsTooLow, startsTooHigh)
		}
	}
}

func TestCommitOf(t *testing.T) {
	t.Parallel()
	stamp := func(modified string) []debug.BuildSetting {
		return []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}, {Key: "vcs.modified", Value: modified}}
	}
	for want, build := range map[string]debug.BuildInfo{
		"abc":       {Main: debug.Module{Version: "v1.2.3"}, Settings: stamp("false")},
		"abc+dirty": {Settings: stamp("true")},
		"v1.2.3":    {Main: debug.Module{Version: "v1.2.3"}},
		"unknown":   {Main: debug.Module{Version: "(devel)"}},
	} {
		if got := commitOf(&build); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPercentile(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
	endless := probe(func(ctx context.Context, _ Grid) { <-ctx.Done() })
	_, results := mustRun(t, Trial{Solvers: []Solver{endless}, Clock: steadyClock(), Timeout: time.Millisecond}, sortedSet(3))
	const ms = time.Millisecond
	want := Result{TimedOut: 3, Median: ms, P99: ms, Worst: ms, Mean: ms, Attempts: slices.Repeat([]Attempt{{Verdict: TimedOut, Time: ms}}, 3)}
	if diff := cmp.Diff(want, results[0]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCancellationIsNotAResult(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	trial := Trial{Solvers: []Solver{probe(func(context.Context, Grid) { cancel() })}, Clock: steadyClock(), Timeout: time.Hour}
	if _, _, err := trial.Run(ctx, sortedSet(3)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCoarseClockIsNoticed(t *testing.T) {
	t.Parallel()
	results := []Result{{Median: time.Second}, {Median: 400}}
	got := map[time.Duration]bool{}
	for _, tick := range []time.Duration{1, 100, time.Millisecond} {
		got[tick] = calibrate((&fakeClock{cost: 25, tick: tick}).read).TooCoarseFor(results)
	}
	if diff := cmp.Diff(map[time.Duration]bool{1: false, 100: false, time.Millisecond: true}, got); diff != "" {
		t.Errorf("too coarse, by tick (-want +got):\n%s", diff)
	}
}
