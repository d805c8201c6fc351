package ladder

import (
	"cmp"
	"math/bits"
	"slices"
)

// A chainer searches one chain rung on one board. It keeps its memory from
// search to search.
type chainer struct {
	clock *clock
	board Board
	rung  Rung
	rules rules
	inner *chainer // searches the rungs that this one nests

	// Propagation.
	work    Board // board, less the candidates turned off and followed
	open    marks // the candidates not yet turned off
	sieve   sieve
	scratch trace
	traces  []*trace // the first used of them are remembered
	used    int
	traceOf [numNodes]uint16 // 1 + the place in traces; 0 if there is none
	ends    [9]branch
	lineage []uint16
	proofs  []uint64

	// Results: the best step or, if wantAll, the best for each conclusion.
	wantAll bool
	best    finding
	found   []finding
	foundAt [numNodes]uint16 // 1 + the place in found; 0 if there is none
	victims []Candidate      // of the cycles
	turn    uint32           // counts the searches made, to break ties
}

// A form is a shape of chain step.
type form uint8

const (
	formDouble form = iota
	formCell
	formUnit
	formContradiction
	formCycle
	formChain
)

// A rank orders steps by rating, complexity, kind and the order of their
// finding, packed from the highest bits down. The lowest rank is the best.
type rank uint64

const maxComplexity = 1<<20 - 1

func newRank(base, complexity, kind int, order uint32) rank {
	complexity = min(complexity, maxComplexity)
	return rank(base+bonus(complexity))<<56 | rank(complexity)<<36 | rank(kind)<<32 | rank(order)
}

func (r rank) rating() int     { return int(r >> 56) }
func (r rank) complexity() int { return int(r >> 36 & maxComplexity) }
func (r rank) kind() int       { return int(r >> 32 & 15) }

// bonus is what length adds to a rating: a tenth for each of 4, 6, 8, 12, 16,
// 24 and so on that the complexity less 2 exceeds.
func bonus(complexity int) int {
	if complexity <= 6 {
		return 0
	}
	n := uint(complexity - 3)
	width := bits.Len(n)
	return 2*width - 5 + int(n>>(width-2)&1)
}

// longest returns the greatest complexity whose bonus is at most the one given.
func longest(bonus int) int {
	switch {
	case bonus < 0:
		return 0
	case bonus > 24:
		return noLimit
	}
	return (4+2*(bonus%2))<<(bonus/2) + 2
}

// A span is a range of a shared list.
type span struct{ start, end int32 }

// A finding is a step, with just enough to derive its chains again.
type finding struct {
	rank   rank
	form   form
	pass   uint8 // for a cycle or a chain, its place in passes
	start  node  // the assumption, unless the step goes through a slot
	slot   slot
	result node // the conclusion; for a cycle, the last node that is on
	last   node // for a cycle, the node that leads back to start
	struck span // for a cycle, its victims
}

// prepare forgets the last search and sets up the next.
func (c *chainer) prepare(b *Board, rung Rung, ceiling int, wantAll bool) {
	c.board, c.work, c.rung, c.wantAll = *b, *b, rung, wantAll
	c.best = finding{rank: rank(ceiling+1) << 56}
	c.found, c.victims, c.turn = c.found[:0], c.victims[:0], 0
	if wantAll {
		clear(c.foundAt[:])
	}
	c.used = 0
	clear(c.traceOf[:])
	c.rules = rules{fromOn: allLanes, fromOff: allLanes, dynamic: rung != MultipleChains}
	if rung == Nishio {
		c.rules.fromOn, c.rules.fromOff = houseLanes, houseLanes
	}
}

// search looks on b for the best step rated at most ceiling, or for all steps.
func (c *chainer) search(b *Board, rung Rung, ceiling int, wantAll bool) {
	c.prepare(b, rung, ceiling, wantAll)
	if rung == Chain {
		c.searchChains()
	} else {
		c.searchForcing()
	}
	slices.SortFunc(c.found, func(x, y finding) int { return cmp.Compare(x.rank, y.rank) })
}

// toBeat returns the rank below which a step with this conclusion is wanted.
func (c *chainer) toBeat(result node) rank {
	if c.wantAll {
		if at := *c.placeFor(result); at != 0 {
			return c.found[at-1].rank
		}
	}
	return c.best.rank
}

// placeFor returns the element of foundAt for a conclusion. In a cell with two
// candidates, one on is the same conclusion as the other off.
func (c *chainer) placeFor(result node) *uint16 {
	if x := result.candidate(); result.isOn() {
		if others := c.board.digits(x.Cell()) &^ (1 << x.Digit()); others.single() {
			result = off(At(x.Cell(), others.first()))
		}
	}
	return &c.foundAt[result]
}

// reach returns the greatest complexity at which a step found from now on can
// still be wanted.
func (c *chainer) reach(base, kind int) int {
	best := c.best.rank
	tie := best.complexity()
	if kind >= best.kind() {
		tie--
	}
	spare := best.rating() - base
	return max(longest(spare-1), min(longest(spare), tie))
}

// keep takes a finding that is wanted.
func (c *chainer) keep(f finding) {
	switch {
	case !c.wantAll:
		c.best = f
	case f.form == formCycle:
		c.found = append(c.found, f)
	case *c.placeFor(f.result) != 0:
		c.found[*c.placeFor(f.result)-1] = f
	default:
		c.found = append(c.found, f)
		*c.placeFor(f.result) = uint16(len(c.found))
	}
}

// nextTurn returns the order of the next search. Those of its steps add a number
// below 1<<12 to it.
func (c *chainer) nextTurn() uint32 {
	c.turn++
	return c.turn << 12
}

// chainStep takes the best step of a chain rung.
func (s *solver) chainStep(rung Rung, ceiling int) bool {
	if s.chainer == nil {
		s.chainer = new(chainer)
	}
	c := s.chainer
	c.clock = &s.clock
	c.search(&s.board, rung, ceiling, false)
	if c.best.rank.rating() > ceiling || s.clock.stopped {
		return false
	}
	c.describe(&s.step, &c.best)
	return !s.clock.stopped
}
