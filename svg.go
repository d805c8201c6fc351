package sudoku

import (
	"cmp"
	"fmt"
	"io"

	"github.com/sudoku/sudoku/internal/picture"
)

// SVGOptions says what [WriteSVG] draws besides the clues. The zero value adds nothing.
type SVGOptions struct {
	_ [0]func()
	// Title stands above the grid as plain text, whatever it contains. A long one is
	// wrapped. If it needs more than five lines it loses its middle, and keeps its end.
	Title string
	// Entries are a player's digits, or a solution. They are drawn unlike the clues,
	// in the cells that have no clue.
	Entries Grid
	// Candidates adds pencil marks to the empty cells.
	Candidates bool
	// Board is where the pencil marks come from, and its other digits count as
	// entries. If it is nil, a cell has each digit that no peer holds.
	Board *Board
	// Step is highlighted, with its chains as arrows and its blockers ringed, and a key goes
	// below the grid. The rest of the picture should show the game as it is before the step.
	Step *Step
	// Tagged is for a page that lays its own controls over the picture. The picture looks
	// the same, and some elements have an attribute data-part:
	//
	//   - "grid" is an unseen rectangle that covers the cells exactly;
	//   - "mark" is a plain pencil mark, whose data-digit is its digit;
	//   - "key" is one item of the key, with its sample and its words;
	//   - "labels" are the names of the rows and columns.
	Tagged bool
}

// WriteSVG draws g as an SVG image on a white ground. The image reads in greyscale
// too. It has no ids, style sheets or scripts, so any number can stand inline in one
// HTML page.
//
// Digits that break the rules are drawn like any others. A cell out of range gives
// [ErrRange] and a step with something out of range [ErrBadStep], and then nothing
// is written.
func WriteSVG(w io.Writer, g Grid, opts SVGOptions) error {
	if err := g.checkRange(); err != nil {
		return err
	}
	if err := opts.Entries.checkRange(); err != nil {
		return fmt.Errorf("entries: %w", err)
	}
	var in importer
	p := picture.Picture{Title: opts.Title, Step: in.step(opts.Step), Tagged: opts.Tagged}
	if in.err != nil {
		return in.err
	}
	filled := opts.filled(&g)
	for c := range AllCells() {
		cell := &p.Cells[c.index()]
		cell.Digit, cell.Clue = filled.at(c), g.at(c) != 0
		if opts.Candidates && cell.Digit == 0 {
			cell.Candidates = uint16(opts.candidates(&filled, c))
		}
	}
	_, err := w.Write(p.SVG())
	return err
}

// filled returns the clues together with the entries and the board's digits.
func (o *SVGOptions) filled(clues *Grid) (g Grid) {
	if o.Board != nil {
		g = o.Board.Grid()
	}
	for c := range AllCells() {
		g[c.Row][c.Col] = cmp.Or(clues.at(c), o.Entries.at(c), g.at(c))
	}
	return g
}

// candidates does without NewBoard, which refuses a game that has a conflict.
func (o *SVGOptions) candidates(filled *Grid, c Cell) Digits {
	if o.Board != nil {
		return o.Board.Candidates(c)
	}
	digits := allDigits
	for peer := range new(Board).Peers(c) {
		digits &^= DigitsOf(filled.at(peer))
	}
	return digits
}
