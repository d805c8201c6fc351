package tutor

import (
	"github.com/sudoku/sudoku/internal/text"
)

// openDigits returns the candidates that the cells have among them.
func (p *Position) openDigits(cells []Cell) (digits Digits) {
	for _, c := range cells {
		digits |= p.candidates(c)
	}
	return digits
}

// lockedCandidates finds a digit whose places in a unit all lie in another group, and
// takes it from the rest of that group.
func (w *walk) lockedCandidates(g *group) bool {
	var room [maxSize]Cell
	for d := range w.openDigits(g.cells).All() {
		places := w.placesOf(d, g.cells, room[:0])
		// Most digits have no common peer, and that is quicker to see.
		if w.strikeSeeing(d, places); len(w.found.losses) == 0 {
			continue
		}
		w.found.losses = w.found.losses[:0]
		for _, other := range w.groups {
			if !other.set.has(places[0]) || !other.set.hasAll(places) {
				continue
			}
			for _, c := range other.cells {
				if !g.set.has(c) {
					w.strike(c, Only(d))
				}
			}
			if w.offer(func(t *telling) {
				t.mark(Only(d), places...)
				t.why = t.roomIn(g, Only(d), places) + ", " + choose(len(places), "which lies", "which lie") + " in " + t.group(other)
				t.Nudge = "look for a digit of " + t.nudgeAt(g) + " that is confined to " + t.nudgeAt(other)
			}) {
				return true
			}
		}
	}
	return false
}

func (t *telling) roomIn(g *group, digits Digits, places []Cell) string {
	return t.group(g) + " has room for " + text.And(t.spell(digits)) + " only in " + text.And(t.names(places))
}

// commonPeer takes a digit from the cells that see all its places in a unit.
func (w *walk) commonPeer(g *group) bool {
	var room [maxSize]Cell
	for d := range w.openDigits(g.cells).All() {
		places := w.placesOf(d, g.cells, room[:0])
		if w.strikeSeeing(d, places); w.offer(func(t *telling) {
			t.mark(Only(d), places...)
			t.why = t.roomIn(g, Only(d), places) + ", and " + t.seenFrom(places)
			t.Nudge = "look for a cell that sees every place for a digit in " + t.nudgeAt(g)
		}) {
			return true
		}
	}
	return false
}

// seenFrom says that the cells which lose a digit see all its places, as in "r4c1 and r6c2 see both".
func (t *telling) seenFrom(places []Cell) string {
	them, losers := "them all", t.losers()
	if len(places) <= 2 {
		them = choose(len(places), "it", "both")
	}
	t.so = "remove " + t.either(t.found.losses[0].digits) + " from " + choose(len(losers), t.name(losers[0]), "those cells")
	return text.And(t.names(losers)) + choose(len(losers), " sees ", " see ") + them + t.citeSeeing(places...)
}

// eachSubset calls visit with each choice of n of the sets that have n members between them,
// and with those members, until it returns true. Empty sets take no part.
func eachSubset(sets []Digits, n int, visit func(chosen, members Digits) bool) bool {
	return growSubset(sets, n, 0, 0, 0, visit)
}

func growSubset(sets []Digits, n, from int, chosen, members Digits, visit func(chosen, members Digits) bool) bool {
	if chosen.count() == n {
		return members.count() == n && visit(chosen, members)
	}
	for i := from; i < len(sets); i++ {
		if more := members | sets[i]; sets[i] != 0 && more.count() <= n && growSubset(sets, n, i+1, chosen|Only(i), more, visit) {
			return true
		}
	}
	return false
}

// pick returns the items whose indexes are in a set.
func pick[T any](items []T, indexes Digits, room []T) []T {
	for i := range indexes.All() {
		room = append(room, items[i])
	}
	return room
}

func subsetName(n int) string { return [...]string{2: "pair", 3: "triple", 4: "quad"}[n] }

// nakedSubset finds n cells of a group that have n digits between them. It takes those from the
// rest of the group, and then each from any other cell that sees all its places.
func nakedSubset(n int) func(*walk, *group) bool {
	return func(w *walk, g *group) bool {
		var sets [maxSize]Digits
		for i, c := range g.cells {
			sets[i] = w.candidates(c)
		}
		return eachSubset(sets[:len(g.cells)], n, func(chosen, digits Digits) bool {
			var room, roomForPlaces [4]Cell
			cells := pick(g.cells, chosen, room[:0])
			state := func(t *telling) string {
				t.Nudge = "look for a naked " + subsetName(n) + " in " + t.nudgeAt(g)
				if len(g.cells) == 2 && g.rule != noRule {
					t.Nudge = "look for a naked pair that has a cell in " + t.region(cells[0])
					return "by " + t.group(g) + ", " + text.And(t.names(cells)) + " must be " + text.And(t.spell(digits)) + " in some order"
				}
				return "in " + t.group(g) + ", " + text.And(t.names(cells)) + " must be " + text.And(t.spell(digits)) + " in some order"
			}
			for i, c := range g.cells {
				if !chosen.has(i) {
					w.strike(c, digits)
				}
			}
			if w.offer(func(t *telling) { t.mark(digits, cells...); t.why = state(t) }) {
				return true
			}
			for d := range digits.All() {
				places := w.placesOf(d, cells, roomForPlaces[:0])
				if w.strikeSeeing(d, places); w.offer(func(t *telling) {
					t.mark(digits, cells...)
					t.why = state(t) + "; the " + t.symbols[d] + " is in " + text.Or(t.names(places)) + ", and " + t.seenFrom(places)
				}) {
					return true
				}
			}
			return false
		})
	}
}

// hiddenSubset finds n digits that have n places in a unit, and takes the other digits from those.
func hiddenSubset(n int) func(*walk, *group) bool {
	return func(w *walk, g *group) bool {
		var places [maxSize + 1]Digits // by digit
		for i, c := range g.cells {
			for d := range w.candidates(c).All() {
				places[d] |= Only(i)
			}
		}
		return eachSubset(places[:w.size+1], n, func(digits, chosen Digits) bool {
			for i := range chosen.All() {
				w.strike(g.cells[i], ^digits)
			}
			return w.offer(func(t *telling) {
				cells := pick(g.cells, chosen, nil)
				t.mark(digits, cells...)
				t.why, t.Nudge = t.roomIn(g, digits, cells), "look for a hidden "+subsetName(n)+" in "+t.nudgeAt(g)
				t.removeOthers()
			})
		})
	}
}
