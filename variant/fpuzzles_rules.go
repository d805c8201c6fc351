package variant

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

// A jsonSwitch is a rule that f-puzzles JSON turns on by name.
type jsonSwitch struct {
	name string
	rule Rule
}

var (
	// jsonFlags are keys whose value is true.
	jsonFlags = []jsonSwitch{
		{"diagonal-", Diagonal{}},
		{"diagonal+", Diagonal{Rising: true}},
		{"antiknight", AntiKnight{}},
		{"antiking", AntiKing{}},
		{"disjointgroups", DisjointGroups{}},
		{"nonconsecutive", NonConsecutive{}},
	}
	// jsonNegatives are words in the list under the key "negative".
	jsonNegatives = []jsonSwitch{{"ratio", NegativeRatio{}}, {"xv", NegativeXV{}}}
)

// A jsonList is a key of f-puzzles JSON that holds a list of entries, with the way from
// an entry to its rules and back.
type jsonList struct {
	key   string
	read  func(entry) []Rule
	write func(r Rule, size int) (e entry, ok bool)
}

var jsonLists = []jsonList{
	listOf("killercage",
		func(e entry) (Cage, bool) { return Cage{Sum: e.value(0), Cells: e.cells("cells")}, true },
		func(r Cage, e entry) entry { return e.withCells("cells", r.Cells).withOptional(r.Sum) }),
	listOf("extraregion",
		func(e entry) (ExtraRegion, bool) { return ExtraRegion{Cells: e.cells("cells")}, true },
		func(r ExtraRegion, e entry) entry { return e.withCells("cells", r.Cells) }),
	listOf("clone",
		func(e entry) (Clone, bool) { return Clone{Cells: e.cells("cells"), Copy: e.cells("cloneCells")}, true },
		func(r Clone, e entry) entry { return e.withCells("cells", r.Cells).withCells("cloneCells", r.Copy) }),
	listOf("quadruple",
		func(e entry) (Quadruple, bool) {
			return Quadruple{Cells: [4]sudoku.Cell(e.exactly(4)), Digits: takeDigits(e.Object, "values", e.size)}, true
		},
		func(r Quadruple, e entry) entry {
			return e.withCells("cells", r.Cells[:]).with("values", numbers(r.Digits))
		}),

	listOf("odd",
		func(e entry) (Odd, bool) { return Odd{Cell: e.cell()}, true },
		func(r Odd, e entry) entry { return e.withCell(r.Cell) }),
	listOf("even",
		func(e entry) (Even, bool) { return Even{Cell: e.cell()}, true },
		func(r Even, e entry) entry { return e.withCell(r.Cell) }),
	listOf("minimum",
		func(e entry) (Minimum, bool) { return Minimum{Cell: e.cell()}, true },
		func(r Minimum, e entry) entry { return e.withCell(r.Cell) }),
	listOf("maximum",
		func(e entry) (Maximum, bool) { return Maximum{Cell: e.cell()}, true },
		func(r Maximum, e entry) entry { return e.withCell(r.Cell) }),

	listOf("difference",
		func(e entry) (Difference, bool) { return Difference{Value: e.value(1), Cells: e.pair()}, true },
		func(r Difference, e entry) entry { return e.withCells("cells", r.Cells[:]).withOptional(r.Value) }),
	listOf("ratio",
		func(e entry) (Ratio, bool) { return Ratio{Value: e.value(1), Cells: e.pair()}, true },
		func(r Ratio, e entry) entry { return e.withCells("cells", r.Cells[:]).withOptional(r.Value) }),
	listOf("xv", readXV,
		func(r XV, e entry) entry { return e.withCells("cells", r.Cells[:]).with("value", r.letter()) }),

	listOf("littlekillersum", readLittleKiller, writeLittleKiller),
	outsideListOf("sandwichsum",
		func(at sudoku.Cell, n int) Sandwich { return Sandwich{Sum: n, At: at} },
		func(r Sandwich) (sudoku.Cell, int) { return r.At, r.Sum }),
	outsideListOf("xsum",
		func(at sudoku.Cell, n int) XSum { return XSum{Sum: n, At: at} },
		func(r XSum) (sudoku.Cell, int) { return r.At, r.Sum }),
	outsideListOf("skyscraper",
		func(at sudoku.Cell, n int) Skyscraper { return Skyscraper{Visible: n, At: at} },
		func(r Skyscraper) (sudoku.Cell, int) { return r.At, r.Visible }),

	{"arrow", readArrows, writerOf(writeArrow)},
	{"whispers", readWhispers, writerOf(func(r Whisper, e entry) entry { return e.withLine(r.Cells).withOptional(r.Gap) })},
	lineListOf[Thermometer]("thermometer"),
	lineListOf[Palindrome]("palindrome"),
	lineListOf[BetweenLine]("betweenline"),
	lineListOf[Renban]("renban"),
	lineListOf[RegionSumLine]("regionsumline"),
	lineListOf[EntropicLine]("entropicline"),
}

// ruleKeys returns every key that stands for rules.
func ruleKeys() (keys []string) {
	for _, flag := range jsonFlags {
		keys = append(keys, flag.name)
	}
	for _, list := range jsonLists {
		keys = append(keys, list.key)
	}
	return append(keys, "negative")
}

func (p *Puzzle) decodeRules(o *fpuzzles.Object) {
	for _, flag := range jsonFlags {
		if o.Take(flag.name, new(bool)) {
			p.Rules = append(p.Rules, flag.rule)
		}
	}
	var negatives []string
	o.Take("negative", &negatives)
	for _, name := range negatives {
		if i := slices.IndexFunc(jsonNegatives, func(s jsonSwitch) bool { return s.name == name }); i >= 0 {
			p.Rules = append(p.Rules, jsonNegatives[i].rule)
		} else {
			o.Fail(fpuzzles.Unknown{Thing: "negative rule", Names: []string{name}})
		}
	}
	for _, list := range jsonLists {
		var entries []fpuzzles.Object
		o.Take(list.key, &entries)
		for i := range entries {
			e := entry{&entries[i], len(p.Clues)}
			p.Rules = append(p.Rules, list.read(e)...)
			e.Drop("outlineC", "baseC", "fontC", "width", "height", "size", "angle")
			if err := e.Close("key"); err != nil {
				o.Failf("%s %d: %w", list.key, i+1, err)
				return
			}
		}
	}
}

func (p Puzzle) encodeRules(o fpuzzles.Object) fpuzzles.Object {
	var negatives []string
	rules := plainRules(p.Rules)
	take := func(matches func(Rule) bool) bool {
		before := len(rules)
		rules = slices.DeleteFunc(rules, matches)
		return len(rules) < before
	}
	take(func(r Rule) bool { _, inGrid := r.(PencilMarks); return inGrid })
	for _, flag := range jsonFlags {
		if take(func(r Rule) bool { return r == flag.rule }) {
			o = o.Put(flag.name, true)
		}
	}
	for _, negative := range jsonNegatives {
		if take(func(r Rule) bool { return r == negative.rule }) {
			negatives = append(negatives, negative.name)
		}
	}
	if negatives != nil {
		o = o.Put("negative", negatives)
	}
	for _, list := range jsonLists {
		var entries []*fpuzzles.Object
		for _, r := range rules {
			if e, ok := list.write(r, len(p.Clues)); ok {
				entries = append(entries, e.Object)
			}
		}
		if take(func(r Rule) bool { _, ok := list.write(r, len(p.Clues)); return ok }) {
			o = o.Put(list.key, entries)
		}
	}
	if len(rules) > 0 {
		o.Fail(fault(rules[0], nil, "f-puzzles JSON has no form for it: %w", errors.ErrUnsupported))
	}
	return o
}

// listOf is for entries that hold one rule each, or none if read says so.
func listOf[R Rule](key string, read func(entry) (R, bool), write func(R, entry) entry) jsonList {
	return jsonList{key, func(e entry) []Rule {
		if r, ok := read(e); ok {
			return []Rule{r}
		}
		return nil
	}, writerOf(write)}
}

func writerOf[R Rule](write func(R, entry) entry) func(Rule, int) (entry, bool) {
	return func(rule Rule, size int) (entry, bool) {
		if r, ok := rule.(R); ok {
			return write(r, entry{new(fpuzzles.Object), size}), true
		}
		return entry{}, false
	}
}

// outsideListOf is for clues beside a row or column. One without a number says nothing.
func outsideListOf[R Rule](key string, join func(sudoku.Cell, int) R, split func(R) (sudoku.Cell, int)) jsonList {
	return listOf(key, func(e entry) (R, bool) {
		var n fpuzzles.Number
		ok := e.Take("value", &n)
		return join(e.cell(), int(n)), ok
	}, func(r R, e entry) entry {
		at, n := split(r)
		return e.withCell(at).with("value", strconv.Itoa(n))
	})
}

// A bareLine is what the rules that are only a line have in common.
type bareLine = struct {
	_     [0]func()
	Cells []sudoku.Cell
}

func lineListOf[R interface {
	~bareLine
	Rule
}](key string) jsonList {
	return jsonList{key, func(e entry) (rules []Rule) {
		for _, cells := range e.lines() {
			rules = append(rules, R{Cells: cells})
		}
		return rules
	}, writerOf(func(r R, e entry) entry { return e.withLine(bareLine(r).Cells) })}
}

func readWhispers(e entry) (rules []Rule) {
	gap := e.value(1)
	for _, cells := range e.lines() {
		rules = append(rules, Whisper{Gap: gap, Cells: cells})
	}
	return rules
}

func readArrows(e entry) (rules []Rule) {
	bulb := e.cells("cells")
	if len(bulb) > maxSize {
		e.Failf("a bulb of %d cells is too long", len(bulb))
		return nil
	}
	for _, line := range e.lines() {
		if len(line) == 0 || !slices.Contains(bulb, line[0]) {
			e.Failf("a line must start in the bulb")
		} else if len(line) > 1 {
			rules = append(rules, Arrow{Bulb: slices.Clone(bulb), Shaft: line[1:]})
		}
	}
	return rules
}

func writeArrow(r Arrow, e entry) entry { return e.withLine(r.line()).withCells("cells", r.Bulb) }

// line returns the shaft, after the cell of the bulb that is nearest to its start.
func (r Arrow) line() []sudoku.Cell {
	away := func(c sudoku.Cell) int { return distance(c.Row, r.Shaft[0].Row) + distance(c.Col, r.Shaft[0].Col) }
	start := slices.MinFunc(r.Bulb, func(a, b sudoku.Cell) int { return away(a) - away(b) })
	return append([]sudoku.Cell{start}, r.Shaft...)
}

func readXV(e entry) (XV, bool) {
	var letter string
	r := XV{Cells: e.pair()}
	if !e.Take("value", &letter) {
		return r, false
	}
	for _, r.Sum = range []int{5, 10} {
		if strings.EqualFold(letter, r.letter()) {
			return r, true
		}
	}
	e.Failf(`the value is %.20q, want "X" or "V"`, letter)
	return r, false
}

func (r XV) letter() string {
	if r.Sum == 5 {
		return "V"
	}
	return "X"
}

var jsonDirections = []string{UpLeft: "UL", UpRight: "UR", DownLeft: "DL", DownRight: "DR"}

func readLittleKiller(e entry) (LittleKiller, bool) {
	var name string
	e.Need("direction", &name)
	r := LittleKiller{Sum: e.value(0), At: e.cell(), Direction: Direction(slices.Index(jsonDirections, name))}
	if r.Direction < UpLeft {
		e.Failf("the direction is %.20q, want UL, UR, DL or DR", name)
	}
	var cells fpuzzles.Cells
	if e.Take("cells", &cells) && !slices.Equal(cells, r.Direction.move().ray(r.At, e.size)) {
		e.Failf("the cells are not those that %v points to", r.At)
	}
	return r, true
}

func writeLittleKiller(r LittleKiller, e entry) entry {
	e = e.withCell(r.At).withCells("cells", r.Direction.move().ray(r.At, e.size))
	return e.with("direction", jsonDirections[r.Direction]).withOptional(r.Sum)
}

// An entry is an item of a jsonList, in a puzzle of a given size.
type entry struct {
	*fpuzzles.Object
	size int
}

func (e entry) cell() sudoku.Cell {
	var c fpuzzles.Cell
	e.Need("cell", &c)
	return sudoku.Cell(c)
}

func (e entry) cells(key string) []sudoku.Cell {
	var cells fpuzzles.Cells
	e.Need(key, &cells)
	return cells
}

func (e entry) exactly(n int) []sudoku.Cell {
	cells := e.cells("cells")
	if len(cells) != n {
		e.Failf("it has %d cells, want %d", len(cells), n)
		return make([]sudoku.Cell, n)
	}
	return cells
}

func (e entry) pair() [2]sudoku.Cell { return [2]sudoku.Cell(e.exactly(2)) }

func (e entry) lines() (lines []fpuzzles.Cells) {
	if e.Raw("lines") == nil {
		e.Failf(`"lines" is missing`)
	}
	e.Take("lines", &lines)
	return lines
}

// value returns the entry's number, or 0 if it has none.
func (e entry) value(least fpuzzles.Number) int {
	var n fpuzzles.Number
	if e.Take("value", &n) && n < least {
		e.Failf("the value is %d, want at least %d", n, least)
	}
	return int(n)
}

func (e entry) with(key string, value any) entry {
	*e.Object = e.Put(key, value)
	return e
}

func (e entry) withCell(c sudoku.Cell) entry { return e.with("cell", fpuzzles.Cell(c)) }

func (e entry) withCells(key string, cells fpuzzles.Cells) entry { return e.with(key, cells) }

func (e entry) withLine(cells fpuzzles.Cells) entry { return e.with("lines", []fpuzzles.Cells{cells}) }

func (e entry) withOptional(value int) entry {
	if value == 0 {
		return e
	}
	return e.with("value", strconv.Itoa(value))
}

// plainRules returns a copy of the list in which no rule is behind a pointer.
func plainRules(rules []Rule) []Rule {
	plain := slices.Clone(rules)
	for i, rule := range plain {
		if r, ok := reflect.Indirect(reflect.ValueOf(rule)).Interface().(Rule); ok {
			plain[i] = r
		}
	}
	return plain
}
