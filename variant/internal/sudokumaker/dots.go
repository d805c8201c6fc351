package sudokumaker

import (
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

// dots is what the constraints of one type say of the sides between cells.
type dots struct {
	values   []int // of the clues
	negative []int // the values that no side without a clue may have
	isStrict bool  // a clue does not free its side from the negative of the other colour
}

// dotsOf reads clues on sides. If the constraint has the key override, they free their sides from the other colour's negative.
func dotsOf(code number, key, override string) reader {
	return func(c *converter, o *object) {
		d, shape := c.dots[code], fpuzzles.Dot
		overrides := code == xv || o.Take(override, new(bool))
		each(o, "clues", "clue", func(clue *object) {
			r := rule{Cells: c.edge(clue), Value: positive(clue, "value")}
			if code == xv {
				if shape = fpuzzles.XV; r.Value != 5 && r.Value != 10 {
					refuse(clue, "a sum of %d", r.Value)
				}
			}
			d.values, d.isStrict = append(d.values, r.Value), d.isStrict || !overrides
			c.add(key, shape, r)
		})
		var negative []int
		o.Take("negative", &negative)
		d.negative = append(d.negative, negative...)
	}
}

// edge reads a side. Each row numbers the left sides of its cells, and then their lower sides.
func (c *converter) edge(o *object) []sudoku.Cell {
	var n number
	o.Need("edge", &n)
	half, col := int(n)/c.size, int(n)%c.size
	a, b := sudoku.Cell{Row: half / 2, Col: col - 1}, sudoku.Cell{Row: half / 2, Col: col}
	if half%2 == 1 {
		a, b = b, sudoku.Cell{Row: b.Row + 1, Col: col}
	}
	if !c.isInside(a) || !c.isInside(b) {
		o.Failf("edge %d is not between two cells", n)
	}
	return []sudoku.Cell{a, b}
}

// addNegatives adds the rules that all dots are given, where they say just what ours do: a
// dot of either colour frees its side, and the values that are forbidden are fixed.
func (c *converter) addNegatives(o *object) {
	white, black := c.dots[difference], c.dots[ratio]
	if c.used[nonConsecutive] > 0 && (slices.Contains(white.values, 1) || slices.Contains(black.values, 2)) {
		refuse(o, "non-consecutive, together with a dot whose digits may be consecutive,")
	}
	ratios := black.values
	if ratios == nil {
		ratios = []int{2}
	}
	for _, negative := range []struct {
		code     number
		name     string
		want     []int
		isStrict bool // of the other colour
		form     fpuzzles.Form
	}{
		{difference, "differences", []int{1}, black.isStrict, fpuzzles.Form{Key: "nonconsecutive", Shape: fpuzzles.Flag}},
		{ratio, "ratios", ratios, white.isStrict, fpuzzles.Form{Key: "ratio", Shape: fpuzzles.Negative}},
		{xv, "sums of XV", []int{5, 10}, false, fpuzzles.Form{Key: "xv", Shape: fpuzzles.Negative}},
	} {
		switch values := distinct(c.dots[negative.code].negative); {
		case values == nil:
		case !slices.Equal(values, distinct(negative.want)):
			refuse(o, "a negative constraint on the %s %v", negative.name, values[:min(len(values), 9)])
		case negative.isStrict:
			refuse(o, "a negative constraint on %s that dots of the other colour do not override", negative.name)
		case c.used[negative.code] > 1:
			refuse(o, "a negative constraint on %s, with a second constraint of its type,", negative.name)
		default:
			c.Rules = append(c.Rules, rule{Form: negative.form})
		}
	}
}

func distinct(values []int) []int { return slices.Compact(slices.Sorted(slices.Values(values))) }
