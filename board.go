package sudoku

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"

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

func (b *Board) check(s *Step) error {
	if len(s.Place)+len(s.Remove) == 0 {
		return fmt.Errorf("%w: it neither places nor removes anything", ErrBadStep)
	}
	if s.Guess && (len(s.Place) != 1 || len(s.Remove) != 0) {
		return fmt.Errorf("%w: a guess must place one digit and remove none", ErrBadStep)
	}
	for _, effect := range [...][]Candidate{s.Place, s.Remove} {
		for _, c := range effect {
			if !b.has(c) {
				return fmt.Errorf("%w: %d is not a candidate of %v", ErrBadStep, c.Digit, c.Cell)
			}
		}
	}
	return s.checkEvidence()
}

func (b *Board) has(c Candidate) bool { return b.Candidates(c.Cell).Has(c.Digit) }

// take carries out a checked step. If it reports false, the board is of no further use.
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

// remove reports whether the cell still has a candidate.
func (b *Board) remove(c Candidate) bool {
	rest := b.cells[c.Cell.index()] &^ uint16(digitBit(c.Digit))
	b.set(c.Cell.index(), rest)
	return rest != 0
}

// place reports whether every empty peer still has a candidate.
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
