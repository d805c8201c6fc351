package variant

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sketch"
	"github.com/sudoku/sudoku/variant/internal/tutor"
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

func (r Thermometer) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "thermometer", Says: saying("%v is below %v on their thermometer"), Rising: r.Cells}
}

func (r Thermometer) draw(s *scene) {
	s.lines.Line(sketch.Stroke(midGrey, 28), sketch.Centres(r.Cells)...)
	s.lines.Circle(sketch.Fill(midGrey), sketch.Centre(r.Cells[0]), 41)
}

func (Thermometer) breadth() int { return 28 }

// SlowThermometer makes digits rise or stay the same from the bulb, which is the first
// cell. One that branches is a SlowThermometer for each branch.
type SlowThermometer struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// Check implements [Rule].
func (r SlowThermometer) Check(p Puzzle, g Grid) error {
	for i := 1; i < len(r.Cells); i++ {
		if a, b := r.Cells[i-1], r.Cells[i]; g.at(a) > g.at(b) {
			return p.pairFault(r, g, a, b, "fall")
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r SlowThermometer) Constrain(m *Model) error {
	for i := range m.list(r.Cells...) {
		// The digit must have risen by the first later cell that shares a unit with it.
		a, later := r.Cells[i], r.Cells[i+1:]
		first := slices.IndexFunc(later, func(b sudoku.Cell) bool { return m.shareUnit(a, b) })
		if first >= 0 && later[first] != a {
			m.less(a, later[first])
		}
		if first != 0 && len(later) > 0 {
			m.relate(a, later[0], relation{name: "at most"}, func(x, y int) bool { return x <= y })
		}
	}
	return nil
}

func (SlowThermometer) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "slow thermometer", Says: saying("the slow thermometer cannot fall from %v to %v")}
}

func (r SlowThermometer) draw(s *scene) {
	const blue = "#b4cbf6"
	s.drawLine(ruleName(r), r.Cells, sketch.Stroke(blue, 28), sketch.Stroke(picture.Paper, 28).Barred(5, 20))
	s.lines.Circle(sketch.Fill(blue), sketch.Centre(r.Cells[0]), 41)
}

func (SlowThermometer) breadth() int { return 28 }

func (r SlowThermometer) copies(Puzzle) []fpuzzles.Drawing {
	const name, blue = "Slow Thermometer", "#6495ED"
	bulb := fpuzzles.Drawing{Key: "circle", Cells: r.Cells[:1], Fill: blue, Outline: blue, Width: 0.8, Height: 0.8, CopyOf: name}
	return []fpuzzles.Drawing{fpuzzles.LineCopy(name, blue, r.Cells), bulb}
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

func (r Arrow) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "arrow", Place: fmt.Sprint("from ", r.Bulb[0]), Says: func([]sudoku.Cell) string {
		if len(r.Bulb) > 1 {
			return fmt.Sprintf("the arrow through %s adds up to the number that %s spell", namesOf(r.Shaft), namesOf(r.Bulb))
		}
		return fmt.Sprintf("the arrow through %s adds up to its bulb %v", namesOf(r.Shaft), r.Bulb[0])
	}}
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

func (BetweenLine) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "between line", Says: saying("the between line puts %[2]v strictly between %[1]v and %[3]v")}
}

func (r BetweenLine) draw(s *scene) {
	drawBetweenEnds(&s.shapes, sketch.Stroke(darkGrey, 5), sketch.Centres(r.Cells), ringRadius, ring)
}

// DoubleArrow makes the digits along a line add up to the sum of those at its two ends.
// A cell counts each time that the line passes it, so the one end of a loop counts twice.
// With no cell between its ends it says nothing.
type DoubleArrow struct {
	_     [0]func()
	Cells []sudoku.Cell // with the ends
}

// Check implements [Rule].
func (r DoubleArrow) Check(_ Puzzle, g Grid) error {
	if len(r.Cells) < 3 {
		return nil
	}
	last := len(r.Cells) - 1
	if sum, want := g.sum(r.Cells[1:last]), g.at(r.Cells[0])+g.at(r.Cells[last]); sum != want {
		return fault(r, r.Cells, "the sum between the ends is %d, want %d", sum, want)
	}
	return nil
}

// Constrain implements [Rule].
func (r DoubleArrow) Constrain(m *Model) error {
	if last := len(m.list(r.Cells...)) - 1; last > 1 {
		m.equalSums(r.Cells[1:last], []sudoku.Cell{r.Cells[0], r.Cells[last]})
	}
	return nil
}

func (r DoubleArrow) draw(s *scene) {
	s.drawEnded(r, r.Cells, sketch.Stroke("#c54b8b", 5), pointedRing)
}

func (r DoubleArrow) copies(Puzzle) []fpuzzles.Drawing {
	return endedCopies(r.Cells, "#C54B8B",
		fpuzzles.Drawing{Key: "circle", Fill: "#EAEAEA", Outline: "#C54B8B", Width: 0.85, Height: 0.85, CopyOf: "Double Arrow"})
}

// Lockout is a line between two diamonds. Their digits differ by at least half the size,
// rounded down, and each digit along the line is below both or above both. So a loop has
// no solution, and a line of one cell says nothing.
type Lockout struct {
	_     [0]func()
	Cells []sudoku.Cell // with the ends
}

// Check implements [Rule].
func (r Lockout) Check(p Puzzle, g Grid) error {
	if len(r.Cells) < 2 {
		return nil
	}
	first, last := r.Cells[0], r.Cells[len(r.Cells)-1]
	x, y := g.at(first), g.at(last)
	if gap := len(g) / 2; distance(x, y) < gap {
		return p.pairFault(r, g, first, last, "differ by less than %d", gap)
	}
	for _, c := range r.Cells[1 : len(r.Cells)-1] {
		if d := g.at(c); d >= min(x, y) && d <= max(x, y) {
			return fault(r, []sudoku.Cell{first, c, last}, "%s is not outside %s and %s", p.spell(d), p.spell(x), p.spell(y))
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Lockout) Constrain(m *Model) error {
	if len(m.list(r.Cells...)) < 2 {
		return nil
	}
	size, gap := m.Size(), m.Size()/2
	first, last := r.Cells[0], r.Cells[len(r.Cells)-1]
	keeps := func(x, d, y int) bool { return distance(x, y) >= gap && (d < min(x, y) || d > max(x, y)) }
	m.apart(first, last, gap)
	m.differ(first, last)
	for _, c := range r.Cells[1 : len(r.Cells)-1] {
		for _, end := range []sudoku.Cell{first, last} {
			m.differ(end, c)
			m.relate(end, c, relation{name: "locked out"}, func(x, d int) bool {
				// If any digit will do for the other end, so will one that is just far enough away.
				return x-gap >= 1 && keeps(x, d, x-gap) || x+gap <= size && keeps(x, d, x+gap)
			})
		}
		m.requireOfThree(first, c, last, keeps)
	}
	return nil
}

func (r Lockout) words(p Puzzle) tutor.Rule {
	return tutor.Rule{Name: "lockout line", Says: func([]sudoku.Cell) string {
		return fmt.Sprintf("the lockout line's diamonds %v and %v differ by at least %d, and its other digits lie outside their range",
			r.Cells[0], r.Cells[len(r.Cells)-1], len(p.Clues)/2)
	}}
}

func (r Lockout) draw(s *scene) { s.drawEnded(r, r.Cells, sketch.Stroke("#4f6fe0", 5), diamond) }

func (r Lockout) copies(Puzzle) []fpuzzles.Drawing {
	return endedCopies(r.Cells, "#AABEEF",
		fpuzzles.Drawing{Key: "rectangle", Fill: "#E7E6FF", Outline: "#0000FF", Width: 0.55, Height: 0.55, Angle: 45, CopyOf: "Lockout"})
}

// An endShape draws the end of a line that goes on to next, and returns where the line leaves it.
type endShape func(l *sketch.Layer, pen sketch.Pen, at, next sketch.Point, radius int) sketch.Point

func ring(l *sketch.Layer, pen sketch.Pen, at, next sketch.Point, radius int) sketch.Point {
	l.Circle(pen, at, radius)
	return at.Toward(next, radius)
}

func pointedRing(l *sketch.Layer, pen sketch.Pen, at, next sketch.Point, radius int) sketch.Point {
	edge := ring(l, pen, at, next, radius)
	l.Chevron(pen, next, edge.Toward(next, 3), radius*2/5)
	return edge
}

func diamond(l *sketch.Layer, pen sketch.Pen, at, next sketch.Point, radius int) sketch.Point {
	tip := radius * 6 / 5
	l.Line(pen, at.Plus(0, -tip), at.Plus(tip, 0), at.Plus(0, tip), at.Plus(-tip, 0), at.Plus(0, -tip))
	x, y := next.X-at.X, next.Y-at.Y
	steps := max(1, distance(x, 0)+distance(y, 0))
	return at.Plus(x*tip/steps, y*tip/steps)
}

func drawBetweenEnds(l *sketch.Layer, pen sketch.Pen, line []sketch.Point, radius int, end endShape) {
	last := len(line) - 1
	start := end(l, pen, line[0], line[min(1, last)], radius)
	if last > 0 {
		line[0], line[last] = start, end(l, pen, line[last], line[last-1], radius)
		l.Line(pen, line...)
	}
}

// drawEnded draws a thin line between two shapes, and names it in the key.
func (s *scene) drawEnded(r Rule, cells []sudoku.Cell, pen sketch.Pen, end endShape) {
	drawBetweenEnds(&s.shapes, pen, sketch.Centres(cells), ringRadius, end)
	s.explain(ruleName(r), func(l *sketch.Layer, at sketch.Point) {
		drawBetweenEnds(l, pen, []sketch.Point{at.Plus(-40, 0), at.Plus(40, 0)}, 16, end)
	})
}

// endedCopies returns a thin line, and the given shape at each of its ends.
func endedCopies(cells []sudoku.Cell, colour string, end fpuzzles.Drawing) []fpuzzles.Drawing {
	line, first, last := fpuzzles.LineCopy(end.CopyOf, colour, cells), end, end
	line.Width, first.Cells, last.Cells = 0.15, cells[:1], cells[len(cells)-1:]
	return []fpuzzles.Drawing{line, first, last}
}
