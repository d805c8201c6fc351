package tutor

import (
	"slices"

	"github.com/sudoku/sudoku/internal/text"
)

// eachRunOfLines calls visit with each run of so many adjacent rows or columns.
func (p *Puzzle) eachRunOfLines(n int, visit func([]*group)) {
	for _, lines := range [][]*group{p.rows, p.columns} {
		for i := 0; i+n <= p.size; i++ {
			visit(lines[i : i+n])
		}
	}
}

func cellsIn(groups []*group) (set cellSet) {
	for _, g := range groups {
		set.join(&g.set)
	}
	return set
}

// An area is some units, whose sum is known, and the cages that lie in them. Any sum of
// plain digits counts as a cage here.
//
// The cells that the cages inside leave over are the innies, and their sum follows. If a cage
// that reaches out of the area is counted too, its cells outside are outies, and count against them.
type area struct {
	scope
	units    []*group
	inside   []*sum
	crossing []crossing
	bare     []Cell // in no cage
}

// A crossing is a cage that lies partly in an area.
type crossing struct {
	*sum
	in, out []Cell
}

// areas returns, smallest first, each unit, each run of up to four lines, and each two or three
// regions that touch. It leaves out those that no cage reaches.
func (p *Puzzle) areas() (areas []*area) {
	var cages []*sum
	for _, f := range p.facts {
		if s, ok := f.(*sum); ok && s.isPlain() {
			cages = append(cages, s)
		}
	}
	if cages == nil {
		return nil
	}
	add := func(units []*group) {
		if a := newArea(units, cages); len(a.inside)+len(a.crossing) > 0 && len(a.cells) > 0 {
			areas = append(areas, a)
		}
	}
	for i := range p.units {
		add(p.units[i : i+1])
	}
	pairs, triples := p.touchingRegions()
	for n, regions := range [][][]*group{pairs, triples, nil} {
		p.eachRunOfLines(n+2, add)
		for _, units := range regions {
			add(units)
		}
	}
	return areas
}

// touchingRegions returns the sets of two and of three regions that hang together by their sides.
func (p *Puzzle) touchingRegions() (pairs, triples [][]*group) {
	touches := make([]Digits, len(p.regions))
	for i, g := range p.regions {
		var beside cellSet
		for _, c := range g.cells {
			if at := p.place(c); at.Col+1 < p.size {
				beside.add(c + 1)
			}
			if int(c)+p.size < len(p.cells) {
				beside.add(c + Cell(p.size))
			}
		}
		for j, other := range p.regions {
			if beside.count(other.cells) > 0 {
				touches[i], touches[j] = touches[i]|Only(j), touches[j]|Only(i)
			}
		}
	}
	for i, a := range p.regions {
		for j := i + 1; j < len(p.regions); j++ {
			if touches[i].has(j) {
				pairs = append(pairs, []*group{a, p.regions[j]})
			}
			for k := j + 1; k < len(p.regions); k++ {
				if (touches[k]&(Only(i)|Only(j))).count()+(touches[i]&Only(j)).count() >= 2 {
					triples = append(triples, []*group{a, p.regions[j], p.regions[k]})
				}
			}
		}
	}
	return pairs, triples
}

// newArea takes the cages that lie wholly inside, and then those that cross its edge. Of cages
// that overlap it takes the first.
func newArea(units []*group, cages []*sum) *area {
	set := cellsIn(units)
	var taken cellSet
	take := func(cage *sum) bool {
		if taken.count(cage.cells) > 0 {
			return false
		}
		for _, c := range cage.cells {
			taken.add(c)
		}
		return true
	}
	inside, crossers := make([]*sum, 0, 64), make([]*sum, 0, 64)
	for _, cage := range cages {
		if n := set.count(cage.cells); n == len(cage.cells) && take(cage) {
			inside = append(inside, cage)
		} else if n > 0 {
			crossers = append(crossers, cage)
		}
	}
	a, cells := &area{units: units, inside: slices.Clone(inside), crossing: make([]crossing, 0, len(crossers))}, 0
	for _, cage := range crossers {
		if take(cage) {
			a.crossing, cells = append(a.crossing, crossing{sum: cage}), cells+len(cage.cells)
		}
	}
	for c := range set.all() {
		if !taken.has(c) {
			a.bare = append(a.bare, c)
		}
	}
	// One list has all the cells, since a puzzle has a hundred areas.
	a.cells = append(make([]Cell, 0, len(a.bare)+cells), a.bare...)
	for i, cage := range a.crossing {
		a.cells = append(a.cells, cage.cells...)
		a.crossing[i].in, a.crossing[i].out = set.partition(a.cells[len(a.cells)-len(cage.cells):])
	}
	return a
}

// A reach says which equations of innies and outies a technique takes on.
type reach struct {
	cells int  // the most open cells, if they are all innies or all outies
	mixed int  // the most if there are both
	needs bool // it also asks what digits they must hold
}

func inAreas(r reach) func(*Puzzle) []site {
	return func(p *Puzzle) []site {
		return sitesOf(p.knownAreas(), func(w *walk, a *area) bool {
			innies := w.open.count(a.bare)
			least := innies
			for i := 0; i < len(a.crossing) && least <= r.cells; i++ {
				least += min(w.open.count(a.crossing[i].in), w.open.count(a.crossing[i].out))
			}
			return least <= r.cells && w.chooseSides(a, r, make([]bool, 0, 32), innies, 0)
		})
	}
}

// chooseSides tries each way to count the remaining crossing cages, or not, that leaves few open cells.
func (w *walk) chooseSides(a *area, r reach, counted []bool, innies, outies int) bool {
	if innies+outies > r.cells || innies > 0 && outies > 0 && innies+outies > r.mixed || w.clock.Tick(1) {
		return false
	}
	if len(counted) == len(a.crossing) {
		return w.narrowArea(a, r, counted, innies == 0)
	}
	cage := a.crossing[len(counted)]
	in, out := w.open.count(cage.in), w.open.count(cage.out)
	return w.chooseSides(a, r, append(counted, false), innies+in, outies) ||
		in+out > 0 && w.chooseSides(a, r, append(counted, true), innies, outies+out)
}

func (w *walk) narrowArea(a *area, r reach, counted []bool, onlyOuties bool) bool {
	var room, roomForRest [4 * maxSize]term
	whole := int64(len(a.units) * w.size * (w.size + 1) / 2)
	e := equation{room[:0], whole}
	add := func(cells []Cell, weight int64) {
		for _, c := range cells {
			e.terms = append(e.terms, term{c, uint16(len(e.terms)), weight})
		}
	}
	// A full cage can go on either side, and is easier to follow on that of the open cells.
	isCounted := func(i int) bool { return counted[i] || onlyOuties && w.open.count(a.crossing[i].cells) == 0 }
	add(a.bare, 1)
	for _, cage := range a.inside {
		e.total -= cage.total
	}
	for i, cage := range a.crossing {
		if !isCounted(i) {
			add(cage.in, 1)
			continue
		}
		add(cage.out, -1)
		e.total -= cage.total
	}
	rest := w.rest(&e, roomForRest[:0])
	premise := func(t *telling) (string, string) {
		var reaching []*sum
		for i, cage := range a.crossing {
			if isCounted(i) {
				reaching = append(reaching, cage.sum)
			}
		}
		return t.tellArea(a, reaching, whole, &e, &rest), ""
	}
	if w.narrowSum(&rest, premise) {
		return true
	}
	var roomForCells [maxExact]Cell
	cells := rest.appendCells(roomForCells[:0])
	return r.needs && w.offerNeeded(cells, func(d int) bool {
		return w.without(d, cells).breaks(func(trial *walk) bool { return trial.narrowSum(&rest, nil) })
	}, func(t *telling) string {
		why, _ := premise(t)
		return why + ", and that takes "
	})
}

// tellArea says why an equation holds, of which rest is the open part.
func (t *telling) tellArea(a *area, reaching []*sum, whole int64, e, rest *equation) string {
	where, several := t.groupsName(a.units), len(a.units)
	t.Nudge = "compare the sum of " + where + " with the cages there"
	cells := e.appendCells(nil)
	t.cite(cells...)
	noun := "cages"
	for _, cage := range slices.Concat(a.inside, reaching) {
		if t.Rules = append(t.Rules, cage.rule); !cage.isCage {
			noun = "sums"
		}
	}
	var starts []string
	for _, cage := range reaching {
		starts = append(starts, t.name(cage.cells[0]))
	}
	area, caged, it := where+choose(several, " adds", " add")+" up to "+number(whole)+", and ", number(whole-e.total), choose(several, "it", "them")
	var why string
	switch one := noun[:len(noun)-1]; {
	case reaching == nil && a.inside == nil:
		why = where + choose(several, " adds", " add") + " up to " + number(whole)
	case reaching == nil && several == 1:
		why = "the " + choose(len(a.inside), one, noun) + " inside " + where + choose(len(a.inside), " adds", " add") + " up to " + caged
	case reaching == nil:
		why = area + "the " + choose(len(a.inside), one, noun) + " inside them to " + caged
	case len(reaching) == len(a.crossing) && a.bare == nil:
		why = area + "the " + noun + " that cover " + it + " to " + caged
	case a.inside == nil:
		why = area + "the " + choose(len(starts), one, noun) + " at " + text.And(starts) + " to " + caged
	default:
		why = area + "the " + noun + " inside " + it + " and at " + text.And(starts) + " to " + caged
	}
	switch open := len(rest.terms); {
	case open == len(cells) && open == 1:
		return why
	case open == len(cells):
		return why + ", which makes " + t.equality(rest)
	case open <= 1:
		return why + "; what is left over " + when(open == 0, "has ", "already has ") + t.placedAmong(cells)
	}
	return why + "; with " + t.placedAmong(cells) + ", that makes " + t.equality(rest)
}
