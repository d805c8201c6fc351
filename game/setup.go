package game

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// A setup is a puzzle and what follows from it, which all its positions share. Its slices go
// by a cell's index, which counts row by row from 0.
type setup struct {
	puzzle variant.Puzzle
	json   func() ([]byte, error) // of the puzzle, made once since a game may be saved at each move
	size   int
	board  *variant.Board // of the clues; its clones share the work of solving

	clues, solution []uint8
	open            []digitSet     // the candidates before any entry
	peers           []func() []int // each found when it is first needed

	plan *atomic.Pointer[plan] // the last that a hint made
}

func newSetup(p variant.Puzzle, solution variant.Grid) (setup, error) {
	board, err := variant.NewBoard(p)
	if err != nil {
		return setup{}, err
	}
	s := setup{
		puzzle: p, json: sync.OnceValues(p.MarshalJSON), size: len(p.Clues), board: board, plan: new(atomic.Pointer[plan]),
		clues: slices.Concat(p.Clues...), solution: slices.Concat(solution...),
	}
	p.Clues = variant.NewGrid(s.size)
	blank, err := variant.NewBoard(p)
	if err != nil {
		return setup{}, err
	}
	for i := range s.clues {
		_ = blank.SetCandidates(s.cell(i), 1, 2) // cannot fail, as the cell is empty
		s.open = append(s.open, setOf(board.Candidates(s.cell(i))))
		s.peers = append(s.peers, sync.OnceValue(func() []int { return s.peersOn(blank.Clone(), i) }))
	}
	for _, marks := range givenMarks(p) {
		s.open[s.index(marks.Cell)] &= setOf(marks.Digits)
	}
	return s, nil
}

// IsClassic reports whether p is a 9x9 with the usual boxes and digits, and no rules but
// [variant.PencilMarks]. The hints of such a game use the patterns of [sudoku.Repertoire].
func IsClassic(p variant.Puzzle) bool {
	return len(p.Clues) == 9 && (p.Symbols == "" || p.Symbols == "123456789") && len(givenMarks(p)) == len(p.Rules) &&
		(p.Regions == nil || slices.EqualFunc(p.Regions, variant.Boxes(9), slices.Equal))
}

func givenMarks(p variant.Puzzle) (given []variant.PencilMarks) {
	for _, r := range p.Rules {
		if marks, ok := r.(variant.PencilMarks); ok {
			given = append(given, marks)
		} else if marks, _ := r.(*variant.PencilMarks); marks != nil {
			given = append(given, *marks)
		}
	}
	return given
}

// peersOn finds the peers of a cell by trial. On a board where every cell is 1 or 2, it
// places a 1 there and sees which cells lose theirs.
func (s setup) peersOn(blank *variant.Board, cell int) (peers []int) {
	_ = blank.Apply(variant.Step{Place: []sudoku.Candidate{{Cell: s.cell(cell), Digit: 1}}}) // cannot fail, as every 2 stays
	for i, clue := range s.clues {
		if clue == 0 && len(blank.Candidates(s.cell(i))) == 1 {
			peers = append(peers, i)
		}
	}
	return peers
}

func (s setup) has(c sudoku.Cell) bool  { return min(c.Row, c.Col) >= 0 && max(c.Row, c.Col) < s.size }
func (s setup) index(c sudoku.Cell) int { return c.Row*s.size + c.Col }
func (s setup) cell(i int) sudoku.Cell  { return sudoku.Cell{Row: i / s.size, Col: i % s.size} }
func (s setup) allDigits() digitSet     { return 1<<s.size - 1 }

func (s setup) cellsWhere(ok func(i int) bool) (cells []sudoku.Cell) {
	for i := range s.clues {
		if ok(i) {
			cells = append(cells, s.cell(i))
		}
	}
	return cells
}

// gridOf copies digits, which run row by row, into a grid.
func gridOf(digits []uint8, size int) variant.Grid {
	g := variant.NewGrid(size)
	for row := range g {
		copy(g[row], digits[row*size:])
	}
	return g
}

// clonePuzzle returns a copy of a well-formed puzzle that shares only the user's own rules with it.
func clonePuzzle(p variant.Puzzle) variant.Puzzle {
	p.Clues = gridOf(slices.Concat(p.Clues...), len(p.Clues))
	p.Regions = gridOf(slices.Concat(p.Regions...), len(p.Regions))
	p.Drawings, p.Rules = slices.Clone(p.Drawings), slices.Clone(p.Rules)
	for i, r := range p.Rules {
		p.Rules[i] = cloneRule(r)
	}
	return p
}

// cloneRule copies a built-in rule, which is a struct of values and flat slices, or a pointer to one.
func cloneRule(r variant.Rule) variant.Rule {
	value := reflect.Indirect(reflect.ValueOf(r))
	if value.Type().PkgPath() != reflect.TypeFor[variant.Puzzle]().PkgPath() {
		return r
	}
	clone := reflect.New(value.Type())
	clone.Elem().Set(value)
	for i := range value.NumField() {
		if field := clone.Elem().Field(i); field.Kind() == reflect.Slice {
			field.Set(reflect.AppendSlice(field.Slice3(0, 0, 0), field))
		}
	}
	if reflect.TypeOf(r).Kind() != reflect.Pointer {
		clone = clone.Elem()
	}
	return clone.Interface().(variant.Rule)
}
