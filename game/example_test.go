package game_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/variant"
)

// A whole back end: each request opens the player's save, makes a move, and stores the game again.
func Example() {
	ctx, save := context.Background(), []byte(nil)
	serve := func(request string, c sudoku.Cell, digit uint8) (reply string, err error) {
		g := new(game.Game)
		if request == "new" {
			g, err = game.New(ctx, variant.Puzzle{Clues: variant.Grid{{0, 0, 3, 4}, {3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}}})
		} else {
			err = json.Unmarshal(save, g)
		}
		if err != nil {
			return "", err
		}
		var hint game.Hint
		switch request {
		case "enter":
			err = g.Enter(c, digit)
		case "mark":
			err = g.Toggle(c, digit)
		case "undo":
			g.Undo()
		case "hint":
			if hint, err = g.Hint(ctx); err == nil {
				err = g.Follow(hint)
			}
		}
		if err == nil {
			save, err = json.Marshal(g)
		}
		return fmt.Sprintf("%v clashes %v solved %t %q", g.Grid()[0], g.Conflicts(), g.Solved(), hint.Nudge), err
	}

	fmt.Println(serve("new", sudoku.Cell{}, 0))
	fmt.Println(serve("enter", sudoku.Cell{Col: 0}, 2))
	fmt.Println(serve("hint", sudoku.Cell{}, 0))
	fmt.Println(serve("enter", sudoku.Cell{Col: 0}, 1))
	fmt.Println(serve("enter", sudoku.Cell{Col: 1}, 2))
	// Output:
	// [0 0 3 4] clashes [] solved false "" <nil>
	// [2 0 3 4] clashes [r1c1 r3c1] solved false "" <nil>
	// [0 0 3 4] clashes [] solved false "an entry is wrong" <nil>
	// [1 0 3 4] clashes [] solved false "" <nil>
	// [1 2 3 4] clashes [] solved true "" <nil>
}

func aGame() *game.Game {
	g, err := game.Classic(context.Background(), sudoku.MustParse(`
		.35 29. 864
		.82 41. 7.3
		764 38. .9.
		218 739 .4.
		... 8.4 23.
		.43 .52 97.
		4.6 571 ..9
		359 .28 417
		8.. 9.. 526`))
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func aKiller() *game.Game {
	puzzle, err := variant.Generate(context.Background(), 7, variant.GenerateOptions{Kind: variant.Killer, Size: 6})
	if err != nil {
		log.Fatal(err)
	}
	g, err := game.New(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func ExampleNew() {
	_, err := game.New(context.Background(), variant.Puzzle{Clues: variant.NewGrid(6)})
	fmt.Println(err)
	// Output: more than one solution
}

func ExampleClassic() {
	g, err := game.Classic(context.Background(), sudoku.MustParse(".3529.864.8241.7.376438..9.218739.4....8.423..43.5297.4.6571..9359.284178..9..526"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v %v\n", g.Enter(sudoku.Cell{Row: 0, Col: 0}, 1), g.Grid()[0])
	fmt.Println(g.Enter(sudoku.Cell{Row: 0, Col: 1}, 1))
	// Output:
	// <nil> [1 3 5 2 9 0 8 6 4]
	// r1c2: the cell is a clue
}

func ExampleIsClassic() {
	fmt.Println(game.IsClassic(aGame().Puzzle()), game.IsClassic(aKiller().Puzzle()))
	// Output: true false
}

// An entry hides the marks for its digit in the cells that see it.
func ExampleGame_Marks() {
	g, cell, peer := aGame(), sudoku.Cell{Row: 4, Col: 0}, sudoku.Cell{Row: 4, Col: 1}
	g.FillMarks()
	fmt.Printf("%v\n", g.Marks(cell))
	fmt.Printf("%v %v of %v\n", g.Toggle(cell, 6), g.Marks(cell), g.Candidates(cell))
	fmt.Printf("%v %v\n", g.Enter(peer, 9), g.Marks(cell))
	fmt.Printf("%v %v\n", g.Enter(peer, 0), g.Marks(cell))
	// Output:
	// [5 6 9]
	// <nil> [5 9] of [5 6 9]
	// <nil> [5]
	// <nil> [5 9]
}

// A wrong entry need not clash with anything yet.
func ExampleGame_Mistakes() {
	g := aGame()
	fmt.Println(g.Enter(sudoku.Cell{Row: 4, Col: 0}, 6), g.Conflicts(), g.Mistakes())
	fmt.Println(g.Toggle(sudoku.Cell{Row: 4, Col: 1}, 7), g.WrongMarks())
	// Output:
	// <nil> [] [r5c1]
	// <nil> [r5c2]
}

// A position from a file becomes the start of the game.
func ExampleGame_Write() {
	g := aGame()
	err := g.Write(game.Note{Cell: sudoku.Cell{Row: 0}, Entry: 1}, game.Note{Cell: sudoku.Cell{Row: 4}, Marks: []uint8{5, 9}})
	if err != nil {
		log.Fatal(err)
	}
	g.ClearHistory()
	fmt.Printf("%t %v %v\n", g.Undo(), g.Grid()[0], g.Marks(sudoku.Cell{Row: 4}))
	// Output: false [1 3 5 2 9 0 8 6 4] [5 9]
}

func ExampleGame_Undo() {
	g := aGame()
	g.FillMarks()
	fmt.Println(g.Undo(), g.Undo())
	fmt.Println(g.History())
	fmt.Printf("%t %v\n", g.Redo(), g.Marks(sudoku.Cell{Row: 4}))
	// Output:
	// true false
	// 0 1
	// true [5 6 9]
}

func ExampleGame_Hint() {
	g := aKiller()
	for range 3 {
		hint, err := g.Hint(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d left: %s:\n  %s\n", hint.Left, hint.Nudge, hint.Reason)
		if err := g.Follow(hint); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// 1 left: look at the cage at r1c3:
	//   the cage at r1c3 must add up to 3, so r1c3 is 3
	// 2 left: look at the cage at r1c1:
	//   the cage of 16 at r1c1 can only be 1, 4, 5 and 6, so remove 2 from r1c1, r1c2, r2c1 and r2c2
	// 1 left: look for a digit with only one place in box 1:
	//   2 has only one place in box 1: an earlier step or the pencil marks ruled out 2 in r1c1, r1c2, r2c1 and r2c2, so place 2 in r2c3
}

// The picture that goes with a hint's reason, for a classic game and for any other.
func ExampleHint_picture() {
	for _, g := range []*game.Game{aGame(), aKiller()} {
		hint, err := g.Hint(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		var svg strings.Builder
		if hint.Step != nil {
			var clues, entries sudoku.Grid
			for row := range 9 {
				clues[row], entries[row] = [9]uint8(g.Puzzle().Clues[row]), [9]uint8(g.Grid()[row])
			}
			board, _ := sudoku.NewBoard(entries) // A game that gets a step has no mistake.
			for c := range sudoku.AllCells() {
				_ = board.SetCandidates(c, sudoku.DigitsOf(hint.Candidates[c.Row][c.Col]...)) // Only a filled cell refuses.
			}
			err = sudoku.WriteSVG(&svg, clues, sudoku.SVGOptions{Board: &board, Candidates: true, Step: hint.Step})
		} else if hint.VariantStep != nil {
			marks := func(c sudoku.Cell) []uint8 { return hint.Candidates[c.Row][c.Col] }
			err = variant.WriteSVG(&svg, g.Puzzle(), variant.SVGOptions{Entries: g.Grid(), Marks: marks, Step: hint.VariantStep})
		}
		fmt.Println(svg.String()[:4], err)
	}
	// Output:
	// <svg <nil>
	// <svg <nil>
}

func ExampleGame_UnmarshalJSON() {
	g := aGame()
	g.FillMarks()
	save, err := g.MarshalJSON()
	if err != nil {
		log.Fatal(err)
	}
	var later game.Game
	fmt.Println(later.UnmarshalJSON(save), later.Undo())
	fmt.Println(later.UnmarshalJSON([]byte(`{"version": 2}`)))
	// Output:
	// <nil> true
	// the save is of version 2, and this release reads version 1
}
