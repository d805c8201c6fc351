package tutor

import (
	"slices"
	"strconv"

	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

// A limit allows one cell only some digits.
type limit struct {
	scope
	allowed Digits
}

func (*limit) needs(*walk) Digits { return 0 }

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
			return w.offerBroken(func(t *telling) { t.why = f.state(t) + ", but " + t.holds(from) + " and " + t.holds(to) })
		}
		if w.strike(to, ^allowed); w.offer(func(t *telling) {
			if lost := t.marks[to] &^ allowed; lost&t.allowedBy(f, side, t.all) == 0 {
				t.why = f.state(t) + ", and no digit in " + t.name(from) + " goes with " + text.Or(t.spell(lost))
				return
			}
			t.mark(t.all, from)
			t.why = f.state(t) + ", and " + t.holds(from)
		}) {
			return true
		}
	}
	return false
}

// state says what a pair demands.
func (f *pair) state(t *telling) string {
	title, words := t.says(&f.scope)
	if words == "" {
		return title + " ties " + t.name(f.cells[0]) + " to " + t.name(f.cells[1])
	}
	return words
}

func (f *pair) needs(w *walk) Digits {
	a, b := f.cells[0], f.cells[1]
	needed := w.candidates(a) | w.candidates(b)
	for d := range w.marks[a].All() {
		if partners := w.partners(f, 0, d) & w.marks[b]; partners.count() == 1 {
			needed &= Only(d)&w.candidates(a) | partners&w.candidates(b)
		} else if partners != 0 {
			needed &= Only(d) & w.candidates(a)
		}
	}
	return needed
}

// A rising is a line whose digits rise. Its pairs say the same, a cell at a time.
type rising struct{ scope }

func (*rising) needs(*walk) Digits { return 0 }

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
			t.so = choose(anchor+2, "it", t.name(c)) + " is " + bound + t.symbols[height(floor)]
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

// neededDigit takes a digit that a fact's cells must hold from the cells that see all its places there.
func (w *walk) neededDigit(f fact) bool {
	s := f.about()
	return w.offerNeeded(s.cells, f.needs(w), func(t *telling, digit string) string {
		title, words := t.says(s)
		if words != "" {
			return words + ", which takes a " + digit
		}
		return "every way to fill " + title + " has a " + digit
	})
}

// offerNeeded is neededDigit for any cells and digits. The words of why end in the digit.
func (w *walk) offerNeeded(cells []Cell, needed Digits, why func(t *telling, digit string) string) bool {
	var room [maxSize]Cell
	for d := range needed.All() {
		places := w.placesOf(d, cells, room[:0])
		if len(places) == 0 {
			continue
		}
		if w.strikeSeeing(d, places); w.offer(func(t *telling) {
			t.mark(Only(d), places...)
			t.why = why(t, t.symbols[d]) + " in " + text.Or(t.names(places)) + ", and " + t.seenFrom(places)
			t.Nudge += " for a digit that must be there"
		}) {
			return true
		}
	}
	return false
}

// maxCases is the most cases that a step goes through one by one.
const maxCases = 4

// commonEffectSites finds a candidate that each candidate of a cell rules out, or each place
// for a digit in a unit. It has sites only where a pair can do more than peers do.
func commonEffectSites(p *Puzzle) (sites []site) {
	withPartners := func(cells ...Cell) (reads []Cell) {
		for _, c := range cells {
			for _, f := range p.pairs[c] {
				reads = append(reads, f.cells...)
			}
		}
		if reads == nil {
			return nil
		}
		set := setOf(append(reads, cells...))
		return slices.Collect(set.all())
	}
	for _, c := range p.cells {
		if reads := withPartners(c); reads != nil {
			sites = append(sites, site{reads: reads, find: func(w *walk) bool { return w.commonEffectOfCell(c) }})
		}
	}
	for _, g := range p.units {
		if reads := withPartners(g.cells...); reads != nil {
			sites = append(sites, site{reads: reads, find: func(w *walk) bool { return w.commonEffectInUnit(g) }})
		}
	}
	return sites
}

func (w *walk) commonEffectOfCell(c Cell) bool {
	cases := make([]candidate, 0, maxSize)
	for d := range w.candidates(c).All() {
		cases = append(cases, candidate{c, d})
	}
	return w.commonEffect(cases, func(t *telling) (string, []string) {
		t.Nudge = "look at what each candidate of " + t.name(c) + " would rule out"
		return t.holds(c), t.spell(t.marks[c])
	})
}

func (w *walk) commonEffectInUnit(g *group) bool {
	var room [maxSize]Cell
	for d := range w.openDigits(g.cells).All() {
		places, cases := w.placesOf(d, g.cells, room[:0]), make([]candidate, 0, maxSize)
		for _, c := range places {
			cases = append(cases, candidate{c, d})
		}
		if w.commonEffect(cases, func(t *telling) (string, []string) {
			t.Nudge = "look at what each place for a digit in " + t.nudgeAt(g) + " would rule out"
			return t.roomIn(g, Only(d), places), t.names(places)
		}) {
			return true
		}
	}
	return false
}

// commonEffect removes a candidate that all the cases rule out, of which one is true. The
// words of tell say why that is, and name each case.
func (w *walk) commonEffect(cases []candidate, tell func(*telling) (why string, names []string)) bool {
	if len(cases) < 2 || len(cases) > maxCases {
		return false
	}
	var room [64]loss
	common := w.appendRuledOut(room[:0], cases[0])
	for _, l := range common {
		for d := range l.digits.All() {
			target := candidate{l.cell, d}
			if slices.ContainsFunc(cases, func(c candidate) bool { _, ok := w.rulesOut(c, target); return !ok }) {
				continue
			}
			if w.strike(l.cell, Only(d)); w.offer(func(t *telling) {
				why, names := tell(t)
				for i, c := range cases {
					t.mark(Only(c.digit), c.cell)
					names[i] += " " + t.howItRulesOut(c, target)
				}
				t.why = why + ", and each rules out " + t.symbols[d] + " in " + t.name(l.cell) + " (" + text.Series(names, "; ") + ")"
			}) {
				return true
			}
		}
	}
	return false
}

// appendRuledOut appends the candidates of other cells that a true candidate may rule out.
func (w *walk) appendRuledOut(losses []loss, c candidate) []loss {
	add := func(from Cell, digits Digits) {
		if digits &= w.candidates(from); digits != 0 && from != c.cell {
			losses = append(losses, loss{from, digits})
		}
	}
	for peer := range w.peers[c.cell].all() {
		add(peer, Only(c.digit))
	}
	for _, f := range w.pairs[c.cell] {
		other, left := w.leftBy(f, c)
		if add(other, ^left); left.count() == 1 {
			for peer := range w.peers[other].all() {
				add(peer, left)
			}
		}
	}
	w.clock.Tick(len(losses))
	return losses
}

// leftBy returns the other cell of a pair, and the digits that a true candidate leaves it.
func (w *walk) leftBy(f *pair, c candidate) (Cell, Digits) {
	side := slices.Index(f.cells, c.cell)
	other := f.cells[1-side]
	return other, w.partners(f, side, c.digit) & w.marks[other]
}

// rulesOut reports whether a true candidate rules out another: as its peer, by a pair, or
// by forcing the digit into a pair's other cell. It returns that pair, if it takes one.
func (w *walk) rulesOut(c, target candidate) (*pair, bool) {
	if c.digit == target.digit && w.sees(c.cell, target.cell) {
		return nil, true
	}
	for _, f := range w.pairs[c.cell] {
		other, left := w.leftBy(f, c)
		if other == target.cell && !left.has(target.digit) || left == Only(target.digit) && w.sees(other, target.cell) {
			return f, true
		}
	}
	return nil, false
}

func (t *telling) howItRulesOut(c, target candidate) string {
	f, _ := t.rulesOut(c, target)
	if f == nil {
		return "as a peer" + byRules(t.appendSight(nil, c.cell, target.cell))
	}
	t.Rules = append(t.Rules, f.rule)
	other, _ := t.leftBy(f, c)
	if other == target.cell {
		return "by the " + t.rules[f.rule].Name
	}
	t.cite(other)
	return "as the " + t.rules[f.rule].Name + " then puts it in " + t.name(other) + byRules(t.appendSight(nil, other, target.cell))
}
