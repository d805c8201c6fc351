package sudoku_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/conformance"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// marks reads 123 as the digit 3 in r1c2.
func marks(codes ...int) (list []sudoku.Candidate) {
	for _, code := range codes {
		list = append(list, sudoku.Candidate{Cell: sudoku.Cell{Row: code/100 - 1, Col: code/10%10 - 1}, Digit: uint8(code % 10)})
	}
	return list
}

func TestBoardOnlyEnforcesTheRules(t *testing.T) {
	t.Parallel()
	g := sudoku.Grid{{1, 2, 3, 4, 5, 6, 7}}
	b := conformance.MustBoard(t, g)
	before := b
	if err := b.Apply(sudoku.Step{Place: marks(188, 188), Remove: marks(551, 551)}); err != nil {
		t.Fatal(err)
	}
	if g[0][7] = 8; b.Grid() != g {
		t.Errorf("Grid = %v, want %v", b.Grid(), g)
	}
	for cell, want := range map[sudoku.Cell]string{
		{Row: 0, Col: 7}: "{}", {Row: 0, Col: 8}: "{9}", {Row: 1, Col: 6}: "{1,2,3,4,5,6,9}",
		{Row: 4, Col: 4}: "{2,3,4,6,7,8,9}", {Row: 0, Col: 9}: "{}", {Row: -1, Col: 17}: "{}",
	} {
		if got := b.Candidates(cell).String(); got != want {
			t.Errorf("Candidates(%v) = %s, want %s", cell, got, want)
		}
	}
	if before.Candidates(sudoku.Cell{Col: 7}) != sudoku.DigitsOf(8, 9) {
		t.Error("Apply changed a copy of the board")
	}
}

func TestApplyIsAllOrNothing(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		step sudoku.Step
		want error
	}{
		"no effect":          {sudoku.Step{}, sudoku.ErrBadStep},
		"filled cell":        {sudoku.Step{Place: marks(555, 111)}, sudoku.ErrBadStep},
		"not a candidate":    {sudoku.Step{Remove: marks(555, 181)}, sudoku.ErrBadStep},
		"digit 0":            {sudoku.Step{Place: marks(550)}, sudoku.ErrBadStep},
		"off the board":      {sudoku.Step{Place: marks(505)}, sudoku.ErrBadStep},
		"pattern off":        {sudoku.Step{Place: marks(555), Pattern: marks(1011)}, sudoku.ErrBadStep},
		"no such unit":       {sudoku.Step{Place: marks(555), Units: []sudoku.Unit{{Kind: sudoku.Box, Index: 9}}}, sudoku.ErrBadStep},
		"link off":           {sudoku.Step{Place: marks(555), Chains: [][]sudoku.Link{{{}}}}, sudoku.ErrBadStep},
		"two trials":         {sudoku.Step{Place: marks(555, 666), Guess: true}, sudoku.ErrBadStep},
		"a guess of nothing": {sudoku.Step{Remove: marks(555), Guess: true}, sudoku.ErrBadStep},
		"empties a cell":     {sudoku.Step{Remove: marks(188, 189)}, sudoku.ErrNoSolution},
		"empties a peer":     {sudoku.Step{Place: marks(278, 289)}, sudoku.ErrNoSolution},
		"twice in a row":     {sudoku.Step{Place: marks(515, 595)}, sudoku.ErrNoSolution},
		"two in a cell":      {sudoku.Step{Place: marks(551, 552)}, sudoku.ErrNoSolution},
	} {
		b := conformance.MustBoard(t, sudoku.Grid{{1, 2, 3, 5, 4, 6, 7}})
		before := b
		if err := b.Apply(test.step); !errors.Is(err, test.want) || b != before {
			t.Errorf("%s: error %v, want %v; unchanged: %t", name, err, test.want, b == before)
		}
	}
}

func TestBoardGeometry(t *testing.T) {
	t.Parallel()
	var b sudoku.Board
	units := slices.Collect(b.Units())
	for got, want := range map[string]string{
		fmt.Sprint(len(units), units[0], units[9], units[26]):           "27 box 1 column 1 row 9",
		fmt.Sprint(b.Cells(sudoku.Unit{Kind: sudoku.Box, Index: 5})):    "[r4c7 r4c8 r4c9 r5c7 r5c8 r5c9 r6c7 r6c8 r6c9]",
		fmt.Sprint(b.Cells(sudoku.Unit{Kind: sudoku.Column, Index: 1})): "[r1c2 r2c2 r3c2 r4c2 r5c2 r6c2 r7c2 r8c2 r9c2]",
		fmt.Sprint(b.Cells(sudoku.Unit{}) == [9]sudoku.Cell{}):          "true",
		fmt.Sprint(slices.Collect(b.Peers(sudoku.Cell{Row: 9}))):        "[]",
		fmt.Sprint(slices.Collect(b.Peers(sudoku.Cell{Col: 3}))): "[r1c5 r1c6 r2c4 r2c5 r2c6 r3c4 r3c5 r3c6 " +
			"r1c1 r1c2 r1c3 r1c7 r1c8 r1c9 r4c4 r5c4 r6c4 r7c4 r8c4 r9c4]",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCellsWithAndDigitsWithAgreeWithCounting(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		b, err := sudoku.NewBoard(sudokutest.Any(t))
		if err != nil {
			return
		}
		conformance.ThinOut(t, &b, sudoku.Grid{})
		if step, found := sudoku.Search.Find(t.Context(), b); found {
			_ = b.Apply(step) // refused if it leads to a dead end
		}
		for n := -1; n <= 17; n++ {
			var cells []sudoku.Cell
			digits := map[sudoku.Unit]sudoku.Digits{}
			for c := range sudoku.AllCells() {
				if n > 0 && b.Candidates(c).Len() == n {
					cells = append(cells, c)
				}
			}
			for u := range b.Units() {
				for d := uint8(1); d <= 9; d++ {
					all := b.Cells(u)
					places := slices.DeleteFunc(all[:], func(c sudoku.Cell) bool { return !b.Candidates(c).Has(d) })
					if n > 0 && len(places) == n {
						digits[u] |= sudoku.DigitsOf(d)
					}
				}
			}
			if got := slices.Collect(b.CellsWith(n)); !slices.Equal(got, cells) {
				t.Fatalf("CellsWith(%d) = %v, want %v", n, got, cells)
			}
			if got := maps.Collect(b.DigitsWith(n)); !maps.Equal(got, digits) {
				t.Fatalf("DigitsWith(%d) = %v, want %v", n, got, digits)
			}
		}
	})
}

func TestSetCandidates(t *testing.T) {
	t.Parallel()
	start := conformance.MustBoard(t, sudoku.Grid{{1, 2, 3}})
	b, cell := start, sudoku.Cell{Col: 5}
	for _, test := range []struct{ give, want sudoku.Digits }{
		{sudoku.DigitsOf(2, 4, 9), sudoku.DigitsOf(4, 9)}, {0, 0}, {0xffff, start.Candidates(cell)},
	} {
		if err := b.SetCandidates(cell, test.give); err != nil || b.Candidates(cell) != test.want {
			t.Errorf("SetCandidates(%v) gives %v, %v, want %v", test.give, b.Candidates(cell), err, test.want)
		}
	}
	for cell, want := range map[sudoku.Cell]string{{}: "r1c1: cell is filled", {Row: 9}: "r10c1: there is no such cell"} {
		var fault *sudoku.CellError
		if err := b.SetCandidates(cell, 1); !errors.As(err, &fault) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if b != start {
		t.Error("the board differs from the one with the same marks")
	}
}

func withinMarks(b *sudoku.Board, solution sudoku.Grid) bool {
	placed := b.Grid()
	for c := range sudoku.AllCells() {
		if d := solution[c.Row][c.Col]; placed[c.Row][c.Col] != d && !b.Candidates(c).Has(d) {
			return false
		}
	}
	return true
}

func strike(t rapid.TB, b *sudoku.Board, c sudoku.Cell, digit uint8) {
	if err := b.SetCandidates(c, b.Candidates(c)&^sudoku.DigitsOf(digit)); err != nil {
		t.Fatal(err)
	}
}

// fewSolutions returns a board that lacks a clue or so of a proper puzzle, and all its solutions.
func fewSolutions(t *rapid.T) (sudoku.Board, []sudokutest.Grid) {
	puzzle, _ := sudokutest.Proper(t)
	solutions := sudokutest.Oracle(puzzle, 1)
	for _, i := range sudokutest.Rand(t).Perm(81) {
		fewer := puzzle
		fewer[i/9][i%9] = 0
		if n, _ := sudoku.Count(t.Context(), fewer, 13); n < 13 && len(solutions) == 1 {
			puzzle = fewer
			if n > 1 {
				solutions = sudokutest.Oracle(fewer, 13)
			}
		}
	}
	return conformance.MustBoard(t, puzzle), solutions
}

func TestBoardSolvesWithinItsMarks(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		b, solutions := fewSolutions(t)
		random := sudokutest.Rand(t)
		for range random.IntN(30) {
			if c := (sudoku.Cell{Row: random.IntN(9), Col: random.IntN(9)}); b.Candidates(c) != 0 {
				strike(t, &b, c, uint8(1+random.IntN(9)))
			}
		}
		before := b
		solutions = slices.DeleteFunc(solutions, func(s sudokutest.Grid) bool { return !withinMarks(&b, s) })
		if n, err := b.Count(t.Context(), 0); n != len(solutions) || err != nil {
			t.Fatalf("Count = %d, %v, want %d", n, err, len(solutions))
		}
		for _, solver := range []sudoku.Option{{}, sudoku.WithStrategies(basicStrategies...)} {
			got, err := b.Solve(t.Context(), solver)
			conformance.CheckOutcome(t, b.Grid(), got, err, len(solutions))
			if len(solutions) > 0 && !withinMarks(&b, got) || b != before {
				t.Fatalf("Solve = %v, outside the marks; board unchanged: %t", got, b == before)
			}
		}
	})
}

func TestPuzzleOfMarksAlone(t *testing.T) {
	t.Parallel()
	want, _ := sudoku.Solve(searchPuzzle)
	b, unmarked := conformance.MustBoard(t, sudoku.Grid{}), conformance.MustBoard(t, searchPuzzle)
	for c := range sudoku.AllCells() {
		if err := b.SetCandidates(c, unmarked.Candidates(c)|sudoku.DigitsOf(searchPuzzle[c.Row][c.Col])); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := b.Solve(t.Context()); got != want || err != nil {
		t.Errorf("Solve = %v, %v", got, err)
	}
	steps, err := b.Explain(t.Context())
	for _, step := range steps {
		err = errors.Join(err, b.Apply(step))
	}
	if b.Grid() != want || err != nil {
		t.Errorf("Explain leads to %v, %v", b.Grid(), err)
	}
}

func TestAMarkWronglyStruckOutIsNamed(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		puzzle, solution := sudokutest.Proper(t)
		b := conformance.MustBoard(t, puzzle)
		empty := slices.DeleteFunc(slices.Collect(sudoku.AllCells()), func(c sudoku.Cell) bool { return b.Candidates(c) == 0 })
		if len(empty) == 0 {
			return
		}
		cell := rapid.SampledFrom(empty).Draw(t, "cell")
		strike(t, &b, cell, solution[cell.Row][cell.Col])

		_, solved := b.Solve(t.Context())
		_, stuck := b.Solve(t.Context(), sudoku.WithStrategies())
		explanation, explained := b.Explain(t.Context())
		hint, hinted := b.Hint(t.Context())
		for _, err := range []error{solved, stuck, explained, hinted} {
			var fault *sudoku.CellError
			if !errors.As(err, &fault) || fault.Cell != cell || !errors.Is(err, sudoku.ErrNoSolution) {
				t.Fatalf("got %v, want no solution at %v", err, cell)
			}
		}
		if steps := slices.Concat(explanation, hint, slices.Collect(b.Steps(t.Context()))); len(steps) > 0 {
			t.Fatalf("got the steps %v", steps)
		}
	})
}

func TestZeroBoardHasNoSolution(t *testing.T) {
	t.Parallel()
	var b sudoku.Board
	if _, err := b.Hint(t.Context()); !errors.Is(err, sudoku.ErrNoSolution) || err.Error() != "r1c1: no solution: no mark is left" {
		t.Errorf("Hint: %v", err)
	}
}

func TestBoardMethodsHeedAnEndedContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := conformance.MustBoard(t, searchPuzzle)
	_, solved := b.Solve(ctx)
	_, counted := b.Count(ctx, 0)
	_, explained := b.Explain(ctx)
	_, hinted := b.Hint(ctx)
	for _, err := range []error{solved, counted, explained, hinted} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
	for step := range b.Steps(ctx) {
		t.Errorf("got %v", step)
	}
}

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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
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
	t.Parallel()
	var conflict *sudoku.ConflictError
	if _, err := sudoku.ParseBoard("33" + csvPuzzle[2:]); !errors.As(err, &conflict) {
		t.Errorf("got %v, want a conflict", err)
	}
}

func TestBoardOfABadRecord(t *testing.T) {
	t.Parallel()
	r := sudoku.NewReader(strings.NewReader(csvPuzzle[1:]))
	_, want := r.Read()
	if _, err := r.Board(); want == nil || err == nil || err.Error() != want.Error() {
		t.Errorf("Read gives %v, but Board %v", want, err)
	}
}

func TestGameTellsCluesFromEntries(t *testing.T) {
	t.Parallel()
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
