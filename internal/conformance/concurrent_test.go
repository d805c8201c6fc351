package conformance

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/sudoku/sudoku"
)

// The library is safe for concurrent use, even where a table is filled on first use. The
// test says most under the race detector.
func TestConcurrentCallsAgree(t *testing.T) {
	t.Parallel()
	puzzle := gridOf(".79..8......594..1...6....831....29..5.....1..98....536....5...1..782......1..48.")
	shared := MustBoard(t, puzzle)
	answers := make([]string, 4)
	var callers sync.WaitGroup
	for i := range answers {
		callers.Add(1)
		go func() {
			defer callers.Done()
			var image strings.Builder
			rating, rateErr := sudoku.Rate(t.Context(), puzzle)
			steps, explainErr := shared.Explain(t.Context())
			hint, hintErr := shared.Hint(t.Context())
			made, generateErr := sudoku.Generate(t.Context(), 1, sudoku.GenerateOptions{Difficulty: sudoku.Diabolical})
			form, canonicalErr := sudoku.Canonical(made)
			read, parseErr := sudoku.Parse(sudoku.Format(form))
			drawErr := sudoku.WriteSVG(&image, read, sudoku.SVGOptions{Board: &shared, Candidates: true})
			if err := errors.Join(rateErr, explainErr, hintErr, generateErr, canonicalErr, parseErr, drawErr); err != nil {
				t.Error(err)
			}
			answers[i] = fmt.Sprint(rating, steps, hint, read, &image)
		}()
	}
	callers.Wait()
	for _, answer := range answers[1:] {
		if answer != answers[0] {
			t.Errorf("one caller got\n%s\nand another\n%s", answers[0], answer)
		}
	}
}
