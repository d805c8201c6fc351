package tutor

import (
	"slices"
	"strconv"

	"github.com/sudoku/sudoku/internal/text"
)

// An equation says that its terms add up to total. No cell has two.
type equation struct {
	terms []term
	total int64
}

type term struct {
	cell   Cell
	block  uint16 // terms with the same one have the same weight, and are peers
	weight int64
}

// isPlain reports whether each digit counts once.
func (e *equation) isPlain() bool {
	return !slices.ContainsFunc(e.terms, func(t term) bool { return t.weight != 1 })
}

func (e *equation) appendCells(cells []Cell) []Cell {
	for _, t := range e.terms {
		cells = append(cells, t.cell)
	}
	return cells
}

// markBlocks puts each term in the first block whose terms it all sees, and sorts them by block.
func (p *Puzzle) markBlocks(terms []term) {
	for start, block := 0, uint16(0); start < len(terms); block++ {
		end := start
		for i := start; i < len(terms); i++ {
			if t := terms[i]; p.allSee(terms[start:end], t) {
				copy(terms[end+1:i+1], terms[end:i])
				t.block = block
				terms[end], end = t, end+1
			}
		}
		start = end
	}
}

func (p *Puzzle) allSee(terms []term, t term) bool {
	return !slices.ContainsFunc(terms, func(u term) bool { return u.weight != t.weight || !p.sees(u.cell, t.cell) })
}

// isCombination reports whether the terms are like a cage: all peers, and all of weight 1.
func (p *Puzzle) isCombination(e *equation) bool {
	for i, t := range e.terms {
		if t.weight != 1 || !p.allSee(e.terms[:i], t) {
			return false
		}
	}
	return true
}

// rest returns what an equation says of the open cells, with a positive weight among them.
func (p *Position) rest(e *equation, room []term) equation {
	rest := equation{room, e.total}
	for _, t := range e.terms {
		if p.open.has(t.cell) {
			rest.terms = append(rest.terms, t)
		} else {
			rest.total -= t.weight * int64(p.digit(t.cell))
		}
	}
	rest.turnPositive()
	return rest
}

// turnPositive changes the signs if no weight is positive.
func (e *equation) turnPositive() {
	if !slices.ContainsFunc(e.terms, func(t term) bool { return t.weight > 0 }) {
		for i := range e.terms {
			e.terms[i].weight *= -1
		}
		e.total *= -1
	}
}

// A sum is an equation that a rule states.
type sum struct {
	scope
	equation
	isCage bool // the rule also makes its cells differ
}

func isCage(f fact) bool {
	s, ok := f.(*sum)
	return ok && s.isCage
}

func (f *sum) narrow(w *walk) bool {
	var room [maxSize]term
	rest := w.rest(&f.equation, room[:0])
	return w.narrowSum(&rest, func(t *telling) (premise, subject string) {
		title, words := t.says(&f.scope)
		switch open := len(rest.terms); {
		case f.isCage && open == len(f.terms):
			return t.shortTitle(&f.scope) + " must add up to " + number(f.total), title
		case f.isCage && open > 0:
			premise = title + " needs " + number(rest.total) + " more"
			return premise, premise + ", which"
		case open > 1 && open < len(f.terms):
			return "with " + t.placedAmong(f.cells) + ", " + title + " makes " + t.equality(&rest), ""
		case words == "":
			words = title + " makes " + t.equality(&f.equation)
		}
		if len(rest.terms) < len(f.terms) {
			words += "; it has " + t.placedAmong(f.cells)
		}
		return words, ""
	})
}

// placedAmong names the digits in those of the cells that are filled, as in "5 in r1c1 and 3 in r2c2".
// Of many it leaves out the cells.
func (t *telling) placedAmong(cells []Cell) string {
	_, filled := t.open.split(cells)
	var names []string
	for _, c := range filled {
		if names = append(names, t.symbols[t.digit(c)]); len(filled) <= 3 {
			names[len(names)-1] += " in " + t.name(c)
		}
	}
	if len(filled) > 3 {
		return "the digits " + text.And(names)
	}
	return text.And(names)
}

// equality words an equation to follow "makes", as in "r1c2 and r1c3 add up to 2 less than r1c1".
func (t *telling) equality(e *equation) string {
	var left, right []string
	for _, term := range e.terms {
		if term.weight > 0 {
			left = append(left, t.termName(term))
		} else {
			right = append(right, t.termName(term))
		}
	}
	words := text.And(left) + choose(len(left), " equal ", " add up to ")
	other := text.And(right) + choose(len(right), "", " together")
	switch {
	case right == nil:
		return words + number(e.total)
	case e.total > 0:
		return words + number(e.total) + " more than " + other
	case e.total < 0:
		return words + number(-e.total) + " less than " + other
	}
	return words + other
}

func (t *telling) termName(term term) string {
	if times := max(term.weight, -term.weight); times != 1 {
		return number(times) + "×" + t.name(term.cell)
	}
	return t.name(term.cell)
}

// maxExact is the most open cells of a sum that are tried in every way, unless they all differ.
const maxExact = 4

// narrowSum offers what follows from an equation of open cells.
func (w *walk) narrowSum(e *equation, words demandWords) bool {
	premise := func(t *telling) string {
		premise, _ := words(t)
		return premise
	}
	broken := func() bool {
		return w.offerBroken(func(t *telling) {
			t.why = premise(t) + when(len(e.terms) == 0, ", which is the wrong sum", ", and no candidates fit that")
		})
	}
	var room [maxSize]Cell
	cells := e.appendCells(room[:0])
	switch {
	case len(cells) == 0:
		return e.total != 0 && broken()
	case len(cells) == 1:
		digit := w.marks[cells[0]] & e.solveFor(0, e.total)
		if digit == 0 {
			return broken()
		}
		return w.offerDigit(cells[0], digit.min(), func(t *telling) { t.why, t.so = premise(t), t.name(cells[0])+" is "+t.either(digit) })
	}
	if c, known := w.combinationsOf(e, cells); known {
		if len(c.sets) == 0 {
			return broken()
		}
		return w.offerCombinations(cells, &c, words, func(set Digits) string {
			if len(c.sets) == 1 {
				return text.And(w.spell(set))
			}
			return w.addends(set)
		})
	}
	if least, most := w.span(e.terms, -1, 0); e.total < least || e.total > most {
		return broken()
	}
	if len(cells) > maxExact {
		return w.offerBounds(e, premise)
	}
	var ways fillings
	if w.fillSum(e, cells, &ways); ways.count == 0 {
		return broken()
	}
	// Bounds find nothing that the fillings do not, but are easier to follow.
	return ways.count > maxCases && w.offerBounds(e, premise) || w.offerFillings(&ways, premise)
}

// solveFor returns the digit with which term i comes to a value, or none.
func (e *equation) solveFor(i int, value int64) Digits {
	if weight := e.terms[i].weight; weight == 1 || weight == -1 {
		value *= weight
	} else if value%weight == 0 {
		value /= weight
	} else {
		return 0
	}
	return between(value, value)
}

func (w *walk) combinationsOf(e *equation, cells []Cell) (combinations, bool) {
	if !w.isCombination(e) {
		return combinations{}, false
	}
	var room [maxSize]Digits
	return w.fitSum(w.marksOf(cells, room[:0]), e.total)
}

func (w *walk) fillSum(e *equation, cells []Cell, ways *fillings) {
	last := len(cells) - 1
	ways.fill(w, cells, func(digits *[maxOpen]int, options Digits) Digits {
		left := e.total
		for i, t := range e.terms[:last] {
			left -= t.weight * int64(digits[i])
		}
		return options & e.solveFor(last, left)
	})
}

// span returns the least and the most that the terms can add up to, without the one at skip.
// If sign is not 0, it takes only those whose weight has that sign.
func (w *walk) span(terms []term, skip int, sign int64) (least, most int64) {
	for start, end := 0, 0; start < len(terms); start = end {
		var pool, low, high Digits
		for end = start; end < len(terms) && terms[end].block == terms[start].block; end++ {
			if end != skip {
				pool |= w.marks[terms[end].cell]
			}
		}
		weight := terms[start].weight
		var lowSum, highSum int64
		for i := start; i < end && weight*sign >= 0; i++ {
			if i == skip {
				continue
			}
			// Peers differ, so a cell whose lowest candidate is taken moves on to the next that is free.
			marks := w.marks[terms[i].cell]
			up, down := pool&^low&between(int64(marks.min()), maxSize), pool&^high&between(1, int64(marks.max()))
			if up == 0 || down == 0 {
				return 1, 0
			}
			low, high = low|Only(up.min()), high|Only(down.max())
			lowSum, highSum = lowSum+weight*int64(up.min()), highSum+weight*int64(down.max())
		}
		least, most = least+min(lowSum, highSum), most+max(lowSum, highSum)
	}
	return least, most
}

// offerBounds removes the candidates of a cell that are too high or too low for all that the others can be.
func (w *walk) offerBounds(e *equation, premise func(*telling) string) bool {
	for i, own := range e.terms {
		if w.clock.Tick(1 + len(e.terms)/16) {
			break
		}
		least, most := w.span(e.terms, i, 0)
		var tooMuch, tooLittle Digits
		for d := range w.all.All() {
			if left := e.total - own.weight*int64(d); left < least {
				tooMuch |= Only(d)
			} else if left > most {
				tooLittle |= Only(d)
			}
		}
		if own.weight < 0 {
			tooMuch, tooLittle = tooLittle, tooMuch
		}
		if w.strike(own.cell, tooMuch); w.offer(func(t *telling) {
			t.why, t.so = premise(t)+"; "+t.bounds(e, i, true), t.name(own.cell)+" is less than "+t.symbols[tooMuch.min()]
		}) {
			return true
		}
		if w.strike(own.cell, tooLittle); w.offer(func(t *telling) {
			t.why, t.so = premise(t)+"; "+t.bounds(e, i, false), t.name(own.cell)+" is more than "+t.symbols[tooLittle.max()]
		}) {
			return true
		}
	}
	return false
}

// bounds says why term i can be no higher, or no lower: the rest of its side of the equation
// is at least so much, and the other side at most so much.
func (t *telling) bounds(e *equation, i int, isCeiling bool) string {
	var bounds []string
	for _, sign := range []int64{1, -1} {
		var names []string
		for j, other := range e.terms {
			if j != i && other.weight*sign > 0 {
				names = append(names, t.termName(other))
			}
		}
		least, most := t.span(e.terms, i, sign)
		bound := "at most " + number(max(sign*least, sign*most))
		if isOwnSide := e.terms[i].weight*sign > 0; isOwnSide == isCeiling {
			bound = "at least " + number(min(sign*least, sign*most))
		}
		if len(names) > maxCases {
			bounds = append(bounds, names[0]+" and the other "+strconv.Itoa(len(names)-1)+" on its side add up to "+bound)
		} else if names != nil {
			bounds = append(bounds, text.And(names)+choose(len(names), " is ", " add up to ")+bound)
		}
	}
	return text.Series(bounds, ", and ")
}
