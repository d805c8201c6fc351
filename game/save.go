package game

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

const (
	version = 1
	// maxBytes has room for a puzzle of 1 MiB, and for maxChanges of 60 bytes each.
	maxBytes = 8 << 20
)

// A save is version 1 of a game's JSON, which docs/game.md describes. Later releases must open it whole.
type save struct {
	Version  int             `json:"version"`
	Puzzle   json.RawMessage `json:"puzzle"`
	Symbols  *string         `json:"symbols"`
	Solution []int           `json:"solution"`
	Position move            `json:"position"` // from the empty board
	Undo     []move          `json:"undo"`
	Redo     []move          `json:"redo"`
}

// MarshalJSON writes a save of at most 8 MiB, which every later release opens: a version, the
// puzzle with its Symbols and its solution, the position, and all that can be undone or redone.
// It holds no plan of hints. The errors are those of [variant.Puzzle.MarshalJSON], so a rule of
// your own gives a [*variant.RuleError].
func (g *Game) MarshalJSON() ([]byte, error) {
	g.mu.Lock()
	p, undo, redo := g.now, append([]move{}, g.undo...), append([]move{}, g.redo...)
	g.mu.Unlock()
	if p.size == 0 {
		return nil, errors.New("the game has no puzzle")
	}
	puzzle, err := p.json()
	if err != nil {
		return nil, err
	}
	solution := make([]int, len(p.solution)) // Bytes would be written in base64.
	for i, d := range p.solution {
		solution[i] = int(d)
	}
	return json.Marshal(save{version, puzzle, &p.puzzle.Symbols, solution, difference(make([]square, len(p.squares)), p.squares), undo, redo})
}

// UnmarshalJSON replaces the game with a saved one, whose rules may come in another order. It
// refuses a save that is damaged, over 8 MiB or of an unknown version, and g is then unchanged.
// It checks that the solution fits the puzzle but never searches, so it needs no deadline.
func (g *Game) UnmarshalJSON(data []byte) error {
	s, err := decode(data)
	if err != nil {
		return err
	}
	start, err := s.start()
	if err != nil {
		return err
	}
	if err := s.checkMoves(start); err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.now, g.undo, g.redo = start.after(s.Position), s.Undo, s.Redo
	return nil
}

func decode(data []byte) (s save, err error) {
	if len(data) > maxBytes {
		return s, fmt.Errorf("the save is longer than %d MiB", maxBytes>>20)
	}
	var header struct{ Version *int }
	switch err := json.Unmarshal(data, &header); {
	case err != nil:
		return s, fmt.Errorf("not a saved game: %w", err)
	case header.Version == nil:
		return s, errors.New("not a saved game: it has no version")
	case *header.Version != version:
		return s, fmt.Errorf("the save is of version %d, and this release reads version %d", *header.Version, version)
	}
	in := json.NewDecoder(bytes.NewReader(data))
	in.DisallowUnknownFields() // What a misspelt one holds would be lost.
	if err := in.Decode(&s); err != nil {
		return s, fmt.Errorf("the save is damaged: %w", err)
	}
	need := func(field string, present bool) error {
		if present {
			return nil
		}
		return fmt.Errorf("the save lacks %q", field)
	}
	return s, cmp.Or(need("puzzle", s.Puzzle != nil), need("symbols", s.Symbols != nil), need("solution", s.Solution != nil),
		need("position", s.Position != nil), need("undo", s.Undo != nil), need("redo", s.Redo != nil))
}

// start returns the saved puzzle with nothing written in it.
func (s *save) start() (position, error) {
	var p variant.Puzzle
	err := p.UnmarshalJSON(s.Puzzle)
	p.Symbols = *s.Symbols
	if err = cmp.Or(err, p.Validate()); err != nil {
		return position{}, fmt.Errorf("the puzzle: %w", err)
	}
	size := len(p.Clues)
	if len(s.Solution) != size*size || slices.Min(s.Solution) < 1 || slices.Max(s.Solution) > size {
		return position{}, fmt.Errorf("the solution is not %d digits from 1 to %d", size*size, size)
	}
	solution := variant.NewGrid(size)
	for i, d := range s.Solution {
		solution[i/size][i%size] = uint8(d)
	}
	if err := variant.Validate(p, solution); err != nil {
		return position{}, fmt.Errorf("the solution: %w", err)
	}
	return newPosition(p, solution)
}

func (s *save) checkMoves(start position) error {
	history := slices.Concat(s.Undo, s.Redo)
	if !fitsHistory(history) {
		return fmt.Errorf("the history has more than %d moves or %d changes", maxMoves, maxChanges)
	}
	if err := start.check(s.Position); err != nil {
		return fmt.Errorf("the position: %w", err)
	}
	for i, m := range history {
		if err := start.check(m); err != nil {
			return fmt.Errorf("move %d of the history: %w", i+1, err)
		}
	}
	return nil
}

// check returns an error unless a player could make the move.
func (s setup) check(m move) error {
	last := 0
	for _, c := range m {
		switch {
		case c.Cell <= last || c.Cell > len(s.clues):
			return fmt.Errorf("cell %d is out of order, or not from 1 to %d", c.Cell, len(s.clues))
		case s.clues[c.Cell-1] != 0:
			return &sudoku.CellError{Cell: s.cell(c.Cell - 1), Err: errClue}
		case int(c.Entry) > s.size || c.Marks|c.Pinned > s.allDigits():
			return fmt.Errorf("%v has a digit above %d", s.cell(c.Cell-1), s.size)
		}
		last = c.Cell
	}
	return nil
}
