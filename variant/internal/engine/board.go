package engine

import (
	"context"
	"math/bits"

	"github.com/sudoku/sudoku/internal/busy"
)

// A propagator removes candidates that its constraint rules out.
type propagator interface {
	// cells returns the cells that it reads.
	cells() []Cell
	// propagate narrows b, and reports false if the constraint cannot be met. It may
	// leave any candidate, but must judge exactly when its cells have one each.
	propagate(b *board) bool
}

// A scope gives a propagator its cells.
type scope []Cell

func (s scope) cells() []Cell { return s }

// An agenda has a bit for each propagator, or for each few if there are too many.
type agenda [4]uint64

const agendaBits = 64 * len(agenda{})

func (a *agenda) add(b *agenda) {
	a[0] |= b[0]
	a[1] |= b[1]
	a[2] |= b[2]
	a[3] |= b[3]
}

// first returns the lowest bit, or -1.
func (a *agenda) first() int {
	for w, set := range a {
		if set != 0 {
			return 64*w + bits.TrailingZeros64(set)
		}
	}
	return -1
}

func (a *agenda) put(bit int)    { a[bit>>6&3] |= 1 << (bit & 63) }
func (a *agenda) remove(bit int) { a[bit>>6&3] &^= 1 << (bit & 63) }

// An arc is one direction of a pair.
type arc struct {
	supports *supports
	to       Cell
	differ   Digits // all ones if the cells are peers
}

// A board is a Problem's candidates at some point in a search.
type board struct {
	*Problem
	clock
	digits []Digits // by cell
	open   cellSet  // cells whose digit has not been taken from their peers

	roster
	arcs [][]arc // by cell; nil without pairs

	singles []Cell  // open cells with one candidate
	changed cellSet // cells whose arcs are due
	due     agenda

	narrowings int
	emptied    []Cell // the last cell to lose all its candidates, if any
	culprit    []Cell // the cells of the last constraint to fail
	clash      [2]Cell
	scratch    [4][maxSize + 1]Digits // 0 and 1 for propagators, 2 and 3 for fitSum
}

// A roster is the propagators in use.
type roster struct {
	propagators []propagator // the first that is due runs first
	share       int          // how many of them have one bit in an agenda
	watchers    []agenda     // by cell
}

// A clock watches the context while work is done.
type clock struct {
	ctx      context.Context
	work     int64 // in steps of some nanoseconds
	nextLook int64
	err      error
}

const workBetweenLooks = 20_000

// spend adds to the work, and reports whether to go on.
func (c *clock) spend(work int) bool {
	c.work += int64(work)
	return c.work < c.nextLook || c.look()
}

func (c *clock) look() bool {
	if c.err = busy.Err(c.ctx); c.err == nil {
		c.nextLook = c.work + workBetweenLooks
	}
	return c.err == nil
}

func newBoard(ctx context.Context, p *Problem) *board {
	area := len(p.allowed)
	b := &board{Problem: p, clock: clock{ctx: ctx}, digits: p.allowed, singles: make([]Cell, 0, area)}
	for c := range Cell(area) {
		b.open.add(c)
	}
	b.changed = b.open
	b.linkPairs()
	b.propagators = make([]propagator, 0, len(p.units)+len(p.sums)+len(p.others))
	for _, e := range p.sums {
		if b.spend(0) {
			b.propagators = append(b.propagators, b.newSum(e))
		}
	}
	b.propagators = append(b.propagators, p.others...)
	units := make([]unit, len(p.units))
	for i, cells := range p.units {
		units[i].scope = cells
		b.propagators = append(b.propagators, &units[i])
	}
	b.watch()
	return b
}

func (b *board) linkPairs() {
	if len(b.pairs) == 0 {
		return
	}
	degree := make([]int, len(b.digits))
	for _, p := range b.pairs {
		degree[p.a]++
		degree[p.b]++
	}
	b.arcs = make([][]arc, len(b.digits))
	room := make([]arc, 2*len(b.pairs))
	for c, n := range degree {
		b.arcs[c], room = room[:0:n], room[n:]
	}
	for _, p := range b.pairs {
		var differ Digits
		if b.arePeers(p.a, p.b) {
			differ = b.all
		}
		b.arcs[p.a] = append(b.arcs[p.a], arc{&p.table.forward, p.b, differ})
		b.arcs[p.b] = append(b.arcs[p.b], arc{&p.table.backward, p.a, differ})
	}
}

// watch tells each cell which propagators read it, and makes them all due.
func (b *board) watch() {
	b.watchers, b.due = make([]agenda, len(b.digits)), agenda{}
	b.share = 1 + len(b.propagators)/agendaBits
	for i, p := range b.propagators {
		bit := i / b.share
		b.due.put(bit)
		for _, c := range p.cells() {
			b.watchers[c].put(bit)
		}
	}
}

// A position is all that changes on a board, at a time when nothing is due.
type position struct {
	digits []Digits
	open   cellSet
}

// position appends the digits to room.
func (b *board) position(room []Digits) position { return position{append(room, b.digits...), b.open} }

func (b *board) restore(p position) {
	copy(b.digits, p.digits)
	b.open = p.open
}

// start takes in the clues.
func (b *board) start() bool {
	for c, d := range b.digits {
		if d == 0 {
			return false
		}
		if d.single() {
			b.singles = append(b.singles, Cell(c))
		}
	}
	return b.propagate()
}

// keep leaves in c only the digits, and reports whether any are left.
func (b *board) keep(c Cell, digits Digits) bool {
	return b.digits[c]&^digits == 0 || b.narrow(c, digits)
}

// narrow is keep for a cell that loses a candidate.
func (b *board) narrow(c Cell, digits Digits) bool {
	b.narrowings++
	digits &= b.digits[c]
	if digits.single() {
		if digits == 0 {
			b.emptied = append(b.emptied[:0], c)
			return false
		}
		b.singles = append(b.singles, c)
	}
	b.digits[c] = digits
	b.changed.add(c)
	b.due.add(&b.watchers[c])
	return true
}

// keepEach is keep for each of the cells, with digits at the same index.
func (b *board) keepEach(cells []Cell, digits []Digits) bool {
	for i, c := range cells {
		if !b.keep(c, digits[i]) {
			return false
		}
	}
	return true
}

// propagate narrows the board until nothing is due. It reports false at a
// contradiction, and when the context has ended.
func (b *board) propagate() bool {
	for b.placeSingles() && b.followArcs() {
		if len(b.singles) > 0 {
			continue
		}
		bit := b.due.first()
		if bit < 0 {
			return true
		}
		if !b.runDue(bit) {
			break
		}
	}
	b.singles, b.changed, b.due = b.singles[:0], cellSet{}, agenda{}
	return false
}

// runDue runs the propagators of one bit. Their own changes do not make them due
// again, until those place a digit.
func (b *board) runDue(bit int) bool {
	for _, p := range b.propagators[bit*b.share : min(bit*b.share+b.share, len(b.propagators))] {
		if !b.spend(10) || !p.propagate(b) {
			b.culprit = p.cells()
			return false
		}
	}
	b.due.remove(bit)
	return true
}

// placeSingles takes each new single's digit from its peers.
func (b *board) placeSingles() bool {
	digits := b.digits
	for len(b.singles) > 0 {
		c := b.singles[len(b.singles)-1]
		b.singles = b.singles[:len(b.singles)-1]
		b.open[c/64] &^= 1 << (c % 64)
		b.due.add(&b.watchers[c])
		b.work += 10
		digit := digits[c]
		for w, peers := range b.peersOf(c) {
			for peers &= b.open[w]; peers != 0; peers &= peers - 1 {
				if peer := firstCell(w, peers); digits[peer]&digit != 0 && !b.narrow(peer, ^digit) {
					b.clash, b.culprit = [2]Cell{c, peer}, b.clash[:]
					return false
				}
			}
		}
	}
	return true
}

// followArcs keeps in the partners of changed cells only the digits that have support.
func (b *board) followArcs() bool {
	if b.arcs == nil {
		return true
	}
	for w := 0; w < b.words; w++ {
		if b.changed[w] == 0 {
			continue
		}
		c := firstCell(w, b.changed[w])
		b.changed[w] &= b.changed[w] - 1
		for _, a := range b.arcs[c] {
			lacking := b.digits[a.to]
			for rest := b.digits[c]; rest != 0 && lacking != 0; rest &= rest - 1 {
				lacking &^= a.supports[rest.Min()&31] &^ (rest.lowest() & a.differ)
			}
			if !b.spend(3) || lacking != 0 && !b.narrow(a.to, ^lacking) {
				b.clash, b.culprit = [2]Cell{c, a.to}, b.clash[:]
				return false
			}
		}
		w = -1
	}
	return true
}
