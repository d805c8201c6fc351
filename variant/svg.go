package variant

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
	"github.com/sudoku/sudoku/variant/internal/sketch"
)

// SVGOptions says what [WriteSVG] draws besides the puzzle. The zero value adds nothing.
type SVGOptions struct {
	_ [0]func()
	// Title stands above the grid as plain text, whatever it contains. A long one is
	// wrapped. If it needs more than five lines it loses its middle, and keeps its end.
	Title string
	// Entries are a player's digits, or a solution. They are drawn unlike the clues,
	// in the cells that have no clue.
	Entries Grid
	// Board is a position of the same puzzle. Its digits are drawn as Entries are, and its
	// candidates as pencil marks in the cells that stay empty.
	Board *Board
	// Marks gives a player's own pencil marks, which are drawn in the cells that stay empty,
	// in place of the Board's. Unlike a Board's they may break the rules. Without a Board, the
	// setter's [PencilMarks] that the player lacks are pale and underlined.
	Marks func(sudoku.Cell) []uint8
	// Step is highlighted, and its signs join the key. The rest of the picture should
	// show the game as it is before the step.
	Step *Step
	// Tagged is for a page that lays its own controls over the picture: see [sudoku.SVGOptions].
	// Clues outside the grid have the same room on all four sides of it, and there are no labels.
	Tagged bool
}

// WriteSVG draws p's clues, regions, rules and Drawings as an SVG image on a white
// ground. The image reads in greyscale too. It has no ids, style sheets or scripts, so
// any number can stand inline in one HTML page.
//
// A key below the grid tells apart the lines and outside clues that look alike, and
// names the rules that have no mark, such as [AntiKnight] or one of your own. Without a
// key or a title the image is square.
//
// Digits that break the rules are drawn like any others. For a malformed puzzle, or
// entries, a board, marks or a step that do not fit it, nothing is written.
func WriteSVG(w io.Writer, p Puzzle, opts SVGOptions) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if opts.Entries != nil {
		if err := opts.Entries.checkShape("entries", len(p.Clues)); err != nil {
			return err
		}
	}
	if opts.Board != nil && opts.Board.size() != len(p.Clues) {
		return fmt.Errorf("the board has %d rows, want %d", opts.Board.size(), len(p.Clues))
	}
	drawings, err := fpuzzles.DecodeDrawings(p.Drawings)
	if err != nil {
		return err
	}
	s := scene{
		puzzle: p, size: len(p.Clues), entries: opts.Entries, board: opts.Board, tags: picture.Tagger(opts.Tagged),
		margin: 3, taken: map[spot]int{}, given: map[sudoku.Cell][]uint8{},
	}
	if s.pencilled, err = opts.marks(s.size); err != nil {
		return err
	}
	s.drawBoard()
	s.drawRules()
	for _, d := range drawings {
		s.drawDrawing(d)
	}
	if opts.Step != nil {
		if err := s.drawStep(opts.Step); err != nil {
			return err
		}
	}
	s.drawDigits()
	_, err = w.Write(s.image(opts.Title))
	return err
}

// marks returns each cell's pencil marks, or nil if the picture has none.
func (o *SVGOptions) marks(size int) (map[sudoku.Cell][]uint8, error) {
	marksOf := o.Marks
	if marksOf == nil && o.Board != nil {
		marksOf = o.Board.Candidates
	}
	if marksOf == nil {
		return nil, nil
	}
	marks := map[sudoku.Cell][]uint8{}
	for c := range allCells(size) {
		marks[c] = slices.Clone(marksOf(c)) // It may use one slice for every cell.
		if slices.ContainsFunc(marks[c], func(d uint8) bool { return d < 1 || int(d) > size }) {
			return nil, fmt.Errorf("marks: %w", &sudoku.CellError{Cell: c, Err: fpuzzles.RangeError(size)})
		}
	}
	return marks, nil
}

// A scene is a puzzle's picture in the making.
type scene struct {
	puzzle    Puzzle
	size      int
	entries   Grid
	board     *Board                  // or nil
	pencilled map[sudoku.Cell][]uint8 // the player's or the board's marks, or nil
	given     map[sudoku.Cell][]uint8 // the setter's marks that are not among those
	tags      picture.Tagger

	tints, lines, shapes, grid, marks, digits sketch.Layer // from the back to the front

	margin int          // round the grid
	taken  map[spot]int // how many things stand there already
	clones int
	caged  bool
	signed map[sudoku.Candidate]bool // the candidates that a step has drawn
	key    []keyItem
}

// A spot is a part of a cell that several rules may want.
type spot struct {
	cell sudoku.Cell
	part string
}

// take returns how many took a spot before.
func (s *scene) take(c sudoku.Cell, part string) int {
	s.taken[spot{c, part}]++
	return s.taken[spot{c, part}] - 1
}

// reach widens the margin for something round a point.
func (s *scene) reach(at sketch.Point, radius int) {
	s.margin = max(s.margin, radius-min(at.X, at.Y), radius+max(at.X, at.Y)-s.size*sketch.Side)
}

func (s *scene) drawBoard() {
	var ruling []byte
	for i := 1; i < s.size; i++ {
		ruling = fmt.Appendf(ruling, "M%d 0v%dM0 %[1]dh%[2]d", i*sketch.Side, s.size*sketch.Side)
	}
	s.grid.Path(sketch.Stroke(picture.Ruling, 2), string(ruling))
	wall := sketch.Stroke(picture.Ink, 6)
	// At a prime size the usual boxes are the rows, which need no walls.
	if regions := s.puzzle.regions(); s.puzzle.Regions != nil || regions[0][0] != regions[0][s.size-1] {
		for _, cells := range regionCells(regions) {
			s.grid.Outline(wall, cells, 0)
		}
	}
	side := s.size * sketch.Side
	s.grid.Box(wall, sketch.Point{X: side / 2, Y: side / 2}, side, side)
	s.tags.Grid(&s.grid, side)
}

// drawDigits draws the clues upright and bold, and the entries slanted and light.
func (s *scene) drawDigits() {
	for c := range allCells(s.size) {
		switch d := s.digitAt(c); {
		case s.puzzle.Clues.at(c) != 0:
			s.digits.Text(haloed(picture.Ink)+` font-weight="bold"`, sketch.Centre(c), s.digitFont(), s.puzzle.spell(d))
		case d != 0:
			s.digits.Text(haloed(picture.EntryInk)+` font-style="italic"`, sketch.Centre(c), s.digitFont(), s.puzzle.spell(d))
		default:
			s.pencil(c, s.given[c], sketch.Fill(picture.Ruling)+` text-decoration="underline"`)
			s.pencil(c, s.pencilled[c], sketch.Fill(picture.Pencil))
		}
	}
}

func (s *scene) digitAt(c sudoku.Cell) int {
	d := cmp.Or(s.puzzle.Clues.at(c), s.entries.at(c))
	if d == 0 && s.board != nil {
		return s.board.position.Digit(c)
	}
	return d
}

func (s *scene) digitFont() int {
	if s.size > 9 {
		return 54
	}
	return 62
}

// markAt returns where a pencil mark stands, and its font. On a board with cages the marks keep clear of the sums.
func (s *scene) markAt(c sudoku.Candidate) (at sketch.Point, font int) {
	across := 2
	for across*across < s.size {
		across++
	}
	room, drop := 84, 0
	if s.caged && s.pencilled != nil {
		room, drop = 62, 10
	}
	d, down, pitch := int(c.Digit)-1, (s.size+across-1)/across, room/across
	if font = min(26, pitch); s.size > 9 {
		font = pitch * 3 / 4
	}
	return sketch.Centre(c.Cell).Plus((2*(d%across)+1-across)*pitch/2, (2*(d/across)+1-down)*pitch/2+drop), font
}

// drawMarks draws the marks that a setter gives. Among a player's they wait for
// drawDigits, since a later cage may yet move them all.
func (s *scene) drawMarks(c sudoku.Cell, digits []uint8) {
	if s.pencilled == nil {
		s.pencil(c, digits, sketch.Fill(picture.Pencil))
		return
	}
	s.given[c] = slices.DeleteFunc(slices.Clone(digits), func(d uint8) bool { return slices.Contains(s.pencilled[c], d) })
}

// pencil leaves out the marks that a step has drawn in its own way.
func (s *scene) pencil(c sudoku.Cell, digits []uint8, pen sketch.Pen) {
	for _, d := range digits {
		if mark := (sudoku.Candidate{Cell: c, Digit: d}); s.digitAt(c) == 0 && !s.signed[mark] {
			at, font := s.markAt(mark)
			s.tags.Mark(&s.digits, int(d), func() { s.digits.Text(pen, at, font, s.puzzle.spell(int(d))) })
		}
	}
}

// haloed is for text that must stay clear of the lines behind it.
func haloed(colour string) sketch.Pen {
	return sketch.Shape(colour, picture.Paper, 6) + ` paint-order="stroke"`
}

// A keyItem explains a sample, or if there is none, states a rule.
type keyItem struct {
	words  string
	sample func(l *sketch.Layer, at sketch.Point)
}

func (s *scene) explain(words string, sample func(*sketch.Layer, sketch.Point)) {
	if !slices.ContainsFunc(s.key, func(item keyItem) bool { return item.words == words }) {
		s.key = append(s.key, keyItem{words, sample})
	}
}

// The key has one scale at every size: that of a 9x9 grid's cells, halved.
const (
	keyZoom    = 1.28
	keyWidth   = picture.FrameWidth / keyZoom
	keyFont    = 48
	keyLeading = 90
	keySample  = 140
)

// drawKey sets the items like words in a paragraph.
func (s *scene) drawKey() (key *sketch.Layer, height int) {
	key = new(sketch.Layer)
	x := int(keyWidth)
	for _, item := range s.key {
		indent := keySample
		if item.sample == nil {
			item.words, indent = "• "+item.words, 0
		}
		width := indent + picture.TextWidth(item.words, keyFont)
		if x+width > keyWidth {
			x, height = 0, height+keyLeading
		}
		at := sketch.Point{X: x, Y: height - keyLeading/2 + 10}
		s.tags.Key(key, func() {
			if item.sample != nil {
				item.sample(key, at.Plus(keySample/2-8, 0))
			}
			key.Text(sketch.Fill(picture.Ink)+` text-anchor="start"`, at.Plus(indent, 0), keyFont, item.words)
		})
		x += width + keyFont
	}
	return key, int(float64(height) * keyZoom)
}

func (s *scene) image(title string) []byte {
	const rounded = `stroke-linecap="round" stroke-linejoin="round"`
	var all sketch.Layer
	side := s.size*sketch.Side + 2*s.margin
	all.Addf(`<g transform="scale(%.5f) translate(%d %[2]d)" %s>`, picture.FrameWidth/float64(side), s.margin, rounded)
	for _, layer := range []*sketch.Layer{&s.tints, &s.lines, &s.shapes, &s.grid, &s.marks, &s.digits} {
		all.Write(layer.Bytes())
	}
	all.Addf(`</g>`)
	key, keyHeight := s.drawKey()
	if keyHeight > 0 {
		all.Addf(`<g transform="translate(0 %d) scale(%g)" %s>`+"\n%s</g>", picture.FrameWidth, keyZoom, rounded, key)
	}
	const pixelsForNine, pixelsPerCell = 588, 44
	return picture.Frame(title, all.Bytes(), picture.FrameWidth+keyHeight, max(pixelsForNine, s.size*pixelsPerCell))
}
