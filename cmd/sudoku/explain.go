package main

import (
	"context"
	"flag"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/lesson"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

func explainCommand() command {
	return command{
		name:     "explain",
		operands: "FILE...",
		summary:  "show every step of the solution",
		details: `Solves each puzzle as a person would, without a guess, and shows every step with
its reason and the board with its cells marked. Singles in a row share a board.
It starts from the file's pencil marks, if there are any. By default it takes the
steps that a rating rests on; -strategies repertoire prefers patterns with names.
If -timeout cuts a puzzle short, the steps found by then are shown.`,
		examples: []example{
			{"sudoku explain puzzle.csv | less", "read the whole solution"},
			{"sudoku explain -strategies repertoire p.csv", "as a teacher would"},
			{"sudoku explain -strategies only-choice p.csv", "see how far one technique gets"},
			{"sudoku explain -json puzzle.csv", "the steps as data"},
		},
		define: func(flags *flag.FlagSet) action {
			strategies := strategiesFlag(flags)
			asJSON, timeout := jsonFlag(flags), timeoutFlag(flags)
			return func(ctx context.Context, c *console.Console, operands []string) error {
				teacher := lesson.Teacher{JSON: *asJSON, Color: c.Color, Wrap: c.StdoutIsTerminal, Concludes: true}
				flow := &stream.Stream{ClassicOnly: "explain", Work: stream.Singly(*timeout, func(ctx context.Context, r *stream.Record, out []byte) []byte {
					if r.Outcome == stream.Unreadable {
						return teacher.Append(out, r, nil)
					}
					steps, err := explain(ctx, r, *strategies)
					r.Settle(stream.OK, err)
					return teacher.Append(out, r, steps)
				})}
				return flow.Print(ctx, c, operands)
			}
		},
	}
}

func explain(ctx context.Context, r *stream.Record, strategies []sudoku.Strategy) ([]sudoku.Step, error) {
	if r.Board == nil {
		return sudoku.Explain(ctx, r.Grid, withStrategies(strategies))
	}
	return r.Board.Explain(ctx, sudoku.WithStrategies(sudoku.Ladder()...), withStrategies(strategies))
}
