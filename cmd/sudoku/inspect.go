package main

import (
	"context"
	"flag"
	"time"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/inspection"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

func inspectCommand() command {
	return command{
		name:     "inspect",
		operands: "FILE...",
		summary:  "show a setter what is possible, spare or clashing",
		details: `Reports on each puzzle for its setter. For a draft, it shows the number of solutions
and the digits that are still possible in each cell. For a finished puzzle, it lists
the clues and rules that could go, and for a broken one the few that clash. If the time
runs out, it shows what it has found and says so; -timeout 0 sets no limit.`,
		examples: []example{
			{"sudoku inspect 'https://f-puzzles.com/?load=...'", "see what a draft still allows"},
			{"sudoku inspect puzzle.csv", "find spare clues, or a mistyped one"},
			{"sudoku inspect -json -timeout 1m draft.json", "the report as data, with more patience"},
		},
		define: func(flags *flag.FlagSet) action {
			asJSON, timeout, reading := jsonFlag(flags), timeoutFlag(flags), readingFlags(flags)
			*timeout = 10 * time.Second // A sparse draft can take any time.
			flags.Lookup("timeout").DefValue = timeout.String()
			return func(ctx context.Context, c *console.Console, operands []string) error {
				i := inspector{json: *asJSON, color: c.Color, reading: reading}
				flow := &stream.Stream{Annotate: stream.NoteCaption, Work: stream.Singly(*timeout, i.inspect)}
				return reading.print(ctx, c, flow, operands)
			}
		},
	}
}

type inspector struct {
	json, color bool
	reading     *reading
}

func (i inspector) inspect(ctx context.Context, r *stream.Record, out []byte) []byte {
	var report inspection.Report
	if r.Outcome != stream.Unreadable {
		var err error
		report, err = inspection.Of(ctx, i.reading.toTell(r), usualLimit)
		r.Settle(unique, err)
	}
	if i.json {
		out = report.AppendJSON(out, r)
	} else {
		out = report.AppendText(out, r, i.color)
	}
	if r.Outcome == stream.Ambiguous || r.Outcome == stream.Unsolvable {
		settleQuietly(r, r.Fault)
	}
	return out
}
