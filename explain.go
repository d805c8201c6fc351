package sudoku

import (
	"cmp"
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
	return walkGrid(ctx, g, Ladder(), opts, never)
}

// Hint returns the steps up to and including the next that fills a cell, or none if
// g is full. The grid is the game as it stands, clues and entries together. If an
// entry is wrong the error is [ErrNoSolution], and [Mistakes] says which.
//
// Hint is otherwise like [Explain], except that by default it offers a single
// ([OnlyChoice] or [Elimination]) whenever there is one. These are a rater's steps:
// for a player, [Board.Hint] gives fewer and plainer ones, and heeds pencil marks.
func Hint(ctx context.Context, g Grid, opts ...Option) ([]Step, error) {
	singlesFirst := slices.DeleteFunc(Ladder(), func(s Strategy) bool { return s == Elimination })
	singlesFirst = slices.Insert(singlesFirst, 1, Strategy(Elimination))
	return walkGrid(ctx, g, singlesFirst, opts, places)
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

func never(*Step) bool    { return false }
func places(s *Step) bool { return len(s.Place) > 0 }

func walkGrid(ctx context.Context, g Grid, usual []Strategy, opts []Option, last func(*Step) bool) ([]Step, error) {
	board, err := NewBoard(g)
	if err != nil {
		return nil, cmp.Or(checkStrategies(merge(opts).strategies), err)
	}
	guide, err := newGuide(ctx, &board, usual, opts)
	if err != nil {
		return nil, err
	}
	steps, err := guide.walk(ctx, board, last)
	guide.count(steps)
	return steps, err
}

// A guide knows the solution, and passes on only steps that lead there.
type guide struct {
	strategies []Strategy
	stats      *Stats
	solution   Grid
}

// newGuide returns a guide from b, with the usual strategies unless opts name others.
func newGuide(ctx context.Context, b *Board, usual []Strategy, opts []Option) (g guide, err error) {
	settings := merge(opts)
	if g.stats = settings.stats; settings.strategies == nil {
		settings.strategies = usual
	}
	if err := checkStrategies(settings.strategies); err != nil {
		return g, err
	}
	if g.solution, err = b.Solve(ctx); err != nil {
		return g, err
	}
	g.strategies, err = soundOn(ctx, b, settings.strategies)
	return g, err
}

// walk takes steps until the solution is reached or a step is the last.
func (g *guide) walk(ctx context.Context, b Board, last func(*Step) bool) (steps []Step, err error) {
	for !b.full() {
		if err := busy.Err(ctx); err != nil {
			return steps, err
		}
		var step Step
		if found, err := nextStep(ctx, g.strategies, &b, &step); !found {
			return steps, cmp.Or(err, ErrStuck)
		}
		step = step.clone() // a strategy may reuse its slices
		if err := g.approve(&step); err != nil {
			return steps, err
		}
		b.take(&step) // cannot fail, as it keeps the solution
		if steps = append(steps, step); last(&step) {
			break
		}
	}
	return steps, nil
}

// approve turns a wrong guess into a removal, and refuses any other step that loses the solution.
func (g *guide) approve(s *Step) error {
	if s.Guess && s.Place[0].Digit != g.solution.at(s.Place[0].Cell) {
		s.Guess, s.Place, s.Remove, s.Detail, s.Reason = false, nil, s.Place, wrongGuess, ""
	}
	if err := s.checkAgainst(&g.solution); err != nil {
		return fmt.Errorf("strategy %q: %w", s.Technique, err)
	}
	return nil
}

// count adds the steps to the statistics.
func (g *guide) count(steps []Step) {
	if g.stats == nil {
		return
	}
	for i := range steps {
		g.stats.addSteps(steps[i].Technique, 1)
		if steps[i].Guess || steps[i].Detail == wrongGuess {
			g.stats.Guesses++
			g.stats.Backtracks += len(steps[i].Remove)
		}
	}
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
