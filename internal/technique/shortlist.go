package technique

import (
	"cmp"
	"math"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// layers is a set of candidates, as the cells for each digit.
type layers [9]logic.CellSet

func layersOf(p *logic.Position) (l layers) {
	for digit := range l {
		l[digit] = p.CellsFor(digit)
	}
	return l
}

func (l *layers) add(digit int, cells logic.CellSet) { l[digit] = l[digit].Or(cells) }

func (l *layers) len() (n int) {
	for _, cells := range l {
		n += cells.Len()
	}
	return n
}

// strikeLayers is strike for candidates that are known to be there.
func (s *Search) strikeLayers(victims *layers) {
	for digit, cells := range victims {
		for cell := range cells.All() {
			s.step.Remove = append(s.step.Remove, logic.At(cell, digit))
		}
	}
	slices.Sort(s.step.Remove)
}

// A shortlist serves the finders that meet each effect many times and in no useful
// order. It keeps the cheapest proof of each, so that only those are made into steps.
type shortlist[Proof any] struct {
	search  *Search
	limit   int // the highest cost that is still of use
	entries []listed[Proof]
	places  map[layers]int
}

type listed[Proof any] struct {
	victims layers
	cost    int
	proof   Proof
}

func newShortlist[Proof any](s *Search) shortlist[Proof] {
	return shortlist[Proof]{search: s, limit: math.MaxInt, places: map[layers]int{}}
}

// admit returns where to put a proof, or nil if it is not wanted.
func (l *shortlist[Proof]) admit(victims *layers, cost int) *Proof {
	if cost > l.limit {
		return nil
	}
	if !l.search.wantsAll() {
		l.limit = cost
	}
	at, known := l.places[*victims]
	switch {
	case !known:
		at = len(l.entries)
		l.places[*victims] = at
		l.entries = append(l.entries, listed[Proof]{victims: *victims})
	case l.entries[at].cost <= cost:
		return nil
	}
	l.entries[at].cost = cost
	return &l.entries[at].proof
}

// offer offers the cheapest steps first, and of those the ones that remove most.
// Describe begins each step and gives it its evidence.
func (l *shortlist[Proof]) offer(describe func(Proof)) {
	type key struct {
		*listed[Proof]
		size int
	}
	order := make([]key, len(l.entries))
	for i := range l.entries {
		order[i] = key{&l.entries[i], l.entries[i].victims.len()}
	}
	slices.SortFunc(order, func(x, y key) int {
		if easier := cmp.Or(x.cost-y.cost, y.size-x.size); easier != 0 {
			return easier
		}
		return slices.CompareFunc(x.victims[:], y.victims[:], logic.CellSet.Compare)
	})
	for _, entry := range order {
		describe(entry.proof)
		if l.search.strikeLayers(&entry.victims); !l.search.offer() {
			return
		}
	}
}
