package picture

import (
	"cmp"
	"fmt"

	"github.com/sudoku/sudoku/internal/logic"
)

// A role is the set of parts that a candidate plays in a step.
type role uint16

const (
	inPattern role = 1 << iota
	assumed        // a chain starts with it
	on             // a chain has it true
	off            // a chain has it false
	removed
	placed
	fin
	inSetA // the sets of a step take turns at these three
	inSetB
	inSetC
	grouped // it is one of several in a link
	blocker // a placed digit behind a single
	blocked // a blocker keeps it from being a candidate

	inSets = inSetA | inSetB | inSetC
)

// outlines are the shapes of the parts of a pattern, as paths from their centre.
var outlines = map[role]string{
	fin:    "m0-42l42 42-42 42-42-42z",           // a diamond
	inSetA: "m-31-31h62v62h-62z",                 // a square
	inSetB: "m-20-33h40l18 33-18 33h-40l-18-33z", // a hexagon
	inSetC: "m0-40l36 27v45h-72v-45z",            // a gable
}

const (
	markRadius = 34

	unitTint     = "#3b82f6"
	cellTint     = "#ffd65c"
	finTint      = "#ffb27a"
	patternInk   = "#3b1d7a"
	removedInk   = "#c81e1e"
	strikeInk    = "#f04444" // light enough to read the digit through
	removedShade = "#f9a3a3"
	removedTint  = "#ffe3e3"
	placedInk    = "#11692f"
	placedTint   = "#d3f3d9"
)

// A highlight is a picture's step, sorted by candidate and cell. Without a step it is empty.
type highlight struct {
	logic.Step
	cells     *[81]Cell
	roles     [81 * 9]role
	cellRoles [81]role
	// large says that the step does nothing in a cell but fill it, which leaves room
	// for the digit at full size.
	large [81]bool
	// blocks holds, for each of the Blockers, the empty cells that it keeps its digit from.
	blocks []logic.CellSet
	// crossed holds, for each cell, the digit of a hidden single if a blocker keeps it out.
	crossed [81]logic.Mask
}

func newHighlight(p *Picture) *highlight {
	h := &highlight{cells: &p.Cells}
	if p.Step == nil {
		return h
	}
	h.Step = *p.Step
	h.cast(removed, h.Remove...)
	h.cast(inPattern, h.Pattern...)
	h.cast(inPattern|fin, h.Fins...)
	for i, set := range h.Sets {
		h.cast(inPattern, set...)
		if len(h.Sets) > 1 { // a lone set has none to be told from
			h.cast(inSetA<<(i%3), set...)
		}
	}
	for _, chain := range h.Chains {
		for i, link := range chain {
			if i == 0 {
				h.cast(assumed, link.Candidates()...)
			}
			if len(link.Group) > 0 {
				h.cast(grouped, link.Candidates()...)
			}
			if link.On {
				h.cast(on, link.Candidates()...)
			} else {
				h.cast(off, link.Candidates()...)
			}
		}
	}
	for _, c := range h.Place {
		h.large[c.Cell()] = h.cellRoles[c.Cell()] == 0 && p.Cells[c.Cell()].Digit == 0
		h.cast(placed, c)
	}
	h.findBlocked()
	return h
}

func (h *highlight) cast(r role, candidates ...logic.Candidate) {
	for _, c := range candidates {
		h.roles[c] |= r
		h.cellRoles[c.Cell()] |= r
	}
}

// isPencilled reports whether c is drawn as a plain pencil mark.
func (h *highlight) isPencilled(c logic.Candidate) bool {
	return h.cells[c.Cell()].Candidates>>c.Digit()&1 != 0 && h.roles[c] == 0 && !h.large[c.Cell()]
}

// drawTints shades the step's units, and the cells that its reasoning starts from.
func (h *highlight) drawTints(c *canvas) {
	for _, unit := range h.Units {
		corner, size := unitBounds(unit)
		c.linef(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s" fill-opacity=".14"/>`, corner.x, corner.y, size.x, size.y, unitTint)
	}
	for cell, r := range h.cellRoles {
		switch {
		case r&placed != 0:
			c.square(cellCentre(cell), cellSize, `fill="`+placedTint+`"`)
		case r&inSets != 0:
			c.setTints(cell, r)
		case r&fin != 0:
			c.square(cellCentre(cell), cellSize, `fill="`+finTint+`"`)
		case r&(inPattern|assumed) != 0:
			c.square(cellCentre(cell), cellSize, `fill="`+cellTint+`"`)
		}
	}
}

func unitBounds(unit logic.Unit) (corner, size point) {
	switch i := int(unit) % 9; unit / 9 * 9 {
	case logic.Boxes:
		return point{i % 3 * 3 * cellSize, i / 3 * 3 * cellSize}, point{3 * cellSize, 3 * cellSize}
	case logic.Columns:
		return point{i * cellSize, 0}, point{cellSize, gridSize}
	default:
		return point{0, i * cellSize}, point{gridSize, cellSize}
	}
}

// drawFrames frames the cells that the step fills.
func (h *highlight) drawFrames(c *canvas) {
	for _, candidate := range h.Place {
		c.frame(cellCentre(candidate.Cell()), cellSize, 26, "none")
	}
}

func (c *canvas) frame(centre point, side, width int, fill string) {
	c.square(centre, side, fmt.Sprintf(`fill="%s" stroke="%s" stroke-width="%d" stroke-linejoin="round"`, fill, placedInk, width))
}

func (h *highlight) drawMarks(c *canvas) {
	for candidate := range logic.Candidate(len(h.roles)) {
		switch r, digit := h.roles[candidate], candidate.Digit()+1; {
		case r == 0:
		case h.large[candidate.Cell()]:
			c.group(fmt.Sprintf(`font-size="%d" font-weight="bold" fill="%s"`, digitFont, placedInk), func() {
				c.digit(cellCentre(candidate.Cell()), digitFont, digit)
			})
		default:
			c.mark(markCentre(candidate), r, string(rune('0'+digit)))
		}
	}
}

// mark draws a candidate in the shape for its role.
func (c *canvas) mark(at point, r role, digit string) {
	outline, hollow, digitInk := patternInk, paper, ink
	if r&removed != 0 {
		outline, hollow = removedInk, removedTint
	} else if r&placed != 0 {
		outline = placedInk
	}
	if r&assumed != 0 {
		c.circle(at, markRadius+10, paper, outline, "")
	}
	switch shape := r.shape(); {
	case shape == on|off:
		c.circle(at, markRadius, hollow, outline, "")
		c.linef(`<path d="M%d %da%d %[3]d 0 0 0 0 %d" fill="%s" fill-opacity=".4"/>`, at.x, at.y-markRadius, markRadius, 2*markRadius, outline)
	case shape == placed, shape == on && r&removed == 0:
		c.circle(at, markRadius, outline, outline, "")
		digitInk = paper
	case shape == on: // lighter, so that the stroke shows
		c.circle(at, markRadius, removedShade, outline, "")
	case shape == off:
		c.circle(at, markRadius, hollow, outline, ` stroke-dasharray="13 8.4"`)
	case outlines[shape] != "":
		c.linef(`<path d="M%d %d%s" fill="%s" stroke="%s" stroke-width="5"/>`, at.x, at.y, outlines[shape], hollow, outline)
	case r == removed:
		c.circle(at, markRadius, hollow, "none", "")
	default:
		c.circle(at, markRadius, hollow, outline, "")
	}
	if r&removed != 0 {
		const reach = markRadius + 4
		c.linef(`<path d="M%d %dl%d %[3]d" stroke="%s" stroke-width="8" stroke-linecap="round"/>`, at.x-reach, at.y-reach, 2*reach, strikeInk)
	}
	if digit != "" {
		c.group(fmt.Sprintf(`font-size="%d" font-weight="bold" fill="%s"`, markFont, digitInk), func() { c.text(at, markFont, digit) })
	}
}

func (c *canvas) circle(at point, radius int, fill, stroke, attributes string) {
	c.linef(`<circle cx="%d" cy="%d" r="%d" fill="%s" stroke="%s" stroke-width="5"%s/>`, at.x, at.y, radius, fill, stroke, attributes)
}

func (c *canvas) square(centre point, side int, attributes string) {
	c.linef(`<rect x="%d" y="%d" width="%d" height="%[3]d" %s/>`, centre.x-side/2, centre.y-side/2, side, attributes)
}

// shape returns the part of r that decides the shape round the digit. The ring of
// an assumption and the stroke of a removal are added to any shape.
func (r role) shape() role {
	return cmp.Or(r&placed, r&(on|off), r&fin, r&inSetA, r&inSetB, r&inSetC, r&inPattern)
}
