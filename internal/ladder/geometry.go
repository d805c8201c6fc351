package ladder

import (
	"iter"
	"math/bits"
)

// A Candidate is a digit in a cell: nine times the cell, plus the digit.
// Throughout this package cells count from 0 to 80 and digits from 0 to 8.
type Candidate uint16

const numCandidates = 81 * 9

// At returns the candidate for digit in cell.
func At(cell, digit int) Candidate { return Candidate(9*cell + digit) }

// Cell returns the candidate's cell.
func (c Candidate) Cell() int { return int(c / 9) }

// Digit returns the candidate's digit, counting from 0.
func (c Candidate) Digit() int { return int(c % 9) }

// A House is a box, a column or a row, numbered in the order in which singles
// and subsets are sought.
type House uint8

// The first house of each kind.
const (
	Boxes   House = 0
	Columns House = 9
	Rows    House = 18

	numHouses House = 27
)

// cell returns the cell at position i of the house.
func (h House) cell(i int) int { return members[h.slot(0)][i].Cell() }

// housesOf returns the box, row and column of a cell, in that order.
func housesOf(cell int) *[3]House { return &cellHouses[cell] }

var cellHouses = func() (houses [81][3]House) {
	for cell := range houses {
		row, col := House(cell/9), House(cell%9)
		houses[cell] = [3]House{Boxes + row/3*3 + col/3, Rows + row, Columns + col}
	}
	return houses
}()

// A slot is nine candidates of which exactly one is true: the places for a
// digit in a house, or the digits for a cell. Most techniques treat the two
// kinds alike. Every candidate lies in four slots.
type slot uint16

const (
	firstCellSlot slot = 27 * 9
	numSlots           = firstCellSlot + 81
)

func (h House) slot(digit int) slot { return 9*slot(h) + slot(digit) }
func cellSlot(cell int) slot        { return firstCellSlot + slot(cell) }
func (s slot) isCell() bool         { return s >= firstCellSlot }
func (s slot) house() House         { return House(s / 9) }

// lanes is a view of one candidate's four slots, sixteen bits to each: its cell,
// box, row and column. Going through its bits from the lowest meets the other
// digits of the cell and then the peers in the order that Sudoku Explainer does.
type lanes uint64

const (
	cellLane   lanes = 0x0000_0000_0000_01ff
	houseLanes lanes = 0x01ff_01ff_01ff_0000
	allLanes         = cellLane | houseLanes
)

// lone keeps the lanes that have exactly one bit.
func (l lanes) lone() lanes {
	const ones, guards = 0x0001_0001_0001_0001, 0x0200_0200_0200_0200
	crowded := (l&((l|guards)-ones) + allLanes) & guards
	return l &^ (crowded - crowded>>9)
}

// A home says where a candidate lies.
type home struct {
	slots  [4]slot
	self   lanes // the candidate itself
	rivals lanes // those that cannot be true with it, each once
}

// first returns the candidate that the lowest bit of l stands for, and its slot.
func (h *home) first(l lanes) (Candidate, slot) {
	bit := bits.TrailingZeros64(uint64(l))
	s := h.slots[bit>>4&3]
	return members[s][bit&15], s
}

// The tables are filled once and only read. The rows of members are padded so
// that any bit of a lane is in range.
var (
	homes, members    = layOutSlots()
	houseCells        = layOutHouses()
	peerList, peersOf = layOutPeers()
)

func layOutSlots() (homes *[numCandidates]home, members *[numSlots][16]Candidate) {
	homes, members = new([numCandidates]home), new([numSlots][16]Candidate)
	for c := range Candidate(numCandidates) {
		cell, digit := c.Cell(), c.Digit()
		row, col, in := cell/9, cell%9, housesOf(cell)
		h := &homes[c]
		h.slots = [4]slot{cellSlot(cell), in[0].slot(digit), in[1].slot(digit), in[2].slot(digit)}
		for lane, position := range [4]int{digit, row%3*3 + col%3, col, row} {
			members[h.slots[lane]][position] = c
			h.self |= 1 << (16*lane + position)
		}
		inBoxToo := lanes(7)<<(32+col/3*3) | lanes(7)<<(48+row/3*3)
		h.rivals = allLanes &^ h.self &^ inBoxToo
	}
	return homes, members
}

func layOutHouses() (cells [numHouses]cellSet) {
	for cell := range 81 {
		for _, h := range housesOf(cell) {
			cells[h].add(cell)
		}
	}
	return cells
}

// layOutPeers lists each cell's peers: the rest of its box, row and column.
func layOutPeers() (list [81][20]uint8, set [81]cellSet) {
	for cell := range 81 {
		h := &homes[At(cell, 0)]
		rest := h.rivals & houseLanes
		for i := range list[cell] {
			peer, _ := h.first(rest)
			list[cell][i] = uint8(peer.Cell())
			set[cell].add(peer.Cell())
			rest &= rest - 1
		}
	}
	return list, set
}

// cellsAt returns the cells at the given positions of the house.
func (h House) cellsAt(positions mask) cellSet {
	var cells cellSet
	for i := range positions.all() {
		cells.add(h.cell(i))
	}
	return cells
}

// positionsOf returns the positions of the house that hold one of the cells.
func (h House) positionsOf(cells cellSet) mask {
	var positions mask
	for i := range 9 {
		if cells.has(h.cell(i)) {
			positions |= 1 << i
		}
	}
	return positions
}

// sharedHouses yields the box, row and column that hold all the cells, if they do.
func sharedHouses(cells cellSet) iter.Seq[House] {
	return func(yield func(House) bool) {
		for _, h := range housesOf(cells.first()) {
			if cells.andNot(houseCells[h]).empty() && !yield(h) {
				return
			}
		}
	}
}
