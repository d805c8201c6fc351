package scan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

// A mix writes grids in one random combination of the accepted forms.
type mix struct {
	*rand.Rand
	separator, blank, number, quote string
	unclear                         bool // the text may have a second reading
	wholeLines                      bool // a line may hold a whole grid
	standIn                         bool // a header or padding could pass for a row
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (m *mix) sometimes() bool { return m.IntN(4) == 0 }
func (m *mix) delimited() bool { return strings.ContainsAny(m.separator, ",;\t") }
func (m *mix) bare() bool      { return strings.TrimSpace(m.blank) == "" }

func newMix(r *rand.Rand) *mix {
	m := &mix{Rand: r, separator: pick(r, ",", ",", ", ", ";", "\t", " ", "  ", ""), number: "%d"}
	blanks := []string{"0", ".", "_", "-", "x", "*"}
	if m.separator != "" {
		blanks = append(blanks, "NA", "NaN", "<NA>", "None", "0.0")
		m.number = pick(r, "%d", "%d", "%d.0", "%d.", "%d.000000000000000000e+00")
		m.quote = pick(r, "", "", `"`)
	}
	if m.blank = pick(r, blanks...); m.delimited() && r.IntN(2) == 0 {
		m.blank = pick(r, "", "", " ")
	}
	return m
}

func (m *mix) cells(digits []uint8) []string {
	cells := make([]string, len(digits))
	for i, d := range digits {
		if cells[i] = m.blank; d != 0 {
			cells[i] = fmt.Sprintf(m.number, d)
		}
	}
	return cells
}

func (m *mix) line(fields []string) string {
	return m.quote + strings.Join(fields, m.quote+m.separator+m.quote) + m.quote
}

func (m *mix) title() []string {
	return pick(m.Rand, nil, nil, []string{"Puzzle 12 from 3 March"}, []string{"# easy, 2019"}, []string{"Grille n°7", ""}, []string{"Grid 01"})
}

// sheet writes nine rows each, with headers, labels and padding.
func (m *mix) sheet(grids []Grid) []string {
	var label, header string
	var left, right, above, below int
	if m.separator != "" {
		label = pick(m.Rand, "", "", "", "0", "1", "A", "r1")
		header = pick(m.Rand, "", "", "0", "1", "A", "V1")
	}
	if m.delimited() && m.sometimes() {
		left, right = m.IntN(3), m.IntN(3)
	}
	if m.delimited() && m.sometimes() {
		above, below = m.IntN(3), m.IntN(12)
	}
	width := left + min(len(label), 1) + 9 + right
	pad := func(first string, cells []string) string {
		if label != "" && (first != "" || m.delimited()) {
			cells = slices.Insert(cells, 0, first)
		}
		return m.line(slices.Concat(make([]string, left), cells, make([]string, right)))
	}
	filler := m.line(make([]string, width))
	every := pick(m.Rand, 9, 9, 9, 3, 1)
	if above+below > 0 {
		every = 9
	}
	divider := pick(m.Rand, nil, []string{""}, []string{"", ""}, []string{"Next one"})
	if m.delimited() && every == 9 && m.sometimes() {
		divider = []string{filler}
	}
	m.standIn = (header == "0" || header == "1") && label == "" || m.bare() && (above+below > 0 || slices.Contains(divider, filler))
	lines := append(m.title(), slices.Repeat([]string{filler}, above)...)
	if header != "" {
		lines = append(lines, pad("", series(header)))
	}
	for i, g := range grids {
		if i > 0 {
			lines = append(lines, divider...)
		}
		for r := range g {
			lines = append(lines, pad(series(label)[r], m.cells(g[r][:])))
			if (r+1)%every == 0 && every < 9 {
				lines = append(lines, "")
			}
		}
		m.noteEdges(g, left+right > 0, above+below > 0 || len(divider) == 1 && divider[0] == filler, label)
	}
	return append(lines, slices.Repeat([]string{filler}, below)...)
}

// noteEdges marks the mix as unclear where padding meets an empty edge of g.
func (m *mix) noteEdges(g Grid, sides, ends bool, label string) {
	var left, right [9]uint8
	emptyRows := 0
	for r := range g {
		if left[r], right[r] = g[r][0], g[r][8]; g[r] == [9]uint8{} {
			emptyRows++
		}
	}
	var none [9]uint8
	if m.bare() && (sides && (left == none || right == none) || ends && label == "" && (g[0] == none || g[8] == none)) {
		m.unclear = true
	}
	m.unclear = m.unclear || emptyRows > 4 || m.bare() && label == "1" && right == none
}

func series(first string) []string {
	names := make([]string, 9)
	for i := range names {
		if last := len(first) - 1; last >= 0 {
			names[i] = first[:last] + string(first[last]+byte(i))
		}
	}
	return names
}

func (m *mix) drawing(grids []Grid) []string {
	style := pick(m.Rand,
		[2]string{"# # # | # # # | # # #", "------+-------+------"}, [2]string{"|###|###|###|", "|---+---+---|"},
		[2]string{"│ # # # │ # # # │ # # # │", "├───────┼───────┼───────┤"}, [2]string{"| # | # | # | # | # | # | # | # | # |", "+===+===+"})
	m.blank, m.number = pick(m.Rand, "0", ".", "_", "-", " "), "%d"
	lines := m.title()
	for _, g := range grids {
		for r := range g {
			text := style[0]
			for _, cell := range m.cells(g[r][:]) {
				text = strings.Replace(text, "#", cell, 1)
			}
			if lines = append(lines, text); r == 2 || r == 5 {
				lines = append(lines, style[1])
			}
		}
		lines = append(lines, "")
	}
	return lines
}

func (m *mix) table(grids []Grid) []string {
	spread := m.separator != "" && m.sometimes()
	if !spread {
		m.blank, m.number = pick(m.Rand, "0", ".", "_", "-", "x", "*"), "%d"
	}
	if m.separator == "" {
		m.separator = ":"
	}
	m.wholeLines = true
	before, after := m.sometimes(), m.sometimes()
	around := func(first, last string, fields ...string) string {
		if before {
			fields = slices.Insert(fields, 0, first)
		}
		if after {
			fields = append(fields, last)
		}
		return m.line(fields)
	}
	lines := m.title()
	if !spread && m.sometimes() {
		lines = append(lines, around("id", "rating", pick(m.Rand, "puzzle", "Quizzes", "data")))
	}
	for i, g := range grids {
		var cells []string
		for r := range g {
			cells = append(cells, m.cells(g[r][:])...)
		}
		if !spread {
			cells = []string{strings.Join(cells, "")}
		}
		lines = append(lines, around("p"+strconv.Itoa(i), "2.5", cells...))
	}
	return lines
}

func (m *mix) lists(grids []Grid) []string {
	m.blank, m.separator = pick(m.Rand, "0", "null", "None", "nan", `"."`, `''`), pick(m.Rand, ",", ", ", " ")
	brackets, newline := pick(m.Rand, "[]", "[]", "{}", "()"), pick(m.Rand, "", "\n  ")
	m.wholeLines = newline == ""
	wrap := func(items []string, gap string) string {
		return brackets[:1] + strings.Join(items, m.separator+gap) + brackets[1:]
	}
	var texts []string
	for _, g := range grids {
		var rows []string
		for r := range g {
			rows = append(rows, wrap(m.cells(g[r][:]), ""))
		}
		texts = append(texts, wrap(rows, newline))
	}
	if m.sometimes() {
		texts = []string{wrap(texts, newline)}
	}
	return append(m.title(), strings.Split(pick(m.Rand, "", "board = ")+strings.Join(texts, "\n"), "\n")...)
}

func (m *mix) write(grids []Grid) []string {
	return pick(m.Rand, m.sheet, m.sheet, m.sheet, m.drawing, m.table, m.lists)(grids)
}

func (m *mix) encode(lines []string) string {
	end := pick(m.Rand, "\n", "\r\n", "\r")
	text := pick(m.Rand, "", "", end) + strings.Join(lines, end) + pick(m.Rand, end, end, "", end+end)
	return pick(m.Rand, text, text, "\ufeff"+text, wide("\ufeff"+text, false), wide("\ufeff"+text, true))
}

// drawGrids draws grids whose edges are often empty, since padding is then hardest to tell.
func drawGrids(solved Grid, r *rand.Rand) []Grid {
	grids := make([]Grid, pick(r, 1, 1, 2, 3))
	for i := range grids {
		g, share := sudokutest.Shuffle(solved, r), pick(r, 0.15, 0.3, 0.3, 0.5, 1)
		row, column := pick(r, -1, -1, -1, 0, 4, 8), pick(r, -1, -1, -1, 0, 8)
		for c := range 81 {
			if r.Float64() > share || c/9 == row || c%9 == column {
				g[c/9][c%9] = 0
			}
		}
		grids[i] = g
	}
	return grids
}

type fataler interface {
	Fatalf(format string, args ...any)
}

// checkMany checks a property several times for each solved grid that is drawn.
func checkMany(t *testing.T, times int, property func(fataler, Grid, *rand.Rand)) {
	rapid.Check(t, func(t *rapid.T) {
		solved, r := sudokutest.Solved(t), sudokutest.Rand(t)
		for range times {
			property(t, solved, r)
		}
	})
}

func checkMix(t fataler, solved Grid, r *rand.Rand) {
	m, grids := newMix(r), drawGrids(solved, r)
	lines := m.write(grids)
	scanner, next := New(strings.NewReader(m.encode(lines))), 0
	for r, err := scanner.Next(); err == nil; r, err = scanner.Next() {
		switch skipped := slices.Index(grids[next:], r.Grid); {
		case r.Fault != nil && !m.unclear:
			t.Fatalf("refused, %+v:\n%s", r.Fault, strings.Join(lines, "\n"))
		case r.Fault == nil && skipped < 0:
			t.Fatalf("misread as %s:\n%s", sudokutest.Line(r.Grid), strings.Join(lines, "\n"))
		case r.Fault == nil:
			next += skipped + 1
		}
	}
	if next < len(grids) && !m.unclear {
		t.Fatalf("read %d grids of %d:\n%s", next, len(grids), strings.Join(lines, "\n"))
	}
}

func TestAnyMixIsReadRightOrRefused(t *testing.T) { checkMany(t, 20, checkMix) }

// A letter in place of a digit must cost its own grid, and change no other.
func TestASlipIsAlwaysReported(t *testing.T) { checkMany(t, 10, checkSlip) }

func checkSlip(t fataler, solved Grid, r *rand.Rand) {
	m, grids := newMix(r), drawGrids(solved, r)
	spoilt := slices.Clone(grids)
	spoilt[r.IntN(len(grids))][r.IntN(9)][r.IntN(9)] = 77
	text := replace(strings.Join(m.write(spoilt), "\n"), "77", pick(r, "l", "O", "?"))
	scanner, faults := New(strings.NewReader(text)), 0
	for record, err := scanner.Next(); err == nil; record, err = scanner.Next() {
		if record.Fault != nil {
			faults++
		} else if !slices.Contains(spoilt, record.Grid) {
			t.Fatalf("misread as %s:\n%s", sudokutest.Line(record.Grid), text)
		}
	}
	if faults == 0 {
		t.Fatalf("no fault in:\n%s", text)
	}
}
