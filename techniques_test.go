package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestLadderNames(t *testing.T) {
	want := strings.Fields(`only-choice direct-locked-candidates direct-hidden-pair elimination direct-hidden-triple
		locked-candidates naked-twins x-wing hidden-pair naked-triple swordfish hidden-triple xy-wing xyz-wing unique-loop
		naked-quad jellyfish hidden-quad bug aligned-pair chain aligned-triple nishio multiple-chains dynamic-chains
		dynamic-plus nested-1 nested-2 nested-3 nested-4`)
	sudoku.Ladder()[0] = nil // must not reach the next caller
	var got []string
	for _, s := range sudoku.Ladder() {
		got = append(got, s.Name())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("Ladder (-want +got):\n%s", diff)
	}
	page, err := os.ReadFile("docs/techniques.md")
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range want {
		if row := fmt.Sprintf("| %d | `%s` |", i+1, name); !strings.Contains(string(page), row) {
			t.Errorf("docs/techniques.md has no row %q", row)
		}
	}
}

// rungOf counts from 1.
func rungOf(t sudoku.Strategy) int { return slices.Index(sudoku.Ladder(), t) + 1 }

// checkSound fails unless s can be taken on b, keeps the solutions and proves its chains.
func checkSound(t rapid.TB, b sudoku.Board, s sudoku.Step, solutions ...sudokutest.Grid) {
	t.Helper()
	for _, solution := range solutions {
		isTrue := func(c sudoku.Candidate) bool { return solution[c.Cell.Row][c.Cell.Col] == c.Digit }
		if slices.ContainsFunc(s.Remove, isTrue) || len(s.Place) > 0 && !isTrue(s.Place[0]) {
			t.Fatalf("%v: %s loses the solution %s: %v", b.Grid(), s.Technique, sudokutest.Line(solution), s)
		}
	}
	if err := checkProof(marksOf(&b), &s); err != nil {
		t.Fatalf("%v: %s: %v: %v", b.Grid(), s.Technique, err, s)
	}
	if err := b.Apply(s); errors.Is(err, sudoku.ErrBadStep) {
		t.Fatalf("%v: %s: %v", b.Grid(), s.Technique, err)
	}
}

// thinOut removes candidates at random, sparing those of keep.
func thinOut(t *rapid.T, b *sudoku.Board, keep sudoku.Grid) {
	random, share := sudokutest.Rand(t), rapid.IntRange(0, 6).Draw(t, "tenths removed")
	for c := range sudoku.AllCells() {
		for d := range b.Candidates(c).All() {
			if d != keep[c.Row][c.Col] && random.IntN(10) < share {
				_ = b.Apply(sudoku.Step{Remove: []sudoku.Candidate{{Cell: c, Digit: d}}}) // refused for a last candidate
			}
		}
	}
}

// Every technique is tried out of its turn too, on boards that the ladder would never leave it.
func TestNoStepContradictsTheSolution(t *testing.T) {
	var puzzles []sudoku.Grid
	for _, line := range sampleLines(t) {
		puzzles = append(puzzles, gridOf(line))
	}
	found := map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		puzzle := sudokutest.Shuffle(rapid.SampledFrom(puzzles).Draw(t, "sample"), sudokutest.Rand(t))
		if rapid.Bool().Draw(t, "fresh") {
			puzzle, _ = sudokutest.Proper(t)
		}
		solution := sudokutest.Oracle(puzzle, 1)[0]
		b, _ := sudoku.NewBoard(puzzle)
		if rapid.Bool().Draw(t, "thin") {
			thinOut(t, &b, solution)
		}
		random := sudokutest.Rand(t)
		for turn := 0; b.Grid() != solution; turn++ {
			var next *sudoku.Step
			for i, technique := range sudoku.Ladder() {
				rung := i + 1
				skip := turn%4 != 0 || rung > rungOf(sudoku.Chain) && turn%16 != 0 || rung > rungOf(sudoku.DynamicPlus) && b.Grid().Clues() < 62
				if skip && next != nil {
					break
				}
				if s, ok := technique.Find(context.Background(), b); ok {
					found[technique.Name()] = true
					checkSound(t, b, s, solution)
					if next == nil || random.IntN(8) == 0 {
						next = &s
					}
				}
			}
			if next == nil || b.Apply(*next) != nil {
				t.Fatalf("%v: no step to take", b.Grid())
			}
		}
	})
	for _, technique := range sudoku.Ladder() {
		if !found[technique.Name()] {
			t.Errorf("%s never found a step", technique.Name())
		}
	}
}

// nestedSteps returns a board on which dynamic chains are stuck, and two nested steps on it.
var nestedSteps = sync.OnceValues(func() (b sudoku.Board, steps []sudoku.Step) {
	ctx := context.Background()
	puzzle := gridOf("..96....37...1.8.9.3...4.....5...476.4...9..82...........5...3..7..8....1....2..7")
	before, _ := sudoku.Explain(ctx, puzzle, sudoku.WithStrategies(sudoku.Ladder()[:rungOf(sudoku.DynamicChains)]...))
	b, _ = sudoku.NewBoard(puzzle)
	for _, s := range before {
		_ = b.Apply(s) // a fault would show in the nested steps
	}
	for _, technique := range []sudoku.Technique{sudoku.Nested1, sudoku.Nested3} {
		s, _ := technique.Find(ctx, b)
		steps = append(steps, s)
	}
	return b, steps
})

func TestNestedStepsCarryTheirInnerChains(t *testing.T) {
	b, steps := nestedSteps()
	for _, s := range steps {
		checkSound(t, b, s, sudokutest.Oracle(b.Grid(), 1)...)
		if !slices.ContainsFunc(slices.Concat(s.Chains...), func(l sudoku.Link) bool { return l.Because != nil && l.Because.Chains != nil }) {
			t.Errorf("%s has no inner chain: %v", s.Technique, s)
		}
	}
}

func TestTechniquesTakeAnyBoard(t *testing.T) {
	try := func(t rapid.TB, b sudoku.Board, solutions []sudokutest.Grid) {
		for _, technique := range tableTechniques() {
			if len(solutions) > 0 && rungOf(technique) > rungOf(sudoku.DynamicPlus) && oneWithinMarks(&b) {
				continue // slow here, and tried above
			}
			if s, ok := technique.Find(context.Background(), b); ok {
				checkSound(t, b, s, slices.DeleteFunc(slices.Clone(solutions), func(g sudokutest.Grid) bool { return !allows(&b, g) })...)
			}
		}
	}
	empty, _ := sudoku.NewBoard(sudoku.Grid{})
	try(t, sudoku.Board{}, nil)
	try(t, empty, sudokutest.Oracle(sudoku.Grid{}, 5))

	// Every cell is 1 or 2, which offers loops without end.
	for c := range sudoku.AllCells() {
		for d := uint8(3); d <= 9; d++ {
			if err := empty.Apply(sudoku.Step{Remove: []sudoku.Candidate{{Cell: c, Digit: d}}}); err != nil {
				t.Fatal(err)
			}
		}
	}
	try(t, empty, nil)

	rapid.Check(t, func(t *rapid.T) {
		g := sudokutest.Any(t)
		b, err := sudoku.NewBoard(g)
		if err != nil {
			return
		}
		var keep sudoku.Grid
		solutions := sudokutest.Oracle(g, 5)
		if len(solutions) > 0 && rapid.Bool().Draw(t, "keep a solution") {
			keep = solutions[0]
		}
		thinOut(t, &b, keep)
		try(t, b, solutions)
	})
}

func oneWithinMarks(b *sudoku.Board) bool {
	n, _ := b.Count(context.Background(), 2)
	return n == 1
}

func allows(b *sudoku.Board, solution sudoku.Grid) bool {
	for c := range sudoku.AllCells() {
		if digits := b.Candidates(c); digits != 0 && !digits.Has(solution[c.Row][c.Col]) {
			return false
		}
	}
	return true
}

func TestLadderWithSearchGivesTheRightVerdict(t *testing.T) {
	strategies := slices.Insert(sudoku.Ladder(), rungOf(sudoku.AlignedPair), sudoku.Strategy(sudoku.Search))
	rapid.Check(t, func(t *rapid.T) {
		g := sudokutest.Any(t)
		got, err := sudoku.Solve(g, sudoku.WithStrategies(strategies...))
		checkOutcome(t, g, got, err, len(sudokutest.Oracle(g, 2)))
	})
}

func TestOnlyUniquenessTechniquesAssumeIt(t *testing.T) {
	got := slices.DeleteFunc(sudoku.Ladder(), func(s sudoku.Strategy) bool { return !s.(sudoku.Technique).AssumesUnique() })
	if want := []sudoku.Strategy{sudoku.UniqueLoop, sudoku.BUG}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
