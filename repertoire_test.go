package sudoku_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// unrated returns the techniques of the Repertoire that have no rung on the Ladder.
var unrated = sync.OnceValue(func() (names []sudoku.Technique) {
	for _, s := range sudoku.Repertoire() {
		if !slices.Contains(sudoku.Ladder(), s) {
			names = append(names, sudoku.Technique(s.Name()))
		}
	}
	return names
})

// Seeds made with GenerateOptions.Needs depend on this order.
func TestRepertoireNames(t *testing.T) {
	want := strings.Fields(`only-choice elimination locked-candidates
		naked-twins hidden-pair naked-triple hidden-triple x-wing naked-quad hidden-quad
		remote-pair skyscraper two-string-kite turbot-fish xy-wing xyz-wing w-wing swordfish empty-rectangle
		unique-rectangle bug hidden-rectangle unique-loop
		finned-x-wing simple-coloring jellyfish finned-swordfish finned-jellyfish
		x-chain xy-chain sue-de-coq aligned-pair als-xz als-xy-wing aic
		chain aligned-triple nishio multiple-chains dynamic-chains dynamic-plus nested-1 nested-2 nested-3 nested-4`)
	sudoku.Repertoire()[0] = nil // the slice is the caller's own
	if !slices.EqualFunc(sudoku.Repertoire(), want, func(s sudoku.Strategy, name string) bool { return s.Name() == name }) {
		t.Errorf("Repertoire() = %v, want %v", sudoku.Repertoire(), want)
	}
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
				checkSound(t, p.board, s, solution)
			}
			if asked++; slices.ContainsFunc(p.remove, notIn(removed)) {
				t.Errorf("line %d, shuffled %t: %s removes only %v of %v", i+1, shuffled, name, removed, p.remove)
			}
		}
		t.Logf("%d positions", asked)
	}
}

// Each technique is tried out of its turn, on boards with any true marks.
func TestNamedPatternsAreSound(t *testing.T) {
	found := map[sudoku.Technique]bool{}
	rapid.Check(t, func(t *rapid.T) {
		puzzle, err := sudoku.Generate(t.Context(), rapid.Uint64().Draw(t, "seed"), sudoku.GenerateOptions{Difficulty: sudoku.Diabolical})
		if err != nil {
			t.Fatal(err)
		}
		solution := sudokutest.Oracle(puzzle, 1)[0]
		b, _ := sudoku.NewBoard(puzzle)
		steps, err := b.Explain(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		random := sudokutest.Rand(t)
		stop := random.IntN(len(steps))
		for _, s := range steps[:stop] {
			checkSound(t, b, s, solution)
			_ = b.Apply(s) // checkSound has tried it
		}
		if rapid.Bool().Draw(t, "thin") {
			thinOut(t, &b, solution)
		}
		for _, name := range unrated() {
			for _, s := range someOf(slices.Collect(b.Steps(t.Context(), name)), 12, random) {
				found[name] = true
				if checkSound(t, b, s, solution); s.Rating != 0 {
					t.Fatalf("%v is rated", s)
				}
			}
		}
	})
	for _, name := range unrated() {
		if !found[name] {
			t.Errorf("%s never found a step", name)
		}
	}
}

func someOf(steps []sudoku.Step, n int, random *rand.Rand) []sudoku.Step {
	random.Shuffle(len(steps), func(i, j int) { steps[i], steps[j] = steps[j], steps[i] })
	return steps[:min(n, len(steps))]
}

// explainByName reports whether the Repertoire solves a puzzle with the techniques before AIC.
func explainByName(tb testing.TB, puzzle sudoku.Grid) bool {
	tb.Helper()
	b, _ := sudoku.NewBoard(puzzle)
	steps, err := b.Explain(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	list := sudoku.Repertoire()
	late := list[slices.Index(list, sudoku.Strategy(sudoku.AIC)):]
	return !slices.ContainsFunc(steps, func(s sudoku.Step) bool { return slices.Contains(late, sudoku.Strategy(s.Technique)) })
}

func TestMostDiabolicalPuzzlesNeedNoGenericChain(t *testing.T) {
	const puzzles = 40
	named := 0
	for seed := range puzzles {
		if explainByName(t, diabolical(t, seed)) {
			named++
		}
	}
	if named < puzzles*3/4 {
		t.Errorf("named patterns solve only %d of %d", named, puzzles)
	}
}

// One operation is one generated diabolical puzzle.
func BenchmarkBoardExplain(b *testing.B) {
	named := 0
	for seed := 0; b.Loop(); seed++ {
		b.StopTimer()
		puzzle := diabolical(b, seed)
		b.StartTimer()
		if explainByName(b, puzzle) {
			named++
		}
	}
	b.ReportMetric(100*float64(named)/float64(b.N), "%-before-aic")
}

func TestEveryDetailOfTheNamedPatternsIsFound(t *testing.T) {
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
		puzzle := diabolical(t, seed)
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
						checkSound(t, b, s, solution)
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

// Without its first clue the puzzle has several solutions, but the one mark left in that cell settles it.
func TestMarksThatSettleAPuzzleAllowNestedChains(t *testing.T) {
	stuck, _ := nestedSteps()
	g, clue := stuck.Grid(), sudoku.Cell{Row: 0, Col: 2}
	g[clue.Row][clue.Col] = 0
	b, _ := sudoku.NewBoard(g)
	for c := range sudoku.AllCells() {
		if marks := stuck.Candidates(c); marks != 0 {
			_ = b.SetCandidates(c, marks) // the cell is empty on both boards
		}
	}
	_ = b.SetCandidates(clue, sudoku.DigitsOf(stuck.Grid()[clue.Row][clue.Col]))
	if n, _ := sudoku.Count(t.Context(), g, 2); n != 2 {
		t.Fatal("the digits alone have one solution")
	}
	if _, found := sudoku.Nested1.Find(t.Context(), b); !found {
		t.Error("nested-1 finds nothing")
	}
}
