package variant

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sketch"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// Diagonal forbids repeats on the diagonal from the top left corner, or if Rising,
// on the one from the bottom left. Sudoku X has both.
type Diagonal struct {
	Rising bool
}

func (r Diagonal) cells(size int) []sudoku.Cell {
	if r.Rising {
		return move{-1, 1}.ray(sudoku.Cell{Row: size, Col: -1}, size)
	}
	return move{1, 1}.ray(sudoku.Cell{Row: -1, Col: -1}, size)
}

// Check implements [Rule].
func (r Diagonal) Check(p Puzzle, g Grid) error { return p.checkDistinct(r, g, r.cells(len(g))...) }

// Constrain implements [Rule].
func (r Diagonal) Constrain(m *Model) error {
	m.Distinct(r.cells(m.Size())...)
	return nil
}

func (r Diagonal) words(p Puzzle) tutor.Rule {
	return tutor.Rule{Name: "diagonal", Place: fmt.Sprint("from ", r.cells(len(p.Clues))[0])}
}

func (r Diagonal) draw(s *scene) {
	ends := sketch.Centres(r.cells(s.size))
	first, last := ends[0], ends[s.size-1]
	s.shapes.Line(sketch.Stroke("#4a9fd8", 4), first.Toward(last, -70), last.Toward(first, -70))
}

// ExtraRegion forbids repeats in its cells. Windoku has four.
type ExtraRegion struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// Check implements [Rule].
func (r ExtraRegion) Check(p Puzzle, g Grid) error { return p.checkDistinct(r, g, r.Cells...) }

// Constrain implements [Rule].
func (r ExtraRegion) Constrain(m *Model) error {
	m.Distinct(r.Cells...)
	return nil
}

func (r ExtraRegion) draw(s *scene) {
	s.tint(paleGrey, r.Cells...)
	s.shapes.Outline(sketch.Stroke(picture.Ruling, 2), r.Cells, s.inset(r.Cells))
}

// DisjointGroups forbids repeats among the cells that have the same place, in
// reading order, in their regions.
type DisjointGroups struct{}

func (DisjointGroups) groups(p Puzzle) (groups [][]sudoku.Cell) {
	for _, region := range regionCells(p.regions()) {
		for place, c := range region {
			if place == len(groups) {
				groups = append(groups, nil)
			}
			groups[place] = append(groups[place], c)
		}
	}
	return groups
}

// Check implements [Rule].
func (r DisjointGroups) Check(p Puzzle, g Grid) error {
	for _, cells := range r.groups(p) {
		if err := p.checkDistinct(r, g, cells...); err != nil {
			return err
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r DisjointGroups) Constrain(m *Model) error {
	for _, cells := range r.groups(m.puzzle) {
		m.Distinct(cells...)
	}
	return nil
}

func (DisjointGroups) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "disjoint group"}
}

func (r DisjointGroups) draw(s *scene) { s.explain(r.caption(s.puzzle), nil) }

func (DisjointGroups) caption(Puzzle) string { return "disjoint groups" }

// AntiKnight forbids equal digits a chess knight's move apart.
type AntiKnight struct{}

// Check implements [Rule].
func (r AntiKnight) Check(p Puzzle, g Grid) error {
	return p.checkApart(r, g, move{1, -2}, move{1, 2}, move{2, -1}, move{2, 1})
}

// Constrain implements [Rule].
func (AntiKnight) Constrain(m *Model) error {
	for a, b := range pairsApart(m.Size(), move{1, -2}, move{1, 2}, move{2, -1}, move{2, 1}) {
		m.Distinct(a, b)
	}
	return nil
}

func (AntiKnight) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "anti-knight rule"}
}

func (r AntiKnight) draw(s *scene) { s.explain(r.caption(s.puzzle), nil) }

func (AntiKnight) caption(Puzzle) string { return "anti-knight" }

// AntiKing forbids equal digits in cells that touch at a corner.
type AntiKing struct{}

// Check implements [Rule].
func (r AntiKing) Check(p Puzzle, g Grid) error { return p.checkApart(r, g, move{1, -1}, move{1, 1}) }

// Constrain implements [Rule].
func (AntiKing) Constrain(m *Model) error {
	for a, b := range pairsApart(m.Size(), move{1, -1}, move{1, 1}) {
		m.Distinct(a, b)
	}
	return nil
}

func (AntiKing) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "anti-king rule"}
}

func (r AntiKing) draw(s *scene) { s.explain(r.caption(s.puzzle), nil) }

func (AntiKing) caption(Puzzle) string { return "anti-king" }

func (p Puzzle) checkApart(r Rule, g Grid, moves ...move) error {
	for a, b := range pairsApart(len(g), moves...) {
		if err := p.checkDistinct(r, g, a, b); err != nil {
			return err
		}
	}
	return nil
}

// Cage is a killer cage: its digits differ and add up to Sum. Cages may overlap, and
// need not cover the grid.
type Cage struct {
	_     [0]func()
	Sum   int // 0 if the cage shows none
	Cells []sudoku.Cell
}

// Check implements [Rule].
func (r Cage) Check(p Puzzle, g Grid) error {
	if err := p.checkDistinct(r, g, r.Cells...); err != nil || r.Sum == 0 {
		return err
	}
	return checkSum(r, g, r.Cells, r.Sum)
}

// Constrain implements [Rule].
func (r Cage) Constrain(m *Model) error {
	if r.Sum < 0 {
		return fault(r, r.Cells, "the sum %d is negative", r.Sum)
	}
	m.Distinct(r.Cells...)
	if r.Sum == 0 {
		return nil
	}
	m.Sum(r.Sum, r.Cells)
	n := len(r.Cells)
	if least := n * (n + 1) / 2; m.hopeless == nil && (r.Sum < least || r.Sum > least+n*(m.Size()-n)) {
		m.hopeless = fault(r, r.Cells, "%w, as its digits cannot add up to %d", sudoku.ErrNoSolution, r.Sum)
	}
	return nil
}

func (r Cage) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "cage", Clue: numberOrBlank(r.Sum), Place: fmt.Sprint("at ", firstCell(r.Cells))}
}

func (r Cage) draw(s *scene) { s.drawCage(r.Cells, numberOrBlank(r.Sum), picture.Ink, picture.Ink) }

// Quadruple is a circle on the corner that four cells share. The cells hold its
// digits, of which there are at most four, each as often as it is listed.
type Quadruple struct {
	_      [0]func()
	Digits []uint8
	Cells  [4]sudoku.Cell
}

// Check implements [Rule].
func (r Quadruple) Check(p Puzzle, g Grid) error {
	unused := slices.Clone(r.Cells[:])
	for _, d := range r.Digits {
		i := slices.IndexFunc(unused, func(c sudoku.Cell) bool { return g.at(c) == int(d) })
		if i < 0 {
			return fault(r, r.Cells[:], "a %s is missing", p.spell(int(d)))
		}
		unused = slices.Delete(unused, i, i+1)
	}
	return nil
}

// Constrain implements [Rule].
func (r Quadruple) Constrain(m *Model) error {
	if len(r.Digits) > len(r.Cells) {
		return fault(r, r.Cells[:], "%d digits are too many for four cells", len(r.Digits))
	}
	m.checkDigits(r.Digits, r.Cells[:]...)
	if at := m.set(r.Cells[:]...); at != nil {
		m.problem.Contain(at, r.Digits)
	}
	return nil
}

func (r Quadruple) words(p Puzzle) tutor.Rule {
	return tutor.Rule{Name: "quadruple", Says: func(cells []sudoku.Cell) string {
		return fmt.Sprintf("the quadruple at %v must hold %s", cells[0], text.And(p.spellAll(r.Digits)))
	}}
}

func (r Quadruple) draw(s *scene) {
	at := s.between(r.Cells[:])
	s.marks.Circle(sketch.Shape(picture.Paper, picture.Ink, 3), at, 28)
	rows := slices.Collect(slices.Chunk(s.puzzle.spellAll(r.Digits), 2))
	for i, row := range rows {
		font := 21
		if slices.Max(r.Digits) > 9 {
			font = 16
		}
		s.marks.Text(sketch.Fill(picture.Ink), at.Plus(0, (2*i+1-len(rows))*10), font, strings.Join(row, " "))
	}
}

func (r Quadruple) copies(Puzzle) []fpuzzles.Drawing { return leadCopies(r.Cells[:]) }

// Clone makes each of Copy equal to the one of Cells that has the same index.
type Clone struct {
	_     [0]func()
	Cells []sudoku.Cell
	Copy  []sudoku.Cell
}

// Check implements [Rule].
func (r Clone) Check(p Puzzle, g Grid) error {
	for i := range min(len(r.Cells), len(r.Copy)) {
		if a, b := r.Cells[i], r.Copy[i]; g.at(a) != g.at(b) {
			return p.pairFault(r, g, a, b, "differ")
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Clone) Constrain(m *Model) error {
	if len(r.Cells) != len(r.Copy) {
		return fault(r, r.Cells, "it has %d cells and its copy %d", len(r.Cells), len(r.Copy))
	}
	for i := range m.list(r.Cells...) {
		m.equal(r.Cells[i], r.Copy[i])
	}
	return nil
}

func (Clone) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "clone", Says: saying("%v and %v are clones, and equal")}
}

// draw gives both parts a letter, and numbers the cells unless one part is the other, moved.
func (r Clone) draw(s *scene) {
	name := string(rune('A'+s.clones%26)) + numberOrBlank(s.clones/26)
	s.clones++
	moved := r.isMoved()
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

// isMoved reports whether the copy is the cells, moved without turning.
func (r Clone) isMoved() bool {
	shift := move{r.Copy[0].Row - r.Cells[0].Row, r.Copy[0].Col - r.Cells[0].Col}
	return slices.EqualFunc(r.Cells, r.Copy, func(a, b sudoku.Cell) bool { return shift.from(a) == b })
}

// copies says at the foot of a cell which one it equals, since SudokuPad shades all clones alike.
func (r Clone) copies(Puzzle) (labels []fpuzzles.Drawing) {
	cells := r.Copy
	if r.isMoved() {
		cells = cells[:1]
	}
	for i, c := range cells {
		labels = append(labels, fpuzzles.TextAid(fmt.Sprint("=", r.Cells[i]), 0.35, 1, c, c, move{1, 0}.from(c)))
	}
	return labels
}
