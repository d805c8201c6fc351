package technique

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
)

// Finned fish. These two rows would be an X-wing on 4, but for the fin f. Either f is 4,
// or the X-wing holds. So x is not 4: it sees the fin, and lies in a column of the
// X-wing. A fish may have several fins, all in one box.
//
//	. 4 . | . . . | . 4 f
//	. . . | . . . | . x .
//	------+-------+------
//	. 4 . | . . . | . 4 .
//
// The fish is sashimi if, without its fins, one of its lines has a single place left, as
// the top row would without the 4 beside f.
//
// Pattern holds the candidates of the confining lines, and Fins those that are fins.
// Units holds the confining lines, then the crossing ones.

// Sashimi is the Detail of a finned fish that would not be whole without its fins.
const Sashimi = "sashimi"

// A finnedSearch looks for fish of n lines, for one digit and one way round.
type finnedSearch struct {
	*Search
	n, digit      int
	bases, covers logic.Unit
	places        [9]logic.Mask // in each line
}

func findFinnedFish(n int) func(*Search) {
	return func(s *Search) {
		for digit := range 9 {
			for _, way := range [2][2]logic.Unit{{logic.Rows, logic.Columns}, {logic.Columns, logic.Rows}} {
				f := finnedSearch{Search: s, n: n, digit: digit, bases: way[0], covers: way[1]}
				for i := range f.places {
					f.places[i] = s.pos.Marks[(f.bases + logic.Unit(i)).Slot(digit)]
				}
				if 9-s.pos.Placed(digit) > n && !f.choose(0, 0, 0) {
					return
				}
			}
		}
	}
}

// choose adds lines, from the given one on. Fins stick out into two crossing lines at most.
func (f *finnedSearch) choose(from int, lines, crossing logic.Mask) bool {
	if lines.Len() == f.n {
		return crossing.Len() <= f.n || f.tryBoxes(lines, crossing)
	}
	for i := from; i < 9; i++ {
		if wider := crossing | f.places[i]; f.places[i].Several() && wider.Len() <= f.n+2 && !f.choose(i+1, lines|1<<i, wider) {
			return false
		}
	}
	return true
}

func (f *finnedSearch) placesIn(lines logic.Mask) (crossing logic.Mask) {
	for i := range lines.All() {
		crossing |= f.places[i]
	}
	return crossing
}

// tryBoxes tries each box for the fins, and each choice of crossing lines to leave to them.
func (f *finnedSearch) tryBoxes(lines, crossing logic.Mask) bool {
	for _, band := range thirds[runs] {
		spare, exposed := crossing&^f.placesIn(lines&^band), f.placesIn(band&^lines)
		for _, stack := range thirds[runs] {
			for finned := spare & stack; finned != 0; finned = (finned - 1) & spare & stack {
				covered := crossing &^ finned
				if covered.Len() == f.n && covered&stack&exposed != 0 && !f.offerFish(lines, covered, band, stack) {
					return false
				}
			}
		}
	}
	return true
}

func (f *finnedSearch) offerFish(lines, covered, band, stack logic.Mask) bool {
	f.begin("")
	for i := range lines.All() {
		line := f.bases + logic.Unit(i)
		switch body := f.places[i] & covered; {
		case body == 0:
			return true // locked candidates do more
		case body.Single():
			f.step.Detail = Sashimi
		}
		f.citeUnit(line)
		f.step.Cite(line.Slot(f.digit), f.places[i])
		f.step.Fins = f.appendCandidates(f.step.Fins, line.CellsAt(^covered&logic.FullMask), 1<<f.digit)
	}
	for i := range covered.All() {
		f.citeUnit(f.covers + logic.Unit(i))
	}
	var victims logic.CellSet
	for i := range (band &^ lines).All() {
		victims = victims.Or((f.bases + logic.Unit(i)).CellsAt(covered & stack))
	}
	f.strike(victims, 1<<f.digit)
	return f.offer()
}

// finnedLines returns the confining and the crossing lines of a finned fish, or nil.
func finnedLines(s *logic.Step) (bases, covers []logic.Unit) {
	n := len(s.Units) / 2
	if n < 2 || n >= len(fishNames) || len(s.Units) != 2*n || len(s.Fins) == 0 || !logic.DigitsOf(slices.Concat(s.Pattern, s.Fins)).Single() ||
		len(distinct(s.Units[:n], logic.Unit.Kind)) != 1 || len(distinct(s.Units[n:], logic.Unit.Kind)) != 1 {
		return nil, nil
	}
	return s.Units[:n], s.Units[n:]
}

func sayFinnedFish(s *logic.Step) string {
	bases, covers := finnedLines(s)
	if bases == nil {
		return ""
	}
	digit, fins, which := digitName(s.Fins[0]), "the fin", "the fin"
	if len(s.Fins) > 1 {
		fins, which = "the fins", "a fin"
	}
	return fmt.Sprintf("%s have room for %s only in %s and %s %s; either %s is %[2]s, or these %[7]ss use up the %[2]ss of those %[8]ss; "+
		"both cases rule it out where the %[8]ss cross the rest of %[9]s",
		linesName(bases), digit, linesName(covers), fins, and(cells(s.Fins)), which,
		unitKind(bases[0]), unitKind(covers[0]), unitName(logic.UnitsOf(s.Fins[0].Cell())[0]))
}

func nudgeFinnedFish(s *logic.Step) string {
	bases, _ := finnedLines(s)
	if bases == nil {
		return ""
	}
	_, name, _ := strings.Cut(fishNames[len(bases)].spoken, " ")
	return lookFor("a "+cmp.Or(s.Detail, "finned")+" "+name, s.Fins, unitsName(bases))
}

func noteFinnedFish(s *logic.Step) string {
	bases, covers := finnedLines(s)
	if bases == nil {
		return ""
	}
	kind := "Finned "
	if s.Detail == Sashimi {
		kind = "Sashimi "
	}
	return titled(kind+fishNames[len(bases)].written, "("+noteDigits(s.Fins)+")"+noteUnits(bases)+`\`+noteUnits(covers)+" f"+noteCells(s.Fins))
}
