package ladder

// Pointing and claiming. The 5 of the left box is in the top row, so it is not
// at any x. That is pointing; claiming swaps the parts of box and line.
//
//	5 . 5 | x x x | x x x
//	. . . |
//	. . . |

// A house's positions fall into thirds in two ways: runs (012, 345, 678) and
// strides (036, 147, 258). A box meets a row in a run and a column in a stride,
// and a line meets a box in a run.
const (
	runs = iota
	strides
)

var thirds = [2][3]mask{runs: {0o007, 0o070, 0o700}, strides: {0o111, 0o222, 0o444}}

// confined gives 1<<(9*k) for two or more positions that all lie in third k, else 0.
var confined = func() (table [2][fullMask + 1]uint32) {
	for way := range thirds {
		for k, third := range thirds[way] {
			for m := third; m != 0; m = (m - 1) & third {
				if m.several() {
					table[way][m] = 1 << (9 * k)
				}
			}
		}
	}
	return table
}()

// crossings are the four passes: the kind of base, how the covers divide it, and
// the covers' lane.
var crossings = [4]struct {
	bases     House
	way, lane int
}{{Boxes, strides, 3}, {Boxes, runs, 2}, {Columns, runs, 1}, {Rows, runs, 1}}

func (b *Board) intersections(rung Rung, yield func(lock) bool) {
	for _, pass := range &crossings {
		table := &confined[pass.way]
		for base := pass.bases; base < pass.bases+9; base++ {
			var hits uint32 // by cover, then digit
			for digit, places := range b.marks[base.slot(0):][:9] {
				hits |= table[places&fullMask] << digit
			}
			for hit := range ones(uint64(hits)) {
				l := lock{rung: rung, n: 1}
				l.base[0] = base.slot(hit % 9)
				l.cover[0] = homes[members[l.base[0]][b.marks[l.base[0]].first()]].slots[pass.lane]
				if l.bites(b) && !yield(l) {
					return
				}
			}
		}
	}
}

// singleBeside looks at the other houses of the base's kind that cross the cover,
// for one where the digit has a single place outside the cover. It returns the
// digit's slot there and the place, or no place.
func (b *Board) singleBeside(l *lock) (slot, mask) {
	base, cover := l.base[0], l.cover[0]
	way, lane := runs, 1
	switch {
	case base.house() >= Rows:
		lane = 2
	case base.house() >= Columns:
		way, lane = strides, 3
	}
	for _, third := range thirds[way] {
		beside := homes[members[cover][third.first()]].slots[lane]
		if beside == base || !b.marks[beside].several() {
			continue
		}
		var left mask
		for i := range b.marks[beside].all() {
			if !liesIn(members[beside][i], l.cover[:1]) {
				left |= 1 << i
			}
		}
		if left.single() {
			return beside, left
		}
	}
	return 0, 0
}
