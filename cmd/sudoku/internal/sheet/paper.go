package sheet

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Paper is the size of a page. The zero Paper leaves the choice of A4 or Letter to whoever prints.
type Paper struct{ Width, Height float64 }

// A4 is the paper of a book, unless it is given another.
var A4 = Paper{210, 297}

const (
	inch  = 25.4
	point = inch / 72

	leastSide, mostSide = 90, 1000

	margin      = 11
	innerMargin = 18 // The binding hides some of it.
)

var paperPattern = regexp.MustCompile(`^(\d*\.?\d+) *(in|mm|cm)? *[x×] *(\d*\.?\d+) *(in|mm|cm)$`)

// ParsePaper reads a name such as A5, or a size such as 6x9in.
func ParsePaper(name string) (Paper, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if p, ok := map[string]Paper{"a4": A4, "a5": {148, 210}, "letter": {8.5 * inch, 11 * inch}}[name]; ok {
		return p, nil
	}
	parts := paperPattern.FindStringSubmatch(name)
	if parts == nil || parts[2] != "" && parts[2] != parts[4] {
		return Paper{}, errors.New("want A4, A5, Letter, or a width and height with in, mm or cm, such as 6x9in")
	}
	unit := map[string]float64{"in": inch, "cm": 10, "mm": 1}[parts[4]]
	width, _ := strconv.ParseFloat(parts[1], 64) // A number out of range is refused below.
	height, _ := strconv.ParseFloat(parts[3], 64)
	p := Paper{width * unit, height * unit}
	if min(p.Width, p.Height) < leastSide || max(p.Width, p.Height) > mostSide {
		return Paper{}, fmt.Errorf("each side must be from %d to %d mm, which is %.2f to %.0f in", leastSide, mostSide, leastSide/inch+0.005, mostSide/inch)
	}
	return p, nil
}

// area returns the size of what lies within the margins.
func (p Paper) area() (width, height float64) {
	if p == (Paper{}) {
		return 186, 250 // Both A4 and Letter hold this within margins of 12 mm.
	}
	return p.Width - innerMargin - margin, p.Height - 2*margin
}
