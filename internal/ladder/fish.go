package ladder

import "slices"

// Fish. These two rows have their 4s in the same two columns, an X-wing. Each
// column gets its 4 from one of the rows, so there is none at any x. A swordfish
// has three lines each way and a jellyfish four.
//
//	. 4 . | . . . | . 4 .
//	  x   |       |   x
//	. 4 . | . . . | . 4 .

func (b *Board) fish(rung Rung, yield func(lock) bool) {
	if b.fishIn(rung, Columns, Rows, yield) {
		b.fishIn(rung, Rows, Columns, yield)
	}
}

func (b *Board) fishIn(rung Rung, bases, covers House, yield func(lock) bool) bool {
	n := rung.Size()

	// Fish are found digit by digit, but are due in the order of their base lines.
	type sighting struct {
		lines, crossing mask
		digit           int
	}
	seen := make([]sighting, 0, 32)
	for digit := range 9 {
		if int(b.placed[digit]) > 9-2*n {
			continue
		}
		lines := chooser{bits: n}
		for i := range 9 {
			lines.offer(i, b.marks[(bases+House(i)).slot(digit)])
		}
		lines.choose(n, 0, func(lines, crossing mask) bool {
			seen = append(seen, sighting{lines, crossing, digit})
			return true
		})
	}
	slices.SortStableFunc(seen, func(x, y sighting) int { return int(x.lines) - int(y.lines) })
	for _, f := range seen {
		base := func(i int) slot { return (bases + House(i)).slot(f.digit) }
		cover := func(i int) slot { return (covers + House(i)).slot(f.digit) }
		if !yield(newLock(rung, f.lines, f.crossing, base, cover)) {
			return false
		}
	}
	return true
}
