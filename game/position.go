package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// A digitSet has the bit 1<<(d-1) for each digit d.
type digitSet uint32

// only returns the set of one digit, or for 0 the empty set.
func only(digit uint8) digitSet { return 1 << digit >> 1 }

func setOf(digits []uint8) (set digitSet) {
	for _, d := range digits {
		set |= only(d)
	}
	return set
}

func (s digitSet) list() (digits []uint8) {
	for d := uint8(1); s != 0; d, s = d+1, s>>1 {
		if s&1 != 0 {
			digits = append(digits, d)
		}
	}
	return digits
}

// A square is what the player has written in a cell.
type square struct {
	Entry  uint8    `json:"entry,omitempty"`
	Marks  digitSet `json:"marks,omitempty"`  // with the hidden ones
	Pinned digitSet `json:"pinned,omitempty"` // marks that were written although ruled out, and so are not hidden
}

func (s *square) strike(marks digitSet) { s.Marks, s.Pinned = s.Marks&^marks, s.Pinned&^marks }

// A move gives some cells new contents.
type move []change

type change struct {
	Cell int `json:"cell"` // from 1, so that a save which lacks it is refused
	square
}

// difference returns the move that leads from one set of squares to another.
func difference(from, to []square) move {
	m := move{}
	for i := range to {
		if from[i] != to[i] {
			m = append(m, change{i + 1, to[i]})
		}
	}
	return m
}

// A position is a game at one moment. It never changes, so it can be read without a lock.
// Its slices go by a cell's index.
type position struct {
	setup
	squares []square
	free    []digitSet // the candidates
}

func newPosition(p variant.Puzzle, solution variant.Grid) (position, error) {
	s, err := newSetup(p, solution)
	return position{s, make([]square, len(s.open)), s.open}, err
}

func (p position) digit(i int) uint8 { return max(p.clues[i], p.squares[i].Entry) }

func (p position) digits() []uint8 {
	digits := make([]uint8, len(p.squares))
	for i := range digits {
		digits[i] = p.digit(i)
	}
	return digits
}

func (p position) grid() variant.Grid { return gridOf(p.digits(), p.size) }

func (p position) solved() bool { return p.size > 0 && slices.Equal(p.digits(), p.solution) }

// shown returns the marks that are not hidden.
func (p position) shown(i int) digitSet {
	s := p.squares[i]
	if s.Entry != 0 {
		return 0
	}
	return s.Marks&p.free[i] | s.Pinned
}

func (p position) wrongEntries() []sudoku.Cell {
	return p.cellsWhere(func(i int) bool { return p.digit(i) != 0 && p.digit(i) != p.solution[i] })
}

func (p position) wrongMarks() []sudoku.Cell {
	return p.cellsWhere(func(i int) bool {
		return p.shown(i) != 0 && (p.squares[i].Marks|p.squares[i].Pinned)&only(p.solution[i]) == 0
	})
}

func (p position) after(m move) position {
	d := p.draft()
	for _, c := range m {
		d.next[c.Cell-1] = c.square
	}
	return d.finish()
}

// A draft is a position, and the squares of the next one while they are being written.
type draft struct {
	position
	next []square
}

func (p position) draft() draft { return draft{p, slices.Clone(p.squares)} }

func (d draft) finish() position {
	free := slices.Clone(d.open)
	for i, s := range d.next {
		if s.Entry != 0 {
			free[i] = 0
			for _, peer := range d.peers[i]() {
				free[peer] &^= only(s.Entry)
			}
		}
	}
	return position{d.setup, d.next, free}
}

// writable returns the index of c, if a player may write the digits there.
func (d draft) writable(c sudoku.Cell, digits ...uint8) (int, error) {
	if !d.has(c) {
		return 0, &sudoku.CellError{Cell: c, Err: errors.New("there is no such cell")}
	}
	if d.clues[d.index(c)] != 0 {
		return 0, &sudoku.CellError{Cell: c, Err: errClue}
	}
	for _, digit := range digits {
		if digit < 1 || int(digit) > d.size {
			return 0, &sudoku.CellError{Cell: c, Err: refusal{fmt.Sprintf("digit %d is not from 1 to %d", digit, d.size), sudoku.ErrRange}}
		}
	}
	return d.index(c), nil
}

// A refusal is an error of the root package in words that suit a move.
type refusal struct {
	words string
	cause error
}

var errClue = refusal{"the cell is a clue", sudoku.ErrClueChanged}

func (r refusal) Error() string { return r.words }
func (r refusal) Unwrap() error { return r.cause }

func (d draft) enter(c sudoku.Cell, digit uint8) error {
	i, err := d.writable(c, max(digit, 1)) // Erasing is allowed wherever writing is.
	if err == nil {
		d.next[i].Entry = digit
	}
	return err
}

func (d draft) fillMarks() {
	for i := range d.next {
		if d.digit(i) == 0 && d.shown(i) == 0 {
			d.next[i].Marks = d.allDigits()
		}
	}
}
