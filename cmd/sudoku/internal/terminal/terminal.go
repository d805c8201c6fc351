// Package terminal plays a classic game on a terminal: keys go in and lines of text come out.
// The rules of play are package game's, and every move is saved by package saves.
package terminal

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// A Terminal is one player's view of a game. It is not safe for concurrent use.
type Terminal struct {
	run   *saves.Run
	clues variant.Grid
	seen  saves.State // to tell when another run has moved

	cursor    sudoku.Cell
	pencil    bool
	helping   bool
	wrong     []sudoku.Cell // as the last check found
	hint      *game.Hint    // on show
	explained bool          // its reason is on show, and not only its nudge
	message   []string      // its lines that are yet to be read
}

// New returns a view of a run, whose game must be classic.
func New(run *saves.Run) *Terminal {
	s := run.State()
	return &Terminal{run: run, clues: s.Game.Puzzle().Clues, seen: s, cursor: s.Cursor, pencil: s.Pencil}
}

func (t *Terminal) game() *game.Game { return t.run.State().Game }

func (t *Terminal) isClue(c sudoku.Cell) bool { return t.clues[c.Row][c.Col] != 0 }

// Say shows a message under the board until the next key.
func (t *Terminal) Say(format string, args ...any) {
	t.message = text.Wrap(text.OneLine(fmt.Sprintf(format, args...)), Width)
}

// Refresh takes in the moves of other runs.
func (t *Terminal) Refresh() {
	_, err := t.run.Refresh()
	t.report(err)
	t.catchUp()
}

// catchUp drops what was said of a position that another run has left, and announces the end.
func (t *Terminal) catchUp() {
	s := t.run.State()
	if s.Game != t.seen.Game {
		t.hint, t.wrong, t.message = nil, nil, nil
	}
	if s.ID != t.seen.ID {
		t.Say("This puzzle was started afresh elsewhere, and that game goes on here too.")
	}
	if t.seen = s; s.Game.Solved() {
		t.Say("%s Press q to leave.", t.outcome())
	}
}

// outcome sums the game up in a sentence.
func (t *Terminal) outcome() string {
	s, state := t.run.State(), "Played for"
	if s.Elsewhere {
		state = "Solved elsewhere. Last seen here at"
	} else if s.Game.Solved() {
		state = "Solved in"
	}
	return fmt.Sprintf("%s %s, with %s.", state, clock(s.Played), text.Plural(s.Hints, "hint"))
}

// save makes a change, and saves it with the cursor and the pencil. A finished game needs no saving.
func (t *Terminal) save(change func(*saves.State)) error {
	err := t.run.Change(func(s *saves.State) error {
		s.Cursor, s.Pencil = t.cursor, t.pencil
		change(s)
		return nil
	})
	if errors.Is(err, saves.ErrFinished) {
		return nil
	}
	return err
}

// move makes a move, and says if it is refused or not saved. The signs of a check stay until the game changes.
func (t *Terminal) move(play func(*game.Game) error) {
	t.report(t.save(func(s *saves.State) {
		before, _ := s.Game.MarshalJSON() // Saving reports any error.
		if err := play(s.Game); err != nil {
			t.Say("%s", text.Sentence(err.Error()))
		}
		if after, _ := s.Game.MarshalJSON(); !bytes.Equal(before, after) {
			t.wrong = nil
		}
	}))
}

func (t *Terminal) report(saveErr error) {
	if saveErr != nil {
		t.Say("The game cannot be saved: %v.", saveErr)
	}
}

// Press acts on a key. A hint gives up when ctx ends.
func (t *Terminal) Press(ctx context.Context, key Key) {
	t.Refresh()
	switch {
	case t.helping:
		t.helping = false
	case key == '?':
		t.helping = true
	case key == 'h' && len(t.message) > messageLines:
		t.message = t.message[messageLines-1:]
	case key == Up, key == Down, key == Left, key == Right:
		by := map[Key]sudoku.Cell{Up: {Row: 8}, Down: {Row: 1}, Left: {Col: 8}, Right: {Col: 1}}[key]
		t.cursor = sudoku.Cell{Row: (t.cursor.Row + by.Row) % 9, Col: (t.cursor.Col + by.Col) % 9}
	case key == 'p':
		t.pencil = !t.pencil
	case t.game().Solved():
	default:
		t.play(ctx, key)
	}
	t.catchUp()
}

func (t *Terminal) play(ctx context.Context, key Key) {
	shown := t.hint
	t.hint, t.message = nil, nil
	switch {
	case '1' <= key && key <= '9':
		t.move(func(g *game.Game) error { return t.write(g, uint8(key-'0')) })
	case key == Erase:
		t.move(func(g *game.Game) error { return t.write(g, 0) })
	case key == 'f':
		t.move(func(g *game.Game) error { g.FillMarks(); return nil })
	case key == 'x':
		t.move(t.clearMarks)
	case key == 'u':
		t.move(func(g *game.Game) error { return nothingTo("undo", g.Undo()) })
	case key == 'r':
		t.move(func(g *game.Game) error { return nothingTo("redo", g.Redo()) })
	case key == 'c':
		t.check()
	case key == 'h':
		t.advanceHint(ctx, shown)
	default:
		t.Say("Press ? for help.")
	}
}

// write enters a digit at the cursor, or with the pencil turns its mark on or off. Writing
// 0 erases the entry, or if there is none the marks.
func (t *Terminal) write(g *game.Game, digit uint8) error {
	c := t.cursor
	switch filled := g.Grid()[c.Row][c.Col] != 0; {
	case t.isClue(c):
		return fmt.Errorf("%v is a clue", c)
	case digit == 0 && !filled:
		return g.Write(game.Note{Cell: c})
	case digit == 0 || !t.pencil:
		return g.Enter(c, digit)
	case filled:
		return fmt.Errorf("%v is filled. Erase it before you mark it", c)
	case !slices.Contains(g.Candidates(c), digit) && !slices.Contains(g.Marks(c), digit):
		return fmt.Errorf("%d is ruled out in %v", digit, c)
	}
	return g.Toggle(c, digit)
}

func (t *Terminal) clearMarks(g *game.Game) error {
	var notes []game.Note
	grid := g.Grid()
	for c := range sudoku.AllCells() {
		if !t.isClue(c) {
			notes = append(notes, game.Note{Cell: c, Entry: grid[c.Row][c.Col]})
		}
	}
	return g.Write(notes...)
}

func nothingTo(verb string, done bool) error {
	if done {
		return nil
	}
	return errors.New("there is nothing to " + verb)
}

func (t *Terminal) check() {
	if t.wrong = t.game().Mistakes(); len(t.wrong) > 0 {
		t.Say("Wrong: %s.", list(t.wrong))
	} else if t.wrong = t.game().WrongMarks(); len(t.wrong) > 0 {
		t.Say("The marks leave out the right digit in %s.", list(t.wrong))
	} else {
		t.Say("No mistakes so far.")
	}
}

// advanceHint starts a hint with its nudge, or takes the one on show to its reason, and then to its effect.
func (t *Terminal) advanceHint(ctx context.Context, shown *game.Hint) {
	switch {
	case shown == nil:
		h, err := t.game().Hint(ctx)
		if err != nil {
			t.Say("No hint: %v.", err)
			return
		}
		nudge := h.Nudge
		if h.Step != nil && h.Left > 1 {
			nudge = "the next digit takes " + text.Plural(h.Left, "step") + ". First, " + nudge
		}
		t.hint, t.explained = &h, false
		t.Say("%s (h: the reason)", text.Sentence(nudge))
		t.report(t.save(func(s *saves.State) { s.Hints++ }))
	case !t.explained:
		t.hint, t.explained = shown, true
		t.Say("%s (h: do it)", text.Sentence(shown.Reason))
	default:
		if len(shown.Place) > 0 {
			t.cursor = shown.Place[0].Cell
		}
		t.Say("Done. Press u to take it back, or h for the next hint.")
		t.move(func(g *game.Game) error { return g.Follow(*shown) })
	}
}

func list(cells []sudoku.Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.String()
	}
	return strings.Join(names, ", ")
}
