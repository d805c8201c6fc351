package ladder

// marks holds the candidates still possible, slot by slot, so each one four times.
type marks [numSlots]mask

func (m *marks) digits(cell int) mask { return m[cellSlot(cell)] }

func (m *marks) has(c Candidate) bool { return m.digits(c.Cell()).has(c.Digit()) }

// around returns the four slots of a candidate.
func (m *marks) around(h *home) lanes {
	return lanes(m[h.slots[0]]) | lanes(m[h.slots[1]])<<16 | lanes(m[h.slots[2]])<<32 | lanes(m[h.slots[3]])<<48
}

func (m *marks) add(h *home) {
	m[h.slots[0]] |= mask(h.self)
	m[h.slots[1]] |= mask(h.self >> 16)
	m[h.slots[2]] |= mask(h.self >> 32)
	m[h.slots[3]] |= mask(h.self >> 48)
}

func (m *marks) drop(h *home) {
	m[h.slots[0]] &^= mask(h.self)
	m[h.slots[1]] &^= mask(h.self >> 16)
	m[h.slots[2]] &^= mask(h.self >> 32)
	m[h.slots[3]] &^= mask(h.self >> 48)
}

// digitsIn returns the digits that any of the cells can take.
func (m *marks) digitsIn(cells cellSet) mask {
	var digits mask
	for cell := range cells.all() {
		digits |= m.digits(cell)
	}
	return digits
}

// cellsFor returns the cells that can take digit.
func (m *marks) cellsFor(digit int) cellSet {
	var cells cellSet
	for row := range 8 {
		cells.low |= uint64(m[(Rows+House(row)).slot(digit)]) << (9 * row)
	}
	cells.high = uint64(m[(Rows+7).slot(digit)])>>1 | uint64(m[(Rows+8).slot(digit)])<<8
	return cells
}

// cellsUpTo returns the cells that have from two to most candidates.
func (m *marks) cellsUpTo(most int) cellSet {
	var cells cellSet
	for cell := range 81 {
		if uint(m.digits(cell).len()-2) <= uint(most-2) {
			cells.add(cell)
		}
	}
	return cells
}

// A Board is a position: what is placed and what is still possible.
type Board struct {
	marks
	vacant [numHouses]uint8 // empty cells in each house
	placed [9]uint8         // how often each digit is placed
	empty  int

	// thin has a bit for every slot with one candidate, and maybe for some with none.
	thin [(numSlots + 63) / 64]uint64
}

// Load sets the board to the digits of g, which must not be above 9. Each empty
// cell gets those of its candidates (bit 0 for the digit 1) that no peer holds.
// A nil candidates allows everything.
func (b *Board) Load(g *[9][9]uint8, candidates *[81]uint16) {
	*b = Board{}
	var taken [numHouses]mask
	for cell := range 81 {
		if d := g[cell/9][cell%9]; d != 0 {
			b.placed[d-1]++
			for _, h := range housesOf(cell) {
				taken[h] |= 1 << (d - 1)
			}
		}
	}
	for cell := range 81 {
		if g[cell/9][cell%9] != 0 {
			continue
		}
		b.empty++
		digits := fullMask
		if candidates != nil {
			digits &= mask(candidates[cell])
		}
		for _, h := range housesOf(cell) {
			b.vacant[h]++
			digits &^= taken[h]
		}
		for digit := range digits.all() {
			b.add(&homes[At(cell, digit)])
		}
	}
	for s := range numSlots {
		b.noteIfThin(s)
	}
}

func (b *Board) noteIfThin(s slot) {
	m := uint64(b.marks[s])
	b.thin[s>>6] |= ((m&(m-1) - 1) &^ (m - 1)) >> 63 << (s & 63) // 1 for a single bit, with no branch
}

func (b *Board) remove(c Candidate) {
	h := &homes[c]
	b.drop(h)
	for _, s := range &h.slots {
		b.noteIfThin(s)
	}
}

func (b *Board) place(c Candidate) {
	h := &homes[c]
	for rest := b.around(h) & h.rivals; rest != 0; rest &= rest - 1 {
		rival, _ := h.first(rest)
		b.remove(rival)
	}
	b.drop(h)
	for _, s := range &h.slots {
		b.thin[s>>6] &^= 1 << (s & 63)
	}
	for _, s := range h.slots[1:] {
		b.vacant[s.house()]--
	}
	b.placed[c.Digit()]++
	b.empty--
}

func (b *Board) apply(s *Step) {
	for _, c := range s.Place {
		b.place(c)
	}
	for _, c := range s.Remove {
		b.remove(c)
	}
}
