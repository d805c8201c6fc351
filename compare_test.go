package sudoku_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
)

var comparedPuzzle = sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")

// An entry is a strategy made of a name and a function.
type entry struct {
	name string
	find func(context.Context, sudoku.Board) (sudoku.Step, bool)
}

func (e entry) Name() string { return e.name }

func (e entry) Find(ctx context.Context, b sudoku.Board) (sudoku.Step, bool) { return e.find(ctx, b) }

func TestCompareCountsAsSolveDoes(t *testing.T) {
	t.Parallel()
	unsolvable := comparedPuzzle
	unsolvable[0][0] = 1
	puzzles := []sudoku.Grid{comparedPuzzle, {}, unsolvable}
	lists := [][]sudoku.Strategy{{sudoku.XWing}, {sudoku.UniqueLoop, sudoku.OnlyChoice, sudoku.Search}}
	c, err := sudoku.Compare(t.Context(), puzzles, sudoku.CompareOptions{}, lists[0], lists[1], nil)
	if err != nil || c.Puzzles != 3 || c.Total != 3 || len(c.Rows) != 3 {
		t.Fatalf("got %+v, %v", c, err)
	}
	for i, list := range lists {
		var want sudoku.Stats
		sudoku.SolveBatch(t.Context(), puzzles, sudoku.WithStrategies(list...), sudoku.WithStats(&want))
		if diff := cmp.Diff(want, c.Rows[i].Stats); diff != "" {
			t.Errorf("%v (-want +got):\n%s", list, diff)
		}
	}
	for i, row := range c.Rows {
		if row.Solved != []int{0, 3, 3}[i] || row.Median <= 0 || row.Median > row.P99 || row.P99 > row.Worst {
			t.Errorf("row %d is %+v", i, row)
		}
	}
	var back sudoku.Comparison
	if data, err := json.Marshal(c); err != nil || json.Unmarshal(data, &back) != nil || back.String() != c.String() || !reflect.DeepEqual(back, c) {
		t.Errorf("through JSON it becomes\n%+v, %v", back, err)
	}
	if m := c.Machine; m.Processor == "" || m.Platform != runtime.GOOS+"/"+runtime.GOARCH || m.GoVersion != runtime.Version() || m.Commit == "" {
		t.Errorf("the machine is %+v", m)
	}
}

func TestCompareKeepsEachPuzzlesFigures(t *testing.T) {
	t.Parallel()
	unsolvable := comparedPuzzle
	unsolvable[0][0] = 1
	verdicts := map[sudoku.Grid]sudoku.Verdict{comparedPuzzle: sudoku.VerdictUnique, {}: sudoku.VerdictAmbiguous, unsolvable: sudoku.VerdictUnsolvable}
	plain := []sudoku.Strategy{sudoku.OnlyChoice, sudoku.PlainSearch}
	puzzles := slices.Repeat([]sudoku.Grid{comparedPuzzle, {}, unsolvable}, 4)
	c, err := sudoku.Compare(t.Context(), puzzles, sudoku.CompareOptions{MaxPuzzles: 10}, plain, []sudoku.Strategy{sudoku.XWing})
	if err != nil || len(c.Sample) != 10 || len(c.Rows[0].Attempts) != 10 {
		t.Fatalf("got %+v, %v", c, err)
	}
	var total time.Duration
	want := "set,strategies,puzzle,verdict,guesses,backtracks,time_ns\n"
	for i, g := range c.Sample {
		var stats sudoku.Stats
		_, _ = sudoku.Solve(g, sudoku.WithStrategies(plain...), sudoku.WithStats(&stats)) // The verdict is known.
		a := c.Rows[0].Attempts[i]
		if a.Verdict != verdicts[g] || a.Guesses != stats.Guesses || a.Backtracks != stats.Backtracks || c.Rows[1].Attempts[i].Verdict != sudoku.VerdictStuck {
			t.Errorf("%v: got %+v and %+v, want %v with %+v", g, a, c.Rows[1].Attempts[i], verdicts[g], stats)
		}
		total += a.Time
		want += fmt.Sprintf(",\"only-choice,plain-search\",%v,%s,%d,%d,%d\n", g, verdicts[g], stats.Guesses, stats.Backtracks, a.Time)
	}
	if row := c.Rows[0]; row.Mean != (total+5)/10 || row.MeanLow > row.Mean || row.MeanHigh < row.Mean {
		t.Errorf("times that add up to %v have the mean %v (%v to %v)", total, row.Mean, row.MeanLow, row.MeanHigh)
	}
	var got strings.Builder
	if err := sudoku.WriteAttemptsCSV(&got, c); err != nil || !strings.HasPrefix(got.String(), want) {
		t.Errorf("got %v and\n%swant it to start\n%s", err, &got, want)
	}
}

func TestComparePassesOnAPanic(t *testing.T) {
	t.Parallel()
	for _, calm := range []int{0, 1} { // The first call is counted, and the second is timed.
		t.Run(fmt.Sprint("after ", calm, " calls"), func(t *testing.T) {
			fuse := entry{"fuse", func(context.Context, sudoku.Board) (sudoku.Step, bool) {
				if calm--; calm < 0 {
					panic("bang")
				}
				return sudoku.Step{}, false
			}}
			defer func() {
				if got := recover(); got != "bang" {
					t.Errorf("recovered %v", got)
				}
			}()
			_, _ = sudoku.Compare(t.Context(), []sudoku.Grid{comparedPuzzle}, sudoku.CompareOptions{Timeout: time.Hour}, []sudoku.Strategy{fuse})
		})
	}
}

func TestCompareLimits(t *testing.T) {
	t.Parallel()
	puzzles := slices.Repeat([]sudoku.Grid{comparedPuzzle}, 9)
	endless := entry{"endless", func(ctx context.Context, _ sudoku.Board) (sudoku.Step, bool) {
		<-ctx.Done()
		return sudoku.Step{}, false
	}}
	for want, opts := range map[string]sudoku.CompareOptions{
		"mine: 2 of 9 puzzles, picked at random\n": {Name: "mine", MaxPuzzles: 2, Timeout: time.Millisecond},
		"1 of 9 puzzles, picked at random\n":       {Budget: 1, Timeout: time.Millisecond},
	} {
		c, err := sudoku.Compare(t.Context(), puzzles, opts, []sudoku.Strategy{endless})
		if err != nil || !strings.HasPrefix(c.String(), want) || !strings.Contains(c.String(), ">1ms") || c.Rows[0].TimedOut != c.Puzzles ||
			len(c.Sample) != c.Puzzles || c.Rows[0].Attempts[0].Verdict != sudoku.VerdictTimeout {
			t.Errorf("want %q and timeouts, got\n%v%v", want, c, err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := sudoku.Compare(ctx, puzzles, sudoku.CompareOptions{}, []sudoku.Strategy{endless}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("after the context's deadline: %v", err)
	}
}

func TestCompareTimesNoGridTwice(t *testing.T) {
	t.Parallel()
	seen := map[sudoku.Grid]int{}
	watch := []sudoku.Strategy{entry{"watch", func(_ context.Context, b sudoku.Board) (sudoku.Step, bool) {
		seen[b.Grid()]++
		return sudoku.Step{}, false
	}}}
	if _, err := sudoku.Compare(t.Context(), []sudoku.Grid{comparedPuzzle}, sudoku.CompareOptions{}, watch, watch); err != nil || len(seen) < 3 {
		t.Fatalf("%d grids, %v", len(seen), err)
	}
	for g, n := range seen {
		if _, err := sudoku.Solve(g); err != nil || g.Clues() != comparedPuzzle.Clues() || (n > 1) != (g == comparedPuzzle) {
			t.Errorf("%v was seen %d times, and gives %v", g, n, err)
		}
	}
}

func TestCompareNamesAnUnsoundStrategy(t *testing.T) {
	t.Parallel()
	// strike removes the solution's digit from an empty cell of the grids that it picks.
	strike := func(picks func(sudoku.Grid) bool) func(context.Context, sudoku.Board) (sudoku.Step, bool) {
		return func(_ context.Context, b sudoku.Board) (sudoku.Step, bool) {
			solution, _ := sudoku.Solve(b.Grid())
			for c := range sudoku.AllCells() {
				if digit := solution[c.Row][c.Col]; picks(b.Grid()) && b.Candidates(c).Has(digit) && b.Candidates(c).Len() > 1 {
					return sudoku.Step{Remove: []sudoku.Candidate{{Cell: c, Digit: digit}}}, true
				}
			}
			return sudoku.Step{}, false
		}
	}
	hasty := func(ctx context.Context, b sudoku.Board) (sudoku.Step, bool) {
		step, found := firstEmpty{}.Find(ctx, b)
		step.Guess = false
		return step, found
	}
	wild := func(context.Context, sudoku.Board) (sudoku.Step, bool) {
		return sudoku.Step{Place: []sudoku.Candidate{{Cell: sudoku.Cell{Row: 99}, Digit: 1}}}, true
	}
	disguised := func(g sudoku.Grid) bool { return g != comparedPuzzle && g.Clues() == comparedPuzzle.Clues() }
	for _, c := range []struct {
		puzzle sudoku.Grid
		list   []sudoku.Strategy
		want   string
	}{
		{comparedPuzzle, []sudoku.Strategy{entry{"hasty", hasty}}, `strategy "hasty" is unsound: it places 1 in r1c1`},
		{sudoku.Grid{}, []sudoku.Strategy{sudoku.Elimination, entry{"hasty", hasty}}, `strategy "hasty" is unsound`},
		{comparedPuzzle, []sudoku.Strategy{entry{"stuck", strike(func(sudoku.Grid) bool { return true })}}, `strategy "stuck" is unsound: it removes 5 from r1c1`},
		{comparedPuzzle, []sudoku.Strategy{entry{"sly", strike(disguised)}, sudoku.Search}, `strategy "sly" is unsound: it removes`},
		{comparedPuzzle, []sudoku.Strategy{entry{"idle", func(context.Context, sudoku.Board) (sudoku.Step, bool) { return sudoku.Step{}, true }}}, `strategy "idle"`},
		{comparedPuzzle, []sudoku.Strategy{entry{"wild", wild}}, `strategy "wild": bad step: 1 is not a candidate of r100c1`},
	} {
		_, err := sudoku.Compare(t.Context(), []sudoku.Grid{c.puzzle}, sudoku.CompareOptions{}, nil, c.list)
		if !errors.Is(err, sudoku.ErrBadStep) || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.puzzle.String()) {
			t.Errorf("got %v, want %q and the puzzle", err, c.want)
		}
	}
}

func TestCompareRefusals(t *testing.T) {
	t.Parallel()
	one := []sudoku.Grid{comparedPuzzle}
	for want, c := range map[string]struct {
		puzzles []sudoku.Grid
		opts    sudoku.CompareOptions
		list    []sudoku.Strategy
	}{
		"no puzzles":                            {},
		"negative: Timeout -1ns":                {puzzles: one, opts: sudoku.CompareOptions{Timeout: -1}},
		"MaxPuzzles -1":                         {puzzles: one, opts: sudoku.CompareOptions{MaxPuzzles: -1}},
		"list 1 of 1: strategy 2 of 2 is nil":   {puzzles: one, list: []sudoku.Strategy{sudoku.Search, nil}},
		`unknown strategy "magic"`:              {puzzles: one, list: []sudoku.Strategy{sudoku.Technique("magic")}},
		"puzzle 2 of 2: row 1 has 3 twice":      {puzzles: []sudoku.Grid{{}, {{3, 3}}}},
		"puzzle 1 of 1: r1c1: value is above 9": {puzzles: []sudoku.Grid{{{10}}}},
	} {
		if _, err := sudoku.Compare(t.Context(), c.puzzles, c.opts, c.list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEmptyComparisonsCanBeShown(t *testing.T) {
	t.Parallel()
	for _, c := range []sudoku.Comparison{{}, {Rows: make([]sudoku.ComparisonRow, 1)}, {Rows: []sudoku.ComparisonRow{{Attempts: []sudoku.Attempt{{Verdict: sudoku.VerdictUnique}}}}}} {
		var text strings.Builder
		err := errors.Join(sudoku.WriteComparisonCSV(&text, c), sudoku.WriteComparisonSVG(&text, c), sudoku.WriteComparisonSVG(&text),
			sudoku.WriteAttemptsCSV(&text, c), sudoku.WriteCactusSVG(&text, c), sudoku.WriteCactusSVG(&text))
		if all := text.String() + c.String(); err != nil || strings.Contains(all, "NaN") || !strings.Contains(all, "0 puzzles") {
			t.Errorf("got %v and\n%s", err, all)
		}
	}
}
