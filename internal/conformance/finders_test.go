package conformance

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// These tests check that the techniques find every step that there is.

func effectOf(s sudoku.Step) string { return fmt.Sprint(s.Place, s.Remove) }

// checkAllSteps fails unless the steps of a technique are sound, told and distinct, and
// have the one that Find gives. It returns how many there are.
func checkAllSteps(t *testing.T, name sudoku.Technique, b *sudoku.Board, solution sudoku.Grid) int {
	t.Helper()
	ratings := map[string]sudoku.Rating{}
	for s := range b.Steps(t.Context(), name) {
		CheckSound(t, *b, s, solution)
		if _, twice := ratings[effectOf(s)]; twice || s.Technique != name || strings.HasPrefix(s.String(), "by ") {
			t.Fatalf("%v: %s gives %q, which is repeated, misnamed or without a reason", b.Grid(), name, s)
		}
		ratings[effectOf(s)] = s.Rating
	}
	if first, found := name.Find(t.Context(), *b); found {
		if rating, listed := ratings[effectOf(first)]; !listed || rating != first.Rating {
			t.Fatalf("%v: the steps of %s lack %q, or rate it %v and not %v", b.Grid(), name, first, rating, first.Rating)
		}
	}
	return len(ratings)
}

func TestEveryTechniqueYieldsAllItsSteps(t *testing.T) {
	t.Parallel()
	most, turns := map[sudoku.Technique]int{}, 0
	slow := func(name sudoku.Technique) bool { return rungOf(name) >= rungOf(sudoku.Chain) }
	for _, line := range sampleLines(t) {
		solution := sudokutest.Oracle(gridOf(line), 1)[0]
		Replay(t, gridOf(line), explanationOf(t, line), func(b *sudoku.Board, taken sudoku.Step) {
			turns++
			for _, name := range TableTechniques() {
				due := name == taken.Technique || turns%20 == 0
				if slow(name) { // Where few cells are left, they are quick.
					due = most[name] < 2 && b.Grid().Clues() > 55 && taken.Rating > 2.5
				}
				if due {
					most[name] = max(most[name], checkAllSteps(t, name, b, solution))
				}
			}
		})
	}
	for _, name := range TableTechniques() {
		if most[name] < 2 && name != sudoku.BUG && name != sudoku.Jellyfish { // These seldom have two effects.
			t.Errorf("%s never had more than %d steps", name, most[name])
		}
	}
}

func TestStepsListEverySingle(t *testing.T) {
	t.Parallel()
	for _, line := range sampleLines(t) {
		b, _ := sudoku.NewBoard(gridOf(line))
		marks := marksOf(&b)
		want := map[sudoku.Technique]pencilMarks{sudoku.Elimination: {}, sudoku.OnlyChoice: {}}
		for x := range marks {
			if len(marks.ways(x, sudoku.Unit{})) == 1 {
				want[sudoku.Elimination][x] = true
			}
			for u := range b.Units() {
				if slices.Equal(marks.ways(x, u), []sudoku.Candidate{x}) {
					want[sudoku.OnlyChoice][x] = true
				}
			}
		}
		for name := range want {
			got := pencilMarks{}
			for s := range b.Steps(t.Context(), name) {
				got[s.Place[0]] = true
			}
			if diff := cmp.Diff(want[name], got); diff != "" {
				t.Errorf("%s, %s (-want +got):\n%s", line[:81], name, diff)
			}
		}
	}
}

func TestStepsStopWhenAsked(t *testing.T) {
	t.Parallel()
	eachSampleStep(t, func(b *sudoku.Board, taken sudoku.Step) {
		if taken.Rating > 7 {
			return
		}
		for range b.Steps(t.Context(), taken.Technique) {
			break // a finder that went on would panic
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		n := 0
		for range b.Steps(ctx, taken.Technique) {
			cancel()
			n++
		}
		if n != 1 {
			t.Fatalf("%v: %s gives %d steps, though the context ends at the first", b.Grid(), taken.Technique, n)
		}
	})
	b, _ := sudoku.NewBoard(picturedGame)
	for _, name := range []sudoku.Technique{"unknown", ""} {
		for s := range b.Steps(t.Context(), name) {
			t.Errorf("%s gives %v", name, s)
		}
	}
}

// Rating and the chains use the table's rows for the three basic strategies.
func TestBasicStrategiesAgreeWithTheirRows(t *testing.T) {
	t.Parallel()
	eachSampleStep(t, func(b *sudoku.Board, _ sudoku.Step) {
		for _, name := range []sudoku.Technique{sudoku.OnlyChoice, sudoku.Elimination, sudoku.NakedTwins} {
			want, _ := name.Find(t.Context(), *b)
			var got sudoku.Step
			for got = range b.Steps(t.Context(), name) {
				break
			}
			if name != sudoku.NakedTwins { // Find leaves out why a single holds.
				got.Blockers, got.Pattern, got.Detail = nil, nil, ""
			}
			if got.String() != want.String() || got.Rating != want.Rating {
				t.Fatalf("%v: %s finds %q (%v), its row %q (%v)", b.Grid(), name, want, want.Rating, got, got.Rating)
			}
		}
	})
}

// A position is a row of HoDoKu's regression library.
type position struct {
	kind     string
	board    sudoku.Board
	remove   []sudoku.Candidate
	mustFind bool
}

// readPosition reads a row, with its cells and digits moved as move moves those of a grid.
func readPosition(t *testing.T, line string, move func(sudoku.Grid) sudoku.Grid) position {
	t.Helper()
	fields := strings.Split(line, "\t")
	moved := func(cell int, digit byte) (to sudoku.Candidate) {
		var lone sudoku.Grid
		lone[cell/9][cell%9] = digit - '0'
		lone = move(lone)
		for c := range sudoku.AllCells() {
			if d := lone[c.Row][c.Col]; d != 0 {
				to = sudoku.Candidate{Cell: c, Digit: d}
			}
		}
		return to
	}
	board, err := sudoku.NewBoard(move(gridOf(fields[1])))
	if err != nil {
		t.Fatal(err)
	}
	var struck []sudoku.Candidate
	for i := range 729 {
		if fields[1][i/9] == '.' && fields[2][i] == '.' {
			if x := moved(i/9, byte('1'+i%9)); board.Candidates(x.Cell).Has(x.Digit) {
				struck = append(struck, x)
			}
		}
	}
	if len(struck) > 0 {
		if err := board.Apply(sudoku.Step{Remove: struck}); err != nil {
			t.Fatal(err)
		}
	}
	p := position{kind: fields[0], board: board, mustFind: fields[5] == "must-find"}
	for _, x := range strings.Fields(fields[4]) {
		p.remove = append(p.remove, moved(9*int(x[0]-'1')+int(x[1]-'1'), x[3]))
	}
	return p
}

// techniqueFor returns our name for a kind of position, or "" if we have none.
func techniqueFor(kind string) sudoku.Technique {
	if strings.Contains(kind, "with-als") {
		return ""
	}
	kind, _, _ = strings.Cut(kind, "/")
	kind = strings.NewReplacer("dual-", "", "sashimi-", "finned-", "grouped-", "", "locked-triple", "naked-triple").Replace(kind)
	for part, name := range map[string]sudoku.Technique{
		"nice-loop": sudoku.AIC, "unique-rectangle": sudoku.UniqueRectangle, "simple-colors": sudoku.SimpleColoring,
		"locked-candidates": sudoku.LockedCandidates, "naked-pair": sudoku.NakedTwins, "locked-pair": sudoku.NakedTwins, "bug": sudoku.BUG,
	} {
		if strings.Contains(kind, part) {
			return name
		}
	}
	if name := sudoku.Technique(kind); name.Valid() {
		return name
	}
	return ""
}

func TestStepsCoverHoDoKusPositions(t *testing.T) {
	t.Parallel()
	lines := sudokutest.Lines(t, "players/positions.tsv")
	for _, shuffled := range []bool{false, true} {
		asked := 0
		for i, line := range lines {
			name := techniqueFor(line[:strings.IndexByte(line, '\t')])
			if name == "" {
				continue
			}
			p := readPosition(t, line, func(g sudoku.Grid) sudoku.Grid {
				if !shuffled {
					return g
				}
				return sudoku.Shuffle(g, uint64(i))
			})
			solution, err := p.board.Solve(t.Context(), sudoku.AllowMultiple())
			var removed []sudoku.Candidate
			for s := range p.board.Steps(t.Context(), name) {
				if removed = append(removed, s.Remove...); err != nil || !p.mustFind {
					t.Fatalf("line %d: %s finds %v", i+1, name, s)
				}
				CheckSound(t, p.board, s, solution)
			}
			if asked++; slices.ContainsFunc(p.remove, notIn(removed)) {
				t.Errorf("line %d, shuffled %t: %s removes only %v of %v", i+1, shuffled, name, removed, p.remove)
			}
		}
		t.Logf("%d positions", asked)
	}
}

func TestEveryDetailOfTheNamedPatternsIsFound(t *testing.T) {
	t.Parallel()
	loops := []string{"", "grouped", "continuous loop", "discontinuous loop", "grouped continuous loop", "grouped discontinuous loop"}
	want := map[sudoku.Technique][]string{
		sudoku.Skyscraper: {""}, sudoku.TurbotFish: {""}, sudoku.RemotePair: {""}, sudoku.HiddenRectangle: {""}, sudoku.ALSXYWing: {""},
		sudoku.TwoStringKite: {"", "grouped", "dual"}, sudoku.EmptyRectangle: {"", "dual"}, sudoku.WWing: {"", "grouped"},
		sudoku.SimpleColoring:  {"trap", "wrap"},
		sudoku.UniqueRectangle: {"type 1", "type 2", "type 3", "type 4", "type 5", "type 6"},
		sudoku.FinnedXWing:     {"", "sashimi"}, sudoku.FinnedSwordfish: {"", "sashimi"}, sudoku.FinnedJellyfish: {"", "sashimi"},
		sudoku.SueDeCoq: {"", "extended"}, sudoku.ALSXZ: {"", "doubly linked"},
		sudoku.XChain: loops, sudoku.AIC: loops, sudoku.XYChain: {"", "continuous loop"},
	}
	for _, seed := range []int{0, 2, 4, 5, 9, 10, 13, 17, 31, 80, 617} { // the first games to offer each
		puzzle := Diabolical(t, seed)
		solution := sudokutest.Oracle(puzzle, 1)[0]
		b, _ := sudoku.NewBoard(puzzle)
		steps, _ := b.Explain(t.Context())
		for _, taken := range steps {
			for name := range want {
				if len(taken.Remove) == 0 {
					break // a single is waiting
				}
				for s := range b.Steps(t.Context(), name) {
					if i := slices.Index(want[name], s.Detail); i >= 0 {
						CheckSound(t, b, s, solution)
						want[name] = slices.Delete(slices.Clone(want[name]), i, i+1)
					}
				}
			}
			maps.DeleteFunc(want, func(_ sudoku.Technique, details []string) bool { return len(details) == 0 })
			_ = b.Apply(taken) // Explain has checked it
		}
	}
	if len(want) > 0 {
		t.Errorf("never found: %q", want)
	}
}
