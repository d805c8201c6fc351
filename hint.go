package sudoku

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/internal/planner"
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
// A guess never gives that error. One that is right stays as it is. One that is wrong
// becomes a step that removes the candidate, with the Detail "wrong guess", and
// counts in [Stats] as one guess and one backtrack; its dead end is not explored.
func Explain(ctx context.Context, g Grid, opts ...Option) ([]Step, error) {
	return walkGrid(ctx, g, Ladder(), opts, never)
}

// Hint returns the steps up to and including the next that fills a cell, or none if
// g is full. The grid is the game as it stands, clues and entries together. If an
// entry is wrong the error is [ErrNoSolution], and [Mistakes] says which.
//
// A game wants [Board.Hint] instead. This function takes the steps that a rating rests
// on, even those that the next digit does not need. Board.Hint gives fewer and plainer
// ones, and heeds the player's pencil marks.
//
// Hint is otherwise like [Explain], except that by default it offers a single
// ([OnlyChoice] or [Elimination]) whenever there is one.
func Hint(ctx context.Context, g Grid, opts ...Option) ([]Step, error) {
	singlesFirst := slices.DeleteFunc(Ladder(), func(s Strategy) bool { return s == Elimination })
	singlesFirst = slices.Insert(singlesFirst, 1, Strategy(Elimination))
	return walkGrid(ctx, g, singlesFirst, opts, places)
}

// Explain is the function [Explain] from this position, and by default with the
// [Repertoire]. The marks must allow one solution; otherwise the error is [Board.Solve]'s.
func (b *Board) Explain(ctx context.Context, opts ...Option) ([]Step, error) {
	guide, err := newGuide(ctx, b, Repertoire(), opts)
	if err != nil {
		return nil, err
	}
	steps, err := guide.walk(ctx, *b, never)
	guide.finish(*b, steps)
	return steps, err
}

// Hint returns the way to the next digit: a step that fills a cell, after the removals
// that it needs and no others. Of the digits within reach it picks one that takes the
// easiest techniques, and then the fewest steps. A full board has no hint.
//
// Apply the steps in order, and the next hint will not repeat them. The strategies, the
// [Repertoire] by default, count as easiest first. The errors are those of [Board.Explain].
func (b *Board) Hint(ctx context.Context, opts ...Option) ([]Step, error) {
	guide, err := newGuide(ctx, b, Repertoire(), opts)
	if err != nil || b.full() {
		return nil, err
	}
	source := plannerSource{guide: guide, start: *b}
	planned, err := planner.Hint(ctx, b.plannerMarks(), &source)
	steps := mapSlice(planned, source.exportStep)
	guide.finish(*b, steps)
	return steps, err
}

// Steps yields each step that the strategies offer on the board as it is now, in their
// order. Of steps with the same effect it yields the first. With no strategies it uses
// the named patterns of the [Repertoire]: all that come before [Chain].
//
// A [Technique] offers all its steps, and any other strategy the one that it finds.
// A board with no solution has no steps, since they would only spread the mistake;
// [Board.Solve] says what is wrong. The steps end early if ctx does.
func (b *Board) Steps(ctx context.Context, s ...Strategy) iter.Seq[Step] {
	board, strategies := *b, slices.Clone(s)
	if len(s) == 0 {
		strategies = Repertoire()
		strategies = strategies[:slices.Index(strategies, Strategy(Chain))]
	}
	strategies = slices.DeleteFunc(strategies, isNil)
	return func(yield func(Step) bool) {
		sound, err := soundOn(ctx, &board, strategies)
		if n, _ := board.Count(ctx, 1); n == 0 || err != nil {
			return
		}
		seen, game := map[effect]bool{}, board.game()
		for _, strategy := range sound {
			for step := range stepsOf(ctx, strategy, &board) {
				if e := step.effect(); !seen[e] {
					seen[e] = true
					if step.justify(game); !yield(step) {
						return
					}
				}
			}
			if busy.Err(ctx) != nil {
				return
			}
		}
	}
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

// never and places say at which step a walk ends.
func never(*Step) bool    { return false }
func places(s *Step) bool { return len(s.Place) > 0 }

// walkGrid takes steps from g, with the usual strategies unless opts name others.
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
	guide.finish(board, steps)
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
	return s.blame(s.checkAgainst(&g.solution))
}

// finish readies for the caller the steps that lead on from b. Only now is it known
// which marks each single meets, as the planner drops removals.
func (g *guide) finish(b Board, steps []Step) {
	game := b.game()
	for i := range steps {
		steps[i].justify(game)
		b.take(&steps[i]) // cannot fail, as it keeps the solution
		for _, c := range steps[i].Place {
			game.Fill(new(importer).candidate(c))
		}
	}
	g.count(steps)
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

// A plannerSource asks a guide's strategies for steps on behalf of the planner.
type plannerSource struct {
	guide
	start   Board
	offered []Step // each step that the planner has seen, by its ID
}

func (p *plannerSource) BuiltIn() []string {
	return mapSlice(p.strategies, func(s Strategy) string {
		t, _ := s.(Technique)
		return string(t)
	})
}

func (p *plannerSource) Steps(ctx context.Context, strategy int, marks *planner.Marks) iter.Seq2[planner.Step, error] {
	b := p.start.withPlannerMarks(marks)
	return p.approved(stepsOf(ctx, p.strategies[strategy], b), strategy, b)
}

func (p *plannerSource) First(ctx context.Context, strategy int, marks *planner.Marks) iter.Seq2[planner.Step, error] {
	b := p.start.withPlannerMarks(marks)
	return p.approved(firstStepOf(ctx, p.strategies[strategy], b), strategy, b)
}

func (p *plannerSource) Walk(ctx context.Context) ([]planner.Step, error) {
	steps, err := p.walk(ctx, p.start, places)
	return mapSlice(steps, func(step Step) planner.Step {
		strategy := slices.IndexFunc(p.strategies, func(s Strategy) bool { return s.Name() == step.Technique.Name() })
		return p.importStep(&step, max(strategy, 0))
	}), err
}

// approved checks each step of a strategy against b and against the solution.
func (p *plannerSource) approved(steps iter.Seq[Step], strategy int, b *Board) iter.Seq2[planner.Step, error] {
	return func(yield func(planner.Step, error) bool) {
		for step := range steps {
			var checked planner.Step
			err := step.blame(b.check(&step))
			if err == nil {
				err = p.approve(&step)
			}
			if err == nil {
				checked = p.importStep(&step, strategy)
			}
			if !yield(checked, err) {
				return
			}
		}
	}
}
