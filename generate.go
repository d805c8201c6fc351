package sudoku

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/sudoku/sudoku/internal/ladder"
	"github.com/sudoku/sudoku/internal/maker"
)

// Generate makes a puzzle with exactly one solution. Unless opts has MinClues, Needs,
// a Difficulty or a rating bound, the puzzle is minimal: no clue, or symmetric group
// of clues, can be removed.
//
// The same seed and options give the same puzzle on every platform and in every later
// release, so a seed can be stored in place of its puzzle. The one exception is a
// corrected rating, which can change the puzzle made under a Difficulty or rating
// bound.
//
// Neighbouring seeds give unrelated puzzles, but one seed under different options often
// gives puzzles with the same solution, so that the easy one spoils the hard one. To use
// a seed more than once, give each use a Series of its own.
//
// Contradictory or impossible options fail at once. Each Difficulty averages under a
// millisecond, but a rare order runs until ctx ends: a MinRating above 9.1, a narrow
// range that few puzzles fall in, such as 5.4 alone, a technique that few need, such as
// [Jellyfish], a high rating with very many clues, or a MaxClues under about 21. The page
// docs/generating.md gives times, and specifies the algorithm.
func Generate(ctx context.Context, seed uint64, opts GenerateOptions) (Grid, error) {
	order, err := opts.order()
	if err != nil {
		return Grid{}, err
	}
	return maker.Make(ctx, seed, order)
}

// GenerateOptions says what [Generate] should make. A puzzle meets all that are set.
type GenerateOptions struct {
	_                    [0]func()
	Difficulty           Difficulty // "" means any
	MinRating, MaxRating Rating     // inclusive; 0 means no bound
	Symmetry             Symmetry   // of the clues' places
	MinClues, MaxClues   int        // inclusive; 0 means no bound

	// Series is any name, such as "daily hard". The same seed gives unrelated puzzles in
	// different series. The empty name is a series too.
	Series string
	// Needs makes a puzzle for practice: the [Repertoire] up to this technique solves it, and
	// without this technique does not. The page docs/generating.md fixes the order of the techniques.
	Needs Technique
}

// A Symmetry is a move of the grid that takes every clue's place to another's.
type Symmetry string

// The symmetries.
const (
	NoSymmetry  Symmetry = ""
	HalfTurn    Symmetry = "half-turn" // as in most newspapers
	QuarterTurn Symmetry = "quarter-turn"
	Mirror      Symmetry = "mirror"   // left to right
	Diagonal    Symmetry = "diagonal" // about the line from top left to bottom right
)

// image returns the function that gives the place a cell moves to, or nil if s is unknown.
func (s Symmetry) image() func(row, column int) (int, int) {
	switch s {
	case NoSymmetry:
		return func(r, c int) (int, int) { return r, c }
	case HalfTurn:
		return func(r, c int) (int, int) { return 8 - r, 8 - c }
	case QuarterTurn:
		return func(r, c int) (int, int) { return c, 8 - r }
	case Mirror:
		return func(r, c int) (int, int) { return r, 8 - c }
	case Diagonal:
		return func(r, c int) (int, int) { return c, r }
	}
	return nil
}

// Validate returns the error that [Generate] would give for options that contradict
// each other or that no puzzle can meet.
func (o GenerateOptions) Validate() error {
	_, err := o.order()
	return err
}

// order checks the options, and puts them as the maker takes them.
func (o *GenerateOptions) order() (order maker.Order, err error) {
	order = maker.Order{Image: o.Symmetry.image(), MinClues: o.MinClues, MaxClues: cmp.Or(o.MaxClues, 81), Series: o.Series}
	if order.Image == nil {
		return order, fmt.Errorf("unknown symmetry %q; choose %s, %s, %s or %s", o.Symmetry, HalfTurn, QuarterTurn, Mirror, Diagonal)
	}
	if o.MinClues < 0 || o.MinClues > 81 {
		return order, fmt.Errorf("a puzzle has from 0 to 81 clues, so the minimum cannot be %d", o.MinClues)
	}
	switch {
	case order.MaxClues < 17:
		return order, fmt.Errorf("a puzzle with one solution has at least 17 clues, so the maximum cannot be %d", o.MaxClues)
	case order.MinClues > order.MaxClues:
		return order, fmt.Errorf("the minimum of %d clues is above the maximum of %d", o.MinClues, o.MaxClues)
	case o.Symmetry == QuarterTurn && o.MinClues%4 > 1 && o.MinClues/4 == order.MaxClues/4: // Its clues come in fours, but for the centre.
		return order, fmt.Errorf("%s symmetry allows no number of clues from %d to %d", o.Symmetry, o.MinClues, o.MaxClues)
	}
	if order.Low, order.High, err = o.tenths(); err != nil {
		return order, err
	}
	// Each last cell completes a unit, and only 21 of the 27 units are independent of the others.
	if order.High == 10 && order.MaxClues < 81-21 {
		return order, fmt.Errorf("a maximum of %d clues is too few: a puzzle rated 1.0 has at least 60", o.MaxClues)
	}
	least := order.Low
	if o.Needs != "" {
		if order.Lesson, err = maker.LessonFor(string(o.Needs)); err != nil {
			return order, err
		}
		low, high := order.Lesson.Ratings()
		if least = max(least, low); !ladder.Occurs(least, min(high, cmp.Or(order.High, high))) {
			return order, fmt.Errorf("a puzzle that needs %s is rated from %v to %v, which the difficulty or rating bounds do not allow", o.Needs, ratingOf(low), ratingOf(high))
		}
	}
	if most := maker.MostClues(least); o.MinClues > most {
		return order, fmt.Errorf("a minimum of %d clues is too many: a puzzle rated %v or more can be made with at most %d", o.MinClues, ratingOf(least), most)
	}
	return order, nil
}

// tenths returns the ratings that the options allow. A high of 0 means no bound.
func (o *GenerateOptions) tenths() (low, high int, err error) {
	if !(o.MinRating >= 0 && o.MaxRating >= 0) {
		return 0, 0, fmt.Errorf("a rating bound must be a number from 0 up, not %g", min(o.MinRating, o.MaxRating))
	}
	const unbounded, slack = 1000, 1e-3 // a tenth has no exact binary form
	low, high = int(math.Ceil(float64(min(10*o.MinRating, unbounded))-slack)), unbounded
	if o.MaxRating != 0 {
		high = int(float64(min(10*o.MaxRating, unbounded)) + slack)
	}
	switch {
	case o.MaxRating != 0 && o.MinRating > o.MaxRating+slack/10:
		return 0, 0, fmt.Errorf("the minimum rating %g is above the maximum %g", o.MinRating, o.MaxRating)
	case low > ladder.Hardest:
		return 0, 0, fmt.Errorf("no known puzzle is rated %g or more; the hardest is %v", o.MinRating, ratingOf(ladder.Hardest))
	case high == 0 || !ladder.Occurs(low, high):
		return 0, 0, fmt.Errorf("no puzzle has a rating from %g to %g", o.MinRating, o.MaxRating)
	}
	var from, to int
	switch o.Difficulty {
	case "":
		from, to = 0, unbounded
	case Easy:
		from, to = 0, mediumFrom-1
	case Medium:
		from, to = mediumFrom, hardFrom-1
	case Hard:
		from, to = hardFrom, diabolicalFrom-1
	case Diabolical:
		from, to = diabolicalFrom, unbounded
	default:
		return 0, 0, fmt.Errorf("unknown difficulty %q; choose %s, %s, %s or %s", o.Difficulty, Easy, Medium, Hard, Diabolical)
	}
	if low, high = max(low, from), min(high, to); !ladder.Occurs(low, high) {
		return 0, 0, fmt.Errorf("the rating bounds allow no %s puzzle: those are rated from %v to %v",
			o.Difficulty, ratingOf(max(from, 10)), ratingOf(min(to, ladder.Hardest)))
	}
	return low, high % unbounded, nil
}
