package tutor

import (
	"slices"

	"github.com/sudoku/sudoku/internal/text"
)

// A stretch is a row or column in which a part has a given sum. In a sandwich that part lies between
// the lowest and the highest digit. Otherwise it is as many of the first cells as the first says.
type stretch struct {
	scope
	sum        int
	isSandwich bool
}

// An extent is the cells of a stretch from one index up to another.
type extent struct {
	from, to int
	sets     []Digits // that make the sum there; nil if there are too many to tell
}

// extents returns where the part can lie, and for each cell the digits that it can then have.
func (f *stretch) extents(w *walk) (extents []extent, kept [maxSize]Digits) {
	var room, trial [maxSize]Digits
	marks, crusts := w.marksOf(f.cells, room[:0]), Only(1)|Only(w.size)
	try := func(from, to int) {
		c, known := w.fitSum(trial[from:to], int64(f.sum))
		if slices.Contains(trial[:w.size], 0) || known && len(c.sets) == 0 {
			return
		}
		if extents = append(extents, extent{from, to, slices.Clone(c.sets)}); known {
			copy(trial[from:to], c.kept[:])
		}
		for i := range marks {
			kept[i] |= trial[i]
		}
	}
	if !f.isSandwich {
		for x := range marks[0].All() {
			copy(trial[:], marks)
			trial[0] = Only(x)
			try(0, x)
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
				try(i+1, j)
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
			var ways []string
			for _, e := range extents {
				ways = append(ways, f.tellExtent(t, e))
			}
			t.why = t.fact(&f.scope) + " can only be made " + text.Series(ways, ", or ")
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

func (f *stretch) tellExtent(t *telling, e extent) string {
	var where string
	if f.isSandwich {
		where = "between " + t.name(f.cells[e.from-1]) + " and " + t.name(f.cells[e.to])
	} else {
		where = "from " + t.name(f.cells[0]) + " to " + t.name(f.cells[e.to-1])
	}
	if len(e.sets) == 0 || len(e.sets) > maxListed || e.from == e.to {
		return where
	}
	var sums []string
	for _, set := range e.sets {
		sums = append(sums, t.addends(set))
	}
	return where + " (as " + text.Or(sums) + ")"
}
