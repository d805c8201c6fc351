package sudoku

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"reflect"
	"slices"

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

// findGuess is the Search strategy.
func findGuess(b *Board, step *Step) bool {
	cell, fewest := tightestCell(b)
	if fewest > 9 {
		return false
	}
	step.Technique, step.Guess, step.Place = Search, true, []Candidate{{cell, b.Candidates(cell).Min()}}
	if fewest == 1 || fewest == 2 && !hasLoneDigit(b) {
		return true // no digit can have fewer places
	}
	if u, digit, places := tightestDigit(b); places < fewest {
		step.Place, step.Units = firstPlace(b, u, digit)
	}
	return true
}

// hasLoneDigit reports whether some digit has just one place in some unit.
func hasLoneDigit(b *Board) bool {
	var once, twice [27]Digits
	tallyUnits(b, &once, &twice)
	return once != twice
}

// tightestDigit returns a digit with the fewest places in a unit, and their number.
// Among equals it prefers the one with most rivals that have no other places: that
// is where a sparse grid hides a dead end.
func tightestDigit(b *Board) (unit Unit, digit uint8, fewest int) {
	fewest, most := 10, 0
	for u := range b.Units() {
		var places [10]uint
		for i, c := range b.Cells(u) {
			for d := range b.Candidates(c).All() {
				places[d] |= 1 << i
			}
		}
		for d, own := range places {
			n, rivals := bits.OnesCount(own), 0
			if n == 0 || n > fewest {
				continue
			}
			for _, other := range places {
				if other == own {
					rivals++
				}
			}
			if n < fewest || rivals > most {
				unit, digit, fewest, most = u, uint8(d), n, rivals
			}
		}
	}
	return unit, digit, fewest
}

// tightestCell returns an empty cell with the fewest candidates, and their number.
// Among equals it prefers the cell with most empty peers, since a guess there has the
// most consequences. Peers that share only the box count 3, and those that share both
// the box and a line count -1: those weights halve the guesses on hard puzzles.
func tightestCell(b *Board) (best Cell, fewest int) {
	var rowParts, columnParts [9][3]int // the empty cells in each third of a line
	var sizes uint
	for r := range 9 {
		for c := range 9 {
			size := b.Candidates(Cell{r, c}).Len() & 15
			sizes |= 1 << size
			empty := (size + 15) / 16
			rowParts[r][c/3] += empty
			columnParts[c][r/3] += empty
		}
	}
	fewest, top := bits.TrailingZeros(sizes&^1|1<<10), math.MinInt
	for _, index := range cellsWith(b, fewest, new([82]uint8)) {
		c := cellAt(int(index))
		row, column, band, stack := &rowParts[c.Row], &columnParts[c.Col], c.Row/3, c.Col/3
		box := rowParts[3*band][stack] + rowParts[3*band+1][stack] + rowParts[3*band+2][stack]
		merit := row[0] + row[1] + row[2] + column[0] + column[1] + column[2] + 3*box - 5*(row[stack]+column[band])
		if merit > top {
			best, top = c, merit
		}
	}
	return best, fewest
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

func (o *Option) solveBySteps(ctx context.Context, g, solution *Grid) error {
	if err := checkStrategies(o.strategies); err != nil {
		return err
	}
	board, err := NewBoard(*g)
	if err != nil {
		return err
	}
	strategies, err := soundOn(ctx, g, o.strategies)
	if err != nil {
		return err
	}
	s := stepper{strategies: strategies, stats: o.stats, limit: o.limit()}
	if err := s.explore(ctx, board); err != nil {
		if errors.Is(err, ErrStuck) {
			*solution = s.progress
		}
		return err
	}
	*solution = s.first
	return verdict(s.solutions)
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

// nextStep sets step to the first that any of the strategies finds, and checks it against b.
func nextStep(ctx context.Context, strategies []Strategy, b *Board, step *Step) (found bool, err error) {
	for _, strategy := range strategies {
		if next, found := strategy.Find(ctx, *b); found {
			*step = next
			step.Technique = Technique(strategy.Name())
			if err := b.check(step); err != nil {
				return false, fmt.Errorf("strategy %q: %w", step.Technique, err)
			}
			return true, nil
		}
	}
	return false, ctx.Err() // a strategy may have given up, not run out
}

func checkStrategies(strategies []Strategy) error {
	for i, strategy := range strategies {
		if v := reflect.ValueOf(strategy); !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil() {
			return strategyError(fmt.Sprintf("strategy %d of %d is nil", i+1, len(strategies)))
		}
		if t, ok := strategy.(Technique); ok && !t.Valid() {
			return strategyError(fmt.Sprintf("unknown strategy %q", t))
		}
	}
	return nil
}

// A strategyError is the ErrBadStep of a strategy that cannot be asked for a step at all.
type strategyError string

func (e strategyError) Error() string { return string(e) }
func (e strategyError) Unwrap() error { return ErrBadStep }

// soundOn leaves out the strategies that assume one solution, unless g has just one.
func soundOn(ctx context.Context, g *Grid, strategies []Strategy) ([]Strategy, error) {
	if !slices.ContainsFunc(strategies, assumesUnique) {
		return strategies, nil
	}
	if n, err := Count(ctx, *g, 2); n == 1 || err != nil {
		return strategies, err
	}
	return slices.DeleteFunc(slices.Clone(strategies), assumesUnique), nil
}

func assumesUnique(strategy Strategy) bool {
	s, ok := strategy.(interface{ AssumesUnique() bool })
	return ok && s.AssumesUnique()
}
