package tutor

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
)

// whatIf returns the technique of a what-if with so many links.
func whatIf(links int) *technique {
	return &technique{name: WhatIf, level: Diabolical, cost: 200 + 20*links}
}

// A refutation is the moves that lead from an assumption to a contradiction.
type refutation struct {
	assumed candidate
	moves   []move
	rounds  int
}

// shortestWhatIf returns a site for the shortest refutation that it finds, or nil. It first
// follows each assumption by easy steps alone, and failing that by harder ones.
func (w *walk) shortestWhatIf() *site {
	const shortlist = 16 // Shortening costs more than finding.
	for level := Easy; level <= w.deepest; level++ {
		found := w.refutations(level)
		if found == nil {
			continue
		}
		slices.SortStableFunc(found, func(a, b refutation) int { return cmp.Or(a.rounds-b.rounds, len(a.moves)-len(b.moves)) })
		found = found[:min(len(found), shortlist)]
		for i, r := range found {
			found[i].moves = w.shorten(w.assuming(r.assumed), r.moves)
		}
		// Of equally short ones, that in the cell with the fewest candidates gets furthest.
		best := slices.MinFunc(found, func(a, b refutation) int {
			return cmp.Or(len(a.moves)-len(b.moves), w.marks[a.assumed.cell].count()-w.marks[b.assumed.cell].count())
		})
		return &site{technique: whatIf(len(best.moves)), find: best.offer}
	}
	return nil
}

func (w *walk) assuming(c candidate) *Position {
	p := w.Clone()
	w.changed = p.apply(&effect{placed: c}, w.changed[:0])
	return &p
}

// refutations tries each candidate with the techniques up to a level. Once one is
// refuted, it gives the others only a little longer.
func (w *walk) refutations(level Level) (found []refutation) {
	harmless := make([]Digits, len(w.marks))
	cells := slices.SortedStableFunc(w.open.all(), func(a, b Cell) int { return w.marks[a].count() - w.marks[b].count() })
	patience := math.MaxInt
	var moves []move
	for _, c := range cells {
		for d := range w.marks[c].All() {
			if harmless[c].has(d) || w.clock.Stopped() {
				continue
			}
			trial, rounds := w.aside(&w.Position), 0
			trial.take(&effect{placed: candidate{c, d}})
			moves, rounds = trial.spread(level, patience, moves[:0])
			if len(moves) > 0 && moves[len(moves)-1].broken {
				found, patience = append(found, refutation{candidate{c, d}, slices.Clone(moves), rounds}), min(patience, rounds+1)
			} else if rounds < patience {
				for _, m := range moves { // What follows from a harmless assumption is harmless too.
					harmless[m.placed.cell] |= Only(m.placed.digit)
				}
			}
		}
	}
	return found
}

// spread takes moves up to a level, and appends them, until it meets a contradiction, none is left,
// or the rounds run out. A round visits the sites that the last one touched, so that the
// nearest contradiction is met first.
func (w *walk) spread(level Level, most int, moves []move) (_ []move, rounds int) {
	s := w.syllabus()
	end := s.ends[level]
	round := make(agenda, (end+63)/64)
	for moved := true; moved && rounds < most; rounds++ {
		moved = false
		copy(round, w.due)
		for word, due := range round {
			for ; due != 0 && !w.clock.Tick(1); due &= due - 1 {
				i := 64*word + bits.TrailingZeros64(due)
				if i >= end {
					break
				}
				for m, ok := w.try(&s.sites[i], nil); ok; m, ok = w.try(&s.sites[i], nil) {
					if moves, moved = append(moves, m), true; m.broken {
						return moves, rounds + 1
					}
					w.take(&m.effect)
					if last, ok := w.emptiedCell(); ok {
						return append(moves, last), rounds + 1
					}
				}
				w.due[word] &^= 1 << (i % 64)
			}
		}
	}
	return moves, rounds
}

// emptiedCell returns the contradiction, if the last move has taken a cell's last candidate.
func (w *walk) emptiedCell() (move, bool) {
	for _, c := range w.changed {
		if w.marks[c] == 0 {
			return w.try(&site{technique: &technique{name: sudoku.Elimination}, find: func(w *walk) bool { return w.nakedSingle(c) }}, nil)
		}
	}
	return move{}, false
}

// offer removes the assumed candidate, if the moves still lead to their contradiction.
func (r refutation) offer(w *walk) bool {
	start := w.assuming(r.assumed)
	if _, ok := w.aside(start).replay(r.moves); !ok {
		return false
	}
	w.strike(r.assumed.cell, Only(r.assumed.digit))
	return w.offer(func(t *telling) {
		assumption := Step{Technique: WhatIf, Place: []sudoku.Candidate{t.export(r.assumed)}}
		assumption.Text = "suppose that " + t.name(r.assumed.cell) + " is " + t.symbols[r.assumed.digit]
		t.Chain = append([]Step{assumption}, w.retell(start, r.moves, asLink)...)
		var links []string
		for _, link := range t.Chain {
			links = append(links, link.Text)
			for _, c := range link.Place {
				t.cite(t.cellAt(c.Cell))
			}
			t.Rules = append(t.Rules, link.Rules...)
		}
		for _, at := range t.Chain[len(t.Chain)-1].Cells {
			t.cite(t.cellAt(at))
		}
		t.why = strings.Join(links, "; then ") + "; that is impossible"
		t.Nudge = "try a candidate of " + t.name(r.assumed.cell) + ", and follow it to a contradiction"
	})
}
