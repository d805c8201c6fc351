package variant_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/sudoku/sudoku/variant"
)

// BenchmarkPossible takes every third rule from each of the setters' puzzles that has three,
// and reports the median time, and how many take more than a second.
func BenchmarkPossible(b *testing.B) {
	var drafts []variant.Puzzle
	for _, r := range loadSet(b, "setters") {
		draft := r.puzzle
		draft.Rules = nil
		for three := range slices.Chunk(r.puzzle.Rules, 3) {
			draft.Rules = append(draft.Rules, three[:min(2, len(three))]...)
		}
		if len(draft.Rules) < len(r.puzzle.Rules) {
			drafts = append(drafts, draft)
		}
	}
	times := slices.Repeat([]time.Duration{time.Second}, len(drafts))
	for b.Loop() {
		for i, draft := range drafts {
			ctx, cancel := context.WithTimeout(b.Context(), time.Second)
			start := time.Now()
			if _, err := variant.Possible(ctx, draft); !errors.Is(err, context.DeadlineExceeded) {
				times[i] = min(times[i], time.Since(start))
			}
			cancel()
		}
	}
	slices.Sort(times)
	inTime, _ := slices.BinarySearch(times, time.Second)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(float64(len(times)-inTime), "over-1s")
}
