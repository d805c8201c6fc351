package tutor

import (
	"slices"

	"github.com/sudoku/sudoku"
)

// A Position is the digits placed in a puzzle, and the candidates of its open cells.
type Position struct {
	*Puzzle
	marks []Digits // by cell; a filled cell has its digit
	open  cellSet
}

// NewPosition returns an empty board on which every cell has every candidate.
func NewPosition(p *Puzzle) Position {
	return Position{p, slices.Repeat([]Digits{p.all}, len(p.cells)), setOf(p.cells)}
}

// Clone returns a copy that shares only the puzzle.
func (p *Position) Clone() Position { return Position{p.Puzzle, slices.Clone(p.marks), p.open} }

// copy makes p the same as another position of its puzzle.
func (p *Position) copy(other *Position) {
	copy(p.marks, other.marks)
	p.open = other.open
}

// Digit returns the digit placed in a cell, or 0.
func (p *Position) Digit(at sudoku.Cell) int { return p.digit(p.cellAt(at)) }

// Candidates returns the candidates of a cell, which has none if it is filled.
func (p *Position) Candidates(at sudoku.Cell) Digits { return p.candidates(p.cellAt(at)) }

// SetCandidates gives an open cell the digits that no placed peer has.
func (p *Position) SetCandidates(at sudoku.Cell, digits Digits) {
	c := p.cellAt(at)
	for peer := range p.peers[c].all() {
		digits &^= Only(p.digit(peer))
	}
	p.marks[c] = digits
}

// Place fills an open cell, and takes the digit from its open peers.
func (p *Position) Place(at sudoku.Cell, digit int) {
	p.apply(&effect{placed: candidate{p.cellAt(at), digit}}, nil)
}

func (p *Position) digit(c Cell) int {
	if p.open.has(c) {
		return 0
	}
	return p.marks[c].min()
}

func (p *Position) candidates(c Cell) Digits {
	if p.open.has(c) {
		return p.marks[c]
	}
	return 0
}

func (p *Position) isFull() bool { return p.open == cellSet{} }

// placesOf appends to room those of the cells that have the candidate.
func (p *Position) placesOf(digit int, cells, room []Cell) []Cell {
	for _, c := range cells {
		if p.candidates(c).has(digit) {
			room = append(room, c)
		}
	}
	return room
}

// A candidate is a digit in a cell. The zero candidate is none.
type candidate struct {
	cell  Cell
	digit int
}

// A loss is some candidates of one cell.
type loss struct {
	cell   Cell
	digits Digits
}

// An effect is what a step does. It has one of its three parts.
type effect struct {
	placed candidate
	losses []loss
	broken bool // the position has no solution
}

// overlaps reports whether e does some of what the other does.
func (e *effect) overlaps(other *effect) bool {
	if e.broken || e.placed.digit != 0 {
		return e.broken == other.broken && e.placed == other.placed
	}
	for _, l := range e.losses {
		if slices.ContainsFunc(other.losses, func(m loss) bool { return l.cell == m.cell && l.digits&m.digits != 0 }) {
			return true
		}
	}
	return false
}

// apply carries out an effect, and appends the cells that it changes to changed.
func (p *Position) apply(e *effect, changed []Cell) []Cell {
	for _, l := range e.losses {
		p.marks[l.cell] &^= l.digits
		changed = append(changed, l.cell)
	}
	if e.placed.digit == 0 {
		return changed
	}
	c, digit := e.placed.cell, Only(e.placed.digit)
	p.marks[c] = digit
	p.open.remove(c)
	peers := p.peers[c]
	peers.intersect(&p.open)
	for peer := range peers.all() {
		if p.marks[peer]&digit != 0 {
			p.marks[peer] &^= digit
			changed = append(changed, peer)
		}
	}
	return append(changed, c)
}
