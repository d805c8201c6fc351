package variant

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant/internal/engine"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sketch"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// A Direction is the way that a [LittleKiller] points.
type Direction int

// The four directions. The zero Direction is none of them.
const (
	UpLeft Direction = iota + 1
	UpRight
	DownLeft
	DownRight
)

func (d Direction) move() move {
	switch d {
	case UpLeft:
		return move{-1, -1}
	case UpRight:
		return move{-1, 1}
	case DownLeft:
		return move{1, -1}
	case DownRight:
		return move{1, 1}
	}
	return move{}
}

// LittleKiller is a clue outside the grid that points along a diagonal, whose digits
// add up to Sum. They may repeat.
type LittleKiller struct {
	_         [0]func()
	Sum       int         // 0 if the clue shows none
	At        sudoku.Cell // just outside: its Row or Col, or both, is -1 or the size
	Direction Direction
}

// Check implements [Rule].
func (r LittleKiller) Check(_ Puzzle, g Grid) error {
	if r.Sum == 0 {
		return nil
	}
	return checkSum(r, g, r.Direction.move().ray(r.At, len(g)), r.Sum)
}

// Constrain implements [Rule].
func (r LittleKiller) Constrain(m *Model) error {
	switch at, cells := []sudoku.Cell{r.At}, r.Direction.move().ray(r.At, m.Size()); {
	case onBoard(r.At, m.Size()) || len(cells) == 0:
		return fault(r, at, "the clue must stand just outside the board and point into it")
	case r.Sum < 0:
		return fault(r, at, "the sum %d is negative", r.Sum)
	case r.Sum > 0:
		m.Sum(r.Sum, cells)
	}
	return nil
}

func (r LittleKiller) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "little killer", Clue: numberOrBlank(r.Sum), Place: fmt.Sprint("from ", r.Direction.move().from(r.At))}
}

func (r LittleKiller) draw(s *scene) {
	v, pen := r.Direction.move(), sketch.Stroke(picture.Ink, 3)
	along := func(distance int) sketch.Point { return sketch.Centre(r.At).Plus(v.right*distance, v.down*distance) }
	s.marks.Line(pen, along(26), along(43))
	s.marks.Chevron(pen, along(26), along(43), 8)
	at, font := along(4), 38
	if s.taken[spot{r.At, "little killer"}] > 1 {
		at, font = along(18), 26
	}
	s.marks.Text(haloed(picture.Ink), at, font, numberOrBlank(r.Sum))
	s.reach(at, 36)
}

// Sandwich is a clue beside a row or column, in which the digits between the 1 and
// the highest digit add up to Sum.
type Sandwich struct {
	_   [0]func()
	Sum int         // 0 puts the two side by side
	At  sudoku.Cell // just outside: its Row or Col is -1 or the size
}

// Check implements [Rule].
func (r Sandwich) Check(p Puzzle, g Grid) error {
	line := lineFrom(r.At, len(g))
	low := slices.IndexFunc(line, func(c sudoku.Cell) bool { return g.at(c) == 1 })
	high := slices.IndexFunc(line, func(c sudoku.Cell) bool { return g.at(c) == len(g) })
	if low < 0 || high < 0 || low == high {
		return fault(r, line, "the line lacks a %s or a %s", p.spell(1), p.spell(len(g)))
	}
	whole := line[min(low, high) : max(low, high)+1]
	if sum := g.sum(whole[1 : len(whole)-1]); sum != r.Sum {
		return fault(r, whole, "the sum between %s and %s is %d, want %d", p.spell(1), p.spell(len(g)), sum, r.Sum)
	}
	return nil
}

// Constrain implements [Rule].
func (r Sandwich) Constrain(m *Model) error {
	if line := m.lineFrom(r.At, r.Sum, 0); line != nil {
		m.problem.Sandwich(line, r.Sum)
	}
	return nil
}

func (r Sandwich) words(p Puzzle) tutor.Rule {
	return tutor.Rule{Name: "sandwich", Clue: strconv.Itoa(r.Sum), Place: beside(r.At, len(p.Clues))}
}

func (r Sandwich) draw(s *scene) { s.drawOutside(r, r.At, r.Sum, func(*sketch.Layer, sketch.Point) {}) }

// XSum is a clue beside a row or column. The first X digits from that side add up to
// Sum, where X is the first of them.
type XSum struct {
	_   [0]func()
	Sum int
	At  sudoku.Cell // just outside: its Row or Col is -1 or the size
}

// Check implements [Rule].
func (r XSum) Check(_ Puzzle, g Grid) error {
	line := lineFrom(r.At, len(g))
	if len(line) > 0 {
		line = line[:min(g.at(line[0]), len(line))]
	}
	return checkSum(r, g, line, r.Sum)
}

// Constrain implements [Rule].
func (r XSum) Constrain(m *Model) error {
	if line := m.lineFrom(r.At, r.Sum, 1); line != nil {
		m.problem.XSum(line, r.Sum)
	}
	return nil
}

func (r XSum) words(p Puzzle) tutor.Rule {
	return tutor.Rule{Name: "X-sum", Clue: strconv.Itoa(r.Sum), Place: beside(r.At, len(p.Clues))}
}

func (r XSum) draw(s *scene) {
	s.drawOutside(r, r.At, r.Sum, func(l *sketch.Layer, at sketch.Point) { l.Circle(openPen(), at, 34) })
}

func (r XSum) copies(Puzzle) []fpuzzles.Drawing {
	return outsideCopies("X Sum", "◯", r.At, r.Sum)
}

// Skyscraper is a clue beside a row or column. Seen from that side, Visible of its
// digits are higher than all before them.
type Skyscraper struct {
	_       [0]func()
	Visible int
	At      sudoku.Cell // just outside: its Row or Col is -1 or the size
}

// Check implements [Rule].
func (r Skyscraper) Check(_ Puzzle, g Grid) error {
	line, visible, highest := lineFrom(r.At, len(g)), 0, 0
	for _, c := range line {
		if g.at(c) > highest {
			visible, highest = visible+1, g.at(c)
		}
	}
	if visible != r.Visible {
		return fault(r, line, "it sees %d, want %d", visible, r.Visible)
	}
	return nil
}

// Constrain implements [Rule].
func (r Skyscraper) Constrain(m *Model) error {
	if r.Visible > m.Size() {
		return fault(r, []sudoku.Cell{r.At}, "the clue is %d, want at most %d", r.Visible, m.Size())
	}
	if line := m.lineFrom(r.At, r.Visible, 1); line != nil {
		m.problem.Skyscraper(line, r.Visible)
	}
	return nil
}

func (r Skyscraper) words(p Puzzle) tutor.Rule {
	place := beside(r.At, len(p.Clues))
	return tutor.Rule{Name: "skyscraper clue", Clue: strconv.Itoa(r.Visible), Place: place, Says: func(cells []sudoku.Cell) string {
		sees := fmt.Sprintf("the skyscraper clue %s sees %s", place, text.Plural(r.Visible, "digit"))
		switch {
		case len(cells) > 1:
			return sees
		case r.Visible == 1:
			return sees + ", which must be the highest"
		}
		return fmt.Sprintf("%s, and a high one in %v would hide too many", sees, cells[0])
	}}
}

func (r Skyscraper) draw(s *scene) {
	s.drawOutside(r, r.At, r.Visible, func(l *sketch.Layer, at sketch.Point) { l.Box(openPen(), at, 52, 68) })
}

func (r Skyscraper) copies(Puzzle) []fpuzzles.Drawing {
	return outsideCopies("Skyscraper", "▯", r.At, r.Visible)
}

// drawOutside draws a clue beside its row or column, beyond any that stand there already.
func (s *scene) drawOutside(r Rule, c sudoku.Cell, clue int, frame func(*sketch.Layer, sketch.Point)) {
	draw := func(l *sketch.Layer, at sketch.Point, text string) {
		frame(l, at)
		l.Text(sketch.Fill(picture.Ink), at, min(40, 100/len(text)), text)
	}
	at := sketch.Centre(c).Toward(sketch.Centre(lineFrom(c, s.size)[0]), 4-78*s.take(c, "outside"))
	draw(&s.marks, at, strconv.Itoa(clue))
	s.reach(at, 38)
	s.explain(ruleName(r), func(l *sketch.Layer, at sketch.Point) { draw(l, at.Plus(20, 0), "n") })
}

func outsideCopies(name, frame string, at sudoku.Cell, clue int) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.TextCopy(name, frame, 1.2, at), fpuzzles.TextCopy(name, strconv.Itoa(clue), 0.7, at)}
}

// beside says where an outside clue stands, as in "above column 3".
func beside(at sudoku.Cell, size int) string {
	switch {
	case at.Row < 0:
		return fmt.Sprint("above column ", at.Col+1)
	case at.Row == size:
		return fmt.Sprint("below column ", at.Col+1)
	case at.Col < 0:
		return fmt.Sprint("left of row ", at.Row+1)
	}
	return fmt.Sprint("right of row ", at.Row+1)
}

// lineFrom returns the row or column that a clue stands beside, nearest cell first,
// or nil if there is none.
func lineFrom(at sudoku.Cell, size int) []sudoku.Cell {
	for _, v := range []move{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
		if !onBoard(at, size) && onBoard(v.from(at), size) {
			return v.ray(at, size)
		}
	}
	return nil
}

// lineFrom is list for the line of an outside clue, whose value it checks too.
func (m *Model) lineFrom(at sudoku.Cell, value, least int) []engine.Cell {
	line := lineFrom(at, m.Size())
	if line == nil {
		m.fail([]sudoku.Cell{at}, "the clue must stand just outside the board, beside a row or column")
	}
	if value < least {
		m.fail([]sudoku.Cell{at}, "the clue is %d, want at least %d", value, least)
	}
	return m.list(line...)
}
