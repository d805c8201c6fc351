package maker

import (
	"cmp"
	"context"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// A judge gives the levels of puzzles that share their regions and a solution. The tutor's
// sets decide. Singles and a search only spare it the puzzles whose level is plain.
type judge struct {
	*maker
	ctx     context.Context
	err     error   // once ctx has ended, every puzzle is Beyond
	answer  []uint8 // the solution's digits, by cell
	regions []uint8 // by cell, from 1

	// These are kept from one puzzle to the next.
	board   board
	uncaged *tutor.Puzzle
}

func newJudge(ctx context.Context, m *maker, regions []int) *judge {
	j := &judge{maker: m, ctx: ctx, answer: make([]uint8, len(regions)), regions: make([]uint8, len(regions))}
	for cell, d := range m.solution {
		j.answer[cell], j.regions[cell] = uint8(d.value()), uint8(regions[cell]+1)
	}
	return j
}

// level returns p's level, or Beyond if that is above most.
func (j *judge) level(p Puzzle, most tutor.Level) (level tutor.Level) {
	if j.err = cmp.Or(j.err, busy.Err(j.ctx)); j.err != nil {
		return tutor.Beyond
	}
	if j.Killer {
		var unique bool
		if unique, j.err = j.Unique(p); !unique {
			return tutor.Beyond
		}
	} else {
		guesses := 100 // On a large board a full search could take longer than the tutor.
		if j.board.setUp(j.layout, p.Clues); j.board.solvedBy() {
			return tutor.Easy
		}
		if most == tutor.Easy || j.board.strays(j.solution, &guesses) {
			return tutor.Beyond
		}
	}
	position := tutor.NewPosition(j.state(p.Cages))
	for cell, d := range p.Clues {
		if d != 0 {
			position.Place(sudoku.Cell{Row: cell / j.Size, Col: cell % j.Size}, int(d))
		}
	}
	level, j.err = tutor.LevelOf(j.ctx, &position, most, j.answer)
	return level
}

// state returns the board with these cages as the tutor takes it.
func (j *judge) state(cages []Cage) *tutor.Puzzle {
	if cages == nil && j.uncaged != nil {
		return j.uncaged
	}
	stated := tutor.NewPuzzle(slices.Collect(slices.Chunk(j.regions, j.Size)), sudoku.Box, nil)
	differ := func(indexes []int) (cells []tutor.Cell) {
		for _, cell := range indexes {
			cells = append(cells, tutor.Cell(cell))
		}
		stated.Begin(tutor.Rule{})
		stated.Distinct(cells)
		return cells
	}
	for _, unit := range j.Extra {
		differ(unit)
	}
	for _, cage := range cages {
		stated.Sum(cage.Sum, differ(cage.Cells), nil)
	}
	if cages == nil {
		j.uncaged = stated
	}
	return stated
}
