package engine

import "slices"

// An equation says that the terms add up to total. No cell has two.
type equation struct {
	terms []term
	total int64
}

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

	// What propagate last saw of the open cells:
	span
	open int
}

// addSums adds a propagator for each equation.
func (b *board) addSums(equations []equation) {
	var cells []Cell
	var blocks []block
	for _, e := range equations {
		if !b.spend(10 * len(e.terms)) {
			return
		}
		cells, blocks = cells[:0], blocks[:0]
		for _, t := range e.terms {
			cells = append(cells, t.cell)
		}
		kept := b.lasting(cells)
		for start := 0; start < len(kept); {
			end := start + b.gatherBlock(e.terms[start:])
			for i := start; i < end; i++ {
				kept[i] = e.terms[i].cell
			}
			blocks = append(blocks, block{cells: kept[start:end], weight: int64(e.terms[start].weight)})
			start = end
		}
		if len(blocks) == 1 && blocks[0].weight*e.total > 0 && blocks[0].weight*blocks[0].weight == 1 && max(e.total, -e.total) < 1000 {
			b.propagators = append(b.propagators, &cage{kept, int(blocks[0].weight * e.total)})
			continue
		}
		b.propagators = append(b.propagators, &linear{kept, slices.Clone(blocks), e.total})
	}
}

// gatherBlock moves to the front terms that make a block with the first, and returns
// their number.
func (b *board) gatherBlock(terms []term) int {
	n := 1
	for i := 1; i < len(terms) && n < b.size; i++ {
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
	var few [3]term
	var last *block
	open := 0
	for i := range l.blocks {
		k := &l.blocks[i]
		digits := b.scratch[0][:0]
		var placed Digits
		for _, c := range k.cells {
			d := b.digits[c]
			if d.single() {
				placed, rest = placed|d, rest-k.weight*int64(d.min())
				continue
			}
			if open < len(few) {
				few[open] = term{c, int32(k.weight)}
			}
			digits, open = append(digits, d), open+1
		}
		if k.open = len(digits); k.open == 0 {
			continue
		}
		last, k.span = k, spanOf(digits, placed)
		low, high := k.weight*int64(k.least), k.weight*int64(k.most)
		least, most = least+min(low, high), most+max(low, high)
	}
	switch {
	case rest < least || rest > most:
		return false
	case open == 0:
		return true
	case open == last.open:
		return rest%last.weight == 0 && b.fitOpen(last.cells, int(rest/last.weight))
	case open <= len(few) && !slices.ContainsFunc(few[:open], func(t term) bool { return t.weight*t.weight != 1 }):
		return b.fitFew(few[:open], int(rest))
	}
	for i := range l.blocks {
		if k := &l.blocks[i]; k.open > 0 && !k.narrow(b, rest-least, most-rest) {
			return false
		}
	}
	return true
}

// narrow fits the block into a sum that has the given room above its least and below its most.
func (k *block) narrow(b *board, above, below int64) bool {
	if k.weight < 0 {
		above, below = below, above
	}
	if scale := max(k.weight, -k.weight); scale > 1 {
		above, below = above/scale, below/scale
	}
	if min(above, below) >= int64(b.size) {
		return true
	}
	allowed := k.within(int(min(above, maxSize)), int(min(below, maxSize)))
	for _, c := range k.cells {
		if !b.digits[c].single() && !b.keep(c, allowed) {
			return false
		}
	}
	return true
}

// fitOpen is fitCage for those of the cells that have several candidates.
func (b *board) fitOpen(cells []Cell, sum int) bool {
	open := make([]Cell, 0, maxSize)
	for _, c := range cells {
		if !b.digits[c].single() {
			open = append(open, c)
		}
	}
	return b.fitCage(open, sum)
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
		dx, dy := b.fitTwo(x, y, b.digits[x.cell]&^(d&notX), b.digits[y.cell]&^(d&notY), total-int(z.weight)*d.min())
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
