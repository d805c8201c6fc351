package tutor

import (
	"context"
	"math"
)

// Beyond is the level of a position that is harder than was asked about.
const Beyond = Diabolical + 1

// LevelOf returns the lowest level whose set fills p, or Beyond if that is above most. It
// makes no steps, so it is quicker than Grade.
//
// Seeds rest on the result. So Diabolical here is a fixed set too: the hard one, and removing a
// candidate whose assumption leads the easy set to a contradiction. The solution, by cell, may be
// one of several; it only spares the search for a contradiction that cannot come.
func LevelOf(ctx context.Context, p *Position, most Level, solution []uint8) (Level, error) {
	w := newWalk(ctx, p)
	level := w.exhaust(min(most, Hard))
	for most == Diabolical && !w.isFull() && w.refuteAll(solution) {
		w.exhaust(Hard)
		level = Diabolical
	}
	switch {
	case w.clock.Stopped():
		return Beyond, w.clock.Err()
	case !w.isFull():
		return Beyond, nil
	}
	return level, nil
}

// exhaust takes the easiest move up to a level until none is left, and returns the highest level that it took.
func (w *walk) exhaust(most Level) (highest Level) {
	for !w.isFull() {
		m, ok := w.easiest(most)
		if !ok {
			break
		}
		highest = max(highest, m.level)
		w.take(&m.effect)
	}
	return highest
}

// refuteAll goes once through the candidates, and removes those that the easy set refutes.
// It reports whether there was one.
func (w *walk) refuteAll(solution []uint8) (refuted bool) {
	var moves []move
	harmless := make([]Digits, len(w.marks))
	for _, c := range w.cells {
		for d := range w.candidates(c).All() {
			if d == int(solution[c]) || !w.candidates(c).has(d) || harmless[c].has(d) || w.clock.Stopped() {
				continue
			}
			trial := w.aside(&w.Position)
			trial.take(&effect{placed: candidate{c, d}})
			if moves, _ = trial.spread(Easy, math.MaxInt, moves[:0]); len(moves) > 0 && moves[len(moves)-1].broken {
				w.take(&effect{losses: []loss{{c, Only(d)}}})
				w.exhaust(Easy)
				refuted = true
				continue
			}
			for _, m := range moves {
				harmless[m.placed.cell] |= Only(m.placed.digit)
			}
		}
	}
	return refuted
}
