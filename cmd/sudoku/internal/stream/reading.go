package stream

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/variant"
)

// A Reading is what the user has said of the things that a bare grid leaves open.
// The zero Reading takes the usual boxes, and tells the symbols from the text.
type Reading struct {
	Regions     variant.Grid
	RegionsName string // for messages: "4x3 boxes"

	Symbols string // a list, or one of the words below
}

// The words that choose the symbols of an answer.
const (
	OwnSymbols = "own"
	Numbers    = "numbers"
)

func (g *Reading) hasList() bool {
	return g.Symbols != "" && g.Symbols != OwnSymbols && g.Symbols != Numbers
}

// isUsual reports whether a 9x9 grid is a classic puzzle.
func (g *Reading) isUsual() bool { return g.Regions == nil && !g.hasList() }

func (g *Reading) prepare(reader *variant.Reader) error {
	if !g.hasList() {
		return nil
	}
	return reader.SetSymbols(g.Symbols)
}

// variant returns the reader's puzzle as the user would have it read.
func (g *Reading) variant(reader *variant.Reader) (*Variant, error) {
	v := &Variant{Puzzle: reader.Puzzle()}
	p, size := &v.Puzzle, len(v.Puzzle.Clues)
	if g.hasList() && strings.ReplaceAll(p.Symbols, ",", "") != strings.ReplaceAll(g.Symbols, ",", "") {
		return nil, fmt.Errorf("the list of -symbols does not have one for each digit of %s", describe(*p))
	}
	// In numbers from 1, the answer to a grid that counts from 0 would seem to have changed every clue.
	if g.Symbols != Numbers && (g.Symbols != "" || strings.HasPrefix(p.Symbols, "0")) {
		v.answer.Symbols = p.Symbols
	}
	switch {
	case !reader.IsGrid(): // It brings its own regions.
	case g.Regions == nil:
		v.Assumed = usualBoxes(size)
	case len(g.Regions) != size:
		return nil, fmt.Errorf("-regions is for %dx%[1]d grids, and this is %s", len(g.Regions), describe(*p))
	default:
		if !slices.EqualFunc(g.Regions, variant.Boxes(size), slices.Equal) {
			p.Regions = g.Regions
		}
		v.Assumed = fmt.Sprintf("read as %dx%[1]d with %s", size, g.RegionsName)
	}
	return v, nil
}

// usualBoxes says what a bare grid is taken to be, and how to choose otherwise if there is a choice.
func usualBoxes(size int) string {
	cols := slices.Index(variant.Boxes(size)[0], 2)
	switch {
	case size == classicSize:
		return ""
	case cols < 0:
		return fmt.Sprintf("read as %dx%[1]d with no boxes; give any regions with -regions FILE", size)
	}
	assumed := fmt.Sprintf("read as %dx%[1]d with %dx%d boxes", size, size/cols, cols)
	for _, rows := range [...]int{cols, 2} { // The usual boxes on their side are the likeliest others.
		if size%rows == 0 && rows != size/cols {
			return fmt.Sprintf("%s; for another shape use -regions, as in -regions %dx%d", assumed, rows, size/rows)
		}
	}
	return assumed
}

// NotClassic is the error of a command or flag that cannot take p.
func NotClassic(name string, p variant.Puzzle) error {
	return fmt.Errorf("%s is for classic 9x9 puzzles, and this is %s", name, describe(p))
}

// describe gives "a 16x16 puzzle" or "an 8x8 variant".
func describe(p variant.Puzzle) string {
	article, noun, size := "a", "puzzle", len(p.Clues)
	if size == 8 || size == 11 || size == 18 {
		article = "an"
	}
	if len(p.Rules) > 0 || p.Regions != nil {
		noun = "variant"
	}
	return fmt.Sprintf("%s %dx%[2]d %s", article, size, noun)
}
