package tutor

import (
	"slices"
	"strconv"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/text"
)

// A Step is a move with its evidence and its words. Package variant documents the fields.
type Step struct {
	Technique                        sudoku.Technique
	Place, Remove, Pattern, Blockers []sudoku.Candidate
	Cells                            []sudoku.Cell
	Rules                            []int
	Units                            []sudoku.Unit
	Chain                            []Step
	Text, Nudge                      string
}

// A telling is a step that is being put into words, before it is taken.
type telling struct {
	*walk
	Step
	cited cellSet
	why   string // the reason, as a clause
	so    string // what follows, if the bare effect would say it badly
	whole bool   // the reason already says what follows
}

func (t *telling) finish() Step {
	for _, l := range t.found.losses {
		t.Remove = slices.Grow(t.Remove, l.digits.count())
		for d := range l.digits.All() {
			t.Remove = append(t.Remove, t.export(candidate{l.cell, d}))
		}
	}
	if t.found.placed.digit != 0 {
		t.Place = []sudoku.Candidate{t.export(t.found.placed)}
	}
	t.Cells = slices.Grow(t.Cells, t.cited.len())
	for c := range t.cited.all() {
		t.Cells = append(t.Cells, t.place(c))
	}
	slices.Sort(t.Rules)
	t.Rules = slices.Compact(t.Rules)
	switch {
	case t.found.broken || t.whole:
		t.Text = t.why
	case t.so != "":
		t.Text = t.why + ", so " + t.so
	default:
		t.Text = t.why + ", so " + Effect(t.Place, t.Remove, t.symbol)
	}
	return t.Step
}

// Effect says what a step does, as in "remove 3 and 8 from r4c5, and 5 from r4c6 and r4c7".
func Effect(place, remove []sudoku.Candidate, symbol func(digit int) string) string {
	var parts []string
	if len(place) > 0 {
		parts = append(parts, "place "+gather(place, " in ", symbol))
	}
	if len(remove) > 0 {
		parts = append(parts, "remove "+gather(remove, " from ", symbol))
	}
	if parts == nil {
		return "do nothing"
	}
	return text.And(parts)
}

// gather names together the cells that have the same digits.
func gather(list []sudoku.Candidate, preposition string, symbol func(int) string) string {
	var cells []sudoku.Cell
	var digits [][]string // by cell
	for _, c := range list {
		i := slices.Index(cells, c.Cell)
		if i < 0 {
			i, cells, digits = len(cells), append(cells, c.Cell), append(digits, nil)
		}
		digits[i] = append(digits[i], symbol(int(c.Digit)))
	}
	var parts []string
	for i := range cells {
		var alike []string
		for j, c := range cells {
			if slices.Equal(digits[i], digits[j]) {
				if j < i {
					break
				}
				alike = append(alike, c.String())
			}
		}
		if alike != nil {
			parts = append(parts, text.And(digits[i])+preposition+text.And(alike))
		}
	}
	return text.Series(parts, ", and ")
}

func (p *Puzzle) export(c candidate) sudoku.Candidate {
	return sudoku.Candidate{Cell: p.place(c.cell), Digit: uint8(c.digit)}
}

// cite adds cells to those that the reasoning rests on.
func (t *telling) cite(cells ...Cell) {
	for _, c := range cells {
		t.cited.add(c)
	}
}

// mark cites the cells, and makes those of the digits that are their candidates the pattern.
func (t *telling) mark(digits Digits, cells ...Cell) {
	t.cite(cells...)
	for _, c := range cells {
		for d := range (t.candidates(c) & digits).All() {
			t.Pattern = append(t.Pattern, t.export(candidate{c, d}))
		}
	}
}

// group cites a group as a unit or a rule, and returns its name.
func (t *telling) group(g *group) string {
	if g.rule != noRule {
		t.cite(g.cells...)
		return t.title(&g.scope)
	}
	if !slices.Contains(t.Units, g.unit) {
		t.Units = append(t.Units, g.unit)
	}
	return g.unit.String()
}

// groupsName is group for several of one kind, as in "rows 1 and 4".
func (t *telling) groupsName(groups []*group) string {
	if len(groups) == 1 {
		return t.group(groups[0])
	}
	var numbers []string
	for _, g := range groups {
		t.Units, numbers = append(t.Units, g.unit), append(numbers, strconv.Itoa(g.unit.Index+1))
	}
	if groups[0].unit.Kind == sudoku.Box {
		return "boxes " + text.And(numbers)
	}
	return string(groups[0].unit.Kind) + "s " + text.And(numbers)
}

// citeSeeing cites the rules, if any, by which each cell that loses a candidate sees the places.
// It returns words for them, such as " (counting the anti-knight rule)".
func (t *telling) citeSeeing(places ...Cell) string {
	var names []string
	for _, l := range t.found.losses {
		for _, c := range places {
			names = t.appendSight(names, l.cell, c)
		}
	}
	return byRules(names)
}

// appendSight cites the rule by which two cells see each other, if it takes one, and adds its name to the list.
func (t *telling) appendSight(names []string, a, b Cell) []string {
	g := t.groupWith(a, b)
	if g == nil || g.rule == noRule {
		return names
	}
	t.Rules = append(t.Rules, g.rule)
	if name := "the " + t.rules[g.rule].Name; !slices.Contains(names, name) {
		return append(names, name)
	}
	return names
}

func byRules(names []string) string {
	if names == nil {
		return ""
	}
	return " (counting " + text.And(names) + ")"
}

// title cites the rule of a group or fact, and names it, as in "the cage of 17 at r1c1".
func (t *telling) title(s *scope) string {
	t.Rules = append(t.Rules, s.rule)
	r := &t.rules[s.rule]
	if r.Clue == "" {
		return t.shortTitle(s)
	}
	return "the " + r.Name + " of " + r.Clue + " " + t.whereIs(s)
}

// shortTitle leaves out the clue, which for a single cell would be the answer.
func (p *Puzzle) shortTitle(s *scope) string {
	return "the " + p.rules[s.rule].Name + " " + p.whereIs(s)
}

func (p *Puzzle) whereIs(s *scope) string {
	if place := p.rules[s.rule].Place; place != "" {
		return place
	}
	return "at " + p.name(s.cells[0])
}

// fact cites a fact, gives the step its nudge, and returns the fact's title.
func (t *telling) fact(s *scope) string {
	t.cite(s.cells...)
	t.Nudge = "look at " + t.shortTitle(s)
	return t.title(s)
}

// says is fact for a rule that may have words of its own. It returns those, or "".
func (t *telling) says(s *scope) (title, words string) {
	title = t.fact(s)
	if says := t.rules[s.rule].Says; says != nil {
		cells := make([]sudoku.Cell, len(s.cells))
		for i, c := range s.cells {
			cells[i] = t.place(c)
		}
		words = says(cells)
	}
	return title, words
}

// demand is says with a general sentence in place of none.
func (t *telling) demand(s *scope) string {
	title, words := t.says(s)
	switch {
	case words != "":
		return words
	case len(s.cells) == 2:
		return title + " ties " + t.name(s.cells[0]) + " to " + t.name(s.cells[1])
	}
	return title + " must be kept"
}

// aDigit gives "a 1" or "an 8". A symbol that is no number has no article.
func (p *Puzzle) aDigit(digit int) string {
	switch symbol := p.symbols[digit]; {
	case symbol == "8" || symbol == "11" || symbol == "18":
		return "an " + symbol
	case symbol[0] <= '9':
		return "a " + symbol
	default:
		return symbol
	}
}

// region says roughly where a cell lies.
func (p *Puzzle) region(c Cell) string { return p.groupWith(c).unit.String() }

func (p *Puzzle) name(c Cell) string { return p.place(c).String() }

func (p *Puzzle) names(cells []Cell) []string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = p.name(c)
	}
	return names
}

func (p *Puzzle) symbol(digit int) string { return p.symbols[digit] }

func (p *Puzzle) spell(digits Digits) []string {
	symbols := make([]string, 0, digits.count())
	for d := range digits.All() {
		symbols = append(symbols, p.symbols[d])
	}
	return symbols
}

// either gives "1, 2 or 4", or for a long run "from 1 to 6".
func (p *Puzzle) either(digits Digits) string {
	if digits.count() > 3 && digits.count() == digits.max()-digits.min()+1 {
		return "from " + p.symbols[digits.min()] + " to " + p.symbols[digits.max()]
	}
	return text.Or(p.spell(digits))
}

// holds gives "r1c1 is 4" or "r1c1 can only be 2 or 4".
func (p *Position) holds(c Cell) string {
	if !p.open.has(c) {
		return p.name(c) + " is " + p.either(p.marks[c])
	}
	return p.name(c) + " can only be " + p.either(p.marks[c])
}

// losers returns the cells that the step takes candidates from.
func (t *telling) losers() (cells []Cell) {
	for _, l := range t.found.losses {
		if !slices.Contains(cells, l.cell) {
			cells = append(cells, l.cell)
		}
	}
	return cells
}

// removeOthers words a step that leaves its cells only the digits just named.
func (t *telling) removeOthers() {
	t.so = "remove the other digits from " + text.And(t.names(t.losers()))
}

// choose returns the first of two words if n is 1.
func choose(n int, one, several string) string { return when(n == 1, one, several) }

func when(holds bool, then, otherwise string) string {
	if holds {
		return then
	}
	return otherwise
}

func number(n int64) string { return strconv.FormatInt(n, 10) }
