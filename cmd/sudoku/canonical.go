package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"flag"
	"hash/maphash"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

func canonicalCommand() command {
	return command{
		name:     "canonical",
		operands: "FILE...",
		summary:  "tell equivalent puzzles, and drop repeats",
		details: `Prints a line for each puzzle with its minlex form, which is the same for two puzzles
exactly if one is the other with its digits renamed, its lines moved or its grid
transposed. With -unique it writes the first puzzle of each form instead, as it came.`,
		examples: []example{
			{"sudoku canonical a.csv b.csv", "equal lines mean the same puzzle"},
			{"sudoku canonical -unique old.txt new.txt > all.txt", "merge collections"},
		},
		define: func(flags *flag.FlagSet) action {
			unique := flags.Bool("unique", false, "write only the first puzzle of each kind, as it came")
			return func(ctx context.Context, c *console.Console, operands []string) error {
				flow := &stream.Stream{ClassicOnly: "canonical", Work: stream.Singly(0, canonicalize), Collect: writeCanonical}
				if *unique {
					flow.Annotate, flow.Collect = noteLine, newSieve(c.StdoutIsTerminal).keepFirst
				}
				return flow.Print(ctx, c, operands)
			}
		},
	}
}

// canonicalize puts the minlex form in place of the record's solution.
func canonicalize(_ context.Context, r *stream.Record, out []byte) []byte {
	if r.Outcome != stream.Unreadable {
		var err error
		r.Solution, err = sudoku.Canonical(r.Grid)
		r.Settle(stream.OK, err)
	}
	return out
}

func writeCanonical(r *stream.Record, out *bufio.Writer) error {
	line := r.Outcome.Name
	if r.Fault == nil {
		line = r.Solution.String()
	}
	_, err := out.WriteString(line + "\n")
	return err
}

var (
	distinct = stream.Good("distinct")
	repeated = stream.Good("repeated")
)

// A sieve knows each form by a hash of 128 bits, which is a fifth of its size. The
// chance that two among a billion share one is below one in 10^20.
type sieve struct {
	seeds [2]maphash.Seed
	seen  map[[16]byte]struct{}

	atTerminal bool
	header     string // the last that was written
	afterGrid  bool
}

func newSieve(atTerminal bool) *sieve {
	return &sieve{seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}, seen: map[[16]byte]struct{}{}, atTerminal: atTerminal}
}

func noteLine(r *stream.Record, from *variant.Reader) {
	if from.OneLine() {
		header, line := from.Text()
		r.Note = &stream.Note{Header: header, Line: line}
	}
}

func (s *sieve) keepFirst(r *stream.Record, out *bufio.Writer) error {
	if r.Fault != nil {
		return nil
	}
	var key [16]byte // Bytes pack tighter in a map than words do.
	for i, seed := range s.seeds {
		binary.LittleEndian.PutUint64(key[8*i:], maphash.Comparable(seed, r.Solution))
	}
	if _, ok := s.seen[key]; ok {
		r.Outcome = repeated
		return nil
	}
	var lines []string
	isGrid := r.Note == nil
	if len(s.seen) > 0 && (isGrid || s.afterGrid || r.Note.Header != s.header) {
		lines = append(lines, "") // It ends a table or a grid.
	}
	switch {
	case isGrid:
		lines, s.header = append(lines, strings.Fields(sudoku.Format(r.Grid))...), ""
	case r.Note.Header != s.header && r.Note.Header != "":
		lines, s.header = append(lines, r.Note.Header, r.Note.Line), r.Note.Header
	default:
		lines, s.header = append(lines, r.Note.Line), r.Note.Header
	}
	s.seen[key], s.afterGrid, r.Outcome = struct{}{}, isGrid, distinct
	for _, line := range lines {
		if s.atTerminal {
			line = text.Escape(line)
		}
		if _, err := out.WriteString(line + "\n"); err != nil {
			return err
		}
	}
	return nil
}
