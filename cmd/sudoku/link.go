package main

import (
	"bufio"
	"cmp"
	"context"
	"flag"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/variant"
)

func linkCommand() command {
	return command{
		name:     "link",
		operands: "FILE...",
		summary:  "write a SudokuPad link for each puzzle",
		details: `Prints a line for each puzzle with a link at which it can be played on SudokuPad.
The link itself holds the puzzle, with its rules, title and pencil marks, so nothing
is sent anywhere. The puzzle is not solved, and may be a draft.`,
		examples: []example{
			{"sudoku link puzzle.csv", "share a puzzle"},
			{"sudoku generate -kind killer | sudoku link", "play a new killer in a browser"},
			{"sudoku link -regions shapes.txt jigsaw.csv", "a jigsaw from its clues and its regions"},
		},
		define: func(flags *flag.FlagSet) action {
			reading := readingFlags(flags)
			return func(ctx context.Context, c *console.Console, operands []string) error {
				flow := &stream.Stream{Annotate: stream.NoteCaption, Work: stream.Singly(0, link), Collect: warnOfSymbols()}
				return reading.print(ctx, c, flow, operands)
			}
		},
	}
}

func link(_ context.Context, r *stream.Record, out []byte) []byte {
	var url string
	if r.Outcome != stream.Unreadable {
		var err error
		url, err = variant.URL(r.Puzzle())
		r.Settle(stream.OK, err)
	}
	return append(append(out, cmp.Or(url, r.Outcome.Name)...), '\n')
}

// warnOfSymbols returns a Collect that tells, once for each input, that its symbols are not in the links.
func warnOfSymbols() func(*stream.Record, *bufio.Writer) error {
	var told *files.Input
	return func(r *stream.Record, _ *bufio.Writer) error {
		if r.Variant != nil && r.Variant.Puzzle.Symbols != "" && r.Input != told && r.Warning == "" {
			told, r.Warning = r.Input, "a link has no place for symbols, so it has the numbers from 1 for "+r.Variant.Puzzle.Symbols
		}
		return nil
	}
}
