package sudoku

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/internal/kernel"
)

// Solve is [SolveContext] within the pencil marks: an empty cell takes only its
// candidates. It also solves puzzles that have marks and no clues.
//
// If the placed digits have one solution and the marks leave out one of its digits, the
// error is a [*CellError] for the first such cell, which wraps [ErrNoSolution].
func (b *Board) Solve(ctx context.Context, opts ...Option) (solution Grid, err error) {
	settings := merge(opts)
	if settings.strategies != nil {
		err = settings.solveBySteps(ctx, b, &solution)
	} else {
		marks := b.marks()
		var result kernel.Result
		if result, err = kernel.SolveWithin(ctx, &marks, settings.limit(), solution.array()); err != nil {
			solution = Grid{}
		} else {
			err = verdict(result.Solutions)
		}
		settings.stats.addGuesses(result)
	}
	if errors.Is(err, ErrNoSolution) || errors.Is(err, ErrStuck) {
		if fault := b.missingMark(ctx); fault != nil {
			return Grid{}, fault
		}
	}
	return solution, err
}

// Count is the function [Count] within the pencil marks. Marks that leave no solution
// give 0 and no error; [Board.Solve] says which is at fault.
func (b *Board) Count(ctx context.Context, limit int) (int, error) {
	if limit <= 0 {
		limit = math.MaxInt
	}
	marks := b.marks()
	return kernel.CountWithin(ctx, &marks, limit)
}

// Explain is the function [Explain] from this position, and by default with the
// [Repertoire]. The marks must allow one solution; otherwise the error is [Board.Solve]'s.
func (b *Board) Explain(ctx context.Context, opts ...Option) ([]Step, error) {
	guide, err := newGuide(ctx, b, Repertoire(), opts)
	if err != nil {
		return nil, err
	}
	steps, err := guide.walk(ctx, *b, never)
	guide.count(steps)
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
		seen := map[effect]bool{}
		for _, strategy := range sound {
			for step := range stepsOf(ctx, strategy, &board) {
				if e := effectOf(&step); !seen[e] {
					if seen[e] = true; !yield(step) {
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

// An effect is what a step does, in a form that can be compared.
type effect struct{ place, remove candidateSet }

func effectOf(s *Step) effect { return effect{setOf(s.Place), setOf(s.Remove)} }

// A candidateSet holds some digits for each cell.
type candidateSet [81]Digits

func setOf(candidates []Candidate) (set candidateSet) {
	for _, c := range candidates {
		set.add(c)
	}
	return set
}

func (s *candidateSet) add(c Candidate) {
	if c.Cell.valid() {
		s[c.Cell.index()] |= digitBit(c.Digit)
	}
}

// marks returns the board as the engine takes it, with a placed digit as its cell's one candidate.
func (b *Board) marks() (marks [81]uint16) {
	for i, c := range &allCells {
		marks[i] = uint16(b.Candidates(c) | digitBit(b.digit(c)))
	}
	return marks
}

// missingMark names an empty cell that lacks the digit of the placed digits' one solution,
// or failing such a solution a cell that lacks them all.
func (b *Board) missingMark(ctx context.Context) error {
	solution, err := SolveContext(ctx, b.Grid())
	if err != nil && !errors.Is(err, ErrMultipleSolutions) {
		return nil
	}
	for c := range AllCells() {
		switch {
		case b.digit(c) != 0:
		case err == nil && !b.Candidates(c).Has(solution.at(c)):
			return &CellError{c, fmt.Errorf("%w: the marks leave out this cell's digit", ErrNoSolution)}
		case b.Candidates(c) == 0:
			return &CellError{c, fmt.Errorf("%w: no mark is left", ErrNoSolution)}
		}
	}
	return nil
}
