package technique

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/logic"
)

// Turbot fish: chains of two strong links for one digit; see links.go. In each picture
// a and b are the only places for the digit in one unit, and c and d in another. As b
// sees c, one of a and d has the digit, and x, which sees both, does not.
//
//	skyscraper        two-string kite    empty rectangle
//	a . . | . x .     . b . | . a .      . d . | . . .
//	. x . | . d .     c . . | . . .      c c c | . b .
//	------+------     ------+------      . d . | . . .
//	b . . | . c .     d . . | . x .      ------+------
//	                                     . x . | . a .
//
// A skyscraper has parallel lines, and a kite a row and a column that meet in a box. An
// empty rectangle has a line, and a box whose places all lie in one row and one column.
// A dual step is two kites or two empty rectangles that turn on the same cells of a box.

// A turbot is a chain of two strong links.
type turbot [2]strongLink

// A turbotShape picks the chains that go by one name.
type turbotShape struct {
	first  logic.Unit // the units from here on may hold its links
	groups bool
	fits   func(a, b *strongLink) bool
	hinge  func(t *turbot) logic.CellSet // what the halves of a dual share; nil if it has none
}

var (
	skyscraper = turbotShape{first: logic.Columns, fits: func(a, b *strongLink) bool {
		return kindOf(a) == kindOf(b) && inLine(a.to.cells.Or(b.from.cells)) && !inLine(a.from.cells.Or(b.to.cells))
	}}

	kite = turbotShape{
		first: logic.Columns, groups: true,
		fits: func(a, b *strongLink) bool {
			box := boxOf(a.to.cells)
			return kindOf(a) != kindOf(b) && b.from.cells.Within(box) && !a.from.cells.Or(b.to.cells).Meets(box)
		},
		hinge: func(t *turbot) logic.CellSet { return t[0].to.cells.Or(t[1].from.cells) },
	}

	turbotFish = turbotShape{fits: func(_, _ *strongLink) bool { return true }}

	emptyRectangle = turbotShape{
		groups: true,
		fits: func(line, box *strongLink) bool {
			if kindOf(line) == logic.Boxes || kindOf(box) != logic.Boxes || line.slot.Unit().Cells().Meets(box.slot.Unit().Cells()) {
				return false
			}
			// The far arm of the cross runs the same way as the line, and the near arm across it.
			along, _ := sharedUnit(box.to.cells)
			return !inLine(box.from.cells.Or(box.to.cells)) && (!box.to.cells.Several() || along.Kind() == kindOf(line))
		},
		hinge: func(t *turbot) logic.CellSet { return t[1].from.cells.Or(t[1].to.cells) },
	}
)

func kindOf(l *strongLink) logic.Unit { return l.slot.Unit().Kind() }

func inLine(cells logic.CellSet) bool {
	u, _ := sharedUnit(cells)
	return u.Kind() != logic.Boxes
}

func boxOf(cells logic.CellSet) logic.CellSet { return logic.UnitsOf(cells.First())[0].Cells() }

func (t *turbot) victims() logic.CellSet { return t[0].from.sees.And(t[1].to.sees) }

func findTurbots(shape *turbotShape) func(*Search) {
	return func(s *Search) {
		var found []turbot
		links := make([]strongLink, 0, 32)
		for digit := range 9 {
			links = appendUnitLinks(links[:0], s.pos, digit, shape.first, shape.groups)
			found = shape.appendTurbots(found, links)
		}
		slices.SortStableFunc(found, func(x, y turbot) int { return x.size() - y.size() })
		for i := range found {
			if !shape.offer(s, found[i:i+1]) {
				return
			}
		}
		for i := 0; i < len(found) && shape.hinge != nil; i++ {
			for j := range i {
				x, y := &found[j], &found[i]
				if x[0].from.digit == y[0].from.digit && shape.hinge(x) == shape.hinge(y) && !x.victims().Meets(y.victims()) &&
					!shape.offer(s, []turbot{*x, *y}) {
					return
				}
			}
		}
	}
}

func (t *turbot) size() int {
	return t[0].from.cells.Or(t[0].to.cells).Or(t[1].from.cells).Or(t[1].to.cells).Len()
}

func (shape *turbotShape) appendTurbots(found []turbot, links []strongLink) []turbot {
	try := func(a, b, c, d *node, i, j int) {
		if !b.excludes(c) || !a.sees.Meets(d.sees) || a.cells.Or(b.cells).Meets(c.cells.Or(d.cells)) {
			return
		}
		t := turbot{{*a, *b, links[i].slot}, {*c, *d, links[j].slot}}
		if !shape.fits(&t[0], &t[1]) {
			if t = (turbot{t[1].reversed(), t[0].reversed()}); !shape.fits(&t[0], &t[1]) {
				return
			}
		}
		found = append(found, t)
	}
	for i := range links {
		for j := i + 1; j < len(links); j++ {
			x, y := &links[i], &links[j]
			try(&x.from, &x.to, &y.from, &y.to, i, j)
			try(&x.from, &x.to, &y.to, &y.from, i, j)
			try(&x.to, &x.from, &y.from, &y.to, i, j)
			try(&x.to, &x.from, &y.to, &y.from, i, j)
		}
	}
	return found
}

// offer offers one turbot, or the two of a dual.
func (shape *turbotShape) offer(s *Search, turbots []turbot) bool {
	switch {
	case len(turbots) > 1:
		s.begin(Dual)
	case shape == &emptyRectangle: // its box has groups as a rule
		s.begin("")
	default:
		s.begin(groupedDetail(turbots[0][:]))
	}
	var victims logic.CellSet
	for i := range turbots {
		victims = victims.Or(turbots[i].victims())
		s.citeChain(turbots[i][:], false)
	}
	s.strike(victims, 1<<turbots[0][0].from.digit)
	return s.offer()
}

func sayTurbots(s *logic.Step) string {
	var told []string
	for _, chain := range openChains(s) {
		l := chain.links
		if len(l) != 4 || chain.loop || !l[1].InUnit || !l[2].InUnit || !l[3].InUnit {
			return ""
		}
		places := func(i int) string { return and(cells(candidatesOf(l[i], l[i+1]))) }
		own, _ := split(s.Remove, within(logic.CellsOf(candidatesOf(l[0], l[3])).SeenByAll()))
		told = append(told, fmt.Sprintf("%s has room for %s only in %s, and %s only in %s; %s lie in %s, so at most one is %[2]s; hence %[8]s",
			unitName(l[1].Unit), digitName(l[0].Candidate), places(0), unitName(l[3].Unit), places(2),
			places(1), unitName(l[2].Unit), either(l[0], l[3])+bothEnds(&logic.Step{Remove: own}, l[0], l[3])))
	}
	return strings.Join(told, "; likewise ")
}

// nudgeTurbots takes the shape's name with its article.
func nudgeTurbots(name string) func(*logic.Step) string {
	return func(s *logic.Step) string {
		if sayTurbots(s) == "" {
			return ""
		}
		return lookFor(name, s.Chains[0][0].Candidates(), unitsName(s.Units))
	}
}
