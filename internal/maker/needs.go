package maker

import (
	"context"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/kernel"
	"github.com/sudoku/sudoku/internal/ladder"
	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/technique"
)

// syllabus orders the techniques for practice puzzles. Stored seeds rest on it, so it
// stays as it is whatever becomes of the public Repertoire, which it copies.
var syllabus = []string{
	"only-choice", "elimination", "locked-candidates",
	"naked-twins", "hidden-pair", "naked-triple", "hidden-triple", "x-wing", "naked-quad", "hidden-quad",
	"remote-pair", "skyscraper", "two-string-kite", "turbot-fish", "xy-wing", "xyz-wing", "w-wing", "swordfish", "empty-rectangle",
	"unique-rectangle", "bug", "hidden-rectangle", "unique-loop",
	"finned-x-wing", "simple-coloring", "jellyfish", "finned-swordfish", "finned-jellyfish",
	"x-chain", "xy-chain", "sue-de-coq", "aligned-pair", "als-xz", "als-xy-wing", "aic",
	"chain", "aligned-triple", "nishio", "multiple-chains", "dynamic-chains", "dynamic-plus",
	"nested-1", "nested-2", "nested-3", "nested-4",
}

// covered names, for a technique that no puzzle can need, the earlier one that does all its work.
var covered = map[string]string{"chain": "aic"}

// A Lesson is the syllabus up to the technique that a puzzle must need.
type Lesson []string

// LessonFor returns the lesson that ends in the named technique.
func LessonFor(name string) (Lesson, error) {
	last := slices.Index(syllabus, name)
	if last < 0 {
		return nil, fmt.Errorf("no puzzle can need %q, which is not a technique of the repertoire", name)
	}
	if earlier, ok := covered[name]; ok {
		return nil, fmt.Errorf("no puzzle can need %s: %s comes first, and does all that it does", name, earlier)
	}
	return slices.Clone(syllabus[:last+1]), nil
}

// Ratings bounds, in tenths, the ratings of the puzzles that need the lesson's last technique.
func (l Lesson) Ratings() (low, high int) { return ladder.Beyond(l[:len(l)-1]), ladder.Reach(l) }

// compare returns -1 if the puzzle is solved without the last technique, 0 if with it,
// and +1 if not even then. With +1 come the cells that were left empty.
func (l Lesson) compare(ctx context.Context, puzzle *kernel.Grid) (side int, left logic.CellSet, err error) {
	var pos logic.Position
	pos.Load(puzzle, nil)
	search, side := technique.NewSearch(ctx), -1
	search.SkipProofs = true
	for i := 0; pos.Unfilled() > 0; {
		if i == len(l) {
			for cell := range 81 {
				if pos.Digits(cell) != 0 {
					left.Add(cell)
				}
			}
			return +1, left, search.Err()
		}
		step := ladder.Choose(search, technique.Named(l[i]), &pos)
		if i++; step != nil {
			if i == len(l) {
				side = 0
			}
			pos.Apply(step)
			i = 0
		}
	}
	return side, left, nil
}
