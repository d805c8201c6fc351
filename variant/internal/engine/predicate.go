package engine

// A predicate is a constraint known only by a test of its cells' digits.
type predicate struct {
	scope
	ok    func([]int) bool
	trial []int
	tried int    // how many times ok has been asked, up to maxTrials
	memos []memo // if not nil, by the digits of the first two of three cells
}

// A memo has the digits of a third cell that ok has been asked about, and those that it allowed.
type memo struct{ asked, allowed Digits }

// maxTrials is the most ways of filling a predicate's cells that are worth trying.
const maxTrials = 1000

// propagate starts to keep the answers for three cells, once it has asked as often as there are questions.
func (p *predicate) propagate(b *board) bool {
	if ways := b.size * b.size * b.size; len(p.scope) != 3 || ways > maxTrials || p.tried < ways {
		return p.try(b)
	}
	if p.memos == nil {
		p.memos = make([]memo, b.size*b.size)
	}
	return p.recall(b)
}

// holds asks ok about the trial, unless the context has ended.
func (p *predicate) holds(b *board) bool {
	p.tried = min(p.tried+1, maxTrials)
	return b.spend(workBetweenLooks/16) && p.ok(p.trial) // ok may be slow
}

// recall is try for a predicate with memos.
func (p *predicate) recall(b *board) bool {
	var inX, inY, inZ Digits
	zs := b.digits[p.scope[2]]
	for xs := b.digits[p.scope[0]]; xs != 0; xs &= xs - 1 {
		b.work += 2
		for ys := b.digits[p.scope[1]]; ys != 0; ys &= ys - 1 {
			m := &p.memos[(xs.Min()-1)*b.size+ys.Min()-1]
			for fresh := zs &^ m.asked; fresh != 0; fresh &= fresh - 1 {
				p.trial[0], p.trial[1], p.trial[2] = xs.Min(), ys.Min(), fresh.Min()
				if p.holds(b) {
					m.allowed |= fresh.lowest()
				} else if b.err != nil {
					return false
				}
				m.asked |= fresh.lowest()
			}
			if zs&m.allowed != 0 {
				inX, inY, inZ = inX|xs.lowest(), inY|ys.lowest(), inZ|zs&m.allowed
			}
		}
	}
	return b.keepEach(p.scope, []Digits{inX, inY, inZ})
}

// try goes through the ways to fill the cells, if they are few.
func (p *predicate) try(b *board) bool {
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
		if news && p.holds(b) {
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
