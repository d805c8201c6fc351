package variant

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/maker"
)

// Generate makes a puzzle with exactly one solution. For one that people will enjoy, give
// it a Difficulty and a Symmetry. That takes some hundredths of a second up to 9x9.
//
// With only a Size and a Kind no level is promised. Up to 9x9 the puzzle then has no clue
// to spare, and larger ones and killers keep as much as it takes to solve them without guessing.
//
// The same seed and options give the same puzzle on every platform and in every later
// release, so a seed can be stored in place of its puzzle. Another seed or other options give an
// unrelated one. The exception is a plain 9x9 with a Difficulty, Symmetry, MinClues or Series,
// which is the puzzle of [sudoku.Generate]. The page docs/variant-generating.md lists
// what can be ordered, and specifies the algorithm.
func Generate(ctx context.Context, seed uint64, opts GenerateOptions) (Puzzle, error) {
	if err := opts.Validate(); err != nil {
		return Puzzle{}, err
	}
	size, kind := opts.size(), opts.kind()
	if opts.isOrder() && kind == Plain && size == 9 { // Its levels are the root package's.
		g, err := sudoku.Generate(ctx, seed, sudoku.GenerateOptions{
			Difficulty: opts.Difficulty, Symmetry: opts.Symmetry, MinClues: opts.MinClues, Series: opts.Series,
		})
		return Puzzle{Clues: fromClassic(g)}, err
	}
	shape := maker.Shape{Kind: string(kind), Size: size, Jigsaw: kind == Jigsaw, Killer: kind == Killer}
	for _, box := range slices.Concat(Boxes(size)...) {
		shape.Regions = append(shape.Regions, int(box)-1)
	}
	p := Puzzle{Clues: NewGrid(size)}
	addUnit := func(r Rule, cells []sudoku.Cell) {
		unit := make([]int, len(cells))
		for i, c := range cells {
			unit[i] = c.Row*size + c.Col
		}
		p.Rules, shape.Extra = append(p.Rules, r), append(shape.Extra, unit)
	}
	switch kind {
	case Diagonals:
		for _, r := range []Diagonal{{}, {Rising: true}} {
			addUnit(r, r.cells(size))
		}
	case Windoku:
		for _, cells := range windows(size) {
			addUnit(ExtraRegion{Cells: cells}, cells)
		}
	case Jigsaw:
		p.Regions = NewGrid(size)
	}

	cells := slices.Collect(allCells(size))
	take := func(made maker.Puzzle) {
		for i, c := range cells {
			if p.Clues[c.Row][c.Col] = made.Clues[i]; kind == Jigsaw {
				p.Regions[c.Row][c.Col] = uint8(made.Regions[i] + 1)
			}
		}
		p.Rules = p.Rules[:len(shape.Extra)]
		for _, made := range made.Cages {
			cage := Cage{Sum: made.Sum}
			for _, i := range made.Cells {
				cage.Cells = append(cage.Cells, cells[i])
			}
			p.Rules = append(p.Rules, cage)
		}
	}
	shape.Unique = func(made maker.Puzzle) (bool, error) {
		take(made)
		n, err := Count(ctx, p, 2)
		return n == 1, err
	}
	var made maker.Puzzle
	var err error
	if opts.isOrder() {
		made, err = maker.MakeToOrder(ctx, seed, shape, opts.order())
	} else {
		made, err = maker.Make(ctx, seed, shape, opts.Easy)
	}
	if err != nil {
		return Puzzle{}, err
	}
	take(made)
	return p, nil
}

// windows returns the extra regions of a windoku: the first box, moved.
func windows(size int) (all [][]sudoku.Cell) {
	moves := map[int][]move{
		4: {{1, 1}},
		6: {{1, 1}, {3, 2}},
		8: {{1, 1}, {5, 3}},
		9: {{1, 1}, {1, 5}, {5, 1}, {5, 5}},
	}
	for _, v := range moves[size] {
		cells := regionCells(Boxes(size))[0]
		for i, c := range cells {
			cells[i] = v.from(c)
		}
		all = append(all, cells)
	}
	return all
}

// GenerateOptions says what [Generate] should make. A puzzle meets all that are set.
type GenerateOptions struct {
	_    [0]func()
	Size int  // 0 means 9
	Kind Kind // "" means Plain

	// Easy makes a puzzle that naked and hidden singles solve. In a killer no cage
	// then has more than three cells, and the sums say which digits each may hold.
	// It goes with none of the fields below. For a new puzzle, prefer a Difficulty.
	Easy bool

	// Difficulty is the level that [Grade] gives the puzzle, and [Board.Explain] finishes it.
	// A 4x4 is always easy, and diabolical puzzles start at 8x8. If this is "" and a field
	// below is set, any but a plain 9x9 is at most hard. With any of them, no cage has just one cell.
	Difficulty sudoku.Difficulty
	// Symmetry is that of the clues' places, the cages and a jigsaw's regions.
	// [sudoku.HalfTurn] suits every kind and size.
	Symmetry sudoku.Symmetry
	// MinClues is the least number of clues. A killer has none, and harder levels allow fewer.
	MinClues int
	// Series is any name. The same seed gives unrelated puzzles in different series.
	Series string
}

// A Kind is a family of puzzles that [Generate] makes.
type Kind string

// The kinds. Plain comes in the sizes 4, 6, 8, 9, 10, 12, 14, 15 and 16, Jigsaw in
// every size from 4 to 9, and the others in 4, 6, 8 and 9.
const (
	Plain     Kind = "plain"    // rows, columns and boxes
	Diagonals Kind = "diagonal" // also no repeats on either diagonal
	Windoku   Kind = "windoku"  // also no repeats in windows that have the shape of a box
	Jigsaw    Kind = "jigsaw"   // irregular regions in place of boxes
	Killer    Kind = "killer"   // cages cover the grid, in place of clues
)

func (k Kind) sizes() []int {
	switch k {
	case Plain:
		return []int{4, 6, 8, 9, 10, 12, 14, 15, 16}
	case Jigsaw:
		return []int{4, 5, 6, 7, 8, 9}
	case Diagonals, Windoku, Killer:
		return []int{4, 6, 8, 9}
	}
	return nil
}

func (o GenerateOptions) size() int  { return cmp.Or(o.Size, 9) }
func (o GenerateOptions) kind() Kind { return cmp.Or(o.Kind, Plain) }

func (o GenerateOptions) order() maker.Order {
	return maker.Order{Difficulty: o.Difficulty, Symmetry: o.Symmetry, MinClues: o.MinClues, Series: o.Series}
}

func (o GenerateOptions) isOrder() bool { return o.order() != maker.Order{} }

// Validate returns the error that [Generate] would give for options that contradict each
// other, or for an order that it cannot meet.
func (o GenerateOptions) Validate() error {
	size, kind, sizes := o.size(), o.kind(), o.kind().sizes()
	switch {
	case sizes == nil:
		return fmt.Errorf("unknown kind %.40q; choose %s, %s, %s, %s or %s", o.Kind, Plain, Diagonals, Windoku, Jigsaw, Killer)
	case !slices.Contains(sizes, size):
		return fmt.Errorf("%s puzzles are made in the sizes %s, not %d", kind, strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", ", "), o.Size)
	case o.Easy && o.isOrder():
		return errors.New("the option Easy goes with no Difficulty, Symmetry, MinClues or Series; set Difficulty to sudoku.Easy in its place")
	}
	if err := (sudoku.GenerateOptions{Difficulty: o.Difficulty, Symmetry: o.Symmetry}).Validate(); err != nil {
		return err
	}
	return o.checkReach()
}

// checkReach refuses the orders that no puzzle meets, and those that so few do that the search might not end.
func (o GenerateOptions) checkReach() error {
	size, kind, cells := o.size(), o.kind(), o.size()*o.size()
	aboveEasy, hasShapes := o.Difficulty != "" && o.Difficulty != sudoku.Easy, kind == Jigsaw || kind == Killer
	switch {
	case aboveEasy && size == 4:
		return fmt.Errorf("a 4x4 has no room for a %s step; choose easy, or a larger size", o.Difficulty)
	case o.Difficulty == sudoku.Diabolical && size < 8:
		return fmt.Errorf("too few %dx%[1]d puzzles are diabolical; choose up to hard, or a size from 8 up", size)
	case hasShapes && (o.Symmetry == sudoku.QuarterTurn || o.Symmetry == sudoku.Diagonal):
		return fmt.Errorf("%s symmetry leaves a %s too few shapes; choose half-turn or mirror", o.Symmetry, kind)
	case kind == Jigsaw && o.Symmetry == sudoku.Mirror && (size == 5 || size == 7):
		return fmt.Errorf("mirror symmetry leaves a %dx%[1]d jigsaw too few shapes; choose half-turn", size)
	case aboveEasy && o.Symmetry == sudoku.QuarterTurn && size < 8:
		return fmt.Errorf("too few %dx%[1]d puzzles with quarter-turn symmetry are %s; choose easy, or another symmetry", size, o.Difficulty)
	case kind == Killer && o.MinClues != 0:
		return fmt.Errorf("a killer has cages in place of clues, so the minimum cannot be %d", o.MinClues)
	case o.MinClues < 0 || o.MinClues > cells:
		return fmt.Errorf("a %dx%[1]d puzzle has from 0 to %d clues, so the minimum cannot be %d", size, cells, o.MinClues)
	case aboveEasy && o.MinClues > o.mostClues():
		return fmt.Errorf("a minimum of %d clues is too many: they would make nearly every such puzzle easier than %s; ask for at most %d",
			o.MinClues, o.Difficulty, o.mostClues())
	}
	return nil
}

// mostClues is the highest MinClues of a level above easy. The shares are measured, not proved.
func (o GenerateOptions) mostClues() int {
	percent := 50
	for _, isRare := range []bool{o.size() < 8, o.Symmetry == sudoku.QuarterTurn, o.Difficulty == sudoku.Diabolical} {
		if isRare {
			percent -= 10
		}
	}
	return o.size() * o.size() * percent / 100
}
