package engine

import "slices"

// A learner searches as a SAT solver does: it explains each conflict by a clause, keeps
// the clause and jumps back. Its variables are the candidates left at the start. Units
// and pairs become clauses. The other propagators run on its board as they are, and
// all that was known of a propagator's cells counts as the reason for what it finds.
type learner struct {
	*board
	Tally
	clauses
	order

	candidates []candidate // by variable
	firstOf    []literal   // by cell, and one more: a cell's variables are in a row
	rivals     [][]literal // by variable: what is true if it is
	root       []Digits    // by cell, the candidates that are variables
	held       []Digits    // the board's digits, but for a running propagator's changes

	truth    []int8 // by literal: 1, -1, or 0 if unknown
	causes   []cause
	trail    []literal
	excluded int   // how much of the trail has had its rivals excluded
	settled  int   // how much of the trail has been propagated
	guesses  []int // where each level starts in the trail

	analysis
	conflicts int
	restarts  restarts
	question
}

// A literal is 2v if the candidate v is its cell's digit, and 2v+1 if it is not.
type literal int32

func (l literal) variable() int32 { return int32(l >> 1) }
func (l literal) not() literal    { return l ^ 1 }
func (l literal) places() bool    { return l&1 == 0 }

type candidate struct {
	digit Digits
	cell  Cell
}

// A cause says when and why a variable got its value.
type cause struct {
	level, time int32
	reason
}

type reason struct {
	kind reasonKind
	ref  int32 // a false literal, a clause or a propagator
	time int32 // the length of the trail when a propagator ran
}

type reasonKind int32

const (
	byGuess reasonKind = iota
	byLiteral
	byClause
	byPropagator
)

// newLearner starts from a position of another board, which it leaves alone.
func newLearner(other *board, root position, t Tally) *learner {
	b := &board{Problem: other.Problem, clock: clock{ctx: other.ctx}, arcs: other.arcs, digits: slices.Clone(root.digits), open: root.open}
	l := &learner{board: b, Tally: t, root: root.digits, held: slices.Clone(root.digits)}
	for c, d := range b.digits {
		l.firstOf = append(l.firstOf, literal(2*len(l.candidates)))
		for rest := d; rest != 0 && !d.single(); rest &= rest - 1 {
			l.candidates = append(l.candidates, candidate{rest.lowest(), Cell(c)})
		}
	}
	n := len(l.candidates)
	l.firstOf = append(l.firstOf, literal(2*n))
	l.truth, l.causes, l.trail = make([]int8, 2*n), make([]cause, n), make([]literal, 0, n)
	l.watches, l.marks, l.levelSeen = make([][]watch, 2*n), make([]mark, n), make([]int, n+1)
	l.uses = make([]int32, n)
	l.arena = make([]literal, 0, 16*n+l.pairLiterals()*5/4) // copying a large one would hold up the context
	l.init(n)
	l.listRivals()
	l.addUnits()
	l.addPairs()
	l.given = len(l.arena)
	for _, p := range other.propagators {
		switch p := p.(type) {
		case *unit, *crossing, *pointer:
		case *cage: // without its overlaps, which no reason would mention
			b.propagators = append(b.propagators, &cage{scope: p.scope, sum: p.sum})
		case *hint:
			b.propagators = append(b.propagators, &p.linear)
		default:
			b.propagators = append(b.propagators, p)
		}
	}
	b.watch()
	b.due = agenda{}
	return l
}

// literalOf returns the literal that puts in c a digit that it had at the start.
func (l *learner) literalOf(c Cell, digit Digits) literal {
	return l.firstOf[c] + literal(2*(l.root[c]&(digit-1)).count())
}

func (l *learner) listRivals() {
	l.rivals = make([][]literal, len(l.candidates))
	var room []literal
	for v, own := range l.candidates {
		if !l.spend(4 * l.size) {
			return
		}
		if cap(room) < len(l.digits)+l.size {
			room = make([]literal, 0, 32*len(l.digits))
		}
		for other := l.firstOf[own.cell]; other < l.firstOf[own.cell+1]; other += 2 {
			if int(other.variable()) != v {
				room = append(room, other.not())
			}
		}
		for w, peers := range l.peersOf(own.cell) {
			for peers &= l.open[w]; peers != 0; peers &= peers - 1 {
				if peer := firstCell(w, peers); l.digits[peer]&own.digit != 0 {
					room = append(room, l.literalOf(peer, own.digit).not())
				}
			}
		}
		l.rivals[v], room = room, room[len(room):]
	}
}

// addUnits says that each cell has a digit, and each digit a place in each unit.
func (l *learner) addUnits() {
	var clause []literal
	for c := range l.digits {
		if clause = l.appendPlacings(clause[:0], Cell(c), l.all); len(clause) > 1 {
			l.add(clause, 0)
		}
	}
	for _, unit := range l.units {
		for rest := l.all; rest != 0 && l.spend(len(unit)); rest &= rest - 1 {
			clause = clause[:0]
			for _, c := range unit {
				clause = l.appendPlacings(clause, c, rest.lowest())
			}
			if len(clause) > 1 {
				l.add(clause, 0)
			}
		}
	}
}

// addPairs says that each digit in a cell needs one that supports it in each partner.
func (l *learner) addPairs() {
	var clause []literal
	for _, own := range l.candidates {
		if l.arcs == nil {
			return
		}
		for _, a := range l.arcs[own.cell] {
			supports := a.supports[own.digit.Min()] &^ (own.digit & a.differ)
			if l.spend(l.size) && l.digits[a.to]&^supports != 0 {
				clause = append(clause[:0], l.literalOf(own.cell, own.digit).not())
				clause = l.appendPlacings(clause, a.to, supports)
				l.add(clause, 0)
			}
		}
	}
}

// pairLiterals is about the most that addPairs can store.
func (p *Problem) pairLiterals() int { return 2 * len(p.pairs) * p.size * p.size }

// appendPlacings appends the literals that put one of the digits in c, if it is open.
func (l *learner) appendPlacings(clause []literal, c Cell, digits Digits) []literal {
	for rest := l.digits[c] & digits; rest != 0 && l.open.has(c); rest &= rest - 1 {
		clause = append(clause, l.literalOf(c, rest.lowest()))
	}
	return clause
}

// run searches until the work done reaches until, and reports whether the search is over.
func (l *learner) run(until int64) bool {
	for l.work < until {
		conflict, found := l.propagate()
		switch {
		case !l.spend(10):
			return true
		case found:
			if !l.learn(conflict) {
				return true
			}
		case l.restarts.due(l.conflicts):
			l.backtrack(0)
			l.forget()
		case l.assume():
			if l.refuted {
				return true
			}
		case !l.guess() && !l.passSolution():
			return true
		}
	}
	return false
}

// guess starts a level by placing the most active candidate, if any is undecided.
func (l *learner) guess() bool {
	for len(l.heap) > 0 {
		if v := l.pop(); l.truth[2*v] == 0 {
			l.decide(l.steer(v))
			return true
		}
	}
	return false
}

// decide starts a level with the literal.
func (l *learner) decide(lit literal) {
	l.guesses = append(l.guesses, len(l.trail))
	l.assign(lit, reason{})
}

// passSolution counts the full board, forbids its guesses, and reports whether to go on.
func (l *learner) passSolution() bool {
	if len(l.propagators) == 0 {
		for _, lit := range l.trail {
			if own := l.candidates[lit.variable()]; lit.places() {
				l.digits[own.cell] = own.digit
			}
		}
	}
	if !l.record(l.board) || len(l.guesses) == 0 {
		return false
	}
	l.lesson = l.lesson[:0]
	for _, start := range slices.Backward(l.guesses) {
		l.lesson = append(l.lesson, l.trail[start].not())
	}
	l.assert(0)
	return true
}

// assert jumps back to the level of the lesson's second literal, where it forces its first.
func (l *learner) assert(glue int) {
	if len(l.lesson) == 1 {
		l.backtrack(0)
		l.assign(l.lesson[0], reason{})
		return
	}
	l.backtrack(int(l.causes[l.lesson[1].variable()].level))
	l.assign(l.lesson[0], reason{kind: byClause, ref: l.add(l.lesson, glue)})
}

func (l *learner) assign(lit literal, why reason) {
	l.truth[lit], l.truth[lit.not()] = 1, -1
	l.causes[lit.variable()] = cause{int32(len(l.guesses)), int32(len(l.trail)), why}
	l.trail = append(l.trail, lit)
}

func (l *learner) backtrack(level int) {
	if level >= len(l.guesses) {
		return
	}
	start := l.guesses[level]
	for _, lit := range l.trail[start:] {
		v := lit.variable()
		l.truth[lit], l.truth[lit.not()] = 0, 0
		l.push(v)
		if len(l.propagators) > 0 {
			own := l.candidates[v]
			l.held[own.cell] |= own.digit
			l.digits[own.cell] = l.held[own.cell]
		}
	}
	l.excluded = start
	l.trail, l.settled, l.guesses, l.due = l.trail[:start], start, l.guesses[:level], agenda{}
}

// propagate draws the consequences of the trail. If it finds a conflict, it returns
// literals that cannot all be false, and are.
func (l *learner) propagate() (conflict []literal, found bool) {
	for {
		for ; l.settled < len(l.trail); l.settled++ {
			if conflict = l.excludeRivals(); conflict != nil {
				return conflict, true
			}
			lit := l.trail[l.settled]
			l.work += 10
			if len(l.propagators) > 0 {
				own := l.candidates[lit.variable()]
				if l.due.add(&l.watchers[own.cell]); !lit.places() {
					l.held[own.cell] &^= own.digit
					l.digits[own.cell] = l.held[own.cell]
				}
			}
			if len(l.watches[lit.not()]) > 0 {
				if conflict = l.visitWatches(lit.not()); conflict != nil {
					return conflict, true
				}
			}
		}
		bit := l.due.first()
		if bit < 0 {
			return nil, false
		}
		l.due.remove(bit)
		for i := bit * l.share; i < min(bit*l.share+l.share, len(l.propagators)); i++ {
			why := reason{byPropagator, int32(i), int32(len(l.trail))}
			if !l.consult(why) {
				l.spare = l.appendKnown(l.explain(why), l.emptied, why.time) // it may be a peer of the cells
				return l.spare, true
			}
			if l.settled < len(l.trail) && l.share > 1 {
				l.due.put(bit) // the rest must wait for a board that agrees with the trail
				break
			}
		}
	}
}

// excludeRivals goes ahead of the clauses, being much the cheaper.
func (l *learner) excludeRivals() (conflict []literal) {
	for ; l.excluded < len(l.trail); l.excluded++ {
		lit := l.trail[l.excluded]
		if !lit.places() {
			continue
		}
		truth, why := l.truth, reason{kind: byLiteral, ref: int32(lit.not())}
		for _, rival := range l.rivals[lit.variable()] {
			if truth[rival] == 0 {
				l.assign(rival, why)
			} else if truth[rival] < 0 {
				return append(l.spare[:0], lit.not(), rival)
			}
		}
	}
	return nil
}

// consult runs a propagator, and turns what it does to the board into literals.
func (l *learner) consult(why reason) bool {
	due := l.due
	l.emptied = l.emptied[:0]
	ok := l.spend(10) && l.propagators[why.ref].propagate(l.board)
	for w, changed := range l.changed[:l.words] {
		for ; changed != 0; changed &= changed - 1 {
			c := firstCell(w, changed)
			for lost := l.held[c] &^ l.digits[c]; lost != 0 && ok; lost &= lost - 1 {
				l.assign(l.literalOf(c, lost.lowest()).not(), why)
			}
			l.digits[c] = l.held[c]
		}
		l.changed[w] = 0
	}
	l.singles, l.due = l.singles[:0], due
	return ok
}

// explain returns the false literals that a reason rests on. Those of a clause come
// with the one that it forced.
func (l *learner) explain(why reason) []literal {
	switch why.kind {
	case byClause:
		return l.use(why.ref)
	case byLiteral:
		l.spare = append(l.spare[:0], literal(why.ref))
		return l.spare
	}
	l.spare = l.appendKnown(l.spare[:0], l.propagators[why.ref].cells(), why.time)
	return l.spare
}

// appendKnown appends the literals of the cells that were false before a time.
func (l *learner) appendKnown(known []literal, cells []Cell, time int32) []literal {
	for _, c := range cells {
		start := len(known)
		for lit := l.firstOf[c]; lit < l.firstOf[c+1]; lit += 2 {
			if l.truth[lit] == 0 || l.causes[lit.variable()].time >= time {
				continue
			}
			if l.truth[lit] > 0 {
				known = append(known[:start], lit.not())
				break
			}
			known = append(known, lit)
		}
	}
	return known
}
