package saves

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/game"
)

// ErrFinished is the error for a change to a game that is solved.
var ErrFinished = errors.New("the game is finished")

// A Run has one saved game open. It is safe for concurrent use, and need not be closed.
//
// Solving a game removes its file. So a run that finds the file gone takes the game as finished
// [State.Elsewhere], and fills in the solution. Either way its State keeps the time and the hints.
type Run struct {
	folder Folder
	name   string

	mu         sync.Mutex
	state      State
	ticked     time.Duration // the time played as of the last Tick
	file, game []byte        // as last read or written: the whole file, or nil once it is removed, and the game's JSON in it
}

// Name returns the name of the game's file, for [Folder.Open].
func (r *Run) Name() string { return r.name }

// Path returns the path of the game's file.
func (r *Run) Path() string { return filepath.Join(string(r.folder), r.name) }

// State returns the game as this run last saw it. Read its Game and ask it for hints, but make
// moves only within [Run.Change]. The Game stays the same one, and so keeps its plan of hints,
// until another run moves.
func (r *Run) State() State {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state
}

// Tick adds the time played since the last Tick, unless the game is solved. The next change saves
// it. Of several runs' clocks the one that is furthest on counts, so no time counts twice.
func (r *Run) Tick(d time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.state.Game.Solved() {
		r.state.Played = max(r.state.Played, r.ticked+d)
		r.ticked = r.state.Played
	}
}

// Refresh takes in what other runs have saved, and reports whether that gave the State another
// Game. It never writes, and is cheap while the file stays the same.
func (r *Run) Refresh() (moved bool, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.state.Game
	err = r.ifUnfinished(r.refresh)
	if errors.Is(err, ErrFinished) {
		err = nil
	}
	return r.state.Game != before, err
}

// Change refreshes the State, calls change on it and saves the result, while other runs wait. So
// change must be quick, and not call r: find a hint beforehand. The error is change's own, or
// [ErrFinished], or one that names the file. A move that cannot be written is saved with the next.
func (r *Run) Change(change func(*State) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ifUnfinished(r.refresh, func() error { return change(&r.state) }, r.write)
}

func (r *Run) ifUnfinished(steps ...func() error) error {
	if r.state.Game.Solved() && r.file == nil {
		return ErrFinished
	}
	return r.folder.locked(steps...)
}

// refresh is load for a game that may have been finished since.
func (r *Run) refresh() error {
	if err := r.load(); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	solved, err := solvedGame(r.game)
	if err == nil {
		r.state.Game, r.state.Elsewhere, r.file = solved, true, nil
	}
	return cmp.Or(err, ErrFinished)
}

// solvedGame opens a game's JSON, and fills in the solution that it holds.
func solvedGame(data []byte) (*game.Game, error) {
	var saved struct{ Solution []uint8 }
	g := new(game.Game)
	if err := cmp.Or(g.UnmarshalJSON(data), json.Unmarshal(data, &saved)); err != nil {
		return nil, err
	}
	size := len(g.Grid())
	for i, digit := range saved.Solution {
		_ = g.Enter(sudoku.Cell{Row: i / size, Col: i % size}, digit) // Only the clues are refused.
	}
	return g, nil
}

// load takes in the file, if it has changed.
func (r *Run) load() error {
	data, err := readFile(r.Path())
	if err != nil || r.file != nil && bytes.Equal(data, r.file) {
		return err
	}
	s, gameJSON, err := decode(data)
	if err == nil && r.state.Game != nil && !samePuzzle(s.Game, r.state.Game) {
		err = errors.New("it holds a game of another puzzle")
	}
	if err != nil {
		return console.FileError(r.Path(), err)
	}
	if s.ID == r.state.ID {
		s.Played = max(s.Played, r.state.Played)
	}
	if s.ID != r.state.ID || r.file == nil {
		r.ticked = s.Played
	}
	if r.game != nil && bytes.Equal(gameJSON, r.game) {
		s.Game = r.state.Game
	}
	r.state, r.file, r.game = s, data, gameJSON
	return nil
}

func samePuzzle(a, b *game.Game) bool {
	nameA, errA := fileName(a)
	nameB, errB := fileName(b)
	return nameA == nameB && cmp.Or(errA, errB) == nil
}

// write saves the game whole or not at all, or once it is solved removes its file.
func (r *Run) write() error {
	if r.state.Game.Solved() {
		if err := os.Remove(r.Path()); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return console.FileError(r.Path(), err)
		}
		r.file = nil
		return nil
	}
	data, gameJSON, err := r.state.encode()
	if err != nil {
		return err
	}
	err = files.Write(new(console.Console), r.Path(), true, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if err == nil {
		r.file, r.game = data, gameJSON
	}
	return err
}
