package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// A reading is the values of -regions and -symbols.
type reading struct {
	stream.Reading
	regionsFile string
}

// readingFlags declares the flags of the commands that read grids of any size.
func readingFlags(flags *flag.FlagSet) *reading {
	r := new(reading)
	flags.Func("regions", "give grids boxes of this `shape`, such as 3x2 for 3 rows by 2 columns, or the regions in this file", r.setRegions)
	flags.Func("symbols", "answer in the file's own symbols, in numbers, or read and answer in a `list` such as 0123456789ABCDEF", r.setSymbols)
	return r
}

// gather is [files.Gather] that also keeps the file of regions from being an output.
func (r *reading) gather(ctx context.Context, c *console.Console, operands []string, outputs ...string) (*files.Set, error) {
	set, err := files.Gather(ctx, c, operands, outputs...)
	if err == nil && r.regionsFile != "" {
		err = set.Protect(r.regionsFile, outputs...)
	}
	return set, err
}

// print is [stream.Stream.Print] with these flags.
func (r *reading) print(ctx context.Context, c *console.Console, flow *stream.Stream, operands []string) error {
	set, err := r.gather(ctx, c, operands, files.Standard)
	if err != nil {
		return err
	}
	flow.Reading = r.Reading
	return flow.RunAll(ctx, c, set, c)
}

// toTell returns a record's puzzle, in the symbols that a report on it should have.
func (r *reading) toTell(record *stream.Record) variant.Puzzle {
	p := record.Puzzle()
	if r.Symbols == stream.Numbers {
		p.Symbols = ""
	}
	return p
}

func (r *reading) setSymbols(value string) error {
	if word := strings.ToLower(value); word == stream.OwnSymbols || word == stream.Numbers {
		r.Symbols = word
		return nil
	}
	r.Symbols = strings.Join(strings.FieldsFunc(value, isSeparator), ",")
	if err := new(variant.Reader).SetSymbols(r.Symbols); err != nil {
		return fmt.Errorf("want own, numbers, or a symbol for each digit; %w", err)
	}
	return nil
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;|"[]`, r) }

var boxPattern = regexp.MustCompile(`^(\d+)[xX×](\d+)$`)

func (r *reading) setRegions(value string) (err error) {
	if shape := boxPattern.FindStringSubmatch(value); shape != nil {
		rows, _ := strconv.Atoi(shape[1]) // A number out of range is refused below.
		cols, _ := strconv.Atoi(shape[2])
		r.Regions, r.RegionsName, r.regionsFile = variant.BoxesOf(rows, cols), fmt.Sprintf("%dx%d boxes", rows, cols), ""
		if r.Regions == nil {
			return errors.New("want the rows and columns of one box, which must have from 4 to 25 cells")
		}
		return nil
	}
	r.RegionsName, r.regionsFile = "the regions in "+value, value
	r.Regions, err = readRegions(value)
	return console.FileError(value, err)
}

// readRegions reads a grid of labels. Cells with the same label are one region.
func readRegions(path string) (variant.Grid, error) {
	const maxBytes = 64 << 10
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, encoding.BOMOverride(transform.Nop)), maxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxBytes:
		return nil, fmt.Errorf("over %d KiB, which is too much for a grid of labels", maxBytes>>10)
	}
	return regionsOf(labelsIn(string(data)))
}

// labelsIn returns the labels of each line that has any. They are words if there are enough
// of those for a grid, and otherwise characters.
func labelsIn(source string) (rows [][]string) {
	words := 0
	for _, line := range strings.FieldsFunc(source, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if labels := strings.FieldsFunc(line, isSeparator); len(labels) > 0 && !strings.HasPrefix(labels[0], "#") {
			rows, words = append(rows, labels), words+len(labels)
		}
	}
	if words < 16 || 2*words <= len(rows)*len(rows) {
		for i, row := range rows {
			rows[i] = strings.Split(strings.Join(row, ""), "")
		}
	}
	return rows
}

// regionsOf takes the labels row by row, or all in one row.
func regionsOf(rows [][]string) (variant.Grid, error) {
	labels := slices.Concat(rows...)
	size := len(rows)
	for len(rows) == 1 && size*size < len(labels) {
		size++
	}
	for i, row := range rows {
		if len(rows) > 1 && len(row) != size {
			return nil, fmt.Errorf("row %d has %s, want one for each of the %d rows", i+1, text.Plural(len(row), "label"), size)
		}
	}
	regions := variant.NewGrid(size)
	if regions == nil || size*size != len(labels) {
		return nil, fmt.Errorf("%s, want a square grid of them from 4x4 to 25x25", text.Plural(len(labels), "label"))
	}
	area := map[string]int{}
	for _, label := range labels {
		area[label]++
	}
	// In this order, regions that are labelled from 1 keep their numbers in messages.
	names := slices.SortedFunc(maps.Keys(area), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	for i, label := range labels {
		c := sudoku.Cell{Row: i / size, Col: i % size}
		if area[label] != size {
			return nil, fmt.Errorf("the region %.20q, at %v, has %s, want %d", label, c, text.Plural(area[label], "cell"), size)
		}
		regions[c.Row][c.Col] = uint8(slices.Index(names, label) + 1)
	}
	return regions, nil
}
