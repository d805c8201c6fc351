package chain

import "github.com/sudoku/sudoku/internal/logic"

// The tables by which propagation applies its two rules to one position.

// An implication is a node that follows from another within a slot.
type implication struct {
	node node
	via  logic.Slot
}

// implications holds what follows at once from each node while no candidate leaves its
// slots. A search meets the same nodes again and again, so each is listed when first met.
type implications struct {
	open  *logic.Marks // the candidates worth turning off
	spans [numNodes]struct{ start, end uint16 }
	list  []implication // never empty, so that a span that ends at 0 is yet to be made
}

func (all *implications) reset(open *logic.Marks) {
	all.open, all.list = open, append(all.list[:0], implication{})
	clear(all.spans[:])
}

// implied returns what follows at once from n, in Sudoku Explainer's order.
func (c *Search) implied(n node) []implication {
	at := &c.implications.spans[n]
	if at.end == 0 {
		c.listImplied(n)
	}
	return c.implications.list[at.start:at.end]
}

func (c *Search) listImplied(n node) {
	all, h := &c.implications, n.candidate().Home()
	var others logic.Lanes
	if n.isOn() {
		others = all.open.Around(h) & h.Rivals & c.rules.fromOn
	} else {
		others = c.partners(n.candidate())
	}
	list := all.list
	for ; others != 0; others &= others - 1 {
		other, via := h.First(others)
		list = append(list, implication{on(other) ^ n&1, via}) // off if n is on
	}
	all.spans[n].start, all.spans[n].end, all.list = uint16(len(all.list)), uint16(len(list)), list
}

// partners returns the candidates that are on when x is off, in x's lanes.
func (c *Search) partners(x logic.Candidate) logic.Lanes {
	h := x.Home()
	return (c.pos.Around(h) &^ h.Self & c.rules.fromOff).Lone()
}

// A tally stands for the members left in a slot. Above 16 bits that hold their sum it
// has their number less two, so it turns negative when one is left, and then names it.
type tally int32

const (
	oneMember tally = 1 << 16
	ignored         = 16 * oneMember // keeps a tally positive
)

// last returns the member that is left, if there is just one and the slot is not ignored.
func (t tally) last() (logic.Candidate, bool) {
	return logic.Candidate(t), t&^(oneMember-1) == -oneMember
}

type tallies [logic.NumSlots]tally

// count sets the tallies to those of m, and ignores the slots of the cells unless told.
func (ts *tallies) count(m *logic.Marks, cells bool) {
	for s := range ts {
		ts[s] = -2 * oneMember
	}
	for cell := range 81 {
		if !cells {
			ts[logic.CellSlot(cell)] += ignored
		}
		for digits := m.Digits(cell); digits != 0; digits &= digits - 1 {
			x := logic.At(cell, digits.First())
			ts.add(x, oneMember+tally(x))
		}
	}
}

// add adds to the four slots of x, and returns a negative number if any of them now is.
func (ts *tallies) add(x logic.Candidate, n tally) tally {
	at := &x.Home().Slots
	cell, box, row, column := &ts[at[0]], &ts[at[1]], &ts[at[2]], &ts[at[3]]
	a, b, c, d := *cell+n, *box+n, *row+n, *column+n
	*cell, *box, *row, *column = a, b, c, d
	return a | b | c | d
}
