package technique

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/text"
)

// Almost locked sets: n cells of a unit with n+1 digits, so that they hold all but one.
// The two cells of the top row are one, and the cell below is another. Their 1s see each
// other, so one set does without its 1 and holds all its other digits. Either way one
// set has a 3, and x, which sees all their 3s, is not 3. That is ALS-XZ.
//
//	{1,2} . . | {2,3}
//	  .   . . |   .
//	{1,3} . . |   x
//
// Such a 1 is a restricted digit. If the sets have two, they are doubly linked: each set
// does without one of those, and holds all the rest. In an ALS-XY-wing, two sets each
// share a different restricted digit with a third, which cannot do without both. Sets
// may overlap, in cells that do not have their restricted digit.
//
// Sets holds the sets, for a wing with the third in the middle, and Pattern them all.

// DoublyLinked is the Detail of an ALS-XZ whose sets have two restricted digits.
const DoublyLinked = "doubly linked"

// An almostLocked is an almost locked set.
type almostLocked struct {
	clump
	sees layers // for each of its digits, the other places that see all of the set's
}

// A bond is a restricted digit that a set shares with another.
type bond struct {
	set   int32
	digit int32
}

// An alsSearch has every almost locked set of a position, smallest first.
type alsSearch struct {
	*Search
	places layers
	sets   []almostLocked
	found  shortlist[[3]*almostLocked]

	// Bit sets over the sets, each of so many words.
	words    int
	seers    []uint64 // for each candidate, the sets that see it
	partners []uint64 // for appendBonds
}

func newALSSearch(s *Search) *alsSearch {
	p := s.pos
	a := &alsSearch{Search: s, places: layersOf(p), found: newShortlist[[3]*almostLocked](s)}
	all, clumps := make([]clump, 0, 512), make([]clump, 0, 128)
	var next [10]int // where the sets of each size go
	empty := p.CellsUpTo(9)
	for u := range logic.NumUnits {
		clumps = appendClumps(clumps[:0], p, empty.And(u.Cells()))
		for _, c := range clumps {
			if c.digits.Len() == c.size+1 && (u.Kind() == logic.Boxes || !c.cells.Within(boxOf(c.cells))) {
				all = append(all, c)
				next[c.size+1]++
			}
		}
	}
	for size := 1; size < len(next); size++ {
		next[size] += next[size-1]
	}
	a.sets, a.words = make([]almostLocked, len(all)), (len(all)+63)/64
	a.seers, a.partners = make([]uint64, logic.NumCandidates*a.words), make([]uint64, a.words)
	for _, c := range all {
		a.put(next[c.size], c)
		next[c.size]++
	}
	return a
}

func (a *alsSearch) put(i int, c clump) {
	set := &a.sets[i]
	set.clump = c
	for digit := range c.digits.All() {
		set.sees[digit] = c.cells.And(a.places[digit]).SeenByAll().And(a.places[digit])
		for cell := range set.sees[digit].All() {
			a.seersOf(cell, digit)[i>>6] |= 1 << (i & 63)
		}
	}
}

func (a *alsSearch) seersOf(cell, digit int) []uint64 {
	return a.seers[int(logic.At(cell, digit))*a.words:][:a.words]
}

// appendBonds appends the bonds of a set, digit by digit: those to the sets, numbered from
// first up to end, that see all its places for the digit.
func (a *alsSearch) appendBonds(list []bond, set *almostLocked, first, end int) []bond {
	for digit := range set.digits.All() {
		if set.sees[digit].Empty() {
			continue
		}
		places := set.cells.And(a.places[digit])
		copy(a.partners, a.seersOf(places.First(), digit))
		for cell := range places.AndNot(logic.Only(places.First())).All() {
			for i, word := range a.seersOf(cell, digit) {
				a.partners[i] &= word
			}
		}
		for i := range logic.OnesOf(a.partners[first>>6:]) {
			if i += first &^ 63; i >= end {
				break
			}
			if i >= first {
				list = append(list, bond{int32(i), int32(digit)})
			}
		}
	}
	return list
}

// affordable returns how many of the sets are small enough to join others of that many cells.
func (a *alsSearch) affordable(cells int) int {
	return sort.Search(len(a.sets), func(i int) bool { return cells+a.sets[i].size > a.found.limit })
}

// addShared adds the candidates, of the given digits, that both sets see. It reports whether there are any.
func (l *layers) addShared(x, y *almostLocked, digits logic.Mask) (found bool) {
	for digit := range (x.digits & y.digits & digits).All() {
		if cells := x.sees[digit].And(y.sees[digit]); !cells.Empty() {
			l[digit], found = l[digit].Or(cells), true
		}
	}
	return found
}

func (a *alsSearch) enter(victims *layers, cost int, sets [3]*almostLocked) {
	if proof := a.found.admit(victims, cost); proof != nil {
		*proof = sets
	}
	*victims = layers{}
}

func (a *alsSearch) describe(sets [3]*almostLocked) {
	a.begin("")
	var all logic.CellSet
	for _, set := range sets {
		if set != nil {
			a.step.Sets = append(a.step.Sets, a.appendCandidates(nil, set.cells, logic.FullMask))
			all = all.Or(set.cells)
		}
	}
	a.cite(all, logic.FullMask)
	if sets[2] == nil && restricted(a.step.Sets[0], a.step.Sets[1]).Several() {
		a.step.Detail = DoublyLinked
	}
}

func findALSXZs(s *Search) {
	a := newALSSearch(s)
	var bonds []bond
	var victims layers
	links := make([]logic.Mask, len(a.sets)) // the restricted digits that each set shares with x
	for i := 0; i < len(a.sets) && 2*a.sets[i].size <= a.found.limit && s.tick(2); i++ {
		x := &a.sets[i]
		bonds = a.appendBonds(bonds[:0], x, i, a.affordable(x.size))
		for _, b := range bonds {
			links[b.set] |= 1 << b.digit
		}
		for _, b := range bonds {
			y, linked := &a.sets[b.set], links[b.set]
			if links[b.set] = 0; linked == 0 {
				continue
			}
			var found bool
			if linked.Single() {
				found = victims.addShared(x, y, ^linked)
			} else {
				inX, inY := victims.addShared(x, x, ^linked), victims.addShared(y, y, ^linked)
				found = victims.addShared(x, y, linked) || inX || inY
			}
			if found {
				a.enter(&victims, x.size+y.size, [3]*almostLocked{x, y})
			}
		}
	}
	a.found.offer(a.describe)
}

func findALSWings(s *Search) {
	a := newALSSearch(s)
	var bonds []bond
	var victims layers
	for i := 0; i < len(a.sets) && a.sets[i].size+2 <= a.found.limit && s.tick(2); i++ {
		pivot := &a.sets[i]
		bonds = a.promising(a.appendBonds(bonds[:0], pivot, 0, a.affordable(pivot.size+1)))
		for j, first := range bonds {
			if !s.tick(1 + j/64) {
				return
			}
			x := &a.sets[first.set]
			for _, second := range bonds[:j] {
				if second.digit == first.digit {
					break
				}
				y := &a.sets[second.set]
				if cost := x.size + pivot.size + y.size; x != y && cost <= a.found.limit && victims.addShared(x, y, ^(1<<first.digit|1<<second.digit)) {
					a.enter(&victims, cost, [3]*almostLocked{y, pivot, x})
				}
			}
		}
	}
	a.found.offer(a.describe)
}

// promising keeps the bonds of a pivot whose set sees some candidate that a set with another bond sees too.
func (a *alsSearch) promising(bonds []bond) []bond {
	var once, twice, run layers // what is seen through one restricted digit, through two, and through the current
	for i, b := range bonds {
		set := &a.sets[b.set]
		for digit := range (set.digits &^ (1 << b.digit)).All() {
			run.add(digit, set.sees[digit])
		}
		if i+1 == len(bonds) || bonds[i+1].digit != b.digit {
			for digit, cells := range &run {
				twice.add(digit, cells.And(once[digit]))
				once.add(digit, cells)
			}
			run = layers{}
		}
	}
	if twice == (layers{}) {
		return bonds[:0]
	}
	return slices.DeleteFunc(bonds, func(b bond) bool {
		set := &a.sets[b.set]
		for digit := range (set.digits &^ (1 << b.digit)).All() {
			if set.sees[digit].Meets(twice[digit]) {
				return false
			}
		}
		return true
	})
}

// withDigits returns the candidates that have one of the digits.
func withDigits(list []logic.Candidate, digits logic.Mask) []logic.Candidate {
	some, _ := split(list, func(c logic.Candidate) bool { return digits.Has(c.Digit()) })
	return some
}

// restricted returns the digits that two sets have, but cannot both hold.
func restricted(x, y []logic.Candidate) (digits logic.Mask) {
	digits = logic.DigitsOf(x) & logic.DigitsOf(y)
	for _, a := range x {
		for _, b := range y {
			if a.Digit() == b.Digit() && !logic.Peers(a.Cell()).Has(b.Cell()) {
				digits &^= 1 << a.Digit()
			}
		}
	}
	return digits
}

// alsLinks returns the restricted digits between each of a step's n sets and the next, or nil.
func alsLinks(s *logic.Step, n int) []logic.Mask {
	if !hasSets(s, n) {
		return nil
	}
	first := restricted(s.Sets[0], s.Sets[1])
	if n == 2 {
		if first == 0 {
			return nil
		}
		return []logic.Mask{first}
	}
	kept := ^logic.DigitsOf(s.Remove)
	for x := range (first & kept).All() {
		for y := range (restricted(s.Sets[1], s.Sets[2]) & kept &^ (1 << x)).All() {
			return []logic.Mask{1 << x, 1 << y}
		}
	}
	return nil
}

// nameSets introduces the sets as A, B and C.
func nameSets(sets [][]logic.Candidate) string {
	var names []string
	for i, set := range sets {
		names = append(names, fmt.Sprintf("%c (%s: %s)", 'A'+i, strings.Join(cells(set), ", "), strings.Join(digits(set), "/")))
	}
	return "sets " + and(names) + " each hold all but one of their digits"
}

// heldBy says that one of two sets has each digit that the step removes.
func heldBy(s *logic.Step, x, y []logic.Candidate) string {
	var facts []string
	held := withDigits(slices.Concat(x, y), logic.DigitsOf(s.Remove))
	for _, same := range byDigit(held) {
		facts = append(facts, or(cells(same))+" is "+digitName(same[0]))
	}
	if len(facts) == 1 {
		return facts[0] + ", and " + seenFrom(s, held)
	}
	return text.Series(facts, ", and ") + "; no cell that sees all of a digit's places can have it"
}

func sayALSXZ(s *logic.Step) string {
	links := alsLinks(s, 2)
	switch {
	case links == nil:
		return ""
	case links[0].Several():
		return fmt.Sprintf("%s; their %ss see each other, as do their %ss, so each set takes one of these two and all its other digits; "+
			"a candidate goes if it sees all of its digit in one set, or for %[2]s and %[3]s in both",
			nameSets(s.Sets), maskNames(links[0])[0], maskNames(links[0])[1])
	}
	return fmt.Sprintf("%s; their %ss see each other, so one set lacks %[2]s and holds all the rest; hence %s",
		nameSets(s.Sets), maskNames(links[0])[0], heldBy(s, s.Sets[0], s.Sets[1]))
}

func sayALSWing(s *logic.Step) string {
	links := alsLinks(s, 3)
	if links == nil {
		return ""
	}
	return fmt.Sprintf("%s; B holds %s, which A then lacks, or %s, which C then lacks; hence %s",
		nameSets(s.Sets), maskNames(links[0])[0], maskNames(links[1])[0], heldBy(s, s.Sets[0], s.Sets[2]))
}

// nudgeALS is for n sets.
func nudgeALS(n int) func(*logic.Step) string {
	return func(s *logic.Step) string {
		links := alsLinks(s, n)
		if links == nil {
			return ""
		}
		var homes []logic.Unit
		for _, set := range s.Sets {
			u, _ := sharedUnit(logic.CellsOf(set))
			if !logic.CellsOf(set).Several() {
				u = logic.UnitsOf(set[0].Cell())[0]
			}
			homes = append(homes, u)
		}
		return lookFor([...]string{2: "two", 3: "three"}[n]+" almost locked sets", nil, unitsName(homes)) +
			", linked by " + and(maskNames(links[0]|links[n-2]))
	}
}

// noteALS writes each set as a strong link: it holds all the digits on one side, or all on the other.
// The digit by which the chain enters a set comes first, and that by which it goes on comes last.
func noteALS(title string, n int) func(*logic.Step) string {
	return func(s *logic.Step) string {
		links := alsLinks(s, n)
		if links == nil {
			return ""
		}
		ends, loop := logic.DigitsOf(s.Remove), ""
		if links[0].Several() {
			lowest := links[0] & -links[0]
			links[0], ends, loop = lowest, links[0]&^lowest, " - loop"
		}
		through := slices.Concat([]logic.Mask{ends}, links, []logic.Mask{ends})
		var nodes []string
		for i, set := range s.Sets {
			all := logic.DigitsOf(set)
			in, out := through[i]&all, through[i+1]&all
			var sides string
			if i == 0 {
				sides = noteMasks(in&^out, all&^in&^out) + "=" + noteMasks(out)
			} else {
				sides = noteMasks(in) + "=" + noteMasks(all&^in&^out, out&^in)
			}
			nodes = append(nodes, "("+sides+")"+noteCells(set))
		}
		return titled(detailed(title, s), strings.Join(nodes, " - ")+loop)
	}
}

// noteMasks runs together the digits of one mask after another.
func noteMasks(masks ...logic.Mask) (text string) {
	for _, m := range masks {
		text += strings.Join(maskNames(m), "")
	}
	return text
}
