package picture

import (
	"fmt"
	"math"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// An arrow leads from a link of a chain to one that follows from it.
type arrow struct {
	from, to logic.Candidate
	dash     string
	chain    int
	main     bool // it is on the main line of a chain
}

const (
	toTrue   = ""
	toFalse  = ` stroke-dasharray="26 16"`
	toNested = ` stroke-dasharray="1 16"`

	// crowd is the number of arrows above which those off the main line are faint.
	crowd = 32
)

// chainInks tell the chains of one step apart. All are dark enough for greyscale.
var chainInks = [...]string{"#7e22ce", "#b4480b", "#0b6e66", "#be185d"}

// arrowsOf lists the arrows of chains, each once. An inner step may have dozens of
// premises, and its own chains hold only under the outer assumption. All that would
// bury the picture, so it gets one arrow, from its last premise.
func arrowsOf(chains [][]logic.Link) (arrows []arrow) {
	places := map[arrow]int{}
	for n, chain := range chains {
		onMainLine := mainLine(chain)
		for i, link := range chain {
			for k, from := range link.From {
				last := k == len(link.From)-1
				a := arrow{dash: dashOf(link)}
				a.from, a.to = nearest(chain[from], link)
				if a.from == a.to || link.Because != nil && !last {
					continue
				}
				if _, seen := places[a]; !seen {
					places[a] = len(arrows)
					arrows = append(arrows, arrow{a.from, a.to, a.dash, n, false})
				}
				if last && onMainLine[i] {
					arrows[places[a]].main = true
				}
			}
		}
	}
	return arrows
}

// mainLine picks out the links that lead from the assumption to the conclusion, or
// to both sides of a contradiction, going back by the last premise of each.
func mainLine(chain []logic.Link) []bool {
	picked := make([]bool, len(chain))
	for i, link := range slices.Backward(chain) {
		picked[i] = picked[i] || link.Candidate == chain[len(chain)-1].Candidate
		if picked[i] && len(link.From) > 0 {
			picked[link.From[len(link.From)-1]] = true
		}
	}
	return picked
}

func dashOf(link logic.Link) string {
	switch {
	case link.Because != nil:
		return toNested
	case link.On:
		return toTrue
	}
	return toFalse
}

func drawArrows(c *canvas, h *highlight) {
	arrows := arrowsOf(h.Chains)
	if len(arrows) == 0 {
		return
	}
	ground := h.terrain()
	for _, a := range arrows {
		width, opacity := 8, ""
		if len(arrows) > crowd && !a.main {
			width, opacity = 6, ` opacity=".35"`
		}
		path := ground.route(markCentre(a.from), markCentre(a.to), h.rim(a.from), h.rim(a.to))
		c.group(fmt.Sprintf(`color="%s"%s`, chainInks[a.chain%len(chainInks)], opacity), func() { c.arrow(path, width, a.dash) })
	}
}

// rim is how far from the centre of a mark its arrows end.
func (h *highlight) rim(c logic.Candidate) int {
	if h.roles[c]&(assumed|grouped) != 0 {
		return markRadius + 13
	}
	return markRadius + 3
}

// terrain makes arrows shun marks most, since one that runs through a mark seems to
// end there.
func (h *highlight) terrain() *terrain {
	t := new(terrain)
	for c := range logic.Candidate(len(h.roles)) {
		if h.roles[c] != 0 {
			t.raise(markCentre(c), markRadius+6, 40)
		} else if h.isPencilled(c) {
			t.raise(markCentre(c), 24, 8)
		}
	}
	for i, cell := range h.cells {
		if cell.Digit != 0 {
			t.raise(cellCentre(i), 56, 3)
		}
	}
	// Crossing a line of the grid costs little, but running along it adds up.
	for line := 0; line <= gridSize; line += cellSize {
		for along := 0; along < gridSize; along += tileSize {
			t.raise(point{line, along}, tileSize/2, 2)
			t.raise(point{along, line}, tileSize/2, 2)
		}
	}
	return t
}

// route returns the cheapest curve between two marks, and makes later ones avoid it.
func (t *terrain) route(from, to point, fromRim, toRim int) (best curve) {
	const leastShaft, bendStep = 56, 24
	distance := to.minus(from).length()
	least, most := 0, 192+distance/8
	if distance < fromRim+toRim+leastShaft { // There is room for an arrow only in a wide arc.
		least = 120
	}
	cheapest := math.MaxInt
	for bend := least; bend <= most; bend += bendStep {
		for _, side := range [...]int{bend, -bend} {
			c := bow(from, to, side, fromRim, toRim)
			if cost := t.cost(c) + bend/8; cost < cheapest {
				best, cheapest = c, cost
			}
		}
	}
	for p := range best.points {
		t.raise(p, tileSize, 1)
	}
	return best
}

func (c *canvas) arrow(path curve, width int, dash string) {
	back := path.control.minus(path.to)
	neck, wing := path.to.plus(back.sized(16+5*width/2)), back.turned().sized(2*width+1)
	if path.to.minus(path.from).length() < cellSize/2 && dash == toFalse {
		dash = ` stroke-dasharray="13 14"` // or it would be a single dash
	}
	c.linef(`<path d="M%d %dQ%d %d %d %d" fill="none" stroke="currentColor" stroke-width="%d" stroke-linecap="round"%s/>`,
		path.from.x, path.from.y, path.control.x, path.control.y, neck.x, neck.y, width, dash)
	left, right := neck.plus(wing), neck.minus(wing)
	c.linef(`<path d="M%d %dL%d %dL%d %dz" fill="currentColor"/>`, path.to.x, path.to.y, left.x, left.y, right.x, right.y)
}
