package chain

import "github.com/sudoku/sudoku/internal/logic"

// rosterSize is more than the candidates of any known puzzle that needs chains.
const rosterSize = 320

// A rosterSet is a set of a roster's numbers. Its loops are written out, as the
// compiler unrolls none.
type rosterSet [rosterSize / 64]uint64

func (s *rosterSet) has(i uint16) bool { return s[i>>6]>>(i&63)&1 != 0 }
func (s *rosterSet) add(i uint16)      { s[i>>6] |= 1 << (i & 63) }
func (s *rosterSet) drop(i uint16)     { s[i>>6] &^= 1 << (i & 63) }
func (s *rosterSet) empty() bool       { return s[0]|s[1]|s[2]|s[3]|s[4] == 0 }

func (s *rosterSet) or(t *rosterSet) {
	s[0] |= t[0]
	s[1] |= t[1]
	s[2] |= t[2]
	s[3] |= t[3]
	s[4] |= t[4]
}

func (s *rosterSet) and(t *rosterSet) {
	s[0] &= t[0]
	s[1] &= t[1]
	s[2] &= t[2]
	s[3] &= t[3]
	s[4] &= t[4]
}

// A roster numbers the candidates of a position, so that a set of them takes few words.
type roster struct {
	candidates []logic.Candidate
	number     [logic.NumCandidates]uint16
	all        rosterSet
	rivals     [rosterSize]rosterSet

	slots   []logic.Slot // those that have several members
	members [logic.NumSlots][9]uint16
	sizes   [logic.NumSlots]uint8
}

func (r *roster) membersOf(s logic.Slot) []uint16 { return r.members[s][:r.sizes[s]] }

// list numbers the candidates of m, and reports whether they fit.
func (r *roster) list(m *logic.Marks) bool {
	r.candidates, r.slots, r.all = r.candidates[:0], r.slots[:0], rosterSet{}
	clear(r.sizes[:])
	var inSlot [logic.NumSlots]rosterSet
	for cell := range 81 {
		for digits := m.Digits(cell); digits != 0; digits &= digits - 1 {
			x, i := logic.At(cell, digits.First()), uint16(len(r.candidates))
			if i == rosterSize {
				return false
			}
			r.candidates, r.number[x] = append(r.candidates, x), i
			r.all.add(i)
			for _, s := range &x.Home().Slots {
				inSlot[s].add(i)
				r.members[s][r.sizes[s]] = i
				r.sizes[s]++
			}
		}
	}
	for i, x := range r.candidates {
		at, rivals := &x.Home().Slots, &r.rivals[i]
		*rivals = inSlot[at[0]]
		rivals.or(&inSlot[at[1]])
		rivals.or(&inSlot[at[2]])
		rivals.or(&inSlot[at[3]])
		rivals.drop(uint16(i))
	}
	for s, size := range &r.sizes {
		if size > 1 {
			r.slots = append(r.slots, logic.Slot(s))
		}
	}
	return true
}
