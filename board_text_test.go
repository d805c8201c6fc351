package sudoku_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// withMarks returns the board of a grid in which some cells have the given marks.
func withMarks(tb testing.TB, grid string, marks map[sudoku.Cell]sudoku.Digits) sudoku.Board {
	tb.Helper()
	b, err := sudoku.NewBoard(sudoku.MustParse(grid))
	for c, d := range marks {
		err = errors.Join(err, b.SetCandidates(c, d))
	}
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// This text is stored by users, so it must never change.
func TestBoardTextIsStable(t *testing.T) {
	const stored = ":0000:x:....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81:" +
		"111 611 711 811 911 512 148 548 648::"
	want := withMarks(t, csvPuzzle, map[sudoku.Cell]sudoku.Digits{
		{Row: 0, Col: 0}: sudoku.DigitsOf(5), {Row: 0, Col: 1}: sudoku.DigitsOf(1, 6, 8), {Row: 3, Col: 7}: 0,
	})
	if text, err := json.Marshal(want); string(text) != `"`+stored+`"` || err != nil {
		t.Errorf("written as %s, %v", text, err)
	}
	var got sudoku.Board
	if err := json.Unmarshal([]byte(`"`+stored+`"`), &got); got != want || err != nil {
		t.Errorf("read as\n%v\n%v", got, err)
	}
}

func drawBoard(t *rapid.T) sudoku.Board {
	random := sudokutest.Rand(t)
	g := sudoku.Grid(sudokutest.Shuffle(sudoku.MustParse(csvSolution), random))
	holes, changes := random.Float64()*1.1, random.Float64()
	for c := range sudoku.AllCells() {
		if random.Float64() < holes {
			g[c.Row][c.Col] = 0
		}
	}
	b, _ := sudoku.NewBoard(g)
	for c := range sudoku.AllCells() {
		if random.Float64() < changes {
			_ = b.SetCandidates(c, sudoku.Digits(random.IntN(512))) // A filled cell stays as it is.
		}
	}
	return b
}

func TestBoardTextKeepsAnyBoard(t *testing.T) {
	check := func(t rapid.TB, want sudoku.Board) {
		data, err := json.Marshal(struct{ Board sudoku.Board }{want})
		var got struct{ Board sudoku.Board }
		if err = errors.Join(err, json.Unmarshal(data, &got)); err != nil || got.Board != want {
			t.Fatalf("%s gives %v and\n%v", data, err, got.Board)
		}
		if b, err := sudoku.ParseBoard(string(data)); err != nil || b != want {
			t.Fatalf("as a file, %s gives %v and\n%v", data, err, b)
		}
	}
	check(t, sudoku.Board{})
	rapid.Check(t, func(t *rapid.T) { check(t, drawBoard(t)) })
}

func TestBoardStringIsReadWithLoneDigitsPlaced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawBoard(t)
		placed := b.Grid()
		for c := range sudoku.AllCells() {
			if d := b.Candidates(c); d.Len() == 1 {
				placed[c.Row][c.Col] = d.Min()
			}
		}
		if g, err := sudoku.Parse(b.String()); g != placed || err != nil {
			t.Fatalf("%v\ngives %v, %v", b, g, err)
		}
		want, wantErr := sudoku.NewBoard(placed)
		for c := range sudoku.AllCells() {
			_ = want.SetCandidates(c, b.Candidates(c)) // A filled cell stays as it is.
		}
		if got, err := sudoku.ParseBoard(b.String()); (err == nil) != (wantErr == nil) || err == nil && got != want {
			t.Fatalf("%v\ngives %v and\n%v", b, err, got)
		}
	})
}

func TestFormsOfPencilMarks(t *testing.T) {
	want := withMarks(t, csvPuzzle, map[sudoku.Cell]sudoku.Digits{{Row: 0, Col: 1}: sudoku.DigitsOf(1, 8)})
	var sdx, long strings.Builder
	g := want.Grid()
	for c := range sudoku.AllCells() {
		marks := want.Candidates(c) | sudoku.DigitsOf(g[c.Row][c.Col])
		if c.Row == 8 && marks.Len() == 1 {
			sdx.WriteString("u")
		}
		sdx.WriteString(strings.NewReplacer("{", "", ",", "", "}", "").Replace(marks.String()) + "        \n"[c.Col:][:1])
		for d := range uint8(9) {
			if marks.Has(d + 1) {
				long.WriteByte('1' + d)
			} else {
				long.WriteByte('.')
			}
		}
	}
	drawn := want.String()
	for name, text := range map[string]string{
		"drawn":       drawn,
		"HoDoKu":      strings.NewReplacer("+-", ".-", "-+", "-.").Replace(drawn),
		"flagged":     strings.Replace(drawn, " 18 ", "*18#", 1),
		"sdx":         sdx.String(),
		"in a CSV":    strings.ReplaceAll(sdx.String(), " ", ","),
		"on one line": strings.ReplaceAll(sdx.String(), "\n", " "),
		"729":         long.String(),
		"729, zeros":  strings.ReplaceAll(long.String(), ".", "0"),
		"library":     ":0100:5:" + strings.Replace(csvPuzzle, "4", "+4", 1) + ":512 612 312:111 711::",
	} {
		got, err := sudoku.ParseBoard(text)
		if got != want || err != nil {
			t.Errorf("%s: %v\n%v", name, err, got)
		}
		r := sudoku.NewReader(strings.NewReader(text + "\n" + csvPuzzle + "\n" + csvPuzzle + "\n"))
		for i, want := range []sudoku.Board{want, withMarks(t, csvPuzzle, nil), withMarks(t, csvPuzzle, nil)} {
			g, err := r.Read()
			if got, boardErr := r.Board(); got != want || g != want.Grid() || err != nil || boardErr != nil {
				t.Errorf("%s, record %d: %v, %v\n%v", name, i+1, err, boardErr, got)
			}
		}
	}
}

func TestBoardUnmarshalJSON(t *testing.T) {
	before := withMarks(t, csvSolution, nil)
	rows, _ := json.Marshal([9][9]uint8(sudoku.MustParse(csvPuzzle)))
	for text, want := range map[string]sudoku.Board{"{}": {}, "{ }": {}, "null": before, string(rows): withMarks(t, csvPuzzle, nil)} {
		if b := before; json.Unmarshal([]byte(text), &b) != nil || b != want {
			t.Errorf("%s gives\n%v", text, b)
		}
	}
	for text, want := range map[string]error{
		`""`: sudoku.ErrSyntax, `{"a":1}`: sudoku.ErrSyntax, `[]`: sudoku.ErrSyntax, `7`: sudoku.ErrSyntax,
		`":0000:x:` + csvPuzzle + `:312 4"`: sudoku.ErrSyntax, `":0000:x:` + csvPuzzle + `:310::"`: sudoku.ErrSyntax,
	} {
		b := before
		if err := json.Unmarshal([]byte(text), &b); !errors.Is(err, want) || b != before {
			t.Errorf("%s gives %v, want %v and no change", text, err, want)
		}
	}
}

func TestParseBoardRefusesAConflict(t *testing.T) {
	var conflict *sudoku.ConflictError
	if _, err := sudoku.ParseBoard("33" + csvPuzzle[2:]); !errors.As(err, &conflict) {
		t.Errorf("got %v, want a conflict", err)
	}
}

func TestBoardOfABadRecord(t *testing.T) {
	r := sudoku.NewReader(strings.NewReader(csvPuzzle[1:]))
	_, want := r.Read()
	if _, err := r.Board(); want == nil || err == nil || err.Error() != want.Error() {
		t.Errorf("Read gives %v, but Board %v", want, err)
	}
}

func TestGameTellsCluesFromEntries(t *testing.T) {
	clues, played := sudoku.MustParse(csvPuzzle), sudoku.MustParse("58"+csvPuzzle[2:])
	rows, spaced := sudoku.Format(clues), strings.ReplaceAll(sudoku.Format(played), ",", " ")
	marks := "[PencilMarks]\n,,7,,,,,,\n" + strings.Repeat(",,,,,,,,\n", 8)
	for _, test := range []struct {
		text         string
		read, played sudoku.Grid
		hasMarks     bool
	}{
		{csvPuzzle, clues, clues, false},
		{":0000:x:+5+8" + csvPuzzle[2:] + ":::", played, played, false},
		{":0000:x:+5+8" + csvPuzzle[2:] + ":613::", played, played, true},
		{"u5 u" + spaced[2:], played, played, false},
		{"[Puzzle]\n" + rows + "[State]\n" + sudoku.Format(played), clues, played, false},
		{"[Puzzle]\n" + rows + "[State]\n" + sudoku.Format(played) + marks, clues, played, true},
	} {
		r := sudoku.NewReader(strings.NewReader(test.text + "\n" + csvPuzzle + "\n"))
		read, err := r.Read()
		if gotClues, gotPlayed := r.Game(); err != nil || read != test.read || gotClues != clues || gotPlayed != test.played || r.HasMarks() != test.hasMarks {
			t.Errorf("%s\ngives %v, %v, clues %v, played %v, marks %v", test.text, read, err, gotClues, gotPlayed, r.HasMarks())
		}
		_, err = r.Read()
		if gotClues, gotPlayed := r.Game(); err != nil || gotClues != clues || gotPlayed != clues || r.HasMarks() {
			t.Errorf("the plain line after %s\ngives %v, clues %v, played %v, marks %v", test.text, err, gotClues, gotPlayed, r.HasMarks())
		}
	}
}

func ExampleReader_Game() {
	// The player has entered a 5 and an 8.
	r := sudoku.NewReader(strings.NewReader(":0000:x:+5+8..3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81:::"))
	if _, err := r.Read(); err != nil {
		fmt.Println(err)
		return
	}
	clues, played := r.Game()
	fmt.Println(clues.Clues(), "clues and", played.Clues()-clues.Clues(), "entries")
	// Output: 24 clues and 2 entries
}

func ExampleParseBoard() {
	// A HoDoKu line: the cells, then the candidates removed. 512 is the 5 of r1c2.
	b, err := sudoku.ParseBoard(":0000:x:....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81:512 612::")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(b)
	// Output:
	// +----------------------+----------------------+----------------------+
	// | 156789  18     5679  | 12567  3       24679 | 12456789  1256  4569 |
	// | 4       13568  2     | 1567   1567    679   | 156789    156   569  |
	// | 15679   156    5679  | 12567  124567  8     | 1245679   3     4569 |
	// +----------------------+----------------------+----------------------+
	// | 3569    2      3569  | 4      167     67    | 1356      156   8    |
	// | 568     7      456   | 3      1268    26    | 12456     9     456  |
	// | 368     3468   1     | 268    9       5     | 2346      26    7    |
	// +----------------------+----------------------+----------------------+
	// | 356     9      8     | 56     456     1     | 356       7     2    |
	// | 123567  1356   3567  | 9      25678   2367  | 356       4     356  |
	// | 23567   3456   34567 | 2567   24567   23467 | 3569      8     1    |
	// +----------------------+----------------------+----------------------+
}
