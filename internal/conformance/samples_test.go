package conformance

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestMain(m *testing.M) { sudokutest.Main(m) }

func gridOf(line string) sudoku.Grid { return sudokutest.FromLine(line) }

// sampleLines returns puzzles that between them need nearly every technique, each
// followed by Sudoku Explainer's steps.
func sampleLines(tb testing.TB) []string {
	tb.Helper()
	return strings.Split(strings.TrimSpace(sudokutest.Data(tb, "steps.tsv")), "\n")
}

// explanations holds a function for each sample, so that the tests explain it only once between them.
var explanations sync.Map

func explanationOf(t *testing.T, line string) []sudoku.Step {
	t.Helper()
	explain, _ := explanations.LoadOrStore(line, sync.OnceValues(func() ([]sudoku.Step, error) {
		return sudoku.Explain(context.Background(), gridOf(line))
	}))
	steps, err := explain.(func() ([]sudoku.Step, error))()
	if err != nil {
		t.Fatalf("Explain(%s): %v", line[:81], err)
	}
	return steps
}

func eachSampleStep(t *testing.T, visit func(*sudoku.Board, sudoku.Step)) {
	t.Helper()
	for _, line := range sampleLines(t) {
		Replay(t, gridOf(line), explanationOf(t, line), visit)
	}
}

// An offer is a step that a sample's board has.
type offer struct {
	step     sudoku.Step
	board    *sudoku.Board
	solution *sudoku.Grid
}

var sampleOffers struct {
	sync.Mutex
	list []offer
}

// offersOf returns the steps of the samples, and at some of their harder turns the first
// few of each unrated technique.
func offersOf(t *testing.T) []offer {
	t.Helper()
	sampleOffers.Lock()
	defer sampleOffers.Unlock()
	if sampleOffers.list == nil {
		sampleOffers.list = findOffers(t)
	}
	return sampleOffers.list
}

func findOffers(t *testing.T) (offers []offer) {
	t.Helper()
	turns := 0
	for _, line := range sampleLines(t) {
		solution := sudoku.Grid(sudokutest.Oracle(gridOf(line), 1)[0])
		Replay(t, gridOf(line), explanationOf(t, line), func(b *sudoku.Board, taken sudoku.Step) {
			board := *b
			offers = append(offers, offer{taken, &board, &solution})
			if taken.Rating < 4 {
				return
			}
			if turns++; turns%3 != 0 {
				return
			}
			for _, name := range unrated() {
				n := 0
				for s := range board.Steps(t.Context(), name) {
					offers = append(offers, offer{s, &board, &solution})
					if n++; n == 4 {
						break
					}
				}
			}
		})
	}
	return offers
}

// nestedSteps returns a board on which dynamic chains are stuck, and two nested steps on it.
var nestedSteps = sync.OnceValues(func() (b sudoku.Board, steps []sudoku.Step) {
	ctx := context.Background()
	puzzle := gridOf("..96....37...1.8.9.3...4.....5...476.4...9..82...........5...3..7..8....1....2..7")
	before, _ := sudoku.Explain(ctx, puzzle, sudoku.WithStrategies(sudoku.Ladder()[:rungOf(sudoku.DynamicChains)]...))
	b, _ = sudoku.NewBoard(puzzle)
	for _, s := range before {
		_ = b.Apply(s) // a fault would show in the nested steps
	}
	for _, technique := range []sudoku.Technique{sudoku.Nested1, sudoku.Nested3} {
		s, _ := technique.Find(ctx, b)
		steps = append(steps, s)
	}
	return b, steps
})

// rungOf counts from 1.
func rungOf(t sudoku.Strategy) int { return slices.Index(sudoku.Ladder(), t) + 1 }
