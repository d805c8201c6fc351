package scan

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

// A file is text and the grids that were written to it.
type file struct {
	lines []string
	grids []Grid
}

// drawPuzzles draws grids with as many clues as puzzles have.
func drawPuzzles(solved Grid, r *rand.Rand) []Grid {
	grids := make([]Grid, pick(r, 1, 2, 3, 4))
	for i := range grids {
		grids[i] = sudokutest.Shuffle(solved, r)
		for _, c := range r.Perm(81)[pick(r, 17, 24, 24, 30, 45):] {
			grids[i][c/9][c%9] = 0
		}
	}
	return grids
}

// drawFile writes puzzles in a form that has one reading.
func drawFile(solved Grid, r *rand.Rand) (file, *mix) {
	for {
		m, grids := newMix(r), drawPuzzles(solved, r)
		if lines := m.write(grids); !m.unclear {
			// Where an outer row is drawn as padding is, a row too many can take its place.
			m.standIn = m.standIn || slices.ContainsFunc(grids, func(g Grid) bool { return g[0] == [9]uint8{} || g[8] == [9]uint8{} })
			return file{lines, grids}, m
		}
	}
}

// Each damage changes one place in the lines, and reports false if what it did leaves
// a sound file with other grids in it, as losing a line that is a whole puzzle does.
var damages = map[string]func(m *mix, lines []string, i int) ([]string, bool){
	"lose a newline": func(m *mix, lines []string, i int) ([]string, bool) {
		if i+1 == len(lines) {
			return nil, false
		}
		sound := m.commentsOut(lines[i], lines[i+1])
		return slices.Replace(lines, i, i+2, lines[i]+lines[i+1]), !sound
	},
	"lose a row": func(m *mix, lines []string, i int) ([]string, bool) {
		sound := m.wholeLines || m.standIn
		return slices.Delete(lines, i, i+1), !sound
	},
	"repeat a row": func(m *mix, lines []string, i int) ([]string, bool) {
		return slices.Insert(lines, i, lines[i]), !m.wholeLines && !m.standIn
	},
	"add a quote": func(m *mix, lines []string, i int) ([]string, bool) {
		for range pick(m.Rand, 1, 1, 2) {
			at := pick(m.Rand, 0, len(lines[i]), m.IntN(len(lines[i])+1))
			lines[i], i = lines[i][:at]+`"`+lines[i][at:], m.IntN(len(lines))
		}
		return lines, true
	},
	"mistype a cell": func(m *mix, lines []string, i int) ([]string, bool) {
		at := m.IntN(len(lines[i]) + 1)
		if at = clueDigits.find(lines[i], at); at == len(lines[i]) {
			return nil, false
		}
		lines[i] = lines[i][:at] + pick(m.Rand, "l", "O", "?", "é", "#", "/", "%", "q7", "77", "35", "one") + lines[i][at+1:]
		return lines, true
	},
	"break a line": func(m *mix, lines []string, i int) ([]string, bool) {
		at := m.IntN(len(lines[i]) + 1)
		return slices.Replace(lines, i, i+1, lines[i][:at], lines[i][at:]), !m.standIn
	},
}

// commentsOut reports whether the two lines together are a comment that quotes a list or a labelled puzzle.
func (m *mix) commentsOut(line, next string) bool {
	return hasPrefix(line, "#") && (strings.ContainsAny(next, "[{(") || !m.delimited() && hasPrefix(next, "p", `"p`))
}

// checkFile wants the right grids or a fault.
func checkFile(t fataler, what string, f file) {
	text := strings.Join(f.lines, "\n") + "\n"
	var got []Grid
	scanner := New(strings.NewReader(text))
	for r, err := scanner.Next(); err == nil; r, err = scanner.Next() {
		if r.Fault != nil {
			return
		}
		got = append(got, r.Grid)
	}
	if !slices.Equal(got, f.grids) {
		t.Fatalf("%s: %d grids for %d, or others, in silence:\n%s", what, len(got), len(f.grids), text)
	}
}

func checkDamage(t fataler, solved Grid, r *rand.Rand) {
	for _, name := range slices.Sorted(maps.Keys(damages)) {
		f, m := drawFile(solved, r)
		if lines, ok := damages[name](m, f.lines, r.IntN(len(f.lines))); ok {
			checkFile(t, name, file{lines, f.grids})
		}
	}
	one, _ := drawFile(solved, r)
	other, _ := drawFile(solved, r)
	text := strings.Join(one.lines, "\n") + pick(r, "\n", "\n", "\n\n", "") + strings.Join(other.lines, "\n")
	checkFile(t, "join two files", file{[]string{text}, slices.Concat(one.grids, other.grids)})
}

func TestDamageIsNeverSilent(t *testing.T) { checkMany(t, 3, checkDamage) }

func FuzzDamage(f *testing.F) {
	f.Fuzz(rapid.MakeFuzz(func(t *rapid.T) { checkDamage(t, sudokutest.Solved(t), sudokutest.Rand(t)) }))
}
