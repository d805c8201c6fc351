package variant

import (
	"cmp"
	"slices"

	"github.com/sudoku/sudoku"
)

// Thermometer makes digits rise strictly from the bulb, which is the first cell. One
// that branches is a Thermometer for each branch.
type Thermometer struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// Check implements [Rule].
func (r Thermometer) Check(p Puzzle, g Grid) error {
	for i := 1; i < len(r.Cells); i++ {
		if a, b := r.Cells[i-1], r.Cells[i]; g.at(a) >= g.at(b) {
			return p.pairFault(r, g, a, b, "do not rise")
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Thermometer) Constrain(m *Model) error {
	m.Distinct(r.Cells...)
	for i := 1; i < len(r.Cells); i++ {
		m.less(r.Cells[i-1], r.Cells[i])
	}
	return nil
}

// Arrow makes the digits on its shaft add up to the number in its bulb. They may
// repeat. A bulb with several arrows is an Arrow for each.
type Arrow struct {
	_     [0]func()
	Bulb  []sudoku.Cell // one cell, or at sizes up to 9 as many as four, read as a decimal number
	Shaft []sudoku.Cell // from beside the bulb to the tip
}

// Check implements [Rule].
func (r Arrow) Check(_ Puzzle, g Grid) error {
	number := 0
	for _, c := range r.Bulb {
		number = 10*number + g.at(c)
	}
	if sum := g.sum(r.Shaft); sum != number {
		return fault(r, slices.Concat(r.Bulb, r.Shaft), "the sum is %d, want %d", sum, number)
	}
	return nil
}

// Constrain implements [Rule].
func (r Arrow) Constrain(m *Model) error {
	cells := slices.Concat(r.Bulb, r.Shaft)
	switch {
	case len(r.Bulb) == 0 || len(r.Shaft) == 0:
		return fault(r, cells, "it needs a bulb and a shaft")
	case len(r.Bulb) > 4 || len(r.Bulb) > 1 && m.Size() > 9:
		return fault(r, r.Bulb, "a bulb of %d cells is too long at size %d", len(r.Bulb), m.Size())
	}
	m.set(r.Bulb...)
	weights := slices.Repeat([]int{1}, len(cells))
	for i, place := len(r.Bulb)-1, 1; i >= 0; i, place = i-1, 10*place {
		weights[i] = -place
	}
	m.Sum(0, cells, weights...)
	return nil
}

// Whisper makes neighbours on a line differ by at least Gap.
type Whisper struct {
	_     [0]func()
	Gap   int // 0 means half the size, rounded up: at size 9 the German 5, where the Dutch has 4
	Cells []sudoku.Cell
}

func (r Whisper) gap(size int) int { return cmp.Or(r.Gap, (size+1)/2) }

// Check implements [Rule].
func (r Whisper) Check(p Puzzle, g Grid) error {
	for i := 1; i < len(r.Cells); i++ {
		if a, b := r.Cells[i-1], r.Cells[i]; distance(g.at(a), g.at(b)) < r.gap(len(g)) {
			return p.pairFault(r, g, a, b, "differ by less than %d", r.gap(len(g)))
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Whisper) Constrain(m *Model) error {
	if r.Gap < 0 {
		return fault(r, r.Cells, "the gap %d is negative", r.Gap)
	}
	m.list(r.Cells...)
	gap := r.gap(m.Size())
	for i := 1; i < len(r.Cells); i++ {
		m.relate(r.Cells[i-1], r.Cells[i], relation{"gap", gap}, func(x, y int) bool { return x-y >= gap || y-x >= gap })
	}
	return nil
}

// Renban fills a line with consecutive digits, each once and in any order. A cell
// that the line passes twice counts once.
type Renban struct {
	_     [0]func()
	Cells []sudoku.Cell
}

func (r Renban) cells() []sudoku.Cell {
	cells := slices.Clone(r.Cells)
	slices.SortFunc(cells, func(a, b sudoku.Cell) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
	return slices.Compact(cells)
}

// Check implements [Rule].
func (r Renban) Check(p Puzzle, g Grid) error {
	cells := r.cells()
	if err := p.checkDistinct(r, g, cells...); err != nil {
		return err
	}
	for _, a := range cells {
		for _, b := range cells {
			if distance(g.at(a), g.at(b)) >= len(cells) {
				return p.pairFault(r, g, a, b, "are too far apart for a run of %d", len(cells))
			}
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Renban) Constrain(m *Model) error {
	if m.list(r.Cells...) == nil {
		return nil
	}
	if at := m.group(r.cells()...); at != nil {
		m.problem.Run(at)
	}
	return nil
}

// Palindrome makes a line read the same from both ends.
type Palindrome struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// Check implements [Rule].
func (r Palindrome) Check(p Puzzle, g Grid) error {
	for i, a := range r.Cells {
		if b := r.Cells[len(r.Cells)-1-i]; g.at(a) != g.at(b) {
			return p.pairFault(r, g, a, b, "differ")
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Palindrome) Constrain(m *Model) error {
	for i := range len(m.list(r.Cells...)) / 2 {
		m.equal(r.Cells[i], r.Cells[len(r.Cells)-1-i])
	}
	return nil
}

// BetweenLine puts the digits along a line strictly between those at its two ends.
type BetweenLine struct {
	_     [0]func()
	Cells []sudoku.Cell // with the ends
}

// Check implements [Rule].
func (r BetweenLine) Check(p Puzzle, g Grid) error {
	for i := 1; i < len(r.Cells)-1; i++ {
		first, c, last := r.Cells[0], r.Cells[i], r.Cells[len(r.Cells)-1]
		if x, d, y := g.at(first), g.at(c), g.at(last); d <= min(x, y) || d >= max(x, y) {
			return fault(r, []sudoku.Cell{first, c, last}, "%s is not between %s and %s", p.spell(d), p.spell(x), p.spell(y))
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r BetweenLine) Constrain(m *Model) error {
	if at := m.list(r.Cells...); len(at) > 2 {
		m.problem.Between(at)
	}
	return nil
}

// RegionSumLine is cut wherever it passes into another region, and all the pieces have
// one sum. A return to a region is a new piece.
type RegionSumLine struct {
	_     [0]func()
	Cells []sudoku.Cell
}

func (r RegionSumLine) pieces(regions Grid) (pieces [][]sudoku.Cell) {
	start := 0
	for i, c := range r.Cells {
		if i+1 == len(r.Cells) || regions.at(r.Cells[i+1]) != regions.at(c) {
			pieces, start = append(pieces, r.Cells[start:i+1]), i+1
		}
	}
	return pieces
}

// Check implements [Rule].
func (r RegionSumLine) Check(p Puzzle, g Grid) error {
	pieces := r.pieces(p.regions())
	for _, piece := range pieces {
		if err := checkSum(r, g, piece, g.sum(pieces[0])); err != nil {
			return err
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r RegionSumLine) Constrain(m *Model) error {
	if m.list(r.Cells...) == nil {
		return nil
	}
	const reach = 4 // neighbours alone would do, but sums with more pieces prune more
	pieces := r.pieces(m.puzzle.Regions)
	for i := 0; i < len(pieces) && m.err == nil; i++ {
		a := pieces[i]
		for _, b := range pieces[max(0, i-reach):i] {
			m.Sum(0, slices.Concat(a, b), append(slices.Repeat([]int{1}, len(a)), slices.Repeat([]int{-1}, len(b))...)...)
		}
	}
	return nil
}

// EntropicLine gives any three cells in a row along it a low, a middle and a high
// digit: at size 9, one each of 1-3, 4-6 and 7-9. At any size the low and the high
// digits are each a third of all, rounded to the nearest.
type EntropicLine struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// third returns 0 for a low digit, 1 for a middle one and 2 for a high one.
func third(digit, size int) int {
	switch outer := (size + 1) / 3; {
	case digit <= outer:
		return 0
	case digit <= size-outer:
		return 1
	}
	return 2
}

// Check implements [Rule].
func (r EntropicLine) Check(p Puzzle, g Grid) error {
	for i, b := range r.Cells {
		for _, a := range r.Cells[max(0, i-2):i] {
			if third(g.at(a), len(g)) == third(g.at(b), len(g)) {
				return p.pairFault(r, g, a, b, "are from the same third of the digits")
			}
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r EntropicLine) Constrain(m *Model) error {
	size := m.Size()
	for i := range m.list(r.Cells...) {
		for _, a := range r.Cells[max(0, i-2):i] {
			m.relate(a, r.Cells[i], relation{name: "other third"}, func(x, y int) bool { return third(x, size) != third(y, size) })
		}
		if i >= 3 {
			m.relate(r.Cells[i-3], r.Cells[i], relation{name: "same third"}, func(x, y int) bool { return third(x, size) == third(y, size) })
		}
	}
	return nil
}
