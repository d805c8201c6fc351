package bench

import (
	"context"
	"errors"
	"fmt"

	"github.com/sudoku/sudoku"
)

// verify checks what Solve returned for a puzzle: a solution against the rules,
// and the verdict against a count.
func verify(puzzle, answer sudoku.Grid, verdict error) error {
	solutions, err := sudoku.Count(context.Background(), puzzle, 2)
	if err != nil {
		return err
	}
	if errors.Is(verdict, sudoku.ErrStuck) {
		if left, err := sudoku.Count(context.Background(), answer, 2); err != nil || left != solutions {
			return errors.New("its progress loses a solution")
		}
		return nil
	}
	if want := [...]error{sudoku.ErrNoSolution, nil, sudoku.ErrMultipleSolutions}[solutions]; !errors.Is(verdict, want) {
		return fmt.Errorf("it says %q, not %q", describe(verdict), describe(want))
	}
	if solutions == 0 {
		return nil
	}
	return sudoku.ValidateSolution(puzzle, answer)
}

func describe(verdict error) string {
	if verdict == nil {
		return "one solution"
	}
	return verdict.Error()
}
