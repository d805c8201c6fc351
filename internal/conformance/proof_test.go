package conformance

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestProofsNeedTheirPremises(t *testing.T) {
	t.Parallel()
	b, steps := nestedSteps()
	s := steps[0]
	chain := s.Chains[0]
	for i := 1; i < len(chain); i++ {
		s.Chains = [][]sudoku.Link{slices.Clone(chain)}
		s.Chains[0][i].From = nil
		if err := checkProof(marksOf(&b), &s); err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("link %d: ", i)) {
			t.Errorf("link %d without its premises gives %v", i, err)
		}
	}
}

// Every technique is tried out of its turn too, on boards that the ladder would never leave it.
func TestNoStepContradictsTheSolution(t *testing.T) {
	t.Parallel()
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
			ThinOut(t, &b, solution)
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
					CheckSound(t, b, s, solution)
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

func TestNestedStepsCarryTheirInnerChains(t *testing.T) {
	t.Parallel()
	b, steps := nestedSteps()
	for _, s := range steps {
		CheckSound(t, b, s, sudokutest.Oracle(b.Grid(), 1)...)
		if !slices.ContainsFunc(slices.Concat(s.Chains...), func(l sudoku.Link) bool { return l.Because != nil && l.Because.Chains != nil }) {
			t.Errorf("%s has no inner chain: %v", s.Technique, s)
		}
	}
}

func TestTechniquesTakeAnyBoard(t *testing.T) {
	t.Parallel()
	try := func(t rapid.TB, b sudoku.Board, solutions []sudokutest.Grid) {
		for _, technique := range TableTechniques() {
			if len(solutions) > 0 && rungOf(technique) > rungOf(sudoku.DynamicPlus) && oneWithinMarks(&b) {
				continue // slow here, and tried above
			}
			if s, ok := technique.Find(context.Background(), b); ok {
				CheckSound(t, b, s, slices.DeleteFunc(slices.Clone(solutions), func(g sudokutest.Grid) bool { return !allows(&b, g) })...)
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
		ThinOut(t, &b, keep)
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

// Each technique is tried out of its turn, on boards with any true marks.
func TestNamedPatternsAreSound(t *testing.T) {
	t.Parallel()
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
			CheckSound(t, b, s, solution)
			_ = b.Apply(s) // CheckSound has tried it
		}
		if rapid.Bool().Draw(t, "thin") {
			ThinOut(t, &b, solution)
		}
		for _, name := range unrated() {
			for _, s := range someOf(slices.Collect(b.Steps(t.Context(), name)), 12, random) {
				found[name] = true
				if CheckSound(t, b, s, solution); s.Rating != 0 {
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

// Without its first clue the puzzle has several solutions, but the one mark left in that cell settles it.
func TestMarksThatSettleAPuzzleAllowNestedChains(t *testing.T) {
	t.Parallel()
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
