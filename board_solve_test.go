package sudoku_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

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
	return mustBoard(t, puzzle), solutions
}

func TestBoardSolvesWithinItsMarks(t *testing.T) {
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
			checkOutcome(t, b.Grid(), got, err, len(solutions))
			if len(solutions) > 0 && !withinMarks(&b, got) || b != before {
				t.Fatalf("Solve = %v, outside the marks; board unchanged: %t", got, b == before)
			}
		}
	})
}

// Uniqueness techniques would take the marks' word that no second solution exists.
func TestStepsAreSoundWhenMarksMakeTheSolutionUnique(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, solutions := fewSolutions(t)
		for _, other := range solutions[1:] {
			for c := range sudoku.AllCells() {
				if d := other[c.Row][c.Col]; d != solutions[0][c.Row][c.Col] && withinMarks(&b, other) {
					strike(t, &b, c, d)
				}
			}
		}
		steps, err := b.Explain(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range steps {
			for offered := range b.Steps(t.Context(), sudoku.UniqueLoop, sudoku.BUG) {
				checkSound(t, b, offered, solutions[0])
			}
			if err := b.Apply(step); err != nil {
				t.Fatal(err)
			}
		}
		if b.Grid() != solutions[0] {
			t.Fatalf("the steps lead to %v", b.Grid())
		}
	})
}

func TestPuzzleOfMarksAlone(t *testing.T) {
	want, _ := sudoku.Solve(searchPuzzle)
	b, unmarked := mustBoard(t, sudoku.Grid{}), mustBoard(t, searchPuzzle)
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
	rapid.Check(t, func(t *rapid.T) {
		puzzle, solution := sudokutest.Proper(t)
		b := mustBoard(t, puzzle)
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
	var b sudoku.Board
	if _, err := b.Hint(t.Context()); !errors.Is(err, sudoku.ErrNoSolution) || err.Error() != "r1c1: no solution: no mark is left" {
		t.Errorf("Hint: %v", err)
	}
}

func TestStepsYieldsEachEffectOnce(t *testing.T) {
	b := mustBoard(t, easyPuzzle)
	seen := map[string]bool{}
	for step := range b.Steps(t.Context()) {
		effect := fmt.Sprint(step.Place, step.Remove)
		if seen[effect] {
			t.Errorf("again: %v", step)
		}
		seen[effect] = true
	}
	for c := range b.CellsWith(1) {
		if single := []sudoku.Candidate{{Cell: c, Digit: b.Candidates(c).Min()}}; !seen[fmt.Sprint(single, []sudoku.Candidate{})] {
			t.Errorf("no step places %v", single)
		}
	}
}

func TestStepsOfOtherStrategies(t *testing.T) {
	b := mustBoard(t, easyPuzzle)
	steps := b.Steps(t.Context(), nil, sudoku.Technique("magic"), always(sudoku.Step{Remove: marks(119)}))
	b = sudoku.Board{} // the steps are those of the board as it was
	for range 2 {
		if got := slices.Collect(steps); len(got) != 1 || got[0].String() != "by mine, remove 9 from r1c1" {
			t.Errorf("got %v", got)
		}
	}
}

func TestBoardMethodsHeedAnEndedContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := mustBoard(t, searchPuzzle)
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
