package game

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/text"
)

const (
	format  = "sudoku game"
	version = 1
	// MaxSize is more bytes than any saved game has.
	MaxSize = 2 << 20
)

// ErrNotSaved means that some text does not even claim to be a saved game.
var ErrNotSaved = errors.New("not a saved game")

// A header is what every version of a saved game has.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// saved is version 1 of a saved game. Later releases must open it whole.
type saved struct {
	header
	Title   string          `json:"title"`
	Puzzle  sudoku.Board    `json:"puzzle"`
	Seconds uint32          `json:"seconds"`
	Hints   uint32          `json:"hints"`
	Cursor  sudoku.Cell     `json:"cursor"`
	Pencil  bool            `json:"pencil"`
	Now     int             `json:"now"`
	History []savedPosition `json:"history"`
}

type savedPosition struct {
	Entries sudoku.Grid `json:"entries"`
	Marks   string      `json:"marks"` // the digits of each cell, row by row, between commas
}

// FileName returns a name for the saved game that only the same puzzle shares.
func (g *Game) FileName() string {
	hash := sha256.New()
	fmt.Fprint(hash, g.puzzle.Grid())
	for c := range sudoku.AllCells() {
		fmt.Fprint(hash, g.puzzle.Candidates(c))
	}
	return fmt.Sprintf("%.8x.json", hash.Sum(nil))
}

// Save returns the game, with all that can be undone or redone, for [Load].
func (g *Game) Save() ([]byte, error) {
	s := saved{
		header: header{format, version}, Title: g.title, Puzzle: g.puzzle, Seconds: uint32(g.elapsed / time.Second),
		Hints: uint32(g.hints), Cursor: g.cursor, Pencil: g.pencil, Now: g.now,
	}
	for _, p := range g.history {
		var marks []byte
		for c := range sudoku.AllCells() {
			for d := range p.marks[c.Row][c.Col].All() {
				marks = append(marks, '0'+d)
			}
			marks = append(marks, ',')
		}
		s.History = append(s.History, savedPosition{p.entries, string(marks[:len(marks)-1])})
	}
	data, err := json.MarshalIndent(s, "", " ")
	return append(data, '\n'), err
}

// Load returns the game that [Game.Save] wrote, or says what is wrong with it.
func Load(ctx context.Context, data []byte) (*Game, error) {
	var s saved
	if err := json.Unmarshal(data, &s.header); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotSaved, err)
	}
	if s.Format != format {
		return nil, ErrNotSaved
	}
	if s.Version != version {
		return nil, fmt.Errorf("the game is saved in version %d of the format, and this release reads version %d", s.Version, version)
	}
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	if s.Now < 0 || s.Now >= len(s.History) {
		return nil, fmt.Errorf("now is %d, but the history has %s", s.Now, text.Plural(len(s.History), "position"))
	}
	if uint(s.Cursor.Row) > 8 || uint(s.Cursor.Col) > 8 {
		return nil, fmt.Errorf("the cursor is off the board, at %v", s.Cursor)
	}
	solution, err := s.Puzzle.Solve(ctx)
	if err != nil {
		return nil, fmt.Errorf("the puzzle: %w", err)
	}
	g := &Game{
		puzzle: s.Puzzle, solution: solution, title: text.OneLine(s.Title), now: s.Now,
		elapsed: time.Duration(s.Seconds) * time.Second, hints: int(s.Hints), cursor: s.Cursor, pencil: s.Pencil,
	}
	for i, stored := range s.History {
		p, err := g.restore(stored)
		if err != nil {
			return nil, fmt.Errorf("position %d of the history: %w", i+1, err)
		}
		g.history = append(g.history, p)
	}
	return g, nil
}

func (g *Game) restore(s savedPosition) (position, error) {
	p, marks := position{entries: s.Entries}, strings.Split(s.Marks, ",")
	if len(marks) != 81 {
		return p, fmt.Errorf("marks for %d cells, want 81", len(marks))
	}
	for c := range sudoku.AllCells() {
		if g.isClue(c) && p.entries[c.Row][c.Col] != 0 {
			return p, fmt.Errorf("%v has both a clue and an entry", c)
		}
		for _, char := range marks[9*c.Row+c.Col] {
			if char < '1' || char > '9' {
				return p, fmt.Errorf("%v has the mark %s", c, strconv.QuoteRune(char))
			}
			p.marks[c.Row][c.Col] |= sudoku.DigitsOf(uint8(char - '0'))
		}
	}
	return p, nil
}
