// Package maker makes puzzles by the algorithm that docs/variant-generating.md specifies.
//
// Stored seeds depend on every random draw here and on what each deduction can do.
// The solver is free to change, so it is asked only whether a puzzle has one solution, and
// the tutor only for a level. order.go makes puzzles to order, and this file all others.
package maker

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/busy"
)

const (
	// MaxSize is the largest board.
	MaxSize = 16
	// maxSearched is the largest board on which a search for a second solution is always quick.
	maxSearched = 9
)

// A Shape is the board that a puzzle is made on. Cells are numbered in reading order. Some grid must fit it.
type Shape struct {
	Kind    string // its name, which is part of the seed
	Size    int
	Regions []int   // by cell
	Extra   [][]int // further units
	Jigsaw  bool    // bend the regions
	Killer  bool    // give cages in place of clues

	Unique func(Puzzle) (bool, error) // reports whether there is just one solution
}

// A Puzzle has one solution.
type Puzzle struct {
	Clues   []uint8 // by cell; 0 is empty
	Regions []int   // by cell
	Cages   []Cage
}

// Make returns a seed's puzzle where no level is ordered. It fails only when ctx ends.
func Make(ctx context.Context, seed uint64, s Shape, easy bool) (Puzzle, error) {
	m := newMaker(s, newSymmetry(sudoku.NoSymmetry, s.Size), fmt.Sprintf("%s %d %t %d", s.Kind, s.Size, easy, seed))
	m.easy = easy
	p, err := m.begin(ctx)
	switch {
	case err != nil:
	case s.Killer:
		p.Cages, err = m.cages(ctx)
	default:
		err = m.dig(ctx, p)
	}
	return p, err
}

type maker struct {
	Shape
	symmetry Symmetry
	random   *rand.ChaCha8
	layout   *layout
	solution []digits
	easy     bool
}

func newMaker(s Shape, symmetry Symmetry, key string) *maker {
	random := rand.NewChaCha8(sha256.Sum256([]byte(key)))
	return &maker{Shape: s, symmetry: symmetry, random: random, layout: newLayout(s.Size, s.Regions, s.Extra)}
}

// begin finds regions and a solution for them, and returns their puzzle without clues.
func (m *maker) begin(ctx context.Context) (Puzzle, error) {
	p := Puzzle{Clues: make([]uint8, len(m.Regions))}
	for m.solution = nil; m.solution == nil; {
		if err := busy.Err(ctx); err != nil {
			return Puzzle{}, err
		}
		p.Regions = slices.Clone(m.Regions)
		if m.Jigsaw {
			if !m.bend(p.Regions) {
				continue
			}
			m.layout = newLayout(m.Size, p.Regions, m.Extra)
		}
		m.solution = m.fill()
	}
	return p, nil
}

// below and shuffled stand in for methods of rand.Rand, whose algorithms are not specified.
func (m *maker) below(n int) int { return int(m.random.Uint64() % uint64(n)) }

// shuffled returns the numbers below n in a random order.
func (m *maker) shuffled(n int) []int {
	order := make([]int, n)
	for i := range order {
		j := m.below(i + 1)
		order[i], order[j] = order[j], i
	}
	return order
}

// fill returns a full grid, or nil at a dead end. Starting afresh never takes long,
// as backtracking on a large board now and then does.
func (m *maker) fill() []digits {
	b := m.layout.board(nil)
	for !b.broken {
		cell := b.tightest()
		if cell < 0 {
			return b.cells[:m.Size*m.Size]
		}
		rest := b.cells[cell]
		for range m.below(rest.count()) {
			rest &= rest - 1
		}
		b.keep(cell, rest.lowest())
		b.deduce()
	}
	return nil
}

// dig writes to p the digits of the solution that cannot be spared.
func (m *maker) dig(ctx context.Context, p Puzzle) error {
	for cell, d := range m.solution {
		p.Clues[cell] = uint8(d.value())
	}
	for _, cell := range m.shuffled(len(p.Clues)) {
		if err := busy.Err(ctx); err != nil {
			return err
		}
		clue := p.Clues[cell]
		p.Clues[cell] = 0
		if spare, err := m.canSpare(p, cell); err != nil {
			return err
		} else if !spare {
			p.Clues[cell] = clue
		}
	}
	return nil
}

// canSpare reports whether p is a puzzle, given that it was with a clue at cell.
func (m *maker) canSpare(p Puzzle, cell int) (bool, error) {
	b := m.layout.board(p.Clues)
	switch bySingles := b.fills(cell); {
	case bySingles || m.easy:
		return bySingles, nil
	case m.Size > maxSearched:
		return b.fills(cell, (*board).lockedCandidates, (*board).pairs), nil
	}
	return m.Unique(p)
}

// walls lists the pairs of cells that share a side, each cell with its right and then its lower neighbour.
func walls(size int) (pairs [][2]int) {
	for cell := range size * size {
		if cell%size < size-1 {
			pairs = append(pairs, [2]int{cell, cell + 1})
		}
		if cell/size < size-1 {
			pairs = append(pairs, [2]int{cell, cell + size})
		}
	}
	return pairs
}
