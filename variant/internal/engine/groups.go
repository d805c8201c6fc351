package engine

// A run holds consecutive digits in any order. Its cells are peers.
type run struct {
	scope
	lanes   lanes
	windows []uint64 // the sets that it can hold
}

func (p *Problem) newRun(cells []Cell) *run {
	r := &run{scope: p.lasting(cells), lanes: lanesFor(p.size)}
	windows := make([]Digits, 0, maxSize)
	for w := upTo(len(cells)); w <= p.all; w <<= 1 {
		windows = append(windows, w)
	}
	r.windows = r.lanes.pack(nil, windows)
	return r
}

func (r *run) propagate(b *board) bool {
	digits, supported := b.scratch[0][:len(r.scope)], b.scratch[1][:len(r.scope)]
	var present Digits
	for i, c := range r.scope {
		digits[i], present = b.digits[c], present|b.digits[c]
	}
	required := b.fitCombinations(digits, supported, present, 0, &r.lanes, r.windows)
	return b.keepEach(r.scope, supported) && b.claim(r.scope, required)
}

// A contain holds each of its digits at least so many times.
type contain struct {
	scope
	digits Digits
	times  [32]uint8
}

func (q *contain) propagate(b *board) bool {
	var missing Digits
	spare := 0 // open cells less the digits still to place
	for _, c := range q.scope {
		if !b.digits[c].single() {
			spare++
		}
	}
	for rest := q.digits; rest != 0; rest &= rest - 1 {
		digit, wanted, places := rest.lowest(), int(q.times[rest.Min()]), 0
		for _, c := range q.scope {
			if d := b.digits[c]; d == digit {
				wanted--
			} else if d&digit != 0 {
				places++
			}
		}
		if places < wanted {
			return false
		}
		if wanted > 0 {
			missing, spare = missing|digit, spare-wanted
		}
	}
	for _, c := range q.scope {
		if spare == 0 && !b.digits[c].single() && !b.keep(c, missing) {
			return false
		}
	}
	return spare >= 0 && b.claim(q.scope, missing)
}

// claim uses the fact that the cells hold each of the digits. One with a single place
// goes there, and a cell that sees all the places of another loses it.
func (b *board) claim(cells []Cell, digits Digits) bool {
	var placed, once, twice Digits
	for _, c := range cells {
		d := b.digits[c]
		placed |= d.ifSingle()
		twice |= once & d
		once |= d
	}
	if digits&^once != 0 {
		return false
	}
	digits &^= placed
	return b.placeHidden(cells, digits&^twice) && b.point(cells, digits&twice)
}

// placeHidden places digits that have one place among the cells and must be there.
func (b *board) placeHidden(cells []Cell, hidden Digits) bool {
	return hidden == 0 || b.placeEach(cells, hidden)
}

// placeEach stands apart so that placeHidden is inlined.
func (b *board) placeEach(cells []Cell, hidden Digits) bool {
	for _, c := range cells {
		if d := b.digits[c] & hidden; d != 0 && (!d.single() || !b.keep(c, d)) {
			return false
		}
	}
	return true
}

// point takes each of the digits from the cells that see all its places among cells.
func (b *board) point(cells []Cell, digits Digits) bool {
	for ; digits != 0; digits &= digits - 1 {
		digit := digits.lowest()
		for w, seeing := range b.open[:b.words] {
			for _, c := range cells {
				absent := (int64(b.digits[c]&digit) - 1) >> 63 // all ones or none, without a branch
				seeing &= b.peers[int(c)*b.words+w] | uint64(absent)
			}
			for ; seeing != 0; seeing &= seeing - 1 {
				if !b.keep(firstCell(w, seeing), ^digit) {
					return false
				}
			}
		}
	}
	return true
}
