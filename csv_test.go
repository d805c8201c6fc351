package sudoku_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

const (
	csvPuzzle   = "....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81"
	csvSolution = "587134269432769815169258734923476158875312496641895327398541672216987543754623981"
)

// readRecords returns the grids and the error messages of a whole stream.
func readRecords(tb testing.TB, source io.Reader) (grids, faults []string) {
	tb.Helper()
	for r := sudoku.NewReader(source); ; {
		g, err := r.Read()
		var parseErr *sudoku.ParseError
		switch {
		case err == nil:
			grids = append(grids, g.String())
		case errors.Is(err, io.EOF):
			return grids, faults
		case errors.As(err, &parseErr) && errors.Is(err, sudoku.ErrSyntax) && g == sudoku.Grid{}:
			if parseErr.Line < 1 || parseErr.Column < 1 || len(err.Error()) > 250 ||
				!utf8.ValidString(err.Error()) || strings.ContainsAny(err.Error(), "\x00\x1b\r\n") {
				tb.Fatalf("ill-formed error %q", err)
			}
			faults = append(faults, err.Error())
		default:
			tb.Fatalf("Read() = %v, %v", g, err)
		}
	}
}

// sampleFiles returns the rows of good.tsv, bad.tsv or either.tsv, with each file's name replaced by its content.
func sampleFiles(tb testing.TB, kind string) map[string][]string {
	tb.Helper()
	read := func(path ...string) string {
		text, err := os.ReadFile(filepath.Join("testdata", "files", filepath.Join(path...)))
		if err != nil {
			tb.Fatal(err)
		}
		return string(text)
	}
	samples := map[string][]string{}
	for line := range strings.Lines(read(kind + ".tsv")) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		samples[fields[0]] = append([]string{read(kind, fields[0])}, fields[1:]...)
	}
	return samples
}

func TestGoodFiles(t *testing.T) {
	for name, sample := range sampleFiles(t, "good") {
		got, faults := readRecords(t, strings.NewReader(sample[0]))
		want := strings.Fields(sample[1])
		if diff := cmp.Diff(want, got); diff != "" || faults != nil {
			t.Errorf("%s: faults %q, grids (-want +got):\n%s", name, faults, diff)
		}
		if g, err := sudoku.Parse(sample[0]); (err == nil) != (len(want) == 1) || err == nil && g.String() != want[0] {
			t.Errorf("%s: Parse gives %v, %v for a file of %d", name, g, err, len(want))
		}
	}
}

func TestBadFiles(t *testing.T) {
	causes := map[string]string{
		"eight-columns.csv":                "line 1, column 1: 8 cells, want 9",
		"short-row.csv":                    "line 5, column 1: 8 cells, want 9",
		"eight-rows.csv":                   "line 1, column 1: the grid that starts here has 8 rows",
		"tenth-column.csv":                 "line 1, column 11: 10 cells, want 9",
		"ten-in-a-cell.csv":                `line 3, column 7: cell 4: "10" is not a digit`,
		"letter-in-first-row.csv":          `line 1, column 9: cell 5: "l" is not a digit`,
		"fraction.csv":                     `line 7, column 1: cell 1: "4.5" is not a digit`,
		"eighty-characters.txt":            "line 1, column 1: 80 cells, want 81",
		"short-grid-then-good.csv":         "line 1, column 1: the grid that starts here has 8 rows",
		"rounded-by-spreadsheet.csv":       "line 2, column 1: a spreadsheet rounded the puzzle",
		"four-by-four.csv":                 "a 4x4 grid; only 9x9",
		"sixteen-by-sixteen.csv":           "a 16x16 grid; only 9x9",
		"which-nine-rows.csv":              "cannot tell which nine are the grid",
		"empty.csv":                        "no puzzle found",
		"null-puzzle.jsonl":                "line 2, column 1: no puzzle",
		"autocorrected-dots.txt":           `line 1, column 1: cell 1: "…" is not a digit`,
		"failure-in-place-of-a-record.txt": "line 2, column 1: not a puzzle",
		"workbook.csv":                     "a workbook or zip file",
	}
	for name, sample := range sampleFiles(t, "bad") {
		_, err := sudoku.Parse(sample[0])
		if want, ok := causes[name]; !ok || !errors.Is(err, sudoku.ErrSyntax) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: Parse gives %v, want %q", name, err, want)
		}
		got, _ := readRecords(t, strings.NewReader(sample[0]))
		if got, want := strings.Join(got, " "), strings.Join(sample[2:], ""); got != want {
			t.Errorf("%s: read %q, want %q", name, got, want)
		}
	}
}

func TestDoubtfulFilesAreReadRightOrRefused(t *testing.T) {
	for name, sample := range sampleFiles(t, "either") {
		got, faults := readRecords(t, strings.NewReader(sample[0]))
		want := strings.Fields(sample[1])
		_, err := sudoku.Parse(sample[0])
		if refused := faults != nil || got == nil && err != nil; !refused && !slices.Equal(got, want) {
			t.Errorf("%s: read %q in silence, want %q", name, got, want)
		}
		for _, g := range got {
			if !slices.Contains(want, g) {
				t.Errorf("%s: read %s, which is not in it", name, g)
			}
		}
	}
}

func TestParseUndoesFormatAndString(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := sudoku.Grid(sudokutest.Any(t))
		for _, text := range []string{sudoku.Format(g), g.String(), g.String() + "\n"} {
			if got, err := sudoku.Parse(text); got != g || err != nil {
				t.Fatalf("Parse(%q) = %v, %v", text, got, err)
			}
		}
	})
}

func TestCellOutOfRangeIsNotReadBack(t *testing.T) {
	g := sudoku.MustParse(csvPuzzle)
	g[0][0] = 10
	for _, text := range []string{sudoku.Format(g), g.String()} {
		if _, err := sudoku.Parse(text); err == nil || !strings.Contains(err.Error(), `cell 1: "?"`) {
			t.Errorf("Parse(%q) gives %v", text, err)
		}
	}
}

func TestMustParsePanicsWithTheError(t *testing.T) {
	defer func() {
		if err, _ := recover().(error); !errors.Is(err, sudoku.ErrSyntax) {
			t.Errorf("recovered %v, want a syntax error", err)
		}
	}()
	sudoku.MustParse("1,2,3")
}

func TestUnmarshalJSON(t *testing.T) {
	want, before := sudoku.MustParse(csvPuzzle), sudoku.MustParse(csvSolution)
	rows := "[[" + strings.ReplaceAll(strings.TrimSpace(sudoku.Format(want)), "\n", "],[") + "]]"
	for _, text := range []string{rows, strings.ReplaceAll(rows, "3", "3.0"), `"` + csvPuzzle + `"`, fmt.Sprintf("%q", sudoku.Format(want))} {
		if g := before; json.Unmarshal([]byte(text), &g) != nil || g != want {
			t.Errorf("%s gives %v", text, g)
		}
	}
	bad := []string{`""`, `[]`, `{}`, `7`, "[" + rows + "]", strings.Replace(rows, "]]", "],[0,0,0,0,0,0,0,0,0]]", 1), `["AAAAAAAAAAAA"]`}
	for _, cell := range []string{"", "0,0,", "null,", `"3",`, "-1,", "1.5,", "10,", "256,", "1e999,", "true,"} {
		bad = append(bad, strings.Replace(rows, "0,", cell, 1))
	}
	for _, text := range bad {
		if g := before; !errors.Is(json.Unmarshal([]byte(text), &g), sudoku.ErrSyntax) || g != before {
			t.Errorf("%s gives %v, or no syntax error", text, g)
		}
	}
	g := before
	if err := g.UnmarshalJSON([]byte(strings.Replace(rows, "3", "10", 1))); !errors.Is(err, sudoku.ErrRange) {
		t.Errorf("a 10 gives %v, want ErrRange", err)
	}
	if err := json.Unmarshal([]byte("null"), &g); err != nil || g != before {
		t.Errorf("null gives %v, %v", g, err)
	}
}

func TestReaderDescribesRecords(t *testing.T) {
	type record struct {
		Line                 int
		OneLine, Bad, BadSol bool
		Fields               []string
		Solution             string
	}
	none := sudoku.Grid{}.String()
	text := "id,answer,quiz,note\n" +
		"1," + csvSolution + "," + csvPuzzle + ",\n" +
		"2,," + csvPuzzle + ",\"say \"\"é\"\",\ntwice\"\n" +
		"3,12," + csvPuzzle + ",\n" +
		"4," + csvSolution + ",oops,\n\n" +
		sudoku.Format(sudoku.MustParse(csvPuzzle))
	want := []record{
		{2, true, false, false, []string{"1", csvSolution, csvPuzzle, ""}, csvSolution},
		{3, true, false, false, []string{"2", "", csvPuzzle, "say \"é\",\ntwice"}, none},
		{5, true, false, true, []string{"3", "12", csvPuzzle, ""}, none},
		{6, true, true, false, []string{"4", csvSolution, "oops", ""}, csvSolution},
		{8, false, false, false, nil, none},
	}
	var got []record
	for r := sudoku.NewReader(strings.NewReader(text)); ; {
		_, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		solution, solutionErr := r.Solution()
		got = append(got, record{r.Line(), r.OneLine(), err != nil, solutionErr != nil, r.Fields(), solution.String()})
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestReaderNamesColumns(t *testing.T) {
	for _, test := range []struct {
		header, line string
		want         []string
	}{
		{`Name;"Sudoku ""No.""";puzzle`, "é – 1; 2 ;" + csvPuzzle, []string{"Name", `Sudoku "No."`, "puzzle"}},
		{"key,data", "a," + csvPuzzle, []string{"key", "data"}},
		{"puzzle", csvPuzzle, []string{"puzzle"}},
		{`"puzzle" "solution"`, `"1" "` + csvPuzzle + `" "` + csvSolution + `"`, []string{"", "puzzle", "solution"}},
		{"My best ones", "a," + csvPuzzle, nil},
	} {
		r := sudoku.NewReader(strings.NewReader(test.header + "\r\n" + strings.Repeat(test.line+"\r\n", 3) + "\r\n" + sudoku.Format(sudoku.Grid{})))
		for i := range 4 {
			if i == 3 {
				test.line, test.want = "", nil
			}
			if test.want == nil {
				test.header = ""
			}
			_, err := r.Read()
			if header, line := r.Text(); err != nil || !slices.Equal(r.Header(), test.want) || header != test.header || line != test.line {
				t.Errorf("record %d under %q: %v, Header %q, Text %q and %q", i+1, test.header, err, r.Header(), header, line)
			}
		}
	}
}

func TestReadErrorIsNotTheEnd(t *testing.T) {
	grid := sudoku.Format(sudoku.MustParse(csvPuzzle))
	for _, failure := range []error{io.ErrUnexpectedEOF, fmt.Errorf("link lost: %w", io.EOF)} {
		for text, whole := range map[string]int{"": 0, "0": 0, grid: 0, grid + "\n" + grid[:40]: 1, csvPuzzle + "\n" + csvPuzzle: 1, "[[1,": 0, "\xff\xfe0": 0} {
			r := sudoku.NewReader(io.MultiReader(strings.NewReader(text), iotest.ErrReader(failure)))
			for i := range whole + 2 {
				if _, err := r.Read(); (err == nil) != (i < whole) || err != nil && !errors.Is(err, failure) {
					t.Errorf("%q: read %d gives %v", text, i+1, err)
				}
			}
			if _, err := r.Read(); err != failure { //nolint:errorlint // it must be the very error
				t.Errorf("%q: the error became %v", text, err)
			}
		}
	}
}

func TestLinesAreReadWithoutAllocating(t *testing.T) {
	for header, line := range map[string]string{
		"":                    csvPuzzle + "\n",
		"# list\r\n":          csvPuzzle + "\r\n",
		"quizzes,solutions\n": csvPuzzle + "," + csvSolution + "\n",
		"id,puzzle,rating\n":  "17," + csvPuzzle + ",2.5\n",
	} {
		text := header + strings.Repeat(line, 5000)
		// A new Reader allocates as it starts, so compare a short read with a longer one.
		allocationsFor := func(lines int) int {
			return sudokutest.Allocations(func() {
				r := sudoku.NewReader(strings.NewReader(text))
				for range lines {
					if _, err := r.Read(); err != nil {
						t.Fatal(err)
					}
				}
			})
		}
		if n := allocationsFor(4000) - allocationsFor(2000); n > 0 {
			t.Errorf("%v allocations for 2000 lines of %q", n, line)
		}
	}
}

// FuzzReader checks that any bytes give well-formed results, the same however
// they arrive, and that Parse agrees with the Reader.
func FuzzReader(f *testing.F) {
	for _, kind := range []string{"good", "bad", "either"} {
		for _, sample := range sampleFiles(f, kind) {
			f.Add([]byte(sample[0]))
		}
	}
	f.Add([]byte("id,puzzle,note\n1," + csvPuzzle + ",\"a\nb\"\n2," + csvPuzzle + ",c\n"))
	f.Add([]byte(`{"puzzle": "` + csvPuzzle + `", "solution": np.array(["` + csvSolution + `"])}`))
	f.Add([]byte(strings.Repeat("+-------+\n| 5 3   |   7   |       |\n", 9)))
	f.Fuzz(func(t *testing.T, text []byte) {
		grids, faults := readRecords(t, bytes.NewReader(text))
		slowGrids, slowFaults := readRecords(t, iotest.OneByteReader(bytes.NewReader(text)))
		if diff := cmp.Diff([][]string{grids, faults}, [][]string{slowGrids, slowFaults}); diff != "" {
			t.Fatalf("(-at once +byte by byte):\n%s", diff)
		}
		g, err := sudoku.Parse(string(text))
		if single := len(grids) == 1 && len(faults) == 0; single != (err == nil) || single && g.String() != grids[0] {
			t.Fatalf("Parse gives %v, %v, but the Reader %q and %q", g, err, grids, faults)
		}
		if strings.Contains(strings.Join(grids, ""), "?") {
			t.Fatalf("a cell is out of range in %q", grids)
		}
		r := sudoku.NewReader(bytes.NewReader(text))
		for range len(grids) + len(faults) {
			_, _ = r.Read()
			if _, err := r.Solution(); err != nil && !errors.Is(err, sudoku.ErrSyntax) || r.OneLine() != (r.Fields() != nil) || r.Line() < 1 {
				t.Fatalf("line %d: OneLine %v, Fields %q, Solution %v", r.Line(), r.OneLine(), r.Fields(), err)
			}
		}
	})
}

func BenchmarkReader(b *testing.B) {
	for _, form := range []struct{ name, header, record string }{
		{"lines", "", csvPuzzle + "\n"},
		{"pairs", "quizzes,solutions\n", csvPuzzle + "," + csvSolution + "\n"},
		{"columns", "id,puzzle,rating\n", "17," + csvPuzzle + ",2.5\n"},
		{"quoted", "", `17,"` + csvPuzzle + "\",2.5\n"},
		{"grids", "", sudoku.Format(sudoku.MustParse(csvPuzzle)) + "\n"},
	} {
		b.Run(form.name, func(b *testing.B) {
			text := form.header + strings.Repeat(form.record, 50000)
			r := sudoku.NewReader(strings.NewReader(text))
			for b.Loop() {
				if _, err := r.Read(); errors.Is(err, io.EOF) {
					r = sudoku.NewReader(strings.NewReader(text))
				} else if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestReaderWithoutInput(t *testing.T) {
	for _, r := range []*sudoku.Reader{{}, sudoku.NewReader(nil)} {
		if solution, err := r.Solution(); r.Line() != 0 || r.OneLine() || r.Fields() != nil || solution != (sudoku.Grid{}) || err != nil {
			t.Errorf("before any Read there is a record on line %d", r.Line())
		}
		if _, err := r.Read(); !errors.Is(err, io.EOF) {
			t.Errorf("Read: %v", err)
		}
	}
}

func TestASolutionOfAnotherSizeIsAnError(t *testing.T) {
	t.Parallel()
	r := sudoku.NewReader(strings.NewReader("puzzle,solution\n" + comparedPuzzle.String() + "," + strings.Repeat("1234567890", 10) + "\n"))
	if _, err := r.Read(); err != nil {
		t.Fatal(err)
	}
	if _, err := r.Solution(); !errors.Is(err, sudoku.ErrSyntax) || !strings.Contains(err.Error(), "10x10") {
		t.Errorf("got %v, want an error that names the size", err)
	}
}
