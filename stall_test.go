package sudoku_test

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// mostGuesses bounds the fast engine on any grid; docs/performance.md turns it into time.
const mostGuesses = 2500

// slowGrids returns grids that were bred to stall solvers, each with ":0" for no
// solution or ":2" for several.
func slowGrids(t testing.TB) []string {
	data, err := os.ReadFile("testdata/slow.txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(data))
}

func checkNoStall(t *testing.T, lines []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, line := range lines {
		g, solutions := gridOf(line), int(line[82]-'0')
		for range 12 {
			var stats sudoku.Stats
			got, err := sudoku.Solve(g, sudoku.WithStats(&stats))
			checkOutcome(t, g, got, err, solutions)
			if stats.Guesses > mostGuesses {
				t.Errorf("Solve(%v) takes %d guesses", g, stats.Guesses)
			}
			// Without the same remedy these two would not end.
			if n, err := sudoku.Count(t.Context(), g, 3); min(n, 2) != solutions || err != nil {
				t.Errorf("Count(%v) = %d, %v", g, n, err)
			}
			for solution, err := range sudoku.Solutions(t.Context(), g) {
				checkOutcome(t, g, solution, err, 1)
				break
			}
			g = sudokutest.Shuffle(g, random)
		}
	}
}

func TestSlowGrids(t *testing.T) { checkNoStall(t, slowGrids(t)) }

func TestSlowGridsDoNotAllocate(t *testing.T) {
	for _, line := range slowGrids(t) {
		g := gridOf(line)
		if n := testing.AllocsPerRun(2, func() { _, _ = sudoku.Solve(g) }); n != 0 {
			t.Errorf("Solve(%v) allocates %v times", g, n)
		}
	}
}

func TestReportedSlowGrids(t *testing.T) {
	lines := sudokutest.Lines(t, "puzzles/slow.txt")
	reported := lines[len(lines)-3:] // Peter Norvig's two, and one from a bug report
	checkNoStall(t, reported)
	for _, line := range reported {
		var stats sudoku.Stats
		got, err := sudoku.Solve(gridOf(line), sudoku.WithStrategies(basicStrategies...), sudoku.WithStats(&stats))
		checkOutcome(t, gridOf(line), got, err, int(line[82]-'0'))
		if stats.Guesses > mostGuesses {
			t.Errorf("the four strategies take %d guesses on %s", stats.Guesses, line)
		}
	}
}

var hunt = flag.Duration("hunt", 0, "how long TestHuntForStalls looks for new slow grids")

// TestHuntForStalls climbs towards more guesses by small changes, from known slow grids
// and from the empty one. Its log is in the form of testdata/slow.txt.
//
//	go test -run Hunt -v -hunt 10m -timeout 0
func TestHuntForStalls(t *testing.T) {
	if *hunt == 0 {
		t.Skip("give -hunt a duration")
	}
	ctx, cancel := context.WithTimeout(t.Context(), *hunt)
	defer cancel()
	random := rand.New(rand.NewPCG(uint64(time.Now().UnixNano()), 0))
	starts, record := slowGrids(t), 0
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
				if clue := randomClue(&next, random); clue != nil {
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

func randomClue(g *sudoku.Grid, random *rand.Rand) *uint8 {
	for _, i := range random.Perm(81) {
		if g[i/9][i%9] != 0 {
			return &g[i/9][i%9]
		}
	}
	return nil
}
