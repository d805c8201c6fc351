package tutor

import (
	"slices"

	"github.com/sudoku/sudoku/internal/text"
)

// fish finds n lines that confine a digit to n crossing lines, and takes it from the rest of those.
func fish(n int) func(*walk) bool {
	return func(w *walk) bool {
		for d := range w.all.All() {
			if w.fishIn(n, d, w.rows, w.columns) || w.fishIn(n, d, w.columns, w.rows) {
				return true
			}
		}
		return false
	}
}

func (w *walk) fishIn(n, digit int, lines, crossing []*group) bool {
	var places [maxSize]Digits // by line
	for i, line := range lines {
		for j, c := range line.cells {
			if w.candidates(c).has(digit) {
				places[i] |= Only(j)
			}
		}
	}
	return !w.clock.Tick(w.size) && eachSubset(places[:w.size], n, func(chosen, crossed Digits) bool {
		for i, line := range lines {
			for j := range (places[i] & crossed).All() {
				if !chosen.has(i) {
					w.strike(line.cells[j], Only(digit))
				}
			}
		}
		return w.offer(func(t *telling) {
			for i := range chosen.All() {
				t.mark(Only(digit), pick(lines[i].cells, places[i], nil)...)
			}
			base := t.groupsName(pick(lines, chosen, nil))
			t.why = base + " have room for " + t.symbols[digit] + " only in " + t.groupsName(pick(crossing, crossed, nil))
			t.Nudge = "look for " + [...]string{2: "an X-wing", 3: "a swordfish", 4: "a jellyfish"}[n] + " in " + base
		})
	})
}

// wing looks for a pivot with so many candidates. With two it is an XY-wing: each would force
// the same digit into a peer. With three it is an XYZ-wing, and that digit is the third.
func wing(candidates int) func(*walk) bool {
	return func(w *walk) bool {
		for c := range w.open.all() {
			if w.marks[c].count() == candidates && w.wingAt(c) {
				return true
			}
		}
		return false
	}
}

func (w *walk) wingAt(pivot Cell) bool {
	var room [32]Cell
	wings, own := room[:0], w.marks[pivot]
	for c := range w.peers[pivot].all() {
		if digits := w.candidates(c); digits.count() == 2 && (digits|own).count() == 3 {
			wings = append(wings, c)
		}
	}
	for i, a := range wings {
		for _, b := range wings[:i] {
			shared := w.marks[a] & w.marks[b]
			if shared.count() != 1 || w.marks[a]^w.marks[b] != own&^shared || w.clock.Tick(1) {
				continue
			}
			var roomForPlaces [3]Cell
			places := w.placesOf(shared.min(), []Cell{pivot, b, a}, roomForPlaces[:0])
			if w.strikeSeeing(shared.min(), places); w.offer(func(t *telling) {
				t.mark(t.all, pivot, b, a)
				forces := func(c Cell) string {
					return t.either(t.marks[c]&^shared) + " there puts " + t.either(shared) + " in " + t.name(c) + byRules(t.appendSight(nil, pivot, c))
				}
				t.why = t.holds(pivot) + "; " + forces(b) + ", and " + forces(a) + "; " + t.oneOf(shared.min(), places)
				t.Nudge = "look for " + when(len(places) == 2, "an XY-wing", "an XYZ-wing") + " that turns on a cell of " + t.region(pivot)
			}) {
				return true
			}
		}
	}
	return false
}

// turbotFish finds a place for a digit in one unit that would leave it few in another. So
// the digit is in one of those, or in another place in the first unit.
func (w *walk) turbotFish() bool {
	places := make([][]Cell, len(w.units))
	for d := range w.all.All() {
		for i, g := range w.units {
			places[i] = w.placesOf(d, g.cells, places[i][:0])
		}
		for i, first := range places {
			for _, pivot := range first {
				if len(first) <= maxCases && w.turbotAt(candidate{pivot, d}, i, places) {
					return true
				}
			}
		}
	}
	return false
}

// turbotAt takes the index of the first unit, and the digit's places in each.
func (w *walk) turbotAt(pivot candidate, first int, places [][]Cell) bool {
	var room [2 * maxSize]Cell
	others := slices.DeleteFunc(append(room[:0], places[first]...), func(c Cell) bool { return c == pivot.cell })
	for second, g := range w.units {
		if len(places[second]) == 0 || g.set.has(pivot.cell) || w.clock.Tick(1) {
			continue
		}
		ends := others
		for _, c := range places[second] {
			if !w.sees(c, pivot.cell) {
				ends = append(ends, c)
			}
		}
		left := ends[len(others):]
		if len(left) == 0 || len(left) == len(places[second]) || len(ends) > maxCases {
			continue
		}
		if w.strikeSeeing(pivot.digit, ends); w.offer(func(t *telling) {
			digit, rules := Only(pivot.digit), []string(nil)
			blocked, _ := t.peers[pivot.cell].split(places[second])
			for _, c := range blocked {
				rules = t.appendSight(rules, pivot.cell, c)
			}
			all, set := setOf(slices.Concat(places[first], places[second])), setOf(ends)
			t.mark(digit, slices.Collect(all.all())...)
			t.why = t.roomIn(t.units[first], digit, places[first]) + "; in " + t.name(pivot.cell) + " it would leave " + t.group(g) +
				" only " + text.Or(t.names(left)) + byRules(rules) + "; " + t.oneOf(pivot.digit, slices.Collect(set.all()))
			t.Nudge = "look for a turbot fish in " + t.nudgeAt(t.units[first]) + " and " + t.nudgeAt(g)
		}) {
			return true
		}
	}
	return false
}

// oneOf ends a pattern that puts a digit in one of some places.
func (t *telling) oneOf(digit int, places []Cell) string {
	return "either way " + t.symbols[digit] + " is in " + text.Or(t.names(places)) + ", and " + t.seenFrom(places)
}
