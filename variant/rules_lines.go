package variant

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sketch"
)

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

func (r Whisper) draw(s *scene) {
	s.drawLine(r, r.Cells, sketch.Stroke("#5fcf6f", 22), sketch.Stroke(picture.Paper, 5).Dashed(12, 13))
	if gap := r.gap(s.size); gap != (Whisper{}).gap(s.size) {
		s.marks.Text(haloed(picture.Ink), sketch.Centre(r.Cells[:min(2, len(r.Cells))]...), 26, fmt.Sprint("≥", gap))
	}
}

func (Whisper) breadth() int { return 22 }

func (r Whisper) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Whispers", "#67F067", r.Cells)}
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

func (r Renban) draw(s *scene) {
	s.drawLine(r, r.Cells, sketch.Stroke("#c070d8", 38), sketch.Stroke("#f0cdf7", 32))
}

func (Renban) breadth() int { return 38 }

func (r Renban) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Renban", "#F067F0", r.Cells)}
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

func (r Palindrome) draw(s *scene) { s.drawLine(r, r.Cells, sketch.Stroke("#a9aeb6", 16)) }

func (Palindrome) breadth() int { return 16 }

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

func (r RegionSumLine) draw(s *scene) {
	s.drawLine(r, r.Cells, sketch.Stroke("#3aa8e8", 18), sketch.Stroke(picture.Paper, 6))
}

func (RegionSumLine) breadth() int { return 16 }

func (r RegionSumLine) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Region Sum Line", "#2ECBFF", r.Cells)}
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

func (r EntropicLine) draw(s *scene) {
	s.drawLine(r, r.Cells, sketch.Stroke("#ffcfa3", 22), sketch.Stroke("#c8701e", 9).Dashed(0, 20))
}

func (EntropicLine) breadth() int { return 22 }

func (r EntropicLine) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Entropic Line", "#FFCCAA", r.Cells)}
}
