package variant

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sketch"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// Difference is a white kropki dot: the digits in its two cells differ by Value.
type Difference struct {
	_     [0]func()
	Value int // 0 means 1
	Cells [2]sudoku.Cell
}

// Check implements [Rule].
func (r Difference) Check(p Puzzle, g Grid) error {
	if a, b, want := r.Cells[0], r.Cells[1], cmp.Or(r.Value, 1); distance(g.at(a), g.at(b)) != want {
		return p.pairFault(r, g, a, b, "do not differ by %d", want)
	}
	return nil
}

// Constrain implements [Rule].
func (r Difference) Constrain(m *Model) error {
	value := cmp.Or(r.Value, 1)
	m.dot(r.Cells, relation{"difference", value}, func(x, y int) bool { return x+value == y || y+value == x })
	return nil
}

func (r Difference) words(Puzzle) tutor.Rule {
	if r.Value > 1 {
		return tutor.Rule{Name: "white dot", Says: saying("the white dot makes %v and %v differ by " + strconv.Itoa(r.Value))}
	}
	return tutor.Rule{Name: "white dot", Says: saying("the white dot makes %v and %v consecutive")}
}

func (r Difference) draw(s *scene) { s.drawDot(r.Cells, openPen(), picture.Ink, r.Value, 1) }

func (r Difference) copies(Puzzle) []fpuzzles.Drawing { return leadCopies(r.Cells[:]) }

// Ratio is a black kropki dot: the digit in one of its two cells is Value times the other.
type Ratio struct {
	_     [0]func()
	Value int // 0 means 2
	Cells [2]sudoku.Cell
}

// Check implements [Rule].
func (r Ratio) Check(p Puzzle, g Grid) error {
	if a, b, want := r.Cells[0], r.Cells[1], cmp.Or(r.Value, 2); ratio(g.at(a), g.at(b)) != want {
		return p.pairFault(r, g, a, b, "are not in the ratio %d", want)
	}
	return nil
}

// Constrain implements [Rule].
func (r Ratio) Constrain(m *Model) error {
	value := cmp.Or(r.Value, 2)
	m.dot(r.Cells, relation{"ratio", value}, func(x, y int) bool { return ratio(x, y) == value })
	return nil
}

func (r Ratio) words(Puzzle) tutor.Rule {
	times := "twice"
	if cmp.Or(r.Value, 2) != 2 {
		times = fmt.Sprint(r.Value, " times")
	}
	return tutor.Rule{Name: "black dot", Says: saying("the black dot makes one of %v and %v " + times + " the other")}
}

func (r Ratio) draw(s *scene) {
	s.drawDot(r.Cells, sketch.Shape(picture.Ink, picture.Ink, 3), picture.Paper, r.Value, 2)

}

func (r Ratio) copies(Puzzle) []fpuzzles.Drawing { return leadCopies(r.Cells[:]) }

func (s *scene) drawDot(cells [2]sudoku.Cell, pen sketch.Pen, ink string, value, usual int) {
	at := s.between(cells[:])
	if cmp.Or(value, usual) == usual {
		s.marks.Circle(pen, at, 11)
		return
	}
	s.marks.Circle(pen, at, 15)
	s.marks.Text(sketch.Fill(ink)+` font-weight="bold"`, at, 21, strconv.Itoa(value))
}

// ratio returns the greater digit over the less, or 0 if that is not whole.
func ratio(x, y int) int {
	if low, high := min(x, y), max(x, y); low > 0 && high%low == 0 {
		return high / low
	}
	return 0
}

// XV is an X or a V between two cells, whose digits add up to Sum.
type XV struct {
	_     [0]func()
	Sum   int // 10 for an X, 5 for a V
	Cells [2]sudoku.Cell
}

// Check implements [Rule].
func (r XV) Check(_ Puzzle, g Grid) error { return checkSum(r, g, r.Cells[:], r.Sum) }

// Constrain implements [Rule].
func (r XV) Constrain(m *Model) error {
	if r.Sum != 5 && r.Sum != 10 {
		return fault(r, r.Cells[:], "the sum is %d, want 5 or 10", r.Sum)
	}
	m.set(r.Cells[:]...)
	m.Sum(r.Sum, r.Cells[:])
	return nil
}

func (r XV) words(Puzzle) tutor.Rule {
	letter := fpuzzles.Letter(r.Sum)
	return tutor.Rule{Name: letter, Says: saying("the " + letter + " makes %v and %v add up to " + strconv.Itoa(r.Sum))}
}

func (r XV) draw(s *scene) {
	at := s.between(r.Cells[:])
	s.marks.Circle(sketch.Fill(picture.Paper), at, 16)
	s.marks.Text(sketch.Fill(picture.Ink)+` font-weight="bold"`, at, 32, fpuzzles.Letter(r.Sum))
}

func (r XV) copies(Puzzle) []fpuzzles.Drawing { return leadCopies(r.Cells[:]) }

func (m *Model) dot(cells [2]sudoku.Cell, name relation, ok func(x, y int) bool) {
	if name.value < 0 {
		m.fail(cells[:], "the value %d is negative", name.value)
	}
	m.set(cells[:]...)
	m.relate(cells[0], cells[1], name, ok)
}

// NonConsecutive forbids digits that differ by 1 in cells that share a side, unless
// a [Difference] or a [Ratio] joins them. With [NegativeRatio], it says that all
// kropki dots are given.
type NonConsecutive struct{}

// Check implements [Rule].
func (r NonConsecutive) Check(p Puzzle, g Grid) error {
	for a, b := range sidesWithout(kropkiDots(p), len(g)) {
		if distance(g.at(a), g.at(b)) == 1 {
			return p.pairFault(r, g, a, b, "are consecutive")
		}
	}
	return nil
}

// Constrain implements [Rule].
func (NonConsecutive) Constrain(m *Model) error {
	for a, b := range sidesWithout(kropkiDots(m.puzzle), m.Size()) {
		m.relate(a, b, relation{name: "not consecutive"}, func(x, y int) bool { return x != y+1 && y != x+1 })
	}
	return nil
}

func (NonConsecutive) words(p Puzzle) tutor.Rule {
	if len(kropkiDots(p)) > 0 {
		return tutor.Rule{Name: "lack of a dot", Says: saying("%v and %v have no dot, and cannot be consecutive")}
	}
	return tutor.Rule{Name: "non-consecutive rule", Says: saying("the neighbours %v and %v cannot be consecutive")}
}

func (r NonConsecutive) draw(s *scene) { s.explain(r.caption(s.puzzle), nil) }

func (NonConsecutive) caption(p Puzzle) string {
	if len(kropkiDots(p)) > 0 {
		return "all white dots are given"
	}
	return "non-consecutive"
}

// NegativeRatio says that all black dots are given. Cells that share a side, and that
// no [Difference] or [Ratio] joins, are in none of the ratios that the puzzle's
// dots show, or not in the ratio 2 if it has no black dot.
type NegativeRatio struct{}

// ratios returns the forbidden ratios that two digits can have.
func (NegativeRatio) ratios(p Puzzle) (forbidden [maxSize + 1]bool) {
	dots := 0
	for dot := range rulesOf[Ratio](p.Rules) {
		if dots++; dot.Value >= 0 && dot.Value <= maxSize {
			forbidden[cmp.Or(dot.Value, 2)] = true
		}
	}
	forbidden[2] = forbidden[2] || dots == 0
	return forbidden
}

// Check implements [Rule].
func (r NegativeRatio) Check(p Puzzle, g Grid) error {
	forbidden := r.ratios(p)
	for a, b := range sidesWithout(kropkiDots(p), len(g)) {
		if q := ratio(g.at(a), g.at(b)); q <= maxSize && forbidden[q] {
			return p.pairFault(r, g, a, b, "are in the ratio %d without a dot", q)
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r NegativeRatio) Constrain(m *Model) error {
	forbidden := r.ratios(m.puzzle)
	for a, b := range sidesWithout(kropkiDots(m.puzzle), m.Size()) {
		m.relate(a, b, relation{name: "no ratio"}, func(x, y int) bool { return !forbidden[ratio(x, y)] })
	}
	return nil
}

func (NegativeRatio) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "lack of a dot", Says: saying("%v and %v have no dot, and cannot be in the ratio of a black one")}
}

func (r NegativeRatio) draw(s *scene) { s.explain(r.caption(s.puzzle), nil) }

func (NegativeRatio) caption(Puzzle) string { return "all black dots are given" }

// NegativeXV says that every X and V is given: cells that share a side, and that no
// [XV] joins, add up to neither 5 nor 10.
type NegativeXV struct{}

// Check implements [Rule].
func (r NegativeXV) Check(p Puzzle, g Grid) error {
	for a, b := range sidesWithout(xvMarks(p), len(g)) {
		if sum := g.at(a) + g.at(b); sum == 5 || sum == 10 {
			return p.pairFault(r, g, a, b, "add up to %d without a mark", sum)
		}
	}
	return nil
}

// Constrain implements [Rule].
func (NegativeXV) Constrain(m *Model) error {
	for a, b := range sidesWithout(xvMarks(m.puzzle), m.Size()) {
		m.relate(a, b, relation{name: "no XV"}, func(x, y int) bool { return x+y != 5 && x+y != 10 })
	}
	return nil
}

func (NegativeXV) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "lack of an X or V", Says: saying("%v and %v have no X or V, and cannot add up to 5 or 10")}
}

func (r NegativeXV) draw(s *scene) { s.explain(r.caption(s.puzzle), nil) }

func (NegativeXV) caption(Puzzle) string { return "every X and V is given" }

func kropkiDots(p Puzzle) (dots [][2]sudoku.Cell) {
	for dot := range rulesOf[Difference](p.Rules) {
		dots = append(dots, dot.Cells)
	}
	for dot := range rulesOf[Ratio](p.Rules) {
		dots = append(dots, dot.Cells)
	}
	return dots
}

func xvMarks(p Puzzle) (marks [][2]sudoku.Cell) {
	for mark := range rulesOf[XV](p.Rules) {
		marks = append(marks, mark.Cells)
	}
	return marks
}

// sidesWithout yields the pairs of cells that share a side and have none of the marks.
func sidesWithout(marks [][2]sudoku.Cell, size int) iter.Seq2[sudoku.Cell, sudoku.Cell] {
	return func(yield func(a, b sudoku.Cell) bool) {
		// The sum of two neighbours' places names the side between them.
		side := func(a, b sudoku.Cell) int { return (a.Row+b.Row)*2*size + a.Col + b.Col }
		marked := make([]bool, 4*size*size)
		for _, mark := range marks {
			a, b := mark[0], mark[1]
			if onBoard(a, size) && onBoard(b, size) && distance(a.Row, b.Row)+distance(a.Col, b.Col) == 1 {
				marked[side(a, b)] = true
			}
		}
		for a, b := range pairsApart(size, move{0, 1}, move{1, 0}) {
			if !marked[side(a, b)] && !yield(a, b) {
				return
			}
		}
	}
}
