package main

// This file holds what all the engines do alike, however they lay out a board.

const allDigits = 0x1ff

// A triad is the three cells that a box shares with a row or a column. A value of
// this type holds a set of digits for each of a box's three row triads, or its three
// column triads, or the three cells of one triad.
type triads [3]vector

func (t triads) inAny() vector { return or(or(t[0], t[1]), t[2]) }
func (t triads) inTwo() vector { return majority(t[0], t[1], t[2]) }
func (t triads) sum() vector   { return add(add(t[0], t[1]), t[2]) }

// others gives each triad the digits of the two parallel to it in its box.
func (t triads) others() triads {
	return triads{or(t[1], t[2]), or(t[0], t[2]), or(t[0], t[1])}
}

// pairable is the band rule and the stack rule. It returns the digits that triad i of a
// box may keep, given the triads of the two other boxes. A digit pairs the three rows of a
// band one-to-one with its three boxes, so it can stay only if the other two rows can take
// the other two boxes, one way round or the other. The same goes for the columns of a stack.
func pairable(i int, a, b triads) vector {
	j, k := (i+1)%3, (i+2)%3
	return or(and(a[j], b[k]), and(b[j], a[k]))
}

// A cell's merit as a guess, which the portable engine explains, is the sum of boxMerit
// and the lineMerit of its row and of its column. Both take numbers of cells.
func boxMerit(box vector) vector { return add(add(box, box), box) }

// lineMerit counts the cell's own triad as -4, so that with the 3 for being in the box
// it comes to -1.
func lineMerit(own, second, third vector) vector { return sub(add(second, third), shiftLeft(own, 2)) }

// eachCell calls f with the row and column of each cell of a box.
func eachCell(f func(r, c int)) {
	for i := range 9 {
		f(i/3, i%3)
	}
}

// fold combines v into a running total that starts out nil.
func fold(total *vector, combine func(vector, place) vector, v vector) {
	if *total == nil {
		*total = v
	} else {
		*total = combine(*total, v)
	}
}
