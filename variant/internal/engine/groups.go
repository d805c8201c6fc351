package engine

import "slices"

// A unit holds every digit once.
type unit struct{ scope }

func (u *unit) propagate(b *board) bool {
	var placed, once, twice Digits
	for _, c := range u.scope {
		d := b.digits[c]
		twice |= once & d
		once |= d
		placed |= d.ifSingle()
	}
	return once == b.all && b.placeHidden(u.scope, once&^twice&^placed)
}

// A crossing cuts the rows, or the columns, where they meet the regions. A digit that
// has one piece left in a line or a region is nowhere else in the other.
type crossing struct {
	scope
	pieces []piece
}

type piece struct {
	cells        []Cell
	line, region uint8
	digits       Digits
}

// newCrossing needs every cell to be in a region.
func (b *board) newCrossing(lines [][]Cell) *crossing {
	regionOf := make([]uint8, len(b.digits))
	for r, cells := range b.units[2*b.size:][:b.size] {
		for _, c := range cells {
			regionOf[c] = uint8(r)
		}
	}
	x := &crossing{scope: slices.Concat(lines...), pieces: make([]piece, 0, 4*b.size)}
	for i := range lines {
		line := x.scope[i*b.size:][:b.size]
		slices.SortFunc(line, func(a, b Cell) int { return int(regionOf[a]) - int(regionOf[b]) })
		for start, end := 0, 1; start < len(line); end++ {
			if end == len(line) || regionOf[line[end]] != regionOf[line[start]] {
				x.pieces = append(x.pieces, piece{cells: line[start:end], line: uint8(i), region: regionOf[line[start]]})
				start = end
			}
		}
	}
	return x
}

func (x *crossing) propagate(b *board) bool {
	type count struct{ once, twice, locked Digits }
	var lines, regions [32]count
	b.work += int64(len(x.scope))
	for i := range x.pieces {
		p := &x.pieces[i]
		var d Digits
		for _, c := range p.cells {
			d |= b.digits[c]
		}
		line, region := &lines[p.line&31], &regions[p.region&31]
		line.twice, line.once = line.twice|line.once&d, line.once|d
		region.twice, region.once = region.twice|region.once&d, region.once|d
		p.digits = d
	}
	for _, p := range x.pieces {
		line, region := &lines[p.line&31], &regions[p.region&31]
		line.locked |= p.digits &^ region.twice
		region.locked |= p.digits &^ line.twice
	}
	for _, p := range x.pieces {
		line, region := &lines[p.line&31], &regions[p.region&31]
		sure := p.digits &^ (line.twice & region.twice)
		allowed := sure
		if sure.count() < len(p.cells) {
			allowed |= p.digits &^ (line.locked | region.locked)
		}
		if allowed == p.digits {
			continue
		}
		for _, c := range p.cells {
			if !b.keep(c, allowed) {
				return false
			}
		}
	}
	return true
}

// A run holds consecutive digits in any order. Its cells are peers.
type run struct{ scope }

func (r *run) propagate(b *board) bool {
	digits, supported, windows := b.scratch[0][:len(r.scope)], b.scratch[1][:len(r.scope)], b.scratch[2][:0]
	var present Digits
	for i, c := range r.scope {
		digits[i], present = b.digits[c], present|b.digits[c]
	}
	starts := present
	for shift := range r.scope {
		starts &= present >> shift
	}
	for ; starts != 0; starts &= starts - 1 {
		windows = append(windows, starts.lowest()<<len(r.scope)-starts.lowest())
	}
	required := b.fitCombinations(digits, supported, present, 0, windows)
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

// A predicate is a constraint known only by a test of its cells' digits.
type predicate struct {
	scope
	ok    func([]int) bool
	trial []int
}

// maxTrials is the most ways of filling a predicate's cells that are worth trying.
const maxTrials = 1000

func (p *predicate) propagate(b *board) bool {
	const maxOpen = 10 // two candidates each would pass maxTrials
	var open [maxOpen]int
	var supported [maxOpen]Digits
	n, ways := 0, 1
	for i, c := range p.scope {
		d := b.digits[c]
		if p.trial[i] = d.Min(); d.single() {
			continue
		}
		if ways *= d.count(); ways > maxTrials {
			return true
		}
		open[n] = i
		n++
	}
	for found := false; ways > 0; ways-- {
		news := !found
		for k, i := range open[:n] {
			news = news || supported[k]&only(p.trial[i]) == 0
		}
		if news && b.spend(workBetweenLooks/16) && p.ok(p.trial) { // ok may be slow
			found = true
			for k, i := range open[:n] {
				supported[k] |= only(p.trial[i])
			}
		}
		if b.err != nil || ways == 1 && !found {
			return false
		}
		p.advance(b, open[:n])
	}
	for k, i := range open[:n] {
		b.keep(p.scope[i], supported[k])
	}
	return true
}

// advance moves the trial on to the next way of filling the open cells.
func (p *predicate) advance(b *board, open []int) {
	for _, i := range open {
		d := b.digits[p.scope[i]]
		if higher := d &^ upTo(p.trial[i]); higher != 0 {
			p.trial[i] = higher.Min()
			return
		}
		p.trial[i] = d.Min()
	}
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
	if hidden == 0 {
		return true
	}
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
