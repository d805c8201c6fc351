package variant

import (
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/sketch"
)

// Odd asks for an odd digit in a cell.
type Odd struct {
	_    [0]func()
	Cell sudoku.Cell
}

// Check implements [Rule].
func (r Odd) Check(p Puzzle, g Grid) error {
	if d := g.at(r.Cell); d%2 == 0 {
		return fault(r, []sudoku.Cell{r.Cell}, "%s is even", p.spell(d))
	}
	return nil
}

// Constrain implements [Rule].
func (r Odd) Constrain(m *Model) error {
	m.Allow(r.Cell, func(d int) bool { return d%2 == 1 })
	return nil
}

func (r Odd) draw(s *scene) { s.shapes.Circle(parityPen(), sketch.Centre(r.Cell), 34) }

// Even asks for an even digit in a cell.
type Even struct {
	_    [0]func()
	Cell sudoku.Cell
}

// Check implements [Rule].
func (r Even) Check(p Puzzle, g Grid) error {
	if d := g.at(r.Cell); d%2 == 1 {
		return fault(r, []sudoku.Cell{r.Cell}, "%s is odd", p.spell(d))
	}
	return nil
}

// Constrain implements [Rule].
func (r Even) Constrain(m *Model) error {
	m.Allow(r.Cell, func(d int) bool { return d%2 == 0 })
	return nil
}

func (r Even) draw(s *scene) { s.shapes.Box(parityPen(), sketch.Centre(r.Cell), 66, 66) }

// parityPen has an edge, to set its shape off from a thermometer.
func parityPen() sketch.Pen { return sketch.Shape(midGrey, picture.Paper, 3) }

// PencilMarks are marks that the setter gives: the cell holds one of Digits.
type PencilMarks struct {
	_      [0]func()
	Cell   sudoku.Cell
	Digits []uint8
}

// Check implements [Rule].
func (r PencilMarks) Check(p Puzzle, g Grid) error {
	if d := g.at(r.Cell); !slices.Contains(r.Digits, uint8(d)) {
		return fault(r, []sudoku.Cell{r.Cell}, "%s is not among them", p.spell(d))
	}
	return nil
}

// Constrain implements [Rule].
func (r PencilMarks) Constrain(m *Model) error {
	if len(r.Digits) == 0 {
		return fault(r, []sudoku.Cell{r.Cell}, "there are no digits")
	}
	m.checkDigits(r.Digits, r.Cell)
	m.Allow(r.Cell, func(d int) bool { return slices.Contains(r.Digits, uint8(d)) })
	return nil
}

func (r PencilMarks) draw(s *scene) {
	if s.puzzle.Clues.at(r.Cell) != 0 || s.entries.at(r.Cell) != 0 {
		return
	}
	across := 2
	for across*across < s.size {
		across++
	}
	down, pitch := (s.size+across-1)/across, 84/across
	font := min(26, pitch)
	if s.size > 9 {
		font = pitch * 3 / 4
	}
	for _, d := range numbers(r.Digits) {
		x, y := 2*((d-1)%across)+1-across, 2*((d-1)/across)+1-down
		s.digits.Text(sketch.Fill(picture.Pencil), sketch.Centre(r.Cell).Plus(x*pitch/2, y*pitch/2), font, s.puzzle.spell(d))
	}
}

// joinedMarks returns, for each cell that has any, the digits that all its marks allow.
func (p Puzzle) joinedMarks() (joined []Rule) {
	marks := map[sudoku.Cell][]uint8{}
	for r := range rulesOf[PencilMarks](p.Rules) {
		digits, marked := marks[r.Cell]
		if !marked {
			digits = slices.Compact(slices.Sorted(slices.Values(r.Digits)))
		}
		marks[r.Cell] = slices.DeleteFunc(digits, func(d uint8) bool { return !slices.Contains(r.Digits, d) })
	}
	for c := range allCells(len(p.Clues)) {
		if digits, marked := marks[c]; marked {
			joined = append(joined, PencilMarks{Cell: c, Digits: digits})
		}
	}
	return joined
}

// Minimum makes a cell less than each cell that shares a side with it, except
// those that are a Minimum too.
type Minimum struct {
	_    [0]func()
	Cell sudoku.Cell
}

func (r Minimum) cell() sudoku.Cell { return r.Cell }

// Check implements [Rule].
func (r Minimum) Check(p Puzzle, g Grid) error {
	for _, c := range unlikeNeighbours(p, r) {
		if g.at(r.Cell) >= g.at(c) {
			return fault(r, []sudoku.Cell{r.Cell, c}, "%s is not less than %s", p.spell(g.at(r.Cell)), p.spell(g.at(c)))
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Minimum) Constrain(m *Model) error {
	m.list(r.Cell)
	for _, c := range unlikeNeighbours(m.puzzle, r) {
		m.less(r.Cell, c)
	}
	return nil
}

func (r Minimum) draw(s *scene) { s.drawExtreme(r.Cell, unlikeNeighbours(s.puzzle, r), 33) }

// Maximum makes a cell greater than each cell that shares a side with it, except
// those that are a Maximum too.
type Maximum struct {
	_    [0]func()
	Cell sudoku.Cell
}

func (r Maximum) cell() sudoku.Cell { return r.Cell }

// Check implements [Rule].
func (r Maximum) Check(p Puzzle, g Grid) error {
	for _, c := range unlikeNeighbours(p, r) {
		if g.at(r.Cell) <= g.at(c) {
			return fault(r, []sudoku.Cell{r.Cell, c}, "%s is not greater than %s", p.spell(g.at(r.Cell)), p.spell(g.at(c)))
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Maximum) Constrain(m *Model) error {
	m.list(r.Cell)
	for _, c := range unlikeNeighbours(m.puzzle, r) {
		m.less(c, r.Cell)
	}
	return nil
}

func (r Maximum) draw(s *scene) { s.drawExtreme(r.Cell, unlikeNeighbours(s.puzzle, r), 44) }

// drawExtreme points a chevron on each side at the lesser cell. Its tip is so far from the centre.
func (s *scene) drawExtreme(c sudoku.Cell, neighbours []sudoku.Cell, tip int) {
	const halfway = 38
	s.tint(paleGrey, c)
	centre := sketch.Centre(c)
	for _, other := range sketch.Centres(neighbours) {
		s.shapes.Chevron(sketch.Stroke(picture.Ink, 3), centre.Toward(other, halfway), centre.Toward(other, tip), 10)
	}
}

// An extreme is a Minimum or a Maximum.
type extreme interface {
	Rule
	cell() sudoku.Cell
}

// unlikeNeighbours returns the cells that share a side with r's and have no rule of its type.
func unlikeNeighbours[R extreme](p Puzzle, r R) []sudoku.Cell {
	cells := make([]sudoku.Cell, 0, 4)
	for _, v := range []move{{-1, 0}, {0, -1}, {0, 1}, {1, 0}} {
		if c := v.from(r.cell()); onBoard(c, len(p.Clues)) {
			cells = append(cells, c)
		}
	}
	for other := range rulesOf[R](p.Rules) {
		if i := slices.Index(cells, other.cell()); i >= 0 {
			cells = slices.Delete(cells, i, i+1)
		}
	}
	return cells
}
