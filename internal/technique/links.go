package technique

import (
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
)

// What the named chains share, from skyscrapers to alternating inference chains. Two
// nodes have a strong link if one of them must be true, and a weak link if they cannot
// both be. Take them in turn, from a strong link to a strong link:
//
//	a = b - c = d
//
// If a is false then b is true, so c is false, so d is true. One of a and d is true, and
// whatever conflicts with both is false. If d also has a weak link to a, the chain is a
// loop, and the same holds for the two ends of each of its weak links.
//
// Chains holds the nodes from a off to d on, and a loop then repeats its first link.
// Pattern holds their candidates, and Units those of the strong links.

// The Details of a named chain. A loop that has a group is "grouped" and then its own.
const (
	Grouped           = "grouped"            // some node has several cells
	Dual              = "dual"               // two chains turn on the same box
	ContinuousLoop    = "continuous loop"    // its ends have a weak link
	DiscontinuousLoop = "discontinuous loop" // its ends are the same node, which is true
)

// A node is a digit in one cell, or in any of a group: cells that share a box and a line.
type node struct {
	cells logic.CellSet
	sees  logic.CellSet // the digit's other places that see them all
	digit int
}

func newNode(cells, places logic.CellSet, digit int) node {
	return node{cells, cells.SeenByAll().And(places), digit}
}

// excludes reports whether the nodes have a weak link.
func (a *node) excludes(b *node) bool {
	if a.digit == b.digit {
		return b.cells.Within(a.sees)
	}
	return a.cells == b.cells && !a.cells.Several()
}

// addVictims adds the candidates that conflict with both nodes, and reports whether there are any.
func (l *layers) addVictims(p *logic.Position, a, b *node) (found bool) {
	add := func(digit int, cells logic.CellSet) {
		if !cells.Empty() {
			l[digit], found = l[digit].Or(cells), true
		}
	}
	aloneA, aloneB := !a.cells.Several(), !b.cells.Several()
	if aloneA && a.cells == b.cells {
		for digit := range (p.Digits(a.cells.First()) &^ (1<<a.digit | 1<<b.digit)).All() {
			add(digit, a.cells)
		}
	}
	if a.digit == b.digit {
		add(a.digit, a.sees.And(b.sees))
		return found
	}
	if aloneA {
		add(b.digit, a.cells.And(b.sees))
	}
	if aloneB {
		add(a.digit, b.cells.And(a.sees))
	}
	return found
}

// A strongLink is two nodes that make up a slot.
type strongLink struct {
	from, to node
	slot     logic.Slot
}

func (l *strongLink) reversed() strongLink { return strongLink{l.to, l.from, l.slot} }

func (l *strongLink) grouped() bool { return l.from.cells.Several() || l.to.cells.Several() }

// cellLink returns the link in a cell of two candidates, from the given one.
func cellLink(p *logic.Position, places *layers, cell, digit int) strongLink {
	end := func(digit int) node { return node{logic.Only(cell), logic.Peers(cell).And(places[digit]), digit} }
	return strongLink{end(digit), end((p.Digits(cell) &^ (1 << digit)).First()), logic.CellSlot(cell)}
}

// appendUnitLinks appends the strong links for a digit in the units from first on.
func appendUnitLinks(list []strongLink, p *logic.Position, digit int, first logic.Unit, groups bool) []strongLink {
	places := p.CellsFor(digit)
	for u := first; u < logic.NumUnits; u++ {
		all := p.Marks[u.Slot(digit)]
		add := func(part logic.Mask) {
			list = append(list, strongLink{newNode(u.CellsAt(part), places, digit), newNode(u.CellsAt(all&^part), places, digit), u.Slot(digit)})
		}
		switch n := all.Len(); {
		case n == 2:
			add(all & -all)
		case n > 2 && groups:
			var buffer [6]logic.Mask
			for _, part := range appendHalves(buffer[:0], u, all) {
				add(part)
			}
		}
	}
	return list
}

// appendHalves appends one half of each way to split some positions of a unit into two nodes.
func appendHalves(list []logic.Mask, u logic.Unit, all logic.Mask) []logic.Mask {
	parts := append(make([]logic.Mask, 0, 6), thirds[runs][:]...)
	if u.Kind() == logic.Boxes {
		parts = append(parts, thirds[strides][:]...)
	}
	for _, third := range parts {
		half, rest := all&third, all&^third
		if half != 0 && rest != 0 && !slices.Contains(list, rest) && !slices.Contains(list, half) &&
			slices.ContainsFunc(parts, func(other logic.Mask) bool { return rest&^other == 0 }) {
			list = append(list, half)
		}
	}
	return list
}

// citeChain adds a chain to the step's evidence.
func (s *Search) citeChain(path []strongLink, loop bool) {
	links := make([]logic.Link, 0, 2*len(path)+1)
	indices := make([]int, 2*len(path))
	var last *node
	add := func(n *node, on bool, within logic.Slot) {
		link := logic.Link{Candidate: logic.At(n.cells.First(), n.digit), On: on}
		if n.cells.Several() {
			link.Group = s.appendCandidates(nil, n.cells, 1<<n.digit)[1:]
		}
		if before := len(links) - 1; before >= 0 {
			indices[before] = before
			link.From = indices[before : before+1 : before+1]
			if on && !within.IsCell() {
				link.InUnit, link.Unit = true, within.Unit()
			} else if !on && last.digit == n.digit {
				link.Unit, link.InUnit = sharedUnit(last.cells.Or(n.cells))
			}
		}
		for cell := range n.cells.All() {
			if c := logic.At(cell, n.digit); !slices.Contains(s.step.Pattern, c) {
				s.step.Pattern = append(s.step.Pattern, c)
			}
		}
		links, last = append(links, link), n
	}
	for i := range path {
		add(&path[i].from, false, 0)
		add(&path[i].to, true, path[i].slot)
		citeUnitOf(s.step, path[i].slot)
	}
	if loop {
		add(&path[0].from, false, 0)
	}
	s.step.Chains = append(s.step.Chains, links)
}

// sharedUnit returns a unit that holds all the cells: a line, if one does.
func sharedUnit(cells logic.CellSet) (unit logic.Unit, ok bool) {
	if cells.Empty() {
		return 0, false
	}
	for u := range logic.SharedUnits(cells) {
		unit, ok = u, true
	}
	return unit, ok
}

// groupedDetail returns Grouped if any of the links has a group.
func groupedDetail(path []strongLink) string {
	for i := range path {
		if path[i].grouped() {
			return Grouped
		}
	}
	return ""
}

// An openChain is a named chain as a step holds it, without the link that closes a loop.
type openChain struct {
	links []logic.Link // off, on, off, on and so on
	loop  bool
}

// openChains returns the chains of a step, or nil unless they all have that shape.
func openChains(s *logic.Step) (chains []openChain) {
	for _, links := range s.Chains {
		n := len(links)
		if n < 4 || !isLine(links) || n%2 == 1 && !sameNode(links[0], links[n-1]) {
			return nil
		}
		for i, l := range links {
			if l.On != (i%2 == 1) {
				return nil
			}
		}
		chains = append(chains, openChain{links[:n&^1], n%2 == 1})
	}
	return chains
}

func candidatesOf(a, b logic.Link) []logic.Candidate {
	return slices.Concat(a.Candidates(), b.Candidates())
}

// noteOpenChains writes a step's chains under a title, which its Detail qualifies.
func noteOpenChains(title string) func(*logic.Step) string {
	return func(s *logic.Step) string {
		if openChains(s) == nil {
			return ""
		}
		var written []string
		for _, links := range s.Chains {
			written = append(written, eurekaAlone(links))
		}
		return titled(detailed(title, s), strings.Join(written, " & "))
	}
}

// detailed adds a step's Detail to a name, as in "W-Wing (grouped)".
func detailed(name string, s *logic.Step) string {
	if s.Detail == "" {
		return name
	}
	return name + " (" + s.Detail + ")"
}
