package variant

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/sketch"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// checkRange returns an error if s names something that p lacks. Links of links are not drawn.
func (s *Step) checkRange(p Puzzle) error {
	size := len(p.Clues)
	for _, step := range append([]Step{*s}, s.Chain...) {
		for _, c := range slices.Concat(step.Place, step.Remove, step.Pattern, step.Blockers) {
			if !onBoard(c.Cell, size) || c.Digit < 1 || int(c.Digit) > size {
				return fmt.Errorf("%w: there is no candidate %d in %v", sudoku.ErrBadStep, c.Digit, c.Cell)
			}
		}
		if i := slices.IndexFunc(step.Cells, func(c sudoku.Cell) bool { return !onBoard(c, size) }); i >= 0 {
			return fmt.Errorf("%w: there is no cell %v", sudoku.ErrBadStep, step.Cells[i])
		}
		if i := slices.IndexFunc(step.Rules, func(r int) bool { return r < 0 || r >= len(p.Rules) }); i >= 0 {
			return fmt.Errorf("%w: there is no rule with the index %d", sudoku.ErrBadStep, step.Rules[i])
		}
		if i := slices.IndexFunc(step.Units, func(u sudoku.Unit) bool { return p.unitCells(u) == nil }); i >= 0 {
			return fmt.Errorf("%w: there is no unit %.40q", sudoku.ErrBadStep, step.Units[i])
		}
	}
	return nil
}

// unitCells returns nil if p has no such unit.
func (p Puzzle) unitCells(u sudoku.Unit) []sudoku.Cell {
	regions, regionKind := p.regions(), p.regionKind()
	return cellsWhere(len(p.Clues), func(c sudoku.Cell) bool {
		return u.Kind == sudoku.Row && c.Row == u.Index || u.Kind == sudoku.Column && c.Col == u.Index ||
			u.Kind == regionKind && u.Index >= 0 && regions.at(c) == u.Index+1
	})
}

// drawStep uses the signs of the root package's pictures, which differ in shape as well as colour.
func (s *scene) drawStep(step *Step) error {
	stated, err := s.puzzle.forTutor()
	if err := cmp.Or(err, step.checkRange(s.puzzle)); err != nil {
		return err
	}
	s.signed = map[sudoku.Candidate]bool{}
	s.drawGround(step)
	s.drawBlockers(step, stated)
	for _, c := range step.Remove {
		s.sign(c, "remove", removedSign)
	}
	s.drawChain(step.Chain)
	for _, c := range step.Pattern {
		s.sign(c, "pattern", patternSign)
	}
	for _, c := range step.Place {
		frame := sketch.Stroke(picture.PlacedInk, 9)
		s.tint(picture.PlacedTint, c.Cell)
		s.marks.Box(frame, sketch.Centre(c.Cell), sketch.Side, sketch.Side)
		if s.digitAt(c.Cell) == 0 {
			s.digits.Text(haloed(picture.PlacedInk)+` font-weight="bold"`, sketch.Centre(c.Cell), s.digitFont(), s.puzzle.spell(int(c.Digit)))
		}
		for d := range uint8(s.size) {
			s.signed[sudoku.Candidate{Cell: c.Cell, Digit: d + 1}] = true
		}
		s.explain("place", func(l *sketch.Layer, at sketch.Point) { l.Box(frame, at.Plus(20, 0), 56, 56) })
	}
	return nil
}

// drawGround shades the step's units and cells, and edges the cages and the like that it cites.
func (s *scene) drawGround(step *Step) {
	for _, u := range step.Units {
		for _, c := range s.puzzle.unitCells(u) {
			s.tints.Box(sketch.Fill(picture.UnitTint)+` fill-opacity=".14"`, sketch.Centre(c), sketch.Side, sketch.Side)
		}
	}
	// In greyscale only the folded corner tells this tint from a unit's.
	folded := func(l *sketch.Layer, at sketch.Point, side int) {
		l.Box(sketch.Fill(picture.CellTint), at, side, side)
		l.Path(sketch.Fill(picture.PatternInk), fmt.Sprintf("M%d %dh-22l22-22z", at.X+side/2, at.Y+side/2))
	}
	if len(step.Blockers) == 0 { // Their lines say more than a tint would.
		for _, c := range step.Cells {
			folded(&s.tints, sketch.Centre(c), sketch.Side)
			s.explain("look here", func(l *sketch.Layer, at sketch.Point) { folded(l, at.Plus(20, 0), 60) })
		}
	}
	for _, i := range step.Rules {
		if r, ok := asBuiltIn(s.puzzle.Rules[i]); ok {
			e := rowOf(r).write(r)
			s.grid.Outline(sketch.Stroke(picture.UnitTint, 5), eachOnce(slices.Concat(e.Cells, e.Others)), 4)
		}
	}
}

// drawBlockers rings each blocker, and leads a line from it to the cells that it keeps its digit from.
func (s *scene) drawBlockers(step *Step, stated *tutor.Puzzle) {
	ring, line := sketch.Shape(picture.Paper, picture.BlockerInk, 4), sketch.Stroke(picture.BlockerTint, 13)
	for _, b := range step.Blockers {
		isHidden := slices.ContainsFunc(step.Place, func(p sudoku.Candidate) bool { return p.Digit == b.Digit })
		for _, c := range step.Cells {
			fills := slices.ContainsFunc(step.Place, func(p sudoku.Candidate) bool { return p.Cell == c })
			if fills == isHidden || s.digitAt(c) != 0 || !stated.ArePeers(b.Cell, c) {
				continue
			}
			s.lines.Line(line, sketch.Centre(b.Cell), sketch.Centre(c).Toward(sketch.Centre(b.Cell), 30))
			if isHidden {
				s.sign(sudoku.Candidate{Cell: c, Digit: b.Digit}, "blocked", blockedSign)
			}
		}
		s.shapes.Circle(ring, sketch.Centre(b.Cell), 36)
		s.explain("blocker", func(l *sketch.Layer, at sketch.Point) {
			l.Line(line, at, at.Plus(50, 0))
			l.Circle(ring, at, 22)
		})
	}
}

// drawChain marks what each link makes true or false, and numbers the links in their cells.
func (s *scene) drawChain(chain []Step) {
	for i, link := range chain {
		for _, c := range link.Place {
			s.sign(c, "then true", trueSign)
		}
		for _, c := range link.Remove {
			s.sign(c, "then false", falseSign)
		}
		cells := link.Cells
		if effects := slices.Concat(link.Remove, link.Place); len(effects) > 0 {
			cells = []sudoku.Cell{effects[len(effects)-1].Cell}
		} else {
			pen := sketch.Stroke(picture.RemovedInk, 7).Dashed(14, 12)
			s.marks.Outline(pen, cells, 2)
			s.explain("impossible", func(l *sketch.Layer, at sketch.Point) { l.Box(pen, at.Plus(20, 0), 56, 56) })
		}
		if len(cells) > 0 {
			badge := func(l *sketch.Layer, at sketch.Point, font int, text string) {
				l.Box(sketch.Fill(picture.PatternInk), at, font*5/4, font)
				l.Text(sketch.Fill(picture.Paper)+` font-weight="bold"`, at, font*9/10, text)
			}
			badge(&s.digits, sketch.Centre(cells[0]).Plus(38-27*(s.take(cells[0], "link")%3), -42), 21, strconv.Itoa(i+1))
			s.explain("order", func(l *sketch.Layer, at sketch.Point) { badge(l, at.Plus(20, 0), 42, "1") })
		}
	}
}

// A sign draws a shape for a candidate, and returns the ink for its digit, or "" to leave that out.
type sign func(l *sketch.Layer, at sketch.Point, radius int) (ink string)

// sign draws a candidate in a shape, unless it has one already, and names the shape in the key.
func (s *scene) sign(c sudoku.Candidate, name string, draw sign) {
	if s.signed[c] {
		return
	}
	s.signed[c] = true
	at, font := s.markAt(c)
	if ink := draw(&s.digits, at, font*3/5); ink != "" {
		s.digits.Text(sketch.Fill(ink)+` font-weight="bold"`, at, font, s.puzzle.spell(int(c.Digit)))
	}
	s.explain(name, func(l *sketch.Layer, at sketch.Point) { draw(l, at.Plus(20, 0), 26) })
}

func patternSign(l *sketch.Layer, at sketch.Point, radius int) string {
	l.Circle(sketch.Shape(picture.Paper, picture.PatternInk, 2), at, radius)
	return picture.Ink
}

func trueSign(l *sketch.Layer, at sketch.Point, radius int) string {
	l.Circle(sketch.Fill(picture.PatternInk), at, radius)
	return picture.Paper
}

func falseSign(l *sketch.Layer, at sketch.Point, radius int) string {
	l.Circle(sketch.Shape(picture.Paper, picture.PatternInk, 2).Dashed(3, 5), at, radius)
	return picture.Ink
}

func removedSign(l *sketch.Layer, at sketch.Point, radius int) string {
	l.Circle(sketch.Fill(picture.RemovedTint), at, radius)
	l.Line(sketch.Stroke(picture.RemovedInk, 3), at.Plus(-radius, -radius), at.Plus(radius, radius))
	return picture.Ink
}

func blockedSign(l *sketch.Layer, at sketch.Point, radius int) string {
	pen, reach := sketch.Stroke(picture.BlockerInk, 4), radius*2/3
	l.Line(pen, at.Plus(-reach, -reach), at.Plus(reach, reach))
	l.Line(pen, at.Plus(-reach, reach), at.Plus(reach, -reach))
	return ""
}
