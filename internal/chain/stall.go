package chain

import "github.com/sudoku/sudoku/internal/logic"

// Shrunk lists the slots that an assumption has brought down to two or three members.
// A lemma that has no such base owes nothing to the assumption.
type Shrunk struct{ Pairs, Triples []logic.Slot }

// A stall is the position as a trace leaves it when nothing more follows by the two rules.
type stall struct {
	length  int            // the number of entries so far; 0 until the trace first stalls
	work    logic.Position // pos, less the candidates turned off
	gone    logic.CandidateSet
	goneAt  [logic.NumCandidates]uint16 // their entries
	touched slotSet                     // their slots
	shrunk  Shrunk

	// Room for lists.
	slots [3][logic.NumSlots]logic.Slot
	locks []logic.Lock
}

// catchUp brings the stall up to date with the trace.
func (c *Search) catchUp(t *trace) {
	s := &c.stall
	if s.length == 0 {
		s.work, s.gone = c.pos, logic.CandidateSet{}
		if clear(s.touched[:]); c.level > Nested4 { // these levels take any lemma
			for at := range logic.NumSlots {
				s.touched.add(at)
			}
		}
	}
	for ; s.length < len(t.entries); s.length++ {
		if n := t.entries[s.length].node; !n.isOn() {
			x := n.candidate()
			s.work.Remove(x)
			s.gone.Add(x)
			s.goneAt[x] = uint16(s.length)
			s.touched.addAround(x)
		}
	}
}

// listShrunk lists those of some slots that have two or three members left.
func (s *stall) listShrunk(among *slotSet) {
	// The slots are dealt into pairs, triples and the rest, which takes no branch.
	var counts [3]int
	for at := range logic.OnesOf(among[:]) {
		pile := min(uint(s.work.Marks[at].Len()-2), 2)
		s.slots[pile][counts[pile]] = logic.Slot(at)
		counts[pile]++
	}
	s.shrunk = Shrunk{s.slots[0][:counts[0]], s.slots[1][:counts[1]]}
}

type slotSet [logic.NumSlots/64 + 1]uint64

func (s *slotSet) add(at logic.Slot) { s[at>>6] |= 1 << (at & 63) }

// addAround adds the four slots of x.
func (s *slotSet) addAround(x logic.Candidate) {
	at := &x.Home().Slots
	s.add(at[0])
	s.add(at[1])
	s.add(at[2])
	s.add(at[3])
}
