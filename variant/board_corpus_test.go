package variant_test

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

// graded returns every so manyth of KrazyDad's killers or of Andoku's puzzles, with their levels.
func graded(tb testing.TB, source string, every int) (puzzles []variant.Puzzle, levels []float64) {
	tb.Helper()
	lines := sudokutest.Lines(tb, "variants/rules/graded.jsonl")
	for i := 0; i < len(lines); i += every {
		var record struct {
			Set    string
			Level  float64
			Puzzle json.RawMessage
		}
		var p variant.Puzzle
		if err := json.Unmarshal([]byte(lines[i]), &record); err != nil {
			tb.Fatal(err)
		}
		if strings.HasPrefix(record.Set, source) {
			if err := json.Unmarshal(record.Puzzle, &p); err != nil {
				tb.Fatal(err)
			}
			puzzles, levels = append(puzzles, p), append(levels, record.Level)
		}
	}
	return puzzles, levels
}

func spearman(a, b []float64) float64 {
	// rank is centred on 0, and equal values share one.
	rank := func(all []float64, x float64) (r float64) {
		for _, y := range all {
			if x > y {
				r++
			} else if x < y {
				r--
			}
		}
		return r
	}
	var ab, aa, bb float64
	for i := range a {
		x, y := rank(a, a[i]), rank(b, b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}

func followAndoku(tb testing.TB, every int) float64 {
	tb.Helper()
	puzzles, levels := graded(tb, "andoku", every)
	efforts := make([]float64, len(puzzles))
	for i, p := range puzzles {
		g, err := variant.Grade(tb.Context(), p)
		if err != nil {
			tb.Fatal(err)
		}
		efforts[i] = g.Effort
	}
	return spearman(efforts, levels)
}

func TestPublishedLevels(t *testing.T) {
	t.Parallel()
	if rho := followAndoku(t, 3); rho < 0.92 {
		t.Errorf("Effort follows Andoku's levels at %.3f", rho)
	}
	killers, _ := graded(t, "krazydad", 11)
	middling := 0
	for _, p := range killers {
		if g, _ := variant.Grade(t.Context(), p); g.Difficulty == sudoku.Medium || g.Difficulty == sudoku.Hard {
			middling++
		}
	}
	if 2*middling <= len(killers) {
		t.Errorf("%d of %d intermediate killers are medium or hard", middling, len(killers))
	}
}

var taughtSets = []string{"krazydad", "janko-killers", "janko-jigsaws", "andoku", "6-sgt", "16-janko", "setters"}

func taughtSet(tb testing.TB, set string) (puzzles []variant.Puzzle) {
	tb.Helper()
	if set == "krazydad" {
		puzzles, _ = graded(tb, set, 1)
		return puzzles
	}
	for _, r := range loadSet(tb, strings.TrimSuffix(strings.TrimSuffix(set, "-killers"), "-jigsaws")) {
		isKiller := slices.ContainsFunc(r.puzzle.Rules, func(r variant.Rule) bool { _, ok := r.(variant.Cage); return ok })
		isJigsaw := r.puzzle.Regions != nil && r.puzzle.Rules == nil
		if (isKiller || set != "janko-killers") && (isJigsaw || set != "janko-jigsaws") {
			puzzles = append(puzzles, r.puzzle)
		}
	}
	return puzzles
}

// BenchmarkExplain makes a board of each puzzle of a set and explains it, within 5 s. It holds every step to
// the solution. It reports the shares that are finished by name and at all, and of removals that are told in 60 words.
func BenchmarkExplain(b *testing.B) {
	for _, set := range taughtSets {
		b.Run(set, func(b *testing.B) {
			puzzles := taughtSet(b, set)
			var times []float64
			var named, finished, removals, short float64
			for b.Loop() {
				for _, p := range puzzles {
					ctx, cancel := context.WithTimeout(b.Context(), 5*time.Second)
					start := time.Now()
					board, _ := variant.NewBoard(p)
					steps, err := board.Explain(ctx)
					times = append(times, time.Since(start).Seconds()*1000)
					cancel()
					solution, _ := variant.Solve(b.Context(), p)
					isTrue := func(c sudoku.Candidate) bool { return solution[c.Cell.Row][c.Cell.Col] == c.Digit }
					for _, s := range steps {
						if slices.ContainsFunc(s.Remove, isTrue) || s.Place != nil && !isTrue(s.Place[0]) {
							b.Fatalf("in %v: %v", p.Clues, s)
						}
						if s.Remove != nil && s.Technique != variant.WhatIf {
							if removals++; len(strings.Fields(s.String())) <= 60 {
								short++
							}
						}
					}
					if err == nil {
						if finished++; !slices.ContainsFunc(steps, func(s variant.Step) bool { return s.Technique == variant.WhatIf }) {
							named++
						}
					}
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(100*named/float64(len(times)), "%by-name")
			b.ReportMetric(100*finished/float64(len(times)), "%finished")
			b.ReportMetric(100*short/removals, "%short")
		})
	}
}

// BenchmarkHint plays each puzzle of a set through by hints.
func BenchmarkHint(b *testing.B) {
	for _, set := range taughtSets[:4] {
		b.Run(set, func(b *testing.B) {
			puzzles := taughtSet(b, set)
			var times []float64
			for b.Loop() {
				for _, p := range puzzles {
					board, _ := variant.NewBoard(p)
					for {
						start := time.Now()
						hint, err := board.Hint(b.Context())
						if err != nil {
							b.Fatal(err)
						}
						if hint == nil {
							break
						}
						times = append(times, time.Since(start).Seconds()*1000)
						for _, s := range hint {
							if err := board.Apply(s); err != nil {
								b.Fatal(err)
							}
						}
					}
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*999/1000], "p99.9-ms")
			b.ReportMetric(times[len(times)-1], "worst-ms")
		})
	}
}

func BenchmarkGrade(b *testing.B) {
	var rho float64
	for b.Loop() {
		rho = followAndoku(b, 1)
	}
	b.ReportMetric(rho, "spearman")
}
