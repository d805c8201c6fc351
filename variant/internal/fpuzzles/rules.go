package fpuzzles

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
)

// A Rule is one rule under a key. Its Shape says which of the other fields it uses.
type Rule struct {
	Form
	Cell          sudoku.Cell
	Cells, Others []sudoku.Cell
	Value         int // 0 if there is none
	Digits        []uint8
	Direction     Direction
}

// A Form is a key that stands for rules, and the way that they are written under it.
type Form struct {
	Key   string
	Shape Shape
}

// A Shape is a way of writing rules. From Cage on, the key holds a list of entries.
type Shape int

// The shapes, with the fields of a [Rule] that each uses.
const (
	Marks    Shape = iota // Cell and Digits, written in the grid under [MarksKey]
	Flag                  // the key is true
	Negative              // the key is a word in the list under "negative"

	Cage      // Cells and Value
	Group     // Cells
	Clone     // Cells, and their copies in Others
	Quadruple // four Cells, and Digits
	OneCell   // Cell
	EachCell  // Cell, of which an entry may list several
	Dot       // two Cells, and Value
	XV        // two Cells, and a Value of 10 or 5
	Pointer   // an outside Cell, Direction and Value
	Outside   // an outside Cell, and a Value that may be 0
	Arrow     // the bulb in Cells, and in Others a line that starts in it
	Line      // Cells
	GapLine   // Cells and Value
)

// MarksKey is the key of a cell that holds the marks which the setter gives.
const MarksKey = "givenPencilMarks"

// A Direction is one of four diagonal ways, from 1: up left, up right, down left and down right.
type Direction int

var directions = []string{1: "UL", "UR", "DL", "DR"}

// Keys returns the keys of an object that stand for rules of these forms.
func Keys(forms []Form) (keys []string) {
	for _, form := range forms {
		if form.Shape != Marks && form.Shape != Negative {
			keys = append(keys, form.Key)
		}
	}
	return append(keys, "negative")
}

func (p *Puzzle) takeRules(o *Object, forms []Form) {
	for _, form := range forms {
		if form.Shape == Flag && o.Take(form.Key, new(bool)) {
			p.Rules = append(p.Rules, Rule{Form: form})
		}
	}
	var negatives []string
	o.Take("negative", &negatives)
	for _, name := range negatives {
		form := Form{name, Negative}
		if !slices.Contains(forms, form) {
			o.Fail(Unknown{Thing: "negative rule", Names: []string{name}})
		}
		p.Rules = append(p.Rules, Rule{Form: form})
	}
	for _, form := range forms {
		var entries []Object
		if form.Shape >= Cage {
			o.Take(form.Key, &entries)
		}
		for i := range entries {
			e := entry{&entries[i], len(p.Grid)}
			for _, r := range e.rules(form.Shape) {
				r.Form = form
				p.Rules = append(p.Rules, r)
			}
			e.Drop("outlineC", "baseC", "fontC", "width", "height", "size", "angle")
			if err := e.Close("key"); err != nil {
				o.Failf("%s %d: %w", form.Key, i+1, err)
				return
			}
		}
	}
}

func (p Puzzle) putRules(o Object, forms []Form) Object {
	byForm := map[Form][]Rule{}
	for _, r := range p.Rules {
		byForm[r.Form] = append(byForm[r.Form], r)
	}
	var negatives []string
	for _, form := range forms {
		switch {
		case byForm[form] == nil:
		case form.Shape == Flag:
			o = o.Put(form.Key, true)
		case form.Shape == Negative:
			negatives = append(negatives, form.Key)
		}
	}
	if negatives != nil {
		o = o.Put("negative", negatives)
	}
	for _, form := range forms {
		if form.Shape >= Cage && byForm[form] != nil {
			var entries []Object
			for _, r := range byForm[form] {
				entries = append(entries, r.entry(len(p.Grid)))
			}
			o = o.Put(form.Key, entries)
		}
	}
	return o
}

// rules returns what an entry says: one rule, one for each of its lines or cells, or none.
func (e entry) rules(shape Shape) []Rule {
	switch shape {
	case Cage:
		return []Rule{{Value: e.value(0), Cells: e.cells("cells")}}
	case Group:
		return []Rule{{Cells: e.cells("cells")}}
	case Clone:
		return []Rule{{Cells: e.cells("cells"), Others: e.cells("cloneCells")}}
	case Quadruple:
		return []Rule{{Cells: e.exactly(4), Digits: e.digits("values")}}
	case OneCell:
		return []Rule{{Cell: e.cell()}}
	case EachCell:
		return e.eachCell()
	case Dot:
		return []Rule{{Value: e.value(1), Cells: e.exactly(2)}}
	case XV:
		return e.xv()
	case Pointer:
		return e.pointer()
	case Outside:
		return e.outside()
	case Arrow:
		return e.arrows()
	case GapLine:
		return e.eachLine(e.value(1))
	default:
		return e.eachLine(0)
	}
}

// entry is the reverse of [entry.rules].
func (r Rule) entry(size int) (o Object) {
	switch r.Shape {
	case Clone:
		return o.Put("cells", Cells(r.Cells)).Put("cloneCells", Cells(r.Others))
	case Quadruple:
		return o.Put("cells", Cells(r.Cells)).Put("values", Numbers(r.Digits))
	case XV:
		return o.Put("cells", Cells(r.Cells)).Put("value", Letter(r.Value))
	case Outside:
		return o.Put("cell", Cell(r.Cell)).Put("value", strconv.Itoa(r.Value))
	case OneCell:
		o = o.Put("cell", Cell(r.Cell))
	case EachCell:
		o = o.Put("cells", Cells{r.Cell})
	case Pointer:
		o = o.Put("cell", Cell(r.Cell)).Put("cells", r.diagonal(size)).Put("direction", directions[r.Direction])
	case Arrow:
		o = o.Put("lines", []Cells{r.Others}).Put("cells", Cells(r.Cells))
	case Line, GapLine:
		o = o.Put("lines", []Cells{r.Cells})
	default:
		o = o.Put("cells", Cells(r.Cells))
	}
	if r.Value != 0 {
		o = o.Put("value", strconv.Itoa(r.Value))
	}
	return o
}

func (e entry) eachCell() (rules []Rule) {
	for _, c := range e.cells("cells") {
		rules = append(rules, Rule{Cell: c})
	}
	return rules
}

func (e entry) eachLine(value int) (rules []Rule) {
	for _, cells := range e.lines() {
		rules = append(rules, Rule{Value: value, Cells: cells})
	}
	return rules
}

func (e entry) arrows() (rules []Rule) {
	bulb := e.cells("cells")
	if len(bulb) > maxSize {
		e.Failf("a bulb of %d cells is too long", len(bulb))
		return nil
	}
	for _, line := range e.lines() {
		if len(line) == 0 || !slices.Contains(bulb, line[0]) {
			e.Failf("a line must start in the bulb")
		} else if len(line) > 1 {
			rules = append(rules, Rule{Cells: slices.Clone(bulb), Others: line})
		}
	}
	return rules
}

func (e entry) xv() []Rule {
	var letter string
	cells := e.exactly(2)
	if !e.Take("value", &letter) {
		return nil
	}
	for _, sum := range []int{5, 10} {
		if strings.EqualFold(letter, Letter(sum)) {
			return []Rule{{Value: sum, Cells: cells}}
		}
	}
	e.Failf(`the value is %.20q, want "X" or "V"`, letter)
	return nil
}

// Letter returns "V" for a sum of 5, and "X" for one of 10.
func Letter(sum int) string {
	if sum == 5 {
		return "V"
	}
	return "X"
}

// outside reads a clue beside a row or column. One without a number says nothing.
func (e entry) outside() []Rule {
	var n Number
	hasValue, at := e.Take("value", &n), e.cell()
	if !hasValue {
		return nil
	}
	return []Rule{{Value: int(n), Cell: at}}
}

func (e entry) pointer() []Rule {
	var name string
	e.Need("direction", &name)
	r := Rule{Value: e.value(0), Cell: e.cell(), Direction: Direction(slices.Index(directions, name))}
	if r.Direction < 1 {
		e.Failf("the direction is %.20q, want UL, UR, DL or DR", name)
		return nil
	}
	var cells Cells
	if e.Take("cells", &cells) && !slices.Equal(cells, r.diagonal(e.size)) {
		e.Failf("the cells are not those that %v points to", r.Cell)
	}
	return []Rule{r}
}

// diagonal returns the cells that a [Pointer] points along.
func (r Rule) diagonal(size int) (cells Cells) {
	way := int(r.Direction - 1)
	down, right := way/2*2-1, way%2*2-1
	for row, col := r.Cell.Row+down, r.Cell.Col+right; min(row, col) >= 0 && max(row, col) < size; row, col = row+down, col+right {
		cells = append(cells, sudoku.Cell{Row: row, Col: col})
	}
	return cells
}

// An entry is a cell of the grid or an item in a list of rules, in a puzzle of a given size.
type entry struct {
	*Object
	size int
}

func (e entry) cell() sudoku.Cell {
	var c Cell
	e.Need("cell", &c)
	return sudoku.Cell(c)
}

func (e entry) cells(key string) []sudoku.Cell {
	var cells Cells
	e.Need(key, &cells)
	return cells
}

func (e entry) exactly(n int) []sudoku.Cell {
	cells := e.cells("cells")
	if len(cells) != n {
		e.Failf("it has %d cells, want %d", len(cells), n)
	}
	return cells
}

func (e entry) lines() (lines []Cells) {
	if e.Raw("lines") == nil {
		e.Failf(`"lines" is missing`)
	}
	e.Take("lines", &lines)
	return lines
}

// value returns the entry's number, or 0 if it has none.
func (e entry) value(least Number) int {
	var n Number
	if e.Take("value", &n) && n < least {
		e.Failf("the value is %d, want at least %d", n, least)
	}
	return int(n)
}

func (e entry) digit(n Number) uint8 {
	if int(n) > e.size {
		e.Fail(OtherBoard{RangeError(e.size)}) // Some have more digits than rows.
	}
	return uint8(n)
}

func (e entry) digits(key string) (digits []uint8) {
	var numbers []Number
	e.Take(key, &numbers)
	for _, n := range numbers {
		digits = append(digits, e.digit(n))
	}
	return digits
}

// A RangeError is [sudoku.ErrRange] in the words of another size.
type RangeError int

func (e RangeError) Error() string { return "value is above " + strconv.Itoa(int(e)) }
func (e RangeError) Unwrap() error { return sudoku.ErrRange }

// Numbers keeps digits from being written as bytes, in base64.
func Numbers(digits []uint8) []int {
	list := make([]int, len(digits))
	for i, d := range digits {
		list[i] = int(d)
	}
	return list
}
