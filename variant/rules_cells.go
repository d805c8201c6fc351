package variant

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sketch"
	"github.com/sudoku/sudoku/variant/internal/tutor"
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

func (Odd) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "odd cell", Says: saying("%v is odd")}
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

func (Even) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "even cell", Says: saying("%v is even")}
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

func (PencilMarks) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "given marks"}
}

func (r PencilMarks) draw(s *scene) {
	if s.board == nil { // A board has the marks that are left.
		s.drawMarks(r.Cell, r.Digits)
	}
}

// copies writes the digits at the top of the cell, clear of the one that a player enters.
func (r PencilMarks) copies(p Puzzle) []fpuzzles.Drawing {
	text := strings.Trim(fmt.Sprint(fpuzzles.Numbers(r.Digits)), "[]")
	if len(p.Clues) <= 9 {
		text = strings.ReplaceAll(text, " ", "")
	}
	return []fpuzzles.Drawing{fpuzzles.TextAid(text, 0.45, 1, r.Cell, r.Cell, move{-1, 0}.from(r.Cell))}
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

func (Minimum) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "minimum", Says: saying("the minimum %v is less than %v")}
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

func (r Maximum) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "maximum", Place: fmt.Sprint("at ", r.Cell), Says: saying("%v is less than the maximum %v")}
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

// Indexer is a cell whose digit says where another digit stands. With the digit 7 in r2c5:
//
//   - for the Kind [sudoku.Row], the 2 of column 5 is in row 7;
//   - for [sudoku.Column], the 5 of row 2 is in column 7, as in "159" puzzles;
//   - for [sudoku.Box], since r2c5 is the 5th cell of its box, the 5 of that box is in its 7th.
//
// The cells of a box or a jigsaw's region count in reading order. A box indexer in a cell
// that has no region is malformed.
type Indexer struct {
	_    [0]func()
	Kind sudoku.UnitKind // what the digit names: a row, a column, or a place in the box
	Cell sudoku.Cell
}

// places returns the cells that the digits from 1 name, among which is r's own, or nil if r is malformed.
func (r Indexer) places(p Puzzle) []sudoku.Cell {
	switch size := len(p.Clues); {
	case !onBoard(r.Cell, size):
	case r.Kind == sudoku.Row:
		return lineFrom(sudoku.Cell{Row: -1, Col: r.Cell.Col}, size)
	case r.Kind == sudoku.Column:
		return lineFrom(sudoku.Cell{Row: r.Cell.Row, Col: -1}, size)
	case r.Kind == sudoku.Box:
		for _, cells := range regionCells(p.regions()) {
			if slices.Contains(cells, r.Cell) {
				return cells
			}
		}
	}
	return nil
}

// Check implements [Rule].
func (r Indexer) Check(p Puzzle, g Grid) error {
	places := r.places(p)
	for i, c := range places {
		if own := slices.Index(places, r.Cell) + 1; g.at(r.Cell) == i+1 && g.at(c) != own {
			return fault(r, []sudoku.Cell{r.Cell, c}, "%s points to %s, want %s", p.spell(i+1), p.spell(g.at(c)), p.spell(own))
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Indexer) Constrain(m *Model) error {
	m.list(r.Cell)
	places := r.places(m.puzzle)
	switch {
	case places == nil && r.Kind == sudoku.Box:
		return fault(r, []sudoku.Cell{r.Cell}, "the cell is in no region")
	case places == nil:
		return fault(r, []sudoku.Cell{r.Cell}, "the kind is %.20q, want row, column or box", r.Kind)
	}
	own := slices.Index(places, r.Cell) + 1
	for i, c := range places {
		// The places hold each digit once, so this holds both ways.
		if c != r.Cell {
			m.relate(r.Cell, c, relation{"index", i*(maxSize+1) + own}, func(x, y int) bool { return (x == i+1) == (y == own) })
		}
	}
	return nil
}

// look returns the colour that f-puzzles gives r's kind, and the name of its drawn copy.
func (r Indexer) look() (colour, name string) {
	switch r.Kind {
	case sudoku.Row:
		return "#7CC77C", "Row Indexer"
	case sudoku.Column:
		return "#C77C7C", "Column Indexer"
	default:
		return "#7C7CC7", "Box Indexer"
	}
}

func (r Indexer) words(p Puzzle) tutor.Rule {
	return tutor.Rule{Name: string(r.Kind) + " indexer", Says: func(cells []sudoku.Cell) string {
		places := r.places(p)
		digitFor := func(c sudoku.Cell) string { return p.spell(slices.Index(places, c) + 1) }
		return fmt.Sprintf("the indexer %v is %s exactly if %v is %s", r.Cell, digitFor(cells[1]), cells[1], digitFor(r.Cell))
	}}
}

// draw tints the cell, and marks a corner with a small picture of the places that the digit can name.
func (r Indexer) draw(s *scene) {
	colour, name := r.look()
	tint := sketch.Fill(strings.ToLower(colour)) + ` fill-opacity="0.3"`
	sign := func(l *sketch.Layer, at sketch.Point, reach int) {
		pen, way := sketch.Stroke(picture.Ink, reach/4), sketch.Point{X: reach}
		switch r.Kind {
		case sudoku.Box:
			l.Box(pen, at, 3*reach/2, 3*reach/2)
			return
		case sudoku.Row:
			way = sketch.Point{Y: reach}
		}
		from, to := at.Plus(-way.X, -way.Y), at.Plus(way.X, way.Y)
		l.Line(pen, from, to)
		l.Chevron(pen, from, to, reach/2)
		l.Chevron(pen, to, from, reach/2)
	}
	s.tints.Box(tint, sketch.Centre(r.Cell), sketch.Side, sketch.Side)
	sign(&s.marks, sketch.Centre(r.Cell).Plus(-33, 33-24*(s.take(r.Cell, "indexer")%3)), 10)
	s.explain(strings.ToLower(name), func(l *sketch.Layer, at sketch.Point) {
		l.Box(tint, at.Plus(20, 0), 64, 64)
		sign(l, at.Plus(20, 0), 20)
	})
}

func (r Indexer) copies(Puzzle) []fpuzzles.Drawing {
	colour, name := r.look()
	return []fpuzzles.Drawing{{Key: "cage", Cells: fpuzzles.Cells{r.Cell}, Outline: colour, CopyOf: name}}
}
