package sudokumaker

import (
	"cmp"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

// The types of constraint that bear on others.
const (
	givens         number = 0
	regions        number = 1
	disjointGroups number = 14
	nonConsecutive number = 15
	difference     number = 200
	ratio          number = 201
	xv             number = 202
	rowsAndColumns number = 2003
)

type (
	rule = fpuzzles.Rule
	// A reader takes the keys that it knows out of a constraint.
	reader func(*converter, *object)
)

// kinds has the types of constraint. One without a reader is refused by its name.
var kinds = map[number]struct {
	name      string
	read      reader
	onlyDraws bool
}{
	givens:         {name: "given digits", read: func(*converter, *object) {}},
	rowsAndColumns: {name: "rows and columns", read: func(*converter, *object) {}},
	regions:        {name: "regions", read: (*converter).takeRegions},

	10:             {name: "falling diagonal", read: flag("diagonal-")},
	11:             {name: "rising diagonal", read: flag("diagonal+")},
	12:             {name: "anti-king", read: flag("antiking")},
	13:             {name: "anti-knight", read: flag("antiknight")},
	disjointGroups: {name: "disjoint groups", read: flag("disjointgroups")},
	nonConsecutive: {name: "non-consecutive", read: flag("nonconsecutive")},
	16:             {name: "global entropy"},

	100: {name: "even", read: eachCell("even")},
	101: {name: "odd", read: eachCell("odd")},
	102: {name: "maximum", read: eachCell("maximum")},
	103: {name: "minimum", read: eachCell("minimum")},

	difference: {name: "difference dots", read: dotsOf(difference, "difference", "overrideNegativeRatios")},
	ratio:      {name: "ratio dots", read: dotsOf(ratio, "ratio", "overrideNegativeDifferences")},
	xv:         {name: "XV", read: dotsOf(xv, "xv", "")},

	300: {name: "thermometers", read: (*converter).takeThermometers},
	301: {name: "killer cages", read: (*converter).takeCages},
	302: {name: "clones", read: (*converter).takeClones},
	303: {name: "quadruples", read: (*converter).takeQuadruples},
	304: {name: "look-and-say cages"},
	305: {name: "different digits", read: group("extraregion")},

	400: {name: "renban lines", read: lines("renban")},
	401: {name: "whisper lines", read: (*converter).takeWhispers},
	402: {name: "palindromes", read: lines("palindrome")},
	403: {name: "between lines", read: lines("betweenline")},
	404: {name: "region sum lines", read: (*converter).takeRegionSums},
	405: {name: "sequence lines"},
	406: {name: "group lines", read: (*converter).takeGroupLines},
	407: {name: "lockout lines"}, // By how much the ends must differ is not known.
	408: {name: "arrows", read: (*converter).takeArrows},
	409: {name: "double arrows", read: lines("doublearrow")},

	500: {name: "little killers", read: (*converter).takeLittleKillers},
	501: {name: "sandwich sums", read: outside("sandwichsum")},
	502: {name: "X-sums", read: outside("xsum")},
	503: {name: "skyscrapers", read: outside("skyscraper")},
	504: {name: "numbered rooms"},

	600: {name: "row indexers", read: group("rowindexer")},
	601: {name: "column indexers", read: group("columnindexer")},

	1000: {name: "custom code"},

	2000: {name: "drawn lines", read: (*converter).drawLines, onlyDraws: true},
	2001: {name: "drawn cages", read: (*converter).drawCages, onlyDraws: true},
	2002: {name: "drawn symbols", read: (*converter).drawSymbols, onlyDraws: true},
	4000: {name: "fog", read: (*converter).passFog, onlyDraws: true},
	4001: {name: "fog", read: (*converter).passFog, onlyDraws: true},
}

func flag(key string) reader {
	return func(c *converter, _ *object) { c.add(key, fpuzzles.Flag, rule{}) }
}

func eachCell(key string) reader {
	return func(c *converter, o *object) {
		for _, cell := range c.cells(o, "cells") {
			c.add(key, fpuzzles.OneCell, rule{Cell: cell})
		}
	}
}

func group(key string) reader {
	return func(c *converter, o *object) {
		if cells := c.cells(o, "cells"); cells != nil {
			c.add(key, fpuzzles.Group, rule{Cells: cells})
		}
	}
}

func lines(key string) reader {
	return func(c *converter, o *object) { c.addLines(o, key, c.lists(o, "lines")) }
}

// addLines is for the rules whose meaning is not known on a line that crosses itself or is a loop.
func (c *converter) addLines(o *object, key string, lines [][]sudoku.Cell) {
	for _, line := range lines {
		if cell, found := repeated(line); found {
			refuse(o, "a line that passes %v twice", cell)
		}
		c.add(key, fpuzzles.Line, rule{Cells: line})
	}
}

// repeated returns the first item that a list has for the second time.
func repeated[T comparable](list []T) (item T, found bool) {
	seen := map[T]bool{}
	for _, item = range list {
		if seen[item] {
			return item, true
		}
		seen[item] = true
	}
	return item, false
}

// takeRegions numbers the regions in reading order, as the usual boxes are.
func (c *converter) takeRegions(o *object) {
	var labels []int
	if o.Need("regions", &labels); c.used[regions] > 1 {
		refuse(o, "a second set of regions")
	} else if len(labels) != len(c.squares) {
		o.Failf("it has %d cells, want %d", len(labels), len(c.squares))
	}
	areas, numbers := map[int]int{}, map[int]uint8{}
	for _, label := range labels {
		areas[label]++
	}
	for i := 0; i < len(labels) && o.Err() == nil; i++ {
		if label := labels[i]; label >= 0 {
			if areas[label] != c.size {
				refuse(o, "the region at %v, which has %d cells and not %d,", c.cellAt(i), areas[label], c.size)
			}
			numbers[label] = cmp.Or(numbers[label], uint8(len(numbers)+1))
			c.squares[i].Region = numbers[label]
		}
	}
}

// hasBoxes reports whether the regions are equal rectangles that fill the grid.
func (c *converter) hasBoxes() bool {
	width := 1
	for width < c.size && c.squares[width].Region == 1 {
		width++
	}
	height := c.size / width
	for i, square := range c.squares {
		if cell := c.cellAt(i); int(square.Region) != cell.Row/height*height+cell.Col/width+1 {
			return false
		}
	}
	return true
}

func (c *converter) takeThermometers(o *object) {
	key := "thermometer"
	if o.Take("slow", new(bool)) {
		key = "slowthermometer"
	}
	c.addLines(o, key, c.lists(o, "thermometers"))
}

func (c *converter) takeCages(o *object) {
	each(o, "cages", "cage", func(cage *object) {
		var sum number
		cage.Take("value", &sum)
		if cells := c.cells(cage, "cells"); cells != nil {
			c.add("killercage", fpuzzles.Cage, rule{Cells: cells, Value: int(sum)})
		}
	})
}

func (c *converter) takeClones(o *object) {
	for _, equal := range c.lists(o, "groups") {
		for i := 1; i < len(equal); i++ {
			c.add("clone", fpuzzles.Clone, rule{Cells: equal[:1], Others: equal[i : i+1]})
		}
	}
}

func (c *converter) takeQuadruples(o *object) {
	each(o, "clues", "clue", func(clue *object) {
		var corner number
		var digits []number
		clue.Need("corner", &corner)
		clue.Take("digits", &digits)
		row, col := int(corner)/(c.size+1), int(corner)%(c.size+1)
		r := rule{Cells: []sudoku.Cell{{Row: row - 1, Col: col - 1}, {Row: row - 1, Col: col}, {Row: row, Col: col - 1}, {Row: row, Col: col}}}
		if !c.isInside(r.Cells[0]) || !c.isInside(r.Cells[3]) {
			refuse(clue, "corner %d, where four cells do not meet,", corner)
		}
		for _, n := range digits {
			r.Digits = append(r.Digits, c.digit(clue, n))
		}
		c.add("quadruple", fpuzzles.Quadruple, r)
	})
}

func (c *converter) takeWhispers(o *object) {
	gap := positive(o, "minDifference")
	for _, line := range c.lists(o, "lines") {
		c.add("whispers", fpuzzles.GapLine, rule{Cells: line, Value: gap})
	}
}

// positive reads a number for which 0 would mean the usual one in f-puzzles JSON.
func positive(o *object, key string) int {
	var n number
	if o.Need(key, &n); n == 0 {
		refuse(o, "a %q of 0", key)
	}
	return int(n)
}

func (c *converter) takeRegionSums(o *object) {
	lines := c.lists(o, "lines")
	if o.Take("singleRegionTotals", new(bool)) {
		c.singleTotals = append(c.singleTotals, lines...)
	}
	c.addLines(o, "regionsumline", lines)
}

// checkRegionRules looks at the rules that depend on the regions, which may be listed after them.
func (c *converter) checkRegionRules(o *object) {
	if c.used[disjointGroups] > 0 && !c.hasBoxes() {
		refuse(o, "the rule of disjoint groups, in a grid without boxes,")
	}
	for _, r := range c.Rules {
		if r.Key == "regionsumline" && slices.ContainsFunc(r.Cells, func(cell sudoku.Cell) bool { return c.regionOf(cell) == 0 }) {
			refuse(o, "the region sum line from %v, which has a cell in no region,", r.Cells[0])
		}
	}
	// The option changes nothing unless a line comes back to a region.
	for _, line := range c.singleTotals {
		var visits []uint8
		for _, cell := range line {
			visits = append(visits, c.regionOf(cell))
		}
		if _, returns := repeated(slices.Compact(visits)); returns {
			refuse(o, `the region sum line from %v, which has "singleRegionTotals" and comes back to a region,`, line[0])
		}
	}
}

// checkExtremes refuses two maximums or two minimums side by side, since it is not known whether they bear on each other.
func (c *converter) checkExtremes(o *object) {
	for _, key := range []string{"maximum", "minimum"} {
		marked := map[sudoku.Cell]bool{}
		for _, r := range c.Rules {
			marked[r.Cell] = marked[r.Cell] || r.Key == key
		}
		for i := range c.squares {
			if a := c.cellAt(i); marked[a] && (marked[sudoku.Cell{Row: a.Row, Col: a.Col + 1}] || marked[sudoku.Cell{Row: a.Row + 1, Col: a.Col}]) {
				refuse(o, "the %s at %v, which shares a side with another,", key, a)
			}
		}
	}
}

// takeGroupLines reads lines on which neighbours take turns among groups of digits. Bit d of a group is the digit d.
func (c *converter) takeGroupLines(o *object) {
	var groups []int
	o.Need("groups", &groups)
	slices.Sort(groups)
	thirds, remainders := make([]int, 3), make([]int, 3)
	for d := 1; d <= c.size; d++ {
		thirds[(d-1)*3/c.size] |= 1 << d
		remainders[d%3] |= 1 << d
	}
	slices.Sort(remainders)
	key := "modularline"
	lines := c.lists(o, "lines")
	if c.size%3 == 0 && slices.Equal(groups, thirds) {
		key = "entropicline"
	} else if !slices.Equal(groups, remainders) && lines != nil {
		refuse(o, "a line that is neither entropic nor modular")
	}
	for _, line := range lines {
		c.add(key, fpuzzles.Line, rule{Cells: line})
	}
}

func (c *converter) takeArrows(o *object) {
	each(o, "bulbsWithArrows", "bulb", func(item *object) {
		bulb, arrows := c.cells(item, "bulbCells"), c.lists(item, "arrows")
		if len(bulb) > 4 || len(bulb) > 1 && (c.size > 9 || !runsForward(bulb)) {
			refuse(item, "the bulb at %v, which is not up to four digits that run right or down,", bulb[0])
			return
		}
		for _, arrow := range arrows {
			if !slices.Contains(bulb, arrow[0]) {
				item.Failf("the arrow from %v does not start in the bulb", arrow[0])
			} else if cell, found := repeated(slices.Concat(bulb, arrow[1:])); found {
				refuse(item, "an arrow that passes %v twice", cell)
			}
			c.add("arrow", fpuzzles.Arrow, rule{Cells: bulb, Others: arrow})
		}
	})
}

// runsForward reports whether the cells are listed from left to right or from top to bottom, as a number is read.
func runsForward(cells []sudoku.Cell) bool {
	right, down := true, true
	for i, c := range cells {
		right = right && c == sudoku.Cell{Row: cells[0].Row, Col: cells[0].Col + i}
		down = down && c == sudoku.Cell{Row: cells[0].Row + i, Col: cells[0].Col}
	}
	return right || down
}

// outerCell reads a place in the ring of cells around the grid.
func (c *converter) outerCell(o *object) sudoku.Cell {
	var n number
	o.Need("outerCell", &n)
	cell := sudoku.Cell{Row: int(n)/(c.size+2) - 1, Col: int(n)%(c.size+2) - 1}
	if cell.Row > c.size || c.isInside(cell) {
		o.Failf("outer cell %d is not beside the grid", n)
	}
	return cell
}

func outside(key string) reader {
	return func(c *converter, o *object) {
		each(o, "clues", "clue", func(clue *object) {
			var value number
			cell := c.outerCell(clue)
			clue.Need("value", &value)
			c.add(key, fpuzzles.Outside, rule{Cell: cell, Value: int(value)})
		})
	}
}

func (c *converter) takeLittleKillers(o *object) {
	each(o, "clues", "clue", func(clue *object) {
		var slope int // 1 rises and -1 falls
		r := rule{Cell: c.outerCell(clue), Value: positive(clue, "value")}
		clue.Need("diagonal", &slope)
		for way := range 4 {
			down, right := way/2*2-1, way%2*2-1
			if down*right == -slope && c.isInside(sudoku.Cell{Row: r.Cell.Row + down, Col: r.Cell.Col + right}) {
				r.Direction = fpuzzles.Direction(way + 1)
			}
		}
		if r.Direction == 0 {
			clue.Failf("diagonal %d does not lead into the grid from %v", slope, r.Cell)
		}
		c.add("littlekillersum", fpuzzles.Pointer, r)
	})
}
