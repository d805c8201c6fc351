package saves

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// A State is all that a saved game holds.
type State struct {
	Game   *game.Game
	ID     string // changes when the puzzle is begun afresh
	Title  string // one printable line
	Played time.Duration
	Hints  int // asked for
	Cursor sudoku.Cell
	Pencil bool

	// Elsewhere means that another run solved the game, so that Played and Hints are as this
	// one last saw them, and may fall short.
	Elsewhere bool
}

// Kind says what is being played: "classic", "plain" for other sizes and symbols, "jigsaw",
// "killer", or "variant" for any other rules.
func (s State) Kind() string {
	p := s.Game.Puzzle()
	switch {
	case game.IsClassic(p):
		return "classic"
	case slices.ContainsFunc(p.Rules, func(r variant.Rule) bool { _, isCage := r.(variant.Cage); return !isCage }):
		return "variant"
	case len(p.Rules) > 0:
		return string(variant.Killer)
	}
	for rows := 1; rows <= len(p.Clues); rows++ {
		if p.Regions == nil || slices.EqualFunc(p.Regions, variant.BoxesOf(rows, len(p.Clues)/rows), slices.Equal) {
			return string(variant.Plain)
		}
	}
	if slices.Max(slices.Concat(p.Regions...)) == 0 { // a Latin square
		return "variant"
	}
	return string(variant.Jigsaw)
}

// Progress returns how many cells have an entry, and how many have no clue.
func (s State) Progress() (entered, of int) {
	grid := slices.Concat(s.Game.Grid()...)
	for i, clue := range slices.Concat(s.Game.Puzzle().Clues...) {
		if clue == 0 {
			entered, of = entered+int(min(grid[i], 1)), of+1
		}
	}
	return entered, of
}

const (
	format  = "sudoku game"
	version = 2
)

// errNotSaved means that some text does not even claim to be a saved game.
var errNotSaved = errors.New("not a saved game")

// A header is what every version of a saved game has.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// An envelope is version 2 of a saved game, which docs/playing.md describes. Later releases must open it whole.
type envelope struct {
	header
	ID      string          `json:"id"`
	Title   string          `json:"title"`
	Seconds uint32          `json:"seconds"`
	Hints   uint32          `json:"hints"`
	Cursor  sudoku.Cell     `json:"cursor"`
	Pencil  bool            `json:"pencil"`
	Game    json.RawMessage `json:"game"`
}

// encode returns the saved file, and the game's JSON in it.
func (s State) encode() (file, gameJSON []byte, err error) {
	if gameJSON, err = s.Game.MarshalJSON(); err != nil {
		return nil, nil, err
	}
	file, err = json.Marshal(envelope{header{format, version}, s.ID, s.Title, uint32(s.Played / time.Second), uint32(s.Hints), s.Cursor, s.Pencil, gameJSON})
	if len(file) >= MaxSize { // It could not be opened again.
		err = errors.New("the title is too long to save")
	}
	return append(file, '\n'), gameJSON, err
}

// decode is the reverse of encode, for every version.
func decode(file []byte) (s State, gameJSON []byte, err error) {
	var e envelope
	if err := json.Unmarshal(file, &e.header); err != nil {
		return s, nil, fmt.Errorf("%w: %w", errNotSaved, err)
	}
	if e.Format != format {
		return s, nil, errNotSaved
	}
	if e.Version < 1 || e.Version > version {
		return s, nil, fmt.Errorf("the game is saved in version %d of the format, and this release reads up to version %d", e.Version, version)
	}
	if err = json.Unmarshal(file, &e); err == nil && e.Version == 1 {
		e.Game, err = gameOfVersion1(file)
	}
	if err == nil && e.Game == nil {
		err = errors.New(`a file of version 2 needs a "game"`)
	}
	g := new(game.Game)
	if err = cmp.Or(err, g.UnmarshalJSON(e.Game)); err != nil {
		return s, nil, err
	}
	if min(e.Cursor.Row, e.Cursor.Col) < 0 || max(e.Cursor.Row, e.Cursor.Col) >= len(g.Grid()) {
		return s, nil, fmt.Errorf("the cursor is off the board, at %v", e.Cursor)
	}
	return State{
		Game: g, ID: e.ID, Title: text.OneLine(e.Title), Cursor: e.Cursor, Pencil: e.Pencil,
		Played: time.Duration(e.Seconds) * time.Second, Hints: int(e.Hints),
	}, e.Game, nil
}

// fileName returns a name that only games of the same puzzle share. Those of classic games are as released.
func fileName(g *game.Game) (string, error) {
	p, hash := g.Puzzle(), sha256.New()
	// Reading a puzzle back sorts its rules by type, and joins the marks of a cell.
	var bare variant.Puzzle
	data, err := variant.Puzzle{Clues: p.Clues, Regions: p.Regions, Rules: p.Rules}.MarshalJSON()
	if err = cmp.Or(err, bare.UnmarshalJSON(data)); err != nil {
		return "", err
	}
	if game.IsClassic(p) {
		board, err := boardOf(bare)
		if err != nil {
			return "", err
		}
		fmt.Fprint(hash, board.Grid())
		for c := range sudoku.AllCells() {
			fmt.Fprint(hash, board.Candidates(c))
		}
	} else {
		data, err = bare.MarshalJSON()
		fmt.Fprintf(hash, "%s%s", data, p.Symbols)
	}
	return fmt.Sprintf("%.8x.json", hash.Sum(nil)), err
}
