package tutor

import (
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

// maxCases is the most cases that a step goes through one by one.
const maxCases = 4

// maxOpen is the most open cells that are ever filled in every way.
const maxOpen = 7

// fillings is what is known after trying every way to fill a few open cells, in which peers differ.
type fillings struct {
	cells  []Cell
	kept   [maxOpen]Digits // by cell, the digits that some way puts there
	count  int
	first  [maxCases][maxOpen]int
	digits [maxOpen]int // the way that is being tried
}

// fill tries the ways. Given the digits of all the other cells, last returns those of the options
// that the last cell may have.
func (f *fillings) fill(w *walk, cells []Cell, last func(digits *[maxOpen]int, options Digits) Digits) {
	f.cells = cells
	f.fillFrom(w, 0, last)
}

func (f *fillings) fillFrom(w *walk, i int, last func(*[maxOpen]int, Digits) Digits) {
	options := w.marks[f.cells[i]]
	for j, c := range f.cells[:i] {
		if options.has(f.digits[j]) && w.sees(c, f.cells[i]) {
			options &^= Only(f.digits[j])
		}
	}
	if i+1 < len(f.cells) {
		for d := range options.All() {
			if f.digits[i] = d; i+2 == len(f.cells) || !w.clock.Tick(1) {
				f.fillFrom(w, i+1, last)
			}
		}
		return
	}
	for d := range last(&f.digits, options).All() {
		f.digits[i] = d
		for j := range f.cells {
			f.kept[j] |= Only(f.digits[j])
		}
		if f.count++; f.count <= len(f.first) {
			f.first[f.count-1] = f.digits
		}
	}
}

// offerFillings removes the candidates that no way uses, given that there is one. If the ways
// are few it lists them, and otherwise it takes a cell at a time. The words of premise say
// what the cells must do.
func (w *walk) offerFillings(f *fillings, premise func(*telling) string) bool {
	if f.count <= maxCases && len(f.cells) > 1 {
		for i, c := range f.cells {
			w.strike(c, ^f.kept[i])
		}
		return w.offer(func(t *telling) {
			var ways []string
			for _, digits := range f.first[:f.count] {
				var symbols []string
				for _, d := range digits[:len(f.cells)] {
					symbols = append(symbols, t.symbols[d])
				}
				ways = append(ways, "("+strings.Join(symbols, ",")+")")
			}
			t.why = premise(t) + "; " + text.And(t.names(f.cells)) + ", in that order, can only be " + text.Or(ways)
		})
	}
	for i, c := range f.cells {
		if w.strike(c, ^f.kept[i]); w.offer(func(t *telling) { t.tellMisfit(f.cells, premise(t)) }) {
			return true
		}
	}
	return false
}

// tellMisfit words the loss of one cell's candidates that the rest of some cells cannot make up for.
func (t *telling) tellMisfit(cells []Cell, premise string) {
	l := t.found.losses[0]
	digits := text.Or(t.spell(l.digits)) + " in " + t.name(l.cell)
	t.so = "remove " + choose(l.digits.count(), "it", "those digits")
	var others []Cell
	for _, c := range cells {
		if c != l.cell && t.open.has(c) {
			others = append(others, c)
		}
	}
	switch {
	case others == nil:
		t.why = premise + "; that fails with " + digits
	case len(others) == 1:
		t.why = premise + "; " + t.name(others[0]) + " has no candidate to go with " + digits
	case len(others) <= maxCases:
		t.why = premise + "; with " + digits + ", no candidates of " + text.And(t.names(others)) + " fit"
	default:
		t.why = premise + "; with " + digits + ", no candidates of the other cells fit"
	}
}

// A test is any demand on the digits of some cells.
type test struct {
	scope
	ok   func(digits []int) bool
	most int // it waits until so many of its cells are open, or they have few ways to be filled
}

// fewWays is as many fillings as a person would go through. It must be below 2 to the power of maxOpen.
const fewWays = 100

// fill tries every way, unless there are too many. It reports whether it did.
func (f *test) fill(w *walk, result *fillings) bool {
	digits := make([]int, len(f.cells))
	var open []Cell
	var indexes []int
	ways := 1
	for i, c := range f.cells {
		if w.marks[c] == 0 {
			return true
		}
		// A last candidate counts as a digit, so that the cells to try stay few.
		if digits[i] = w.marks[c].min(); w.marks[c].count() > 1 {
			open, indexes, ways = append(open, c), append(indexes, i), min(ways*w.marks[c].count(), fewWays+1)
		}
	}
	switch {
	case len(open) > f.most && ways > fewWays:
		return false
	case open == nil:
		if f.ok(digits) {
			result.count = 1
		}
		return true
	}
	result.fill(w, open, func(tried *[maxOpen]int, options Digits) (allowed Digits) {
		for k, i := range indexes {
			digits[i] = tried[k]
		}
		for d := range options.All() {
			if digits[indexes[len(indexes)-1]] = d; !w.clock.Tick(1) && f.ok(digits) {
				allowed |= Only(d)
			}
		}
		return allowed
	})
	return true
}

func (f *test) narrow(w *walk) bool {
	var result fillings
	switch {
	case !f.fill(w, &result):
		return false
	case result.count == 0:
		return w.offerBreach(&f.scope)
	}
	return w.offerFillings(&result, func(t *telling) string { return t.demand(&f.scope) })
}
