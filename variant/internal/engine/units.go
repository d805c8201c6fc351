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
// has one piece left in a line or a region is nowhere else in the other, and is placed if
// only one cell of the piece has it.
type crossing struct {
	scope
	pieces []piece
}

type piece struct {
	cells        []Cell
	line, region uint8

	// What propagate last saw:
	digits Digits
	lone   Digits // those that one of its open cells has, and no other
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
		var d, shut Digits
		for _, c := range p.cells {
			own := b.digits[c]
			d, shut = d|own, shut|d&own|own.ifSingle()
		}
		line, region := &lines[p.line&31], &regions[p.region&31]
		line.twice, line.once = line.twice|line.once&d, line.once|d
		region.twice, region.once = region.twice|region.once&d, region.once|d
		p.digits, p.lone = d, d&^shut
	}
	for i := range x.pieces {
		p := &x.pieces[i]
		line, region := &lines[p.line&31], &regions[p.region&31]
		line.locked |= p.digits &^ region.twice
		region.locked |= p.digits &^ line.twice
	}
	for i := range x.pieces {
		p := &x.pieces[i]
		line, region := &lines[p.line&31], &regions[p.region&31]
		sure := p.digits &^ (line.twice & region.twice)
		allowed := sure
		if sure.count() < len(p.cells) {
			allowed |= p.digits &^ (line.locked | region.locked)
		}
		if line.once&region.once != b.all || !b.placeHidden(p.cells, sure&p.lone) {
			return false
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

// A pointer takes a digit from any cell that sees all its few places in a unit, and places it if
// there is only one. It is slower than the crossings, but finds more where cells have many peers.
type pointer struct {
	scope
	places [32]cellSet // by digit, on the board as it last saw it
	barren [32]cellSet // by digit, its places when they last gave nothing
	known  []Digits    // that board
}

func (b *board) newPointer() *pointer {
	return &pointer{scope: slices.Concat(b.rows()...), known: make([]Digits, len(b.digits))}
}

func (p *pointer) propagate(b *board) bool {
	for c, d := range b.digits {
		for changed := d ^ p.known[c]; changed != 0; changed &= changed - 1 {
			p.places[changed.Min()&31][c/64] ^= 1 << (c % 64)
		}
	}
	copy(p.known, b.digits)
	for d := 1; d <= b.size; d++ {
		if places := &p.places[d]; *places != p.barren[d] {
			before := b.narrowings
			if !b.spend(len(b.units)*b.words) || !b.pointInUnits(only(d), places) {
				return false
			}
			if b.narrowings == before {
				p.barren[d] = *places
			}
		}
	}
	return true
}

func (b *board) pointInUnits(digit Digits, places *cellSet) bool {
	const few = 4
	sets := b.unitSets()
	for u := range sets {
		unit := &sets[u]
		switch n := b.shared(places, unit); {
		case n == 0:
			return false
		case n == 1:
			for w, set := range places[:b.words] {
				if set &= unit[w] & b.open[w]; set != 0 && !b.keep(firstCell(w, set), digit) {
					return false
				}
			}
		case n <= few:
			seeing := *places
			for v, set := range places[:b.words] {
				for set &= unit[v]; set != 0; set &= set - 1 {
					for w, peers := range b.peersOf(firstCell(v, set)) {
						seeing[w] &= peers
					}
				}
			}
			for w, set := range seeing[:b.words] {
				for ; set != 0; set &= set - 1 {
					if !b.keep(firstCell(w, set), ^digit) {
						return false
					}
				}
			}
		}
	}
	return true
}
