package tutor

import (
	"context"
	"math/bits"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/busy"
)

// Explain returns the steps that fill p, easiest first. With [sudoku.ErrStuck] or the
// context's error it returns those taken so far. Like Hint and Grade it needs a position
// that has a solution, and leaves it as it is.
func Explain(ctx context.Context, p *Position) ([]Step, error) {
	w := newWalk(ctx, p)
	w.voice = inFull
	steps := slices.Grow([]Step(nil), 2*w.open.len())
	for !w.isFull() {
		m, err := w.next()
		if err != nil {
			return steps, err
		}
		steps = append(steps, w.told)
		w.take(&m.effect)
	}
	return steps, nil
}

// Hint returns the steps that the next digit needs, and last the one that places it.
func Hint(ctx context.Context, p *Position) ([]Step, error) {
	w := newWalk(ctx, p)
	var moves []move
	for !w.isFull() {
		m, err := w.next()
		if err != nil {
			return nil, err
		}
		if moves = append(moves, m); m.placed.digit != 0 {
			steps := w.retell(p, w.shorten(p, moves), inFull)
			if w.clock.Stopped() {
				return nil, w.clock.Err()
			}
			return steps, nil
		}
		w.take(&m.effect)
	}
	return nil, nil
}

// A walk is a position on its way to the solution. A technique looks at the position, and
// offers each step that it sees until one is taken.
type walk struct {
	Position
	clock *busy.Clock
	due   agenda // the sites that may have something to offer

	deepest Level // the set by which a what-if may follow its assumption

	voice  voice
	gather func(*effect) // if not nil, it is shown each offer, and none is taken
	wanted *effect       // if not nil, only an offer that overlaps it is taken
	found  effect        // of the offer that is being made, or was taken
	told   Step          // that offer in words, unless the walk is silent

	inner   *walk // for trying things out
	changed []Cell
	sets    []Digits
}

// A voice says how much a walk tells of its steps.
type voice int

const (
	silent voice = iota
	asLink       // of a what-if, where singles are brief
	inFull
)

// A move is a step without its words, and the site that can find it again.
type move struct {
	*site
	effect
}

func newWalk(ctx context.Context, p *Position) *walk {
	clock := busy.NewClock(ctx)
	s := p.syllabus()
	return &walk{Position: p.Clone(), clock: &clock, deepest: Hard, due: slices.Repeat(agenda{^uint64(0)}, len(s.watchers[0]))}
}

// aside returns a second walk, at the given position and with nothing due. It is the same one each time.
func (w *walk) aside(p *Position) *walk {
	if w.inner == nil {
		w.inner = &walk{Position: p.Clone(), clock: w.clock, due: make(agenda, len(w.due))}
	}
	w.inner.copy(p)
	w.inner.voice, w.inner.gather, w.inner.wanted, w.inner.found = silent, nil, nil, effect{losses: w.inner.found.losses[:0]}
	clear(w.inner.due)
	return w.inner
}

// next returns the easiest move.
func (w *walk) next() (move, error) {
	if m, ok := w.easiest(Diabolical); ok {
		return m, nil
	}
	if s := w.shortestWhatIf(); s != nil && !w.clock.Stopped() {
		if m, ok := w.try(s, nil); ok {
			return m, nil
		}
	}
	if w.clock.Stopped() {
		return move{}, w.clock.Err()
	}
	return move{}, sudoku.ErrStuck
}

// easiest returns the first move up to a level that is not a what-if.
func (w *walk) easiest(most Level) (move, bool) {
	s := w.syllabus()
	for word := range w.due {
		for ; w.due[word] != 0 && !w.clock.Tick(1); w.due[word] &= w.due[word] - 1 {
			i := 64*word + bits.TrailingZeros64(w.due[word])
			if i >= s.ends[most] {
				return move{}, false
			}
			if m, ok := w.try(&s.sites[i], nil); ok {
				return m, true
			}
		}
	}
	return move{}, false
}

// try returns the first move that a site offers, or the first that does some of what is wanted.
func (w *walk) try(s *site, wanted *effect) (move, bool) {
	w.wanted, w.found = wanted, effect{losses: w.found.losses[:0]}
	if !s.find(w) || w.clock.Stopped() { // A search that was cut short has missed ways to fill its cells.
		return move{}, false
	}
	w.told.Technique = s.name
	return move{s, effect{w.found.placed, slices.Clone(w.found.losses), w.found.broken}}, true
}

// take carries out an effect.
func (w *walk) take(e *effect) {
	watchers := w.syllabus().watchers
	w.changed = w.apply(e, w.changed[:0])
	for _, c := range w.changed {
		for i, sites := range watchers[c] {
			w.due[i] |= sites
		}
	}
}

// strike adds to the next offer the removal of those of the digits that are candidates of c.
func (w *walk) strike(c Cell, digits Digits) {
	if digits &= w.candidates(c); digits != 0 {
		w.found.losses = append(w.found.losses, loss{c, digits})
	}
}

// strikeSeeing strikes a digit from the cells that see all the places, of which there must be one.
func (w *walk) strikeSeeing(digit int, places []Cell) {
	seeing := w.open
	for _, c := range places {
		seeing.intersect(&w.peers[c])
	}
	for c := range seeing.all() {
		w.strike(c, Only(digit))
	}
}

// offer proposes what has been struck, and reports whether that is taken. Only then, and
// unless the walk is silent, does it call tell.
func (w *walk) offer(tell func(*telling)) bool {
	e := &w.found
	isEmpty := len(e.losses) == 0 && e.placed.digit == 0 && !e.broken
	if !isEmpty && w.gather != nil {
		w.gather(e)
	}
	if isEmpty || w.gather != nil || w.wanted != nil && !e.overlaps(w.wanted) {
		w.found = effect{losses: e.losses[:0]}
		return false
	}
	if w.voice != silent {
		t := &telling{walk: w}
		tell(t)
		w.told = t.finish()
	}
	return true
}

// breaks reports whether narrow finds that the position has no solution.
func (w *walk) breaks(narrow func(*walk) bool) bool {
	w.wanted, w.found = &effect{broken: true}, effect{losses: w.found.losses[:0]}
	return narrow(w)
}

// offerDigit proposes to fill a cell.
func (w *walk) offerDigit(c Cell, digit int, tell func(*telling)) bool {
	w.found.placed = candidate{c, digit}
	return w.offer(tell)
}

// offerBroken proposes that the position has no solution.
func (w *walk) offerBroken(tell func(*telling)) bool {
	w.found.broken = true
	return w.offer(tell)
}

// replay finds each of the moves again, and takes it. It reports false if one no longer
// follows. Otherwise it returns their steps, unless the walk is silent.
func (w *walk) replay(moves []move) (steps []Step, ok bool) {
	for i := range moves {
		m, ok := w.try(moves[i].site, &moves[i].effect)
		if !ok || w.clock.Tick(1) {
			return nil, false
		}
		if w.voice != silent {
			steps = append(steps, w.told)
		}
		w.changed = w.apply(&m.effect, w.changed[:0])
	}
	return steps, true
}

// retell puts moves that start from a position into words.
func (w *walk) retell(start *Position, moves []move, v voice) []Step {
	other := w.aside(start)
	other.voice = v
	steps, _ := other.replay(moves)
	return steps
}

// shorten drops each of the moves from a position that the last one can do without. It
// goes backwards, so that a late move gives way to earlier and easier ones.
func (w *walk) shorten(start *Position, moves []move) []move {
	before := []Position{*start}
	for i := range len(moves) - 1 {
		p := before[i].Clone()
		w.changed = p.apply(&moves[i].effect, w.changed[:0])
		before = append(before, p)
	}
	for i := len(moves) - 2; i >= 0; i-- {
		if _, ok := w.aside(&before[i]).replay(moves[i+1:]); ok {
			moves = slices.Delete(moves, i, i+1)
		}
	}
	return moves
}
