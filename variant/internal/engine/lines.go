package engine

import "math/bits"

// A betweenEnds has its inner cells strictly between the first and the last.
type betweenEnds struct{ scope }

func (l *betweenEnds) propagate(b *board) bool {
	ends, inner := [2]Cell{l.scope[0], l.scope[len(l.scope)-1]}, l.scope[1:len(l.scope)-1]
	b.work += int64(len(inner))
	low, high := b.all, b.all // what can be below, and above, every inner cell
	for _, c := range inner {
		low &= upTo(b.digits[c].max() - 1)
		high &^= upTo(b.digits[c].Min())
	}
	var inside Digits
	var atEnd [2]Digits
	for i := range ends {
		if bottom, top := b.digits[ends[i]]&low, b.digits[ends[1-i]]&high; bottom != 0 && top != 0 {
			atEnd[i] |= bottom & upTo(top.max()-2)
			atEnd[1-i] |= top &^ upTo(bottom.Min()+1)
			inside |= between(bottom.Min()+1, top.max()-1)
		}
	}
	for _, c := range inner {
		if !b.keep(c, inside) {
			return false
		}
	}
	return b.keepEach(ends[:], atEnd[:])
}

// A sandwich is a unit with a given sum between its lowest and highest digits.
type sandwich struct {
	scope
	sum int
}

func (l *sandwich) propagate(b *board) bool {
	n := len(l.scope)
	crusts := only(1) | only(n)
	supported, trial, fillings := b.scratch[0][:n], b.scratch[1][:n], b.scratch[2][:n]
	var ones, tops uint32 // a bit for each place of the 1, and of the highest digit
	for k, c := range l.scope {
		d := b.digits[c]
		fillings[k], supported[k] = d&^crusts, 0
		ones, tops = ones|uint32(d>>1&1)<<(k&31), tops|uint32(d>>(n&31))<<(k&31)
	}
	for width := 0; width <= n-2; width++ {
		if least := width * (width + 3) / 2; l.sum < least || l.sum > least+width*(n-2-width) {
			continue
		}
		for starts := ones&(tops>>(width+1)) | tops&(ones>>(width+1)); starts != 0; starts &= starts - 1 {
			i := bits.TrailingZeros32(starts)
			j := i + width + 1
			left := b.digits[l.scope[i]] & b.digits[l.scope[j]].from(n+1) & crusts
			copy(trial, fillings)
			trial[i], trial[j] = left, left.from(n+1)
			b.supportStretch(supported, trial, i+1, j, l.sum)
		}
	}
	return b.keepEach(l.scope, supported)
}

// An xSum is a unit whose first digit says how many of its cells make a given sum.
type xSum struct {
	scope
	sum int
}

func (l *xSum) propagate(b *board) bool {
	supported, trial := b.scratch[0][:len(l.scope)], b.scratch[1][:len(l.scope)]
	clear(supported)
	for rest := b.digits[l.scope[0]]; rest != 0; rest &= rest - 1 {
		for k, c := range l.scope {
			trial[k] = b.digits[c] &^ rest.lowest()
		}
		trial[0] = rest.lowest()
		b.supportStretch(supported, trial, 0, rest.Min(), l.sum)
	}
	return b.keepEach(l.scope, supported)
}

// supportStretch adds to supported the candidates of a unit, trial, that are left if
// trial[from:to] adds up to sum.
func (b *board) supportStretch(supported, trial []Digits, from, to, sum int) {
	b.work += int64(len(trial))
	var news Digits
	for k, d := range trial {
		if d == 0 {
			return
		}
		news |= d &^ supported[k]
	}
	if news == 0 {
		return
	}
	required, ok := b.fitSum(trial[from:to], sum)
	if !ok {
		return
	}
	for _, rest := range [...][]Digits{trial[:from], trial[to:]} {
		for k := range rest {
			if rest[k] &^= required; rest[k] == 0 {
				return
			}
		}
	}
	for k, d := range trial {
		supported[k] |= d
	}
}

// A skyscraper is a unit in which so many digits are higher than all before them.
type skyscraper struct {
	scope
	visible int
	highest []Digits // room for propagate
}

func (l *skyscraper) propagate(b *board) bool {
	// Row i of highest has, for each v, what the highest of the cells up to i can be if v are visible.
	n, width := len(l.scope), l.visible+1
	b.work += int64(n * l.visible)
	highest := l.highest
	highest[1] = b.digits[l.scope[0]]
	for i := 1; i < n; i++ {
		d := b.digits[l.scope[i]]
		before, row := highest[(i-1)*width:][:width], highest[i*width:][:width]
		hiding := d.above() & only(i).above()
		for v := 1; v < len(row); v++ {
			row[v] = before[v]&hiding | d&before[v-1].above()
		}
	}
	// Going back, live is the part of row i that leads to the right end.
	var live [32]Digits
	live[l.visible] = highest[(n-1)*width+l.visible] & only(n)
	for i := n - 1; i > 0; i-- {
		d := b.digits[l.scope[i]]
		var hidden, supported Digits
		for v, before := range highest[(i-1)*width:][:width] {
			hiding, seen := before&live[v&31]&d.above(), d&live[(v+1)&31]&before.above()
			hidden, supported = hidden|hiding, supported|seen
			live[v&31] = hiding | before&seen.below()
		}
		if !b.keep(l.scope[i], supported|hidden.below()) {
			return false
		}
	}
	return b.keep(l.scope[0], live[1])
}
