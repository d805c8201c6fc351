package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/game"
)

// A table is one open game, with what every tab on it shows besides the position.
type table struct {
	run *saves.Run

	mu        sync.Mutex // never held during a search
	note      note
	counted   string                 // the key of the last hint that was counted
	wrong     map[sudoku.Cell]string // the contents that the last check found wrong
	unsaved   error                  // why the file is behind the game
	clockRead time.Time
}

// A turn is what a tab sends after a move, and once a second besides.
type turn struct {
	ID     string `json:"id"`     // of the game that the tab shows
	Seen   string `json:"seen"`   // the version of its view
	Played uint32 `json:"played"` // milliseconds since its last turn, while its clock ran
	Moves  []move `json:"moves"`
}

type move struct {
	Do    string `json:"do"`
	Cell  int    `json:"cell"` // the chosen one, row by row from 0
	Digit uint8  `json:"digit"`
}

type reply struct {
	Seconds float64 `json:"seconds"`
	Changed *view   `json:"changed,omitempty"` // unless the tab has seen it
}

func (t *table) solved() bool { return t.run.State().Game.Solved() }

// take makes a turn's moves in order, saves them, and answers with the game as it then is.
func (t *table) take(ctx context.Context, turn turn, hintPatience time.Duration) (reply, error) {
	t.catchUp(turn)
	for moves := turn.Moves; len(moves) > 0; {
		// A hint is for the position that the moves before it leave, so each starts a new batch.
		end := 1
		for end < len(moves) && moves[end].Do != "hint" {
			end++
		}
		var found hintAt
		if moves[0].Do == "hint" && !t.solved() {
			var err error
			if found, err = findHint(ctx, t.run.State().Game, hintPatience); err != nil {
				return reply{}, err
			}
		}
		if err := t.play(turn.ID, moves[:end], found); err != nil {
			return reply{}, err
		}
		moves = moves[end:]
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.reply(turn.Seen)
}

// catchUp takes in the tab's time and the terminal's moves.
func (t *table) catchUp(turn turn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if turn.Played > 0 {
		// Two tabs report the same time, which must count once.
		t.run.Tick(min(time.Duration(turn.Played)*time.Millisecond, time.Since(t.clockRead)))
		t.clockRead = time.Now()
	}
	if len(turn.Moves) == 0 && (turn.Played > 0 || t.unsaved != nil) {
		t.save(func(*saves.State) {})
	} else if _, err := t.run.Refresh(); err != nil {
		t.unsaved = err
	}
}

func (t *table) save(change func(*saves.State)) {
	t.unsaved = t.run.Change(func(s *saves.State) error {
		change(s)
		return nil
	})
	if errors.Is(t.unsaved, saves.ErrFinished) {
		t.unsaved = nil
	}
}

// play returns an error if a move was not made. One that was made but not saved shows in the view.
func (t *table) play(id string, moves []move, found hintAt) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	var refusal error
	reached := false
	t.save(func(s *saves.State) {
		if reached = true; s.ID != id {
			refusal = errors.New("the puzzle has been begun afresh elsewhere")
		}
		for _, m := range moves {
			if refusal == nil && !s.Game.Solved() {
				refusal = t.make(s, m, found)
			}
		}
	})
	if !reached {
		return t.unsaved
	}
	return refusal
}

func (t *table) make(s *saves.State, m move, found hintAt) error {
	g := s.Game
	size := len(g.Grid())
	if m.Cell < 0 || m.Cell >= size*size || int(m.Digit) > size {
		return fmt.Errorf("there is no cell %d or no digit %d", m.Cell, m.Digit)
	}
	c := sudoku.Cell{Row: m.Cell / size, Col: m.Cell % size}
	s.Cursor = c
	// The game refuses to write on a clue, or a mark on an entry. The page then only lights the digit.
	switch m.Do {
	case "enter":
		_ = g.Enter(c, m.Digit)
	case "mark":
		_ = g.Toggle(c, m.Digit)
	case "erase":
		if g.Grid()[c.Row][c.Col] != 0 {
			_ = g.Enter(c, 0)
		} else {
			_ = g.Write(game.Note{Cell: c})
		}
	case "fill":
		g.FillMarks()
	case "clear":
		var blanks []game.Note
		for i, clue := range slices.Concat(g.Puzzle().Clues...) {
			if clue == 0 {
				blanks = append(blanks, game.Note{Cell: sudoku.Cell{Row: i / size, Col: i % size}})
			}
		}
		return g.Write(blanks...)
	case "undo":
		g.Undo()
	case "redo":
		g.Redo()
	case "check":
		t.check(g)
	case "hint":
		return t.hint(s, found)
	case "dismiss":
		t.note, t.wrong = note{}, nil
	default:
		return fmt.Errorf("there is no move %.40q", m.Do)
	}
	return nil
}
