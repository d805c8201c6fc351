package technique

import (
	"fmt"

	"github.com/sudoku/sudoku/internal/logic"
)

// The W-wing, a chain of three strong links; see links.go. The bottom row has its 2 at a
// or b, and each of those sees one of two cells with the same candidates. One of them
// is then not 2 but 1, so x, which sees both, is not 1.
//
//	{1,2} . . |   .   x .
//	  .   x . | {1,2} . .
//	----------+----------
//	  a   . . |   b   . .

func findWWings(s *Search) {
	p := s.pos
	places, pairs := layersOf(p), p.CellsUpTo(2)
	var bridges [9][]strongLink // listed when first needed
	var found [][3]strongLink
	for first := range pairs.All() {
		pairs = pairs.AndNot(logic.Only(first))
		for second := range pairs.AndNot(logic.Peers(first)).All() {
			if p.Digits(second) != p.Digits(first) {
				continue
			}
			for digit := range p.Digits(first).All() {
				in, out := cellLink(p, &places, first, digit), cellLink(p, &places, second, digit)
				if !in.from.sees.Meets(out.from.sees) {
					continue
				}
				other := in.to.digit
				if bridges[other] == nil {
					bridges[other] = appendUnitLinks(make([]strongLink, 0, 16), p, other, logic.Boxes, true)
				}
				for _, bridge := range bridges[other] {
					if !in.to.excludes(&bridge.from) || !out.to.excludes(&bridge.to) {
						bridge = bridge.reversed()
					}
					if in.to.excludes(&bridge.from) && out.to.excludes(&bridge.to) {
						found = append(found, [3]strongLink{in, bridge, out.reversed()})
					}
				}
			}
		}
	}
	for _, detail := range [2]string{"", Grouped} {
		for i := range found {
			if wing := found[i][:]; groupedDetail(wing) == detail && !offerWWing(s, wing) {
				return
			}
		}
	}
}

func offerWWing(s *Search, wing []strongLink) bool {
	s.begin(groupedDetail(wing))
	s.strike(wing[0].from.sees.And(wing[2].to.sees), 1<<wing[0].from.digit)
	s.citeChain(wing, false)
	return s.offer()
}

// wWingOf returns the six links of a step's W-wing, or nil.
func wWingOf(s *logic.Step) []logic.Link {
	if chains := openChains(s); len(chains) == 1 && len(chains[0].links) == 6 && chains[0].links[3].InUnit {
		return chains[0].links
	}
	return nil
}

func sayWWing(s *logic.Step) string {
	l := wWingOf(s)
	if l == nil {
		return ""
	}
	return fmt.Sprintf("%s and %s can only be %s; %s has its %s either in %s, in sight of %[1]s, or in %[7]s, in sight of %[2]s; hence %[8]s",
		cellName(l[0].Candidate), cellName(l[5].Candidate), or(digits([]logic.Candidate{l[0].Candidate, l[1].Candidate})),
		unitName(l[3].Unit), digitName(l[2].Candidate), or(cells(l[2].Candidates())), or(cells(l[3].Candidates())),
		either(l[0], l[5])+bothEnds(s, l[0], l[5]))
}

func nudgeWWing(s *logic.Step) string {
	l := wWingOf(s)
	if l == nil {
		return ""
	}
	ends := []logic.Candidate{l[0].Candidate, l[4].Candidate}
	return lookFor("a W-wing", ends, region(ends)) + ", joined through " + unitName(l[3].Unit)
}
