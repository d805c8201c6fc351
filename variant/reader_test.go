package variant_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

const (
	// packedPuzzle is an empty 4x4 with packedTitle, packed by lz-string 1.5.0.
	packedPuzzle = "N4IgzglgXgpiBcAWANCALhNAbO8SF4NwAD2ACAcQCcA3gfZgH4A+BkVAc3IgBMEBtH4AL7JBwoYIC6yfmJmjJ00YolSRqmePECgA"
	packedTitle  = "😀 Größe?>>"
	puzzleLink   = "https://f-puzzles.com/?load=" + packedPuzzle
)

func TestLinks(t *testing.T) {
	for _, link := range []string{
		puzzleLink,
		"  " + puzzleLink + "==\r\n",
		puzzleLink + "&solve=1#top",
		"www.f-puzzles.com/?solve=1&load=" + url.QueryEscape(packedPuzzle),
		strings.ReplaceAll(puzzleLink, "+", " "),
		strings.ReplaceAll(puzzleLink, "+", "%20"),
		"https://sudokupad.app/fpuz" + packedPuzzle + "?setting-nogrid=1",
		"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles" + packedPuzzle,
		"Try [this one](" + puzzleLink + ") today",
		packedPuzzle,
	} {
		if p, err := variant.Parse(link); p.Title != packedTitle || len(p.Clues) != 4 {
			t.Errorf("%s: got %+v, %v", link, p, err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	tooLong, err := os.ReadFile("testdata/too-long-link.txt")
	if err != nil {
		t.Fatal(err)
	}
	object := fourByFour("{}", "")
	for text, want := range map[string]string{
		"":                                   "no puzzle found",
		"https://f-puzzles.com/?id=yxfx8kgb": "a short link is not fetched",
		"\nhttps://sudokupad.app/123456789":  "line 2, column 1: the link does not hold a puzzle",
		"tinyurl.com/2p8c9d":                 "a short link is not fetched",
		"https://sudokupad.app/scl" + packedPuzzle: `own format "scl"`,
		puzzleLink[:90]:                          "the link is cut short",
		puzzleLink[:90] + "\n" + puzzleLink[90:]: "the link is cut short",
		"https://f-puzzles.com/?load=wwww":       "the link is damaged",
		"https://f-puzzles.com/?load=IY1o":       "the JSON is broken",
		puzzleLink + " " + puzzleLink:            "a second link",
		string(tooLong):                          "longer than 1 MiB",
		object + "\n" + puzzleLink:               "line 2, column 1: a second puzzle",
		object[:40]:                              "cut short",
		"p = " + object:                          "other text stands before",
		`{"size":4}`:                             `no "grid"`,
		fourByFour("{}", ",\n  oops"):            "line 2, column 3: the JSON is broken",
		fourByFour("{}", `,"title":"`+strings.Repeat("x", 1<<20)+`"`):        "longer than 1 MiB",
		`{"grid":[[1,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]],"antiking":true}`: "want an object",
	} {
		p, err := variant.Parse(text)
		if !errors.Is(err, sudoku.ErrSyntax) || !strings.Contains(err.Error(), want) || p.Clues != nil {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}

// readAll lists each record as its line and its size, or "bad".
func readAll(t *testing.T, in io.Reader) string {
	t.Helper()
	var records []string
	for r := variant.NewReader(in); ; {
		switch p, err := r.Read(); {
		case err == nil:
			records = append(records, fmt.Sprint(r.Line(), ":", len(p.Clues)))
		case errors.As(err, new(*sudoku.ParseError)):
			records = append(records, fmt.Sprint(r.Line(), ":bad"))
		case errors.Is(err, io.EOF):
			return strings.Join(records, " ")
		default:
			t.Fatal(err)
		}
	}
}

func TestStreams(t *testing.T) {
	object := fourByFour("{}", "")
	var indented bytes.Buffer // 29 lines
	if err := json.Indent(&indented, []byte(object), "", "  "); err != nil {
		t.Fatal(err)
	}
	nine, four := variant.Format(variant.NewGrid(9)), variant.Format(variant.NewGrid(4))
	nested, _ := json.Marshal(variant.NewGrid(9))
	for text, want := range map[string]string{
		object + "\n" + object + object + "\n":                             "1:4 2:4 2:4",
		"[" + object + "," + object + "]":                                  "1:4 1:4",
		"[\n  " + object + ",\n  " + object + "\n]\n":                      "2:4 3:4",
		indented.String() + "\n\uFEFF" + indented.String():                 "1:4 30:4",
		"My links\n# " + puzzleLink + "\n\none," + puzzleLink:              "4:4",
		puzzleLink + "\nhttps://tinyurl.com/a\n" + puzzleLink:              "1:4 2:bad 3:4",
		"https://sudokupad.app/name\n" + nine:                              "2:9",
		nine + object + "\n" + four + puzzleLink + "\n" + nine:             "1:9 10:4 11:4 15:4 16:9",
		`{"puzzle":` + string(nested) + "}\n" + object:                     "1:9 2:4",
		object[:31] + "\n" + object + "\n" + object[:5] + "\n" + object:    "1:bad 2:4 3:bad 4:4",
		strings.Replace(indented.String(), "{},", "{}", 1) + "\n" + object: "1:bad 30:4",
		fourByFour("{}", `,"rooms":[{}]`) + "\n" + object:                  "1:bad 2:4",
	} {
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, saved := range []string{text, "\uFEFF" + text, utf16, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")} {
			for _, in := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
				if got := readAll(t, in); got != want {
					t.Errorf("%q: got %s, want %s", saved, got, want)
				}
			}
		}
	}
}

func TestReaderPassesOnFailure(t *testing.T) {
	failure := errors.New("the disk is gone")
	object := fourByFour("{}", "")
	for _, rest := range []string{"", object[:40], puzzleLink[:60], "1,0,0,0\n"} {
		r := variant.NewReader(io.MultiReader(strings.NewReader(object+"\n"+rest), iotest.ErrReader(failure)))
		for _, want := range []error{nil, failure, failure} {
			if _, err := r.Read(); !errors.Is(err, want) {
				t.Errorf("before %q: got %v, want %v", rest, err, want)
			}
		}
	}
	for _, r := range []*variant.Reader{{}, variant.NewReader(nil)} {
		_, err := r.Read()
		if solution, _ := r.Solution(); !errors.Is(err, io.EOF) || r.OneLine() || r.Fields() != nil || solution != nil {
			t.Errorf("without input: %v", err)
		}
	}
}

func TestReaderSolution(t *testing.T) {
	want := variant.Grid{{1, 2, 3, 4}, {3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}}
	for solution, fault := range map[string]string{
		`"1234341221434321"`:                    "",
		`[1,2,3,4,3,4,1,2,2,1,4,3,4,3,"2","1"]`: "",
		`[1,2]`:                                 "has 2 cells, want 16",
		`"123434122143432x"`:                    "at r4c4",
	} {
		r := variant.NewReader(strings.NewReader(fourByFour("{}", `,"solution":`+solution)))
		if _, err := r.Read(); err != nil {
			t.Fatal(err)
		}
		got, err := r.Solution()
		if fault == "" && !reflect.DeepEqual(got, want) || fault != "" && !strings.Contains(fmt.Sprint(err), fault) {
			t.Errorf("%s: got %v, %v", solution, got, err)
		}
	}
}

// Whatever is read can be drawn, and written and read again; and an error is fit for a terminal.
func FuzzParse(f *testing.F) {
	everything, err := json.Marshal(variant.Puzzle{Clues: variant.NewGrid(9), Rules: oneOfEachRule()})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(everything))
	f.Add(fourByFour(`{"value":1,"given":true,"givenPencilMarks":[1]}`, `,"arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2"]]}]`))
	f.Add(fourByFour("{}", `,"circle":[{"cells":["R0C1"],"baseC":"#fff","value":"a"}],"line":[{"lines":[["R1C1"]]}],"cage":[{"cells":["R1C1"]}]`))
	f.Add(puzzleLink + "\nhttps://sudokupad.app/a\n")
	f.Add("1,0,0,0\n0,0,0,0\n0,0,2,0\n0,0,0,0\n")
	f.Fuzz(func(t *testing.T, text string) {
		readAll(t, strings.NewReader(text))
		p, err := variant.Parse(text)
		if err != nil {
			if !errors.Is(err, sudoku.ErrSyntax) || strings.ContainsAny(err.Error(), "\x1b\r\n") {
				t.Errorf("the error is %q", err)
			}
			return
		}
		drawn(t, p, variant.SVGOptions{Title: p.Title})
		back := throughJSON(t, p)
		if !reflect.DeepEqual(back.Clues, p.Clues) || len(back.Rules) > len(p.Rules) || !reflect.DeepEqual(throughJSON(t, back), back) {
			t.Errorf("got %+v\nwant %+v", back, p)
		}
	})
}

// patterned returns a grid with about half of its cells empty.
func patterned(size int) variant.Grid {
	g, random := variant.NewGrid(size), rand.New(rand.NewPCG(1, uint64(size)))
	for row := range g {
		for col := range g {
			if random.IntN(2) == 0 {
				g[row][col] = uint8((row+col)%size + 1)
			}
		}
	}
	return g
}

func TestGridsOfEverySize(t *testing.T) {
	for size := 4; size <= 25; size++ {
		g := patterned(size)
		csv := variant.Format(g)
		spelled := func(alphabet, lineEnd string) (text string) {
			for _, row := range g {
				for _, d := range row {
					text += alphabet[d : d+1]
				}
				text += lineEnd
			}
			return text
		}
		nested, _ := json.Marshal(g)
		const usual, letters, fromZero = ".123456789ABCDEFGHIJKLMNOP", ".ABCDEFGHIJKLMNOPQRSTUVWXY", ".0123456789abcdefghijklmno"
		usualSymbols := ""
		if size > 9 {
			usualSymbols = usual[1:][:size]
		}
		type form struct{ text, symbols string }
		forms := []form{
			{csv, ""},
			{"A title\r\n" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(csv), ""},
			{strings.ReplaceAll(csv, ",", " "), ""},
			{strings.ReplaceAll(strings.TrimSpace(csv), "\n", ","), ""},
			{string(nested), ""},
			{spelled(usual, "\n"), usualSymbols},
			{spelled(usual, ""), usualSymbols},
		}
		if size >= 16 {
			forms = append(forms, form{spelled(letters, "\n"), letters[1:][:size]}, form{spelled(fromZero, ""), fromZero[1:][:size]})
		}
		for _, f := range forms {
			if p, err := variant.Parse(f.text); !reflect.DeepEqual(p, variant.Puzzle{Clues: g, Symbols: f.symbols}) {
				t.Errorf("size %d: got %v in %q, %v from\n%s", size, p.Clues, p.Symbols, err, f.text)
			}
		}
		want := fmt.Sprintf("1:%d %d:%[1]d %[3]d:%[1]d", size, size+2, 2*size+3)
		if got := readAll(t, strings.NewReader(csv+"\n"+csv+"\n"+csv)); got != want {
			t.Errorf("three of size %d: got %s, want %s", size, got, want)
		}
	}
}

func TestReaderColumns(t *testing.T) {
	r := variant.NewReader(strings.NewReader(puzzleLink + "\nid,puzzle,solution\na,1.....2..3.....4,1243342143122134\n\n1,0,0,0\n0,0,5,0\n0,0,0,0\n0,0,0,0\n"))
	if _, err := r.Read(); err != nil || r.OneLine() || r.IsGrid() || r.Header() != nil {
		t.Fatal(err, r.OneLine())
	}
	_, err := r.Read()
	solution, _ := r.Solution()
	if err != nil || !r.OneLine() || !r.IsGrid() || r.Header()[0] != "id" || r.Fields()[0] != "a" || variant.Format(solution) != "1,2,4,3\n3,4,2,1\n4,3,1,2\n2,1,3,4\n" {
		t.Errorf("got %v, %q, %v", err, r.Fields(), solution)
	}
	if _, err := r.Read(); !strings.HasPrefix(fmt.Sprint(err), "line 6, column 5: ") {
		t.Errorf("a 5 in a 4x4: %v", err)
	}
}

func TestClassicFilesReadAsInTheRoot(t *testing.T) {
	files, _ := filepath.Glob("../testdata/files/good/*")
	if len(files) == 0 {
		t.Fatal("no files")
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		classic, r := sudoku.NewReader(bytes.NewReader(data)), variant.NewReader(bytes.NewReader(data))
		for {
			want, end := classic.Read()
			p, err := r.Read()
			if !errors.Is(err, end) || err == nil && (variant.Format(p.Clues) != sudoku.Format(want) || r.Line() != classic.Line()) {
				t.Errorf("%s: got %v, %v, want %v, %v", file, p.Clues, err, want, end)
			}
			if end != nil {
				break
			}
		}
	}
}

func TestReaderDoesNotWaitForTheNextRecord(t *testing.T) {
	for _, record := range []string{fourByFour("{}", ""), puzzleLink + "\n"} {
		in := io.MultiReader(strings.NewReader(record), tripwire{t})
		if _, err := variant.NewReader(in).Read(); err != nil {
			t.Error(err)
		}
	}
}

type tripwire struct{ t *testing.T }

func (w tripwire) Read([]byte) (int, error) {
	w.t.Error("read past the record")
	return 0, io.EOF
}
