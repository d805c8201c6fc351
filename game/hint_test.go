package game_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/variant"
)

// finish follows hints to the end, and holds each to the count of the one before.
func finish(t *testing.T, g *game.Game) (hints []game.Hint) {
	t.Helper()
	for left := 0; !g.Solved(); left-- {
		h := must(g.Hint(t.Context()))
		if left > 0 && h.Left != left || (h.Left == 1) != (len(h.Place) > 0) || len(h.Cells) == 0 || h.Nudge == "" {
			t.Fatalf("with %d steps left, got %+v", left, h)
		}
		left, hints = h.Left, append(hints, h)
		before, _ := g.History()
		check(t, g.Follow(h))
		if undo, _ := g.History(); undo != before+1 {
			t.Fatalf("%q took %d moves", h.Reason, undo-before)
		}
	}
	check(t, variant.Validate(g.Puzzle(), g.Grid()))
	if _, err := g.Hint(t.Context()); err == nil {
		t.Error("a solved game has a hint")
	}
	return hints
}

// untilRemovals plays on until the next digit takes several steps, of which the first removes several marks.
func untilRemovals(t *testing.T, g *game.Game) game.Hint {
	t.Helper()
	for {
		h := must(g.Hint(t.Context()))
		if h.Left > 2 && len(h.Remove) > 1 {
			return h
		}
		check(t, g.Follow(h))
	}
}

// corner is a rule that tells the solver nothing, so no technique can use it.
type corner struct{ digits [4]uint8 }

func (corner) Constrain(*variant.Model) error { return nil }

func (r corner) Check(_ variant.Puzzle, g variant.Grid) error {
	if [4]uint8(g[0]) != r.digits {
		return errors.New("the first row is another")
	}
	return nil
}

func withOwnRule() variant.Puzzle {
	return variant.Puzzle{
		Clues: variant.Grid{{0, 0, 3, 4}, {3, 4, 1, 2}, {0, 0, 4, 3}, {4, 3, 2, 1}},
		Rules: []variant.Rule{corner{[4]uint8{2, 1, 3, 4}}}, Symbols: "WXYZ",
	}
}

func TestHintsFinishAnyGameFromAnyMess(t *testing.T) {
	t.Parallel()
	for i, p := range []variant.Puzzle{classic(hard).Puzzle(), killer(), generated(4, variant.Plain), generated(7, variant.Jigsaw), large(31), withOwnRule()} {
		for _, moves := range []int{0, 200} {
			g := start(p)
			scribble(g, uint64(i), moves)
			finish(t, g)
		}
	}
}

func TestAHintMendsEntriesAndThenMarks(t *testing.T) {
	t.Parallel()
	g := classic(easy)
	check(t, g.Toggle(at(1, 1), 2), g.Enter(at(5, 1), 6))
	hints := finish(t, g)
	equal(t, "erased first", hints[0].Erase, []sudoku.Cell{at(5, 1)})
	equal(t, "refilled next", hints[1].Refill, []sudoku.Cell{at(1, 1)})
	equal(t, "steps", hints[0].Left, 3)
}

func TestThePlanHoldsWhenItIsFollowedByHand(t *testing.T) {
	t.Parallel()
	for _, g := range []*game.Game{classic(hard), start(killer())} {
		first := untilRemovals(t, g)
		g.FillMarks()
		for left := first.Left; left > 1; left-- {
			h := must(g.Hint(t.Context()))
			for i, c := range h.Remove {
				if now := must(g.Hint(t.Context())); now.Left != left || now.Reason != h.Reason || !slices.Equal(now.Remove, h.Remove[i:]) {
					t.Fatalf("with %d steps left, and %d removals into %q, got %+v", left, i, h.Reason, now)
				}
				check(t, g.Toggle(c.Cell, c.Digit))
			}
		}
		equal(t, "steps at the end", must(g.Hint(t.Context())).Left, 1)
		g.Undo()
		equal(t, "steps after an undo", must(g.Hint(t.Context())).Left, 2)
	}
}

func TestAHintHeedsThePlayersMarks(t *testing.T) {
	t.Parallel()
	g := classic(hard)
	first := untilRemovals(t, g)
	solution, c := must(sudoku.Solve(sudoku.MustParse(hard))), first.Remove[0].Cell
	right := []uint8{solution[c.Row][c.Col]}
	check(t, g.Write(game.Note{Cell: c, Marks: right}))
	h := must(g.Hint(t.Context()))
	equal(t, "steps", h.Left, 1)
	equal(t, "candidates", h.Candidates[c.Row][c.Col], right)
}

func TestFollowTakesOnlyAHintForThisPosition(t *testing.T) {
	t.Parallel()
	g := classic(easy)
	stale := must(g.Hint(t.Context()))
	check(t, g.Toggle(at(5, 1), 5))
	altered, before := must(g.Hint(t.Context())), saved(g)
	altered.Place[0].Digit++
	for _, h := range []game.Hint{{}, stale, altered, must(classic(hard).Hint(t.Context()))} {
		if g.Follow(h) == nil || saved(g) != before {
			t.Errorf("followed %+v", h)
		}
	}
	var sent game.Hint
	check(t, json.Unmarshal(must(json.Marshal(must(g.Hint(t.Context())))), &sent), opened(before).Follow(sent), g.Follow(sent))
	if g.Follow(sent) == nil {
		t.Error("followed a hint twice")
	}
}

func TestOnlyClassicGamesHaveTheRootsSteps(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		change  func(*variant.Puzzle)
		classic bool
	}{
		"plain":   {func(*variant.Puzzle) {}, true},
		"boxes":   {func(p *variant.Puzzle) { p.Regions = variant.Boxes(9) }, true},
		"marks":   {func(p *variant.Puzzle) { p.Rules = []variant.Rule{&variant.PencilMarks{Digits: []uint8{1}}} }, true},
		"odd":     {func(p *variant.Puzzle) { p.Rules = []variant.Rule{variant.Odd{}} }, false},
		"letters": {func(p *variant.Puzzle) { p.Symbols = "ABCDEFGHI" }, false},
	} {
		p := classic(easy).Puzzle()
		test.change(&p)
		if h := must(start(p).Hint(t.Context())); (h.Step != nil) != test.classic || (h.VariantStep != nil) == test.classic {
			t.Errorf("%s: got %+v", name, h)
		}
	}
}

func TestWithoutAStepAHintGivesADigitInThePuzzlesSymbols(t *testing.T) {
	t.Parallel()
	hints := finish(t, start(withOwnRule()))
	equal(t, "the reason", hints[0].Reason, "no step was found, but the solution has X in r1c1")
	if next := hints[1].Reason; !regexp.MustCompile(`\b[WX]\b`).MatchString(next) || hints[1].VariantStep == nil {
		t.Errorf("the next hint is %q", next)
	}
}

// An endingContext ends once Err has been called.
type endingContext struct {
	context.Context
	end func()
	err error
}

func (c *endingContext) Err() error {
	defer c.end()
	if c.Context.Err() != nil {
		return c.err
	}
	return nil
}

func ending(t *testing.T, err error) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	return &endingContext{ctx, cancel, err}
}

func TestAContextThatEndsDuringAHint(t *testing.T) {
	t.Parallel()
	for _, g := range []*game.Game{classic(hard), start(killer())} {
		if _, err := g.Hint(ending(t, context.Canceled)); !errors.Is(err, context.Canceled) {
			t.Errorf("when cancelled, got %v", err)
		}
		late := ending(t, context.DeadlineExceeded)
		h := must(g.Hint(late))
		if !strings.Contains(h.Nudge, "in time") || len(h.Place) != 1 {
			t.Errorf("past the deadline, got %+v", h)
		}
		if _, err := g.Hint(late); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("with no time at all, got %v", err)
		}
		equal(t, "asked again", must(g.Hint(t.Context())), h)
		check(t, g.Follow(h))
		equal(t, "mistakes", g.Mistakes(), nil)
	}
}

func TestEveryStepHoldsOnItsCandidatesAndCanBeDrawn(t *testing.T) {
	t.Parallel()
	p := killer()
	board := must(variant.NewBoard(p))
	for _, h := range finish(t, start(p)) {
		for i := range 36 {
			if c := (sudoku.Cell{Row: i / 6, Col: i % 6}); !slices.Equal(h.Candidates[c.Row][c.Col], board.Candidates(c)) {
				t.Fatalf("%q has %v in %v, want %v", h.Reason, h.Candidates[c.Row][c.Col], c, board.Candidates(c))
			}
		}
		check(t, variant.WriteSVG(io.Discard, p, variant.SVGOptions{Board: board, Step: h.VariantStep}), board.Apply(*h.VariantStep))
	}
}
