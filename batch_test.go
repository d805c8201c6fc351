package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/conformance"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestSolveBatchMatchesSolve(t *testing.T) {
	t.Parallel()
	eachSolver(t, func(t *testing.T, solver sudoku.Option) {
		for _, size := range []int{0, 1, 3, 500} {
			puzzles := make([]sudoku.Grid, size)
			for i := range puzzles {
				puzzles[i] = []sudoku.Grid{easyPuzzle, searchPuzzle}[i%2]
				puzzles[i][i/9%9][i%9] = uint8(i % 11)
			}
			var got, want sudoku.Stats
			results := sudoku.SolveBatch(t.Context(), puzzles, solver, sudoku.WithStats(&got))
			if len(results) != size {
				t.Fatalf("%d results for %d puzzles", len(results), size)
			}
			for i, puzzle := range puzzles {
				solution, err := sudoku.Solve(puzzle, solver, sudoku.WithStats(&want))
				if r := results[i]; r.Solution != solution || fmt.Sprint(r.Err) != fmt.Sprint(err) {
					t.Fatalf("result %d is %v, %v, want %v, %v", i, r.Solution, r.Err, solution, err)
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("stats (-want +got):\n%s", diff)
			}
		}
	})
}

// mixedBatch has a puzzle for each byte of kinds: mostly proper ones, so that the pool
// stays open, and among them every kind that it must hand back or never see.
func mixedBatch(kinds []byte, slow []string, random *rand.Rand) []sudoku.Grid {
	puzzles := make([]sudoku.Grid, len(kinds))
	for i, kind := range kinds {
		g := sudoku.Grid(sudokutest.Shuffle([]sudoku.Grid{easyPuzzle, searchPuzzle}[kind%2], random))
		cell := &g[random.IntN(9)][random.IntN(9)]
		switch {
		case kind == 0:
			g = sudoku.Grid{}
		case kind == 1:
			g = sudokutest.Shuffle(gridOf(slow[random.IntN(len(slow))]), random)
		case kind < 6:
			*cell = uint8(10 + random.IntN(246))
		case kind < 20:
			*sudokutest.RandomClue((*sudokutest.Grid)(&g), random) = 0
		case kind < 50:
			*cell = uint8(1 + random.IntN(9))
		case kind < 55:
			g, _ = sudoku.Solve(g)
		}
		puzzles[i] = g
	}
	return puzzles
}

func FuzzSolveBatchMatchesSolve(f *testing.F) {
	for i, size := range []int{23, 70, 333, 4500} {
		kinds := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{byte(i)}).Read(kinds)
		f.Add(kinds, uint64(i))
	}
	slow := sudokutest.SlowGrids(f)
	f.Fuzz(func(t *testing.T, kinds []byte, seed uint64) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1 + int(seed%3)))
		puzzles := mixedBatch(kinds, slow, rand.New(rand.NewPCG(seed, 0)))
		for _, option := range []sudoku.Option{{}, sudoku.AllowMultiple()} {
			for i, r := range sudoku.SolveBatch(t.Context(), puzzles, option) {
				if solution, err := sudoku.Solve(puzzles[i], option); r.Solution != solution || !reflect.DeepEqual(r.Err, err) {
					t.Fatalf("result %d, for %v, is %v, %v, want %v, %v", i, puzzles[i], r.Solution, r.Err, solution, err)
				}
			}
		}
	})
}

// A countdown is a context that ends after it has been asked so many times.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestFastBatchStopsWithItsContext(t *testing.T) {
	// With many workers, one could finish the last puzzles before the others had started.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	puzzles := slices.Repeat([]sudoku.Grid{searchPuzzle}, 20000)
	for _, looks := range []int64{0, 3, 20} {
		ctx := &countdown{Context: t.Context()}
		ctx.left.Store(looks)
		results := sudoku.SolveBatch(ctx, puzzles)
		for i, r := range results {
			if r.Err == nil {
				conformance.CheckOutcome(t, puzzles[i], r.Solution, r.Err, 1)
			} else if !errors.Is(r.Err, context.Canceled) || r.Solution != (sudoku.Grid{}) {
				t.Fatalf("result %d is %v, %v", i, r.Solution, r.Err)
			}
		}
		if results[len(results)-1].Err == nil {
			t.Errorf("the batch went on after its context ended at look %d", looks)
		}
	}
}

func TestSolveBatchCancelled(t *testing.T) {
	// With hundreds of workers, the steps could run out before any puzzle was finished.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var steps, busy atomic.Int64
	saboteur := funcStrategy(func(*sudoku.Board) (sudoku.Step, bool) {
		busy.Add(1)
		defer busy.Add(-1)
		if steps.Add(1) == 20000 {
			cancel()
		}
		return sudoku.Step{}, false
	})
	puzzles := slices.Repeat([]sudoku.Grid{easyPuzzle}, 5000)
	finished := 0
	for i, r := range sudoku.SolveBatch(ctx, puzzles, sudoku.WithStrategies(saboteur, sudoku.Elimination)) {
		if !errors.Is(r.Err, context.Canceled) {
			conformance.CheckOutcome(t, puzzles[i], r.Solution, r.Err, 1)
			finished++
		} else if r.Solution != (sudoku.Grid{}) {
			t.Fatalf("cancelled result %d has the grid %v", i, r.Solution)
		}
	}
	if finished == 0 || finished == len(puzzles) || busy.Load() != 0 {
		t.Errorf("%d of %d finished, and %d are still at work", finished, len(puzzles), busy.Load())
	}
}

// failingBatch calls SolveBatch with a strategy that waits until every worker is inside it, and
// then fails on the one that came in at the given turn. It returns what the caller recovers,
// or else "exited" or "returned".
func failingBatch(t *testing.T, failing int64, fail func()) (outcome any) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	workers := int64(runtime.GOMAXPROCS(0)) // WebAssembly keeps to one.
	var arrived, atWork atomic.Int64
	var allArrived sync.WaitGroup
	allArrived.Add(int(workers))
	saboteur := contextStrategy(func(ctx context.Context) {
		atWork.Add(1)
		defer atWork.Add(-1)
		turn := arrived.Add(1)
		allArrived.Done()
		if allArrived.Wait(); turn == min(failing, workers) {
			fail()
		}
		<-ctx.Done() // as a slow strategy would
	})
	done := make(chan struct{})
	go func() {
		defer close(done)
		outcome = "exited"
		defer func() {
			if value := recover(); value != nil {
				outcome = value
			}
			if arrived.Load() != workers || atWork.Load() != 0 {
				t.Errorf("the strategy was called %d times, and %d calls are still at work", arrived.Load(), atWork.Load())
			}
		}()
		sudoku.SolveBatch(t.Context(), slices.Repeat([]sudoku.Grid{easyPuzzle}, 100), sudoku.WithStrategies(saboteur))
		outcome = "returned"
	}()
	<-done
	return outcome
}

// A contextStrategy calls a function, and finds no step.
type contextStrategy func(context.Context)

func (contextStrategy) Name() string { return "mine" }

func (f contextStrategy) Find(ctx context.Context, _ sudoku.Board) (sudoku.Step, bool) {
	f(ctx)
	return sudoku.Step{}, false
}

func TestAPanicInABatchReachesTheCaller(t *testing.T) {
	value := new(int)
	for turn := range int64(4) {
		if got := failingBatch(t, turn+1, func() { panic(value) }); got != value {
			t.Errorf("after a panic with %v the caller gets %v", value, got)
		}
		if got := failingBatch(t, turn+1, runtime.Goexit); got != "exited" {
			t.Errorf("after Goexit the caller gets %v", got)
		}
	}
}
