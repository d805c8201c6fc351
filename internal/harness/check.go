package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/kernel"
	"github.com/sudoku/sudoku/internal/logic"
)

// A Verdict is how an attempt at a puzzle ended.
type Verdict string

// The verdicts have the same values as the public ones.
const (
	Unique     Verdict = "unique"
	Ambiguous  Verdict = "ambiguous"
	Unsolvable Verdict = "unsolvable"
	Stuck      Verdict = "stuck"
	TimedOut   Verdict = "timeout"
)

func (v Verdict) solved() bool { return v == Unique || v == Ambiguous || v == Unsolvable }

// An Audit watches one untimed attempt at a puzzle. It knows up to two of the puzzle's
// solutions, which is enough to explain any wrong verdict, and no step may lose either.
type Audit struct {
	Guesses, Backtracks int // the solver fills these in

	solutions []Grid
	fault     error // names the step that lost a solution
}

// Passes reports whether a deduction keeps the known solutions. If not, the solver should
// stop. Only the solutions that its board still leads to count, since after a wrong guess
// a solution is lost already.
func (a *Audit) Passes(strategy string, place, remove []logic.Candidate, leadsTo func(solution *Grid) bool) bool {
	for i := range a.solutions {
		solution := &a.solutions[i]
		holds := func(c logic.Candidate) bool { return int(solution[c.Cell()/9][c.Cell()%9]) == c.Digit()+1 }
		wrongRemoval := slices.IndexFunc(remove, holds)
		wrongPlacement := slices.IndexFunc(place, func(c logic.Candidate) bool { return !holds(c) })
		switch {
		case wrongRemoval < 0 && wrongPlacement < 0 || !leadsTo(solution):
			continue
		case wrongRemoval >= 0:
			a.fault = unsound(strategy, "removes", remove[wrongRemoval], "from")
		default:
			a.fault = unsound(strategy, "places", place[wrongPlacement], "in")
		}
		return false
	}
	return true
}

func unsound(strategy, verb string, c logic.Candidate, preposition string) error {
	return fmt.Errorf("strategy %q is unsound: it %s %d %s r%dc%d, which loses a solution",
		strategy, verb, c.Digit()+1, preposition, c.Cell()/9+1, c.Cell()%9+1)
}

// twoSolutions returns the solutions of g, but no more than two. It takes milliseconds at
// worst, so it needs no deadline.
func twoSolutions(g Grid) (solutions []Grid) {
	_ = kernel.Each(context.Background(), &g, func(solution *Grid) bool { // Only a context makes it fail.
		solutions = append(solutions, *solution)
		return len(solutions) < 2
	})
	return solutions
}

// judge returns the verdict in what a solver returned for a puzzle with so many solutions,
// counted up to two. It fails if the verdict or the answer is wrong.
func judge(solver Solver, puzzle Grid, solutions int, answer Grid, outcome error) (Verdict, error) {
	if errors.Is(outcome, context.DeadlineExceeded) {
		return TimedOut, nil
	}
	verdict, err := solver.Verdict(puzzle, answer, outcome)
	switch want := [...]Verdict{Unsolvable, Unique, Ambiguous}[solutions]; {
	case err != nil:
		return "", err
	case verdict == Stuck && len(twoSolutions(answer)) != solutions:
		return "", errors.New("its progress loses a solution")
	case verdict != Stuck && verdict != want:
		return "", fmt.Errorf("its verdict is %q, not %q", verdict, want)
	}
	return verdict, nil
}

// wrongAnswer returns the error that ends a trial. It wraps both the cause and t.ErrWrong.
func (t *Trial) wrongAnswer(solver Solver, puzzle string, cause error) error {
	if !errors.Is(cause, t.ErrWrong) {
		cause = fmt.Errorf("%w: %w", t.ErrWrong, cause)
	}
	return fmt.Errorf("wrong answer from %s for %s: %w", solver.Name(), puzzle, cause)
}

// line gives g as 81 characters, with a dot for an empty cell.
func line(g *Grid) string {
	var text [81]byte
	for i := range text {
		text[i] = ".123456789?"[min(g[i/9][i%9], 10)]
	}
	return string(text[:])
}
