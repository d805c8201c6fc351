package variant

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sketch"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// Whisper makes neighbours on a line differ by at least Gap.
type Whisper struct {
	_     [0]func()
	Gap   int // 0 means half the size, rounded up: at size 9 the German 5, where the Dutch has 4
	Cells []sudoku.Cell
}

func (r Whisper) gap(size int) int { return cmp.Or(r.Gap, (size+1)/2) }

// Check implements [Rule].
func (r Whisper) Check(p Puzzle, g Grid) error {
	for i := 1; i < len(r.Cells); i++ {
		if a, b := r.Cells[i-1], r.Cells[i]; distance(g.at(a), g.at(b)) < r.gap(len(g)) {
			return p.pairFault(r, g, a, b, "differ by less than %d", r.gap(len(g)))
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Whisper) Constrain(m *Model) error {
	if r.Gap < 0 {
		return fault(r, r.Cells, "the gap %d is negative", r.Gap)
	}
	m.list(r.Cells...)
	gap := r.gap(m.Size())
	for i := 1; i < len(r.Cells); i++ {
		m.apart(r.Cells[i-1], r.Cells[i], gap)
	}
	return nil
}

func (r Whisper) isDutch(size int) bool { return size == 9 && r.Gap == 4 }

// label returns the gap in words, or "" if it is the usual one, and the cells that those stand between.
func (r Whisper) label(size int) (text string, cells []sudoku.Cell) {
	if gap := r.gap(size); gap != (Whisper{}).gap(size) {
		text = fmt.Sprint("≥", gap)
	}
	return text, r.Cells[:min(2, len(r.Cells))]
}

func (r Whisper) words(p Puzzle) tutor.Rule {
	return tutor.Rule{Name: "whisper", Says: saying("the whisper makes %v and %v differ by at least " + strconv.Itoa(r.gap(len(p.Clues))))}
}

func (r Whisper) draw(s *scene) {
	if dashes := sketch.Stroke(picture.Paper, 5); r.isDutch(s.size) {
		s.drawLine("Dutch whisper", r.Cells, sketch.Stroke("#ff9a00", 22), dashes.Dashed(32, 14))
	} else {
		s.drawLine(ruleName(r), r.Cells, sketch.Stroke("#5fcf6f", 22), dashes.Dashed(12, 13))
	}
	if text, cells := r.label(s.size); text != "" {
		s.marks.Text(haloed(picture.Ink), sketch.Centre(cells...), 26, text)
	}
}

func (r Whisper) copies(p Puzzle) []fpuzzles.Drawing {
	if r.isDutch(len(p.Clues)) {
		return []fpuzzles.Drawing{fpuzzles.LineCopy("Dutch Whispers", "#FF9A00", r.Cells)}
	}
	copies := []fpuzzles.Drawing{fpuzzles.LineCopy("Whispers", "#67F067", r.Cells)}
	if text, cells := r.label(len(p.Clues)); text != "" {
		copies = append(copies, fpuzzles.TextAid(text, 0.5, 1, cells...))
	}
	return copies
}

func (Whisper) breadth() int { return 22 }

// Renban fills a line with consecutive digits, each once and in any order. A cell
// that the line passes twice counts once.
type Renban struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// Check implements [Rule].
func (r Renban) Check(p Puzzle, g Grid) error {
	cells := eachOnce(r.Cells)
	if err := p.checkDistinct(r, g, cells...); err != nil {
		return err
	}
	for _, a := range cells {
		for _, b := range cells {
			if distance(g.at(a), g.at(b)) >= len(cells) {
				return p.pairFault(r, g, a, b, "are too far apart for a run of %d", len(cells))
			}
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Renban) Constrain(m *Model) error {
	if m.list(r.Cells...) == nil {
		return nil
	}
	if at := m.group(eachOnce(r.Cells)...); at != nil {
		m.problem.Run(at)
	}
	return nil
}

func (r Renban) draw(s *scene) {
	s.drawLine(ruleName(r), r.Cells, sketch.Stroke("#c070d8", 38), sketch.Stroke("#f0cdf7", 32))
}

func (Renban) breadth() int { return 38 }

func (r Renban) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Renban", "#F067F0", r.Cells)}
}

// eachOnce returns the cells of a line in reading order, without repeats.
func eachOnce(line []sudoku.Cell) []sudoku.Cell {
	cells := slices.Clone(line)
	slices.SortFunc(cells, func(a, b sudoku.Cell) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
	return slices.Compact(cells)
}

// Nabner makes any two digits on a line differ by at least 2, however far apart they
// stand. A cell that the line passes twice counts once.
type Nabner struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// Check implements [Rule].
func (r Nabner) Check(p Puzzle, g Grid) error {
	cells := eachOnce(r.Cells)
	for i, b := range cells {
		for _, a := range cells[:i] {
			if distance(g.at(a), g.at(b)) < 2 {
				return p.pairFault(r, g, a, b, "differ by less than 2")
			}
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Nabner) Constrain(m *Model) error {
	if m.list(r.Cells...) == nil {
		return nil
	}
	cells, size := eachOnce(r.Cells), m.Size()
	m.Distinct(cells...)
	// room is how many digits of the line fit strictly between two others.
	room := func(low, high int) int { return (high-low)/2 - 1 }
	fit := func(digits ...int) bool {
		slices.Sort(digits)
		total, low := len(digits), -1
		for _, d := range digits {
			if d-low < 2 {
				return false
			}
			total, low = total+room(low, d), d
		}
		return total+room(low, size+2) >= len(cells)
	}
	for i := 0; i < len(cells) && m.err == nil; i++ {
		m.Allow(cells[i], func(d int) bool { return fit(d) })
		for _, b := range cells[:i] {
			m.relate(b, cells[i], relation{"nabner", len(cells)}, func(x, y int) bool { return fit(x, y) })
		}
	}
	return nil
}

func (r Nabner) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "nabner line", Says: func(cells []sudoku.Cell) string {
		return fmt.Sprintf("the nabner line through %s needs room for %d digits that all differ by at least 2", namesOf(cells), len(eachOnce(r.Cells)))
	}}
}

func (r Nabner) draw(s *scene) {
	s.drawLine(ruleName(r), r.Cells, sketch.Stroke("#f0d95c", 30), sketch.Stroke("#8a7410", 4))
}

func (Nabner) breadth() int { return 30 }

func (r Nabner) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Nabner", "#C9C883", r.Cells)}
}

// Palindrome makes a line read the same from both ends.
type Palindrome struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// Check implements [Rule].
func (r Palindrome) Check(p Puzzle, g Grid) error {
	for i, a := range r.Cells {
		if b := r.Cells[len(r.Cells)-1-i]; g.at(a) != g.at(b) {
			return p.pairFault(r, g, a, b, "differ")
		}
	}
	return nil
}

// Constrain implements [Rule].
func (r Palindrome) Constrain(m *Model) error {
	for i := range len(m.list(r.Cells...)) / 2 {
		m.equal(r.Cells[i], r.Cells[len(r.Cells)-1-i])
	}
	return nil
}

func (Palindrome) words(Puzzle) tutor.Rule {
	return tutor.Rule{Name: "palindrome", Says: saying("the palindrome makes %v and %v equal")}
}

func (r Palindrome) draw(s *scene) { s.drawLine(ruleName(r), r.Cells, sketch.Stroke("#a9aeb6", 16)) }

func (Palindrome) breadth() int { return 16 }

// ZipperLine gives one sum to all pairs of cells that are equally far from the middle
// of a line. If a cell stands in the middle, its digit is that sum.
type ZipperLine struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// pieces returns the middle cell, if there is one, and then the pairs from there outwards.
func (r ZipperLine) pieces() (pieces [][]sudoku.Cell) {
	n := len(r.Cells)
	if n%2 == 1 {
		pieces = append(pieces, []sudoku.Cell{r.Cells[n/2]})
	}
	for i := n/2 - 1; i >= 0; i-- {
		pieces = append(pieces, []sudoku.Cell{r.Cells[i], r.Cells[n-1-i]})
	}
	return pieces
}

// Check implements [Rule].
func (r ZipperLine) Check(_ Puzzle, g Grid) error { return checkOneSum(r, g, r.pieces()) }

// Constrain implements [Rule].
func (r ZipperLine) Constrain(m *Model) error {
	if m.list(r.Cells...) == nil {
		return nil
	}
	pieces := r.pieces()
	if len(r.Cells)%2 == 0 {
		m.oneSum(pieces)
		return nil
	}
	middle := pieces[0]
	for _, pair := range pieces[1:] {
		m.equalSums(pair, middle)
		m.differ(pair[0], middle[0])
		m.differ(pair[1], middle[0])
	}
	return nil
}

func (r ZipperLine) draw(s *scene) {
	const violet = "#8a5cc4"
	s.drawLine(ruleName(r), r.Cells, sketch.Stroke("#dcc8f2", 20), sketch.Stroke(violet, 20).Barred(3, 9))
	s.lines.Circle(sketch.Shape("#dcc8f2", violet, 3), sketch.Centre(r.pieces()[0]...), 19)
}

func (ZipperLine) breadth() int { return 20 }

func (r ZipperLine) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Zipper Line", "#CDB1EC", r.Cells)}
}

// RegionSumLine is cut wherever it passes into another region, and all the pieces have
// one sum. A return to a region is a new piece.
type RegionSumLine struct {
	_     [0]func()
	Cells []sudoku.Cell
}

func (r RegionSumLine) pieces(regions Grid) (pieces [][]sudoku.Cell) {
	start := 0
	for i, c := range r.Cells {
		if i+1 == len(r.Cells) || regions.at(r.Cells[i+1]) != regions.at(c) {
			pieces, start = append(pieces, r.Cells[start:i+1]), i+1
		}
	}
	return pieces
}

// Check implements [Rule].
func (r RegionSumLine) Check(p Puzzle, g Grid) error { return checkOneSum(r, g, r.pieces(p.regions())) }

// Constrain implements [Rule].
func (r RegionSumLine) Constrain(m *Model) error {
	if m.list(r.Cells...) != nil {
		m.oneSum(r.pieces(m.puzzle.Regions))
	}
	return nil
}

func (r RegionSumLine) draw(s *scene) {
	s.drawLine(ruleName(r), r.Cells, sketch.Stroke("#3aa8e8", 18), sketch.Stroke(picture.Paper, 6))
}

func (RegionSumLine) breadth() int { return 16 }

func (r RegionSumLine) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Region Sum Line", "#2ECBFF", r.Cells)}
}

// checkOneSum returns r's error unless all the pieces add up to what the first does.
func checkOneSum(r Rule, g Grid, pieces [][]sudoku.Cell) error {
	for _, piece := range pieces {
		if err := checkSum(r, g, piece, g.sum(pieces[0])); err != nil {
			return err
		}
	}
	return nil
}

// oneSum says that all the pieces add up to the same.
func (m *Model) oneSum(pieces [][]sudoku.Cell) {
	const reach = 4 // neighbours alone would do, but sums with more pieces prune more
	for i := 0; i < len(pieces) && m.err == nil; i++ {
		for _, earlier := range pieces[max(0, i-reach):i] {
			m.equalSums(pieces[i], earlier)
		}
	}
}

// EntropicLine gives any three cells in a row along it a low, a middle and a high
// digit: at size 9, one each of 1-3, 4-6 and 7-9. At any size the low and the high
// digits are each a third of all, rounded to the nearest.
type EntropicLine struct {
	_     [0]func()
	Cells []sudoku.Cell
}

// third returns 0 for a low digit, 1 for a middle one and 2 for a high one.
func third(digit, size int) int {
	switch outer := (size + 1) / 3; {
	case digit <= outer:
		return 0
	case digit <= size-outer:
		return 1
	}
	return 2
}

// Check implements [Rule].
func (r EntropicLine) Check(p Puzzle, g Grid) error {
	return p.checkCycle(r, g, r.Cells, func(d int) int { return third(d, len(g)) }, "are from the same third of the digits")
}

// Constrain implements [Rule].
func (r EntropicLine) Constrain(m *Model) error {
	m.cycle(r.Cells, "third", func(d int) int { return third(d, m.Size()) })
	return nil
}

func (r EntropicLine) words(Puzzle) tutor.Rule {
	return cycleWords("entropic line", r.Cells, "come from different thirds of the digits", "come from the same third of the digits")
}

func (r EntropicLine) draw(s *scene) {
	s.drawLine(ruleName(r), r.Cells, sketch.Stroke("#ffcfa3", 22), sketch.Stroke("#c8701e", 9).Dashed(0, 20))
}

func (EntropicLine) breadth() int { return 22 }

func (r EntropicLine) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Entropic Line", "#FFCCAA", r.Cells)}
}

// ModularLine gives any three cells in a row along it different remainders on division
// by 3: at size 9, one each of 1 4 7, 2 5 8 and 3 6 9.
type ModularLine struct {
	_     [0]func()
	Cells []sudoku.Cell
}

func remainder(digit int) int { return digit % 3 }

// Check implements [Rule].
func (r ModularLine) Check(p Puzzle, g Grid) error {
	return p.checkCycle(r, g, r.Cells, remainder, "differ by a multiple of 3")
}

// Constrain implements [Rule].
func (r ModularLine) Constrain(m *Model) error {
	m.cycle(r.Cells, "remainder", remainder)
	for i := 2; i < len(r.Cells) && m.err == nil; i++ {
		m.Distinct(eachOnce(r.Cells[i-2 : i+1])...)
	}
	return nil
}

func (r ModularLine) words(Puzzle) tutor.Rule {
	return cycleWords("modular line", r.Cells, "differ by no multiple of 3", "leave the same remainder on division by 3")
}

func (r ModularLine) draw(s *scene) {
	s.drawLine(ruleName(r), r.Cells, sketch.Stroke("#8fdcdc", 22), sketch.Stroke("#137a7a", 6).Dashed(20, 24))
}

func (ModularLine) breadth() int { return 22 }

func (r ModularLine) copies(Puzzle) []fpuzzles.Drawing {
	return []fpuzzles.Drawing{fpuzzles.LineCopy("Modular Line", "#33BBBB", r.Cells)}
}

// checkCycle returns r's error if two of any three cells in a row have digits of one class.
func (p Puzzle) checkCycle(r Rule, g Grid, line []sudoku.Cell, class func(digit int) int, words string) error {
	for i, b := range line {
		for _, a := range line[max(0, i-2):i] {
			if class(g.at(a)) == class(g.at(b)) {
				return p.pairFault(r, g, a, b, "%s", words)
			}
		}
	}
	return nil
}

// cycle says that a line goes through three classes of digits again and again, in one order.
func (m *Model) cycle(line []sudoku.Cell, name string, class func(digit int) int) {
	other, same := relation{name: "other " + name}, relation{name: "same " + name}
	for i := range m.list(line...) {
		for _, a := range line[max(0, i-2):i] {
			m.relate(a, line[i], other, func(x, y int) bool { return class(x) != class(y) })
		}
		if i >= 3 {
			m.relate(line[i-3], line[i], same, func(x, y int) bool { return class(x) == class(y) })
		}
	}
}

// cycleWords says of two cells whether their classes are unlike or alike.
func cycleWords(name string, line []sudoku.Cell, unlike, alike string) tutor.Rule {
	return tutor.Rule{Name: name, Says: func(cells []sudoku.Cell) string {
		for i, c := range line {
			if c == cells[0] && slices.Contains(line[i+1:min(i+3, len(line))], cells[len(cells)-1]) {
				return fmt.Sprintf("the %s makes %s %s", name, namesOf(cells), unlike)
			}
		}
		return fmt.Sprintf("%s are three apart on the %s, and %s", namesOf(cells), name, alike)
	}}
}
