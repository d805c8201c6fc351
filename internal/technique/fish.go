package technique

import (
	"fmt"
	"slices"

	"github.com/sudoku/sudoku/internal/logic"
)

// Fish. These two rows have their 4s in the same two columns, an X-wing. Each
// column gets its 4 from one of the rows, so there is none at any x. A swordfish
// has three lines each way and a jellyfish four.
//
//	. 4 . | . . . | . 4 .
//	  x   |       |   x
//	. 4 . | . . . | . 4 .

func findFish(n int) func(*Search) {
	return func(s *Search) { fish(s.pos, n, s.SkipMirrored, s.offerLock) }
}

// fish yields those of n lines, whether or not they remove anything.
func fish(p *logic.Position, n int, skipMirrored bool, yield func(logic.Lock) bool) {
	if fishIn(p, n, skipMirrored, logic.Columns, logic.Rows, yield) {
		fishIn(p, n, skipMirrored, logic.Rows, logic.Columns, yield)
	}
}

func fishIn(p *logic.Position, n int, skipMirrored bool, bases, covers logic.Unit, yield func(logic.Lock) bool) bool {
	// Fish are found digit by digit, but are due in the order of their base lines.
	type sighting struct {
		lines, crossing logic.Mask
		digit           int
	}
	seen := make([]sighting, 0, 32)
	for digit := range 9 {
		if others := 9 - p.Placed(digit) - n; others <= 0 || skipMirrored && others < n {
			continue
		}
		lines := chooser{bits: n}
		for i := range 9 {
			lines.offer(i, p.Marks[(bases+logic.Unit(i)).Slot(digit)])
		}
		lines.choose(n, 0, func(lines, crossing logic.Mask) bool {
			seen = append(seen, sighting{lines, crossing, digit})
			return true
		})
	}
	slices.SortStableFunc(seen, func(x, y sighting) int { return int(x.lines) - int(y.lines) })
	for _, f := range seen {
		base := func(i int) logic.Slot { return (bases + logic.Unit(i)).Slot(f.digit) }
		cover := func(i int) logic.Slot { return (covers + logic.Unit(i)).Slot(f.digit) }
		if !yield(logic.NewLock(f.lines, f.crossing, base, cover)) {
			return false
		}
	}
	return true
}

func sayFish(s *logic.Step) string {
	n := len(s.Units) / 2
	if n < 2 || len(s.Units) != 2*n || len(digits(s.Pattern)) != 1 ||
		len(distinct(s.Units[:n], unitKind)) != 1 || len(distinct(s.Units[n:], unitKind)) != 1 {
		return ""
	}
	return fmt.Sprintf("%s have room for %s only in %s; each needs %s, which uses up the %[2]ss of %[5]s",
		linesName(s.Units[:n]), digitName(s.Pattern[0]), linesName(s.Units[n:]), aDigit(s.Pattern[0]), allOf(n, unitKind(s.Units[n])+"s"))
}

// fishNames has the fish of two, three and four lines.
var fishNames = [...]struct{ spoken, written string }{2: {"an X-wing", "X-Wing"}, 3: {"a swordfish", "Swordfish"}, 4: {"a jellyfish", "Jellyfish"}}

func nudgeFish(s *logic.Step) string {
	n := len(s.Units) / 2
	if sayFish(s) == "" || n >= len(fishNames) {
		return ""
	}
	return lookFor(fishNames[n].spoken, s.Pattern, unitsName(s.Units[:n]))
}

func noteFish(s *logic.Step) string {
	n := len(s.Units) / 2
	if sayFish(s) == "" || n >= len(fishNames) {
		return ""
	}
	return titled(fishNames[n].written, "("+noteDigits(s.Pattern)+")"+noteUnits(s.Units[:n])+`\`+noteUnits(s.Units[n:]))
}
