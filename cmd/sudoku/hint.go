package main

import (
	"context"
	"flag"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/lesson"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

func hintCommand() command {
	return command{
		name:     "hint",
		operands: "FILE...",
		summary:  "show how to fill the next cell",
		details: `Shows the steps up to the next one that fills a cell, each with its reason and
the board with its cells marked. The grid may be a game in progress, clues and
entries together. If a single is to be had, that is the hint.`,
		examples: []example{
			{"sudoku hint game.csv", "get unstuck"},
			{"sudoku hint -json game.csv", "the steps as data"},
		},
		define: func(flags *flag.FlagSet) action {
			strategies := strategiesFlag(flags)
			asJSON, timeout := jsonFlag(flags), timeoutFlag(flags)
			return func(ctx context.Context, c *console.Console, operands []string) error {
				teacher := lesson.Teacher{JSON: *asJSON, Color: c.Color, Wrap: c.StdoutIsTerminal}
				flow := &stream.Stream{Work: stream.Singly(*timeout, func(ctx context.Context, r *stream.Record, out []byte) []byte {
					if r.Outcome == stream.Unreadable {
						return teacher.Append(out, r, nil)
					}
					steps, err := sudoku.Hint(ctx, r.Grid, withStrategies(*strategies))
					r.Settle(stream.OK, err)
					return teacher.Append(out, r, steps)
				})}
				return flow.Print(ctx, c, operands)
			}
		},
	}
}
