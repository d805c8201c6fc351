package main

import (
	"context"
	"flag"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/lesson"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/variant"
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
Other sizes and kinds have techniques of their own, and take no -strategies.
If -timeout cuts a puzzle short, the steps found by then are shown.`,
		examples: []example{
			{"sudoku explain puzzle.csv | less", "read the whole solution"},
			{"sudoku explain -strategies repertoire p.csv", "as a teacher would"},
			{"sudoku explain -strategies only-choice p.csv", "see how far one technique gets"},
			{"sudoku generate -kind killer | sudoku explain", "learn how a killer is solved"},
			{"sudoku explain -json puzzle.csv", "the steps as data"},
		},
		define: func(flags *flag.FlagSet) action {
			strategies, reading := strategiesFlag(flags), readingFlags(flags)
			asJSON, timeout := jsonFlag(flags), timeoutFlag(flags)
			return func(ctx context.Context, c *console.Console, operands []string) error {
				teacher := lesson.Teacher{JSON: *asJSON, Color: c.Color, Wrap: c.StdoutIsTerminal, Concludes: true}
				flow := &stream.Stream{ClassicFirst: true, Work: stream.Singly(*timeout, func(ctx context.Context, r *stream.Record, out []byte) []byte {
					if r.Outcome == stream.Unreadable {
						return teacher.Append(out, r, nil)
					}
					if r.Variant != nil {
						p := reading.toTell(r)
						return teacher.AppendVariant(out, r, p, variantSteps(ctx, r, p, (*variant.Board).Explain))
					}
					steps, err := explain(ctx, r, *strategies)
					r.Settle(stream.OK, err)
					return teacher.Append(out, r, steps)
				})}
				if *strategies != nil {
					flow.ClassicOnly = "-strategies"
				}
				return reading.print(ctx, c, flow, operands)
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
