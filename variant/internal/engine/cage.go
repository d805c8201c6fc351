package engine

import "slices"

// A cage is a set of peers with a given sum.
type cage struct {
	scope
	sum      int
	overlaps []overlap // none until the board is strengthened
}

// An overlap is where a cage has several cells of a unit. A digit that both must hold, and for
// which one has no place outside the overlap, has none there in the other either.
type overlap struct {
	unitRest, cageRest fours
	inUnitRest         Digits // as propagate last saw it
}

// fours are cells in fours, which are quicker to read. The last may be repeated.
type fours [][4]Cell

func inFours(cells []Cell) fours {
	f := make(fours, (len(cells)+3)/4)
	for i := range 4 * len(f) {
		f[i/4][i%4] = cells[min(i, len(cells)-1)]
	}
	return f
}

// union returns the candidates of all the cells.
func (f fours) union(digits []Digits) (all Digits) {
	for i := range f {
		all |= digits[f[i][0]] | digits[f[i][1]] | digits[f[i][2]] | digits[f[i][3]]
	}
	return all
}

// remove takes the digits from all the cells.
func (f fours) remove(b *board, digits Digits) bool {
	for i := range f {
		for _, c := range &f[i] {
			if !b.keep(c, ^digits) {
				return false
			}
		}
	}
	return true
}

// withOverlaps returns a cage that does more at each run, which is worth it only in a long search.
func (g *cage) withOverlaps(b *board) *cage {
	const several = 2
	g = &cage{scope: g.scope, sum: g.sum}
	own := setOf(g.scope)
	room := make([]Cell, 0, maxSize)
	for u := range b.unitSets() {
		if b.shared(&own, &b.sets[u]) >= several {
			g.overlaps = append(g.overlaps, overlap{
				unitRest: inFours(slices.DeleteFunc(append(room, b.units[u]...), own.has)),
				cageRest: inFours(slices.DeleteFunc(append(room, g.scope...), b.sets[u].has)),
			})
		}
	}
	return g
}

func (g *cage) propagate(b *board) bool {
	var cells [32]Cell // those with several candidates
	var placed, repeated, present Digits
	digits, open, sum, n := b.digits, &b.scratch[3], g.sum, 0
	for _, c := range g.scope {
		d := digits[c]
		cells[n&31], open[n&31] = c, d
		single := d.ifSingle()
		repeated |= placed & single
		placed, present = placed|single, present|d
		sum, n = sum-single.value(), n+single.missing()
	}
	if n == 0 || repeated != 0 {
		return sum == 0 && repeated == 0
	}
	var must Digits
	for i := range g.overlaps {
		o := &g.overlaps[i]
		o.inUnitRest = o.unitRest.union(digits)
		must |= present &^ o.inUnitRest
	}
	supported := b.scratch[4][:n]
	required := b.fitOpen(open[:n], supported, sum, placed, must&^placed)
	if !b.keepEach(cells[:n], supported) {
		return false
	}
	if required |= must &^ placed; required == 0 {
		return true
	}
	if g.overlaps == nil {
		return b.claim(cells[:n], required)
	}
	for i := range g.overlaps {
		o := &g.overlaps[i]
		inCageRest := o.cageRest.union(digits)
		if gone := required & o.inUnitRest &^ inCageRest; gone != 0 && !o.unitRest.remove(b, gone) {
			return false
		}
		if gone := required & inCageRest &^ o.inUnitRest; gone != 0 && !o.cageRest.remove(b, gone) {
			return false
		}
	}
	return true
}

// fitSum narrows the candidates of cells that differ, in place, to what lets them add
// up to sum. It returns digits that are then sure to be among them.
func (b *board) fitSum(digits []Digits, sum int) (required Digits, ok bool) {
	var placed Digits
	open := b.scratch[3][:0]
	for _, d := range digits {
		if !d.single() {
			open = append(open, d)
			continue
		}
		if d&^placed == 0 {
			return 0, false
		}
		placed, sum = placed|d, sum-d.Min()
	}
	if len(open) == 0 {
		return placed, sum == 0
	}
	supported := b.scratch[4][:len(open)]
	required = b.fitOpen(open, supported, sum, placed, 0)
	for i, d := range digits {
		if !d.single() {
			if digits[i], supported = d&supported[0], supported[1:]; digits[i] == 0 {
				return 0, false
			}
		}
	}
	return required | placed, true
}

// fitOpen is for one or more cells that differ, hold none of the taken digits and all of must, and
// add up to sum. It sets supported to the candidates that they can keep, and returns digits that are
// sure to be among them. It may change open.
func (b *board) fitOpen(open, supported []Digits, sum int, taken, must Digits) (required Digits) {
	var present Digits
	for i, d := range open {
		open[i], present = d&^taken, present|d&^taken
	}
	switch {
	case sum <= 0:
		clear(supported)
	case len(open) == 1:
		supported[0] = present & between(sum, sum)
	case len(open) == 2:
		if sum%2 == 0 {
			present &^= between(sum/2, sum/2)
		}
		if must != 0 {
			present &= must | must.from(sum)
		}
		supported[0] = open[0] & present & (open[1] & present).from(sum)
		supported[1] = supported[0].from(sum)
		if both := supported[0] | supported[1]; both.count() == 2 {
			required = both
		}
	case present <= upTo(manyDigits):
		table := fewCombinations
		if present > upTo(fewDigits) {
			table = manyCombinations
		}
		t := table()
		required = b.fitCombinations(open, supported, present, must&present, &t.lanes, t.of(len(open), sum))
	default:
		clear(supported)
		if slices.Contains(open, 0) {
			break
		}
		if s := spanOf(open, taken); s.least <= sum && sum <= s.most {
			for i, d := range open {
				supported[i] = s.within(d, sum-s.least, s.most-sum)
			}
		}
	}
	return required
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
