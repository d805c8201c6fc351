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

	singles []Cell  // the cells that have come down to one candidate since nothing was due
	placed  int     // how many of those have had their digit taken from their peers
	changed cellSet // cells whose arcs are due
	due     agenda

	narrowings int
	emptied    []Cell // the last cell to lose all its candidates, if any
	suspects   []Cell // the singles at the last contradiction, until the board next changes

	scratch [5][32]Digits      // 0 to 2 for propagators, 3 and 4 for cages and fitSum
	wide    [2][maxSize]uint64 // for fitCombinations
}

// A roster is the propagators in use.
type roster struct {
	propagators  []propagator // the first that is due runs first
	share        int          // how many of them have one bit in an agenda
	readers      []agenda     // by cell: due when it is placed
	watchers     []agenda     // by cell: those that are also due when it loses a candidate
	strengthened bool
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
	for w := range p.words {
		b.open[w] = 1<<min(area-64*w, 64) - 1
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
	b.readers, b.due = make([]agenda, len(b.digits)), agenda{}
	if b.watchers = b.readers; b.strengthened {
		b.watchers = make([]agenda, len(b.digits))
	}
	b.share = 1 + len(b.propagators)/agendaBits
	for i, p := range b.propagators {
		bit := i / b.share
		b.due.put(bit)
		_, lazy := p.(*hint)
		for _, c := range p.cells() {
			if b.readers[c].put(bit); b.strengthened && !lazy {
				b.watchers[c].put(bit)
			}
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

// start takes in the clues. They are many, and all is due anyway, so it places them digit by digit
// and not through narrow.
func (b *board) start() bool {
	var clues Digits
	var barred [maxSize + 1]cellSet // by digit
	for c, d := range b.digits {
		if !d.single() {
			continue
		}
		if d == 0 || barred[d.Min()].has(Cell(c)) {
			return false
		}
		clues |= d
		b.open.remove(Cell(c))
		for w, peers := range b.peersOf(Cell(c)) {
			barred[d.Min()][w] |= peers
		}
	}
	for ; clues != 0; clues &= clues - 1 {
		for w, set := range barred[clues.Min()][:b.words] {
			for set &= b.open[w]; set != 0; set &= set - 1 {
				b.digits[firstCell(w, set)] &^= clues.lowest()
			}
		}
	}
	for c, d := range b.digits {
		if d.single() && b.open.has(Cell(c)) {
			if d == 0 {
				return false
			}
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
	ok := b.settle()
	if !ok {
		b.suspects, b.changed, b.due = b.singles, cellSet{}, agenda{}
	}
	b.singles, b.placed = b.singles[:0], 0
	return ok
}

// settle does the cheapest of what is due, again and again.
func (b *board) settle() bool {
	for b.placeSingles() && b.followArcs() {
		for before := b.narrowings; b.narrowings == before && b.placed == len(b.singles); {
			if bit := b.due.first(); bit < 0 || !b.runDue(bit) {
				return bit < 0
			}
		}
	}
	return false
}

// runDue runs the propagators of one bit. Their own changes do not make them due
// again, until those place a digit.
func (b *board) runDue(bit int) bool {
	for _, p := range b.propagators[bit*b.share : min(bit*b.share+b.share, len(b.propagators))] {
		if !b.spend(10) || !p.propagate(b) {
			return false
		}
	}
	b.due.remove(bit)
	return true
}

// placeSingles takes each new single's digit from its peers.
func (b *board) placeSingles() bool {
	digits := b.digits
	for ; b.placed < len(b.singles); b.placed++ {
		c := b.singles[b.placed]
		b.open.remove(c)
		b.due.add(&b.readers[c])
		b.work += 10
		digit := digits[c]
		for w, peers := range b.peersOf(c) {
			for peers &= b.open[w]; peers != 0; peers &= peers - 1 {
				if peer := firstCell(w, peers); digits[peer]&digit != 0 && !b.narrow(peer, ^digit) {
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
		// The lowest and highest digits mostly support all that any does, so they go first.
		own := b.digits[c]
		low, high := own.Min()&31, own.max()&31
		for _, a := range b.arcs[c] {
			lacking := b.digits[a.to] &^ (a.supports[low]&^(only(low)&a.differ) | a.supports[high]&^(only(high)&a.differ))
			for rest := own &^ (only(low) | only(high)); rest != 0 && lacking != 0; rest &= rest - 1 {
				lacking &^= a.supports[rest.Min()&31] &^ (rest.lowest() & a.differ)
			}
			if !b.spend(3) || lacking != 0 && !b.narrow(a.to, ^lacking) {
				return false
			}
		}
		w = -1
	}
	return true
}
