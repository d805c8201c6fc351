package technique

import (
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
)

// Chains of any length; links.go says how they work. An X-chain keeps to one digit. An
// XY-chain has its strong links in cells of two candidates: if the top left cell here
// is not 1 it is 2, so the next is 3, the next 4, and the last 1. One end is 1, so x,
// which sees both, is not.
//
//	{1,2} . . | {2,3} . . |   .
//	  .   . . |   .   . . |   .
//	----------+-----------+------
//	  x   . . | {3,4} . . | {1,4}
//
// An alternating inference chain (AIC) may use both kinds of strong link, and its ends
// may have different digits.

// A web is the strong links that a kind of chain may use, as a graph to search.
type web struct {
	*Search
	shortest  int  // the fewest strong links that make a chain of this kind
	sameDigit bool // its ends must have the same digit

	nodes  []node
	number [9][]uint16 // the nodes of each digit
	strong [][]hop     // by node
	weak   [][]uint16  // by node

	// The search from one start. Both are by node, and hold unreached where it has not been.
	turnedOn  []hop    // the link by which it is on
	turnedOff []uint16 // the node that turns it off
	queue     []uint16 // the nodes turned off, in order

	found shortlist[route]
	hops  []hop // those of the routes, each from its last to its first
}

// A hop is a strong link between numbered nodes.
type hop struct {
	from, to uint16
	slot     logic.Slot
}

// A route is a range of a web's hops.
type route struct{ start, end int }

const unreached = 1<<16 - 1

func findXChains(s *Search) {
	w := newWeb(s, 2, true)
	links := make([]strongLink, 0, 128)
	for digit := range 9 {
		links = appendUnitLinks(links, s.pos, digit, logic.Boxes, true)
	}
	w.search(links)
}

func findXYChains(s *Search) {
	newWeb(s, 3, true).search(appendCellLinks(make([]strongLink, 0, 32), s.pos))
}

func findAICs(s *Search) {
	links := appendCellLinks(make([]strongLink, 0, 160), s.pos)
	for digit := range 9 {
		links = appendUnitLinks(links, s.pos, digit, logic.Boxes, true)
	}
	newWeb(s, 2, false).search(links)
}

func appendCellLinks(links []strongLink, p *logic.Position) []strongLink {
	places, cells := layersOf(p), p.CellsUpTo(2)
	for cell := range cells.All() {
		links = append(links, cellLink(p, &places, cell, p.Digits(cell).First()))
	}
	return links
}

func newWeb(s *Search, shortest int, sameDigit bool) *web {
	return &web{Search: s, shortest: shortest, sameDigit: sameDigit, found: newShortlist[route](s)}
}

func (w *web) search(links []strongLink) {
	w.spin(links)
	for start := range w.nodes {
		if w.spread(uint16(start)); !w.tick(1 + len(w.queue)/16) {
			return
		}
	}
	var path []strongLink
	w.found.offer(func(r route) {
		path = path[:0]
		for _, h := range slices.Backward(w.hops[r.start:r.end]) {
			path = append(path, strongLink{w.nodes[h.from], w.nodes[h.to], h.slot})
		}
		first, last := &path[0].from, &path[len(path)-1].to
		detail := groupedDetail(path)
		switch {
		case *first == *last:
			detail += " " + DiscontinuousLoop
		case last.excludes(first):
			detail += " " + ContinuousLoop
		}
		w.begin(strings.TrimSpace(detail))
		w.citeChain(path, last.excludes(first))
	})
}

// spin numbers the nodes of the links, and lists the neighbours of each.
func (w *web) spin(links []strongLink) {
	w.nodes = make([]node, 0, 2*len(links))
	hops := make([]hop, 0, 2*len(links))
	for _, grouped := range [2]bool{false, true} { // of chains as long, the search meets a plain one first
		for i := range links {
			if l := &links[i]; l.grouped() == grouped {
				from, to := w.numberOf(&l.from), w.numberOf(&l.to)
				hops = append(hops, hop{from, to, l.slot}, hop{to, from, l.slot})
			}
		}
	}
	n := len(w.nodes)
	w.strong, w.weak = make([][]hop, n), make([][]uint16, n)
	w.turnedOn, w.turnedOff, w.queue = make([]hop, n), make([]uint16, n), make([]uint16, 0, n)
	room := make([]hop, 4*n) // a candidate has four slots
	for i := range w.strong {
		w.turnedOn[i].from, w.turnedOff[i] = unreached, unreached
		w.strong[i] = room[4*i : 4*i : 4*i+4]
	}
	for _, h := range hops {
		w.strong[h.from] = append(w.strong[h.from], h)
	}
	rivals := make([]uint16, 0, 8*n)
	for i := range w.nodes {
		a, start := &w.nodes[i], len(rivals)
		digits := logic.Mask(1) << a.digit
		if !w.sameDigit && !a.cells.Several() {
			digits = w.pos.Digits(a.cells.First())
		}
		for digit := range digits.All() {
			for _, j := range w.number[digit] {
				if a.excludes(&w.nodes[j]) {
					rivals = append(rivals, j)
				}
			}
		}
		w.weak[i] = rivals[start:]
	}
}

func (w *web) numberOf(n *node) uint16 {
	for _, i := range w.number[n.digit] {
		if w.nodes[i].cells == n.cells {
			return i
		}
	}
	i := uint16(len(w.nodes))
	w.nodes, w.number[n.digit] = append(w.nodes, *n), append(w.number[n.digit], i)
	return i
}

// spread supposes that start is off, and follows the links breadth first. A chain never
// comes back to a node, except to end at its start.
func (w *web) spread(start uint16) {
	for _, off := range w.queue {
		w.turnedOff[off] = unreached
		for _, h := range w.strong[off] {
			w.turnedOn[h.to].from = unreached
		}
	}
	w.turnedOff[start], w.queue = start, append(w.queue[:0], start)
	for next, length := 0, 1; next < len(w.queue) && chainCost(length, false) <= w.found.limit; length++ {
		for end := len(w.queue); next < end; next++ {
			for _, h := range w.strong[w.queue[next]] {
				if w.turnedOn[h.to].from != unreached || w.turnedOff[h.to] != unreached && w.passes(start, h.from, h.to) {
					continue
				}
				if w.turnedOn[h.to] = h; length >= w.shortest {
					w.consider(start, h.to, length)
				}
				if h.to != start {
					w.turnOffRivals(start, h)
				}
			}
		}
	}
}

func (w *web) turnOffRivals(start uint16, h hop) {
	for _, rival := range w.weak[h.to] {
		if w.turnedOff[rival] == unreached && (w.turnedOn[rival].from == unreached || !w.passes(start, h.from, rival)) {
			w.turnedOff[rival], w.queue = h.to, append(w.queue, rival)
		}
	}
}

// passes reports whether n comes after start on the way to a node that is off.
func (w *web) passes(start, off, n uint16) bool {
	for off != start {
		on := w.turnedOff[off]
		if n == off || n == on {
			return true
		}
		off = w.turnedOn[on].from
	}
	return false
}

// chainCost puts a chain with groups after the plain ones of its length.
func chainCost(length int, grouped bool) int {
	if grouped {
		return 2*length + 1
	}
	return 2 * length
}

// consider lists the chain that has just reached end, if it removes anything.
func (w *web) consider(start, end uint16, length int) {
	first, last := &w.nodes[start], &w.nodes[end]
	if first.digit != last.digit && (w.sameDigit || !first.cells.Meets(last.sees.Or(last.cells)) && !last.cells.Meets(first.sees)) {
		return
	}
	loop := last.excludes(first)
	if first.digit == last.digit && start != end && !loop && !first.sees.Meets(last.sees) {
		return
	}
	var victims layers
	found, grouped := victims.addVictims(w.pos, first, last), false
	begin := len(w.hops)
	for on := end; ; on = w.turnedOff[w.turnedOn[on].from] {
		h := w.turnedOn[on]
		w.hops = append(w.hops, h)
		grouped = grouped || w.nodes[h.from].cells.Several() || w.nodes[h.to].cells.Several()
		if h.from == start {
			break
		}
		if loop && victims.addVictims(w.pos, &w.nodes[h.from], &w.nodes[w.turnedOff[h.from]]) {
			found = true
		}
	}
	if found {
		if r := w.found.admit(&victims, chainCost(length, grouped)); r != nil {
			*r = route{begin, len(w.hops)}
			return
		}
	}
	w.hops = w.hops[:begin]
}

// sayAlternating is sayChains, but leads on from the contradiction of a discontinuous loop.
func sayAlternating(s *logic.Step) string {
	chains := openChains(s)
	if len(chains) != 1 {
		return ""
	}
	first, last := chains[0].links[0], chains[0].links[len(chains[0].links)-1]
	switch digit := digitName(last.Candidate); {
	case !sameNode(first, last):
		return sayChains(s)
	case len(last.Group) > 0:
		return sayChains(s) + "; hence " + statement(last) + ", and " + seenFrom(s, last.Candidates())
	default:
		return sayChains(s) + "; hence " + cellName(last.Candidate) + " can keep only " + digit + ", and no cell that sees it can be " + digit
	}
}

// nudgeAlternating takes the chain's name with its article.
func nudgeAlternating(name string) func(*logic.Step) string {
	return func(s *logic.Step) string {
		chains := openChains(s)
		if len(chains) != 1 {
			return ""
		}
		first, last := chains[0].links[0], chains[0].links[len(chains[0].links)-1]
		from, to := region(first.Candidates()), region(last.Candidates())
		what := lookFor(name, candidatesOf(first, last), "")
		switch {
		case chains[0].loop:
			return lookFor(name, nil, "") + " that forms a loop through " + region(s.Pattern)
		case from == to:
			return lookFor(name, nil, "") + " that starts and ends in " + from
		}
		return what + " from " + from + " to " + to
	}
}
