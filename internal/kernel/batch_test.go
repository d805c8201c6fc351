package kernel

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

func jobsFor(puzzles []Grid) []Job {
	jobs := make([]Job, len(puzzles))
	for i := range jobs {
		jobs[i] = Job{Puzzle: &puzzles[i], Solution: new(Grid)}
	}
	return jobs
}

// checkJobs holds each job that has no error against the same engine alone, and returns
// how many of those the pool settled.
func checkJobs(t rapid.TB, e engine, jobs []Job, limit int) (pooled int) {
	t.Helper()
	for i, j := range jobs {
		if j.Err != nil {
			continue
		}
		var want Grid
		r, _ := e.solve(context.Background(), j.Puzzle, ban{}, limit, &want)
		if j.Solutions != r.Solutions || *j.Solution != want {
			t.Fatalf("%s, job %d, %s, limit %d: %d solutions, %s; want %d, %s", e, i, sudokutest.Line(*j.Puzzle), limit,
				j.Solutions, sudokutest.Line(*j.Solution), r.Solutions, sudokutest.Line(want))
		}
		if j.pooled {
			pooled++
		}
	}
	return pooled
}

// hardPuzzles returns n proper puzzles that need guesses.
func hardPuzzles(n int, random *rand.Rand) (puzzles []Grid) {
	lines := []string{
		".1.4..........1...78....3......7...6...9...41.3..8.9..37....2.........8.92..6....",
		"...319....4.....6.....8...3.74....3.6.58....9.....1......2.....7..9..52...6..3.4.",
		".4..1.5...385.4.9.......67.892.....6..3.....54...23........94.......8.....5......",
		".9.5..3....2..9....7..6..8..2..9....6...1.8..9......54.....1..2...836.....4......",
	}
	for i := range n {
		puzzles = append(puzzles, sudokutest.Shuffle(sudokutest.FromLine(lines[i%len(lines)]), random))
	}
	return puzzles
}

func TestBatchesAgreeWithOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, random := sudokutest.Any(t), sudokutest.Rand(t)
		want := len(sudokutest.Oracle(g, 2))
		puzzles := hardPuzzles(20, random)
		for range 1 + random.IntN(40) {
			puzzles = append(puzzles, sudokutest.Shuffle(g, random))
		}
		for _, e := range engines {
			jobs, limit := jobsFor(puzzles), 1+random.IntN(2)
			e.solveAll(context.Background(), jobs, limit)
			checkJobs(t, e, jobs, limit)
			for _, j := range jobs[20:] {
				if j.Err != nil || j.Solutions != min(want, limit) || want > 0 && !solves(*j.Puzzle, *j.Solution) {
					t.Fatalf("%s on %s, limit %d: %+v; want %d solutions", e, sudokutest.Line(*j.Puzzle), limit, j, want)
				}
			}
		}
	})
}

func TestBatchesOfPublicSets(t *testing.T) {
	eachEngine(t, func(t *testing.T, e engine) {
		for _, set := range []string{"17-clue", "magictour-1465", "hardest-1106", "several-solutions"} {
			jobs := jobsFor(sudokutest.Puzzles(t, set)[:300])
			e.solveAll(t.Context(), jobs, 2)
			checkJobs(t, e, jobs, 2)
		}
	})
}

// The pool must take what it is good at, also after a bad patch, and leave the rest alone.
func TestPoolTakesWhatItCanSettle(t *testing.T) {
	if !Pooled() {
		t.Skip("this processor or build cannot run the pool")
	}
	random := rand.New(rand.NewPCG(1, 1))
	var stalling, ambiguous []Grid
	for _, line := range slowGrids(t) {
		stalling = append(stalling, sudokutest.FromLine(line))
	}
	for _, g := range hardPuzzles(500, random) {
		var solved, sparse Grid
		fastest.attempt(&g, ban{}, 1, &solved)
		for _, i := range random.Perm(81)[:20] {
			sparse[i/9][i%9] = solved[i/9][i%9]
		}
		ambiguous = append(ambiguous, sparse)
	}
	for _, limit := range []int{1, 2} {
		jobs := jobsFor(slices.Concat(hardPuzzles(400, random), stalling, ambiguous[:5], hardPuzzles(400, random)))
		SolveAll(t.Context(), jobs, limit)
		if pooled := checkJobs(t, fastest, jobs, limit); pooled < 700 {
			t.Errorf("limit %d: the pool settled %d of 800 proper puzzles", limit, pooled)
		}
		jobs = jobsFor(append(hardPuzzles(1, random), ambiguous...))
		SolveAll(t.Context(), jobs, limit)
		checkJobs(t, fastest, jobs, limit)
		if i := slices.IndexFunc(jobs[100:], func(j Job) bool { return j.guesses > 0 }); i >= 0 {
			t.Errorf("limit %d: the pool still tried ambiguous grid %d", limit, 100+i)
		}
	}
}

func TestBatchStopsWithItsContext(t *testing.T) {
	puzzles := hardPuzzles(1000, rand.New(rand.NewPCG(1, 1)))
	eachEngine(t, func(t *testing.T, e engine) {
		for looks := range 8 {
			jobs := jobsFor(puzzles)
			e.solveAll(&fuse{t.Context(), looks}, jobs, 2)
			checkJobs(t, e, jobs, 2)
			if err := jobs[len(jobs)-1].Err; !errors.Is(err, context.Canceled) || looks > 1 && jobs[0].Err != nil {
				t.Errorf("after %d looks the first job has the error %v and the last %v", looks, jobs[0].Err, err)
			}
		}
	})
}

func TestClues(t *testing.T) {
	var g Grid
	for n, i := range rand.New(rand.NewPCG(1, 1)).Perm(81) {
		if g[i/9][i%9] = uint8(1 + n%9); clues(&g) != n+1 {
			t.Fatalf("clues(%s) = %d", sudokutest.Line(g), clues(&g))
		}
	}
}
