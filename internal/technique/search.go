package technique

import (
	"context"
	"iter"
	"slices"

	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/internal/chain"
	"github.com/sudoku/sudoku/internal/logic"
)

// A Search runs finders, and keeps their memory so that it soon stops allocating. It
// serves one goroutine and one call at a time. It never changes a position, and the
// step that it gives lasts until the next is sought: Clone one to keep it.
type Search struct {
	// SkipMirrored passes over a subset or a fish where the cells or lines that it
	// leaves out make a smaller one with the same effect.
	SkipMirrored bool
	// SkipProofs leaves the evidence out of the steps of package chain.
	SkipProofs bool
	// MaxCost is the highest [chain.Cost] of a step that package chain should look for.
	MaxCost int

	// For finders.
	pos   *logic.Position
	step  *logic.Step // the one in the making
	clock busy.Clock

	// What becomes of the steps offered.
	name    string
	yield   func(*logic.Step) bool // takes them all; if nil, one is kept
	rank    func(*logic.Step) int  // the lowest is kept; if nil, the first
	lowest  int
	offered bool
	over    bool
	kept    *logic.Step

	drafts [2]draft
	chains *chain.Search // large, so made when first needed
}

// A draft is a step with room for lists of the usual lengths.
type draft struct {
	step    logic.Step
	place   [1]logic.Candidate
	remove  [15]logic.Candidate
	pattern [24]logic.Candidate
	units   [8]logic.Unit
}

func (d *draft) start() *logic.Step {
	d.step.Place, d.step.Remove, d.step.Pattern, d.step.Units = d.place[:0], d.remove[:0], d.pattern[:0], d.units[:0]
	return &d.step
}

// NewSearch returns a search that finds nothing once it sees that ctx has ended.
func NewSearch(ctx context.Context) *Search {
	s := &Search{MaxCost: chain.AnyCost, clock: busy.NewClock(ctx)}
	s.step, s.kept = s.drafts[0].start(), s.drafts[1].start()
	return s
}

// Err returns the context's error, if the search has given up for that.
func (s *Search) Err() error { return s.clock.Err() }

// Steps yields the steps of t in p, the plainest first. Several may have one effect.
func (s *Search) Steps(t *Technique, p *logic.Position) iter.Seq[*logic.Step] {
	return func(yield func(*logic.Step) bool) {
		s.yield, s.rank = yield, nil
		s.run(t, p)
	}
}

// First returns the first of the Steps, or nil.
func (s *Search) First(t *Technique, p *logic.Position) *logic.Step { return s.Best(t, p, nil) }

// Best returns the first of the Steps with the lowest rank, or nil.
func (s *Search) Best(t *Technique, p *logic.Position, rank func(*logic.Step) int) *logic.Step {
	s.yield, s.rank = nil, rank
	if s.run(t, p); !s.offered || s.clock.Stopped() {
		return nil
	}
	return s.kept
}

func (s *Search) run(t *Technique, p *logic.Position) {
	s.name, s.pos, s.offered, s.over = t.Name, p, false, false
	if !s.clock.Tick(1) {
		t.find(s)
	}
}

// wantsAll reports whether steps after the first are of any use.
func (s *Search) wantsAll() bool { return s.yield != nil || s.rank != nil }

// tick is for finders that can run long: it counts n microseconds or so of work, and
// reports whether to go on.
func (s *Search) tick(n int) bool { return !s.clock.Tick(n) && !s.over }

// begin starts s.step afresh.
func (s *Search) begin(detail string) { s.step.Reset(detail) }

// strike has the step remove those of the digits that the cells have. It reports
// whether the step now removes anything.
func (s *Search) strike(cells logic.CellSet, digits logic.Mask) bool {
	s.step.Remove = s.appendCandidates(s.step.Remove, cells, digits)
	return len(s.step.Remove) > 0
}

// cite adds to the step's pattern those of the digits that the cells have.
func (s *Search) cite(cells logic.CellSet, digits logic.Mask) {
	s.step.Pattern = s.appendCandidates(s.step.Pattern, cells, digits)
}

// citeCell adds all the candidates of a cell to the step's pattern.
func (s *Search) citeCell(cell int) { s.cite(logic.Only(cell), logic.FullMask) }

// citeSet is cite for candidates that act together, which it adds to Sets too.
func (s *Search) citeSet(cells logic.CellSet, digits logic.Mask) {
	start := len(s.step.Pattern)
	s.cite(cells, digits)
	s.step.Sets = append(s.step.Sets, slices.Clip(s.step.Pattern[start:]))
}

func (s *Search) citeUnit(u logic.Unit) { s.step.Units = append(s.step.Units, u) }

func (s *Search) appendCandidates(list []logic.Candidate, cells logic.CellSet, digits logic.Mask) []logic.Candidate {
	for cell := range cells.All() {
		for digit := range (s.pos.Digits(cell) & digits).All() {
			list = append(list, logic.At(cell, digit))
		}
	}
	return list
}

// offer hands over the step, unless it does nothing, and reports whether to go on.
// The next step starts with begin.
func (s *Search) offer() bool {
	if s.over || len(s.step.Place)+len(s.step.Remove) == 0 {
		return !s.over
	}
	s.step.Technique = s.name
	switch {
	case s.yield != nil:
		s.over = s.clock.Check() || !s.yield(s.step)
	case s.rank == nil:
		s.step, s.kept, s.over = s.kept, s.step, true
	default:
		if rank := s.rank(s.step); !s.offered || rank < s.lowest {
			s.step, s.kept, s.lowest = s.kept, s.step, rank
		}
	}
	s.offered = true
	return !s.over
}
