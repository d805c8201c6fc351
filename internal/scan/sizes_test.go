package scan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

// sized writes grids of any size.
type sized struct {
	*rand.Rand
	size, height int // of the grid and of its boxes
	symbols      []string
	blank        string
}

func newSized(r *rand.Rand, size int) *sized {
	z := &sized{Rand: r, size: size, height: 1, blank: pick(r, "0", ".", "-")}
	for h := 2; h*h <= size; h++ {
		if size%h == 0 {
			z.height = h
		}
	}
	for d := range size {
		z.symbols = append(z.symbols, strconv.Itoa(d+1))
	}
	if alphabet := pick(r, "", "", "123456789ABCDEFGHIJKLMNOP", "ABCDEFGHIJKLMNOPQRSTUVWXY", "0123456789ABCDEFGHIJKLMNO"); size > 9 && alphabet != "" {
		z.symbols, z.blank = strings.Split(pick(r, alphabet, strings.ToLower(alphabet)), ""), "."
	}
	return z
}

// grid draws a puzzle that has every digit, so that its alphabet shows.
func (z *sized) grid() [][]uint8 {
	names, share := z.Perm(z.size), pick(z.Rand, 0.35, 0.5)
	g := make([][]uint8, z.size)
	for r := range g {
		g[r] = make([]uint8, z.size)
		for c := range g[r] {
			if d := (r%z.height*(z.size/z.height) + r/z.height + c) % z.size; d == r || z.Float64() < share {
				g[r][c] = uint8(names[d] + 1)
			}
		}
	}
	return g
}

func (z *sized) rows(g [][]uint8, separator string) (rows []string) {
	for _, row := range g {
		cells := make([]string, len(row))
		for c, d := range row {
			if cells[c] = z.blank; d != 0 {
				cells[c] = z.symbols[d-1]
			}
		}
		rows = append(rows, strings.Join(cells, separator))
	}
	return rows
}

// layouts returns the grids in each layout.
func (z *sized) layouts(grids [][][]uint8) map[string]string {
	texts := map[string]string{
		"header":       names("c%d", 1, z.size) + "\n",
		"pandas":       "," + names("%d", 0, z.size) + "\n",
		"named fields": "id," + names("c%d", 1, z.size*z.size) + "\n",
	}
	width := z.size / z.height
	for i, g := range grids {
		csv := z.rows(g, ",")
		for name, text := range map[string]string{
			"CSV":           strings.Join(csv, "\n") + "\n",
			"header":        strings.Join(csv, "\n"),
			"titles":        fmt.Sprintf("Grid %d\n%s", i+1, strings.Join(z.rows(g, " "), "\n")),
			"tabs":          strings.Join(z.rows(g, "\t"), "\n"),
			"padded":        strings.Join(z.rows(g, ";"), ";\n") + ";\n",
			"Markdown":      "| " + strings.Join(z.rows(g, " | "), " |\n| ") + " |\n",
			"fields":        strings.Join(csv, ","),
			"named fields":  strconv.Itoa(i) + "," + strings.Join(csv, ","),
			"spaced column": "puzzle,level\n" + strings.Join(z.rows(g, " "), " ") + ",easy",
			"list":          `[["` + strings.Join(z.rows(g, `", "`), "\"],\n [\"") + `"]]`,
			"object":        `{"puzzle": ["` + strings.Join(z.rows(g, `","`), `","`) + `"]}`,
		} {
			texts[name] += text + "\n"
		}
		for r, row := range z.rows(g, " ") {
			texts["pandas"] += strconv.Itoa(r) + "," + csv[r] + "\n"
			texts["labels"] += fmt.Sprintf("Row %d,%s\n", r+1, csv[r])
			for box := range slices.Chunk(strings.Fields(row), width) {
				texts["drawn"] += "| " + strings.Join(box, " ") + " "
			}
			if texts["drawn"] += "|\n"; (r+1)%z.height == 0 {
				texts["drawn"] += "+------+------+\n"
			}
		}
		if compact := z.rows(g, ""); len(z.symbols[z.size-1]) == 1 {
			texts["compact"] += strings.Join(compact, "\n") + "\n\n"
			texts["line"] += strings.Join(compact, "") + "\n"
			texts["column"] += fmt.Sprintf("id,puzzle\n%d,%s\n", i, strings.Join(compact, ""))
			texts["unnamed column"] += fmt.Sprintf("p%d %s 2.5\n", i, strings.Join(compact, ""))
			texts["string"] += `{"puzzle": "` + strings.Join(compact, "") + "\"}\n"
			texts["strings"] += `["` + strings.Join(compact, `", "`) + "\"]\n"
		}
		empties := *z
		empties.blank = ""
		if z.symbols[0] != "0" {
			texts["empty fields"] += strings.Join(empties.rows(g, ","), "\n") + "\n\n"
		}
	}
	return texts
}

func readAnySize(text string) (grids [][][]uint8, fault *Fault) {
	scanner := NewAnySize(strings.NewReader(text), nil)
	for r, err := scanner.Next(); err == nil; r, err = scanner.Next() {
		if r.Fault != nil {
			return grids, r.Fault
		}
		grids = append(grids, r.Rows())
	}
	return grids, nil
}

func TestEverySizeInEveryLayout(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{4, 4, 4, 5, 6, 6, 7, 8, 9, 10, 11, 12, 13, 16, 16, 16, 16, 20, 25, 25} {
		z := newSized(random, size)
		grids := [][][]uint8{z.grid(), z.grid()}[:pick(random, 1, 2)]
		for name, text := range z.layouts(grids) {
			if got, fault := readAnySize(text); fault != nil || !cmp.Equal(got, grids) {
				t.Errorf("%dx%[1]d, %s: %d grids of %d, %v, from %.100q", size, name, len(got), len(grids), fault, text)
				continue
			}
			r, _ := New(strings.NewReader(text)).Next()
			if size != 9 && (r.Fault == nil || !strings.Contains(r.Fault.Cause, fmt.Sprintf(" %dx%[1]d grid; only 9x9", size))) {
				t.Errorf("%dx%[1]d, %s: refused with %v", size, name, r.Fault)
			}
		}
	}
}

func TestSpellingsOfOtherSizes(t *testing.T) {
	t.Parallel()
	z := newSized(rand.New(rand.NewPCG(1, 2)), 16)
	z.symbols, z.blank = nil, fmt.Sprintf("%.18e", 0.0)
	for d := range 16 {
		z.symbols = append(z.symbols, fmt.Sprintf("%.18e", float64(d+1)))
	}
	g := z.grid()
	if got, fault := readAnySize(strings.Join(z.rows(g, " "), "\n")); fault != nil || !cmp.Equal(got, [][][]uint8{g}) {
		t.Errorf("as numpy writes it: %v, %v", got, fault)
	}
	if got, fault := readAnySize(strings.Repeat("34.67.12\n", 8)); fault != nil || len(got) != 1 {
		t.Errorf("rows like dates: %v, %v", got, fault)
	}
	small := "[" + strings.Repeat(`"1..4.41..14.4..1",`, 29) + `"1..4.41..14.4..1"]`
	if got, fault := readAnySize(small); fault != nil || len(got) != 30 {
		t.Errorf("a list of 30 small grids: %d, %v", len(got), fault)
	}
}

func TestFaultsInOtherSizes(t *testing.T) {
	t.Parallel()
	z := newSized(rand.New(rand.NewPCG(1, 2)), 16)
	z.symbols, z.blank = strings.Split(names("%d", 1, 16), ","), "0"
	rows := z.rows(z.grid(), ",")
	csv := strings.Join(rows, "\n") + "\n"
	for text, want := range map[string]string{
		drawn("A", "0", "#,#,#,#,#,#,#,#"):                            "8 cells, want 9",
		without(3, csv):                                               "has 15 rows, want 16",
		replace(csv, "16", "17"):                                      `"17" is not a digit from 1 to 16`,
		replace(csv, "16", "l"):                                       `"l" is not a digit from 1 to 16`,
		replace(csv, "0,", ""):                                        "15 cells, want 16",
		strings.Join(rows, ",")[2:]:                                   "255 cells, want 256",
		"1,0,0,4\n0,4,1,0\n0,1,5,0\n4,0,0,1\n":                        `"5" is not a digit from 1 to 4`,
		strings.Repeat("1..4.41..14.4..1\n", 3) + "1..4.41..14.4..\n": "15 cells",
	} {
		if _, fault := readAnySize(text); fault == nil || !strings.Contains(fault.Cause, want) {
			t.Errorf("%.60q gives %v, want %q", text, fault, want)
		}
	}
}

// FuzzAnySize checks that any text gives well-formed grids, and that the sizes on offer change no 9x9.
func FuzzAnySize(f *testing.F) {
	for _, size := range []int{4, 6, 9, 16} {
		z := newSized(rand.New(rand.NewPCG(1, 2)), size)
		for _, text := range z.layouts([][][]uint8{z.grid()}) {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		var classic [2][]Grid
		for i, scanner := range []*Scanner{New(strings.NewReader(text)), NewAnySize(strings.NewReader(text), nil)} {
			for r, err := scanner.Next(); err == nil; r, err = scanner.Next() {
				rows := r.Rows()
				if r.Fault == nil && (len(rows) < minSize || int(slices.Max(slices.Concat(rows...))) > len(rows) || i == 0 && len(rows) != 9) {
					t.Fatalf("line %d: read %v", r.Line, rows)
				}
				if _, _ = r.Fields(), r.Header(); len(rows) == 9 {
					classic[i] = append(classic[i], r.Grid)
				}
			}
		}
		if !slices.Equal(classic[0], classic[1]) {
			t.Fatalf("%v among all sizes, but %v alone", classic[1], classic[0])
		}
	})
}

func TestCollectionsOfOtherSizes(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"4-vu", "4-sgt", "6-sgt", "12-sgt", "16-forum", "16-top44", "25-forum", "25-gecode"} {
		lines := sudokutest.Lines(t, "variants/sizes/"+name+".csv")
		grids, fault := readAnySize(strings.Join(lines, "\n"))
		if fault != nil || len(grids) != len(lines) {
			t.Fatalf("%s: %d grids of %d, %v", name, len(grids), len(lines), fault)
		}
		for i, g := range grids {
			if got := strings.Trim(fmt.Sprintf("%d", slices.Concat(g...)), "[]"); got != strings.ReplaceAll(lines[i], ",", " ") {
				t.Fatalf("%s, line %d: read as %s", name, i+1, got)
			}
		}
	}
}
