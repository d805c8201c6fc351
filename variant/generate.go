package variant

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/maker"
)

// Generate makes a puzzle with exactly one solution, in well under a second. Up to
// 9x9 it has no clue to spare, unless it is Easy. Larger puzzles and killers keep as
// much as it takes to solve them without guessing.
//
// The same seed and options give the same puzzle on every platform and in every later
// release, so a seed can be stored in place of its puzzle. Another seed, or another
// size or kind, gives an unrelated one, and so does [sudoku.Generate]. The page
// docs/variant-files.md specifies the algorithm.
func Generate(ctx context.Context, seed uint64, opts GenerateOptions) (Puzzle, error) {
	if err := opts.Validate(); err != nil {
		return Puzzle{}, err
	}
	size, kind := opts.size(), opts.kind()
	order := maker.Order{
		Kind: string(kind), Size: size, Easy: opts.Easy,
		Jigsaw: kind == Jigsaw, Killer: kind == Killer,
	}
	for _, box := range slices.Concat(Boxes(size)...) {
		order.Regions = append(order.Regions, int(box)-1)
	}
	p := Puzzle{Clues: NewGrid(size)}
	addUnit := func(r Rule, cells []sudoku.Cell) {
		unit := make([]int, len(cells))
		for i, c := range cells {
			unit[i] = c.Row*size + c.Col
		}
		p.Rules, order.Extra = append(p.Rules, r), append(order.Extra, unit)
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
	setBoard := func(made maker.Puzzle) {
		for i, c := range cells {
			if p.Clues[c.Row][c.Col] = made.Clues[i]; kind == Jigsaw {
				p.Regions[c.Row][c.Col] = uint8(made.Regions[i] + 1)
			}
		}
	}
	order.Unique = func(made maker.Puzzle) (bool, error) {
		setBoard(made)
		n, err := Count(ctx, p, 2)
		return n == 1, err
	}
	made, err := maker.Make(ctx, seed, order)
	if err != nil {
		return Puzzle{}, err
	}
	setBoard(made)
	for _, made := range made.Cages {
		cage := Cage{Sum: made.Sum}
		for _, i := range made.Cells {
			cage.Cells = append(cage.Cells, cells[i])
		}
		p.Rules = append(p.Rules, cage)
	}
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

// GenerateOptions says what [Generate] should make.
type GenerateOptions struct {
	_    [0]func()
	Size int  // 0 means 9
	Kind Kind // "" means Plain

	// Easy makes a puzzle that naked and hidden singles solve. In a killer no cage
	// then has more than three cells, and the sums say which digits each may hold.
	Easy bool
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

// Validate returns the error that [Generate] would give for an unknown kind, or a size
// that the kind does not come in.
func (o GenerateOptions) Validate() error {
	sizes := o.kind().sizes()
	if sizes == nil {
		return fmt.Errorf("unknown kind %.40q; choose %s, %s, %s, %s or %s", o.Kind, Plain, Diagonals, Windoku, Jigsaw, Killer)
	}
	if slices.Contains(sizes, o.size()) {
		return nil
	}
	return fmt.Errorf("%s puzzles are made in the sizes %s, not %d", o.kind(), strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", ", "), o.Size)
}
