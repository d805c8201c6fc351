package engine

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
	one, top := only(1), only(n)
	filling := b.all &^ (one | top)
	supported := b.scratch[0][:n]
	clear(supported)
	for width := 0; width <= n-2; width++ {
		if least := width * (width + 3) / 2; l.sum < least || l.sum > least+width*(n-2-width) {
			continue
		}
		for i, j := 0, width+1; j < n; i, j = i+1, j+1 {
			left := b.digits[l.scope[i]] & b.digits[l.scope[j]].from(n+1) & (one | top)
			if left == 0 {
				continue
			}
			trial := b.scratch[1][:n]
			for k, c := range l.scope {
				trial[k] = b.digits[c] & filling
			}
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
	required, ok := b.fitSum(trial[from:to], sum, 0)
	if !ok {
		return
	}
	for _, d := range trial[from:to] {
		required |= d.ifSingle()
	}
	for k := range trial {
		if k < from || k >= to {
			trial[k] &^= required
		}
		if trial[k] == 0 {
			return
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
}

func (l *skyscraper) propagate(b *board) bool {
	// highest[i][v] is what the highest of the cells up to i can be, if v are visible.
	var highest [maxSize][maxSize + 2]Digits
	n := len(l.scope)
	b.work += int64(n * l.visible)
	highest[0][1] = b.digits[l.scope[0]]
	for i := 1; i < n; i++ {
		d := b.digits[l.scope[i]]
		for v := 1; v <= min(i, l.visible); v++ {
			if before := highest[i-1][v]; before != 0 {
				highest[i][v] |= before &^ upTo(max(d.Min(), i))
				highest[i][v+1] = d &^ upTo(before.Min())
			}
		}
	}
	// Going back, live is the part of highest[i] that leads to the right end.
	var live [maxSize + 2]Digits
	live[l.visible] = highest[n-1][l.visible] & only(n)
	for i := n - 1; i > 0; i-- {
		d := b.digits[l.scope[i]]
		var supported Digits
		for v := 1; v <= l.visible; v++ {
			before := highest[i-1][v]
			hiding, seen := before&live[v]&^upTo(d.Min()), d&live[v+1]&^upTo(before.Min())
			supported |= upTo(hiding.max()-1) | seen
			live[v] = hiding | before&upTo(seen.max()-1)
		}
		if !b.keep(l.scope[i], supported) {
			return false
		}
	}
	return b.keep(l.scope[0], live[1])
}
