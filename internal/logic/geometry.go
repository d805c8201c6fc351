// Package logic has the words that techniques, sentences and pictures share:
// candidate, unit, slot, position and step.
package logic

import (
	"iter"
	"math/bits"
)

// A Candidate is a digit in a cell: nine times the cell, plus the digit.
// Cells count from 0 to 80 in reading order, and digits from 0 to 8.
type Candidate uint16

// NumCandidates is the number of candidates on an empty grid.
const NumCandidates = 81 * 9

// At returns the candidate for digit in cell.
func At(cell, digit int) Candidate { return Candidate(9*cell + digit) }

// Cell returns the candidate's cell.
func (c Candidate) Cell() int { return int(c / 9) }

// Digit returns the candidate's digit, counting from 0.
func (c Candidate) Digit() int { return int(c % 9) }

// A Unit is a box, a column or a row, numbered in that order.
type Unit uint8

// The first unit of each kind, and the end of the last.
const (
	Boxes   Unit = 0
	Columns Unit = 9
	Rows    Unit = 18

	NumUnits Unit = 27
)

// Cell returns the cell at position i of the unit.
func (u Unit) Cell(i int) int { return members[u.Slot(0)][i].Cell() }

// Kind returns Boxes, Columns or Rows.
func (u Unit) Kind() Unit { return u - u%9 }

// UnitsOf returns the box, row and column of a cell, in that order.
func UnitsOf(cell int) *[3]Unit { return &cellUnits[cell] }

var cellUnits = func() (units [81][3]Unit) {
	for cell := range units {
		row, col := Unit(cell/9), Unit(cell%9)
		units[cell] = [3]Unit{Boxes + row/3*3 + col/3, Rows + row, Columns + col}
	}
	return units
}()

// A Slot is nine candidates of which exactly one is true: the places for a
// digit in a unit, or the digits for a cell. Most techniques treat the two
// kinds alike. Every candidate lies in four slots.
type Slot uint16

const firstCellSlot Slot = 27 * 9

// NumSlots is the number of slots: those of the units, then those of the cells.
const NumSlots = firstCellSlot + 81

// Slot returns the places for a digit in the unit.
func (u Unit) Slot(digit int) Slot { return 9*Slot(u) + Slot(digit) }

// CellSlot returns the digits for a cell.
func CellSlot(cell int) Slot { return firstCellSlot + Slot(cell) }

// IsCell reports whether s is a cell's slot, not a unit's.
func (s Slot) IsCell() bool { return s >= firstCellSlot }

// Unit returns the unit of a slot that is not a cell's.
func (s Slot) Unit() Unit { return Unit(s / 9) }

// CellSlot returns the slot of the cell at position i of the unit.
func (u Unit) CellSlot(i int) Slot { return CellSlot(u.Cell(i)) }

// Member returns the slot's candidate for a position of its unit, or a digit of its cell.
func (s Slot) Member(i int) Candidate { return members[s][i] }

// Members returns all nine candidates of the slot, which must not be changed.
func (s Slot) Members() []Candidate { return members[s][:9] }

// Lanes is a view of one candidate's four slots, sixteen bits to each: its cell,
// box, row and column. Going through its bits from the lowest meets the other
// digits of the cell and then the peers in the order that Sudoku Explainer does.
type Lanes uint64

// The lanes of the cell, of the three units, and of all four slots.
const (
	CellLane  Lanes = 0x0000_0000_0000_01ff
	UnitLanes Lanes = 0x01ff_01ff_01ff_0000
	AllLanes        = CellLane | UnitLanes
)

// Lone keeps the lanes that have exactly one bit.
func (l Lanes) Lone() Lanes {
	const ones, guards = 0x0001_0001_0001_0001, 0x0200_0200_0200_0200
	crowded := (l&((l|guards)-ones) + AllLanes) & guards
	return l &^ (crowded - crowded>>9)
}

// A Home says where a candidate lies.
type Home struct {
	Slots  [4]Slot // its cell, box, row and column
	Self   Lanes   // the candidate itself
	Rivals Lanes   // those that cannot be true with it, each once
}

// Home returns where c lies. It must not be changed.
func (c Candidate) Home() *Home { return &homes[c] }

// First returns the candidate that the lowest bit of l stands for, and its slot.
func (h *Home) First(l Lanes) (Candidate, Slot) {
	bit := bits.TrailingZeros64(uint64(l))
	s := h.Slots[bit>>4&3]
	return members[s][bit&15], s
}

// The tables are filled once and only read. The rows of members are padded so
// that any bit of a lane is in range.
var (
	homes, members    = layOutSlots()
	unitCells         = layOutUnits()
	peerList, peersOf = layOutPeers()
)

func layOutSlots() (homes *[NumCandidates]Home, members *[NumSlots][16]Candidate) {
	homes, members = new([NumCandidates]Home), new([NumSlots][16]Candidate)
	for c := range Candidate(NumCandidates) {
		cell, digit := c.Cell(), c.Digit()
		row, col, in := cell/9, cell%9, UnitsOf(cell)
		h := &homes[c]
		h.Slots = [4]Slot{CellSlot(cell), in[0].Slot(digit), in[1].Slot(digit), in[2].Slot(digit)}
		for lane, position := range [4]int{digit, row%3*3 + col%3, col, row} {
			members[h.Slots[lane]][position] = c
			h.Self |= 1 << (16*lane + position)
		}
		inBoxToo := Lanes(7)<<(32+col/3*3) | Lanes(7)<<(48+row/3*3)
		h.Rivals = AllLanes &^ h.Self &^ inBoxToo
	}
	return homes, members
}

func layOutUnits() (cells [NumUnits]CellSet) {
	for cell := range 81 {
		for _, u := range UnitsOf(cell) {
			cells[u].Add(cell)
		}
	}
	return cells
}

func layOutPeers() (list [81][20]uint8, set [81]CellSet) {
	for cell := range 81 {
		h := &homes[At(cell, 0)]
		rest := h.Rivals & UnitLanes
		for i := range list[cell] {
			peer, _ := h.First(rest)
			list[cell][i] = uint8(peer.Cell())
			set[cell].Add(peer.Cell())
			rest &= rest - 1
		}
	}
	return list, set
}

// Peers returns the 20 cells that share a unit with cell.
func Peers(cell int) CellSet { return peersOf[cell] }

// PeerList lists the peers of a cell: the rest of its box, of its row, and of its column.
func PeerList(cell int) *[20]uint8 { return &peerList[cell] }

// Cells returns the nine cells of the unit.
func (u Unit) Cells() CellSet { return unitCells[u] }

// CellsAt returns the cells at the given positions of the unit.
func (u Unit) CellsAt(positions Mask) CellSet {
	var cells CellSet
	for i := range positions.All() {
		cells.Add(u.Cell(i))
	}
	return cells
}

// PositionsOf returns the positions of the unit that hold one of the cells.
func (u Unit) PositionsOf(cells CellSet) Mask {
	var positions Mask
	for i := range 9 {
		if cells.Has(u.Cell(i)) {
			positions |= 1 << i
		}
	}
	return positions
}

// SharedUnits yields the box, row and column that hold all the cells, if they do.
func SharedUnits(cells CellSet) iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		for _, u := range UnitsOf(cells.First()) {
			if cells.AndNot(unitCells[u]).Empty() && !yield(u) {
				return
			}
		}
	}
}
