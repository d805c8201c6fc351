package sudoku_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
)

// removalWords plays generated diabolical games by their hints, and returns the lengths of
// the sentences that remove candidates, shortest first.
func removalWords(tb testing.TB, games uint64) (words []int) {
	tb.Helper()
	for seed := range games {
		puzzle, err := sudoku.Generate(tb.Context(), seed, sudoku.GenerateOptions{Difficulty: sudoku.Diabolical})
		if err != nil {
			tb.Fatal(err)
		}
		for board, _ := sudoku.NewBoard(puzzle); board.Grid().Clues() < 81; {
			steps, err := board.Hint(tb.Context())
			if err != nil {
				tb.Fatal(err)
			}
			for _, step := range steps {
				if len(step.Remove) > 0 {
					words = append(words, len(strings.Fields(step.String())))
				}
				if err := board.Apply(step); err != nil {
					tb.Fatal(err)
				}
			}
		}
	}
	slices.Sort(words)
	return words
}

func TestNineInTenRemovalsTakeAtMost60Words(t *testing.T) {
	if words := removalWords(t, 40); words[len(words)*9/10] > 60 {
		t.Errorf("the lengths are %v", words)
	}
}

func BenchmarkHintWords(b *testing.B) {
	var words []int
	for b.Loop() {
		words = removalWords(b, 1000)
	}
	brief, _ := slices.BinarySearch(words, 61)
	b.ReportMetric(float64(len(words)), "removals")
	b.ReportMetric(float64(words[len(words)/2]), "median-words")
	b.ReportMetric(100*float64(brief)/float64(len(words)), "%-within-60")
}
