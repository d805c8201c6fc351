package tutor

import (
	"slices"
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

// offerCombinations first removes the digits that no set has, and then, a cell at a time, the
// candidates with which no set can be completed. The words of subject are followed by
// "can only be", and those of name give a set.
func (w *walk) offerCombinations(cells []Cell, c *combinations, subject func(*telling) string, name func(set Digits, alone bool) string) bool {
	list := func(t *telling) string {
		var names []string
		for _, set := range c.sets {
			names = append(names, name(set, len(c.sets) == 1))
		}
		return subject(t) + " can only be " + text.Or(names)
	}
	for _, cell := range cells {
		w.strike(cell, ^c.used)
	}
	if w.offer(func(t *telling) {
		if unused := t.openDigits(cells) &^ c.used; len(c.sets) > maxListed {
			t.why = subject(t) + " can be no combination that has " + text.Or(t.spell(unused))
		} else if t.why = list(t); unused.count() > 2 {
			t.removeOthers()
		}
	}) {
		return true
	}
	for i, cell := range cells {
		if w.strike(cell, ^c.kept[i]); w.offer(func(t *telling) {
			if len(c.sets) <= maxListed {
				t.tellMisfit(cells, list(t))
			} else {
				t.tellMisfit(cells, subject(t)+" can be several combinations")
			}
		}) {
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
	return w.offerCombinations(f.cells, &c, func(t *telling) string { return t.fact(&f.scope) + ", being consecutive digits," },
		func(set Digits, _ bool) string { return strings.Join(w.spell(set), "-") })
}

// A stretch is a row or column in which a part has a given sum. In a sandwich that part lies between
// the lowest and the highest digit. Otherwise it is as many of the first cells as the first says.
type stretch struct {
	scope
	sum        int
	isSandwich bool
}

// An extent is the cells of a stretch from one index up to another.
type extent struct{ from, to int }

// extents returns where the part can lie, and for each cell the digits that it can then have.
func (f *stretch) extents(w *walk) (extents []extent, kept [maxSize]Digits) {
	var room, trial [maxSize]Digits
	marks, crusts := w.marksOf(f.cells, room[:0]), Only(1)|Only(w.size)
	try := func(e extent) {
		c, known := w.fitSum(trial[e.from:e.to], int64(f.sum))
		if slices.Contains(trial[:w.size], 0) || known && len(c.sets) == 0 {
			return
		}
		if extents = append(extents, e); known {
			copy(trial[e.from:e.to], c.kept[:])
		}
		for i := range marks {
			kept[i] |= trial[i]
		}
	}
	if !f.isSandwich {
		for x := range marks[0].All() {
			copy(trial[:], marks)
			trial[0] = Only(x)
			try(extent{0, x})
		}
		return extents, kept
	}
	// The other crust has the digit that this one leaves.
	opposite := func(digits Digits) Digits { return digits&Only(1)<<(w.size-1) | digits&Only(w.size)>>(w.size-1) }
	for i := range marks {
		for j := i + 1; j < len(marks); j++ {
			if left := marks[i] & opposite(marks[j]); left != 0 {
				for k := range marks {
					trial[k] = marks[k] &^ crusts
				}
				trial[i], trial[j] = left, opposite(left)
				try(extent{i + 1, j})
			}
		}
	}
	return extents, kept
}

// narrow first asks only where the part can lie. Once it has few places, it asks what can fill them.
func (f *stretch) narrow(w *walk) bool {
	extents, kept := f.extents(w)
	if extents == nil {
		return w.offerBreach(&f.scope)
	}
	if len(extents) <= maxCases {
		for i, c := range f.cells {
			w.strike(c, ^kept[i])
		}
		return w.offer(func(t *telling) {
			var places []string
			for _, e := range extents {
				if f.isSandwich {
					places = append(places, "between "+t.name(f.cells[e.from-1])+" and "+t.name(f.cells[e.to]))
				} else {
					places = append(places, "up to "+t.name(f.cells[e.to-1]))
				}
			}
			t.why = t.fact(&f.scope) + " can only be made " + text.Or(places) + ", and no way to do that uses these candidates"
		})
	}
	if !f.isSandwich {
		w.strike(f.cells[0], ^kept[0])
		return w.offer(func(t *telling) {
			t.why = t.fact(&f.scope) + " cannot be made of " + text.Or(t.spell(t.found.losses[0].digits)) + " cells"
		})
	}
	for i, c := range f.cells {
		w.strike(c, (Only(1)|Only(w.size))&^kept[i])
	}
	return w.offer(func(t *telling) {
		t.why = t.fact(&f.scope) + " cannot be made between " + text.Or(t.names(t.losers())) + " and any place for its other end"
	})
}
