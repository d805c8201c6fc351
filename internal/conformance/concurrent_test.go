package conformance

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// The library is safe for concurrent use, even where a table is filled on first use. The
// test says most under the race detector.
func TestConcurrentCallsAgree(t *testing.T) {
	t.Parallel()
	puzzle := gridOf(".79..8......594..1...6....831....29..5.....1..98....536....5...1..782......1..48.")
	shared := MustBoard(t, puzzle)
	checkCallersAgree(t, func() (string, error) {
		var image strings.Builder
		rating, rateErr := sudoku.Rate(t.Context(), puzzle)
		steps, explainErr := shared.Explain(t.Context())
		hint, hintErr := shared.Hint(t.Context())
		made, generateErr := sudoku.Generate(t.Context(), 1, sudoku.GenerateOptions{Difficulty: sudoku.Diabolical})
		form, canonicalErr := sudoku.Canonical(made)
		read, parseErr := sudoku.Parse(sudoku.Format(form))
		drawErr := sudoku.WriteSVG(&image, read, sudoku.SVGOptions{Board: &shared, Candidates: true})
		return fmt.Sprint(rating, steps, hint, read, &image), errors.Join(rateErr, explainErr, hintErr, generateErr, canonicalErr, parseErr, drawErr)
	})
}

func TestConcurrentCallsOnVariantsAgree(t *testing.T) {
	t.Parallel()
	checkCallersAgree(t, func() (string, error) {
		var image strings.Builder
		made, generateErr := variant.Generate(t.Context(), 1, variant.GenerateOptions{Size: 6, Kind: variant.Killer})
		text, marshalErr := json.Marshal(made)
		read, parseErr := variant.Parse(string(text))
		solution, solveErr := variant.Solve(t.Context(), read)
		drawErr := variant.WriteSVG(&image, read, variant.SVGOptions{})
		return read.Format(solution) + image.String(), errors.Join(generateErr, marshalErr, parseErr, solveErr, drawErr)
	})
}

// checkCallersAgree makes the same call on several goroutines at once.
func checkCallersAgree(t *testing.T, call func() (answer string, err error)) {
	t.Helper()
	answers, errs := make([]string, 4), make([]error, 4)
	var callers sync.WaitGroup
	for i := range answers {
		callers.Add(1)
		go func() {
			defer callers.Done()
			answers[i], errs[i] = call()
		}()
	}
	callers.Wait()
	for i, answer := range answers {
		if answer != answers[0] || errs[i] != nil {
			t.Errorf("one caller got\n%s\nand another\n%s\n%v", answers[0], answer, errs[i])
		}
	}
}
