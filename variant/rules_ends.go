package variant

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/sketch"
)

// These rules are lines with a bulb or a ring at an end.

// ringRadius is for the circles that hold a digit. They are hollow, to hide no other rule.
const ringRadius = 39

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

func (r Thermometer) draw(s *scene) {
	s.lines.Line(sketch.Stroke(midGrey, 28), sketch.Centres(r.Cells)...)
	s.lines.Circle(sketch.Fill(midGrey), sketch.Centre(r.Cells[0]), 41)
}

func (Thermometer) breadth() int { return 28 }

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

func (r Arrow) draw(s *scene) {
	pen, line := sketch.Stroke(darkGrey, 5), sketch.Centres(r.line())
	last := len(line) - 1
	line[0], line[last] = line[0].Toward(line[1], ringRadius), line[last].Toward(line[last-1], -26)
	s.shapes.Line(pen, line...)
	s.shapes.Chevron(pen, line[last-1], line[last], 14)

	first, end := r.Bulb[0], r.Bulb[len(r.Bulb)-1]
	down, across := distance(first.Row, end.Row), distance(first.Col, end.Col)
	if down*across != 0 || down+across != len(r.Bulb)-1 {
		s.shapes.Outline(pen, r.Bulb, sketch.Side/2-ringRadius)
		return
	}
	pen += sketch.Pen(fmt.Sprintf(` rx="%d"`, ringRadius))
	s.shapes.Box(pen, sketch.Centre(first, end), across*sketch.Side+2*ringRadius, down*sketch.Side+2*ringRadius)
}

// line returns the shaft, after the cell of the bulb that is nearest to its start.
func (r Arrow) line() []sudoku.Cell {
	away := func(c sudoku.Cell) int { return distance(c.Row, r.Shaft[0].Row) + distance(c.Col, r.Shaft[0].Col) }
	start := slices.MinFunc(r.Bulb, func(a, b sudoku.Cell) int { return away(a) - away(b) })
	return append([]sudoku.Cell{start}, r.Shaft...)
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

func (r BetweenLine) draw(s *scene) {
	line := sketch.Centres(r.Cells)
	pen, last := sketch.Stroke(darkGrey, 5), len(line)-1
	s.shapes.Circle(pen, line[0], ringRadius)
	if last > 0 {
		s.shapes.Circle(pen, line[last], ringRadius)
		line[0], line[last] = line[0].Toward(line[1], ringRadius), line[last].Toward(line[last-1], ringRadius)
		s.shapes.Line(pen, line...)
	}
}
