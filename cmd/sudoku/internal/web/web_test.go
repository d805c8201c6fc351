package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/saves"
	"github.com/sudoku/sudoku/game"
	"github.com/sudoku/sudoku/variant"
)

const (
	host, token = "127.0.0.1:8000", "SECRET"
	small       = "1,.,.,4\n.,4,1,.\n2,.,.,3\n.,3,2,.\n" // The first row is 1 2 3 4.
	classic     = "....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A site is a server, which its test calls without a network.
type site struct {
	*Server
	t *testing.T
}

func newSite(t *testing.T) site {
	t.Parallel()
	return site{New(saves.Folder(filepath.Join(t.TempDir(), "games"))), t}
}

func (s site) restarted() site { return site{New(s.folder), s.t} }

func (s site) serve(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.Handler(host, token).ServeHTTP(w, r)
	return w
}

func request(method, path, body string) *http.Request {
	return httptest.NewRequest(method, "http://"+host+"/"+token+"/"+path, strings.NewReader(body))
}

func ask[T any](s site, method, path, body string) (answer T) {
	s.t.Helper()
	w := s.serve(request(method, path, body))
	if err := json.Unmarshal(w.Body.Bytes(), &answer); w.Code != http.StatusOK || err != nil {
		s.t.Errorf("%s: %d %s", path, w.Code, w.Body)
	}
	return answer
}

func (s site) refuses(path, body, why string) {
	s.t.Helper()
	if w := s.serve(request("POST", path, body)); w.Code < 400 || !strings.Contains(w.Body.String(), why) {
		s.t.Errorf("%s: %d %.200s, want a refusal with %q", path, w.Code, w.Body, why)
	}
}

// A tab does what the page does.
type tab struct {
	site
	view
	name    string
	seconds float64
}

func (s site) pasted(text string) *tab {
	s.t.Helper()
	return s.opened(ask[begun](s, "POST", "paste", text).Name)
}

// started begins a game afresh, as the command line does.
func (s site) started(state saves.State) *tab {
	s.t.Helper()
	if err := s.Start(s.t.Context(), true, func(context.Context) (saves.State, error) { return state, nil }); err != nil {
		s.t.Fatal(err)
	}
	return s.opened(ask[menu](s, "GET", "menu", "").First)
}

func (s site) opened(name string) *tab { return (&tab{site: s, name: name}).do() }

func (b *tab) body(played uint32, moves ...move) string {
	return string(must(json.Marshal(turn{b.ID, b.Version, played, moves})))
}

func (b *tab) do(moves ...move) *tab { return b.after(0, moves...) }

func (b *tab) after(played uint32, moves ...move) *tab {
	b.t.Helper()
	r := ask[reply](b.site, "POST", "games/"+b.name, b.body(played, moves...))
	if b.seconds = r.Seconds; r.Changed != nil {
		b.view = *r.Changed
	}
	return b
}

// expect checks the labels of the first cells, without their places.
func (b *tab) expect(want ...string) {
	b.t.Helper()
	var got []string
	for _, cell := range b.Cells[:len(want)] {
		got = append(got, strings.SplitN(cell.Label, ", ", 3)[2])
	}
	if !slices.Equal(got, want) {
		b.t.Errorf("the cells are %q, want %q", got, want)
	}
}

func enter(cell int, digit uint8) move { return move{"enter", cell, digit} }

var hint = move{Do: "hint"}

func TestOnlyTheOwnerGetsIn(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		address, origin string
		want            int
	}{
		{host + "/SECRET/", "", 200},
		{host + "/SECRET/main.js", "http://" + host, 200},
		{host + "/SECRET/samples/killer", "", 200},
		{"localhost:8000/SECRET/", "", 200},
		{host + "/SECRET", "", 302},
		{host + "/SECRET/samples/other", "", 404},
		{host + "/", "", 403},
		{host + "/main.js", "", 403},
		{host + "/SECRE/menu", "", 403},
		{host + "/SECRETS/menu", "", 403},
		{"example.com:8000/SECRET/", "", 403},
		{"127.0.0.1:8001/SECRET/", "", 403},
		{host + "/SECRET/menu", "http://127.0.0.1:8001", 403},
		{host + "/SECRET/menu", "null", 403},
	} {
		r := httptest.NewRequest("GET", "http://"+c.address, nil)
		r.Header.Set("Origin", c.origin)
		w := s.serve(r)
		if w.Code != c.want || w.Code == 403 && strings.Contains(w.Body.String(), token) {
			t.Errorf("%s from %q: %d %.80s, want %d", c.address, c.origin, w.Code, w.Body, c.want)
		}
		if h := w.Header(); h.Get("Referrer-Policy") != "no-referrer" || !strings.HasPrefix(h.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: the headers are %v", c.address, h)
		}
	}
}

func TestBadRequestsChangeNothing(t *testing.T) {
	s := newSite(t)
	b := s.pasted(small).do(enter(1, 2))
	before := b.Version
	_, readers := variant.Parse("1,2,3")
	s.refuses("paste", "1,2,3", readers.Error())
	s.refuses("paste", strings.Repeat(".", 81), sudoku.ErrMultipleSolutions.Error())
	s.refuses("paste", strings.Repeat(" ", maxBody+1), "over 2 MiB")
	s.refuses("new", `{"kind":"killer","size":16}`, "not 16")
	s.refuses("new", `{"level":"gentle"}`, "gentle")
	s.refuses("games/"+b.name, "{", "JSON")
	for _, m := range []move{enter(-1, 1), enter(16, 1), enter(2, 5), {Do: "cheat"}} {
		s.refuses("games/"+b.name, b.body(0, m), "there is no")
	}
	s.refuses("games/missing.json", "{}", "its file has gone")
	s.refuses("games/..%2Fgames%2F"+b.name, "{}", "not the name of a saved game")
	if b.do().Version != before || len(ask[menu](s, "GET", "menu", "").Saved) != 1 {
		t.Error("a bad request changed the game or began another")
	}
}

func TestEverySearchHasADeadline(t *testing.T) {
	s := newSite(t)
	b := s.pasted(small)
	s.patience, s.hintPatience = 0, 0
	s.refuses("paste", classic, "gave up")
	s.refuses("new", `{"kind":"killer"}`, "gave up")
	s.refuses("games/"+b.name, b.body(0, hint), "deadline")
}

// A stalled context holds up whoever derives another from it, as each search does first.
type stalled struct {
	context.Context
	wait func()
}

func (c stalled) Done() <-chan struct{} {
	c.wait()
	return c.Context.Done()
}

func TestConcurrentSearchBlocksNoMove(t *testing.T) {
	s := newSite(t)
	b := s.pasted(small)
	for path, body := range map[string]string{"games/" + b.name: b.body(0, hint), "paste": classic, "new": `{"size":4}`} {
		// If the search held a lock, this move would never end.
		meanwhile := sync.OnceFunc(func() { b.do(enter(1, 3), enter(1, 2)).expect("clue 1", "2") })
		b.do(move{Do: "erase", Cell: 1})
		if w := s.serve(request("POST", path, body).WithContext(stalled{t.Context(), meanwhile})); w.Code != http.StatusOK {
			t.Errorf("%s: %s", path, w.Body)
		}
		b.expect("clue 1", "2")
	}
}

func TestMoves(t *testing.T) {
	b := newSite(t).pasted(small)
	b.do(enter(0, 3), enter(1, 1), move{"mark", 2, 3}, move{"mark", 2, 2}).expect("clue 1, clashes", "1, clashes", "marks 2 3")
	if want := []int{1, 2, 2, 2}; !slices.Equal(b.Remaining, want) || strings.Count(b.Picture, `data-part="mark"`) != 2 {
		t.Errorf("%v remain, want %v, in the picture\n%s", b.Remaining, want, b.Picture)
	}
	b.do(move{"mark", 2, 3}, move{Do: "check"}).expect("clue 1, clashes", "1, clashes, wrong", "marks 2, wrong")
	b.do(enter(1, 3)).expect("clue 1", "3, clashes", "marks 2, wrong") // The new entry is unchecked.
	b.do(move{Do: "erase", Cell: 1}, move{Do: "erase", Cell: 2}, move{Do: "fill"}).expect("clue 1", "marks 2", "marks 3")
	b.do(move{Do: "undo"}, move{Do: "undo"}, move{Do: "redo"}).expect("clue 1", "empty", "empty")
	if !b.CanUndo || !b.CanRedo || b.Note != nil {
		t.Errorf("undo %v, redo %v, note %v", b.CanUndo, b.CanRedo, b.Note)
	}
	if r := ask[reply](b.site, "POST", "games/"+b.name, b.body(0)); r.Changed != nil {
		t.Error("a view that the tab has seen was sent again")
	}
	b.restarted().opened(b.name).do(move{Do: "redo"}).expect("clue 1", "marks 2", "marks 3")
}

func TestAHintHasThreeStagesAndCountsOnce(t *testing.T) {
	b := newSite(t).pasted(small)
	b.do(enter(1, 3), hint, move{Do: "dismiss"})
	for i, want := range []string{"An entry is wrong. It takes 2 steps to reach the next digit.", "The entry in r1c2 is wrong, so erase it.", "Erased r1c2."} {
		if b.do(hint); b.Note.Stage != i+1 || b.Note.Text != want || b.Hints != 1 || b.Cells[1].Hinted != (i > 0) {
			t.Errorf("stage %d: %+v with %d hints, want %q", i+1, b.Note, b.Hints, want)
		}
	}
	if b.do(hint, hint); !b.Note.Pictured || !strings.Contains(b.Picture, ">place<") {
		t.Errorf("the reason has no picture: %+v", b.Note)
	}
	if b.do(move{Do: "fill"}, hint); b.Note.Stage != 1 || b.Hints != 3 {
		t.Errorf("after a move: %+v with %d hints", b.Note, b.Hints)
	}
}

func TestAClassicHintHasTheRootsPicture(t *testing.T) {
	b := newSite(t).pasted("..746381.486..13.93.1.89467549817236713692584862345791..5..86436389.417..74.369.8").do(hint, hint)
	for _, part := range []string{`data-part="labels"`, `data-part="mark"`, ">remove<"} {
		if !strings.Contains(b.Picture, part) {
			t.Errorf("the picture lacks %s", part)
		}
	}
	if b.do(hint); !strings.HasPrefix(b.Note.Text, "Removed ") {
		t.Errorf("the effect is %q", b.Note.Text)
	}
}

func TestEveryKindCanBeFinished(t *testing.T) {
	s := newSite(t)
	for _, o := range ask[menu](s, "GET", "menu", "").Offers {
		if o.Size != 4 || o.Level != sudoku.Easy {
			continue
		}
		b := s.started(must(o.Make(t.Context(), 1)))
		b.do(slices.Repeat([]move{hint}, 200)...).do(move{Do: "undo"})
		if again := s.opened(b.name); !again.Solved || again.Hints == 0 || len(s.folder.List()) > 0 {
			t.Errorf("%v: solved %v with %d hints", o, again.Solved, again.Hints)
		}
	}
	if len(s.tables) != 5 {
		t.Errorf("%d kinds were played, want 5", len(s.tables))
	}
}

func TestAPlainNineIsTheTerminals(t *testing.T) {
	t.Parallel()
	got := must(Order{variant.Plain, 9, sudoku.Medium}.Make(t.Context(), 7)).Game.Grid()
	if want := must(sudoku.Generate(t.Context(), 7, sudoku.GenerateOptions{Difficulty: sudoku.Medium})); variant.Format(got) != sudoku.Format(want) {
		t.Errorf("got\n%s\nwant\n%s", variant.Format(got), sudoku.Format(want))
	}
}

func TestConcurrentRunsShareAGame(t *testing.T) {
	s := newSite(t)
	first := s.pasted(small)
	tabs := []*tab{first, s.opened(first.name), s.restarted().opened(first.name)}
	var all sync.WaitGroup
	for i, b := range tabs {
		all.Add(1)
		go func() {
			defer all.Done()
			b.do(move{"mark", 1, uint8(i + 1)})
		}()
	}
	all.Wait()
	for _, b := range tabs {
		b.do().expect("clue 1", "marks 1 2 3")
	}

	s.restarted().started(must(saves.Read(t.Context(), "", []byte(small), nil)))
	s.refuses("games/"+first.name, first.body(0, enter(1, 2)), "begun afresh")
	first.do().expect("clue 1", "empty")
}

func TestTimeCountsOnce(t *testing.T) {
	s := newSite(t)
	b := s.pasted(small)
	s.table(b.name).clockRead = s.table(b.name).clockRead.AddDate(0, 0, -1)
	const hour = 3600
	b.after(hour * 1000).after(hour * 1000) // as two tabs would
	if got := s.restarted().opened(b.name).seconds; got < hour || got >= 2*hour {
		t.Errorf("%v seconds were saved, want an hour", got)
	}
}

func TestAFailedSaveIsShown(t *testing.T) {
	s := newSite(t)
	b := s.pasted(small)
	path := filepath.Join(string(s.folder), b.name)
	whole := must(os.ReadFile(path))
	write := func(data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(whole[:20])
	s.refuses("games/"+b.name, b.body(0, enter(1, 2)), b.name)
	if saved := ask[menu](s, "GET", "menu", "").Saved; !strings.Contains(b.do().Unsaved, b.name) || !strings.Contains(saved[0].Fault, b.name) {
		t.Errorf("the page says %q, and the list %v", b.Unsaved, saved)
	}
	if write(whole); b.do().Unsaved != "" {
		t.Errorf("the page still says %q", b.Unsaved)
	}
}

func TestTheViewSpeaksAsThePuzzleDoes(t *testing.T) {
	s := newSite(t)
	p := must(variant.Parse(small))
	p.Symbols = "ABCD"
	b := s.started(saves.State{Game: must(game.New(t.Context(), p))})
	if b.do(enter(1, 2)).expect("clue A", "B"); strings.Join(b.Symbols, "") != "ABCD" || b.TrueColours {
		t.Errorf("symbols %q, true colours %v", b.Symbols, b.TrueColours)
	}
	p.Title, p.Prose, p.Rules = "<b>T</b>", "one\x1b\r\ntwo", []variant.Rule{variant.Ratio{Cells: [2]sudoku.Cell{{}, {Col: 1}}}}
	if b = s.pasted(string(must(json.Marshal(p)))); b.Title != p.Title || b.Prose != "one\ufffd\ntwo\n" || len(b.Rules) != 2 || !b.TrueColours {
		t.Errorf("title %q, prose %q, rules %q, true colours %v", b.Title, b.Prose, b.Rules, b.TrueColours)
	}
}

func TestAScreenReaderIsToldWhereTheRulesLie(t *testing.T) {
	p := must(variant.Parse(small))
	p.Rules = []variant.Rule{
		variant.Thermometer{Cells: []sudoku.Cell{{Col: 1}, {Col: 2}}},
		variant.Sandwich{At: sudoku.Cell{Row: -1}, Sum: 5},
	}
	b := newSite(t).pasted(string(must(json.Marshal(p))))
	b.expect("clue 1, sandwich", "empty, thermometer", "empty, thermometer", "clue 4")
	if want := []string{"Sandwich above c1, sum 5.", "Thermometer at r1c2 r1c3."}; !slices.Equal(slices.Sorted(slices.Values(b.Places)), want) {
		t.Errorf("the places are %q, want %q", b.Places, want)
	}
}

func TestClearingIsOneMove(t *testing.T) {
	b := newSite(t).pasted(small).do(enter(1, 2), move{"mark", 2, 3}, move{Do: "clear"})
	b.expect("clue 1", "empty", "empty")
	b.do(move{Do: "undo"}).expect("clue 1", "2", "marks 3")
}

func TestAGameThatAnotherRunFinishedSaysSo(t *testing.T) {
	s := newSite(t)
	here := s.pasted(small)
	there := s.restarted().opened(here.name).do(slices.Repeat([]move{hint}, 3*8)...)
	if here.do(); !here.Solved || !here.Elsewhere || !there.Solved || there.Elsewhere {
		t.Errorf("here solved %t, elsewhere %t; there %t, %t", here.Solved, here.Elsewhere, there.Solved, there.Elsewhere)
	}
}

func TestAHintIsDrawnOverMarksThatAreRuledOut(t *testing.T) {
	b := newSite(t).pasted(classic).do(move{Do: "fill"}, move{"mark", 0, 3}, hint, hint)
	if b.Note == nil || !b.Note.Pictured {
		t.Errorf("the note is %+v", b.Note)
	}
}

func TestPlacedDigitsRuleOutCombinations(t *testing.T) {
	p := must(variant.Parse(small))
	p.Rules = []variant.Rule{variant.Cage{Sum: 5, Cells: []sudoku.Cell{{Col: 1}, {Col: 2}}}}
	b := newSite(t).pasted(string(must(json.Marshal(p))))
	if diff := cmp.Diff([]combination{{"1 4", true}, {"2 3", false}}, b.Cages[0].Combinations); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]combination{{"1 4", true}, {"2 3", true}}, b.do(enter(1, 3)).Cages[0].Combinations); diff != "" {
		t.Error(diff) // The 2 would have to share a column with another.
	}
}

func TestCombinations(t *testing.T) {
	t.Parallel()
	total := 0
	for count := 1; count <= 9; count++ {
		for sum := range 50 {
			total += len(combinations(nil, nil, count, sum, 9))
		}
	}
	if got := fmt.Sprint(combinations(nil, nil, 3, 8, 9)); total != 1<<9-1 || got != "[[1 2 5] [1 3 4]]" {
		t.Errorf("%d in all, and for 8 in three cells %s", total, got)
	}
	if got := len(combinations(nil, nil, 12, 156, 25)); got != mostCombinations+1 {
		t.Errorf("a large cage gave %d", got)
	}
	if digits := []uint8{1, 2, 3}; !canShare(digits, [][]uint8{{1, 2, 3}, {1, 2}, {1}}) || canShare(digits, [][]uint8{{1, 2, 3}, {1}, {1}}) {
		t.Error("canShare does not give each digit a cell of its own")
	}
}
