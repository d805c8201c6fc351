package logic

import (
	"bytes"
	"iter"
	"math/bits"
)

// Marks holds the candidates still possible, slot by slot, so each one four times.
type Marks [NumSlots]Mask

// Digits returns the candidates of a cell.
func (m *Marks) Digits(cell int) Mask { return m[CellSlot(cell)] }

// Has reports whether c is still possible.
func (m *Marks) Has(c Candidate) bool { return m.Digits(c.Cell()).Has(c.Digit()) }

// Around returns the four slots of a candidate.
func (m *Marks) Around(h *Home) Lanes {
	return Lanes(m[h.Slots[0]]) | Lanes(m[h.Slots[1]])<<16 | Lanes(m[h.Slots[2]])<<32 | Lanes(m[h.Slots[3]])<<48
}

// Add marks a candidate.
func (m *Marks) Add(h *Home) {
	m[h.Slots[0]] |= Mask(h.Self)
	m[h.Slots[1]] |= Mask(h.Self >> 16)
	m[h.Slots[2]] |= Mask(h.Self >> 32)
	m[h.Slots[3]] |= Mask(h.Self >> 48)
}

// Drop unmarks a candidate.
func (m *Marks) Drop(h *Home) {
	m[h.Slots[0]] &^= Mask(h.Self)
	m[h.Slots[1]] &^= Mask(h.Self >> 16)
	m[h.Slots[2]] &^= Mask(h.Self >> 32)
	m[h.Slots[3]] &^= Mask(h.Self >> 48)
}

// DigitsIn returns the digits that any of the cells can take.
func (m *Marks) DigitsIn(cells CellSet) Mask {
	var digits Mask
	for cell := range cells.All() {
		digits |= m.Digits(cell)
	}
	return digits
}

// CellsFor returns the cells that can take digit.
func (m *Marks) CellsFor(digit int) CellSet {
	var cells CellSet
	for row := range 8 {
		cells.low |= uint64(m[(Rows+Unit(row)).Slot(digit)]) << (9 * row)
	}
	cells.high = uint64(m[(Rows+7).Slot(digit)])>>1 | uint64(m[(Rows+8).Slot(digit)])<<8
	return cells
}

// CellsUpTo returns the cells that have from two to most candidates.
func (m *Marks) CellsUpTo(most int) CellSet {
	var cells CellSet
	for cell := range 81 {
		if uint(m.Digits(cell).Len()-2) <= uint(most-2) {
			cells.Add(cell)
		}
	}
	return cells
}

// Singles yields the slots that have one candidate, in order, from the first given up
// to the end. It looks at four at a time.
func (m *Marks) Singles(first, end Slot) iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		for at := first &^ 3; at < end; at += 4 {
			four := (*[4]Mask)(m[at:])
			for rest := (Lanes(four[0]) | Lanes(four[1])<<16 | Lanes(four[2])<<32 | Lanes(four[3])<<48).Lone(); rest != 0; rest &= rest - 1 {
				if s := at + Slot(bits.TrailingZeros64(uint64(rest))>>4); first <= s && s < end && !yield(s) {
					return
				}
			}
		}
	}
}

// A Position is what is placed and what is still possible. It holds no pointers, so
// assignment copies it.
type Position struct {
	Marks
	held   [NumUnits]Mask  // the digits placed in each unit
	vacant [NumUnits]uint8 // the empty cells of each unit
	placed [9]uint8        // how often each digit is placed
	empty  int
}

// Load sets the position to the digits of g, which must not be above 9. Each empty
// cell gets those of its candidates (bit 0 for the digit 1) that no peer holds.
// A nil candidates allows everything.
func (p *Position) Load(g *[9][9]uint8, candidates *[81]uint16) {
	*p = Position{}
	for cell := range 81 {
		if d := g[cell/9][cell%9]; d != 0 {
			p.placed[d-1]++
			for _, u := range UnitsOf(cell) {
				p.held[u] |= 1 << (d - 1)
			}
		}
	}
	for cell := range 81 {
		if g[cell/9][cell%9] != 0 {
			continue
		}
		p.empty++
		for _, u := range UnitsOf(cell) {
			p.vacant[u]++
		}
		digits := p.Allowed(cell)
		if candidates != nil {
			digits &= Mask(candidates[cell])
		}
		for digit := range digits.All() {
			p.Restore(At(cell, digit))
		}
	}
}

// Allowed returns the digits that no unit of an empty cell holds, marked or not.
func (p *Position) Allowed(cell int) Mask {
	in := UnitsOf(cell)
	return FullMask &^ (p.held[in[0]] | p.held[in[1]] | p.held[in[2]])
}

// Unfilled returns the number of empty cells.
func (p *Position) Unfilled() int { return p.empty }

// Vacant returns the number of empty cells in a unit.
func (p *Position) Vacant(u Unit) int { return int(p.vacant[u]) }

// NearlyFull yields in order the units that have one empty cell.
func (p *Position) NearlyFull() iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		for u := Unit(0); ; u++ {
			ahead := bytes.IndexByte(p.vacant[u:], 1)
			if u += Unit(ahead); ahead < 0 || !yield(u) {
				return
			}
		}
	}
}

// Placed returns how often a digit is placed.
func (p *Position) Placed(digit int) int { return int(p.placed[digit]) }

// Remove strikes out a candidate.
func (p *Position) Remove(c Candidate) { p.Drop(&homes[c]) }

// Restore undoes Remove. The cell must be empty, and the digit allowed in it.
func (p *Position) Restore(c Candidate) { p.Add(&homes[c]) }

// Place fills an empty cell, and removes the candidate's rivals.
func (p *Position) Place(c Candidate) {
	h := &homes[c]
	for rest := p.Around(h) & h.Rivals; rest != 0; rest &= rest - 1 {
		rival, _ := h.First(rest)
		p.Remove(rival)
	}
	p.Drop(h)
	for _, u := range UnitsOf(c.Cell()) {
		p.vacant[u]--
		p.held[u] |= Mask(h.Self) // its lowest lane is the digit
	}
	p.placed[c.Digit()]++
	p.empty--
}

// Apply carries out a step.
func (p *Position) Apply(s *Step) {
	for _, c := range s.Place {
		p.Place(c)
	}
	for _, c := range s.Remove {
		p.Remove(c)
	}
}
