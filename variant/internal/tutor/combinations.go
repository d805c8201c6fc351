package tutor

import (
	"cmp"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

// combinations is what follows for cells that all differ, if their digits must be one of some sets.
type combinations struct {
	sets []Digits        // those that the cells can hold
	kept [maxSize]Digits // by cell, the digits that it can have in one of them
	used Digits          // the digits of any set
}

// fit keeps those of the sets that cells with these marks can hold. It reuses the list.
func (w *walk) fit(marks, sets []Digits) (result combinations) {
	result.sets = sets[:0]
	for _, set := range sets {
		var m matching
		if w.clock.Tick(1) || !m.complete(marks, set, &result.kept) {
			continue
		}
		result.sets, result.used = append(result.sets, set), result.used|set
		for i, all := range marks {
			for d := range (all & set).All() {
				if !result.kept[i].has(d) {
					marks[i] = Only(d)
					m.complete(marks, set, &result.kept)
				}
			}
			marks[i] = all
		}
	}
	return result
}

// A matching gives each of some cells a different digit.
type matching struct {
	holder      [maxSize + 1]int8 // by digit, a cell's index
	free, tried Digits
}

// complete reports whether each cell can have a digit of the set. If so, it adds one way to kept.
func (m *matching) complete(marks []Digits, set Digits, kept *[maxSize]Digits) bool {
	m.free = set
	for i := range marks {
		if m.tried = ^set; !m.seat(marks, i) {
			return false
		}
	}
	for d := range (set &^ m.free).All() {
		kept[m.holder[d]] |= Only(d)
	}
	return true
}

// seat gives cell i a digit, and moves other cells to other digits if it must.
func (m *matching) seat(marks []Digits, i int) bool {
	if free := marks[i] & m.free; free != 0 {
		m.holder[free.min()], m.free = int8(i), m.free&^Only(free.min())
		return true
	}
	for marks[i]&^m.tried != 0 {
		d := (marks[i] &^ m.tried).min()
		if m.tried |= Only(d); m.seat(marks, int(m.holder[d])) {
			m.holder[d] = int8(i)
			return true
		}
	}
	return false
}

// maxSets is the most sets of digits that are looked through for one sum.
const maxSets = 20_000

// fitSum is fit for the sets that make a sum. It reports false if there are too many to look through.
func (w *walk) fitSum(marks []Digits, sum int64) (combinations, bool) {
	var pool Digits
	for _, digits := range marks {
		pool |= digits
	}
	choices, n := 1, len(marks)
	for k := range min(n, pool.count()-n) {
		if choices = choices * (pool.count() - k) / (k + 1); choices > maxSets {
			return combinations{}, false
		}
	}
	w.sets = appendSets(w.sets[:0], 0, pool, n, sum)
	return w.fit(marks, w.sets), true
}

// appendSets appends each set made of chosen and n more digits of the pool, which add up to sum.
func appendSets(sets []Digits, chosen, pool Digits, n int, sum int64) []Digits {
	if n == 0 {
		if sum == 0 {
			return append(sets, chosen)
		}
		return sets
	}
	if n == 1 {
		pool &= between(sum, sum)
	}
	for ; pool.count() >= n && int64(n*pool.min()) <= sum && int64(n*pool.max()) >= sum; pool &= pool - 1 {
		sets = appendSets(sets, chosen|Only(pool.min()), pool&(pool-1), n-1, sum-int64(pool.min()))
	}
	return sets
}

func (p *Position) marksOf(cells []Cell, room []Digits) []Digits {
	for _, c := range cells {
		room = append(room, p.marks[c])
	}
	return room
}

// maxListed is the most sets that a sentence lists.
const maxListed = 6

// demandWords say what some cells must do. The subject, if any, can stand for that before "can only be".
type demandWords func(*telling) (premise, subject string)

// offerCombinations first removes the digits that no set has, and then, a cell at a time, the
// candidates with which no set can be completed.
func (w *walk) offerCombinations(cells []Cell, c *combinations, words demandWords, name func(set Digits) string) bool {
	state := func(t *telling) string {
		premise, subject := words(t)
		if len(c.sets) > maxListed {
			return premise
		}
		var names []string
		for _, set := range c.sets {
			names = append(names, name(set))
		}
		return cmp.Or(subject, premise+", and they") + " can only be " + text.Or(names)
	}
	for _, cell := range cells {
		w.strike(cell, ^c.used)
	}
	if w.offer(func(t *telling) {
		unused := t.openDigits(cells) &^ c.used
		if t.why = state(t); len(c.sets) > maxListed {
			t.why += "; no combination that fits has " + text.Or(t.spell(unused))
		} else if unused.count() > 2 {
			t.removeOthers()
		}
	}) {
		return true
	}
	for i, cell := range cells {
		if w.strike(cell, ^c.kept[i]); w.offer(func(t *telling) { t.tellMisfit(cells, state(t)) }) {
			return true
		}
	}
	return false
}

// A run is cells that hold consecutive digits, in any order.
type run struct{ scope }

func (f *run) fit(w *walk) combinations {
	var room [maxSize]Digits
	w.sets = w.sets[:0]
	for low := 1; low+len(f.cells)-1 <= w.size; low++ {
		w.sets = append(w.sets, between(int64(low), int64(low+len(f.cells)-1)))
	}
	return w.fit(w.marksOf(f.cells, room[:0]), w.sets)
}

func (f *run) narrow(w *walk) bool {
	c := f.fit(w)
	if len(c.sets) == 0 {
		return w.offerBroken(func(t *telling) { t.why = t.fact(&f.scope) + " can hold no run of consecutive digits" })
	}
	return w.offerCombinations(f.cells, &c, func(t *telling) (premise, subject string) {
		title := t.fact(&f.scope)
		return title + " must hold consecutive digits", title + ", being consecutive digits,"
	}, func(set Digits) string { return strings.Join(w.spell(set), "-") })
}

// addends gives "1+3+9".
func (p *Puzzle) addends(set Digits) string { return strings.Join(p.spell(set), "+") }
