package sudoku

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/harness"
)

// A contender is a list of strategies as the harness runs and checks it.
type contender struct {
	list   []Strategy
	option Option
	row    *ComparisonRow // receives the counts
}

func newContender(list []Strategy, row *ComparisonRow) *contender {
	c := &contender{list: list, row: row}
	for _, strategy := range list {
		row.Strategies = append(row.Strategies, strategy.Name())
	}
	if len(list) > 0 {
		c.option = WithStrategies(list...)
	}
	return c
}

func (c *contender) Solve(ctx context.Context, g harness.Grid) (harness.Grid, error) {
	return SolveContext(ctx, g, c.option)
}

func (c *contender) Count(ctx context.Context, g harness.Grid) (harness.Grid, error) {
	return c.audit(ctx, g, &c.row.Stats)
}

// audit solves g, and stops at the first step that loses one of two known solutions.
// Two are enough to explain any wrong verdict.
func (c *contender) audit(ctx context.Context, g Grid, stats *Stats) (Grid, error) {
	if len(c.list) == 0 {
		return SolveContext(ctx, g, WithStats(stats))
	}
	var a audit
	for solution, err := range Solutions(ctx, g) {
		if err != nil {
			return Grid{}, err
		}
		if a.solutions = append(a.solutions, solution); len(a.solutions) == 2 {
			break
		}
	}
	watched := make([]Strategy, len(c.list))
	for i, strategy := range c.list {
		watched[i] = audited{strategy, &a}
	}
	answer, verdict := SolveContext(ctx, g, WithStrategies(watched...), WithStats(stats))
	if a.fault != nil {
		return Grid{}, a.fault
	}
	return answer, verdict
}

func (c *contender) Check(ctx context.Context, puzzle, form, answer harness.Grid, verdict error) (stuck bool, err error) {
	if err = verifyAnswer(form, answer, verdict); err == nil {
		return errors.Is(verdict, ErrStuck), nil
	}
	where := Grid(puzzle).String()
	if form != puzzle { // It was timed, and so nobody watched the steps.
		where += " in its equivalent form " + Grid(form).String()
		if _, fault := c.audit(ctx, form, nil); errors.Is(fault, ErrBadStep) {
			err = fault
		}
	}
	return false, fmt.Errorf("wrong answer from %s for %s: %w", harness.Label(c.row.Strategies), where, err)
}

// verifyAnswer checks what Solve returned for a puzzle: a solution against the rules,
// and the verdict against a count. Neither count takes long enough to need a context.
func verifyAnswer(puzzle, answer Grid, verdict error) error {
	if errors.Is(verdict, ErrBadStep) {
		return verdict
	}
	solutions, _ := Count(context.Background(), puzzle, 2)
	if errors.Is(verdict, ErrStuck) {
		if left, _ := Count(context.Background(), answer, 2); left != solutions {
			return fmt.Errorf("%w: its progress loses a solution", ErrBadStep)
		}
		return nil
	}
	if want := [...]error{ErrNoSolution, nil, ErrMultipleSolutions}[solutions]; !errors.Is(verdict, want) {
		return fmt.Errorf("%w: it says %q, not %q", ErrBadStep, verdictWords(verdict), verdictWords(want))
	}
	if solutions == 0 {
		return nil
	}
	return ValidateSolution(puzzle, answer)
}

func verdictWords(verdict error) string {
	if verdict == nil {
		return "one solution"
	}
	return verdict.Error()
}

// An audit holds solutions that no step may lose, and the first step that did.
type audit struct {
	solutions []Grid
	fault     error
}

// audited is a strategy whose steps an audit sees.
type audited struct {
	Strategy
	*audit
}

func (a audited) AssumesUnique() bool { return assumesUnique(a.Strategy) }

func (a audited) Find(ctx context.Context, b Board) (Step, bool) {
	step, found := a.Strategy.Find(ctx, b)
	if !found || step.Guess {
		return step, found
	}
	for i := range a.solutions {
		// After a wrong guess the solution is lost already, and any step is sound.
		if effect := effectAgainst(&step, &a.solutions[i]); effect != "" && leadsTo(&b, &a.solutions[i]) {
			a.fault = fmt.Errorf("%w: strategy %q is unsound: it %s, which loses a solution", ErrBadStep, a.Name(), effect)
			return Step{}, true // A step without effect ends the solving.
		}
	}
	return step, true
}

// effectAgainst describes an effect of step that solution contradicts, or gives "".
func effectAgainst(step *Step, solution *Grid) string {
	holds := func(c Candidate) bool {
		return uint(c.Cell.Row) < 9 && uint(c.Cell.Col) < 9 && solution[c.Cell.Row][c.Cell.Col] == c.Digit
	}
	if i := slices.IndexFunc(step.Remove, holds); i >= 0 {
		return fmt.Sprintf("removes %d from %v", step.Remove[i].Digit, step.Remove[i].Cell)
	}
	for _, c := range step.Place {
		if !holds(c) {
			return fmt.Sprintf("places %d in %v", c.Digit, c.Cell)
		}
	}
	return ""
}

// leadsTo reports whether b can still be filled in to give solution.
func leadsTo(b *Board, solution *Grid) bool {
	placed := b.Grid()
	for c := range AllCells() {
		if digit := solution[c.Row][c.Col]; placed[c.Row][c.Col] != digit && !b.Candidates(c).Has(digit) {
			return false
		}
	}
	return true
}
