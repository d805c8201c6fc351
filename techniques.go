package sudoku

import (
	"context"
	"iter"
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
	// BUG (5.6 to 6.2) keeps the board from a bivalue universal grave: two candidates
	// in every empty cell, which cannot give exactly one solution.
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
	// are slow, so they look only at boards that have exactly one solution.
	Nested1 Technique = "nested-1"
	// Nested2 (from 10.0) also lets a link rest on [MultipleChains].
	Nested2 Technique = "nested-2"
	// Nested3 (from 10.5) lets a link rest on [DynamicChains].
	Nested3 Technique = "nested-3"
	// Nested4 (from 11.0) also lets a link rest on [Nested1], and failing that nests
	// as deep as it must.
	Nested4 Technique = "nested-4"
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
		NakedTwins, HiddenPair, NakedTriple, HiddenTriple, NakedQuad, HiddenQuad,
		XWing,
		XYWing, XYZWing, Swordfish,
		BUG, UniqueLoop,
		Jellyfish,
		AlignedPair,
	}
	rungs := Ladder()
	return append(named, rungs[slices.Index(rungs, Strategy(Chain)):]...)
}

// Valid reports whether t names a built-in technique.
func (t Technique) Valid() bool { return t == Search || t.row() != nil }

// AssumesUnique reports whether t is sound only for a puzzle with one solution,
// as [UniqueLoop] and [BUG] are. They find no step on any other board.
func (t Technique) AssumesUnique() bool {
	row := t.row()
	return row != nil && row.AssumesUnique
}

// row returns t's row in the table of techniques, or nil.
func (t Technique) row() *technique.Technique { return technique.Named(string(t)) }

// rowFor is row, but nil too if t has to stay off b.
func (t Technique) rowFor(ctx context.Context, b *Board) *technique.Technique {
	row := t.row()
	if row != nil && (row.AssumesUnique || row.Bottomless) && !hasOneSolution(ctx, b) {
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
// [Search] has none, as a guess is no deduction.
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

// hasOneSolution reports whether the digits placed on b allow just one solution,
// and its candidates still do.
func hasOneSolution(ctx context.Context, b *Board) bool {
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
