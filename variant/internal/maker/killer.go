package maker

import (
	"context"
	"slices"

	"github.com/sudoku/sudoku/internal/busy"
)

// A Cage holds different digits with a given sum.
type Cage struct {
	Sum   int
	Cells []int
}

const (
	largestCage     = 5
	largestEasyCage = 3
	largestLeftover = 4 // of a unit, beside the cages that lie within it
)

// cages starts with a cage for each cell, and joins them while deductions still solve the puzzle.
func (m *maker) cages(ctx context.Context) ([]Cage, error) {
	owner := make([]int, len(m.solution)) // by cell, the first cell of its cage
	for cell := range owner {
		owner[cell] = cell
	}
	largest := min(largestCage, m.Size-1)
	if m.Easy {
		largest = largestEasyCage
	}
	walls := walls(m.Size)
	for size := 2; size <= largest; size++ {
		for _, w := range m.shuffled(len(walls)) {
			if err := busy.Err(ctx); err != nil {
				return nil, err
			}
			if joined := m.join(owner, walls[w], size); joined != nil && m.cagesSolve(joined) {
				owner = joined
			}
		}
	}
	return m.listCages(owner), nil
}

// join returns the owners without a wall, or nil unless that makes a new cage of size different digits.
func (m *maker) join(owner []int, wall [2]int, size int) []int {
	a, b := owner[wall[0]], owner[wall[1]]
	joined, cells, held := slices.Clone(owner), 0, digits(0)
	for cell, o := range owner {
		if o == a || o == b {
			joined[cell] = min(a, b)
			held |= m.solution[cell]
			cells++
		}
	}
	if a == b || cells != size || held.count() != size {
		return nil
	}
	return joined
}

func (m *maker) listCages(owner []int) []Cage {
	cages := make([]Cage, len(owner))
	for cell, o := range owner {
		m.add(&cages[o], cell)
	}
	return slices.DeleteFunc(cages, func(c Cage) bool { return c.Cells == nil })
}

func (m *maker) add(c *Cage, cell int) {
	c.Sum += m.solution[cell].value()
	c.Cells = append(c.Cells, cell)
}

// leftovers returns, as cages, the few cells of each unit whose own cages reach out of it.
func (m *maker) leftovers(owner []int) (cages []Cage) {
	for _, unit := range m.layout.units {
		reachesOut := make([]bool, len(owner))
		for cell, o := range owner {
			reachesOut[o] = reachesOut[o] || !slices.Contains(unit, cell)
		}
		var rest Cage
		for _, cell := range unit {
			if reachesOut[owner[cell]] {
				m.add(&rest, cell)
			}
		}
		if len(rest.Cells) <= largestLeftover {
			cages = append(cages, rest)
		}
	}
	return cages
}

func (m *maker) cagesSolve(owner []int) bool {
	b, cages := m.layout.board(nil), m.listCages(owner)
	if m.Easy {
		return b.solvedBy(sums(cages, false))
	}
	return b.solvedBy(sums(append(cages, m.leftovers(owner)...), true), (*board).lockedCandidates, (*board).pairs)
}

// sums keeps the candidates that take part in some filling of their cage. Without
// pencil marks a filling heeds only the digits that are placed in the cage.
func sums(cages []Cage, pencilMarks bool) deduction {
	settled := make([][largestCage]digits, len(cages)) // what each cage was last tried with
	return func(b *board) {
		for i, cage := range cages {
			var allowed, used [largestCage]digits
			for k, cell := range cage.Cells {
				if allowed[k] = b.cells[cell]; !pencilMarks && !allowed[k].single() {
					allowed[k] = b.all
				}
			}
			if allowed == settled[i] {
				continue
			}
			settled[i] = allowed
			markFillings(allowed[:len(cage.Cells)], used[:], 0, cage.Sum)
			for k, cell := range cage.Cells {
				b.keep(cell, used[k])
			}
		}
	}
}

// markFillings adds to used each choice of allowed digits, different and not yet taken,
// that makes the sum. It reports whether there is one.
func markFillings(allowed, used []digits, taken digits, sum int) (found bool) {
	if len(allowed) == 0 {
		return sum == 0
	}
	for rest := allowed[0] &^ taken; rest != 0 && rest.value() <= sum; rest &= rest - 1 {
		if markFillings(allowed[1:], used[1:], taken|rest.lowest(), sum-rest.value()) {
			used[0] |= rest.lowest()
			found = true
		}
	}
	return found
}
