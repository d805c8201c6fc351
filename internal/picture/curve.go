package picture

import "math"

func (p point) plus(q point) point  { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }
func (p point) turned() point       { return point{p.y, -p.x} }
func (p point) length() int         { return int(math.Sqrt(float64(p.x*p.x + p.y*p.y))) }

// sized returns p stretched to the given length, or the other way if that is negative.
func (p point) sized(length int) point {
	was := max(p.length(), 1)
	return point{p.x * length / was, p.y * length / was}
}

// A curve is a quadratic Bézier curve.
type curve struct{ from, control, to point }

// bow returns the curve between the rims of two marks. Its control point lies
// aside from the middle by bend.
func bow(from, to point, bend, fromRim, toRim int) curve {
	control := point{(from.x + to.x) / 2, (from.y + to.y) / 2}.plus(to.minus(from).turned().sized(bend))
	return curve{from.plus(control.minus(from).sized(fromRim)), control, to.plus(control.minus(to).sized(toRim))}
}

// at returns the point i/n of the way along.
func (c curve) at(i, n int) point {
	a, b, d := (n-i)*(n-i), 2*i*(n-i), i*i
	return point{(a*c.from.x + b*c.control.x + d*c.to.x) / (n * n), (a*c.from.y + b*c.control.y + d*c.to.y) / (n * n)}
}

// tileSize is the grain of a terrain.
const tileSize = 16

// A terrain holds the cost of drawing through each tile of the grid.
type terrain [gridSize / tileSize][gridSize / tileSize]int32

func (t *terrain) tile(p point) *int32 {
	if p.x < 0 || p.y < 0 || p.x >= gridSize || p.y >= gridSize {
		return nil
	}
	return &t[p.y/tileSize][p.x/tileSize]
}

// raise adds to the cost of the tiles round a point.
func (t *terrain) raise(centre point, radius int, cost int32) {
	for y := -radius; y <= radius; y += tileSize {
		for x := -radius; x <= radius; x += tileSize {
			if tile := t.tile(centre.plus(point{x, y})); tile != nil {
				*tile += cost
			}
		}
	}
}

// points yields about one point for each tile along the curve.
func (c curve) points(yield func(point) bool) {
	n := (c.control.minus(c.from).length()+c.to.minus(c.control).length())/tileSize + 1
	for i := range n + 1 {
		if !yield(c.at(i, n)) {
			return
		}
	}
}

func (t *terrain) cost(c curve) (sum int) {
	const offGrid = 40
	for p := range c.points {
		if tile := t.tile(p); tile != nil {
			sum += int(*tile)
		} else {
			sum += offGrid
		}
	}
	return sum
}
