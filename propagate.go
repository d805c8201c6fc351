package sudoku

import (
	"context"
	"math/bits"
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
// methods, as yours would. Together they solve any puzzle.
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
func (t Technique) Find(ctx context.Context, b Board) (step Step, found bool) {
	switch t {
	case Elimination:
		found = findElimination(&b, &step)
	case OnlyChoice:
		found = findOnlyChoice(&b, &step)
	case NakedTwins:
		found = findNakedTwins(&b, &step)
	case Search:
		found = findGuess(&b, &step)
	default:
		return t.findInTable(ctx, &b)
	}
	return step, found
}

func findElimination(b *Board, step *Step) bool {
	for r := range 9 {
		// This is the hottest loop of all, and much faster with a row written out.
		single := func(c int) bool { return b.Candidates(Cell{r, c}).Len() == 1 }
		if single(0) || single(1) || single(2) || single(3) || single(4) || single(5) || single(6) || single(7) || single(8) {
			cell := Cell{Row: r}
			for !single(cell.Col) {
				cell.Col++
			}
			step.Technique, step.Place, step.Rating = Elimination, []Candidate{{cell, b.Candidates(cell).Min()}}, 2.3
			return true
		}
	}
	return false
}

// findOnlyChoice prefers what a player sees first: the last empty cell of a unit,
// then a box, then a line.
func findOnlyChoice(b *Board, step *Step) bool {
	var once, twice [27]Digits
	tallyUnits(b, &once, &twice)
	best, rating := -1, Rating(1.5)
	for u := range units {
		if once[u] == twice[u] {
			continue
		}
		if once[u].Len() == 1 {
			best, rating = u, 1.0
			break
		}
		if best < 0 {
			if best = u; units[u].Kind == Box {
				rating = 1.2
			}
		}
	}
	if best < 0 {
		return false
	}
	step.Technique, step.Rating = OnlyChoice, rating
	step.Place, step.Units = firstPlace(b, units[best], (once[best] &^ twice[best]).Min())
	return true
}

// findNakedTwins takes the first unit with twins that remove something, and in it
// the twins whose second cell comes first.
func findNakedTwins(b *Board, step *Step) bool {
	var holders [allDigits + 1]uint32 // for each pair of digits, the units where a cell has it
	best, twins := len(units), Digits(0)
	for _, index := range cellsWith(b, 2, new([82]uint8)) {
		c := cellAt(int(index))
		pair, own := b.Candidates(c), uint32(1<<c.box()|1<<(9+c.Col)|1<<(18+c.Row))
		for shared := holders[pair] & own; shared != 0; shared &= shared - 1 {
			if u := bits.TrailingZeros32(shared); u < best && countIn(b, &unitCells[u], pair) > 4 {
				best, twins = u, pair
			}
		}
		holders[pair] |= own
	}
	if twins == 0 {
		return false
	}
	step.Technique, step.Units, step.Rating = NakedTwins, []Unit{units[best]}, 3.0
	step.Pattern, step.Remove = make([]Candidate, 0, 4), make([]Candidate, 0, 4)
	for _, c := range b.Cells(units[best]) {
		list := &step.Remove
		if b.Candidates(c) == twins && len(step.Pattern) < 4 {
			list = &step.Pattern
		}
		for d := range (b.Candidates(c) & twins).All() {
			*list = append(*list, Candidate{c, d})
		}
	}
	return true
}

// countIn returns how many candidates the cells have among digits.
func countIn(b *Board, cells *[9]Cell, digits Digits) (n int) {
	for _, c := range cells {
		n += (b.Candidates(c) & digits).Len()
	}
	return n
}

// tallyUnits finds the digits that have a place in each unit, and those that have two
// or more. For speed it tallies the three stacks side by side, 16 bits apart.
func tallyUnits(b *Board, once, twice *[27]Digits) {
	var boxes, columns [3]tally
	for r := range 9 {
		at := func(c int) uint64 { return uint64(b.Candidates(Cell{r, c})) << (c / 3 * 16) }
		x, y, z := tally{once: at(0) | at(3) | at(6)}, tally{once: at(1) | at(4) | at(7)}, tally{once: at(2) | at(5) | at(8)}
		columns[0], columns[1], columns[2] = columns[0].plus(x), columns[1].plus(y), columns[2].plus(z)
		thirds := x.plus(y).plus(z)
		boxes[r/3] = boxes[r/3].plus(thirds)
		once[18+r], twice[18+r] = thirds.plus(thirds.stack(1)).plus(thirds.stack(2)).digits()
	}
	for i := range 3 {
		for s := range 3 {
			once[3*i+s], twice[3*i+s] = boxes[i].stack(s).digits()
			once[9+3*s+i], twice[9+3*s+i] = columns[i].stack(s).digits()
		}
	}
}

// A tally holds the digits seen at least once and at least twice.
type tally struct{ once, twice uint64 }

func (t tally) plus(u tally) tally           { return tally{t.once | u.once, t.twice | u.twice | t.once&u.once} }
func (t tally) stack(s int) tally            { return tally{t.once >> (16 * s & 63), t.twice >> (16 * s & 63)} }
func (t tally) digits() (once, twice Digits) { return Digits(t.once), Digits(t.twice) }

// firstPlace returns the effect and the evidence of putting digit in its first place in u.
func firstPlace(b *Board, u Unit, digit uint8) ([]Candidate, []Unit) {
	cells := b.Cells(u)
	first := slices.IndexFunc(cells[:], func(c Cell) bool { return b.Candidates(c).Has(digit) })
	both := struct { // one allocation
		place [1]Candidate
		units [1]Unit
	}{[1]Candidate{{cells[first], digit}}, [1]Unit{u}}
	return both.place[:], both.units[:]
}

// cellsWith lists in buffer the indexes of the cells with so many candidates.
func cellsWith(b *Board, size int, buffer *[82]uint8) []uint8 {
	n, wanted := 0, 1<<size
	for r := range 9 {
		for c := range 9 {
			buffer[n] = uint8(9*r + c) // storing every one spares a branch that is hard to predict
			n += wanted >> (b.Candidates(Cell{r, c}).Len() & 15) & 1
		}
	}
	return buffer[:n]
}
