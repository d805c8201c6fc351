// Package game is one sudoku being played: entries, pencil marks, undo, checks, hints and saves,
// for every size and kind. It knows no terminal, page, clock or file.
//
//	g, err := game.New(ctx, puzzle)
//	...
//	err = g.Enter(sudoku.Cell{Row: 0, Col: 2}, 4)
//	hint, err := g.Hint(ctx) // show hint.Nudge, then hint.Reason, and then
//	err = g.Follow(hint)
//	save, err := json.Marshal(g)
//
// Digits run from 1 to the puzzle's size, whatever its Symbols. A move that is refused changes
// nothing, and one that changes nothing leaves nothing to undo.
//
// # Pencil marks
//
// A digit hides the marks for it in its peers, which are the cells that must differ from it, and
// an entry hides the marks of its own cell. They come back when it is erased. A hint assumes that
// a cell's digit is among its marks, and that a cell without marks could hold any of its
// [Game.Candidates].
package game

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// These bound the history, and so the size of a save.
const (
	maxMoves   = 1000
	maxChanges = 100_000 // of cells, by all its moves together
)

// A Game is a puzzle, what the player has written in it, and the moves that led there. It is
// safe for concurrent use, and shares no slice with its caller. The zero Game has no cells, and
// is there for [Game.UnmarshalJSON] to fill.
type Game struct {
	mu         sync.Mutex
	now        position
	undo, redo []move // the nearest comes last
}

// New starts a game of p, which must have one solution; otherwise the error is [variant.Solve]'s.
// A rule of your own is not copied, so it must not be changed afterwards.
func New(ctx context.Context, p variant.Puzzle) (*Game, error) {
	solution, err := variant.Solve(ctx, p)
	if err != nil {
		return nil, err
	}
	start, err := newPosition(clonePuzzle(p), solution)
	if err != nil {
		return nil, err
	}
	return &Game{now: start}, nil
}

// Classic is [New] for the root package's grid, with the errors of [sudoku.SolveContext].
func Classic(ctx context.Context, g sudoku.Grid) (*Game, error) {
	if err := sudoku.ValidatePartial(g); err != nil {
		return nil, err
	}
	clues := make(variant.Grid, len(g))
	for row := range g {
		clues[row] = g[row][:]
	}
	return New(ctx, variant.Puzzle{Clues: clues})
}

// Enter writes a digit in a cell, even a wrong or clashing one. The digit 0 erases the entry.
// A clue, a cell off the board or a digit above the size gives a [*sudoku.CellError].
func (g *Game) Enter(c sudoku.Cell, digit uint8) error {
	return g.play(func(d draft) error { return d.enter(c, digit) })
}

// Toggle turns a pencil mark on or off. It can turn on one that a peer already rules out, and no
// peer hides such a mark. The errors are those of [Game.Enter], and also for 0 or a cell with an entry.
func (g *Game) Toggle(c sudoku.Cell, digit uint8) error {
	return g.play(func(d draft) error {
		i, err := d.writable(c, digit)
		if err != nil {
			return err
		}
		switch s, mark := &d.next[i], only(digit); {
		case s.Entry != 0:
			return &sudoku.CellError{Cell: c, Err: errors.New("the cell is filled")}
		case d.shown(i)&mark != 0:
			s.strike(mark)
		case d.free[i]&mark != 0:
			s.Marks |= mark
		default:
			s.Pinned |= mark
		}
		return nil
	})
}

// FillMarks gives each empty cell that shows no marks all its [Game.Candidates], as one move.
func (g *Game) FillMarks() {
	_ = g.play(func(d draft) error {
		d.fillMarks()
		return nil
	})
}

// A Note is all that a player has written in one cell.
type Note struct {
	_     [0]func()
	Cell  sudoku.Cell
	Entry uint8   // 0 for none
	Marks []uint8 // with those that an entry or a peer hides
}

// Write replaces all that the notes' cells hold, as one move. It can rub out marks, fill several
// cells at once, or set up a position from a file. The errors are those of [Game.Enter].
func (g *Game) Write(notes ...Note) error {
	return g.play(func(d draft) error {
		for _, n := range notes {
			i, err := d.writable(n.Cell, n.Marks...)
			if err != nil {
				return err
			}
			d.next[i] = square{Marks: setOf(n.Marks)}
			if err := d.enter(n.Cell, n.Entry); err != nil {
				return err
			}
		}
		return nil
	})
}

// play makes one move of what edit writes, unless it fails.
func (g *Game) play(edit func(draft) error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	d := g.now.draft()
	if err := edit(d); err != nil {
		return err
	}
	back := difference(d.next, g.now.squares)
	if len(back) == 0 {
		return nil
	}
	g.now, g.undo, g.redo = d.finish(), append(g.undo, back), nil
	for !fitsHistory(g.undo) {
		g.undo = slices.Delete(g.undo, 0, 1)
	}
	return nil
}

func fitsHistory(moves []move) bool {
	changes := 0
	for _, m := range moves {
		changes += len(m)
	}
	return len(moves) <= maxMoves && changes <= maxChanges
}

// Undo takes back the last move, and reports whether there was one. A game remembers 1,000
// moves, or fewer if together they change more than 100,000 cells.
func (g *Game) Undo() bool { return g.travel(&g.undo, &g.redo) }

// Redo makes again the move that was last taken back, and reports whether there was one.
// After a new move there is none.
func (g *Game) Redo() bool { return g.travel(&g.redo, &g.undo) }

func (g *Game) travel(from, to *[]move) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	next := g.now.after((*from)[last])
	*from, *to = (*from)[:last], append(*to, difference(next.squares, g.now.squares))
	g.now = next
	return true
}

// History returns how many moves can be undone, and how many redone.
func (g *Game) History() (undo, redo int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.undo), len(g.redo)
}

// ClearHistory makes the position the start of the game, with nothing to undo or redo.
func (g *Game) ClearHistory() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.undo, g.redo = nil, nil
}

func (g *Game) position() position {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.now
}

// Puzzle returns the puzzle that is being played.
func (g *Game) Puzzle() variant.Puzzle { return clonePuzzle(g.position().puzzle) }

// Grid returns the clues and the entries together.
func (g *Game) Grid() variant.Grid { return g.position().grid() }

// Marks returns the pencil marks that c shows, rising. A filled cell has none, nor has one off the board.
func (g *Game) Marks(c sudoku.Cell) []uint8 {
	p := g.position()
	if !p.has(c) {
		return nil
	}
	return p.shown(p.index(c)).list()
}

// Candidates returns the digits that neither a peer nor the puzzle's own [variant.PencilMarks]
// keep out of c, rising. A filled cell has none, nor has one off the board.
func (g *Game) Candidates(c sudoku.Cell) []uint8 {
	p := g.position()
	if !p.has(c) {
		return nil
	}
	return p.free[p.index(c)].list()
}

// Conflicts returns the filled cells that have a part in a repeat or a broken rule, row by
// row, as [variant.Conflicts] does. It gives nothing of the solution away.
func (g *Game) Conflicts() []sudoku.Cell {
	p := g.position()
	return variant.Conflicts(p.puzzle, p.grid())
}

// Mistakes returns the cells whose entry differs from the solution, row by row.
func (g *Game) Mistakes() []sudoku.Cell { return g.position().wrongEntries() }

// WrongMarks returns the cells whose marks leave out the right digit, row by row. A mark that
// a wrong entry hides is not left out.
func (g *Game) WrongMarks() []sudoku.Cell { return g.position().wrongMarks() }

// Solved reports whether every cell holds its digit. A solved game still takes moves.
func (g *Game) Solved() bool { return g.position().solved() }
