package maker

import (
	"math/bits"
	"slices"
)

// digits is a set: bit d-1 stands for digit d.
type digits uint16

func (d digits) count() int     { return bits.OnesCount16(uint16(d)) }
func (d digits) single() bool   { return d&(d-1) == 0 }
func (d digits) lowest() digits { return d & -d }
func (d digits) value() int     { return bits.TrailingZeros16(uint16(d)) + 1 }

// A layout says which cells must differ. Cells are numbered in reading order.
type layout struct {
	size    int
	all     digits
	units   [][]int
	unitsOf [][]int   // by cell
	peers   [][]uint8 // by cell
}

func newLayout(size int, regions []int, extra [][]int) *layout {
	l := &layout{size: size, all: 1<<size - 1, units: make([][]int, 3*size), unitsOf: make([][]int, size*size)}
	l.peers = make([][]uint8, size*size)
	for cell, region := range regions {
		for _, u := range []int{cell / size, size + cell%size, 2*size + region} {
			l.units[u] = append(l.units[u], cell)
		}
	}
	l.units = append(l.units, extra...)
	for u, unit := range l.units {
		for _, cell := range unit {
			l.unitsOf[cell] = append(l.unitsOf[cell], u)
			for _, peer := range unit {
				if peer != cell && !slices.Contains(l.peers[cell], uint8(peer)) {
					l.peers[cell] = append(l.peers[cell], uint8(peer))
				}
			}
		}
	}
	return l
}

// A board holds each cell's candidates. Every deduction on it stays open, or is
// overtaken by others, as candidates go; so their order does not affect where they end.
type board struct {
	*layout
	cells   [MaxSize * MaxSize]digits
	changed bool
	broken  bool // a cell has no digit, or a digit no place
}

func (l *layout) board(clues []uint8) *board {
	b := new(board)
	b.setUp(l, clues)
	return b
}

// setUp makes b the position with the given clues, of which 0 is none. They must not clash.
func (b *board) setUp(l *layout, clues []uint8) {
	b.layout, b.broken = l, false
	for cell := range l.unitsOf {
		b.cells[cell] = l.all
	}
	var taken [4 * MaxSize]digits // by unit
	for cell, d := range clues {
		if d != 0 {
			b.cells[cell] = 1 << (d - 1)
			for _, u := range l.unitsOf[cell] {
				taken[u] |= b.cells[cell]
			}
		}
	}
	for cell, d := range clues {
		if d == 0 {
			var seen digits
			for _, u := range l.unitsOf[cell] {
				seen |= taken[u]
			}
			b.keep(cell, ^seen)
		}
	}
}

// keep leaves a cell only the candidates in d, and follows up a naked single.
func (b *board) keep(cell int, d digits) {
	if b.cells[cell]&^d == 0 {
		return
	}
	d &= b.cells[cell]
	b.cells[cell], b.changed, b.broken = d, true, b.broken || d == 0
	if b.broken || !d.single() {
		return
	}
	for _, peer := range b.peers[cell] {
		if b.cells[peer]&d != 0 {
			b.keep(int(peer), ^d)
		}
	}
}

// A deduction removes candidates that no solution has.
type deduction func(*board)

// deduce applies hidden singles and the given deductions until none has any effect.
func (b *board) deduce(more ...deduction) {
	for going := true; going; {
		going = b.advance(more)
	}
}

// advance applies the first deduction that has an effect, and reports whether to go on.
func (b *board) advance(more []deduction) bool {
	b.changed = false
	b.hiddenSingles()
	for _, apply := range more {
		if !b.changed {
			apply(b)
		}
	}
	return b.changed && !b.broken
}

// fills reports whether singles and the given deductions leave a cell one candidate.
func (b *board) fills(cell int, more ...deduction) bool {
	for going := true; going && !b.cells[cell].single(); {
		going = b.advance(more)
	}
	return b.cells[cell].single()
}

func (b *board) hiddenSingles() {
	for _, unit := range b.units {
		var once, twice, placed digits
		for _, cell := range unit {
			d := b.cells[cell]
			if once, twice = once|d, twice|once&d; d.single() {
				placed |= d
			}
		}
		if b.broken = b.broken || once != b.all; once == twice|placed {
			continue
		}
		for _, cell := range unit {
			if d := b.cells[cell] &^ twice; d != 0 {
				b.keep(cell, d.lowest())
			}
		}
	}
}

// places returns, for each digit, the set of positions in the unit where it can go.
func (b *board) places(unit []int) (places [MaxSize]digits) {
	for i, cell := range unit {
		for rest := b.cells[cell]; rest != 0; rest &= rest - 1 {
			places[rest.value()-1] |= 1 << i
		}
	}
	return places
}

// lockedCandidates removes a digit from the rest of a unit that holds all its places in another.
func (b *board) lockedCandidates() {
	for _, unit := range b.units {
		for d, places := range b.places(unit) {
			if places.single() {
				continue
			}
			for _, other := range b.unitsOf[unit[places.value()-1]] {
				rest := places
				for rest != 0 && slices.Contains(b.unitsOf[unit[rest.value()-1]], other) {
					rest &= rest - 1
				}
				if rest != 0 {
					continue
				}
				for _, cell := range b.units[other] {
					if !slices.Contains(unit, cell) {
						b.keep(cell, ^(1 << d))
					}
				}
			}
		}
	}
}

// pairs applies naked and hidden pairs.
func (b *board) pairs() {
	for _, unit := range b.units {
		places := b.places(unit)
		for i := range b.size {
			if b.cells[unit[i]].count() != 2 && places[i].count() != 2 {
				continue
			}
			for j := range i {
				if pair := b.cells[unit[i]]; pair == b.cells[unit[j]] && pair.count() == 2 {
					for k, cell := range unit {
						if k != i && k != j {
							b.keep(cell, ^pair)
						}
					}
				}
				if places[i] == places[j] && places[i].count() == 2 {
					for rest := places[i]; rest != 0; rest &= rest - 1 {
						b.keep(unit[rest.value()-1], 1<<i|1<<j)
					}
				}
			}
		}
	}
}

// tightest returns the first of the open cells with the fewest candidates, or -1.
func (b *board) tightest() int {
	best, fewest := -1, MaxSize+1
	for cell := range b.unitsOf {
		if n := b.cells[cell].count(); n > 1 && n < fewest {
			best, fewest = cell, n
		}
	}
	return best
}

// solvedBy reports whether singles and the given deductions fill the board.
func (b *board) solvedBy(more ...deduction) bool {
	b.deduce(more...)
	return b.tightest() < 0
}

// strays searches for a solution other than the given one, and reports whether it found one
// within so many guesses. Singles must have been applied. It spoils b.
func (b *board) strays(solution []digits, guesses *int) bool {
	cell := b.tightest()
	if cell < 0 {
		return !slices.Equal(b.cells[:len(solution)], solution)
	}
	// The given solution's digit comes last, since any other that works ends the search.
	for _, rest := range []digits{b.cells[cell] &^ solution[cell], b.cells[cell] & solution[cell]} {
		for ; rest != 0 && *guesses > 0; rest &= rest - 1 {
			*guesses--
			before := *b
			b.keep(cell, rest.lowest())
			if b.deduce(); !b.broken && b.strays(solution, guesses) {
				return true
			}
			*b = before
		}
	}
	return false
}
