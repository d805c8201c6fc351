package kernel

import "math/bits"

// The portable engine keeps one word for each digit and band (three rows), an idea
// from JCZSolve by zhouyundong. Bit 10*row+column is set where the digit can go.
// The tenth bit of each row is a guard, so that one addition tests all three rows.
const (
	firstColumn = 1 | 1<<10 | 1<<20
	wholeBand   = 0x1ff * firstColumn
	guards      = 0x200 * firstColumn
)

// bands is a set of cells.
type bands [3]uint32

// A node is a board in the portable search.
type node struct {
	digits [9]struct {
		places bands // may still include cells that another digit has taken
		taken  bands
	}
	open    bands  // the cells that no digit has taken
	pairs   bands  // the open cells with two candidates, once the node has settled
	changed uint32 // the digits to look at again even if no place of theirs was taken
}

type portableStack [maxDepth]node

func attemptPortable(g *Grid, b ban, limit int, first *Grid) run {
	var s portableStack
	s[0].load(g)
	for digits := b.digits; digits != 0; digits &= digits - 1 {
		s[0].digits[bits.TrailingZeros16(digits)].places[b.cell/27] &^= cellBit(int(b.cell))
	}
	return s.search(1, limit, first)
}

func attemptPortableWithin(board *candidates, limit int, first *Grid) run {
	var s portableStack
	s[0].loadCandidates(board)
	return s.search(1, limit, first)
}

func newPortableStack(board *candidates) stack {
	s := new(portableStack)
	s[0].loadCandidates(board)
	return s
}

func (s *portableStack) search(depth, limit int, first *Grid) run {
	r := run{depth: depth}
	for r.depth > 0 && r.solutions < limit && r.guesses < patience {
		n := &s[r.depth-1]
		switch {
		case !n.settle():
			r.depth--
		case n.open[0]|n.open[1]|n.open[2] == 0:
			if r.solutions++; r.solutions == 1 {
				n.write(first)
			}
			r.depth--
		default:
			n.guess(&s[r.depth])
			r.depth++
			r.guesses++
		}
	}
	return r
}

func (s *portableStack) candidates(level int) (board candidates) {
	n := &s[level]
	for i := range board {
		for d, digit := range &n.digits {
			if b := i / 27; digit.places[b]&(n.open[b]|digit.taken[b])&cellBit(i) != 0 {
				board[i] |= 1 << d
			}
		}
	}
	return board
}

// cellBit returns the bit of a cell within its band.
func cellBit(index int) uint32 { return 1 << (index/9%3*10 + index%9) }

func (n *node) load(g *Grid) {
	var clues [16]bands // the empty cells, then those of each digit
	for r := range g {
		b, cell := r/3, uint32(1)<<(r%3*10)
		for _, d := range &g[r] {
			clues[d&15][b] |= cell
			cell <<= 1
		}
	}
	n.open, n.changed = clues[0], allDigits
	for d := range n.digits {
		for b, own := range &clues[d+1] {
			n.digits[d].taken[b] = own
			if own&(own+wholeBand) == 0 { // else it is twice in a row, and gets no place
				n.digits[d].places[b] = own | clues[0][b]&^wholeRows(own)
			}
		}
	}
}

// loadCandidates leaves every cell open: the rules fill those with one candidate.
func (n *node) loadCandidates(board *candidates) {
	n.open, n.changed = bands{wholeBand, wholeBand, wholeBand}, allDigits
	for i, digits := range board {
		for digits &= allDigits; digits != 0; digits &= digits - 1 {
			n.digits[bits.TrailingZeros16(digits)].places[i/27] |= cellBit(i)
		}
	}
}

func (n *node) write(g *Grid) {
	for d := range n.digits {
		for b, cells := range &n.digits[d].taken {
			for r := range 3 {
				g[3*b+r][bits.TrailingZeros32(cells>>(10*r))] = uint8(d + 1)
			}
		}
	}
}

// guess sets trial to n with a digit placed in the best cell, and rules that out in n.
func (n *node) guess(trial *node) {
	b, cell := n.bestCell()
	d := n.firstDigit(b, cell)
	*trial = *n
	trial.place(d, b, cell)
	n.digits[d].places[b] &^= cell
	n.changed = 1 << d
}

// bestCell returns the cell of the highest merit among those with two candidates, or
// failing that three, or else any. Merit counts a cell's open peers, as a guess there has
// the most consequences: 1 for a peer outside its box, 3 for one that shares only the
// box, and -1 for one that shares both a line and the box, since filling the last cells
// of such a triad feeds the band and stack rules. Equal weights cost a third more guesses.
func (n *node) bestCell() (band int, cell uint32) {
	choice := &n.pairs
	if choice[0]|choice[1]|choice[2] == 0 {
		fewest := n.tightest()
		choice = &fewest
	}
	best := 0
	for b, cells := range choice {
		here, elsewhere := uint64(n.open[b]), uint64(n.open[(b+1)%3])<<32|uint64(n.open[(b+2)%3])
		for ; cells != 0; cells &= cells - 1 {
			i := bits.TrailingZeros32(cells)
			p := &peerMasks[i&31]
			// The triads count -1, as the cells left out of them count 1.
			merit := bits.OnesCount64(elsewhere&p.column) + bits.OnesCount64((here<<32|here^wholeBand)&p.rowAndTriads) +
				3*bits.OnesCount64(here&p.box)
			best = max(best, merit<<7|b<<5|i)
		}
	}
	return best >> 5 & 3, 1 << (best & 31)
}

// tightest returns the open cells with three candidates or, if there are none, all.
func (n *node) tightest() (cells bands) {
	for b, open := range &n.open {
		var once, twice, thrice, more uint32
		for d := range n.digits {
			x := n.digits[d].places[b]
			once, twice, thrice, more = once|x, twice|once&x, thrice|twice&x, more|thrice&x
		}
		cells[b] = open &^ more
	}
	if cells == (bands{}) {
		return n.open
	}
	return cells
}

// peerMasks picks out a cell's peers by weight, given its bit.
var peerMasks = func() (masks [32]struct{ column, rowAndTriads, box uint64 }) {
	for i := range 29 {
		row, column, box := uint64(0x1ff)<<(i/10*10), uint64(firstColumn)<<(i%10), uint64(7*firstColumn)<<(i%10/3*3)
		masks[i].column = column<<32 | column
		masks[i].rowAndTriads = row&^box<<32 | (row^column)&box
		masks[i].box = box &^ (row | column)
	}
	return masks
}()
