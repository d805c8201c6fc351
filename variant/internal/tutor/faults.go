package tutor

import (
	"context"
	"iter"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/busy"
	"github.com/sudoku/sudoku/internal/text"
)

// A Fault is some filled cells that cannot stand together.
type Fault struct {
	Rule  int // -1 for a row, column or region
	Cells []sudoku.Cell
	Cause string
}

// Faults yields the repeats in each group, and then the facts that their own filled cells
// break, whatever the open ones hold. The grid has a digit or 0 for each cell.
func Faults(p *Puzzle, grid [][]uint8) iter.Seq[Fault] {
	return func(yield func(Fault) bool) {
		clock := busy.NewClock(context.Background())
		w := &walk{Position: NewPosition(p), clock: &clock}
		for _, c := range p.cells {
			if at := p.place(c); grid[at.Row][at.Col] != 0 {
				w.marks[c] = Only(int(grid[at.Row][at.Col]))
				w.open.remove(c)
			}
		}
		for _, g := range p.groups {
			for i, b := range g.cells {
				for _, a := range g.cells[:i] {
					if d := w.digit(a); d != 0 && d == w.digit(b) &&
						!yield(Fault{g.rule, []sudoku.Cell{p.place(a), p.place(b)}, p.symbols[d] + " stands twice"}) {
						return
					}
				}
			}
		}
		for _, f := range p.facts {
			if fault, ok := w.faultOf(f); ok && !yield(fault) {
				return
			}
		}
	}
}

func (w *walk) faultOf(f fact) (Fault, bool) {
	open, filled := w.open.split(f.about().cells)
	for _, c := range open {
		w.marks[c] = w.all
		for _, other := range filled {
			if w.sees(c, other) {
				w.marks[c] &^= w.marks[other]
			}
		}
	}
	if len(filled) == 0 || !w.breaks(f.narrow) {
		return Fault{}, false
	}
	fault := Fault{Rule: f.about().rule}
	var digits []string
	for _, c := range filled {
		fault.Cells, digits = append(fault.Cells, w.place(c)), append(digits, w.symbols[w.digit(c)])
	}
	fault.Cause = "it cannot be kept with " + text.And(digits)
	if s, ok := f.(*sum); ok && s.isPlain() {
		fault.Cause = "with " + text.And(digits) + " the sum cannot be " + number(s.total)
	}
	return fault, true
}
