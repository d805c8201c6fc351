package variant_test

import (
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// This file tests the strings of JSudoku and Solo, and how they and SudokuMaker's links get on in a stream.

const (
	// shortKiller has every pointer, a cage without a sum, and rows that are cages.
	shortKiller = "A<<v0<Z<<" + "3`>c^0^7<" + "j<<<<<<<<" + ">>>>>>>>j" + "j<<<<<<<<" + "j<<<<<<<<" + "j<<<<<<<<" + "j<<<<<<<<" + "F<<F<<F<<"

	// Solo 20230122 made these.
	soloPlain  = "2x2:1_4l1_3"
	soloTall   = "3x2:a5_6e3b5a2b4b1b5a6b1e3_6a"
	soloX      = "2x3x:a5a4_3a4_2t4_5a4_1a6a"
	soloJigsaw = "5j:c1a3c4e2c3a2c,aba_____a_ab_e___bbba"
	soloKiller = "2x2k:p,_a______abaa_aaa,3_6a7a4_4a9b7d"
	soloMixed  = "6jxk:zj,bddaa_aa__b__b_c_cddabc,___a____aa___a__________aaab__b__aaa__abaa,6_4_11_7a12c3b6_10b5_7a7a11b9_6_4a11_7f"
	soloTwelve = "3x4:e12_7_8e3e9_11b7a12a7_2_5_10d9a1a4_8_6b7b12_11_5a10a7b9b4c6c10c8_6c10c4c2b3b4a12a11_1_4b5b3_11_8a2a3d8_6_5_2a4a7b1_9e8e12_10_11e"
)

// longKiller has a cage of two cells that do not touch, and a cage for the last row.
var longKiller = "3x3::k:769:0:0:769:" + strings.Repeat("7:", 68) + strings.Repeat("11522:", 9)

func mustParse(t *testing.T, text string) variant.Puzzle {
	t.Helper()
	p, err := variant.Parse(text)
	if err != nil {
		t.Fatalf("%.60s: %v", text, err)
	}
	return p
}

func TestJSudoku(t *testing.T) {
	t.Parallel()
	want := []variant.Rule{
		variant.Cage{Sum: 10, Cells: named("11 12 13 22")},
		variant.Cage{Sum: 38, Cells: named("14 23 24")},
		variant.Cage{Cells: named("15 16 25")},
		variant.Cage{Sum: 35, Cells: named("17 18 19 27")},
		variant.Cage{Sum: 3, Cells: named("21")},
		variant.Cage{Sum: 7, Cells: named("28 29")},
	}
	if got := mustParse(t, shortKiller).Rules; len(got) != 15 || !reflect.DeepEqual(got[:6], want) {
		t.Errorf("the short form gives %v", got)
	}
	want = []variant.Rule{
		variant.Diagonal{},
		variant.Diagonal{Rising: true},
		variant.Cage{Sum: 3, Cells: named("11 14")},
		variant.Cage{Sum: 45, Cells: named("91 92 93 94 95 96 97 98 99")},
	}
	for text, want := range map[string][]variant.Rule{longKiller: want[2:], strings.Replace(longKiller, "::", ":d:", 1): want} {
		if got := mustParse(t, text); !reflect.DeepEqual(got, variant.Puzzle{Clues: variant.NewGrid(9), Rules: want}) {
			t.Errorf("%.12s gives %v", text, got)
		}
	}
}

func TestSolo(t *testing.T) {
	t.Parallel()
	for id, boxes := range map[string]variant.Grid{
		soloPlain: nil, soloX: nil, soloKiller: nil, soloTwelve: nil, soloTall: variant.BoxesOf(3, 2),
		strings.Replace(soloX, "x:", "xm8db:", 1): nil,
	} {
		if p := mustParse(t, id); !reflect.DeepEqual(p.Regions, boxes) {
			t.Errorf("%s has the regions %v", id, p.Regions)
		}
	}
	for _, id := range []string{soloPlain, soloTall, soloX, soloJigsaw, soloKiller, soloMixed, soloTwelve} {
		if _, err := variant.Solve(t.Context(), mustParse(t, id)); err != nil {
			t.Errorf("%s: %v", id, err)
		}
	}
	for _, id := range []string{soloMixed, url.QueryEscape(soloMixed)} {
		if p := mustParse(t, "https://example.com/js/solo.html#"+id); !reflect.DeepEqual(p, mustParse(t, soloMixed)) {
			t.Errorf("a link to %s gives %v", id, p)
		}
	}
	if p := mustParse(t, "2x2:1_2c4ia"); !reflect.DeepEqual(p.Clues, variant.Grid{{1, 2, 0, 0}, {0, 4, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}) {
		t.Errorf("got the clues %v", p.Clues)
	}
	// Regions that are rows have 30 open sides before the first wall.
	if p := mustParse(t, "6j:zj,ze"+strings.Repeat("_", 30)); !reflect.DeepEqual(p.Regions, variant.BoxesOf(1, 6)) {
		t.Errorf("got the regions %v", p.Regions)
	}
}

// refusal fails unless Parse refuses the text in the given words.
func refusal(t *testing.T, text, want string, isUnsupported bool) {
	t.Helper()
	_, err := variant.Parse(text)
	if !errors.Is(err, sudoku.ErrSyntax) || !strings.Contains(err.Error(), want) || errors.Is(err, errors.ErrUnsupported) != isUnsupported {
		t.Errorf("%.70s: got %v, want %q, unsupported: %v", text, err, want, isUnsupported)
	}
}

func TestStringFaults(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		shortKiller[:80]:                                    "in the JSudoku string: it has 80 characters, want 81",
		"<" + shortKiller[1:]:                               `the "<" at r1c1 points off the grid`,
		">" + shortKiller[1:]:                               "the pointers from r1c1 go round",
		"Ak" + shortKiller[2:]:                              `r1c2 has "k"`,
		shortKiller[:27] + "^" + shortKiller[19:72]:         "18 cells are too many",
		longKiller[:len(longKiller)-1]:                      "cut short at r9c9",
		longKiller + "5:":                                   `"5:" follows the last of 81 numbers`,
		strings.Replace(longKiller, ":769:7", ":513:7", 1):  "cage 1 has the sum 3 at r1c1 and 2 at r1c4",
		strings.Replace(longKiller, ":0:", ":11776:", 1):    `r1c2 has "11776"`,
		"2x2:a1b2c":                                         "in the Solo game ID: in the clues: 8 cells, want 16",
		"2x2:a1b5k":                                         "r2c1 has 5, want 1 to 4",
		"2x2:a1b2k3":                                        `"3" follows the last of 16 cells`,
		"2x2:a1b2K":                                         `r2c2 has "K"`,
		"4j:a1b2k":                                          "cut short before its regions",
		"4j:a1b2k,l__":                                      "in the regions: the walls do not end",
		"4j:p,la__________":                                 "the wall between r2c2 and r3c2 encloses nothing",
		"4j:p,x":                                            "the one at r1c1 has 16 cells, want 4",
		"2x2k:p,l____________,10c10c10c9c":                  "in the sums: they add up to 39, want 40",
		"2x2k:p,l____________,5_5b10c10c10c":                "the cage at r1c1 has 2 of them",
		soloPlain + " " + shortKiller:                       "a second puzzle",
		soloPlain + ",1234341221434321":                     "the Solo game ID and the grid beside it are different puzzles",
		"3x3:" + strings.Repeat("z", 1<<20):                 "longer than 1 MiB",
		"3x3::k:" + strings.Repeat("0", 1000) + ":1000000:": `r1c2 has "1000000"`,
	} {
		refusal(t, text, want, false)
	}
	for text, want := range map[string]string{
		"A." + shortKiller[2:]:                     `r1c2 has the diagonal pointer "."`,
		"2x3" + longKiller[3:]:                     `it starts "2x3::k:"`,
		"3j:b3c1b,_a__d_a":                         "the size is 3, want 4 to 25",
		"3x3db#529619113385357":                    "a random seed of Solo",
		"https://example.com/solo.html#9j%23123":   "a random seed of Solo",
		issText:                                    "Interactive Sudoku Solver",
		"https://sudokupad.app/ctc" + packedPuzzle: `own format "ctc"`,
		"scl" + packedPuzzle:                       `own format "scl"`,
		"https://sigh.github.io/Interactive-Sudoku-Solver/?q=" + issText:                 "Interactive Sudoku Solver",
		"https://example.github.io/penpa-edit/#m=solve&p=" + strings.Repeat("7Vb/x+", 9): "Penpa+",
	} {
		refusal(t, text, want, true)
	}
}

func otherForms() []string {
	return []string{shortKiller, longKiller, soloPlain, soloJigsaw, soloKiller, soloMixed, soloTwelve, makerLink(`{"type":13}`)}
}

func TestOtherFormsInAStream(t *testing.T) {
	t.Parallel()
	four := variant.Format(patterned(4))
	for _, form := range otherForms() {
		want := mustParse(t, form)
		for _, layout := range []string{"\uFEFF@\r\n", `"@"`, "'@'", "`@`", "Try @, it is good.", "7,@,hard", "name;puzzle;year\r\nMine;\"@\";2020\r\n", "a\t@\tb", "| 1 | @ |", "[\n \"@\"\n]"} {
			if got, err := variant.Parse(strings.Replace(layout, "@", form, 1)); !reflect.DeepEqual(got, want) {
				t.Errorf("%.20s in %q: got %v, %v", form, layout, got, err)
			}
		}
		for layout, records := range map[string]string{
			four + "@\n" + four:                                "1:4 5:@ 6:4",
			classicLine + "\n@\n@\n" + classicLine:             "1:9 2:@ 3:@ 4:9",
			"id,puzzle\n1,@\n2,\n3," + classicLine + "\n4,@":   "2:@ 3:bad 4:9 5:@",
			"Easy ones\n@\n# @\n\nHard ones\n@\n" + puzzleLink: "2:@ 6:@ 7:4",
		} {
			records = strings.ReplaceAll(records, "@", fmt.Sprint(len(want.Clues)))
			if got := readAll(t, strings.NewReader(strings.ReplaceAll(layout, "@", form))); got != records {
				t.Errorf("%.20s in %q: got %s, want %s", form, layout, got, records)
			}
		}
	}
}

func TestAStringBesideItsSolution(t *testing.T) {
	t.Parallel()
	for _, form := range []string{shortKiller, longKiller, "3x3k:zzzc,zzv" + strings.Repeat("_", 72) + "," + strings.Repeat("45h", 9)} {
		// Plain lines come first, so that the Reader is on its quick path.
		r := variant.NewReader(strings.NewReader(strings.Repeat(classicLine+",x\n", 3) + classicSolved + "," + form))
		var p variant.Puzzle
		for range 4 {
			p, _ = r.Read()
		}
		if solution, err := r.ClassicSolution(); len(p.Rules) == 0 || solution != sudoku.MustParse(classicSolved) {
			t.Errorf("%.20s: got %v and %v, %v", form, p, solution, err)
		}
	}
}

func TestADamagedFormIsOneBadRecord(t *testing.T) {
	t.Parallel()
	for _, form := range otherForms() {
		for at := 14; at < len(form)-1; at += 1 + len(form)/24 {
			for _, damaged := range []string{form[:at], form[:at] + "...", form[:at] + "!" + form[at:]} {
				if strings.HasPrefix(form, "http") && at < 32 {
					continue // What is left is an address like any other.
				}
				if got := readAll(t, strings.NewReader(puzzleLink+"\n"+damaged+"\n"+classicLine)); got != "1:4 2:bad 3:9" {
					t.Errorf("%s: got %s", damaged, got)
				}
			}
		}
	}
}

func TestGridsAreNotTakenForStrings(t *testing.T) {
	t.Parallel()
	csv, want := sudoku.Format(sudoku.MustParse(classicLine)), sudoku.MustParse(classicLine)
	texts := []string{classicLine + "," + shortKiller, soloPlain + "," + classicLine, classicLine + ",3x3#12345", classicLine + ",<NA>,<NA>"}
	for _, blank := range []string{".", "0", "x", "X", "_"} {
		texts = append(texts, "3x3:"+strings.ReplaceAll(classicLine, ".", blank), "9x9:"+strings.ReplaceAll(classicLine, ".", blank))
	}
	for _, title := range []string{"3x3:easy", "9x9:level2", "3x3#12", "9x9#12\n", "<<<<<<< DEAD >>>>>>>", "<<<<<<<FACE>>>>>>>", "<td>1</td><td>2</td><td>3</td>"} {
		texts = append(texts, title+"\n"+csv)
	}
	for _, text := range texts {
		r := variant.NewReader(strings.NewReader(text))
		err := r.Next()
		if g, _ := r.Classic(); g != want || !r.IsGrid() || r.Next() == nil {
			t.Errorf("%.100q: got %v, %v", text, g, err)
		}
	}
	refusal(t, classicLine[:9]+"<"+classicLine[10:], `"<" is not a digit`, false)
	if p, err := variant.Parse(strings.Repeat("1<<2<<3<<", 9)); err == nil {
		t.Errorf("a grid with an odd sign for its blanks gives %v", p)
	}
}

// fuzzForm checks that whatever is read from the text can be written and read again, and
// that an error is fit for a terminal and does not speak of f-puzzles' keys.
func fuzzForm(t *testing.T, text string) {
	t.Helper()
	p, err := variant.Parse(text)
	if err != nil {
		said := func(key string) bool { return strings.Contains(err.Error(), key) && !strings.Contains(text, key) }
		if !errors.Is(err, sudoku.ErrSyntax) || strings.ContainsAny(err.Error(), "\x1b\r\n") || slices.ContainsFunc([]string{"killercage", "littlekillersum", `"R1`}, said) {
			t.Errorf("the error is %q", err)
		}
		return
	}
	drawn(t, p, variant.SVGOptions{})
	if back := throughJSON(t, p); !reflect.DeepEqual(back.Clues, p.Clues) || !reflect.DeepEqual(back.Regions, p.Regions) {
		t.Errorf("got %+v\nwant %+v", back, p)
	}
}

func FuzzJSudoku(f *testing.F) {
	f.Add(shortKiller)
	f.Add(longKiller)
	f.Add("1,`" + shortKiller + "`,2")
	f.Fuzz(fuzzForm)
}

func FuzzSolo(f *testing.F) {
	for _, id := range []string{soloPlain, soloTall, soloX, soloJigsaw, soloKiller, soloMixed, "4j:p,x", "3x3db#1"} {
		f.Add(id)
	}
	f.Fuzz(fuzzForm)
}
