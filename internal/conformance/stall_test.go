package conformance

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// mostGuesses bounds the fast engine on any grid; docs/performance.md turns it into time.
const mostGuesses = 2500

func checkNoStall(t *testing.T, lines []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, line := range lines {
		g, solutions := gridOf(line), int(line[82]-'0')
		for range 12 {
			var stats sudoku.Stats
			got, err := sudoku.Solve(g, sudoku.WithStats(&stats))
			CheckOutcome(t, g, got, err, solutions)
			if stats.Guesses > mostGuesses {
				t.Errorf("Solve(%v) takes %d guesses", g, stats.Guesses)
			}
			// Without the same remedy these two would not end.
			if n, err := sudoku.Count(t.Context(), g, 3); min(n, 2) != solutions || err != nil {
				t.Errorf("Count(%v) = %d, %v", g, n, err)
			}
			for solution, err := range sudoku.Solutions(t.Context(), g) {
				CheckOutcome(t, g, solution, err, 1)
				break
			}
			g = sudokutest.Shuffle(g, random)
		}
	}
}

func TestSlowGrids(t *testing.T) {
	t.Parallel()
	checkNoStall(t, sudokutest.SlowGrids(t))
}

func TestSlowGridsDoNotAllocate(t *testing.T) {
	for _, line := range sudokutest.SlowGrids(t) {
		g := gridOf(line)
		if n := sudokutest.Allocations(func() { _, _ = sudoku.Solve(g) }); n != 0 {
			t.Errorf("Solve(%v) allocates %v times", g, n)
		}
	}
}

func TestReportedSlowGrids(t *testing.T) {
	t.Parallel()
	lines := sudokutest.Lines(t, "puzzles/slow.txt")
	reported := lines[len(lines)-3:] // Peter Norvig's two, and one from a bug report
	checkNoStall(t, reported)
	for _, line := range reported {
		var stats sudoku.Stats
		got, err := sudoku.Solve(gridOf(line), sudoku.WithStrategies(sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins, sudoku.Search), sudoku.WithStats(&stats))
		CheckOutcome(t, gridOf(line), got, err, int(line[82]-'0'))
		if stats.Guesses > mostGuesses {
			t.Errorf("the four strategies take %d guesses on %s", stats.Guesses, line)
		}
	}
}

var hunt = flag.Duration("hunt", 0, "how long TestHuntForStalls looks for new slow grids")

// TestHuntForStalls climbs towards more guesses by small changes, from known slow grids
// and from the empty one. Its log is in the form of testdata/slow.txt.
//
//	go test -run Hunt -v -timeout 0 ./internal/conformance -hunt 10m
func TestHuntForStalls(t *testing.T) {
	t.Parallel()
	if *hunt == 0 {
		t.Skip("give -hunt a duration")
	}
	ctx, cancel := context.WithTimeout(t.Context(), *hunt)
	defer cancel()
	random := rand.New(rand.NewPCG(uint64(time.Now().UnixNano()), 0))
	starts, record := sudokutest.SlowGrids(t), 0
	for ctx.Err() == nil {
		var start sudoku.Grid
		if random.IntN(3) > 0 {
			start = sudokutest.Shuffle(gridOf(starts[random.IntN(len(starts))]), random)
		}
		if g, guesses := climb(ctx, start, random); guesses > record {
			record = guesses
			solutions, _ := sudoku.Count(t.Context(), g, 2)
			t.Logf("%v:%d takes %d guesses", g, solutions, guesses)
		}
	}
	if record > mostGuesses {
		t.Errorf("found a grid that takes %d guesses, over the bound of %d", record, mostGuesses)
	}
}

// climb keeps each change that is no worse, until many in a row bring no gain.
func climb(ctx context.Context, g sudoku.Grid, random *rand.Rand) (sudoku.Grid, int) {
	most := 0
	for idle := 0; idle < 20000; idle++ {
		next := g
		for range 1 + random.IntN(3) {
			cell := &next[random.IntN(9)][random.IntN(9)]
			digit := uint8(1 + random.IntN(9))
			if random.IntN(3) > 0 { // take out or move a clue, or else the grid fills up
				if clue := sudokutest.RandomClue((*sudokutest.Grid)(&next), random); clue != nil {
					digit, *clue = *clue*uint8(random.IntN(2)), 0
				}
			}
			*cell = digit
		}
		var stats sudoku.Stats
		if _, err := sudoku.SolveContext(ctx, next, sudoku.WithStats(&stats)); errors.Is(err, context.DeadlineExceeded) {
			break
		}
		if stats.Guesses > most {
			idle = 0
		}
		if stats.Guesses >= most {
			g, most = next, stats.Guesses
		}
	}
	return g, most
}
