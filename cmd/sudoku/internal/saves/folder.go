// Package saves keeps the games of "sudoku play" in a folder, one file for each puzzle, for the
// terminal and the page alike.
//
// Any number of runs, in any processes, can have a game open. They all play the one game: a change
// is made under a lock, to what the file holds at that moment, and is saved at once.
package saves

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// A Folder is the path of a folder of saved games. It is made when a game is first begun.
type Folder string

// An Entry is a file of the folder.
type Entry struct {
	Name     string // for [Folder.Open]
	Modified time.Time
	State          // zero if there is an error
	Err      error // why the file cannot be opened; it is left alone
}

// List returns the saved games, the last to be saved first.
func (f Folder) List() (entries []Entry) {
	names, _ := os.ReadDir(string(f)) // Saving reports a folder that cannot be used.
	for _, name := range names {
		info, err := name.Info()
		if err != nil || !isName(name.Name()) {
			continue
		}
		r := &Run{folder: f, name: name.Name()}
		if err := f.locked(r.load); !errors.Is(err, fs.ErrNotExist) {
			entries = append(entries, Entry{name.Name(), info.ModTime(), r.state, err})
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Modified.Compare(a.Modified) })
	return entries
}

func isName(name string) bool {
	return filepath.Ext(name) == ".json" && filepath.IsLocal(name) && filepath.Base(name) == name
}

// Open takes up the saved game with a name from [Folder.List], and refuses a path. Like
// [Folder.Begin] it saves at once, which shows a folder that cannot be written before any move is at stake.
func (f Folder) Open(name string) (*Run, error) {
	if !isName(name) {
		return nil, fmt.Errorf("%.40q is not the name of a saved game", name)
	}
	r := &Run{folder: f, name: name}
	if err := f.locked(r.load, r.write); err != nil {
		return nil, err
	}
	return r, nil
}

// Begin takes up the saved game of s's puzzle, and reports that it has resumed. If there is
// none, or afresh is set, s becomes that saved game, also for the runs that have it open.
func (f Folder) Begin(s State, afresh bool) (r *Run, resumed bool, err error) {
	name, err := fileName(s.Game)
	if err != nil {
		return nil, false, err
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return nil, false, console.FileError(string(f), err)
	}
	s.ID = rand.Text()
	r = &Run{folder: f, name: name, state: s, ticked: s.Played}
	resume := func() error {
		if !afresh {
			if err := r.load(); !errors.Is(err, fs.ErrNotExist) {
				resumed = true
				return err
			}
		}
		return nil
	}
	if err := f.locked(resume, r.write); err != nil {
		return nil, resumed, err
	}
	return r, resumed, nil
}

// errBusy is what tryLock returns while another has the lock.
var errBusy = errors.New("another run keeps the folder locked")

// locked takes the steps, until one fails, with the folder locked. The lock is the system's,
// so it ends with its process. Only one that was suspended holds it for long.
func (f Folder) locked(steps ...func() error) error {
	const patience = 5 * time.Second
	unlock, err := tryLock(string(f))
	for start := time.Now(); errors.Is(err, errBusy) && time.Since(start) < patience; {
		time.Sleep(time.Millisecond)
		unlock, err = tryLock(string(f))
	}
	if err != nil {
		return console.FileError(string(f), err)
	}
	defer unlock()
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
