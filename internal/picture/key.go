package picture

import (
	"fmt"

	"github.com/sudoku/sudoku/internal/logic"
)

const (
	keyHeight   = 168
	keyFont     = 56
	sampleWidth = 2*markRadius + 36
)

// drawKey names the shapes that the picture uses, in a row below the grid.
func (h *highlight) drawKey(c *canvas) {
	type entry struct {
		sample role
		name   string
	}
	var used []entry
	const gap = 44
	entryWidth := func(e entry) int { return sampleWidth + textWidth(e.name)*keyFont/100 + gap }
	width := -gap
	for _, e := range []entry{
		{inPattern, "pattern"}, {fin, "fin"}, {inSetA, "set A"}, {inSetB, "set B"}, {inSetC, "set C"},
		{assumed, "start"}, {on, "true"}, {off, "false"}, {on | off, "both"}, {grouped, "group"},
		{blocker, "blocker"}, {blocked, "blocked"}, {removed, "remove"}, {placed, "place"},
	} {
		if h.shows(e.sample) {
			used, width = append(used, e), width+entryWidth(e)
		}
	}
	at := point{(gridSize - width) / 2, gridSize + keyHeight/2}
	if width > gridSize { // A viewport of its own shrinks the row to fit.
		c.linef(`<svg y="%d" width="%[1]d" height="%d" viewBox="%d %[1]d %[4]d %[2]d">`, gridSize, keyHeight, at.x-gap, width+2*gap)
		defer c.linef(`</svg>`)
	}
	for _, e := range used {
		c.tags.Key(c, func() { c.keyItem(at, e.sample, e.name) })
		at.x += entryWidth(e)
	}
}

func (c *canvas) keyItem(at point, sample role, name string) {
	switch centre := at.plus(point{markRadius + 10, 0}); sample {
	case placed:
		c.frame(centre, 2*markRadius, 10, placedTint)
	case blocker:
		c.blockedLine(centre, centre.plus(point{markRadius, 0}))
		c.blockerRing(centre.minus(point{16, 0}), 26)
	case blocked:
		c.cross(centre, smallCross)
	case grouped:
		c.band([]point{centre.minus(point{22, 0}), centre.plus(point{22, 0})}, 18)
	default:
		c.mark(centre, sample, "")
	}
	c.group(fmt.Sprintf(`font-size="%d" fill="%s" text-anchor="start"`, keyFont, pencilInk), func() {
		c.text(at.plus(point{sampleWidth, 0}), keyFont, name)
	})
}

// shows reports whether something is drawn with the shape of sample.
func (h *highlight) shows(sample role) bool {
	if sample == blocker && len(h.Blockers) > 0 || sample == blocked && h.crossed != [81]logic.Mask{} {
		return true
	}
	for _, r := range h.roles {
		if r.shape() == sample || r&sample&(assumed|removed|grouped) != 0 {
			return true
		}
	}
	return false
}
