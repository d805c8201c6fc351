package planner

import (
	"context"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// maxSlowSearches keeps the longest hints quick.
const maxSlowSearches = 16

// shorten replays a plan without each move that it can do without. It reports false if
// even the whole plan fails.
func (p *planner) shorten(ctx context.Context, plan []*move) ([]Step, bool) {
	for _, m := range plan {
		m.standIns = map[Marks]*Step{*m.marks: &m.Step}
	}
	steps, ok := p.replay(ctx, plan)
	// Once a move is gone the others may remove more, so those that were needed get another try.
	for before := 0; ok && len(plan) != before; {
		before = len(plan)
		for i := len(plan) - 2; i >= 0; i-- {
			shorter := slices.Delete(slices.Clone(plan), i, i+1)
			if !p.mightReplay(ctx, shorter) {
				continue
			}
			if fewer, ok := p.replay(ctx, shorter); ok {
				plan, steps = shorter, fewer
			}
		}
	}
	return steps, ok
}

// mightReplay is a quick test for replay. It takes on trust the steps that are slow to find.
func (p *planner) mightReplay(ctx context.Context, plan []*move) bool {
	marks := p.start
	for _, m := range plan {
		step := &m.Step
		if !p.slowToFind(step) && marks.changedBy(step) {
			if step = p.standIn(ctx, m, &marks); step == nil {
				return false
			}
		}
		marks.remove(step.Remove)
	}
	return true
}

// replay takes the moves from the player's position, each as it is on offer by then.
func (p *planner) replay(ctx context.Context, plan []*move) (steps []Step, ok bool) {
	marks := p.start
	for _, m := range plan {
		if !marks.changedBy(&m.Step) {
			continue // the stand-in for an earlier move has done this one's work too
		}
		step := p.standIn(ctx, m, &marks)
		if step == nil {
			return nil, false
		}
		marks.remove(step.Remove)
		steps = append(steps, *step)
	}
	return steps, true
}

// standIn returns the step that does on these marks what m did on its own, or nil.
func (p *planner) standIn(ctx context.Context, m *move, marks *Marks) *Step {
	if _, known := m.standIns[*marks]; !known {
		m.standIns[*marks] = p.findStandIn(ctx, m, marks)
	}
	return m.standIns[*marks]
}

func (p *planner) findStandIn(ctx context.Context, m *move, marks *Marks) *Step {
	if !marks.hasAll(m.Place) {
		return nil
	}
	want := m.Step
	want.Remove = slices.DeleteFunc(slices.Clone(m.Remove), func(c logic.Candidate) bool { return !marks.has(c) })
	if p.slowToFind(&want) {
		if marks.hasEvidence(&want) && !slices.ContainsFunc(p.premises(m), marks.has) {
			return &want
		}
		// The chains that have a rating, those of the ladder, are too slow for even one search.
		if want.Rating != 0 || p.slowSearches == maxSlowSearches {
			return nil
		}
		p.slowSearches++
	}
	for step, err := range p.source.Steps(ctx, m.Strategy, marks) {
		missed := func(c logic.Candidate) bool { return !slices.Contains(step.Remove, c) }
		if err == nil && slices.Equal(step.Place, want.Place) && !slices.ContainsFunc(want.Remove, missed) {
			return &step
		}
	}
	return nil
}

// slowToFind reports whether it is better to check a step against its evidence than to find
// it again. That is so for our own chains and almost locked sets, whose evidence is complete.
func (p *planner) slowToFind(s *Step) bool {
	name := p.builtIn[s.Strategy]
	return name != "" && len(s.Chains) > 0 || name == "als-xz" || name == "als-xy-wing"
}

// changedBy reports whether s still has something to do.
func (m *Marks) changedBy(s *Step) bool { return s.places() || slices.ContainsFunc(s.Remove, m.has) }

// hasEvidence reports whether every candidate that the evidence for s names is still marked.
func (m *Marks) hasEvidence(s *Step) bool {
	for _, chain := range s.Chains {
		for _, link := range chain {
			if !m.has(link.Candidate) || !m.hasAll(link.Group) {
				return false
			}
		}
	}
	return m.hasAll(s.Pattern)
}
