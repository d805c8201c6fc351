package sudoku

import "context"

// A Strategy is one way of making progress on a board. Pass it to [WithStrategies].
//
// Whatever a strategy does, a nil error from [Solve] means a valid solution. The
// verdicts "only one" and "none" hold if the strategies are sound: a step that is
// not a guess never loses a solution.
//
// A strategy that is sound only for puzzles with one solution says so with a
// further method, AssumesUnique() bool. Solve skips it on any other grid.
type Strategy interface {
	// Name labels the strategy in steps, statistics and errors.
	Name() string
	// Find returns one step that makes progress, or false if it sees none. The
	// board is the strategy's own copy. A slow Find should give up when ctx ends.
	Find(ctx context.Context, b Board) (Step, bool)
}

// A Technique is a built-in [Strategy]. Its value is its name.
type Technique string

// The four basic strategies. They use only the exported methods of [Board], as
// yours would. Together they solve any puzzle.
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
	// the digit with the fewest places in a unit.
	Search Technique = "search"
)

// Name returns t as a string.
func (t Technique) Name() string { return string(t) }

// Find returns the technique's first step on b. An unknown technique finds none.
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
	}
	return t.findOnLadder(ctx, &b)
}

func (t Technique) known() bool { return t == Search || t.rung() != 0 }

func findElimination(b *Board) (Step, bool) {
	for c := range AllCells() {
		if digits := b.Candidates(c); digits.Len() == 1 {
			return Step{Technique: Elimination, Place: []Candidate{{c, digits.Min()}}, Rating: 2.3}, true
		}
	}
	return Step{}, false
}

// findOnlyChoice prefers what a player sees first: the last empty cell of a unit,
// then a box, then a line.
func findOnlyChoice(b *Board) (Step, bool) {
	var tallies [27]tally // in the order of Units
	for c := range AllCells() {
		digits := b.Candidates(c)
		tallies[c.Row/3*3+c.Col/3].add(digits)
		tallies[9+c.Col].add(digits)
		tallies[18+c.Row].add(digits)
	}
	var step Step
	var unit Unit
	var digit uint8
	i := 0
	for u := range b.Units() {
		seen := tallies[i]
		i++
		alone := seen.once &^ seen.twice
		if alone == 0 {
			continue
		}
		if seen.once.Len() == 1 {
			unit, digit, step.Rating = u, alone.Min(), 1.0
			break
		}
		if digit == 0 {
			unit, digit, step.Rating = u, alone.Min(), 1.5
			if u.Kind == Box {
				step.Rating = 1.2
			}
		}
	}
	if digit == 0 {
		return Step{}, false
	}
	step.Technique, step.Place, step.Units = OnlyChoice, firstPlace(b, unit, digit), []Unit{unit}
	return step, true
}

// A tally holds the digits seen at least once and at least twice.
type tally struct{ once, twice Digits }

func (t *tally) add(digits Digits) {
	t.twice |= t.once & digits
	t.once |= digits
}

func firstPlace(b *Board, u Unit, digit uint8) []Candidate {
	for _, c := range b.Cells(u) {
		if b.Candidates(c).Has(digit) {
			return []Candidate{{c, digit}}
		}
	}
	return nil
}

func findNakedTwins(b *Board) (Step, bool) {
	for u := range b.Units() {
		cells := b.Cells(u)
		for i, second := range &cells {
			pair := b.Candidates(second)
			if pair.Len() != 2 {
				continue
			}
			for _, first := range cells[:i] {
				if b.Candidates(first) != pair {
					continue
				}
				var remove []Candidate
				for _, c := range &cells {
					if c != first && c != second {
						remove = appendCandidates(remove, c, b.Candidates(c)&pair)
					}
				}
				if remove != nil {
					twins := appendCandidates(appendCandidates(make([]Candidate, 0, 4), first, pair), second, pair)
					return Step{Technique: NakedTwins, Remove: remove, Pattern: twins, Units: []Unit{u}, Rating: 3.0}, true
				}
			}
		}
	}
	return Step{}, false
}

func appendCandidates(list []Candidate, c Cell, digits Digits) []Candidate {
	for d := range digits.All() {
		list = append(list, Candidate{c, d})
	}
	return list
}
