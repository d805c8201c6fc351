package variant

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/sketch"
)

const (
	paleGrey = "#e4e6e9"
	midGrey  = "#c6cad0"
	darkGrey = "#6f7781"
)

func (s *scene) drawRules() {
	rules := plainRules(s.puzzle.Rules)
	for _, rule := range rules {
		if r, ok := rule.(LittleKiller); ok {
			s.taken[spot{r.At, "outside"}] = 1 // It cannot move aside, as other clues can.
			s.take(r.At, "little killer")
		}
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return breadth(b) - breadth(a) })
	for _, r := range rules {
		s.drawRule(r)
	}
	marks := s.puzzle.pencilMarks()
	for c := range allCells(s.size) {
		if s.puzzle.Clues.at(c) == 0 && s.entries.at(c) == 0 {
			s.drawPencilMarks(c, marks[c])
		}
	}
}

// breadth ranks the wide lines, which go behind any that run along them.
func breadth(r Rule) int {
	switch r.(type) {
	case Renban:
		return 4
	case Thermometer:
		return 3
	case Whisper, EntropicLine:
		return 2
	case RegionSumLine, Palindrome:
		return 1
	}
	return 0
}

// drawRule gives each rule its customary look. Where only colour would tell two apart,
// a pattern does too.
func (s *scene) drawRule(rule Rule) {
	open, solid := sketch.Shape(picture.Paper, picture.Ink, 3), sketch.Shape(picture.Ink, picture.Ink, 3)
	parity := sketch.Shape(midGrey, picture.Paper, 3) // The edge sets it off from a thermometer.
	switch r := rule.(type) {
	case Diagonal:
		ends := sketch.Centres(r.cells(s.size))
		first, last := ends[0], ends[s.size-1]
		s.shapes.Line(sketch.Stroke("#4a9fd8", 4), first.Toward(last, -70), last.Toward(first, -70))
	case ExtraRegion:
		s.tint(paleGrey, r.Cells...)
		s.shapes.Outline(sketch.Stroke(picture.Ruling, 2), r.Cells, s.inset(r.Cells))
	case Cage:
		s.drawCage(r.Cells, numberOrBlank(r.Sum), picture.Ink, picture.Ink)
	case Clone:
		s.drawClone(r)
	case Quadruple:
		s.drawQuadruple(r)

	case Odd:
		s.shapes.Circle(parity, sketch.Centre(r.Cell), 34)
	case Even:
		s.shapes.Box(parity, sketch.Centre(r.Cell), 66, 66)
	case Minimum:
		s.drawExtreme(r.Cell, unlikeNeighbours(s.puzzle, r), 33)
	case Maximum:
		s.drawExtreme(r.Cell, unlikeNeighbours(s.puzzle, r), 44)
	case PencilMarks: // drawRules takes a cell's together

	case Difference:
		s.drawDot(r.Cells, open, picture.Ink, r.Value, 1)
	case Ratio:
		s.drawDot(r.Cells, solid, picture.Paper, r.Value, 2)
	case XV:
		at := s.between(r.Cells[:])
		s.marks.Circle(sketch.Fill(picture.Paper), at, 16)
		s.marks.Text(sketch.Fill(picture.Ink)+` font-weight="bold"`, at, 32, r.letter())

	case Thermometer:
		s.lines.Line(sketch.Stroke(midGrey, 28), sketch.Centres(r.Cells)...)
		s.lines.Circle(sketch.Fill(midGrey), sketch.Centre(r.Cells[0]), 41)
	case Arrow:
		s.drawArrow(r)
	case BetweenLine:
		s.drawBetweenLine(sketch.Centres(r.Cells))
	case Palindrome:
		s.drawLine(r, r.Cells, sketch.Stroke("#a9aeb6", 16))
	case Whisper:
		s.drawLine(r, r.Cells, sketch.Stroke("#5fcf6f", 22), sketch.Stroke(picture.Paper, 5).Dashed(12, 13))
		if gap := r.gap(s.size); gap != (Whisper{}).gap(s.size) {
			s.marks.Text(haloed(picture.Ink), sketch.Centre(r.Cells[:min(2, len(r.Cells))]...), 26, fmt.Sprint("≥", gap))
		}
	case Renban:
		s.drawLine(r, r.Cells, sketch.Stroke("#c070d8", 38), sketch.Stroke("#f0cdf7", 32))
	case RegionSumLine:
		s.drawLine(r, r.Cells, sketch.Stroke("#3aa8e8", 18), sketch.Stroke(picture.Paper, 6))
	case EntropicLine:
		s.drawLine(r, r.Cells, sketch.Stroke("#ffcfa3", 22), sketch.Stroke("#c8701e", 9).Dashed(0, 20))

	case LittleKiller:
		s.drawLittleKiller(r)
	case Sandwich:
		s.drawOutside(r, r.At, r.Sum, func(*sketch.Layer, sketch.Point) {})
	case XSum:
		s.drawOutside(r, r.At, r.Sum, func(l *sketch.Layer, at sketch.Point) { l.Circle(open, at, 34) })
	case Skyscraper:
		s.drawOutside(r, r.At, r.Visible, func(l *sketch.Layer, at sketch.Point) { l.Box(open, at, 52, 68) })

	case AntiKnight:
		s.explain("anti-knight", nil)
	case AntiKing:
		s.explain("anti-king", nil)
	case NonConsecutive:
		if len(kropkiDots(s.puzzle)) > 0 {
			s.explain("all white dots are given", nil)
		} else {
			s.explain("non-consecutive", nil)
		}
	case NegativeRatio:
		s.explain("all black dots are given", nil)
	case NegativeXV:
		s.explain("every X and V is given", nil)
	default:
		s.explain(ruleName(r), nil)
	}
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
	const font = 24
	corner, width := firstCell(cells), picture.TextWidth(label, font)+4
	// The labels of cages that start in one cell stand side by side, each on its own outline.
	left := spot{corner, "labels"}
	at := sketch.Centre(corner).Plus(inset-sketch.Side/2-4+s.taken[left]+width/2, inset-sketch.Side/2+7)
	s.taken[left] += width
	s.marks.Box(sketch.Fill(picture.Paper), at, width, font-2)
	s.marks.Text(sketch.Fill(ink), at, font, label)
}

// drawClone gives both parts a letter, and numbers the cells unless one part is the other, moved.
func (s *scene) drawClone(r Clone) {
	name := string(rune('A'+s.clones%26)) + numberOrBlank(s.clones/26)
	s.clones++
	shift := move{r.Copy[0].Row - r.Cells[0].Row, r.Copy[0].Col - r.Cells[0].Col}
	moved := slices.EqualFunc(r.Cells, r.Copy, func(a, b sudoku.Cell) bool { return shift.from(a) == b })
	for _, cells := range [][]sudoku.Cell{r.Cells, r.Copy} {
		s.tint("#f5e6b8", cells...)
		s.shapes.Outline(sketch.Stroke("#a8862a", 3).Dashed(0, 7), cells, s.inset(cells))
		for i, c := range cells {
			label := name
			if !moved {
				label = fmt.Sprint(name, ".", i+1)
			}
			s.marks.Text(haloed(picture.Pencil)+` text-anchor="end"`, sketch.Centre(c).Plus(42, 33-20*s.take(c, "clone")), 20, label)
		}
	}
	s.explain("clones share a letter", nil)
}

// between returns the middle of cells that share a mark, and leads to it from any that are not beside it.
func (s *scene) between(cells []sudoku.Cell) sketch.Point {
	middle := sketch.Centre(cells...)
	for _, at := range sketch.Centres(cells) {
		if distance(at.X, middle.X)+distance(at.Y, middle.Y) > sketch.Side/4*len(cells) {
			s.shapes.Line(sketch.Stroke(picture.Ink, 2), at.Toward(middle, 30), middle)
		}
	}
	// Marks on one side stand in a row along it.
	before := s.take(sudoku.Cell{Row: middle.Y, Col: middle.X}, "middle")
	aside := (before + 1) / 2 * 31 * (before%2*2 - 1)
	if cells[0].Row == cells[1].Row {
		return middle.Plus(0, aside)
	}
	return middle.Plus(aside, 0)
}

func (s *scene) drawDot(cells [2]sudoku.Cell, pen sketch.Pen, ink string, value, usual int) {
	at := s.between(cells[:])
	if cmp.Or(value, usual) == usual {
		s.marks.Circle(pen, at, 11)
		return
	}
	s.marks.Circle(pen, at, 15)
	s.marks.Text(sketch.Fill(ink)+` font-weight="bold"`, at, 21, strconv.Itoa(value))
}

func (s *scene) drawQuadruple(r Quadruple) {
	at := s.between(r.Cells[:])
	s.marks.Circle(sketch.Shape(picture.Paper, picture.Ink, 3), at, 28)
	var symbols []string
	for _, d := range r.Digits {
		symbols = append(symbols, s.puzzle.spell(int(d)))
	}
	rows := slices.Collect(slices.Chunk(symbols, 2))
	for i, row := range rows {
		font := 21
		if slices.Max(r.Digits) > 9 {
			font = 16
		}
		s.marks.Text(sketch.Fill(picture.Ink), at.Plus(0, (2*i+1-len(rows))*10), font, strings.Join(row, " "))
	}
}

// drawExtreme points a chevron on each side at the lesser cell. Its tip is so far from the centre.
func (s *scene) drawExtreme(c sudoku.Cell, neighbours []sudoku.Cell, tip int) {
	const halfway = 38
	s.tint(paleGrey, c)
	centre := sketch.Centre(c)
	for _, other := range sketch.Centres(neighbours) {
		s.shapes.Chevron(sketch.Stroke(picture.Ink, 3), centre.Toward(other, halfway), centre.Toward(other, tip), 10)
	}
}

func (s *scene) drawPencilMarks(c sudoku.Cell, digits []uint8) {
	across := 2
	for across*across < s.size {
		across++
	}
	down, pitch := (s.size+across-1)/across, 84/across
	font := min(26, pitch)
	if s.size > 9 {
		font = pitch * 3 / 4
	}
	for _, d := range numbers(digits) {
		x, y := 2*((d-1)%across)+1-across, 2*((d-1)/across)+1-down
		s.digits.Text(sketch.Fill(picture.Pencil), sketch.Centre(c).Plus(x*pitch/2, y*pitch/2), font, s.puzzle.spell(d))
	}
}

func (s *scene) drawLine(r Rule, cells []sudoku.Cell, pens ...sketch.Pen) {
	for _, pen := range pens {
		s.lines.Line(pen, sketch.Centres(cells)...)
	}
	s.explain(ruleName(r), func(l *sketch.Layer, at sketch.Point) {
		for _, pen := range pens {
			l.Line(pen, at.Plus(-40, 0), at.Plus(40, 0))
		}
	})
}

// ringRadius is for the circles that hold a digit. They are hollow, to hide no other rule.
const ringRadius = 39

func (s *scene) drawArrow(r Arrow) {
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

func (s *scene) drawBetweenLine(line []sketch.Point) {
	pen, last := sketch.Stroke(darkGrey, 5), len(line)-1
	s.shapes.Circle(pen, line[0], ringRadius)
	if last > 0 {
		s.shapes.Circle(pen, line[last], ringRadius)
		line[0], line[last] = line[0].Toward(line[1], ringRadius), line[last].Toward(line[last-1], ringRadius)
		s.shapes.Line(pen, line...)
	}
}

func (s *scene) drawLittleKiller(r LittleKiller) {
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

var hexColour = regexp.MustCompile(`^#(?:[[:xdigit:]]{3,4}|[[:xdigit:]]{6}|[[:xdigit:]]{8})$`)

// drawDrawing draws one of the setter's own shapes, but not if it is far off the board.
func (s *scene) drawDrawing(key string, d drawing) {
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
	switch key {
	case "line":
		for _, line := range d.Lines {
			s.lines.Line(sketch.Stroke(edge, max(2, length(d.Width)/2)), sketch.Centres(line)...)
		}
		return
	case "cage":
		s.drawCage(cells, d.label(), edge, ink)
		return
	case "rectangle":
		layer.Box(pen, at, length(d.Width), length(d.Height))
	case "circle":
		layer.Addf(`<ellipse cx="%d" cy="%d" rx="%d" ry="%d" %s/>`, at.X, at.Y, length(d.Width)/2, length(d.Height)/2, pen)
	case "text":
		font = length(d.Size) * 4 / 5
	}
	if label := d.label(); label != "" {
		s.marks.Text(sketch.Fill(ink)+turned, at, font, label)
	}
}
