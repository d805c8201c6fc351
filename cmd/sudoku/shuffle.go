package main

import (
	"bufio"
	"cmp"
	"context"
	"flag"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
)

func shuffleCommand() command {
	return command{
		name:     "shuffle",
		operands: "FILE...",
		summary:  "disguise puzzles as equivalent ones",
		details: `Writes each puzzle with its digits renamed and its lines moved, so that it looks new
but is solved alike. Each result after the first uses the next seed. Grids give CSV
grids, and one puzzle a line gives lines; a solution column moves with its puzzle.`,
		examples: []example{
			{"sudoku shuffle -n 30 puzzle.csv | sudoku print - > class.html", "one puzzle for thirty pupils"},
			{"sudoku shuffle -seed 7 -n 100 pairs.csv", "enlarge a data set"},
		},
		define: func(flags *flag.FlagSet) action {
			copies := flags.Int("n", 1, "write this `number` of forms of each puzzle")
			first := seedFlag(flags, "the first result's seed")
			return func(ctx context.Context, c *console.Console, operands []string) error {
				if *copies < 0 {
					return console.UsageError("-n must not be negative")
				}
				set, err := files.Gather(ctx, c, operands, files.Standard)
				if err != nil {
					return err
				}
				first.announce(c)
				flow := &stream.Stream{ClassicOnly: "shuffle", WithSolutions: true, Work: stream.Accept, Collect: func(r *stream.Record, out *bufio.Writer) error {
					return writeShuffles(ctx, out, *r, first.value+uint64(r.Index)*uint64(*copies), *copies)
				}}
				return flow.RunAll(ctx, c, set, c)
			}
		},
	}
}

// writeShuffles writes as it goes, since there may be more copies than memory holds.
func writeShuffles(ctx context.Context, out *bufio.Writer, r stream.Record, seed uint64, copies int) error {
	if r.Outcome == stream.Unreadable {
		return nil
	}
	for i := range uint64(copies) {
		puzzle, text := sudoku.Shuffle(r.Grid, seed+i), out.AvailableBuffer()
		if r.Table && r.Solution != (sudoku.Grid{}) {
			text = append(text, puzzle.String()+","+sudoku.Shuffle(r.Solution, seed+i).String()+"\n"...)
		} else {
			text = r.AppendGrid(text, puzzle)
		}
		if _, err := out.Write(text); err != nil || ctx.Err() != nil {
			return cmp.Or(err, out.Flush(), ctx.Err())
		}
		r.First = false
	}
	return nil
}
