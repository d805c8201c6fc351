package tutor

import (
	"slices"

	"github.com/sudoku/sudoku/internal/text"
)

// byMarks leads to the candidates that no placed digit accounts for.
const byMarks = "an earlier step or the pencil marks ruled out "

// lastCell fills the one open cell of a unit.
func (w *walk) lastCell(g *group) bool {
	var last Cell
	open := 0
	for _, c := range g.cells {
		if w.open.has(c) {
			last, open = c, open+1
		}
	}
	return open == 1 && w.marks[last].count() == 1 && w.offerDigit(last, w.marks[last].min(), func(t *telling) {
		t.cite(g.cells...)
		unit := t.group(g)
		t.why = t.name(last) + " is the last empty cell of " + unit
		t.so, t.Nudge = "it is "+t.either(t.marks[last]), "look for the last empty cell of "+t.nudgeAt(g)
	})
}

// nudgeAt names a group without its clue.
func (t *telling) nudgeAt(g *group) string {
	if g.rule == noRule {
		return g.unit.String()
	}
	return t.shortTitle(&g.scope)
}

// hiddenIn returns the digits that have one open place in a unit, and those that have no place at all.
func (p *Position) hiddenIn(g *group) (hidden, lost Digits) {
	var once, twice, placed Digits
	for _, c := range g.cells {
		once, twice = once|p.marks[c], twice|once&p.marks[c]
		if !p.open.has(c) {
			placed |= p.marks[c]
		}
	}
	return once &^ twice &^ placed, p.all &^ once
}

// hiddenSingle places a digit that has one place left in a unit.
func (w *walk) hiddenSingle(g *group) bool {
	hidden, lost := w.hiddenIn(g)
	if lost != 0 {
		return w.offerBroken(func(t *telling) {
			t.cite(g.cells...)
			t.why = t.symbols[lost.min()] + " has no place left in " + t.group(g)
		})
	}
	for d := range hidden.All() {
		c := g.cells[slices.IndexFunc(g.cells, func(c Cell) bool { return w.marks[c].has(d) })]
		if w.offerDigit(c, d, func(t *telling) { t.tellHidden(g, candidate{c, d}) }) {
			return true
		}
	}
	return false
}

func (t *telling) tellHidden(g *group, single candidate) {
	digit, unit := t.symbols[single.digit], t.group(g)
	others, _ := t.open.split(g.cells)
	t.cite(others...)
	if t.voice == asLink {
		t.why, t.whole = digit+" has only "+t.name(single.cell)+" left in "+unit, true
		return
	}
	others = slices.DeleteFunc(others, func(c Cell) bool { return c == single.cell })
	blockers, unblocked := t.fewestBlockers(single.digit, others)
	var reasons, rules []string
	for _, b := range blockers {
		t.Blockers = append(t.Blockers, t.export(candidate{b, single.digit}))
	}
	for _, c := range others {
		seeing, _ := t.peers[c].split(blockers)
		if len(seeing) > 0 && !slices.ContainsFunc(seeing, func(b Cell) bool { return t.groupWith(b, c).rule == noRule }) {
			rules = t.appendSight(rules, seeing[0], c)
		}
	}
	if len(unblocked) > 0 {
		reasons = append(reasons, byMarks+digit+" in "+text.And(t.names(unblocked)))
	}
	if n := len(blockers); n > 0 {
		reasons = append(reasons, "the "+digit+choose(n, " in ", "s in ")+text.And(t.names(blockers))+choose(n, " blocks", " block")+
			" the other "+choose(len(others)-len(unblocked), "cell", "cells")+byRules(rules))
	}
	t.why = digit + " has only one place in " + unit + ": " + text.Series(reasons, ", and ")
	t.Nudge = "look for a digit with only one place in " + t.nudgeAt(g)
}

// fewestBlockers returns the fewest cells that hold the digit and see all that any such
// cell sees of the others. It also returns the others that none sees.
func (w *walk) fewestBlockers(digit int, others []Cell) (blockers, unblocked []Cell) {
	var holders []Cell
	var sights []Digits // by holder, a bit for each of the others that it sees
	var seen Digits
	for _, c := range w.cells {
		if w.marks[c] != Only(digit) || w.open.has(c) {
			continue
		}
		var sight Digits
		for i, other := range others {
			if w.sees(c, other) {
				sight |= Only(i)
			}
		}
		holders, sights, seen = append(holders, c), append(sights, sight), seen|sight
	}
	best := ^Digits(0)
	var cover func(chosen, passed, left Digits)
	cover = func(chosen, passed, left Digits) {
		if left == 0 {
			best = chosen
		}
		for h, sight := range sights {
			if sight.has(left.min()) && !passed.has(h) && left != 0 && chosen.count()+1 < best.count() && !w.clock.Tick(1) {
				cover(chosen|Only(h), passed, left&^sight)
				passed |= Only(h)
			}
		}
	}
	cover(0, 0, seen)
	for h, c := range holders {
		if best.has(h) {
			blockers = append(blockers, c)
		}
	}
	for i, c := range others {
		if !seen.has(i) {
			unblocked = append(unblocked, c)
		}
	}
	return blockers, unblocked
}

// nakedSingle fills a cell that has one candidate left.
func (w *walk) nakedSingle(c Cell) bool {
	switch {
	case !w.open.has(c) || w.marks[c].count() > 1:
		return false
	case w.marks[c] == 0:
		return w.offerBroken(func(t *telling) {
			t.cite(c)
			t.why = t.name(c) + " has no candidate left"
		})
	}
	return w.offerDigit(c, w.marks[c].min(), func(t *telling) { t.tellNaked(c) })
}

func (t *telling) tellNaked(c Cell) {
	t.cite(c)
	if t.why = t.holds(c); t.voice == asLink {
		t.whole = true
		return
	}
	var groups []*group
	for _, g := range t.groups {
		if g.set.has(c) {
			groups = append(groups, g)
		}
	}
	placedIn := func(g *group) (digits Digits) {
		for _, peer := range g.cells {
			digits |= Only(t.digit(peer))
		}
		return digits
	}
	// The fullest group comes first, so that the eye has few to visit.
	var sights, reasons []string
	left := t.all &^ t.marks[c]
	for {
		g := slices.MaxFunc(groups, func(a, b *group) int { return (placedIn(a) & left).count() - (placedIn(b) & left).count() })
		seen := placedIn(g) & left
		if seen == 0 {
			break
		}
		for _, peer := range g.cells {
			if d := t.digit(peer); seen.has(d) {
				t.Blockers = append(t.Blockers, t.export(candidate{peer, d}))
			}
		}
		where := " in " + t.group(g)
		if len(g.cells) == 2 {
			where = " in " + t.Blockers[len(t.Blockers)-1].Cell.String() + " by the " + t.rules[g.rule].Name
		}
		sights, left = append(sights, text.And(t.spell(seen))+where), left&^seen
	}
	if sights != nil {
		reasons = append(reasons, "it sees "+text.Series(sights, ", and "))
	}
	if left != 0 {
		reasons = append(reasons, byMarks+when(len(sights) == 0, "every other digit", text.And(t.spell(left))))
	}
	t.why += ": " + text.Series(reasons, "; ")
	t.Nudge = "look for a cell with only one candidate in " + t.region(c)
}
