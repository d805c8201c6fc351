package technique

import "github.com/sudoku/sudoku/internal/logic"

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

// cellList returns the cells of the candidates, in order of first appearance.
func cellList(list []logic.Candidate) []int { return distinct(list, logic.Candidate.Cell) }

// byCell gathers the candidates of each cell.
func byCell(list []logic.Candidate) (groups [][]logic.Candidate) {
	for _, cell := range cellList(list) {
		group, _ := split(list, within(logic.Only(cell)))
		groups = append(groups, group)
	}
	return groups
}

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
