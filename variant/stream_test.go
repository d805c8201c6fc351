package variant_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

// This file tests how records of different kinds get on in one stream.

const (
	classicLine   = "....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81"
	classicSolved = "587134269432769815169258734923476158875312496641895327398541672216987543754623981"
	packedClassic = "N4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSSzQA3AQwBsBXOeAZlTQipgDsEAXDEwrDy5ALrJCIWo2YAWdpx79BMEdXpMEAJkVde8AUNGV1wiYTMmK0zcwAce5YdXrbshG3RKDRteMlKdy14XW99FWMgmRCFcOc/K1NSYIcnX1cLaLsEAHZ0yP9sj1YClyik1IQUeIyKrLcY5gBGMsSTKqQ21xSmhABWboqOvvh82sKiBt6cronyos7HefbkjRLWlZ7ikPGOCIWbUbD9hMzAytGa07qiy9m4m8mAy2s3taWhxdHNp8OxMREIA=" // classicLine, packed by lz-string
	shortLink     = "https://sudokupad.app/abc123"
	issText       = ".Cage~15~R1C1~R1C2.Thermo~R2C1~R2C2~R2C3"
)

// given returns all that a Reader gives for each record of a text, with lines counted from the given one.
func given(t *testing.T, text string, firstLine int) (records []string) {
	t.Helper()
	for r := variant.NewReader(strings.NewReader(text)); ; {
		p, err := r.Read()
		record := fmt.Sprint("line ", r.Line()+firstLine-1, ": ")
		switch {
		case errors.Is(err, io.EOF):
			return records
		case err != nil:
			records = append(records, record+"bad")
			continue
		}
		solution, err := r.Solution()
		record += fmt.Sprint(p.Clues, p.Symbols, p.Regions, p.Rules, solution, err != nil, r.OneLine(), r.Fields())
		if r.HasMarks() {
			board, _ := r.Board()
			record += board.String()
		}
		clues, played := r.Game()
		records = append(records, record+clues.String()+played.String())
	}
}

// spelt writes a grid with the given symbols, of which the first is the blank.
func spelt(g variant.Grid, symbols []string, separator string) (rows []string) {
	for _, row := range g {
		var cells []string
		for _, d := range row {
			cells = append(cells, symbols[d])
		}
		rows = append(rows, strings.Join(cells, separator))
	}
	return rows
}

// sampleRecords returns, by name, texts that are one record or one table each, both good and bad.
func sampleRecords(t testing.TB) map[string]string {
	t.Helper()
	object := fourByFour("{}", `,"antiking":true`)
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(object), "", "  "); err != nil {
		t.Fatal(err)
	}
	csv := sudoku.Format(sudoku.MustParse(classicLine))
	board, _ := sudoku.NewBoard(sudoku.MustParse(classicLine))
	nested, _ := json.Marshal(patterned(9))
	samples := map[string]string{
		"line":               classicLine,
		"lines":              classicLine + "\n" + classicLine,
		"titled lines":       "Easy\n" + classicLine + "\nHard\n" + classicLine,
		"rubbish in lines":   classicLine + "\nOops\n" + classicLine,
		"solved line":        classicSolved,
		"numbered solution":  "7," + classicSolved,
		"pair":               classicLine + "," + classicSolved,
		"rated line":         classicLine + ",easy,2.5",
		"cut line":           classicLine[:70],
		"line cut to 8x8":    classicLine[:50] + "..............",
		"counted line":       classicLine + ":1",
		"removals":           classicLine + ":511",
		"HoDoKu's line":      ":0000:x:+5" + classicLine[1:] + ":612::",
		"drawn marks":        board.String(),
		"table":              "id,puzzle,solution\n1," + classicLine + "," + classicSolved + "\n2,,\n3," + classicLine + ",",
		"narrow table":       "name,puzzle\nfirst," + classicLine,
		"unknown names":      "a,b\n1," + classicLine,
		"table of links":     "name,puzzle\nfirst," + puzzleLink + "\nsecond," + shortLink + "\nthird,\nfourth," + classicLine,
		"titled grid":        "Sudoku, hard!\n" + csv,
		"source and grid":    "https://example.com/puzzles/12\n" + csv,
		"grid and link":      csv + shortLink,
		"short grid":         csv[18:],
		"mistyped grid":      strings.Replace(csv, "3", "l", 1),
		"labelled":           "Puzzle:\n" + csv + "Solution:\n" + sudoku.Format(sudoku.MustParse(classicSolved)),
		"saved game":         "[Puzzle]\n" + csv + "[State]\n5" + csv[1:] + "[Colours]\n" + strings.Repeat("000000000\n", 9),
		"named columns":      "id,c1,c2,c3,c4,c5,c6,c7,c8,c9\n77," + strings.ReplaceAll(strings.TrimSpace(csv), "\n", "\n77,"),
		"trailing commas":    strings.ReplaceAll(csv, "\n", ",\n"),
		"object":             object,
		"indented object":    indented.String(),
		"objects":            "[" + object + ",\n " + object + "]",
		"unknown rule":       fourByFour("{}", `,"custom":[{}]`),
		"broken object":      strings.Replace(indented.String(), "{},", "{}", 1),
		"cut object":         object[:36],
		"object cut early":   object[:5],
		"object cut at key":  object[:17],
		"object of a grid":   `{"puzzle": "` + classicLine + `"}`,
		"object of no grid":  `{"size": 4}`,
		"cut list":           string(nested[:100]),
		"link":               puzzleLink,
		"links":              "1," + puzzleLink + "\n2," + puzzleLink,
		"cut link":           puzzleLink[:90],
		"short link":         shortLink,
		"another's text":     issText,
		"open quote":         classicLine + `,"note`,
		"quote over 2 lines": classicLine + ",1,2,\"a\nnote\"",
	}
	for _, size := range []int{4, 5, 6, 8, 9, 10, 12, 16, 25} {
		g, numbers := patterned(size), strings.Fields("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25")
		letters, rows := strings.Split(".123456789ABCDEFGHIJKLMNOP", ""), variant.Format(g)
		list, _ := json.Marshal(g)
		add := func(layout, text string) { samples[fmt.Sprint(size, " as ", layout)] = text }
		add("CSV", rows)
		add("titled CSV", "Puzzle 7,,,\n"+rows)
		add("empty fields", strings.Join(spelt(g, append([]string{""}, numbers[1:]...), ","), "\n"))
		add("compact rows", strings.Join(spelt(g, letters, ""), "\n"))
		add("a line", strings.Join(spelt(g, letters, ""), ""))
		add("fields", strings.Join(spelt(g, numbers, ","), ","))
		add("a list", string(list))
		var bands []string
		for band := range slices.Chunk(spelt(g, numbers, " "), slices.IndexFunc(variant.Boxes(size), func(row []uint8) bool { return row[0] > 1 })) {
			bands = append(bands, strings.Join(band, "\n"))
		}
		add("ruled bands", strings.Join(bands, "\n------\n"))
		if size != 5 {
			add("spaced bands", strings.Join(bands, "\n\n"))
		}
	}
	for _, pattern := range []string{"good/*", "command/*.csv", "command/*-*.txt", "command/*.xml"} {
		paths, _ := filepath.Glob("../testdata/files/" + pattern)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			// An encoding, and a separator that is declared, belong to a whole file.
			if !bytes.ContainsAny(data, "\x00\r") && !bytes.Contains(data, []byte("sep=")) {
				samples[filepath.Base(path)] = string(data)
			}
		}
	}
	for name, text := range samples {
		samples[name] = strings.TrimRight(text, "\n") + "\n"
	}
	return samples
}

func TestEachRecordGivesWhatItGivesAlone(t *testing.T) {
	t.Parallel()
	samples := sampleRecords(t)
	names := slices.Sorted(maps.Keys(samples))
	check := func(picks ...string) {
		t.Helper()
		var text string
		var want []string
		for _, name := range picks {
			alone := given(t, samples[name], 1+strings.Count(text, "\n"))
			if len(alone) == 0 {
				t.Fatalf("%q gives nothing", name)
			}
			want, text = append(want, alone...), text+samples[name]+"\n"
		}
		if got := given(t, text, 1); !slices.Equal(got, want) {
			t.Errorf("%q: got %.14q, want %.14q", picks, got, want)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		picks := make([]string, 2+random.IntN(7))
		for i := range picks {
			picks[i] = names[random.IntN(len(names))]
		}
		check(picks...)
	}
}

func TestNothingVanishes(t *testing.T) {
	t.Parallel()
	object, four := fourByFour("{}", ""), variant.Format(patterned(4))
	emptyFour, fullFour := strings.Repeat("0,", 15)+"0", "1234341221434321"
	classicLink := "https://f-puzzles.com/?load=" + packedClassic
	for _, test := range []struct{ name, text, want string }{
		{"a short link in a row", "1," + puzzleLink + "\n2," + shortLink + "\n3," + puzzleLink, "1:4 2:bad 3:4"},
		{"any address in a row", "1," + puzzleLink + "\n2,https://example.com/7\n3," + puzzleLink, "1:4 2:bad 3:4"},
		{"a row without its link", "1," + puzzleLink + "\n2,\n3,to do\n4," + puzzleLink, "1:4 2:bad 3:bad 4:4"},
		{"a named short link", "First: " + puzzleLink + "\nSecond: " + shortLink + "\nThird: " + puzzleLink, "1:4 2:bad 3:4"},
		{"a numbered link", "#1," + puzzleLink + "\n# " + puzzleLink, "1:4"},
		{"links under a header", "name,puzzle\na," + shortLink + "\nb," + puzzleLink + "\nc,\nd," + classicLine, "2:bad 3:4 4:bad 5:9"},
		{"a link alone under a header", "name,puzzle\n" + shortLink + "\nd," + classicLine, "2:bad 3:9"},
		{"a link and a note of two lines", "name,puzzle,note\na," + puzzleLink + ",\"one\ntwo,b,c\"\nb," + puzzleLink + ",", "2:4 4:4"},
		{"packed text in a column", "1," + packedPuzzle + "\n2," + packedPuzzle, "1:4 2:4"},
		{"a list of links", "[\n \"" + puzzleLink + "\",\n \"" + puzzleLink + "\"\n]", "2:4 3:4"},
		{"titles between links", "Easy, for Tom\n" + puzzleLink + "\nHarder, this!\n" + puzzleLink, "2:4 4:4"},
		{"a short link between lines", classicLine + "\n" + shortLink + "\n" + classicLine, "1:9 2:bad 3:9"},
		{"an address between spaced lines", classicLine + "\n\nhttps://example.com/7\n\n" + classicLine, "1:9 3:bad 5:9"},
		{"a short link between grids", four + "\n" + shortLink + "\n\n" + four, "1:4 6:bad 8:4"},
		{"a short link that touches a grid", shortLink + "\n" + four + shortLink, "2:4"},
		{"a short link beside a grid", "1," + classicLine + "," + shortLink + "\n2," + classicLine + "," + shortLink, "1:9 2:9"},
		{"a short link beside a row", strings.Replace(sudoku.Format(sudoku.MustParse(classicLine)), "\n", " # "+shortLink+"\n", 1), "1:9"},
		{"the source of a grid", "https://example.com/7\n\n" + four + "\nwww.example.com", "3:4"},
		{"a grid in an address", "https://example.com/solve?cells=" + classicLine, "1:9"},
		{"a grid after its size", "9x9:" + classicLine, "1:9"},
		{"other programs' text", four + issText + "\n3x3::k:3840:3840:769:769\n" + four, "1:4 5:bad 6:bad 7:4"},
		{"such text beside a grid", classicLine + "," + issText, "1:9"},
		{"an unknown code", puzzleLink + "\nQ" + strings.Repeat("x7+Ab", 12) + "\n" + puzzleLink, "1:4 2:bad 3:4"},
		{"a long title", puzzleLink + "\n/home/puzzles/collections/killer-sudoku-of-2019.txt\n" + puzzleLink, "1:4 3:4"},
		{"a grid that agrees with its link", classicLine + "," + classicLink + "\n" + classicLink + "," + classicSolved, "1:9 2:9"},
		{"a grid that disagrees", "5" + classicLine[1:] + "," + classicLink, "1:bad"},
		{"one that disagrees after plain lines", strings.Repeat(classicLine+",x\n", 3) + "5" + classicLine[1:] + "," + classicLink, "1:9 2:9 3:9 4:bad"},
		{"a grid of another size", classicLine + "," + puzzleLink, "1:bad"},
		{"a mistyped grid", classicLine[1:] + "," + classicLink, "1:bad"},
		{"a small grid", `"` + emptyFour + `",` + puzzleLink + "\n" + fullFour + "," + puzzleLink, "1:4 2:4"},
		{"lines after broken JSON", object[:40] + "!\n" + classicLine + "\n" + classicLine, "1:bad 2:9 3:9"},
		{"rows after broken JSON", "{\n \"size\": 4,,\n \"grid\": [[{},\n  {}]],\n \"solution\": [\n  1, 2, 3, 4,\n  3, 4, 1, 2\n ]\n}\n" + four, "1:bad 10:4"},
		{"a list after broken JSON", object[:40] + "!\n[[1,0,0,0],[0,0,0,0],[0,0,2,0],[0,0,0,0]]", "1:bad 2:4"},
		{"an object cut where a value is due", object[:22] + "\n" + object + "\n" + object[:22] + "\n" + object[:22] + "\n" + object, "1:bad 2:4 3:bad 4:bad 5:4"},
		{"a list with a broken object", "[\n " + object[:40] + "!,\n " + object + "\n]", "2:bad 3:4"},
		{"objects of both kinds", "[\n {\"puzzle\": \"" + classicLine + "\"},\n " + object + "\n]", "2:9 3:4"},
		{"an object about the grid below", `{"author": "Anon"}` + "\n" + classicLine, "2:9"},
	} {
		for _, text := range []string{test.text, strings.ReplaceAll(test.text, "\n", "\r\n") + "\r\n"} {
			if got := readAll(t, strings.NewReader(text)); got != test.want {
				t.Errorf("%s: got %s, want %s", test.name, got, test.want)
			}
		}
	}
}

func TestWhatBrokenJSONHidesIsSaid(t *testing.T) {
	t.Parallel()
	object := fourByFour("{}", "")
	if _, err := variant.Parse("[" + object[:40] + "!," + object + "]"); !strings.Contains(fmt.Sprint(err), "other puzzles on its line are passed over") {
		t.Errorf("on one line: %v", err)
	}
	r := variant.NewReader(strings.NewReader(strings.Repeat(object[:22]+"\n", 40)))
	var last error
	for _, err := r.Read(); !errors.Is(err, io.EOF); _, err = r.Read() {
		last = err
	}
	if !strings.Contains(fmt.Sprint(last), "the text up to line 41 is passed over") {
		t.Errorf("on many lines: %v", last)
	}
}

func TestReaderKeepsMarks(t *testing.T) {
	t.Parallel()
	position := ":0000:x:+5" + classicLine[1:] + ":812::"
	r := variant.NewReader(strings.NewReader(puzzleLink + "\n" + position + "\n" + classicLine + "\n" + classicLine[1:]))
	if _, err := r.Read(); err != nil || r.HasMarks() {
		t.Fatal(err, r.HasMarks())
	}
	if _, err := r.Board(); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("the Board of a 4x4: %v", err)
	}
	p, _ := r.Read()
	got, err := r.Board()
	want, _ := sudoku.ParseBoard(position)
	clues, played := r.Game()
	if _, line := r.Text(); err != nil || !r.HasMarks() || got != want || p.Clues[0][0] != 5 || line != position {
		t.Errorf("got %v, %v", got, err)
	}
	if clues.String() != classicLine || played != want.Grid() {
		t.Errorf("the game is %v, %v", clues, played)
	}
	if err := r.Next(); err != nil || r.HasMarks() {
		t.Error(err, r.HasMarks())
	}
	if g, ok := r.Classic(); !ok || g.String() != classicLine {
		t.Error(g, ok)
	}
	fault := r.Next()
	if _, err := r.Board(); fault == nil || !errors.Is(err, fault) || r.Puzzle().Clues != nil {
		t.Errorf("after %v, Board gives %v", fault, err)
	}
}

func TestPlainLinesAreReadWithoutAllocating(t *testing.T) {
	r := variant.NewReader(strings.NewReader(strings.Repeat(classicLine+","+classicSolved+"\n", 5000)))
	readSome := func() {
		for range 100 {
			err := r.Next()
			solution, _ := r.ClassicSolution()
			if _, ok := r.Classic(); err != nil || !ok || solution[0][0] != 5 {
				t.Fatal("a line is lost:", err)
			}
		}
	}
	if n := sudokutest.Allocations(readSome); n > 0 {
		t.Errorf("%d allocations for 100 lines", n)
	}
}

func TestClassicSolution(t *testing.T) {
	t.Parallel()
	link, none := "https://f-puzzles.com/?load="+packedClassic, sudoku.Grid{}.String()
	for column, want := range map[string]string{
		classicLine + "," + classicSolved:                    classicSolved + " <nil>",
		link + "," + classicSolved:                           classicSolved + " <nil>",
		classicLine + ",":                                    none + " <nil>",
		classicLine + "," + classicSolved[1:]:                none + " line 2, column 83: in the solution: 80 cells, want 81",
		classicLine + "," + strings.Repeat("1234567890", 10): none + " line 2, column 1: in the solution: a 10x10 grid, want 9x9",
	} {
		r := variant.NewReader(strings.NewReader("puzzle,solution\n" + column + "\n"))
		if err := r.Next(); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(r.ClassicSolution()); got != want {
			t.Errorf("%s: got %s, want %s", column, got, want)
		}
	}
}

// FuzzReader checks that any text gives well-formed records however it arrives, and cannot swallow a puzzle after it.
func FuzzReader(f *testing.F) {
	for _, text := range sampleRecords(f) {
		if len(text) < 1000 {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = "# any text\n" + text + "\n\n" + puzzleLink + "\n"
		got := readAll(t, strings.NewReader(text))
		if piecemeal := readAll(t, iotest.OneByteReader(strings.NewReader(text))); piecemeal != got {
			t.Fatalf("%s at once, but %s byte by byte", got, piecemeal)
		}
		var last variant.Puzzle
		for r := variant.NewReader(strings.NewReader(text)); ; {
			p, err := r.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			g, isClassic := r.Classic()
			if err == nil && (p.Validate() != nil || isClassic && variant.Format(p.Clues) != sudoku.Format(g)) {
				t.Fatalf("line %d: read %+v and %v", r.Line(), p, g)
			}
			if strings.ContainsAny(fmt.Sprint(err), "\x1b\r\n") {
				t.Fatalf("the error is %q", err)
			}
			_, _ = r.Board()
			_, _ = r.Solution()
			_, _ = r.ClassicSolution()
			_, _, last = r.Fields(), r.Header(), p
		}
		if last.Title != packedTitle {
			t.Fatalf("the last puzzle is lost: %s", got)
		}
	})
}
