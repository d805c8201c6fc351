package sudoku

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/busy"
)

// Hint returns the way to the next digit: a step that fills a cell, after the removals
// that it needs and no others. Of the digits within reach it picks one that takes the
// easiest techniques, and then the fewest steps. A full board has no hint.
//
// Apply the steps in order, and the next hint will not repeat them. The strategies, the
// [Repertoire] by default, count as easiest first. The errors are those of [Board.Explain].
func (b *Board) Hint(ctx context.Context, opts ...Option) ([]Step, error) {
	guide, err := newGuide(ctx, b, Repertoire(), opts)
	if err != nil || b.full() {
		return nil, err
	}
	h := hinter{guide: guide, start: *b}
	steps, err := h.hint(ctx)
	guide.count(steps)
	return steps, err
}

// A hinter strikes out all that the easiest technique can, round after round, until some
// digits can be placed. Then it traces each of those back to the removals that it rests on.
type hinter struct {
	guide
	start   Board
	removed map[Candidate][]*move // the moves that strike each candidate out, all of one round

	searches int // for another proof of a step that is slow to find
}

// maxSearches keeps the longest hints quick. The Ladder's chains are too slow for even one.
const maxSearches = 16

// A move is a step that was on offer in some round.
type move struct {
	Step
	level int     // the strategy's place in the list
	order int     // among all moves
	board *Board  // where it was on offer
	loner bool    // earlier moves of its round strike out some of its evidence, so it goes best without them
	plan  []*move // the moves that it needs, then itself; nil until traced

	retold map[Board]*Step // the step that does its work on each board tried, or nil if none does
}

func (h *hinter) hint(ctx context.Context) ([]Step, error) {
	placements, err := h.explore(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(placements, func(x, y *move) int { return comparePlans(h.trace(x), h.trace(y)) })
	for _, placement := range placements {
		plan := h.trace(placement)
		if steps, ok := h.shorten(ctx, plan); ok {
			if hardest := slices.MaxFunc(plan, func(x, y *move) int { return x.level - y.level }); len(steps) > 2 && hardest.board != &h.start {
				steps = h.shortcut(ctx, h.strategies[hardest.level], steps)
			}
			return steps, ctx.Err()
		}
	}
	// The strategies are stuck, or rest on more than their steps show. Take them one by one.
	steps, err := h.walk(ctx, h.start, places)
	if err != nil {
		return steps, err
	}
	plan, board := make([]*move, len(steps)), h.start
	for i, step := range steps {
		before := board
		level := slices.IndexFunc(h.strategies, func(s Strategy) bool { return s.Name() == step.Technique.Name() })
		plan[i] = &move{Step: step, level: max(level, 0), board: &before}
		board.take(&step)
	}
	steps, _ = h.shorten(ctx, plan) // cannot fail, as each move meets the board that offered it
	return steps, ctx.Err()
}

// shortcut returns a step of the strategy and the single that it frees at once, or else the
// long way. The rounds can miss such a step, for one that is simpler after their removals.
func (h *hinter) shortcut(ctx context.Context, strategy Strategy, longWay []Step) []Step {
	steps, _ := h.offers(ctx, strategy, &h.start, false) // without them there is no shortcut
	for _, step := range steps {
		if places(&step) {
			return []Step{step}
		}
		after := h.start
		after.take(&step)
		for _, single := range h.strategies {
			if !isSingle(single) {
				break
			}
			if last, found := single.Find(ctx, after); found {
				return []Step{step, last}
			}
		}
	}
	return longWay
}

func isSingle(s Strategy) bool { return s == OnlyChoice || s == Elimination }

// explore returns the placements of the first round that has any, or none if it gets stuck.
func (h *hinter) explore(ctx context.Context) (placements []*move, err error) {
	h.removed = map[Candidate][]*move{}
	for board, order := &h.start, 0; ; {
		next := *board
		for level, strategy := range h.strategies {
			// A single that needs nothing is best chosen by the strategy itself.
			steps, err := h.offers(ctx, strategy, board, order == 0 && isSingle(strategy))
			if err != nil {
				return nil, err
			}
			for _, step := range steps {
				m := &move{Step: step, level: level, order: order, board: board}
				m.loner = slowToFind(strategy, &step) && !intact(&step, &next)
				if order++; places(&step) {
					placements = append(placements, m)
				}
				for _, c := range step.Remove {
					h.removed[c] = append(h.removed[c], m)
					next.remove(c)
				}
			}
			// Once removals have been made, the next kind of single may need fewer of them.
			if next != *board || len(placements) > 0 && (board == &h.start || strategy != OnlyChoice) {
				break
			}
		}
		if len(placements) > 0 || next == *board {
			return placements, nil
		}
		board = &next
	}
}

// offers returns the steps of a strategy on b, or just its first, checked against the solution.
func (h *hinter) offers(ctx context.Context, strategy Strategy, b *Board, first bool) (steps []Step, err error) {
	if !first {
		steps = slices.Collect(stepsOf(ctx, strategy, b))
	} else if step, found := strategy.Find(ctx, *b); found {
		steps = []Step{step}
	}
	for i := range steps {
		if err := b.check(&steps[i]); err != nil {
			return nil, fmt.Errorf("strategy %q: %w", steps[i].Technique, err)
		}
		if err := h.approve(&steps[i]); err != nil {
			return nil, err
		}
	}
	return steps, busy.Err(ctx)
}

// trace returns a short plan that ends in m.
func (h *hinter) trace(m *move) []*move {
	if m.plan != nil {
		return m.plan
	}
	const lastResort = 1000
	var plan []*move
	needs := h.premises(&m.Step, m.board)
	for len(needs) > 0 {
		// Of the moves that meet the first need, take the one that leaves least to do.
		var best []*move
		var rest []Candidate
		least := 0
		for _, earlier := range h.removed[needs[0]] {
			longer := slices.Concat(plan, h.trace(earlier))
			slices.SortFunc(longer, func(x, y *move) int { return x.order - y.order })
			longer = slices.Compact(longer)
			left := slices.DeleteFunc(slices.Clone(needs), func(c Candidate) bool {
				return slices.ContainsFunc(longer, func(m *move) bool { return slices.Contains(m.Remove, c) })
			})
			work := len(longer) + len(left)
			if earlier.loner && len(plan)+len(left) > 0 {
				work += lastResort
			}
			if best == nil || cmp.Or(work-least, comparePlans(longer, best)) < 0 {
				best, rest, least = longer, left, work
			}
		}
		plan, needs = best, rest
	}
	m.plan = slices.Concat(plan, []*move{m})
	return m.plan
}

// comparePlans prefers the easier hardest step, then fewer steps, then easier and shorter ones.
func comparePlans(x, y []*move) int {
	measure := func(plan []*move) (m [4]int) {
		for _, step := range plan {
			length := len(step.Pattern)
			for _, chain := range step.Chains {
				length += len(chain)
			}
			m = [4]int{max(m[0], step.level), m[1] + 1, m[2] + step.level, m[3] + length}
		}
		return m
	}
	a, b := measure(x), measure(y)
	return slices.Compare(a[:], b[:])
}

// premises returns the player's marks that are gone from b, and that s seems to need gone:
// those in a cell, or for a digit in a unit, whose every remaining option s accounts for.
func (h *hinter) premises(s *Step, b *Board) (needs []Candidate) {
	var closed candidateSet
	closeOver(s, b, &closed)
	for i, c := range &allCells {
		for d := range (closed[i] & h.start.Candidates(c) &^ b.Candidates(c)).All() {
			needs = append(needs, Candidate{c, d})
		}
	}
	return needs
}

// closeOver adds to closed each cell, and each digit in a unit, of which s says "only these".
func closeOver(s *Step, b *Board, closed *candidateSet) {
	inUnit := func(u Unit, digits Digits) {
		for _, c := range u.cells() {
			closed[c.index()] |= digits
		}
	}
	var shown candidateSet
	switch {
	case len(s.Chains) > 0: // the links say it all
	case len(s.Pattern) > 0:
		shown = setOf(s.Pattern)
	default:
		shown = setOf(s.Place)
	}
	for _, chain := range s.Chains {
		for _, link := range chain {
			switch {
			case link.Because != nil:
				// It holds under assumptions, so b does not show what it rests on.
				closeOver(link.Because, &Board{}, closed)
			case !link.On: // it follows from a conflict, whatever else is marked
			case len(link.From) == 0 && len(s.Chains) > 1:
				shown.add(link.Candidate) // one of several cases
			case len(link.From) > 0 && link.Unit == (Unit{}):
				closed[link.Candidate.Cell.index()] = allDigits
			case len(link.From) > 0:
				inUnit(link.Unit, digitBit(link.Candidate.Digit))
			}
		}
	}
	for i, c := range &allCells {
		onlyChoice := len(s.Pattern)+len(s.Chains) == 0 && len(s.Units) > 0
		if s.Technique == BUG || !onlyChoice && shown[i] != 0 && b.Candidates(c)&^shown[i] == 0 { // a grave is the whole board
			closed[i] = allDigits
		}
	}
	for _, u := range s.Units {
		var inside, outside Digits
		for _, c := range u.cells() {
			inside |= shown[c.index()]
			outside |= b.Candidates(c) &^ shown[c.index()]
		}
		inUnit(u, inside&^outside)
	}
}

// shorten replays a plan without each move that it can do without. It reports false if
// even the whole plan fails.
func (h *hinter) shorten(ctx context.Context, plan []*move) ([]Step, bool) {
	for _, m := range plan {
		m.retold = map[Board]*Step{*m.board: &m.Step}
	}
	steps, ok := h.replay(ctx, plan)
	// Once a move is gone the others may remove more, so those that were needed get another try.
	for before := 0; ok && len(plan) != before; {
		before = len(plan)
		for i := len(plan) - 2; i >= 0; i-- {
			shorter := slices.Delete(slices.Clone(plan), i, i+1)
			if !h.promising(ctx, shorter) {
				continue
			}
			if fewer, ok := h.replay(ctx, shorter); ok {
				plan, steps = shorter, fewer
			}
		}
	}
	return steps, ok
}

// promising is a quick test for replay, which takes on trust the steps that are slow to find.
func (h *hinter) promising(ctx context.Context, plan []*move) bool {
	board := h.start
	for _, m := range plan {
		step := &m.Step
		if !slowToFind(h.strategies[m.level], step) && (places(step) || slices.ContainsFunc(m.Remove, board.has)) {
			if step = h.again(ctx, m, &board); step == nil {
				return false
			}
		}
		board.take(step)
	}
	return true
}

// replay takes the moves from the player's position, each as it is on offer by then.
func (h *hinter) replay(ctx context.Context, plan []*move) (steps []Step, ok bool) {
	board := h.start
	for _, m := range plan {
		if !places(&m.Step) && !slices.ContainsFunc(m.Remove, board.has) {
			continue // an earlier move, found again, has done its work too
		}
		step := h.again(ctx, m, &board)
		if step == nil {
			return nil, false
		}
		board.take(step)
		steps = append(steps, *step)
	}
	return steps, true
}

// again returns the step that does on b what m did on its own board, or nil.
func (h *hinter) again(ctx context.Context, m *move, b *Board) *Step {
	if _, known := m.retold[*b]; !known {
		m.retold[*b] = h.retell(ctx, m, b)
	}
	return m.retold[*b]
}

func (h *hinter) retell(ctx context.Context, m *move, b *Board) *Step {
	want := m.Step
	want.Remove = slices.DeleteFunc(slices.Clone(m.Remove), func(c Candidate) bool { return !b.has(c) })
	if b.check(&want) != nil {
		return nil
	}
	strategy := h.strategies[m.level]
	if slowToFind(strategy, &want) {
		if intact(&want, b) && !slices.ContainsFunc(h.premises(&m.Step, m.board), b.has) {
			return &want
		}
		if onLadder := want.Rating != 0; onLadder || h.searches == maxSearches {
			return nil
		}
		h.searches++
	}
	for step := range stepsOf(ctx, strategy, b) {
		missed := func(c Candidate) bool { return !slices.Contains(step.Remove, c) }
		if b.check(&step) == nil && h.approve(&step) == nil && slices.Equal(step.Place, want.Place) && !slices.ContainsFunc(want.Remove, missed) {
			return &step
		}
	}
	return nil
}

// slowToFind reports whether a step is better checked against its evidence, which for
// these says all that they rest on, than found again.
func slowToFind(strategy Strategy, s *Step) bool {
	_, builtIn := strategy.(Technique)
	return builtIn && len(s.Chains) > 0 || strategy == ALSXZ || strategy == ALSXYWing
}

// intact reports whether b has every candidate that the step's evidence names.
func intact(s *Step, b *Board) bool {
	gone := func(c Candidate) bool { return !b.has(c) }
	broken := func(l Link) bool { return gone(l.Candidate) || slices.ContainsFunc(l.Group, gone) }
	return !slices.ContainsFunc(s.Pattern, gone) &&
		!slices.ContainsFunc(s.Chains, func(chain []Link) bool { return slices.ContainsFunc(chain, broken) })
}
