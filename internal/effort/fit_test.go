package effort

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"testing"

	"github.com/sudoku/sudoku/internal/kernel"
	"github.com/sudoku/sudoku/internal/ladder"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// An observation is a puzzle that people have solved. Its numbers are binary logarithms.
type observation struct {
	terms              [3]float64 // 1, the rating and the scanning
	seconds, estimated float64
}

// TestFit derives the model from people's times, and with -v shows how well it does.
func TestFit(t *testing.T) {
	t.Parallel()
	var all []observation
	for _, line := range sudokutest.Lines(t, "players/times.tsv") {
		puzzle, solution, seconds := sudokutest.FromLine(line), kernel.Grid{}, 0.0
		_, badLine := fmt.Sscan(line[81:], &seconds)
		_, unsolved := kernel.Solve(t.Context(), &puzzle, 1, &solution)
		tenths, _, unrated := ladder.Grade(t.Context(), &puzzle)
		if err := errors.Join(badLine, unsolved, unrated); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		all = append(all, observation{
			terms:     [3]float64{1, math.Log2(float64(tenths) / 10), math.Log2(float64(scanning(&puzzle, &solution)) / float64(one))},
			seconds:   math.Log2(seconds),
			estimated: math.Log2(Time(&puzzle, &solution, tenths).Seconds()),
		})
	}

	model := leastSquares(all)
	if got, want := fmt.Sprintf("%.0f", []float64{1000 * model[0], 1000 * model[1], 1000 * model[2]}),
		fmt.Sprint([]int{log2Scale, ratingPower, scanningPower}); got != want {
		t.Errorf("the fit gives the constants %s, but the code has %s", got, want)
	}
	for _, o := range all {
		if got, want := math.Exp2(o.estimated), math.Exp2(o.predict(model)); math.Abs(got-want) > 1+want/100 {
			t.Fatalf("Time gives %.0f s where the fit gives %.1f s", got, want)
		}
	}

	const folds = 10
	var actual, predicted, ratings, misses []float64
	for fold := range folds {
		from, to := fold*len(all)/folds, (fold+1)*len(all)/folds
		model := leastSquares(slices.Concat(all[:from], all[to:]))
		for _, o := range all[from:to] {
			actual, predicted = append(actual, o.seconds), append(predicted, o.predict(model))
			ratings, misses = append(ratings, o.terms[1]), append(misses, math.Abs(o.predict(model)-o.seconds))
		}
	}
	slices.Sort(misses)
	correlation := spearman(predicted, actual)
	t.Logf("%d puzzles, cross-validated: Spearman %.3f (the rating alone %.3f); half within a factor of %.2f, nine in ten within %.2f",
		len(all), correlation, spearman(ratings, actual), math.Exp2(misses[len(all)/2]), math.Exp2(misses[len(all)*9/10]))
	if correlation < 0.70 {
		t.Errorf("Spearman's correlation fell to %.3f", correlation)
	}
}

func (o observation) predict(model [3]float64) float64 {
	return model[0]*o.terms[0] + model[1]*o.terms[1] + model[2]*o.terms[2]
}

// leastSquares solves the normal equations by Gauss-Jordan elimination.
func leastSquares(data []observation) (model [3]float64) {
	var equations [3][4]float64
	for _, o := range data {
		for i, x := range o.terms {
			for j, y := range append(o.terms[:], o.seconds) {
				equations[i][j] += x * y
			}
		}
	}
	for pivot := range equations {
		for i := range equations {
			if factor := equations[i][pivot] / equations[pivot][pivot]; i != pivot {
				for j, x := range equations[pivot] {
					equations[i][j] -= factor * x
				}
			}
		}
	}
	for i, equation := range equations {
		model[i] = equation[3] / equation[i]
	}
	return model
}

func spearman(a, b []float64) float64 {
	var ab, aa, bb float64
	a, b = centredRanks(a), centredRanks(b)
	for i := range a {
		ab, aa, bb = ab+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	return ab / math.Sqrt(aa*bb)
}

// centredRanks gives equal values the mean of their ranks.
func centredRanks(values []float64) (ranks []float64) {
	sorted := slices.Sorted(slices.Values(values))
	for _, v := range values {
		first, end := sort.SearchFloat64s(sorted, v), sort.SearchFloat64s(sorted, math.Nextafter(v, math.Inf(1)))
		ranks = append(ranks, float64(first+end-len(values))/2)
	}
	return ranks
}
