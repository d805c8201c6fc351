package saves

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// MaxSize is more bytes than any saved game has: 8 MiB of game, and a title from its puzzle.
const MaxSize = 10 << 20

// Generate makes a classic game, for [Folder.Begin], with a title that says how to make it again.
func Generate(ctx context.Context, seed uint64, options sudoku.GenerateOptions) (State, error) {
	puzzle, err := sudoku.Generate(ctx, seed, options)
	if err != nil {
		return State{}, err
	}
	g, err := game.Classic(ctx, puzzle)
	return State{Game: g, Title: text.OneLine(fmt.Sprint(options.Difficulty, " seed ", seed))}, err
}

// Read makes a game, for [Folder.Begin], of a saved one or of one puzzle of any kind, with any
// entries and marks. The title is for a puzzle that has none. If vet is not nil, it can refuse the
// puzzle before any time is spent on solving it.
func Read(ctx context.Context, title string, data []byte, vet func(variant.Puzzle) error) (State, error) {
	if vet == nil {
		vet = func(variant.Puzzle) error { return nil }
	}
	switch s, _, err := decode(data); {
	case err == nil:
		return s, vet(s.Game.Puzzle())
	case !errors.Is(err, errNotSaved):
		return s, err
	}
	if _, err := variant.Parse(string(data)); err != nil { // It wants exactly one puzzle.
		return State{}, err
	}
	r := variant.NewReader(bytes.NewReader(data))
	p, err := r.Read()
	if err = cmp.Or(err, vet(p)); err != nil {
		return State{}, err
	}
	s := State{Title: cmp.Or(text.OneLine(p.Title), text.OneLine(title))}
	if _, ok := r.Classic(); ok {
		s.Game, err = gameOfPosition(ctx, r)
	} else {
		s.Game, err = game.New(ctx, p)
	}
	return s, err
}

// ReadFile is [Read] for a file, whose name is the title and starts any error.
func ReadFile(ctx context.Context, path string, vet func(variant.Puzzle) error) (State, error) {
	data, err := readFile(path)
	if err != nil {
		return State{}, err
	}
	s, err := Read(ctx, filepath.Base(path), data, vet)
	return s, console.FileError(path, err)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, console.FileError(path, err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if len(data) > MaxSize {
		err = fmt.Errorf("over %d MiB, which is too much for one game", MaxSize>>20)
	}
	return data, console.FileError(path, err)
}
