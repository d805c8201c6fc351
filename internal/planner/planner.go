// Package planner finds a player's shortest way to the next digit. It works in three stages:
//
//  1. Explore (planner.go). Strike out all that the easiest technique can, round after
//     round, until some digits can be placed.
//  2. Trace (trace.go). Follow each of those placements back to the removals that it rests on.
//  3. Shorten (shorten.go). Replay the best plan from the player's position, and drop each
//     step that it turns out not to need.
package planner

import (
	"context"
	"iter"
	"slices"

	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/internal/logic"
)

// Marks holds the candidates of each cell; a filled cell has none. A hint ends with its
// first placement, so the marks are all that changes on the way.
type Marks [81]logic.Mask

func (m *Marks) has(c logic.Candidate) bool { return m[c.Cell()].Has(c.Digit()) }

func (m *Marks) hasAll(list []logic.Candidate) bool {
	return !slices.ContainsFunc(list, func(c logic.Candidate) bool { return !m.has(c) })
}

func (m *Marks) add(list ...logic.Candidate) {
	for _, c := range list {
		m[c.Cell()] |= 1 << c.Digit()
	}
}

func (m *Marks) remove(list []logic.Candidate) {
	for _, c := range list {
		m[c.Cell()] &^= 1 << c.Digit()
	}
}

// A Step is one that a [Source] offered. The planner may shorten its Remove, and changes nothing else.
type Step struct {
	logic.Step
	Strategy int // the index of the strategy that found it; a lower one is easier
	ID       int // for the Source to know the step again
}

func (s *Step) places() bool { return len(s.Place) > 0 }

// A Source asks a list of strategies for steps. A step comes with an error if it cannot
// be taken or loses the solution.
type Source interface {
	// BuiltIn gives the name of each strategy that is one of our techniques, and "" for the others.
	BuiltIn() []string
	// Steps yields all that a strategy offers on the marks.
	Steps(ctx context.Context, strategy int, marks *Marks) iter.Seq2[Step, error]
	// First yields only the step that a strategy itself prefers, if it has any.
	First(ctx context.Context, strategy int, marks *Marks) iter.Seq2[Step, error]
	// Walk takes the first step on offer, again and again from the player's position, up to
	// the first placement. With an error come the steps taken until then.
	Walk(ctx context.Context) ([]Step, error)
}

// A planner plans one hint.
type planner struct {
	source    Source
	builtIn   []string
	start     Marks                       // the player's position
	removedBy map[logic.Candidate][]*move // the moves that strike each candidate out, all of one round

	slowSearches int // how often a slow technique was asked for another proof of a step
}

// A move is a step that was on offer in some round.
type move struct {
	Step
	order int     // its place among all moves
	marks *Marks  // where it was on offer
	plan  []*move // the moves that it needs, then itself; nil until traced
	// spoiltByOthers means that earlier moves of its round strike out some of its evidence.
	// It is slow to find again, so it goes best in a plan without them.
	spoiltByOthers bool
	// standIns holds, for all marks tried so far, the step that does this move's work on
	// them, or nil if none does.
	standIns map[Marks]*Step
}

// Hint returns a step that fills a cell, after the removals that it needs and no others.
// The marks must have a solution and an empty cell.
func Hint(ctx context.Context, start *Marks, source Source) ([]Step, error) {
	p := planner{source: source, builtIn: source.BuiltIn(), start: *start, removedBy: map[logic.Candidate][]*move{}}
	placements, err := p.explore(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(placements, func(x, y *move) int { return comparePlans(p.trace(x), p.trace(y)) })
	for _, placement := range placements {
		plan := p.trace(placement)
		steps, ok := p.shorten(ctx, plan)
		if !ok {
			continue
		}
		hardest := slices.MaxFunc(plan, func(x, y *move) int { return x.Strategy - y.Strategy })
		if len(steps) > 2 && hardest.marks != &p.start {
			steps = p.shortcut(ctx, hardest.Strategy, steps)
		}
		return steps, ctx.Err()
	}
	return p.walk(ctx)
}

// walk is for strategies that are stuck, or that rest on more than their steps show.
// It takes their steps one by one, and then drops those that the placement does not need.
func (p *planner) walk(ctx context.Context) ([]Step, error) {
	steps, err := p.source.Walk(ctx)
	if err != nil {
		return steps, err
	}
	plan, marks := make([]*move, len(steps)), p.start
	for i, step := range steps {
		before := marks
		plan[i] = &move{Step: step, marks: &before}
		marks.remove(step.Remove)
	}
	steps, _ = p.shorten(ctx, plan) // cannot fail, as each move meets the marks that offered it
	return steps, ctx.Err()
}

// shortcut looks for one step of the strategy that frees a single at once, and returns the
// long way if there is none. Exploring can miss such a step, because after the removals of
// earlier rounds the strategy finds a simpler one in its place.
func (p *planner) shortcut(ctx context.Context, strategy int, longWay []Step) []Step {
	steps, _ := collect(ctx, p.source.Steps(ctx, strategy, &p.start)) // without steps there is no shortcut
	for _, step := range steps {
		if step.places() {
			return []Step{step}
		}
		after := p.start
		after.remove(step.Remove)
		for single := 0; single < len(p.builtIn) && p.isSingle(single); single++ {
			if last, _ := collect(ctx, p.source.First(ctx, single, &after)); len(last) > 0 {
				return []Step{step, last[0]}
			}
		}
	}
	return longWay
}

func (p *planner) isSingle(strategy int) bool {
	return p.builtIn[strategy] == "only-choice" || p.builtIn[strategy] == "elimination"
}

// explore returns the placements of the first round that has any, or none if it gets stuck.
func (p *planner) explore(ctx context.Context) (placements []*move, err error) {
	for marks, order := &p.start, 0; ; {
		next := *marks
		for strategy, name := range p.builtIn {
			offers := p.source.Steps
			if order == 0 && p.isSingle(strategy) { // Of singles that need no removal, the strategy knows the easiest.
				offers = p.source.First
			}
			steps, err := collect(ctx, offers(ctx, strategy, marks))
			if err != nil {
				return nil, err
			}
			for _, step := range steps {
				m := &move{Step: step, order: order, marks: marks}
				m.spoiltByOthers = p.slowToFind(&m.Step) && !next.hasEvidence(&m.Step)
				if order++; m.places() {
					placements = append(placements, m)
				}
				for _, c := range step.Remove {
					p.removedBy[c] = append(p.removedBy[c], m)
				}
				next.remove(step.Remove)
			}
			// After removals, only-choice does not end the round: elimination may need fewer of them.
			if next != *marks || len(placements) > 0 && (marks == &p.start || name != "only-choice") {
				break
			}
		}
		if len(placements) > 0 || next == *marks {
			return placements, nil
		}
		marks = &next
	}
}

// collect returns all the steps, or the first error. A strategy gives up when ctx ends, so that is one too.
func collect(ctx context.Context, offers iter.Seq2[Step, error]) (steps []Step, err error) {
	for step, err := range offers {
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, busy.Err(ctx)
}
