package technique

import (
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// A sentence works out the roles of a step's candidates from what they are, with
// these. Their order decides only the order in which it lists them.

// split returns the candidates that match and those that do not.
func split(list []logic.Candidate, match func(logic.Candidate) bool) (yes, no []logic.Candidate) {
	for _, c := range list {
		if match(c) {
			yes = append(yes, c)
		} else {
			no = append(no, c)
		}
	}
	return yes, no
}

// within matches the candidates of some cells.
func within(cells logic.CellSet) func(logic.Candidate) bool {
	return func(c logic.Candidate) bool { return cells.Has(c.Cell()) }
}

// sameDigit matches the candidates for the digit of c.
func sameDigit(c logic.Candidate) func(logic.Candidate) bool {
	return func(other logic.Candidate) bool { return other.Digit() == c.Digit() }
}

// rivalOf matches the candidates that cannot be true together with c.
func rivalOf(c logic.Candidate) func(logic.Candidate) bool {
	return func(other logic.Candidate) bool {
		if other.Digit() == c.Digit() {
			return logic.Peers(c.Cell()).Has(other.Cell())
		}
		return other.Cell() == c.Cell()
	}
}

// cellList returns the cells of the candidates, in order of first appearance.
func cellList(list []logic.Candidate) []int { return distinct(list, logic.Candidate.Cell) }

// byCell gathers the candidates of each cell.
func byCell(list []logic.Candidate) [][]logic.Candidate { return groupBy(list, logic.Candidate.Cell) }

// complete returns the cells together with the first n more from the list for which
// fits holds, or no cells at all if there are no such n.
func complete(cells logic.CellSet, n int, list []int, fits func(logic.CellSet) bool) logic.CellSet {
	if n == 0 && fits(cells) {
		return cells
	}
	for i, cell := range list {
		if n > 0 && !cells.Has(cell) {
			if whole := complete(cells.Or(logic.Only(cell)), n-1, list[i+1:], fits); !whole.Empty() {
				return whole
			}
		}
	}
	return logic.CellSet{}
}

// hasChains reports whether a step has chains, and none of them is empty.
func hasChains(s *logic.Step) bool {
	return len(s.Chains) > 0 && !slices.ContainsFunc(s.Chains, func(links []logic.Link) bool { return len(links) == 0 })
}

// follows reports whether link i follows from the one before it and nothing else.
func follows(links []logic.Link, i int) bool {
	return links[i].Because == nil && slices.Equal(links[i].From, []int{i - 1})
}

// isLine reports whether a chain has no branches and no inner steps.
func isLine(links []logic.Link) bool {
	for i := 1; i < len(links); i++ {
		if !follows(links, i) {
			return false
		}
	}
	return true
}

// condensed makes one grouped link of each run that rules out one digit, for one reason
// and to one end.
func condensed(links []logic.Link) (short []logic.Link) {
	uses := make([][]int, len(links))
	for i, l := range links {
		for _, from := range l.From {
			uses[from] = append(uses[from], i)
		}
	}
	joins := func(i int) bool {
		x, y := links[i-1], links[i]
		return !x.On && !y.On && x.Candidate.Digit() == y.Candidate.Digit() &&
			x.Because == y.Because && slices.Equal(x.From, y.From) && slices.Equal(uses[i-1], uses[i])
	}
	moved := make([]int, len(links)) // where each link has gone
	for i, l := range links {
		if i > 1 && joins(i) {
			last := &short[len(short)-1]
			last.Group = append(last.Group, l.Candidates()...)
		} else {
			l.Group, l.From = slices.Clip(l.Group), distinct(l.From, func(from int) int { return moved[from] })
			short = append(short, l)
		}
		moved[i] = len(short) - 1
	}
	return short
}

// premises returns the candidates of the links that link i follows from.
func premises(links []logic.Link, i int) (list []logic.Candidate) {
	for _, from := range links[i].From {
		list = append(list, links[from].Candidates()...)
	}
	return list
}

// sameNode reports whether two links speak of the same candidates.
func sameNode(x, y logic.Link) bool {
	return x.Candidate == y.Candidate && slices.Equal(x.Group, y.Group)
}

// chained returns the candidates of all the links of a step.
func chained(s *logic.Step) (list []logic.Candidate) {
	for _, l := range slices.Concat(s.Chains...) {
		list = append(list, l.Candidates()...)
	}
	return list
}
