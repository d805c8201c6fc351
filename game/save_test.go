package game_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

func TestAnOpenedGameGoesOnAsIfNeverLeft(t *testing.T) {
	t.Parallel()
	told := killer()
	told.Title, told.Author, told.Prose, told.Symbols = "<A> & \x1b数独", "B", "Two\nlines", "UVWXYZ"
	told.Drawings = []byte(`{"text":[{"cells":["R1C1"],"value":"!"}]}`)
	for i, p := range []variant.Puzzle{classic(hard).Puzzle(), told, generated(6, variant.Jigsaw), large(7)} {
		g, other := start(p), classic(easy)
		scribble(g, uint64(i), 100)
		g.Undo()
		other.FillMarks()
		must(other.Hint(t.Context()))
		check(t, json.Unmarshal(must(json.MarshalIndent(g, "", " ")), other))
		equal(t, "the puzzle", other.Puzzle(), p)
		for _, g := range []*game.Game{g, other} {
			g.Redo()
			scribble(g, 9, 20)
			check(t, g.Follow(must(g.Hint(t.Context()))))
		}
		equal(t, "the save", saved(other), saved(g))
	}
}

func TestARuleOfYourOwnCannotBeSaved(t *testing.T) {
	t.Parallel()
	if _, err := start(withOwnRule()).MarshalJSON(); !errors.As(err, new(*variant.RuleError)) {
		t.Errorf("got %v", err)
	}
}

func smallSave() string {
	p := withOwnRule()
	p.Rules = []variant.Rule{variant.Odd{}}
	g := start(p)
	must(g, errors.Join(g.Enter(at(1, 1), 2), g.Toggle(at(1, 2), 1), g.Toggle(at(3, 1), 4)))
	g.Undo()
	return saved(g)
}

func TestADamagedSaveIsRefusedAndChangesNothing(t *testing.T) {
	t.Parallel()
	g, good := classic(easy), smallSave()
	g.FillMarks()
	before := saved(g)
	for _, test := range [][3]string{
		{good, "", "not a saved game"},
		{good, "null", "no version"},
		{good, good + "}", "not a saved game"},
		{good, good[:len(good)/2], "unexpected end"},
		{good, good + strings.Repeat(" ", 8<<20), "longer than 8 MiB"},
		{`"version":1`, `"version":2,"undo":7`, "version 2"},
		{`"symbols":"WXYZ",`, ``, `lacks "symbols"`},
		{`"WXYZ"`, `"WXY"`, "the puzzle: symbols"},
		{`"size":4`, `"size":5`, "the puzzle:"},
		{`]]}`, `]],"puzzle":null}`, "the puzzle:"},
		{`]]}`, `]],"solution":null}`, `lacks "solution"`},
		{`]]}`, `]],"position":null}`, `lacks "position"`},
		{`]]}`, `]],"undo":null}`, `lacks "undo"`},
		{`]]}`, `]],"redo":null}`, `lacks "redo"`},
		{`"solution":[1,`, `"solution":[`, "not 16 digits"},
		{`"solution":[1,`, `"solution":[257,`, "not 16 digits"},
		{`"solution":[1,2,3,4`, `"solution":[1,2,4,3`, "the solution: r1c3"},
		{`1,2,3,4,3,4,1,2,2,1`, `2,1,3,4,3,4,1,2,1,2`, "the solution: odd"},
		{`"entry":2`, `"entry":5`, "the position: r1c1 has a digit above 4"},
		{`"entry":2`, `"entri":2`, `"entri"`},
		{`"marks":1`, `"marks":16`, "r1c2 has a digit above 4"},
		{`"pinned":8`, `"pinned":16`, "move 3 of the history: r3c1"},
		{`"cell":9`, `"cell":3`, "r1c3: the cell is a clue"},
		{`"cell":9`, `"cell":17`, "cell 17"},
		{`"cell":9,`, ``, "cell 0"},
		{`"cell":2`, `"cell":1`, "out of order"},
		{`"undo":[`, `"undo":[` + strings.Repeat(`[{"cell":1}],`, 998), "more than 1000 moves"},
	} {
		err := g.UnmarshalJSON([]byte(strings.Replace(good, test[0], test[1], 1)))
		if err == nil || !strings.Contains(err.Error(), test[2]) || saved(g) != before {
			t.Errorf("got %v, want %s", err, test[2])
		}
	}
}

func TestASaveWithSeveralSolutionsIsStillFinishedByHints(t *testing.T) {
	t.Parallel()
	finish(t, opened(strings.Replace(smallSave(), `,"odd":[{"cell":"R1C1"}]`, "", 1)))
}

func TestTheOldestMovesAreForgotten(t *testing.T) {
	t.Parallel()
	g := classic(easy)
	for i := range 1005 {
		check(t, g.Enter(at(1, 1), uint8(i%9+1)))
	}
	g, undone := opened(saved(g)), 0
	for g.Undo() {
		undone++
	}
	equal(t, "moves undone", undone, 1000)
	equal(t, "the oldest entry", g.Grid()[0][0], 5)
}

func TestTheLargestHistoryOpens(t *testing.T) {
	t.Parallel()
	p, solution := variant.Puzzle{Clues: variant.NewGrid(25)}, large(625).Clues
	solution[0][0] = 1
	notes := make([]game.Note, 625)
	for i := range notes {
		c := sudoku.Cell{Row: i / 25, Col: i % 25}
		notes[i] = game.Note{Cell: c, Marks: []uint8{25}}
		p.Rules = append(p.Rules, variant.PencilMarks{Cell: c, Digits: []uint8{solution[c.Row][c.Col]}})
	}
	g := start(p)
	for move := range 170 {
		for i := range notes {
			notes[i].Marks[0] = uint8(24 + move%2)
		}
		check(t, g.Write(notes...))
	}
	if undo, _ := opened(saved(g)).History(); undo != 100_000/625 {
		t.Errorf("%d moves can be undone", undo)
	}
}

// Players keep these files. A failure here is a broken promise, never a file to update.
func TestReleasedSavesOpenWhole(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"version1-classic.json": `9 0 "" "" "" "" `,
		"version1-killer.json":  `6 11 "A killer" "seed 1" "Cages add up." "UVWXYZ" {"text":[{"cells":["R1C1"],"value":"!"}]}`,
	} {
		released := string(must(os.ReadFile("testdata/" + file)))
		g := opened(released)
		sudokutest.CheckKeepsJSON(t, released, saved(g))
		p := g.Puzzle()
		equal(t, file, fmt.Sprintf("%d %d %q %q %q %q %s", len(p.Clues), len(p.Rules), p.Title, p.Author, p.Prose, p.Symbols, p.Drawings), want)

		// Each state is r1c1, r5c2 and r6c1, and the marks of r5c1.
		var states []string
		for g.Redo(); len(states) == 0 || g.Undo(); {
			grid := g.Grid()
			states = append(states, fmt.Sprintf("%d %d %d %v", grid[0][0], grid[4][1], grid[5][0], g.Marks(at(5, 1))))
		}
		equal(t, file, states, []string{"1 5 6 [2]", "1 5 0 [2]", "1 0 0 [2 5]", "1 0 0 [2 5]", "0 0 0 [2 5]", "0 0 0 [5]", "0 0 0 []"})
	}
}

func FuzzUnmarshalJSON(f *testing.F) {
	f.Add(smallSave())
	f.Add(saved(start(generated(4, variant.Killer))))
	f.Fuzz(func(t *testing.T, save string) {
		g := new(game.Game)
		if g.UnmarshalJSON([]byte(save)) != nil {
			return
		}
		for g.Undo() {
		}
		for g.Redo() {
		}
		g.Conflicts()
		equal(t, "opened again", visible(opened(saved(g))), visible(g))
		if !g.Solved() {
			check(t, g.Follow(must(g.Hint(t.Context()))))
		}
	})
}
