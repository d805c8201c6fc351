package variant

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

var difficulties = []sudoku.Difficulty{sudoku.Easy, sudoku.Medium, sudoku.Hard, sudoku.Diabolical}

// A level's set of deductions may never change, and nor may the puzzle of a seed. So neither may these letters.
func TestLevelsLast(t *testing.T) {
	t.Parallel()
	for kind, want := range map[Kind]string{
		Diagonals: "hdddhdddddhd",
		Windoku:   "edemememmmme",
		Jigsaw:    "mdedmhmmmhdm",
		Killer:    "emmhehemmmem",
	} {
		got := ""
		for seed := range uint64(12) {
			p, _ := made(t, kind, []int{6, 8}[seed%2], seed)
			g, err := Grade(t.Context(), p)
			if level := slices.Index(difficulties, g.Difficulty); err != nil || int(g.Effort) != level+1 {
				t.Fatalf("Grade = %+v, %v", g, err)
			}
			got += string(g.Difficulty[0])
		}
		if got != want {
			t.Errorf("%s has the levels %s, want %s", kind, got, want)
		}
	}
}

// If the order of steps could change a level, then so could a removal that comes early.
func TestFewerCandidatesNeverRaiseTheLevel(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(15, 16))
	for seed := range uint64(*rounds) {
		for _, kind := range []Kind{Diagonals, Jigsaw, Killer} {
			p, solution := made(t, kind, []int{6, 6, 8, 9}[seed%4], 100+seed)
			b, before := mustBoard(t, p), tutor.Diabolical
			for range 12 {
				g, err := tutor.Grade(t.Context(), &b.position)
				if err != nil || g.Level > before {
					t.Fatalf("%s %d: the level went from %d to %d, %v", kind, 100+seed, before, g.Level, err)
				}
				if before = g.Level; before == tutor.Easy {
					break
				}
				strikeAtRandom(t, b, solution, random, 40)
			}
		}
	}
}

func TestAClassicPuzzleHasTheRootsDifficulty(t *testing.T) {
	t.Parallel()
	for _, want := range difficulties {
		classic, err := sudoku.Generate(t.Context(), 1, sudoku.GenerateOptions{Difficulty: want})
		if err != nil {
			t.Fatal(err)
		}
		p, err := Parse(classic.String())
		if err != nil {
			t.Fatal(err)
		}
		if g, err := Grade(t.Context(), p); g.Difficulty != want || g.Hardest == "" || err != nil {
			t.Errorf("Grade = %+v, %v, want %s", g, err, want)
		}
	}
	_, solution := made(t, Plain, 6, 1)
	if g, err := Grade(t.Context(), Puzzle{Clues: solution}); g.Difficulty != sudoku.Easy || g.Hardest != "" || g.Effort != 1 || err != nil {
		t.Errorf("a full grid has %+v, %v", g, err)
	}
}
