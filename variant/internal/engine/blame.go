package engine

import "math"

// A blame says which cells and digits have had the most part in recent conflicts, and so where to
// guess next. The idea is from Interactive Sudoku Solver.
type blame struct {
	ofCell  []float32
	ofDigit [32]float32
	costs   [32]float32 // by the number of ways to guess, to the power of 1.5
	step    float32     // the measure of one conflict, which grows so that older ones fade
}

// seed starts the search where the constraints are thickest.
func (bl *blame) seed(b *board) {
	const even = 30 // keeps the first few conflicts from singling out a digit
	bl.ofCell, bl.step = make([]float32, len(b.digits)), 1
	for c := range bl.ofCell {
		bl.ofCell[c] = 1
	}
	for d := range b.size {
		n := float64(d + 1)
		bl.ofDigit[d+1], bl.costs[d+1] = even, float32(n*math.Sqrt(n))
	}
	for _, p := range b.pairs {
		bl.ofCell[p.a]++
		bl.ofCell[p.b]++
	}
	for _, p := range b.propagators {
		cells := p.cells()
		share := 4 / float32(len(cells))
		for _, c := range cells {
			bl.ofCell[c] += share
		}
	}
}

// add blames the placings that led from the last guess to the board's conflict. The fewer they
// are, the more surely each had a part, and the sooner a guess there is refuted.
func (bl *blame) add(b *board) {
	const fade, tooLarge = 1.001, 1e6 // a score multiplies two blames, and must fit
	n := float32(len(b.suspects) + 1)
	share := 3 * bl.step / n // A short search has no conflicts to spare.
	if b.strengthened {
		share = 50 * bl.step / (n * n * n)
	}
	for _, c := range b.suspects {
		bl.ofCell[c] += share
		bl.ofDigit[b.digits[c].Min()&31] += share
	}
	if bl.step *= fade; bl.step > tooLarge {
		for _, blames := range [][]float32{bl.ofCell, bl.ofDigit[:]} {
			for i := range blames {
				blames[i] = max(blames[i]/bl.step, 1/tooLarge/tooLarge)
			}
		}
		bl.step = 1
	}
}

// A guess puts a digit in a cell. It is one of so many ways: the cell's candidates, or the digit's
// places in a unit. Its score is their blame over the cost of so many.
type guess struct {
	cell  Cell
	digit Digits
	ways  int // 0 if there is nothing to guess
	score float32
}

// choose returns the guess with the highest score. On lines and with clues outside the grid a few
// digits, often the lowest and highest, take most of the blame, and then it pays to ask where they go.
func (bl *blame) choose(b *board) guess {
	const tries = 3
	best, left := bl.inCell(b)
	if best.ways == 0 || !b.strengthened {
		return best
	}
	standsOut := float32(1.3)
	if len(b.sums) > 0 { // Any sum blames the extreme digits a little more, and yet cells are the better guess.
		standsOut = 1.6
	}
	first, usual := bl.worstDigit(b.digits[best.cell])
	best.digit, best.score = first, best.score*usual
	for range tries {
		digit, _ := bl.worstDigit(left)
		if digit == 0 || bl.ofDigit[digit.Min()] < standsOut*usual {
			break
		}
		best, left = bl.inUnit(b, digit, best), left&^digit
	}
	return best
}

// inCell returns the lowest digit of the best cell, and the candidates of all the open cells.
func (bl *blame) inCell(b *board) (_ guess, left Digits) {
	var best Cell
	var most, least float32 = 0, 1
	digits, ofCell := b.digits, bl.ofCell
	for w, open := range b.open[:b.words] {
		for ; open != 0; open &= open - 1 {
			c := firstCell(w, open)
			if cost := bl.costs[digits[c].count()&31]; ofCell[c]*least > most*cost {
				best, most, least = c, ofCell[c], cost
			}
			left |= digits[c]
		}
	}
	if b.work += int64(len(digits) / 4); left == 0 {
		return guess{}, 0
	}
	return guess{best, digits[best].lowest(), digits[best].count(), most / least}, left
}

// worstDigit returns the one of the digits that has the most blame, and the mean of their blames.
func (bl *blame) worstDigit(digits Digits) (worst Digits, mean float32) {
	var most, sum float32
	for rest := digits; rest != 0; rest &= rest - 1 {
		own := bl.ofDigit[rest.Min()&31]
		if sum += own; own > most {
			worst, most = rest.lowest(), own
		}
	}
	return worst, sum / float32(digits.count())
}

// inUnit returns the most blamed of the digit's places in the best unit, unless best is better.
func (bl *blame) inUnit(b *board, digit Digits, best guess) guess {
	var places cellSet
	for w, open := range b.open[:b.words] {
		var set uint64
		for ; open != 0; open &= open - 1 {
			has := -int64(b.digits[firstCell(w, open)]&digit) >> 63 // all ones or none, without a branch
			set |= open & -open & uint64(has)
		}
		places[w] = set
	}
	own := bl.ofDigit[digit.Min()]
	sets := b.unitSets()
	for u := range sets {
		var sum, most float32
		g := guess{digit: digit}
		for w, set := range places[:b.words] {
			for set &= sets[u][w]; set != 0; set &= set - 1 {
				c := firstCell(w, set)
				if sum, g.ways = sum+bl.ofCell[c], g.ways+1; bl.ofCell[c] > most {
					g.cell, most = c, bl.ofCell[c]
				}
			}
		}
		if cost := float32(g.ways) * bl.costs[g.ways&31]; own*sum > best.score*cost {
			g.score = own * sum / cost
			best = g
		}
	}
	b.work += int64(len(sets) * 4)
	return best
}
