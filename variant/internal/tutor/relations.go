package tutor

import (
	"strconv"

	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

// A limit allows one cell only some digits.
type limit struct {
	scope
	allowed Digits
}

func (f *limit) narrow(w *walk) bool {
	c := f.cells[0]
	if w.marks[c]&f.allowed == 0 {
		return w.offerBreach(&f.scope)
	}
	w.strike(c, ^f.allowed)
	return w.offer(func(t *telling) {
		title, words := t.says(&f.scope)
		if t.why = words; words == "" {
			t.why = "by " + title + ", " + t.name(c) + " can only be " + t.either(f.allowed)
		}
	})
}

// offerBreach proposes that a fact cannot be kept.
func (w *walk) offerBreach(s *scope) bool {
	return w.offerBroken(func(t *telling) { t.why = t.fact(s) + " can no longer be kept" })
}

// A pair is a relation between the digits of two cells.
type pair struct {
	scope
	table *engine.Table
}

// partners returns the digits that go with a digit on one side of a pair.
func (p *Puzzle) partners(f *pair, side, digit int) Digits {
	partners := Digits(f.table.Partners(side, digit))
	if p.sees(f.cells[0], f.cells[1]) {
		partners &^= Only(digit)
	}
	return partners
}

// allowedBy returns the digits that go with any of those on one side.
func (p *Puzzle) allowedBy(f *pair, side int, digits Digits) (allowed Digits) {
	for d := range digits.All() {
		allowed |= p.partners(f, side, d)
	}
	return allowed
}

func (f *pair) narrow(w *walk) bool {
	for side, from := range f.cells {
		to, allowed := f.cells[1-side], w.allowedBy(f, side, w.marks[from])
		if w.marks[to]&allowed == 0 {
			return w.offerBroken(func(t *telling) { t.why = t.demand(&f.scope) + ", but " + t.holds(from) + " and " + t.holds(to) })
		}
		if w.strike(to, ^allowed); w.offer(func(t *telling) {
			if lost := t.marks[to] &^ allowed; lost&t.allowedBy(f, side, t.all) == 0 {
				t.why = t.demand(&f.scope) + "; no digit in " + t.name(from) + " goes with " + text.Or(t.spell(lost))
				return
			}
			t.mark(t.all, from)
			t.why = t.demand(&f.scope) + "; " + t.holds(from)
		}) {
			return true
		}
	}
	return false
}

// A rising is a line whose digits rise. Its pairs say the same, a cell at a time.
type rising struct{ scope }

func (f *rising) narrow(w *walk) bool { return f.climb(w, true) || f.climb(w, false) }

// climb goes up or down the line, and holds each cell to the bound that those behind it set.
func (f *rising) climb(w *walk, up bool) bool {
	// Going down, height counts from the top, so that one loop serves both ways.
	height := func(d int) int {
		if up {
			return d
		}
		return w.size + 1 - d
	}
	at := func(i int) Cell {
		if up {
			return f.cells[i]
		}
		return f.cells[len(f.cells)-1-i]
	}
	anchor, floor := -1, 0 // the cell that sets the bound, or none but the end of the line
	for i := range f.cells {
		c := at(i)
		floor++
		allowed := between(int64(floor), maxSize)
		if !up {
			allowed = between(1, int64(height(floor)))
		}
		if w.marks[c]&allowed == 0 {
			return w.offerBreach(&f.scope)
		}
		if w.strike(c, ^allowed); w.offer(func(t *telling) {
			t.fact(&f.scope)
			way, end, bound := "above ", "", "at least "
			if !up {
				way, end, bound = "below ", " from the tip", "at most "
			}
			line := " on its " + t.rules[f.rule].Name
			t.why = t.name(c) + " is " + ordinal(i+1) + end + line
			if anchor >= 0 {
				t.why = t.name(c) + " is " + text.Plural(i-anchor, "place") + " " + way + t.name(at(anchor)) + line + ", and " +
					t.name(at(anchor)) + " is " + choose(t.marks[at(anchor)].count(), "", bound) + t.symbols[height(floor-i+anchor)]
			}
			t.so = when(anchor < 0, "it", t.name(c)) + " is " + bound + t.symbols[height(floor)]
		}) {
			return true
		}
		if lowest := min(height(w.marks[c].min()), height(w.marks[c].max())); lowest > floor {
			anchor, floor = i, lowest
		}
	}
	return false
}

func ordinal(n int) string {
	words := [...]string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"}
	if n <= len(words) {
		return words[n-1]
	}
	return "number " + strconv.Itoa(n)
}
