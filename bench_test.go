package sudoku_test

import (
	"errors"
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

// One operation is one puzzle.
func BenchmarkSolve(b *testing.B) {
	for _, set := range slices.Concat(sudokutest.OwnSets, sudokutest.PublicSets) {
		b.Run("set="+set, func(b *testing.B) {
			puzzles := sudokutest.Draw[sudoku.Grid](b, set)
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
	for _, set := range sudokutest.OwnSets {
		b.Run("set="+set, func(b *testing.B) {
			puzzles := sudokutest.Draw[sudoku.Grid](b, set)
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
	solved := sudoku.SolveBatch(b.Context(), sudokutest.Draw[sudoku.Grid](b, "easy")[:1024])
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if err := sudoku.Validate(solved[i%1024].Solution); err != nil {
			b.Fatal(err)
		}
	}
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
