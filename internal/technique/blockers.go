package technique

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Why a single holds. Two placed 9s, its blockers, leave the box one place for a 9:
//
//	9? 1 2 | . . .
//	x  x x | . 9 .
//	3  x 4 | . . .
//	-------+
//	.  9 . |
//
// No finder looks for blockers, since solving and rating have no use for them.

// LastCell is the Detail of a single that fills the last empty cell of the unit in Units.
const LastCell = "last cell"

// A Game is a position as a player sees it. Unlike a [logic.Position], it knows where each digit stands.
type Game struct {
	Marks   func(cell int) logic.Mask
	filled  logic.CellSet
	cellsOf [9]logic.CellSet // for each digit, the cells that hold it
}

// Fill notes a digit that has been placed.
func (g *Game) Fill(c logic.Candidate) {
	g.filled.Add(c.Cell())
	g.cellsOf[c.Digit()].Add(c.Cell())
}

func (g *Game) emptyIn(u logic.Unit) logic.CellSet { return u.Cells().AndNot(g.filled) }

// Justify adds to a single in g the evidence that singles.go describes. It reports false, and
// changes nothing, for any other step and for a single that has evidence of its own.
func Justify(s *logic.Step, g *Game) bool {
	if len(s.Place) != 1 || s.Guess || s.Detail != "" || len(s.Blockers)+len(s.Pattern)+len(s.Chains) > 0 {
		return false
	}
	place := s.Place[0]
	switch t := wordsFor(s); {
	case t == nil:
		return false
	case t.Name == "only-choice" && len(s.Units) == 1 && isOnlyPlace(g, place, s.Units[0]):
		justifyHidden(s, g)
	case t.Name == "elimination" && len(s.Units) == 0 && g.Marks(place.Cell()) == 1<<place.Digit():
		justifyNaked(s, g)
	default:
		return false
	}
	for _, units := range [...][]logic.Unit{s.Units, logic.UnitsOf(place.Cell())[:]} {
		if i := slices.IndexFunc(units, func(u logic.Unit) bool { return !g.emptyIn(u).Several() }); i >= 0 {
			s.Detail, s.Units = LastCell, []logic.Unit{units[i]}
			break
		}
	}
	return true
}

func isOnlyPlace(g *Game, place logic.Candidate, u logic.Unit) bool {
	var places logic.CellSet
	for cell := range g.emptyIn(u).All() {
		if g.Marks(cell).Has(place.Digit()) {
			places.Add(cell)
		}
	}
	return places == logic.Only(place.Cell())
}

func justifyHidden(s *logic.Step, g *Game) {
	place, u := s.Place[0], s.Units[0]
	others := g.emptyIn(u).AndNot(logic.Only(place.Cell()))
	placed, blocked := make([]logic.Candidate, 0, 9), make([]logic.Mask, 0, 9)
	unblocked := others
	for cell := range g.cellsOf[place.Digit()].All() {
		if seen := others.And(logic.Peers(cell)); !seen.Empty() {
			placed, blocked = append(placed, logic.At(cell, place.Digit())), append(blocked, u.PositionsOf(seen))
			unblocked = unblocked.AndNot(seen)
		}
	}
	for i := range smallestCover(blocked).All() {
		s.Blockers = append(s.Blockers, placed[i])
	}
	for cell := range unblocked.All() {
		s.Cite(logic.CellSlot(cell), g.Marks(cell))
	}
}

func justifyNaked(s *logic.Step, g *Game) {
	cell := s.Place[0].Cell()
	placed := make([]logic.Candidate, 0, 20)
	for digit, cells := range g.cellsOf {
		for peer := range cells.And(logic.Peers(cell)).All() {
			placed = append(placed, logic.At(peer, digit))
		}
	}
	for _, held := range inFewestUnits(cell, placed) {
		s.Blockers = append(s.Blockers, held.digits...)
	}
	if len(s.Blockers) < 8 {
		s.Pattern = slices.Clone(s.Place)
	}
}

// A holding is some of the digits that are placed in a unit, lowest first.
type holding struct {
	unit   logic.Unit
	digits []logic.Candidate
}

// inFewestUnits picks one of each digit that the cell sees, from as few of its units as have
// them all. The unit with most digits comes first, and the others add only what it lacks.
func inFewestUnits(cell int, placed []logic.Candidate) (holdings []holding) {
	units := logic.UnitsOf(cell)
	var held [3]logic.Mask
	var where [3][9]logic.Candidate
	for i, u := range units {
		for _, c := range placed {
			if u.Cells().Has(c.Cell()) {
				held[i] |= 1 << c.Digit()
				where[i][c.Digit()] = c
			}
		}
	}
	chosen := slices.Collect(smallestCover(held[:]).All())
	slices.SortStableFunc(chosen, func(x, y int) int { return held[y].Len() - held[x].Len() })
	var named logic.Mask
	for _, i := range chosen {
		h := holding{units[i], make([]logic.Candidate, 0, 8)}
		for digit := range (held[i] &^ named).All() {
			h.digits = append(h.digits, where[i][digit])
		}
		holdings, named = append(holdings, h), named|held[i]
	}
	return holdings
}

// smallestCover returns the indexes of the fewest sets that have all the members of any. It
// tries every choice from the nine sets or fewer, and of equal ones takes the first.
func smallestCover(sets []logic.Mask) logic.Mask {
	var unions [1 << 9]logic.Mask
	every := logic.Mask(1)<<len(sets) - 1
	for choice := logic.Mask(1); choice <= every; choice++ {
		unions[choice] = unions[choice&(choice-1)] | sets[choice.First()]
	}
	best := every
	for choice := range every {
		if unions[choice] == unions[every] && choice.Len() < best.Len() {
			best = choice
		}
	}
	return best
}
