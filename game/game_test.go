package game_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/variant"
)

const (
	// The first row of its solution is 135297864, and r5c1 is 5.
	easy = ".3529.864.8241.7.376438..9.218739.4....8.423..43.5297.4.6571..9359.284178..9..526"
	hard = "....4....2..1..6...9......7...31..98.4.6.5..27........9...61.....879..5..5..3...9"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// at counts from 1.
func at(row, col int) sudoku.Cell { return sudoku.Cell{Row: row - 1, Col: col - 1} }

func classic(puzzle string) *game.Game {
	return must(game.Classic(context.Background(), sudoku.MustParse(puzzle)))
}

func start(p variant.Puzzle) *game.Game { return must(game.New(context.Background(), p)) }

func generated(size int, kind variant.Kind) variant.Puzzle {
	return must(variant.Generate(context.Background(), 1, variant.GenerateOptions{Size: size, Kind: kind}))
}

func killer() variant.Puzzle { return generated(6, variant.Killer) }

// large returns a 25x25 in which one cell in so many is empty.
func large(every int) variant.Puzzle {
	p := variant.Puzzle{Clues: variant.NewGrid(25), Symbols: "ABCDEFGHIJKLMNOPQRSTUVWXY"}
	for i := range 625 {
		if row, col := i/25, i%25; i%every != 0 {
			p.Clues[row][col] = uint8((row*5+row/5+col)%25 + 1)
		}
	}
	return p
}

func saved(g *game.Game) string { return string(must(g.MarshalJSON())) }

func opened(save string) *game.Game {
	g := new(game.Game)
	return must(g, g.UnmarshalJSON([]byte(save)))
}

// visible returns each cell's digit, and after it the marks.
func visible(g *game.Game) (cells [][]uint8) {
	for row, digits := range g.Grid() {
		for col, d := range digits {
			cells = append(cells, append([]uint8{d}, g.Marks(sudoku.Cell{Row: row, Col: col})...))
		}
	}
	return cells
}

// scribble makes moves of every sort, of which some are refused.
func scribble(g *game.Game, seed uint64, moves int) {
	random, size := rand.New(rand.NewPCG(seed, 0)), len(g.Grid())
	for range moves {
		c, d := sudoku.Cell{Row: random.IntN(size), Col: random.IntN(size)}, uint8(random.IntN(size+1))
		switch n := random.IntN(30); {
		case n < 8:
			_ = g.Enter(c, d)
		case n < 23:
			_ = g.Toggle(c, d)
		case n < 25:
			_ = g.Write(game.Note{Cell: c, Marks: []uint8{d}})
		case n < 26:
			g.FillMarks()
		case n < 28:
			g.Undo()
		default:
			g.Redo()
		}
	}
}

func TestOnlyProperPuzzlesArePlayed(t *testing.T) {
	t.Parallel()
	for _, grid := range []sudoku.Grid{{}, {{1, 1}}, {{10}}, sudoku.MustParse("6" + easy[1:]), {{0, 2, 3, 4, 5, 6, 7, 8, 9}, {1}}} {
		_, want := sudoku.Solve(grid)
		if g, err := game.Classic(t.Context(), grid); g != nil || err == nil || err.Error() != want.Error() {
			t.Errorf("%v: got %v, want %v", grid, err, want)
		}
	}
	for _, p := range []variant.Puzzle{{}, {Clues: variant.NewGrid(4)}, {Clues: variant.NewGrid(4), Rules: []variant.Rule{nil}}, {Clues: variant.Grid{{1}, {}, {}, {}}}} {
		if g, err := game.New(t.Context(), p); g != nil || err == nil {
			t.Errorf("%v is played", p)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := game.Classic(ctx, sudoku.MustParse(easy)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestARefusedMoveChangesNothing(t *testing.T) {
	t.Parallel()
	g := classic(easy)
	check(t, g.Enter(at(1, 1), 1))
	before := saved(g)
	for _, test := range []struct {
		err, cause error
		want       string
	}{
		{g.Enter(at(1, 2), 3), sudoku.ErrClueChanged, "r1c2: the cell is a clue"},
		{g.Enter(at(1, 2), 0), sudoku.ErrClueChanged, "r1c2: the cell is a clue"},
		{g.Toggle(at(1, 2), 1), sudoku.ErrClueChanged, "r1c2: the cell is a clue"},
		{g.Enter(at(5, 1), 10), sudoku.ErrRange, "r5c1: digit 10 is not from 1 to 9"},
		{g.Toggle(at(5, 1), 0), sudoku.ErrRange, "r5c1: digit 0 is not from 1 to 9"},
		{g.Write(game.Note{Cell: at(1, 1)}, game.Note{Cell: at(5, 1), Marks: []uint8{255}}), sudoku.ErrRange, "r5c1: digit 255 is not from 1 to 9"},
		{g.Write(game.Note{Cell: at(1, 1), Entry: 10}), sudoku.ErrRange, "r1c1: digit 10 is not from 1 to 9"},
		{g.Toggle(at(1, 1), 1), nil, "r1c1: the cell is filled"},
		{g.Enter(at(1, 10), 1), nil, "r1c10: there is no such cell"},
		{g.Toggle(at(0, 1), 1), nil, "r0c1: there is no such cell"},
	} {
		if !errors.As(test.err, new(*sudoku.CellError)) || test.err.Error() != test.want || test.cause != nil && !errors.Is(test.err, test.cause) {
			t.Errorf("got %v, want %s", test.err, test.want)
		}
	}
	equal(t, "the save", saved(g), before)
	equal(t, "marks off the board", slices.Concat(g.Marks(at(10, 1)), g.Candidates(at(1, 0))), nil)
}

func TestTheZeroGameHasNoCells(t *testing.T) {
	t.Parallel()
	var g game.Game
	g.FillMarks()
	_, hintErr := g.Hint(t.Context())
	_, saveErr := g.MarshalJSON()
	if slices.Contains([]error{g.Enter(at(1, 1), 1), g.Toggle(at(1, 1), 1), g.Follow(game.Hint{}), g.UnmarshalJSON(nil), hintErr, saveErr}, nil) {
		t.Error("a call succeeded")
	}
	if g.Undo() || g.Redo() || g.Solved() || g.Grid() != nil || g.Puzzle().Clues != nil || g.Marks(at(1, 1)) != nil || g.Conflicts() != nil || g.Mistakes() != nil {
		t.Error("it holds something")
	}
}

func TestADigitHidesMarksUntilItIsErased(t *testing.T) {
	t.Parallel()
	g := classic(easy)
	check(t, g.Toggle(at(5, 1), 9), g.Toggle(at(5, 1), 5))
	g.FillMarks()
	row := func() [][]uint8 { return visible(g)[36:38] }
	equal(t, "filled in", row(), [][]uint8{{0, 5, 9}, {0, 7, 9}})
	check(t, g.Enter(at(5, 1), 9))
	equal(t, "hidden", row(), [][]uint8{{9}, {0, 7}})
	check(t, g.Enter(at(5, 1), 0))
	equal(t, "back", row(), [][]uint8{{0, 5, 9}, {0, 7, 9}})
	check(t, g.Toggle(at(5, 1), 2), g.Toggle(at(5, 2), 9))
	equal(t, "with a mark that a clue rules out", row(), [][]uint8{{0, 2, 5, 9}, {0, 7}})
	check(t, g.Toggle(at(5, 1), 2), g.Write(game.Note{Cell: at(5, 2)}))
	equal(t, "rubbed out", row(), [][]uint8{{0, 5, 9}, {0}})
}

func TestCandidatesAreWhatThePeersOfEveryRuleLeave(t *testing.T) {
	t.Parallel()
	for _, p := range []variant.Puzzle{killer(), generated(6, variant.Jigsaw), large(7)} {
		g, solution := start(p), must(variant.Solve(t.Context(), p))
		for row, digits := range solution {
			if col := slices.Index(p.Clues[row], 0); col >= 0 {
				check(t, g.Enter(sudoku.Cell{Row: row, Col: col}, digits[col]))
			}
		}
		g.FillMarks()
		p.Clues = g.Grid()
		board := must(variant.NewBoard(p))
		for i := range len(solution) * len(solution) {
			c := sudoku.Cell{Row: i / len(solution), Col: i % len(solution)}
			if want := board.Candidates(c); !slices.Equal(g.Candidates(c), want) || !slices.Equal(g.Marks(c), want) {
				t.Fatalf("%v has candidates %v and marks %v, want %v", c, g.Candidates(c), g.Marks(c), want)
			}
		}
	}
}

func TestChecks(t *testing.T) {
	t.Parallel()
	g := classic(easy)
	g.FillMarks()
	check(t, g.Enter(at(1, 1), 1), g.Enter(at(5, 1), 9), g.Enter(at(1, 6), 8), g.Toggle(at(6, 1), 6), g.Toggle(at(6, 1), 2))
	equal(t, "conflicts", g.Conflicts(), []sudoku.Cell{at(1, 6), at(1, 7), at(3, 5), at(8, 6)})
	equal(t, "mistakes", g.Mistakes(), []sudoku.Cell{at(1, 6), at(5, 1)})
	equal(t, "wrong marks", g.WrongMarks(), []sudoku.Cell{at(6, 1)})
}

func TestUndoAndRedoRetraceEveryMove(t *testing.T) {
	t.Parallel()
	g := start(killer())
	seen := [][][]uint8{visible(g)}
	for seed := range uint64(200) {
		before, _ := g.History()
		scribble(g, seed, 1)
		if undo, _ := g.History(); undo > before {
			seen = append(seen[:undo], visible(g))
		}
	}
	undo, _ := g.History()
	for i := undo - 1; g.Undo(); i-- {
		if !slices.EqualFunc(visible(g), seen[i], slices.Equal) {
			t.Fatalf("undone to position %d, it differs", i)
		}
	}
	for range undo {
		g.Redo()
	}
	equal(t, "redone", visible(g), seen[undo])
}

func TestAMoveThatChangesNothingLeavesNothingToUndo(t *testing.T) {
	t.Parallel()
	g := classic(easy)
	g.FillMarks()
	check(t, g.Enter(at(1, 1), 1), g.Enter(at(5, 1), 5))
	g.Undo()
	g.FillMarks()
	check(t, g.Enter(at(1, 1), 1), g.Enter(at(5, 1), 0), g.Write())
	if undo, redo := g.History(); undo != 2 || redo != 1 {
		t.Errorf("%d moves to undo and %d to redo, want 2 and 1", undo, redo)
	}
	if check(t, g.Enter(at(1, 1), 2)); g.Redo() {
		t.Error("a new move left one to redo")
	}
}

func TestNothingIsSharedWithTheCaller(t *testing.T) {
	t.Parallel()
	spoil := func(p variant.Puzzle) {
		p.Clues[0][0], p.Regions[0][0], p.Drawings[0] = 6, 6, ' '
		p.Rules[0].(*variant.Cage).Sum++
		p.Rules[1].(variant.Cage).Cells[0] = at(6, 6)
		p.Rules[2] = nil
	}
	puzzle := func() variant.Puzzle {
		p := killer()
		first := p.Rules[0].(variant.Cage)
		p.Rules[0], p.Regions, p.Drawings = &first, variant.Boxes(6), []byte("{}")
		return p
	}
	p := puzzle()
	g := start(p)
	want := must(g.Hint(t.Context()))
	spoil(p)
	spoil(g.Puzzle())
	g.Grid()[0][0] = 6
	h := must(g.Hint(t.Context()))
	h.Cells[0], h.VariantStep.Cells[0], h.Candidates[0][0][0] = at(9, 9), at(9, 9), 9
	equal(t, "the puzzle", g.Puzzle(), puzzle())
	equal(t, "the grid", g.Grid(), puzzle().Clues)
	equal(t, "the hint", must(g.Hint(t.Context())), want)
}

func TestConcurrentCallsLeaveAGameThatOpens(t *testing.T) {
	t.Parallel()
	g, other := start(killer()), saved(classic(easy))
	var players sync.WaitGroup
	for seed := range uint64(4) {
		players.Add(1)
		go func() {
			defer players.Done()
			for round := range uint64(8) {
				scribble(g, seed*8+round, 5)
				_ = g.Follow(must(g.Hint(t.Context()))) // Another player may have moved.
				g.Conflicts()
				opened(saved(g))
				if seed == 0 && round == 4 {
					must(g, g.UnmarshalJSON([]byte(other)))
				}
			}
		}()
	}
	players.Wait()
	finish(t, opened(saved(g)))
}
