package technique

import (
	"cmp"
	"slices"

	"github.com/sudoku/sudoku/internal/chain"
	"github.com/sudoku/sudoku/internal/logic"
)

// The patterns that a link of a chain may rest on. A search asks for them thousands of
// times, and wants only those that its assumption has brought about. So these finders
// start from the slots that have shrunk, where the techniques' own scan the whole grid.
// They give the same locks, in the same order.

// lemmaPatterns returns the patterns in the order that Sudoku Explainer tries.
func lemmaPatterns() []chain.Pattern {
	return []chain.Pattern{
		lemma("locked-candidates", newIntersections),
		lemma("hidden-pair", newHiddenPairs),
		lemma("naked-twins", newNakedPairs),
		lemma("x-wing", newXWings),
	}
}

func lemma(name string, locks func([]logic.Lock, *logic.Position, *chain.Shrunk) []logic.Lock) chain.Pattern {
	return chain.Pattern{Locks: locks, Step: func(l logic.Lock, p *logic.Position) *logic.Step {
		step := &logic.Step{Technique: name}
		describeLock(step, &l, p)
		step.Remove = l.Victims(nil, p)
		return step
	}}
}

func newIntersections(list []logic.Lock, p *logic.Position, shrunk *chain.Shrunk) []logic.Lock {
	for _, bases := range [2][]logic.Slot{shrunk.Pairs, shrunk.Triples} {
		for _, base := range bases {
			places := p.Marks[base] & logic.FullMask
			if base.IsCell() || confined[runs][places]|confined[strides][places] == 0 {
				continue
			}
			for _, pass := range &crossings {
				if pass.bases == base.Unit().Kind() && confined[pass.way][places] != 0 {
					l := logic.Lock{N: 1}
					l.Base[0], l.Cover[0] = base, base.Member(places.First()).Home().Slots[pass.lane]
					list = appendBiting(list, l, p)
				}
			}
		}
	}
	return inOrder(list, func(l logic.Lock) int {
		base, cover := l.Base[0].Unit(), l.Cover[0]
		return key(int(base.Kind()), int(cover.Unit().Kind()), int(base), int(cover))
	})
}

func newHiddenPairs(list []logic.Lock, p *logic.Position, shrunk *chain.Shrunk) []logic.Lock {
	for _, s := range shrunk.Pairs {
		u, places := s.Unit(), p.Marks[s]
		if s.IsCell() || p.Vacant(u) <= 4 {
			continue
		}
		for digit := range p.Digits(u.Cell(places.First())).All() {
			if other := u.Slot(digit); other != s && p.Marks[other] == places {
				list = appendBiting(list, logic.NewLock(1<<digit|1<<(s%9), places, u.Slot, u.CellSlot), p)
			}
		}
	}
	return inOrder(list, func(l logic.Lock) int { return key(0, 0, int(l.Base[1]), int(l.Base[0])) })
}

func newNakedPairs(list []logic.Lock, p *logic.Position, shrunk *chain.Shrunk) []logic.Lock {
	for _, s := range shrunk.Pairs {
		digits := p.Marks[s]
		if !s.IsCell() {
			continue
		}
		for _, at := range s.Member(digits.First()).Home().Slots[1:] {
			u := at.Unit()
			for i := range p.Marks[at].All() {
				if other := u.CellSlot(i); other != s && p.Marks[other] == digits && p.Vacant(u) >= 4 {
					positions := 1<<i | u.PositionsOf(logic.Only(s.Member(0).Cell()))
					list = appendBiting(list, logic.NewLock(positions, digits, u.CellSlot, u.Slot), p)
				}
			}
		}
	}
	return inOrder(list, func(l logic.Lock) int { return key(0, int(l.Cover[0].Unit()), int(l.Base[1]), int(l.Base[0])) })
}

func newXWings(list []logic.Lock, p *logic.Position, shrunk *chain.Shrunk) []logic.Lock {
	for _, s := range shrunk.Pairs {
		digit, bases, places := int(s%9), s.Unit().Kind(), p.Marks[s]
		if s.IsCell() || bases == logic.Boxes || p.Placed(digit) > 5 {
			continue
		}
		base := func(i int) logic.Slot { return (bases + logic.Unit(i)).Slot(digit) }
		cover := func(i int) logic.Slot { return (logic.Columns + logic.Rows - bases + logic.Unit(i)).Slot(digit) }
		for i := range p.Marks[cover(places.First())].All() {
			if base(i) != s && p.Marks[base(i)] == places {
				list = appendBiting(list, logic.NewLock(1<<i|1<<(s.Unit()-bases), places, base, cover), p)
			}
		}
	}
	return inOrder(list, func(l logic.Lock) int { return key(0, 0, int(l.Base[1].Unit()), int(l.Base[0])) })
}

func appendBiting(list []logic.Lock, l logic.Lock, p *logic.Position) []logic.Lock {
	if l.Bites(p) {
		return append(list, l)
	}
	return list
}

// key packs two units and two slots, so that the first counts the most.
func key(a, b, c, d int) int { return a<<23 | b<<18 | c<<9 | d }

// inOrder sorts locks by a key, and drops the repeat of one that was found from both its bases.
func inOrder(list []logic.Lock, key func(logic.Lock) int) []logic.Lock {
	slices.SortFunc(list, func(x, y logic.Lock) int { return cmp.Compare(key(x), key(y)) })
	return slices.Compact(list)
}
