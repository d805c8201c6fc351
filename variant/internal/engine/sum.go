package engine

import (
	"math"
	"slices"
)

// An equation says that the terms add up to total. No cell has two, and its length is
// the sum of their weights without signs.
type equation struct {
	terms []term
	total int64
}

func (e equation) length() (sum int32) {
	for _, t := range e.terms {
		sum += abs(t.weight)
	}
	return sum
}

func abs[N int32 | int64](n N) N { return max(n, -n) }

type term struct {
	cell   Cell
	weight int32
}

// A linear is the propagator of an equation. Its cells are in blocks.
type linear struct {
	scope
	blocks []block
	total  int64
}

// A block is some peers that have the same weight.
type block struct {
	cells  []Cell
	weight int64

	// What sort last saw:
	span          // of the open cells
	opens  []Cell // has those at its start
	open   int
	placed int // the sum of the others
}

// newSum returns the propagator of an equation, whose terms it reorders.
func (b *board) newSum(e equation) propagator {
	b.work += int64(10 * len(e.terms))
	var blocks []block
	for rest := e.terms; len(rest) > 0; {
		n := b.gatherBlock(rest)
		if weight := int64(rest[0].weight); n == len(e.terms) && abs(weight) == 1 {
			return &cage{scope: b.cellsOf(rest), sum: int(min(max(weight*e.total, 0), math.MaxInt16))}
		}
		blocks, rest = append(blocks, block{weight: int64(rest[0].weight), open: n}), rest[n:]
	}
	cells := b.cellsOf(e.terms)
	l := &linear{cells, blocks, e.total}
	for i, k := range blocks {
		blocks[i].cells, blocks[i].opens, cells = cells[:k.open], b.reserve(k.open), cells[k.open:]
	}
	return l
}

func (b *board) cellsOf(terms []term) []Cell {
	cells := b.reserve(len(terms))
	for i, t := range terms {
		cells[i] = t.cell
	}
	return cells
}

// gatherBlock moves to the front terms that make a large block, and returns their number.
func (b *board) gatherBlock(terms []term) int {
	n := b.growBlock(terms, 1)
	if n == len(terms) || len(terms) < 3 || !b.spend(len(b.units)*b.words) {
		return n
	}
	var alike cellSet
	weight := terms[0].weight
	for _, t := range terms {
		if t.weight == weight {
			alike.add(t.cell)
		}
	}
	var best *cellSet
	sets := b.unitSets()
	for u := range sets {
		if shared := b.shared(&sets[u], &alike); shared > n {
			best, n = &sets[u], shared
		}
	}
	if best == nil {
		return n
	}
	n = 0
	for i, t := range terms {
		if t.weight == weight && best.has(t.cell) {
			terms[n], terms[i] = t, terms[n]
			n++
		}
	}
	return b.growBlock(terms, n)
}

// growBlock adds what terms it can to the block of the first n, and returns its length.
func (b *board) growBlock(terms []term, n int) int {
	for i := n; i < len(terms) && n < b.size; i++ {
		t := terms[i]
		if !slices.ContainsFunc(terms[:n], func(u term) bool { return u.weight != t.weight || !b.arePeers(u.cell, t.cell) }) {
			terms[n], terms[i] = t, terms[n]
			n++
		}
	}
	b.work += int64(len(terms))
	return n
}

func (l *linear) propagate(b *board) bool {
	b.work += int64(3 * len(l.scope))
	rest := l.total // what the open cells add up to
	var least, most int64
	var last *block
	open := 0
	for i := range l.blocks {
		k := &l.blocks[i]
		k.sort(b)
		if rest -= k.weight * int64(k.placed); k.open == 0 {
			continue
		}
		low, high := k.weight*int64(k.least), k.weight*int64(k.most)
		last, open, least, most = k, open+k.open, least+min(low, high), most+max(low, high)
	}
	switch {
	case rest < least || rest > most:
		return false
	case open == 0:
		return true
	case open == last.open:
		g := cage{scope: last.cells, sum: int(rest/last.weight) + last.placed}
		return rest%last.weight == 0 && g.propagate(b)
	case open <= 3:
		few := make([]term, 0, 3)
		for i := range l.blocks {
			k := &l.blocks[i]
			for _, c := range k.opens[:k.open] {
				if abs(k.weight) == 1 {
					few = append(few, term{c, int32(k.weight)})
				}
			}
		}
		if len(few) == open {
			return b.fitFew(few, int(rest))
		}
	}
	for i := range l.blocks {
		if k := &l.blocks[i]; k.open > 0 && !k.narrow(b, rest-least, most-rest) {
			return false
		}
	}
	return true
}

// sort tells the block's open cells from the others, without a branch, and bounds their sum.
func (k *block) sort(b *board) {
	digits, candidates := b.digits, &b.scratch[0]
	var taken Digits
	open, placed := 0, 0
	for _, c := range k.cells {
		single := digits[c].ifSingle()
		k.opens[open], candidates[open&31] = c, digits[c]
		taken, placed, open = taken|single, placed+single.value(), open+single.missing()
	}
	k.span, k.open, k.placed = spanOf(candidates[:open], taken), open, placed
}

// narrow fits the block into a sum that has the given room above its least and below its most.
func (k *block) narrow(b *board, above, below int64) bool {
	if k.weight < 0 {
		above, below = below, above
	}
	if scale := abs(k.weight); scale > 1 {
		above, below = above/scale, below/scale
	}
	if min(above, below) >= int64(b.size-1) {
		return true
	}
	for _, c := range k.opens[:k.open] {
		if !b.keep(c, k.within(b.digits[c], int(min(above, maxSize)), int(min(below, maxSize)))) {
			return false
		}
	}
	return true
}

// fitFew keeps just the digits with which two or three terms of weight 1 or -1 make total.
func (b *board) fitFew(terms []term, total int) bool {
	x, y := terms[0], terms[1]
	if len(terms) == 2 {
		dx, dy := b.fitTwo(x, y, b.digits[x.cell], b.digits[y.cell], total)
		return b.keep(x.cell, dx) && b.keep(y.cell, dy)
	}
	z := terms[2]
	var inX, inY, inZ Digits
	var notX, notY Digits
	if b.arePeers(z.cell, x.cell) {
		notX = b.all
	}
	if b.arePeers(z.cell, y.cell) {
		notY = b.all
	}
	for rest := b.digits[z.cell]; rest != 0; rest &= rest - 1 {
		d := rest.lowest()
		dx, dy := b.fitTwo(x, y, b.digits[x.cell]&^(d&notX), b.digits[y.cell]&^(d&notY), total-int(z.weight)*d.Min())
		if dx != 0 {
			inX, inY, inZ = inX|dx, inY|dy, inZ|d
		}
	}
	return b.keep(x.cell, inX) && b.keep(y.cell, inY) && b.keep(z.cell, inZ)
}

// fitTwo returns the parts of dx and dy with which x and y make total.
func (b *board) fitTwo(x, y term, dx, dy Digits, total int) (_, _ Digits) {
	total *= int(x.weight)
	if x.weight != y.weight {
		if total == 0 && b.arePeers(x.cell, y.cell) {
			return 0, 0
		}
		dx &= dy.plus(total)
		return dx, dx.plus(-total)
	}
	if total%2 == 0 && b.arePeers(x.cell, y.cell) {
		dx &^= only(total / 2)
	}
	dx &= dy.from(total)
	return dx, dx.from(total)
}
