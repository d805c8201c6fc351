package sudoku

import (
	"context"
	"slices"
)

// A Strategy is one way of making progress on a board. Pass it to [WithStrategies].
//
// Whatever a strategy does, a nil error from [Solve] means a valid solution. The
// verdicts "only one" and "none" hold if the strategies are sound: a step that is
// not a guess never loses a solution.
//
// A strategy that is sound only for puzzles with one solution says so with a
// further method, AssumesUnique() bool. Solve skips it on any other grid.
//
// If a strategy panics, the panic reaches whoever called the library, with its value
// unchanged. That holds for [SolveBatch] too, which calls strategies on other goroutines.
type Strategy interface {
	// Name labels the strategy in steps, statistics and errors.
	Name() string
	// Find returns one step that makes progress, or false if it sees none. The
	// board is the strategy's own copy. A slow Find should give up when ctx ends.
	Find(ctx context.Context, b Board) (Step, bool)
}

// A Technique is a built-in [Strategy]. Its value is its name.
type Technique string

// The four basic strategies. They read a [Board] only through its exported
// methods, as yours would. Together they solve any puzzle, but can take seconds to
// find that a sparse grid has no solution: give grids from outside a deadline.
const (
	// Elimination fills a cell that has one candidate, and its peers lose that digit.
	Elimination Technique = "elimination"
	// OnlyChoice puts a digit in the one place that a unit has left for it.
	OnlyChoice Technique = "only-choice"
	// NakedTwins finds two cells of a unit with the same two candidates. They use up
	// both digits, so the rest of the unit loses them:
	//
	//	{3,8} {3,8} {1,3,5}  becomes  {3,8} {3,8} {1,5}
	NakedTwins Technique = "naked-twins"
	// Search guesses at the tightest choice: the cell with the fewest candidates, or
	// the digit with the fewest places in a unit. A choice with only one way to go is
	// a step and no guess, so Search also does the work of Elimination and OnlyChoice.
	Search Technique = "search"
)

// PlainSearch is the textbook guess: the first cell with the fewest candidates, lowest
// digit first. A cell with one candidate is a step and no guess. It guesses far more often
// than [Search], and is the one to use when measuring what another strategy saves.
const PlainSearch Technique = "plain-search"

// Name returns t as a string.
func (t Technique) Name() string { return string(t) }

// Find returns the technique's first step on b. An unknown technique finds none.
// A single comes without its Blockers, which [Board.Steps] gives.
func (t Technique) Find(ctx context.Context, b Board) (Step, bool) {
	switch t {
	case Elimination:
		return findElimination(&b)
	case OnlyChoice:
		return findOnlyChoice(&b)
	case NakedTwins:
		return findNakedTwins(&b)
	case Search:
		return findGuess(&b)
	case PlainSearch:
		return findPlainGuess(&b)
	}
	return t.findInTable(ctx, &b)
}

// findElimination fills the first cell that has one candidate.
func findElimination(b *Board) (Step, bool) {
	for cell := range b.CellsWith(1) {
		digit := b.Candidates(cell).Min()
		return Step{Technique: Elimination, Place: []Candidate{{cell, digit}}, Rating: 2.3}, true
	}
	return Step{}, false
}

// findOnlyChoice places a digit that has one place in a unit: the one easiest to see.
func findOnlyChoice(b *Board) (Step, bool) {
	var unit Unit
	var digit uint8
	var easiest Rating
	for u, digits := range b.DigitsWith(1) {
		if rating := rateOnlyChoice(b, u); digit == 0 || rating < easiest {
			unit, digit, easiest = u, digits.Min(), rating
		}
		if easiest == 1.0 {
			break
		}
	}
	if digit == 0 {
		return Step{}, false
	}
	place := Candidate{firstPlace(b, unit, digit), digit}
	return Step{Technique: OnlyChoice, Place: []Candidate{place}, Units: []Unit{unit}, Rating: easiest}, true
}

// rateOnlyChoice follows what a player sees first: the last gap in a unit, then a box, then a line.
func rateOnlyChoice(b *Board, unit Unit) Rating {
	var missing Digits
	for _, cell := range b.Cells(unit) {
		missing |= b.Candidates(cell)
	}
	switch {
	case missing.Len() == 1:
		return 1.0
	case unit.Kind == Box:
		return 1.2
	}
	return 1.5
}

// firstPlace returns the first cell of the unit that can take the digit.
func firstPlace(b *Board, unit Unit, digit uint8) Cell {
	for _, cell := range b.Cells(unit) {
		if b.Candidates(cell).Has(digit) {
			return cell
		}
	}
	return Cell{}
}

// findNakedTwins looks for two cells of a unit with the same two candidates. Of those
// that remove something, it takes the ones in the first unit.
func findNakedTwins(b *Board) (best Step, found bool) {
	pairs := slices.AppendSeq(make([]Cell, 0, 81), b.CellsWith(2))
	for i, second := range pairs {
		pair := b.Candidates(second)
		for _, first := range pairs[:i] {
			if b.Candidates(first) != pair {
				continue
			}
			for _, unit := range first.units() {
				if !unit.holds(second) || found && best.Units[0].number() <= unit.number() {
					continue
				}
				if remove := elsewhere(b, unit, pair, first, second); len(remove) > 0 {
					x, y := pair.Min(), pair.max()
					twins := []Candidate{{first, x}, {first, y}, {second, x}, {second, y}}
					best, found = Step{Technique: NakedTwins, Remove: remove, Pattern: twins, Units: []Unit{unit}, Rating: 3.0}, true
				}
			}
		}
	}
	return best, found
}

// elsewhere returns the candidates for some digits in a unit, outside two of its cells.
func elsewhere(b *Board, unit Unit, digits Digits, first, second Cell) (list []Candidate) {
	for _, cell := range b.Cells(unit) {
		if cell != first && cell != second {
			for digit := range (b.Candidates(cell) & digits).All() {
				list = append(list, Candidate{cell, digit})
			}
		}
	}
	return list
}
