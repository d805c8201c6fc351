package sudoku_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// To compare the lists side by side:
//
//	go test -run '^$' -bench 'Solve$' -count 6 | tee bench.txt
//	benchstat -row /strategies -col /set bench.txt
//
// To add your own strategy, add a line.
var contenders = [][]sudoku.Strategy{
	nil, // the fast engine
	{sudoku.Elimination},
	{sudoku.Elimination, sudoku.OnlyChoice},
	{sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins},
	{sudoku.Elimination, sudoku.Search},
	{sudoku.Elimination, sudoku.OnlyChoice, sudoku.Search},
	{sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins, sudoku.Search},
}

var (
	ownSets    = []string{"easy", "typical", "hard"}
	publicSets = []string{"17-clue", "magictour-1465", "hardest-11plus", "hardest-1106", "several-solutions"} // need SUDOKU_CORPORA
)

// One operation is one puzzle.
func BenchmarkSolve(b *testing.B) {
	for _, set := range slices.Concat(ownSets, publicSets) {
		b.Run("set="+set, func(b *testing.B) {
			puzzles := drawPuzzles(b, set)
			for _, list := range contenders {
				name, option := nameAndOption(list)
				b.Run("strategies="+name, func(b *testing.B) {
					b.ReportAllocs()
					for i := 0; b.Loop(); i++ {
						_, _ = sudoku.Solve(puzzles[i%len(puzzles)], option)
					}
					verifyAndCount(b, puzzles[:min(b.N, len(puzzles))], option)
				})
			}
		})
	}
}

// Run it with -cpu 1,2,4 to see how it scales.
func BenchmarkSolveBatch(b *testing.B) {
	for _, set := range ownSets {
		b.Run("set="+set, func(b *testing.B) {
			puzzles := drawPuzzles(b, set)
			var results []sudoku.Result
			b.ReportAllocs()
			b.ResetTimer()
			for range b.N { // Under b.Loop, the first run would ignore -cpu.
				results = sudoku.SolveBatch(b.Context(), puzzles)
			}
			b.StopTimer()
			for i, r := range results {
				if err := errors.Join(r.Err, sudoku.ValidateSolution(puzzles[i], r.Solution)); err != nil {
					b.Fatalf("%v: %v", puzzles[i], err)
				}
			}
			b.ReportMetric(float64(b.N)*float64(len(puzzles))/b.Elapsed().Seconds(), "puzzles/s")
		})
	}
}

func BenchmarkValidate(b *testing.B) {
	solved := sudoku.SolveBatch(b.Context(), drawPuzzles(b, "easy")[:1024])
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if err := sudoku.Validate(solved[i%1024].Solution); err != nil {
			b.Fatal(err)
		}
	}
}

// drawPuzzles returns shuffled equivalents of a set's puzzles: too many for the
// processor to learn, and in random order, so that a short run is a fair sample.
func drawPuzzles(b *testing.B, set string) (puzzles []sudoku.Grid) {
	var originals []sudokutest.Grid
	if slices.Contains(publicSets, set) {
		originals = sudokutest.Puzzles(b, set)
	} else {
		text, err := os.ReadFile("cmd/sudoku/sets/" + set + ".txt")
		if err != nil {
			b.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			originals = append(originals, sudokutest.FromLine(line))
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for len(puzzles) < 20000 {
		for _, i := range random.Perm(len(originals)) {
			puzzles = append(puzzles, sudokutest.Shuffle(originals[i], random))
		}
	}
	return puzzles
}

func nameAndOption(list []sudoku.Strategy) (string, sudoku.Option) {
	if list == nil {
		return "fast", sudoku.Option{}
	}
	var names []string
	for _, s := range list {
		names = append(names, s.Name())
	}
	return strings.Join(names, ","), sudoku.WithStrategies(list...)
}

// verifyAndCount solves the timed puzzles once more, with the clock stopped.
func verifyAndCount(b *testing.B, puzzles []sudoku.Grid, option sudoku.Option) {
	var stats sudoku.Stats
	solved := 0
	for _, g := range puzzles {
		answer, err := sudoku.Solve(g, option, sudoku.WithStats(&stats))
		if errors.Is(err, sudoku.ErrStuck) {
			continue
		}
		_, want := sudoku.Solve(g)
		if fault := sudoku.ValidateSolution(g, answer); fault != nil || !errors.Is(err, want) {
			b.Fatalf("Solve(%v) = %v, %v; want a solution and %v", g, answer, err, want)
		}
		solved++
	}
	b.ReportMetric(float64(stats.Guesses)/float64(len(puzzles)), "guesses/op")
	b.ReportMetric(100*float64(solved)/float64(len(puzzles)), "%solved")
}
