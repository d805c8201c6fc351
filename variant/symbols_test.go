package variant_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

const (
	hexSymbols  = "0123456789ABCDEF"
	fromZeroSet = "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
)

func TestSymbolsAreToldFromTheText(t *testing.T) {
	t.Parallel()
	g := patterned(16)
	for _, symbols := range []string{"", hexSymbols, "0123456789abcdef", "123456789ABCDEFG", "abcdefghijklmnop", fromZeroSet} {
		want := variant.Puzzle{Clues: g, Symbols: symbols}
		if got, err := variant.Parse(want.Format(g)); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", symbols, got, err)
		}
	}
	if got := (variant.Puzzle{Symbols: "WXYZ"}).Format(variant.Grid{{1, 0}, {4, 5}}); got != "W,.\nZ,5\n" {
		t.Errorf("got %q", got)
	}
}

func TestSolutionShowsThatSymbolsCountFromZero(t *testing.T) {
	t.Parallel()
	solution, _ := variant.Solve(t.Context(), variant.Puzzle{Clues: variant.NewGrid(16)})
	clues := variant.NewGrid(16)
	for row := range clues {
		for col, d := range solution[row] {
			if d > 1 {
				clues[row][col] = d
			}
		}
	}
	line := func(g variant.Grid) string { return strings.Join(spelt(g, strings.Split("."+hexSymbols, ""), ""), "") }
	r := variant.NewReader(strings.NewReader("puzzle,solution\n" + line(clues) + "," + line(solution)))
	p, err := r.Read()
	got, _ := r.Solution()
	if err != nil || p.Symbols != hexSymbols || !reflect.DeepEqual(p.Clues, clues) || !reflect.DeepEqual(got, solution) {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestSetSymbols(t *testing.T) {
	t.Parallel()
	for _, symbols := range []string{"WORDSGAME", "012345678", "987654321", "123456789ABCDEF0", "αβγδεζ", "一二三四五六七八九", "🍎🍐🍊🍋", "PONMLKJIHGFEDCBA", "aAbBcC"} {
		size := len([]rune(symbols))
		want := variant.Puzzle{Clues: patterned(size), Symbols: symbols}
		csv := want.Format(want.Clues)
		line := strings.NewReplacer(",", "", "\n", "").Replace(csv)
		for _, text := range []string{"A good sudoku\n" + csv, strings.ReplaceAll(csv, ",", ""), "id,puzzle\nfirst," + line + "\nsecond," + line} {
			r := variant.NewReader(strings.NewReader(text))
			if err := r.SetSymbols(symbols); err != nil {
				t.Fatal(err)
			}
			for range 1 + strings.Count(text, "second") {
				got, err := r.Read()
				if _, isClassic := r.Classic(); isClassic || !reflect.DeepEqual(got, want) {
					t.Errorf("%q gives %+v, %v", text, got, err)
				}
			}
		}
	}
	r := variant.NewReader(strings.NewReader(variant.Format(patterned(16))))
	_ = r.SetSymbols("ABCDEFGHIJKLMNOP")
	if p, err := r.Read(); !reflect.DeepEqual(p, variant.Puzzle{Clues: patterned(16), Symbols: "ABCDEFGHIJKLMNOP"}) {
		t.Errorf("a file in numbers gives %+v, %v", p, err)
	}
}

func TestSymbolsCannotChangeInMidStream(t *testing.T) {
	t.Parallel()
	r := variant.NewReader(strings.NewReader(strings.Repeat(classicLine+"\n", 2)))
	if err := r.Next(); err != nil {
		t.Fatal(err)
	}
	if err := r.SetSymbols("012345678"); !strings.Contains(fmt.Sprint(err), "before the first") {
		t.Errorf("got %v, want a refusal", err)
	}
	err := r.Next()
	if g, ok := r.Classic(); err != nil || !ok || g.String() != classicLine {
		t.Errorf("the next record is %v, %v", g, err)
	}
}

func TestBadSymbolsAreRefused(t *testing.T) {
	t.Parallel()
	for symbols, want := range map[string]string{
		"ABC": "3 of them", "ABCA": `"A" stands twice`, "ABC=": `"=" is not`, "ABC\x1b": `"\x1b" is not`, "A,B,C,DD": `"DD" is not`, "A,B,C,": `"" is not`, "ABC\xff": "is not",
	} {
		for _, err := range []error{variant.Puzzle{Clues: variant.NewGrid(4), Symbols: symbols}.Validate(), new(variant.Reader).SetSymbols(symbols)} {
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%q: got %v, want %q", symbols, err, want)
			}
		}
	}
}

func TestErrorsAndPicturesSpeakInSymbols(t *testing.T) {
	t.Parallel()
	for _, symbols := range []string{hexSymbols, "ABCDEFGHI"} {
		p := variant.Puzzle{Clues: variant.NewGrid(len(symbols)), Symbols: symbols}
		p.Clues[0][0], p.Clues[0][5] = 1, 1
		_, err := variant.Solve(t.Context(), p)
		var conflict *sudoku.ConflictError
		if !errors.As(err, &conflict) || conflict.Digit != 1 || !strings.Contains(err.Error(), "row 1 has "+symbols[:1]+" twice") {
			t.Errorf("%s: %v", symbols, err)
		}
	}
	solved := variant.Grid{{1, 2, 3, 4}, {3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}}
	p := variant.Puzzle{Clues: solved, Symbols: "WXYZ"}
	for want, rule := range map[string]variant.Rule{
		"Z stands twice":      variant.Diagonal{},
		"W is odd":            variant.Even{},
		"X and W do not rise": variant.Thermometer{Cells: []sudoku.Cell{{Col: 1}, {}}},
	} {
		if p.Rules = []variant.Rule{rule}; !strings.Contains(fmt.Sprint(variant.Validate(p, solved)), want) {
			t.Errorf("got %v, want %q", variant.Validate(p, solved), want)
		}
	}
	var picture strings.Builder
	if err := variant.WriteSVG(&picture, p, variant.SVGOptions{}); err != nil || strings.Count(picture.String(), ">Z</text>") != 4 || strings.Contains(picture.String(), ">4</text>") {
		t.Errorf("the picture lacks the symbols; error %v", err)
	}
	text := strings.Replace(variant.Puzzle{Symbols: hexSymbols}.Format(patterned(16)), "A", "Q", 1)
	if _, err := variant.Parse(text); !strings.Contains(fmt.Sprint(err), `"Q" is not a digit from 0 to F or a blank; read as 16x16`) {
		t.Errorf("a slip: %v", err)
	}
}

func TestBoxesOf(t *testing.T) {
	t.Parallel()
	want := variant.Grid{{1, 1, 2, 2, 3, 3}, {1, 1, 2, 2, 3, 3}, {1, 1, 2, 2, 3, 3}, {4, 4, 5, 5, 6, 6}, {4, 4, 5, 5, 6, 6}, {4, 4, 5, 5, 6, 6}}
	if got := variant.BoxesOf(3, 2); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	for _, shape := range [][2]int{{1, 3}, {2, 13}, {0, 4}, {-2, -2}, {1<<30 + 1, 4}} {
		if got := variant.BoxesOf(shape[0], shape[1]); got != nil {
			t.Errorf("%v gives %v", shape, got)
		}
	}
}
