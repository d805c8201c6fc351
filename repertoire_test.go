package sudoku_test

import (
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
