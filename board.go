package sudoku

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/kernel"
	"github.com/sudoku/sudoku/internal/scan"
	"github.com/sudoku/sudoku/internal/tally"
)

// A Board is a grid with pencil marks: the digits placed so far and the candidates
// of each empty cell. It only enforces the rules, so a placed digit leaves its
// peers, but it never fills a cell by itself. Assignment copies a Board.
// A call that changes a Board must not run at the same time as other calls on it.
type Board struct {
	cells  [81]uint16 // a set of candidates, or a placed digit shifted by placedShift
	sizes  [81]uint8  // the number of candidates in each cell
	filled uint8
}

const placedShift = 12

// NewBoard returns the board of g, where each empty cell has every digit that no
// peer holds. It fails as [ValidatePartial] does.
func NewBoard(g Grid) (Board, error) {
	if err := ValidatePartial(g); err != nil {
		return Board{}, err
	}
	var rows, columns, boxes [9]Digits
	for _, c := range &allCells {
		d := digitBit(g.at(c))
		rows[c.Row] |= d
		columns[c.Col] |= d
		boxes[c.box()] |= d
	}
	var b Board
	for i, c := range &allCells {
		if d := g.at(c); d != 0 {
			b.set(i, uint16(d)<<placedShift)
			b.filled++
		} else {
			b.set(i, uint16(allDigits&^(rows[c.Row]|columns[c.Col]|boxes[c.box()])))
		}
	}
	return b, nil
}

// Grid returns the digits placed so far, the clues included.
func (b *Board) Grid() Grid {
	var g Grid
	for c := range AllCells() {
		g[c.Row][c.Col] = b.digit(c)
	}
	return g
}

// Candidates returns the digits that c might still take. A filled cell has none,
// nor has one off the board.
func (b *Board) Candidates(c Cell) Digits {
	if !c.valid() {
		return 0
	}
	return Digits(b.cells[c.index()]) & allDigits
}

// SetCandidates gives an empty cell the pencil marks d, less those that a placed peer
// rules out. It can add marks as well as strike them out, and may leave none. A cell
// that is filled or off the board gives a [*CellError].
func (b *Board) SetCandidates(c Cell, d Digits) error {
	if !c.valid() {
		return &CellError{c, errOffBoard}
	}
	if b.digit(c) != 0 {
		return &CellError{c, errFilled}
	}
	for peer := range b.Peers(c) {
		d &^= digitBit(b.digit(peer))
	}
	b.set(c.index(), uint16(d&allDigits))
	return nil
}

var (
	errOffBoard = errors.New("there is no such cell")
	errFilled   = errors.New("cell is filled")
)

// digit returns the digit placed in c, or 0.
func (b *Board) digit(c Cell) uint8 { return uint8(b.cells[c.index()] >> placedShift) }

// CellsWith yields, row by row, the cells that have exactly so many candidates, from 1 to 9.
// It is much quicker than asking each cell.
func (b *Board) CellsWith(candidates int) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		if candidates < 1 || candidates > 9 {
			return
		}
		for i := 0; ; i++ {
			skip := bytes.IndexByte(b.sizes[i:], uint8(candidates))
			if i += skip; skip < 0 || !yield(allCells[i]) {
				return
			}
		}
	}
}

// DigitsWith yields each unit where some digits have exactly so many places, from 1 to 9,
// and those digits. The order is that of [Board.Units]. It is much quicker than counting.
func (b *Board) DigitsWith(places int) iter.Seq2[Unit, Digits] {
	return func(yield func(Unit, Digits) bool) {
		if places < 1 || places > 9 {
			return
		}
		var counts [27]tally.Places
		tally.Units(&b.cells, &counts)
		for u := range counts {
			if digits := counts[u].Exactly(places); digits != 0 && !yield(units[u], Digits(digits)) {
				return
			}
		}
	}
}

// Units yields the 27 units: the boxes, then the columns, then the rows.
func (b *Board) Units() iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		for i := range units {
			if !yield(units[i]) {
				return
			}
		}
	}
}

// Cells returns the cells of u in reading order, or the zero array if there is no such unit.
func (b *Board) Cells(u Unit) [9]Cell { return u.cells() }

// Peers yields the 20 cells that share a unit with c: the rest of its box, then of
// its row, then of its column. A cell off the board has none.
func (b *Board) Peers(c Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		if !c.valid() {
			return
		}
		for _, peer := range &peerIndexes[c.index()] {
			if !yield(allCells[peer]) {
				return
			}
		}
	}
}

// Apply removes the candidates in s.Remove and places those in s.Place. On an error
// the board is unchanged. The error is [ErrBadStep] if s has no effect, names
// something out of range, or acts on a digit that is not a candidate, and
// [ErrNoSolution] if its effects clash or take the last candidate of an empty cell.
func (b *Board) Apply(s Step) error {
	if err := b.check(&s); err != nil {
		return err
	}
	next := *b
	if !next.take(&s) {
		return ErrNoSolution
	}
	*b = next
	return nil
}

func (b *Board) has(c Candidate) bool { return b.Candidates(c.Cell).Has(c.Digit) }

// take carries out a checked step. It reports false if that leads to a dead end, and the
// board is then of no further use.
func (b *Board) take(s *Step) bool {
	for _, c := range s.Remove {
		if !b.remove(c) {
			return false
		}
	}
	for _, c := range s.Place {
		repeated := b.cells[c.Cell.index()] == uint16(c.Digit)<<placedShift
		if !repeated && (!b.has(c) || !b.place(c)) {
			return false
		}
	}
	return true
}

// remove strikes out a candidate, and reports whether the cell still has a candidate.
func (b *Board) remove(c Candidate) bool {
	rest := b.cells[c.Cell.index()] &^ uint16(digitBit(c.Digit))
	b.set(c.Cell.index(), rest)
	return rest != 0
}

// place fills a cell, and reports whether every empty peer still has a candidate.
func (b *Board) place(c Candidate) bool {
	b.set(c.Cell.index(), uint16(c.Digit)<<placedShift)
	b.filled++
	bit, least := uint16(digitBit(c.Digit)), uint16(1)
	for _, peer := range &peerIndexes[c.Cell.index()] {
		rest := b.cells[peer] &^ bit
		b.set(int(peer), rest)
		least = min(least, rest)
	}
	return least != 0
}

func (b *Board) set(index int, cell uint16) { b.cells[index], b.sizes[index] = cell, tally.Size(cell) }

func (b *Board) full() bool { return b.filled == 81 }

// dead reports whether a cell has no digit left, or a unit no place for a digit.
func (b *Board) dead() bool {
	var rows, columns, boxes [9]Digits
	for i, c := range &allCells {
		cell := b.cells[i]
		if cell == 0 {
			return true
		}
		digits := Digits(cell)&allDigits | digitBit(uint8(cell>>placedShift))
		rows[c.Row] |= digits
		columns[c.Col] |= digits
		boxes[c.box()] |= digits
	}
	common := allDigits
	for i := range 9 {
		common &= rows[i] & columns[i] & boxes[i]
	}
	return common != allDigits
}

// Solve is [SolveContext] within the pencil marks: an empty cell takes only its
// candidates. It also solves puzzles that have marks and no clues.
//
// If the placed digits have one solution and the marks leave out one of its digits, the
// error is a [*CellError] for the first such cell, which wraps [ErrNoSolution].
func (b *Board) Solve(ctx context.Context, opts ...Option) (solution Grid, err error) {
	settings := merge(opts)
	if settings.strategies != nil {
		solution, err = settings.solveBySteps(ctx, b)
	} else {
		marks := b.marks()
		var result kernel.Result
		if result, err = kernel.SolveWithin(ctx, &marks, settings.limit(), solution.array()); err != nil {
			solution = Grid{}
		} else {
			err = verdict(result.Solutions)
		}
		settings.stats.addGuesses(result)
	}
	if errors.Is(err, ErrNoSolution) || errors.Is(err, ErrStuck) {
		if fault := b.missingMark(ctx); fault != nil {
			return Grid{}, fault
		}
	}
	return solution, err
}

// Count is the function [Count] within the pencil marks. Marks that leave no solution
// give 0 and no error; [Board.Solve] says which is at fault.
func (b *Board) Count(ctx context.Context, limit int) (int, error) {
	if limit <= 0 {
		limit = math.MaxInt
	}
	marks := b.marks()
	return kernel.CountWithin(ctx, &marks, limit)
}

// marks returns the board as the engine takes it, with a placed digit as its cell's one candidate.
func (b *Board) marks() (marks [81]uint16) {
	for i, c := range &allCells {
		marks[i] = uint16(b.Candidates(c) | digitBit(b.digit(c)))
	}
	return marks
}

// missingMark looks for a mistake in the pencil marks. If the placed digits have one solution,
// that is a cell whose marks leave out its digit. If they have several, it is a cell with no marks.
func (b *Board) missingMark(ctx context.Context) error {
	solution, err := SolveContext(ctx, b.Grid())
	if err != nil && !errors.Is(err, ErrMultipleSolutions) {
		return nil
	}
	for c := range AllCells() {
		switch {
		case b.digit(c) != 0:
		case err == nil && !b.Candidates(c).Has(solution.at(c)):
			return &CellError{c, fmt.Errorf("%w: the marks leave out this cell's digit", ErrNoSolution)}
		case b.Candidates(c) == 0:
			return &CellError{c, fmt.Errorf("%w: no mark is left", ErrNoSolution)}
		}
	}
	return nil
}

// ParseBoard reads exactly one position: whatever [Parse] takes, keeping any pencil
// marks. Marks come as a drawn grid of candidates, an .sdx file, 729 characters, or
// HoDoKu's line with its removed candidates. In all but the last a lone digit is placed.
// A mark that a placed peer rules out is dropped. It fails as Parse and [NewBoard] do.
func ParseBoard(s string) (Board, error) {
	record, err := onlyRecord(s)
	if err != nil {
		return Board{}, err
	}
	return boardOf(&record)
}

// Board returns the last record with its pencil marks, as [ParseBoard] would, or
// [NewBoard] of its grid if it has none. After a bad record it repeats the [*ParseError].
func (r *Reader) Board() (Board, error) { return boardOf(r.last()) }

// HasMarks reports whether the last record has pencil marks. It costs next to nothing,
// so a loop over many records can keep [Reader.Board] for those that do.
func (r *Reader) HasMarks() bool { return r.last().Marks != nil }

// Game returns the last record without and with the player's entries: +5 in HoDoKu's
// line, u5 in an .sdx file, or the State section of an .sdk file. The two are equal if the text
// does not tell entries from clues. [Reader.Read] gives played, but clues for an .sdk file.
func (r *Reader) Game() (clues, played Grid) {
	record := r.last()
	return *cmp.Or(record.Clues, &record.Grid), *cmp.Or(record.Played, &record.Grid)
}

func boardOf(record *scan.Record) (Board, error) {
	if record.Fault != nil {
		return Board{}, parseError(record.Fault)
	}
	b, err := NewBoard(record.Grid)
	for c := range AllCells() {
		if err == nil && record.Marks != nil && record.Grid[c.Row][c.Col] == 0 {
			err = b.SetCandidates(c, Digits(record.Marks[c.index()]))
		}
	}
	return b, err
}

// String draws the board as forums show it, with a placed digit or the candidates in
// each cell, and {} where there is neither. [ParseBoard] reads it, but takes a last
// candidate for a placed digit: to store a Board, use [Board.MarshalText].
func (b Board) String() string {
	var texts [9][9]string
	var widths [9]int
	g := b.Grid()
	for c := range AllCells() {
		text := ""
		for d := range (b.Candidates(c) | DigitsOf(g.at(c))).All() {
			text += string('0' + rune(d))
		}
		if text == "" {
			text = "{}"
		}
		texts[c.Row][c.Col], widths[c.Col] = text, max(widths[c.Col], len(text))
	}
	rule := "+"
	for col := 0; col < 9; col += 3 {
		rule += strings.Repeat("-", widths[col]+widths[col+1]+widths[col+2]+6) + "+"
	}
	var out strings.Builder
	for row, cells := range texts {
		if row%3 == 0 {
			out.WriteString(rule + "\n")
		}
		for col := 0; col < 9; col += 3 {
			fmt.Fprintf(&out, "| %-*s  %-*s  %-*s ", widths[col], cells[col], widths[col+1], cells[col+1], widths[col+2], cells[col+2])
		}
		out.WriteString("|\n")
	}
	return out.String() + rule
}

// MarshalText writes the board exactly, so a Board is a string in JSON. The form is
// HoDoKu's line: the placed digits as in [Grid.String], then each candidate that is
// missing although no peer rules it out, as digit, row and column. Here r1c2 has lost 3 and 4:
//
//	:0000:x:5.....(81 characters)...:312 412::
func (b Board) MarshalText() ([]byte, error) {
	g := b.Grid()
	open, err := NewBoard(g)
	if err != nil {
		return nil, err
	}
	var removed []string
	for c := range AllCells() {
		for d := range (open.Candidates(c) &^ b.Candidates(c)).All() {
			removed = append(removed, fmt.Sprintf("%d%d%d", d, c.Row+1, c.Col+1))
		}
	}
	return fmt.Appendf(nil, ":0000:x:%v:%s::", g, strings.Join(removed, " ")), nil
}

// UnmarshalText sets b to the result of [ParseBoard]. On an error b is unchanged.
func (b *Board) UnmarshalText(text []byte) error {
	parsed, err := ParseBoard(string(text))
	if err == nil {
		*b = parsed
	}
	return err
}

// UnmarshalJSON takes a string in any form that [ParseBoard] does, or the arrays that
// [Grid.UnmarshalJSON] does. It takes {}, which is how Boards were once written, for
// the zero Board. On an error, or for null, b is unchanged.
func (b *Board) UnmarshalJSON(data []byte) error {
	var text string
	var object map[string]json.RawMessage
	switch {
	case string(bytes.TrimSpace(data)) == "null":
		return nil
	case json.Unmarshal(data, &text) == nil:
		return b.UnmarshalText([]byte(text))
	case json.Unmarshal(data, &object) == nil && len(object) == 0:
		*b = Board{}
		return nil
	}
	var g Grid
	if err := g.UnmarshalJSON(data); err != nil {
		return err
	}
	return b.UnmarshalText([]byte(g.String()))
}

// units and unitCells describe the boxes, then the columns, then the rows.
// Like peerIndexes, they are filled once and only read.
var units, unitCells = func() (units [27]Unit, cells [27][9]Cell) {
	for u := range 9 {
		units[u], units[9+u], units[18+u] = Unit{Box, u}, Unit{Column, u}, Unit{Row, u}
		for i := range 9 {
			cells[u][i] = Cell{u/3*3 + i/3, u%3*3 + i%3}
			cells[9+u][i] = Cell{i, u}
			cells[18+u][i] = Cell{u, i}
		}
	}
	return units, cells
}()

// number returns the index of u in units, or -1.
func (u Unit) number() int {
	switch {
	case uint(u.Index) >= 9:
		return -1
	case u.Kind == Box:
		return u.Index
	case u.Kind == Column:
		return 9 + u.Index
	case u.Kind == Row:
		return 18 + u.Index
	}
	return -1
}

func (u Unit) cells() [9]Cell {
	if n := u.number(); n >= 0 {
		return unitCells[n]
	}
	return [9]Cell{}
}

var allCells = [81]Cell(slices.Collect(AllCells()))

var peerIndexes = func() (peers [81][20]uint8) {
	for c := range AllCells() {
		list := peers[c.index()][:0]
		for _, u := range []Unit{{Box, c.box()}, {Row, c.Row}, {Column, c.Col}} {
			for _, peer := range u.cells() {
				if peer != c && !slices.Contains(list, uint8(peer.index())) {
					list = append(list, uint8(peer.index()))
				}
			}
		}
	}
	return peers
}()
