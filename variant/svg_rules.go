package variant

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sketch"
)

const (
	paleGrey = "#e4e6e9"
	midGrey  = "#c6cad0"
	darkGrey = "#6f7781"
)

func openPen() sketch.Pen { return sketch.Shape(picture.Paper, picture.Ink, 3) }

// shownRules returns the rules as a picture or a file has them: no built-in one is behind
// a pointer, and a cell's sets of pencil marks are one, with the digits that all allow.
func (p Puzzle) shownRules() []Rule {
	rules := p.joinedMarks()
	for _, rule := range p.Rules {
		if r, ok := asBuiltIn(rule); ok {
			rule = r
		}
		if _, joined := rule.(PencilMarks); !joined {
			rules = append(rules, rule)
		}
	}
	return rules
}

// drawRules draws the built-in rules, and names the others in the key.
func (s *scene) drawRules() {
	for r := range rulesOf[LittleKiller](s.puzzle.Rules) {
		s.taken[spot{r.At, "outside"}] = 1 // It cannot move aside, as other clues can.
		s.take(r.At, "little killer")
	}
	rules := s.puzzle.shownRules()
	slices.SortStableFunc(rules, func(a, b Rule) int { return breadthOf(b) - breadthOf(a) })
	for _, rule := range rules {
		if r, ok := asBuiltIn(rule); ok {
			r.draw(s)
		} else {
			s.explain(ruleName(rule), nil)
		}
	}
}

// A broad rule is a wide line, which goes behind any narrower one that runs along it.
type broad interface{ breadth() int }

func breadthOf(rule Rule) int {
	if r, ok := rule.(broad); ok && rowOf(rule) != nil {
		return r.breadth()
	}
	return 0
}

func numberOrBlank(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func (s *scene) tint(colour string, cells ...sudoku.Cell) {
	for _, c := range cells {
		s.tints.Box(sketch.Fill(colour), sketch.Centre(c), sketch.Side, sketch.Side)
	}
}

// inset returns how far inside some cells an outline is clear of the earlier ones.
func (s *scene) inset(cells []sudoku.Cell) int {
	const depths = 4
	for depth := range depths {
		part := fmt.Sprint("outline ", depth)
		if !slices.ContainsFunc(cells, func(c sudoku.Cell) bool { return s.taken[spot{c, part}] > 0 }) {
			for _, c := range cells {
				s.take(c, part)
			}
			return 9 + 6*depth
		}
	}
	return 9 + 6*depths
}

func firstCell(cells []sudoku.Cell) sudoku.Cell {
	return slices.MinFunc(cells, func(a, b sudoku.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
}

func (s *scene) drawCage(cells []sudoku.Cell, label, edge, ink string) {
	inset := s.inset(cells)
	s.grid.Outline(sketch.Stroke(edge, 2).Dashed(6, 7), cells, inset)
	if label == "" {
		return
	}
	const font = 30 // The sums of a 25x25 then print at 6 pt on A4. A page finds them by their class.
	s.caged = true
	corner, width := firstCell(cells), picture.TextWidth(label, font)+2
	// The labels of cages that start in one cell stand side by side, each on its own outline.
	left := spot{corner, "labels"}
	at := sketch.Centre(corner).Plus(inset-sketch.Side/2-4+s.taken[left]+width/2, inset-sketch.Side/2+7)
	s.taken[left] += width
	s.marks.Box(sketch.Fill(picture.Paper), at, width, 24)
	s.marks.Text(sketch.Fill(ink)+` class="sum"`, at, font, label)
}

// awayFromMark returns those of the cells that a mark in their middle is not beside.
func awayFromMark(cells []sudoku.Cell) []sudoku.Cell {
	middle := sketch.Centre(cells...)
	return slices.DeleteFunc(slices.Clone(cells), func(c sudoku.Cell) bool {
		at := sketch.Centre(c)
		return distance(at.X, middle.X)+distance(at.Y, middle.Y) <= sketch.Side/4*len(cells)
	})
}

// leadCopies joins cells that share a mark with a thin line, if the mark alone does not show which they are.
func leadCopies(cells []sudoku.Cell) []fpuzzles.Drawing {
	if len(awayFromMark(cells)) == 0 {
		return nil
	}
	lead := fpuzzles.LineCopy(fpuzzles.Aid, "#000000", cells)
	lead.Width = 0.05
	return []fpuzzles.Drawing{lead}
}

// between returns the middle of cells that share a mark, and leads to it from any that are not beside it.
func (s *scene) between(cells []sudoku.Cell) sketch.Point {
	middle := sketch.Centre(cells...)
	for _, at := range sketch.Centres(awayFromMark(cells)) {
		s.shapes.Line(sketch.Stroke(picture.Ink, 2), at.Toward(middle, 30), middle)
	}
	// Marks on one side stand in a row along it.
	before := s.take(sudoku.Cell{Row: middle.Y, Col: middle.X}, "middle")
	aside := (before + 1) / 2 * 31 * (before%2*2 - 1)
	if cells[0].Row == cells[1].Row {
		return middle.Plus(0, aside)
	}
	return middle.Plus(aside, 0)
}

func (s *scene) drawLine(name string, cells []sudoku.Cell, pens ...sketch.Pen) {
	for _, pen := range pens {
		s.lines.Line(pen, sketch.Centres(cells)...)
	}
	s.explain(name, func(l *sketch.Layer, at sketch.Point) {
		for _, pen := range pens {
			l.Line(pen, at.Plus(-40, 0), at.Plus(40, 0))
		}
	})
}

var hexColour = regexp.MustCompile(`^#(?:[[:xdigit:]]{3,4}|[[:xdigit:]]{6}|[[:xdigit:]]{8})$`)

// drawDrawing draws one of the setter's own shapes, but not if it is far off the board.
func (s *scene) drawDrawing(d fpuzzles.Drawing) {
	cells := slices.Concat(append(d.Lines, d.Cells)...)
	near := func(c sudoku.Cell) bool { return onBoard(move{2, 2}.from(c), s.size+4) }
	if len(cells) == 0 || slices.ContainsFunc(cells, func(c sudoku.Cell) bool { return !near(c) }) {
		return
	}
	for _, at := range sketch.Centres(cells) {
		s.reach(at, sketch.Side/2)
	}
	colour := func(given, usual string) string { return cmp.Or(hexColour.FindString(given), usual) }
	length := func(cells float64) int { return int(min(max(cmp.Or(cells, 0.5), 0), maxSize) * sketch.Side) }
	edge, ink, at := colour(d.Outline, picture.Ink), colour(d.Ink, picture.Ink), sketch.Centre(cells...)
	turned := sketch.Pen(fmt.Sprintf(` transform="rotate(%g %d %d)"`, d.Angle, at.X, at.Y))
	pen, font := sketch.Shape(colour(d.Fill, "none"), edge, 2)+turned, length(d.Height)*2/3
	// A shape in a cell lies behind the lines, and one on a side or corner in front of the ruling.
	layer := &s.marks
	if len(cells) == 1 {
		layer = &s.tints
	}
	switch d.Key {
	case "line":
		for _, line := range d.Lines {
			s.lines.Line(sketch.Stroke(edge, max(2, length(d.Width)/2)), sketch.Centres(line)...)
		}
		return
	case "cage":
		s.drawCage(cells, d.Label(), edge, ink)
		return
	case "rectangle":
		layer.Box(pen, at, length(d.Width), length(d.Height))
	case "circle":
		layer.Addf(`<ellipse cx="%d" cy="%d" rx="%d" ry="%d" %s/>`, at.X, at.Y, length(d.Width)/2, length(d.Height)/2, pen)
	case "text":
		font = length(d.Size) * 4 / 5
	}
	if label := d.Label(); label != "" {
		s.marks.Text(sketch.Fill(ink)+turned, at, font, label)
	}
}
