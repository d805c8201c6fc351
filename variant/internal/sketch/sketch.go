// Package sketch writes the shapes of a puzzle's picture as SVG elements. It styles by
// attributes alone, so that pictures in one page cannot affect each other.
package sketch

import (
	"bytes"
	"fmt"
	"math"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/picture"
)

// Side is the side of a cell. The grid's top left corner is the origin.
const Side = 100

// A Point is a place, or the way from one to another.
type Point struct{ X, Y int }

// Centre returns the point in the middle of the cells, of which there must be one.
func Centre(cells ...sudoku.Cell) (at Point) {
	for _, c := range cells {
		at = at.Plus(c.Col*Side+Side/2, c.Row*Side+Side/2)
	}
	return Point{at.X / len(cells), at.Y / len(cells)}
}

// Centres returns the centre of each cell.
func Centres(cells []sudoku.Cell) []Point {
	points := make([]Point, len(cells))
	for i, c := range cells {
		points[i] = Centre(c)
	}
	return points
}

// Plus returns the point so far to the right and down.
func (p Point) Plus(x, y int) Point { return Point{p.X + x, p.Y + y} }

// Toward returns the point that lies a distance from p on the way to q.
func (p Point) Toward(q Point, distance int) Point {
	x, y := q.X-p.X, q.Y-p.Y
	length := max(1, int(math.Sqrt(float64(x)*float64(x)+float64(y)*float64(y))))
	return p.Plus(x*distance/length, y*distance/length)
}

// A Pen is the attributes that style a shape.
type Pen string

// Fill is for a shape without an edge.
func Fill(colour string) Pen { return Shape(colour, "none", 0) }

// Stroke is for a line with round ends.
func Stroke(colour string, width int) Pen { return Shape("none", colour, width) }

// Shape is for a filled shape with an edge.
func Shape(fill, edge string, width int) Pen {
	return Pen(fmt.Sprintf(`fill="%s" stroke="%s" stroke-width="%d"`, fill, edge, width))
}

// Dashed returns p with gaps. A dash of 0 is a dot.
func (p Pen) Dashed(dash, gap int) Pen {
	return p + Pen(fmt.Sprintf(` stroke-dasharray="%d %d"`, dash, gap))
}

// Barred is Dashed with square ends, so that a short dash of a wide pen is a bar across the line.
func (p Pen) Barred(bar, gap int) Pen { return p.Dashed(bar, gap) + ` stroke-linecap="butt"` }

// A Layer collects elements, from the back to the front.
type Layer struct{ bytes.Buffer }

// Addf adds an element.
func (l *Layer) Addf(format string, args ...any) { fmt.Fprintf(l, format+"\n", args...) }

// Path adds a shape in SVG's path notation.
func (l *Layer) Path(pen Pen, path string) { l.Addf(`<path d="%s" %s/>`, path, pen) }

// Line joins the points. One alone is a dot.
func (l *Layer) Line(pen Pen, points ...Point) {
	if len(points) == 0 {
		return
	}
	path := fmt.Appendf(nil, "M%d %d", points[0].X, points[0].Y)
	for _, p := range points[min(1, len(points)-1):] {
		path = fmt.Appendf(path, "L%d %d", p.X, p.Y)
	}
	l.Path(pen, string(path))
}

// Circle adds a circle.
func (l *Layer) Circle(pen Pen, at Point, radius int) {
	l.Addf(`<circle cx="%d" cy="%d" r="%d" %s/>`, at.X, at.Y, radius, pen)
}

// Box adds a rectangle round a point.
func (l *Layer) Box(pen Pen, at Point, width, height int) {
	l.Addf(`<rect x="%d" y="%d" width="%d" height="%d" %s/>`, at.X-width/2, at.Y-height/2, width, height, pen)
}

// Chevron adds the head of an arrow that comes from a point and ends at tip.
func (l *Layer) Chevron(pen Pen, from, tip Point, length int) {
	base := tip.Toward(from, length)
	x, y := base.X-tip.X, base.Y-tip.Y
	l.Line(pen, base.Plus(-y, x), tip, base.Plus(y, -x))
}

// Text centres any text on a point. It places the baseline itself, since not every
// renderer knows dominant-baseline.
func (l *Layer) Text(pen Pen, at Point, font int, text string) {
	l.Addf(`<text x="%d" y="%d" font-size="%d" %s>%s</text>`, at.X, at.Y+font*36/100, font, pen, picture.Escape(text))
}

// Outline adds the edge of a set of cells, drawn so far inside it.
func (l *Layer) Outline(pen Pen, cells []sudoku.Cell, inset int) {
	inside := map[Point]bool{}
	for _, c := range cells {
		inside[Centre(c)] = true
	}
	var path []byte
	for _, c := range cells {
		for _, out := range []Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
			step := func(p Point, along, outward int) Point {
				return p.Plus(out.X*outward-out.Y*along, out.Y*outward+out.X*along)
			}
			onEdge := func(p Point) bool { return inside[p] && !inside[step(p, 0, Side)] }
			// An edge stops short at an outer corner, and runs on at an inner one.
			end := func(p Point, way int) Point {
				if inside[step(p, way*Side, 0)] {
					return step(p, way*(Side/2+inset), Side/2-inset)
				}
				return step(p, way*(Side/2-inset), Side/2-inset)
			}
			first, last := Centre(c), Centre(c)
			if !onEdge(first) || onEdge(step(first, -Side, 0)) {
				continue
			}
			for onEdge(step(last, Side, 0)) {
				last = step(last, Side, 0)
			}
			from, to := end(first, -1), end(last, 1)
			path = fmt.Appendf(path, "M%d %dL%d %d", from.X, from.Y, to.X, to.Y)
		}
	}
	if path != nil {
		l.Path(pen, string(path))
	}
}
