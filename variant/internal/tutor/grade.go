package tutor

import (
	"context"

	"github.com/sudoku/sudoku"
)

// A Grading is how hard a puzzle is.
type Grading struct {
	Level   Level
	Hardest sudoku.Technique
	Effort  float64 // its whole part is 1 for Easy, and so on
}

// Grade takes the steps of Explain without words, and weighs them.
func Grade(ctx context.Context, p *Position) (Grading, error) {
	const (
		hunt            = 20 // the cost of finding a digit when no hidden single shows one
		weightOfHardest = 10 // A person feels the hardest step more than the many easy ones.
		middling        = 10 // the work for each cell that gives an Effort halfway through its level
		mostWhatIfs     = 10 // More would take long to find, and cannot change the level.
	)
	w := newWalk(ctx, p)
	w.deepest = Easy // Deeper what-ifs are slow to find, and cannot change the level.
	hardest, work, whatIfs := &technique{}, 0.0, 0
	for !w.isFull() {
		m, err := w.next()
		if err != nil && w.clock.Stopped() {
			return Grading{}, err
		}
		if err == nil && m.name == WhatIf {
			whatIfs++
		}
		if err != nil || whatIfs > mostWhatIfs { // Each open cell then counts as a what-if.
			work += float64(whatIf(0).cost * w.open.len())
			if hardest.name != WhatIf {
				hardest = whatIf(0)
			}
			break
		}
		if m.level > hardest.level || m.level == hardest.level && m.cost > hardest.cost {
			hardest = m.technique
		}
		if work += float64(m.cost); m.placed.digit != 0 {
			work += hunt / float64(1+w.singlesOnOffer())
		}
		w.take(&m.effect)
	}
	work += float64(weightOfHardest * hardest.cost)
	return Grading{hardest.level, hardest.name, float64(hardest.level+1) + work/(work+float64(middling*len(p.cells)))}, nil
}

// singlesOnOffer returns how many cells a hidden single could fill now.
func (p *Position) singlesOnOffer() int {
	var cells cellSet
	for _, g := range p.units {
		if hidden, _ := p.hiddenIn(g); hidden != 0 {
			for _, c := range g.cells {
				if p.marks[c]&hidden != 0 {
					cells.add(c)
				}
			}
		}
	}
	return cells.len()
}
