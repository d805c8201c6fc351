package variant

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// A Board is a puzzle with pencil marks: the digits placed so far, and the candidates of each
// empty cell. A placed digit leaves its peers, which are the cells that must differ from it by
// a row, column, region or rule, such as a cage or [AntiKnight]. All else takes a [Step].
//
// A call that changes a Board must not run at the same time as other calls on it. The zero
// Board has no cells.
type Board struct {
	_        [0]func()
	puzzle   Puzzle
	position tutor.Position
	solution *atomic.Pointer[Grid] // once it is known; clones share it
}

// NewBoard returns the board of p's clues, where each empty cell has every digit that no
// peer holds. It fails if p is malformed, or if two clues that are peers are equal. The Board
// keeps p's rules, which must not be changed afterwards.
func NewBoard(p Puzzle) (*Board, error) {
	stated, err := p.forTutor()
	if err != nil {
		return nil, err
	}
	p.Clues, p.Regions, p.Rules = p.Clues.clone(), p.Regions.clone(), slices.Clone(p.Rules)
	b := &Board{puzzle: p, position: tutor.NewPosition(stated), solution: new(atomic.Pointer[Grid])}
	for c := range allCells(len(p.Clues)) {
		if d := p.Clues.at(c); d != 0 {
			if !b.has(sudoku.Candidate{Cell: c, Digit: uint8(d)}) {
				return nil, p.firstFault(stated, p.Clues)
			}
			b.position.Place(c, d)
		}
	}
	return b, nil
}

// forTutor checks p, and states it as the tutor takes it.
func (p Puzzle) forTutor() (*tutor.Puzzle, error) {
	m, err := newModel(context.Background(), p)
	if err != nil {
		return nil, err
	}
	symbols := make([]string, m.Size())
	for i := range symbols {
		symbols[i] = p.spell(i + 1)
	}
	stated := tutor.NewPuzzle(m.puzzle.Regions, p.regionKind(), symbols)
	m.problem, m.mentions = stated, 0
	for _, r := range p.Rules {
		stated.Begin(wordsOf(p, r))
		if err := m.state(r); err != nil {
			return nil, err
		}
	}
	return stated, nil
}

// Clone returns a copy of b, so that a change to one leaves the other alone.
func (b *Board) Clone() *Board {
	return &Board{puzzle: b.puzzle, position: b.position.Clone(), solution: b.solution}
}

func (b *Board) size() int { return len(b.puzzle.Clues) }

// Grid returns the digits placed so far, the clues included.
func (b *Board) Grid() Grid {
	g := NewGrid(b.size())
	for c := range allCells(b.size()) {
		g[c.Row][c.Col] = uint8(b.position.Digit(c))
	}
	return g
}

// Candidates returns the digits that c might still take, rising. A filled cell has none,
// nor has one off the board.
func (b *Board) Candidates(c sudoku.Cell) (digits []uint8) {
	if onBoard(c, b.size()) {
		for d := range b.position.Candidates(c).All() {
			digits = append(digits, uint8(d))
		}
	}
	return digits
}

func (b *Board) has(c sudoku.Candidate) bool {
	return onBoard(c.Cell, b.size()) && int(c.Digit) <= b.size() && b.position.Candidates(c.Cell)&tutor.Only(int(c.Digit)) != 0
}

// SetCandidates gives an empty cell these pencil marks, less those that a placed peer rules
// out. It can add marks as well as strike them out, and may leave none. A cell that is filled
// or off the board, or a digit that is not the board's, gives a [*sudoku.CellError].
func (b *Board) SetCandidates(c sudoku.Cell, digits ...uint8) error {
	switch {
	case !onBoard(c, b.size()):
		return &sudoku.CellError{Cell: c, Err: offBoardError{c, b.size()}}
	case b.position.Digit(c) != 0:
		return &sudoku.CellError{Cell: c, Err: errors.New("the cell is filled")}
	}
	var set tutor.Digits
	for _, d := range digits {
		if d < 1 || int(d) > b.size() {
			return &sudoku.CellError{Cell: c, Err: fmt.Errorf("digit %d is not from 1 to %d: %w", d, b.size(), sudoku.ErrRange)}
		}
		set |= tutor.Only(int(d))
	}
	b.position.SetCandidates(c, set)
	return nil
}

// Apply removes the candidates in s.Remove and places those in s.Place. On an error the board
// is unchanged. The error is [sudoku.ErrBadStep] if s has no effect or acts on something that
// is not a candidate, and [sudoku.ErrNoSolution] if its effects clash or take the last
// candidate of an empty cell.
func (b *Board) Apply(s Step) error {
	if len(s.Place)+len(s.Remove) == 0 {
		return fmt.Errorf("%w: it neither places nor removes anything", sudoku.ErrBadStep)
	}
	for _, c := range slices.Concat(s.Place, s.Remove) {
		if !b.has(c) {
			return fmt.Errorf("%w: %s is not a candidate of %v", sudoku.ErrBadStep, b.puzzle.spell(int(c.Digit)), c.Cell)
		}
	}
	after := b.Clone()
	for _, c := range s.Remove {
		after.position.SetCandidates(c.Cell, after.position.Candidates(c.Cell)&^tutor.Only(int(c.Digit)))
	}
	for _, c := range s.Place {
		if !after.has(c) && after.position.Digit(c.Cell) != int(c.Digit) {
			return &sudoku.CellError{Cell: c.Cell, Err: fmt.Errorf("the step's effects clash: %w", sudoku.ErrNoSolution)}
		}
		after.position.Place(c.Cell, int(c.Digit))
	}
	for c := range allCells(b.size()) {
		if b.position.Candidates(c) != 0 && after.position.Candidates(c) == 0 && after.position.Digit(c) == 0 {
			return &sudoku.CellError{Cell: c, Err: fmt.Errorf("the step leaves no candidate: %w", sudoku.ErrNoSolution)}
		}
	}
	b.position = after.position
	return nil
}

// Explain returns the steps that solve the puzzle from this position, always the easiest that is
// on offer. It leaves the board as it is: replay them with [Board.Apply].
//
// The puzzle must have one solution; otherwise the error is [Solve]'s. A digit or a cell's marks
// that disagree with that solution give a [*sudoku.CellError], which wraps
// [sudoku.ErrNoSolution]. With [sudoku.ErrStuck] or the context's error come the steps found
// until then. What-ifs can take seconds, so give ctx a deadline for puzzles from outside.
func (b *Board) Explain(ctx context.Context) ([]Step, error) { return b.teach(ctx, tutor.Explain) }

// Hint returns the way to the next digit: a step that fills a cell, after the removals that it
// needs and no others. It starts from the board's marks. A full board has no hint. The errors
// are those of [Board.Explain], and come with no steps.
func (b *Board) Hint(ctx context.Context) ([]Step, error) { return b.teach(ctx, tutor.Hint) }

func (b *Board) teach(ctx context.Context, find func(context.Context, *tutor.Position) ([]tutor.Step, error)) ([]Step, error) {
	if err := b.checkMarks(ctx); err != nil {
		return nil, err
	}
	steps, err := find(ctx, &b.position)
	return exportSteps(steps), err
}

// checkMarks returns an error unless the puzzle has one solution, and the board still allows it.
func (b *Board) checkMarks(ctx context.Context) error {
	if b.solution == nil {
		return b.puzzle.Validate()
	}
	if b.solution.Load() == nil {
		solution, err := Solve(ctx, b.puzzle)
		if err != nil {
			return err
		}
		b.solution.Store(&solution)
	}
	solution, missing := *b.solution.Load(), error(nil)
	for c := range allCells(b.size()) {
		// A wrong digit comes first, since it takes the right one from the marks of a peer.
		switch d, right := b.position.Digit(c), solution.at(c); {
		case d != 0 && d != right:
			return &sudoku.CellError{Cell: c, Err: fmt.Errorf("%s is wrong, and leaves %w", b.puzzle.spell(d), sudoku.ErrNoSolution)}
		case d == 0 && missing == nil && !b.has(sudoku.Candidate{Cell: c, Digit: uint8(right)}):
			missing = &sudoku.CellError{Cell: c, Err: fmt.Errorf("the marks lack the cell's digit, and leave %w", sudoku.ErrNoSolution)}
		}
	}
	if missing != nil {
		return missing
	}
	return busy.Err(ctx)
}
