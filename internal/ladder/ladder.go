// Package ladder finds, rates and proves the steps that a person takes to solve
// a sudoku. It follows the behaviour of Nicolas Juillerat's Sudoku Explainer
// 1.2.1: the same techniques in the same order, and within each the same choice
// among steps, since the path taken decides the rating.
//
// Ratings are whole tenths. Each family of techniques has a file, which opens
// with an example.
package ladder

import (
	"context"

	"github.com/sudoku/sudoku/internal/busy"
)

// A Rung is a technique. The first rung that has a step is the one taken.
type Rung uint8

// The rungs, in the order tried.
const (
	OnlyChoice Rung = iota + 1
	DirectLockedCandidates
	DirectHiddenPair
	Elimination
	DirectHiddenTriple
	LockedCandidates
	NakedTwins
	XWing
	HiddenPair
	NakedTriple
	Swordfish
	HiddenTriple
	XYWing
	XYZWing
	UniqueLoop
	NakedQuad
	Jellyfish
	HiddenQuad
	BUG
	AlignedPair
	Chain
	AlignedTriple
	Nishio
	MultipleChains
	DynamicChains
	DynamicPlus
	Nested1
	Nested2
	Nested3
	Nested4
)

var rungs = [...]struct {
	floor int // no step rates lower, here or on a later rung
	size  int // of a subset, fish, pivot or alignment
}{
	OnlyChoice:             {floor: 10},
	DirectLockedCandidates: {floor: 17},
	DirectHiddenPair:       {20, 2},
	Elimination:            {floor: 23},
	DirectHiddenTriple:     {25, 3},
	LockedCandidates:       {floor: 26},
	NakedTwins:             {30, 2},
	XWing:                  {32, 2},
	HiddenPair:             {34, 2},
	NakedTriple:            {36, 3},
	Swordfish:              {38, 3},
	HiddenTriple:           {40, 3},
	XYWing:                 {42, 2},
	XYZWing:                {44, 3},
	UniqueLoop:             {floor: 45},
	NakedQuad:              {50, 4},
	Jellyfish:              {52, 4},
	HiddenQuad:             {54, 4},
	BUG:                    {floor: 56},
	AlignedPair:            {62, 2},
	Chain:                  {floor: 65},
	AlignedTriple:          {75, 3},
	Nishio:                 {floor: 75},
	MultipleChains:         {floor: 80},
	DynamicChains:          {floor: 85},
	DynamicPlus:            {floor: 90},
	Nested1:                {floor: 95},
	Nested2:                {floor: 100},
	Nested3:                {floor: 105},
	Nested4:                {floor: 110},
}

func (r Rung) floor() int { return rungs[min(r, Nested4)].floor }

// Size returns the number of cells, digits or lines in the rung's pattern.
func (r Rung) Size() int { return rungs[r].size }

// noCeiling is above every rating.
const noCeiling = 250

// A solver holds a board and the memory for finding its steps.
type solver struct {
	board   Board
	step    draft
	clock   clock
	hardest Rung
	chainer *chainer // large, so made when first needed
}

func newSolver(ctx context.Context) *solver { return &solver{clock: clock{ctx: ctx}} }

// find puts a rung's step in s.step, if it has one. It may pass over steps rated
// above ceiling.
func (s *solver) find(rung Rung, ceiling int) bool {
	s.step.Rung = rung
	switch rung {
	case OnlyChoice:
		return s.hiddenSingle()
	case Elimination:
		return s.nakedSingle()
	case DirectLockedCandidates, DirectHiddenPair, DirectHiddenTriple:
		return s.firstDirect(rung)
	case XYWing, XYZWing:
		return s.wing(rung)
	case UniqueLoop:
		return s.uniqueLoop()
	case BUG:
		return s.bug()
	case AlignedPair, AlignedTriple:
		return s.aligned(rung)
	case Chain, Nishio, MultipleChains, DynamicChains, DynamicPlus, Nested1, Nested2, Nested3:
		return s.chainStep(rung, ceiling)
	case Nested4:
		return s.lastResort()
	default:
		return s.firstLock(rung)
	}
}

// Find returns a rung's step on b, with its evidence. It finds none once ctx has
// ended. UniqueLoop and BUG are sound only if b has one solution, and the nested
// rungs can take very long on a board with any other number.
func Find(ctx context.Context, b *Board, rung Rung) (Step, bool) {
	s := newSolver(ctx)
	s.board, s.step = *b, draft{evidence: true}
	if s.clock.check() || !s.find(rung, noCeiling) {
		return Step{}, false
	}
	return s.step.Step, true
}

// A clock watches a context cheaply.
type clock struct {
	ctx     context.Context
	ticks   int
	stopped bool
}

// check reports whether the context has ended.
func (c *clock) check() bool {
	c.stopped = c.stopped || busy.Err(c.ctx) != nil
	return c.stopped
}

// tick is check for work that takes a microsecond or so. It looks every 256th time.
func (c *clock) tick() bool { return c.tickBy(1) }

// tickBy is n ticks at once.
func (c *clock) tickBy(n int) bool {
	if c.ticks += n; c.ticks >= 256 {
		c.ticks = 0
		return c.check()
	}
	return c.stopped
}
