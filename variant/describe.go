package variant

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/text"
)

// Describe states p's rules for a player, as a puzzle book would. The basic rule comes
// first. Then each kind of rule has one entry, which names its mark as [WriteSVG] draws it.
// Rules that ask different things, such as cages with and without a sum, are different kinds.
// Puzzles that share a kind share its words, so a chapter can state each once.
//
// A rule of your own goes by the name of its type. p.Prose is left out. For a malformed
// puzzle the result is nil. A later release may improve the wording.
func Describe(p Puzzle) []string {
	if p.Validate() != nil {
		return nil
	}
	byRow := map[*ruleRow][]string{}
	for _, rule := range p.Rules {
		sentence := fmt.Sprintf("The rule “%s” applies.", ruleName(rule))
		if r, ok := asBuiltIn(rule); ok {
			sentence = r.describe(p)
		}
		byRow[rowOf(rule)] = append(byRow[rowOf(rule)], sentence)
	}
	sentences := []string{p.basicRule()}
	add := func(row *ruleRow) {
		slices.Sort(byRow[row])
		sentences = append(sentences, slices.Compact(byRow[row])...)
	}
	for i := range ruleTable {
		add(&ruleTable[i])
	}
	add(nil)
	return sentences
}

func (p Puzzle) basicRule() string {
	size, units := len(p.Clues), "row and column"
	if name := p.regionName(); name != "" {
		units = "row, column and " + name
	}
	digits := fmt.Sprint("digits 1 to ", size)
	switch {
	case p.Symbols != "":
		digits = "symbols " + text.And(splitSymbols(p.Symbols))
	case size > 9:
		digits = fmt.Sprint("numbers 1 to ", size)
	}
	rule := fmt.Sprintf("Fill the grid so that every %s holds the %s, once each.", units, digits)
	if p.Symbols != "" && len(p.Rules) > 0 {
		rule += fmt.Sprintf(" In that order they count as 1 to %d.", size)
	}
	return rule
}

// regionName is what a player sees of p's regions, or "" if they add nothing to the rows and columns.
func (p Puzzle) regionName() string {
	size, regions := len(p.Clues), p.regions()
	are := func(g Grid) bool { return slices.EqualFunc(regions, g, slices.Equal) }
	if are(NewGrid(size)) || are(BoxesOf(1, size)) || are(BoxesOf(size, 1)) {
		return ""
	}
	for rows := 2; rows < size; rows++ {
		if are(BoxesOf(rows, size/rows)) {
			return fmt.Sprintf("%d×%d box", rows, size/rows)
		}
	}
	return "boldly outlined region"
}

// digitGroups lists the digits of each of three classes, as in "(1 4 7), (2 5 8), (3 6 9)".
func (p Puzzle) digitGroups(class func(digit int) int) string {
	var classes [3]string
	for d := 1; d <= len(p.Clues); d++ {
		classes[class(d)] = strings.TrimSpace(classes[class(d)] + " " + p.spell(d))
	}
	return "(" + strings.Join(classes[:], "), (") + ")"
}

func (PencilMarks) describe(Puzzle) string {
	return "A cell with small digits printed in it holds one of them."
}

func (r Diagonal) describe(p Puzzle) string {
	if slices.Contains(slices.Collect(rulesOf[Diagonal](p.Rules)), Diagonal{Rising: !r.Rising}) {
		return "No digit repeats on either of the two long diagonals, which are marked with thin lines."
	}
	return "No digit repeats on the one long diagonal that is marked with a thin line."
}

func (AntiKnight) describe(Puzzle) string {
	return "Anti-knight: cells a chess knight’s move apart never hold the same digit."
}

func (AntiKing) describe(Puzzle) string {
	return "Anti-king: cells that touch at a corner never hold the same digit."
}

func (DisjointGroups) describe(p Puzzle) string {
	if p.hasBoxes() {
		return "Disjoint groups: cells in the same position in their boxes never hold the same digit."
	}
	return "Disjoint groups: cells in the same position in their regions, counted in reading order, never hold the same digit."
}

func (NonConsecutive) describe(p Puzzle) string {
	if len(kropkiDots(p)) > 0 {
		return "All white dots are given: cells that share a side and have no dot between them never hold consecutive digits."
	}
	return "Non-consecutive: cells that share a side never hold consecutive digits."
}

func (r NegativeRatio) describe(p Puzzle) string {
	const start = "All black dots are given: where cells share a side and have no dot between them, "
	if r.ratios(p) == r.ratios(Puzzle{}) {
		return start + "neither digit is twice the other."
	}
	return start + "their digits are in none of the ratios that the puzzle’s black dots show."
}

func (NegativeXV) describe(Puzzle) string {
	return "Every X and V is given: cells that share a side and have neither between them never add up to 5 or 10."
}

func (r Cage) describe(Puzzle) string {
	if r.Sum == 0 {
		return "No digit repeats in a dashed cage that shows no sum."
	}
	return "The digits in a dashed cage add up to the small number in its corner, and none repeats in the cage."
}

func (ExtraRegion) describe(Puzzle) string {
	return "No digit repeats in a shaded region with a thin outline."
}

func (Clone) describe(Puzzle) string {
	return "Clones, the shaded areas with a dotted outline and the same letter, hold the same digits in the same places. " +
		"Where their cells are numbered, cells with the same label match."
}

func (Quadruple) describe(Puzzle) string {
	return "The digits in a circle on a corner all appear in the four cells around it, each at least as often as it is listed."
}

func (Odd) describe(Puzzle) string { return "A cell with a grey circle holds an odd digit." }

func (Even) describe(Puzzle) string { return "A cell with a grey square holds an even digit." }

func (Minimum) describe(Puzzle) string {
	return "A shaded cell with arrowheads pointing inwards is less than the neighbour on each side that has one."
}

func (Maximum) describe(Puzzle) string {
	return "A shaded cell with arrowheads pointing outwards is greater than each neighbour that they point to."
}

func (r Difference) describe(Puzzle) string {
	if r.Value > 1 {
		return "Digits joined by a white dot with a number in it differ by that number."
	}
	return "Digits joined by a plain white dot are consecutive: they differ by 1."
}

func (r Ratio) describe(Puzzle) string {
	if cmp.Or(r.Value, 2) != 2 {
		return "Of two digits joined by a black dot with a number in it, one is that many times the other."
	}
	return "Of two digits joined by a plain black dot, one is twice the other."
}

func (XV) describe(Puzzle) string {
	return "Digits joined by an X add up to 10, and digits joined by a V add up to 5."
}

func (LittleKiller) describe(Puzzle) string {
	return "A number with a small arrow outside the grid is the sum of the diagonal that it points along, where digits may repeat if the other rules allow."
}

func (Sandwich) describe(p Puzzle) string {
	return fmt.Sprintf("Sandwich: a plain number outside the grid is the sum of the digits between the %s and the %s in its row or column.",
		p.spell(1), p.spell(len(p.Clues)))
}

func (XSum) describe(Puzzle) string {
	return "X sum: a number in a circle outside the grid is the sum of the first X digits from that side, where X is the first of them."
}

func (Skyscraper) describe(Puzzle) string {
	return "Skyscraper: a number in a rectangle outside the grid counts the digits that are seen from that side, where a higher digit hides all lower ones behind it."
}

func (r Arrow) describe(Puzzle) string {
	if len(r.Bulb) > 1 {
		return "Where an arrow starts from an outline round several cells, its digits add up to the number that those cells spell."
	}
	return "The digits along an arrow add up to the digit in its circle, and may repeat if the other rules allow."
}

func (r Whisper) describe(p Puzzle) string {
	size := len(p.Clues)
	line := "a whisper line, which has short white dashes,"
	if label, _ := r.label(size); r.isDutch(size) {
		line = "a Dutch whisper line, which has long white dashes,"
	} else if label != "" {
		line = "a whisper line with white dashes and the mark " + label
	}
	return fmt.Sprintf("Neighbouring digits on %s differ by at least %d.", line, r.gap(size))
}

func (Thermometer) describe(Puzzle) string {
	return "Digits rise along a thermometer, from its round bulb to its tip."
}

func (Palindrome) describe(Puzzle) string {
	return "The digits on a palindrome, a plain grey line with no bulb, read the same from both ends."
}

func (BetweenLine) describe(Puzzle) string {
	return "The digits on a thin line between two plain circles lie strictly between the digits in those circles."
}

func (Renban) describe(Puzzle) string {
	return "A renban line, which is wide and pale with dark edges, holds consecutive digits in any order, with no repeats."
}

func (RegionSumLine) describe(Puzzle) string {
	return "The bold borders cut a region sum line, which is drawn double, into pieces that all have the same sum."
}

func (EntropicLine) describe(p Puzzle) string {
	return "Any three cells in a row on an entropic line, which is dotted, hold one digit from each of these groups: " +
		p.digitGroups(func(d int) int { return third(d, len(p.Clues)) }) + "."
}

func (ModularLine) describe(p Puzzle) string {
	return "Any three cells in a row on a modular line, which has dark dashes, hold one digit from each of these groups: " +
		p.digitGroups(func(d int) int { return remainder(d - 1) }) + "."
}

func (Nabner) describe(Puzzle) string {
	return "No two digits anywhere on a nabner line, which is wide with a thin dark core, are equal or consecutive."
}

func (ZipperLine) describe(Puzzle) string {
	return "On a zipper line, which has dark crossbars, all pairs of digits equally far from the circle in its middle have the same sum. " +
		"If the circle is in a cell, that cell holds the sum."
}

func (SlowThermometer) describe(Puzzle) string {
	return "Digits rise or stay the same along a slow thermometer, which has white crossbars, from its round bulb to its tip."
}

func (DoubleArrow) describe(Puzzle) string {
	return "The digits on a double arrow, a thin line that points at a circle at each end, have the same sum as the two in those circles."
}

func (Lockout) describe(p Puzzle) string {
	return fmt.Sprintf("The digits in the two diamonds of a lockout line differ by at least %d, and each digit on the line is below both or above both.",
		len(p.Clues)/2)
}

func (r Indexer) describe(Puzzle) string {
	switch r.Kind {
	case sudoku.Row:
		return "Row indexer: in a shaded cell with a small up-and-down arrow, a digit N says that the cell’s own row number stands in row N of its column."
	case sudoku.Column:
		return "Column indexer: in a shaded cell with a small left-and-right arrow, a digit N says that the cell’s own column number stands in column N of its row."
	}
	return "Box indexer: in a shaded cell with a small square, a digit N says that the number of the cell’s own place in its box or region stands in place N there. " +
		"Places count in reading order."
}
