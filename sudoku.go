// Package sudoku solves, validates, explains, rates and makes 9x9 sudoku puzzles.
//
// # In five minutes
//
// [Parse] turns text into a [Grid], [Solve] fills it in, and [Format] writes it as CSV:
//
//	puzzle, err := sudoku.Parse(text) // CSV, 81 characters, a drawn grid, ...
//	...
//	solution, err := sudoku.Solve(puzzle)
//	...
//	fmt.Print(sudoku.Format(solution))
//
// A nil error from Solve also means that there is no other solution. [Validate]
// checks a finished grid from anywhere, and names the fault if there is one:
//
//	err = sudoku.Validate(attempt) // row 1 has 5 twice, at r1c1 and r1c7
//
// By default Solve runs an engine that is built only for speed. To solve as a
// person would, or to compare methods, name the strategies:
//
//	solution, err = sudoku.Solve(puzzle, sudoku.WithStrategies(
//		sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins, sudoku.Search))
//
// Your own [Strategy] goes in the same list.
//
// # The rest
//
//   - Many puzzles: [Reader] streams them from a file, and [SolveBatch] solves them on all cores.
//   - Many solutions: [Count] and [Solutions].
//   - Strategies side by side: [Compare].
//   - Games: a [Board] holds the player's pencil marks, and [Board.Hint] gives the next steps.
//     [Conflicts] and [Mistakes] check the entries. For a whole game, with undo and saves,
//     use [github.com/sudoku/sudoku/game].
//   - Difficulty: [Explain] lists every step, [Rate] gives Sudoku Explainer's rating, and
//     [EstimateTime] a player's time.
//   - Setting: [Generate] makes puzzles from a seed, and [WriteSVG] draws them. [Canonical],
//     [Shuffle], [Minimize] and [Repairs] work on those that you have.
//   - Other sizes, killer and more: [github.com/sudoku/sudoku/variant].
//
// # Words
//
// A cell holds a digit from 1 to 9. A unit is a row, a column or a 3x3 box. The
// peers of a cell are the 20 others that share a unit with it. A puzzle's filled
// cells are its clues, and the digits that an empty cell might still take are its
// candidates.
//
// Everything is safe for concurrent use unless its documentation says otherwise.
package sudoku

import (
	"context"
	"errors"

	"github.com/sudoku/sudoku/internal/kernel"
)

// The ways in which [Solve] can fail. Test for them with [errors.Is].
var (
	// ErrNoSolution means that no solution keeps the clues.
	ErrNoSolution = errors.New("no solution")
	// ErrMultipleSolutions means that the clues allow more than one solution.
	ErrMultipleSolutions = errors.New("more than one solution")
	// ErrStuck means that the chosen strategies ran out of steps.
	ErrStuck = errors.New("stuck: no strategy finds a step")
	// ErrBadStep means that a strategy is nil, unknown, or gave a step that cannot be taken.
	ErrBadStep = errors.New("bad step")
)

// Solve returns the solution of g, and proves that it is the only one. What comes
// back with an error depends on the error:
//
//   - [ErrMultipleSolutions]: one valid solution; which one is unspecified.
//   - [ErrStuck]: the progress that the strategies made without guessing.
//   - [*ConflictError], [ErrNoSolution], [ErrRange], [ErrBadStep]: the zero Grid.
//
// Without [WithStrategies], Solve takes microseconds for a puzzle and milliseconds
// at worst for any grid, and allocates only to describe a bad cell or a conflict.
func Solve(g Grid, opts ...Option) (Grid, error) {
	return SolveContext(context.Background(), g, opts...)
}

// SolveContext is [Solve] that gives up when ctx ends, with the zero Grid and the
// context's error.
func SolveContext(ctx context.Context, g Grid, opts ...Option) (solution Grid, err error) {
	settings := merge(opts)
	err = settings.solve(ctx, &g, &solution)
	return solution, err
}

// An Option changes how a puzzle is solved. Of two options of one kind the later
// counts. The zero Option does nothing.
type Option struct {
	_             [0]func()
	strategies    []Strategy // nil for the fast engine
	stats         *Stats
	allowMultiple bool
	// solver takes the place of the fast engine. It comes with the strategies, so that a
	// program that never calls WithStrategies links none of the techniques.
	solver func(context.Context, Grid, Option) (Grid, error)
}

// WithStrategies solves with exactly these strategies in place of the fast engine.
// The solver asks each in order, applies the first step found, and starts again.
// Nothing else fills a cell, so a list without [Search] or [PlainSearch] can end in [ErrStuck].
//
// On a sparse grid with no solution, strategies can take seconds where the engine takes
// milliseconds, so use [SolveContext] with a deadline for grids from outside.
//
// A strategy's panic is not recovered: it reaches the caller of Solve.
func WithStrategies(s ...Strategy) Option {
	return Option{strategies: append([]Strategy{}, s...), solver: solveWithStrategies}
}

// WithStats adds the work done to *s, whatever the outcome. Calls that run at the
// same time must not share s.
func WithStats(s *Stats) Option { return Option{stats: s} }

// AllowMultiple stops at the first solution, without asking whether there are others.
func AllowMultiple() Option { return Option{allowMultiple: true} }

// Stats counts the work of solving. The fast engine's counts depend on the
// processor and the release.
type Stats struct {
	_          [0]func()
	Guesses    int               `json:"guesses"`         // digits tried without proof
	Backtracks int               `json:"backtracks"`      // guesses taken back
	Steps      map[Technique]int `json:"steps,omitempty"` // by strategy name; only under WithStrategies
}

// addGuesses adds the engine's work, if there is an s to add it to.
func (s *Stats) addGuesses(r kernel.Result) {
	if s != nil {
		s.Guesses += r.Guesses
		s.Backtracks += r.Backtracks
	}
}

func (s *Stats) addSteps(t Technique, n int) {
	if s.Steps == nil {
		s.Steps = map[Technique]int{}
	}
	s.Steps[t] += n
}

// merge returns the one Option that has the effect of all of opts.
func merge(opts []Option) (all Option) {
	for i := range opts {
		o := &opts[i]
		if o.strategies != nil {
			all.strategies, all.solver = o.strategies, o.solver
		}
		if o.stats != nil {
			all.stats = o.stats
		}
		all.allowMultiple = all.allowMultiple || o.allowMultiple
	}
	return all
}

// solve writes to solution, which must be zero, what Solve returns for g.
func (o *Option) solve(ctx context.Context, g, solution *Grid) (err error) {
	if err := g.checkRange(); err != nil {
		return err
	}
	if o.solver != nil {
		*solution, err = o.solver(ctx, *g, *o)
		return err
	}
	result, err := kernel.Solve(ctx, g.array(), o.limit(), solution.array())
	o.stats.addGuesses(result)
	if err != nil {
		*solution = Grid{}
		return err
	}
	if result.Solutions == 0 {
		// The engine fails on conflicting clues before its first guess, so only
		// grids without a solution pay for naming the conflict.
		if err := ValidatePartial(*g); err != nil {
			return err
		}
	}
	return verdict(result.Solutions)
}

// limit is the number of solutions after which there is no need to look further.
func (o *Option) limit() int {
	if o.allowMultiple {
		return 1
	}
	return 2
}

func verdict(solutions int) error {
	switch solutions {
	case 0:
		return ErrNoSolution
	case 1:
		return nil
	}
	return ErrMultipleSolutions
}
