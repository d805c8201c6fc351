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

type bands [3]uint32

// A node is a position in the portable search.
type node struct {
	digits [9]struct {
		places bands // may still include cells that another digit has taken
		taken  bands
	}
	open    bands  // the cells that no digit has taken
	changed uint32 // the digits whose places changed in some other way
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

func newPortableStack(g *Grid) stack {
	s := new(portableStack)
	s[0].load(g)
	return s
}

// cellBit returns the bit of a cell within its band.
func cellBit(index int) uint32 { return 1 << (index/9%3*10 + index%9) }

func (s *portableStack) candidates(level int) (board candidates) {
	for i := range board {
		for d := range s[level].digits {
			if s[level].digits[d].places[i/27]&cellBit(i) != 0 {
				board[i] |= 1 << d
			}
		}
	}
	return board
}

func (n *node) load(g *Grid) {
	var clues [16]bands
	for r := range g {
		for c, d := range &g[r] {
			clues[d&15][r/3] |= 1 << (r%3*10 + c)
		}
	}
	n.open, n.changed = clues[0], allDigits
	for d := range n.digits {
		for b, own := range &clues[d+1] {
			n.digits[d].taken[b] = own
			n.digits[d].places[b] = own | clues[0][b]&^filledRows(own)
			if rowSingles(own|^filledRows(own)&firstColumn)&own != own {
				n.digits[d].places[b] = 0 // twice in a row
			}
		}
	}
}

// filledRows returns all the cells of the rows in which x has any.
func filledRows(x uint32) uint32 {
	carries := (x + wholeBand) & guards
	return carries - carries>>9
}

// rowSingles returns the cells that are alone in their row. No row may be empty.
func rowSingles(x uint32) uint32 { return x &^ filledRows(x&(x-firstColumn)) }

func (s *portableStack) search(depth, limit int, first *Grid) run {
	r := run{depth: depth}
	for r.depth > 0 && r.solutions < limit && r.guesses < patience {
		n := &s[r.depth-1]
		switch {
		case !n.settle():
			r.depth--
		case n.open == bands{}:
			if r.solutions++; r.solutions == 1 {
				n.read(first)
			}
			r.depth--
		default:
			s[r.depth] = *n
			n.split(&s[r.depth])
			r.depth++
			r.guesses++
		}
	}
	return r
}

// settle applies the rules until they find nothing more, and reports false on a contradiction.
func (n *node) settle() bool {
	for {
		before := n.open
		for d := range n.digits {
			digit := &n.digits[d]
			x0 := digit.places[0] & (n.open[0] | digit.taken[0])
			x1 := digit.places[1] & (n.open[1] | digit.taken[1])
			x2 := digit.places[2] & (n.open[2] | digit.taken[2])
			if (x0^digit.places[0])|(x1^digit.places[1])|(x2^digit.places[2])|n.changed>>d&1 == 0 {
				continue
			}
			x0, x1, x2 = bandRule(x0), bandRule(x1), bandRule(x2)
			c0, c1, c2 := columnTurns[columns(x0)], columnTurns[columns(x1)], columnTurns[columns(x2)]
			y0, y1, y2 := x0, x1, x2
			x0, x1, x2 = x0&stackRule(c1, c2), x1&stackRule(c2, c0), x2&stackRule(c0, c1)
			n.changed &^= 1 << d
			if (x0^y0)|(x1^y1)|(x2^y2) != 0 {
				x0, x1, x2 = bandRule(x0), bandRule(x1), bandRule(x2)
				n.changed |= 1 << d
			}
			if x0 == 0 || x1 == 0 || x2 == 0 {
				return false
			}
			t0, t1, t2 := rowSingles(x0), rowSingles(x1), rowSingles(x2)
			digit.places[0], digit.places[1], digit.places[2] = x0, x1, x2
			digit.taken[0], digit.taken[1], digit.taken[2] = t0, t1, t2
			n.open[0] &^= t0
			n.open[1] &^= t1
			n.open[2] &^= t2
		}
		for b, open := range &n.open {
			var once, twice uint32
			for d := range n.digits {
				x := n.digits[d].places[b]
				twice |= once & x
				once |= x
			}
			if open&^once != 0 {
				return false
			}
			for lone := open &^ twice; lone != 0; lone &= lone - 1 {
				d := n.firstDigit(b, lone&-lone)
				if d < 0 {
					return false
				}
				n.place(d, b, lone&-lone)
			}
		}
		if n.changed == 0 && n.open == before {
			return true
		}
	}
}

func (n *node) firstDigit(b int, cell uint32) int {
	for d := range n.digits {
		if n.digits[d].places[b]&cell != 0 {
			return d
		}
	}
	return -1
}

func (n *node) place(d, b int, cell uint32) {
	digit := &n.digits[d]
	digit.places[b] = digit.places[b]&^filledRows(cell) | cell
	digit.taken[b] |= cell
	n.open[b] &^= cell
	n.changed |= 1 << d
}

// split places a guess in trial, a copy of n, and removes it from n.
func (n *node) split(trial *node) {
	best, band, cell := -1, 0, uint32(0)
	for b, open := range &n.open {
		var once, twice, thrice uint32
		for d := range n.digits {
			x := n.digits[d].places[b]
			thrice |= twice & x
			twice |= once & x
			once |= x
		}
		if open != 0 && best < 0 {
			best, band, cell = 0, b, open&-open
		}
		for pairs := open &^ thrice; pairs != 0; pairs &= pairs - 1 {
			i := bits.TrailingZeros32(pairs)
			column := uint32(firstColumn) << (i % 10)
			box := uint32(7*firstColumn) << (i % 10 / 3 * 3)
			score := 1 + bits.OnesCount32(open&(box|filledRows(1<<i))) +
				bits.OnesCount32(n.open[(b+1)%3]&column) + bits.OnesCount32(n.open[(b+2)%3]&column)
			if score > best {
				best, band, cell = score, b, 1<<i
			}
		}
	}
	d := n.firstDigit(band, cell)
	trial.place(d, band, cell)
	n.digits[d].places[band] &^= cell
	n.changed = 1 << d
}

func (n *node) read(g *Grid) {
	for d := range n.digits {
		for b, cells := range &n.digits[d].taken {
			for r := range 3 {
				g[3*b+r][bits.TrailingZeros32(cells>>(10*r))] = uint8(d + 1)
			}
		}
	}
}

func bandRule(x uint32) uint32 {
	return x & bandTable[triadsOfRow[x&0x1ff]|triadsOfRow[x>>10&0x1ff]<<3|triadsOfRow[x>>20&0x1ff]<<6]
}

func columns(x uint32) uint32 { return (x | x>>10 | x>>20) & 0x1ff }

func stackRule(a, b uint64) uint32 {
	ways := a & bits.RotateLeft64(b, 32)
	return uint32(ways | ways>>32)
}

var triadsOfRow, bandTable, columnTurns = func() (triads [512]uint16, band [512]uint32, turns [512]uint64) {
	for set := range uint32(512) {
		for box := range 3 {
			if set>>(3*box)&7 != 0 {
				triads[set] |= 1 << box
			}
		}
		for _, boxes := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			if set>>boxes[0]&(set>>(3+boxes[1]))&(set>>(6+boxes[2]))&1 != 0 {
				band[set] |= 7<<(3*boxes[0]) | 7<<(10+3*boxes[1]) | 7<<(20+3*boxes[2])
			}
		}
		left, right := set>>1&0o333|set<<2&0o444, set>>2&0o111|set<<1&0o666
		turns[set] = uint64(left*firstColumn)<<32 | uint64(right*firstColumn)
	}
	return triads, band, turns
}()
