package picture

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Candidates that act together: the sets of a step, and the groups of a chain.

const (
	groupTint  = "#e6dcfb"
	bandRadius = markRadius + 9
	tagFont    = 50
)

// A setStyle marks the cells of one set, as the shapes of its candidates cannot where sets overlap.
type setStyle struct {
	role         role
	letter, tint string
}

var setStyles = [...]setStyle{{inSetA, "A", cellTint}, {inSetB, "B", "#9fe3d2"}, {inSetC, "C", "#e3c2f7"}}

func stylesOf(r role) []setStyle {
	return slices.DeleteFunc(slices.Clone(setStyles[:]), func(s setStyle) bool { return r&s.role == 0 })
}

// setTints gives a cell a stripe for each set that it is in.
func (c *canvas) setTints(cell int, r role) {
	corner, styles := cellCorner(cell), stylesOf(r)
	for i, style := range styles {
		left := i * cellSize / len(styles)
		c.linef(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, corner.x+left, corner.y, cellSize-left, cellSize, style.tint)
	}
}

// drawTags letters each cell of a set, where the cell has no pencil mark. Corners come
// first, to keep the letters apart from the digits.
func (h *highlight) drawTags(c *canvas) {
	for cell, r := range h.cellRoles {
		styles := stylesOf(r)
		for _, digit := range [...]int{6, 8, 0, 2, 7, 3, 5, 1, 4} {
			if spot := logic.At(cell, digit); len(styles) > 0 && h.roles[spot] == 0 && !h.isPencilled(spot) {
				c.tag(markCentre(spot), styles[0].letter)
				styles = styles[1:]
			}
		}
	}
}

func (c *canvas) tag(at point, letter string) {
	c.square(at, 2*markRadius-8, `rx="10" fill="`+ink+`"`)
	c.group(fmt.Sprintf(`font-size="%d" font-weight="bold" fill="%s"`, tagFont, paper), func() { c.text(at, tagFont, letter) })
}

// groups returns the candidates of each grouped link.
func (h *highlight) groups() (groups [][]logic.Candidate) {
	for _, link := range slices.Concat(h.Chains...) {
		if len(link.Group) > 0 {
			groups = append(groups, link.Candidates())
		}
	}
	return groups
}

// drawGroups encloses the candidates of each grouped link in a band.
func (h *highlight) drawGroups(c *canvas) {
	for _, group := range h.groups() {
		var through []point
		for _, member := range slices.Sorted(slices.Values(group)) {
			through = append(through, markCentre(member))
		}
		c.band(through, bandRadius)
	}
}

// band has an outline, since its tint alone is lost in greyscale.
func (c *canvas) band(through []point, radius int) {
	path := fmt.Sprintf("M%d %d", through[0].x, through[0].y)
	for _, p := range through[1:] {
		path += fmt.Sprintf("L%d %d", p.x, p.y)
	}
	const stroke = `<path d="%s" fill="none" stroke="%s" stroke-width="%d" stroke-linecap="round" stroke-linejoin="round"/>`
	c.linef(stroke, path, patternInk, 2*radius+10)
	c.linef(stroke, path, groupTint, 2*radius)
}

// nearest returns the candidates of two links that lie closest together.
func nearest(from, to logic.Link) (x, y logic.Candidate) {
	apart := func(x, y logic.Candidate) int { return markCentre(x).minus(markCentre(y)).length() }
	x, y = from.Candidate, to.Candidate
	for _, a := range from.Candidates() {
		for _, b := range to.Candidates() {
			if apart(a, b) < apart(x, y) {
				x, y = a, b
			}
		}
	}
	return x, y
}
