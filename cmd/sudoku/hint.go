package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/lesson"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/variant"
)

func hintCommand() command {
	return command{
		name:     "hint",
		operands: "FILE...",
		summary:  "show how to fill the next cell",
		details: `Shows the easiest way to the next digit, and only the steps that it needs, each with
its reason and the board with its cells marked. The grid may be a game in progress,
with or without pencil marks. A mark that was wrongly struck out is named, and so is
a wrong entry if the file tells entries from clues. The puzzle may be of any size
and kind, but -all and -strategies are for classic ones.`,
		examples: []example{
			{"sudoku hint game.csv", "get unstuck"},
			{"sudoku hint killer.json", "find a way into a killer"},
			{"sudoku hint -nudge game.sdx", "just say where to look"},
			{"sudoku hint -all game.sdx", "list every step on offer"},
			{"sudoku hint -json game.csv", "the steps as data"},
		},
		define: func(flags *flag.FlagSet) action {
			h := &hinter{strategies: strategiesFlag(flags), reading: readingFlags(flags)}
			asJSON, timeout := jsonFlag(flags), timeoutFlag(flags)
			flags.BoolVar(&h.nudge, "nudge", false, "say where and what to look for, without the answer")
			flags.BoolVar(&h.all, "all", false, "list every step that is on offer now")
			return func(ctx context.Context, c *console.Console, operands []string) error {
				h.teacher = lesson.Teacher{JSON: *asJSON, Color: c.Color, Wrap: c.StdoutIsTerminal, Notation: true}
				flow := &stream.Stream{ClassicFirst: true, Annotate: noteGame, Work: stream.Singly(*timeout, h.hint)}
				if h.all {
					flow.ClassicOnly = "-all"
				} else if *h.strategies != nil {
					flow.ClassicOnly = "-strategies"
				}
				return h.reading.print(ctx, c, flow, operands)
			}
		},
	}
}

type hinter struct {
	strategies *[]sudoku.Strategy
	reading    *reading
	nudge, all bool
	teacher    lesson.Teacher
}

// noteGame makes r the game as it stands, if the file tells the entries from the clues.
func noteGame(r *stream.Record, from *variant.Reader) {
	if clues, played := from.Game(); clues != played {
		r.Grid, r.Note = played, &stream.Note{Clues: clues}
	}
}

// blameEntries adds to err the entries that differ from the solution of the clues.
func blameEntries(err error, clues, played sudoku.Grid) error {
	mistakes, _ := sudoku.Mistakes(clues, played) // None, if the clues are at fault.
	for _, c := range mistakes {
		err = fmt.Errorf("%w; the entry %d in %v is wrong", err, played[c.Row][c.Col], c)
	}
	return err
}

func (h *hinter) hint(ctx context.Context, r *stream.Record, out []byte) []byte {
	if r.Variant != nil {
		p := h.reading.toTell(r)
		steps := variantSteps(ctx, r, p, (*variant.Board).Hint)
		if h.nudge {
			return h.teacher.AppendVariantNudge(out, r, steps)
		}
		return h.teacher.AppendVariant(out, r, p, steps)
	}
	var steps []sudoku.Step
	if r.Outcome != stream.Unreadable {
		var err error
		steps, err = h.find(ctx, r)
		if errors.Is(err, sudoku.ErrNoSolution) && r.Note != nil {
			err = blameEntries(err, r.Note.Clues, r.Grid)
		}
		r.Settle(stream.OK, err)
	}
	switch {
	case h.nudge && h.all:
		return h.teacher.AppendNudges(out, r, steps)
	case h.nudge:
		return h.teacher.AppendNudges(out, r, steps[:min(len(steps), 1)])
	case h.all:
		return h.teacher.AppendChoice(out, r, steps)
	}
	return h.teacher.Append(out, r, steps)
}

// variantSteps settles r, whose puzzle is p, and returns the steps that were found.
func variantSteps(ctx context.Context, r *stream.Record, p variant.Puzzle, find func(*variant.Board, context.Context) ([]variant.Step, error)) (steps []variant.Step) {
	board, err := variant.NewBoard(p)
	if err == nil {
		steps, err = find(board, ctx)
	}
	r.Settle(stream.OK, err)
	return steps
}

func (h *hinter) find(ctx context.Context, r *stream.Record) ([]sudoku.Step, error) {
	board, err := r.Position()
	if err != nil {
		return nil, err
	}
	if !h.all {
		return board.Hint(ctx, withStrategies(*h.strategies))
	}
	if solution, err := board.Solve(ctx); err != nil || solution == r.Grid {
		return nil, err
	}
	steps := slices.Collect(board.Steps(ctx, *h.strategies...))
	switch {
	case ctx.Err() != nil || steps != nil:
		return steps, ctx.Err()
	case *h.strategies == nil:
		return nil, fmt.Errorf("%w among the named patterns; without -all the hint is a chain", sudoku.ErrStuck)
	}
	return nil, sudoku.ErrStuck
}
