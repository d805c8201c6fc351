package sudoku

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"

	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/internal/kernel"
)

// Count returns the number of solutions of g, but stops at limit; a limit of 0 or
// less means all. A grid with conflicting clues has 0 and gives no error. If ctx
// ends first, Count returns the number found so far and the context's error.
func Count(ctx context.Context, g Grid, limit int) (int, error) {
	if err := g.checkRange(); err != nil {
		return 0, err
	}
	if limit <= 0 {
		limit = math.MaxInt
	}
	return kernel.Count(ctx, g.array(), limit)
}

// Solutions yields each solution of g once, in no particular order, and looks for
// the next only when asked. A grid with no solution or with conflicting clues yields
// nothing. [ErrRange] or the context's error comes last, with the zero Grid.
func Solutions(ctx context.Context, g Grid) iter.Seq2[Grid, error] {
	return func(yield func(Grid, error) bool) {
		err := g.checkRange()
		if err == nil {
			err = kernel.Each(ctx, g.array(), func(solution *[9][9]uint8) bool {
				return yield(*solution, nil)
			})
		}
		if err != nil {
			yield(Grid{}, err)
		}
	}
}

// findPlainGuess is the PlainSearch strategy. It tries the lowest digit of the first
// cell with the fewest candidates. If that fails, the solver removes the digit and asks again.
func findPlainGuess(b *Board) (Step, bool) {
	for ways := 1; ways <= 9; ways++ {
		for cell := range b.CellsWith(ways) {
			trial := Candidate{cell, b.Candidates(cell).Min()}
			return Step{Technique: PlainSearch, Guess: ways > 1, Place: []Candidate{trial}}, true
		}
	}
	return Step{}, false
}

// findGuess is the Search strategy. It takes the choice with the fewest ways to go:
// the candidates of a cell, or the places for a digit in a unit.
func findGuess(b *Board) (Step, bool) {
	for ways := 1; ways <= 9; ways++ {
		if cell, found := bestCell(b, ways); found {
			trial := Candidate{cell, b.Candidates(cell).Min()}
			return Step{Technique: Search, Guess: ways > 1, Place: []Candidate{trial}}, true
		}
		if unit, digit, found := bestDigit(b, ways); found {
			trial := Candidate{firstPlace(b, unit, digit), digit}
			return Step{Technique: Search, Guess: ways > 1, Place: []Candidate{trial}, Units: []Unit{unit}}, true
		}
	}
	return Step{}, false
}

// bestCell returns, of the cells with so many candidates, the one with most influence.
func bestCell(b *Board, candidates int) (best Cell, found bool) {
	most := 0
	for cell := range b.CellsWith(candidates) {
		if n := influence(b, cell); !found || n > most {
			best, most, found = cell, n, true
		}
	}
	return best, found
}

// influence weighs the empty peers of a cell, since those are what a guess there affects.
// With equal weights, hard puzzles would take twice as many guesses.
func influence(b *Board, cell Cell) (sum int) {
	const sameLine, sameBox, sameBoxAndLine = 1, 3, -1
	box := cell.box()
	for peer := range b.Peers(cell) {
		weight := sameLine
		if peer.box() == box {
			weight = sameBox
			if peer.Row == cell.Row || peer.Col == cell.Col {
				weight = sameBoxAndLine
			}
		}
		if b.Candidates(peer) != 0 {
			sum += weight
		}
	}
	return sum
}

// bestDigit returns, of the digits with so many places in a unit, the one that shares those
// places with most other digits. Too many digits for too few places is how a sparse grid
// hides a dead end, so this finds it early.
func bestDigit(b *Board, places int) (unit Unit, digit uint8, found bool) {
	most := 0
	for u, digits := range b.DigitsWith(places) {
		for d := range digits.All() {
			rivals := digits
			for _, cell := range b.Cells(u) {
				if b.Candidates(cell).Has(d) {
					rivals &= b.Candidates(cell)
				}
			}
			if rivals.Len() > most {
				unit, digit, most = u, d, rivals.Len()
			}
		}
	}
	return unit, digit, most > 0
}

// A stepper solves by asking strategies for steps, and backtracks over their guesses.
type stepper struct {
	strategies []Strategy
	stats      *Stats
	limit      int // solutions to look for
	solutions  int
	first      Grid // the first solution
	guessed    bool
	progress   Grid // what was known before any guess
}

// solveWithStrategies is what Solve does under WithStrategies.
func solveWithStrategies(ctx context.Context, g Grid, o Option) (Grid, error) {
	board, err := NewBoard(g)
	if err != nil {
		return Grid{}, cmp.Or(checkStrategies(o.strategies), err)
	}
	return o.solveBySteps(ctx, &board)
}

// solveBySteps solves a board with the strategies of o.
func (o *Option) solveBySteps(ctx context.Context, b *Board) (Grid, error) {
	if err := checkStrategies(o.strategies); err != nil {
		return Grid{}, err
	}
	strategies, err := soundOn(ctx, b, o.strategies)
	if err != nil {
		return Grid{}, err
	}
	s := stepper{strategies: strategies, stats: o.stats, limit: o.limit()}
	switch err := s.explore(ctx, *b); {
	case errors.Is(err, ErrStuck):
		return s.progress, err
	case err != nil:
		return Grid{}, err
	}
	return s.first, verdict(s.solutions)
}

// explore counts the solutions of b, up to the limit. A dead end is not an error.
func (s *stepper) explore(ctx context.Context, b Board) error {
	var step Step
	for {
		if err := busy.Err(ctx); err != nil {
			return err
		}
		if b.full() {
			if s.solutions++; s.solutions == 1 {
				s.first = b.Grid()
			}
			return nil
		}
		found, err := nextStep(ctx, s.strategies, &b, &step)
		if err != nil {
			return err
		}
		if !found || step.Guess {
			if b.dead() {
				return nil
			}
			if !s.guessed {
				s.guessed, s.progress = true, b.Grid()
			}
		}
		if !found {
			return ErrStuck
		}
		if s.stats != nil {
			s.stats.addSteps(step.Technique, 1)
		}
		if !step.Guess {
			if !b.take(&step) {
				return nil
			}
			continue
		}
		trial := step.Place[0] // a strategy may reuse its slices
		// After the trial, go on without its digit.
		if err := s.try(ctx, b, trial); err != nil || s.solutions == s.limit || !b.remove(trial) {
			return err
		}
	}
}

// try explores b with one more digit placed.
func (s *stepper) try(ctx context.Context, b Board, trial Candidate) (err error) {
	if b.place(trial) {
		err = s.explore(ctx, b)
	}
	if s.stats != nil {
		s.stats.Guesses++
		if err == nil && s.solutions < s.limit {
			s.stats.Backtracks++
		}
	}
	return err
}
