package scan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/internal/kernel"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// positions lists each record as "bad" or its grid, and then any entries and removed candidates.
func positions(text string) string {
	var list []string
	scanner := New(strings.NewReader(text))
	for r, err := scanner.Next(); err == nil; r, err = scanner.Next() {
		if r.Fault != nil {
			list = append(list, "bad")
			continue
		}
		words := []string{nameOf(r.Grid)}
		for i := range 81 {
			if r.Played != nil && r.Played[i/9][i%9] != r.at(i) {
				words = append(words, fmt.Sprintf("r%dc%d=%d", i/9+1, i%9+1, r.Played[i/9][i%9]))
			}
			for d := 0; d < 9 && r.Marks != nil && r.at(i) == 0; d++ {
				if r.Marks[i]>>d&1 == 0 {
					words = append(words, fmt.Sprintf("-%d%d%d", d+1, i/9+1, i%9+1))
				}
			}
		}
		list = append(list, strings.Join(words, " "))
	}
	return strings.Join(list, " | ")
}

func checkPositions(t *testing.T, forms []form) {
	t.Helper()
	for _, f := range forms {
		if got := positions(f.text); got != f.want {
			t.Errorf("%s: got %.200s, want %s", f.name, got, f.want)
		}
	}
}

func TestRemovalsAfterAColon(t *testing.T) {
	t.Parallel()
	long := strings.Repeat(" 511", 27)
	checkPositions(t, []form{
		{"one", a + ":511", "A -511"},
		{"several", a + ":511 812::", "A -511 -812"},
		{"as many as a grid has thirds", a + ":511" + long, "A -511"},
		{"after plain lines", a + ":\n" + a + ":\n" + a + ":511\n" + a + ":easy\n" + a + ":812\n" + a + ":" + s + "\n" + a + ":611", "A | A | A -511 | A | A -812 | A | A -611"},
		{"a list with a slip", a + ":511 81\n\n" + a + ":511 801", "bad | bad"},
		{"ids", a + ":99\n" + a + ":511\n" + a + ":511 a\n\n" + a + ":501\n" + a + ":511", "A | A | A | A | A"},
		{"an id that names a clue", a + ":115", "A"},
		{"an id and a name", a + ":511 hard", "A"},
		{"under a header", "sep=:\npuzzle:id\n" + a + ":511", "A"},
		{"after a comma", a + ",511", "A"},
		{"729 characters with a slip", "2" + strings.Repeat("123456789", 81)[1:], "bad"},
	})
}

func TestANumberOfSolutionsIsNoRemoval(t *testing.T) {
	t.Parallel()
	checked := 0
	for from := range 70 {
		line := a[:from] + "..........." + a[from+11:]
		g := sudokutest.FromLine(line)
		n, _ := kernel.Count(t.Context(), &g, 1000)
		if word := fmt.Sprint(n); len(word) == 3 && clueDigits.spans(word) && g[word[1]-'1'][word[2]-'1'] == 0 {
			checkPositions(t, []form{{word, line + ":" + word, line}})
			checked++
		}
	}
	if checked == 0 {
		t.Error("no count looked like a removal")
	}
}

func TestGridWithAStep(t *testing.T) {
	t.Parallel()
	plain := between(3, ":-----+-----+-----:", drawn("A", "123456789", "| # # # | # # # | # # # |"))
	var forms []form
	for _, cell := range []string{"1-23456789", "-1-23456789", "*12345678-9", "#-123456789", "A123456789", "@123456789"} {
		forms = append(forms, form{cell, strings.Replace(plain, "123456789", cell, 7), "A"})
	}
	for _, step := range []string{
		"Naked Triple: 1,2,3 in r1c123 => r1c4<>1, r1c5<>2, r1c6<>3",
		"2-String Kite: 5 in r2c7,r8c4 (connected by r7c9,r9c7) => r2c4<>5",
		"XY-Chain: 3 3- r1c1 -5- r1c2 -6- r4c2 -3 => r4c1<>3",
		"Uniqueness Test 4: 1/2 in r1c23,r5c23 [1,2,3,4,5,6,7] => r5c23=2",
	} {
		forms = append(forms, form{step, plain + step + "\n" + plain + step, "A | A"})
	}
	checkPositions(t, append(forms,
		form{"falling digits", replace(plain, "123456789", "2-1"), "bad"},
		form{"a question mark", replace(plain, "123456789", "?"), "bad"},
		form{"a header of such names", "| A11 A12 A13 | A14 A15 A16 | A17 A18 A19 |\n" + plain, "A"},
	))
}

func TestOpenSudokusExport(t *testing.T) {
	t.Parallel()
	var cells strings.Builder
	for _, c := range a {
		if c == '.' {
			cells.WriteString("0|1,2,|1|")
		} else {
			fmt.Fprintf(&cells, "%c|-|0|", c)
		}
	}
	game := func(version, data string) string { return `<game state="0" data="` + version + data + `" note="" />` }
	fresh, played := cells.String(), "5"+cells.String()[1:]
	checkPositions(t, []form{
		{"an escaped break", game("version: 2&#10;", fresh), "A"},
		{"a raw break", "<opensudoku>\n <folder name=\"Easy\">\n  " + game("version: 1\n", played) + "\n  " + game("version: 1\r\n", fresh) + "\n </folder>", "A r1c1=5 | A"},
		{"no version", game("", fresh), "A"},
		{"on one line", game("version: 1\n", fresh) + game("", b) + game("", "") + game("version: 1\n", played), "A | B | bad | A r1c1=5"},
		{"cut short", game("version: 1\n", fresh[9:]) + "\n" + game("version: 1\n", fresh), "bad | A"},
		{"fields out of step", game("", "1|"+fresh[:len(fresh)-2]), "bad"},
		{"never closed", `<game data="version: 1` + "\n" + a, "bad | A"},
	})
}

func TestFurtherSectionsOfASavedGame(t *testing.T) {
	t.Parallel()
	puzzle, state := "[Puzzle]\n"+grid("A", "", "."), "[State]\n5"+grid("A", "", ".")[1:]
	colours := "[Colours]\n" + strings.Repeat("001100220\n", 9)
	checkPositions(t, []form{
		{"before the state", puzzle + colours + state, "A r1c1=5"},
		{"of no shape", puzzle + state + "[Moves]\n1,2,3\n4,5,6,7\n[Timer]\n93\n" + puzzle, "A r1c1=5 | A"},
		{"of zeros", puzzle + "\n[Colours]\n" + strings.Repeat("0", 81), "A"},
		{"with a blank line after each", strings.ReplaceAll(puzzle+colours, "\n", "\n\n"), "A"},
		{"a blank line ends it", puzzle + colours + "\n" + a[1:], "A | bad"},
		{"a puzzle is never passed over", puzzle + "[Hard]\n" + grid("B", "", ".") + puzzle + "[Hard]\nl" + grid("B", "", ".")[1:], "A | B | A | bad"},
		{"only in a saved game", "Puzzle:\n" + grid("A", "", ".") + "[Hard]\n" + a[1:], "A | bad"},
		{"a second state", puzzle + state + "[State]\n" + grid("S", "", ""), "A r1c1=5 | S"},
		{"marks that are none", puzzle + "[PencilMarks]\n" + strings.Repeat("1,2,3,4,5,6,7,8,\n", 8), "A | bad"},
	})
}
