package sudoku

import (
	"context"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/busy"
)

// Explain returns the steps that solve g, ready to be replayed with [Board.Apply].
// It uses the [Ladder], which never guesses, unless [WithStrategies] names other
// strategies. Most puzzles take a millisecond or so, and the hardest known take
// seconds, so give ctx a deadline for puzzles from outside.
//
// The puzzle must have one solution, even under [AllowMultiple]; otherwise the
// error is [Solve]'s. Each step is checked against that solution, and one that
// contradicts it gives [ErrBadStep]. With that error, [ErrStuck] or the context's
// error come the steps taken until then.
//
// A guess is never unsound. One that is right stays as it is. One that is wrong
// becomes a step that removes the candidate, with the Detail "wrong guess", and
// counts in [Stats] as one guess and one backtrack; its dead end is not explored.
func Explain(ctx context.Context, g Grid, opts ...Option) ([]Step, error) {
	return walk(ctx, g, withDefault(Ladder(), opts), func(*Step) bool { return false })
}

// Hint returns the steps up to and including the next that fills a cell, or none if
// g is full. The grid is the game as it stands, clues and entries together. If an
// entry is wrong the error is [ErrNoSolution], and [Mistakes] says which.
//
// Hint is otherwise like [Explain], except that by default it offers a single
// ([OnlyChoice] or [Elimination]) whenever there is one.
func Hint(ctx context.Context, g Grid, opts ...Option) ([]Step, error) {
	singlesFirst := slices.DeleteFunc(Ladder(), func(s Strategy) bool { return s == Elimination })
	singlesFirst = slices.Insert(singlesFirst, 1, Strategy(Elimination))
	return walk(ctx, g, withDefault(singlesFirst, opts), func(s *Step) bool { return len(s.Place) > 0 })
}

// Mistakes returns the cells of attempt that are filled and differ from the puzzle's
// solution, row by row. Unlike [Conflicts], it finds entries that break no rule yet.
// The attempt may hold the clues or leave them out. The puzzle must have one
// solution; otherwise the error is [Solve]'s.
func Mistakes(puzzle, attempt Grid) ([]Cell, error) {
	if err := attempt.checkRange(); err != nil {
		return nil, err
	}
	solution, err := Solve(puzzle)
	if err != nil {
		return nil, err
	}
	var wrong []Cell
	for c := range AllCells() {
		if d := attempt.at(c); d != 0 && d != solution.at(c) {
			wrong = append(wrong, c)
		}
	}
	return wrong, nil
}

func withDefault(strategies []Strategy, opts []Option) Option {
	o := merge(opts)
	if o.strategies == nil {
		o.strategies = strategies
	}
	return o
}

// walk takes steps towards the solution of g, until it is reached or a step is the last.
func walk(ctx context.Context, g Grid, o Option, last func(*Step) bool) (steps []Step, err error) {
	if err := checkStrategies(o.strategies); err != nil {
		return nil, err
	}
	solution, err := SolveContext(ctx, g)
	if err != nil {
		return nil, err
	}
	board, err := NewBoard(g)
	if err != nil {
		return nil, err
	}
	for !board.full() {
		step, err := soundStep(ctx, &o, &board, &solution)
		if err != nil {
			return steps, err
		}
		board.take(&step) // cannot fail, as it keeps the solution
		if steps = append(steps, step); last(&step) {
			break
		}
	}
	return steps, nil
}

// soundStep returns the next step on b, checked against the solution and counted.
func soundStep(ctx context.Context, o *Option, b *Board, solution *Grid) (step Step, err error) {
	if err := busy.Err(ctx); err != nil {
		return step, err
	}
	found, err := nextStep(ctx, o.strategies, b, &step)
	if err != nil {
		return step, err
	}
	if !found {
		return step, ErrStuck
	}
	step = step.clone() // a strategy may reuse its slices
	guessed := step.Guess
	if guessed && step.Place[0].Digit != solution.at(step.Place[0].Cell) {
		step.Guess, step.Place, step.Remove, step.Detail = false, nil, step.Place, wrongGuess
	}
	if err := step.checkAgainst(solution); err != nil {
		return step, fmt.Errorf("strategy %q: %w", step.Technique, err)
	}
	if o.stats != nil {
		o.stats.addSteps(step.Technique, 1)
		if guessed {
			o.stats.Guesses++
			o.stats.Backtracks += len(step.Remove)
		}
	}
	return step, nil
}

func (s *Step) checkAgainst(solution *Grid) error {
	for _, c := range s.Place {
		if want := solution.at(c.Cell); c.Digit != want {
			return fmt.Errorf("%w: it places %d in %v, where the solution has %d", ErrBadStep, c.Digit, c.Cell, want)
		}
	}
	for _, c := range s.Remove {
		if c.Digit == solution.at(c.Cell) {
			return fmt.Errorf("%w: it removes %d from %v, where the solution has it", ErrBadStep, c.Digit, c.Cell)
		}
	}
	return nil
}
