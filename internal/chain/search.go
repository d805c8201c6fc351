// Package chain searches for the chains of Sudoku Explainer 1.2.1, from simple cycles
// to nested forcing chains. A position has too many to list and then choose among, so
// the search itself knows what makes one better than another, and prunes by that.
//
// Start with propagate.go, the mechanism that every level rests on. What is in
// closure.go, rough.go, carry.go and prune.go saves time, and changes no result.
package chain

import (
	"cmp"
	"slices"

	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/internal/logic"
)

// A Level is a chain technique. Those beyond Nested4 nest ever deeper.
type Level uint8

// The levels, each stronger than the last.
const (
	Simple Level = iota + 1
	Nishio
	Multiple
	Dynamic
	Plus
	Nested1
	Nested2
	Nested3
	Nested4
)

// Technique returns the name that the level's steps go by.
func (l Level) Technique() string {
	return [...]string{
		Simple: "chain", Nishio: "nishio", Multiple: "multiple-chains", Dynamic: "dynamic-chains", Plus: "dynamic-plus",
		Nested1: "nested-1", Nested2: "nested-2", Nested3: "nested-3", Nested4: "nested-4",
	}[min(l, Nested4)]
}

// A Search looks for the steps of one level in one position. It is large, and keeps
// its memory from one use to the next.
type Search struct {
	clock    *busy.Clock
	patterns []Pattern
	pos      logic.Position
	level    Level
	rules    rules
	singles  bool    // pos has a slot with one member; known only above Plus
	inner    *Search // searches the levels that this one nests

	// What can follow in pos at all. It is nil if the level has no use for it, or pos
	// has too many candidates, and then all is sought the long way.
	closure *closure
	room    *closure // its memory
	roster  *roster

	// Propagation.
	implications implications
	linked       logic.Marks // for Simple, the candidates that a path can pass through or end at
	sieve        sieve
	goal         node    // for Simple, the end of the chain sought
	full, left   tallies // of pos, and of what the trace in the making leaves of it
	rough        bool    // that trace may be rough
	stall        stall
	scratch      trace

	// The traces outlast a search, and some are carried over to the next.
	traces   [numNodes]*trace // by assumption
	searches int
	carries  bool // this level can tell whether a trace is still closed
	history  history

	// Room for lists.
	ends    [9]branch
	nodes   []node
	lineage lineage
	proofs  []uint64

	// Results: the best step or, if wantAll, the best for each conclusion.
	wantAll bool
	best    finding
	found   []finding
	foundAt [numNodes]uint16  // 1 + the place in found; 0 if there is none
	victims []logic.Candidate // of the cycles
	paths   []entry           // of the cycles and chains
}

// NewSearch returns a search that gives up when the clock stops. From Plus up, it
// tries the patterns as lemmas, in the order given.
func NewSearch(clock *busy.Clock, patterns []Pattern) *Search {
	return &Search{clock: clock, patterns: patterns}
}

// Run looks for the steps that cost at most maxCost, and returns how many it has for
// Describe, best first. It keeps the best step or, if wantAll, the best for each
// conclusion. Once the clock has stopped, neither method's result means anything.
func (c *Search) Run(p *logic.Position, level Level, maxCost int, wantAll bool) int {
	c.survey(p, level)
	c.search(p, level, maxCost, wantAll)
	if !wantAll && c.best.rank.cost() <= maxCost {
		c.found = append(c.found, c.best)
	}
	return len(c.found)
}

// Describe sets step to the i-th that Run found. Its chains take time and memory to
// lay out, so they are left out unless proved is set.
func (c *Search) Describe(step *logic.Step, i int, proved bool) {
	if c.describe(step, &c.found[i]); proved {
		c.prove(step, &c.found[i])
	}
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

// A span is a range of a shared list.
type span struct{ start, end int32 }

// A finding is a step, with just enough to derive its chains again.
type finding struct {
	rank   rank
	form   form
	pass   uint8 // for a cycle or a chain, its place in passes
	start  node  // the assumption, unless the step goes through a slot
	slot   logic.Slot
	result node // the conclusion, unless the step is a cycle
	path   span // for a cycle or a chain, its entries
	struck span // for a cycle, its victims
}

// survey makes the closure of p, if the level has a use for it.
func (c *Search) survey(p *logic.Position, level Level) {
	if c.closure = nil; level != Multiple && level != Nested1 && level != Nested2 {
		return
	}
	if c.roster == nil {
		c.roster = new(roster)
	}
	if c.roster.list(&p.Marks) {
		c.useClosure().reset(c.roster)
	}
}

// useClosure gives the search a closure, for the caller to fill.
func (c *Search) useClosure() *closure {
	if c.room == nil {
		c.room = new(closure)
	}
	c.closure = c.room
	return c.closure
}

// prepare forgets the last search and sets up the next. The closure must already be p's.
func (c *Search) prepare(p *logic.Position, level Level, maxCost int, wantAll bool) {
	c.pos, c.level, c.wantAll, c.goal = *p, level, wantAll, noNode
	c.best = finding{rank: rank(maxCost+1) << 56}
	c.found, c.victims, c.paths = c.found[:0], c.victims[:0], c.paths[:0]
	if wantAll {
		clear(c.foundAt[:])
	}
	c.singles = level > Plus && slices.ContainsFunc(p.Marks[:], logic.Mask.Single)
	c.searches++
	if c.carries = level == Dynamic || level == Plus || level > Plus && c.closure != nil; c.carries {
		c.history.note(p)
	}
	switch level {
	case Simple: // each pass has its own
	case Nishio:
		c.setRules(rules{fromOn: logic.UnitLanes, fromOff: logic.UnitLanes, dynamic: true}, &c.pos.Marks)
	default:
		c.setRules(rules{fromOn: logic.AllLanes, fromOff: logic.AllLanes, dynamic: level != Multiple}, &c.pos.Marks)
	}
}

func (c *Search) search(p *logic.Position, level Level, maxCost int, wantAll bool) {
	c.prepare(p, level, maxCost, wantAll)
	if level == Simple {
		c.searchChains()
	} else {
		c.searchForcing()
	}
	slices.SortFunc(c.found, func(x, y finding) int { return cmp.Compare(x.rank, y.rank) })
}

// toBeat returns the rank below which a step with this conclusion is wanted.
func (c *Search) toBeat(result node) rank {
	if c.wantAll {
		if at := *c.placeFor(result); at != 0 {
			return c.found[at-1].rank
		}
	}
	return c.best.rank
}

// placeFor returns the element of foundAt for a conclusion. In a cell with two
// candidates, one on is the same conclusion as the other off.
func (c *Search) placeFor(result node) *uint16 {
	if x := result.candidate(); result.isOn() {
		if others := c.pos.Digits(x.Cell()) &^ (1 << x.Digit()); others.Single() {
			result = off(logic.At(x.Cell(), others.First()))
		}
	}
	return &c.foundAt[result]
}

// reach returns the greatest complexity at which a step found from now on can
// still be wanted.
func (c *Search) reach(base, kind int) int {
	best := c.best.rank
	tie := best.complexity()
	if kind >= best.kind() {
		tie--
	}
	spare := best.cost() - base
	return max(longest(spare-1), min(longest(spare), tie))
}

// keep takes a finding that is wanted.
func (c *Search) keep(f finding) {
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
