package engine

import (
	"slices"
	"sync"
)

// A cage is a set of peers with a given sum.
type cage struct {
	scope
	sum int
	// rests has the other cells of units that the cage has several cells of. A digit
	// with no place in one of these is in the cage.
	rests [][]Cell
}

func (g *cage) propagate(b *board) bool {
	var must Digits
	for _, rest := range g.rests {
		var there Digits
		for _, c := range rest {
			there |= b.digits[c]
		}
		must |= b.all &^ there
	}
	return b.fitCage(g.scope, g.sum, must)
}

// findRests is worth its cost only in a long search.
func (g *cage) findRests(b *board) {
	const several = 2
	own := setOf(g.scope)
	for u := range b.unitSets() {
		if b.shared(&own, &b.sets[u]) >= several {
			g.rests = append(g.rests, slices.DeleteFunc(b.lasting(b.units[u]), own.has))
		}
	}
}

// fitCage narrows peers, which are known to hold the digits must, to what lets them add up to sum.
func (b *board) fitCage(cells []Cell, sum int, must Digits) bool {
	digits := b.scratch[0][:len(cells)]
	for i, c := range cells {
		digits[i] = b.digits[c]
	}
	required, ok := b.fitSum(digits, sum, must)
	return ok && b.keepEach(cells, digits) && (required&^must == 0 || b.claim(cells, required&^must))
}

// fitSum narrows the candidates of cells that differ, in place, to what lets them add
// up to sum. It returns digits that are then sure to be among those that had several.
func (b *board) fitSum(digits []Digits, sum int, must Digits) (required Digits, ok bool) {
	var placed, present Digits
	open := b.scratch[2][:0]
	for _, d := range digits {
		if !d.single() {
			open, present = append(open, d), present|d
			continue
		}
		if d&^placed == 0 {
			return 0, false
		}
		placed, sum = placed|d, sum-d.Min()
	}
	if len(open) == 0 {
		return 0, sum == 0
	}
	present &^= placed
	supported := b.scratch[3][:len(open)]
	switch {
	case sum <= 0:
		return 0, false
	case len(open) == 1:
		supported[0] = present & between(sum, sum)
	case len(open) == 2:
		if sum%2 == 0 {
			present &^= between(sum/2, sum/2)
		}
		supported[0] = open[0] & present & (open[1] & present).from(sum)
		supported[1] = supported[0].from(sum)
		if both := supported[0] | supported[1]; both.count() == 2 {
			required = both
		}
	case present <= upTo(fewDigits):
		required = b.fitCombinations(open, supported, present, must&^placed, fewCombinations().of(len(open), sum))
	case present <= upTo(manyDigits):
		required = b.fitCombinations(open, supported, present, must&^placed, manyCombinations().of(len(open), sum))
	default:
		s := spanOf(open, placed)
		if sum < s.least || sum > s.most {
			return 0, false
		}
		for i, d := range open {
			supported[i] = present & s.within(d, sum-s.least, s.most-sum)
		}
	}
	k := 0
	for i, d := range digits {
		if !d.single() {
			if digits[i] &= supported[k]; digits[i] == 0 {
				return 0, false
			}
			k++
		}
	}
	return required, true
}

// fitCombinations sets supported to the candidates of the open cells that have a part
// in one of the combinations, and returns the digits that all such combinations have.
func (b *board) fitCombinations(open, supported []Digits, present, must Digits, combinations []Digits) Digits {
	clear(supported)
	supported = supported[:len(open)]
	required, wanting := present, present // wanting: digits that some cell has without support
	b.work += int64(len(combinations) * len(open) / 2)
	for _, combination := range combinations {
		if combination&^present|must&^combination != 0 {
			continue
		}
		if combination&wanting == 0 {
			required &= combination
			continue
		}
		var forced, clash, twice, once Digits
		for _, d := range open {
			d &= combination
			clash |= d.ifSingle()&forced | (d-1)>>31
			forced |= d.ifSingle()
			twice |= once & d
			once |= d
		}
		if clash != 0 {
			continue
		}
		required, wanting = required&combination, 0
		for i, all := range open {
			d := all & combination
			d &^= forced &^ d.ifSingle()
			if d&^twice != 0 {
				d &^= twice
			}
			supported[i] |= d
			wanting |= all &^ supported[i]
		}
	}
	return required
}

// combinations lists the sets of digits by their number and their sum.
type combinations struct {
	sums   int     // one more than the greatest
	starts []int32 // in sets, by number*sums + sum
	sets   []Digits
}

// The tables are made when first needed: the larger one takes a millisecond.
const fewDigits, manyDigits = 9, 16

var (
	fewCombinations  = sync.OnceValue(func() *combinations { return newCombinations(fewDigits) })
	manyCombinations = sync.OnceValue(func() *combinations { return newCombinations(manyDigits) })
)

func newCombinations(digits int) *combinations {
	t := &combinations{sums: digits*(digits+1)/2 + 1, sets: make([]Digits, 1<<digits)}
	t.starts = make([]int32, (digits+1)*t.sums+1)
	keys := make([]int32, len(t.sets))
	for i := range keys {
		if i > 0 {
			keys[i] = keys[i&(i-1)] + int32(t.sums+Digits(2*i).Min())
		}
		t.starts[keys[i]]++
	}
	for key := 1; key < len(t.starts); key++ {
		t.starts[key] += t.starts[key-1]
	}
	for i, key := range keys {
		t.starts[key]--
		t.sets[t.starts[key]] = Digits(2 * i)
	}
	return t
}

func (t *combinations) of(number, sum int) []Digits {
	if sum >= t.sums || (number+1)*t.sums >= len(t.starts) {
		return nil
	}
	key := number*t.sums + sum
	return t.sets[t.starts[key]:t.starts[key+1]]
}

// A span bounds the sum of cells that differ.
type span struct {
	low, high   Digits // the digits that make the least sum and the most
	taken       Digits // digits that none of the cells can have
	least, most int
}

// spanOf gives each cell its lowest candidate or, if that is taken, the next free
// digit above, and likewise from the top. If digits run out, least exceeds most.
func spanOf(cells []Digits, taken Digits) (s span) {
	s.taken = taken
	for _, d := range cells {
		up, down := ^(taken | s.low | (d.lowest() - 1)), ^(taken|s.high)&(only(d.max()+1)-2)
		if up == 0 || down == 0 {
			return span{least: 1}
		}
		s.low, s.least = s.low|up.lowest(), s.least+up.Min()
		s.high, s.most = s.high|only(down.max()), s.most+down.max()
	}
	return s
}

// within returns the part of d, the candidates of one of the cells, that keeps their
// sum at most above more than the least, and at most below less than the most. Without
// that cell, the others could at best give up the last digit of the run that its own is in.
func (s *span) within(d Digits, above, below int) Digits {
	up := ^(s.low | s.taken | (d.lowest() - 1))
	down := ^(s.high | s.taken) & (only(d.max()) - 1)
	top, bottom := (s.low & (up.lowest() - 1)).max(), (s.high &^ (only(down.max()) - 1)).Min()
	return d & between(bottom-below, top+above)
}
