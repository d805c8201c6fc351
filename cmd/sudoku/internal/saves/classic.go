package saves

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// gameOfBoard starts a game of p, with the board's digits as its clues. The marks that the
// board lacks become rules.
func gameOfBoard(ctx context.Context, p variant.Puzzle, board sudoku.Board) (*game.Game, error) {
	if _, err := board.Solve(ctx); err != nil { // It names a cell whose marks are at fault.
		return nil, err
	}
	p.Clues, p.Rules = stream.Rows(board.Grid()), append(p.Rules, stream.MarksAsRules(board.Grid(), &board)...)
	return game.New(ctx, p)
}

// boardOf is the reverse of gameOfBoard, for a classic puzzle.
func boardOf(p variant.Puzzle) (sudoku.Board, error) {
	board, err := sudoku.NewBoard(stream.Classic(p.Clues))
	for _, r := range p.Rules {
		if marks, ok := r.(variant.PencilMarks); ok {
			_ = board.SetCandidates(marks.Cell, sudoku.DigitsOf(marks.Digits...)) // A clue needs no marks.
		}
	}
	return board, err
}

// gameOfPosition starts the classic record that r has read, with its entries and marks. The clues
// must have one solution. Failing that the marked board must, and its marks are then part of the puzzle.
func gameOfPosition(ctx context.Context, r *variant.Reader) (*game.Game, error) {
	clues, played := r.Game()
	puzzle, err := sudoku.NewBoard(clues)
	var marked sudoku.Board
	if err == nil && r.HasMarks() {
		marked, err = r.Board()
		if n, _ := puzzle.Count(ctx, 2); n > 1 {
			puzzle = marked
		}
	}
	if err != nil {
		return nil, err
	}
	g, err := gameOfBoard(ctx, r.Puzzle(), puzzle)
	if err != nil {
		return nil, err
	}
	clues = puzzle.Grid()
	var notes []game.Note
	for c := range sudoku.AllCells() {
		if clues[c.Row][c.Col] == 0 {
			notes = append(notes, game.Note{Cell: c, Entry: played[c.Row][c.Col]})
		}
	}
	err = g.Write(notes...)
	for i, n := range notes {
		// A file cannot hold the marks that entries hide, so a marked cell gets them all.
		if shown := marked.Candidates(n.Cell); shown != 0 {
			struck := sudoku.DigitsOf(g.Candidates(n.Cell)...) &^ shown
			notes[i].Marks = slices.DeleteFunc([]uint8{1, 2, 3, 4, 5, 6, 7, 8, 9}, struck.Has)
		}
	}
	err = cmp.Or(err, g.Write(notes...))
	g.ClearHistory()
	return g, err
}

// version1 is what a saved game of that version has in place of an envelope's game.
type version1 struct {
	Puzzle  sudoku.Board `json:"puzzle"`
	Now     int          `json:"now"`
	History []position1  `json:"history"`
}

type position1 struct {
	Entries sudoku.Grid `json:"entries"`
	Marks   string      `json:"marks"` // the digits of each cell, row by row, between commas
}

// gameOfVersion1 plays a file's history again, and returns the game's JSON.
func gameOfVersion1(file []byte) ([]byte, error) {
	const maxPositions = 1000
	var v version1
	if err := json.Unmarshal(file, &v); err != nil {
		return nil, err
	}
	if v.Now < 0 || v.Now >= len(v.History) || len(v.History) > maxPositions {
		return nil, fmt.Errorf("now is %d, and the history has %s of at most %d", v.Now, text.Plural(len(v.History), "position"), maxPositions)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute) // That version holds no solution.
	defer cancel()
	g, err := gameOfBoard(ctx, variant.Puzzle{}, v.Puzzle)
	if err != nil {
		return nil, fmt.Errorf("the puzzle: %w", err)
	}
	movesToNow := 0
	for i, p := range v.History {
		notes, err := p.notes(v.Puzzle.Grid())
		if err = cmp.Or(err, g.Write(notes...)); err != nil {
			return nil, fmt.Errorf("position %d of the history: %w", i+1, err)
		}
		if i == 0 {
			g.ClearHistory()
		}
		if i == v.Now {
			movesToNow, _ = g.History()
		}
	}
	for moves, _ := g.History(); moves > movesToNow; moves-- {
		g.Undo()
	}
	return g.MarshalJSON()
}

func (p position1) notes(clues sudoku.Grid) (notes []game.Note, err error) {
	marks := strings.Split(p.Marks, ",")
	if len(marks) != 81 {
		return nil, fmt.Errorf("marks for %d cells, want 81", len(marks))
	}
	for c := range sudoku.AllCells() {
		n := game.Note{Cell: c, Entry: p.Entries[c.Row][c.Col]}
		for _, char := range marks[9*c.Row+c.Col] {
			if char < '1' || char > '9' {
				return nil, fmt.Errorf("%v has the mark %s", c, strconv.QuoteRune(char))
			}
			n.Marks = append(n.Marks, uint8(char-'0'))
		}
		if clues[c.Row][c.Col] == 0 {
			notes = append(notes, n)
		} else if n.Entry != 0 {
			return nil, fmt.Errorf("%v has both a clue and an entry", c)
		}
	}
	return notes, nil
}
