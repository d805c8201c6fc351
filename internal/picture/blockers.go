package picture

import "github.com/sudoku/sudoku/internal/logic"

// Why a single holds: a ring round each blocker, a line from it to what it blocks, and
// a cross in each cell that a hidden single's digit cannot take.

const (
	blockerInk  = "#9a3f07"
	blockerTint = "#f3c08e" // dark enough to show in greyscale, and light enough to read a mark on

	blockerRadius          = 100
	smallCross, largeCross = 22, 44
)

// findBlocked works out what each blocker does. One with the digit that the step places
// blocks cells of the step's units, and any other blocks the cell that it fills.
func (h *highlight) findBlocked() {
	var open logic.CellSet // the other empty cells of the units
	for _, u := range h.Units {
		for cell := range u.Cells().All() {
			if h.cells[cell].Digit == 0 && h.cellRoles[cell]&placed == 0 {
				open.Add(cell)
			}
		}
	}
	for _, b := range h.Blockers {
		targets := logic.CellsOf(h.Place)
		if logic.DigitsOf(h.Place).Has(b.Digit()) {
			targets = open
			for cell := range open.And(logic.Peers(b.Cell())).All() {
				h.crossed[cell] |= 1 << b.Digit()
			}
		}
		h.blocks = append(h.blocks, targets.And(logic.Peers(b.Cell())))
	}
}

// drawBlockedLines goes under all else, so that a line ends at the edge of a tinted cell.
func (h *highlight) drawBlockedLines(c *canvas) {
	for i, b := range h.Blockers {
		for cell := range h.blocks[i].All() {
			c.blockedLine(cellCentre(b.Cell()), cellCentre(cell))
		}
	}
}

func (c *canvas) blockedLine(from, to point) {
	c.linef(`<path d="M%d %dL%d %d" fill="none" stroke="%s" stroke-width="36" stroke-linecap="round"/>`, from.x, from.y, to.x, to.y, blockerTint)
}

// drawBlockers puts a cross where the missing pencil mark would be, or mid-cell if there are none.
func (h *highlight) drawBlockers(c *canvas) {
	for _, b := range h.Blockers {
		c.blockerRing(cellCentre(b.Cell()), blockerRadius)
	}
	for cell, digits := range h.crossed {
		for digit := range digits.All() {
			if h.cells[cell].Candidates == 0 && h.cellRoles[cell] == 0 {
				c.cross(cellCentre(cell), largeCross)
			} else {
				c.cross(markCentre(logic.At(cell, digit)), smallCross)
			}
		}
	}
}

func (c *canvas) blockerRing(at point, radius int) {
	c.linef(`<circle cx="%d" cy="%d" r="%d" fill="%s" stroke="%s" stroke-width="12"/>`, at.x, at.y, radius, paper, blockerInk)
}

func (c *canvas) cross(at point, reach int) {
	c.linef(`<path d="M%d %dl%d %[3]dm0-%[3]dl-%[3]d %[3]d" fill="none" stroke="%s" stroke-width="12" stroke-linecap="round"/>`,
		at.x-reach, at.y-reach, 2*reach, blockerInk)
}
