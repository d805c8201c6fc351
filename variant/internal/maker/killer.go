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
	owner, largest := m.apart(), min(largestCage, m.Size-1)
	if m.easy {
		largest = largestEasyCage
	}
	walls := walls(m.Size)
	for size := 2; size <= largest; size++ {
		for _, w := range m.shuffled(len(walls)) {
			if err := busy.Err(ctx); err != nil {
				return nil, err
			}
			if joined, n := m.join(owner, walls[w], size); n == size && m.cagesSolve(joined) {
				owner = joined
			}
		}
	}
	return m.listCages(owner), nil
}

// apart returns the owners where each cell is a cage. A cell's owner is the first cell of its cage.
func (m *maker) apart() []int {
	owner := make([]int, len(m.solution))
	for cell := range owner {
		owner[cell] = cell
	}
	return owner
}

// join returns the owners without a wall and its images, and the size of the last cage so made. That is
// 0 if the wall is gone already, or if a cage would repeat a digit or have more than largest cells.
func (m *maker) join(owner []int, wall [2]int, largest int) (joined []int, size int) {
	if owner[wall[0]] == owner[wall[1]] {
		return nil, 0
	}
	joined = slices.Clone(owner)
	for x, y := range m.symmetry.images(wall[0], wall[1]) {
		a, b, held := joined[x], joined[y], digits(0)
		size = 0
		for cell, o := range joined {
			if o == a || o == b {
				joined[cell], held, size = min(a, b), held|m.solution[cell], size+1
			}
		}
		if size > largest || held.count() != size {
			return nil, 0
		}
	}
	return joined, size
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
	if m.easy {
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
