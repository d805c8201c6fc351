package saves_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/variant"
)

// Its solution has 1 in r1c1, and 5 in r5c1.
const easy = ".3529.864.8241.7.376438..9.218739.4....8.423..43.5297.4.6571..9359.284178..9..526"

var r1c1, r5c1 = sudoku.Cell{}, sudoku.Cell{Row: 4}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func read(text string) saves.State {
	return must(saves.Read(context.Background(), "title", []byte(text), nil))
}

func begin(f saves.Folder, s saves.State, afresh bool) *saves.Run {
	r, _, err := f.Begin(s, afresh)
	return must(r, err)
}

func twoRuns(t *testing.T) (f saves.Folder, a, b *saves.Run) {
	f = saves.Folder(t.TempDir())
	a = begin(f, read(easy), false)
	return f, a, must(f.Open(a.Name()))
}

func enter(c sudoku.Cell, digit uint8) func(*saves.State) error {
	return func(s *saves.State) error { return s.Game.Enter(c, digit) }
}

func nothing(*saves.State) error { return nil }

// describe gives the first column's two entries, the history, the clock and the hints.
func describe(s saves.State) string {
	undo, redo := s.Game.History()
	return fmt.Sprintf("%d %d, undo %d, redo %d, %v, hints %d", s.Game.Grid()[0][0], s.Game.Grid()[4][0], undo, redo, s.Played, s.Hints)
}

func expect(t *testing.T, s saves.State, want string) {
	t.Helper()
	if got := describe(s); got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
}

func TestTwoRunsPlayOneGame(t *testing.T) {
	t.Parallel()
	f, a, b := twoRuns(t)
	a.Tick(10 * time.Second)
	b.Tick(7 * time.Second)
	check(t, a.Change(enter(r1c1, 1)), b.Change(enter(r5c1, 5)))
	b.Tick(5 * time.Second) // Three of them are on the other's clock already.
	check(t, b.Change(nothing), a.Change(nothing))
	expect(t, f.List()[0].State, "1 5, undo 2, redo 0, 12s, hints 0")

	kept := a.State().Game
	check(t, b.Change(func(s *saves.State) error { s.Hints++; return nil }))
	if must(a.Refresh()) || a.State().Game != kept {
		t.Error("the Game was replaced, though nobody moved")
	}
	if check(t, b.Change(enter(r1c1, 2))); !must(a.Refresh()) {
		t.Error("the move went unseen")
	}
	expect(t, a.State(), "2 5, undo 3, redo 0, 12s, hints 1")
}

func TestConcurrentRunsLoseNoMove(t *testing.T) {
	t.Parallel()
	f, a, b := twoRuns(t)
	var players sync.WaitGroup
	for i, r := range []*saves.Run{a, b, b} {
		players.Add(1)
		go func() {
			defer players.Done()
			for range 15 {
				if err := r.Change(func(s *saves.State) error { return s.Game.Toggle(r5c1, uint8(i+1)) }); err != nil {
					t.Error(err)
				}
			}
		}()
	}
	players.Wait()
	expect(t, f.List()[0].State, "0 0, undo 45, redo 0, 0s, hints 0")
}

func TestAFinishedGameDoesNotComeBack(t *testing.T) {
	t.Parallel()
	f, a, b := twoRuns(t)
	a.Tick(time.Minute)
	check(t, a.Change(func(s *saves.State) error { s.Hints = 3; return nil }))
	must(b.Refresh())
	for g := a.State().Game; !g.Solved(); {
		h := must(g.Hint(t.Context()))
		check(t, a.Change(func(s *saves.State) error { return s.Game.Follow(h) }))
	}
	for _, r := range []*saves.Run{a, b} {
		err := r.Change(enter(r1c1, 2))
		r.Tick(time.Hour)
		if s := r.State(); !errors.Is(err, saves.ErrFinished) || !s.Game.Solved() || s.Played != time.Minute || s.Hints != 3 || s.Elsewhere != (r == b) {
			t.Errorf("got %v, with %s", err, describe(s))
		}
	}
	if left := must(os.ReadDir(string(f))); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
	if begin(f, read(easy), false); must(b.Refresh()) {
		t.Error("a finished run joined the next game")
	}
}

func TestBeginningAfreshTakesTheOtherRunsAlong(t *testing.T) {
	t.Parallel()
	f, a, _ := twoRuns(t)
	a.Tick(time.Hour)
	check(t, a.Change(enter(r1c1, 1)))
	if r, resumed, err := f.Begin(read(easy), false); err != nil || !resumed || r.State().ID != a.State().ID {
		t.Fatalf("resumed: %t, %v", resumed, err)
	}
	begin(f, read(easy), true)
	check(t, a.Change(enter(r5c1, 5)))
	expect(t, f.List()[0].State, "0 5, undo 1, redo 0, 0s, hints 0")
}

func TestEveryKindIsListedNewestFirst(t *testing.T) {
	t.Parallel()
	f := saves.Folder(t.TempDir())
	for i, options := range []variant.GenerateOptions{{Size: 4}, {Size: 5, Kind: variant.Jigsaw}, {Size: 4, Kind: variant.Killer}, {}} {
		p := must(variant.Generate(t.Context(), 1, options))
		r := begin(f, read(string(must(p.MarshalJSON()))), false)
		check(t, os.Chtimes(r.Path(), time.Time{}, time.Unix(int64(1e9+i), 0)))

		p.Title = "another"
		if other := begin(saves.Folder(t.TempDir()), saves.State{Game: must(game.New(t.Context(), p))}, false); other.Name() != r.Name() {
			t.Errorf("%+v is saved under two names", options)
		}
	}
	var kinds []string
	for _, e := range f.List() {
		kinds = append(kinds, e.Kind())
	}
	if got := strings.Join(kinds, " "); got != "classic killer jigsaw plain" {
		t.Errorf("got %s", got)
	}
	if entered, of := read(strings.Replace(":0000:x:"+easy+":::", "x:.", "x:+1", 1)).Progress(); entered != 1 || of != strings.Count(easy, ".") {
		t.Errorf("%d of %d cells are entered", entered, of)
	}
}

func TestADamagedFileIsReportedAndLeftAlone(t *testing.T) {
	t.Parallel()
	f, a, _ := twoRuns(t)
	version1, version2 := string(must(os.ReadFile("testdata/version1.json"))), string(must(os.ReadFile(a.Path())))
	for _, test := range [][4]string{
		{version2, version2, "", "not a saved game"},
		{version2, "sudoku game", "chess game", "not a saved game"},
		{version2, `"version":2`, `"version":3`, "version 3"},
		{version2, `"game":`, `"lost":`, `needs a "game"`},
		{version2, `"row":0`, `"row":9`, "off the board"},
		{version2, `"solution":[1`, `"solution":[2`, "the solution"},
		{version2, "\n", strings.Repeat(" ", saves.MaxSize), "over 10 MiB"},
		{version1, "]\n}", "", "unexpected end"},
		{version1, `"now": 2`, `"now": 9`, "now is 9"},
		{version1, `"row": 4`, `"row": -1`, "off the board"},
		{version1, `",,`, `",`, "position 1 of the history: marks"},
		{version1, `",,`, `"x,,`, "r1c1 has the mark 'x'"},
		{version1, `"1.`, `"13`, "r1c2 has both a clue and an entry"},
		{version1, `"puzzle"`, `"lost"`, "the puzzle: r1c1: no solution"},
		{version1, `"hints": 1`, `"hints": -1`, "cannot unmarshal number -1"},
	} {
		damaged := strings.Replace(test[0], test[1], test[2], 1)
		check(t, os.WriteFile(a.Path(), []byte(damaged), 0o600))
		_, _, beginErr := f.Begin(read(easy), false)
		for _, err := range []error{f.List()[0].Err, beginErr, a.Change(enter(r1c1, 1))} {
			if err == nil || !strings.Contains(err.Error(), test[3]) || !strings.HasPrefix(err.Error(), a.Path()) {
				t.Errorf("got %v, want %s", err, test[3])
			}
		}
		if string(must(os.ReadFile(a.Path()))) != damaged {
			t.Fatalf("the file was changed, in spite of %s", test[3])
		}
	}
}

// Releases wrote these files, under these names. A failure here is a broken promise, never a file to update.
func TestReleasedGamesOpenWhole(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ file, name, want string }{
		{"version1.json", "f6dd5815960c7cb7.json", "easy 7 r5c1 true [5]: 1 0, undo 2, redo 1, 2m5s, hints 1"},
		{"version2.json", "f6dd5815960c7cb7.json", "easy 7 r5c1 true [5]: 1 0, undo 2, redo 1, 2m5s, hints 1"},
		{"version1-marks.json", "529e774caf4871f9.json", "with marks r2c3 false [2 4 7]: 0 0, undo 1, redo 1, 0s, hints 1"},
		{"version1-own-marks.json", "b9fdd0b7de3f0518.json", "suk2.txt r5c1 true [5]: 1 0, undo 3, redo 1, 0s, hints 0"},
	} {
		f, released := saves.Folder(t.TempDir()), must(os.ReadFile("testdata/"+test.file))
		check(t, os.WriteFile(filepath.Join(string(f), test.name), released, 0o600))
		r, resumed, err := f.Begin(read(string(released)), false)
		if err != nil || !resumed {
			t.Fatalf("%s is not found under its name: %v", test.file, err)
		}
		// Beginning saved it again, in today's version.
		for _, s := range []saves.State{read(string(released)), r.State(), f.List()[0].State} {
			if got := fmt.Sprintf("%s %v %t %v: %s", s.Title, s.Cursor, s.Pencil, s.Game.Marks(r5c1), describe(s)); got != test.want {
				t.Errorf("%s: got %s, want %s", test.file, got, test.want)
			}
		}
	}
}

func TestAFileOfAnotherPuzzleIsNotTakenUp(t *testing.T) {
	t.Parallel()
	f, a, _ := twoRuns(t)
	check(t, os.Rename(begin(f, read("..34\n3412\n2143\n4321"), false).Path(), a.Path()))
	_, _, beginErr := f.Begin(read(easy), false)
	for _, err := range []error{beginErr, a.Change(nothing)} {
		if err == nil || !strings.Contains(err.Error(), "another puzzle") {
			t.Errorf("got %v", err)
		}
	}
}

func TestOpenTakesOnlyTheFoldersOwnNames(t *testing.T) {
	t.Parallel()
	f, a, _ := twoRuns(t)
	inner := filepath.Join(string(f), "inner")
	check(t, os.Mkdir(inner, 0o700))
	for _, name := range []string{"../" + a.Name(), a.Path(), "", "missing.json"} {
		if _, err := saves.Folder(inner).Open(name); err == nil {
			t.Errorf("opened %q", name)
		}
	}
}
