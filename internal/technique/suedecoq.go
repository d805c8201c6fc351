package technique

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Sue de Coq. These four cells have four digits between them. The 1s and 2s all lie in
// the row and the 3s and 4s in the box, so no digit can be used twice, and each is used
// once. So the rest of the row is not 1 or 2, and the rest of the box not 3 or 4.
//
//	{1,2,3,4} {1,2,3,4} . | {1,2} . .
//	  {3,4}       .     . |
//
// The core, where line and box cross, has two or three cells and at least two digits
// more. In the extended form the cells beside it bring digits of their own, and as many
// more cells.
//
// Sets holds the core, the cells of the line and those of the box, and Pattern all
// three. Units holds the line and the box.

// Extended is the Detail of a Sue de Coq that has digits outside its core.
const Extended = "extended"

// A clump is some empty cells of a unit, with their digits.
type clump struct {
	cells  logic.CellSet
	digits logic.Mask
	size   int
}

// appendClumps appends every choice from the cells, the empty one first.
func appendClumps(list []clump, p *logic.Position, cells logic.CellSet) []clump {
	start := len(list)
	list = append(list, clump{})
	for cell := range cells.All() {
		for _, c := range list[start:] {
			list = append(list, clump{c.cells.Or(logic.Only(cell)), c.digits | p.Digits(cell), c.size + 1})
		}
	}
	return list
}

type sueDeCoq struct {
	core, inLine, inBox clump
	line, box           logic.Unit
}

func findSueDeCoqs(s *Search) {
	p := s.pos
	places, empty := layersOf(p), p.CellsUpTo(9)
	found := newShortlist[sueDeCoq](s)
	var cores, inLine, inBox []clump
	for line := logic.Columns; line < logic.NumUnits && s.tick(10); line++ {
		for third := range 3 {
			box := logic.UnitsOf(line.Cell(3 * third))[0]
			cores = appendClumps(cores[:0], p, empty.And(line.Cells()).And(box.Cells()))
			for _, core := range cores {
				surplus := core.digits.Len() - core.size
				if core.size < 2 || surplus < 2 {
					continue
				}
				// A clump takes up as many of the core's digits as it has cells to spare for them.
				takes := func(c *clump) int { return c.size - (c.digits &^ core.digits).Len() }
				useless := func(c clump) bool { return takes(&c) < 1 || takes(&c) >= surplus || c.digits.Len() <= c.size }
				inLine = slices.DeleteFunc(appendClumps(inLine[:0], p, empty.And(line.Cells()).AndNot(core.cells)), useless)
				if len(inLine) == 0 {
					continue
				}
				inBox = slices.DeleteFunc(appendClumps(inBox[:0], p, empty.And(box.Cells()).AndNot(core.cells)), useless)
				for i := range inLine {
					for j := range inBox {
						if l, b := &inLine[i], &inBox[j]; l.digits&b.digits&core.digits == 0 && !l.cells.Meets(b.cells) && takes(l)+takes(b) == surplus {
							(&sueDeCoq{core, *l, *b, line, box}).enter(&found, &places)
						}
					}
				}
			}
		}
	}
	found.offer(func(q sueDeCoq) {
		if s.begin(""); (q.inLine.digits|q.inBox.digits)&^q.core.digits != 0 {
			s.step.Detail = Extended
		}
		for _, c := range [3]clump{q.core, q.inLine, q.inBox} {
			s.citeSet(c.cells, logic.FullMask)
		}
		s.citeUnit(q.line)
		s.citeUnit(q.box)
	})
}

func (q *sueDeCoq) enter(found *shortlist[sueDeCoq], places *layers) {
	var victims layers
	claim := func(u logic.Unit, own, other *clump) {
		for digit := range (own.digits | q.core.digits&^other.digits).All() {
			victims.add(digit, u.Cells().AndNot(q.core.cells).AndNot(own.cells).And(places[digit]))
		}
	}
	claim(q.line, &q.inLine, &q.inBox)
	claim(q.box, &q.inBox, &q.inLine)
	if victims == (layers{}) {
		return
	}
	if proof := found.admit(&victims, q.core.size+q.inLine.size+q.inBox.size); proof != nil {
		*proof = *q
	}
}

func isSueDeCoq(s *logic.Step) bool { return len(s.Units) == 2 && hasSets(s, 3) }

// hasSets reports whether the step removes something on the strength of n sets.
func hasSets(s *logic.Step, n int) bool {
	return len(s.Sets) == n && len(s.Remove) > 0 && !slices.ContainsFunc(s.Sets, func(set []logic.Candidate) bool { return len(set) == 0 })
}

func saySueDeCoq(s *logic.Step) string {
	if !isSueDeCoq(s) {
		return ""
	}
	line, box := logic.DigitsOf(s.Sets[1]), logic.DigitsOf(s.Sets[2])
	sources := []string{
		and(maskNames(line)) + " (in " + unitName(s.Units[0]) + ")",
		and(maskNames(box)) + " (in " + unitName(s.Units[1]) + ")",
	}
	if rest := logic.DigitsOf(s.Sets[0]) &^ line &^ box; rest != 0 {
		sources = append(sources, and(maskNames(rest))+" (in both)")
	}
	return fmt.Sprintf("%s have only %s; no digit can repeat in its unit, and filling these cells takes them all",
		and(cells(slices.Concat(s.Sets...))), and(sources))
}

func maskNames(m logic.Mask) (names []string) {
	for digit := range m.All() {
		names = append(names, digitName(logic.At(0, digit)))
	}
	return names
}

func nudgeSueDeCoq(s *logic.Step) string {
	if !isSueDeCoq(s) {
		return ""
	}
	return "look for a Sue de Coq where " + unitName(s.Units[0]) + " crosses " + unitName(s.Units[1])
}

func noteSueDeCoq(s *logic.Step) string {
	if !isSueDeCoq(s) {
		return ""
	}
	return titled(detailed("Sue de Coq", s), noteSet(s.Sets[0])+" with "+noteSet(s.Sets[1])+", "+noteSet(s.Sets[2]))
}
