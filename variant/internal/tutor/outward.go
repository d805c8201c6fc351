package tutor

import (
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

// The techniques here ask what a fact means for the cells around it.

// neededDigit takes a digit that a fact's cells must hold from the cells that see all its places there.
func (w *walk) neededDigit(f fact) bool {
	s := f.about()
	return w.offerNeeded(s.cells, func(d int) bool { return w.without(d, s.cells).breaks(f.narrow) }, func(t *telling) string { return t.needs(s) })
}

// needs says that a fact takes the digit that follows.
func (t *telling) needs(s *scope) string {
	title, words := t.says(s)
	if words != "" {
		return words + ", which takes "
	}
	return "every way to fill " + title + " has "
}

// without returns a walk aside, in which those of the cells that are open lack a digit.
func (w *walk) without(digit int, cells []Cell) *walk {
	trial := w.aside(&w.Position)
	for _, c := range cells {
		trial.marks[c] &^= w.candidates(c) & Only(digit)
	}
	return trial
}

// offerNeeded is neededDigit for any cells. The words of why lead up to the digit.
func (w *walk) offerNeeded(cells []Cell, isNeeded func(digit int) bool, why func(*telling) string) bool {
	var room [maxSize]Cell
	for d := range w.openDigits(cells).All() {
		places := w.placesOf(d, cells, room[:0])
		if w.strikeSeeing(d, places); len(w.found.losses) > 0 && !isNeeded(d) {
			w.found.losses = w.found.losses[:0]
		}
		if w.offer(func(t *telling) { t.tellNeeded(why(t), d, places) }) {
			return true
		}
	}
	return false
}

func (t *telling) tellNeeded(why string, digit int, places []Cell) {
	t.mark(Only(digit), places...)
	t.why = why + t.aDigit(digit) + " in " + text.Or(t.names(places)) + ", and " + t.seenFrom(places)
	t.Nudge += " for a digit that must be there"
}

// commonEffectSites finds a target: a candidate that each candidate of some cell rules out, or each place
// for a digit in some unit. One candidate rules out another as its peer, or if the two together break
// one of the facts that the technique uses. There may be so many cases.
func commonEffectSites(uses func(fact) bool, cases int) func(*Puzzle) []site {
	return func(p *Puzzle) []site {
		if !slices.ContainsFunc(p.facts, uses) {
			return nil
		}
		return []site{{reads: p.cells, find: func(w *walk) bool {
			targets := w.open
			if w.wanted != nil && len(w.wanted.losses) > 0 {
				targets = setOf([]Cell{w.wanted.losses[0].cell})
			}
			for c := range targets.all() {
				for d := range w.candidates(c).All() {
					if !w.clock.Tick(4) && w.commonEffect(candidate{c, d}, uses, cases) {
						return true
					}
				}
			}
			return false
		}}}
	}
}

// A veto is some candidates that a fact rules out, once the target is placed.
type veto struct {
	loss
	by fact
}

// commonEffect works from the target, since ruling out goes both ways. Each fact that the target
// touches gets one look, and none builds on another.
func (w *walk) commonEffect(target candidate, uses func(fact) bool, cases int) bool {
	trial := w.aside(&w.Position)
	trial.changed = trial.apply(&effect{placed: target}, trial.changed[:0])
	var vetoes []veto
	var f, broken fact
	trial.gather = func(e *effect) {
		if e.broken {
			broken = f
		}
		if e.placed.digit != 0 {
			vetoes = append(vetoes, veto{loss{e.placed.cell, ^Only(e.placed.digit)}, f})
		}
		for _, l := range e.losses {
			vetoes = append(vetoes, veto{l, f})
		}
	}
	touched := setOf(trial.changed)
	for _, c := range trial.changed {
		for _, f = range w.factsAt[c] {
			if first := slices.IndexFunc(f.about().cells, touched.has); f.about().cells[first] == c && uses(f) && !w.clock.Tick(1) {
				f.narrow(trial)
			}
		}
	}
	if broken != nil {
		w.strike(target.cell, Only(target.digit))
		return w.offer(func(t *telling) { t.tellSpoiler(target, broken.about()) })
	}
	for _, v := range vetoes {
		trial.marks[v.cell] &^= v.digits
	}
	var all []candidate
	for _, v := range vetoes {
		if c := v.cell; trial.marks[c] == 0 && w.marks[c].count() <= cases {
			for d := range w.marks[c].All() {
				all = append(all, candidate{c, d})
			}
			return w.offerCommonEffect(target, all, vetoes, func(t *telling) (string, []string) {
				t.Nudge = "look at what each candidate of " + t.name(c) + " would rule out"
				return t.holds(c), t.spell(t.marks[c])
			})
		}
	}
	for _, g := range w.units {
		lost := w.openDigits(g.cells)
		for _, c := range g.cells {
			lost &^= trial.marks[c]
		}
		for d := range lost.All() {
			if places := w.placesOf(d, g.cells, nil); len(places) <= cases {
				for _, c := range places {
					all = append(all, candidate{c, d})
				}
				return w.offerCommonEffect(target, all, vetoes, func(t *telling) (string, []string) {
					t.Nudge = "look at what each place for a digit in " + t.nudgeAt(g) + " would rule out"
					return t.roomIn(g, Only(d), places), t.names(places)
				})
			}
		}
	}
	return false
}

// vetoOf returns the fact that rules out a case, or nil if the target does so by itself.
func (p *Puzzle) vetoOf(c, target candidate, vetoes []veto) fact {
	if c.cell == target.cell || c.digit == target.digit && p.sees(c.cell, target.cell) {
		return nil
	}
	return vetoes[slices.IndexFunc(vetoes, func(v veto) bool { return v.cell == c.cell && v.digits.has(c.digit) })].by
}

// offerCommonEffect removes the target. The words of state say why one of the cases is true, and name each.
func (w *walk) offerCommonEffect(target candidate, cases []candidate, vetoes []veto, state func(*telling) (why string, names []string)) bool {
	for _, c := range cases {
		// A case that its fact rules out with no target is a step of its own, and must not hide in this one.
		if f := w.vetoOf(c, target, vetoes); f != nil {
			alone := w.aside(&w.Position)
			if alone.wanted = (&effect{losses: []loss{{c.cell, Only(c.digit)}}}); f.narrow(alone) {
				return false
			}
		}
	}
	w.strike(target.cell, Only(target.digit))
	return w.offer(func(t *telling) {
		why, names := state(t)
		var ways []string
		var alike [][]string // the cases that go in each way
		for i, c := range cases {
			t.mark(Only(c.digit), c.cell)
			way := t.howItRulesOut(c, target, t.vetoOf(c, target, vetoes))
			if !slices.Contains(ways, way) {
				ways, alike = append(ways, way), append(alike, nil)
			}
			at := slices.Index(ways, way)
			alike[at] = append(alike[at], names[i])
		}
		for i := range ways {
			ways[i] = text.And(alike[i]) + " " + ways[i]
		}
		t.why = why + ", and each rules out " + t.symbols[target.digit] + " in " + t.name(target.cell) + " (" + strings.Join(ways, "; ") + ")"
		t.so = "remove it"
	})
}

// tellSpoiler words a target that breaks a fact all by itself.
func (t *telling) tellSpoiler(target candidate, s *scope) {
	seen, _ := t.peers[target.cell].split(t.placesOf(target.digit, s.cells, nil))
	if !slices.Contains(s.cells, target.cell) {
		t.tellNeeded(t.needs(s), target.digit, seen)
		return
	}
	t.tellMisfit(s.cells, t.demand(s))
}

func (t *telling) howItRulesOut(c, target candidate, by fact) string {
	if c.cell == target.cell {
		return "by filling that cell"
	}
	if by == nil {
		if rule := t.appendSight(nil, c.cell, target.cell); rule != nil {
			return "by " + rule[0]
		}
		return "by seeing it"
	}
	s := by.about()
	t.cite(s.cells...)
	rule := t.title(s)
	seen, _ := t.peers[target.cell].split(t.placesOf(target.digit, s.cells, nil))
	if len(s.cells) == 2 {
		rule, seen = "the "+t.rules[s.rule].Name, slices.DeleteFunc(seen, func(other Cell) bool { return other == c.cell })
	}
	if len(seen) == 0 || slices.Contains(s.cells, target.cell) {
		return "by " + rule
	}
	return "as " + rule + " then puts " + t.aDigit(target.digit) + " in " + text.Or(t.names(seen))
}
