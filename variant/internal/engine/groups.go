package engine

// A unit holds every digit once.
type unit struct{ scope }

func (u *unit) propagate(b *board) bool {
	var placed, once, twice Digits
	for _, c := range u.scope {
		d := b.digits[c]
		twice |= once & d
		once |= d
		if d.single() {
			placed |= d
		}
	}
	return once == b.all && b.placeHidden(u.scope, once&^twice&^placed)
}

// A run holds consecutive digits in any order. Its cells are peers.
type run struct{ scope }

func (r *run) propagate(b *board) bool {
	var present, possible Digits
	for _, c := range r.scope {
		present |= b.digits[c]
	}
	required := b.all
windows:
	for window := upTo(len(r.scope)); window <= b.all; window <<= 1 {
		if window&^present != 0 {
			continue
		}
		for _, c := range r.scope {
			if b.digits[c]&window == 0 {
				continue windows
			}
		}
		possible, required = possible|window, required&window
	}
	for _, c := range r.scope {
		if !b.keep(c, possible) {
			return false
		}
	}
	return b.claim(r.scope, required)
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
		digit, wanted, places := rest.lowest(), int(q.times[rest.min()]), 0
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
		if p.trial[i] = d.min(); d.single() {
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
			p.trial[i] = higher.min()
			return
		}
		p.trial[i] = d.min()
	}
}
