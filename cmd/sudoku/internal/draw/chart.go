package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// Spell returns the digits in p's symbols.
func Spell(p variant.Puzzle, digits ...uint8) []string {
	return strings.Split(strings.TrimSuffix(p.Format(variant.Grid{digits}), "\n"), ",")
}

// Possible draws the digits that each cell of p can have, with the clues in brackets.
func Possible(p variant.Puzzle, digits [][][]uint8, color bool) string {
	return chart(p, color, func(c sudoku.Cell) entry {
		switch own := digits[c.Row][c.Col]; {
		case p.Clues[c.Row][c.Col] != 0:
			return clueEntry(p, c)
		case len(own) == 1:
			return entry{Spell(p, own...), cyan}
		default:
			return entry{lines: listDigits(p, own)}
		}
	})
}

// listDigits returns the lines in which a chart shows some digits. There is at least one.
func listDigits(p variant.Puzzle, digits []uint8) []string {
	const widest = 14
	switch size := len(p.Clues); {
	case len(digits) == 0:
		return []string{""}
	case len(digits) == size:
		return []string{"(all)"}
	case (size <= 9 || p.Symbols != "") && !strings.Contains(p.Symbols, ","): // Each is one character.
		return text.Wrap(strings.Join(Spell(p, digits...), ""), widest)
	}
	list := strings.Join(text.Wrap(withRanges(p, digits), widest-1), ",\n")
	return strings.Split(strings.ReplaceAll(list, " ", ","), "\n")
}

// withRanges gives "1 2 5-9 12".
func withRanges(p variant.Puzzle, digits []uint8) string {
	var words []string
	for symbols := Spell(p, digits...); len(digits) > 0; {
		n := 1
		for n < len(digits) && int(digits[n]) == int(digits[0])+n {
			n++
		}
		if n > 2 {
			words = append(words, symbols[0]+"-"+symbols[n-1])
		} else {
			words = append(words, symbols[:n]...)
		}
		digits, symbols = digits[n:], symbols[n:]
	}
	return strings.Join(words, " ")
}

// VariantSteps is [Steps] for a board of p. What a step removes stands below what it leaves.
func VariantSteps(p variant.Puzzle, b *variant.Board, steps []variant.Step, pencil, color bool) string {
	const red, green, yellow = "\x1b[1;31m", "\x1b[1;32m", "\x1b[1;33m"
	var all variant.Step
	for _, step := range steps {
		all.Place, all.Remove = append(all.Place, step.Place...), append(all.Remove, step.Remove...)
	}
	if len(steps) == 1 {
		all = steps[0]
	}
	digitsIn := func(list []sudoku.Candidate, c sudoku.Cell) (digits []uint8) {
		for _, candidate := range list {
			if candidate.Cell == c {
				digits = append(digits, candidate.Digit)
			}
		}
		return slices.Sorted(slices.Values(digits))
	}
	g, used := b.Grid(), signs{placed: all.Place != nil, removed: all.Remove != nil, blocker: all.Blockers != nil}
	board := chart(p, color, func(c sudoku.Cell) entry {
		e, removed, kept := entry{[]string{"."}, cyan}, digitsIn(all.Remove, c), b.Candidates(c)
		switch placed := digitsIn(all.Place, c); {
		case placed != nil:
			return entry{[]string{">" + Spell(p, placed...)[0] + "<"}, green}
		case digitsIn(all.Blockers, c) != nil:
			return entry{[]string{"#" + Spell(p, g[c.Row][c.Col])[0]}, yellow}
		case g[c.Row][c.Col] != 0:
			e = entry{Spell(p, g[c.Row][c.Col]), bold}
		case pencil:
			kept = slices.DeleteFunc(kept, func(d uint8) bool { return slices.Contains(removed, d) })
			if e.lines = listDigits(p, kept); len(kept) == 1 {
				e.lines[0], used.lone = "("+e.lines[0]+")", true
			}
		}
		sign := " "
		if slices.Contains(all.Cells, c) {
			sign, e.style, used.cited = "*", yellow, true
		}
		if e.lines[0] = sign + e.lines[0]; removed != nil {
			lines := listDigits(p, removed)
			lines[0] = "-" + lines[0]
			e.lines, e.style = append(e.lines, lines...), red
		}
		return e
	})
	return board + used.key()
}

// Regions draws the number of each cell's region, or nothing if the other charts show the regions.
func Regions(p variant.Puzzle) string {
	size := len(p.Clues)
	if rows, _ := boxShape(p); rows < size || !slices.ContainsFunc(p.Regions, func(row []uint8) bool { return slices.Max(row) > 0 }) {
		return ""
	}
	return chart(p, false, func(c sudoku.Cell) entry {
		if region := p.Regions[c.Row][c.Col]; region != 0 {
			return entry{lines: []string{fmt.Sprint(" ", region)}}
		}
		return entry{lines: []string{" ."}}
	})
}

// Places draws only some of p's clues, and a star in each of the other cells given.
func Places(p variant.Puzzle, clues, starred []sudoku.Cell, color bool) string {
	return chart(p, color, func(c sudoku.Cell) entry {
		switch {
		case slices.Contains(clues, c):
			return clueEntry(p, c)
		case slices.Contains(starred, c):
			return entry{[]string{" * "}, cyan}
		}
		return entry{lines: []string{" . "}}
	})
}

// An entry is what a chart shows in one cell.
type entry struct {
	lines []string
	style string // an escape sequence
}

func clueEntry(p variant.Puzzle, c sudoku.Cell) entry {
	return entry{[]string{"[" + Spell(p, p.Clues[c.Row][c.Col])[0] + "]"}, bold}
}

// pageWidth is enough for any 9x9.
const pageWidth = 100

// chart draws p's board with its rows and columns named. One that is too wide for a page comes
// in several parts, one below the other.
func chart(p variant.Puzzle, color bool, at func(sudoku.Cell) entry) string {
	size := len(p.Clues)
	t := table{color: color, widths: make([]int, size), entries: make([][]entry, size)}
	t.boxHeight, t.boxWidth = boxShape(p)
	for row := range size {
		for col := range size {
			e := at(sudoku.Cell{Row: row, Col: col})
			t.entries[row] = append(t.entries[row], e)
			for _, line := range append(e.lines, columnName(col)) {
				t.widths[col] = max(t.widths[col], text.Width(line))
			}
		}
	}
	for from := 0; from < size; {
		to := from + 1
		for to < size && text.Width(t.border(from, to+1, "┌┬┐")) <= pageWidth {
			to++
		}
		if whole := to - to%t.boxWidth; whole > from {
			to = whole
		}
		t.draw(from, to)
		from = to
	}
	return t.out.String()
}

func columnName(col int) string { return fmt.Sprint("c", col+1) }

// A table is a chart being drawn.
type table struct {
	entries             [][]entry
	widths              []int // by column
	boxHeight, boxWidth int
	color               bool
	out                 strings.Builder
}

// line returns the columns from one up to another. Each has its text and a gap, and there
// is a joint at the left, between boxes, and at the right.
func (t *table) line(label string, from, to int, joints, gap string, cell func(col int) string) string {
	joint := strings.Split(joints, "")
	line := fmt.Sprintf("%*s", len(columnName(len(t.widths)-1)), label) + joint[0] + gap
	for col := from; col < to; col++ {
		if col > from && col%t.boxWidth == 0 {
			line += joint[1] + gap
		}
		line += cell(col) + gap
	}
	return strings.TrimRight(line+joint[2], " ")
}

func (t *table) border(from, to int, joints string) string {
	return t.line("", from, to, joints, "─", func(col int) string { return strings.Repeat("─", t.widths[col]) })
}

// pad returns a line of an entry, as wide as its column.
func (t *table) pad(e entry, line, col int) string {
	var own string
	if line < len(e.lines) {
		own = e.lines[line]
	}
	room := strings.Repeat(" ", t.widths[col]-text.Width(own))
	if t.color && e.style != "" && own != "" {
		own = e.style + own + plain
	}
	return own + room
}

func (t *table) draw(from, to int) {
	put := func(line string) { t.out.WriteString(line + "\n") }
	put(t.line("", from, to, "   ", " ", func(col int) string { return t.pad(entry{lines: []string{columnName(col)}}, 0, col) }))
	put(t.border(from, to, "┌┬┐"))
	for row, entries := range t.entries {
		if row > 0 && row%t.boxHeight == 0 {
			put(t.border(from, to, "├┼┤"))
		}
		tallest := slices.MaxFunc(entries[from:to], func(a, b entry) int { return len(a.lines) - len(b.lines) })
		for line, label := 0, fmt.Sprint("r", row+1); line < len(tallest.lines); line, label = line+1, "" {
			put(t.line(label, from, to, "│││", " ", func(col int) string { return t.pad(entries[col], line, col) }))
		}
	}
	put(t.border(from, to, "└┴┘"))
}
