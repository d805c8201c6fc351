package sudoku

import (
	"context"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/sudoku/sudoku/internal/ladder"
	"github.com/sudoku/sudoku/internal/technique"
)

// The other techniques of the [Ladder], each with the rating of its steps.
const (
	// DirectLockedCandidates (1.7, 1.9) places a digit that [LockedCandidates] would leave with one place.
	DirectLockedCandidates Technique = "direct-locked-candidates"
	// DirectHiddenPair (2.0) places a digit that a [HiddenPair] would leave with one place.
	DirectHiddenPair Technique = "direct-hidden-pair"
	// DirectHiddenTriple (2.5) places a digit that a [HiddenTriple] would leave with one place.
	DirectHiddenTriple Technique = "direct-hidden-triple"
	// LockedCandidates (2.6, 2.8) finds a digit that one unit confines to another,
	// and removes it from the rest of that other: pointing and claiming.
	LockedCandidates Technique = "locked-candidates"

	// HiddenPair (3.4) finds two digits with the same two places in a unit, and
	// removes the other digits from those cells.
	HiddenPair Technique = "hidden-pair"
	// NakedTriple (3.6) is [NakedTwins] with three cells and three digits.
	NakedTriple Technique = "naked-triple"
	// HiddenTriple (4.0) is [HiddenPair] with three digits and three cells.
	HiddenTriple Technique = "hidden-triple"
	// NakedQuad (5.0) is [NakedTwins] with four cells and four digits.
	NakedQuad Technique = "naked-quad"
	// HiddenQuad (5.4) is [HiddenPair] with four digits and four cells.
	HiddenQuad Technique = "hidden-quad"

	// XWing (3.2) finds a digit that two lines confine to the same two crossing
	// lines, and removes it from the rest of those.
	XWing Technique = "x-wing"
	// Swordfish (3.8) is [XWing] with three lines each way.
	Swordfish Technique = "swordfish"
	// Jellyfish (5.2) is [XWing] with four lines each way.
	Jellyfish Technique = "jellyfish"

	// XYWing (4.2) finds a cell {x,y} with peers {x,z} and {y,z}, and removes z from
	// the cells that see both of those.
	XYWing Technique = "xy-wing"
	// XYZWing (4.4) is [XYWing] from a cell {x,y,z}, for cells that see all three.
	XYZWing Technique = "xyz-wing"

	// UniqueLoop (4.5 to 5.3) keeps a rectangle or longer loop of cells from holding
	// just two digits, which could be swapped for a second solution.
	UniqueLoop Technique = "unique-loop"
	// BUG (5.6 to 6.2) keeps the board from having just two candidates in every empty cell,
	// each with just two places in every unit. Such a board, which players call a bivalue
	// universal grave, cannot have exactly one solution.
	BUG Technique = "bug"

	// AlignedPair (6.2) tries every way to fill two cells, and drops those that
	// leave a common peer without a candidate.
	AlignedPair Technique = "aligned-pair"
	// AlignedTriple (7.5) is [AlignedPair] with three cells.
	AlignedTriple Technique = "aligned-triple"

	// Chain (from 6.5) follows one line of implications from an assumption to its
	// opposite, or round a cycle. Like those below, it rates higher the longer it is.
	Chain Technique = "chain"
	// Nishio (from 7.5) refutes an assumption by all that follows for its one digit.
	Nishio Technique = "nishio"
	// MultipleChains (from 8.0) finds what follows from every candidate of a cell,
	// or from every place for a digit in a unit.
	MultipleChains Technique = "multiple-chains"
	// DynamicChains (from 8.5) lets each link build on all the earlier ones.
	DynamicChains Technique = "dynamic-chains"
	// DynamicPlus (from 9.0) also lets a link rest on locked candidates, a pair or an X-wing.
	DynamicPlus Technique = "dynamic-plus"

	// Nested1 (from 9.5) also lets a link rest on a [Chain]. The nested techniques
	// are slow, so they look only at boards whose candidates allow exactly one solution.
	Nested1 Technique = "nested-1"
	// Nested2 (from 10.0) also lets a link rest on [MultipleChains].
	Nested2 Technique = "nested-2"
	// Nested3 (from 10.5) lets a link rest on [DynamicChains].
	Nested3 Technique = "nested-3"
	// Nested4 (from 11.0) also lets a link rest on [Nested1], and failing that nests
	// as deep as it must.
	Nested4 Technique = "nested-4"
)

// The further techniques of the [Repertoire]. They have no rung on the [Ladder], so their
// steps are unrated. Each removes candidates. A strong link is two candidates, or groups
// of them, of which one must be true.
const (
	// Skyscraper finds two parallel lines with two places each for a digit, and one end
	// of both in a crossing line. It removes the digit from what sees both other ends.
	Skyscraper Technique = "skyscraper"
	// TwoStringKite is [Skyscraper] with a row and a column that each have an end in one box.
	TwoStringKite Technique = "two-string-kite"
	// TurbotFish is [Skyscraper] with any two units.
	TurbotFish Technique = "turbot-fish"
	// EmptyRectangle is [Skyscraper] with a line, and a box that confines the digit to
	// one row and one column.
	EmptyRectangle Technique = "empty-rectangle"

	// WWing finds two cells {x,y}, and a unit whose every y sees one of them. It removes
	// x from the cells that see both.
	WWing Technique = "w-wing"
	// RemotePair finds an even chain of cells {x,y}, and removes both digits from the
	// cells that see its two ends.
	RemotePair Technique = "remote-pair"
	// SimpleColoring gives two colors in turn to the places for a digit, through units
	// that have just two. It removes a color that meets itself, or what sees both.
	SimpleColoring Technique = "simple-coloring"

	// UniqueRectangle keeps four cells in two rows, two columns and two boxes from holding
	// just two digits, which could be swapped for a second solution. It knows types 1 to 6.
	UniqueRectangle Technique = "unique-rectangle"
	// HiddenRectangle is a [UniqueRectangle] in which one digit has no other place in the
	// row and column of a corner.
	HiddenRectangle Technique = "hidden-rectangle"

	// FinnedXWing finds an [XWing] but for extra candidates in one box, its fins, and makes
	// those of its removals that see them. It includes the sashimi form.
	FinnedXWing Technique = "finned-x-wing"
	// FinnedSwordfish is [FinnedXWing] with three lines each way.
	FinnedSwordfish Technique = "finned-swordfish"
	// FinnedJellyfish is [FinnedXWing] with four lines each way.
	FinnedJellyfish Technique = "finned-jellyfish"

	// SueDeCoq finds cells in a line and a crossing box that need each of their digits
	// once, and removes those from the rest of the line or box.
	SueDeCoq Technique = "sue-de-coq"
	// ALSXZ finds two almost locked sets (n cells of a unit with n+1 digits) that cannot
	// both hold x, and removes z from the cells that see every z in them.
	ALSXZ Technique = "als-xz"
	// ALSXYWing is [XYWing] with an almost locked set for each cell.
	ALSXYWing Technique = "als-xy-wing"

	// XChain is an [AIC] within one digit.
	XChain Technique = "x-chain"
	// XYChain is an [AIC] whose strong links are all cells with two candidates.
	XYChain Technique = "xy-chain"
	// AIC finds an alternating inference chain: strong links, each with an end that rules
	// out the start of the next. It removes what conflicts with both ends of the chain.
	// It includes grouped links, and continuous and discontinuous loops.
	AIC Technique = "aic"
)

// Ladder returns the 30 techniques of Nicolas Juillerat's Sudoku Explainer, in the
// order in which it tries them. Each is a [Technique]. Together they solve any
// puzzle that has one solution, without a guess. The slice is the caller's own, to
// cut short or add to.
func Ladder() []Strategy {
	return mapSlice(ladder.Order(), func(name string) Strategy { return Technique(name) })
}

// Repertoire returns the techniques that players know by name, easiest first, and then
// the [Ladder] from [Chain] on, so that together they solve any puzzle that has one
// solution. Each is a [Technique]. The slice is the caller's own.
func Repertoire() []Strategy {
	named := []Strategy{
		OnlyChoice, Elimination, LockedCandidates,
		NakedTwins, HiddenPair, NakedTriple, HiddenTriple, XWing, NakedQuad, HiddenQuad,
		RemotePair, Skyscraper, TwoStringKite, TurbotFish, XYWing, XYZWing, WWing, Swordfish, EmptyRectangle,
		UniqueRectangle, BUG, HiddenRectangle, UniqueLoop,
		FinnedXWing, SimpleColoring, Jellyfish, FinnedSwordfish, FinnedJellyfish,
		XChain, XYChain, SueDeCoq, AlignedPair, ALSXZ, ALSXYWing, AIC,
	}
	rungs := Ladder()
	return append(named, rungs[slices.Index(rungs, Strategy(Chain)):]...)
}

// Valid reports whether t names a built-in technique.
func (t Technique) Valid() bool { return t.isSearch() || t.row() != nil }

// isSearch reports whether t is one of the two techniques that guess. They have no row in the table.
func (t Technique) isSearch() bool { return t == Search || t == PlainSearch }

// AssumesUnique reports whether t is sound only for a puzzle with one solution,
// as [UniqueRectangle], [HiddenRectangle], [UniqueLoop] and [BUG] are. They find no step on any other board.
func (t Technique) AssumesUnique() bool {
	row := t.row()
	return row != nil && row.AssumesUnique
}

// row returns t's row in the table of techniques, or nil.
func (t Technique) row() *technique.Technique { return technique.Named(string(t)) }

// rowFor returns t's row, or nil if it has none or needs one solution and b lacks that.
func (t Technique) rowFor(ctx context.Context, b *Board) *technique.Technique {
	row := t.row()
	if row == nil || row.SlowUnlessUnique && !marksHaveOneSolution(ctx, b) || row.AssumesUnique && !digitsHaveOneSolution(ctx, b) {
		return nil
	}
	return row
}

func (t Technique) findInTable(ctx context.Context, b *Board) (Step, bool) {
	if row := t.rowFor(ctx, b); row != nil {
		if step := ladder.Find(ctx, row, b.position()); step != nil {
			return *exportStep(step), true
		}
	}
	return Step{}, false
}

// steps yields the steps of t on b, one for each effect, until ctx ends. They include
// the subsets and fish that Find passes over for a smaller one with the same effect.
// [Search] and [PlainSearch] have none, as a guess is no deduction.
func (t Technique) steps(ctx context.Context, b *Board) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		row := t.rowFor(ctx, b)
		if row == nil {
			return
		}
		for step := range ladder.Steps(ctx, row, b.position()) {
			if !yield(*exportStep(step)) {
				return
			}
		}
	}
}

func marksHaveOneSolution(ctx context.Context, b *Board) bool {
	n, err := b.Count(ctx, 2)
	return n == 1 && err == nil
}

// digitsHaveOneSolution reports whether the digits placed on b allow just one solution,
// and its candidates still include that. The uniqueness techniques deny any pattern whose
// digits could be swapped. If only the marks ruled out the swap, the solution could hold one.
func digitsHaveOneSolution(ctx context.Context, b *Board) bool {
	solution, err := SolveContext(ctx, b.Grid())
	if err != nil {
		return false
	}
	for c := range AllCells() {
		if digits := b.Candidates(c); digits != 0 && !digits.Has(solution.at(c)) {
			return false
		}
	}
	return true
}

// stepsOf yields all the steps of a technique, or the one that another strategy finds.
func stepsOf(ctx context.Context, strategy Strategy, b *Board) iter.Seq[Step] {
	if t, ok := strategy.(Technique); ok && !t.isSearch() {
		return t.steps(ctx, b)
	}
	return firstStepOf(ctx, strategy, b)
}

// firstStepOf yields the step that a strategy finds, if it finds one.
func firstStepOf(ctx context.Context, strategy Strategy, b *Board) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		if step, found := strategy.Find(ctx, *b); found {
			step.Technique = Technique(strategy.Name())
			yield(step.clone()) // a strategy may reuse its slices
		}
	}
}

// checkStrategies reports the first strategy that is nil or an unknown technique.
func checkStrategies(strategies []Strategy) error {
	for i, strategy := range strategies {
		if isNil(strategy) {
			return strategyError(fmt.Sprintf("strategy %d of %d is nil", i+1, len(strategies)))
		}
		if t, ok := strategy.(Technique); ok && !t.Valid() {
			return strategyError(fmt.Sprintf("unknown strategy %q", t))
		}
	}
	return nil
}

func isNil(strategy Strategy) bool {
	v := reflect.ValueOf(strategy)
	return !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil()
}

// A strategyError is the ErrBadStep of a strategy that cannot be asked for a step at all.
type strategyError string

func (e strategyError) Error() string { return string(e) }
func (e strategyError) Unwrap() error { return ErrBadStep }

// soundOn leaves out the strategies that assume one solution, unless the placed digits have
// just one. It is not enough that pencil marks rule out the other solutions, since such a
// strategy may ignore the marks.
func soundOn(ctx context.Context, b *Board, strategies []Strategy) ([]Strategy, error) {
	if !slices.ContainsFunc(strategies, assumesUnique) {
		return strategies, nil
	}
	if n, err := Count(ctx, b.Grid(), 2); n == 1 || err != nil {
		return strategies, err
	}
	return slices.DeleteFunc(slices.Clone(strategies), assumesUnique), nil
}

func assumesUnique(strategy Strategy) bool {
	s, ok := strategy.(interface{ AssumesUnique() bool })
	return ok && s.AssumesUnique()
}
